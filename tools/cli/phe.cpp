#include "phe.hpp"

#include <map>

#include "paillier_key.hpp"
#include "phe_number.hpp"
#include "text.hpp"

namespace tinylimb::cli {
namespace {

const host::paillier_key& paillier_in(const key_file& file) {
  const auto* found = dynamic_cast<const paillier_key*>(&*file);
  if (found == nullptr) throw refusal(file.name() + ": python-paillier's ciphertexts need a Paillier key");
  return found->key;
}

/// The file's ciphertext, checked and at the key's length.
phe_ciphertext read_ciphertext(input& in, const host::paillier_key& key) {
  return within(in, [&] {
    const phe_ciphertext written =
        parse_phe_ciphertext(json::parse(read_text(in, limits::json_file_bytes, "a ciphertext")));
    phe_ciphertext loaded{bytes(key.ciphertext_size()), written.exponent};
    detail::require(key.load(loaded.value.data(), written.value.data(), written.value.size()));
    return loaded;
  });
}

std::string file_text(const bytes& ciphertext, int exponent) {
  return R"({"v": ")" + to_decimal(to_integer(ciphertext)) + R"(", "e": )" + std::to_string(exponent) + "}\n";
}

/// Terms of one exponent are added first, so that each exponent is rescaled only once.
struct terms_of_exponent {
  host::paillier_accumulator sum;
  std::string first_file;
};

/// The mantissas are hidden, so leave room for an ordinary one: pheutil's have 128 bits after the point.
bool can_rescale(const host::paillier_key& key, size_t shift_bits) {
  return shift_bits + std::min<size_t>(192, key.bits() / 4) + 2 <= key.bits();
}

}  // namespace

phe_ciphertext parse_phe_ciphertext(const json& file) {
  if (file.find("v") == nullptr)
    throw refusal("not a python-paillier ciphertext, which has the members 'v' and 'e'");
  const std::string& digits = file.text_at("v");
  wide value;
  if (digits.size() > wide::decimal_chars ||
      from_decimal(value, digits.data(), digits.size()) != status::ok) {
    throw refusal("the member 'v' is not decimal digits, or is over the limit of any key");
  }
  return {to_big_endian(value),
          static_cast<int>(file.integer_at("e", -limits::phe_exponent, limits::phe_exponent))};
}

std::string phe_encrypt(const key_file& file, const std::string& value, std::optional<int> exponent) {
  const host::paillier_key& key = paillier_in(file);
  const phe_number number = phe_number::parse(value, exponent);
  bytes ciphertext(key.ciphertext_size());
  host::system_random random;
  const status outcome =
      key.encrypt(ciphertext.data(), {to_big_endian(number.mantissa), true, number.negative}, random);
  if (outcome == status::out_of_range)
    throw refusal("--value: too large for the key, or with too many decimals");
  detail::require(outcome);
  return file_text(ciphertext, number.exponent);
}

std::string phe_add(const key_file& file, input first, const std::vector<std::string>& other_paths,
                    rejects& bad) {
  const host::paillier_key& key = paillier_in(file);
  std::map<int, terms_of_exponent> groups;
  uint64_t added = 0;
  const auto take = [&](input in) {
    try {
      const phe_ciphertext term = read_ciphertext(in, key);
      auto group = groups.find(term.exponent);
      if (group == groups.end())
        group = groups.emplace(term.exponent, terms_of_exponent{host::paillier_accumulator(key), in.name()})
                    .first;
      detail::require(group->second.sum.add(term.value.data()));
      ++added;
    } catch (const refusal& cause) {
      bad.take(cause.what());
    }
  };
  take(std::move(first));
  for (const std::string& path : other_paths) take(input::open(path));
  bad.summarize(added);
  if (groups.empty()) throw refusal("there is no ciphertext to add");

  const int lowest = groups.begin()->first;
  host::paillier_accumulator total(key);
  bytes ciphertext(key.ciphertext_size());
  for (auto& [exponent, group] : groups) {
    const size_t shift = 4 * static_cast<size_t>(exponent - lowest);
    if (!can_rescale(key, shift)) {
      throw refusal(group.first_file + ": its exponent, " + std::to_string(exponent) +
                    ", is too far from the " + std::to_string(lowest) + " of " +
                    groups.begin()->second.first_file + " for this key: the sum would overflow");
    }
    detail::require(group.sum.finish(ciphertext.data()));
    detail::require(
        key.multiply_plain(ciphertext.data(), ciphertext.data(), {to_big_endian(wide(1) << shift)}));
    detail::require(total.add(ciphertext.data()));
  }
  detail::require(total.finish(ciphertext.data()));
  return file_text(ciphertext, lowest);
}

std::string phe_decrypt(const key_file& file, input& in, unsigned threads) {
  const host::paillier_key& key = paillier_in(file);
  const phe_ciphertext ciphertext = read_ciphertext(in, key);
  return within(in, [&] {
    host::paillier_plaintext plain{{}, true};
    const status outcome = key.decrypt(plain, ciphertext.value.data(), threads > 1);
    if (outcome == status::out_of_range) throw refusal("an overflow, or a ciphertext for another key");
    detail::require(outcome);
    return phe_number{plain.negative, to_integer(plain.magnitude), ciphertext.exponent}.text();
  });
}

}  // namespace tinylimb::cli
