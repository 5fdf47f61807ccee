// One unpadded RSA operation, from bytes to bytes, with the key in flash. KEY_HEADER names the key.
#include <tinylimb/hazmat/rsa.hpp>

#include "harness.hpp"
#include KEY_HEADER

namespace tl = tinylimb;

static uint8_t number[key_bits / 8];

void bench::prepare() { board::read(number, sizeof number); }

bool bench::run() {
#ifdef PRIVATE_OPERATION
  static tl::rsa::workspace<key_bits> scratch;
  return tl::hazmat::rsa_private(number, key, number, sizeof number, scratch) == tl::status::ok;
#else
  static tl::rsa::public_workspace<key_bits> scratch;
  return tl::hazmat::rsa_public(number, public_key, number, sizeof number, scratch) == tl::status::ok;
#endif
}

bool bench::check() {
  board::write(number, sizeof number);
  return true;
}
