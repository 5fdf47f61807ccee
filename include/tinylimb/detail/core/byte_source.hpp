// Where constant bytes live: in RAM, or in a flash that a pointer may not reach.
#pragma once

#include "length.hpp"

namespace tinylimb {
namespace detail {

// address + index·bytes, in a time that depends on `bytes` alone.
TINYLIMB_INLINE const uint8_t* stepped(const uint8_t* address, size_t index, size_t bytes) {
  return address + index * length(bytes);
}
inline uint32_t stepped(uint32_t address, size_t index, size_t bytes) {
  for (uint32_t step = static_cast<uint32_t>(index); bytes != 0; bytes >>= 1, step <<= 1) {
    if (bytes & 1) address += step;
  }
  return address;
}

// The address of bytes in RAM or flash. It is not a pointer: read it with read_bytes.
class byte_source {
 public:
#ifdef __AVR__
  // A 23-bit flash address, or a RAM address with ram_flag set.
  using address_type = uint32_t;
  static constexpr bool is_one_address_space = false;
  static constexpr uint32_t ram_flag = 0x800000;

  static byte_source ram(const void* bytes) {
    return byte_source(ram_flag | reinterpret_cast<size_t>(bytes));
  }
#elif defined(__MSP430__) && (defined(TINYLIMB_MSP430_FAR_TABLES) || defined(__MSP430X_LARGE__))
  // A 20-bit address.
  using address_type = uint32_t;
  static constexpr bool is_one_address_space = false;

  static byte_source ram(const void* bytes) { return byte_source(reinterpret_cast<uintptr_t>(bytes)); }
#else
  using address_type = const uint8_t*;
  static constexpr bool is_one_address_space = true;

  static byte_source ram(const void* bytes) { return byte_source(static_cast<const uint8_t*>(bytes)); }
#endif

  constexpr byte_source() : address_() {}
  constexpr explicit byte_source(address_type at) : address_(at) {}

  constexpr byte_source operator+(size_t offset) const { return byte_source(address_ + offset); }
  constexpr address_type address() const { return address_; }

  // In a table of entries of `bytes` each, which may be longer than a size_t can count. The index may be
  // secret.
  TINYLIMB_INLINE byte_source entry(size_t index, size_t bytes) const {
    return byte_source(stepped(address_, index, bytes));
  }

 private:
  address_type address_;
};

}  // namespace detail

// What TINYLIMB_LOCATE gives. Generated headers name this type.
using flash_bytes = detail::byte_source;

}  // namespace tinylimb
