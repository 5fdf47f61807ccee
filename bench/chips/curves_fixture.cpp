// Writes the key header of one curve row, its input, and what OpenSSL says that its output must be.
// Usage: curves_fixture ecdh|keygen|elgamal|sign|verify|suite CURVE TABLE_BYTES STEM
#include <tinylimb/host/ec_key.hpp>

#include <fstream>
#include <iostream>

#include "ec/openssl.hpp"

namespace {

using test::bytes;
using tinylimb::host::ec_key;

void require(tinylimb::status outcome) {
  if (outcome != tinylimb::status::ok) throw std::runtime_error(tinylimb::status_name(outcome));
}

void write_bytes(const std::string& path, const bytes& data) {
  std::ofstream(path, std::ios::binary) << std::string(data.begin(), data.end());
}

// With the tables that `tinylimb header` gives it.
void write_header(const std::string& path, const ec_key& key, size_t table_bytes) {
  namespace detail = tinylimb::detail;
  const auto& bare = detail::access::inside(key);
  detail::secret_vector<uint8_t> record(bare.begin(), bare.end());
  require(detail::append_tables(*key.curve(), record,
                                {table_bytes, !key.is_private(), /*value_bits=*/16, /*most_teeth=*/8}));
  std::ofstream out(path);
  out << "using curve = " << key.curve()->type_name << ";\n"
      << "struct record {\n  static tinylimb::flash_bytes locate() {\n    static const uint8_t bytes[] "
         "TINYLIMB_FLASH = {";
  for (const uint8_t byte : record) out << unsigned(byte) << ',';
  out << "};\n    return TINYLIMB_LOCATE(bytes);\n  }\n};\n"
      << "constexpr tinylimb::in_flash<tinylimb::ec::" << (key.is_private() ? "private" : "public")
      << "_key<curve>, record> key{};\n"
      << "constexpr uint8_t tinylimb_tables(const record*) { return "
      << unsigned(record[offsetof(detail::record_header, extra) + detail::ec_record::tables]) << "; }\n";
}

bytes joined(bytes first, const bytes& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace

int main(int count, char** arguments) {
  const tinylimb::host::ec_curve* const curve =
      count == 5 ? tinylimb::host::ec_curve::named(arguments[2]) : nullptr;
  if (curve == nullptr) {
    std::cerr << "usage: curves_fixture OPERATION CURVE TABLE_BYTES STEM\n";
    return 2;
  }
  const std::string operation = arguments[1], stem = arguments[4];
  const test::openssl_curve peer{std::string(curve->name)};
  test::seeded_random random;
  const mpz_class d = test::random_number(random, 600) % peer.order,
                  k = test::random_number(random, 600) % peer.order;
  ec_key key;
  require(key.load_private(*curve, test::to_big_endian(d)));
  if (operation == "elgamal" || operation == "verify") key = key.public_half();

  const auto compressed = [&](const mpz_class& log) {
    return peer.combine(log, 0, {}, POINT_CONVERSION_COMPRESSED);
  };
  // On a curve of 256 bits: a digest, then its signature.
  const auto signed_digest = [&](const mpz_class& signer, const mpz_class& nonce) {
    const bytes digest = test::to_big_endian(test::random_number(random, 256), 32), point = compressed(nonce);
    const mpz_class r = test::from_big_endian(point.data() + 1, point.size() - 1) % peer.order;
    const mpz_class s =
        (test::from_big_endian(digest) + r * signer) * test::power_mod(nonce, -1, peer.order) % peer.order;
    return joined(digest, joined(test::to_big_endian(r, 32), test::to_big_endian(s, 32)));
  };
  bytes input = test::to_limbs<uint8_t>(k, curve->order_bytes()), expected;  // random bytes that give k
  if (operation == "ecdh" || operation == "suite") {
    input = peer.combine(k);
    if (operation == "suite") input = joined(input, signed_digest(k, k * k % peer.order));
    expected = compressed(k * d);
    expected.erase(expected.begin());
  } else if (operation == "keygen") {
    expected = peer.combine(k);
  } else if (operation == "elgamal") {
    input = joined(input, {0xc7, 0xcf});  // −12345
    expected = joined(compressed(k), compressed(k * d - 12345));
  } else {
    input = signed_digest(d, k);
    expected = {1};
  }
  write_header(stem + ".hpp", key, std::stoul(arguments[3]));
  write_bytes(stem + ".in", input);
  write_bytes(stem + ".expect", expected);
}
