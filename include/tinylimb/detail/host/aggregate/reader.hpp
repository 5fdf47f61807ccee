// Cuts streams of bytes into messages, and finds its way on after damage.
#pragma once

#include <cerrno>
#include <cstring>
#include <functional>
#include <istream>
#include <memory>
#include <optional>
#include <system_error>
#include <utility>
#include <vector>

#include "adapter.hpp"

namespace tinylimb::host {

/// Bytes that hold messages end to end, and what a refusal calls them.
struct message_source {
  std::string name;
  /// Fills in some bytes and returns their number, which is 0 only at the end. Throws if it cannot.
  std::function<size_t(uint8_t* into, size_t most)> read;

  /// It is opened when its turn comes. A named pipe will do.
  static message_source file(const std::string& path) {
    return {path, [path, file = std::shared_ptr<FILE>()](uint8_t* into, size_t most) mutable {
              if (FILE* opened = file ? nullptr : std::fopen(path.c_str(), "rb"))
                file.reset(opened, std::fclose);
              const size_t got = file ? std::fread(into, 1, most, file.get()) : 0;
              if (file && std::ferror(file.get()) == 0) return got;
              const int cause = errno;
              throw std::system_error(cause, std::generic_category(),
                                      path + (file ? ": cannot read" : ": cannot open"));
            }};
  }

  /// The stream and the bytes must outlive their reader.
  static message_source stream(std::istream& in, const std::string& name = "stream") {
    return {name, [&in, name](uint8_t* into, size_t most) {
              in.read(reinterpret_cast<char*>(into), static_cast<std::streamsize>(most));
              if (in.bad() || (in.fail() && !in.eof())) throw std::ios_base::failure(name + ": cannot read");
              return static_cast<size_t>(in.gcount());
            }};
  }

  static message_source memory(const uint8_t* bytes, size_t size, const std::string& name = "memory") {
    return {name, [bytes, size, done = size_t{0}](uint8_t* into, size_t most) mutable {
              const size_t got = std::min(most, size - done);
              std::copy_n(bytes + done, got, into);
              done += got;
              return got;
            }};
  }
};

/// A message whose frame is right. An authenticated one has not been checked, and its header has only the
/// size, stamp and count. A roster's sum is given as the plain message inside it.
struct received_message {
  metering::summary header;
  unsigned version;     ///< of its format
  const uint8_t* data;  ///< header.size bytes
  uint64_t number;      ///< in its source, from 1
  uint64_t offset;      ///< in its source
  message_form form;
  std::string_view group, sender;  ///< their names, in a roster's sum of one group or sender
};

}  // namespace tinylimb::host

namespace tinylimb::detail {

/// Some consecutive messages, or what stands in their place.
struct message_batch {
  struct entry : host::received_message, term {
    message_frame whole;
    size_t source;
    std::optional<host::refusal> fault;

    /// Unless there is a fault already, runs `step`, and makes the refusal that it may throw the fault.
    template <class Step>
    void examine(const Step& step) {
      try {
        if (!fault) step();
      } catch (const host::refusal& cause) {
        fault = cause;
      }
    }
  };

  std::vector<entry> entries;
  std::vector<uint8_t> bytes;
  uint64_t bytes_read = 0;  // from all sources, up to the end of this batch
};

/// Which frames a reading takes.
struct intake {
  bool takes_sealed = false;
  const gatekeeper* gate = nullptr;  // then only what this lets by
};

class message_stream {
 public:
  explicit message_stream(std::vector<host::message_source> sources) : sources_(std::move(sources)) {}

  /// Up to `most` entries, and a few megabytes. It ends with a damaged one unless it may go on past damage.
  void read(message_batch& batch, size_t most, bool past_damage, intake rules = {}) {
    batch.entries.clear();
    batch.bytes.clear();
    while (batch.entries.size() < most && batch.bytes.size() < batch_bytes && has_more()) {
      message_batch::entry& entry = batch.entries.emplace_back();
      read_one(entry, batch.bytes, rules);
      if (entry.fault && !past_damage) break;
    }
    const uint8_t* at = batch.bytes.data();
    for (message_batch::entry& entry : batch.entries) {
      if (entry.fault) continue;
      entry.whole.start = at;
      entry.data = entry.whole.message();
      entry.body = entry.whole.body();
      if (const roll_header& roll = entry.whole.header.roll; entry.form == host::message_form::roster_sum)
        (roll.scope == roll_header::of_sender ? entry.sender : entry.group) = roll.name(at);
      at += entry.whole.header.size;
    }
    batch.bytes_read = bytes_read_;
  }

