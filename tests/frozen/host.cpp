// Frozen with release 1.0: do not edit. The host API, with the stored key files and messages.
#include <sstream>
#include <tinylimb/host/ecdh.hpp>
#include <tinylimb/host/ecdsa.hpp>
#include <tinylimb/host/elgamal.hpp>
#include <tinylimb/host/integer.hpp>
#include <tinylimb/host/key_files.hpp>
#include <tinylimb/host/metering.hpp>
#include <tinylimb/host/paillier.hpp>
#include <tinylimb/host/random.hpp>
#include <tinylimb/host/rsa.hpp>

#include "check.hpp"

namespace host = tl::host;
using bytes = std::vector<uint8_t>;

namespace {

host::system_random entropy;

std::string stored(const char* name) {
  bytes data(1 << 16);
  data.resize(read_stored(name, data.data(), data.size()));
  return {data.begin(), data.end()};
}

// Paillier and EC-ElGamal have the same members. Gives 2·(−(5 + 5 − 5)·5 + 5) = −40.
template <class Accumulator, class Key, class Value>
bytes minus_forty(const Key& key, const Value& five) {
  bytes a(key.ciphertext_size()), b = a;
  OK(key.encrypt(a.data(), five, entropy));
  OK(key.load(b.data(), a.data(), a.size()));
  OK(key.add(a.data(), a.data(), b.data()));
  OK(key.subtract(a.data(), a.data(), b.data()));
  OK(key.negate(a.data(), a.data()));
  OK(key.multiply_plain(a.data(), a.data(), five));
  OK(key.add_plain(a.data(), a.data(), five));
  OK(key.rerandomize(b.data(), a.data(), entropy));
  Accumulator sum(key);
  OK(sum.add(a.data()));
  OK(sum.add(b.data()));
  CHECK(sum.count() == 2);
  OK(sum.finish(a.data()));
  return a;
}

void use_paillier() {
  host::paillier_key key, loaded;
  OK(key.generate(512, true, entropy));
  OK(loaded.load_public(key.n(), key.hs(), key.g()));
  OK(key.load_private(key.p(), key.q()));
  CHECK(key.is_private() && !key.public_half().is_private() && key.bits() == 512);
  host::paillier_plaintext value{{5}, true, false};
  OK(key.decrypt(value, minus_forty<host::paillier_accumulator>(loaded, value).data(), true));
  CHECK(value.is_signed && value.negative && value.magnitude.back() == 40);

  tl::paillier::private_key<256> typed;
  tl::paillier::ciphertext<256> c;
  tl::integer<200> opened;
  OK(tl::paillier::generate_key(typed, entropy));
  OK(tl::paillier::encrypt(c, typed, tl::integer<200>(255), entropy));
  OK(tl::paillier::add(c, typed, c, c));
  OK(tl::paillier::decrypt(opened, typed, c));
  std::ostringstream text;
  text << opened;
  CHECK(text.str() == "510" && to_decimal(opened) == "510" && to_hex(opened) == "1fe");
}

void use_curves(const host::ec_key& stored_key) {
  const host::ec_curve& curve = *host::ec_curve::named("P-256");
  CHECK(stored_key.curve() == &curve && host::ec_curve::with_id(curve.id()) == &curve &&
        host::ec_curve::all().size() >= 22);
  CHECK(curve.field_bits == 256 && curve.order_bits == 256 && curve.field_bytes() == curve.order_bytes() &&
        !curve.is_legacy());
  host::ec_key own, peer, tabled;
  OK(own.generate(curve, entropy));
  OK(own.load_private(curve, own.scalar()));
  OK(peer.load_public(curve, own.point(true)));
  CHECK(own.is_private() && own.public_half().point() == peer.point());

  bytes ours, theirs, signature, der;
  OK(host::ecdh::derive(ours, own, stored_key));
  OK(host::ecdh::derive(theirs, stored_key, peer, tl::ecdh::mode::plain));
  CHECK(ours == theirs);
  OK(own.with_tables(tabled, 2048, host::ec_key::tables::generator));
  OK(host::ecdsa::sign(signature, tabled, "frozen", 6));
  OK(host::ecdsa::save_der(der, curve, signature));
  OK(host::ecdsa::load_der(signature, curve, der.data(), der.size()));
  OK(host::ecdsa::verify(peer, "frozen", 6, signature));
  OK(host::ecdsa::sign_digest(signature, own, ours.data(), ours.size()));
  OK(host::ecdsa::verify_digest(peer, ours.data(), ours.size(), signature));

  const host::elgamal_key key(own);
  host::elgamal_table table;
  int64_t value = 0;
  OK(table.build(curve, 1000, 2, 4096));
  CHECK(table.bytes() <= 4096 && host::elgamal_table::max_values >= uint64_t{1} << 48);
  OK(key.decrypt(value, minus_forty<host::elgamal_accumulator>(key, 5).data(), -500, 499, table));
  CHECK(value == -40);

  tl::elgamal::private_key<tl::p256> typed;
  tl::elgamal::ciphertext<tl::p256> c;
  tl::ecdsa::signature<tl::p256> typed_signature;
  tl::ecdh::shared_secret<tl::p256> secret;
  OK(tl::elgamal::generate_key(typed, entropy));
  OK(tl::elgamal::encrypt(c, typed, 77, entropy));
  OK(tl::elgamal::decrypt(value, typed, c, 0, 999, table));
  OK(tl::elgamal::decrypt(value, typed, c, 0, 1 << 20));
  CHECK(value == 77);
  OK(tl::ecdsa::sign(typed_signature, typed, "frozen", 6));
  OK(tl::ecdh::derive(secret, typed, typed));
}

void use_rsa(const host::rsa_key& stored_key) {
  host::rsa_key key, loaded;
  OK(key.generate(1024, 3, entropy));
  OK(key.load_private(stored_key.p(), stored_key.q(), stored_key.e()));
  OK(loaded.load_public(key.n(), key.e()));
  CHECK(key.is_private() && key.bits() == 1024);
  host::rsa_key::signature signature;
  host::rsa_key::ciphertext sealed;
  host::rsa_key::plaintext opened;
  OK(tl::rsa::sign_pss(signature, key, "frozen", 6, entropy));
  OK(tl::rsa::verify_pss(loaded, "frozen", 6, signature.data(), signature.size()));
  OK(tl::rsa::encrypt(sealed, key.public_half(), "frozen", 6, entropy));
  OK(tl::rsa::decrypt(opened, stored_key, sealed.data(), sealed.size()));
  CHECK(opened.size() == 6);
}

host::any_file_key use_key_file(const char* private_name, const char* public_name) {
  host::any_file_key key = host::read_key_file(stored(private_name));
  CHECK(host::write_public_key(key) == stored(public_name) &&
        host::write_private_key(key) == stored(private_name));
  const std::string der =
      host::write_private_key(key, host::key_encoding::der, host::key_structure::traditional);
  CHECK(host::read_key_number("-_8=") == bytes({0xfb, 0xff}));
  CHECK(der.size() < host::max_key_file_size && host::max_key_blocks >= 4);
  CHECK(host::write_public_key(host::read_key_file(der), host::key_encoding::pem,
                               host::key_structure::standard) == stored(public_name));
  return key;
}

void use_metering(const host::ec_key& key) {
  const host::layout layout({{"power", 1, -50, 50}, host::field{"volts", 0, 200, 260}}, 10);
  const host::message_codec codec(key, layout);
  CHECK(codec.layout().id() == layout.id() && layout.max_count() == 10 && layout.fields()[0].name == "power");
  const std::string file = stored("curve.messages");
  const bytes first(file.begin(), file.begin() + static_cast<ptrdiff_t>(codec.message_size()));
  const bytes next = codec.encrypt(
      {layout.parse_reading(0, "2.46", host::rounding::nearest), host::parse_fixed("228", 0)}, {8, 1});
  host::message_sum sum(key, tl::metering::rounds::any);
  sum.add(first.data(), first.size());
  sum.add(next.data(), next.size());
  bool refused = false;
  try {
    sum.add(next.data(), next.size());
  } catch (const host::refusal&) {
    refused = true;
  }
  host::decryption_plan plan;
  plan.threads = 1;
  plan.messages = 1;
  plan.table_bytes = 4096;
  const bytes total = sum.message();
  CHECK(refused && host::format_fixed(codec.decrypt(total.data(), total.size(), plan)[0], 1) == "1.0");
}

}  // namespace

int main() {
  const auto curve_key = std::get<host::ec_key>(use_key_file("curve.key", "curve.pub"));
  use_paillier();
  use_curves(curve_key);
  use_rsa(std::get<host::rsa_key>(use_key_file("rsa.key", "rsa.pub")));
  use_metering(curve_key);
}
