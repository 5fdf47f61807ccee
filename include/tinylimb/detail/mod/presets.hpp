// A preset is a port with a choice of policies. It never changes a result or a stored byte.
#pragma once

#include "../mp/karatsuba.hpp"
#include "reduction.hpp"

namespace tinylimb {
namespace detail {

// A port's budget is 5/8 of the RAM. Under 3 KB the rest is too little for a meter's stack, message,
// generator and HMAC, which take up to 1,200 bytes, so the tables give way.
constexpr size_t leaving_room(size_t budget) {
  return budget >= 2000 ? budget : larger(budget / 5 * 8, 1200) - 1200;
}

template <class Port>
struct fast_on {
  using port = Port;
  using multiplication = karatsuba<port_blocks, Port::mul_cutoff_bits, subtractive, Port::sqr_cutoff_bits>;
  using reduction = separated_by<true, Port::reduce_cutoff_limbs>;
  static constexpr bool is_compact = false;
  static constexpr size_t workspace_budget_bytes = leaving_room(Port::workspace_budget_bytes);
};

template <class Port>
struct compact_on {
  using port = Port;
  using multiplication = operand_scanning;
  using reduction = word_by_word;
  static constexpr bool is_compact = true;
  static constexpr size_t workspace_budget_bytes = 0;
};

}  // namespace detail

// The default: the fewest cycles.
struct fast : detail::fast_on<detail::native_port> {};

// The least flash and RAM.
struct compact : detail::compact_on<detail::native_port> {};

}  // namespace tinylimb
