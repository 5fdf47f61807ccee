// Keys as records: bytes in RAM or flash that hold a key with its constants and tables, the same on all
// ports.
#pragma once

#include "access.hpp"
#include "bytes.hpp"
#include "large_record.hpp"
#include "status.hpp"

namespace tinylimb {

// A key that stays in flash, as `tinylimb header` writes it. It serves wherever a Key does.
template <class Key, class Record>
class in_flash {
 public:
  using key_type = Key;

 private:
  friend struct detail::access;
  static detail::byte_source record() { return Record::locate(); }
};

namespace detail {

enum class record_kind : uint8_t {
  paillier_public = 1,
  paillier_private = 2,
  rsa_public = 3,
  rsa_private = 4,
  ec_public = 5,
  ec_private = 6,
  layout = 7,
  children = 8,
  paillier_subgroup = 9,
  ec_multi_public = 10,
  ec_multi_private = 11,
  x25519_public = 12,
  x25519_private = 13,
};

// A record's first eight bytes. The numbers after it are little-endian, each a multiple of eight bytes long.
struct record_header {
  static constexpr size_t bytes = 8;
  static constexpr uint8_t current_version = 1;

  uint8_t version;  // 0 in a key that was never loaded, or whose loading failed
  record_kind kind;
  uint8_t width_low, width_high;
  uint8_t extra[4];  // the kind gives these their meaning

  static record_header make(record_kind of_kind, size_t of_width) {
    return {current_version, of_kind, uint8_t(of_width), uint8_t(of_width >> 8), {0, 0, 0, 0}};
  }

  // Bytes in one of the record's numbers.
  size_t width() const { return static_cast<size_t>(width_high) << 8 | width_low; }

  // Two of the extra bytes, as a little-endian number.
  uint16_t extra_pair(size_t at) const { return static_cast<uint16_t>(extra[at + 1] * 256U | extra[at]); }
  void set_extra_pair(size_t at, size_t value) {
    extra[at] = static_cast<uint8_t>(value);
    extra[at + 1] = static_cast<uint8_t>(value >> 8);
  }

  void store(uint8_t* record) const { copy_bytes(record, reinterpret_cast<const uint8_t*>(this), bytes); }

  // Refuses another kind or version, and numbers wider than the caller has room for.
  TINYLIMB_MUST_CHECK status load(byte_source record, record_kind wanted, size_t max_width) {
    read_bytes(reinterpret_cast<uint8_t*>(this), record, bytes);
    if (version > current_version) return status::unsupported_version;
    const bool fits = width() != 0 && width() % 8 == 0 && width() <= max_width;
    return version != 0 && kind == wanted && fits ? status::ok : status::invalid_key;
  }
};

// Ties a blinder, a ciphertext or a sum to its key.
struct key_tag {
  uint8_t bytes[8];

  bool operator!=(const key_tag& other) const {
    return equal_bytes_mask(bytes, other.bytes, sizeof bytes) == 0;
  }
};

}  // namespace detail
}  // namespace tinylimb
