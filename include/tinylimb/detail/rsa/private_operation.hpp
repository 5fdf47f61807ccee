// x^d mod n by the Chinese remainder theorem, checked with e. Constant time in x and in the key.
//
// Both primes get the same h limbs, so they may come in either order and differ in length. The three steps
// work in place on x[0..2h), and each loads one prime at a time, which leaves the most room for the window.
#pragma once

#include "../mod/port_power.hpp"
#include "public_operation.hpp"

namespace tinylimb {
namespace detail {

// Arithmetic modulo one of the primes, for as long as this lives.
template <class Preset>
class rsa_prime_field {
 public:
  using limb = limb_of<Preset>;

  static constexpr size_t arena_limbs(size_t h) { return h + modulus<Preset>::arena_limbs(h); }

  // `which` is rsa_record::of_p or of_q.
  rsa_prime_field(const rsa_record& key, uint8_t which, arena_of<Preset>& memory)
      : frame_(memory),
        key_(key),
        which_(which),
        memory_(memory),
        field(take(rsa_record::prime), key.prime_width() / sizeof(limb), memory) {}

  byte_source locate(uint8_t index) const { return key_.source + key_.private_at(which_ + index); }
  limb* take(uint8_t index) const {
    return take_stored(memory_, key_.prime_width() / sizeof(limb), locate(index));
  }

 private:
  const typename arena_of<Preset>::frame frame_;
  const rsa_record& key_;
  const uint8_t which_;
  arena_of<Preset>& memory_;

