// Key files and points. Whatever is accepted must survive being written and read again; points must get
// OpenSSL's verdict.
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/objects.h>

#include <tinylimb/host/files.hpp>

#include "../support/random.hpp"
#include "fuzz.hpp"

namespace {

namespace host = tinylimb::host;
using tinylimb::status;

host::ec_key key_on(const host::ec_curve& curve) {
  test::seeded_random random;
  host::ec_key key;
  FUZZ_REQUIRE(key.generate(curve, random) == status::ok);
  return key;
}

const fuzz::target key_files(
    "key_files",
    [](std::string_view input) {
      host::any_file_key key;
      if (!fuzz::accepts([&] { key = host::read_key_file(input); })) return;
      const std::string written = host::write_public_key(key);
      FUZZ_REQUIRE(host::write_public_key(host::read_key_file(written)) == written);
      if (!std::visit([](const auto& each) { return each.is_private(); }, key)) return;
      FUZZ_REQUIRE(host::write_public_key(host::read_key_file(host::write_private_key(key))) == written);
    },
    [] {
      test::seeded_random random;
      host::rsa_key rsa;
      FUZZ_REQUIRE(rsa.generate(512, 65537, random) == status::ok);
      fuzz::seeds made;
      for (const host::any_file_key& key : std::vector<host::any_file_key>{
               rsa, key_on(*host::ec_curve::named("secp112r2")), key_on(*host::ec_curve::named("P-256"))}) {
        for (const auto encoding : {host::key_encoding::pem, host::key_encoding::der}) {
          for (const auto structure : {host::key_structure::standard, host::key_structure::traditional}) {
            made.push_back(host::write_public_key(key, encoding, structure));
            made.push_back(host::write_private_key(key, encoding, structure));
          }
        }
      }
      return made;
    });

// The input as a key file, and as a private key and a peer, which must get OpenSSL's secret or refusal.
const fuzz::target x25519(
    "x25519",
    [](std::string_view input) {
      host::x25519_key key, peer;
      if (fuzz::accepts([&] { key = host::read_x25519_key_file(input); })) {
        const host::x25519_key again = host::read_x25519_key_file(
            key.is_private() ? host::write_private_key(key) : host::write_public_key(key));
        FUZZ_REQUIRE(again.point() == key.point() && again.scalar() == key.scalar());
      }
      if (input.size() != 64) return;
      const std::vector<uint8_t> k(input.begin(), input.begin() + 32), u(input.begin() + 32, input.end());
      std::vector<uint8_t> ours, theirs(32);
      FUZZ_REQUIRE(key.load_private(k) == status::ok && peer.load_public(u) == status::ok);
      const bool is_agreed = host::x25519::derive(ours, key, peer) == status::ok;

      using owner = std::shared_ptr<EVP_PKEY>;
      const owner own(EVP_PKEY_new_raw_private_key(EVP_PKEY_X25519, nullptr, k.data(), 32), EVP_PKEY_free);
      const owner other(EVP_PKEY_new_raw_public_key(EVP_PKEY_X25519, nullptr, u.data(), 32), EVP_PKEY_free);
      const std::shared_ptr<EVP_PKEY_CTX> context(EVP_PKEY_CTX_new(own.get(), nullptr), EVP_PKEY_CTX_free);
      FUZZ_REQUIRE(EVP_PKEY_derive_init(context.get()) == 1 &&
                   EVP_PKEY_derive_set_peer(context.get(), other.get()) == 1);
      size_t size = theirs.size();
      if (EVP_PKEY_derive(context.get(), theirs.data(), &size) != 1) theirs.clear();
      ERR_clear_error();
      FUZZ_REQUIRE(ours == theirs && is_agreed == !ours.empty());
    },
    [] {
      test::seeded_random random;
      host::x25519_key key;
      FUZZ_REQUIRE(key.generate(random) == status::ok);
      fuzz::seeds made = {std::string(64, '\0'), std::string(64, '\xff')};
      for (const auto encoding : {host::key_encoding::pem, host::key_encoding::der}) {
        made.push_back(host::write_public_key(key, encoding));
        made.push_back(host::write_private_key(key, encoding));
      }
      return made;
    });

host::paillier_key toy_paillier_key() {
  test::seeded_random random;
  host::paillier_key key;
  FUZZ_REQUIRE(key.generate(256, true, random) == status::ok);
  return key;
}

const fuzz::target key_json(
    "key_json",
    [](std::string_view input) {
      host::holds_secret(input);
      fuzz::accepts([&] { host::describe_file(input); });
      std::optional<host::any_key> key;
      if (!fuzz::accepts([&] { key = host::read_key(input); })) return;
      const std::string written = host::write_public_key(*key);
      FUZZ_REQUIRE(host::read_key(written).description() == key->description() &&
                   !host::holds_secret(written));
      if (!key->is_private()) return;
      const std::string secret = host::write_private_key(*key);
      FUZZ_REQUIRE(host::write_public_key(host::read_key(secret)) == written && host::holds_secret(secret));
    },
    [] {
      const std::string open =
          R"({"kty":"DAJ","alg":"PAI-GN1","key_ops":["encrypt"],"n":"z52gKPn8ZGVdsEGUfIcTTprvfisX2x8-z0tknOrmRTE")";
      const std::string secret = R"({"kty":"DAJ","key_ops":["decrypt"],)";
      const std::string general =
          R"({"kty":"DAJ","alg":"PAI-G","key_ops":["encrypt"],"n":"z52gKPn8ZGVdsEGUfIcTTprvfisX2x8-z0tknOrmRTE","g":"Ba1PYR7V5r7Fj9HLD2exhyY8jHMtpv3at6sPwEpsS-RZ"})";
      const host::any_key fast = toy_paillier_key();
      test::seeded_random random;
      host::elgamal_multi_key multi;
      FUZZ_REQUIRE(multi.generate(*host::ec_curve::named("secp112r1"), 3, random) == status::ok);
      return fuzz::seeds{
          host::write_public_key(multi),
          host::write_private_key(multi),
          host::write_public_key(fast),
          host::write_private_key(fast),
          open + "}",
          secret + R"("p":"5Vpj8OsdW4P0TaXb1kSF4w","q":"57y0X5WsDhvHHQapRYYU2w","pub":)" + general + "}",
          secret +
              R"("lambda":"z52gKPn8ZGVdsEGUfIcTTM3YZdqXEbWfE-C4F88bqnQ","mu":"lSFLuJsCGO36ioIpePWjSU4vcUXZNFP4ecvEFXuPNRY","pub":)" +
              open + "}}",
          R"({"v":"12345678901234567890","e":-32})"};
    });

// The input as a ciphertext file, and as a number, which must come back from its own ciphertext.
const fuzz::target phe_files(
    "phe_files",
    [](std::string_view input) {
      static const host::paillier_key key = toy_paillier_key();
      std::string file(input), number;
      const bool is_number = fuzz::accepts([&] { file = host::phe::encrypt(key, input); });
      if (!fuzz::accepts([&] { number = host::phe::decrypt(key, file); })) return FUZZ_REQUIRE(!is_number);
      host::phe::sum alone(key);
      alone.add(file);
      FUZZ_REQUIRE(host::phe::decrypt(key, alone.file()) == number);
      if (is_number) FUZZ_REQUIRE(std::stold(number) == std::stold(std::string(input)));
    },
    [] { return fuzz::seeds{"-12.625", "1e9", host::phe::encrypt(toy_paillier_key(), "0.1")}; });

// The uncompressed form of a point that is in the subgroup and is not the identity; otherwise nothing.
std::vector<uint8_t> according_to_openssl(const host::ec_curve& curve, const std::vector<uint8_t>& encoded) {
  static std::map<uint8_t, std::shared_ptr<EC_GROUP>> groups;
  auto& kept = groups[curve.id()];
  if (!kept)
    kept.reset(EC_GROUP_new_by_curve_name(OBJ_sn2nid(std::string(curve.name).c_str())), EC_GROUP_free);
  const EC_GROUP* const group = kept.get();
  FUZZ_REQUIRE(group != nullptr);
  const std::unique_ptr<EC_POINT, decltype(&EC_POINT_free)> owner(EC_POINT_new(group), EC_POINT_free);
  EC_POINT* const point = owner.get();
  std::vector<uint8_t> plain(1 + 2 * curve.field_bytes());
  const bool is_valid =
      EC_POINT_oct2point(group, point, encoded.data(), encoded.size(), nullptr) == 1 &&
      EC_POINT_point2oct(group, point, POINT_CONVERSION_UNCOMPRESSED, plain.data(), plain.size(), nullptr) ==
          plain.size() &&
      (BN_is_one(EC_GROUP_get0_cofactor(group)) == 1 ||
       (EC_POINT_mul(group, point, nullptr, point, EC_GROUP_get0_order(group), nullptr) == 1 &&
        EC_POINT_is_at_infinity(group, point) == 1));
  ERR_clear_error();
  return is_valid ? plain : std::vector<uint8_t>();
}

std::vector<host::ec_curve> prime_and_binary_curves() {
  std::vector<host::ec_curve> curves = host::ec_curve::all();
  curves.insert(curves.end(), host::ec_curve::all_binary().begin(), host::ec_curve::all_binary().end());
  return curves;
}

const fuzz::target points(
    "points",
    [](std::string_view input) {
      static const auto curves = prime_and_binary_curves();
      const host::ec_curve& curve = curves[fuzz::take_byte(input) % curves.size()];
      const std::vector<uint8_t> encoded(input.begin(), input.end());
      host::ec_key key;
      const bool accepted = key.load_public(curve, encoded) == status::ok;
      FUZZ_REQUIRE(key.point() == according_to_openssl(curve, encoded) && accepted == !key.point().empty());
      if (encoded.empty() || encoded[0] != 4) return;
      host::ec_key raw;
      FUZZ_REQUIRE((raw.load_raw_point(curve, {encoded.begin() + 1, encoded.end()}) == status::ok) ==
                   accepted);
      FUZZ_REQUIRE(raw.point() == key.point());
    },
    [] {
      fuzz::seeds made;
      char index = 0;
      for (const host::ec_curve& curve : prime_and_binary_curves()) {
        const host::ec_key key = key_on(curve);
        for (const auto& point : {key.point(), key.point(true)})
          made.push_back(index + std::string(point.begin(), point.end()));
        ++index;
      }
      return made;
    });

}  // namespace
