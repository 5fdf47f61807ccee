// The deterministic nonces of RFC 6979, section 3.2.
#pragma once

#include "../sym/hmac.hpp"
#include "signing.hpp"

namespace tinylimb {
namespace detail {

template <class Hash>
class deterministic_nonces {
 public:
  deterministic_nonces() : key_(), value_(), is_fresh_(true) {}
  deterministic_nonces(const deterministic_nonces&) = delete;
  ~deterministic_nonces() {
    wipe(key_, sizeof key_);
    wipe(value_, sizeof value_);
  }

  template <class Group, class Limb>
  void start(const Group& group, const Limb* d, const Limb* e) {
    const size_t size = group.curve.order_bytes;
    uint8_t* const seed = buffer(group);
    save_big_endian(seed, size, d, group.scalar_size());
    save_big_endian(seed + size, size, e, group.scalar_size());
    for (uint8_t& byte : value_) byte = 1;        // step b; K starts as zeros, which is step c
    stir(0, seed, 2 * size, group.memory.watch);  // steps d and e
    stir(1, seed, 2 * size, group.memory.watch);  // steps f and g
  }

  // Step h. How many candidates were out of range is public.
  template <class Group, class Limb>
  TINYLIMB_MUST_CHECK status next(const Group& group, Limb* k) {
    const size_t size = group.curve.order_bytes;
    uint8_t* const candidate = buffer(group);
    do {
      if (!is_fresh_) stir(0, nullptr, 0, group.memory.watch);
      is_fresh_ = false;
      for (size_t filled = 0; filled < size; filled += sizeof value_) {
        advance(group.memory.watch);
        copy_bytes(candidate + filled, value_, smaller(size - filled, sizeof value_));
      }
      TINYLIMB_TRY(group.memory.watch.outcome());
      leading_bits(group, k, candidate, size);
    } while (!is_valid_scalar(group, k));
    return status::ok;
  }

 private:
  // The field's four temporaries hold two scalars.
  template <class Group>
  static uint8_t* buffer(const Group& group) {
    TINYLIMB_ASSERT(group.scalar_size() <= 2 * group.size());
    return reinterpret_cast<uint8_t*>(group.field.temporary(0));
  }

  // V = HMAC(K, V).
  void advance(progress& watch) {
    watch.tick();
    hmac<Hash> mac(key_, sizeof key_);
    mac.update(value_, sizeof value_);
    mac.finish(value_);
    watch.tick();
  }

  // K = HMAC(K, V ‖ separator ‖ seed), then a new V.
  void stir(uint8_t separator, const uint8_t* seed, size_t size, progress& watch) {
    {
      hmac<Hash> mac(key_, sizeof key_);
      mac.update(value_, sizeof value_);
      mac.update(&separator, 1);
      mac.update(seed, size);
      watch.tick();
      mac.finish(key_);
    }
    advance(watch);
  }

  uint8_t key_[Hash::digest_size], value_[Hash::digest_size];
  bool is_fresh_;
};

}  // namespace detail
}  // namespace tinylimb
