// A curve's parameters give the same bytes however their hex is spelled.
#include <algorithm>
#include <tinylimb/curves.hpp>

#include "support/catch.hpp"

namespace {

namespace detail = tinylimb::detail;

// As standards print them.
struct secp112r1 : detail::curve_with<1> {
  static constexpr const char* p() { return "00DB7C2ABF62E35E668076BEAD208B"; }
  static constexpr const char* a() { return "-3"; }
  static constexpr const char* b() { return "659EF8BA043916EEDE8911702B22"; }
  static constexpr const char* gx() { return "09487239995A5EE76B55F9C2F098"; }
  static constexpr const char* gy() { return "A89CE5AF8724C0A23E0E0FF77500"; }
  static constexpr const char* n() { return "DB7C2ABF62E35E7628DFAC6561C5"; }
};

struct with_small_a : secp112r1 {
  static constexpr const char* a() { return "0A"; }
};

}  // namespace

TEST_CASE("upper case and leading zeros change nothing") {
  const uint8_t* const ours = detail::curve_facts<tinylimb::legacy::secp112r1>::locate().address();
  const size_t size = sizeof(detail::curve_header) + 6 * 14;
  CHECK(std::equal(ours, ours + size, detail::curve_facts<secp112r1>::locate().address()));
  CHECK(detail::curve_facts<with_small_a>::a_is == detail::coefficient::general);
}
