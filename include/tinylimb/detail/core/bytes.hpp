// Reading, copying, comparing and wiping bytes.
#pragma once

#include "access.hpp"
#include "port.hpp"
#include "status.hpp"

namespace tinylimb {
namespace detail {

inline void read_bytes(uint8_t* out, byte_source from, size_t bytes) { native_port::read(out, from, bytes); }

inline uint8_t read_byte(byte_source from) {
  uint8_t value;
  read_bytes(&value, from, 1);
  return value;
}

inline void copy_bytes(uint8_t* out, const uint8_t* in, size_t bytes) {
  read_bytes(out, byte_source::ram(in), bytes);
}

// Stops the compiler from dropping earlier stores to memory that is about to die.
TINYLIMB_INLINE void keep_stores(const void* memory) { __asm__ volatile("" : : "r"(memory) : "memory"); }

inline void wipe(void* memory, size_t bytes) {
  for (size_t i = 0; i < bytes; ++i) static_cast<uint8_t*>(memory)[i] = 0;
  keep_stores(memory);
}

// Passes on an outcome; a failure wipes the output.
inline status keep_if_ok(status outcome, void* out, size_t bytes) {
  if (outcome != status::ok) wipe(out, bytes);
  return outcome;
}

// The same for all that a public object holds.
template <class Output>
status keep_if_ok(status outcome, Output& out) {
  return keep_if_ok(outcome, &access::inside(out), sizeof access::inside(out));
}

// Set if the bytes are equal, in constant time.
inline mask_for<uint8_t> equal_bytes_mask(const uint8_t* a, const uint8_t* b, size_t bytes) {
  native_port::limb difference = 0;
  for (size_t i = 0; i < bytes; ++i) difference |= static_cast<uint8_t>(a[i] ^ b[i]);
  return mask_for<uint8_t>(uint8_t(native_port::mask_if_zero(difference)));
}

template <class Unsigned>
Unsigned get_big_endian(const uint8_t* in, size_t bytes = sizeof(Unsigned)) {
  Unsigned value = 0;
  for (size_t i = 0; i < bytes; ++i) value = Unsigned(value * 256U | in[i]);
  return value;
}

template <class Unsigned>
void put_big_endian(uint8_t* out, Unsigned value, size_t bytes = sizeof(Unsigned)) {
  for (; bytes != 0; value = Unsigned(value / 256U)) out[--bytes] = static_cast<uint8_t>(value);
}

}  // namespace detail
}  // namespace tinylimb
