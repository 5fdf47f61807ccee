// Opens a bundle, and encrypts two fixed readings with it.
//
// In: where the key is (b: built in, f: in flash, r: in RAM), and for RAM the bundle's length in four bytes
// and the bundle; then randomness. Out: the status of opening, the bundle's digest, the status of encrypting,
// the message.
#include <board.hpp>
#include <tinylimb/bundle.hpp>

#include "built_in.hpp"

namespace tl = tinylimb;

// As a boot loader would place it. On AVR it is longer than 64 KB.
#ifdef __AVR__
#define PLACE ".pushsection .progmem.gcc_bundle, \"a\", @progbits\n"
#else
#define PLACE ".pushsection .rodata.bundle, \"a\", @progbits\n"
#endif
__asm__(PLACE ".balign 2\n .global stored\n stored: .incbin \"" BUNDLE_FILE "\"\n .balign 2\n .popsection");
extern "C" const uint8_t stored[];

static tl::paillier::workspace<512> scratch;  // ample for either key
alignas(2) static uint8_t received[800];
static built_in_message message;
static tl::opened<built_in_type> key;
static tl::opened<tl::metering::layout<built_in_fields>> layout;

int main() {
  scratch.on_progress(board::kick_watchdog);
  const uint8_t where = board::get();
  tl::flash_bytes place = tl::flash_at(tl::detail::number_of(TINYLIMB_LOCATE(stored).address()));
  uint32_t capacity = 100000;
  if (where == 'r') {
    board::read(&capacity, sizeof capacity);
    board::read(received, static_cast<size_t>(capacity));
    place = tl::bytes_at(received);
  }

  tl::status outcome = tl::status::ok;
  uint8_t digest[32];
  board::measure(0,
                 [&] { outcome = tl::open_bundle<built_in_message>(key, layout, place, capacity, scratch); });
  board::put(static_cast<uint8_t>(outcome));
  outcome = tl::hash_bundle(digest, place, capacity, scratch);
  board::write(digest, sizeof digest);

  board::input_random random;
  const int16_t readings[] = {1234, -567};
  board::measure(1, [&] {
    outcome = where == 'b'
                  ? tl::metering::encrypt(message, built_in, built_in_layout, readings, 1, random, scratch)
                  : tl::metering::encrypt(message, key, layout, readings, 1, random, scratch);
  });
  board::put(static_cast<uint8_t>(outcome));
  board::write(message.data(), message.size());
  return 0;
}
