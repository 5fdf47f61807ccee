// Drives the key-file reader and writer for test_key_files.py, from standard input to standard output.
//   key_file_convert public|private pem|der standard|traditional [rsa BITS | ec CURVE]   converts, or
//   generates key_file_convert damage      prints what becomes of each truncation and each changed byte
#include <iostream>
#include <iterator>
#include <tinylimb/host/key_files.hpp>

#include "support/random.hpp"

using namespace tinylimb::host;

namespace {

std::string whole_input() { return {std::istreambuf_iterator<char>(std::cin), {}}; }

any_file_key generate(const std::string& scheme, const std::string& size) {
  test::seeded_random random;
  rsa_key rsa;
  ec_key ec;
  if (scheme == "rsa" && rsa.generate(std::stoul(size), 65537, random) == tinylimb::status::ok) return rsa;
  if (scheme == "ec" && ec.generate(*ec_curve::named(size), random) == tinylimb::status::ok) return ec;
  throw std::runtime_error("no key was made");
}

void report_damage(const std::string& file) {
  const std::string original = write_private_key(read_key_file(file));
  const auto report = [&](const std::vector<char>& changed) {  // a vector, so that ASan sees its end
    try {
      const bool same = write_private_key(read_key_file({changed.data(), changed.size()})) == original;
      std::cout << (same ? "same" : "DIFFERENT") << '\n';
    } catch (const refusal& cause) {
      std::cout << cause.what() << '\n';
    }
  };
  for (size_t at = 0; at < file.size(); ++at) {
    report({file.data(), file.data() + at});
    for (const int change : {0x01, 0x82}) {
      std::vector<char> changed(file.begin(), file.end());
      changed[at] = static_cast<char>(changed[at] ^ change);
      report(changed);
    }
  }
}

}  // namespace

int main(int count, char** values) try {
  const std::vector<std::string> words(values + 1, values + count);
  if (words.at(0) == "damage") {
    report_damage(whole_input());
    return 0;
  }
  const any_file_key key = words.size() > 3 ? generate(words[3], words.at(4)) : read_key_file(whole_input());
  const key_encoding encoding = words.at(1) == "pem" ? key_encoding::pem : key_encoding::der;
  const key_structure structure =
      words.at(2) == "standard" ? key_structure::standard : key_structure::traditional;
  std::cout << (words[0] == "public" ? write_public_key(key, encoding, structure)
                                     : write_private_key(key, encoding, structure));
} catch (const refusal& cause) {
  std::cerr << cause.what() << '\n';
  return 1;
}
