// The enrolled devices: docs/formats/roster.md.
#pragma once

#include <string_view>

#include "ledger.hpp"
#include "reader.hpp"

namespace tinylimb::detail {

struct roster_format {
  enum : uint8_t { magic_1 = 'R', version = 1 };
  enum offset : uint8_t { at_version = 2, at_kind = 3, at_size = 4, at_id = 8, at_devices = 24 };
  enum entry_offset : uint8_t { at_relay = 0, at_name_bytes = 4, at_group_bytes = 6, at_key = 8 };
  static constexpr size_t header_bytes = 28, max_size = size_t{1} << 30, max_name_bytes = 1024;

  static constexpr size_t key_bytes(metering::authentication kind) {
    return kind == metering::authentication::tag ? 16 : 64;
  }
};

/// Finds devices by a hash of their name or key. A place holds 32 bits of the hash, and the number.
class device_index {
 public:
  explicit device_index(size_t devices = 0) : places_(2 * devices + 1) {}

  /// The device with this hash that `matches`, or 0.
  template <class Matches>
  uint32_t find(uint64_t hash, const Matches& matches) const {
    return static_cast<uint32_t>(places_[place_of(hash, matches)]);
  }

  /// Enters `number`, or returns the device that is there already.
  template <class Matches>
  uint32_t insert(uint64_t hash, uint32_t number, const Matches& matches) {
    uint64_t& place = places_[place_of(hash, matches)];
    if (place == 0) place = hash >> 32 << 32 | number;
    return static_cast<uint32_t>(place);
  }

  TINYLIMB_INLINE void prefetch(uint64_t hash) const { __builtin_prefetch(&places_[home_of(hash)]); }

 private:
  size_t home_of(uint64_t hash) const { return static_cast<size_t>((hash >> 32) * places_.size() >> 32); }

  template <class Matches>
  size_t place_of(uint64_t hash, const Matches& matches) const {
    size_t place = home_of(hash);
    while (places_[place] != 0 &&
           !(places_[place] >> 32 == hash >> 32 && matches(static_cast<uint32_t>(places_[place]))))
      place = place + 1 == places_.size() ? 0 : place + 1;
    return place;
  }

  std::vector<uint64_t> places_;
};

/// A roster's file, and where its entries are. Devices are numbered from 1.
class roster_contents {
 public:
  using format = roster_format;

  roster_contents() = default;
  roster_contents(const roster_contents&) = delete;
  ~roster_contents() { wipe(file.data(), file.size()); }

  metering::authentication kind() const {
    return static_cast<metering::authentication>(file[format::at_kind]);
  }
  uint32_t size() const { return get_big_endian<uint32_t>(&file[format::at_devices]); }
  const uint8_t* id() const { return &file[format::at_id]; }

  const uint8_t* key(uint32_t number) const { return entry(number) + format::at_key; }
  uint32_t relay(uint32_t number) const { return get_big_endian<uint32_t>(entry(number) + format::at_relay); }
  uint32_t meters(uint32_t number) const { return meters_[number]; }
  std::string_view name(uint32_t number) const {
    return {reinterpret_cast<const char*>(key(number) + format::key_bytes(kind())),
            get_big_endian<uint16_t>(entry(number) + format::at_name_bytes)};
  }
  std::string_view group(uint32_t number) const {
    const std::string_view before = name(number);
    return {before.data() + before.size(), get_big_endian<uint16_t>(entry(number) + format::at_group_bytes)};
  }
  /// Hide the cache misses of reading a device: the first some time before the second.
  TINYLIMB_INLINE void prefetch_place(uint32_t number) const {
    __builtin_prefetch(&offsets_[number]);
    __builtin_prefetch(&meters_[number]);
  }
  TINYLIMB_INLINE void prefetch_entry(uint32_t number) const {
    __builtin_prefetch(entry(number));
    __builtin_prefetch(key(number) + format::key_bytes(kind()));
  }
  uint32_t find(std::string_view wanted) const {
    return by_name_.find(hash_of(wanted), [&](uint32_t other) { return name(other) == wanted; });
  }

