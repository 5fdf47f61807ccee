// What every public call on a curve starts with: a checked workspace, and the curve's group on it.
#pragma once

#include "../core/call.hpp"
#include "curve_check.hpp"
#include "key_record.hpp"
#include "shared_engine.hpp"

namespace tinylimb {
namespace detail {

// The limbs that serve each of the Operations, which are structs of slots.
template <class Curve, class Preset, template <class> class... Operations>
struct ec_limbs {
  using port = typename Preset::port;
  static constexpr size_t n = limbs_for_bits<port>(curve_facts<Curve>::field_bits);
  static constexpr size_t m = limbs_for_bits<port>(curve_facts<Curve>::order_bits);

  static constexpr size_t with_window(unsigned window) {
    return own_group<Preset, typename Curve::prime>::arena_limbs(n) +
           larger(is_own_curve<Curve>::value ? curve_check_limbs<Preset>(n, m) : 0,
                  Operations<Preset>::needs(ec_sizes{n, m, point_window_limbs<port>(3 * n, window),
                                                     window == 1 ? 0
                                                                 : point_window_limbs<port>(3 * n, window) +
                                                                       select_buffer_limbs<port>(3 * n)})...);
  }

  // With the widest window that the preset has room for.
  static constexpr size_t in_budget(unsigned window = best_point_window(curve_facts<Curve>::order_bits)) {
    return window > 1 && with_window(window) > Preset::workspace_budget_bytes / sizeof(limb_of<Preset>)
               ? in_budget(window - 1)
               : with_window(window);
  }
};

// Every scheme's workspace also serves to load and make keys.
template <class Curve, class Preset, template <class> class... Operations>
struct ec_workspace {
  using type =
      workspace<Preset, ec_limbs<Curve, Preset, decoding_slots, key_pair_slots, Operations...>::in_budget()>;
};

template <class Curve, class Preset>
struct ec_scheme : call_base<Preset>, opened_curve<Curve, Preset> {
  template <size_t Limbs>
  TINYLIMB_INLINE explicit ec_scheme(workspace<Preset, Limbs>& scratch)
      : call_base<Preset>(scratch), opened_curve<Curve, Preset>(this->memory) {
    curve_guard<Curve>::admit(this->group);
  }

  template <bool Enough>
  static void require_room() {
    static_assert(Enough, "the workspace is too small: use this scheme's workspace for this curve");
  }
};

// On a user's curve, it names the cause if the guard has cancelled it.
template <class Curve, class Call>
struct guarded_call : Call {
  using Call::Call;
  using Call::finish;

  template <class Output>
  TINYLIMB_MUST_CHECK status finish(Output& out) {
    this->outcome = curve_guard<Curve>::explain(this->outcome);
    return Call::finish(out);
  }
};

template <class Curve, class Call>
using call_on = typename conditional<is_own_curve<Curve>::value, guarded_call<Curve, Call>, Call>::type;

template <class Curve, class Preset, template <class> class Operation>
using ec_call =
    call_on<Curve, call<ec_scheme<Curve, Preset>, ec_limbs<Curve, Preset, Operation>::with_window(1)>>;

// The curve of a key, in RAM or in flash.
template <class Key>
using curve_of = typename Key::key_type::curve;

// A byte_source, or a table_loan. The type tells them apart, so that only a borrower links the difference.
template <class Key>
struct record_type {
  using type = byte_source;
};
template <class Key>
using record_of = typename record_type<Key>::type;

template <class Curve, class Key>
record_of<Key> record_on(const Key& key) {
  static_assert(is_same<Curve, typename key_type_of<Key>::curve>::value, "the key is on another curve");
  return access::record(key);
}

template <class Curve, class Key>
record_of<Key> private_record_on(const Key& key) {
  static_assert(Key::key_type::is_private, "this needs a private key");
  return record_on<Curve>(key);
}

}  // namespace detail
}  // namespace tinylimb
