// Built-in integers as a sign and a magnitude, converted without a branch.
#pragma once

#include "bytes.hpp"

namespace tinylimb {
namespace detail {

template <class Value, class... Types>
struct is_one_of : flag<false> {};
template <class Value, class First, class... Rest>
struct is_one_of<Value, First, Rest...>
    : flag<is_same<Value, First>::value || is_one_of<Value, Rest...>::value> {};

template <class Value>
struct is_signed_integral : is_one_of<Value, signed char, short, int, long, long long> {};

// Not bool or plain char, which are seldom meant as numbers.
template <class Value>
struct is_integral
    : flag<is_signed_integral<Value>::value || is_one_of<Value, unsigned char, unsigned short, unsigned,
                                                         unsigned long, unsigned long long>::value> {};

// It wipes itself, since readings are secret.
template <class Value>
struct sign_and_magnitude {
  using bits = typename conditional<(sizeof(Value) > 4), uint64_t, uint32_t>::type;
  static constexpr bool is_signed = is_signed_integral<Value>::value;

  explicit sign_and_magnitude(Value value = 0) {
    put_big_endian(magnitude, static_cast<bits>(value),
                   sizeof magnitude);  // NOLINT(bugprone-signed-char-misuse)
    negative = top_bit();
    negate_if_negative();
  }
  ~sign_and_magnitude() { wipe(this, sizeof *this); }

  // False if Value cannot hold the number; only that is revealed. Destroys the magnitude.
  bool convert(Value& value) {
    negate_if_negative();
    if (declassify(static_cast<uint8_t>(top_bit() ^ negative)) != 0) return false;
    value = static_cast<Value>(get_big_endian<bits>(magnitude, sizeof magnitude));
    return true;
  }

  uint8_t magnitude[sizeof(Value)];  // big-endian
  uint8_t negative;                  // 0 or 1; never with a zero magnitude

 private:
  uint8_t top_bit() const { return static_cast<uint8_t>(is_signed ? magnitude[0] >> 7 : 0); }

  void negate_if_negative() {
    const native_port::mask flips = native_port::mask_of(negative);
    // The carry runs through the low zeros. Taken from a wider sum, clang for AVR would branch on it.
    uint8_t carry = negative;
    for (size_t i = sizeof magnitude; i-- != 0;) {
      const native_port::mask is_zero = native_port::mask_if_zero(magnitude[i]);
      magnitude[i] = static_cast<uint8_t>((magnitude[i] ^ flips) + carry);
      carry = static_cast<uint8_t>(carry & is_zero);
    }
  }
};

}  // namespace detail
}  // namespace tinylimb
