// Writing and describing bundles: docs/formats/bundle.md.
#pragma once

#include "../../../host/metering.hpp"
#include "../../bundle/frame.hpp"
#include "flash_key.hpp"

namespace tinylimb::detail {

/// From its header alone, so the start of the file will do.
inline std::string describe_bundle(std::string_view start) {
  using frame = bundle_frame;
  if (start.size() < frame::header_bytes)
    throw host::refusal(status::invalid_length, "a bundle that is cut short");
  const auto* const header = reinterpret_cast<const uint8_t*>(start.data());
  if (header[frame::at_version] != frame::version)
    throw host::refusal(status::unsupported_version, "a bundle of a later version");
  const auto number = [&](size_t at) { return get_big_endian<uint32_t>(header + at); };
  const uint32_t message_size = number(frame::at_message_size);
  return std::string("bundle for firmware: a ") + (header[frame::at_flags] != 0 ? "private" : "public") +
         " key of " + std::to_string(number(frame::at_key_size)) + " bytes" +
         (message_size != 0 ? ", and a layout for messages of " + std::to_string(message_size) : "");
}

}  // namespace tinylimb::detail

namespace tinylimb::host {

/// The records of write_header as one checked file, with no names. It refuses what write_header does.
inline std::string write_bundle(const any_key& key, const header_options& wanted) {
  using frame = detail::bundle_frame;
  if (wanted.with_private) detail::require_private(key);
  const size_t message_size = wanted.layout ? message_codec(key, *wanted.layout).message_size() : 0;
  const std::vector<uint8_t> layout =
      wanted.layout ? detail::access::inside(*wanted.layout) : std::vector<uint8_t>();
  const std::vector<uint8_t> record =
      detail::visit_key(key, [&](const auto& held) { return detail::for_flash(held, wanted); }).record;
  if (record.size() >= frame::max_record_bytes)
    throw refusal(status::invalid_length, "a bundle holds a table of less than 32 MB");

  std::vector<uint8_t> file = {frame::magic_0, frame::magic_1, frame::version, wanted.with_private};
  file.resize(frame::header_bytes);
  detail::put_big_endian(&file[frame::at_key_size], record.size(), 4);
  detail::put_big_endian(&file[frame::at_layout_size], layout.size(), 4);
  detail::put_big_endian(&file[frame::at_message_size], message_size, 4);
  file.insert(file.end(), record.begin(), record.end());
  file.resize(frame::padded(static_cast<uint32_t>(file.size())));
  file.insert(file.end(), layout.begin(), layout.end());
  const uint32_t checksum = detail::crc32(file.data(), file.size());
  for (unsigned shift = 0; shift < 32; shift += 8) file.push_back(static_cast<uint8_t>(checksum >> shift));
  return {file.begin(), file.end()};
}

}  // namespace tinylimb::host
