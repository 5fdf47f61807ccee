// What encrypt, add and decrypt do with python-paillier's files.
#pragma once

#include "key.hpp"
#include "rejects.hpp"

namespace tinylimb::cli {

/// Whether it is one that this key could add. Uses up none of the file.
bool holds_phe_ciphertext(const key_file& key, input& in);

/// These return the text of a file, or of the number.
std::string phe_encrypt(const key_file& key, const std::string& value, std::optional<int> exponent);
std::string phe_add(const key_file& key, input first, const std::vector<std::string>& other_paths,
                    rejects& bad);
std::string phe_decrypt(const key_file& key, input& in, unsigned threads);

}  // namespace tinylimb::cli
