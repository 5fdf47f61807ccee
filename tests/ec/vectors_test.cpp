// The published vectors of NIST and OpenSSL. Left out are ECDSA on binary curves, and curves that we lack.
#include <tinylimb/hazmat/ec_nonces.hpp>
#include <tinylimb/host/ecdh.hpp>
#include <tinylimb/host/ecdsa.hpp>
#include <tinylimb/host/key_files.hpp>

#include "support/catch.hpp"
#include "support/vectors.hpp"

namespace {

namespace host = tinylimb::host;
using bytes = std::vector<uint8_t>;
using host::ec_curve;
using host::ec_key;
using test::vector_record;
using tinylimb::status;

// NIST's files: `field` marks a test, and the section names the curve.
void check_nist(const test::vector_file& file, const std::string& field,
                void (*check)(const ec_curve&, const vector_record&)) {
  const std::map<std::string, std::string> other_names = {{"K-256", "secp256k1"}, {"EA", "P-192"},
                                                          {"EB", "P-224"},        {"EC", "P-256"},
                                                          {"ED", "P-384"},        {"EE", "P-521"}};
  check_vectors(file, [&](const vector_record& record) {
    if (!record.has(field)) return false;
    const size_t hashed =
        record.section.rfind(" - SHA");  // the KAS file heads its first section with all five
    const std::string name =
        hashed != std::string::npos ? record.section.substr(hashed - 2, 2) : record.section.substr(1, 5);
    const ec_curve* const curve = ec_curve::named(other_names.count(name) != 0 ? other_names.at(name) : name);
    const bool is_served = curve != nullptr && !(curve->is_binary() && record.has("Msg"));
    if (is_served) check(*curve, record);
    return is_served;
  });
}

// Too long a number stays too long.
bytes joined(size_t size, const vector_record& record, const std::string& first, const std::string& second) {
  bytes both;
  for (bytes number : {record.hex(first), record.hex(second)}) {
    while (number.size() > size && number[0] == 0) number.erase(number.begin());
    both.insert(both.end(), size - std::min(size, number.size()), 0);
    both.insert(both.end(), number.begin(), number.end());
  }
  return both;
}

bytes point_in(const ec_curve& curve, const vector_record& record, const std::string& name) {
  bytes point = joined(curve.field_bytes(), record, name + "x", name + "y");
  point.insert(point.begin(), 4);
  return point;
}

// A key that is refused has no curve.
ec_key public_key_in(const ec_curve& curve, const vector_record& record, const std::string& name) {
  ec_key key;
  return key.load_public(curve, point_in(curve, record, name)) == status::ok ? key : ec_key();
}

ec_key private_key_in(const ec_curve& curve, const vector_record& record, const std::string& name) {
  ec_key key;
  REQUIRE(key.load_private(curve, record.hex(name)) == status::ok);
  return key;
}

bool must_pass(const vector_record& record) {
  return !record.has("Result") || record.text("Result")[0] == 'P';
}

bytes digest_of(const bytes& message) {
  bytes digest(tinylimb::sha256::digest_size);
  tinylimb::hash<tinylimb::sha256>(digest.data(), message.data(), message.size());
  return digest;
}

void check_verification(const ec_curve& curve, const vector_record& record) {
  const bytes digest = digest_of(record.hex("Msg"));
  const status outcome =
      host::ecdsa::verify_digest(public_key_in(curve, record, "Q"), digest.data(), digest.size(),
                                 joined(curve.order_bytes(), record, "R", "S"));
  CHECK(outcome == (must_pass(record) ? status::ok : status::invalid_signature));
}

// OpenSSL's files: keys are named, and then used. One on another curve is refused, and stays empty.
void check_openssl(const test::vector_file& file) {
  std::map<std::string, ec_key> keys;
  const auto check = [&](const vector_record& record) {
    for (const char* kind : {"PrivateKey", "PublicKey"}) {
      if (!record.has(kind)) continue;
      std::string pem;
      for (const std::string& line : record.other_lines) pem += line + "\n";
      try {
        keys[record.text(kind)] = std::get<ec_key>(host::read_key_file(pem));
      } catch (const host::refusal& refused) {
        CHECK_THAT(refused.what(), Catch::Matchers::Matches(".*(curve|algorithm|X25519).*"));
      }
    }

    bytes made, der;
    if (record.has("Derive")) {
      const ec_key& key = keys[record.text("Derive")];
      if (key.curve() == nullptr) return false;
      const auto how = record.has("Ctrl") ? host::ecdh::mode::cofactor : host::ecdh::mode::plain;
      CHECK(host::ecdh::derive(made, key, keys[record.text("PeerKey")], how) == status::ok);
      CHECK(made == record.hex("SharedSecret"));
      return true;
    }
    if (!record.has("DigestSign") && !record.has("DigestVerify")) return false;
    const ec_key& key = keys[record.text("Key")];
    if (key.curve() == nullptr || key.curve()->is_binary()) return false;
    const std::string& quoted = record.text("Input");
    const bytes digest = digest_of({quoted.begin() + 1, quoted.end() - 1}), given = record.hex("Output");
    if (record.has("DigestSign")) {
      CHECK(host::ecdsa::sign_digest(made, key, digest.data(), digest.size()) == status::ok);
      CHECK(host::ecdsa::save_der(der, *key.curve(), made) == status::ok);
      CHECK(der == given);
    } else {
      const bool accepted =
          host::ecdsa::load_der(made, *key.curve(), given.data(), given.size()) == status::ok &&
          host::ecdsa::verify_digest(key, digest.data(), digest.size(), made) == status::ok;
      CHECK(accepted == !record.has("Result"));
    }
    return true;
  };
  check_vectors(file, check);
}

}  // namespace

