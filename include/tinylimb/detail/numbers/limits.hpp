// std::numeric_limits, wherever there is one: unspecialised, it would answer 0 to every question.
#pragma once

#include "whole.hpp"

#if __has_include(<limits>)
// Arduino.h makes macros of these two, and libstdc++ removes them.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
#include <limits>

namespace tinylimb {
namespace detail {

// What it does not define is the same as for the built-in unsigned types, which also wrap.
template <class Integer, size_t Bits, bool IsSigned>
struct limits : std::numeric_limits<unsigned> {
  static constexpr bool is_signed = IsSigned;
  static constexpr int digits = int(Bits - IsSigned);
  static constexpr int digits10 =
      int(uint64_t(digits) * UINT64_C(30102999566398) / UINT64_C(100000000000000));

  static constexpr Integer min() noexcept { return ones(Bits - IsSigned, Bits); }
  static constexpr Integer max() noexcept { return ones(0, Bits - IsSigned); }
  static constexpr Integer lowest() noexcept { return min(); }
  static constexpr Integer epsilon() noexcept { return {}; }
  static constexpr Integer round_error() noexcept { return {}; }
  static constexpr Integer infinity() noexcept { return {}; }
  static constexpr Integer quiet_NaN() noexcept { return {}; }
  static constexpr Integer signaling_NaN() noexcept { return {}; }
  static constexpr Integer denorm_min() noexcept { return {}; }

 private:
  static constexpr Integer ones(size_t first, size_t end) {
    return Integer(integer<Bits, typename whole<Integer>::preset>(run_of_ones{first, end}));
  }
};

#if __cplusplus < 201703L
template <class Integer, size_t Bits, bool IsSigned>
constexpr bool limits<Integer, Bits, IsSigned>::is_signed;
template <class Integer, size_t Bits, bool IsSigned>
constexpr int limits<Integer, Bits, IsSigned>::digits;
template <class Integer, size_t Bits, bool IsSigned>
constexpr int limits<Integer, Bits, IsSigned>::digits10;
#endif

}  // namespace detail
}  // namespace tinylimb

namespace std {

template <size_t Bits, class Preset>
class numeric_limits<tinylimb::integer<Bits, Preset>>
    : public tinylimb::detail::limits<tinylimb::integer<Bits, Preset>, Bits, false> {};

template <size_t Bits, class Preset>
class numeric_limits<tinylimb::signed_integer<Bits, Preset>>
    : public tinylimb::detail::limits<tinylimb::signed_integer<Bits, Preset>, Bits, true> {};

}  // namespace std

#pragma pop_macro("max")
#pragma pop_macro("min")
#endif
