// The field_kernels of secp160r1 and P-256.
#pragma once

#include "reductions.hpp"
#include "small_p256.hpp"

namespace tinylimb {
namespace detail {
namespace avr_kernels {

template <class Port, class Prime, bool IsCompact>
struct field : no_field_kernel {};

template <int Bytes>
struct field_sums {
  static constexpr bool present = true, is_canonical = true;

  static TINYLIMB_INLINE void add(uint8_t* r, const uint8_t* a, const uint8_t* b) {
    field_sum<Bytes, false>(r, a, b);
  }
  static TINYLIMB_INLINE void sub(uint8_t* r, const uint8_t* a, const uint8_t* b) {
    field_sum<Bytes, true>(r, a, b);
  }
};

template <class Port, bool IsCompact>
struct field<Port, prime_secp160r1, IsCompact> : field_sums<20> {
  static constexpr bool is_montgomery = false;
  static constexpr size_t scratch_limbs = 40;

  static TINYLIMB_INLINE void mul(uint8_t* r, const uint8_t* a, const uint8_t* b, uint8_t* scratch) {
    run_bare<secp160r1_product<mul_20>>(r, a, b, scratch);
  }
  static TINYLIMB_INLINE void sqr(uint8_t* r, const uint8_t* a, uint8_t* scratch) {
    run_bare<secp160r1_product<sqr_block<20>>>(r, a, a, scratch);
  }
};

template <class Port>
struct field<Port, prime_p256, false> : field_sums<32> {
  static constexpr bool is_montgomery = true;
  static constexpr size_t scratch_limbs = 64 + double_block_scratch;

  static TINYLIMB_INLINE void mul(uint8_t* r, const uint8_t* a, const uint8_t* b, uint8_t* scratch) {
    run_bare<p256_product<mul_32>>(r, a, b, scratch);
  }
  static TINYLIMB_INLINE void sqr(uint8_t* r, const uint8_t* a, uint8_t* scratch) {
    run_bare<p256_product<sqr_32>>(r, a, a, scratch);
  }
  static TINYLIMB_INLINE void half(uint8_t* r, const uint8_t* a) { p256_half(r, a); }
};

// The same results from far less code.
template <class Port>
struct field<Port, prime_p256, true> {
  static constexpr bool present = true, is_canonical = true, is_montgomery = true;
  static constexpr size_t scratch_limbs = 64;

  static TINYLIMB_NOINLINE void mul(uint8_t* r, const uint8_t* a, const uint8_t* b, uint8_t* scratch) {
    run_bare<mul_32_looped>(scratch, a, b, scratch);
    subtract_once(r, scratch + 32, p256_reduce_words(scratch));
  }
  static TINYLIMB_INLINE void sqr(uint8_t* r, const uint8_t* a, uint8_t* scratch) { mul(r, a, a, scratch); }

  static TINYLIMB_NOINLINE void add(uint8_t* r, const uint8_t* a, const uint8_t* b) {
    subtract_once(r, r, Port::add(r, a, b, 32));
  }
  static TINYLIMB_NOINLINE void sub(uint8_t* r, const uint8_t* a, const uint8_t* b) {
    p256_offset<false>(r, r, Port::mask_of(Port::sub(r, a, b, 32)));
  }

 private:
  static TINYLIMB_NOINLINE void subtract_once(uint8_t* r, const uint8_t* a, uint8_t carry) {
    const uint8_t borrow = p256_offset<true>(r, a, 0xff);
    p256_offset<false>(r, r, uint8_t(carry - borrow));
  }
};

}  // namespace avr_kernels
}  // namespace detail
}  // namespace tinylimb
