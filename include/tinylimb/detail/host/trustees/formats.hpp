// The frames of a trustee's journal and of its parts: docs/formats/trustees.md.
#pragma once

#include "../aggregate/frame.hpp"

namespace tinylimb::detail {

/// Both start with two marks, a version, the trustee's number and the committee's identifier.
struct trustee_frame {
  enum : uint8_t { journal_mark = 'J', part_mark = 'P', version = 1 };
  enum offset : uint8_t { at_version = 2, at_trustee = 3, at_committee = 4, after_committee = 36 };

  static std::vector<uint8_t> start(uint8_t mark, unsigned trustee,
                                    const std::array<uint8_t, 32>& committee) {
    std::vector<uint8_t> out(after_committee);
    out[0] = message_format::magic_0;
    out[1] = mark;
    out[at_version] = version;
    out[at_trustee] = static_cast<uint8_t>(trustee);
    std::copy(committee.begin(), committee.end(), &out[at_committee]);
    return out;
  }

  /// Refuses another mark or version, and fewer than `least` bytes.
  static void require_start(const uint8_t* in, size_t size, size_t least, uint8_t mark) {
    const std::string what = mark == journal_mark ? "a trustee's journal" : "a trustee's part";
    if (size < 3 || in[0] != message_format::magic_0 || in[1] != mark)
      throw host::refusal(status::damaged_message, "not " + what + ", or one whose start is damaged");
    if (in[at_version] != version) {
      throw host::refusal(status::unsupported_version, what + " of format version " +
                                                           std::to_string(in[at_version]) +
                                                           ", which this release does not read");
    }
    require_whole(least, size);
  }

  /// The first four bytes of the identifier, by which people know a committee.
  static std::string short_id(const uint8_t* id) { return id_text(get_big_endian<uint32_t>(id)); }
};

struct journal_format : trustee_frame {
  static constexpr size_t at_count = after_committee, header_bytes = at_count + 8;
  static constexpr size_t at_group = 4, at_sum = 36, entry_bytes = 72;
};

struct part_format : trustee_frame {
  static constexpr size_t at_size = after_committee, at_group_bytes = at_size + 4,
                          at_group = at_group_bytes + 2;
  static constexpr size_t max_size = size_t{4} << 20;
};

}  // namespace tinylimb::detail
