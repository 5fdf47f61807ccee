// Authenticated metering in firmware: an enrolled meter's messages, and a relay that checks and adds them.
// See docs/api/authenticated.md.
#pragma once

#include "detail/metering/outbox.hpp"
#include "detail/metering/relay.hpp"
#include "metering.hpp"
#include "random.hpp"

namespace tinylimb {
namespace metering {

// A device record is three slots of seed_slot_size: a seed record, then the device's number and key.
constexpr size_t device_record_size = seed_record_size + detail::identity_slot::size;

// An enrolled device, from the record that `tinylimb enrol` wrote. It is also a device_random. Storage is as
// for that, with a slot 2 that is only read.
template <class Storage>
class device : public device_random<Storage> {
 public:
  constexpr explicit device(Storage& storage) : device_random<Storage>(storage), inside_{storage, {}} {}

  // For a device that was enrolled by its public key: the P-256 private key, which must outlive its use.
  template <class Key>
  void sign_with(const Key& key) {
    inside_.state.own_key = detail::private_record_on<p256>(key);
    inside_.state.has_own_key = true;
  }

 private:
  friend struct detail::access;
  struct contents {
    Storage& storage;
    detail::device_state state;
  } inside_;
};

// The bytes that go over the air. Plain is the message type of the generated header.
template <class Plain, authentication Kind = authentication::tag>
class authenticated : public detail::sealed_bytes<detail::body_bytes_of<Plain>(), Kind> {};

// As the plain encrypt, from an enrolled meter. A round before the device's latest is refused.
template <class Plain, authentication Kind, class Key, size_t Fields, class Record, class Reading,
          size_t Readings, class Storage, class Source, class Workspace>
TINYLIMB_MUST_CHECK status encrypt(authenticated<Plain, Kind>& out, const Key& key,
                                   const in_flash<layout<Fields>, Record>& shape,
                                   const Reading (&readings)[Readings], uint32_t in_round,
                                   device<Storage>& meter, Source& source, Workspace& scratch) {
  static_assert(Readings == Fields, "there must be one reading for each field of the layout");
  constexpr size_t body_bytes = detail::body_bytes_of<Plain>();
  detail::outgoing<Kind> sent;
  status outcome = sent.open(out.data(), body_bytes, in_round, 0, detail::access::inside(meter));
  if (outcome == status::ok) {
    outcome = detail::fill_body(out.data(), body_bytes, sent, key, detail::access::record(shape), readings,
                                source, scratch);
  }
  if (outcome == status::ok) outcome = sent.close(out.data(), detail::access::inside(meter), scratch);
  return detail::keep_if_ok(outcome, out.data(), out.capacity());
}

// With the device's own randomness.
template <class Plain, authentication Kind, class Key, class Layout, class Readings, class Storage,
          class Workspace>
TINYLIMB_MUST_CHECK TINYLIMB_INLINE status encrypt(authenticated<Plain, Kind>& out, const Key& key,
                                                   const Layout& shape, const Readings& readings,
                                                   uint32_t in_round, device<Storage>& meter,
                                                   Workspace& scratch) {
  return encrypt(out, key, shape, readings, in_round, meter, meter, scratch);
}

// A signed EC-ElGamal message with a proof that the meter knows its nonces, which trustees need. It has the
// members of `authenticated`, and also receives a signed message without a proof.
template <class KeyType, class Plain>
class proven
    : public detail::sealed_bytes<detail::proven_body<KeyType, Plain>::bytes, authentication::signature> {};

// As above. It takes no blinders, which do not keep their nonces.
template <class KeyType, class Plain, class Key, size_t Fields, class Record, class Reading, size_t Readings,
          class Storage, class Random, class Workspace>
TINYLIMB_MUST_CHECK status encrypt(proven<KeyType, Plain>& out, const Key& key,
                                   const in_flash<layout<Fields>, Record>& shape,
                                   const Reading (&readings)[Readings], uint32_t in_round,
                                   device<Storage>& meter, Random& random, Workspace& scratch) {
  static_assert(Readings == Fields, "there must be one reading for each field of the layout");
  static_assert(detail::is_same<KeyType, detail::key_type_of<Key>>::value,
                "the message is for another key type");
  using body = detail::proven_body<KeyType, Plain>;
  detail::outgoing<authentication::signature> sent;
  status outcome = sent.open(out.data(), body::bytes, in_round, 0, detail::access::inside(meter));
  if (outcome == status::ok) {
    outcome = body::fill(out.data(), sent, key, detail::access::record(shape), readings,
                         detail::random_source::of(random), scratch);
  }
  if (outcome == status::ok) outcome = sent.close(out.data(), detail::access::inside(meter), scratch);
  return detail::keep_if_ok(outcome, out.data(), out.capacity());
}

template <class KeyType, class Plain, class Key, class Layout, class Readings, class Storage, class Workspace>
TINYLIMB_MUST_CHECK TINYLIMB_INLINE status encrypt(proven<KeyType, Plain>& out, const Key& key,
                                                   const Layout& shape, const Readings& readings,
                                                   uint32_t in_round, device<Storage>& meter,
                                                   Workspace& scratch) {
  return encrypt(out, key, shape, readings, in_round, meter, meter, scratch);
}

// A relay's children and their keys. It exists only as in_flash<children<...>, ...>, from `tinylimb enrol`.
template <size_t Count, authentication Kind>
class children;

// One round's sum at a relay, and a bit for each child that is in it.
template <class KeyType, class Plain, size_t Children>
class relay {
 public:
  constexpr relay() : inside_() {}

