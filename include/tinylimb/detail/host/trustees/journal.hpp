// What a trustee has approved, on the disk: docs/formats/trustees.md.
#pragma once

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <map>
#include <system_error>

#include "../threshold/committee.hpp"
#include "formats.hpp"

namespace tinylimb::detail {

/// A journal's file, locked for as long as this lives. Entries are written and synchronised before the header
/// counts them. So whatever a power cut tears lies past the count, and no part was released for it.
class journal_file {
 public:
  using format = journal_format;
  using digest = transcript::digest;
  using sums =
      std::map<digest, digest>;  // of one round: the hash of the sum, by the hash of its group's name

  static std::vector<uint8_t> header(const host::key_share& share, uint32_t entries) {
    std::vector<uint8_t> out = format::start(format::journal_mark, share.number(), share.committee().id());
    out.resize(format::header_bytes);
    put_big_endian(&out[format::at_count], entries);
    close_with_checksum(out.data(), out.size());
    return out;
  }

  journal_file(std::string path, const host::key_share& share)
      : path_(std::move(path)), share_(share), file_(std::fopen(path_.c_str(), "r+be"), std::fclose) {
    if (!file_ && errno == ENOENT) {
      refuse("there is no such journal; a trustee approves nothing without the one that came with its share");
    }
    if (!file_) fail("open");
    while (wait_for_lock() != 0) {
      if (errno != EINTR) fail("lock");
    }
    uint8_t found[format::header_bytes];
    const size_t size = read(found, sizeof found);
    located([&] { return path_; },
            [&] {
              format::require_start(found, size, sizeof found, format::journal_mark);
              require_checksum(found, sizeof found);
            });
    if (!std::equal(found, found + format::at_count, header(share, 0).begin())) {
      refuse("the journal of another share: of trustee " + std::to_string(found[format::at_trustee]) +
             " in committee " + format::short_id(found + format::at_committee));
    }
    entries_ = get_big_endian<uint32_t>(found + format::at_count);
  }

  /// Once. It checks every entry.
  sums read_round(uint32_t round) {
    sums approved;
    for (uint32_t i = 0; i < entries_; ++i) {
      uint8_t entry[format::entry_bytes];
      located([&] { return path_ + ": entry " + std::to_string(i + 1); },
              [&] {
                require_whole(sizeof entry, read(entry, sizeof entry));
                require_checksum(entry, sizeof entry);
              });
      if (get_big_endian<uint32_t>(entry) != round) continue;
      digest group{};
      std::copy_n(entry + format::at_group, group.size(), group.begin());
      std::copy_n(entry + format::at_sum, group.size(), approved[group].begin());
    }
    return approved;
  }

  /// It synchronises even with nothing to add, since the run that wrote an entry may have died before that.
  void append(uint32_t round, const sums& fresh) {
    if (fresh.size() > UINT32_MAX - entries_) refuse("the journal is full");
    std::vector<uint8_t> added(fresh.size() * format::entry_bytes);
    uint8_t* entry = added.data();
    for (const auto& [group, sum] : fresh) {
      put_big_endian(entry, round);
      std::copy(group.begin(), group.end(), entry + format::at_group);
      std::copy(sum.begin(), sum.end(), entry + format::at_sum);
      close_with_checksum(entry, format::entry_bytes);
      entry += format::entry_bytes;
    }
    write_durably(format::header_bytes + uint64_t{entries_} * format::entry_bytes, added);
    entries_ += static_cast<uint32_t>(fresh.size());
    if (!fresh.empty()) write_durably(0, header(share_, entries_));
  }

 private:
  static void close_with_checksum(uint8_t* start, size_t size) {
    const size_t covered = size - message_format::checksum_bytes;
    put_big_endian(start + covered, crc32_vartime(start, covered));
  }

  [[noreturn]] void refuse(const std::string& words) const {
    throw host::refusal(status::storage_failed, path_ + ": " + words);
  }

  [[noreturn]] void fail(const char* action) const {
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(), path_ + ": cannot " + action);
  }

  /// Both kinds belong to the open file, so threads take turns as processes do.
  int wait_for_lock() {
#ifdef F_OFD_SETLKW
    struct flock whole = {};
    whole.l_type = F_WRLCK;
    return fcntl(fileno(file_.get()), F_OFD_SETLKW, &whole);
#else
    return flock(fileno(file_.get()), LOCK_EX);
#endif
  }

  size_t read(uint8_t* into, size_t size) {
    const size_t got = std::fread(into, 1, size, file_.get());
    if (std::ferror(file_.get()) != 0) fail("read");
    return got;
  }

  void write_durably(uint64_t offset, const std::vector<uint8_t>& bytes) {
    const int descriptor = fileno(file_.get());
    for (size_t done = 0; done < bytes.size();) {
      const ssize_t written =
          pwrite(descriptor, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
      if (written < 0 && errno != EINTR) fail("write");
      if (written > 0) done += static_cast<size_t>(written);
    }
    if (fsync(descriptor) != 0) fail("write");
  }

  const std::string path_;
  const host::key_share& share_;
  const std::unique_ptr<FILE, int (*)(FILE*)> file_;
  uint32_t entries_ = 0;
};

}  // namespace tinylimb::detail

namespace tinylimb::host {

/// The file of a journal with no entry. Write it once, when the share is dealt.
inline std::vector<uint8_t> empty_journal(const key_share& share) {
  return detail::journal_file::header(share, 0);
}

}  // namespace tinylimb::host
