// Adding devices to a roster, and what each of them is then given.
#pragma once

#include <map>
#include <unordered_map>

#include "../files/flash_object.hpp"
#include "device.hpp"
#include "roster.hpp"

namespace tinylimb::host {

/// A device to enrol. It is a relay if another names it so.
struct applicant {
  std::string name;
  std::string group = {}, relay = {};               ///< empty for none
  std::optional<ec_key> public_key = std::nullopt;  ///< of a device that made its own, for signatures
};

struct enrolment {
  host::roster roster;
  /// One for each applicant, in their order.
  std::vector<device> devices;
  /// For each relay that is new or has gained a meter, by number: the C++ header of its children. Secret, if
  /// it holds tag keys.
  std::map<uint32_t, std::string> relay_headers;
};

}  // namespace tinylimb::host

namespace tinylimb::detail {

/// Draws the device's key into `self`, and writes what the roster keeps of it.
inline void give_key(uint8_t* listed, identity_slot& self, metering::authentication kind,
                     const host::applicant& one) {
  host::system_random random;
  if (kind == metering::authentication::tag) {
    if (one.public_key) refuse_key("a public key serves only for signatures");
    if (!random.fill(self.key(), aes_cmac::key_size)) require(status::random_failed);
    std::copy_n(self.key(), aes_cmac::key_size, listed);
    return;
  }
  host::ec_key key = one.public_key.value_or(host::ec_key());
  if (!one.public_key) {
    require(key.generate(signing_curve(), random));
    std::vector<uint8_t> scalar = key.scalar();
    std::copy(scalar.begin(), scalar.end(), self.key());
    wipe(scalar.data(), scalar.size());
  }
  if (key.curve() != &signing_curve()) refuse_key("its key is not on P-256");
  const std::vector<uint8_t> point = key.point();
  std::copy(point.begin() + 1, point.end(), listed);
}

/// The number of each applicant's relay, or 0.
inline std::vector<uint32_t> find_relays(const roster_contents& old,
                                         const std::vector<host::applicant>& applicants) {
  std::unordered_map<std::string_view, uint32_t> numbers;
  for (const host::applicant& one : applicants) {
    if (!one.relay.empty()) numbers.emplace(one.relay, old.find(one.relay));
  }
  uint32_t number = old.size();
  for (const host::applicant& one : applicants) {
    ++number;
    if (const auto named = numbers.find(one.name); named != numbers.end()) named->second = number;
  }
  std::vector<uint32_t> relays;
  for (const host::applicant& one : applicants) {
    const uint32_t relay = relays.emplace_back(one.relay.empty() ? 0 : numbers[one.relay]);
    const bool is_old_meter = relay != 0 && relay <= old.size() && old.meters(relay) == 0;
    if (one.relay.empty() || (relay != 0 && !is_old_meter)) continue;
    throw host::refusal(
        status::unknown_sender,
        "the relay of " + cite(one.name) + ", " + cite(one.relay) +
            (is_old_meter ? ", was enrolled as a meter" : ", is not enrolled: list it as a device too"));
  }
  return relays;
}

/// The record of a relay's children, as a header for its firmware.
inline std::string children_header(const roster_contents& all, uint32_t relay,
                                   const std::vector<uint32_t>& children) {
  const bool tags = all.kind() == metering::authentication::tag;
  const size_t width = tags ? aes_cmac::key_size : signing_record::public_bytes;
  std::vector<uint8_t> record(record_header::bytes + children.size() * (sizeof(child_entry) + width));
  record_header::make(record_kind::children, width).store(record.data());
  uint8_t* at = &record[record_header::bytes];
  for (const uint32_t child : children) {
    for (const uint32_t number : {child, all.meters(child)}) {
      for (unsigned shift = 0; shift < 32; shift += 8) *at++ = static_cast<uint8_t>(number >> shift);
    }
    signing_record point;
    if (!tags) signing_record::of_point(point, all.key(child));
    at = std::copy_n(tags ? all.key(child) : point.bytes, width, at);
  }
  const std::string text =
      "// Written by `tinylimb enrol`, format version 1. Do not edit.\n" +
      std::string(tags ? "// PRIVATE KEYS, to be kept secret" : "// Public keys") +
      ": the children of device " + std::to_string(relay) +
      ".\n#pragma once\n\n#include <tinylimb/authenticated.hpp>\n\n" +
      "constexpr size_t children_count = " + std::to_string(children.size()) + ";\n" +
      flash_header::flash_object(
          "children",
          "tinylimb::metering::children<children_count, tinylimb::metering::authentication::" +
              std::string(tags ? "tag>" : "signature>"),
          record);
  wipe(record.data(), record.size());
  return text;
}

inline std::map<uint32_t, std::string> changed_relays(const roster_contents& old,
                                                      const roster_contents& all) {
  std::map<uint32_t, std::vector<uint32_t>> children;
  for (uint32_t number = 1; number <= all.size(); ++number) {
    const uint32_t relay = all.relay(number);
    if (relay != 0 && (relay > old.size() || old.meters(relay) != all.meters(relay)))
      children[relay].push_back(number);
  }
  std::map<uint32_t, std::string> headers;
  for (const auto& [relay, its_children] : children)
    headers[relay] = children_header(all, relay, its_children);
  return headers;
}

}  // namespace tinylimb::detail

