// RSADP and RSASP1 (RFC 8017, 5.1.2 and 5.2.1): m = c^d mod n by the Chinese remainder theorem, checked with
// e. Constant time in c and in the key. The names are those of the RFC's step 2.b, but for its h: here t.
//
// Both primes get the same h limbs, so they may come in either order and differ in length. The steps work in
// place on x[0..2h), and each loads one prime at a time, which leaves the most room for the window.
#pragma once

#include "../mod/port_montgomery.hpp"
#include "../mod/raise.hpp"
#include "public_operation.hpp"

namespace tinylimb {
namespace detail {

template <class Preset, class Limb = limb_of<Preset>>
struct rsa_slots {
  TINYLIMB_SLOTS(rsa_slots, Limb, (h, blinded_n),  //
                 (x, 2 * h),                       // c, then a residue for each prime, then m
                 (unblinder, blinded_n));          // c·r^(e−1)·R; empty without blinding

  struct blind {
    TINYLIMB_SLOTS(blind, Limb, (n), (r, n), (entered, n));  // the random factor; r·R, then c·R
  };
  struct split {
    TINYLIMB_SLOTS(split, Limb, (h), (residues, 2 * h), (r_squared, h));
  };
  struct join {
    TINYLIMB_SLOTS(join, Limb, (h), (q, h), (m, 2 * h));
  };
  struct check {
    TINYLIMB_SLOTS(check, Limb, (n),  //
                   (power, n),        // m^e; then zeros, to erase a wrong m
                   (c, n));           // m·R while that is raised; then the input, read afresh
  };
};

// x becomes c mod p, then c mod q. Since c < n < p·R, its high half is below either prime.
template <class Preset, class Limb>
void rsa_split(Limb* x, size_t h, const rsa_record& key, arena_of<Preset>& memory) {
  const typename arena_of<Preset>::frame frame(memory);
  const typename rsa_slots<Preset>::split s(memory, h);
  Limb* r = s.residues;
  for (uint8_t which = rsa_record::of_p; which <= rsa_record::of_q;
       which = uint8_t(which + rsa_record::of_q), r += h) {
    const typename arena_of<Preset>::frame inner(memory);
    const rsa_ring<Preset> field(key, which, memory);
    field.leave(r, x);
    field.add(r, r, x + h);  // c/R
    field.set_r_squared(s.r_squared);
    field.mul(r, r, s.r_squared);
  }
  Preset::port::copy(x, s.residues, 2 * h);
}

// m_1 = c^dP mod p or m_2 = c^dQ mod q, as a Half of raise.hpp.
template <class Preset, class Reduction = typename Preset::reduction>
class rsa_half {
  using limb = limb_of<Preset>;

 public:
  static constexpr size_t digits = 1;

  static constexpr size_t arena_limbs(size_t h) {
    return rsa_ring<Preset, Reduction>::arena_limbs(h) + number_slot<Preset>::limbs(h);
  }

  struct whole {
    size_t element_limbs() const { return key.prime_width() / sizeof(limb); }
    size_t exponent_bits() const { return key.prime_bits; }
    size_t half_limbs() const { return arena_limbs(element_limbs()); }

    const rsa_record& key;
    limb* residues;
    bool less_one;  // raises to dP − 1 and dQ − 1
  };

  rsa_half(const whole& of, uint8_t which, arena_of<Preset>& memory)
      : of_(of),
        prime_(which != 0 ? uint8_t{rsa_record::of_q} : uint8_t{rsa_record::of_p}),
        field_(of.key, prime_, memory),
        exponent_(number_slot<Preset>(memory, field_.size).x) {}

  const modulus<Preset, Reduction>& group() const { return field_; }
  limb* x() const { return prime_ == rsa_record::of_p ? of_.residues : of_.residues + field_.size; }
  const limb* exponent() const { return exponent_; }

  void start(limb* one) const {
    load_stored(exponent_, field_.size,
                of_.key.source + of_.key.private_at(size_t(prime_ + rsa_record::prime_exponent)));
    exponent_[0] = limb(exponent_[0] ^ of_.less_one);  // it is odd
    field_.set_r_squared(one);
    field_.mul(x(), x(), one);
    field_.leave(one, one);
  }

