// Constants stay in flash and read back, wherever they are declared, and beyond 64 KB where the chip has it.
#include <board.hpp>
#include <tinylimb/hash.hpp>

using tinylimb::detail::byte_source;

// Bytes that count up from `first` in steps of 7.
#define BYTES_4(first) uint8_t(first), uint8_t((first) + 7), uint8_t((first) + 14), uint8_t((first) + 21)
#define BYTES_16(first) BYTES_4(first), BYTES_4((first) + 28), BYTES_4((first) + 56), BYTES_4((first) + 84)

#ifdef __AVR_HAVE_ELPM__
// The linker puts this ahead of all other constants. It ends with bytes on both sides of 64 KB.
__asm__(R"(
    .pushsection .progmem.gcc_padding, "a", @progbits
    .global padding, straddling
  padding:
    .fill 65000, 1, 0
  straddling:
    .set .Lcount, 0
    .rept 1000
      .byte .Lcount*7 & 0xff
      .set .Lcount, .Lcount+1
    .endr
    .popsection
    )");
extern "C" const uint8_t straddling[];
constexpr uint32_t lowest_address = 0x10000;
#else
constexpr uint32_t lowest_address = 0;
#endif

static const uint8_t at_file_scope[] TINYLIMB_FLASH = {BYTES_16(1)};

inline byte_source in_inline_function() {
  static const uint8_t bytes[] TINYLIMB_FLASH = {BYTES_16(2)};
  return TINYLIMB_LOCATE(bytes);
}

struct record {
  static byte_source locate() {
    static const uint8_t bytes[] TINYLIMB_FLASH = {BYTES_16(3)};
    return TINYLIMB_LOCATE(bytes);
  }
};

template <int First>
byte_source in_function_template() {
  static const uint8_t bytes[] TINYLIMB_FLASH = {BYTES_16(First)};
  return TINYLIMB_LOCATE(bytes);
}

template <int First>
struct in_class_template {
  static byte_source locate() {
    static const uint8_t bytes[] TINYLIMB_FLASH = {BYTES_16(First)};
    return TINYLIMB_LOCATE(bytes);
  }
};

static bool counts_up(byte_source from, size_t bytes, uint8_t first) {
  static uint8_t copy[1000];
  tinylimb::detail::read_bytes(copy, from, bytes);
  for (size_t i = 0; i < bytes; ++i, first = uint8_t(first + 7)) {
    if (copy[i] != first) return false;
  }
  return true;
}

#ifdef __AVR_HAVE_ELPM__
// A handler may read flash while the program that it interrupted has a bank selected.
static volatile uint8_t& rampz() { return *reinterpret_cast<volatile uint8_t*>(0x5b); }
#else
static uint8_t& rampz() {
  static uint8_t absent;
  return absent;
}
#endif

int main() {
  rampz() = 1;
  const byte_source sources[] = {
      TINYLIMB_LOCATE(at_file_scope), in_inline_function(),      record::locate(),
      in_function_template<4>(),      in_function_template<5>(), in_class_template<6>::locate()};
  uint8_t first = 1;
  for (const byte_source source : sources) {
    const bool is_placed = source.address() + 1 > lowest_address && source.address() < byte_source::ram_flag;
    if (!is_placed || !counts_up(source, 16, first) || !counts_up(source + 1, 15, uint8_t(first + 7))) {
      return first;
    }
    ++first;
  }
#ifdef __AVR_HAVE_ELPM__
  const byte_source across = TINYLIMB_LOCATE(straddling);
  if (across.address() >= 0x10000 || (across + 999).address() < 0x10000) return 10;
  if (!counts_up(across, 1000, 0) || !counts_up(across + 900, 100, uint8_t(900 * 7))) return 11;
#endif
  uint8_t digest[32];  // its kernel reads flash for itself
  tinylimb::hash(digest, "abc", 3);
  if (rampz() != 1) return 13;
  return tinylimb::detail::get_big_endian<uint32_t>(digest) == 0xba7816bf ? 0 : 12;
}
