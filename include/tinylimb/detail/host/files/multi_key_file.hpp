// The file of an EC-ElGamal key with a point for each field: docs/formats/ec.md.
#pragma once

#include "../../../host/key_files.hpp"
#include "../keys/multi_key.hpp"

namespace tinylimb::detail::multi_key_file {

constexpr uint8_t version = 1;

inline host::elgamal_multi_key from_der(der::reader file) {
  der::reader whole = file.take_last(der::sequence, "the key's SEQUENCE");
  if (const unsigned found = whole.take_version(); found != version) {
    throw host::refusal(status::unsupported_version, "the key is damaged, or of format version " +
                                                         std::to_string(found) +
                                                         ", which this release does not read");
  }
  const host::ec_curve& curve = sec1::read_curve(whole.take(der::field_0, "the curve"));
  if (!host::elgamal_multi_key::serves(curve))
    refuse_key("a key with a point for each field cannot be on " + std::string(curve.name) +
               ", which has a cofactor");
  std::vector<host::ec_key> keys;
  for (der::reader list = whole.take_last(der::sequence, "the list of keys"); list.size() != 0;) {
    if (keys.size() == host::elgamal_multi_key::max_fields)
      refuse_key("the key is over the limit of " + std::to_string(keys.size()) + " fields");
    keys.push_back(list.next_is(der::sequence)
                       ? sec1::read_private(list.take_any(), &curve)
                       : sec1::read_public(curve, list.take(der::octet_string, "a point")));
    if (keys.back().is_private() != keys[0].is_private()) der::damaged("only some of its fields are private");
  }
  if (keys.empty()) der::damaged("it has no fields");
  host::elgamal_multi_key key;
  if (key.load(std::move(keys)) != status::ok)
    refuse_key("two fields have the same point, or opposite ones, so the key would give readings away");
  return key;
}

/// None unless the file has a block with this kind's label.
inline std::optional<host::elgamal_multi_key> read(std::string_view contents) {
  const auto letters = without_zeros(contents);
  std::string_view text(letters.data(), letters.size());
  if (!contains(text, std::string(pem::begin_mark).append(multi_key_label))) return std::nullopt;
  const std::optional<pem::block> block = pem::take_block(text);
  if (!block || !contains(block->label, multi_key_label) || pem::take_block(text))
    refuse_key("the file holds more than one key");
  const der::bytes data = block->decode();
  return from_der({data.data(), data.size()});
}

inline std::string write(const host::elgamal_multi_key& key, bool with_private) {
  der::bytes list;
  for (const host::ec_key& each : access::inside(key)) {
    const der::bytes one = with_private ? sec1::write_private(each, false)
                                        : der::element(der::octet_string, {der::copy_of(each.point())});
    list.insert(list.end(), one.begin(), one.end());
  }
  return pem::encode(
      std::string(multi_key_label) + (with_private ? "PRIVATE KEY" : "PUBLIC KEY"),
      der::element(der::sequence,
                   {der::number({version}), der::element(der::field_0, {sec1::write_curve(key.field(0))}),
                    der::element(der::sequence, {list})}));
}

}  // namespace tinylimb::detail::multi_key_file
