// A relay's sum of bodies of `Bytes` bytes, kept between calls in the form that adds fastest:
//
//   status add(key, body, terms, workspace)    `terms` are in it so far. invalid_ciphertext leaves the sum
//                                              as it was; after any other failure it is lost.
//   status write(body, key, terms, workspace)  leaves the sum as it was
//   least_limbs<Preset>()                      of a workspace for these, and for opening the key
#pragma once

#include "elgamal_adapter.hpp"
#include "paillier_adapter.hpp"

namespace tinylimb {
namespace detail {

template <class KeyType, size_t Bytes, class = void>
class kept_sum;

// Each ciphertext's product as a paillier::running_sum holds it, with its powers of R left to the end.
template <class KeyType, size_t Bytes>
class kept_sum<KeyType, Bytes, typename enable_if<paillier::key_traits<KeyType>::bits != 0>::type> {
  static constexpr size_t bits = paillier::key_traits<KeyType>::bits;

 public:
  constexpr kept_sum() : digits_() {}

  template <class Preset, size_t K = paillier::room<bits, Preset>::k>
  static constexpr size_t least_limbs() {
    return larger(paillier::running_sum<Preset>::arena_limbs(K), paillier::finish_sum_limbs<Preset>(K));
  }

  template <class Workspace, class Preset = typename Workspace::preset>
  TINYLIMB_MUST_CHECK status add(byte_source record, const uint8_t* body, uint32_t terms,
                                 Workspace& scratch) {
    paillier::require_room<paillier::running_sum<Preset>::arena_limbs(paillier::room<bits, Preset>::k)>(
        scratch);
    arena_of<Preset> memory(scratch);
    paillier::public_view key;
    TINYLIMB_TRY(key.open(record, stored_bytes(bits)));
    const size_t step = key.ciphertext_bytes();
    for (size_t at = step; at < Bytes; at += step)
      TINYLIMB_TRY(paillier::check_ciphertext<Preset>(key, body + at, step, memory));
    for (size_t at = 0; at < Bytes; at += step) {
      key_tag tag = key.tag();
      uint32_t counted = terms;
      TINYLIMB_TRY(paillier::add_to_stored_sum<Preset>(digits_ + at, tag, counted, key, body + at, memory));
    }
    return status::ok;
  }

  template <class Workspace, class Preset = typename Workspace::preset>
  TINYLIMB_MUST_CHECK status write(uint8_t* body, byte_source record, uint32_t terms,
                                   Workspace& scratch) const {
    paillier::require_room<paillier::finish_sum_limbs<Preset>(paillier::room<bits, Preset>::k)>(scratch);
    arena_of<Preset> memory(scratch);
    paillier::public_view key;
    TINYLIMB_TRY(key.open(record, stored_bytes(bits)));
    for (size_t at = 0; at < Bytes; at += key.ciphertext_bytes())
      TINYLIMB_TRY(
          paillier::finish_stored_sum<Preset>(body + at, key, digits_ + at, key.tag(), terms, memory));
    return status::ok;
  }

 private:
  uint8_t digits_[Bytes];
};

template <class Preset>
struct kept_point_slots {
  TINYLIMB_SLOTS(kept_point_slots, limb_of<Preset>, (n), (sum, 3 * n));  // one place of the sum
  static constexpr size_t needs(ec_sizes s) { return limbs(s.n) + decoding_slots<Preset>::needs(s); }
};

// With any kind of EC-ElGamal key a body is a row of compressed points, which add place by place. Kept
// Jacobian, a term costs only its own square roots.
template <class KeyType, size_t Bytes>
class kept_sum<KeyType, Bytes, typename enable_if<sizeof(elgamal_curve<KeyType>) != 0>::type> {
  using curve = elgamal_curve<KeyType>;
  static constexpr size_t step = 1 + curve_facts<curve>::field_bytes,
                          width = curve_facts<curve>::record_width;

  struct jacobian {
    uint8_t coordinates[3][width];  // plain numbers, which every preset reads alike
  };

 public:
  constexpr kept_sum() : points_() {}

  template <class Preset>
  static constexpr size_t least_limbs() {
    return ec_limbs<curve, Preset, elgamal_pair_slots, kept_point_slots>::with_window(1);
  }

  // A chip has no room for a whole decoded term, so one with a bad point is taken away again.
  template <class Workspace>
  TINYLIMB_MUST_CHECK status add(byte_source, const uint8_t* body, uint32_t terms, Workspace& scratch) {
    ec_call<curve, typename Workspace::preset, kept_point_slots> call(scratch);
    status outcome = status::ok;
    jacobian* point = points_;
    for (; point != points_ + Bytes / step; ++point, body += step) {
      outcome = add_point(call.group, *point, body, terms == 0, false);
      if (outcome != status::ok) break;
    }
    if (outcome != status::invalid_ciphertext) return outcome;
    while (point != points_) TINYLIMB_TRY(add_point(call.group, *--point, body -= step, false, true));
    return status::invalid_ciphertext;
  }

  template <class Workspace>
  TINYLIMB_MUST_CHECK status write(uint8_t* body, byte_source, uint32_t, Workspace& scratch) const {
    using preset = typename Workspace::preset;
    ec_call<curve, preset, kept_point_slots> call(scratch);
    const auto& group = call.group;
    row_writer<group_for<curve, preset>> writer(group, body, Bytes / step, 0);
    for (const jacobian& point : points_) {
      fetch(group, writer.point(), point);
      TINYLIMB_TRY(writer.push());
    }
    return status::ok;
  }

 private:
  template <class Group, class Limb>
  static void fetch(const Group& group, Limb* p, const jacobian& from) {
    for (const auto& coordinate : from.coordinates) {
      group.field.load(p, byte_source::ram(coordinate), group.curve.field_bytes);
      p = past(p, group.size());
    }
  }

  template <class Group>
  TINYLIMB_MUST_CHECK static status add_point(const Group& group, jacobian& kept, const uint8_t* encoded,
                                              bool is_first, bool minus) {
    using preset = typename Group::preset;
    const typename Group::frame frame(group.memory);
    limb_of<preset>* sum = kept_point_slots<preset>(group, group.size()).sum;
    if (is_first) {
      group.set_identity(sum);
    } else {
      fetch(group, sum, kept);
    }
    TINYLIMB_TRY(add_term(group, sum, encoded, minus));
    TINYLIMB_TRY(group.leave(sum, 3));
    for (auto& coordinate : kept.coordinates) {
      save_stored(coordinate, sum, group.size());
      sum = past(sum, group.size());
    }
    return status::ok;
  }

  jacobian points_[Bytes / step];
};

}  // namespace detail
}  // namespace tinylimb
