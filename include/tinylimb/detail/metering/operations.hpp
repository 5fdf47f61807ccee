// Encrypting, adding and decrypting messages, for any scheme. This file knows the frame and the layout. The
// body belongs to the scheme's Adapter, and its parts need not be of one size:
//
//   key_facts facts;
//   size_t body_bytes(size_t plaintexts);
//   status seal(uint8_t* body, field_walk&, Source&);
//       encrypts in place; plaintext i ends at body_bytes(i + 1), and the rest is zeros
//   status check(const uint8_t* body, size_t bytes);
//   status add(uint8_t* body, const uint8_t* term, size_t bytes, bool& changed);
//       refuses a bad term before it changes the body; sets `changed` once it has
//   status open(int64_t* totals, const uint8_t* body, field_walk&, uint32_t count);
//       decrypts, through unpack_totals
#pragma once

#include "../core/workspace.hpp"
#include "packing.hpp"
#include "rules.hpp"

namespace tinylimb {
namespace detail {

// Each scheme specialises this for its keys, as an Adapter made from (key, workspace), with an `outcome`
// and the workspace's `watch()`.
template <class KeyType, class Workspace, class = void>
struct chip_adapter {
  static_assert(sizeof(Workspace) == 0, "metering takes a Paillier or EC-ElGamal key");
};

// Or this, if its adapter depends on more of the key than its type in RAM.
template <class Key, class Workspace, class = void>
struct chip_adapter_for {
  using type = chip_adapter<key_type_of<Key>, Workspace>;
};

template <class Key, class Workspace>
struct checked_adapter {
  static_assert(is_workspace<Workspace>::value, "this argument is not a workspace: the workspace comes last");
  using type = typename chip_adapter_for<Key, Workspace>::type;
};

template <class Key, class Workspace>
using adapter_of = typename checked_adapter<Key, Workspace>::type;

// Opens and measures a layout, whose bodies must have `body_bytes` under this adapter.
template <class Adapter>
TINYLIMB_MUST_CHECK TINYLIMB_INLINE status open_layout(field_walk& walk, byte_source layout, size_t fields,
                                                       size_t body_bytes, const Adapter& adapter) {
  TINYLIMB_TRY(walk.open(layout, fields));
  TINYLIMB_TRY(walk.measure());
  const bool fits = walk.plaintexts() == plaintexts_in(body_bytes + message_format::overhead, adapter);
  return fits ? status::ok : status::invalid_length;
}

// Every reading is checked before anything is encrypted, so a bad one spends no blinder.
template <class Adapter, class Reading, class Source>
TINYLIMB_MUST_CHECK TINYLIMB_INLINE status encrypt_body(uint8_t* body, size_t bytes, Adapter& adapter,
                                                        field_walk& walk, const Reading* readings,
                                                        Source& source) {
  wipe(body, bytes);
  uint8_t outside = 0;
  for (walk.rewind(); walk.next();) {
    outside = uint8_t(outside | pack_reading(body + adapter.body_bytes(walk.plaintexts()), walk.first_bit,
                                             walk.field, readings[walk.index]));
  }
  if (declassify(outside) != 0) return status::out_of_range;
  return adapter.seal(body, walk, source);
}

template <class Adapter, class Reading, class Source>
TINYLIMB_MUST_CHECK status encrypt_message(uint8_t* out, size_t size, Adapter& adapter, byte_source layout,
                                           const Reading* readings, size_t fields,
                                           const metering::stamp& stamp, Source& source, progress& watch) {
  const key_facts& key = adapter.facts;
  field_walk walk(key, watch);
  TINYLIMB_TRY(open_layout(walk, layout, fields, size - message_format::overhead, adapter));
  TINYLIMB_TRY(encrypt_body(body_of(out), size - message_format::overhead, adapter, walk, readings, source));
  close_message(out, {size, key.scheme, key.key_id, walk.layout_id(), stamp, false, 1, walk.max_count()},
                watch);
  return watch.outcome();
}

// Checks the frame and key of a message that fills its `size` bytes.
template <class Adapter>
TINYLIMB_MUST_CHECK status accept_message(metering::summary& header, const uint8_t* in, size_t size,
                                          const Adapter& adapter, progress& watch) {
  TINYLIMB_TRY(read_message(header, in, size, watch));
  TINYLIMB_TRY(check_key(header, adapter));
  return header.size == size ? status::ok : status::wrong_layout;
}

template <class Adapter>
TINYLIMB_MUST_CHECK status load_message(uint8_t* out, const uint8_t* in, size_t size, Adapter& adapter) {
  metering::summary header;
  TINYLIMB_TRY(accept_message(header, in, size, adapter, adapter.watch()));
  TINYLIMB_TRY(adapter.check(body_of(in), size - message_format::overhead));
  if (out != in) copy_bytes(out, in, size);
  return status::ok;
}

// A refused term leaves `total` as it was. Any other failure, once the body has changed, wipes it.
template <class Adapter>
TINYLIMB_MUST_CHECK status add_message(uint8_t* total, const uint8_t* term, size_t size, Adapter& adapter,
                                       metering::rounds allowed, progress& watch) {
  metering::summary sum, added;
  TINYLIMB_TRY(accept_message(sum, total, size, adapter, watch));
  TINYLIMB_TRY(accept_message(added, term, size, adapter, watch));
  const bool same_origin = same_sender(sum.stamp, added.stamp) && sum.stamp.round == added.stamp.round;
  if (same_origin || equal_bytes_mask(total, term, size) != 0) return status::repeated_message;
  TINYLIMB_TRY(add_header(sum, added, allowed));

  bool changed = false;
  status outcome = adapter.add(body_of(total), body_of(term), size - message_format::overhead, changed);
  if (outcome == status::ok) {
    close_message(total, sum, watch);
    outcome = watch.outcome();
  }
  return changed ? keep_if_ok(outcome, total, size) : outcome;
}

// For a message whose frame and key are right. `more` goes to the adapter.
template <class Adapter, class... More>
TINYLIMB_MUST_CHECK status open_message(int64_t* totals, size_t fields, const metering::summary& header,
                                        const uint8_t* in, Adapter& adapter, byte_source layout,
                                        progress& watch, const More&... more) {
  field_walk walk(adapter.facts, watch);
  TINYLIMB_TRY(walk.open(layout, fields));
  if (header.layout_id != walk.layout_id() || header.max_count != walk.max_count())
    return status::wrong_layout;
  TINYLIMB_TRY(walk.measure());
  if (walk.plaintexts() != plaintexts_in(header.size, adapter)) return status::invalid_length;
  TINYLIMB_TRY(adapter.open(totals, body_of(in), walk, header.count, more...));
  return watch.outcome();
}

template <class Adapter>
TINYLIMB_MUST_CHECK status decrypt_message(int64_t* totals, size_t fields, const uint8_t* in, size_t size,
                                           Adapter& adapter, byte_source layout, progress& watch) {
  metering::summary header;
  TINYLIMB_TRY(accept_message(header, in, size, adapter, watch));
  return open_message(totals, fields, header, in, adapter, layout, watch);
}

}  // namespace detail
}  // namespace tinylimb
