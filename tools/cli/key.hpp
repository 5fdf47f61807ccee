#pragma once

#include <tinylimb/host/files.hpp>

#include "input.hpp"
#include "options.hpp"

namespace tinylimb::cli {

/// The key that the command line names. Its refusals name the file.
class key_file {
 public:
  explicit key_file(const std::string& path) : key_file(input::open(path)) {}
  explicit key_file(input in);

  const host::any_key& operator*() const { return key_; }
  const std::string& name() const { return name_; }

  void require_private() const;
  /// Every command that encrypts, or equips a device to, calls this.
  void warn_if_weak() const;

  /// Refuses a key that cannot add.
  const host::any_key& for_sums() const;
  /// Refuses any other kind.
  const host::paillier_key& for_phe() const;

 private:
  std::string name_;
  host::any_key key_;
};

/// host::describe_file, which is compiled once here since it reads every kind of key.
std::string describe(input& in);

}  // namespace tinylimb::cli
