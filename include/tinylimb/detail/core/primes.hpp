// The names by which a curve asks a port for a field_kernel.
#pragma once

namespace tinylimb {
namespace detail {

struct prime_secp160r1 {};  // 2^160 − 2^31 − 1
struct prime_p256 {};       // 2^256 − 2^224 + 2^192 + 2^96 − 1
struct prime_p384 {};       // 2^384 − 2^128 − 2^96 + 2^32 − 1
struct prime_p521 {};       // 2^521 − 1
struct prime_25519 {};      // 2^255 − 19, whose kernel is a no_25519_kernel

}  // namespace detail
}  // namespace tinylimb
