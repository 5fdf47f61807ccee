// A message's frame and header, which need no key: docs/formats/message.md.
#pragma once

#include "../core/bytes.hpp"
#include "../core/crc32.hpp"
#include "../core/status.hpp"
#include "../core/workspace.hpp"

namespace tinylimb {
namespace metering {

enum class scheme : uint8_t { paillier = 1, elgamal = 2 };

// Whether messages of different rounds may be added, as for a bill.
enum class rounds : uint8_t { same, any };

// When a message was made, and optionally by whom.
struct stamp {
  constexpr stamp() : stamp(0) {}
  constexpr stamp(uint32_t in_round) : round{in_round}, has_sender{false}, sender{0} {}
  constexpr stamp(uint32_t in_round, uint64_t from) : round{in_round}, has_sender{true}, sender{from} {}

  uint32_t round;
  bool has_sender;
  uint64_t sender;
};

// All that a message says in the clear.
struct summary {
  size_t size;  // of the whole message, in bytes
  metering::scheme scheme;
  uint32_t key_id;
  uint32_t layout_id;
  metering::stamp stamp;  // of a sum: the earliest round, and the sender if all its terms have the same
  bool spans_rounds;
  uint32_t count;
  uint32_t max_count;
};

}  // namespace metering

namespace detail {

struct message_format {
  enum : uint8_t { magic_0 = 0x9d, magic_1 = 'M', version = 1 };
  enum : uint8_t { has_sender = 1, spans_rounds = 2 };
  enum offset : uint8_t {
    at_version = 2,
    at_scheme = 3,
    at_flags = 4,
    at_size = 5,
    at_key_id = 8,
    at_layout_id = 12,
    at_round = 16,
    at_sender = 20,
    at_count = 28,
    at_max_count = 32,
  };
  static constexpr size_t header_bytes = 36;
  static constexpr size_t checksum_bytes = 4;
  static constexpr size_t overhead = header_bytes + checksum_bytes;
  static constexpr uint32_t max_size = UINT32_C(1) << 20;
};

// Reads header_bytes bytes. Nothing is known to be true until the checksum has been checked.
TINYLIMB_MUST_CHECK inline status read_header(metering::summary& header, const uint8_t* in) {
  using format = message_format;
  if (in[0] != format::magic_0 || in[1] != format::magic_1) return status::damaged_message;
  if (in[format::at_version] != format::version) return status::unsupported_version;
  const uint8_t flags = in[format::at_flags];
  const uint32_t size = get_big_endian<uint32_t>(in + format::at_size, 3);
  header.size = static_cast<size_t>(size);
  header.scheme = static_cast<metering::scheme>(in[format::at_scheme]);
  header.key_id = get_big_endian<uint32_t>(in + format::at_key_id);
  header.layout_id = get_big_endian<uint32_t>(in + format::at_layout_id);
  header.stamp.round = get_big_endian<uint32_t>(in + format::at_round);
  header.stamp.has_sender = (flags & format::has_sender) != 0;
  header.stamp.sender = get_big_endian<uint64_t>(in + format::at_sender);
  header.spans_rounds = (flags & format::spans_rounds) != 0;
  header.count = get_big_endian<uint32_t>(in + format::at_count);
  header.max_count = get_big_endian<uint32_t>(in + format::at_max_count);
  const bool framed = size > format::overhead && size <= format::max_size && header.size == size;
  const bool known =
      flags <= (format::has_sender | format::spans_rounds) &&
      (header.scheme == metering::scheme::paillier || header.scheme == metering::scheme::elgamal);
  const bool one_reading = header.stamp.has_sender && !header.spans_rounds;  // a sender counts once a round
  const bool counted =
      header.count != 0 && header.count <= (one_reading ? 1 : header.max_count) && header.max_count != 0;
  return framed && known && counted ? status::ok : status::damaged_message;
}

// A chip takes up to 300 cycles a byte, and a message may have thousands.
inline uint32_t message_checksum(const uint8_t* message, size_t covered, progress& watch) {
  uint32_t crc = 0;
  while (covered != 0) {
    const size_t piece = smaller(covered, 256);
    watch.tick();
    crc = crc32(message, piece, crc);
    message += piece;
    covered -= piece;
  }
  return crc;
}

// Reads the header of the message that starts the `available` bytes, and checks its checksum.
TINYLIMB_MUST_CHECK inline status read_message(metering::summary& header, const uint8_t* in, size_t available,
                                               progress& watch) {
  if (available < message_format::header_bytes) return status::invalid_length;
  TINYLIMB_TRY(read_header(header, in));
  if (header.size > available) return status::invalid_length;
  const size_t covered = header.size - message_format::checksum_bytes;
  const uint32_t checksum = message_checksum(in, covered, watch);
  return checksum == get_big_endian<uint32_t>(in + covered) ? watch.outcome() : status::damaged_message;
}

// Puts the header and the checksum round the body.
inline void close_message(uint8_t* out, const metering::summary& header, progress& watch) {
  using format = message_format;
  out[0] = format::magic_0;
  out[1] = format::magic_1;
  out[format::at_version] = format::version;
  out[format::at_scheme] = static_cast<uint8_t>(header.scheme);
  out[format::at_flags] = uint8_t((header.stamp.has_sender ? format::has_sender : 0) |
                                  (header.spans_rounds ? format::spans_rounds : 0));
  put_big_endian(out + format::at_size, header.size, 3);
  put_big_endian(out + format::at_key_id, header.key_id);
  put_big_endian(out + format::at_layout_id, header.layout_id);
  put_big_endian(out + format::at_round, header.stamp.round);
  put_big_endian(out + format::at_sender, header.stamp.has_sender ? header.stamp.sender : uint64_t(0));
  put_big_endian(out + format::at_count, header.count);
  put_big_endian(out + format::at_max_count, header.max_count);
  const size_t covered = header.size - format::checksum_bytes;
  put_big_endian(out + covered, message_checksum(out, covered, watch));
}

inline void close_message(uint8_t* out, const metering::summary& header) {
  progress unwatched;
  close_message(out, header, unwatched);
}

// What lies between the header and the checksum, and belongs to the scheme's adapter.
template <class Byte>
Byte* body_of(Byte* message) {
  return message + message_format::header_bytes;
}

template <class Message>
constexpr size_t body_bytes_of() {
  return Message::size() - message_format::overhead;
}

}  // namespace detail
}  // namespace tinylimb
