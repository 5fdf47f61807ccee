// Limbs to and from hexadecimal and decimal text. The text's length and whether it is valid are public; its
// digits steer no branch and no address.
#pragma once

#include "encoding.hpp"
#include "reciprocal.hpp"

namespace tinylimb {
namespace detail {

// Set if first ≤ c < first + count, for bytes.
template <class Port>
typename Port::mask in_range_mask(uint8_t c, uint8_t first, uint8_t count) {
  return Port::mask_if_less(uint8_t(c - first), count);
}

// The value of a digit in base 10 or 16. Clears `valid` if c is none.
template <class Port, class Limb = typename Port::limb>
Limb digit_value(char character, uint8_t base, mask_for<Limb>& valid) {
  const uint8_t c = uint8_t(character), lower = uint8_t(c | 0x20);
  const mask_for<Limb> is_number = in_range_mask<Port>(c, '0', 10);
  const mask_for<Limb> is_letter = in_range_mask<Port>(lower, 'a', uint8_t(base - 10));
  valid &= is_number | is_letter;
  return Limb((is_number & Limb(c - '0')) | (is_letter & Limb(lower - 'a' + 10)));
}

// Decimals are worked on in groups: as many digits as always fit in a limb.
template <class Limb>
constexpr uint8_t group_digits() {
  return sizeof(Limb) * 12 / 5;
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

template <class Port, class Limb>
TINYLIMB_MUST_CHECK status reading_outcome(mask_for<Limb> valid, Limb excess) {
  if (!reveal(valid)) return status::invalid_text;
  return reveal(Port::mask_if_zero(excess)) ? status::ok : status::out_of_range;
}

// These read one or more digits, and nothing else.

template <class Port, class Limb>
TINYLIMB_MUST_CHECK status read_hex(Limb* r, size_t n, const char* text, size_t length) {
  constexpr size_t per_limb = 2 * sizeof(Limb);
  Port::zero(r, n);
  mask_for<Limb> valid = Port::mask_of(length != 0);
  Limb excess = 0;
  while (length-- != 0) {
    const Limb digit = digit_value<Port>(*text++, 16, valid);
    if (length / per_limb < n) {
      r[length / per_limb] = Limb(r[length / per_limb] << 4 | digit);
    } else {
      excess = Limb(excess | digit);
    }
  }
  return reading_outcome<Port>(valid, excess);
}

template <class Port, class Limb>
TINYLIMB_MUST_CHECK status read_decimal(Limb* r, size_t n, const char* text, size_t length) {
  Port::zero(r, n);
  mask_for<Limb> valid = Port::mask_of(length != 0);
  Limb excess = 0;
  while (length != 0) {
    Limb group = 0, factor = 1;
    for (uint8_t i = group_digits<Limb>(); i != 0 && length != 0; --i, --length) {
      group = Limb(Port::mul_word(group, 10) + digit_value<Port>(*text++, 10, valid));
      factor = Limb(Port::mul_word(factor, 10));
    }
    excess = Limb(excess | scale_and_add<Port>(r, n, factor, group));
  }
  return reading_outcome<Port>(valid, excess);
}

TINYLIMB_MUST_CHECK inline status refuse_short_buffer(void* out, size_t capacity) {
  wipe(out, capacity);
  return status::invalid_length;
}

// These write a's digits, with no leading zeros, and a terminator; or the empty string, if they do not fit.

template <class Port, class Limb>
TINYLIMB_MUST_CHECK status write_hex(char* out, size_t capacity, const Limb* a, size_t n) {
  const size_t significant = declassify((bit_length<Port>(a, n) + 3) / 4);
  size_t length = significant != 0 ? significant : 1;
  if (length >= capacity) return refuse_short_buffer(out, capacity);
  out[length] = '\0';
  for (Limb word = 0, held = 0; length != 0; word = Limb(word >> 4), --held) {
    if (held == 0) word = *a++, held = 2 * sizeof(Limb);
    const uint8_t digit = word & 15U;
    out[--length] = char('0' + digit + (in_range_mask<Port>(digit, 10, 6) & ('a' - '0' - 10)));
  }
  return status::ok;
}

// Takes the last digit off x.
template <class Port, class Limb>
TINYLIMB_INLINE char pop_digit(Limb& x) {
  constexpr Limb eight_tenths = Limb(Limb(~Limb(0)) / 5 * 4 + 1);  // of the limb base, rounded up
  const Limb whole = x;
  x = Limb(Port::high(Port::mul_word(x, eight_tenths)) >> 3);
  return char('0' + uint8_t(whole - Port::mul_low(x, 10)));
}

// All the digits of a group, lowest first.
template <class Port, class Limb>
TINYLIMB_INLINE void put_group(char* out, Limb group, flag<false>) {
  for (uint8_t i = group_digits<Limb>(); i != 0; --i) *out++ = pop_digit<Port>(group);
}

// Wide limbs split eight digits at once: into fours, twos and ones, each in a field of its own.
template <class Port>
TINYLIMB_INLINE void put_group(char* out, uint64_t group, flag<true>) {
  for (uint8_t half = 0; half < 2; ++half, out += 8) {
    const uint64_t above = Port::high(Port::mul_word(group, 0xabcc77118461cefd)) >> 26;  // over 10^8
    uint64_t fields = group - above * 100000000, upper = fields * 109951163 >> 40;
    fields = (fields - upper * 10000) | upper << 32;
    upper = fields * 10486 >> 20 & 0x0000007f0000007f;
    fields = (fields - upper * 100) | upper << 16;
    upper = fields * 103 >> 10 & 0x000f000f000f000f;
    fields = (fields - upper * 10) | upper << 8 | 0x3030303030303030;
    save_stored(reinterpret_cast<uint8_t*>(out), &fields, 1);
    group = above;
  }
  for (uint8_t i = 0; i < 3; ++i) *out++ = pop_digit<Port>(group);
}

// Destroys a.
template <class Port, class Limb>
TINYLIMB_MUST_CHECK status write_decimal(char* out, size_t capacity, Limb* a, size_t n) {
  // Each division waits for its own last step, so a wide CPU does several in one pass.
  constexpr size_t lanes = Port::limb_bits == 64 ? 4 : 1;
  constexpr size_t pass_bits = lanes * (group_digits<Limb>() * 332 / 100);  // rounded down
  Limb factor = 1;
  for (uint8_t i = group_digits<Limb>(); i != 0; --i) factor = Limb(Port::mul_word(factor, 10));
  constexpr unsigned spare_bits = Port::limb_bits - 1 - pass_bits / lanes;
  const limb_divisor<Port> by_group(Limb(factor << spare_bits));

  size_t length = 0, most_bits = n * Port::limb_bits;
  for (bool is_last = false; !is_last; most_bits -= pass_bits) {
    n = limbs_for_bits<Port>(most_bits);
    Limb groups[lanes] = {};
    for (size_t i = n; i-- != 0;) {
      Limb word = a[i];
      TINYLIMB_UNROLL
      for (Limb& rest : groups) word = by_group.divide_shifted(rest, word, spare_bits);
      a[i] = word;
    }
    const mask_for<Limb> none_above = zero_mask<Port>(a, n);
    for (size_t lane = 0; lane < lanes && !is_last; ++lane) {
      Limb group = Limb(groups[lane] >> spare_bits);
      is_last = reveal(none_above & zero_mask<Port>(groups + lane + 1, lanes - lane - 1));
      do {
        const size_t digits = is_last ? 1 : group_digits<Limb>();
        if (length + digits >= capacity) return refuse_short_buffer(out, capacity);
        is_last ? void(out[length] = pop_digit<Port>(group))
                : put_group<Port>(out + length, group, flag<(lanes > 1)>());
        length += digits;
      } while (is_last && !reveal(Port::mask_if_zero(group)));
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
