// Frozen with release 1.1: do not edit. Bundles of every kind open, and serve as keys; a key borrows a table;
// self_test passes.
#include <tinylimb/bundle.hpp>
#include <tinylimb/ecdsa.hpp>
#include <tinylimb/self_test.hpp>

#include "../check.hpp"

namespace {

tl::shared_workspace<tl::paillier::full_workspace<2048>, tl::elgamal::workspace<tl::p256>,
                     tl::ecdsa::workspace<tl::p256>, tl::rsa::workspace<1024>>
    scratch;

struct stored_file {
  explicit stored_file(const char* name)
      : size(static_cast<uint32_t>(read_stored(name, bytes, sizeof bytes))) {}
  tl::flash_bytes place() const { return tl::bytes_at(bytes); }

  alignas(8) uint8_t bytes[4096];
  uint32_t size;
};

template <class Public, class Private, size_t MessageBytes>
void meter(const char* public_name, const char* private_name) {
  using message = tl::metering::message<MessageBytes>;
  const stored_file public_file(public_name), private_file(private_name);
  tl::opened<Public> key;
  tl::opened<Private> secret;
  tl::opened<tl::metering::layout<2>> layout;
  message sealed;
  const int32_t readings[] = {25, 228};
  int64_t totals[2];
  CHECK(tl::metering::encrypt(sealed, key, layout, readings, 1, random_source(), scratch) != tl::status::ok);
  CHECK(tl::open_bundle(secret, public_file.place(), public_file.size, scratch) == tl::status::wrong_key);
  OK(tl::open_bundle<message>(key, layout, public_file.place(), public_file.size, scratch));
  OK(tl::open_bundle(secret, tl::flash_at(reinterpret_cast<uintptr_t>(private_file.bytes)),
                     sizeof private_file.bytes, scratch));
  const tl::opened<Public> copy = key;
  CHECK(tl::metering::encrypt(sealed, copy, layout, readings, 1, 7, random_source(), scratch) ==
        tl::status::invalid_length);
  OK(tl::metering::encrypt(sealed, copy, layout, readings, 2, 7, random_source(), scratch));
  OK(tl::metering::decrypt(totals, secret, layout, sealed, scratch));
  CHECK(totals[0] == 25 && totals[1] == 228);
}

void borrowed_table() {
  const stored_file file("curve_public.bundle");
  tl::opened<tl::ec::public_key<tl::p256>> lender;
  tl::ec::private_key<tl::p256> key;
  tl::ecdsa::signature<tl::p256> plain, quick;
  OK(tl::open_bundle(lender, file.place(), file.size, scratch));
  OK(tl::ec::generate_key(key, random_source(), scratch));
  const tl::ec::borrowing<tl::ec::private_key<tl::p256>> signer = tl::ec::with_table(key, lender);
  OK(tl::ecdsa::sign(plain, key, "text", 4, scratch));
  OK(tl::ecdsa::sign(quick, signer, "text", 4, scratch));
  CHECK(memcmp(plain.data(), quick.data(), plain.size()) == 0);
  OK(tl::ecdsa::verify(signer, "text", 4, quick.data(), quick.size(), scratch));

  tl::elgamal::ciphertext<tl::p256> sealed;
  int16_t value = 0;
  OK(tl::elgamal::encrypt(sealed, signer, int16_t(7), random_source(), scratch));
  OK(tl::elgamal::decrypt(value, key, sealed, 0, 9, scratch));
  CHECK(value == 7);
}

void rsa() {
  const stored_file public_file("rsa_public.bundle"), private_file("rsa_private.bundle");
  tl::opened<tl::rsa::public_key<1024>> key;
  tl::opened<tl::rsa::private_key<1024>> secret;
  tl::rsa::signature<1024> made;
  uint8_t digest[32];
  OK(tl::open_bundle(key, public_file.place(), public_file.size, scratch));
  OK(tl::open_bundle(secret, private_file.place(), private_file.size, scratch));
  OK(tl::rsa::sign_pkcs1(made, secret, public_file.bytes, public_file.size, scratch));
  OK(tl::hash_bundle(digest, public_file.place(), sizeof public_file.bytes, scratch));
  OK(tl::rsa::verify_pkcs1_digest(key, digest, sizeof digest, made.data(), made.size(), scratch));
}

}  // namespace

int main() {
  meter<tl::paillier::fast_key<1024>, tl::paillier::private_key<1024>, 296>("paillier_public.bundle",
                                                                            "paillier_private.bundle");
  meter<tl::ec::public_key<tl::p256>, tl::ec::private_key<tl::p256>, 172>("curve_public.bundle",
                                                                          "curve_private.bundle");
  meter<tl::elgamal::multi_key<tl::p256, 2>, tl::elgamal::private_multi_key<tl::p256, 2>, 139>(
      "multi_public.bundle", "multi_private.bundle");
  meter<tl::paillier::subgroup_key<2048>, tl::paillier::private_key<2048>, 552>("subgroup_public.bundle",
                                                                                "subgroup_private.bundle");
  const stored_file subgroup("subgroup_public.bundle");
  tl::opened<tl::paillier::fast_key<2048>> fast;
  CHECK(tl::open_bundle(fast, subgroup.place(), subgroup.size, scratch) == tl::status::wrong_key);
  borrowed_table();
  rsa();
  OK(tl::self_test());
  OK(tl::self_test<tl::paillier::fast_key<1024>>(scratch));
  OK(tl::self_test<tl::paillier::subgroup_key<2048>>(scratch));
  OK(tl::self_test<tl::rsa::private_key<1024>>(scratch));
  OK(tl::self_test<tl::ec::public_key<tl::p256>>(scratch));
  OK(tl::self_test<tl::elgamal::multi_key<tl::p256, 2>>(scratch));
}
