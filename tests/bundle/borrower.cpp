// Signs three times with the scalar on the input: from RAM, from RAM with a borrowed table, and with the
// lender's own key in flash. Out: the signatures.
#include <board.hpp>

#include "frozen/stored/curve_private.hpp"

namespace tl = tinylimb;

static tl::ecdsa::workspace<tl::p256> scratch;
static tl::ecdsa::private_key<tl::p256> own;
static tl::ecdsa::signature<tl::p256> made;

template <class Key>
static void sign_with(const Key& key) {
  board::measure(0, [&] {
    if (tl::ecdsa::sign(made, key, "text", 4, scratch) != tl::status::ok) board::exit(2);
  });
  board::write(made.data(), made.size());
}

int main() {
  uint8_t scalar[32];
  board::read(scalar, sizeof scalar);
  if (tl::ecdsa::load(own, scalar, sizeof scalar, scratch) != tl::status::ok) return 1;
  sign_with(own);
  sign_with(tl::ec::with_table(own, curve_private));
  sign_with(curve_private);
  return 0;
}
