// Who a device is, and how it seals and checks messages: docs/formats/roster.md.
#pragma once

#include "../../ecdsa.hpp"
#include "../sym/seed_record.hpp"
#include "envelope.hpp"

namespace tinylimb {
namespace detail {

// The slot of a device record that follows the seed's two.
class identity_slot {
 public:
  static constexpr uint8_t place = 2;
  static constexpr size_t size = seed_slot::size, key_bytes = 32;
  enum : uint8_t { kind_bits = 3, own_key = 4, relays = 8 };

  identity_slot() : bytes() {}
  identity_slot(const identity_slot&) = delete;
  ~identity_slot() { wipe(bytes, size); }

  uint8_t traits() const { return declassify(bytes[0]) & 0x0f; }
  metering::authentication kind() const { return metering::authentication(traits() & kind_bits); }
  bool is_relay() const { return (traits() & relays) != 0; }
  bool has_own_key() const { return (traits() & own_key) != 0; }
  uint32_t number() const { return declassify(get_big_endian<uint32_t>(bytes + 1, 3)); }
  uint8_t* key() { return bytes + 4; }
  const uint8_t* key() const { return bytes + 4; }

  // Frames the key.
  void seal(uint8_t of_traits, uint32_t of_number) {
    bytes[0] = uint8_t(current_version << 4 | of_traits);
    put_big_endian(bytes + 1, of_number, 3);
    put_checksum(bytes + checked_bytes);
  }

  // Whether the slot is whole is public.
  TINYLIMB_MUST_CHECK status check() const {
    uint8_t checksum[4];
    put_checksum(checksum);
    if (!reveal(equal_bytes_mask(checksum, bytes + checked_bytes, sizeof checksum)))
      return status::not_enrolled;
    return declassify(bytes[0]) >> 4 == current_version ? status::ok : status::unsupported_version;
  }

  template <class Storage>
  TINYLIMB_MUST_CHECK status read(Storage& storage) {
    const bool done = storage.read(uint8_t(place), bytes, size_t(size));
    keep_stores(bytes);  // as seed_slot does
    return done ? check() : status::storage_failed;
  }

  uint8_t bytes[size];

 private:
  static constexpr uint8_t current_version = 1;
  static constexpr size_t checked_bytes = size - 4;

  // Inverted, so that a seed's slot is never taken for this one.
  void put_checksum(uint8_t* out) const { put_big_endian(out, ~crc32(bytes, checked_bytes)); }
};

// A P-256 key as a record, from the big-endian numbers of a device record or a roster.
class signing_record {
 public:
  static constexpr size_t width = 32, public_bytes = ec_record::bytes(width, false);

  // With no point, which signing does not read.
  static void of_scalar(signing_record& out, const uint8_t* scalar) {
    out.start(true);
    out.put(2, scalar);
  }
  static void of_point(signing_record& out, const uint8_t* x_then_y) {
    out.start(false);
    out.put(0, x_then_y);
    out.put(1, x_then_y + width);
  }

  signing_record() : bytes() {}
  signing_record(const signing_record&) = delete;
  ~signing_record() { wipe(bytes, sizeof bytes); }

  byte_source source() const { return byte_source::ram(bytes); }

  uint8_t bytes[ec_record::bytes(width, true)];

