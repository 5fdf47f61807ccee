// Products with a key's points, and the operations that make a key's record.
#pragma once

#include "record.hpp"
#include "sec1.hpp"

namespace tinylimb {
namespace detail {

template <class Group, class Limb>
TINYLIMB_MUST_CHECK status fetch_key_point(const Group& group, Limb* p, const ec_numbers& key) {
  return group.verdict(fetch_point(group, p, key.point()), status::invalid_key);
}

template <class Group, class Limb>
TINYLIMB_MUST_CHECK status fetch_key_scalar(const Group& group, Limb* d, const ec_numbers& key) {
  if (!key.is_private()) return status::invalid_key;
  load_stored(d, group.scalar_size(), key.scalar());
  return is_valid_scalar(group, d) ? status::ok : status::invalid_key;
}

template <class Group>
constexpr bool has_port_comb() {
  return !is_same<port_comb_of<Group>, void>::value;
}

// r = k·G, with no table.
template <class Group, class Limb>
typename enable_if<!has_port_comb<Group>()>::type multiply_generator(const Group& group, Limb* r,
                                                                     const odd_scalar<Limb>& k) {
  const typename Group::frame frame(group.memory);
  const base_slots<typename Group::preset> at(group, group.size());
  group.load_generator(at.base);
  multiply_point(group, r, at.base, k);
}

template <class Group, class Comb = port_comb_of<Group>>
point_comb port_comb(const Group& group) {
  return {{Comb::entries(), true}, comb_shape(group.curve, Comb::teeth, Comb::rows)};
}

// The same, from the port's table.
template <class Group, class Limb>
typename enable_if<has_port_comb<Group>()>::type multiply_generator(const Group& group, Limb* r,
                                                                    const odd_scalar<Limb>& k) {
  multiply_comb(group, r, port_comb(group), k);
}

// r = k·G, from the key's table if it has one.
template <class Group, class Limb, class Record>
void multiply_generator(const Group& group, Limb* r, const odd_scalar<Limb>& k, const Record& key) {
  if (!key.has_table(base_point::generator)) return multiply_generator(group, r, k);
  multiply_comb(group, r, key.table(group.curve, base_point::generator), k);
}

// r = k·(the key's point), likewise.
template <class Group, class Limb, class Record>
TINYLIMB_MUST_CHECK status multiply_key(const Group& group, Limb* r, const odd_scalar<Limb>& k,
                                        const Record& key) {
  if (key.has_table(base_point::key)) {
    multiply_comb(group, r, key.table(group.curve, base_point::key), k);
    return status::ok;
  }
  const typename Group::frame frame(group.memory);
  const base_slots<typename Group::preset> at(group, group.size());
  TINYLIMB_TRY(fetch_key_point(group, at.base, key));
  multiply_point(group, r, at.base, k);
  return status::ok;
}

// ---- Each of these fills a record without tables, whose header it writes last. The record starts as zeros.

template <class Group>
TINYLIMB_MUST_CHECK status ec_load_public(const Group& group, uint8_t* record, const uint8_t* in,
                                          size_t size) {
  const typename Group::frame frame(group.memory);
  const decoding_slots<typename Group::preset> at(group, group.size());
  TINYLIMB_TRY(decode_point(group, at.point, in, size));
  TINYLIMB_TRY(store_point(group, record + record_header::bytes, at.point));
  ec_record::header_for(group.curve, false).store(record);
  return status::ok;
}

template <class Preset>
struct key_pair_slots {
  TINYLIMB_SLOTS(key_pair_slots, limb_of<Preset>, (n, m), (d, m),  // the private scalar
                 (q, 3 * n));                                      // Q = d·G
  static constexpr size_t needs(ec_sizes s) { return limbs(s.n, s.m) + base_slots<Preset>::needs(s); }
};

// SEC 1, 3.2.1, once d is chosen. `lender` is nothing, or a key whose table for G is to be used. Destroys d.
template <class Group, class Limb, class... Lender>
TINYLIMB_MUST_CHECK status ec_complete_private(const Group& group, uint8_t* record, Limb* d, Limb* q,
                                               const Lender&... lender) {
  save_stored(record + ec_record::bytes(group.curve.record_width(), false), d, group.scalar_size());
  multiply_generator(group, q, odd_scalar<Limb>(group, d), lender...);
  TINYLIMB_TRY(group.make_affine(q));
  TINYLIMB_TRY(store_point(group, record + record_header::bytes, q));
  TINYLIMB_DECLASSIFY(record + record_header::bytes, 2 * group.curve.record_width());
  ec_record::header_for(group.curve, true).store(record);
  return status::ok;
}

template <class Group>
TINYLIMB_MUST_CHECK status ec_load_private(const Group& group, uint8_t* record, const uint8_t* in,
                                           size_t size) {
  const typename Group::frame frame(group.memory);
  const key_pair_slots<typename Group::preset> at(group, group.size(), group.scalar_size());
  if (!decode_scalar(group, at.d, in, size)) return status::invalid_key;
  return ec_complete_private(group, record, at.d, at.q);
}

template <class Group, class... Lender>
TINYLIMB_MUST_CHECK status ec_generate(const Group& group, uint8_t* record, random_source random,
                                       const Lender&... lender) {
  const typename Group::frame frame(group.memory);
  const key_pair_slots<typename Group::preset> at(group, group.size(), group.scalar_size());
  TINYLIMB_TRY(random_scalar(group, at.d, random));
  return ec_complete_private(group, record, at.d, at.q, lender...);
}

}  // namespace detail
}  // namespace tinylimb
