// Keys and Diffie-Hellman on a binary curve. These overload the prime curves' operations, with the same
// contracts and records, so the public calls serve both kinds.
#pragma once

#include "../call.hpp"
#include "sec1.hpp"

namespace tinylimb {
namespace detail {

template <class Preset>
struct binary_key_slots {
  TINYLIMB_SLOTS(binary_key_slots, limb_of<Preset>, (n, m), (d, m),  // our scalar
                 (q, 2 * n));                                        // a point, and then d times it
};

template <class Group, class Limb>
void write_binary_record(const Group& group, uint8_t* record, const Limb* q, bool is_private) {
  uint8_t* const point = record + record_header::bytes;
  save_stored(point, q, group.size());
  save_stored(point + group.curve.record_width(), q + group.size(), group.size());
  TINYLIMB_DECLASSIFY(point, 2 * group.curve.record_width());
  ec_record::header_for(group.curve, is_private).store(record);
}

template <class Group, class Limb>
TINYLIMB_MUST_CHECK status complete_binary_key(const Group& group, uint8_t* record, const Limb* d, Limb* q) {
  group.load(q, binary_number::gx);
  group.load(q + group.size(), binary_number::gy);
  TINYLIMB_TRY(group.multiply(q, d));
  save_stored(record + ec_record::bytes(group.curve.record_width(), false), d, group.scalar_size());
  write_binary_record(group, record, q, true);
  return status::ok;
}

template <class Preset, class Kernel>
TINYLIMB_MUST_CHECK status ec_load_public(const binary_group<Preset, Kernel>& group, uint8_t* record,
                                          const uint8_t* in, size_t size) {
  const typename arena_of<Preset>::frame frame(group.memory);
  const binary_key_slots<Preset> at(group.memory, group.size(), group.scalar_size());
  TINYLIMB_TRY(decode_point(group, at.q, in, size));
  write_binary_record(group, record, at.q, false);
  return status::ok;
}

template <class Preset, class Kernel>
TINYLIMB_MUST_CHECK status ec_load_private(const binary_group<Preset, Kernel>& group, uint8_t* record,
                                           const uint8_t* in, size_t size) {
  const typename arena_of<Preset>::frame frame(group.memory);
  const binary_key_slots<Preset> at(group.memory, group.size(), group.scalar_size());
  if (!decode_scalar(group, at.d, in, size)) return status::invalid_key;
  return complete_binary_key(group, record, at.d, at.q);
}

// The ladder has no use for a lender's table.
template <class Preset, class Kernel, class... Lender>
TINYLIMB_MUST_CHECK status ec_generate(const binary_group<Preset, Kernel>& group, uint8_t* record,
                                       random_source random, const Lender&...) {
  const typename arena_of<Preset>::frame frame(group.memory);
  const binary_key_slots<Preset> at(group.memory, group.size(), group.scalar_size());
  TINYLIMB_TRY(random_scalar(group, at.d, random));
  return complete_binary_key(group, record, at.d, at.q);
}

template <class Preset, class Kernel>
TINYLIMB_MUST_CHECK status ecdh_derive(const binary_group<Preset, Kernel>& group, uint8_t* secret,
                                       byte_source own, byte_source peer, bool times_cofactor) {
  const size_t n = group.size(), m = group.scalar_size();
  const typename arena_of<Preset>::frame frame(group.memory);
  const binary_key_slots<Preset> at(group.memory, n, m);
  ec_view<known_tables::none> key;
  TINYLIMB_TRY(key.open(group.curve, own));
  TINYLIMB_TRY(fetch_key_scalar(group, at.d, key));
  TINYLIMB_TRY(key.open(group.curve, peer));
  load_stored(at.q, n, key.point());
  load_stored(at.q + n, n, key.point() + group.curve.record_width());
  const bool is_sound = group.is_element(at.q) && group.is_element(at.q + n) && group.contains(at.q);
  TINYLIMB_TRY(group.verdict(is_sound, status::invalid_key));
  for (uint8_t h = times_cofactor ? group.curve.cofactor : 1; h != 1; h /= 2)
    add_mod<typename Preset::port>(at.d, at.d, at.d, group.order(), m);
  TINYLIMB_TRY(group.multiply(at.q, at.d));
  save_big_endian(secret, group.curve.field_bytes, at.q, n);
  return status::ok;
}

// ---- The public calls' workspace and group.

template <class Preset>
struct ecdh_slots;

template <class Slots>
struct is_for_ecdh : flag<false> {};
template <class Preset>
struct is_for_ecdh<decoding_slots<Preset>> : flag<true> {};
template <class Preset>
struct is_for_ecdh<key_pair_slots<Preset>> : flag<true> {};
template <class Preset>
struct is_for_ecdh<ecdh_slots<Preset>> : flag<true> {};

template <class Parameters, class Preset>
using kernel_of_curve = built_in_kernel<typename Preset::port, typename Parameters::field>;

template <class Parameters, class Preset, template <class> class... Operations>
struct ec_limbs<binary_curve<Parameters>, Preset, Operations...> {
  static_assert(larger(!is_for_ecdh<Operations<Preset>>::value...) == 0,
                "a binary curve serves for ECDH only, as it is deprecated and its ladder cannot add points: "
                "use a prime curve, such as p256, for ECDSA, EC-ElGamal and ec::point");

  using kernel = kernel_of_curve<Parameters, Preset>;
  using limb = limb_of<Preset>;
  static constexpr size_t n = kernel::limbs;
  static constexpr size_t m = limbs_for_bits<typename Preset::port>(curve_text::bits(Parameters::n()));

  // With one table of products or, as a window of 2, with another that the ladder keeps.
  static constexpr size_t with_window(unsigned window) {
    return binary_field_slots<limb>::limbs(n, kernel::wide_limbs, window * size_t(kernel::table_limbs)) +
           binary_group_slots<limb>::limbs(n, m) + binary_key_slots<Preset>::limbs(n, m) +
           binary_ladder_slots<limb>::limbs(n);
  }

  static constexpr size_t in_budget() {
    return with_window(with_window(2) <= Preset::workspace_budget_bytes / sizeof(limb) ? 2 : 1);
  }
};

template <class Parameters, class Preset>
struct ec_scheme<binary_curve<Parameters>, Preset> : call_base<Preset> {
  using kernel = kernel_of_curve<Parameters, Preset>;

  template <size_t Limbs>
  TINYLIMB_INLINE explicit ec_scheme(workspace<Preset, Limbs>& scratch)
      : call_base<Preset>(scratch),
        group(curve_facts<binary_curve<Parameters>>::locate(), kernel(), this->memory) {}

  template <bool Enough>
  static void require_room() {
    static_assert(Enough, "the workspace is too small: use ecdh::workspace for this curve");
  }

  const binary_group<Preset, kernel> group;
};

}  // namespace detail
}  // namespace tinylimb
