// The x86-64 port.
#pragma once

namespace tinylimb {
namespace detail {

struct x86 : portable<uint64_t, x86> {};

using native_port = x86;

}  // namespace detail
}  // namespace tinylimb
