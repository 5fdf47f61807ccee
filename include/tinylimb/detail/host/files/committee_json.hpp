// A committee and a share as JSON: docs/formats/trustees.md.
#pragma once

#include "../threshold/committee.hpp"
#include "../trustees/formats.hpp"
#include "key_json.hpp"
#include "multi_key_file.hpp"

namespace tinylimb::detail::committee_json {

constexpr const char *committee_format = "tinylimb-committee", *share_format = "tinylimb-share";
using object = nlohmann::ordered_json;

inline bool has_format(const json& file, std::string_view format) {
  const json* const found = file.find("format");
  return found != nullptr && found->text == format;
}

inline void require_format(const json& file, const char* format, const std::string& what) {
  if (!has_format(file, format)) refuse_key("not " + what + ", which has \"format\":\"" + format + "\"");
  if (file.text_at("version") == "1") return;
  throw host::refusal(
      status::unsupported_version,
      what + " of format version " + cite(file.text_at("version")) + ", which this release does not read");
}

template <class Bytes = std::vector<uint8_t>>
Bytes decoded(const json& value) {
  Bytes bytes;
  if (value.type != json::string || !base64_url.append_decoded(bytes, value.text))
    refuse_key("damaged: a number is not in base64url");
  return bytes;
}

template <class Bytes>
std::string encoded(const Bytes& bytes) {
  std::string text;
  base64_url.append_encoded(text, bytes.data(), bytes.size());
  return text;
}

/// Paillier's JSON in place, or PEM in a string.
inline host::any_key key_in(const json& value) {
  if (value.type == json::object) return key_json::read(value);
  if (const auto multi = multi_key_file::read(value.text)) return *multi;
  return std::visit([](const auto& key) { return host::any_key(key); }, host::read_key_file(value.text));
}

inline host::committee read_committee(const json& file) {
  if (has_format(file, share_format)) refuse_key("a trustee's share, where the committee is expected");
  require_format(file, committee_format, "a committee");
  const auto count = [&](const char* member) {
    return static_cast<uint32_t>(file.integer_at(member, 0, UINT32_MAX));
  };
  std::vector<std::vector<uint8_t>> verifiers;
  for (const json& each : file.at("verifiers").items) verifiers.push_back(decoded(each));
  const host::committee made({key_in(file.at("key")),
                              {count("trustees"), count("quorum"), count("min_count")},
                              decoded(file.at("base")),
                              verifiers});
  if (file.text_at("id") != encoded(made.id()))
    refuse_key("the committee does not match its identifier, so it is damaged or edited; get a fresh copy");
  return made;
}

inline host::key_share read_share(const json& file) {
  if (has_format(file, committee_format)) refuse_key("a committee, where a trustee's share is expected");
  require_format(file, share_format, "a trustee's share");
  const host::committee of = read_committee(file.at("committee"));
  return {of,
          {static_cast<unsigned>(file.integer_at("trustee", 1, of.rules().trustees)),
           decoded<secret_vector<uint8_t>>(file.at("secret"))}};
}

inline object key_object(const host::any_key& key) {
  if (const auto* paillier = key.as<host::paillier_key>())
    return object::parse(key_json::write(*paillier, false));
  if (const auto* multi = key.as<host::elgamal_multi_key>()) return multi_key_file::write(*multi, false);
  return host::write_public_key(*key.as<host::ec_key>());
}

inline object committee_object(const host::committee& all) {
  const committee_contents& inside = *access::inside(all);
  object verifiers = object::array();
  for (const auto& each : inside.verifiers) verifiers.push_back(encoded(each));
  return {{"format", committee_format},       {"version", 1},
          {"id", encoded(inside.id)},         {"trustees", inside.rules.trustees},
          {"quorum", inside.rules.quorum},    {"min_count", inside.rules.min_count},
          {"key", key_object(inside.key)},    {"base", encoded(inside.base)},
          {"verifiers", std::move(verifiers)}};
}

inline std::string describe(const host::committee& all) {
  const host::committee_rules& rules = all.rules();
  return "committee " + trustee_frame::short_id(all.id().data()) + ": any " + std::to_string(rules.quorum) +
         " of " + std::to_string(rules.trustees) + " trustees, sums of " + std::to_string(rules.min_count) +
         " meters or more, " + all.key().description() + ", identifier " +
         id_text(all.key().id().value_or(0));
}

/// Of a journal, or of the first part in a file.
inline std::string describe_frame(std::string_view contents) {
  const auto* const in = reinterpret_cast<const uint8_t*>(contents.data());
  const bool is_journal = in[1] == trustee_frame::journal_mark;
  trustee_frame::require_start(in, contents.size(), journal_format::header_bytes, in[1]);
  const std::string whose = " of trustee " + std::to_string(in[trustee_frame::at_trustee]) +
                            " in committee " + trustee_frame::short_id(in + trustee_frame::at_committee);
  if (!is_journal) return "part" + whose;
  require_checksum(in, journal_format::header_bytes);
  return "journal" + whose + ": " + std::to_string(get_big_endian<uint32_t>(in + journal_format::at_count)) +
         " approved";
}

}  // namespace tinylimb::detail::committee_json

namespace tinylimb::host {

inline committee read_committee(std::string_view contents) {
  return detail::committee_json::read_committee(detail::read_json(contents, "a committee"));
}

inline key_share read_share(std::string_view contents) {
  return detail::committee_json::read_share(detail::read_json(contents, "a share"));
}

inline std::string write_committee(const committee& all) {
  return detail::committee_json::committee_object(all).dump(2) + '\n';
}

/// Not encrypted.
inline std::string write_share(const key_share& share) {
  namespace file = detail::committee_json;
  const file::object whole = {{"format", file::share_format},
                              {"version", 1},
                              {"trustee", share.number()},
                              {"secret", file::encoded(detail::access::inside(share).secret)},
                              {"committee", file::committee_object(share.committee())}};
  return whole.dump(2) + '\n';
}

}  // namespace tinylimb::host