  /// Starts a file for so many devices, whose entries take `entry_bytes` in all.
  void begin(metering::authentication of_kind, const uint8_t* of_id, size_t devices, size_t entry_bytes) {
    const size_t total = format::header_bytes + entry_bytes + sha256::digest_size;
    if (devices > roll_header::max_devices || total > format::max_size)
      throw host::refusal(status::invalid_length, "over a roster's limits of 16777215 devices and 1 GB");
    file.reserve(total);
    file.insert(file.end(), {message_format::magic_0, format::magic_1, format::version, uint8_t(of_kind)});
    file.resize(format::header_bytes);
    put_big_endian(&file[format::at_size], static_cast<uint32_t>(total));
    std::copy_n(of_id, sizeof(roster_id), &file[format::at_id]);
    put_big_endian(&file[format::at_devices], static_cast<uint32_t>(devices));
  }

  /// After the entries.
  void end() {
    const size_t covered = file.size();
    file.resize(covered + sha256::digest_size);
    hash<sha256>(&file[covered], file.data(), covered);
    index();
  }

  void read(const host::message_source& source) {
    read_up_to(format::header_bytes, source);
    if (file.size() < format::header_bytes || file[0] != message_format::magic_0 ||
        file[1] != format::magic_1)
      refuse("not a roster");
    if (file[format::at_version] != format::version) {
      throw host::refusal(status::unsupported_version, "a roster of format version " +
                                                           std::to_string(file[format::at_version]) +
                                                           ", which this release does not read");
    }
    const size_t total = get_big_endian<uint32_t>(&file[format::at_size]);
    if (total < format::header_bytes + sha256::digest_size || total > format::max_size)
      refuse("a damaged roster: its size is impossible");
    read_up_to(total + 1, source);
    if (file.size() != total) refuse("a damaged roster: it is truncated, or other bytes follow it");
    uint8_t digest[sha256::digest_size];
    hash<sha256>(digest, file.data(), total - sizeof digest);
    if (!reveal(equal_bytes_mask(digest, &file[total - sizeof digest], sizeof digest)))
      refuse("a damaged roster: its checksum is wrong");
    index();
  }

  std::vector<uint8_t> file;  // its room is reserved ahead, so that no copy of a key is left behind

 private:
  [[noreturn]] static void refuse(const std::string& words) {
    throw host::refusal(status::invalid_argument, words);
  }

  const uint8_t* entry(uint32_t number) const { return &file[offsets_[number]]; }

  void read_up_to(size_t wanted, const host::message_source& source) {
    constexpr size_t step = size_t{64} << 10;
    file.reserve(wanted);
    for (size_t got = 1; got != 0 && file.size() < wanted;) {
      const size_t there = file.size();
      file.resize(std::min(there + step, wanted));
      got = source.read(&file[there], file.size() - there);
      file.resize(there + got);
    }
  }

  void index() {
    find_entries();
    by_name_ =
        index_by([&](uint32_t number) { return hash_of(name(number)); },
                 [&](uint32_t a, uint32_t b) { return name(a) == name(b); },
                 [&](uint32_t, uint32_t again) { refuse("two devices are called " + cite(name(again))); });
    // Public keys with one x have one holder.
    const size_t compared = std::min<size_t>(format::key_bytes(kind()), 32);
    index_by([&](uint32_t number) { return hash_of(key(number), compared); },
             [&](uint32_t a, uint32_t b) { return reveal(equal_bytes_mask(key(a), key(b), compared)); },
             [&](uint32_t first, uint32_t again) {
               refuse(cite(name(first)) + " and " + cite(name(again)) + " have the same key");
             });
    count_meters();
  }

  void find_entries() {
    const size_t end = file.size() - sha256::digest_size, fixed = format::at_key + format::key_bytes(kind());
    const auto require_possible = [](bool is_so) {
      if (!is_so) refuse("a damaged roster: its entries are impossible");
    };
    require_possible(kind() == metering::authentication::tag ||
                     kind() == metering::authentication::signature);
    require_possible(size() <= roll_header::max_devices && size() <= end / fixed);
    offsets_.resize(size() + 1);
    size_t at = format::header_bytes;
    for (uint32_t number = 1; number < offsets_.size(); ++number) {
      require_possible(at + fixed <= end);
      offsets_[number] = static_cast<uint32_t>(at);
      const size_t name_bytes = name(number).size();
      const size_t group_bytes = get_big_endian<uint16_t>(entry(number) + format::at_group_bytes);
      require_possible(name_bytes != 0 && std::max(name_bytes, group_bytes) <= format::max_name_bytes &&
                       relay(number) <= size());
      at += fixed + name_bytes + group_bytes;
    }
    require_possible(at == end);
  }

