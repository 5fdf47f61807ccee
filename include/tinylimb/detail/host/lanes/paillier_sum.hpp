// A long sum of Paillier ciphertexts: in the port's lanes where it repays them, else term by term.
#pragma once

#include "../batch.hpp"
#include "../keys/paillier_key.hpp"

namespace tinylimb::detail::paillier {

template <class Kernel, bool = Kernel::present>
struct lane_sum {};

template <class Kernel>
struct lane_sum<Kernel, true> {
  using limb = native_port::limb;

  lane_sum(const host_key& key, const loaded_ring<fast>& ring)
      : memory(Kernel::memory_limbs(key.limbs())),
        products(ring.base.value, bit_length<native_port>(ring.base.value, key.limbs()),
                 key.n_squared.value(), key.limbs(), memory.data()) {}

  /// Adds one term to each lane. Returns a bit for each that is refused.
  uint32_t step(const uint8_t* const* terms) {
    ++steps;
    const uint32_t refused = products.multiply(terms);
    is_empty &= refused == (uint32_t{1} << Kernel::jobs) - 1;
    return refused;
  }

  /// Keeps a copy of a term in (0, n²) until every lane has one.
  void enqueue(const uint8_t* c, size_t bytes) {
    waiting.insert(waiting.end(), c, c + bytes);
    if (waiting.size() < Kernel::jobs * bytes) return;
    const uint8_t* terms[Kernel::jobs];
    for (size_t job = 0; job < Kernel::jobs; ++job) terms[job] = &waiting[job * bytes];
    step(terms);
    waiting.clear();
  }

  /// The ciphertext of all that the steps have taken.
  [[nodiscard]] status write(uint8_t* out, const loaded_ring<fast>& ring) const {
    const size_t k = ring.base.size;
    std::vector<limb> values(2 * k * Kernel::jobs), total(2 * k);
    products.leave(values.data());
    // Each step has divided each lane by the square of its R. Joining the lanes divides by ours.
    const uint64_t missing = 2 * steps * Kernel::jobs * Kernel::r_bits(k) + (Kernel::jobs - 1) * 64 * k;
    ring.set_one(total.data());
    for (int bit = 63 - __builtin_clzll(missing); bit >= 0; --bit) {
      ring.square(total.data());
      if ((missing >> bit & 1) != 0) ring.twice(total.data());
    }
    for (size_t job = 0; job < Kernel::jobs; ++job) ring.multiply(total.data(), &values[2 * k * job]);
    return save_ciphertext(out, ring, total.data());
  }

  std::vector<limb> memory;
  const Kernel products;
  std::vector<uint8_t> waiting;
  uint64_t steps = 0;
  bool is_empty = true;  // a step may refuse all its terms
};

template <class Kernel = native_port::sum_kernel>
class long_sum {
 public:
  explicit long_sum(std::shared_ptr<const host_key> key)
      : key_(std::move(key)),
        memory_(running_sum<fast>::arena_limbs(key_->limbs()) + element_slot<fast>::limbs(key_->limbs())),
        sum_(key_->key, memory_),
        temporary_(element_slot<fast>(memory_, key_->limbs()).x) {}

  uint32_t count() const { return count_; }

  [[nodiscard]] status add(const uint8_t* c) {
    if (count_ == sum_.max_terms) return status::too_many_additions;
    TINYLIMB_TRY(add_alone(c));
    ++count_;
    return status::ok;
  }

  [[nodiscard]] status add_batch(status* outcomes, const uint8_t* const* terms, size_t count) {
    const size_t in_lanes = share_for_lanes(count);
    uint32_t refused = 0;
    return for_each_item(outcomes, count, [&](size_t i) {
      // A batch outgrows the nearer caches, and numbers are read backwards, which the hardware foresees
      // badly.
      for (size_t at = 0; i + ahead < count && at < key_->key.ciphertext_bytes(); at += 64)
        __builtin_prefetch(terms[i + ahead] + at);
      return i < in_lanes ? add_in_lane(terms, i, refused) : add(terms[i]);
    });
  }

  [[nodiscard]] status finish(uint8_t* out) {
    status outcome = empty_lanes();
    if (outcome == status::ok) outcome = sum_.finish(out, temporary_);
    return wiped_unless_ok(outcome, out, key_->key);
  }

 private:
  // In terms. Those that come alone must be many more, as a server may keep thousands of such sums at once.
  static constexpr size_t ahead = 16, batch_worth_lanes = 128, alone_worth_lanes = 4096;

  bool has_lanes([[maybe_unused]] bool are_worth_opening) {
    if constexpr (Kernel::present) {
      if (!lanes_ && are_worth_opening && Kernel::takes(key_->limbs()))
        lanes_ = std::make_unique<lane_sum<Kernel>>(*key_, sum_.ring);
    }
    return lanes_ != nullptr;
  }

  size_t share_for_lanes([[maybe_unused]] size_t count) {
    if constexpr (Kernel::present) {
      if (has_lanes(count >= batch_worth_lanes))
        return std::min<size_t>(count, sum_.max_terms - count_) / Kernel::jobs * Kernel::jobs;
    }
    return 0;
  }

  status add_alone(const uint8_t* c) {
    if constexpr (Kernel::present) {
      if (has_lanes(count_ - count_at_finish_ >= alone_worth_lanes)) {
        const size_t bytes = key_->key.ciphertext_bytes();
        TINYLIMB_TRY(load_ciphertext(temporary_, c, bytes, sum_.ring.base, key_->n_squared.value()));
        lanes_->enqueue(c, bytes);
        return status::ok;
      }
    }
    return sum_.add(c, key_->n_squared.value());
  }

  /// The first term of each set adds them all, and leaves their verdicts in `refused`.
  status add_in_lane([[maybe_unused]] const uint8_t* const* terms, [[maybe_unused]] size_t i,
                     [[maybe_unused]] uint32_t& refused) {
    if constexpr (Kernel::present) {
      if (i % Kernel::jobs == 0) refused = lanes_->step(terms + i);
      if ((refused >> i % Kernel::jobs & 1) != 0) return status::invalid_ciphertext;
      ++count_;
    }
    return status::ok;
  }

  status empty_lanes() {
    count_at_finish_ = count_;
    if constexpr (Kernel::present) {
      if (!lanes_) return status::ok;
      std::vector<uint8_t> c(key_->key.ciphertext_bytes());
      if (!lanes_->is_empty) {
        TINYLIMB_TRY(lanes_->write(c.data(), sum_.ring));
        TINYLIMB_TRY(sum_.add(c.data(), key_->n_squared.value()));
      }
      const std::vector<uint8_t> waiting = std::move(lanes_->waiting);
      lanes_.reset();
      for (size_t at = 0; at < waiting.size(); at += c.size())
        TINYLIMB_TRY(sum_.add(&waiting[at], key_->n_squared.value()));
    }
    return status::ok;
  }

  const std::shared_ptr<const host_key> key_;
  heap_arena memory_;
  running_sum<fast> sum_;
  native_port::limb* const temporary_;
  std::unique_ptr<lane_sum<Kernel>> lanes_;
  uint32_t count_ = 0;  // sum_ counts all that comes from the lanes as one
  uint32_t count_at_finish_ = 0;
};

}  // namespace tinylimb::detail::paillier
