// ECDSA, in the steps and names of SEC 1, version 2: 4.1.3 signs and 4.1.4 verifies.
// A signature is r then s, each as long as the order.
#pragma once

#include "../ec/key_record.hpp"
#include "../ec/multiply_vartime.hpp"
#include "scalar_field.hpp"

namespace tinylimb {
namespace detail {

// e = the number in the first order_bits bits of `bytes`, or in all of them if there are fewer.
template <class Group, class Limb>
TINYLIMB_ONE_COPY void leading_bits(const Group& group, Limb* e, const uint8_t* bytes, size_t size) {
  load_big_endian<typename Group::port>(e, group.scalar_size(), bytes,
                                        smaller(size, group.curve.order_bytes));
  for (uint8_t i = 0; size >= group.curve.order_bytes && i < group.curve.order_spare_bits; ++i) {
    halve(e, group.scalar_size(), Limb(0));
  }
}

template <class Group, class Limb>
void digest_to_scalar(const Group& group, Limb* e, const uint8_t* digest, size_t size) {
  leading_bits(group, e, digest, size);
  Group::port::subtract_once(e, e, 0, group.order(), group.scalar_size());
}

// r = the x of a Jacobian p, mod n. p is not the identity.
template <class Group, class Limb>
TINYLIMB_MUST_CHECK status x_mod_order(const Group& group, Limb* r, Limb* p) {
  using port = typename Group::port;
  TINYLIMB_TRY(group.make_affine(p));
  TINYLIMB_TRY(group.leave(p, 1));
  port::zero(r, group.scalar_size());
  port::copy(r, p, group.size());
  TINYLIMB_DECLASSIFY(r, group.scalar_size() * sizeof(Limb));
  for (uint8_t i = 0; i < group.cofactor(); ++i) {  // by Hasse's bound, p < (h + 1)·n
    port::subtract_once(r, r, 0, group.order(), group.scalar_size());
  }
  return status::ok;
}

template <class Preset>
struct ecdsa_signing_slots {
  TINYLIMB_SLOTS(ecdsa_signing_slots, limb_of<Preset>, (m), (d, m),  // the private scalar
                 (e, m),                                             // the digest as a scalar
                 (k, m),                                             // the nonce, then s
                 (r, m));  // a copy of k for the product to destroy, then r
  static constexpr size_t needs(ec_sizes s) {
    return limbs(s.m) + larger(point_slots<Preset>::limbs(s.n) + base_slots<Preset>::needs(s),
                               scalar_slots<Preset>::limbs(s.m));
  }
};

// Signs with the nonce at.k. Gives out_of_range, and writes nothing, if r or s is 0.
template <class Group, class Record, class Preset>
TINYLIMB_MUST_CHECK status sign_with_nonce(const Group& group, uint8_t* signature, const Record& key,
                                           const ecdsa_signing_slots<Preset>& at) {
  using port = typename Group::port;
  using limb = typename Group::limb;
  const size_t m = group.scalar_size();
  {
    const typename Group::frame frame(group.memory);
    limb* const point = point_slots<Preset>(group, group.size()).point;
    port::copy(at.r, at.k, m);
    multiply_generator(group, point, odd_scalar<limb>(group, at.r), key);  // step 1: R = k·G
    TINYLIMB_TRY(x_mod_order(group, at.r, point));                         // steps 2 and 3
  }

  // Step 6. The sum and k are both divided by R, which cancels.
  const typename Group::frame frame(group.memory);
  const scalar_field<Group> scalars(group);
  limb *const sum = group.field.temporary(0), *const product = past(sum, m), *const s = at.k;
  scalars.divide_by_r(sum, at.e);
  scalars.mul(product, at.d, at.r);
  scalars.add(sum, sum, product);
  scalars.divide_by_r(at.k, at.k);
  scalars.make_divisor(at.k);
  scalars.mul(s, sum, at.k);  // s = (e + r·d)/k
  TINYLIMB_TRY(group.memory.watch.outcome());
  TINYLIMB_DECLASSIFY(s, m * sizeof(limb));
  if ((zero_mask<port>(at.r, m) | zero_mask<port>(s, m)) != 0) return status::out_of_range;
  save_big_endian(signature, group.curve.order_bytes, at.r, m);
  save_big_endian(signature + group.curve.order_bytes, group.curve.order_bytes, s, m);
  return status::ok;
}

// Nonces has start(group, d, e), and next(group, k), which gives a status and a k with 0 < k < n.
template <class Record = ec_record, class Group, class Source, class Nonces>
TINYLIMB_MUST_CHECK status ecdsa_sign(const Group& group, uint8_t* signature, Source record,
                                      const uint8_t* digest, size_t size, Nonces& nonces) {
  const typename Group::frame frame(group.memory);
  const ecdsa_signing_slots<typename Group::preset> at(group, group.scalar_size());
  Record key;
  TINYLIMB_TRY(key.open(group.curve, record));
  TINYLIMB_TRY(fetch_key_scalar(group, at.d, key));
  if (size == 0) return status::invalid_length;
  digest_to_scalar(group, at.e, digest, size);  // step 5, first, since the nonce depends on it
  nonces.start(group, at.d, at.e);
  status outcome;
  do {
    TINYLIMB_TRY(nonces.next(group, at.k));
    outcome = sign_with_nonce(group, signature, key, at);
  } while (outcome == status::out_of_range);
  return outcome;
}

template <class Preset>
struct ecdsa_combining_slots {
  TINYLIMB_SLOTS(ecdsa_combining_slots, limb_of<Preset>, (n), (g, 2 * n), (q, 2 * n));  // G and Q, affine
  // With combs, a second product stands in their place, and no window table is made.
  static constexpr size_t needs(ec_sizes s) {
    return larger(limbs(s.n) + s.twin_tables,
                  point_slots<Preset>::limbs(s.n) + base_slots<Preset>::limbs(s.n));
  }
};

template <class Group, class Limb>
TINYLIMB_MUST_CHECK status combine_on_port_comb(const Group& group, Limb* sum, Limb* u1, const Limb* u2,
                                                const ec_numbers& key) {
  Limb* const point = point_slots<typename Group::preset>(group, group.size()).point;  // Q, then u1·G
  TINYLIMB_TRY(fetch_key_point(group, point, key));
  {
    const typename Group::frame frame(group.memory);
    product_term<Group, mof_digits> terms[] = {
        {group, point, u2, point_window_within(group, 4), nullptr, sum}};
    terms[0].table.finish(group);
    sum_products_vartime(group, sum, terms);
  }
  multiply_generator(group, point, odd_scalar<Limb>(group, u1));
  group.add_public(sum, point);
  return status::ok;
}

// sum = u1·G + u2·Q: from the key's tables if it has both, or the port's for G, else with one run of
// doublings. Destroys u1 and u2.
template <class Group, class Limb, class Record>
TINYLIMB_MUST_CHECK status combine_vartime(const Group& group, Limb* sum, Limb* u1, Limb* u2,
                                           const Record& key) {
  const typename Group::frame frame(group.memory);
  if (key.has_table(base_point::key)) {
    Limb* const second = point_slots<typename Group::preset>(group, group.size()).point;
    multiply_generator(group, sum, odd_scalar<Limb>(group, u1), key);
    TINYLIMB_TRY(multiply_key(group, second, odd_scalar<Limb>(group, u2), key));
    group.add_public(sum, second);
    return status::ok;
  }
  if (has_port_comb<Group>()) return combine_on_port_comb(group, sum, u1, u2, key);
  const ecdsa_combining_slots<typename Group::preset> at(group, group.size());
  group.load_generator(at.g);
  TINYLIMB_TRY(fetch_key_point(group, at.q, key));
  const unsigned window = point_window_within(group, best_point_window(group.curve.order_bits()) - 1, true);
  product_term<Group, mof_digits> terms[2] = {{group, at.g, u1, window, nullptr, sum},
                                              {group, at.q, u2, window, nullptr, sum}};
  terms[0].table.finish(group, terms[1].table, sum);
  sum_products_vartime(group, sum, terms);
  return status::ok;
}

// Whether a Jacobian p is on the curve and has the x `r`, a scalar, with no inversion: X = r·Z², and Y² is
// Z⁶ times the curve's right side at r.
template <class Group, class Limb>
bool has_x_vartime(const Group& group, const Limb* p, const Limb* r) {
  const auto& field = group.field;
  const length n = group.size();
  Limb *const t0 = field.temporary(0), *const x = past(t0, n), *const side = past(x, n);
  field.copy(x, r);
  if (zero_mask<typename Group::port>(r + n, group.scalar_size() - n) == 0 || !enter_coordinate(group, x))
    return false;
  group.right_side(side, x);
  group.rescale(x, x, p + 2 * n);  // leaves Z³ in t0
  field.mul(side, side, t0);
  field.sqr(t0, p + n);
  field.sub(side, side, t0);
  field.sub(x, x, p);
  return field.zero_mask(x) != 0 && field.zero_mask(side) != 0;
}

template <class Preset>
struct ecdsa_verifying_slots {
  TINYLIMB_SLOTS(ecdsa_verifying_slots, limb_of<Preset>, (m), (r, m),
                 (s, m),   // the signature; s becomes its inverse
                 (u1, m),  // e, then u1, then v
                 (u2, m));
  static constexpr size_t needs(ec_sizes s) {
    return limbs(s.m) + larger(scalar_slots<Preset>::limbs(s.m),
                               point_slots<Preset>::limbs(s.n) + ecdsa_combining_slots<Preset>::needs(s));
  }
};

template <class Record = ec_record, class Group>
TINYLIMB_MUST_CHECK status ecdsa_verify(const Group& group, byte_source record, const uint8_t* digest,
                                        size_t size, const uint8_t* signature, size_t signature_size) {
  using preset = typename Group::preset;
  const size_t bytes = group.curve.order_bytes;
  const typename Group::frame frame(group.memory);
  const ecdsa_verifying_slots<preset> at(group, group.scalar_size());
  Record key;
  TINYLIMB_TRY(key.open(group.curve, record));
  if (size == 0) return status::invalid_length;
  if (signature_size != 2 * bytes || !decode_scalar(group, at.r, signature, bytes) ||
      !decode_scalar(group, at.s, signature + bytes, bytes)) {
    return status::invalid_signature;  // step 1
  }
  digest_to_scalar(group, at.u1, digest, size);  // step 3
  {
    const typename Group::frame scalar_frame(group.memory);
    const scalar_field<Group> scalars(group);
    scalars.make_divisor(at.s);
    scalars.mul(at.u1, at.u1, at.s);  // step 4: u1 = e/s
    scalars.mul(at.u2, at.r, at.s);   // u2 = r/s
  }

  typename Group::limb* const point = point_slots<preset>(group, group.size()).point;
  TINYLIMB_TRY(combine_vartime(group, point, at.u1, at.u2, key));  // step 5: R
  TINYLIMB_TRY(group.memory.watch.outcome());
  if (group.identity_mask(point) != 0) return status::invalid_signature;
  if (!preset::is_compact && has_x_vartime(group, point, at.r)) return group.memory.watch.outcome();
  TINYLIMB_TRY(x_mod_order(group, at.u1, point));  // steps 6 and 7: v, which step 8 compares with r
  return equal_mask<typename Group::port>(at.u1, at.r, group.scalar_size()) != 0 ? status::ok
                                                                                 : status::invalid_signature;
}

}  // namespace detail
}  // namespace tinylimb
