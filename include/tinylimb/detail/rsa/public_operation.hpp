// x^e mod n. Constant time in x.
#pragma once

#include "../mod/modulus.hpp"
#include "../mod/power.hpp"
#include "record.hpp"

namespace tinylimb {
namespace detail {

// Arithmetic modulo n. It keeps its limbs until the caller's frame ends.
template <class Preset>
class rsa_ring : public modulus<Preset> {
 public:
  using port = typename Preset::port;
  using limb = limb_of<Preset>;

  static constexpr size_t arena_limbs(size_t n) { return n + modulus<Preset>::arena_limbs(n); }

  rsa_ring(const rsa_record& key, arena<port>& from)
      : modulus<Preset>(take_stored(from, key.width() / sizeof(limb), key.source + rsa_record::modulus_at),
                        key.width() / sizeof(limb), from),
        key_(key) {}

  // r = x·R, for any limbs x. They may not be the same array.
  void enter(limb* r, const limb* x) const {
    load_stored(r, this->size, key_.source + key_.r_squared_at());
    this->mul(r, r, x);
  }

  // r = x^(e−1)·R, using `base` as scratch; x may be r. One more product with x itself both completes the
  // power and leaves Montgomery form, so e = 65537 takes 16 squarings and 2 products in all.
  void raise_short_of_exponent(limb* r, const limb* x, limb* base) const {
    limb e[8 / sizeof(limb)];
    load_stored(e, 8 / sizeof(limb), key_.source + rsa_record::exponent_at);
    e[0] = limb(e[0] ^ 1U);
    size_t exponent_bits = 0;
    for (uint32_t rest = key_.exponent; rest != 0; rest >>= 1) ++exponent_bits;
    enter(base, x);
    port::copy(r, base, this->size);
    power_binary_vartime(static_cast<const modulus<Preset>&>(*this), r, base, e, exponent_bits);
  }

 private:
  const rsa_record& key_;
};

template <class Preset>
constexpr size_t rsa_public_limbs(size_t n) {
  return rsa_ring<Preset>::arena_limbs(n) + n;
}

// r = the key's wire_bytes() at `in`, to the power e. r has the key's width.
template <class Preset, class Limb>
TINYLIMB_MUST_CHECK status rsa_public_operation(Limb* r, const rsa_record& key, const uint8_t* in,
                                                arena_of<Preset>& memory) {
  using port = typename Preset::port;
  const typename arena<port>::frame frame(memory);
  const rsa_ring<Preset> ring(key, memory);
  const size_t n = ring.size;
  Limb* const x = memory.take(n);
  load_big_endian<port>(r, n, in, key.wire_bytes());
  if (declassify(port::sub(x, r, ring.value, n)) == 0) return status::out_of_range;
  ring.raise_short_of_exponent(r, r, x);
  load_big_endian<port>(x, n, in, key.wire_bytes());
  ring.mul(r, r, x);
  return memory.watch.outcome();
}

// The same from bytes to bytes. `out` may be `in`, and is written only on success.
template <class Preset>
TINYLIMB_MUST_CHECK status rsa_public_bytes(uint8_t* out, const rsa_record& key, const uint8_t* in,
                                            arena_of<Preset>& memory) {
  const size_t n = key.width() / sizeof(limb_of<Preset>);
  limb_of<Preset>* const r = memory.take(n);
  TINYLIMB_TRY(rsa_public_operation<Preset>(r, key, in, memory));
  save_big_endian(out, key.wire_bytes(), r, n);
  return status::ok;
}

}  // namespace detail
}  // namespace tinylimb