namespace tinylimb::host {

/// A new roster with the old one's identifier and entries, and the applicants after them. Throws a refusal
/// for a name or key that would stand twice, a relay that is unknown or an enrolled meter, and relays in a
/// circle.
inline enrolment enrol(const roster& old, const std::vector<applicant>& applicants) {
  using format = detail::roster_format;
  using identity = detail::identity_slot;
  const detail::roster_contents& before = *detail::access::inside(old);
  const size_t fixed = format::at_key + format::key_bytes(old.kind());
  const size_t old_bytes = old.file().size() - format::header_bytes - sha256::digest_size;
  size_t entry_bytes = old_bytes;
  for (const applicant& one : applicants) {
    if (one.name.empty() || std::max(one.name.size(), one.group.size()) > format::max_name_bytes) {
      throw refusal(
          status::invalid_length,
          "device " + cite(one.name) + ": a name or group is text within the limits of 1 to 1024 bytes");
    }
    entry_bytes += fixed + one.name.size() + one.group.size();
  }
  const auto all = std::make_shared<detail::roster_contents>();
  all->begin(old.kind(), before.id(), old.size() + applicants.size(), entry_bytes);
  std::vector<uint8_t>& file = all->file;
  file.insert(file.end(), &old.file()[format::header_bytes], &old.file()[format::header_bytes + old_bytes]);

  const std::vector<uint32_t> relays = detail::find_relays(before, applicants);
  std::vector<bool> is_relay(size_t{all->size()} + 1);
  for (const uint32_t relay : relays) is_relay[relay] = true;

  enrolment made{old, {}, {}};
  made.devices.reserve(applicants.size());
  detail::secret_vector<uint8_t> record(metering::device_record_size);
  system_random random;
  for (size_t i = 0; i < applicants.size(); ++i) {
    const applicant& one = applicants[i];
    file.resize(file.size() + fixed);
    uint8_t* const entry = &file[file.size() - fixed];
    detail::put_big_endian(entry + format::at_relay, relays[i]);
    detail::put_big_endian(entry + format::at_name_bytes, one.name.size(), 2);
    detail::put_big_endian(entry + format::at_group_bytes, one.group.size(), 2);
    identity self;
    located([&] { return "device " + cite(one.name); },
            [&] { detail::give_key(entry + format::at_key, self, old.kind(), one); });
    file.insert(file.end(), one.name.begin(), one.name.end());
    file.insert(file.end(), one.group.begin(), one.group.end());

    const auto number = static_cast<uint32_t>(old.size() + i + 1);
    self.seal(uint8_t(uint8_t(old.kind()) | (one.public_key ? identity::own_key : 0) |
                      (is_relay[number] ? identity::relays : 0)),
              number);
    detail::require(make_seed_record(record.data(), random));
    std::copy_n(self.bytes, sizeof self.bytes, &record[seed_record_size]);
    made.devices.emplace_back(record.data(), record.size());
  }
  all->end();
  detail::access::inside(made.roster) = all;
  made.relay_headers = detail::changed_relays(before, *all);
  return made;
}

}  // namespace tinylimb::host
