// Answers requests until the input ends. A request is a letter or sign, and numbers of 32 bytes.
#include <board.hpp>
#include <tinylimb/x25519.hpp>

namespace tl = tinylimb;
using preset = tl::PRESET;
using port = preset::port;
using offered = port::field_kernel<tl::detail::prime_25519, preset::is_compact>;
using field = tl::detail::conditional<offered::present, offered, tl::detail::plain_25519<preset>>::type;

namespace {

constexpr size_t n = 32 / sizeof(port::limb);
tl::x25519::workspace<preset> scratch;
port::limb state[9 * n + field::scratch_limbs + 1];

// The status, and the secret or zeros.
void exchange() {
  static uint8_t scalar[32], point[32];
  static tl::x25519::private_key key;
  static tl::x25519::public_key peer;
  static tl::x25519::shared_secret secret;
  board::read(scalar, 32);
  board::read(point, 32);
  tl::status outcome = load(key, scalar, 32, scratch);
  if (outcome == tl::status::ok) outcome = load(peer, point, 32);
  if (outcome == tl::status::ok) board::measure(0, [&] { outcome = derive(secret, key, peer, scratch); });
  board::put(static_cast<uint8_t>(outcome));
  board::write(secret.data(), 32);
}

// A kernel with a step of its own gets five elements, and gives back the last four.
void step(uint8_t operation) {
  board::read(state, 160);
  field::step(state, port::mask_of(operation == 'S'), true);
  board::write(state + n, 128);
}

void calculate(uint8_t operation) {
  port::limb *const a = state, *const b = a + n, *const r = b + n, *const rest = r + n;
  board::read(a, 64);
  if (operation == '*') field::mul(a, a, b, rest);
  if (operation == '^') field::sqr(a, a, rest);
  if (operation == '+') field::add(a, a, b);
  if (operation == '-') field::sub(a, a, b);
  if (operation == 'a') field::mul_a24_add(r, a, b, rest);
  board::write(operation == 'a' ? r : a, 32);
}

}  // namespace

int main() {
  while (board::has_input()) {
    const uint8_t operation = board::get();
    operation == 'x'                       ? exchange()
    : operation == 's' || operation == 'S' ? step(operation)
                                           : calculate(operation);
  }
  return 0;
}
