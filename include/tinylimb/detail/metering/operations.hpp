// Encrypting, adding and decrypting messages, for any scheme. A Cipher adapts one:
//
//   cipher_facts facts;
//   status seal(uint8_t* slot, uint8_t bits, Source&);
//       encrypts in place the plaintext that ends the slot, whose first field has so many bits
//   status check(const uint8_t* slot);
//   status add(uint8_t* slot, const uint8_t* term);
//       checks both, and leaves the slot alone if it fails
//   status open(const uint8_t* slot, uint64_t most);
//       decrypts; `most` bounds the plaintext's first field
//   uint8_t* plaintext_end();
//       of what open gave, in plaintext_bits / 8 + 1 bytes
#pragma once

#include "../core/workspace.hpp"
#include "packing.hpp"

namespace tinylimb {
namespace detail {

// Each scheme specialises this for its keys, as a Cipher made from (key, workspace), with an `outcome`
// and the workspace's `watch()`.
template <class KeyType, class Workspace, class = void>
struct chip_cipher {
  static_assert(sizeof(Workspace) == 0, "metering takes a Paillier or EC-ElGamal key");
};

template <class Key, class Workspace>
struct cipher_of {
  static_assert(is_workspace<Workspace>::value, "this argument is not a workspace: the workspace comes last");
  using type = chip_cipher<key_type_of<Key>, Workspace>;
};

// What blinds ciphertext `index`: one of an array of blinders, else the only blinder or the random source.
// Past the end of an array it is a blinder that has been spent.
template <class Source>
Source& source_for(Source& only, size_t) {
  return only;
}
template <class Blinder, size_t Count>
Blinder& source_for(Blinder (&blinders)[Count], size_t index) {
  return *reinterpret_cast<Blinder*>(reinterpret_cast<uint8_t*>(blinders) +
                                     times(sizeof(Blinder), smaller(index, Count - 1)));
}

// Every reading is checked before anything is encrypted, so a bad one spends no blinder.
template <class Cipher, class Reading, class Source>
TINYLIMB_MUST_CHECK status encrypt_message(uint8_t* out, size_t size, Cipher& cipher, byte_source layout,
                                           const Reading* readings, size_t fields,
                                           const metering::stamp& stamp, Source& source, progress& watch) {
  const cipher_facts& key = cipher.facts;
  field_walk walk;
  TINYLIMB_TRY(walk.start(layout, fields, key));
  wipe(out, size);
  uint8_t outside = 0;
  for (size_t i = 0; i < fields; ++i) {
    watch.tick();
    TINYLIMB_TRY(walk.next(size));
    outside |= pack_reading(out + walk.end, walk.first_bit, walk.field, readings[i]);
  }
  if (walk.end + message_format::checksum_bytes != size) return status::invalid_length;
  if (reveal(outside)) return status::out_of_range;

  TINYLIMB_TRY(walk.start(layout, fields, key));
  for (size_t i = 0, sealed = 0; i < fields; ++i) {
    TINYLIMB_TRY(walk.next(size));
    if (walk.first_bit != 0) continue;
    TINYLIMB_TRY(
        cipher.seal(out + walk.end - key.ciphertext_bytes, walk.field.bits, source_for(source, sealed++)));
  }
  close_message(out, {size, key.scheme, key.key_id, walk.layout_id(), stamp, false, 1, walk.max_count()},
                watch);
  return watch.outcome();
}

// Checks a message that fills its `size` bytes.
TINYLIMB_MUST_CHECK inline status accept_message(metering::summary& header, const uint8_t* in, size_t size,
                                                 const cipher_facts& key, progress& watch) {
  TINYLIMB_TRY(read_message(header, in, size, watch));
  TINYLIMB_TRY(check_key(header, key));
  return header.size == size ? status::ok : status::wrong_layout;
}

template <class Cipher>
TINYLIMB_MUST_CHECK status check_ciphertexts(const uint8_t* in, size_t from, size_t size, Cipher& cipher) {
  const size_t end = size - message_format::checksum_bytes, step = cipher.facts.ciphertext_bytes;
  for (size_t at = from; at < end; at += step) TINYLIMB_TRY(cipher.check(in + at));
  return status::ok;
}

template <class Cipher>
TINYLIMB_MUST_CHECK status load_message(uint8_t* out, const uint8_t* in, size_t size, Cipher& cipher) {
  metering::summary header;
  TINYLIMB_TRY(accept_message(header, in, size, cipher.facts, cipher.watch()));
  TINYLIMB_TRY(check_ciphertexts(in, message_format::header_bytes, size, cipher));
  if (out != in) copy_bytes(out, in, size);
  return status::ok;
}

// A refused term leaves `total` as it was. Any other failure, once a ciphertext has changed, wipes it.
template <class Cipher>
TINYLIMB_MUST_CHECK status add_message(uint8_t* total, const uint8_t* term, size_t size, Cipher& cipher,
                                       metering::rounds allowed, progress& watch) {
  metering::summary sum, added;
  TINYLIMB_TRY(accept_message(sum, total, size, cipher.facts, watch));
  TINYLIMB_TRY(accept_message(added, term, size, cipher.facts, watch));
  const bool same_origin = same_sender(sum.stamp, added.stamp) && sum.stamp.round == added.stamp.round;
  if (same_origin || equal_bytes_mask(total, term, size) != 0) return status::repeated_message;
  TINYLIMB_TRY(add_header(sum, added, allowed));

  const size_t first = message_format::header_bytes, step = cipher.facts.ciphertext_bytes;
  const size_t end = size - message_format::checksum_bytes;
  TINYLIMB_TRY(check_ciphertexts(term, first + step, size, cipher));
  TINYLIMB_TRY(cipher.add(total + first, term + first));
  for (size_t at = first + step; at < end; at += step) {
    TINYLIMB_TRY(keep_if_ok(cipher.add(total + at, term + at), total, size));
  }
  close_message(total, sum, watch);
  return keep_if_ok(watch.outcome(), total, size);
}

// count · number mod 2^64, without the multiplication helper that a chip may lack.
inline uint64_t times_count(const uint8_t (&number)[8], uint32_t count) {
  uint64_t product = 0;
  for (uint64_t term = get_little_endian<uint64_t>(number); count != 0; count >>= 1, term += term) {
    if (count & 1U) product += term;
  }
  return product;
}

// A plaintext that `count` honest readings cannot add up to is out_of_range.
template <class Cipher>
TINYLIMB_MUST_CHECK status decrypt_message(int64_t* totals, size_t fields, const uint8_t* in, size_t size,
                                           Cipher& cipher, byte_source layout, progress& watch) {
  const cipher_facts& key = cipher.facts;
  metering::summary header;
  field_walk walk;
  TINYLIMB_TRY(accept_message(header, in, size, key, watch));
  TINYLIMB_TRY(walk.start(layout, fields, key));
  if (header.layout_id != walk.layout_id() || header.max_count != walk.max_count())
    return status::wrong_layout;

  const size_t plaintext_bytes = key.plaintext_bits / 8 + 1;
  const auto is_used_up = [&] {
    return reveal(zero_mask<portable<uint8_t>>(cipher.plaintext_end() - plaintext_bytes, plaintext_bytes));
  };
  for (size_t i = 0; i < fields; ++i) {
    watch.tick();
    TINYLIMB_TRY(walk.next(size));
    const uint64_t most = times_count(walk.field.span, header.count);
    if (walk.first_bit == 0) {
      if (i != 0 && !is_used_up()) return status::out_of_range;
      TINYLIMB_TRY(cipher.open(in + walk.end - key.ciphertext_bytes, most));
    }
    const uint64_t sum = declassify(take_field(cipher.plaintext_end(), walk.first_bit, walk.field.bits));
    if (sum > most) return status::out_of_range;
    totals[i] = static_cast<int64_t>(sum + times_count(walk.field.least, header.count));
  }
  if (walk.end + message_format::checksum_bytes != size) return status::invalid_length;
  return is_used_up() ? watch.outcome() : status::out_of_range;
}

}  // namespace detail
}  // namespace tinylimb
