// The rules by which a relay on a chip takes its children's messages: docs/formats/authenticated.md.
#pragma once

#include "identity.hpp"
#include "kept_sum.hpp"

namespace tinylimb {
namespace detail {

// An entry of a record of children, before the child's key. docs/formats/roster.md.
struct child_entry {
  uint8_t number[4];
  uint8_t meters[4];  // under it; 0 for a meter
};

// Opens the key and the layout, and checks that their bodies have `body_bytes`.
template <class Key, class Workspace>
TINYLIMB_MUST_CHECK TINYLIMB_NOINLINE status find_context(message_context& context, uint32_t& max_count,
                                                          const Key& key, byte_source layout, size_t fields,
                                                          size_t body_bytes, Workspace& scratch) {
  adapter_of<Key, Workspace> adapter(key, scratch);
  TINYLIMB_TRY(adapter.outcome);
  field_walk walk(adapter.facts, adapter.watch());
  TINYLIMB_TRY(open_layout(walk, layout, fields, body_bytes, adapter));
  context.set(adapter.facts.scheme, adapter.facts.key_id, walk.layout_id());
  max_count = walk.max_count();
  return adapter.watch().outcome();
}

template <class KeyType, size_t BodyBytes, size_t Children>
struct relay_state {
  // What a round starts without.
  struct tally {
    uint32_t terms, count;
    uint8_t heard[(Children + 7) / 8];
  };

  constexpr relay_state() : is_started(false), round{0}, max_count(0), context(), taken(), sum() {}

  TINYLIMB_MUST_CHECK status start(uint32_t new_round, const message_context& new_context, uint32_t limit) {
    if (is_started && new_round < round) return status::wrong_round;
    if (is_started && new_round == round) return is_under(new_context) ? status::ok : status::wrong_round;
    is_started = true;
    round = new_round;
    context = new_context;
    max_count = limit;
    wipe(&taken, sizeof taken);
    return status::ok;
  }

  // Nothing changes until every check has passed.
  template <metering::authentication Kind, class Workspace>
  TINYLIMB_MUST_CHECK status add(byte_source children, const uint8_t* in, size_t size, Workspace& scratch) {
    if (!is_started) return status::wrong_round;
    if (size < envelope::longest_header) return status::invalid_length;
    envelope header;
    TINYLIMB_TRY(header.read_prefix(in));
    if (header.size() != size) return status::invalid_length;
    if (Kind == metering::authentication::tag ? header.body_bytes != BodyBytes : !header.holds(BodyBytes))
      return status::wrong_layout;
    TINYLIMB_TRY(header.read_origin(in));

    record_header table;
    TINYLIMB_TRY(table.load(children, record_kind::children, sealer<Kind>::key_bytes));
    child_entry child;
    size_t index = 0;
    for (children = children + record_header::bytes;; ++index, children = children + table.width()) {
      if (index == Children) return status::unknown_sender;
      read_bytes(reinterpret_cast<uint8_t*>(&child), children, sizeof child);
      children = children + sizeof child;
      if (get_little_endian<uint32_t>(child.number) == header.sender) break;
    }
    if (header.kind() != Kind) return status::forged_message;
    TINYLIMB_TRY(
        sealer<Kind>::check(in + header.covered(), {context, {in, header.covered()}}, children, scratch));

    if (header.round != round) return status::wrong_round;
    TINYLIMB_TRY(header.check_count(get_little_endian<uint32_t>(child.meters)));
    const uint8_t child_bit = uint8_t(1U << index % 8);
    if ((taken.heard[index / 8] & child_bit) != 0) return status::repeated_message;
    if (header.count > max_count - taken.count) return status::too_many_additions;

    const status outcome = sum.add(key, in + header.header_bytes(), taken.terms, scratch);
    if (outcome != status::ok && outcome != status::invalid_ciphertext) wipe(&taken, sizeof taken);
    TINYLIMB_TRY(outcome);
    taken.heard[index / 8] |= child_bit;
    taken.count += header.count;
    ++taken.terms;
    return status::ok;
  }

  template <metering::authentication Kind, class Device, class Workspace>
  TINYLIMB_MUST_CHECK status finish(uint8_t* out, Device& device, Workspace& scratch) const {
    if (taken.terms == 0) return status::invalid_ciphertext;
    outgoing<Kind> sent;
    sent.context = context;
    TINYLIMB_TRY(sent.open(out, BodyBytes, round, taken.count, device));
    TINYLIMB_TRY(sum.write(out + sent.header.header_bytes(), key, taken.terms, scratch));
    return sent.close(out, device, scratch);
  }

  bool is_under(const message_context& other) const {
    return equal_bytes_mask(context.bytes, other.bytes, sizeof context.bytes) != 0;
  }

  bool is_started;
  uint32_t round, max_count;
  message_context context;
  byte_source key;
  tally taken;
  kept_sum<KeyType, BodyBytes> sum;
};

}  // namespace detail
}  // namespace tinylimb
