// One engine for all the curves of a firmware. Everything from field.hpp up is a template on the arithmetic,
// so on a chip each curve's own arithmetic stands behind this one type, and is called through pointers.
#pragma once

#include "group.hpp"
#include "square_root.hpp"

namespace tinylimb {
namespace detail {

template <class Preset, class Curve>
struct own_arithmetic : arithmetic_for<Preset, typename Curve::prime>::type {
  explicit own_arithmetic(arena_of<Preset>& room)
      : arithmetic_for<Preset, typename Curve::prime>::type(
            curve_facts<Curve>::locate() + sizeof(curve_header), curve_facts<Curve>::field_bits, room) {}
};

// An arithmetic as plain functions, whose last argument is its state.
template <class Own, class Limb = typename Own::limb>
struct field_routines {
  static void* state(const Own& own) { return const_cast<Own*>(&own); }
  static void mul(Limb* r, const Limb* a, const Limb* b, void* own) {
    static_cast<const Own*>(own)->mul(r, a, b);
  }
  static void add(Limb* r, const Limb* a, const Limb* b, void* own) {
    static_cast<const Own*>(own)->add(r, a, b);
  }
  static void sub(Limb* r, const Limb* a, const Limb* b, void* own) {
    static_cast<const Own*>(own)->sub(r, a, b);
  }
  static void sqr(Limb* r, const Limb* a, void* own) { static_cast<const Own*>(own)->sqr(r, a); }
};

// A view: the state of the curve's own arithmetic outlives it.
template <class Preset>
class shared_arithmetic {
 public:
  using preset = Preset;
  using port = typename Preset::port;
  using limb = typename port::limb;
  using field = prime_field<shared_arithmetic>;
  static constexpr bool is_canonical = true, is_prime_order = true, is_port_curve = false;

  template <class Curve, class Own = typename arithmetic_for<Preset, typename Curve::prime>::type>
  shared_arithmetic(const own_arithmetic<Preset, Curve>& own, size_t, arena<port>& room)
      : value(own.value),
        watch(room.watch),
        state_(field_routines<Own>::state(own)),
        mul_(field_routines<Own>::mul),
        add_(field_routines<Own>::add),
        sub_(field_routines<Own>::sub),
        sqr_(field_routines<Own>::sqr),
        power_inverse_(
            flag<field::inverts_by_kernel(limbs_for_bits<port>(curve_facts<Curve>::field_bits))>::value
                ? nullptr
                : &invert_by_power<field>),
        general_root_(curve_facts<Curve>::is_3_mod_4 ? nullptr : &tonelli_shanks<field>),
        n_(uint8_t(own.element_limbs())),
        is_montgomery_(Own::is_montgomery()) {
    static_assert(Own::is_canonical, "a shared field has results below p");
  }

  size_t element_limbs() const { return n_; }
  bool is_montgomery() const { return is_montgomery_; }
  TINYLIMB_INLINE void mul(limb* r, const limb* a, const limb* b) const { mul_(r, a, b, state_); }
  TINYLIMB_INLINE void add(limb* r, const limb* a, const limb* b) const { add_(r, a, b, state_); }
  TINYLIMB_INLINE void sub(limb* r, const limb* a, const limb* b) const { sub_(r, a, b, state_); }
  TINYLIMB_INLINE void sqr(limb* r, const limb* a) const { sqr_(r, a, state_); }

  // These overloads hide the templates behind pointers too, so that they are linked only for a curve that
  // needs them.
  friend void invert_by_power(const field& of, limb* x) { of.power_inverse_(of, x); }
  friend void tonelli_shanks(const field& of, limb* x, arena<port>& room) { of.general_root_(of, x, room); }

  const limb* const value;
  progress& watch;

 private:
  void* const state_;
  void (*const mul_)(limb*, const limb*, const limb*, void*);
  const decltype(mul_) add_, sub_;
  void (*const sqr_)(limb*, const limb*, void*);
  void (*const power_inverse_)(const field&, limb*);
  void (*const general_root_)(const field&, limb*, arena<port>&);
  const uint8_t n_;
  const bool is_montgomery_;
};

template <class Preset, class Prime>
using own_group = curve_group<typename arithmetic_for<Preset, Prime>::type>;

// Which engine a curve that is named by its type gets.
enum class engine : uint8_t {
  own,       // for its kind of field
  shared,    // only on 8- and 16-bit CPUs, where a field operation is long beside a call
  built_in,  // on a chip with kernels for its field, where constant lengths save most
};

// The code for a cofactor would burden every other curve, so it is not shared.
template <class Preset, class Prime>
constexpr engine engine_for() {
  return arithmetic_for<Preset, Prime>::type::is_port_curve
             ? (Preset::port::limb_bits < 64 ? engine::built_in : engine::own)
         : Preset::port::limb_bits <= 16 && !is_same<Prime, with_cofactor>::value ? engine::shared
                                                                                  : engine::own;
}

// Has the curve's `group`, on an arena.
template <class Curve, class Preset, engine Engine = engine_for<Preset, typename Curve::prime>()>
struct opened_curve {
  using place = typename conditional<Engine == engine::built_in, built_in_curve<Curve>, given_curve>::type;
  using group_type = curve_group<typename arithmetic_for<Preset, typename Curve::prime>::type, place>;

  explicit opened_curve(arena_of<Preset>& room) : group(curve_facts<Curve>::locate(), room) {}

  const group_type group;
};

template <class Curve, class Preset>
struct opened_curve<Curve, Preset, engine::shared> {
  using group_type = curve_group<shared_arithmetic<Preset>>;

  TINYLIMB_NOINLINE explicit opened_curve(arena_of<Preset>& room)
      : own(room), group(curve_facts<Curve>::locate(), room, own) {}
  opened_curve(const opened_curve&) = delete;

  const own_arithmetic<Preset, Curve> own;
  const group_type group;
};

template <class Curve, class Preset>
using group_for = typename opened_curve<Curve, Preset>::group_type;

}  // namespace detail
}  // namespace tinylimb
