// Encrypts, adds and decrypts, on any machine. The key and the randomness are toys.
#include <tinylimb/paillier.hpp>

#ifdef USES_REGISTERS
#include <msp430.h>
#endif

namespace paillier = tinylimb::paillier;

namespace {

struct counter {
  uint8_t next;
  bool fill(uint8_t* out, size_t bytes) {
    while (bytes-- != 0) *out++ = next += 37;
    return true;
  }
};

const uint8_t p[] = {0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xc5};
const uint8_t q[] = {0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xad};

paillier::full_workspace<128> scratch;

}  // namespace

int main() {
  const tinylimb::status ok = tinylimb::status::ok;
  counter random = {0};
  paillier::private_key<128> key;
  paillier::ciphertext<128> a, b;
  int32_t sum = 0;
  const bool succeeded = load(key, p, sizeof p, q, sizeof q, scratch) == ok &&
                         encrypt(a, key, 1200, random, scratch) == ok &&
                         encrypt(b, key, -34, random, scratch) == ok && add(a, key, a, b, scratch) == ok &&
                         decrypt(sum, key, a, scratch) == ok;
#ifdef USES_REGISTERS
  if (!succeeded) WDTCTL = 0;  // a reset
#endif
  return succeeded && sum == 1166 ? 0 : 1;
}
