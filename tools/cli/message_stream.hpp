#pragma once

#include <string>
#include <vector>

#include <tinylimb/detail/metering/message.hpp>

#include "input.hpp"

namespace tinylimb::cli {

/// Some consecutive messages, or what stands in their place.
struct message_batch {
  struct entry {
    size_t file;      // among the stream's
    uint64_t number;  // from 1, in its file
    uint64_t offset;  // in its file
    size_t start;     // in `bytes`
    metering::summary header;
    std::string fault;  // if this is not empty, there is no header and there are no bytes
  };

  const uint8_t* data(const entry& message) const { return bytes_of(bytes) + message.start; }

  std::vector<entry> entries;
  std::string bytes;
  uint64_t bytes_read = 0;  // by the stream, up to the end of this batch
};

/// Cuts files into messages, and checks each one's frame.
class message_stream {
 public:
  enum recovery { stop, go_on_at_next_header };

  /// `first` is open already. The others are opened one at a time.
  explicit message_stream(input first, const std::vector<std::string>& other_paths = {},
                          recovery after_fault = stop);

  /// Fills the batch with up to `most` entries; false if they are the last.
  bool read(message_batch& batch, size_t most);

  /// "day.bin: message 3, at byte 1104". Any thread may ask.
  std::string place(const message_batch::entry& message) const;

  /// Throws the entry's fault, if it has one.
  void require_sound(const message_batch::entry& message) const;

 private:
  void read_one(message_batch& batch);
  void skip_to_header();

  std::vector<std::string> paths_;
  input in_;
  recovery after_fault_;
  size_t file_ = 0;
  uint64_t number_ = 0;
  uint64_t bytes_before_file_ = 0;
  uint64_t bytes_checked_in_vain_ = 0;
  bool lost_ = false;
};

}  // namespace tinylimb::cli