TEST_CASE("key pairs and public-key validation", "[may_skip]") {
  check_nist({"ecdsa/KeyPair.rsp", 105}, "d", [](const ec_curve& curve, const vector_record& record) {
    CHECK(private_key_in(curve, record, "d").point() == point_in(curve, record, "Q"));
  });
  check_nist({"ecdsa/PKV.rsp", 126}, "Qx", [](const ec_curve& curve, const vector_record& record) {
    CHECK((public_key_in(curve, record, "Q").curve() != nullptr) == must_pass(record));
  });
}

TEST_CASE("ECDH", "[may_skip]") {
  check_nist({"ecdh/KAS_ECC_CDH_PrimitiveTest.txt", 263}, "dIUT",
             [](const ec_curve& curve, const vector_record& record) {
               const ec_key key = private_key_in(curve, record, "dIUT");
               bytes secret;
               CHECK(key.point() == point_in(curve, record, "QIUT"));
               CHECK(host::ecdh::derive(secret, key, public_key_in(curve, record, "QCAVS"),
                                        host::ecdh::mode::cofactor) == status::ok);
               CHECK(secret == record.hex("ZIUT"));
             });
  check_nist({"ecdh/KASValidityTest_ECCStaticUnified_NOKC_ZZOnly_init.fax", 105}, "dsIUT",
             [](const ec_curve& curve, const vector_record& record) {
               const ec_key key = private_key_in(curve, record, "dsIUT");
               bytes secret, expected = record.hex("Z");
               const bool agreed = key.point() == public_key_in(curve, record, "QsIUT").point() &&
                                   host::ecdh::derive(secret, key, public_key_in(curve, record, "QsCAVS"),
                                                      host::ecdh::mode::cofactor) == status::ok &&
                                   secret == expected;
               CHECK(agreed == must_pass(record));
             });
  check_openssl({"ecdh/evppkey_ecdh.txt", 120});
  check_openssl({"ecdh/evppkey_ecc.txt", 52});
  check_openssl({"ecdh/evppkey_ecx.txt", 0});
}

TEST_CASE("ECDSA", "[may_skip]") {
  check_nist({"ecdsa/SigGen.txt", 53}, "k", [](const ec_curve& curve, const vector_record& record) {
    namespace detail = tinylimb::detail;
    const bytes digest = digest_of(record.hex("Msg")), k = record.hex("k");
    bytes signature(2 * curve.order_bytes());
    CHECK(
        detail::with_key(private_key_in(curve, record, "d"), [&](const auto& group, detail::byte_source key) {
          detail::chosen_nonce nonce(k.data(), k.size());
          return detail::ecdsa_sign(group, signature.data(), key, digest.data(), digest.size(), nonce);
        }) == status::ok);
    CHECK(signature == joined(curve.order_bytes(), record, "R", "S"));
  });
  check_nist({"ecdsa/SigVer.rsp", 53}, "Msg", check_verification);
  check_nist({"ecdsa/secp256k1-SigGen.txt", 158}, "Msg", check_verification);
  check_openssl({"ecdsa/evppkey_ecdsa_rfc6979.txt", 21});
}
