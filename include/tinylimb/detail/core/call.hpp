// The one way to open a public call. Each reads:
//
//   detail::call<scheme, needed_limbs> call(scratch, key, inputs...);
//   if (call.ok()) call.outcome = operation(call.output(out), call.key, ..., call.memory);
//   return call.finish(out);  // or, for those two lines, call.write(out, operation, ...)
//
// A scheme derives from call_base. It adds what it opens (a key's view, a curve's group), and:
//   scheme(workspace&[, key])      opens that, and sets `outcome` if it fails
//   require_room<Enough>()         a static_assert that names the workspace to use
//   status owns(input)             if calls take inputs: whether one has a value, and is under this key
//   seal(out), mark_void(out)      if the defaults below do not do
#pragma once

#include "workspace.hpp"

namespace tinylimb {
namespace detail {

template <class Preset>
struct call_base {
  using preset = Preset;

  template <size_t Limbs>
  TINYLIMB_INLINE explicit call_base(workspace<Preset, Limbs>& scratch)
      : memory(scratch), outcome(status::ok) {}

  TINYLIMB_INLINE bool ok() const { return outcome == status::ok; }

  // An argument as the operation takes it.
  template <class Argument>
  static TINYLIMB_INLINE Argument& input(Argument& argument) {
    return argument;  // NOLINT(bugprone-return-const-ref-from-parameter): used within one expression
  }

  // Completes an output that the operation has written, as by tying it to the key.
  template <class Output>
  TINYLIMB_INLINE void seal(Output&) const {}

  // Makes later calls refuse an output that has been wiped, where zeros alone would not.
  template <class Output>
  static TINYLIMB_INLINE void mark_void(Output&) {}

  arena_of<Preset> memory;
  status outcome;  // the first failure
};

// `Needed` is the most limbs that the call takes from the workspace, with the narrowest windows.
template <class Scheme, size_t Needed>
class call : public Scheme {
 public:
  template <class Preset, size_t Limbs>
  TINYLIMB_INLINE explicit call(workspace<Preset, Limbs>& scratch) : Scheme(scratch) {
    Scheme::template require_room<(Limbs >= Needed)>();
  }

  template <class Preset, size_t Limbs, class Key, class... Inputs>
  TINYLIMB_INLINE call(workspace<Preset, Limbs>& scratch, const Key& any_key, const Inputs&... inputs)
      : Scheme(scratch, any_key) {
    Scheme::template require_room<(Limbs >= Needed)>();
    admit(inputs...);
  }

  // Seals the output, or after a failure leaves it void.
  template <class Output>
  TINYLIMB_MUST_CHECK TINYLIMB_INLINE status finish(Output& out) const {
    const status result = this->outcome;
    if (result == status::ok) {
      this->seal(out);
    } else {
      wipe(&access::inside(out), sizeof access::inside(out));
      Scheme::mark_void(out);
    }
    return result;
  }

  // The same for the caller's own bytes, which a failure leaves as zeros.
  TINYLIMB_MUST_CHECK TINYLIMB_INLINE status finish(void* out, size_t bytes) const {
    return keep_if_ok(this->outcome, out, bytes);
  }

  // Runs the operation if all is well so far, and finishes. The scheme has a `key` and an output(out).
  template <class Output, class Operation, class... Arguments>
  TINYLIMB_MUST_CHECK TINYLIMB_INLINE status write(Output& out, Operation operation,
                                                   Arguments&&... arguments) {
    if (this->ok())
      this->outcome = operation(this->output(out), this->key, this->input(arguments)..., this->memory);
    return finish(out);
  }

 private:
  TINYLIMB_INLINE void admit() {}

  template <class First, class... Rest>
  TINYLIMB_INLINE void admit(const First& first, const Rest&... rest) {
    if (this->ok()) this->outcome = this->owns(first);
    admit(rest...);
  }
};

}  // namespace detail
}  // namespace tinylimb
