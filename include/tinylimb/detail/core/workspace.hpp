// The caller's scratch memory, and the arena through which one call uses it.
#pragma once

#include "access.hpp"
#include "bytes.hpp"
#include "slots.hpp"
#include "stack.hpp"
#include "status.hpp"

namespace tinylimb {

// Called while a long operation runs. Return false to cancel it.
using progress_callback = bool (*)(void* context);

namespace detail {

// Kernels tick at least every 1,000,000 chip cycles, on a schedule that depends on lengths alone. They run
// on after a cancellation, still ticking; the loops above them poll cancelled().
class progress {
 public:
  constexpr progress() : progress(nullptr, nullptr) {}
  constexpr progress(progress_callback callback, void* context)
      : callback_(callback), context_(context), cancelled_(false) {}

#ifndef __OPTIMIZE_SIZE__
  TINYLIMB_INLINE
#endif
  void tick() {
    if (callback_ != nullptr) call();
  }
  bool is_watched() const { return callback_ != nullptr; }
  void cancel() { cancelled_ = true; }
  bool cancelled() const { return cancelled_; }
  TINYLIMB_MUST_CHECK status outcome() const { return cancelled_ ? status::cancelled : status::ok; }

 private:
  TINYLIMB_NOINLINE void call() {
    if (!callback_(context_)) cancelled_ = true;
  }

  progress_callback callback_;
  void* context_;
  bool cancelled_;
};

// Each scheme names an instance of this as its `workspace`. The preset travels in the type.
template <class Preset, size_t Limbs>
class workspace {
 public:
  using preset = Preset;
  static constexpr size_t limbs = Limbs;

  constexpr workspace() : inside_{progress(), {}} {}  // given inside_(), avr-g++ 5.4 runs it at start-up
  workspace(const workspace&) = delete;
  workspace& operator=(const workspace&) = delete;

  // The callback must not use this workspace. nullptr removes it.
  void on_progress(progress_callback callback, void* context = nullptr) {
    inside_.watch = progress(callback, context);
  }

 private:
  friend struct access;
  struct contents {
    progress watch;
    typename Preset::port::limb memory[Limbs];
  } inside_;
};

template <class Type>
struct is_workspace : flag<false> {};
template <class Preset, size_t Limbs>
struct is_workspace<workspace<Preset, Limbs>> : flag<true> {};

// Hands out a workspace's limbs like a stack, and wipes all that it handed out when it dies.
template <class Port>
class arena {
 public:
  using limb = typename Port::limb;

  // Gives back, when it dies, what was taken since it was made.
  class frame {
   public:
    explicit frame(arena& owner) : owner_(owner), top_(owner.top_) {}
    frame(const frame&) = delete;
    ~frame() { owner_.top_ = top_; }

   private:
    arena& owner_;
    limb* top_;
  };

  arena(limb* memory, size_t limbs, const progress& callback = progress())
      : watch(callback), start_(memory), top_(memory), used_(memory), end_(memory + limbs) {}

  template <class Preset, size_t Limbs>
  explicit arena(workspace<Preset, Limbs>& from)
      : arena(access::inside(from).memory, Limbs, access::inside(from).watch) {
    reserve_stack<stack_for_any_call>();
  }

  arena(const arena&) = delete;

  ~arena() {
    Port::zero(start_, static_cast<size_t>(used_ - start_));
    keep_stores(start_);
  }

  // Uninitialised limbs. The public call has checked at compile time that there are enough.
  limb* take(size_t limbs) {
    TINYLIMB_ASSERT(limbs <= remaining());
    limb* taken = top_;
    top_ = past(top_, limbs);
    if (top_ > used_) used_ = top_;
    return taken;
  }

  size_t remaining() const { return static_cast<size_t>(end_ - top_); }

  progress watch;

 private:
  limb* start_;
  limb* top_;
  limb* used_;
  limb* end_;
};

template <class Preset>
using limb_of = typename Preset::port::limb;
template <class Preset>
using arena_of = arena<typename Preset::port>;

// The scratch of a step that needs only one number.
template <class Preset>
struct number_slot {
  TINYLIMB_SLOTS(number_slot, limb_of<Preset>, (n), (x, n));
};

// The size of a scheme's workspace: what it needs, and as much of what it wants as the preset allows.
template <class Preset>
constexpr size_t workspace_limbs(size_t needed, size_t wanted) {
  return larger(needed, smaller(wanted, Preset::workspace_budget_bytes / sizeof(limb_of<Preset>)));
}

}  // namespace detail

// One workspace that serves wherever any of the listed ones does. It has the first one's preset.
template <class First, class... Others>
using shared_workspace =
    detail::workspace<typename First::preset, detail::larger(First::limbs, Others::limbs...)>;

}  // namespace tinylimb