  /// Moves to the start of the next message. A source that is empty counts as one, and is refused.
  bool has_more() {
    if (lost_) skip_to_header();
    if (source_ < sources_.size() && number_ != 0 && fill(1) == 0) {
      sources_[source_++].read = nullptr;
      number_ = offset_ = 0;
      drained_ = false;
    }
    return source_ < sources_.size();
  }

  /// Puts "day.bin: message 3, at byte 1104" in front. Any thread may ask.
  host::refusal placed(const message_batch::entry& entry, const host::refusal& cause) const {
    return {cause.code(), sources_[entry.source].name + ": message " + std::to_string(entry.number) +
                              ", at byte " + std::to_string(entry.offset) + ": " + cause.what()};
  }

 private:
  using format = message_format;
  static constexpr size_t batch_bytes = size_t{4} << 20, buffer_bytes = size_t{64} << 10;

  void read_one(message_batch::entry& entry, std::vector<uint8_t>& bytes, intake rules) {
    entry.source = source_;
    entry.number = ++number_;
    entry.offset = offset_;
    size_t there = fill(format::header_bytes), checked = 0;
    try {
      if (there == 0) throw host::refusal(status::invalid_length, "the file is empty");
      const frame_header& header = entry.whole.header = parse_frame_header(front(), there);
      entry.version = front()[format::at_version];
      entry.form = header.form;
      if (rules.gate != nullptr) rules.gate->screen(header);
      if (rules.gate == nullptr && !rules.takes_sealed) refuse_if_sealed(header);
      there = fill(header.size);
      if (rules.gate == nullptr) checked = header.size;
      entry.header = check_whole(header, front(), there);
      // Seals are checked later, side by side. Only one that decides where the next message starts cannot
      // wait.
      if (rules.gate != nullptr && may_hide_another(front(), header.size))
        rules.gate->check_seal({header, front()});
      bytes.insert(bytes.end(), front(), front() + header.size);
      skip(header.size);
    } catch (const host::refusal& cause) {
      entry.fault = cause;
      lost_ = true;
      // A file of nothing but headers could have each of its bytes checked thousands of times.
      bytes_checked_in_vain_ += checked;
      if (bytes_checked_in_vain_ / 64 <= bytes_read_ + format::max_size) return;
      source_ = sources_.size();
      lost_ = false;
      throw placed(entry, {status::damaged_message, "too damaged to search for further messages"});
    }
  }

  void skip_to_header() {
    lost_ = false;
    frame_header header{};
    do {
      skip(std::min<size_t>(fill(1), 1));
      if (fill(format::header_bytes) < format::header_bytes) return skip(end_ - start_);
    } while (header.read(front()) != status::ok);
  }

  /// How many bytes are at front(): at least `wanted`, unless the source has ended.
  size_t fill(size_t wanted) {
    while (end_ - start_ < wanted && !drained_) {
      if (buffer_.size() < 2 * wanted) buffer_.resize(2 * wanted);
      if (start_ != 0) std::memmove(buffer_.data(), front(), end_ - start_);
      end_ -= std::exchange(start_, 0);
      const size_t got = sources_[source_].read(buffer_.data() + end_, buffer_.size() - end_);
      end_ += got;
      drained_ = got == 0;
    }
    return end_ - start_;
  }

  const uint8_t* front() const { return buffer_.data() + start_; }
  void skip(size_t bytes) {
    start_ += bytes;
    offset_ += bytes;
    bytes_read_ += bytes;
  }

  std::vector<host::message_source> sources_;
  std::vector<uint8_t> buffer_ = std::vector<uint8_t>(buffer_bytes);
  size_t source_ = 0, start_ = 0, end_ = 0;
  uint64_t number_ = 0, offset_ = 0, bytes_read_ = 0, bytes_checked_in_vain_ = 0;
  bool drained_ = false, lost_ = false;
};

}  // namespace tinylimb::detail

namespace tinylimb::host {

/// The messages of one source, or of several in turn. For one thread.
class message_reader {
 public:
  explicit message_reader(std::vector<message_source> sources) : inside_(std::move(sources)) {}
  explicit message_reader(message_source source) : message_reader(std::vector{std::move(source)}) {}

  /// None at the end. Its bytes last until the next call. Damage throws a refusal that names the place, and
  /// the next call goes on at the next message.
  std::optional<received_message> next() {
    inside_.read(last_, 1, false, {true});
    if (last_.entries.empty()) return std::nullopt;
    const auto& entry = last_.entries[0];
    if (entry.fault) throw inside_.placed(entry, *entry.fault);
    return static_cast<const received_message&>(entry);
  }

 private:
  friend struct detail::access;
  detail::message_stream inside_;
  detail::message_batch last_;
};

}  // namespace tinylimb::host
