// The public calls that turn an unsigned integer into bytes or text, and back.
#pragma once

#include "whole.hpp"

namespace tinylimb {
namespace detail {

// Ends a call that filled x's limbs: refuses bits beyond its width, and leaves zero on any failure.
template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status accept(integer<Bits, Preset>& x, status outcome) {
  if (outcome == status::ok &&
      !reveal(fits_mask<typename Preset::port>(access::inside(x), limbs_in<Preset>(Bits), Bits))) {
    outcome = status::out_of_range;
  }
  if (outcome != status::ok) x.wipe();
  return outcome;
}

template <size_t Bits, class Preset>
bool fits_bytes(const integer<Bits, Preset>& x, size_t size) {
  return size >= x.bytes ||
         reveal(fits_mask<typename Preset::port>(access::inside(x), limbs_in<Preset>(Bits), 8 * size));
}

}  // namespace detail

// ---- Bytes, of any length: zeros above the value are read past, and written as padding. Big-endian first.

template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status from_bytes(integer<Bits, Preset>& x, const uint8_t* in, size_t size) {
  const auto fits = detail::load_big_endian<typename Preset::port>(detail::access::inside(x),
                                                                   detail::limbs_in<Preset>(Bits), in, size);
  return detail::accept(x, reveal(fits) ? status::ok : status::out_of_range);
}

template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status to_bytes(uint8_t* out, size_t size, const integer<Bits, Preset>& x) {
  if (!detail::fits_bytes(x, size)) return detail::refuse_short_buffer(out, size);
  detail::save_big_endian(out, size, detail::access::inside(x), detail::limbs_in<Preset>(Bits));
  return status::ok;
}

template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status from_little_endian(integer<Bits, Preset>& x, const uint8_t* in, size_t size) {
  const auto fits = detail::load_little_endian<typename Preset::port>(
      detail::access::inside(x), detail::limbs_in<Preset>(Bits), in, size);
  return detail::accept(x, reveal(fits) ? status::ok : status::out_of_range);
}

template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status to_little_endian(uint8_t* out, size_t size, const integer<Bits, Preset>& x) {
  if (!detail::fits_bytes(x, size)) return detail::refuse_short_buffer(out, size);
  detail::save_little_endian(out, size, detail::access::inside(x), detail::limbs_in<Preset>(Bits));
  return status::ok;
}

// ---- Text: digits and nothing else, but that hexadecimal may start with 0x.

template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status from_hex(integer<Bits, Preset>& x, const char* text, size_t length) {
  const bool has_prefix = length > 2 && detail::declassify((text[1] | 0x20) == 'x') && text[0] == '0';
  const size_t skip = has_prefix ? 2 : 0;
  return detail::accept(
      x, detail::read_hex<typename Preset::port>(detail::access::inside(x), detail::limbs_in<Preset>(Bits),
                                                 text + skip, length - skip));
}

template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status from_decimal(integer<Bits, Preset>& x, const char* text, size_t length) {
  return detail::accept(x, detail::read_decimal<typename Preset::port>(
                               detail::access::inside(x), detail::limbs_in<Preset>(Bits), text, length));
}

template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status from_hex(integer<Bits, Preset>& x, const char* text) {
  return from_hex(x, text, detail::text_length(text));
}

template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status from_decimal(integer<Bits, Preset>& x, const char* text) {
  return from_decimal(x, text, detail::text_length(text));
}

// Lower case, with no prefix and no leading zeros, and terminated.
template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status to_hex(char* out, size_t capacity, const integer<Bits, Preset>& x) {
  return detail::write_hex<typename Preset::port>(out, capacity, detail::access::inside(x),
                                                  detail::limbs_in<Preset>(Bits));
}

template <size_t Bits, class Preset>
TINYLIMB_MUST_CHECK status to_decimal(char* out, size_t capacity, const integer<Bits, Preset>& x) {
  constexpr size_t n = detail::limbs_in<Preset>(Bits);
  detail::stack_limbs<typename Preset::port, n> rest;
  Preset::port::copy(rest.at, detail::access::inside(x), n);
  return detail::write_decimal<typename Preset::port>(out, capacity, rest.at, n);
}

}  // namespace tinylimb
