// A device's stored seed, and the update that survives a power cut. See docs/formats/seed.md.
#pragma once

#include "../core/crc32.hpp"
#include "ctr_drbg.hpp"

namespace tinylimb {
namespace detail {

// One of the record's two slots: a mark, a version, the seed, and the CRC-32 of those.
class seed_slot {
 public:
  static constexpr size_t size = 4 + drbg_seed_bytes + 4;

  seed_slot() : bytes() {}
  seed_slot(const seed_slot&) = delete;
  ~seed_slot() { wipe(bytes, size); }

  uint8_t* seed() { return bytes + 4; }

  template <class Storage>
  TINYLIMB_MUST_CHECK bool read(Storage& storage, uint8_t slot) {
    wipe(bytes, size);
    const bool done = storage.read(slot, bytes, size);
    keep_stores(bytes);  // as random_source does
    return done;
  }

  // Frames the seed.
  void seal() {
    put_big_endian(bytes, mark | current_version);
    put_big_endian(bytes + checked_bytes, crc32(bytes, checked_bytes));
  }

  // Whether a slot is whole is public.
  TINYLIMB_MUST_CHECK status check() const {
    uint8_t checksum[4];
    put_big_endian(checksum, crc32(bytes, checked_bytes));
    const auto is_whole = equal_bytes_mask(checksum, bytes + checked_bytes, sizeof checksum);
    const uint32_t version = declassify(get_big_endian<uint32_t>(bytes)) ^ mark;
    if (!reveal(is_whole) || version > 0xff) return status::not_seeded;
    return version == current_version ? status::ok : status::unsupported_version;
  }

  uint8_t bytes[size];

 private:
  static constexpr uint32_t mark = UINT32_C(0x53454400);  // "SED"
  static constexpr uint32_t current_version = 1;
  static constexpr size_t checked_bytes = size - 4;
};

// Seeds `state` from a whole slot, and replaces both slots by the state's first output.
//
// The slot that was not used is written first, so that one is always whole. The caller releases output only
// after both are replaced, so any whole slot holds a seed that has given none: there is no older slot to
// fall back to by mistake, and none from which past output could be recovered.
template <class Storage>
TINYLIMB_MUST_CHECK status advance_seed(drbg_state& state, Storage& storage) {
  seed_slot slots[2];
  status found[2];
  for (uint8_t i = 0; i < 2; ++i) {
    if (!slots[i].read(storage, i)) return status::storage_failed;
    found[i] = slots[i].check();
    if (found[i] == status::unsupported_version) return found[i];
  }
  const uint8_t used = found[0] == status::ok ? 0 : 1;
  TINYLIMB_TRY(found[used]);
  state.instantiate((used == 0 ? slots[0] : slots[1]).seed());

  seed_slot &next = slots[0], &read_back = slots[1];
  TINYLIMB_TRY(state.generate(next.seed(), drbg_seed_bytes, nullptr));
  next.seal();
  for (uint8_t step = 0; step < 2; ++step) {
    const uint8_t i = used ^ step ^ 1;
    const bool stored = storage.write(i, static_cast<const uint8_t*>(next.bytes), seed_slot::size) &&
                        read_back.read(storage, i) &&
                        reveal(equal_bytes_mask(next.bytes, read_back.bytes, seed_slot::size));
    if (!stored) return status::storage_failed;
  }
  return status::ok;
}

}  // namespace detail
}  // namespace tinylimb
