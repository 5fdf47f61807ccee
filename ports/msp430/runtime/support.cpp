// What the compilers expect of a C library and of libgcc: small, slow, and weak so that a real one takes
// precedence. The products and quotients take variable time; tinylimb itself never calls them.
#include <stddef.h>
#include <stdint.h>

namespace {

template <class Word>
Word product(Word a, Word b) {
  Word sum = 0;
  for (; b != 0; b >>= 1, a += a) {
    if (b & 1) sum += a;
  }
  return sum;
}

template <class Word>
bool top_bit(Word a) {
  return a > static_cast<Word>(~Word(0)) / 2;
}

enum part { quotient, remainder };

template <class Word>
__attribute__((noinline)) Word divide(Word a, Word b, part wanted) {
  Word rest = 0;
  for (size_t bits = 8 * sizeof a; bits != 0; --bits) {
    rest += rest + top_bit(a);
    a += a;
    if (rest >= b) {
      rest -= b;
      ++a;
    }
  }
  return wanted == quotient ? a : rest;
}

// Two's complement operands; rounds towards zero.
template <class Word>
Word divide_signed(Word a, Word b, part wanted) {
  const Word magnitude = divide<Word>(top_bit(a) ? -a : a, top_bit(b) ? -b : b, wanted);
  return top_bit(a) != (wanted == quotient && top_bit(b)) ? -magnitude : magnitude;
}

}  // namespace

#define HELPER extern "C" __attribute__((weak))

// NOLINTBEGIN(bugprone-reserved-identifier): the ABI chose the names.
HELPER uint16_t __mspabi_mpyi(uint16_t a, uint16_t b) { return product(a, b); }
HELPER uint16_t __mspabi_divu(uint16_t a, uint16_t b) { return divide(a, b, quotient); }
HELPER uint16_t __mspabi_remu(uint16_t a, uint16_t b) { return divide(a, b, remainder); }
HELPER uint16_t __mspabi_divi(uint16_t a, uint16_t b) { return divide_signed(a, b, quotient); }
HELPER uint16_t __mspabi_remi(uint16_t a, uint16_t b) { return divide_signed(a, b, remainder); }

HELPER uint32_t __mspabi_mpyl(uint32_t a, uint32_t b) { return product(a, b); }
HELPER uint32_t __mspabi_divul(uint32_t a, uint32_t b) { return divide(a, b, quotient); }
HELPER uint32_t __mspabi_divlu(uint32_t a, uint32_t b) { return divide(a, b, quotient); }  // GCC's spelling
HELPER uint32_t __mspabi_remul(uint32_t a, uint32_t b) { return divide(a, b, remainder); }
HELPER uint32_t __mspabi_divli(uint32_t a, uint32_t b) { return divide_signed(a, b, quotient); }
HELPER uint32_t __mspabi_remli(uint32_t a, uint32_t b) { return divide_signed(a, b, remainder); }
// NOLINTEND(bugprone-reserved-identifier)

// Called from helpers.S.
HELPER uint64_t tinylimb_reversed_mpyll(uint64_t b, uint64_t a) { return product(a, b); }
HELPER uint64_t tinylimb_reversed_divull(uint64_t b, uint64_t a) { return divide(a, b, quotient); }
HELPER uint64_t tinylimb_reversed_remull(uint64_t b, uint64_t a) { return divide(a, b, remainder); }
HELPER uint64_t tinylimb_reversed_divlli(uint64_t b, uint64_t a) { return divide_signed(a, b, quotient); }
HELPER uint64_t tinylimb_reversed_remlli(uint64_t b, uint64_t a) { return divide_signed(a, b, remainder); }

HELPER void* memset(void* out, int value, size_t bytes) {
  for (auto* to = static_cast<uint8_t*>(out); bytes != 0; --bytes) *to++ = static_cast<uint8_t>(value);
  return out;
}

HELPER void* memcpy(void* out, const void* in, size_t bytes) {
  const auto* from = static_cast<const uint8_t*>(in);
  for (auto* to = static_cast<uint8_t*>(out); bytes != 0; --bytes) *to++ = *from++;
  return out;
}

HELPER void* memmove(void* out, const void* in, size_t bytes) {
  if (out <= in) return memcpy(out, in, bytes);
  while (bytes-- != 0) static_cast<uint8_t*>(out)[bytes] = static_cast<const uint8_t*>(in)[bytes];
  return out;
}

HELPER int memcmp(const void* left, const void* right, size_t bytes) {
  for (size_t i = 0; i < bytes; ++i) {
    const int difference = static_cast<const uint8_t*>(left)[i] - static_cast<const uint8_t*>(right)[i];
    if (difference != 0) return difference;
  }
  return 0;
}

// Firmware never exits, so static objects are never destroyed.
// NOLINTBEGIN(bugprone-reserved-identifier)
HELPER int __cxa_atexit(void (*)(void*), void*, void*) { return 0; }
extern "C" {
__attribute__((weak)) void* __dso_handle;
}
// NOLINTEND(bugprone-reserved-identifier)
