// A folder of device records, each in a file that is named after its device.
#pragma once

#include <tinylimb/host/roster.hpp>

namespace tinylimb::cli {

/// Refuses a name that has no record there, and a device that cannot send readings from here.
host::device read_meter(const std::string& folder, const std::string& name);

/// What one enrolment adds to the folder. Unless commit() is reached, it is all removed again.
class new_device_files {
 public:
  /// Makes the folder if need be. No device's record is ever written over.
  explicit new_device_files(std::string folder);
  new_device_files(const new_device_files&) = delete;
  new_device_files& operator=(const new_device_files&) = delete;
  ~new_device_files();

  /// They are on the disk when this returns. Devices up to `old_devices` were enrolled before.
  void write(const host::enrolment& made, uint32_t old_devices);
  /// Replaces the headers of the older relays.
  void commit();

 private:
  void create(const std::string& path, std::string_view bytes);

  const std::string folder_;
  bool made_folder_;
  std::vector<std::string> created_, replaced_;
};

}  // namespace tinylimb::cli
