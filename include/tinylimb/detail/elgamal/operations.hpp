// EC-ElGamal from bytes to bytes. A ciphertext is elgamal_ciphertext_bytes long, and is validated whenever it
// is read. An output ciphertext may be an input, and is untouched if the call fails.
#pragma once

#include "pair.hpp"

namespace tinylimb {
namespace detail {

// A pair that is kept between calls, as a blinder or as an accumulator's sum. It starts as zeros.
template <size_t Width>
struct kept_pair {
  uint32_t terms;  // 1 in a blinder that is ready
  key_tag tag;
  uint8_t coordinates[6 * Width];
};

// The same for a width that is known only at run time.
class kept_pair_view {
 public:
  template <size_t Width>
  kept_pair_view(kept_pair<Width>& kept)
      : terms(kept.terms), tag_(kept.tag), coordinates_(kept.coordinates), bytes_(6 * Width) {}

  void clear() const {
    terms = 0;
    wipe(coordinates_, bytes_);
  }

  // Adds 1 to the terms.
  template <class Pair>
  TINYLIMB_MUST_CHECK status store(Pair& pair, const ec_numbers& key) const {
    TINYLIMB_TRY(pair.store(coordinates_));
    ++terms;
    tag_ = key.tag();
    return status::ok;
  }

  template <class Pair>
  TINYLIMB_MUST_CHECK status fetch(Pair& pair, const ec_numbers& key) const {
    if (tag_ != key.tag()) return status::wrong_key;
    pair.fetch(coordinates_);
    return status::ok;
  }

  uint32_t& terms;

 private:
  key_tag& tag_;
  uint8_t* const coordinates_;
  const size_t bytes_;
};

// Where an encryption of 0 comes from. Each has blind(pair, key).

struct fresh_blinding {
  random_source random;

  template <class Group, class Record>
  TINYLIMB_MUST_CHECK status blind(elgamal_pair<Group>& pair, const Record& key) const {
    return pair.blind(key, random);
  }
};

// Spends the blinder, unless it is for another key.
struct prepared_blinding {
  kept_pair_view blinder;

  template <class Group, class Record>
  TINYLIMB_MUST_CHECK status blind(elgamal_pair<Group>& pair, const Record& key) const {
    if (blinder.terms == 0) return status::blinder_not_ready;
    TINYLIMB_TRY(blinder.fetch(pair, key));
    blinder.clear();
    return status::ok;
  }
};

// One operation under one key: make one, and call one member.
template <class Group, class Record = ec_record>
class elgamal_operation {
 public:
  elgamal_operation(const Group& group, byte_source key)
      : pair_(group), opened_(key_.open(group.curve, key)) {}

  elgamal_operation(const Group& group, const table_loan& key)
      : pair_(group), opened_(key_.open(group.curve, key)) {}

  // Under a key that is open, such as one field's of a multi key.
  elgamal_operation(const Group& group, const Record& key) : pair_(group), key_(key), opened_(status::ok) {}

  // Whether something that is tagged belongs to the key.
  TINYLIMB_MUST_CHECK status owns(const key_tag& tag) const {
    TINYLIMB_TRY(opened_);
    return tag != key_.tag() ? status::wrong_key : status::ok;
  }

  // Only after a success.
  key_tag tag() const { return key_.tag(); }

  TINYLIMB_MUST_CHECK status prepare(kept_pair_view blinder, random_source random) {
    blinder.clear();
    TINYLIMB_TRY(opened_);
    TINYLIMB_TRY(pair_.blind(key_, random));
    return blinder.store(pair_, key_);
  }

  template <class Blinding>
  TINYLIMB_MUST_CHECK TINYLIMB_INLINE status encrypt(uint8_t* out, const small_factor& value,
                                                     const Blinding& source) {
    TINYLIMB_TRY(opened_);
    TINYLIMB_TRY(source.blind(pair_, key_));
    pair_.add_plain(key_, value);
    return pair_.encode(out);
  }

  template <class Blinding>
  TINYLIMB_MUST_CHECK status rerandomize(uint8_t* out, const uint8_t* in, const Blinding& source) {
    TINYLIMB_TRY(opened_);
    TINYLIMB_TRY(source.blind(pair_, key_));
    TINYLIMB_TRY(pair_.add(in));
    return pair_.encode(out);
  }

  TINYLIMB_MUST_CHECK status validate(const uint8_t* in) {
    TINYLIMB_TRY(opened_);
    return pair_.add(in);
  }

  // out = a ± b, where a null `a` is 0.
  TINYLIMB_MUST_CHECK status add(uint8_t* out, const uint8_t* a, const uint8_t* b, bool minus = false) {
    TINYLIMB_TRY(a != nullptr ? validate(a) : opened_);
    TINYLIMB_TRY(pair_.add(b, minus));
    return pair_.encode(out);
  }

  TINYLIMB_MUST_CHECK status add_plain(uint8_t* out, const uint8_t* in, const small_factor& value) {
    TINYLIMB_TRY(validate(in));
    pair_.add_plain(key_, value);
    return pair_.encode(out);
  }

  TINYLIMB_MUST_CHECK status multiply_plain(uint8_t* out, const uint8_t* in, const small_factor& factor) {
    TINYLIMB_TRY(opened_);
    TINYLIMB_TRY(pair_.multiply(in, factor));
    return pair_.encode(out);
  }

  // A refused or cancelled term leaves the sum as it was.
  TINYLIMB_MUST_CHECK status accumulate(kept_pair_view sum, const uint8_t* term) {
    TINYLIMB_TRY(opened_);
    if (sum.terms + 1 == 0) return status::too_many_additions;
    if (sum.terms != 0) TINYLIMB_TRY(sum.fetch(pair_, key_));
    TINYLIMB_TRY(pair_.add(term));
    return sum.store(pair_, key_);
  }

  template <size_t Width>
  TINYLIMB_MUST_CHECK status finish(uint8_t* out, const kept_pair<Width>& sum) {
    TINYLIMB_TRY(sum.terms != 0 ? owns(sum.tag) : status::invalid_ciphertext);
    pair_.fetch(sum.coordinates);
    return pair_.encode(out);
  }

  // Leaves the Jacobian point (m − low)·G in plaintext().
  TINYLIMB_MUST_CHECK status open(const uint8_t* in, const small_factor& low) {
    TINYLIMB_TRY(opened_);
    return pair_.open(key_, in, low);
  }

  typename Group::limb* plaintext() const { return pair_.plaintext(); }

  // Finds offset = m − low ≤ last < 2^24 by taking G away until nothing is left. Not constant time.
  TINYLIMB_MUST_CHECK status decrypt_by_counting(uint32_t& offset, const uint8_t* in, const small_factor& low,
                                                 uint64_t last) {
    if (last >= UINT32_C(1) << 24) return status::invalid_argument;
    TINYLIMB_TRY(open(in, low));
    const Group& group = pair_.group();
    const typename Group::frame frame(group.memory);
    typename Group::limb* const step = decoding_slots<typename Group::preset>(group, group.size()).point;
    group.load_generator(step);
    group.negate(step);  // −G
    for (offset = 0; group.identity_mask(plaintext()) == 0; ++offset) {
      TINYLIMB_TRY(group.memory.watch.outcome());
      if (offset == uint32_t(last)) return status::out_of_range;
      group.add(plaintext(), step, coordinates::affine, operands::any);
    }
    return group.memory.watch.outcome();
  }

 private:
  elgamal_pair<Group> pair_;
  Record key_;
  const status opened_;
};

}  // namespace detail
}  // namespace tinylimb
