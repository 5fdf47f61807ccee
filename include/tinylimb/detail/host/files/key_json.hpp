// Paillier keys as python-paillier's JSON: docs/formats/key-json.md.
#pragma once

#include "../base64.hpp"
#include "../keys/any_key.hpp"
#include "json.hpp"

namespace tinylimb::detail::key_json {

using bytes = std::vector<uint8_t>;

/// Two primes of half the length may make a modulus that is one bit short.
inline void require_length(size_t bits) {
  if (bits + 1 >= host::min_paillier_file_bits && bits <= host::max_paillier_file_bits) return;
  refuse_key("the modulus is outside the limits of " + std::to_string(host::min_paillier_file_bits) + " to " +
             std::to_string(host::max_paillier_file_bits) + " bits");
}

inline std::string checksum(const bytes& number) { return id_text(crc32(number.data(), number.size())); }

/// Without leading zeros. It must match its checksum, if the object has one for it.
inline bytes number_at(const json& object, const char* member,
                       size_t most_bits = host::max_paillier_file_bits) {
  const std::string_view text = object.text_at(member);
  bytes number;
  if (!base64_url.append_decoded(number, text.substr(0, text.find_last_not_of('=') + 1))) number.clear();
  number = trimmed(number);
  const std::string it = "the member " + cite(member);
  if (number.empty()) refuse_key(it + " is not a positive number in base64url");
  if (number.size() > most_bits / 8)
    refuse_key(it + " is over the limit of " + std::to_string(most_bits) + " bits");
  const json* const checks = object.find("crc32");
  if (checks != nullptr && checks->find(member) != nullptr && checks->text_at(member) != checksum(number))
    refuse_key(it + " does not match its checksum, so the key is damaged; get a fresh copy");
  return number;
}

/// p and q are the roots of x² − (n + 1 − φ)·x + n, and φ is the last multiple of lambda below n.
inline std::pair<bytes, bytes> primes_from_lambda(const wide_integer& n, const wide_integer& lambda) {
  const wide_integer sum = n % lambda + 1;
  const wide_integer gap = sum * sum < n << 2 ? wide_integer() : square_root_vartime(sum * sum - (n << 2));
  const wide_integer p = (sum + gap) >> 1, q = (sum - gap) >> 1;
  if (p * q != n) refuse_key("'lambda' does not belong to the public key");
  return {big_endian_of(p), big_endian_of(q)};
}

/// Not "hs" with a flag beside it: no slip of an editor may shorten the exponents of a fast key.
constexpr const char* subgroup_member = "hs_subgroup";

struct public_numbers {
  bytes n, hs, g;
  bool is_subgroup = false;
};

inline public_numbers read_public(const json& object) {
  constexpr size_t square_bits = 2 * size_t{host::max_paillier_file_bits};
  const std::string& algorithm = object.text_at("alg");
  const bool general = algorithm == "PAI-G";
  if (!general && algorithm != "PAI-GN1") {
    throw host::refusal(status::unsupported_version,
                        "the algorithm " + cite(algorithm) + " is not PAI-GN1 or PAI-G");
  }
  public_numbers numbers{number_at(object, "n"), {}, {}};
  require_length(trimmed_bits(numbers.n));
  if (object.find("hs") != nullptr) numbers.hs = number_at(object, "hs", square_bits);
  if (general || object.find("g") != nullptr) numbers.g = number_at(object, "g", square_bits);
  if (!numbers.g.empty() && to_wide(numbers.g) != to_wide(numbers.n) + 1) {
    if (!general)
      refuse_key(R"(PAI-GN1 means g = n + 1, but the member 'g' is another; write "alg":"PAI-G")");
    if (!numbers.hs.empty()) refuse_key("a key with a general g cannot be a fast key; remove 'hs'");
  }
  if (object.find(subgroup_member) != nullptr) {
    if (general || !numbers.hs.empty()) refuse_key("a subgroup key can have neither 'hs' nor a general g");
    const size_t bits = trimmed_bits(numbers.n);
    if (bits % 8 != 0 || paillier::subgroup_exponent_bits(bits / 8) == 0)
      refuse_key("a subgroup key has 2048 or 3072 bits, not " + std::to_string(bits));
    numbers.hs = number_at(object, subgroup_member, square_bits);
    numbers.is_subgroup = true;
  }
  return numbers;
}

/// Says why a key with these numbers did not load: by its flaw if it has one, else by what they must be.
[[noreturn]] inline void refuse_numbers(const public_numbers& open, const std::string& otherwise) {
  if (const char* flaw = paillier::flaw_of(open.n, open.hs))
    refuse_key(flaw + std::string(", so the key would hide nothing"));
  refuse_key(otherwise +
             (open.is_subgroup
                  ? ", or 'hs_subgroup' does not belong to it, or lacks the order that it must have"
              : !open.hs.empty() ? ", or 'hs' does not belong to it"
              : !open.g.empty()  ? ", or 'g' is no generator"
                                 : ""));
}

inline host::paillier_key read(const json& file) {
  const json* type = file.find("kty");
  if (type == nullptr || type->text != "DAJ") refuse_key(R"(not a Paillier key, which has "kty":"DAJ")");
  const json* const public_part = file.find("pub");
  const public_numbers open = read_public(public_part != nullptr ? *public_part : file);
  host::paillier_key key;
  if (public_part == nullptr) {
    const status loaded = open.is_subgroup ? key.load_subgroup_public(open.n, open.hs)
                                           : key.load_public(open.n, open.hs, open.g);
    if (loaded == status::ok) return key;
    refuse_numbers(open, "'n' is not a Paillier modulus");
  }
  const wide_integer n = to_wide(open.n);
  const auto [p, q] = file.find("p") == nullptr && file.find("lambda") != nullptr
                          ? primes_from_lambda(n, to_wide(number_at(file, "lambda")))
                          : std::make_pair(number_at(file, "p"), number_at(file, "q"));
  if (to_wide(p) * to_wide(q) != n) refuse_key("'p' and 'q' do not belong to the public key");
  const status loaded =
      open.is_subgroup ? key.load_subgroup_private(p, q, open.hs, number_at(file, "a"), number_at(file, "b"))
                       : key.load_private(p, q, open.hs, open.g);
  if (loaded == status::ok) return key;
  refuse_numbers(open, "'n' is not the product of two different primes of about equal length");
}

inline std::string encoded(const bytes& number) {
  std::string text;
  base64_url.append_encoded(text, number.data(), number.size());
  return text;
}

inline std::string write(const host::paillier_key& key, bool with_private) {
  using object = nlohmann::ordered_json;
  require_length(key.bits());
  const std::string kid = "tinylimb " + id_text(host::any_key(key).id().value_or(0));
  object open = {{"kty", "DAJ"}, {"alg", key.g().empty() ? "PAI-GN1" : "PAI-G"}, {"key_ops", {"encrypt"}}};
  object checks;
  for (const auto& [member, number] :
       {std::pair{"n", key.n()}, {key.is_subgroup() ? subgroup_member : "hs", key.hs()}, {"g", key.g()}}) {
    if (number.empty()) continue;
    open[member] = encoded(number);
    checks[member] = checksum(number);
  }
  open["crc32"] = checks;
  open["kid"] = kid;
  if (!with_private) return open.dump() + '\n';
  object secret = {{"kty", "DAJ"}, {"key_ops", {"decrypt"}}};
  for (const auto& [member, number] :
       {std::pair{"p", key.p()}, {"q", key.q()}, {"a", key.a()}, {"b", key.b()}}) {
    if (!number.empty()) secret[member] = encoded(number);
  }
  secret["pub"] = open;
  secret["kid"] = kid;
  return secret.dump() + '\n';
}

}  // namespace tinylimb::detail::key_json
