// The schemes with every assertion on, each in the least workspace that it accepts. CMakeLists.txt says which
// of them fit each chip. An input byte asks for a planted fault instead.

// With no RAM to spare for tables, a default workspace is as small as its formula allows.
#undef TINYLIMB_RAM_BYTES
#define TINYLIMB_RAM_BYTES 8

#include <board.hpp>
#include <tinylimb/ecdh.hpp>
#include <tinylimb/ecdsa.hpp>
#include <tinylimb/elgamal.hpp>
#include <tinylimb/hazmat/rsa.hpp>

#include "frozen/stored/paillier_fast.hpp"
#include "frozen/stored/rsa_private.hpp"
#include "support/random.hpp"

namespace tl = tinylimb;

namespace {

using preset = tl::PRESET;
using curve = tl::CURVE;

test::seeded_random random_source;

// The exit status is the line that failed.
#define EXPECT(condition) ((condition) ? (void)0 : board::exit(__LINE__))
#define OK(...) EXPECT((__VA_ARGS__) == tl::status::ok)

// Only those that main calls are compiled to code.
#define SCHEME inline __attribute__((noinline, unused))

SCHEME void paillier() {
  tl::paillier::full_workspace<256, preset> scratch;
  tl::paillier::private_key<256> key;
  tl::paillier::ciphertext<256> a, b;
  tl::paillier::accumulator<256> sum;
  int16_t total = 0;
  OK(tl::paillier::generate_key(key, random_source, scratch));
  OK(tl::paillier::encrypt(a, key, int16_t(1200), random_source, scratch));
  OK(tl::paillier::add(b, key, a, a, scratch));
  OK(tl::paillier::add(sum, key, a, scratch));
  OK(tl::paillier::add(sum, key, b, scratch));
  OK(tl::paillier::finish(a, key, sum, scratch));
  OK(tl::paillier::decrypt(total, key, a, scratch));
  EXPECT(total == 3600);
}

SCHEME void meter() {
  tl::paillier::workspace<1024, preset> scratch;
  paillier_fast_message message;
  tl::metering::summary header;
  const int32_t readings[] = {25, 228};
  OK(tl::metering::encrypt(message, paillier_fast, paillier_fast_layout, readings, {7, 3}, random_source,
                           scratch));
  OK(tl::metering::inspect(header, message.data(), message.size()));
  EXPECT(header.count == 1);
}

SCHEME void rsa() {
  tl::rsa::workspace<1024, preset> scratch;
  uint8_t number[128] = {0, 42};
  OK(tl::hazmat::rsa_private(number, rsa_private, number, sizeof number, scratch));
  EXPECT(number[1] != 42);
  OK(tl::hazmat::rsa_public(number, rsa_private, number, sizeof number, scratch));
  EXPECT(number[1] == 42);
}

SCHEME void ecdh() {
  tl::ecdh::workspace<curve, preset> scratch;
  tl::ecdh::private_key<curve> key;
  tl::ecdh::shared_secret<curve> secret;
  OK(tl::ecdh::generate_key(key, random_source, scratch));
  OK(tl::ecdh::derive(secret, key, key, scratch));
}

SCHEME void ecdsa() {
  tl::ecdsa::workspace<curve, preset> scratch;
  tl::ecdsa::private_key<curve> key;
  tl::ecdsa::signature<curve> made;
  OK(tl::ecdsa::generate_key(key, random_source, scratch));
  OK(tl::ecdsa::sign(made, key, "text", 4, scratch));
  OK(tl::ecdsa::verify(key, "text", 4, made.data(), made.size(), scratch));
}

SCHEME void elgamal() {
  tl::elgamal::workspace<curve, preset> scratch;
  tl::elgamal::private_key<curve> key;
  tl::elgamal::ciphertext<curve> a;
  int32_t total = 0;
  OK(tl::elgamal::generate_key(key, random_source, scratch));
  OK(tl::elgamal::encrypt(a, key, int16_t(3), random_source, scratch));
  OK(tl::elgamal::add(a, key, a, a, scratch));
  OK(tl::elgamal::decrypt(total, key, a, 0, 9, scratch));
  EXPECT(total == 6);
}

using port = tl::detail::native_port;

// An operation that takes one limb more than its formula says.
TINYLIMB_NOINLINE void planted_overflow() {
  tl::ecdh::workspace<curve, preset> scratch;
  tl::detail::arena<port> memory(scratch);
  memory.take(scratch.limbs);
  memory.take(1);
}

TINYLIMB_NOINLINE void planted_overlap() {
  port::limb number[3] = {};
  port::add(number + 1, number, number, 2);
}

}  // namespace

int main() {
  if (board::has_input()) {
    board::get() == 'f' ? planted_overflow() : planted_overlap();
    return 0;
  }
  void (*const schemes[])() = {SCHEMES};
  for (const auto scheme : schemes) scheme();
  return 0;
}
