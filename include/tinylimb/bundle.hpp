// Replacing a key, its tables and a layout in the field. `tinylimb header --format binary` writes them as a
// bundle, which firmware opens where it lies. See docs/api/bundles.md.
#pragma once

#include "detail/bundle/record_checks.hpp"
#include "hash.hpp"

namespace tinylimb {
namespace detail {

struct found_at_run_time;

// Every call refuses this, as a key, a layout or a bundle.
inline byte_source blank_record() {
  static const uint8_t zeros[shortest_record] TINYLIMB_FLASH = {};
  return TINYLIMB_LOCATE(zeros);
}

// An address as a number, and back, whichever a byte_source holds.
using address_number = conditional<(sizeof(void*) > 4), uintptr_t, uint32_t>::type;
inline address_number number_of(uint32_t address) { return address; }
inline address_number number_of(const uint8_t* address) { return reinterpret_cast<uintptr_t>(address); }
inline void set_address(uint32_t& address, address_number to) { address = static_cast<uint32_t>(to); }
inline void set_address(const uint8_t*& address, address_number to) {
  address = reinterpret_cast<const uint8_t*>(static_cast<uintptr_t>(to));  // NOLINT(*-no-int-to-ptr)
}

template <class Key>
TINYLIMB_MUST_CHECK status open_bundle(bundle_frame& frame, byte_source place, uint32_t capacity,
                                       progress watch) {
  if (number_of(place.address()) % sizeof(native_port::limb) != 0) return status::invalid_argument;
  TINYLIMB_TRY(frame.read(place, capacity));
  TINYLIMB_TRY(frame.check(watch));
  return check_record<Key>(frame.key, status::wrong_key);
}

}  // namespace detail

// A key or a layout that is found at run time. It holds only an address, and serves wherever one from a
// generated header does. Calls refuse it until it is opened. The bytes must not change while it is in use.
template <class Type>
class in_flash<Type, detail::found_at_run_time> {
 public:
  using key_type = Type;

  constexpr in_flash() : inside_() {}

  // Stands for a built-in one, as until the first bundle arrives.
  template <class Record>
  in_flash(const in_flash<Type, Record>& built_in) : inside_{detail::access::record(built_in), true} {}

 private:
  friend struct detail::access;
  detail::byte_source record() const { return inside_.is_open ? inside_.start : detail::blank_record(); }

  struct contents {
    detail::byte_source start;
    bool is_open;
  } inside_;
};

template <class Type>
using opened = in_flash<Type, detail::found_at_run_time>;

// Where a pointer reaches: RAM, or flash that is mapped beside it.
inline flash_bytes bytes_at(const void* start) { return detail::byte_source::ram(start); }

// A byte address in flash, above 64 KB too. One that this build cannot reach holds no bundle.
inline flash_bytes flash_at(detail::address_number number) {
  detail::byte_source::address_type address;
  detail::set_address(address, number);
  return detail::number_of(address) == number ? detail::byte_source(address) : detail::blank_record();
}

// Checks the bundle that starts the `capacity` bytes at `place`, and opens its key. Only the workspace's
// callback is used.
template <class Key, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status open_bundle(opened<Key>& key, flash_bytes place, uint32_t capacity,
                                       detail::workspace<Preset, Limbs>& scratch) {
  detail::bundle_frame frame;
  key = opened<Key>();
  TINYLIMB_TRY(detail::open_bundle<Key>(frame, place, capacity, detail::access::inside(scratch).watch));
  detail::access::inside(key) = {frame.key.start, true};
  return status::ok;
}

// Opens its layout too, which must make messages of Message's size. A failure opens neither.
template <class Message, class Key, class Layout, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status open_bundle(opened<Key>& key, opened<Layout>& layout, flash_bytes place,
                                       uint32_t capacity, detail::workspace<Preset, Limbs>& scratch) {
  detail::bundle_frame frame;
  key = opened<Key>();
  layout = opened<Layout>();
  TINYLIMB_TRY(detail::open_bundle<Key>(frame, place, capacity, detail::access::inside(scratch).watch));
  TINYLIMB_TRY(detail::check_record<Layout>(frame.layout, status::wrong_layout));
  if (frame.message_size != Message::size()) return status::wrong_layout;
  detail::access::inside(key) = {frame.key.start, true};
  detail::access::inside(layout) = {frame.layout.start, true};
  return status::ok;
}

// The SHA-256 of a bundle's file, on which to verify its sender's signature. After a failure it is zeros.
template <class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status hash_bundle(uint8_t (&digest)[sha256::digest_size], flash_bytes place,
                                       uint32_t capacity, detail::workspace<Preset, Limbs>& scratch) {
  detail::bundle_frame frame;
  detail::progress watch = detail::access::inside(scratch).watch;
  sha256 state;
  status outcome = frame.read(place, capacity);
  if (outcome == status::ok)
    outcome =
        frame.whole.feed(watch, [&](const uint8_t* bytes, size_t count) { state.update(bytes, count); });
  state.finish(digest);
  return detail::keep_if_ok(outcome, digest, sizeof digest);
}

}  // namespace tinylimb
