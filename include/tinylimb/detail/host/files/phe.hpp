// python-paillier's ciphertext files, each of one number: docs/formats/key-json.md.
#pragma once

#include <map>

#include "../../../host/paillier.hpp"
#include "../../../host/random.hpp"
#include "json.hpp"
#include "phe_number.hpp"

namespace tinylimb::detail::phe {

struct ciphertext {
  std::vector<uint8_t> value;  // big-endian
  int exponent;

  static ciphertext from(const json& file) {
    const auto refuse = [](const char* words) { return host::refusal(status::invalid_ciphertext, words); };
    if (file.find("v") == nullptr)
      throw refuse("not a python-paillier ciphertext, which has the members 'v' and 'e'");
    const std::string& digits = file.text_at("v");
    wide_integer value;
    if (digits.size() > wide_integer::decimal_chars ||
        from_decimal(value, digits.data(), digits.size()) != status::ok)
      throw refuse("the member 'v' is not decimal digits, or is over the limit of any key");
    return {big_endian_of(value), static_cast<int>(file.integer_at("e", -max_exponent, max_exponent))};
  }

  /// Checked, and at the key's length.
  static ciphertext read(std::string_view contents, const host::paillier_key& key) {
    const ciphertext written = from(read_json(contents, "a ciphertext"));
    ciphertext loaded{std::vector<uint8_t>(key.ciphertext_size()), written.exponent};
    require(key.load(loaded.value.data(), written.value.data(), written.value.size()));
    require(paillier_sum(key, 1).check_coprime(loaded.value.data()));
    return loaded;
  }

  std::string write() const {
    return nlohmann::ordered_json{{"v", to_decimal(to_wide(value))}, {"e", exponent}}.dump() + '\n';
  }
};

/// A wide_integer holds the numbers of no longer key.
inline void require_file_key(const host::paillier_key& key) {
  if (key.bits() == 0 || key.bits() > host::max_paillier_file_bits)
    refuse_key("the key is empty, or over the limit for key files");
}

}  // namespace tinylimb::detail::phe

namespace tinylimb::host::phe {

/// The file for a number in decimal. Refuses with out_of_range one that the key cannot hold.
inline std::string encrypt(const paillier_key& key, std::string_view number,
                           std::optional<int> exponent = std::nullopt) {
  detail::phe::require_file_key(key);
  const detail::phe::number value = detail::phe::parse_number(number, exponent);
  detail::phe::ciphertext made{std::vector<uint8_t>(key.ciphertext_size()), value.exponent};
  system_random random;
  const status outcome =
      key.encrypt(made.value.data(), {detail::big_endian_of(value.mantissa), true, value.negative}, random);
  if (outcome == status::out_of_range)
    throw refusal(outcome, "too large for the key, or with too many decimals");
  detail::require(outcome);
  return made.write();
}

/// A file's number, in decimal.
inline std::string decrypt(const paillier_key& key, std::string_view contents, bool two_threads = false) {
  detail::phe::require_file_key(key);
  const auto read = detail::phe::ciphertext::read(contents, key);
  paillier_plaintext plain{{}, true};
  const status outcome = key.decrypt(plain, read.value.data(), two_threads);
  if (outcome == status::out_of_range) throw refusal(outcome, "an overflow, or a ciphertext for another key");
  detail::require(outcome);
  return detail::phe::number_text({plain.negative, detail::to_wide(plain.magnitude), read.exponent});
}

/// Adds files of any exponents, with the public key alone. For one thread.
class sum {
 public:
  explicit sum(paillier_key key) : key_(std::move(key)) { detail::phe::require_file_key(key_); }

  /// A refused file leaves the sum as it was. `name` is for file() to refuse it by.
  void add(std::string_view contents, const std::string& name = "a term") {
    const auto term = detail::phe::ciphertext::read(contents, key_);
    auto found = groups_.find(term.exponent);
    if (found == groups_.end())
      found = groups_.emplace(term.exponent, group{paillier_accumulator(key_), name}).first;
    detail::require(found->second.terms.add(term.value.data()));
  }

  /// The sum so far, at the lowest exponent. Refuses exponents so far apart that it would overflow.
  std::string file() {
    if (groups_.empty()) throw refusal("there is no ciphertext to add");
    const auto& [lowest, finest] = *groups_.begin();
    paillier_accumulator total(key_);
    std::vector<uint8_t> c(key_.ciphertext_size());
    for (auto& [exponent, each] : groups_) {
      const size_t shift = 4 * static_cast<size_t>(exponent - lowest);
      // The mantissas are hidden, so leave room for an ordinary one: pheutil's have 128 bits after the point.
      if (shift + std::min<size_t>(192, key_.bits() / 4) + 2 > key_.bits()) {
        throw refusal(status::out_of_range, each.first_name + ": its exponent, " + std::to_string(exponent) +
                                                ", is too far from the " + std::to_string(lowest) + " of " +
                                                finest.first_name + " for this key: the sum would overflow");
      }
      detail::require(each.terms.finish(c.data()));
      detail::require(
          key_.multiply_plain(c.data(), c.data(), {detail::big_endian_of(detail::wide_integer(1) << shift)}));
      detail::require(total.add(c.data()));
    }
    detail::require(total.finish(c.data()));
    return detail::phe::ciphertext{c, lowest}.write();
  }

 private:
  /// Terms of one exponent are added first, so that each exponent is rescaled only once.
  struct group {
    paillier_accumulator terms;
    std::string first_name;
  };

  paillier_key key_;
  std::map<int, group> groups_;
};

}  // namespace tinylimb::host::phe
