// Start-up, the board's ports and the compiler's helpers: reads pairs of numbers and writes what every
// operator makes of them, at each width.
#include <board.hpp>

namespace {

volatile uint8_t initialised = 42, zeroed, constructed;
struct constructor {
  constructor() { constructed = 7; }
} const at_start_up;

template <class Word>
void put(Word value) {
  board::write(&value, sizeof value);
}

template <class Word, class Signed>
__attribute__((noinline)) void operate(Word a, Word b) {
  const unsigned count = static_cast<unsigned>(b) % (8 * sizeof a);
  put<Word>(a + b);
  put<Word>(a - b);
  put<Word>(a * b);
  put<Word>(a / b);
  put<Word>(a % b);
  put<Signed>(static_cast<Signed>(a) / static_cast<Signed>(b));
  put<Signed>(static_cast<Signed>(a) % static_cast<Signed>(b));
  put<Word>(a << count);
  put<Word>(a >> count);
  put<Signed>(static_cast<Signed>(a) >> count);
  put<Word>(static_cast<Signed>(a) < static_cast<Signed>(b));
}

}  // namespace

int main() {
  if (initialised != 42 || zeroed != 0 || constructed != 7) return 1;
  while (board::has_input()) {
    uint64_t pair[2];
    board::read(pair, sizeof pair);
    board::measure(8, [&] { operate<uint8_t, int8_t>(pair[0], pair[1]); });
    board::measure(16, [&] { operate<uint16_t, int16_t>(pair[0], pair[1]); });
    board::measure(32, [&] { operate<uint32_t, int32_t>(pair[0], pair[1]); });
    board::measure(64, [&] { operate<uint64_t, int64_t>(pair[0], pair[1]); });
  }
  return 0;
}
