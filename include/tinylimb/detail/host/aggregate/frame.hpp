// Checks a message's frame at the speed of a server, and says in words what is wrong with it.
#pragma once

#include <array>
#include <cstdio>
#include <string>

#include "../../metering/rules.hpp"
#include "../refusal.hpp"

namespace tinylimb::detail {

/// crc32, sixteen bytes a step. Its addresses depend on the data, so it is for public bytes only.
inline uint32_t crc32_vartime(const uint8_t* data, size_t bytes) {
  constexpr size_t step = 16;
  // after[k][b] is the register that the byte b, then k zero bytes, leave in a register of zeros.
  static const auto after = [] {
    std::array<std::array<uint32_t, 256>, step> tables{};
    for (size_t b = 0; b < 256; ++b) {
      const uint8_t run[step] = {static_cast<uint8_t>(b)};
      for (size_t k = 0; k < step; ++k) tables[k][b] = ~crc32(run, k + 1, ~uint32_t{0});
    }
    return tables;
  }();
  uint32_t crc = ~uint32_t{0};
  const auto take_step = [&](const uint8_t* block) {
    uint32_t next = 0;
#pragma GCC unroll 16
    for (size_t i = step; i-- != 0;)
      next ^= after[step - 1 - i][block[i] ^ (i < 4 ? crc >> 8 * i & 0xff : 0)];
    crc = next;
  };
  using kernel = native_port::crc32_kernel;
  if (bytes >= 4 * step && kernel::runs_on_this_cpu()) {
    uint8_t rest[step];
    kernel::fold(rest, data, bytes / step);
    crc = 0;
    take_step(rest);
    data += bytes / step * step;
    bytes %= step;
  }
  for (; bytes >= step; bytes -= step, data += step) take_step(data);
  for (; bytes != 0; --bytes) crc = crc >> 8 ^ after[0][(crc ^ *data++) & 0xff];
  return ~crc;
}

inline std::string id_text(uint32_t id) {
  std::array<char, 9> text{};
  std::snprintf(text.data(), text.size(), "%08lx", static_cast<unsigned long>(id));
  return text.data();
}

inline const char* scheme_name(metering::scheme scheme) {
  return scheme == metering::scheme::paillier ? "paillier" : "elgamal";
}

inline void require_whole(size_t size, size_t available) {
  if (available >= size) return;
  throw host::refusal(status::invalid_length, "truncated: " + std::to_string(available) + " of its " +
                                                  std::to_string(size) + " bytes are there");
}

/// Of a frame that ends in one.
inline void require_checksum(const uint8_t* in, size_t size) {
  const size_t covered = size - message_format::checksum_bytes;
  if (crc32_vartime(in, covered) != get_big_endian<uint32_t>(in + covered)) {
    throw host::refusal(status::damaged_message, "damaged or truncated: its checksum is wrong");
  }
}

[[noreturn]] inline void refuse_layout(uint32_t found, uint32_t wanted) {
  if (found == wanted)
    throw host::refusal(status::wrong_layout, "damaged: its length or limit is not that of its layout");
  throw host::refusal(status::wrong_layout,
                      "made for another layout: " + id_text(found) + ", not " + id_text(wanted));
}

/// check_alike, with words for what is wrong with `header`.
inline void require_alike(const metering::summary& model, const metering::summary& header,
                          metering::rounds allowed) {
  const status outcome = check_alike(model, header, allowed);
  if (outcome == status::ok) return;
  if (outcome == status::wrong_layout) refuse_layout(header.layout_id, model.layout_id);
  if (header.spans_rounds)
    throw host::refusal(outcome, "a sum over several rounds, which only an addition across rounds takes");
  throw host::refusal(outcome, "made in another round: " + std::to_string(header.stamp.round) + ", not " +
                                   std::to_string(model.stamp.round));
}

}  // namespace tinylimb::detail
