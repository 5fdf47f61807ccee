// Plain numbers to and from residues mod n, in constant time. Only "it is out of range" is revealed.
#pragma once

#include "../core/integral.hpp"
#include "record.hpp"

namespace tinylimb {

template <size_t Bits, class Preset>
class integer;

namespace detail {
namespace paillier {

// A residue below n, or a signed number of size at most n/3 − 1. As in python-paillier, the gap between the
// two signs is there so that an overflow shows.
struct plaintext {
  static plaintext residue(const uint8_t* big_endian, size_t size) { return {big_endian, size, false, 0}; }

  const uint8_t* magnitude;  // big-endian
  size_t bytes;
  bool is_signed;
  uint8_t negative;  // 0 or 1
};

// Set if n − 3 − 3·magnitude is not negative.
template <class Port, class Limb>
mask_for<Limb> fits_signed_mask(const Limb* magnitude, const Limb* n, size_t k, Limb* temporary) {
  Port::copy(temporary, n, k);
  Limb borrow = Port::sub_limb(temporary, k, 3);
  for (uint8_t i = 0; i < 3; ++i) borrow = Limb(borrow | Port::sub(temporary, temporary, magnitude, k));
  return Port::mask_of(Limb(borrow ^ 1U));
}

// m = value mod n. Overwrites n's product.
template <class Modulus, class Limb>
TINYLIMB_MUST_CHECK status load_plaintext(Limb* m, const plaintext& value, const Modulus& n) {
  using port = typename Modulus::port;
  const mask_for<Limb> fits = load_big_endian<port>(m, n.size, value.magnitude, value.bytes);
  const mask_for<Limb> in_range = value.is_signed ? fits_signed_mask<port>(m, n.value, n.size, n.product())
                                                  : less_mask<port>(m, n.value, n.size);
  if (!reveal(fits & in_range)) return status::out_of_range;
  if (value.is_signed) {
    port::zero(n.product(), n.size);
    n.sub(n.product(), n.product(), m);
    port::move_masked(m, n.product(), n.size, port::mask_of(value.negative));
  }
  return status::ok;
}

// Where a decryption goes. `negative` is null for a residue.
struct plaintext_output {
  uint8_t* magnitude;  // big-endian
  size_t bytes;
  uint8_t* negative;
};

// Writes nothing if the residue m does not fit. Destroys m and temporary[0..k).
template <class Port, class Limb>
TINYLIMB_MUST_CHECK status save_plaintext(const plaintext_output& out, Limb* m, const Limb* n, size_t k,
                                          Limb* temporary) {
  mask_for<Limb> negative = Port::mask::never, fits = Port::mask::always;
  if (out.negative != nullptr) {
    Port::sub(temporary, n, m, k);
    negative = less_mask<Port>(temporary, m, k);
    Port::move_masked(m, temporary, k, negative);
    fits = fits_signed_mask<Port>(m, n, k, temporary);
  }
  Port::copy(temporary, m, k);
  keep_low_bits(temporary, k, 8 * smaller(out.bytes, k * sizeof(Limb)));
  if (!reveal(fits & equal_mask<Port>(temporary, m, k))) return status::out_of_range;
  save_big_endian(out.magnitude, out.bytes, m, k);
  if (out.negative != nullptr) *out.negative = static_cast<uint8_t>(bit_of(negative));
  return status::ok;
}

// A caller's number on its way to or from a plaintext.
template <class Value>
class plain_value {
  static_assert(
      is_integral<Value>::value,
      "a plain value must be a built-in integer or a tinylimb::integer: scale a fraction to a whole number");

 public:
  static constexpr size_t buffer_bytes = 0;

  plain_value(Value value, uint8_t*) : parts_(value) {}

  plaintext input() const { return {parts_.magnitude, sizeof(Value), parts_.is_signed, parts_.negative}; }
  plaintext_output output() {
    return {parts_.magnitude, sizeof(Value), parts_.is_signed ? &parts_.negative : nullptr};
  }
  bool convert(Value& value) { return parts_.convert(value); }

 private:
  sign_and_magnitude<Value> parts_;
};

template <size_t Bits, class Preset>
class plain_value<integer<Bits, Preset>> {
 public:
  static constexpr size_t buffer_bytes = (Bits + 7) / 8;

  plain_value(const integer<Bits, Preset>& value, uint8_t* buffer) : buffer_(buffer) {
    save_big_endian(buffer, buffer_bytes, access::inside(value), limbs);
  }

  plaintext input() const { return plaintext::residue(buffer_, buffer_bytes); }
  plaintext_output output() { return {buffer_, buffer_bytes, nullptr}; }

  bool convert(integer<Bits, Preset>& value) {
    if (declassify(static_cast<uint8_t>(buffer_[0] >> (Bits - 1) % 8 >> 1)) != 0) return false;
    load_big_endian<typename Preset::port>(access::inside(value), limbs, buffer_, buffer_bytes);
    return true;
  }

 private:
  static constexpr size_t limbs = limbs_for_bits<typename Preset::port>(Bits);
  uint8_t* buffer_;
};

}  // namespace paillier
}  // namespace detail
}  // namespace tinylimb
