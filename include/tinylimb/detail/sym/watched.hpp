// Hashing a message of any length inside a call that has a progress callback.
#pragma once

#include "../core/workspace.hpp"

namespace tinylimb {
namespace detail {

// Bytes that the caller owns.
struct byte_view {
  const void* data;
  size_t size;
};

// Hashes a block at a time, for the watchdog's sake.
template <class Hash>
void absorb_watched(Hash& hasher, byte_view message, progress& watch) {
  const uint8_t* in = static_cast<const uint8_t*>(message.data);
  while (message.size != 0 && !watch.cancelled()) {
    watch.tick();
    const size_t taken = smaller(message.size, Hash::block_size);
    hasher.update(in, taken);
    in += taken;
    message.size -= taken;
  }
}

template <class Hash>
void hash_watched(uint8_t* digest, byte_view message, progress& watch) {
  Hash hasher;
  absorb_watched(hasher, message, watch);
  hasher.finish(digest);
}

// The same as a call of its own.
template <class Hash, class Workspace>
TINYLIMB_MUST_CHECK status digest_watched(uint8_t* digest, const void* message, size_t size,
                                          Workspace& scratch) {
  progress watch = access::inside(scratch).watch;
  hash_watched<Hash>(digest, {message, size}, watch);
  return watch.outcome();
}

}  // namespace detail
}  // namespace tinylimb
