// Private metering in firmware: readings into messages, and messages into sums, with Paillier or EC-ElGamal.
// `tinylimb header --layout` writes the key, the layout and the message type. See docs/api/metering.md.
#pragma once

#include "detail/metering/elgamal_adapter.hpp"
#include "detail/metering/paillier_adapter.hpp"

namespace tinylimb {
namespace metering {

// It exists only as in_flash<layout<Fields>, ...>, from `tinylimb header`.
template <size_t Fields>
class layout;

// The bytes that go over the wire. Receive into data().
template <size_t Bytes>
class message {
  static_assert(Bytes > detail::message_format::overhead, "a message is longer than its header");

 public:
  constexpr message() : bytes_() {}

  uint8_t* data() { return bytes_; }
  const uint8_t* data() const { return bytes_; }
  static constexpr size_t size() { return Bytes; }

 private:
  uint8_t bytes_[Bytes];
};

// Each reading is an integer, in units of its field's last decimal. Constant time in the readings.
// `source` is a source of randomness, or prepared blinders: an array with one for each ciphertext, or a
// single one. A reading out of range spends none. After a failure the message is all zeros.
template <size_t Bytes, class Key, size_t Fields, class Record, class Reading, size_t Readings, class Source,
          class Workspace>
TINYLIMB_MUST_CHECK status encrypt(message<Bytes>& out, const Key& key,
                                   const in_flash<layout<Fields>, Record>& shape,
                                   const Reading (&readings)[Readings], const stamp& origin, Source& source,
                                   Workspace& scratch) {
  static_assert(Readings == Fields, "there must be one reading for each field of the layout");
  detail::adapter_of<Key, Workspace> adapter(key, scratch);
  status outcome = adapter.outcome;
  if (outcome == status::ok) {
    outcome = detail::encrypt_message(out.data(), Bytes, adapter, detail::access::record(shape), readings,
                                      Fields, origin, source, adapter.watch());
  }
  return detail::keep_if_ok(outcome, out.data(), Bytes);
}

// The same for readings that come by pointer, as from C. `count` must be the layout's number of fields.
template <size_t Bytes, class Key, size_t Fields, class Record, class Reading, class Source, class Workspace>
TINYLIMB_MUST_CHECK status encrypt(message<Bytes>& out, const Key& key,
                                   const in_flash<layout<Fields>, Record>& shape, const Reading* readings,
                                   size_t count, const stamp& origin, Source& source, Workspace& scratch) {
  if (count != Fields) return detail::keep_if_ok(status::invalid_length, out.data(), Bytes);
  return encrypt(out, key, shape, *reinterpret_cast<const Reading(*)[Fields]>(readings), origin, source,
                 scratch);
}

// Checks a received message as add checks a term, and copies it, so that a sum can start from it. `bytes` may
// be out.data(). After a failure the message is all zeros.
template <size_t Bytes, class Key, class Workspace>
TINYLIMB_MUST_CHECK status load(message<Bytes>& out, const Key& key, const uint8_t* bytes, size_t size,
                                Workspace& scratch) {
  detail::adapter_of<Key, Workspace> adapter(key, scratch);
  status outcome = size == Bytes ? adapter.outcome : status::invalid_length;
  if (outcome == status::ok) outcome = detail::load_message(out.data(), bytes, Bytes, adapter);
  return detail::keep_if_ok(outcome, out.data(), Bytes);
}

// total += term. A sum starts by loading its first term. A term that is damaged, repeated, one too many,
// or for another key, layout or round leaves the total as it was. A cancellation may wipe it.
template <size_t Bytes, class Key, class Workspace>
TINYLIMB_MUST_CHECK status add(message<Bytes>& total, const Key& key, const message<Bytes>& term,
                               Workspace& scratch, rounds allowed = rounds::same) {
  detail::adapter_of<Key, Workspace> adapter(key, scratch);
  TINYLIMB_TRY(adapter.outcome);
  return detail::add_message(total.data(), term.data(), Bytes, adapter, allowed, adapter.watch());
}

// Needs the private key. After a failure the totals are zero.
template <size_t Totals, class Key, size_t Fields, class Record, size_t Bytes, class Workspace>
TINYLIMB_MUST_CHECK status decrypt(int64_t (&totals)[Totals], const Key& key,
                                   const in_flash<layout<Fields>, Record>& shape, const message<Bytes>& in,
                                   Workspace& scratch) {
  static_assert(Totals == Fields, "there must be one total for each field of the layout");
  detail::adapter_of<Key, Workspace> adapter(key, scratch);
  status outcome = adapter.outcome;
  if (outcome == status::ok) {
    outcome = detail::decrypt_message(totals, Fields, in.data(), Bytes, adapter,
                                      detail::access::record(shape), adapter.watch());
  }
  return detail::keep_if_ok(outcome, totals, sizeof totals);
}

// Checks the message that starts these bytes, with no key. status::invalid_length means that more are needed.
TINYLIMB_MUST_CHECK inline status inspect(summary& out, const uint8_t* bytes, size_t size) {
  detail::progress unwatched;
  return detail::keep_if_ok(detail::read_message(out, bytes, size, unwatched), &out, sizeof out);
}

}  // namespace metering
}  // namespace tinylimb
