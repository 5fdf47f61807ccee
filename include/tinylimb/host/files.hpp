// Every file that the command reads and writes, to and from memory. The one header that needs another
// library: nlohmann/json. See docs/api/files.md.
#pragma once

#include "../detail/host/files/bundle_file.hpp"
#include "../detail/host/files/committee_json.hpp"
#include "../detail/host/files/flash_header.hpp"
#include "../detail/host/files/key_json.hpp"
#include "../detail/host/files/layout_json.hpp"
#include "../detail/host/files/multi_key_file.hpp"
#include "../detail/host/files/phe.hpp"
#include "../detail/host/files/recognize.hpp"

namespace tinylimb::detail {

inline std::string key_file(const host::paillier_key& key, bool with_private) {
  return key_json::write(key, with_private);
}

inline std::string key_file(const host::elgamal_multi_key& key, bool with_private) {
  return multi_key_file::write(key, with_private);
}

template <class Key>
std::string key_file(const Key& key, bool with_private) {
  return with_private ? host::write_private_key(key) : host::write_public_key(key);
}

inline host::any_key key_from(const json& file) {
  if (committee_json::has_format(file, committee_json::share_format))
    refuse_key("a trustee's share, which is no key: it only approves sums, and a quorum must combine them");
  if (committee_json::has_format(file, committee_json::committee_format))
    return committee_json::read_committee(file).key();
  return key_json::read(file);
}

inline std::string describe(const host::any_key& key) {
  const std::optional<uint32_t> id = key.id();
  return (key.is_private() ? "private key: " : "public key: ") + key.description() +
         (id ? ", identifier " + id_text(*id) : "");
}

}  // namespace tinylimb::detail

namespace tinylimb::host {

/// Reads and validates python-paillier's JSON, a multi key, an X25519 key, a committee's public key, or
/// whatever read_key_file does.
inline any_key read_key(std::string_view contents) {
  detail::require_size(contents, max_key_file_size, "a key");
  const file_kind kind = recognize(contents);
  if (kind == file_kind::messages) detail::refuse_key("holds messages, where a key is expected");
  if (kind == file_kind::roster) detail::refuse_key("a roster, where a key is expected");
  if (kind == file_kind::bundle) detail::refuse_key("a bundle, where a key is expected");
  if (kind == file_kind::journal || kind == file_kind::parts)
    detail::refuse_key("a trustee's journal or part, where a key is expected");
  if (kind == file_kind::json) return detail::key_from(detail::read_json(contents, "a key"));
  if (const auto multi = detail::multi_key_file::read(contents)) return *multi;
  return std::visit([](const auto& key) { return any_key(key); }, detail::read_file_key(contents));
}

/// The file of a key's public half: JSON for Paillier, else PEM.
inline std::string write_public_key(const any_key& key) {
  return detail::visit_key(key, [](const auto& held) { return detail::key_file(held, false); });
}

/// Not encrypted.
inline std::string write_private_key(const any_key& key) {
  detail::require_private(key);
  return detail::visit_key(key, [](const auto& held) { return detail::key_file(held, true); });
}

/// One line for people, on a key, layout, seed, bundle, device record, trustees' file or python-paillier
/// ciphertext. Refuses any other file.
inline std::string describe_file(std::string_view contents) {
  const file_kind kind = recognize(contents);
  if (kind == file_kind::seed) return "seed record: secret, for one device";
  if (kind == file_kind::bundle) return detail::describe_bundle(contents);
  if (kind == file_kind::journal || kind == file_kind::parts)
    return detail::committee_json::describe_frame(contents);
  if (detail::identity_slot self; detail::is_device(contents, self)) {
    return "device record: secret, for " + std::string(self.is_relay() ? "relay " : "meter ") +
           std::to_string(self.number()) +
           (self.kind() == metering::authentication::tag ? ", with tags" : ", with signatures");
  }
  if (kind != file_kind::json) return detail::describe(read_key(contents));
  const detail::json file = detail::read_json(contents, "JSON");
  namespace trustees = detail::committee_json;
  if (trustees::has_format(file, trustees::committee_format))
    return trustees::describe(trustees::read_committee(file));
  if (trustees::has_format(file, trustees::share_format)) {
    const key_share share = trustees::read_share(file);
    return "share: secret, of trustee " + std::to_string(share.number()) + " in " +
           trustees::describe(share.committee());
  }
  if (file.find("fields") != nullptr) {
    const layout shape = detail::layout_from(file);
    return "layout: " + std::to_string(shape.fields().size()) + " fields, sums of up to " +
           std::to_string(shape.max_count()) + ", identifier " + detail::id_text(shape.id());
  }
  if (file.find("v") == nullptr) return detail::describe(detail::key_json::read(file));
  return "python-paillier ciphertext: exponent " +
         std::to_string(detail::phe::ciphertext::from(file).exponent);
}

}  // namespace tinylimb::host
