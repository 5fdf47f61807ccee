#include "input.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cstring>

#include "errors.hpp"

namespace tinylimb::cli {

input input::open(const std::string& path) {
  input in;
  if (path == "-") {
    in.name_ = "standard input";
    in.file_ = {stdin, [](FILE*) { return 0; }};
  } else {
    in.name_ = path;
    in.file_ = {std::fopen(path.c_str(), "rb"), std::fclose};
    if (!in.file_) throw_system_error(path, "open");
  }
  return in;
}

input input::from_memory(std::string name, std::string bytes) {
  input in;
  in.name_ = std::move(name);
  in.buffer_ = std::move(bytes);
  in.end_ = in.buffer_.size();
  return in;
}

std::string_view input::peek(size_t length) {
  while (end_ - start_ < length && file_) {
    // The buffer grows with what has been read, so that a thousand small files stay cheap.
    constexpr size_t first_read = 4096, steady_read = 65536;
    std::memmove(buffer_.data(), buffer_.data() + start_, end_ - start_);
    end_ -= start_;
    start_ = 0;
    if (buffer_.size() < 2 * std::max(length, steady_read)) buffer_.resize(2 * buffer_.size() + first_read);
    const size_t wanted = buffer_.size() - end_;
    const size_t got = std::fread(buffer_.data() + end_, 1, wanted, file_.get());
    if (std::ferror(file_.get()) != 0) throw_system_error(name_, "read");
    end_ += got;
    if (got < wanted) file_.reset();
  }
  return {buffer_.data() + start_, std::min(length, end_ - start_)};
}

host::message_source source_of(input in) {
  const auto shared = std::make_shared<input>(std::move(in));
  return {shared->name(), [shared](uint8_t* into, size_t most) {
            const std::string_view bytes = shared->peek(most);
            std::copy_n(bytes_of(bytes), bytes.size(), into);
            shared->skip(bytes.size());
            return bytes.size();
          }};
}

uint64_t size_of(const std::string& path) {
  struct stat file = {};
  const int failed = path == "-" ? fstat(fileno(stdin), &file) : stat(path.c_str(), &file);
  return failed == 0 && S_ISREG(file.st_mode) ? static_cast<uint64_t>(file.st_size) : 0;
}

}  // namespace tinylimb::cli
