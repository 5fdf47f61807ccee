// python-paillier's ciphertext files, each of one number mantissa · 16^exponent.
#pragma once

#include <optional>

#include "key.hpp"
#include "rejects.hpp"

namespace tinylimb::cli {

struct phe_ciphertext {
  std::vector<uint8_t> value;  // big-endian, with no leading zero
  int exponent;
};

phe_ciphertext parse_phe_ciphertext(const json& file);

/// These return the text of a file, or of the number. They refuse any key but Paillier's.
std::string phe_encrypt(const key_file& key, const std::string& value, std::optional<int> exponent);
std::string phe_add(const key_file& key, input first, const std::vector<std::string>& other_paths,
                    rejects& bad);
std::string phe_decrypt(const key_file& key, input& in, unsigned threads);

}  // namespace tinylimb::cli
