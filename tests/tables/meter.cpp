// Encrypts two fixed readings. The input says how many times, and then gives the randomness.
#include <board.hpp>

#include "large.hpp"

tinylimb::flash_bytes as_seen_from_second_file();

static large_workspace scratch;
static large_message message;

#ifdef __AVR__
static const uint8_t near_data[] TINYLIMB_FLASH = {1};  // as a sketch's PROGMEM, which 16 bits must reach
#endif

int main() {
  if (as_seen_from_second_file().address() != large_record::locate().address()) return 100;
#ifdef __AVR__
  if (TINYLIMB_LOCATE(near_data).address() > 0xffff) return 101;
#endif
  board::input_random random;
  const int16_t readings[] = {1234, -567};
  tinylimb::status outcome = tinylimb::status::ok;
  for (uint8_t count = board::get(); count != 0 && outcome == tinylimb::status::ok; --count) {
    board::measure(count, [&] {
      outcome = tinylimb::metering::encrypt(message, large, large_layout, readings, 1, random, scratch);
    });
    board::write(message.data(), message.size());
  }
  return static_cast<int>(outcome);
}
