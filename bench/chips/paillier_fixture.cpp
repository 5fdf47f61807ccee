// Makes a Paillier benchmark's key header, its random bytes, and the ciphertext that GMP says they give.
// Usage: paillier_fixture BITS plain|fast|subgroup STEM      writes STEM.hpp, STEM.in and STEM.expect
#include <fstream>
#include <string>

#include "paillier/reference.hpp"
#include "tinylimb/host/paillier.hpp"

using namespace test;

namespace {

constexpr int reading = -4263;
constexpr size_t table_bytes = 16384;

bool write(const std::string& path, const bytes& data) {
  std::ofstream file(path, std::ios::binary);
  return file.write(reinterpret_cast<const char*>(data.data()), static_cast<std::streamsize>(data.size()))
      .good();
}

bool write_header(const std::string& path, const std::string& key_type, size_t bits, const bytes& record) {
  std::ofstream file(path);
  file << "constexpr size_t key_bits = " << bits << ";\nconstexpr int32_t reading = " << reading << ";\n"
       << "struct key_record { static tinylimb::flash_bytes locate() {\nstatic const uint8_t bytes[] "
          "TINYLIMB_FLASH = {";
  for (const uint8_t byte : record) file << +byte << ",";
  file << "};\nreturn TINYLIMB_LOCATE(bytes); } };\n"
       << "constexpr tinylimb::in_flash<tinylimb::paillier::" << key_type
       << "<key_bits>, key_record> key{};\n";
  return file.good();
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const size_t bits = std::stoul(argv[1]);
  const std::string kind = argv[2], stem = argv[3];
  const bool is_subgroup = kind == "subgroup", is_fast = kind != "plain";

  seeded_random random;
  reference_paillier gmp(random, bits / 2, bits / 2);
  mpz_class hs = gmp.encrypt(0, random);
  tinylimb::host::paillier_key key;
  const tinylimb::status made =
      is_subgroup ? key.generate_subgroup(bits, random)
                  : key.load_public(to_big_endian(gmp.n), is_fast ? to_big_endian(hs) : bytes());
  bytes record;
  if (made != tinylimb::status::ok || firmware_record(record, *tinylimb::detail::access::inside(key),
                                                      table_bytes, false) != tinylimb::status::ok) {
    return 1;
  }
  if (is_subgroup) {
    gmp = {key.p(), key.q()};
    hs = from_big_endian(key.hs());
  }

  // The bytes are α for a key with a table. For a plain key they are r·R².
  bytes drawn(is_subgroup ? 448 / 8 : is_fast ? bits / 16 : bits / 8 + 16);
  random.fill(drawn.data(), drawn.size());
  const mpz_class blinder =
      is_fast
          ? power_mod(hs, from_limbs(drawn), gmp.n_squared)
          : power_mod(from_limbs(drawn) * power_mod(power_of_two(2 * bits), -1, gmp.n), gmp.n, gmp.n_squared);
  const bytes expected = to_big_endian(mod((1 + reading * gmp.n) * blinder, gmp.n_squared), bits / 4);
  const bool written = write_header(stem + ".hpp", is_fast ? kind + "_key" : "public_key", bits, record) &&
                       write(stem + ".in", drawn) && write(stem + ".expect", expected);
  return written ? 0 : 1;
}
