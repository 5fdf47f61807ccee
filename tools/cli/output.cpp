#include "output.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <filesystem>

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
  static unsigned drafts = 0;
  return folder_of(path) + ".tinylimb-" + std::to_string(getpid()) + "-" + std::to_string(time(nullptr)) +
         "-" + std::to_string(++drafts);
}

/// Where the path leads, whether or not a file is there.
std::string without_links(std::filesystem::path path) {
  constexpr int most_links = 40;
  std::error_code ignored;
  for (int i = 0; i < most_links && is_symlink(path, ignored); ++i)
    path = path.parent_path() / read_symlink(path, ignored);
  const std::filesystem::path folder = canonical(std::filesystem::path(folder_of(path)), ignored);
  return folder.empty() ? path : folder / path.filename();
}

bool same_file(const struct stat& a, const struct stat& b) {
  return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

/// Linux keeps these locks apart from flock's, so a script that runs the command under flock(1) does not
/// hang.
int wait_for_lock(int descriptor) {
#ifdef F_OFD_SETLKW
  struct flock whole = {};
  whole.l_type = F_WRLCK;
  return fcntl(descriptor, F_OFD_SETLKW, &whole);
#else
  return flock(descriptor, LOCK_EX);
#endif
}

[[noreturn]] void refuse_to_replace(const std::string& path) {
  throw usage_error(path + ": exists already, and a private key or seed is never written over a file");
}

}  // namespace

bool is_standard_output(const std::string& path) {
  return path.empty() || path == "-" || path == "/dev/stdout";
}

bool is_same_output(const std::string& a, const std::string& b) {
  if (is_standard_output(a)) return is_standard_output(b) || is_written(b, a);
  return is_written(a, b) || (!is_standard_output(b) && without_links(a) == without_links(b));
}

bool is_written(const std::string& input_path, const std::string& output_path) {
  struct stat in = {}, out = {};
  return (input_path == "-" ? fstat(STDIN_FILENO, &in) : stat(input_path.c_str(), &in)) == 0 &&
         (is_standard_output(output_path) ? fstat(STDOUT_FILENO, &out) : stat(output_path.c_str(), &out)) ==
             0 &&
         S_ISREG(in.st_mode) && same_file(in, out);
}

bool is_replaced(const std::string& input_path, const std::string& output_path) {
  if (is_standard_output(output_path)) return false;
  if (is_written(input_path, output_path)) return true;
  // A descriptor that the shell opened stays with the old file, which Linux then names so.
  const bool is_descriptor =
      input_path == "-" || input_path.rfind("/dev/", 0) == 0 || input_path.rfind("/proc/", 0) == 0;
  return is_descriptor && without_links(input_path == "-" ? "/dev/stdin" : input_path) ==
                              without_links(output_path) + " (deleted)";
}

output::output(const std::string& path, secrecy kind) : name_(path), kind_(kind) {
  std::signal(SIGXFSZ, SIG_IGN);  // so that a file-size limit fails the write, as a full disk does
  struct stat existing = {};
  if (is_standard_output(path)) {
    name_ = "standard output";
    descriptor_ = dup(STDOUT_FILENO);
  } else if (stat(path.c_str(), &existing) != 0) {
    destination_ = kind == secret ? path : without_links(path);
    create_draft(kind == secret ? 0600 : 0666);
  } else if (!S_ISREG(existing.st_mode)) {
    descriptor_ = ::open(path.c_str(), O_WRONLY);
  } else if (kind == secret) {
    refuse_to_replace(path);
  } else {
    destination_ = without_links(path);
    lock();
    input old = input::open(path);
    if (holds_secret(old))
      throw usage_error(path + ": holds a private key or seed, so it is not written over");
    if (recognize(old) == file_kind::journal)
      throw usage_error(path + ": is a trustee's journal, so it is not written over");
    if (!old_) throw std::system_error(lock_error_, std::generic_category(), path + ": cannot write");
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

/// The run that had the lock has probably put a new file in the old one's place: then that is the one to
/// lock.
void output::lock() {
  for (struct stat locked = {}, named = {};;) {
    old_.reset(std::fopen(destination_.c_str(), "r+b"));
    lock_error_ = old_ && wait_for_lock(fileno(old_.get())) == 0 ? 0 : errno;
    if (lock_error_ == EINTR) continue;
    if (lock_error_ != 0) return;
    if (fstat(fileno(old_.get()), &locked) != 0 || stat(destination_.c_str(), &named) != 0)
      throw_system_error(name_, "write");
    if (same_file(locked, named)) return;
  }
}

void output::expect_lock() const {
  if (lock_error_ != 0)
    throw std::system_error(lock_error_, std::generic_category(), name_ + ": cannot lock");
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
  if (!old_) {
    // A file that has appeared meanwhile is another run's result.
    // Unlike rename, link never replaces. Where there are no links, as on FAT, claim the name first.
    if (link(draft_.c_str(), destination_.c_str()) == 0) return;
    const int claimed = ::open(destination_.c_str(), O_CREAT | O_EXCL | O_WRONLY, 0600);
    if (claimed < 0 && errno == EEXIST && kind_ == secret) refuse_to_replace(name_);
    if (claimed < 0)
      throw_system_error(name_, errno == EEXIST ? "write, since it appeared during this run" : "write");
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
  // Until its folder is on the disk too, a power cut could bring back the old file.
  const int folder = ::open(folder_of(destination_).c_str(), O_RDONLY);
  if (folder >= 0) {
    fsync(folder);
    close(folder);
  }
}

void output::expect_binary() const {
  if (isatty(descriptor_) != 0)
    throw usage_error("messages are binary: give -o FILE, or redirect the output");
}

}  // namespace tinylimb::cli
