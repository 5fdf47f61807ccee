// Behaves, or misbehaves, as the first input byte says.
#include <board.hpp>

namespace {

volatile uint8_t sink;

__attribute__((noinline)) void recurse(uint16_t depth) {
  volatile uint8_t frame[40];
  for (auto& byte : frame) byte = 0x77;
  if (depth != 0) recurse(depth - 1);
  sink = frame[0];
}

void count_in_storage() {
  uint8_t count;
  board::storage_read(10, &count, 1);
  board::put(count++);
  board::storage_write(10, &count, 1);
}

void wait_between_kicks() {
  __asm__ volatile(".rept 10\n nop\n .endr");
  board::kick_watchdog(nullptr);
  __asm__ volatile(".rept 100\n nop\n .endr");
  board::kick_watchdog(nullptr);
}

// Exits with 0 if the instruction after a skipped adiw runs.
uint8_t skip_over_adiw() {
  uint8_t missed = 0;
#ifdef __AVR__
  __asm__ volatile("ldi %0, 1\n cpse r1, r1\n adiw r30, 12\n ldi %0, 0" : "=d"(missed) : : "r30", "r31");
#endif
  return missed;
}

}  // namespace

// NOLINTBEGIN(performance-no-int-to-ptr)
int main() {
  switch (board::get()) {
    case 'x':
      return board::get();
    case 'X':
      board::exit(board::get());
    case 'l':
      for (;;) sink = 0;
    case 'o':
      recurse(1000);
      break;
    case 'r':
      while (board::has_input()) board::measure(1, [] { recurse(board::get()); });
      break;
    case 'j':
      reinterpret_cast<void (*)()>(0x3000)();
      break;
    case 'w':
      *reinterpret_cast<volatile uint8_t*>(0x5000) = 1;
      break;
    case 'i':
      __asm__ volatile(".word 0x0001");
      break;
    case 's':
      count_in_storage();
      break;
    case 'k':
      board::measure(2, wait_between_kicks);
      break;
    default:
      return skip_over_adiw();
  }
  return 0;
}
// NOLINTEND(performance-no-int-to-ptr)