 private:
  void start(bool is_private) {
    ec_record::header_for(curve_header::of(curve_facts<p256>::locate()), is_private).store(bytes);
  }
  void put(size_t place, const uint8_t* number) {
    uint8_t* const out = bytes + record_header::bytes + width * place;
    for (size_t i = 0; i < width; ++i) out[i] = number[width - 1 - i];
  }
};

template <class Group>
TINYLIMB_MUST_CHECK status sign_text(const Group& group, uint8_t* out, const sealed_text& text,
                                     byte_source key) {
  uint8_t digest[sha256::digest_size];
  text.digest(digest, group.memory.watch);
  deterministic_nonces<sha256> nonces;
  reserve_stack<stack_for_signing>();
  return ecdsa_sign(group, out, key, digest, sizeof digest, nonces);
}

template <class Group>
TINYLIMB_MUST_CHECK status check_signed_text(const Group& group, const uint8_t* claimed,
                                             const sealed_text& text, byte_source key) {
  uint8_t digest[sha256::digest_size];
  text.digest(digest, group.memory.watch);
  const status outcome = ecdsa_verify(group, key, digest, sizeof digest, claimed, envelope::signature_bytes);
  return outcome == status::invalid_signature ? status::forged_message : outcome;
}

// What a running device keeps besides its generator. Its key stays in storage.
struct device_state {
  uint32_t latest_round;
  bool has_own_key;
  byte_source own_key;
};

// One for each kind, so that firmware links only the kind that it uses.
//   seal(out, text, identity, state, workspace)
//   check(claimed, text, the child's stored key of key_bytes, workspace)
template <metering::authentication Kind>
struct sealer;

template <>
struct sealer<metering::authentication::tag> {
  static constexpr size_t key_bytes = aes_cmac::key_size;

  template <class Workspace>
  TINYLIMB_MUST_CHECK static status seal(uint8_t* out, const sealed_text& text, const identity_slot& self,
                                         const device_state&, Workspace& scratch) {
    progress watch = access::inside(scratch).watch;
    return text.tag(out, self.key(), watch);
  }

  template <class Workspace>
  TINYLIMB_MUST_CHECK static status check(const uint8_t* claimed, const sealed_text& text, byte_source stored,
                                          Workspace& scratch) {
    progress watch = access::inside(scratch).watch;
    uint8_t key[key_bytes];
    read_bytes(key, stored, sizeof key);
    const status outcome = text.check_tag(claimed, key, watch);
    wipe(key, sizeof key);
    return outcome;
  }
};

template <>
struct sealer<metering::authentication::signature> {
  static constexpr size_t key_bytes = signing_record::public_bytes;

  template <class Workspace>
  TINYLIMB_MUST_CHECK static status seal(uint8_t* out, const sealed_text& text, const identity_slot& self,
                                         const device_state& state, Workspace& scratch) {
    if (self.has_own_key() != state.has_own_key) return status::invalid_key;
    signing_record enrolled;
    signing_record::of_scalar(enrolled, self.key());
    ec_call<p256, typename Workspace::preset, ecdsa_signing_slots> call(scratch);
    return sign_text(call.group, out, text, state.has_own_key ? state.own_key : enrolled.source());
  }

  template <class Workspace>
  TINYLIMB_MUST_CHECK static status check(const uint8_t* claimed, const sealed_text& text, byte_source stored,
                                          Workspace& scratch) {
    ec_call<p256, typename Workspace::preset, ecdsa_verifying_slots> call(scratch);
    return check_signed_text(call.group, claimed, text, stored);
  }
};

// A message on its way out of a device. Its steps are apart, and read the identity anew, so that no key lies
// on the stack under an encryption.
template <metering::authentication Kind>
struct outgoing {
  envelope header;
  message_context context;

  // Writes the header. `relayed` is as in envelope::make.
  template <class Device>
  TINYLIMB_MUST_CHECK TINYLIMB_NOINLINE status open(uint8_t* out, size_t body_bytes, uint32_t round,
                                                    uint32_t relayed, Device& device) {
    identity_slot self;
    TINYLIMB_TRY(self.read(device.storage));
    if (self.kind() != Kind || self.is_relay() != (relayed != 0)) return status::invalid_key;
    if (round < device.state.latest_round) return status::wrong_round;
    header = envelope::make(Kind, body_bytes, round, self.number(), relayed);
    header.write(out);
    return status::ok;
  }

  // Once the body and the context are there.
  template <class Device, class Workspace>
  TINYLIMB_MUST_CHECK TINYLIMB_NOINLINE status close(uint8_t* out, Device& device, Workspace& scratch) const {
    identity_slot self;
    TINYLIMB_TRY(self.read(device.storage));
    TINYLIMB_TRY(sealer<Kind>::seal(out + header.covered(), {context, {out, header.covered()}}, self,
                                    device.state, scratch));
    device.state.latest_round = header.round;
    return status::ok;
  }
};

}  // namespace detail
}  // namespace tinylimb
