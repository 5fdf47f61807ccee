// What an operator does when it has no right answer, since it cannot return a status: it never returns.
#pragma once

#include "../core/status.hpp"

#if defined(__cpp_exceptions) && !defined(__AVR__) && !defined(__MSP430__)
#define TINYLIMB_THROWS
#include <exception>
#endif

namespace tinylimb {

#ifdef TINYLIMB_THROWS
class arithmetic_error : public std::exception {
 public:
  explicit arithmetic_error(status cause) : cause_(cause) {}
  status code() const { return cause_; }
  const char* what() const noexcept override { return status_name(cause_); }

 private:
  status cause_;
};
#endif

using error_handler = void (*)(status cause);

namespace detail {

inline error_handler& current_error_handler() {
  static error_handler handler;  // zero from the start, so it needs no guard
  return handler;
}

[[noreturn]] TINYLIMB_NOINLINE inline void fail(status cause) {
  if (current_error_handler() != nullptr) current_error_handler()(cause);
#if defined(TINYLIMB_THROWS)
  throw arithmetic_error(cause);
#elif defined(__AVR__) || defined(__MSP430__)
  for (;;) __asm__ volatile("");  // until the watchdog resets the chip
#else
  __builtin_trap();
#endif
}

inline void require_ok(status outcome) {
  if (outcome != status::ok) fail(outcome);
}

}  // namespace detail

// The handler runs first: it may log, reset or jump away. If it returns, the operator throws
// arithmetic_error or, without exceptions, stops the program.
inline void on_arithmetic_error(error_handler handler) { detail::current_error_handler() = handler; }

}  // namespace tinylimb

#undef TINYLIMB_THROWS
