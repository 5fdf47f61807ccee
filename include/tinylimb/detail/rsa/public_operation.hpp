// RSAEP and RSAVP1 (RFC 8017, 5.1.1 and 5.2.2): x^e mod n. Constant time in x.
// In this folder, where n is a length it counts the limbs of the modulus, and h those of a prime.
#pragma once

#include "../mod/modulus.hpp"
#include "../mod/power.hpp"
#include "record.hpp"

namespace tinylimb {
namespace detail {

// Arithmetic modulo n or a prime, which a record stores with its R². It keeps its limbs until the caller's
// frame ends.
template <class Preset, class Reduction = typename Preset::reduction>
class rsa_ring : public modulus<Preset, Reduction> {
  using limb = limb_of<Preset>;

 public:
  static constexpr size_t arena_limbs(size_t n) {
    return number_slot<Preset>::limbs(n) + modulus<Preset, Reduction>::arena_limbs(n);
  }

  rsa_ring(const rsa_record& key, arena_of<Preset>& from)
      : rsa_ring(key.source + rsa_record::modulus_at, key.width(), from) {}

  // `which` is rsa_record::of_p or of_q.
  rsa_ring(const rsa_record& key, uint8_t which, arena_of<Preset>& from)
      : rsa_ring(key.source + key.private_at(which), key.prime_width(), from) {}

  void set_r_squared(limb* r) const { load_stored(r, this->size, r_squared_); }

  // r = x·R, for any limbs x.
  void enter(limb* r, const limb* x) const {
    TINYLIMB_ASSERT(r != x);
    set_r_squared(r);
    this->mul(r, r, x);
  }

 private:
  rsa_ring(byte_source stored, size_t width, arena_of<Preset>& from)
      : modulus<Preset, Reduction>(
            take_stored(from, number_slot<Preset>::limbs(width / sizeof(limb)), stored), width / sizeof(limb),
            from),
        r_squared_(stored + width) {}

  const byte_source r_squared_;
};

// r = x^(e−1)·R, using `base` as scratch; x may be r. One more product with x itself both completes the power
// and leaves Montgomery form, so e = 65537 takes 16 squarings and 2 products in all.
template <class Preset, class Limb>
void raise_short_of_e(Limb* r, const Limb* x, Limb* base, const rsa_ring<Preset>& ring,
                      const rsa_record& key) {
  TINYLIMB_ASSERT(is_rsa_exponent(key.exponent));
  Limb e[8 / sizeof(Limb)];
  load_stored(e, 8 / sizeof(Limb), key.source + rsa_record::exponent_at);
  e[0] = Limb(e[0] ^ 1U);
  size_t exponent_bits = 0;
  for (uint32_t rest = key.exponent; rest != 0; rest >>= 1) ++exponent_bits;
  ring.enter(base, x);
  Preset::port::copy(r, base, ring.size);
  power_binary_vartime(static_cast<const modulus<Preset>&>(ring), r, base, e, exponent_bits);
}

template <class Preset>
constexpr size_t rsa_public_limbs(size_t n) {
  return rsa_ring<Preset>::arena_limbs(n) + number_slot<Preset>::limbs(n);
}

// r = the key's wire_bytes() at `in`, to the power e. r has the key's width.
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status rsa_public_operation(Limb* r, const rsa_record& key, const uint8_t* in,
                                                arena_of<Preset>& memory) {
  using port = typename Preset::port;
  const typename arena<port>::frame frame(memory);
  const rsa_ring<Preset> ring(key, memory);
  const size_t n = ring.size;
  Limb* const x = number_slot<Preset>(memory, n).x;  // the input: less n, then times R, then as it is
  load_big_endian<port>(r, n, in, key.wire_bytes());
  if (declassify(port::sub(x, r, ring.value, n)) == 0) return status::out_of_range;
  raise_short_of_e(r, r, x, ring, key);
  load_big_endian<port>(x, n, in, key.wire_bytes());
  ring.mul(r, r, x);
  return memory.watch.outcome();
}

// The same from bytes to bytes. `out` may be `in`, and is written only on success.
template <class Preset>
TINYLIMB_MUST_CHECK status rsa_public_bytes(uint8_t* out, const rsa_record& key, const uint8_t* in,
                                            arena_of<Preset>& memory) {
  const size_t n = key.width() / sizeof(limb_of<Preset>);
  limb_of<Preset>* const r = number_slot<Preset>(memory, n).x;
  TINYLIMB_TRY(rsa_public_operation<Preset>(r, key, in, memory));
  save_big_endian(out, key.wire_bytes(), r, n);
  return status::ok;
}

}  // namespace detail
}  // namespace tinylimb
