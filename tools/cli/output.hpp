#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace tinylimb::cli {

/// A command's result, which appears whole or not at all. A file is written beside its destination and
/// takes its name in commit(). A pipe or device cannot be taken back, so its last megabyte is held until
/// commit(): a small failed run writes nothing, and a large one ends in the middle of a record.
/// A file that will be replaced is locked for as long as this lives, so runs that write one file take turns.
class output {
 public:
  enum secrecy {
    open,    ///< Replaces an existing file, unless that holds a secret.
    secret,  ///< Mode 0600, and never over an existing file.
  };

  /// An empty path, or "-", is standard output.
  explicit output(const std::string& path, secrecy kind = open);
  output(const output&) = delete;
  output& operator=(const output&) = delete;
  ~output();

  /// Takes whole records.
  void write(std::string_view bytes);
  void commit();
  void commit(std::string_view last_bytes) {
    write(last_bytes);
    commit();
  }

  /// Refuses to pour messages into a terminal.
  void expect_binary() const;
  /// Refuses to go on if the file system would not lock the file.
  void expect_lock() const;

 private:
  void lock();
  void create_draft(unsigned mode);
  void name_draft();
  void publish();
  void flush(size_t length);

  std::string name_;         // as the user gave it
  std::string destination_;  // empty for a pipe or device
  std::string draft_;        // empty while the draft has no name
  secrecy kind_;
  int descriptor_ = -1;
  std::unique_ptr<FILE, int (*)(FILE*)> old_{nullptr, std::fclose};  // what is replaced; it holds the lock
  int lock_error_ = 0;
  std::string held_;
};

bool is_standard_output(const std::string& path);
/// Whether two outputs go to one place, which need not exist yet.
bool is_same_output(const std::string& a, const std::string& b);
/// Whether an input is the regular file that this output goes to, under any name. Both may be "-".
bool is_written(const std::string& input_path, const std::string& output_path);
/// Likewise, but only if the output takes the file's place; and also if another run's has already.
bool is_replaced(const std::string& input_path, const std::string& output_path);

}  // namespace tinylimb::cli
