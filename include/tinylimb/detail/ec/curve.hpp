// A curve y² = x³ + ax + b over a prime field: as a type that gives its parameters in hex, and as the bytes
// in flash that the engine reads. One engine serves every curve, so a curve costs only these bytes.
#pragma once

#include "../core/indices.hpp"
#include "../core/primes.hpp"
#include "../mp/encoding.hpp"

// For a helper with many callers. A chip's compiler, optimising for speed, would copy it into each.
#if __SIZEOF_SIZE_T__ == 2 && !defined(__OPTIMIZE_SIZE__)
#define TINYLIMB_ONE_COPY TINYLIMB_NOINLINE
#else
#define TINYLIMB_ONE_COPY
#endif

namespace tinylimb {
namespace detail {

// The forms of prime, beside those of core/primes.hpp that a port may have kernels for.
struct any_prime {};
struct with_cofactor {};     // any prime, under a curve whose cofactor is not 1
struct prime_near_power {};  // 2^k − c with c < 2^(k/2 − 1): pseudo-Mersenne, and most Solinas primes

// A curve derives from this and adds p(), a(), b(), gx(), gy() and n(): constexpr functions that give
// hex digits of either case, or "-3" for a. The order n is prime. Id goes into key records.
template <uint8_t Id, class Prime = any_prime, uint8_t Cofactor = 1>
struct curve_with {
  static constexpr uint8_t id = Id;
  static constexpr uint8_t cofactor = Cofactor;
  using prime = typename conditional<Cofactor == 1, Prime, with_cofactor>::type;
};

// The ids from here up are for users' curves.
constexpr uint8_t first_own_curve_id = 128;

enum class coefficient : uint8_t { minus_three, zero, general };

// The first bytes of a curve in flash. Then come p, a, b, gx, gy and n, little-endian and unpadded.
struct curve_header {
  enum number : uint8_t { p, a, b, gx, gy, n };

  uint8_t id, cofactor;
  coefficient a_is;
  uint8_t field_bytes, order_bytes;
  uint8_t field_spare_bits, order_spare_bits;  // zeros at the top of the last byte

  static curve_header of(byte_source curve) {
    curve_header header;
    read_bytes(reinterpret_cast<uint8_t*>(&header), curve, sizeof header);
    return header;
  }

  TINYLIMB_INLINE size_t field_bits() const { return size_t(8) * field_bytes - field_spare_bits; }
  TINYLIMB_INLINE size_t order_bits() const { return size_t(8) * order_bytes - order_spare_bits; }
  size_t offset_of(number which) const { return sizeof(curve_header) + uint8_t(which) * length(field_bytes); }

