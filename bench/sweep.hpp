// The policies that `scripts/bench chips --sweep` and `scripts/bench host --sweep` compare, by the names in
// their rows. Each is for operands of Bits.
#pragma once

#include <tinylimb/policies.hpp>

#include "../examples/own_policy/rows.hpp"

namespace sweep {

namespace policy = tinylimb::policy;

template <size_t Bits>
struct presets {
  template <unsigned Levels, class Form, class Base>
  using split = tinylimb::preset<policy::karatsuba<Base, (Bits >> Levels), Form>>;

  using tuned = tinylimb::fast;
  using operand_scanning = tinylimb::preset<policy::operand_scanning>;
  using product_scanning = tinylimb::preset<policy::product_scanning>;
  using hybrid = tinylimb::preset<policy::hybrid<>>;
  using operand_caching = tinylimb::preset<policy::operand_caching<>>;
  using custom = tinylimb::preset<by_rows>;

  // The levels of Karatsuba in Alkhodary's tables 5.1 to 5.5, over the port's own blocks.
  using additive2 = split<2, policy::additive, policy::tuned>;
  using additive3 = split<3, policy::additive, policy::tuned>;
  using subtractive2 = split<2, policy::subtractive, policy::tuned>;
  using subtractive3 = split<3, policy::subtractive, policy::tuned>;
  using subtractive5 = split<5, policy::subtractive, policy::tuned>;

  using word_by_word = tinylimb::preset<policy::tuned, policy::word_by_word>;
  using separated = tinylimb::preset<policy::tuned, policy::separated>;
  using whole_products = tinylimb::preset<policy::tuned, policy::whole_products>;
};

struct powers {
  using binary_vartime = policy::binary_vartime;
  using sliding_window_vartime = policy::sliding_window_vartime<4>;
  using fixed_window = policy::fixed_window<4>;
  using ladder = policy::ladder;
};

}  // namespace sweep
