#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <tinylimb/host/metering.hpp>

#include "errors.hpp"

namespace tinylimb::cli {

/// A file, standard input or a buffer in memory, read once from start to end.
class input {
 public:
  /// "-" is standard input.
  static input open(const std::string& path);
  static input from_memory(std::string name, std::string bytes);

  const std::string& name() const { return name_; }

  /// The next `length` bytes, fewer only at the end. Valid until the next peek.
  std::string_view peek(size_t length);
  /// Passes over bytes that have been peeked at.
  void skip(size_t length) {
    start_ += length;
    offset_ += length;
  }

  /// Bytes passed over so far.
  uint64_t offset() const { return offset_; }

 private:
  std::string name_;
  std::unique_ptr<FILE, int (*)(FILE*)> file_{nullptr, nullptr};  // null once all is in the buffer
  std::string buffer_;
  size_t start_ = 0, end_ = 0;
  uint64_t offset_ = 0;
};

/// Runs `step`, and puts the file's name in front of any refusal that it throws.
template <class Step>
auto within(const input& in, const Step& step) {
  return located([&] { return in.name(); }, step);
}

inline const uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const uint8_t*>(text.data());
}

inline std::string_view text_of(const std::vector<uint8_t>& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// What is left of the input, for a host::message_reader.
host::message_source source_of(input in);

/// A file that is opened when its turn comes, or "-".
inline host::message_source source_at(const std::string& path) {
  return path == "-" ? source_of(input::open(path)) : host::message_source::file(path);
}

/// The size of a regular file; 0 for anything else.
uint64_t size_of(const std::string& path);

}  // namespace tinylimb::cli
