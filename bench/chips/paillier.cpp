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

// On a 2 KB chip the random bytes stay in the board's input: a copy would take RAM that the call needs.
#if TINYLIMB_RAM_BYTES <= 2048
board::input_random source;
void load_random_bytes() {}
#else
uint8_t random_bytes[key_bits / 8 + 16];
bench::buffer_random source;
void load_random_bytes() {
  source.next = random_bytes;
  while (board::has_input()) random_bytes[source.left++] = board::get();
}
#endif

#ifdef PREPARED
paillier::blinder<key_bits> blinder;
#endif

}  // namespace

void bench::prepare() {
  load_random_bytes();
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
