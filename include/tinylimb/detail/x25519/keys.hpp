// X25519 keys as records, and the operations on them. See docs/formats/x25519-key.md.
#pragma once

#include "../core/call.hpp"
#include "../core/record.hpp"
#include "ladder.hpp"

namespace tinylimb {

namespace x25519 {
class public_key;
class private_key;
}  // namespace x25519

namespace detail {

struct x25519_record {
  static constexpr size_t width = 32, at_point = record_header::bytes, at_scalar = at_point + width;

  static constexpr size_t bytes(bool is_private) { return at_scalar + (is_private ? width : 0); }
  static constexpr record_kind kind(bool is_private) {
    return is_private ? record_kind::x25519_private : record_kind::x25519_public;
  }

  static void seal(uint8_t* record, bool is_private) {
    record_header::make(kind(is_private), width).store(record);
  }

  static TINYLIMB_MUST_CHECK status check(byte_source record, bool is_private) {
    record_header header;
    TINYLIMB_TRY(header.load(record, kind(is_private), width));
    return header.width() == width ? status::ok : status::invalid_key;
  }

  // One of the two numbers, or zeros after a failure.
  static TINYLIMB_MUST_CHECK status save(uint8_t* out, size_t size, byte_source record, bool is_private,
                                         size_t at) {
    wipe(out, size);
    TINYLIMB_TRY(check(record, is_private));
    if (size != width) return status::invalid_length;
    read_bytes(out, record + at, width);
    return status::ok;
  }
};

template <bool IsPrivate>
class x25519_key {
 public:
  static constexpr bool is_private = IsPrivate;
  // The lengths that `save_point` and `save_scalar` write.
  static constexpr size_t point_size = x25519_record::width, scalar_size = x25519_record::width;

  constexpr x25519_key() : inside_() {}

 protected:
  friend struct access;
  byte_source record() const { return byte_source::ram(inside_); }

  uint8_t inside_[x25519_record::bytes(IsPrivate)];
};

template <bool IsPrivate>
constexpr size_t x25519_key<IsPrivate>::point_size;
template <bool IsPrivate>
constexpr size_t x25519_key<IsPrivate>::scalar_size;

// The record of a key in RAM or flash.
template <bool MustBePrivate, class Key>
byte_source x25519_record_of(const Key& key) {
  constexpr bool is_private = is_same<key_type_of<Key>, x25519::private_key>::value;
  static_assert(is_private || is_same<key_type_of<Key>, x25519::public_key>::value,
                "this needs an X25519 key");
  static_assert(is_private || !MustBePrivate, "this needs a private key");
  return access::record(key);
}

template <class Preset>
struct x25519_scheme : call_base<Preset> {
  template <size_t Limbs>
  TINYLIMB_INLINE explicit x25519_scheme(workspace<Preset, Limbs>& scratch)
      : call_base<Preset>(scratch), ladder(this->memory) {}

  template <bool Enough>
  static void require_room() {
    static_assert(Enough, "the workspace is too small: use x25519::workspace");
  }

  // Makes a private record whole, from its scalar.
  TINYLIMB_MUST_CHECK status complete(uint8_t* record) const {
    x25519_record::seal(record, true);
    return ladder.multiply_base(record + x25519_record::at_point,
                                byte_source::ram(record + x25519_record::at_scalar));
  }

  TINYLIMB_MUST_CHECK status derive(uint8_t* secret, byte_source own, byte_source peer,
                                    bool peer_is_private) const {
    TINYLIMB_TRY(x25519_record::check(own, true));
    TINYLIMB_TRY(x25519_record::check(peer, peer_is_private));
    return ladder.multiply(secret, own + x25519_record::at_scalar, peer + x25519_record::at_point);
  }

  const x25519_ladder<Preset> ladder;
};

template <class Preset>
using x25519_call = call<x25519_scheme<Preset>, x25519_ladder<Preset>::arena_limbs()>;

}  // namespace detail
}  // namespace tinylimb
