// Which messages may be added, and the header of their sum: docs/formats/message.md. A relay and the host's
// adder both go by these.
#pragma once

#include "message.hpp"

namespace tinylimb {
namespace detail {

// How many plaintexts a message of `size` bytes holds, or 0 if the adapter makes none of that size.
template <class Adapter>
size_t plaintexts_in(size_t size, const Adapter& adapter) {
  size_t count = 1;
  while (adapter.body_bytes(count) < size - message_format::overhead) ++count;
  return adapter.body_bytes(count) == size - message_format::overhead && adapter.facts.takes(count) ? count
                                                                                                    : 0;
}

template <class Adapter>
TINYLIMB_MUST_CHECK status check_key(const metering::summary& header, const Adapter& adapter) {
  if (header.scheme != adapter.facts.scheme || header.key_id != adapter.facts.key_id)
    return status::wrong_key;
  return plaintexts_in(header.size, adapter) != 0 ? status::ok : status::damaged_message;
}

inline bool same_sender(const metering::stamp& a, const metering::stamp& b) {
  return a.has_sender && b.has_sender && a.sender == b.sender;
}

// Whether two messages for one key are of a kind that can be added.
TINYLIMB_MUST_CHECK inline status check_alike(const metering::summary& a, const metering::summary& b,
                                              metering::rounds allowed) {
  if (a.layout_id != b.layout_id || a.max_count != b.max_count || a.size != b.size)
    return status::wrong_layout;
  const bool one_round = a.stamp.round == b.stamp.round && !a.spans_rounds && !b.spans_rounds;
  return one_round || allowed == metering::rounds::any ? status::ok : status::wrong_round;
}

// Makes `total` the header of the sum, or leaves it as it was.
TINYLIMB_MUST_CHECK inline status add_header(metering::summary& total, const metering::summary& term,
                                             metering::rounds allowed) {
  TINYLIMB_TRY(check_alike(total, term, allowed));
  if (term.count > total.max_count - total.count) return status::too_many_additions;
  total.count += term.count;
  total.spans_rounds = total.spans_rounds || term.spans_rounds || total.stamp.round != term.stamp.round;
  total.stamp.has_sender = same_sender(total.stamp, term.stamp);
  if (term.stamp.round < total.stamp.round) total.stamp.round = term.stamp.round;
  return status::ok;
}

}  // namespace detail
}  // namespace tinylimb
