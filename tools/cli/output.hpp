#pragma once

#include <string>
#include <string_view>

namespace tinylimb::cli {

/// A command's result, which appears whole or not at all. A file is written beside its destination and
/// takes its name in commit(). A pipe or device cannot be taken back, so its last megabyte is held until
/// commit(): a small failed run writes nothing, and a large one ends in the middle of a record.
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

 private:
  void create_draft(unsigned mode);
  void name_draft();
  void publish();
  void flush(size_t length);

  std::string name_;         // as the user gave it
  std::string destination_;  // empty for a pipe or device
  std::string draft_;        // empty while the draft has no name
  secrecy kind_;
  int descriptor_ = -1;
  std::string held_;
};

}  // namespace tinylimb::cli
