// An EC-ElGamal ciphertext while it is worked on: (R, S) = (r·G, r·Y + m·G), two Jacobian points in the
// arena. Its bytes are the two points compressed, with the identity as zeros. No standard covers it: this is
// ElGamal's scheme (1985) with the message in the exponent, as in Cramer, Gennaro and Schoenmakers (1997).
#pragma once

#include "point_row.hpp"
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
struct elgamal_opening_slots {
  TINYLIMB_SLOTS(elgamal_opening_slots, limb_of<Preset>, (n, m), (d, m),  // the private scalar
                 (point, 2 * n));                                         // −R, then S
  static constexpr size_t needs(ec_sizes s) {
    return limbs(s.n, s.m) + larger(decoding_slots<Preset>::inner(s), s.table);
  }
};

template <class Preset>
struct elgamal_pair_slots {
  TINYLIMB_SLOTS(elgamal_pair_slots, limb_of<Preset>, (n), (points, 6 * n));  // R, then S
  static constexpr size_t needs(ec_sizes s) {
    return limbs(s.n) + larger(elgamal_nonce_slots<Preset>::needs(s), plaintext_slots<Preset>::needs(s),
                               elgamal_opening_slots<Preset>::needs(s), decoding_slots<Preset>::needs(s),
                               decoding_slots<Preset>::limbs(s.n) + small_multiple_slots<Preset>::needs(s));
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
  template <class Record>
  TINYLIMB_MUST_CHECK status blind(const Record& key, limb* k) {
    const odd_scalar<limb> nonce(group_, k);
    multiply_generator(group_, r_, nonce, key);   // R = r·G
    return multiply_key(group_, s_, nonce, key);  // S = r·Y
  }

  template <class Record>
  TINYLIMB_MUST_CHECK status blind(const Record& key, random_source random) {
    const frame scope(group_.memory);
    limb* const k = elgamal_nonce_slots<preset>(group_, group_.scalar_size()).k;
    TINYLIMB_TRY(random_scalar(group_, k, random));
    return blind(key, k);
  }

  // Adds a value to the plaintext.
  template <class Record>
  void add_plain(const Record& key, const small_factor& value) {
    add_plaintext(group_, s_, value, key, operands::any);
  }

  // Adds ± the ciphertext in `bytes`, which it validates.
  TINYLIMB_MUST_CHECK status add(const uint8_t* bytes, bool minus = false) {
    return add_to_row(group_, r_, bytes, 2, minus);
  }

  // Becomes `factor` times the ciphertext in `bytes`. The pair must be as it started.
  TINYLIMB_MUST_CHECK status multiply(const uint8_t* bytes, const small_factor& factor) {
    const frame scope(group_.memory);
    limb* const term = decoding_slots<preset>(group_, group_.size()).point;
    for (limb* p = r_; p <= s_; p = past(p, 3 * group_.size()), bytes += group_.curve.compressed_bytes()) {
      if (is_identity_encoding(group_.curve, bytes)) continue;
      TINYLIMB_TRY(decode_term(group_, term, bytes));
      multiply_small(group_, p, term, factor);
    }
    return status::ok;
  }

  // Decrypts `bytes` as far as the point (m − low)·G, which plaintext() then is. The pair must be as it
  // started.
  template <class Record>
  TINYLIMB_MUST_CHECK status open(const Record& key, const uint8_t* bytes, const small_factor& low) {
    {
      const frame scope(group_.memory);
      const elgamal_opening_slots<preset> at(group_, group_.size(), group_.scalar_size());
      TINYLIMB_TRY(fetch_key_scalar(group_, at.d, key));
      if (!is_identity_encoding(group_.curve, bytes)) {
        TINYLIMB_TRY(decode_term(group_, at.point, bytes));
        group_.negate(at.point);
        multiply_point(group_, s_, at.point, odd_scalar<limb>(group_, at.d));  // −d·R
      }
      bytes += group_.curve.compressed_bytes();
      if (!is_identity_encoding(group_.curve, bytes)) {
        TINYLIMB_TRY(decode_term(group_, at.point, bytes));
        group_.add(s_, at.point, coordinates::affine, operands::any);  // m·G = S − d·R
      }
    }
    group_.negate(s_);
    add_plain(key, low);
    group_.negate(s_);
    TINYLIMB_DECLASSIFY(s_, 3 * sizeof(limb) * group_.size());  // the search for m is not constant time
    return group_.memory.watch.outcome();
  }

  const Group& group() const { return group_; }
  limb* row() const { return r_; }
  limb* plaintext() const { return s_; }

  // Writes the ciphertext, or nothing if it fails. Ends the pair.
  TINYLIMB_MUST_CHECK TINYLIMB_ONE_COPY status encode(uint8_t* bytes) {
    TINYLIMB_TRY(make_plain_affine(group_, r_, 2));
    write_compressed(group_, bytes, r_, 2);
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
  const Group& group_;
  const frame frame_;
  limb *const r_, *const s_;
};

}  // namespace detail
}  // namespace tinylimb
