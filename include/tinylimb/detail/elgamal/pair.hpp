// An EC-ElGamal ciphertext while it is worked on: (R, S) = (r·G, r·Y + m·G), two Jacobian points in the
// arena. Its bytes are the two points compressed, with the identity as zeros.
#pragma once

#include "../ec/call.hpp"
#include "small_multiple.hpp"

namespace tinylimb {
namespace detail {

inline size_t elgamal_ciphertext_bytes(const curve_header& curve) { return 2 * curve.compressed_bytes(); }

// The most limbs that a pair takes: its own, a product, its base, and what multiplying or decoding needs.
template <class Curve, class Preset, class Sizes = ec_limbs<Curve, Preset>>
constexpr size_t elgamal_held_limbs() {
  return 11 * Sizes::element +
         larger(Sizes::scalar, small_multiple_limbs<typename Preset::port>(Sizes::element));
}

template <class Curve, class Preset>
using elgamal_call = ec_call<Curve, Preset, elgamal_held_limbs<Curve, Preset>()>;

// Starts as the identity twice: an encryption of 0 that hides nothing.
template <class Group>
class elgamal_pair {
 public:
  using port = typename Group::port;
  using limb = typename Group::limb;
  using frame = typename Group::frame;

  explicit elgamal_pair(const Group& group)
      : group_(group), frame_(group.memory), r_(group.take_jacobian()), s_(group.take_jacobian()) {
    group.set_identity(r_);
    group.set_identity(s_);
  }

  // Becomes an encryption of 0 with the nonce 0 < k < n, which it destroys.
  TINYLIMB_MUST_CHECK status blind(const ec_record& key, limb* k) {
    const odd_scalar<limb> nonce(group_, k);
    multiply_generator(group_, r_, nonce, key);
    return multiply_key(group_, s_, nonce, key);
  }

  TINYLIMB_MUST_CHECK status blind(const ec_record& key, random_source random) {
    const frame scope(group_.memory);
    limb* const k = group_.take_scalar();
    TINYLIMB_TRY(random_scalar(group_, k, random));
    return blind(key, k);
  }

  // Adds ±value to the plaintext.
  void add_plain(const small_factor& value, bool minus = false) {
    const frame scope(group_.memory);
    limb *const product = group_.take_jacobian(), *const generator = group_.take_affine();
    group_.load_generator(generator);
    if (minus) group_.negate(generator);
    multiply_small(group_, product, generator, value);
    group_.add_public(product, s_);
    group_.assign(s_, product, coordinates::jacobian);
  }

  // Adds ± the ciphertext in `bytes`, which it validates.
  TINYLIMB_MUST_CHECK status add(const uint8_t* bytes, bool minus = false) {
    const frame scope(group_.memory);
    limb* const term = group_.take_affine();
    for (limb* p = r_; p <= s_; p += thrice(group_.size()), bytes += group_.curve.compressed_bytes()) {
      if (is_identity(bytes)) continue;
      TINYLIMB_TRY(decode(term, bytes));
      if (minus) group_.negate(term);
      group_.add(p, term, coordinates::affine, operands::any);
    }
    return group_.memory.watch.outcome();
  }

  // Becomes `factor` times the ciphertext in `bytes`. The pair must be as it started.
  TINYLIMB_MUST_CHECK status multiply(const uint8_t* bytes, const small_factor& factor) {
    const frame scope(group_.memory);
    limb* const term = group_.take_affine();
    for (limb* p = r_; p <= s_; p += thrice(group_.size()), bytes += group_.curve.compressed_bytes()) {
      if (is_identity(bytes)) continue;
      TINYLIMB_TRY(decode(term, bytes));
      multiply_small(group_, p, term, factor);
    }
    return status::ok;
  }

