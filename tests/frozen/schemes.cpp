// Frozen with release 1.0: do not edit. The firmware API of the schemes, in C++11, with the stored headers.
#include <tinylimb/ecdh.hpp>
#include <tinylimb/ecdsa.hpp>
#include <tinylimb/elgamal.hpp>
#include <tinylimb/hash.hpp>
#include <tinylimb/hazmat/ec_nonces.hpp>
#include <tinylimb/hazmat/rsa.hpp>
#include <tinylimb/metering.hpp>
#include <tinylimb/paillier.hpp>
#include <tinylimb/rsa.hpp>

#include "check.hpp"
#include "stored/curve_private.hpp"
#include "stored/curve_public.hpp"
#include "stored/paillier_fast.hpp"
#include "stored/paillier_plain.hpp"
#include "stored/paillier_private.hpp"
#include "stored/rsa_private.hpp"
#include "stored/rsa_public.hpp"

namespace {

tl::shared_workspace<tl::paillier::workspace<1024>, tl::paillier::full_workspace<1024>,
                     tl::rsa::workspace<1024>, tl::rsa::public_workspace<1024>, tl::ecdh::workspace<tl::p256>,
                     tl::ecdsa::workspace<tl::p256>, tl::elgamal::workspace<tl::p256>,
                     tl::ec::workspace<tl::p256>, paillier_fast_workspace, curve_private_workspace,
                     rsa_private_workspace>
    scratch;
const char text[] = "frozen";
const uint8_t nonce[] = {7};

// Paillier and EC-ElGamal have the same calls. Leaves 2·(−(1697 − 250 + 250)) + 4 = −3390, twice over.
#define HOMOMORPHIC_CALLS(scheme, Size, key, out)                     \
  do {                                                                \
    tl::scheme::ciphertext<Size> a, b;                                \
    tl::scheme::blinder<Size> blinder;                                \
    tl::scheme::accumulator<Size> sum;                                \
    OK(tl::scheme::encrypt(a, key, 1697, random_source(), scratch));  \
    OK(tl::scheme::prepare(blinder, key, random_source(), scratch));  \
    CHECK(blinder.ready());                                           \
    OK(tl::scheme::encrypt(b, key, int16_t(-250), blinder, scratch)); \
    OK(tl::scheme::add(a, key, a, b, scratch));                       \
    OK(tl::scheme::subtract(a, key, a, b, scratch));                  \
    OK(tl::scheme::negate(a, key, a, scratch));                       \
    OK(tl::scheme::multiply_plain(a, key, a, 2, scratch));            \
    OK(tl::scheme::add_plain(a, key, a, 4U, scratch));                \
    OK(tl::scheme::rerandomize(a, key, a, random_source(), scratch)); \
    OK(tl::scheme::load(b, key, a.data(), a.size(), scratch));        \
    OK(tl::scheme::add(sum, key, a, scratch));                        \
    OK(tl::scheme::add(sum, key, b, scratch));                        \
    CHECK(sum.count() == 2);                                          \
    OK(tl::scheme::finish(out, key, sum, scratch));                   \
  } while (false)

void use_paillier() {
  tl::paillier::private_key<1024> made;
  tl::paillier::public_key<1024> loaded;
  tl::paillier::ciphertext<1024> total;
  uint8_t n[128], p[64], q[64];
  int32_t value = 0;
  OK(tl::paillier::generate_key(made, random_source(), scratch));
  OK(tl::paillier::save_primes(p, q, sizeof p, made));
  OK(tl::paillier::load(made, q, sizeof q, p, sizeof p, scratch));
  OK(tl::paillier::save_modulus(n, sizeof n, paillier_plain));
  OK(tl::paillier::load(loaded, n, sizeof n, scratch));
  HOMOMORPHIC_CALLS(paillier, 1024, paillier_fast, total);
  OK(tl::paillier::rerandomize(total, loaded, total, random_source(), scratch));
  OK(tl::paillier::rerandomize(total, paillier_plain, total, random_source(), scratch));
  OK(tl::paillier::decrypt(value, paillier_private, total, scratch));
  CHECK(value == -6780);
  CHECK(tl::paillier::decrypt(value, made, total, scratch) == tl::status::wrong_key);

  scratch.on_progress([](void* go_on) { return go_on != nullptr; }, nullptr);
  CHECK(tl::paillier::decrypt(value, paillier_private, total, scratch) == tl::status::cancelled);
  scratch.on_progress(tl::progress_callback(nullptr));
}

void use_elgamal() {
  tl::elgamal::ciphertext<tl::p256> total;
  int32_t value = 0;
  HOMOMORPHIC_CALLS(elgamal, tl::p256, curve_public, total);
  OK(tl::elgamal::decrypt(value, curve_private, total, -7000, 0, scratch));
  CHECK(value == -6780);
  OK(tl::hazmat::encrypt_with_nonce(total, curve_public, 5, nonce, sizeof nonce, scratch));
  OK(tl::elgamal::decrypt(value, curve_private, total, 0, 9, scratch));
  CHECK(value == 5);
}

void use_ecdh() {
  using private_key = tl::ecdh::private_key<tl::p256>;
  private_key own;
  tl::ecdh::public_key<tl::p256> peer;
  tl::ecdh::shared_secret<tl::p256> ours, theirs;
  uint8_t compressed[private_key::compressed_size], whole[private_key::uncompressed_size],
      scalar[private_key::scalar_size];
  OK(tl::ecdh::generate_key(own, random_source(), scratch));
  OK(tl::ec::generate_key(own, curve_public, random_source(), scratch));
  OK(tl::ecdh::save_scalar(scalar, sizeof scalar, own));
  OK(tl::ecdh::load(own, scalar, sizeof scalar, scratch));
  OK(tl::ecdh::save_point(whole, sizeof whole, own));
  OK(tl::ecdh::save_point(compressed, sizeof compressed, own));
  OK(tl::ecdh::load(peer, compressed, sizeof compressed, scratch));
  OK(tl::ecdh::derive(ours, own, curve_public, scratch));
  OK(tl::ecdh::derive(theirs, curve_private, peer, tl::ecdh::mode::cofactor, scratch));
  CHECK(ours.size() == 32 && memcmp(ours.data(), theirs.data(), 32) == 0);
}

void use_ecdsa() {
  tl::ecdsa::signature<tl::p256> made, stored;
  uint8_t digest[32], der[tl::ecdsa::signature<tl::p256>::max_der_size()];
  size_t size = 0;
  tl::hash(digest, text, 6);
  OK(tl::ecdsa::sign(made, curve_private, text, 6, scratch));
  OK(tl::ecdsa::verify_digest(curve_public, digest, 32, made.data(), made.size(), scratch));
  OK(tl::ecdsa::sign_digest<tl::sha256>(made, curve_private, digest, 32, scratch));
  OK(tl::hazmat::sign_digest_with_nonce(made, curve_private, digest, 32, nonce, sizeof nonce, scratch));
  OK(tl::ecdsa::load(stored, made.data(), made.size()));
  OK(tl::ecdsa::save_der(der, sizeof der, size, stored));
  OK(tl::ecdsa::load_der(stored, der, size));
  OK(tl::ecdsa::verify(curve_public, text, 6, stored.data(), stored.size(), scratch));
}

void use_points() {
  const uint8_t three[] = {3};
  uint8_t encoded[33];
  tl::ec::point<tl::p256> g, thrice, other;
  g.set_generator();
  OK(tl::ec::multiply(thrice, g, three, 1, scratch));
  OK(tl::ec::multiply<tl::ec::binary_vartime>(other, g, three, 1, scratch));
  CHECK(other == thrice);
  OK(tl::ec::multiply<tl::ec::wnaf_vartime<4>>(other, g, three, 1, scratch));
  CHECK(other == thrice);
  OK(tl::ec::multiply<tl::ec::mof_vartime<>>(other, g, three, 1, scratch));
  OK(tl::ec::save_point(encoded, sizeof encoded, other));
  OK(tl::ec::load(other, encoded, sizeof encoded, scratch));
  OK(tl::ec::negate(other, other, scratch));
  OK(tl::ec::add(other, other, thrice, scratch));
  CHECK(other.is_identity());
  g.set_identity();
  OK(tl::ec::subtract(other, thrice, g, scratch));
  CHECK(other == thrice && other != g);
}

template <class... Curves>
constexpr size_t count_of() {
  return sizeof...(Curves);
}
namespace old = tl::legacy;
static_assert(
    count_of<tl::secp224r1, tl::secp256r1, tl::secp384r1, tl::secp521r1, tl::p224, tl::p384, tl::p521,
             tl::prime256v1, tl::wtls12, tl::secp224k1, tl::secp256k1, tl::prime239v1, tl::prime239v2,
             tl::prime239v3, old::secp112r1, old::secp112r2, old::secp128r1, old::secp128r2, old::wtls6,
             old::secp160k1, old::secp160r1, old::secp160r2, old::wtls8, old::wtls9, old::secp192k1,
             old::secp192r1, old::prime192v2, old::prime192v3, old::p192, old::prime192v1>() == 30,
    "every curve keeps its names");

void use_rsa() {
  tl::rsa::private_key<1024> made;
  tl::rsa::public_key<1024> loaded;
  uint8_t n[128], p[64], q[64], digest[32];
  OK(tl::rsa::generate_key(made, random_source(), scratch));
  OK(tl::rsa::generate_key(made, 768, 3, random_source(), scratch));
  CHECK(tl::rsa::modulus_size(made) == 96 && tl::rsa::exponent(made) == 3);
  OK(tl::rsa::save_primes(p, q, sizeof p, rsa_private));
  OK(tl::rsa::load(made, p, sizeof p, q, sizeof q, tl::rsa::default_exponent, scratch));
  OK(tl::rsa::save_modulus(n, sizeof n, rsa_public));
  OK(tl::rsa::load(loaded, n, sizeof n, tl::rsa::exponent(rsa_public), scratch));

  tl::rsa::ciphertext<1024> sealed;
  tl::rsa::plaintext<1024> opened;
  OK(tl::rsa::encrypt(sealed, rsa_public, text, 6, random_source(), scratch));
  OK(tl::rsa::decrypt(opened, made, sealed.data(), sealed.size(), scratch));
  OK(tl::rsa::encrypt<tl::sha256>(sealed, loaded, text, 6, "label", 5, random_source(), scratch));
  OK(tl::rsa::decrypt(opened, tl::rsa::blinded(rsa_private, random_source()), sealed.data(), sealed.size(),
                      "label", 5, scratch));
  CHECK(opened.size() == 6 && memcmp(opened.data(), text, 6) == 0);

  tl::rsa::signature<1024> s;
  tl::hash<tl::sha256>(digest, text, 6);
  OK(tl::rsa::sign_pss(s, rsa_private, text, 6, random_source(), scratch));
  OK(tl::rsa::verify_pss_digest(rsa_public, digest, 32, s.data(), s.size(), scratch));
  OK(tl::rsa::sign_pss_digest(s, rsa_private, digest, 32, random_source(), scratch));
  OK(tl::rsa::verify_pss(rsa_public, text, 6, s.data(), s.size(), scratch));
  OK(tl::rsa::sign_pkcs1(s, rsa_private, text, 6, scratch));
  OK(tl::rsa::verify_pkcs1_digest(rsa_public, digest, 32, s.data(), s.size(), scratch));
  OK(tl::rsa::sign_pkcs1_digest(s, rsa_private, digest, 32, scratch));
  OK(tl::rsa::verify_pkcs1(rsa_public, text, 6, s.data(), s.size(), scratch));
  OK(tl::hazmat::rsa_public(n, rsa_public, s.data(), s.size(), scratch));
  OK(tl::hazmat::rsa_private(n, rsa_private, n, sizeof n, scratch));
  CHECK(memcmp(n, s.data(), sizeof n) == 0);
}

// Adds a new message to the first stored one, whose readings are −1.5 and 230.
template <class Message, class Key, class Secret, class Layout, class Source>
void use_metering(const char* file, const Key& key, const Secret& secret, const Layout& layout,
                  Source& source) {
  Message total, term;
  tl::metering::summary header;
  const int32_t readings[] = {25, 228};
  int64_t totals[2];
  CHECK(read_stored(file, total.data(), total.size()) == total.size());
  OK(tl::metering::load(total, key, total.data(), total.size(), scratch));
  OK(tl::metering::inspect(header, total.data(), total.size()));
  CHECK(header.size == total.size() && header.count == 1 && header.max_count == 10 && !header.spans_rounds);
  CHECK(header.stamp.round == 7 && header.stamp.has_sender && header.stamp.sender == 1);
  OK(tl::metering::encrypt(term, key, layout, readings, {7, 3}, source, scratch));
  OK(tl::metering::add(total, key, term, scratch));
  OK(tl::metering::encrypt(term, key, layout, readings, tl::metering::stamp(8), random_source(), scratch));
  OK(tl::metering::add(total, key, term, scratch, tl::metering::rounds::any));
  OK(tl::metering::decrypt(totals, secret, layout, total, scratch));
  CHECK(totals[0] == 35 && totals[1] == 686);
}

void use_metering() {
  paillier_fast_blinder one;
  curve_public_blinder each[curve_public_ciphertexts];
  static_assert(paillier_fast_fields == 2 && sizeof(paillier_plain_type) != 0, "the header names these");
  OK(tl::paillier::prepare(one, paillier_fast, random_source(), scratch));
  for (auto& blinder : each) OK(tl::elgamal::prepare(blinder, curve_public, random_source(), scratch));
  use_metering<paillier_fast_message>("paillier.messages", paillier_fast, paillier_private,
                                      paillier_fast_layout, one);
  use_metering<curve_public_message>("curve.messages", curve_public, curve_private, curve_public_layout,
                                     each);
}

struct seed_storage {
  uint8_t record[tl::seed_record_size];
  bool read(uint8_t slot, uint8_t* out, size_t size) {
    return memcpy(out, record + slot * tl::seed_slot_size, size) != nullptr;
  }
  bool write(uint8_t slot, const uint8_t* in, size_t size) {
    return memcpy(record + slot * tl::seed_slot_size, in, size) != nullptr;
  }
};

void use_symmetric() {
  uint8_t first[32], second[32];
  seed_storage storage;
  CHECK(read_stored("device.seed", storage.record, sizeof storage.record) == sizeof storage.record);
  tl::device_random<seed_storage> device(storage);
  OK(device.start());
  CHECK(device.fill(first, 32));
  device.stop();
  CHECK(device.fill(second, 32) && memcmp(first, second, 32) != 0);
  OK(tl::make_seed_record(storage.record, device));

  tl::ctr_drbg generator;
  OK(generator.start(first, 16, second, 8));
  OK(generator.reseed(second, 32));
  OK(generator.generate(first, 32, text, 6));
  generator.stop();
  CHECK(!generator.fill(first, 1));

  tl::sha256 hasher;
  hasher.update("abc", 3);
  hasher.finish(first);
  CHECK(first[0] == 0xba && first[tl::sha256::digest_size - 1] == 0xad && tl::sha256::block_size == 64);
  OK(tl::hkdf(second, 32, first, 32, nullptr, 0, text, 6));
  tl::hmac<> mac(second, 32);
  mac.finish(first);
  OK(mac.verify(first, tl::hmac<tl::sha256>::tag_size));
}

tl::status first_failure(tl::status a, tl::status b) {
  TINYLIMB_TRY(a);
  return b;
}

void use_statuses() {
  using s = tl::status;
  const s in_order[] = {s::ok,
                        s::cancelled,
                        s::random_failed,
                        s::storage_failed,
                        s::not_seeded,
                        s::invalid_argument,
                        s::invalid_length,
                        s::invalid_text,
                        s::out_of_range,
                        s::division_by_zero,
                        s::invalid_modulus,
                        s::not_invertible,
                        s::unsupported_version,
                        s::invalid_key,
                        s::wrong_key,
                        s::invalid_ciphertext,
                        s::invalid_point,
                        s::invalid_signature,
                        s::blinder_not_ready,
                        s::fault_detected,
                        s::invalid_layout,
                        s::wrong_layout,
                        s::wrong_round,
                        s::damaged_message,
                        s::too_many_additions,
                        s::repeated_message};
  int number = 0;
  for (const s value : in_order) CHECK(static_cast<int>(value) == number++);
  CHECK(strcmp(tl::status_name(first_failure(s::wrong_key, s::ok)), "wrong_key") == 0);
}

}  // namespace

int main() {
  use_paillier();
  use_elgamal();
  use_ecdh();
  use_ecdsa();
  use_points();
  use_rsa();
  use_metering();
  use_symmetric();
  use_statuses();
}
