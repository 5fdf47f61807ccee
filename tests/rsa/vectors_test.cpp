// RSA against the vectors of NIST, RSA Laboratories and pyca. The SHA-1 files test the unpadded operations.
#include <fstream>

#include "keys.hpp"
#include "support/vectors.hpp"

using namespace rsa_test;
using record = ::test::vector_record;
using ::test::vector_file;

namespace {

rsa::workspace<4096> scratch;

// Each record gets the fields of those before it, since a key applies to all that follow it.
template <class Check>
void each_record(const vector_file& file, Check check) {
  record carried;
  check_vectors(file, [&](const record& one) {
    for (const auto& field : one.fields) carried.fields.erase(field.first);
    carried.fields.insert(one.fields.begin(), one.fields.end());
    if (one.has("S")) check(carried);
    return one.has("S");
  });
}

mpz_class number(const record& from, const std::string& name) { return from_big_endian(from.hex(name)); }
uint32_t exponent(const record& from) { return uint32_t(number(from, "e").get_ui()); }

// Factors n from d: some base has a square root of 1 other than ±1 among its powers.
numbers factored(const record& from) {
  const mpz_class n = number(from, "n"), order = number(from, "d") * exponent(from) - 1;
  for (mpz_class base = 2;; ++base) {
    mpz_class root = ::test::power_mod(base, order >> mpz_scan1(order.get_mpz_t(), 0), n);
    while (root * root % n != 1) root = root * root % n;
    const mpz_class p = gcd(root - 1, n);
    if (p != 1 && p != n) return {p, n / p, exponent(from)};
  }
}

const rsa::private_key<4096>& signing_key(const record& from) {
  static rsa::private_key<4096> key;
  static std::string loaded;
  if (std::exchange(loaded, from.text("d")) != from.text("d"))
    REQUIRE(load(key, factored(from), scratch) == status::ok);
  return key;
}

// In these files a comment names each value, and the hex digits follow it.
template <class Check>
void each_example(const vector_file& file, const std::string& last_name, Check check) {
  std::ifstream lines = file.open();
  if (!lines) return;
  std::map<std::string, std::string> digits;
  std::string name;
  size_t checked = 0;
  const auto end_value = [&] {
    if (name != last_name) return;
    INFO(file.path << ", example " << checked++);
    const auto value = [&](const char* of) { return ::test::from_hex(digits.at(of)); };
    rsa::private_key<4096> key;
    const numbers made = {from_big_endian(value("# Prime 1:")), from_big_endian(value("# Prime 2:")),
                          uint32_t(from_big_endian(value("# Public exponent:")).get_ui())};
    REQUIRE(load(key, made, scratch) == status::ok);
    check(key, value);
  };
  for (std::string line; std::getline(lines, line);) {
    if (line.rfind('#', 0) == 0) {
      end_value();
      digits[name = ::test::trimmed(line)].clear();
    } else {
      std::copy_if(line.begin(), line.end(), std::back_inserter(digits[name]),
                   [](unsigned char c) { return std::isxdigit(c); });
    }
  }
  end_value();
  file.require_tested(checked);
}

}  // namespace

TEST_CASE("signing", "[may_skip]") {
  for (const vector_file& file :
       {vector_file{"rsa/186-2/SigGen15_186-2.txt", 35}, {"rsa/186-3/SigGen15_186-3.txt", 21}}) {
    each_record(file, [](const record& one) {
      const bytes message = one.hex("Msg");
      rsa::signature<4096> signature;
      REQUIRE(rsa::sign_pkcs1(signature, signing_key(one), message.data(), message.size(), scratch) ==
              status::ok);
      REQUIRE(bytes_of(signature) == one.hex("S"));
    });
  }
  for (const vector_file& file :
       {vector_file{"rsa/186-2/SigGenPSS_186-2.txt", 35}, {"rsa/186-3/SigGenPSS_186-3.txt", 21}}) {
    each_record(file, [](const record& one) {
      using namespace tl::detail;
      const bytes message = one.hex("Msg");
      scripted_random salt{one.text("SaltVal") == "00" ? bytes() : one.hex("SaltVal")};
      rsa::signature<4096> signature;
      REQUIRE(rsa_sign_call(signature, signing_key(one),
                            rsa_content<tl::sha256, false>{message.data(), message.size()},
                            pss_padding<tl::sha256>::encoder{random_source::of(salt), salt.script.size()},
                            scratch) == status::ok);
      REQUIRE(bytes_of(signature) == one.hex("S"));
    });
  }
}

