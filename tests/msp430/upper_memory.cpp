// Constants above 64 KB, read under a timer whose handler keeps only 16 bits of each register.
// Each byte of the input is a secret index, and gives one region.
#include <board.hpp>
#include <tinylimb/detail/core/bytes.hpp>

#include "interrupts.hpp"

// Word i is i. They run on into the next bank.
__asm__(
    ".pushsection .upper.rodata.counting, \"a\", @progbits\n .balign 2\n .global counting\n counting:\n"
    ".set .Lword, 0\n .rept 36000\n .short .Lword\n .set .Lword, .Lword + 1\n .endr\n .popsection");
extern "C" const uint8_t counting[];

namespace {

using tinylimb::detail::byte_source;
using port = tinylimb::detail::native_port;

port::limb result[160];
uint8_t* const result_bytes = reinterpret_cast<uint8_t*>(result);

byte_source counted(uint32_t offset) { return byte_source(TINYLIMB_LOCATE(counting).address() + offset); }

void expect(const uint8_t* got, uint32_t offset, size_t bytes, const char* what) {
  for (size_t i = 0; i < bytes; ++i, ++offset) {
    if (got[i] != uint8_t(offset % 2 == 0 ? offset >> 1 : offset >> 9)) test::fail(what, bytes, i);
  }
  if (got[bytes] != 0x5a) test::fail("wrote past the end", bytes, 0);
}

void check_read(size_t skew, uint32_t offset, size_t bytes) {
  result_bytes[skew + bytes] = 0x5a;
  port::read(result_bytes + skew, counted(offset), bytes);
  expect(result_bytes + skew, offset, bytes, "read: bytes, place");
}

void check_lookup(uint32_t offset, size_t n, size_t count, size_t index) {
  result[n] = 0x5a;
  port::lookup_stored(result, counted(offset), n, count, index);
  expect(result_bytes, offset + 2 * n * index, 2 * n, "lookup: bytes, place");
}

inline byte_source in_inline_function() {
  static const uint8_t bytes[] TINYLIMB_FLASH = {1, 2, 3};
  return TINYLIMB_LOCATE(bytes);
}

}  // namespace

int main() {
  test::start_interrupts();
  const byte_source placed = in_inline_function();
  if (placed.address() < 0x10000 || tinylimb::detail::read_byte(placed + 2) != 3) test::fail("placing", 0, 0);

  const uint32_t boundary = 0x20000 - counted(0).address();
  if (boundary < 1024 || boundary > 70000) test::fail("the words do not cross a bank", 0, 0);
  const size_t lengths[] = {0, 1, 2, 16, 17, 32, 34, 64, 300};
  for (const size_t bytes : lengths) {
    for (size_t skews = 0; skews < 4; ++skews) check_read(skews / 2, boundary - 20 + skews % 2, bytes);
  }
  for (size_t count = 1; count <= 25; count += 8) {
    for (size_t index = 0; index < count; ++index) {
      check_lookup(boundary - 100, 8, count, index);
      check_lookup(boundary - 101, 12, count, index);
      check_lookup(boundary - 100, 9, count, index);
    }
  }
  check_lookup(0, 128, 256, 255);

  const byte_source table = counted(boundary - 512);
  while (board::has_input()) {
    const size_t index = board::get();
    board::measure(0, [=] { port::read(result_bytes, table.entry(index, 64), 64); });
    board::measure(1, [=] { port::lookup_stored(result + 32, table, 32, 16, index); });
    board::write(result, 128);
  }
  return 0;
}
