// The rows on elliptic curves. KEY_HEADER, from curves_fixture, gives `curve` and `key`.
#include <tinylimb/ecdh.hpp>
#include <tinylimb/ecdsa.hpp>
#include <tinylimb/elgamal.hpp>

#include "harness.hpp"
#include KEY_HEADER

namespace tl = tinylimb;
using tl::status;

#ifndef PRESET
#define PRESET fast
#endif

#if defined(OPERATION_ecdh)

static tl::ecdh::workspace<curve, tl::PRESET> scratch;
static tl::ecdh::public_key<curve> peer;
static tl::ecdh::shared_secret<curve> secret;
static uint8_t received[peer.uncompressed_size];

void bench::prepare() { board::read(received, sizeof received); }

bool bench::run() {
  return tl::ecdh::load(peer, received, sizeof received, scratch) == status::ok &&
         tl::ecdh::derive(secret, key, peer, scratch) == status::ok;
}

bool bench::check() {
  board::write(secret.data(), secret.size());
  return true;
}

#elif defined(OPERATION_keygen)

static tl::ecdh::workspace<curve, tl::PRESET> scratch;
static tl::ecdh::private_key<curve> made;
static uint8_t entropy[made.scalar_size], point[made.uncompressed_size];
static bench::buffer_random source;

void bench::prepare() {
  board::read(entropy, sizeof entropy);
  source = {entropy, sizeof entropy};
}

bool bench::run() {
  return tl::ecdh::generate_key(made, key, source, scratch) == status::ok &&
         tl::ecdh::save_point(point, sizeof point, made) == status::ok;
}

bool bench::check() {
  board::write(point, sizeof point);
  return true;
}

#elif defined(OPERATION_elgamal)

static tl::elgamal::workspace<curve, tl::PRESET> scratch;
static tl::elgamal::ciphertext<curve> sealed;
static uint8_t entropy[tl::elgamal::private_key<curve>::scalar_size];
static bench::buffer_random source;
static int16_t reading;

void bench::prepare() {
  board::read(entropy, sizeof entropy);
  board::read(&reading, sizeof reading);
  source = {entropy, sizeof entropy};
}

bool bench::run() { return tl::elgamal::encrypt(sealed, key, reading, source, scratch) == status::ok; }

bool bench::check() {
  board::write(sealed.data(), sealed.size());
  return true;
}

#elif defined(OPERATION_suite)

static tl::shared_workspace<tl::ecdh::workspace<curve, tl::PRESET>, tl::ecdsa::workspace<curve, tl::PRESET>>
    scratch;
static tl::ecdh::public_key<curve> peer;
static tl::ecdh::shared_secret<curve> secret;
static tl::ecdsa::signature<curve> made;
static uint8_t received[peer.uncompressed_size], digest[32], claimed[made.size()];

void bench::prepare() {
  board::read(received, sizeof received);
  board::read(digest, sizeof digest);
  board::read(claimed, sizeof claimed);
}

bool bench::run() {
  return tl::ecdh::load(peer, received, sizeof received, scratch) == status::ok &&
         tl::ecdh::derive(secret, key, peer, scratch) == status::ok &&
         tl::ecdsa::sign_digest(made, key, digest, sizeof digest, scratch) == status::ok &&
         tl::ecdsa::verify_digest(peer, digest, sizeof digest, claimed, sizeof claimed, scratch) ==
             status::ok;
}

bool bench::check() {
  board::write(secret.data(), secret.size());
  return tl::ecdsa::verify_digest(key, digest, sizeof digest, made.data(), made.size(), scratch) ==
         status::ok;
}

#else

static tl::ecdsa::workspace<curve, tl::PRESET> scratch;
static tl::ecdsa::signature<curve> made;
static uint8_t digest[32], claimed[made.size()];

static bool verifies(const uint8_t* signature) {
  return tl::ecdsa::verify_digest(key, digest, sizeof digest, signature, sizeof claimed, scratch) ==
         status::ok;
}

void bench::prepare() {
  board::read(digest, sizeof digest);
  board::read(claimed, sizeof claimed);
}

#ifdef OPERATION_sign
bool bench::run() { return tl::ecdsa::sign_digest(made, key, digest, sizeof digest, scratch) == status::ok; }

bool bench::check() {
  board::put(verifies(made.data()));
  return true;
}
#else
bool bench::run() { return verifies(claimed); }

bool bench::check() {
  digest[0] ^= 1;
  board::put(!verifies(claimed));
  return true;
}
#endif

#endif
