// The bookkeeping of a long sum: which messages may join it, and the header that it ends with.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "../../../host/random.hpp"
#include "forms.hpp"

namespace tinylimb::detail {

/// A secret permutation of 64-bit numbers, so that whoever chooses them cannot make them crowd or collide.
class scrambler {
 public:
  scrambler() {
    if (!host::system_random().fill(reinterpret_cast<uint8_t*>(keys_.data()), sizeof keys_))
      require(status::random_failed);
  }

  uint64_t operator()(uint64_t x) const {
    for (size_t i = 0; i < keys_.size(); i += 2) x = ((x ^ x >> 32) + keys_[i]) * (keys_[i + 1] | 1);
    return x;
  }

 private:
  std::array<uint64_t, 6> keys_{};
};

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

  uint64_t key_of(uint64_t number) const { return std::max<uint64_t>(scramble_(number), 1); }

  scrambler scramble_;
  std::array<shard, 256> shards_;
};

/// The checksum and the four random bytes before it, which tell apart messages with no sender.
inline uint64_t last_bytes(const metering::summary& header, const uint8_t* message) {
  return get_big_endian<uint64_t>(message + header.size - 8);
}

[[noreturn]] inline void refuse_repeat(const metering::stamp& stamp) {
  throw host::refusal(status::repeated_message,
                      !stamp.has_sender ? "a duplicate: the same message is there twice"
                                        : "a duplicate: sender " + std::to_string(stamp.sender) +
                                              " is there twice in round " + std::to_string(stamp.round));
}

[[noreturn]] inline void refuse_overflow(uint32_t max_count) {
  throw host::refusal(
      status::too_many_additions,
      "one addition too many: the count would pass the layout's limit of " + std::to_string(max_count));
}

/// The header of a sum after a term that is like it.
inline metering::summary joined_header(const std::optional<metering::summary>& total,
                                       const metering::summary& term, metering::rounds allowed) {
  metering::summary sum = total.value_or(term);
  if (total && add_header(sum, term, allowed) != status::ok) refuse_overflow(sum.max_count);
  return sum;
}

class ledger {
 public:
  explicit ledger(metering::rounds allowed) : allowed_(allowed) {}

  /// Enters a message that is like those before it, and runs `add`. If either refuses, nothing has changed.
  template <class Add>
  void admit(const metering::summary& header, const uint8_t* message, const Add& add) {
    const auto enter = [&] {
      metering::summary sum = joined_header(total_, header, allowed_);
      add();
      if (gate) sum.stamp.has_sender = false;
      total_ = sum;
    };
    if (gate) {
      // A header without a sender is of an earlier sum, whose senders its caller answers for.
      if (header.stamp.has_sender) gate->require_absent(header.stamp.sender);
      enter();
      if (header.stamp.has_sender) gate->mark_present(header.stamp.sender);
      return;
    }
    if (!seen_.insert(fingerprint(header, message), enter)) refuse_repeat(header.stamp);
  }

  /// Hides the cache miss of a later admit.
  TINYLIMB_INLINE void prefetch(const metering::summary& header, const uint8_t* message) const {
    if (!gate) seen_.prefetch(fingerprint(header, message));
  }

  /// The header of the sum, once there is one.
  const std::optional<metering::summary>& total() const { return total_; }

  /// If there is one, it judges repeats, by sender.
  std::shared_ptr<gatekeeper> gate;

 private:
  /// The sender and round, or else its last bytes. Two that differ get
  /// the same fingerprint with a chance of 2^−64, and two senders of one round never do.
  uint64_t fingerprint(const metering::summary& header, const uint8_t* message) const {
    if (header.stamp.has_sender) return header.stamp.sender ^ scramble_(header.stamp.round);
    return last_bytes(header, message);
  }

  metering::rounds allowed_;
  std::optional<metering::summary> total_;
  scrambler scramble_;
  fingerprint_set seen_;
};

}  // namespace tinylimb::detail
