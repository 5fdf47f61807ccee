// The part of self_test for X25519: Alice's key pair in RFC 7748, section 6.1.
#pragma once

#include "../../x25519.hpp"
#include "known_answers.hpp"

namespace tinylimb {
namespace detail {
namespace known_answers {

inline byte_source x25519_example() {
  static const uint8_t bytes[] TINYLIMB_FLASH = {
      0x77, 0x07, 0x6d, 0x0a, 0x73, 0x18, 0xa5, 0x7d, 0x3c, 0x16, 0xc1, 0x72, 0x51, 0xb2, 0x66, 0x45,
      0xdf, 0x4c, 0x2f, 0x87, 0xeb, 0xc0, 0x99, 0x2a, 0xb1, 0x77, 0xfb, 0xa5, 0x1d, 0xb9, 0x2c, 0x2a};
  return TINYLIMB_LOCATE(bytes);
}

template <>
struct for_key<x25519::private_key> {
  template <class Preset, size_t Limbs>
  static TINYLIMB_MUST_CHECK status check(workspace<Preset, Limbs>& scratch) {
    const x25519_call<Preset> call(scratch);
    uint8_t point[x25519_record::width];
    TINYLIMB_TRY(call.ladder.multiply_base(point, x25519_example()));
    return verdict(crc32(point, sizeof point) == UINT32_C(0x8a62558c));
  }
};

template <>
struct for_key<x25519::public_key> : for_key<x25519::private_key> {};

}  // namespace known_answers
}  // namespace detail
}  // namespace tinylimb
