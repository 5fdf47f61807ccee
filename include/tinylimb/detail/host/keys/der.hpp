// As much of DER as key files use. Nothing here recurses: the caller walks a structure that it knows.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>

#include "../memory.hpp"
#include "../refusal.hpp"

namespace tinylimb::detail::der {

using bytes = secret_vector<uint8_t>;

enum tag : uint8_t {
  integer = 0x02,
  bit_string = 0x03,
  octet_string = 0x04,
  null = 0x05,
  oid = 0x06,
  sequence = 0x30,
  field_0 = 0xa0,
  field_1 = 0xa1,
};

[[noreturn]] inline void damaged(const std::string& cause) { refuse_key("the key is damaged: " + cause); }

// The elements that are left in a run of bytes, which outlives this.
class reader {
 public:
  reader(const uint8_t* data, size_t size) : at_(data), end_(data + size) {}

  const uint8_t* data() const { return at_; }
  size_t size() const { return static_cast<size_t>(end_ - at_); }
  bool next_is(tag wanted) const { return at_ != end_ && *at_ == wanted; }

  template <class Bytes>
  bool equals(const Bytes& other) const {
    return std::equal(at_, end_, std::begin(other), std::end(other));
  }

  // The contents of the next element, whatever it is.
  reader take_any() {
    byte();
    size_t length = byte();
    if (length >= 0x80) {
      size_t count = length - 0x80;
      if (count == 0 || count > 4) damaged("a length is not in DER form");
      for (length = 0; count != 0; --count) length = length << 8 | byte();
    }
    if (length > size()) damaged("it is cut short");
    at_ += length;
    return {at_ - length, length};
  }

  reader take(tag wanted, const char* name) {
    if (!next_is(wanted)) damaged(std::string(name) + " is missing");
    return take_any();
  }

  // The same for an element that must be the last.
  reader take_last(tag wanted, const char* name) {
    const reader contents = take(wanted, name);
    require_end(name);
    return contents;
  }

  // Big-endian, without leading zeros.
  reader take_number(const char* name) {
    reader number = take(integer, name);
    if (number.size() == 0 || *number.at_ >= 0x80) damaged(std::string(name) + " is negative or empty");
    while (number.size() != 0 && *number.at_ == 0) ++number.at_;
    return number;
  }

  unsigned take_version() {
    reader number = take_number("the version");
    return number.size() == 0 ? 0 : number.size() == 1 ? number.byte() : 256;
  }

  // A last element that is a BIT STRING of whole bytes.
  reader take_last_bits(const char* name) {
    reader bits = take_last(bit_string, name);
    if (bits.byte() != 0) damaged(std::string(name) + " is not whole bytes");
    return bits;
  }

  void require_end(const char* after) const {
    if (at_ != end_) damaged(std::string("there are bytes after ") + after);
  }

 private:
  uint8_t byte() {
    if (at_ == end_) damaged("it is cut short");
    return *at_++;
  }

  const uint8_t* at_;
  const uint8_t* end_;
};

// One element, whose contents are the parts end to end.
inline bytes element(tag kind, std::initializer_list<bytes> parts) {
  size_t length = 0;
  for (const bytes& part : parts) length += part.size();
  size_t length_bytes = 0;
  while (length >= 0x80 && length >> 8 * length_bytes != 0) ++length_bytes;
  bytes out(2 + length_bytes);
  out[0] = kind;
  out[1] = static_cast<uint8_t>(length_bytes == 0 ? length : 0x80 + length_bytes);
  put_big_endian(out.data() + 2, length, length_bytes);
  for (const bytes& part : parts) out.insert(out.end(), part.begin(), part.end());
  return out;
}

template <class Bytes>
bytes copy_of(const Bytes& contents) {
  return bytes(std::begin(contents), std::end(contents));
}

// From big-endian bytes without leading zeros.
inline bytes number(const bytes& magnitude) {
  return element(integer, {bytes(magnitude.empty() || magnitude[0] >= 0x80 ? 1 : 0), magnitude});
}

inline bytes bits(const bytes& contents) { return element(bit_string, {bytes(1), contents}); }

}  // namespace tinylimb::detail::der
