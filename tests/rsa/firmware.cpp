// Runs the RSA calls that test_chips.py sends. A call is a letter, then two arguments, each after a byte of
// length; L has e after them. The answer is the status, then a result in the same form.
#include <board.hpp>
#include <tinylimb/hazmat/rsa.hpp>

#include "support/random.hpp"

namespace tl = tinylimb;
namespace rsa = tinylimb::rsa;

namespace {

constexpr size_t bits = 1088;

// Leaves room for a key in an ATmega128's RAM.
struct narrow_window : tl::fast {
  static constexpr size_t workspace_budget_bytes = 0;
};

struct argument {
  uint8_t size;
  uint8_t data[bits / 8];
};

rsa::workspace<bits, narrow_window> scratch;
argument first, second;
uint32_t e;
test::seeded_random random;

void read(argument& into) { board::read(into.data, into.size = board::get()); }

template <class Call>
void answer(Call call) {
  tl::status outcome = tl::status::ok;
  board::measure(0, [&] { outcome = call(); });
  board::put(static_cast<uint8_t>(outcome));
}

void put(const uint8_t* data, size_t size) {
  board::put(static_cast<uint8_t>(size));
  board::write(data, size);
}

template <class Result, class Call>
TINYLIMB_NOINLINE void answer_with(Call call) {
  Result result;
  answer([&] { return call(result); });
  put(result.data(), result.size());
}

template <class Call>
void answer_plain(Call call) {
  answer(call);
  put(nullptr, 0);
}

}  // namespace

int main() {
  rsa::private_key<bits> key;
  scratch.on_progress(board::kick_watchdog);
  while (board::has_input()) {
    const uint8_t letter = board::get();
    read(first);
    read(second);
    if (letter == 'L') board::read(&e, sizeof e);
    switch (letter) {
      case 'L':
        answer_plain(
            [&] { return rsa::load(key, first.data, first.size, second.data, second.size, e, scratch); });
        break;
      case 'G':
        answer_plain([&] { return rsa::generate_key(key, 512, 65537, random, scratch); });
        break;
      case 'N':
        answer([&] { return rsa::save_modulus(first.data, first.size, key); });
        put(first.data, first.size);
        break;
      case 'V':
        answer_plain([&] {
          return rsa::verify_pkcs1(key, first.data, first.size, second.data, second.size, scratch);
        });
        break;
      case 'W':
        answer_plain(
            [&] { return rsa::verify_pss(key, first.data, first.size, second.data, second.size, scratch); });
        break;
      case 'P':
        answer([&] {
          return tl::hazmat::rsa_private(first.data, rsa::blinded(key, random), first.data, first.size,
                                         scratch);
        });
        put(first.data, first.size);
        break;
      case 'S':
        answer_with<rsa::signature<bits>>([&](rsa::signature<bits>& out) {
          return rsa::sign_pkcs1(out, key, first.data, first.size, scratch);
        });
        break;
      case 'D':
        answer_with<rsa::plaintext<bits>>([&](rsa::plaintext<bits>& out) {
          return rsa::decrypt(out, key, first.data, first.size, scratch);
        });
        break;
      default:
        return 1;
    }
  }
  return 0;
}
