// How every call reports failure.
#pragma once

#include "config.hpp"

// New values go at the end: firmware may log the numbers.
#define TINYLIMB_EACH_STATUS(X) \
  X(ok)                         \
  X(cancelled)                  \
  X(random_failed)              \
  X(storage_failed)             \
  X(not_seeded)                 \
  X(invalid_argument)           \
  X(invalid_length)             \
  X(invalid_text)               \
  X(out_of_range)               \
  X(division_by_zero)           \
  X(invalid_modulus)            \
  X(not_invertible)             \
  X(unsupported_version)        \
  X(invalid_key)                \
  X(wrong_key)                  \
  X(invalid_ciphertext)         \
  X(invalid_point)              \
  X(invalid_signature)          \
  X(blinder_not_ready)          \
  X(fault_detected)             \
  X(invalid_layout)             \
  X(wrong_layout)               \
  X(wrong_round)                \
  X(damaged_message)            \
  X(too_many_additions)         \
  X(repeated_message)           \
  X(not_enrolled)               \
  X(forged_message)             \
  X(unknown_sender)             \
  X(misrouted_message)          \
  X(not_a_square)               \
  X(invalid_curve)              \
  X(not_approved)               \
  X(wrong_part)                 \
  X(no_quorum)

namespace tinylimb {

#define TINYLIMB_ENUMERATOR(name) name,
enum class status : uint8_t { TINYLIMB_EACH_STATUS(TINYLIMB_ENUMERATOR) };
#undef TINYLIMB_ENUMERATOR

// The enumerator as text. On AVR the names take about 450 bytes of RAM in a program that calls this.
inline const char* status_name(status value) {
#define TINYLIMB_NAME(name) #name "\0"
  const char* name = TINYLIMB_EACH_STATUS(TINYLIMB_NAME);
#undef TINYLIMB_NAME
  for (uint8_t skip = static_cast<uint8_t>(value); skip != 0 && *name != '\0'; --skip) {
    while (*name++ != '\0') {
    }
  }
  return *name != '\0' ? name : "unknown";
}

}  // namespace tinylimb

#undef TINYLIMB_EACH_STATUS

// Returns from the calling function unless `call` gives status::ok.
#define TINYLIMB_TRY(call)                                                   \
  do {                                                                       \
    const ::tinylimb::status tinylimb_outcome = (call);                      \
    if (tinylimb_outcome != ::tinylimb::status::ok) return tinylimb_outcome; \
  } while (false)