TEST_CASE("verifying", "[may_skip]") {
  for (const vector_file& file : {vector_file{"rsa/186-2/SigVer15_186-3.rsp", 64},
                                  {"rsa/186-3/SigVer15_186-3.rsp", 36},
                                  {"rsa/186-2/SigVerPSS_186-3.rsp", 64},
                                  {"rsa/186-3/SigVerPSS_186-3.rsp", 38}}) {
    each_record(file, [&](const record& one) {
      const bytes n = one.hex("n"), message = one.hex("Msg"), signature = one.hex("S");
      rsa::public_key<4096> key;
      REQUIRE(rsa::load(key, n.data(), n.size(), exponent(one), scratch) == status::ok);
      const status outcome = file.path.find("PSS") != std::string::npos
                                 ? rsa::verify_pss(key, message.data(), message.size(), signature.data(),
                                                   signature.size(), scratch)
                                 : rsa::verify_pkcs1(key, message.data(), message.size(), signature.data(),
                                                     signature.size(), scratch);
      REQUIRE(outcome == (one.text("Result")[0] == 'P' ? status::ok : status::invalid_signature));
    });
  }
}

TEST_CASE("the private operation", "[may_skip]") {
  each_record({"rsa/RSASP1.fax", 22}, [](const record& one) {
    rsa::private_key<4096> key;
    REQUIRE(load(key, {number(one, "p"), number(one, "q"), exponent(one)}, scratch) == status::ok);
    bytes data = to_big_endian(number(one, "EM"), 256);
    const bool refused = one.text("S").rfind("FAIL", 0) == 0;
    REQUIRE(tl::hazmat::rsa_private(data.data(), key, data.data(), data.size(), scratch) ==
            (refused ? status::out_of_range : status::ok));
    REQUIRE(from_big_endian(data) == (refused ? 0 : number(one, "S")));
  });
}

TEST_CASE("OAEP with SHA-256", "[may_skip]") {
  each_example({"rsa/oaep-sha256-sha256.txt", 42}, "# Encryption:", [](const auto& key, const auto& value) {
    const bytes sealed = value("# Encryption:");
    rsa::plaintext<4096> opened;
    REQUIRE(rsa::decrypt(opened, key, sealed.data(), sealed.size(), scratch) == status::ok);
    REQUIRE(bytes_of(opened) == value("# Message:"));
  });
}

TEST_CASE("the SHA-1 examples, unpadded", "[may_skip]") {
  using tl::hazmat::rsa_private;
  using tl::hazmat::rsa_public;
  each_example({"rsa/oaep-vect.txt", 42}, "# Encryption:", [](const auto& key, const auto& value) {
    bytes data = value("# Encryption:");
    const mpz_class root = ::test::power_mod(from_big_endian(data), from_big_endian(value("# Exponent:")),
                                             from_big_endian(value("# Modulus:")));
    REQUIRE(rsa_private(data.data(), key, data.data(), data.size(), scratch) == status::ok);
    REQUIRE(from_big_endian(data) == root);
    REQUIRE(data[0] == 0);
  });
  each_example({"rsa/pss-vect.txt", 42}, "# Signature:", [](const auto& key, const auto& value) {
    bytes data = value("# Signature:");
    REQUIRE(rsa_public(data.data(), key, data.data(), data.size(), scratch) == status::ok);
    REQUIRE(data.back() == 0xbc);
    REQUIRE(rsa_private(data.data(), key, data.data(), data.size(), scratch) == status::ok);
    REQUIRE(data == value("# Signature:"));
  });
}