  // Of meters.
  uint32_t count() const { return inside_.taken.count; }
  bool has_all() const { return inside_.taken.terms == Children; }

 private:
  friend struct detail::access;
  detail::relay_state<KeyType, detail::body_bytes_of<Plain>(), Children> inside_;
};

// Serves a relay with tags, and has no room for the tables that only encrypting needs.
template <class KeyType, class Plain, class Preset = fast>
using relay_workspace = detail::workspace<
    Preset, detail::kept_sum<KeyType, detail::body_bytes_of<Plain>()>::template least_limbs<Preset>()>;

// Empties the sum for a later round; for the round that it is in, does nothing. The key must outlive the
// round.
template <class KeyType, class Plain, size_t Children, class Key, size_t Fields, class Record,
          class Workspace>
TINYLIMB_MUST_CHECK status start(relay<KeyType, Plain, Children>& sum, const Key& key,
                                 const in_flash<layout<Fields>, Record>& shape, uint32_t in_round,
                                 Workspace& scratch) {
  static_assert(detail::is_same<KeyType, detail::key_type_of<Key>>::value,
                "the relay is for another key type");
  detail::message_context context;
  uint32_t max_count = 0;
  TINYLIMB_TRY(detail::find_context(context, max_count, key, detail::access::record(shape), Fields,
                                    detail::body_bytes_of<Plain>(), scratch));
  TINYLIMB_TRY(detail::access::inside(sum).start(in_round, context, max_count));
  detail::access::inside(sum).key = detail::access::record(key);
  return status::ok;
}

// Checks a child's message and adds it. A refusal changes nothing; a cancellation may empty the sum.
template <class KeyType, class Plain, size_t Children, authentication Kind, class Record, class Workspace>
TINYLIMB_MUST_CHECK status add(relay<KeyType, Plain, Children>& sum,
                               const in_flash<children<Children, Kind>, Record>& senders,
                               const uint8_t* bytes, size_t size, Workspace& scratch) {
  return detail::access::inside(sum).template add<Kind>(detail::access::record(senders), bytes, size,
                                                        scratch);
}

// The sum so far, of at least one child, as a message from this relay. After a failure it is all zeros.
template <class Plain, authentication Kind, class KeyType, size_t Children, class Storage, class Workspace>
TINYLIMB_MUST_CHECK status finish(authenticated<Plain, Kind>& out, const relay<KeyType, Plain, Children>& sum,
                                  device<Storage>& self, Workspace& scratch) {
  const status outcome =
      detail::access::inside(sum).template finish<Kind>(out.data(), detail::access::inside(self), scratch);
  return detail::keep_if_ok(outcome, out.data(), out.capacity());
}

}  // namespace metering
}  // namespace tinylimb