  TINYLIMB_MUST_CHECK status finish(limb* /*spare*/) const {
    field_.leave(x(), x());
    return field_.watch.outcome();
  }

 private:
  const whole& of_;
  const uint8_t prime_;
  const rsa_ring<Preset, Reduction> field_;
  limb* const exponent_;
};

// The length of the port's kernel for a key of Bits bits whose primes are equally long, or 0.
template <class Preset, size_t Bits>
constexpr size_t rsa_kernel_limbs() {
  return montgomery_kernel_limbs<Preset, (stored_limbs<typename Preset::port>(Bits) + 1) / 2>();
}

// The port's kernel is worth its memory as long as a window of two bits fits beside it.
template <class Preset, size_t KernelLimbs, class Limb>
TINYLIMB_MUST_CHECK TINYLIMB_INLINE status rsa_raise(Limb* x, size_t h, const rsa_record& key, bool less_one,
                                                     arena_of<Preset>& memory) {
  using by_kernel = rsa_half<Preset, kernel_reduction<Preset, KernelLimbs>>;
  if (KernelLimbs != 0 && h == KernelLimbs &&
      by_kernel::arena_limbs(h) + fixed_window_limbs<typename Preset::port>(h, 2) <= memory.remaining()) {
    return raise_halves<Preset, by_kernel>({key, x, less_one}, memory);
  }
  return raise_halves<Preset, rsa_half<Preset>>({key, x, less_one}, memory);
}

template <class Preset>
constexpr size_t whole_product_limbs(size_t h) {
  return Preset::multiplication::template scratch_limbs<typename Preset::port>(h);
}

// r[0..2h) = a·b.
template <class Preset, class Limb>
void whole_product(Limb* r, const Limb* a, const Limb* b, size_t h, arena_of<Preset>& memory) {
  const typename arena_of<Preset>::frame frame(memory);
  Limb* const scratch = memory.take(whole_product_limbs<Preset>(h));
  Preset::multiplication::template mul<typename Preset::port>(r, a, b, h, scratch, memory.watch);
}

// Garner's formula: from m_1 and m_2, x becomes m = m_2 + q·t, where t = (m_1 − m_2)·qInv mod p.
template <class Preset, class Limb>
void rsa_join(Limb* x, size_t h, const rsa_record& key, arena_of<Preset>& memory) {
  using port = typename Preset::port;
  {
    const typename arena<port>::frame frame(memory);
    const rsa_ring<Preset> field(key, rsa_record::of_p, memory);
    Limb* const q_inv = number_slot<Preset>(memory, h).x;
    load_stored(q_inv, h, key.source + key.private_at(rsa_record::coefficient));
    field.mul(x, x, q_inv);
    field.mul(q_inv, q_inv, x + h);  // m_2·qInv, apart from m_1's since m_2 may exceed p
    field.sub(x, x, q_inv);          // t
  }
  const typename arena<port>::frame frame(memory);
  const typename rsa_slots<Preset>::join s(memory, h);
  load_stored(s.q, h, key.source + key.private_at(rsa_record::of_q));
  whole_product<Preset>(s.m, x, s.q, h, memory);
  port::add_limb(s.m + h, h, port::add(s.m, s.m, x + h, h));
  port::copy(x, s.m, 2 * h);
}

// ---- Blinding needs no inverse: (c·r^e)^(d−1) · c·r^(e−1) = c^d.

struct no_blinding {};

template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status rsa_blind(Limb*, Limb*, const rsa_record&, no_blinding, arena_of<Preset>&) {
  return status::ok;
}

// x becomes c·r^e, and the unblinder c·r^(e−1)·R.
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status rsa_blind(Limb* unblinder, Limb* x, const rsa_record& key, random_source random,
                                     arena_of<Preset>& memory) {
  using port = typename Preset::port;
  const typename arena<port>::frame frame(memory);
  const rsa_ring<Preset> ring(key, memory);
  const typename rsa_slots<Preset>::blind s(memory, ring.size);
  TINYLIMB_TRY(random_bits<port>(s.r, ring.size, key.bits - 1, random));
  if (reveal(zero_mask<port>(s.r, ring.size))) return status::random_failed;
  raise_short_of_e(unblinder, s.r, s.entered, ring, key);
  ring.enter(s.entered, x);
  ring.mul(unblinder, unblinder, s.entered);
  ring.mul(x, unblinder, s.r);
  return status::ok;
}

// With `powers` limbs for the two halves.
template <class Preset, class Slots = rsa_slots<Preset>>
constexpr size_t rsa_private_limbs(size_t n, size_t h, size_t powers) {
  return Slots::limbs(h, n) +
         larger(
             rsa_ring<Preset>::arena_limbs(n) + larger(Slots::blind::limbs(n), Slots::check::limbs(n)),
             powers,
             rsa_ring<Preset>::arena_limbs(h) + larger(Slots::split::limbs(h), number_slot<Preset>::limbs(h)),
             Slots::join::limbs(h) + whole_product_limbs<Preset>(h));
}

template <class Limb>
struct rsa_root {
  Limb* value;  // of the key's width, in the arena
  mask_for<Limb> in_range;
};

// The e-th root of the number at `in`. One that is not below n takes the same time, and gives zero.
template <class Preset, size_t KernelLimbs = 0, class Limb, class Blinding>
TINYLIMB_MUST_CHECK status rsa_private_operation(rsa_root<Limb>& root, const rsa_record& key,
                                                 const uint8_t* in, size_t in_bytes, Blinding blinding,
                                                 arena_of<Preset>& memory) {
  using port = typename Preset::port;
  constexpr bool is_blinded = !is_same<Blinding, no_blinding>::value;
  const size_t n = key.width() / sizeof(Limb), h = key.prime_width() / sizeof(Limb);
  TINYLIMB_ASSERT(n <= 2 * h && in_bytes <= key.wire_bytes());
  const rsa_slots<Preset> s(memory, h, is_blinded ? n : 0);
  Limb* const x = root.value = s.x;
  const typename arena<port>::frame frame(memory);
  load_big_endian<port>(x, 2 * h, in, in_bytes);
  TINYLIMB_TRY(rsa_blind<Preset>(s.unblinder, x, key, blinding, memory));
  rsa_split<Preset>(x, h, key, memory);
  TINYLIMB_TRY((rsa_raise<Preset, KernelLimbs>(x, h, key, is_blinded, memory)));
  rsa_join<Preset>(x, h, key, memory);

  // A result that is wrong modulo one prime would give away the other (Boneh, DeMillo and Lipton). It is
  // compared with a fresh reading of the input, and erased by mask, so that skipping the branch below
  // releases nothing either.
  const rsa_ring<Preset> ring(key, memory);
  if (is_blinded) ring.mul(x, x, s.unblinder);
  const typename rsa_slots<Preset>::check check(memory, n);
  raise_short_of_e(check.power, x, check.c, ring, key);
  ring.mul(check.power, check.power, x);
  load_big_endian<port>(check.c, n, in, in_bytes);
  root.in_range = less_mask<port>(check.c, ring.value, n);
  const mask_for<Limb> wrong = ~equal_mask<port>(check.power, check.c, n);
  port::zero(check.power, n);
  port::move_masked(x, check.power, n, wrong);
  TINYLIMB_TRY(memory.watch.outcome());
  return reveal(wrong & root.in_range) ? status::fault_detected : status::ok;
}

// The same on the key's wire_bytes(). `out` may be `in`, and is written only on success.
template <class Preset, size_t KernelLimbs, class Blinding>
TINYLIMB_MUST_CHECK status rsa_private_bytes(uint8_t* out, const rsa_record& key, const uint8_t* in,
                                             Blinding blinding, arena_of<Preset>& memory) {
  rsa_root<limb_of<Preset>> root = {};
  TINYLIMB_TRY(
      (rsa_private_operation<Preset, KernelLimbs>(root, key, in, key.wire_bytes(), blinding, memory)));
  if (!reveal(root.in_range)) return status::out_of_range;
  save_big_endian(out, key.wire_bytes(), root.value, key.width() / sizeof(limb_of<Preset>));
  return status::ok;
}

}  // namespace detail
}  // namespace tinylimb
