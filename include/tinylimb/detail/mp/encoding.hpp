// Limbs to and from bytes: big-endian on the wire, little-endian in records. Constant time.
#pragma once

#include "../core/random_source.hpp"
#include "../core/workspace.hpp"
#include "limbs.hpp"

namespace tinylimb {
namespace detail {

template <class Limb>
TINYLIMB_INLINE Limb swap_bytes(Limb x) {
  return sizeof x == 8   ? Limb(__builtin_bswap64(x))
         : sizeof x == 4 ? Limb(__builtin_bswap32(uint32_t(x)))
         : sizeof x == 2 ? Limb(__builtin_bswap16(uint16_t(x)))
                         : x;
}

constexpr bool is_little_endian = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;

// Turns limbs that hold little-endian bytes into values, or back.
template <class Limb>
void fix_byte_order(Limb* r, size_t n) {
  for (size_t i = 0; !is_little_endian && i < n; ++i) r[i] = swap_bytes(r[i]);
}

// Reads a number of a record.
template <class Limb>
void load_stored(Limb* r, size_t n, byte_source from) {
  read_bytes(reinterpret_cast<uint8_t*>(r), from, n * sizeof(Limb));
  fix_byte_order(r, n);
}

// The same into n limbs that it takes from the arena.
template <class Port>
typename Port::limb* take_stored(arena<Port>& memory, size_t n, byte_source from) {
  typename Port::limb* const number = memory.take(n);
  load_stored(number, n, from);
  return number;
}

// Writes a number of a record; returns the end of what it wrote.
template <class Limb>
uint8_t* save_stored(uint8_t* out, const Limb* a, size_t n) {
  for (size_t i = 0; i < n; ++i, out += sizeof(Limb)) {
    const Limb word = is_little_endian ? a[i] : swap_bytes(a[i]);
    __builtin_memcpy(out, &word, sizeof word);
  }
  return out;
}

// Reads any number of bytes. Returns a mask that is set if the value fits; if not, r has its low limbs.
template <class Port, class Limb>
mask_for<Limb> load_big_endian(Limb* r, size_t n, const uint8_t* in, size_t bytes) {
  size_t i = 0;
  for (; i < n && bytes >= sizeof(Limb); ++i) {
    bytes -= sizeof(Limb);
    Limb word;
    __builtin_memcpy(&word, in + bytes, sizeof word);
    r[i] = is_little_endian ? swap_bytes(word) : word;
  }
  for (; i < n; ++i, bytes = 0) r[i] = get_big_endian<Limb>(in, bytes);
  Limb excess = 0;
  while (bytes != 0) excess = Limb(excess | in[--bytes]);
  return Port::mask_if_zero(excess);
}

// Writes exactly `bytes` bytes: a's low ones, with zeros in front if it has fewer.
template <class Limb>
void save_big_endian(uint8_t* out, size_t bytes, const Limb* a, size_t n) {
  size_t i = 0;
  for (; i < n && bytes >= sizeof(Limb); ++i) {
    bytes -= sizeof(Limb);
    const Limb word = is_little_endian ? swap_bytes(a[i]) : a[i];
    __builtin_memcpy(out + bytes, &word, sizeof word);
  }
  put_big_endian(out, i < n ? a[i] : Limb(0), bytes);
}

// These two are the same for little-endian bytes.

template <class Port, class Limb>
mask_for<Limb> load_little_endian(Limb* r, size_t n, const uint8_t* in, size_t bytes) {
  Port::zero(r, n);
  copy_bytes(reinterpret_cast<uint8_t*>(r), in, smaller(bytes, n * sizeof(Limb)));
  fix_byte_order(r, n);
  Limb excess = 0;
  for (size_t i = n * sizeof(Limb); i < bytes; ++i) excess = Limb(excess | in[i]);
  return Port::mask_if_zero(excess);
}

template <class Limb>
void save_little_endian(uint8_t* out, size_t bytes, const Limb* a, size_t n) {
  const size_t whole = smaller(n, bytes / sizeof(Limb));
  const uint8_t* const end = out + bytes;
  Limb word = whole < n ? a[whole] : Limb(0);
  for (out = save_stored(out, a, whole); out != end; word = Limb(word / 256U)) *out++ = uint8_t(word);
}

// Writes a number of a record, `width` bytes long. Refuses, with zeros in `out`, one that does not fit.
inline TINYLIMB_MUST_CHECK status stored_to_big_endian(uint8_t* out, size_t bytes, byte_source from,
                                                       size_t width) {
  wipe(out, bytes);
  uint8_t excess = 0;
  for (size_t i = bytes; i < width; ++i) excess = uint8_t(excess | read_byte(from + i));
  if (declassify(excess) != 0) return status::invalid_length;
  for (size_t i = 0; i < smaller(bytes, width); ++i) out[bytes - 1 - i] = read_byte(from + i);
  return status::ok;
}

// r[0..n) = `bits` random bits. The same random bytes give the same number on every port.
template <class Port, class Limb>
TINYLIMB_MUST_CHECK status random_bits(Limb* r, size_t n, size_t bits, random_source random) {
  Port::zero(r, n);
  TINYLIMB_TRY(random.fill(r, (bits + 7) / 8));
  fix_byte_order(r, n);
  keep_low_bits(r, n, bits);
  return status::ok;
}

}  // namespace detail
}  // namespace tinylimb
