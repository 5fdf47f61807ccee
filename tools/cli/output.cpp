#include "output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <memory>

#include "errors.hpp"
#include "input.hpp"
#include "recognize.hpp"

namespace tinylimb::cli {
namespace {

constexpr size_t held_bytes = size_t{1} << 20;

std::atomic<const char*> named_draft{nullptr};

extern "C" void remove_draft_and_die(int signal) {
  if (const char* path = named_draft.load()) unlink(path);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void remove_on_signal(const std::string& draft) {
  named_draft = draft.c_str();
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE}) {
    if (std::signal(signal, remove_draft_and_die) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

std::string folder_of(const std::string& path) {
  const size_t slash = path.rfind('/');
  return slash == std::string::npos ? "./" : path.substr(0, slash + 1);
}

std::string draft_beside(const std::string& path) {
  return folder_of(path) + ".tinylimb-" + std::to_string(getpid()) + "-" + std::to_string(time(nullptr));
}

std::string without_links(const std::string& path) {
  const std::unique_ptr<char, void (*)(void*)> real(realpath(path.c_str(), nullptr), std::free);
  if (!real) throw_system_error(path, "write");
  return real.get();
}

[[noreturn]] void refuse_to_replace(const std::string& path) {
  throw usage_error(path + ": exists already, and a private key or seed is never written over a file");
}

}  // namespace

output::output(const std::string& path, secrecy kind) : name_(path), kind_(kind) {
  std::signal(SIGXFSZ, SIG_IGN);  // so that a file-size limit fails the write, as a full disk does
  struct stat existing = {};
  if (path.empty() || path == "-" || path == "/dev/stdout") {
    name_ = "standard output";
    descriptor_ = dup(STDOUT_FILENO);
  } else if (stat(path.c_str(), &existing) != 0) {
    destination_ = path;
    create_draft(kind == secret ? 0600 : 0666);
  } else if (!S_ISREG(existing.st_mode)) {
    descriptor_ = ::open(path.c_str(), O_WRONLY);
  } else if (kind == secret) {
    refuse_to_replace(path);
  } else {
    input old = input::open(path);
    if (holds_secret(old))
      throw usage_error(path + ": holds a private key or seed, so it is not written over");
    if (access(path.c_str(), W_OK) != 0) throw_system_error(path, "write");
    destination_ = without_links(path);
    create_draft(0600);
    if (descriptor_ >= 0) fchmod(descriptor_, existing.st_mode & 0777);
  }
  if (descriptor_ < 0) throw_system_error(name_, "write");
}

output::~output() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!draft_.empty()) unlink(draft_.c_str());
  named_draft = nullptr;
}

/// A draft with no name vanishes even when the process is killed outright, but not every file system has
/// them.
void output::create_draft(unsigned mode) {
#ifdef O_TMPFILE
  if (access("/proc/self/fd", X_OK) == 0) {
    descriptor_ = ::open(folder_of(destination_).c_str(), O_TMPFILE | O_WRONLY, mode);
    if (descriptor_ >= 0) return;
  }
#endif
  const std::string draft = draft_beside(destination_);
  descriptor_ = ::open(draft.c_str(), O_CREAT | O_EXCL | O_WRONLY, mode);
  if (descriptor_ >= 0) remove_on_signal(draft_ = draft);
}

void output::name_draft() {
  remove_on_signal(draft_ = draft_beside(destination_));
  const std::string unnamed = "/proc/self/fd/" + std::to_string(descriptor_);
  if (linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) != 0) {
    throw_system_error(name_, "write");
  }
}

void output::publish() {
  if (kind_ == secret) {
    // Unlike rename, link never replaces. Where there are no links, as on FAT, claim the name first.
    if (link(draft_.c_str(), destination_.c_str()) == 0) return;
    const int claimed = ::open(destination_.c_str(), O_CREAT | O_EXCL | O_WRONLY, 0600);
    if (claimed < 0 && errno == EEXIST) refuse_to_replace(name_);
    if (claimed < 0) throw_system_error(name_, "write");
    close(claimed);
  }
  if (rename(draft_.c_str(), destination_.c_str()) != 0) throw_system_error(name_, "write");
}

void output::write(std::string_view bytes) {
  held_ += bytes;
  if (held_.size() > held_bytes) flush(held_.size() - 1);
}

void output::flush(size_t length) {
  for (size_t done = 0; done < length;) {
    const ssize_t written = ::write(descriptor_, held_.data() + done, length - done);
    if (written < 0 && errno != EINTR) throw_system_error(name_, "write");
    if (written > 0) done += static_cast<size_t>(written);
  }
  held_.erase(0, length);
}

void output::commit() {
  flush(held_.size());
  if (destination_.empty()) return;
  if (fsync(descriptor_) != 0) throw_system_error(name_, "write");
  if (draft_.empty()) name_draft();
  publish();
}

void output::expect_binary() const {
  if (isatty(descriptor_) != 0)
    throw usage_error("messages are binary: give -o FILE, or redirect the output");
}

}  // namespace tinylimb::cli