  // Bytes in a number of a key record, and in a compressed point.
  TINYLIMB_INLINE size_t record_width() const { return (larger(field_bytes, order_bytes) + 7) & ~size_t(7); }
  TINYLIMB_INLINE size_t compressed_bytes() const { return size_t(1) + field_bytes; }
};

// What an operation's scratch depends on, in limbs. An operation's slots have a function needs(ec_sizes),
// which adds to its own slots the most that any callee takes.
struct ec_sizes {
  size_t n, m;         // a coordinate, and a scalar
  size_t table;        // a window table
  size_t twin_tables;  // the same entries as two tables, each with its own buffer
};

// Reads a little-endian number that may leave part of the last of n limbs empty.
template <class Limb>
void load_unpadded(Limb* r, size_t n, byte_source from, size_t bytes) {
  TINYLIMB_ASSERT((bytes + sizeof(Limb) - 1) / sizeof(Limb) == n);
  r[n - 1] = 0;
  read_bytes(reinterpret_cast<uint8_t*>(r), from, bytes);
  fix_byte_order(r, n);
}

namespace curve_text {

constexpr size_t length(const char* hex) { return *hex == '\0' ? 0 : 1 + length(hex + 1); }
constexpr unsigned value(char digit) {
  return unsigned(digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10);
}
constexpr bool is_digit(char c) { return (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f'); }
constexpr bool are_digits(const char* hex) {
  return is_digit(*hex) && (hex[1] == '\0' || are_digits(hex + 1));
}
constexpr size_t bits_in(unsigned digit) { return digit == 0 ? 0 : 1 + bits_in(digit / 2); }
constexpr size_t bits(const char* hex) {
  return *hex == '\0' ? 0 : *hex == '0' ? bits(hex + 1) : 4 * (length(hex) - 1) + bits_in(value(*hex));
}
constexpr bool is_minus_three(const char* hex) { return hex[0] == '-' && hex[1] == '3' && hex[2] == '\0'; }
constexpr bool is_number_of(size_t most_bits, const char* hex) {
  return are_digits(hex) && bits(hex) <= most_bits;
}

constexpr unsigned digit(const char* hex, size_t digits, size_t i) {
  return i < digits && *hex != '-' ? value(hex[digits - 1 - i]) : 0;
}
constexpr uint8_t byte_at(const char* hex, size_t digits, size_t i) {
  return uint8_t(digit(hex, digits, 2 * i + 1) << 4 | digit(hex, digits, 2 * i));
}

}  // namespace curve_text

// What follows from a curve's parameters at compile time.
template <class Curve>
struct curve_facts {
  static constexpr size_t field_bits = curve_text::bits(Curve::p());
  static constexpr size_t order_bits = curve_text::bits(Curve::n());
  static constexpr size_t field_bytes = (field_bits + 7) / 8;
  static constexpr size_t order_bytes = (order_bits + 7) / 8;
  static constexpr size_t record_width = stored_bytes(larger(field_bits, order_bits));
  static constexpr coefficient a_is = *Curve::a() == '-'                  ? coefficient::minus_three
                                      : curve_text::bits(Curve::a()) == 0 ? coefficient::zero
                                                                          : coefficient::general;
  static constexpr bool is_3_mod_4 =
      (curve_text::byte_at(Curve::p(), curve_text::length(Curve::p()), 0) & 2) != 0;

  static_assert(curve_text::are_digits(Curve::p()) && curve_text::are_digits(Curve::n()) &&
                    (curve_text::is_minus_three(Curve::a()) ||
                     curve_text::is_number_of(field_bits, Curve::a())) &&
                    curve_text::is_number_of(field_bits, Curve::b()) &&
                    curve_text::is_number_of(field_bits, Curve::gx()) &&
                    curve_text::is_number_of(field_bits, Curve::gy()),
                "a curve's parameters are hex digits alone, with no prefix or space, and no longer than p");
  static_assert(order_bytes >= field_bytes, "the cofactor is too large");

  static byte_source locate() {
    return locate(typename indices_below<field_bytes>::type(), typename indices_below<order_bytes>::type());
  }

 private:
  static constexpr uint8_t at(const char* hex, size_t i) {
    return curve_text::byte_at(hex, curve_text::length(hex), i);
  }

  template <size_t... Field, size_t... Order>
  static byte_source locate(indices<Field...>, indices<Order...>) {
    // clang-format off
    static const uint8_t bytes[] TINYLIMB_FLASH = {
        Curve::id, Curve::cofactor, uint8_t(a_is), field_bytes, order_bytes,
        8 * field_bytes - field_bits, 8 * order_bytes - order_bits,
        at(Curve::p(), Field)..., at(Curve::a(), Field)..., at(Curve::b(), Field)...,
        at(Curve::gx(), Field)..., at(Curve::gy(), Field)..., at(Curve::n(), Order)...};
    // clang-format on
    return TINYLIMB_LOCATE(bytes);
  }
};

// Where an engine finds its curve: given at run time, so that one engine serves many,
struct given_curve {
  explicit given_curve(byte_source parameters) : curve(curve_header::of(parameters)), start_(parameters) {}
  byte_source parameters() const { return start_; }

  const curve_header curve;

 private:
  const byte_source start_;
};

// or in its type, so that every length is a constant.
template <class Curve, class Facts = curve_facts<Curve>>
struct built_in_curve {
  // A constexpr header would be copied to an AVR's RAM, so this hides the lengths of one that was read.
  struct header : curve_header {
    header() : curve_header(of(parameters())) {}

    static constexpr uint8_t field_bytes = Facts::field_bytes, order_bytes = Facts::order_bytes;
    static constexpr uint8_t order_spare_bits = 8 * order_bytes - Facts::order_bits;
    static constexpr size_t field_bits() { return Facts::field_bits; }
    static constexpr size_t order_bits() { return Facts::order_bits; }
    static constexpr size_t record_width() { return Facts::record_width; }
    static constexpr size_t compressed_bytes() { return 1 + Facts::field_bytes; }
    static size_t offset_of(number which) {
      return sizeof(curve_header) + uint8_t(which) * length(field_bytes);
    }
  };

  explicit built_in_curve(byte_source) {}
  static byte_source parameters() { return Facts::locate(); }

  const header curve;
};

}  // namespace detail
}  // namespace tinylimb
