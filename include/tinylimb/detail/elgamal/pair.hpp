// An EC-ElGamal ciphertext while it is worked on: (R, S) = (r·G, r·Y + m·G), two Jacobian points in the
// arena. Its bytes are the two points compressed, with the identity as zeros. No standard covers it: this is
// ElGamal's scheme (1985) with the message in the exponent, as in Cramer, Gennaro and Schoenmakers (1997).
#pragma once

#include "../ec/key_record.hpp"
#include "small_multiple.hpp"

namespace tinylimb {
namespace detail {

inline size_t elgamal_ciphertext_bytes(const curve_header& curve) { return 2 * curve.compressed_bytes(); }

template <class Preset>
struct elgamal_nonce_slots {
  TINYLIMB_SLOTS(elgamal_nonce_slots, limb_of<Preset>, (m), (k, m));  // the nonce r
  static constexpr size_t needs(ec_sizes s) { return limbs(s.m) + base_slots<Preset>::needs(s); }
};

template <class Preset>
struct elgamal_plaintext_slots {
  TINYLIMB_SLOTS(elgamal_plaintext_slots, limb_of<Preset>, (n), (g, 2 * n),  // ±G
                 (product, 3 * n));                                          // ±m·G, then that plus S
  static constexpr size_t needs(ec_sizes s) { return limbs(s.n) + small_multiple_slots<Preset>::needs(s); }
};

template <class Preset>
struct elgamal_opening_slots {
  TINYLIMB_SLOTS(elgamal_opening_slots, limb_of<Preset>, (n, m), (d, m),  // the private scalar
                 (point, 2 * n));                                         // −R, then S
  static constexpr size_t needs(ec_sizes s) {
    return limbs(s.n, s.m) + larger(decoding_slots<Preset>::inner(s), s.table);
  }
};

template <class Preset>
struct elgamal_inversion_slots {
  TINYLIMB_SLOTS(elgamal_inversion_slots, limb_of<Preset>, (n), (inverse, n),  // 1/(Zr·Zs)
                 (zr, n));                                                     // a copy
};

template <class Preset>
struct elgamal_pair_slots {
  TINYLIMB_SLOTS(elgamal_pair_slots, limb_of<Preset>, (n), (points, 6 * n));  // R, then S
  static constexpr size_t needs(ec_sizes s) {
    return limbs(s.n) + larger(elgamal_nonce_slots<Preset>::needs(s),
                               elgamal_plaintext_slots<Preset>::needs(s),
                               elgamal_opening_slots<Preset>::needs(s), decoding_slots<Preset>::needs(s),
                               decoding_slots<Preset>::limbs(s.n) + small_multiple_slots<Preset>::needs(s),
                               elgamal_inversion_slots<Preset>::limbs(s.n));
  }
};

// Starts as the identity twice: an encryption of 0 that hides nothing.
template <class Group>
class elgamal_pair {
 public:
  using preset = typename Group::preset;
  using limb = typename Group::limb;
  using frame = typename Group::frame;

  explicit elgamal_pair(const Group& on)
      : group_(on),
        frame_(on.memory),
        r_(elgamal_pair_slots<preset>(on, on.size()).points),
        s_(past(r_, 3 * on.size())) {
    on.set_identity(r_);
    on.set_identity(s_);
  }

  // Becomes an encryption of 0 with the nonce 0 < k < n, which it destroys.
  TINYLIMB_MUST_CHECK status blind(const ec_record& key, limb* k) {
    const odd_scalar<limb> nonce(group_, k);
    multiply_generator(group_, r_, nonce, key);   // R = r·G
    return multiply_key(group_, s_, nonce, key);  // S = r·Y
  }

  TINYLIMB_MUST_CHECK status blind(const ec_record& key, random_source random) {
    const frame scope(group_.memory);
    limb* const k = elgamal_nonce_slots<preset>(group_, group_.scalar_size()).k;
    TINYLIMB_TRY(random_scalar(group_, k, random));
    return blind(key, k);
  }

  // Adds ±value to the plaintext.
  void add_plain(const small_factor& value, bool minus = false) {
    const frame scope(group_.memory);
    const elgamal_plaintext_slots<preset> at(group_, group_.size());
    group_.load_generator(at.g);
    if (minus) group_.negate(at.g);
    multiply_small(group_, at.product, at.g, value);
    group_.add_public(at.product, s_);
    group_.assign(s_, at.product, coordinates::jacobian);
  }

  // Adds ± the ciphertext in `bytes`, which it validates.
  TINYLIMB_MUST_CHECK status add(const uint8_t* bytes, bool minus = false) {
    const frame scope(group_.memory);
    limb* const term = decoding_slots<preset>(group_, group_.size()).point;
    for (limb* p = r_; p <= s_; p = past(p, 3 * group_.size()), bytes += group_.curve.compressed_bytes()) {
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
    limb* const term = decoding_slots<preset>(group_, group_.size()).point;
    for (limb* p = r_; p <= s_; p = past(p, 3 * group_.size()), bytes += group_.curve.compressed_bytes()) {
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
      const elgamal_opening_slots<preset> at(group_, group_.size(), group_.scalar_size());
      TINYLIMB_TRY(fetch_key_scalar(group_, at.d, key));
      if (!is_identity(bytes)) {
        TINYLIMB_TRY(decode(at.point, bytes));
        group_.negate(at.point);
        multiply_point(group_, s_, at.point, odd_scalar<limb>(group_, at.d));  // −d·R
      }
      bytes += group_.curve.compressed_bytes();
      if (!is_identity(bytes)) {
        TINYLIMB_TRY(decode(at.point, bytes));
        group_.add(s_, at.point, coordinates::affine, operands::any);  // m·G = S − d·R
      }
    }
    add_plain(low, true);
    TINYLIMB_DECLASSIFY(s_, 3 * sizeof(limb) * group_.size());  // the search for m is not constant time
    return group_.memory.watch.outcome();
  }

  const Group& group() const { return group_; }
  limb* plaintext() const { return s_; }

  // Writes the ciphertext, or nothing if it fails. Ends the pair.
  TINYLIMB_MUST_CHECK TINYLIMB_ONE_COPY status encode(uint8_t* bytes) {
    bool finite[2];
    TINYLIMB_TRY(make_affine(finite));
    TINYLIMB_TRY(group_.leave(r_, 2));
    TINYLIMB_TRY(group_.leave(s_, 2));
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
    limb* x = r_;
    for (uint8_t i = 0; i < 6;
         ++i, x = past(x, group_.size()), out = past(out, group_.curve.record_width())) {
      save_stored(out, x, group_.size());
    }
    return status::ok;
  }

  void fetch(const uint8_t* in) {
    limb* x = r_;
    for (uint8_t i = 0; i < 6; ++i, x = past(x, group_.size()), in = past(in, group_.curve.record_width())) {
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
    const elgamal_inversion_slots<preset> at(group_, group_.size());
    finite[0] = !reveal(group_.identity_mask(r_));
    finite[1] = !reveal(group_.identity_mask(s_));
    if (!finite[0]) field.set_one(zr);
    if (!finite[1]) field.set_one(zs);
    field.mul(at.inverse, zr, zs);
    field.invert(at.inverse);
    field.copy(at.zr, zr);
    field.mul(zr, at.inverse, zs);
    field.mul(zs, at.inverse, at.zr);
    if (finite[0]) TINYLIMB_TRY(group_.scale_to_affine(r_));
    return finite[1] ? group_.scale_to_affine(s_) : status::ok;
  }

  const Group& group_;
  const frame frame_;
  limb *const r_, *const s_;
};

}  // namespace detail
}  // namespace tinylimb
