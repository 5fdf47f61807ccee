#include "devices.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tinylimb/hash.hpp>

#include "input.hpp"

namespace tinylimb::cli {
namespace {

constexpr const char *record_ending = ".device", *header_ending = ".hpp", *draft_ending = ".new";

std::string hex(uint8_t byte) { return {"0123456789ABCDEF"[byte / 16], "0123456789ABCDEF"[byte % 16]}; }

/// Any text as a file's name that stays in the folder, with no ending: docs/formats/roster.md.
std::string path_of(const std::string& folder, std::string_view name) {
  constexpr size_t longest = 200, kept = 128;
  std::string stem;
  for (const char c : name) {
    const auto byte = static_cast<uint8_t>(c);
    const bool is_safe = std::isalnum(byte) != 0 || c == '_' || (!stem.empty() && (c == '-' || c == '.'));
    stem += is_safe ? std::string(1, c) : '%' + hex(byte);
  }
  if (stem.size() > longest) {
    std::array<uint8_t, sha256::digest_size> digest{};
    hash(digest.data(), name.data(), name.size());
    stem.resize(kept);
    stem += '~';
    for (const uint8_t byte : digest) stem += hex(byte);
  }
  return folder + '/' + stem;
}

}  // namespace

host::device read_meter(const std::string& folder, const std::string& name) {
  if (name.empty()) throw refusal("the cell is empty");
  const std::string path = path_of(folder, name) + record_ending;
  if (access(path.c_str(), F_OK) != 0 && errno == ENOENT) {
    if (access(folder.c_str(), F_OK) != 0) throw_system_error(folder, "open");
    throw refusal(cite(name) + " is not enrolled: there is no " + path);
  }
  input in = input::open(path);
  const std::string_view record = in.peek(metering::device_record_size);
  return within(in, [&] {
    const host::device meter(bytes_of(record), record.size());
    meter.require_meter();
    return meter;
  });
}

new_device_files::new_device_files(std::string folder)
    : folder_(std::move(folder)), made_folder_(mkdir(folder_.c_str(), 0700) == 0) {
  if (!made_folder_ && errno != EEXIST) throw_system_error(folder_, "create");
}

new_device_files::~new_device_files() {
  for (const std::string& path : created_) unlink(path.c_str());
  if (made_folder_) rmdir(folder_.c_str());
}

void new_device_files::create(const std::string& path, std::string_view bytes) {
  const int descriptor = open(path.c_str(), O_CREAT | O_EXCL | O_WRONLY, 0600);
  if (descriptor < 0 && errno == EEXIST)
    throw usage_error(path + ": exists already, and a device's file is never written over");
  if (descriptor < 0) throw_system_error(path, "write");
  created_.push_back(path);
  FILE* const file = fdopen(descriptor, "wb");
  const bool written = file != nullptr && std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  if (file == nullptr || std::fclose(file) != 0 || !written) throw_system_error(path, "write");
}

void new_device_files::write(const host::enrolment& made, uint32_t old_devices) {
  uint32_t number = old_devices;
  for (const host::device& device : made.devices) {
    create(path_of(folder_, made.roster.at(++number).name) + record_ending,
           {reinterpret_cast<const char*>(device.record().data()), device.record().size()});
  }
  for (const auto& [relay, header] : made.relay_headers) {
    const std::string path = path_of(folder_, made.roster.at(relay).name) + header_ending;
    if (relay <= old_devices) replaced_.push_back(path);
    create(relay <= old_devices ? path + draft_ending : path, header);
  }
  // Once for all: an fsync for each of a million files would take hours.
#ifdef __linux__
  const std::unique_ptr<FILE, int (*)(FILE*)> any(std::fopen(folder_.c_str(), "r"), std::fclose);
  if (!any || syncfs(fileno(any.get())) != 0) throw_system_error(folder_, "write");
#else
  sync();
#endif
}

void new_device_files::commit() {
  created_.clear();
  made_folder_ = false;
  for (const std::string& path : replaced_) {
    if (std::rename((path + draft_ending).c_str(), path.c_str()) != 0) throw_system_error(path, "write");
  }
}

}  // namespace tinylimb::cli
