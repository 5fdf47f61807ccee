// Sources of randomness for firmware. Each has `bool fill(uint8_t*, size_t)`, which is all that a call asks.
#pragma once

#include "detail/core/random_source.hpp"
#include "detail/core/stack.hpp"
#include "detail/sym/ctr_drbg.hpp"
#include "detail/sym/seed_record.hpp"

namespace tinylimb {

// A seed record is two slots, end to end.
constexpr size_t seed_slot_size = detail::seed_slot::size;
constexpr size_t seed_record_size = 2 * seed_slot_size;

// Writes one device's first record: seed_record_size secret bytes. After a failure they are blank.
template <class Random>
TINYLIMB_MUST_CHECK status make_seed_record(uint8_t* record, Random& random) {
  detail::wipe(record, seed_record_size);
  detail::seed_slot slot;
  TINYLIMB_TRY(detail::random_source::of(random).fill(slot.seed(), detail::drbg_seed_bytes));
  slot.seal();
  detail::copy_bytes(record, slot.bytes, seed_slot_size);
  detail::copy_bytes(record + seed_slot_size, slot.bytes, seed_slot_size);
  return status::ok;
}

// CTR_DRBG from a seed record in the device's own storage. No reset or power cut repeats an output.
// Storage has these, for slots 0 and 1 and size = seed_slot_size; writing one must never disturb the other:
//   bool read(uint8_t slot, uint8_t* out, size_t size);
//   bool write(uint8_t slot, const uint8_t* in, size_t size);
template <class Storage>
class device_random {
 public:
  constexpr explicit device_random(Storage& storage) : storage_(storage), state_() {}
  device_random(const device_random&) = delete;
  device_random& operator=(const device_random&) = delete;

  // Replaces the stored seed, unless that is done already. Call it at boot to learn why fill would fail.
  TINYLIMB_MUST_CHECK status start() {
    if (state_.is_seeded()) return status::ok;
    const status outcome = detail::advance_seed(state_, storage_);
    if (outcome != status::ok) stop();
    return outcome;
  }

  // Wipes the state. The next use starts again from storage.
  void stop() { state_.forget(); }

  TINYLIMB_MUST_CHECK bool fill(uint8_t* out, size_t size) {
    detail::reserve_stack<detail::stack_with_generator>();
    return start() == status::ok && state_.fill(out, size);
  }

 private:
  Storage& storage_;
  detail::drbg_state state_;
};

// CTR_DRBG with its derivation function, for a device that has a true source of entropy.
class ctr_drbg {
 public:
  constexpr ctr_drbg() : state_() {}
  ctr_drbg(const ctr_drbg&) = delete;
  ctr_drbg& operator=(const ctr_drbg&) = delete;

  // `entropy` holds 192 bits of it or more; or 128, if `extra` starts with a nonce of 8 bytes or more.
  TINYLIMB_MUST_CHECK status start(const void* entropy, size_t size, const void* extra = nullptr,
                                   size_t extra_size = 0) {
    stop();
    if (!lengths_fit(size, extra_size) || (size < 24 && extra_size < 8)) return status::invalid_length;
    state_.instantiate(detail::drbg_derivation(entropy, size, extra, extra_size).seed());
    return status::ok;
  }

  // Mixes in 128 bits of entropy or more.
  TINYLIMB_MUST_CHECK status reseed(const void* entropy, size_t size, const void* extra = nullptr,
                                    size_t extra_size = 0) {
    if (!state_.is_seeded()) return status::not_seeded;
    if (!lengths_fit(size, extra_size)) return status::invalid_length;
    state_.reseed(detail::drbg_derivation(entropy, size, extra, extra_size).seed());
    return status::ok;
  }

  // One request of the standard, with its additional input. Each is under 2^16 bytes.
  TINYLIMB_MUST_CHECK status generate(uint8_t* out, size_t size, const void* extra, size_t extra_size) {
    if (!lengths_fit(detail::larger(size, 16), extra_size)) return status::invalid_length;
    if (extra_size == 0) return state_.generate(out, size, nullptr);
    return state_.generate(out, size, detail::drbg_derivation(extra, extra_size, nullptr, 0).seed());
  }

  // Wipes the state.
  void stop() { state_.forget(); }

  TINYLIMB_MUST_CHECK bool fill(uint8_t* out, size_t size) { return state_.fill(out, size); }

 private:
  static bool lengths_fit(size_t size, size_t extra_size) {
    return size >= 16 && (size | extra_size) >> 8 <= 0xff;
  }

  detail::drbg_state state_;
};

}  // namespace tinylimb
