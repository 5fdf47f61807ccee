// The frame of an authenticated message, and what its tag or signature covers:
// docs/formats/authenticated.md.
#pragma once

#include "../sym/cmac.hpp"
#include "../sym/sha256.hpp"
#include "../sym/watched.hpp"
#include "message.hpp"

namespace tinylimb {
namespace metering {

enum class authentication : uint8_t { tag = 1, signature = 2 };

}  // namespace metering

namespace detail {

// What an authenticated message says of itself. None of it is known to be true until its seal, the tag or
// signature, has been checked.
struct envelope {
  enum : uint8_t { magic_0 = message_format::magic_0, magic_1 = 'A', version = 1 };
  enum : uint8_t { is_signed = 0x10, has_count = 0x20, long_sender = 0x40, has_proofs = 0x80 };
  enum offset : uint8_t { at_version = 2, at_flags = 3, at_round = 6, at_sender = 10 };
  static constexpr size_t prefix_bytes = at_round;  // enough to tell the size
  static constexpr size_t longest_header = at_sender + 4 + 4, tag_bytes = 8, signature_bytes = 64;

  uint8_t flags;
  uint32_t body_bytes;
  uint32_t round, sender, count;

  static constexpr size_t seal_bytes(metering::authentication kind) {
    return kind == metering::authentication::tag ? size_t(tag_bytes) : size_t(signature_bytes);
  }

  // `relayed` is the count of a relay's sum, or 0 for a meter's own readings.
  static envelope make(metering::authentication kind, size_t of_body_bytes, uint32_t in_round, uint32_t from,
                       uint32_t relayed) {
    return {uint8_t((kind == metering::authentication::signature ? is_signed : 0) |
                    (relayed != 0 ? has_count : 0) | (from > 0xffff ? long_sender : 0)),
            uint32_t(of_body_bytes), in_round, from, relayed != 0 ? relayed : 1};
  }

  metering::authentication kind() const {
    return (flags & is_signed) != 0 ? metering::authentication::signature : metering::authentication::tag;
  }
  bool is_proven() const { return (flags & has_proofs) != 0; }
  bool is_relayed() const { return (flags & has_count) != 0; }
  size_t sender_bytes() const { return (flags & long_sender) != 0 ? 4 : 2; }
  size_t header_bytes() const { return at_sender + sender_bytes() + (is_relayed() ? 4 : 0); }
  uint32_t size() const { return body_bytes + uint32_t(header_bytes() + seal_bytes(kind())); }
  // Bytes before the seal, of a message that is known to fit in memory.
  size_t covered() const { return header_bytes() + size_t(body_bytes); }

  // Reads prefix_bytes.
  TINYLIMB_MUST_CHECK status read_prefix(const uint8_t* in) {
    if (in[0] != magic_0 || in[1] != magic_1) return status::damaged_message;
    flags = in[at_flags] & 0xf0;
    body_bytes = get_big_endian<uint32_t>(in + at_flags, 3) & (message_format::max_size - 1);
    const bool may_prove = (flags & (is_signed | has_count)) == is_signed;
    if (in[at_version] != version || (is_proven() && !may_prove)) return status::unsupported_version;
    return body_bytes != 0 ? status::ok : status::damaged_message;
  }

  // Reads the rest of the header.
  TINYLIMB_MUST_CHECK status read_origin(const uint8_t* in) {
    round = get_big_endian<uint32_t>(in + at_round);
    sender = get_big_endian<uint32_t>(in + at_sender, sender_bytes());
    count = is_relayed() ? get_big_endian<uint32_t>(in + at_sender + sender_bytes()) : 1;
    const bool is_shortest = (sender > 0xffff) == ((flags & long_sender) != 0);
    return is_shortest && count != 0 ? status::ok : status::damaged_message;
  }

  void write(uint8_t* out) const {
    out[0] = magic_0;
    out[1] = magic_1;
    out[at_version] = version;
    put_big_endian(out + at_flags, body_bytes, 3);
    out[at_flags] |= flags;
    put_big_endian(out + at_round, round);
    put_big_endian(out + at_sender, sender, sender_bytes());
    if (is_relayed()) put_big_endian(out + at_sender + sender_bytes(), count);
  }

  // Whether the body has the size of these ciphertexts, and of a proof if it says so. A proof takes 32 bytes,
  // and at most half as many again as they do.
  bool holds(uint32_t ciphertext_bytes) const {
    if (!is_proven()) return body_bytes == ciphertext_bytes;
    return body_bytes > ciphertext_bytes && body_bytes - ciphertext_bytes <= 32 + ciphertext_bytes / 2;
  }

  // Whether a sender may claim this count. `meters` is the number under a relay, and 0 for a meter.
  TINYLIMB_MUST_CHECK status check_count(uint32_t meters) const {
    return (is_relayed() ? count <= meters : meters == 0) ? status::ok : status::too_many_additions;
  }
};

// What both ends know. The seal covers it, and then the message's own bytes.
struct message_context {
  uint8_t bytes[16];

  void set(metering::scheme scheme, uint32_t key_id, uint32_t layout_id) {
    put_big_endian(bytes, UINT32_C(0x746c6d65));      // "tlme"
    put_big_endian(bytes + 4, UINT32_C(0x74657200));  // "ter"
    bytes[7] = static_cast<uint8_t>(scheme);
    put_big_endian(bytes + 8, key_id);
    put_big_endian(bytes + 12, layout_id);
  }
};

// All that a seal covers.
struct sealed_text {
  const message_context& context;
  byte_view message;

  template <class Hash>
  void feed(Hash& hasher, progress& watch) const {
    hasher.update(context.bytes, sizeof context.bytes);
    if (!watch.is_watched()) return hasher.update(message.data, message.size);
    absorb_watched(hasher, message, watch);
  }

  void digest(uint8_t* out, progress& watch) const {
    sha256 hasher;
    feed(hasher, watch);
    hasher.finish(out);
  }

  TINYLIMB_MUST_CHECK status tag(uint8_t* out, const uint8_t* key, progress& watch) const {
    aes_cmac mac(key);
    uint8_t whole[aes_cmac::tag_size];
    feed(mac, watch);
    mac.finish(whole);
    copy_bytes(out, whole, envelope::tag_bytes);
    wipe(whole, sizeof whole);
    TINYLIMB_DECLASSIFY(out, envelope::tag_bytes);
    return watch.outcome();
  }

  TINYLIMB_MUST_CHECK status check_tag(const uint8_t* claimed, const uint8_t* key, progress& watch) const {
    aes_cmac mac(key);
    feed(mac, watch);
    const status outcome = mac.verify(claimed, envelope::tag_bytes);
    TINYLIMB_TRY(watch.outcome());
    return outcome == status::ok ? outcome : status::forged_message;
  }
};

}  // namespace detail
}  // namespace tinylimb