 public:
  const modulus<Preset> field;
};

// x becomes x mod p, then x mod q. Since x < n < p·R, its high half is below either prime.
template <class Preset, class Limb>
void rsa_split(Limb* x, size_t h, const rsa_record& key, arena_of<Preset>& memory) {
  const typename arena_of<Preset>::frame frame(memory);
  Limb* const residues = memory.take(2 * h);
  Limb* r = residues;
  for (uint8_t which = rsa_record::of_p; which <= rsa_record::of_q; which += rsa_record::of_q, r += h) {
    const rsa_prime_field<Preset> prime(key, which, memory);
    prime.field.leave(r, x);
    prime.field.add(r, r, x + h);
    prime.field.mul(r, r, prime.take(rsa_record::prime_r_squared));
  }
  Preset::port::copy(x, residues, 2 * h);
}

// What rsa_raise_halves does, with both powers at once.
template <class Preset, class Limb>
void rsa_raise_halves_by_port(Limb* x, size_t h, const rsa_record& key, bool less_one,
                              arena_of<Preset>& memory) {
  const port_power<Preset> powers(h, 2, memory);
  const rsa_prime_field<Preset> p(key, rsa_record::of_p, memory), q(key, rsa_record::of_q, memory);
  for (size_t half = 0; half < 2; ++half) {
    const rsa_prime_field<Preset>& prime = half == 0 ? p : q;
    load_stored(powers.modulus(half), h, prime.locate(rsa_record::prime));
    load_stored(powers.exponent(half), h, prime.locate(rsa_record::prime_exponent));
    *powers.exponent(half) = Limb(*powers.exponent(half) ^ less_one);
    load_stored(powers.one(half), h, prime.locate(rsa_record::prime_r_squared));
    prime.field.mul(powers.x(half), x + half * h, powers.one(half));
    prime.field.leave(powers.one(half), powers.one(half));
  }
  powers.run(key.prime_bits);
  p.field.leave(x, powers.x(0));
  q.field.leave(x + h, powers.x(1));
}

// Raises the residues to dp and dq, which are odd; or to dp − 1 and dq − 1.
template <class Preset, class Limb>
void rsa_raise_halves(Limb* x, size_t h, const rsa_record& key, bool less_one, arena_of<Preset>& memory) {
  using port = typename Preset::port;
  if (port_power<Preset>::serves(h, 2, key.prime_bits, memory, 2 * rsa_prime_field<Preset>::arena_limbs(h))) {
    return rsa_raise_halves_by_port<Preset>(x, h, key, less_one, memory);
  }
  for (uint8_t which = rsa_record::of_p; which <= rsa_record::of_q; which += rsa_record::of_q, x += h) {
    const rsa_prime_field<Preset> prime(key, which, memory);
    Limb* const exponent = prime.take(rsa_record::prime_exponent);
    exponent[0] = Limb(exponent[0] ^ less_one);
    const unsigned window = fixed_window_within<port>(memory.remaining(), h, key.prime_bits);
    Limb* const table = memory.take(fixed_window_limbs<port>(h, window));
    load_stored(table, h, prime.locate(rsa_record::prime_r_squared));
    prime.field.mul(x, x, table);
    prime.field.leave(table, table);
    power_fixed_window(prime.field, x, exponent, key.prime_bits, window, table);
    prime.field.leave(x, x);
  }
}

// Garner's formula: from residues a and b, x becomes b + q·((a − b)/q mod p).
template <class Preset, class Limb>
void rsa_join(Limb* x, size_t h, const rsa_record& key, arena_of<Preset>& memory) {
  using port = typename Preset::port;
  {
    const rsa_prime_field<Preset> p(key, rsa_record::of_p, memory);
    Limb* const factor = p.take(rsa_record::coefficient);
    p.field.mul(x, x, factor);
    p.field.mul(factor, factor, x + h);
    p.field.sub(x, x, factor);
  }
  const typename arena<port>::frame frame(memory);
  const Limb* const q = take_stored(memory, h, key.source + key.private_at(rsa_record::of_q));
  Limb* const product = memory.take(2 * h);
  Limb* const scratch = memory.take(Preset::multiplication::template scratch_limbs<port>(h));
  Preset::multiplication::template mul<port>(product, x, q, h, scratch, memory.watch);
  port::add_limb(product + h, h, port::add(product, product, x + h, h));
  port::copy(x, product, 2 * h);
}

// ---- Blinding needs no inverse: (x·r^e)^(d−1) · x·r^(e−1) = x^d.

struct no_blinding {};

template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status rsa_blind(Limb*&, Limb*, const rsa_record&, no_blinding, arena_of<Preset>&) {
  return status::ok;
}

// x becomes x·r^e. `unblinder` is taken from the arena, and holds x·r^(e−1)·R.
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status rsa_blind(Limb*& unblinder, Limb* x, const rsa_record& key, random_source random,
                                     arena_of<Preset>& memory) {
  using port = typename Preset::port;
  const size_t n = key.width() / sizeof(Limb);
  unblinder = memory.take(n);
  const typename arena<port>::frame frame(memory);
  const rsa_ring<Preset> ring(key, memory);
  Limb* const r = memory.take(2 * n);
  Limb* const temporary = r + n;
  TINYLIMB_TRY(random_bits<port>(r, n, key.bits - 1, random));
  if (reveal(zero_mask<port>(r, n))) return status::random_failed;
  ring.raise_short_of_exponent(unblinder, r, temporary);
  ring.enter(temporary, x);
  ring.mul(unblinder, unblinder, temporary);
  ring.mul(x, unblinder, r);
  return status::ok;
}

template <class Preset>
constexpr size_t rsa_port_power_limbs(size_t h) {
  return port_power<Preset>::arena_limbs(h, 2) == 0
             ? 0
             : port_power<Preset>::arena_limbs(h, 2) + 2 * rsa_prime_field<Preset>::arena_limbs(h);
}

// Room beside the result, with a window of that width. A wide one goes with room for the port's own power.
template <class Preset>
constexpr size_t rsa_private_limbs(size_t n, size_t h, unsigned window) {
  return n + larger(rsa_ring<Preset>::arena_limbs(n) + 2 * n,
                    window > 1 ? rsa_port_power_limbs<Preset>((n + 1) / 2) : 0,
                    rsa_prime_field<Preset>::arena_limbs(h) + h +
                        fixed_window_limbs<typename Preset::port>(h, window),
                    3 * h + Preset::multiplication::template scratch_limbs<typename Preset::port>(h));
}

template <class Limb>
struct rsa_root {
  Limb* value;    // of the key's width, in the arena
  Limb in_range;  // a mask
};

// The e-th root of the number at `in`. One that is not below n takes the same time, and gives zero.
template <class Preset, class Limb, class Blinding>
TINYLIMB_MUST_CHECK status rsa_private_operation(rsa_root<Limb>& root, const rsa_record& key,
                                                 const uint8_t* in, size_t in_bytes, Blinding blinding,
                                                 arena_of<Preset>& memory) {
  using port = typename Preset::port;
  const size_t h = key.prime_width() / sizeof(Limb);
  Limb* const x = root.value = memory.take(2 * h);
  const typename arena<port>::frame frame(memory);
  load_big_endian<port>(x, 2 * h, in, in_bytes);
  Limb* unblinder = nullptr;
  TINYLIMB_TRY(rsa_blind<Preset>(unblinder, x, key, blinding, memory));
  rsa_split<Preset>(x, h, key, memory);
  rsa_raise_halves<Preset>(x, h, key, unblinder != nullptr, memory);
  TINYLIMB_TRY(memory.watch.outcome());
  rsa_join<Preset>(x, h, key, memory);

  // A result that is wrong modulo one prime would give away the other. It is compared with a fresh reading
  // of the input, and erased by mask, so that skipping the branch below releases nothing either.
  const rsa_ring<Preset> ring(key, memory);
  const size_t n = ring.size;
  if (unblinder != nullptr) ring.mul(x, x, unblinder);
  Limb* const power = memory.take(2 * n);
  Limb* const input = power + n;
  ring.raise_short_of_exponent(power, x, input);
  ring.mul(power, power, x);
  load_big_endian<port>(input, n, in, in_bytes);
  root.in_range = less_mask<port>(input, ring.value, n);
  const Limb wrong = Limb(~equal_mask<port>(power, input, n));
  port::zero(power, n);
  port::move_masked(x, power, n, wrong);
  TINYLIMB_TRY(memory.watch.outcome());
  return reveal(Limb(wrong & root.in_range)) ? status::fault_detected : status::ok;
}

// The same on the key's wire_bytes(). `out` may be `in`, and is written only on success.
template <class Preset, class Blinding>
TINYLIMB_MUST_CHECK status rsa_private_bytes(uint8_t* out, const rsa_record& key, const uint8_t* in,
                                             Blinding blinding, arena_of<Preset>& memory) {
  rsa_root<limb_of<Preset>> root = {nullptr, 0};
  TINYLIMB_TRY(rsa_private_operation<Preset>(root, key, in, key.wire_bytes(), blinding, memory));
  if (!reveal(root.in_range)) return status::out_of_range;
  save_big_endian(out, key.wire_bytes(), root.value, key.width() / sizeof(limb_of<Preset>));
  return status::ok;
}

}  // namespace detail
}  // namespace tinylimb