  // Decrypts `bytes` as far as the point (m − low)·G, which plaintext() then is. The pair must be as it
  // started.
  TINYLIMB_MUST_CHECK status open(const ec_record& key, const uint8_t* bytes, const small_factor& low) {
    {
      const frame scope(group_.memory);
      limb *const d = group_.take_scalar(), *const term = group_.take_affine();
      TINYLIMB_TRY(fetch_key_scalar(group_, d, key));
      if (!is_identity(bytes)) {
        TINYLIMB_TRY(decode(term, bytes));
        group_.negate(term);
        multiply_point(group_, s_, term, odd_scalar<limb>(group_, d));
      }
      bytes += group_.curve.compressed_bytes();
      if (!is_identity(bytes)) {
        TINYLIMB_TRY(decode(term, bytes));
        group_.add(s_, term, coordinates::affine, operands::any);
      }
    }
    add_plain(low, true);
    TINYLIMB_DECLASSIFY(s_, thrice(group_.size()) * sizeof(limb));  // the search for m is not constant time
    return group_.memory.watch.outcome();
  }

  limb* plaintext() const { return s_; }

  // Writes the ciphertext, or nothing if it fails. Ends the pair.
  TINYLIMB_MUST_CHECK status encode(uint8_t* bytes) {
    bool finite[2];
    TINYLIMB_TRY(make_affine(finite));
    TINYLIMB_TRY(group_.leave(r_, 5));
    wipe(bytes, elgamal_ciphertext_bytes(group_.curve));
    if (finite[0]) encode_compressed(group_, bytes, r_);
    if (finite[1]) encode_compressed(group_, bytes + group_.curve.compressed_bytes(), s_);
    TINYLIMB_DECLASSIFY(bytes, elgamal_ciphertext_bytes(group_.curve));
    return status::ok;
  }

  // ---- Between calls: the six coordinates as plain numbers of the record width, in bytes that start as
  // zeros.

  // Writes nothing if it fails. Ends the pair.
  TINYLIMB_MUST_CHECK status store(uint8_t* out) {
    TINYLIMB_TRY(group_.leave(r_, 6));
    for (limb* x = r_; x != s_ + thrice(group_.size());
         x += group_.size(), out += group_.curve.record_width()) {
      save_stored(out, x, group_.size());
    }
    return status::ok;
  }

  void fetch(const uint8_t* in) {
    for (limb* x = r_; x != s_ + thrice(group_.size());
         x += group_.size(), in += group_.curve.record_width()) {
      group_.field.load(x, byte_source::ram(in), group_.curve.field_bytes);
    }
  }

 private:
  bool is_identity(const uint8_t* point) const {
    uint8_t any = 0;
    for (size_t i = 0; i < group_.curve.compressed_bytes(); ++i) any |= point[i];
    return any == 0;
  }

  TINYLIMB_MUST_CHECK status decode(limb* p, const uint8_t* point) const {
    const status outcome = decode_point(group_, p, point, group_.curve.compressed_bytes());
    return outcome == status::invalid_point ? status::invalid_ciphertext : outcome;
  }

  // One inversion serves both points: 1/Zr = Zs/(Zr·Zs).
  TINYLIMB_MUST_CHECK status make_affine(bool* finite) {
    const frame scope(group_.memory);
    const auto& field = group_.field;
    limb *const zr = r_ + 2 * group_.size(), *const zs = s_ + 2 * group_.size();
    limb* const inverse = group_.take_affine();
    limb* const zr_before = inverse + group_.size();
    finite[0] = !reveal(group_.identity_mask(r_));
    finite[1] = !reveal(group_.identity_mask(s_));
    if (!finite[0]) field.set_one(zr);
    if (!finite[1]) field.set_one(zs);
    field.mul(inverse, zr, zs);
    field.invert(inverse);
    field.copy(zr_before, zr);
    field.mul(zr, inverse, zs);
    field.mul(zs, inverse, zr_before);
    if (finite[0]) TINYLIMB_TRY(group_.scale_to_affine(r_));
    return finite[1] ? group_.scale_to_affine(s_) : status::ok;
  }

  const Group& group_;
  const frame frame_;
  limb *const r_, *const s_;
};

}  // namespace detail
}  // namespace tinylimb
