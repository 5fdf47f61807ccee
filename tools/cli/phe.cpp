#include "phe.hpp"

namespace tinylimb::cli {

std::string phe_encrypt(const key_file& key, const std::string& value, std::optional<int> exponent) {
  const host::paillier_key& paillier = key.for_phe();
  key.warn_if_weak();
  const auto encrypt = [&] { return host::phe::encrypt(paillier, value, exponent); };
  return located([] { return std::string("--value"); },
                 [&] { return blaming("--value", status::invalid_text, encrypt); });
}

bool holds_phe_ciphertext(const key_file& key, input& in) {
  try {
    host::phe::sum(key.for_phe()).add(in.peek(host::max_json_file_size + 1), in.name());
    return true;
  } catch (const refusal&) {
    return false;
  }
}

std::string phe_add(const key_file& key, input first, const std::vector<std::string>& other_paths,
                    rejects& bad) {
  host::phe::sum total(key.for_phe());
  uint64_t added = 0;
  const auto take = [&](input in) {
    try {
      within(in, [&] { total.add(in.peek(host::max_json_file_size + 1), in.name()); });
      ++added;
    } catch (const refusal& cause) {
      if (added == 0 && bad.spares_first()) throw;
      bad.take(cause);
    }
  };
  take(std::move(first));
  for (const std::string& path : other_paths) take(input::open(path));
  bad.summarize(added);
  return total.file();
}

std::string phe_decrypt(const key_file& key, input& in, unsigned threads) {
  const host::paillier_key& paillier = key.for_phe();
  return within(
      in, [&] { return host::phe::decrypt(paillier, in.peek(host::max_json_file_size + 1), threads > 1); });
}

}  // namespace tinylimb::cli
