// One Paillier encryption of a signed reading, with the key in flash. KEY_HEADER names the key.
#include <tinylimb/paillier.hpp>

#include "harness.hpp"
#include KEY_HEADER

namespace paillier = tinylimb::paillier;

#ifndef PRESET
#define PRESET fast
#endif

namespace {

paillier::workspace<key_bits, tinylimb::PRESET> scratch;
paillier::ciphertext<key_bits> sealed;
volatile int32_t value = reading;
uint8_t random_bytes[key_bits / 8 + 16];
bench::buffer_random source;

#ifdef PREPARED
paillier::blinder<key_bits> blinder;
#endif

}  // namespace

void bench::prepare() {
  source.next = random_bytes;
  while (board::has_input()) random_bytes[source.left++] = board::get();
#ifdef PREPARED
  if (paillier::prepare(blinder, key, source, scratch) != tinylimb::status::ok) board::exit(3);
#endif
}

bool bench::run() {
  const int32_t plain = value;
#ifdef PREPARED
  return paillier::encrypt(sealed, key, plain, blinder, scratch) == tinylimb::status::ok;
#else
  return paillier::encrypt(sealed, key, plain, source, scratch) == tinylimb::status::ok;
#endif
}

bool bench::check() {
  board::write(sealed.data(), sealed.size());
  return true;
}
