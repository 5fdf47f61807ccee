// The bookkeeping of a long sum: which messages may join it, and the header that it ends with.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "frame.hpp"

namespace tinylimb::detail {

/// A set of 64-bit numbers in 11 to 16 bytes each. It grows a shard at a time, so it never needs twice that.
class fingerprint_set {
 public:
  /// Asks `allowed()` about a number that is new; if that throws, the set is as it was. False if it is not
  /// new.
  template <class Check>
  bool insert(uint64_t number, const Check& allowed) {
    const uint64_t key = key_of(number);
    shard& part = shards_[key >> 56];
    if (4 * part.used >= 3 * part.keys.size()) part.grow();
    uint64_t& place = part.keys[part.place_of(key)];
    if (place == key) return false;
    allowed();
    place = key;
    ++part.used;
    return true;
  }

  /// GCC drops a call to a function that only prefetches.
  TINYLIMB_INLINE void prefetch(uint64_t number) const {
    const uint64_t key = key_of(number);
    const shard& part = shards_[key >> 56];
    __builtin_prefetch(part.keys.data() + part.home_of(key));
  }

  /// A bijection that spreads neighbouring numbers far apart: multiplications by 2^64 over the golden ratio.
  static uint64_t scatter(uint64_t x) {
    for (int round = 0; round < 3; ++round) x = (x ^ x >> 31) * 0x9e3779b97f4a7c15 + 1;
    return x;
  }

 private:
  /// Open addressing; 0 is a free place.
  struct shard {
    std::vector<uint64_t> keys;
    size_t used = 0;

    size_t home_of(uint64_t key) const {
      return static_cast<size_t>((key >> 24 & 0xffffffff) * keys.size() >> 32);
    }

    size_t place_of(uint64_t key) const {
      size_t place = home_of(key);
      while (keys[place] != 0 && keys[place] != key) place = place + 1 == keys.size() ? 0 : place + 1;
      return place;
    }

    void grow() {
      std::vector<uint64_t> old(keys.size() + keys.size() / 2 + 8);
      old.swap(keys);
      for (const uint64_t key : old) {
        if (key != 0) keys[place_of(key)] = key;
      }
    }
  };

  static uint64_t key_of(uint64_t number) { return std::max<uint64_t>(scatter(number), 1); }

  std::array<shard, 256> shards_;
};

inline void require_round(const metering::summary& header, uint32_t round, metering::rounds allowed) {
  if (allowed == metering::rounds::any) return;
  if (header.spans_rounds)
    throw host::refusal("a sum over several rounds, which only an addition across rounds takes");
  if (header.stamp.round != round) {
    throw host::refusal("made in another round: " + std::to_string(header.stamp.round) + ", not " +
                        std::to_string(round));
  }
}

class ledger {
 public:
  explicit ledger(metering::rounds allowed) : allowed_(allowed) {}

  /// Fixes the layout and round, which otherwise are those of the first message.
  void expect(const metering::summary& model) { model_ = model; }

  /// Enters a message whose frame and key are right, or throws a refusal and changes nothing.
  void admit(const metering::summary& header, const uint8_t* message) {
    const metering::summary& model = model_ ? *model_ : header;
    if (check_alike(model, header, allowed_) == status::wrong_layout)
      refuse_layout(header.layout_id, model.layout_id);
    require_round(header, model.stamp.round, allowed_);
    if (seen_.insert(fingerprint(header, message), [&] { enter(header); })) return;
    if (!header.stamp.has_sender) throw host::refusal("a duplicate: the same message is there twice");
    throw host::refusal("a duplicate: sender " + std::to_string(header.stamp.sender) +
                        " is there twice in round " + std::to_string(header.stamp.round));
  }

  /// Hides the cache miss of a later admit.
  TINYLIMB_INLINE void prefetch(const metering::summary& header, const uint8_t* message) const {
    seen_.prefetch(fingerprint(header, message));
  }

  const metering::summary& total() const {
    if (!total_) throw host::refusal("there is no message to add");
    return *total_;
  }

 private:
  void enter(const metering::summary& header) {
    if (total_ && add_header(*total_, header, allowed_) != status::ok) {
      throw host::refusal("one addition too many: the count would pass the layout's limit of " +
                          std::to_string(total_->max_count));
    }
    if (!total_) total_ = header;
    if (!model_) model_ = header;
  }

  /// The sender and round, or else the checksum and the four random bytes before it. Two that differ get
  /// the same fingerprint with a chance of 2^−64, and two senders of one round never do.
  static uint64_t fingerprint(const metering::summary& header, const uint8_t* message) {
    if (header.stamp.has_sender) return header.stamp.sender ^ fingerprint_set::scatter(header.stamp.round);
    return get_big_endian<uint64_t>(message + header.size - 8);
  }

  metering::rounds allowed_;
  std::optional<metering::summary> model_, total_;
  fingerprint_set seen_;
};

}  // namespace tinylimb::detail
