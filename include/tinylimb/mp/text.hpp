// Limbs to and from hexadecimal and decimal text. The text's length and whether it is valid are public; its
// digits steer no branch and no address.
#pragma once

#include "divide.hpp"

namespace tinylimb {
namespace detail {

// Set if first ≤ c < first + count, for bytes.
template <class Port>
typename Port::limb in_range_mask(uint8_t c, uint8_t first, uint8_t count) {
  const typename Port::limb offset = uint8_t(c - first), end = count;
  return less_mask<Port>(&offset, &end, 1);
}

// The value of a digit in base 10 or 16. Clears `valid` if c is none.
template <class Port, class Limb>
Limb digit_value(char character, uint8_t base, Limb& valid) {
  const uint8_t c = uint8_t(character), lower = uint8_t(c | 0x20);
  const Limb is_number = in_range_mask<Port>(c, '0', 10);
  const Limb is_letter = in_range_mask<Port>(lower, 'a', uint8_t(base - 10));
  valid = Limb(valid & (is_number | is_letter));
  return Limb((is_number & Limb(c - '0')) | (is_letter & Limb(lower - 'a' + 10)));
}

// Text is worked on in groups: as many digits as always fit in a limb.
template <class Limb>
constexpr uint8_t group_digits(uint8_t base) {
  return base == 16 ? 2 * sizeof(Limb) - 1 : sizeof(Limb) * 12 / 5;
}

// r = r·factor + addend; returns the limb that carries out.
template <class Port, class Limb>
Limb scale_and_add(Limb* r, size_t n, Limb factor, Limb addend) {
  for (size_t i = 0; i < n; ++i) {
    const auto total = typename Port::wide(Port::mul_word(r[i], factor) + addend);
    r[i] = Limb(total);
    addend = Port::high(total);
  }
  return addend;
}

// Reads one or more digits, and nothing else.
template <class Port, class Limb>
TINYLIMB_MUST_CHECK status read_digits(Limb* r, size_t n, const char* text, size_t length, uint8_t base) {
  Port::zero(r, n);
  Limb valid = Port::mask_of(length != 0), excess = 0;
  while (length != 0) {
    Limb group = 0, factor = 1;
    for (uint8_t i = group_digits<Limb>(base); i != 0 && length != 0; --i, --length) {
      group = Limb(Port::mul_word(group, base) + digit_value<Port>(*text++, base, valid));
      factor = Limb(Port::mul_word(factor, base));
    }
    excess = Limb(excess | scale_and_add<Port>(r, n, factor, group));
  }
  if (!reveal(valid)) return status::invalid_text;
  return reveal(Port::mask_if_zero(excess)) ? status::ok : status::out_of_range;
}

// Short division by a public limb.
template <class Port>
class short_divisor {
  using limb = typename Port::limb;

 public:
  explicit short_divisor(limb d)
      : shift_(Port::limb_bits - bit_length<Port>(&d, 1)), shifted_(limb(d << shift_)) {}

  // r /= d; returns the remainder.
  limb divide(limb* r, size_t n) const {
    limb rest = 0;
    while (n-- != 0) {
      rest = limb(rest | r[n] >> 1 >> (Port::limb_bits - 1 - shift_));
      r[n] = shifted_.divide(rest, limb(r[n] << shift_));
    }
    return limb(rest >> shift_);
  }

 private:
  size_t shift_;
  limb_divisor<Port> shifted_;
};

// Writes a's lower-case digits, with no leading zeros, and a terminator. Destroys a. If they do not fit,
// leaves the empty string.
template <class Port, class Limb>
TINYLIMB_MUST_CHECK status write_digits(char* out, size_t capacity, Limb* a, size_t n, uint8_t base) {
  Limb factor = 1;
  for (uint8_t i = group_digits<Limb>(base); i != 0; --i) factor = Limb(Port::mul_word(factor, base));
  const short_divisor<Port> by_group(factor), by_base(base);

  size_t length = 0;
  for (bool is_last = false; !is_last;) {
    Limb group = by_group.divide(a, n);
    const Limb none_above = zero_mask<Port>(a, n);
    for (uint8_t i = group_digits<Limb>(base); i != 0 && !is_last; --i) {
      if (length + 1 >= capacity) {
        wipe(out, capacity);
        return status::invalid_length;
      }
      const uint8_t digit = uint8_t(by_base.divide(&group, 1));
      out[length++] = char('0' + digit + (in_range_mask<Port>(digit, 10, 6) & ('a' - '0' - 10)));
      is_last = reveal(Limb(none_above & Port::mask_if_zero(group)));
    }
  }
  out[length] = '\0';
  for (char *low = out, *high = out + length - 1; low < high; ++low, --high) {
    const char moved = *low;
    *low = *high;
    *high = moved;
  }
  return status::ok;
}

}  // namespace detail
}  // namespace tinylimb
