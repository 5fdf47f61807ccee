// The frames that stand beside a plain message's in a file: docs/formats/authenticated.md.
#pragma once

#include <cstring>
#include <string_view>

#include "../../metering/envelope.hpp"
#include "frame.hpp"

namespace tinylimb::host {

enum class message_form : uint8_t { plain, with_tag, with_signature, roster_sum };

}  // namespace tinylimb::host

namespace tinylimb::detail {

using roster_id = std::array<uint8_t, 16>;

/// A roster's sum: a header, its senders, a plain message, and a checksum. The sum of all has a bit for each
/// device. That of one group or sender has its name, and a list of numbers.
struct roll_header {
  enum scope_mark : uint8_t { of_all = 'S', of_group = 'G', of_sender = 'D' };
  enum : uint8_t { version = 1, number_bytes = 3 };
  enum offset : uint8_t { at_version = 2, at_size = 3, at_roster = 7, at_devices = 23, at_bits = 27 };
  enum list_offset : uint8_t { at_name_bytes = 27, at_name = 29 };
  static constexpr uint32_t max_devices = (uint32_t{1} << 24) - 1, max_listed = uint32_t{1} << 20;

  uint8_t scope;
  uint16_t name_bytes;
  uint32_t size, devices;

  static bool is_mark(uint8_t byte) { return byte == of_all || byte == of_group || byte == of_sender; }

  size_t at_list() const { return at_name + size_t{name_bytes}; }
  size_t at_message() const {
    return scope == of_all ? at_bits + (size_t{devices} + 7) / 8 : at_list() + size_t{devices} * number_bytes;
  }
  size_t message_size() const { return size - at_message() - message_format::checksum_bytes; }
  std::string_view name(const uint8_t* frame) const {
    return {reinterpret_cast<const char*>(frame) + at_name, name_bytes};
  }

  [[nodiscard]] status read(const uint8_t* in) {
    if (in[0] != message_format::magic_0 || !is_mark(in[1])) return status::damaged_message;
    if (in[at_version] != version) return status::unsupported_version;
    scope = in[1];
    size = get_big_endian<uint32_t>(in + at_size);
    devices = get_big_endian<uint32_t>(in + at_devices);
    name_bytes = scope == of_all ? 0 : get_big_endian<uint16_t>(in + at_name_bytes);
    const bool framed = devices <= (scope == of_all ? max_devices : max_listed) &&
                        size > at_message() + message_format::overhead &&
                        message_size() <= message_format::max_size;
    return framed ? status::ok : status::damaged_message;
  }
};

/// What the start of a frame of any form says.
struct frame_header {
  host::message_form form;
  size_t size;
  metering::summary plain;
  envelope sealed;
  roll_header roll;

  bool is_sealed() const {
    return form == host::message_form::with_tag || form == host::message_form::with_signature;
  }

