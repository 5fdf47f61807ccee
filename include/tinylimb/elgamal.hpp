// Additive ElGamal on an elliptic curve. See docs/api/elgamal.md. An output may be one of the inputs.
#pragma once

#include "curves.hpp"
#include "detail/elgamal/multi_types.hpp"
#include "detail/elgamal/types.hpp"

namespace tinylimb {
namespace elgamal {

using ec::generate_key;
using ec::load;
using ec::load_raw_point;
using ec::private_key;
using ec::public_key;
using ec::save_point;
using ec::save_raw_point;
using ec::save_scalar;

// From two compressed points, either of which may be the identity: zeros.
template <class Curve, class Key, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status load(ciphertext<Curve>& out, const Key& key, const uint8_t* bytes, size_t size,
                                detail::workspace<Preset, Limbs>& scratch) {
  detail::elgamal_typed_call<Curve, Preset, Key> call(scratch, key);
  call.outcome = size == out.size() ? call.run.validate(bytes) : status::invalid_length;
  if (call.ok()) detail::copy_bytes(call.output(out), bytes, size);
  return call.finish(out);
}

// Does the slow half of an encryption before the value is known.
template <class Curve, class Key, class Random, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status prepare(blinder<Curve>& out, const Key& key, Random& random,
                                   detail::workspace<Preset, Limbs>& scratch) {
  detail::elgamal_typed_call<Curve, Preset, Key> call(scratch, key);
  return call.run.prepare(detail::access::inside(out), detail::random_source::of(random));
}

// The same for a whole message of metering.hpp under a multi key.
template <class Curve, size_t Fields, class Key, class Random, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status prepare(multi_blinder<Curve, Fields>& out, const Key& key, Random& random,
                                   detail::workspace<Preset, Limbs>& scratch) {
  detail::ec_call<Curve, Preset, detail::one_nonce_slots> call(scratch);
  return detail::prepare_zeros<detail::view_of<Key>>(call.group, detail::access::inside(out),
                                                     detail::multi_record_on<Curve>(key),
                                                     detail::random_source::of(random));
}

// `source` is a source of randomness, or a blinder, which is spent. A narrower Value is quicker.
template <class Curve, class Key, class Value, class Source, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status encrypt(ciphertext<Curve>& out, const Key& key, const Value& value, Source& source,
                                   detail::workspace<Preset, Limbs>& scratch) {
  detail::elgamal_typed_call<Curve, Preset, Key> call(scratch, key);
  call.outcome =
      call.run.encrypt(call.output(out), detail::small_factor(value), detail::blinding_from<Curve>(source));
  return call.finish(out);
}

// A new ciphertext of the same value, which cannot be linked to the old one.
template <class Curve, class Key, class Source, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status rerandomize(ciphertext<Curve>& out, const Key& key, const ciphertext<Curve>& in,
                                       Source& source, detail::workspace<Preset, Limbs>& scratch) {
  detail::elgamal_typed_call<Curve, Preset, Key> call(scratch, key, in);
  if (call.ok())
    call.outcome = call.run.rerandomize(call.output(out), in.data(), detail::blinding_from<Curve>(source));
  return call.finish(out);
}

// ---- Arithmetic on ciphertexts. Results are not re-randomised.

template <class Curve, class Key, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status add(ciphertext<Curve>& out, const Key& key, const ciphertext<Curve>& a,
                               const ciphertext<Curve>& b, detail::workspace<Preset, Limbs>& scratch) {
  detail::elgamal_typed_call<Curve, Preset, Key> call(scratch, key, a, b);
  if (call.ok()) call.outcome = call.run.add(call.output(out), a.data(), b.data());
  return call.finish(out);
}

template <class Curve, class Key, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status subtract(ciphertext<Curve>& out, const Key& key, const ciphertext<Curve>& a,
                                    const ciphertext<Curve>& b, detail::workspace<Preset, Limbs>& scratch) {
  detail::elgamal_typed_call<Curve, Preset, Key> call(scratch, key, a, b);
  if (call.ok()) call.outcome = call.run.add(call.output(out), a.data(), b.data(), true);
  return call.finish(out);
}

template <class Curve, class Key, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status negate(ciphertext<Curve>& out, const Key& key, const ciphertext<Curve>& in,
                                  detail::workspace<Preset, Limbs>& scratch) {
  detail::elgamal_typed_call<Curve, Preset, Key> call(scratch, key, in);
  if (call.ok()) call.outcome = call.run.add(call.output(out), nullptr, in.data(), true);
  return call.finish(out);
}

template <class Curve, class Key, class Value, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status add_plain(ciphertext<Curve>& out, const Key& key, const ciphertext<Curve>& in,
                                     const Value& value, detail::workspace<Preset, Limbs>& scratch) {
  detail::elgamal_typed_call<Curve, Preset, Key> call(scratch, key, in);
  if (call.ok()) call.outcome = call.run.add_plain(call.output(out), in.data(), detail::small_factor(value));
  return call.finish(out);
}

template <class Curve, class Key, class Value, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status multiply_plain(ciphertext<Curve>& out, const Key& key, const ciphertext<Curve>& in,
                                          const Value& factor, detail::workspace<Preset, Limbs>& scratch) {
  detail::elgamal_typed_call<Curve, Preset, Key> call(scratch, key, in);
  if (call.ok())
    call.outcome = call.run.multiply_plain(call.output(out), in.data(), detail::small_factor(factor));
  return call.finish(out);
}

// A refused or cancelled term leaves the sum as it was.
template <class Curve, class Key, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status add(accumulator<Curve>& sum, const Key& key, const ciphertext<Curve>& term,
                               detail::workspace<Preset, Limbs>& scratch) {
  detail::elgamal_typed_call<Curve, Preset, Key> call(scratch, key, term);
  return call.ok() ? call.run.accumulate(detail::access::inside(sum), term.data()) : call.outcome;
}

// The total so far, of at least one term. The accumulator can go on.
template <class Curve, class Key, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status finish(ciphertext<Curve>& out, const Key& key, const accumulator<Curve>& sum,
                                  detail::workspace<Preset, Limbs>& scratch) {
  detail::elgamal_typed_call<Curve, Preset, Key> call(scratch, key);
  call.outcome = call.run.finish(call.output(out), detail::access::inside(sum));
  return call.finish(out);
}

// ---- Decrypting.

// Searches from `low` to `high`, at most 2^24 values, at one point addition each; the time gives the value
// away. Gives out_of_range if it is not there. host/elgamal.hpp searches much further.
template <class Value, class Key, class Curve, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status decrypt(Value& value, const Key& key, const ciphertext<Curve>& in,
                                   typename detail::enable_if<true, Value>::type low,
                                   typename detail::enable_if<true, Value>::type high,
                                   detail::workspace<Preset, Limbs>& scratch) {
  static_assert(Key::key_type::is_private, "this needs a private key");
  detail::elgamal_typed_call<Curve, Preset, Key> call(scratch, key, in);
  const uint64_t last = uint64_t(high) - uint64_t(low);
  uint32_t offset = 0;
  value = 0;
  if (high < low) return status::invalid_argument;
  TINYLIMB_TRY(call.outcome);
  TINYLIMB_TRY(call.run.decrypt_by_counting(offset, in.data(), detail::small_factor(low), last));
  value = Value(uint64_t(low) + offset);
  return status::ok;
}

}  // namespace elgamal
}  // namespace tinylimb
