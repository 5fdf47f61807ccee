// Each type of key as firmware keeps it in flash: its record, and the C++ types that go with it.
#pragma once

#include "../keys/any_key.hpp"
#include "header_options.hpp"

namespace tinylimb::detail {

struct flash_key {
  std::vector<std::string> includes;
  std::string type, workspace, blinder;  // the last is empty for a scheme that has none
  std::vector<uint8_t> record;

  /// Of a curve key.
  std::optional<unsigned> tables() const {
    const auto kind = record_kind(record[1]);
    if (kind < record_kind::ec_public || kind > record_kind::ec_multi_private) return std::nullopt;
    return record[offsetof(record_header, extra) + ec_record::tables];
  }
};

inline flash_key for_flash(const host::paillier_key& key, const host::header_options& wanted) {
  if (!key.g().empty()) {
    refuse_key("a key with a general g cannot serve in firmware, which relies on g = n + 1");
  }
  std::vector<uint8_t> record;
  if (paillier::firmware_record(record, *access::inside(key), wanted.table_bytes, wanted.with_private) !=
      status::ok) {
    throw host::refusal(status::invalid_length,
                        std::string("no table for this ") + (key.is_subgroup() ? "subgroup" : "fast") +
                            " key fits in " + std::to_string(wanted.table_bytes) + " bytes");
  }
  const auto sized = [&](const std::string& name) {
    return "tinylimb::paillier::" + name + "<" + std::to_string(4 * key.ciphertext_size()) + ">";
  };
  const char* const public_type = key.is_subgroup()  ? "subgroup_key"
                                  : key.hs().empty() ? "public_key"
                                                     : "fast_key";
  return {{"paillier.hpp"},
          sized(wanted.with_private ? "private_key" : public_type),
          sized(wanted.with_private ? "full_workspace" : "workspace"),
          sized("blinder"),
          record};
}

inline flash_key for_flash(const host::rsa_key& key, const host::header_options& wanted) {
  const host::rsa_key stored = wanted.with_private ? key : key.public_half();
  const auto& record = access::inside(stored);
  const auto sized = [&](const std::string& name) {
    return "tinylimb::rsa::" + name + "<" + std::to_string(8 * stored_bytes(key.bits())) + ">";
  };
  return {{"rsa.hpp"},
          sized(wanted.with_private ? "private_key" : "public_key"),
          sized("workspace"),
          "",
          {record.begin(), record.end()}};
}

inline flash_key for_flash(const host::x25519_key& key, const host::header_options& wanted) {
  const host::x25519_key stored = wanted.with_private ? key : key.public_half();
  const auto& record = access::inside(stored);
  return {{"x25519.hpp"},
          wanted.with_private ? "tinylimb::x25519::private_key" : "tinylimb::x25519::public_key",
          "tinylimb::x25519::workspace<>",
          "",
          {record.begin(), record.end()}};
}

/// The record with its tables, of which the one for values suits the layout's widest reading.
inline std::vector<uint8_t> with_flash_tables(const host::ec_curve& curve, secret_vector<uint8_t> record,
                                              const host::header_options& wanted, bool with_key_tables) {
  table_wishes wishes{wanted.table_bytes, with_key_tables, /*value_bits=*/wanted.layout ? 1U : 16U,
                      /*most_teeth=*/8, /*counts_scans=*/wanted.has_cache};
  for (size_t i = 0; wanted.layout && i < wanted.layout->fields().size(); ++i) {
    while (wishes.value_bits < 64 && span_of(wanted.layout->fields()[i]) >> wishes.value_bits != 0)
      ++wishes.value_bits;
  }
  require(append_tables(curve, record, wishes));
  return {record.begin(), record.end()};
}

inline flash_key for_flash(const host::elgamal_multi_key& key, const host::header_options& wanted) {
  const std::string curve(key.curve()->type_name);
  const auto sized = [&](const std::string& name, size_t fields) {
    return "tinylimb::elgamal::" + name + "<" + curve + ", " + std::to_string(fields) + ">";
  };
  return {{"elgamal.hpp"},
          sized(wanted.with_private ? "private_multi_key" : "multi_key", key.fields()),
          "tinylimb::elgamal::workspace<" + curve + ">",
          sized("multi_blinder", wanted.layout ? wanted.layout->fields().size() : key.fields()),
          with_flash_tables(*key.curve(), multi_record(key, wanted.with_private), wanted, true)};
}

/// Signing and key generation multiply only the generator, so a private key's table is all for that.
inline flash_key for_flash(const host::ec_key& key, const host::header_options& wanted) {
  host::ec_key bare = key.public_half();
  if (wanted.with_private) require(key.with_tables(bare, 0));
  const auto on_curve = [&](const std::string& name) {
    return "tinylimb::" + name + "<" + std::string(key.curve()->type_name) + ">";
  };
  const auto& record = access::inside(bare);
  flash_key made{
      {"elgamal.hpp"},
      on_curve(wanted.with_private ? "ec::private_key" : "ec::public_key"),
      on_curve("elgamal::workspace"),
      on_curve("elgamal::blinder"),
      with_flash_tables(*key.curve(), {record.begin(), record.end()}, wanted, !wanted.with_private)};
  if (key.curve()->is_binary())
    return {{"ecdh.hpp"}, made.type, on_curve("ecdh::workspace"), "", made.record};
  if (!wanted.layout) {
    made.includes = {"ecdh.hpp", "ecdsa.hpp", "elgamal.hpp"};
    made.workspace = "tinylimb::shared_workspace<" + on_curve("ecdh::workspace") + ", " +
                     on_curve("ecdsa::workspace") + ", " + made.workspace + ">";
  }
  return made;
}

}  // namespace tinylimb::detail