  /// Reads message_format::header_bytes, than which no frame is shorter.
  [[nodiscard]] status read(const uint8_t* in) {
    if (in[1] == envelope::magic_1) {
      TINYLIMB_TRY(sealed.read_prefix(in));
      const bool is_tagged = sealed.kind() == metering::authentication::tag;
      form = is_tagged ? host::message_form::with_tag : host::message_form::with_signature;
      size = sealed.size();
      return sealed.read_origin(in);
    }
    const bool is_roll = roll_header::is_mark(in[1]);
    TINYLIMB_TRY(is_roll ? roll.read(in) : read_header(plain, in));
    form = is_roll ? host::message_form::roster_sum : host::message_form::plain;
    size = is_roll ? roll.size : plain.size;
    return status::ok;
  }
};

inline bool starts_frame(const uint8_t* in, size_t available) {
  return available != 0 && in[0] == message_format::magic_0 &&
         (available == 1 || in[1] == message_format::magic_1 || in[1] == envelope::magic_1 ||
          roll_header::is_mark(in[1]));
}

inline frame_header parse_frame_header(const uint8_t* in, size_t available) {
  if (!starts_frame(in, available))
    throw host::refusal(status::damaged_message, "not a message, or one whose start is damaged");
  if (available < message_format::header_bytes)
    throw host::refusal(status::invalid_length, "truncated inside its header");
  frame_header header{};
  const status outcome = header.read(in);
  if (outcome == status::unsupported_version) {
    const unsigned version = in[message_format::at_version];
    const std::string what =
        version != 1 ? "of format version " + std::to_string(version) : "with proofs and a tag or a count";
    throw host::refusal(outcome, "damaged, or " + what + ", which this release does not read");
  }
  if (outcome != status::ok) throw host::refusal(outcome, "damaged: its header is impossible");
  return header;
}

/// Refuses a frame that is not whole, or whose checksum is wrong. Returns what it says in the clear: for a
/// roster's sum, of the message inside.
inline metering::summary check_whole(const frame_header& header, const uint8_t* in, size_t available) {
  require_whole(header.size, available);
  if (header.is_sealed()) {
    const envelope& sealed = header.sealed;
    return {header.size, {}, 0, 0, {sealed.round, sealed.sender}, false, sealed.count, 0};
  }
  require_checksum(in, header.size);
  if (header.form == host::message_form::plain) return header.plain;
  const uint8_t* const inside = in + header.roll.at_message();
  metering::summary sum{};
  if (read_header(sum, inside) != status::ok || sum.size != header.roll.message_size() ||
      sum.stamp.has_sender)
    throw host::refusal(status::damaged_message, "damaged: the message inside it is impossible");
  require_checksum(inside, sum.size);
  return sum;
}

/// Whether an authenticated message could start inside this one, as it does if this one was cut short.
inline bool may_hide_another(const uint8_t* in, size_t size) {
  const uint8_t* const end = in + size;
  while ((in = static_cast<const uint8_t*>(std::memchr(in + 1, envelope::magic_0, size_t(end - in - 1))))) {
    if (in + 1 == end || in[1] == envelope::magic_1) return true;
  }
  return false;
}

/// A frame, and where its parts lie.
struct message_frame {
  frame_header header;
  const uint8_t* start;
  bool is_vouched = false;  // its seal has been found right

  const uint8_t* message() const {
    return header.form == host::message_form::roster_sum ? start + header.roll.at_message() : start;
  }
  const uint8_t* body() const {
    return header.is_sealed() ? start + header.sealed.header_bytes() : body_of(message());
  }
};

/// Of a frame that fills its `size` bytes. Sets `summary` as check_whole gives it.
inline message_frame parse_frame(metering::summary& summary, const uint8_t* in, size_t size) {
  const frame_header header = parse_frame_header(in, size);
  summary = check_whole(header, in, size);
  if (header.size != size) throw host::refusal(status::invalid_length, "other bytes follow the message");
  return {header, in};
}

inline void refuse_if_sealed(const frame_header& header) {
  if (header.is_sealed()) {
    throw host::refusal(status::invalid_argument,
                        "an authenticated message, which only an addition with its roster takes");
  }
}

inline void require_plain(const frame_header& header) {
  refuse_if_sealed(header);
  if (header.form != host::message_form::plain) {
    throw host::refusal(status::invalid_argument,
                        "a roster's sum, which an addition with that roster takes only as an earlier sum");
  }
}

/// The header of a plain message that fills its `size` bytes.
inline metering::summary parse_message(const uint8_t* in, size_t size) {
  metering::summary summary{};
  require_plain(parse_frame(summary, in, size).header);
  return summary;
}

/// What stands before a sum that takes only a roster's authenticated messages. Each refuses by throwing.
class gatekeeper {
 public:
  virtual ~gatekeeper() = default;
  /// These four may run on several threads at once.
  /// Checks the seals of screened messages together, where that is quicker, and marks some of the right ones.
  virtual void vouch_for(const std::vector<message_frame*>& messages) const = 0;
  virtual void screen(const frame_header& header) const = 0;
  virtual void check_seal(const message_frame& message) const = 0;
  /// Checks the seal, the round and the route, and gives the header that a plain message would have.
  virtual metering::summary identify(const message_frame& message) const = 0;

  virtual void require_absent(uint64_t sender) const = 0;
  virtual void mark_present(uint64_t sender) = 0;
};

}  // namespace tinylimb::detail
