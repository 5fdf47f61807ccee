// Frozen with release 1.1: do not edit. A generated header whose record is written in pieces.
#include <tinylimb/host/paillier.hpp>

#include "../check.hpp"
#include "stored/large.hpp"
#include "stored/large_private.hpp"

int main() {
  for (int reading = -200; reading < 200; ++reading) {  // enough to use all of the table
    tl::paillier::ciphertext<512> c;
    int value = 0;
    OK(tl::paillier::encrypt(c, large, reading, random_source()));
    OK(tl::paillier::decrypt(value, large_private, c));
    CHECK(value == reading);
  }
}
