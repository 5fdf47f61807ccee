// The frame of a program that makes library calls on request, on a chip or on the host. probe.py is the other
// end. Include this first, and define probe::serve. Its first byte says whether the port declares a cache.
//
//   request    operation, the operation's arguments, tick to cancel at (4 bytes), random bytes (counted in 4)
//   response   status, whether the workspace is wiped, ticks (4 bytes), result (counted in 4)
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef PROBE_VALGRIND
#include <valgrind/memcheck.h>
#define TINYLIMB_DECLASSIFY(pointer, bytes) ((void)VALGRIND_MAKE_MEM_DEFINED(pointer, bytes))
#define PROBE_CLASSIFY(pointer, bytes) ((void)VALGRIND_MAKE_MEM_UNDEFINED(pointer, bytes))
#else
#define PROBE_CLASSIFY(pointer, bytes) ((void)0)
#endif

// A probe holds all of a scheme's keys and buffers at once, so at large sizes it spares less for window
// tables.
#ifdef PROBE_CROWDED
constexpr uint32_t probe_ram_bytes = TINYLIMB_RAM_BYTES;
#undef TINYLIMB_RAM_BYTES
#define TINYLIMB_RAM_BYTES (probe_ram_bytes / 4 * 3)
#endif

#include <tinylimb/detail/core/workspace.hpp>

#include "platform.hpp"

namespace tl = tinylimb;

namespace probe {

// Reads the arguments of one operation, calls it through `call`, and gives its `result`.
void serve(uint8_t operation);

inline uint32_t get_number() {
  uint8_t bytes[4];
  board::read(bytes, sizeof bytes);
  return tl::detail::get_big_endian<uint32_t>(bytes);
}

inline void put_number(uint32_t value) {
  uint8_t bytes[4];
  tl::detail::put_big_endian(bytes, value);
  board::write(bytes, sizeof bytes);
}

inline void read_secret(void* out, size_t bytes) {
  board::read(out, bytes);
  PROBE_CLASSIFY(out, bytes);
}

inline int32_t secret_number() {
  int32_t value = static_cast<int32_t>(get_number());
  PROBE_CLASSIFY(&value, sizeof value);
  return value;
}

inline void result(const void* data, size_t bytes) {
  put_number(static_cast<uint32_t>(bytes));
  for (size_t i = 0; i < bytes; ++i) board::put(tl::detail::declassify(static_cast<const uint8_t*>(data)[i]));
}

template <class Bytes>
void result(const Bytes& bytes) {
  result(bytes.data(), bytes.size());
}

inline void result_number(int32_t value) {
  put_number(4);
  put_number(static_cast<uint32_t>(tl::detail::declassify(value)));
}

// The request's random bytes. The source fails when they run out.
struct requested_random {
  uint32_t left;

  bool fill(uint8_t* out, size_t bytes) {
    if (bytes > left) return false;
    left -= static_cast<uint32_t>(bytes);
    read_secret(out, bytes);
    return true;
  }
};

static requested_random rng;
static uint32_t ticks, cancel_at;

inline bool tick(void*) {
  board::kick_watchdog(nullptr);
  return ++ticks != cancel_at;
}

inline void open_call() {
  ticks = 0;
  cancel_at = get_number();
  rng.left = get_number();
}

inline void close_call(tl::status outcome, const void* memory, size_t bytes) {
  for (; rng.left != 0; --rng.left) board::get();
  uint8_t left_over = 0;
  for (size_t i = 0; i < bytes; ++i) left_over |= static_cast<const uint8_t*>(memory)[i];
  board::put(static_cast<uint8_t>(outcome));
  board::put(tl::detail::declassify(left_over) == 0);
  put_number(ticks);
}

// Runs work(), which returns a status, as one measured region.
template <class Work>
void call(Work work, const void* memory = nullptr, size_t bytes = 0) {
  open_call();
  tl::status outcome = tl::status::ok;
  board::measure(0, [&] { outcome = work(); });
  close_call(outcome, memory, bytes);
}

template <class Preset, size_t Limbs, class Work>
void call(tl::detail::workspace<Preset, Limbs>& scratch, Work work) {
  scratch.on_progress(tick);
  const auto& memory = tl::detail::access::inside(scratch).memory;
  call(work, memory, sizeof memory);
}

}  // namespace probe

// NOLINTNEXTLINE(misc-definitions-in-headers): a probe has one source.
int main() {
  probe::start_interrupts(board::get() != 0);
  board::put(tl::detail::native_port::has_cache);
  while (board::has_input()) probe::serve(board::get());
  return 0;
}
