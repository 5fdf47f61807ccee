#include "message_stream.hpp"

#include <tinylimb/detail/host/aggregate/frame.hpp>

namespace tinylimb::cli {
namespace {

using format = detail::message_format;

constexpr size_t batch_bytes = size_t{128} << 10;
constexpr size_t least_batch = 3;  // for a majority

}  // namespace

message_stream::message_stream(input first, const std::vector<std::string>& other_paths, recovery after_fault)
    : paths_{first.name()}, in_(std::move(first)), after_fault_(after_fault) {
  paths_.insert(paths_.end(), other_paths.begin(), other_paths.end());
}

bool message_stream::read(message_batch& batch, size_t most) {
  batch.entries.clear();
  batch.bytes.clear();
  for (;;) {
    if (lost_) skip_to_header();
    batch.bytes_read = bytes_before_file_ + in_.offset();
    const bool file_done = number_ != 0 && in_.peek(1).empty();
    if (file_done && file_ + 1 == paths_.size()) return false;
    const size_t count = batch.entries.size();
    if (count == most || (count >= least_batch && batch.bytes.size() >= batch_bytes)) return true;
    if (file_done) {
      bytes_before_file_ += in_.offset();
      in_ = input::open(paths_[++file_]);
      number_ = 0;
    }
    read_one(batch);
    if (lost_ && after_fault_ == stop) return false;
  }
}

void message_stream::read_one(message_batch& batch) {
  message_batch::entry& entry = batch.entries.emplace_back();
  entry.file = file_;
  entry.number = ++number_;
  entry.offset = in_.offset();
  entry.start = batch.bytes.size();
  try {
    std::string_view bytes = in_.peek(format::header_bytes);
    if (bytes.empty()) throw refusal("the file is empty");
    entry.header = detail::parse_header(bytes_of(bytes), bytes.size());
    bytes = in_.peek(entry.header.size);
    detail::check_frame(entry.header, bytes_of(bytes), bytes.size());
    batch.bytes += bytes;
    in_.skip(bytes.size());
  } catch (const refusal& cause) {
    entry.fault = cause.what();
    lost_ = true;
    // A file of nothing but headers could have each of its bytes checked thousands of times.
    bytes_checked_in_vain_ += entry.header.size;
    if (bytes_checked_in_vain_ / 64 > bytes_before_file_ + in_.offset() + format::max_size) {
      throw refusal(place(entry) + ": too damaged to search for further messages");
    }
  }
}

void message_stream::skip_to_header() {
  lost_ = false;
  in_.skip(in_.peek(1).size());
  metering::summary header{};
  for (;;) {
    const std::string_view window = in_.peek(4096);
    if (window.size() < format::header_bytes) return in_.skip(window.size());
    const size_t starts = window.size() - format::header_bytes + 1;
    for (size_t at = 0; at < starts; ++at) {
      if (detail::read_header(header, bytes_of(window) + at) == status::ok) return in_.skip(at);
    }
    in_.skip(starts);
  }
}

std::string message_stream::place(const message_batch::entry& message) const {
  const std::string& path = paths_[message.file];
  return (path == "-" ? "standard input" : path) + ": message " + std::to_string(message.number) +
         ", at byte " + std::to_string(message.offset);
}

void message_stream::require_sound(const message_batch::entry& message) const {
  if (!message.fault.empty()) throw refusal(place(message) + ": " + message.fault);
}

}  // namespace tinylimb::cli
