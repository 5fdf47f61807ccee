// ECDSA (FIPS 186-5, section 6). A signature is r then s, each as long as the order.
#pragma once

#include "../ec/call.hpp"
#include "../ec/multiply_vartime.hpp"

namespace tinylimb {
namespace detail {

// Arithmetic modulo the order, in the group's arena.
template <class Preset>
class scalar_field : public prime_field<montgomery_arithmetic<Preset>> {
 public:
  template <class Group>
  explicit scalar_field(const Group& group)
      : prime_field<montgomery_arithmetic<Preset>>(group.parameter(curve_header::n), group.curve.order_bits(),
                                                   group.memory) {}
};

// The most limbs that verifying or signing takes.
template <class Curve, class Preset, class Sizes = ec_limbs<Curve, Preset>>
constexpr size_t ecdsa_held_limbs() {
  return larger(
      3 * Sizes::scalar + 8 * Sizes::element,
      4 * Sizes::scalar + larger(5 * Sizes::element, scalar_field<Preset>::arena_limbs(Sizes::scalar)));
}

// How many of them lie beside the window table, which verifying splits in two.
template <class Curve, class Preset, class Sizes = ec_limbs<Curve, Preset>>
constexpr size_t ecdsa_beside_tables() {
  return 4 * Sizes::scalar + 7 * Sizes::element +
         select_buffer_limbs<typename Preset::port>(3 * Sizes::element);
}

template <class Curve, class Preset>
using ecdsa_call = ec_call<Curve, Preset, ecdsa_held_limbs<Curve, Preset>()>;

// z = the number in the first order_bits bits of `bytes`, or in all of them if there are fewer.
template <class Group, class Limb>
void leading_bits(const Group& group, Limb* z, const uint8_t* bytes, size_t size) {
  load_big_endian<typename Group::port>(z, group.scalar_size(), bytes,
                                        smaller(size, group.curve.order_bytes));
  for (uint8_t i = 0; size >= group.curve.order_bytes && i < group.curve.order_spare_bits; ++i) {
    halve(z, group.scalar_size(), Limb(0));
  }
}

template <class Group, class Limb>
void digest_to_scalar(const Group& group, Limb* z, const uint8_t* digest, size_t size) {
  leading_bits(group, z, digest, size);
  Group::port::subtract_once(z, z, 0, group.order(), group.scalar_size());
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

// Signs z with d and the nonce k: s = (z + r·d)/k. Gives out_of_range, and writes nothing, if r or s is 0.
template <class Group, class Limb>
TINYLIMB_MUST_CHECK status sign_with_nonce(const Group& group, uint8_t* signature, const ec_record& key,
                                           const Limb* d, const Limb* z, Limb* k) {
  using port = typename Group::port;
  const size_t n = group.scalar_size();
  const typename Group::frame frame(group.memory);
  Limb* const r = group.take_scalar();
  {
    const typename Group::frame point_frame(group.memory);
    Limb* const p = group.take_jacobian();
    port::copy(r, k, n);
    multiply_generator(group, p, odd_scalar<Limb>(group, r), key);
    TINYLIMB_TRY(x_mod_order(group, r, p));
  }

  const scalar_field<typename Group::preset> scalars(group);
  scalars.enter(k);
  scalars.invert(k);
  Limb* const s = scalars.temporary(1);  // a product of one entered and one plain number is plain
  scalars.copy(s, d);
  scalars.enter(s);
  scalars.mul(s, s, r);
  scalars.add(s, s, z);
  scalars.mul(s, s, k);
  TINYLIMB_TRY(group.memory.watch.outcome());
  TINYLIMB_DECLASSIFY(s, n * sizeof(Limb));
  if ((zero_mask<port>(r, n) | zero_mask<port>(s, n)) != 0) return status::out_of_range;
  save_big_endian(signature, group.curve.order_bytes, r, n);
  save_big_endian(signature + group.curve.order_bytes, group.curve.order_bytes, s, n);
  return status::ok;
}

// Nonces has start(group, d, z), and next(group, k), which gives a status and a k with 0 < k < n.
template <class Group, class Nonces>
TINYLIMB_MUST_CHECK status ecdsa_sign(const Group& group, uint8_t* signature, byte_source record,
                                      const uint8_t* digest, size_t size, Nonces& nonces) {
  using limb = typename Group::limb;
  const typename Group::frame frame(group.memory);
  limb *const d = group.take_scalar(), *const z = group.take_scalar(), *const k = group.take_scalar();
  ec_record key;
  TINYLIMB_TRY(key.open(group.curve, record));
  TINYLIMB_TRY(fetch_key_scalar(group, d, key));
  if (size == 0) return status::invalid_length;
  digest_to_scalar(group, z, digest, size);
  nonces.start(group, d, z);
  status outcome;
  do {
    TINYLIMB_TRY(nonces.next(group, k));
    outcome = sign_with_nonce(group, signature, key, d, z, k);
  } while (outcome == status::out_of_range);
  return outcome;
}

// p = u·G + v·Q: from the key's tables if it has both, else with one run of doublings. Destroys u and v.
template <class Group, class Limb>
TINYLIMB_MUST_CHECK status combine_vartime(const Group& group, Limb* p, Limb* u, Limb* v,
                                           const ec_record& key) {
  const typename Group::frame frame(group.memory);
  if (key.has_table(base_point::key)) {
    Limb* const q = group.take_jacobian();
    multiply_generator(group, p, odd_scalar<Limb>(group, u), key);
    TINYLIMB_TRY(multiply_key(group, q, odd_scalar<Limb>(group, v), key));
    group.add_public(p, q);
    return status::ok;
  }
  Limb *const generator = group.take_affine(), *const q = group.take_affine();
  group.load_generator(generator);
  TINYLIMB_TRY(fetch_key_point(group, q, key));
  const unsigned window = point_window_within(group, best_point_window(group.curve.order_bits()) - 1, 2);
  product_term<Group, mof_digits> terms[2] = {{group, generator, u, window, nullptr, p},
                                              {group, q, v, window, nullptr, p}};
  sum_products_vartime(group, p, terms, 2);
  return status::ok;
}

template <class Group>
TINYLIMB_MUST_CHECK status ecdsa_verify(const Group& group, byte_source record, const uint8_t* digest,
                                        size_t size, const uint8_t* signature, size_t signature_size) {
  using limb = typename Group::limb;
  const size_t bytes = group.curve.order_bytes;
  const typename Group::frame frame(group.memory);
  limb *const r = group.take_scalar(), *const u = group.take_scalar(), *const v = group.take_scalar();
  ec_record key;
  TINYLIMB_TRY(key.open(group.curve, record));
  if (size == 0) return status::invalid_length;
  if (signature_size != 2 * bytes || !decode_scalar(group, r, signature, bytes) ||
      !decode_scalar(group, v, signature + bytes, bytes)) {
    return status::invalid_signature;
  }
  digest_to_scalar(group, u, digest, size);
  {
    const typename Group::frame scalar_frame(group.memory);
    const scalar_field<typename Group::preset> scalars(group);
    scalars.enter(v);
    scalars.invert(v);
    scalars.mul(u, u, v);
    scalars.mul(v, r, v);
  }

  limb* const p = group.take_jacobian();
  TINYLIMB_TRY(combine_vartime(group, p, u, v, key));
  TINYLIMB_TRY(group.memory.watch.outcome());
  if (group.identity_mask(p) != 0) return status::invalid_signature;
  TINYLIMB_TRY(x_mod_order(group, u, p));
  return equal_mask<typename Group::port>(u, r, group.scalar_size()) != 0 ? status::ok
                                                                          : status::invalid_signature;
}

}  // namespace detail
}  // namespace tinylimb