  /// Under a secret permutation: whoever chooses names cannot crowd them, and a place says nothing of a key.
  uint64_t hash_of(const void* data, size_t bytes) const {
    uint64_t sum = scramble_(bytes);
    for (size_t at = 0; at < bytes; at += sizeof sum) {
      uint64_t word = 0;
      std::memcpy(&word, static_cast<const uint8_t*>(data) + at, std::min(sizeof word, bytes - at));
      sum = scramble_(sum ^ word);
    }
    return sum;
  }
  uint64_t hash_of(std::string_view text) const { return hash_of(text.data(), text.size()); }

  template <class Hash, class Same, class Repeated>
  device_index index_by(const Hash& hash_for, const Same& same, const Repeated& repeated) const {
    device_index made(size());
    std::array<uint64_t, 32> hashes{};  // so many cache misses overlap
    for (uint32_t first = 1; first <= size(); first += uint32_t{hashes.size()}) {
      const uint32_t run = std::min(uint32_t{hashes.size()}, size() - first + 1);
      for (uint32_t i = 0; i < run; ++i) made.prefetch(hashes[i] = hash_for(first + i));
      for (uint32_t i = 0, number = first; i < run; ++i, ++number) {
        const uint32_t there =
            made.insert(hashes[i], number, [&](uint32_t other) { return same(other, number); });
        if (there != number) repeated(there, number);
      }
    }
    return made;
  }

  /// From each meter upwards, going on past a relay once all its children have reached it.
  void count_meters() {
    std::vector<uint32_t> awaited(offsets_.size());
    meters_.resize(offsets_.size());
    for (uint32_t number = 1; number <= size(); ++number) ++awaited[relay(number)];
    for (uint32_t number = 1; number <= size(); ++number) {
      if (meters_[number] != 0) continue;
      for (uint32_t at = number; awaited[at] == 0 && relay(at) != 0; at = relay(at)) {
        meters_[relay(at)] += std::max(meters_[at], uint32_t{1});
        --awaited[relay(at)];
      }
    }
    for (uint32_t number = 1; number <= size(); ++number) {
      if (awaited[number] != 0) refuse("the relays above " + cite(name(number)) + " lead back to it");
    }
  }

  std::vector<uint32_t> offsets_, meters_;  // by number
  scrambler scramble_;
  device_index by_name_;
};

}  // namespace tinylimb::detail

namespace tinylimb::host {

/// The enrolled devices. It never changes; copies are cheap, and any number of threads may use one.
class roster {
 public:
  struct entry {
    std::string_view name, group;  ///< they last as long as the roster; no group is an empty one
    uint32_t relay;                ///< the number of the one that takes its messages, or 0 for the root
    uint32_t meters;               ///< under it, if it is a relay; 0 for a meter
  };

  /// An empty one, with a new identifier.
  explicit roster(metering::authentication kind) {
    detail::roster_id id{};
    if (!system_random().fill(id.data(), id.size())) detail::require(status::random_failed);
    inside_->begin(kind, id.data(), 0, 0);
    inside_->end();
  }

  /// Reads and validates a roster's file.
  explicit roster(const message_source& source) {
    located([&] { return source.name; }, [&] { inside_->read(source); });
  }

  /// Secret, if it holds tag keys.
  const std::vector<uint8_t>& file() const { return inside_->file; }

  metering::authentication kind() const { return inside_->kind(); }
  /// Devices are numbered from 1 to this.
  uint32_t size() const { return inside_->size(); }

  entry at(uint32_t number) const {
    if (number == 0 || number > size())
      throw refusal(status::unknown_sender, "sender " + std::to_string(number) + " is not in the roster");
    return {inside_->name(number), inside_->group(number), inside_->relay(number), inside_->meters(number)};
  }

  /// A device's number.
  std::optional<uint32_t> find(std::string_view name) const {
    const uint32_t number = inside_->find(name);
    return number != 0 ? std::optional(number) : std::nullopt;
  }

 private:
  friend struct detail::access;
  std::shared_ptr<detail::roster_contents> inside_ = std::make_shared<detail::roster_contents>();
};

}  // namespace tinylimb::host
