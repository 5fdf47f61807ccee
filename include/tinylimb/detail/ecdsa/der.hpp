// A signature as DER: SEQUENCE { INTEGER r, INTEGER s }. Only the one shortest spelling is read.
#pragma once

#include "../core/bytes.hpp"
#include "../core/status.hpp"

namespace tinylimb {
namespace detail {

enum der_byte : uint8_t { der_integer = 0x02, der_sequence = 0x30, der_one_length_byte = 0x81 };

constexpr size_t der_sequence_bytes(size_t contents) { return contents + (contents < 128 ? 2 : 3); }

// The most bytes of a signature whose order has `bits`.
constexpr size_t der_signature_bytes(size_t bits) { return der_sequence_bytes(2 * (2 + bits / 8 + 1)); }

// One of a signature's numbers, without its leading zeros.
struct der_number {
  der_number(const uint8_t* number, size_t bytes) : digits(number), size(bytes) {
    for (; size != 0 && *digits == 0; --size) ++digits;
  }

  size_t contents() const { return size + size_t(digits[0] >> 7); }

  uint8_t* write(uint8_t* out) const {
    out[0] = der_integer;
    out[1] = uint8_t(contents());
    out[2] = 0;
    out += 2 + contents();
    copy_bytes(out - size, digits, size);
    return out;
  }

  const uint8_t* digits;
  size_t size;
};

// `raw` is two numbers of `bytes` ≤ 120 bytes. Sets `size` only if it succeeds.
TINYLIMB_MUST_CHECK inline status signature_to_der(uint8_t* out, size_t capacity, size_t& size,
                                                   const uint8_t* raw, size_t bytes) {
  const der_number r(raw, bytes), s(raw + bytes, bytes);
  if (r.size == 0 || s.size == 0) return status::invalid_signature;
  const size_t contents = 4 + r.contents() + s.contents();
  if (der_sequence_bytes(contents) > capacity) return status::invalid_length;
  size = der_sequence_bytes(contents);
  *out++ = der_sequence;
  if (contents >= 128) *out++ = der_one_length_byte;
  *out++ = uint8_t(contents);
  s.write(r.write(out));
  return status::ok;
}

// `raw` starts as zeros.
TINYLIMB_MUST_CHECK inline status signature_from_der(uint8_t* raw, size_t bytes, const uint8_t* in,
                                                     size_t size) {
  if (size < 8 || in[0] != der_sequence) return status::invalid_signature;
  const size_t head = in[1] == der_one_length_byte ? 3 : 2;
  if (der_sequence_bytes(in[head - 1]) != size || head + in[head - 1] != size)
    return status::invalid_signature;
  const uint8_t* const end = in + size;
  in += head;
  for (uint8_t i = 0; i < 2; ++i, in += 2 + in[1]) {
    if (end - in < 3 || in[0] != der_integer || in[1] > end - in - 2) return status::invalid_signature;
    const der_number number(in + 2, in[1]);
    if (number.size == 0 || number.size > bytes || number.contents() != in[1] || in[2] >= 128)
      return status::invalid_signature;
    raw += bytes;
    copy_bytes(raw - number.size, number.digits, number.size);
  }
  return in == end ? status::ok : status::invalid_signature;
}

}  // namespace detail
}  // namespace tinylimb
