// Paillier encryption: ciphertexts add up without the private key. See docs/api/paillier.md.
//
// A plain value is a built-in integer or an integer<>. Signed types run to ±(n/3 − 1), unsigned ones to n
// − 1. An output may be an input. A failed call leaves its output empty, and later calls refuse it.
#pragma once

#include "detail/paillier/call.hpp"

namespace tinylimb {
namespace paillier {

// Serves every call, except on a chip whose RAM is too small for that: there it is sure to serve only
// encrypt and prepare, then add if that fits. The others may ask, at compile time, for a full_workspace.
template <size_t Bits, class Preset = fast>
using workspace = detail::workspace<Preset, detail::paillier::room<Bits, Preset>::usual>;

template <size_t Bits, class Preset = fast>
using full_workspace = detail::workspace<Preset, detail::paillier::room<Bits, Preset>::full>;

// ---- Keys.

// The modulus has exactly Bits bits.
template <size_t Bits, class Random, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status generate_key(private_key<Bits>& key, Random& random,
                                        detail::workspace<Preset, Limbs>& scratch) {
  detail::paillier::call<Bits, Preset> call(scratch);
  call.outcome = detail::paillier::generate<Preset>(detail::access::inside(key), Bits,
                                                    detail::random_source::of(random), call.memory);
  return call.finish(key);
}

// From the big-endian modulus.
template <size_t Bits, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status load(public_key<Bits>& key, const uint8_t* n, size_t size,
                                detail::workspace<Preset, Limbs>& scratch) {
  detail::paillier::call<Bits, Preset, detail::paillier::task::check> call(scratch);
  call.outcome = detail::paillier::load_public<Preset>(detail::access::inside(key),
                                                       detail::stored_bytes(Bits), n, size, call.memory);
  return call.finish(key);
}

// From the big-endian primes, in either order. One may be up to 64 bits longer than half of n.
template <size_t Bits, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status load(private_key<Bits>& key, const uint8_t* p, size_t p_size, const uint8_t* q,
                                size_t q_size, detail::workspace<Preset, Limbs>& scratch) {
  detail::paillier::call<Bits, Preset> call(scratch);
  call.outcome = detail::paillier::load_private<Preset>(
      detail::access::inside(key), detail::stored_bytes(Bits), p, p_size, q, q_size, call.memory);
  return call.finish(key);
}

// Writes n big-endian, with zeros in front to fill `size` bytes.
template <class Key>
TINYLIMB_MUST_CHECK status save_modulus(uint8_t* n, size_t size, const Key& key) {
  detail::paillier::public_view view;
  detail::wipe(n, size);
  TINYLIMB_TRY(view.open(detail::access::record(key),
                         detail::stored_bytes(detail::paillier::key_traits<typename Key::key_type>::bits)));
  return detail::stored_to_big_endian(n, size, view.ring, view.width);
}

// Likewise the two primes, `size` bytes each.
template <class Key>
TINYLIMB_MUST_CHECK status save_primes(uint8_t* p, uint8_t* q, size_t size, const Key& key) {
  constexpr size_t bits = detail::paillier::key_traits<typename Key::key_type>::bits;
  static_assert(detail::is_same<typename Key::key_type, private_key<bits>>::value,
                "this needs a private key");
  detail::paillier::private_view view;
  status outcome = view.open(detail::access::record(key), detail::stored_bytes(bits));
  if (outcome == status::ok) outcome = detail::stored_to_big_endian(p, size, view.prime(0), view.prime_width);
  if (outcome == status::ok) outcome = detail::stored_to_big_endian(q, size, view.prime(1), view.prime_width);
  return detail::keep_if_ok(detail::keep_if_ok(outcome, p, size), q, size);
}

// ---- Encrypting and decrypting.

template <size_t Bits, class Key, class Value, class Random, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status encrypt(ciphertext<Bits>& out, const Key& key, const Value& value, Random& random,
                                   detail::workspace<Preset, Limbs>& scratch) {
  using blinding = detail::paillier::blinding_of<Key>;
  detail::paillier::call<Bits, Preset, detail::paillier::encrypt_task<Key>()> call(scratch, key);
  const auto plain = detail::paillier::hold_in(out, value);
  return call.write(out, detail::paillier::encrypt<Preset, blinding>, plain.input(),
                    detail::random_source::of(random));
}

// Does the slow half of an encryption before the value is known.
template <size_t Bits, class Key, class Random, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status prepare(blinder<Bits>& out, const Key& key, Random& random,
                                   detail::workspace<Preset, Limbs>& scratch) {
  using blinding = detail::paillier::blinding_of<Key>;
  detail::paillier::call<Bits, Preset, detail::paillier::encrypt_task<Key>()> call(scratch, key);
  auto& inside = detail::access::inside(out);
  detail::wipe(&inside, sizeof inside);
  TINYLIMB_TRY(call.outcome);
  return detail::paillier::prepare<Preset, blinding>(inside.bytes, inside.tag, call.key,
                                                     detail::random_source::of(random), call.memory);
}

// The quick half. It spends the blinder, unless the value is out of range or the key is another.
template <size_t Bits, class Key, class Value, size_t BlinderBits, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status encrypt(ciphertext<Bits>& out, const Key& key, const Value& value,
                                   blinder<BlinderBits>& prepared,
                                   detail::workspace<Preset, Limbs>& scratch) {
  static_assert(BlinderBits == Bits, "the blinder's size is not that of the ciphertext");
  detail::paillier::call<Bits, Preset, detail::paillier::task::seal> call(scratch, key);
  const auto plain = detail::paillier::hold_in(out, value);
  auto& inside = detail::access::inside(prepared);
  return call.write(out, detail::paillier::encrypt_prepared<Preset>, plain.input(), inside.bytes, inside.tag);
}

// status::out_of_range if Value cannot hold the result. After a failure the value is zero.
template <class Value, class Key, size_t Bits, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status decrypt(Value& value, const Key& key, const ciphertext<Bits>& in,
                                   detail::workspace<Preset, Limbs>& scratch) {
  static_assert(detail::is_same<typename Key::key_type, private_key<Bits>>::value,
                "decrypting takes a private key of the ciphertext's size");
  detail::paillier::call<Bits, Preset, detail::paillier::task::decrypt> call(scratch, key, in);
  value = Value();
  TINYLIMB_TRY(call.outcome);
  detail::paillier::private_view view;
  TINYLIMB_TRY(view.open(detail::access::record(key), detail::stored_bytes(Bits)));
  auto plain = call.hold(value);
  TINYLIMB_TRY(detail::paillier::decrypt<Preset>(plain.output(), view, call.input(in), call.memory));
  return plain.convert(value) ? status::ok : status::out_of_range;
}

// From big-endian bytes of any length, which must lie in (0, n²).
template <size_t Bits, class Key, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status load(ciphertext<Bits>& out, const Key& key, const uint8_t* bytes, size_t size,
                                detail::workspace<Preset, Limbs>& scratch) {
  detail::paillier::call<Bits, Preset, detail::paillier::task::check> call(scratch, key);
  if (call.ok())
    call.outcome =
        detail::paillier::check_ciphertext<Preset>(call.key, bytes, size, call.memory, call.output(out));
  return call.finish(out);
}

// ---- Arithmetic on ciphertexts. Results are not re-randomised, and plaintexts wrap around mod n.

template <size_t Bits, class Key, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status add(ciphertext<Bits>& out, const Key& key, const ciphertext<Bits>& a,
                               const ciphertext<Bits>& b, detail::workspace<Preset, Limbs>& scratch) {
  detail::paillier::call<Bits, Preset, detail::paillier::task::add> call(scratch, key, a, b);
  return call.write(out, detail::paillier::add<Preset>, a, b);
}

template <size_t Bits, class Key, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status subtract(ciphertext<Bits>& out, const Key& key, const ciphertext<Bits>& a,
                                    const ciphertext<Bits>& b, detail::workspace<Preset, Limbs>& scratch) {
  detail::paillier::call<Bits, Preset> call(scratch, key, a, b);
  return call.write(out, detail::paillier::subtract<Preset>, a, b);
}

template <size_t Bits, class Key, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status negate(ciphertext<Bits>& out, const Key& key, const ciphertext<Bits>& in,
                                  detail::workspace<Preset, Limbs>& scratch) {
  detail::paillier::call<Bits, Preset> call(scratch, key, in);
  return call.write(out, detail::paillier::negate<Preset>, in);
}

template <size_t Bits, class Key, class Value, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status add_plain(ciphertext<Bits>& out, const Key& key, const ciphertext<Bits>& in,
                                     const Value& value, detail::workspace<Preset, Limbs>& scratch) {
  detail::paillier::call<Bits, Preset> call(scratch, key, in);
  return call.write(out, detail::paillier::add_plain<Preset>, in, call.hold(value).input());
}

// The time depends on the factor's type, not on its value.
template <size_t Bits, class Key, class Value, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status multiply_plain(ciphertext<Bits>& out, const Key& key, const ciphertext<Bits>& in,
                                          const Value& factor, detail::workspace<Preset, Limbs>& scratch) {
  detail::paillier::call<Bits, Preset> call(scratch, key, in);
  return call.write(out, detail::paillier::multiply_plain<Preset>, in, call.hold(factor).input());
}

// A new ciphertext of the same value, which cannot be linked to the old one.
template <size_t Bits, class Key, class Random, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status rerandomize(ciphertext<Bits>& out, const Key& key, const ciphertext<Bits>& in,
                                       Random& random, detail::workspace<Preset, Limbs>& scratch) {
  detail::paillier::call<Bits, Preset> call(scratch, key, in);
  return call.write(out, detail::paillier::rerandomize<Preset, detail::paillier::blinding_of<Key>>, in,
                    detail::random_source::of(random));
}

// A refused or cancelled term leaves the sum as it was.
template <size_t Bits, class Key, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status add(accumulator<Bits>& sum, const Key& key, const ciphertext<Bits>& term,
                               detail::workspace<Preset, Limbs>& scratch) {
  detail::paillier::call<Bits, Preset, detail::paillier::task::add> call(scratch, key, term);
  auto& inside = detail::access::inside(sum);
  TINYLIMB_TRY(call.outcome);
  return detail::paillier::add_to_stored_sum<Preset>(inside.sum.bytes, inside.sum.tag, inside.terms, call.key,
                                                     call.input(term), call.memory);
}

// The total so far, of at least one term. The accumulator can go on.
template <size_t Bits, class Key, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status finish(ciphertext<Bits>& out, const Key& key, const accumulator<Bits>& sum,
                                  detail::workspace<Preset, Limbs>& scratch) {
  detail::paillier::call<Bits, Preset, detail::paillier::task::finish_sum> call(scratch, key);
  const auto& inside = detail::access::inside(sum);
  return call.write(out, detail::paillier::finish_stored_sum<Preset>, inside.sum.bytes, inside.sum.tag,
                    inside.terms);
}

}  // namespace paillier
}  // namespace tinylimb
