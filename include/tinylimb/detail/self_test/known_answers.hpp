// The parts of self_test. Each runs the library's own operations, so it reaches whichever kernels a port puts
// under them. The answers are published ones, or identities that hold for every size and curve.
#pragma once

#include "../../curves.hpp"
#include "../../hash.hpp"
#include "../core/crc32.hpp"
#include "../mod/raise.hpp"
#include "../rsa/types.hpp"

namespace tinylimb {
namespace detail {
namespace known_answers {

inline status verdict(bool is_right) { return is_right ? status::ok : status::fault_detected; }

// Bytes with no pattern that a fault could hide behind: a xorshift generator, of period 65,535.
inline void scramble(void* out, size_t bytes, uint16_t seed) {
  for (size_t i = 0; i < bytes; ++i) {
    seed = uint16_t(seed ^ seed << 7);
    seed = uint16_t(seed ^ seed >> 9);
    seed = uint16_t(seed ^ seed << 8);
    static_cast<uint8_t*>(out)[i] = static_cast<uint8_t>(seed);
  }
}

// ---- Hashes, and reading flash.

inline bool sha256_is_right() {
  uint8_t digest[sha256::digest_size], text[3];
  for (unsigned i = 0; i < 3; ++i) text[i] = uint8_t('a' + i);
  hash(digest, text, sizeof text);  // FIPS 180-4's first example, whose digest is known here by its CRC
  return crc32(digest, sizeof digest) == UINT32_C(0xf57613f2);
}

// SP 800-38B's second example of AES-128: a key, a message and its tag.
inline byte_source cmac_example() {
  static const uint8_t bytes[] TINYLIMB_FLASH = {
      0x2b, 0x7e, 0x15, 0x16, 0x28, 0xae, 0xd2, 0xa6, 0xab, 0xf7, 0x15, 0x88, 0x09, 0xcf, 0x4f, 0x3c,
      0x6b, 0xc1, 0xbe, 0xe2, 0x2e, 0x40, 0x9f, 0x96, 0xe9, 0x3d, 0x7e, 0x11, 0x73, 0x93, 0x17, 0x2a,
      0x07, 0x0a, 0x16, 0xb4, 0x6b, 0x4d, 0x41, 0x44, 0xf7, 0x9b, 0xdd, 0x9d, 0xd0, 0x4a, 0x28, 0x7c};
  return TINYLIMB_LOCATE(bytes);
}

inline bool aes_is_right() {
  uint8_t example[3][16];
  read_bytes(example[0], cmac_example(), sizeof example);
  aes_cmac mac(example[0]);
  mac.update(example[1], 16);
  return mac.verify(example[2], 16) == status::ok;
}

inline bool tables_are_right() {
  constexpr size_t n = 16 / sizeof(native_port::limb);
  native_port::limb chosen[n], expected[n];
  load_entry<native_port>(chosen, cmac_example(), n, 3, 1);
  load_stored(expected, n, cmac_example() + 16);
  return reveal(equal_mask<native_port>(chosen, expected, n)) && read_byte(cmac_example() + 47) == 0x7c;
}

// Ports scan a table some limbs at a time, and these entries leave a rest of each size. The Cortex-M4's
// widest scan also takes four entries at a time.
inline bool lookup_is_right() {
  constexpr size_t n = 56 / sizeof(native_port::limb);
  constexpr size_t count = native_port::limb_bits == 32 ? 4 : 2;
  native_port::limb table[count][n], chosen[n];
  scramble(table, sizeof table, 1);
  native_port::lookup(chosen, reinterpret_cast<const uint8_t*>(table), n, count, 1);
  return reveal(equal_mask<native_port>(chosen, table[1], n));
}

// ---- The port's primitives, since a scheme may use one that the arithmetic below does not.

// The numbers have 256 bits, so the CRC of all results and carries is the same at any limb width.
inline bool primitives_are_right() {
  using port = native_port;
  constexpr size_t n = 32 / sizeof(port::limb);
  port::limb a[n], b[n], r[2 * n], middle[n];
  uint32_t crc = 0;
  const auto note = [&crc](const port::limb* result, port::limb carry) {
    uint8_t bytes[32];
    save_stored(bytes, result, n);
    crc = crc32(bytes, sizeof bytes, crc ^ static_cast<uint32_t>(carry));
  };
  const port::mask yes = port::mask_of(1);
  load_stored(a, n, cmac_example());
  load_stored(b, n, cmac_example() + 16);

  port::zero(r, n);
  note(r, port::sub_limb(r, n, 1));
  note(r, port::add_limb(r, n, 2));
  note(a, port::add(a, a, b, n));
  note(b, port::sub(b, b, a, n));
  note(a, port::add_masked(a, b, n, yes));
  note(r, port::subtract_once(r, a, 0, b, n));
  note(r, port::subtract_once(r, b, 0, a, n));
  port::negate_masked(a, n, yes);
  note(a, 0);
  port::swap_masked(a, b, n, yes);

  progress unwatched;
  subtractive::mul<port, operand_scanning>(r, a, b, n / 2, middle, unwatched);
  note(r, 0);
  note(r + n, 0);
  port::move_masked(a, r + n, n, yes);
  subtractive::sqr<port, operand_scanning>(r, a, n / 2, middle, unwatched);
  note(r, 0);
  note(r + n, 0);

  port::zero(r, n);
  port::negate_masked(r, n, yes);  // carries through every limb
  return crc == UINT32_C(0x2803cfb0) && reveal(zero_mask<port>(r, n));
}

// ---- Arithmetic modulo a number of n limbs.

template <class Preset>
struct residue_slots {
  TINYLIMB_SLOTS(residue_slots, limb_of<Preset>, (n), (m, n), (x, n), (y, n));
  static constexpr size_t needs(size_t n) {
    return limbs(n) + wide_modulus<Preset>::arena_limbs(n) + power_table<Preset>::arena_limbs(n);
  }
};

template <class Preset>
TINYLIMB_MUST_CHECK status check_residues(size_t n, arena_of<Preset>& memory) {
  using port = typename Preset::port;
  const typename arena<port>::frame frame(memory);
  const residue_slots<Preset> at(memory, n);
  const size_t bits = n * port::limb_bits;
  scramble(at.m, n * sizeof *at.m, uint16_t(0x5a00 + n));
  set_bit(at.m, 0);
  set_bit(at.m, bits - 1);
  const wide_modulus<Preset> ring(at.m, n, memory);
  set_r_squared(ring, at.x, n, bits);  // R², by sums and squares

  const power_table<Preset> table(n, 3, memory);
  ring.leave(table.one, at.x);  // R
  set_limb<port>(at.y, n, 5);
  table.raise(ring, at.x, at.y);  // R⁶
  ring.leave(at.y, at.x);         // R⁵
  ring.add(at.x, at.x, at.y);
  ring.sub(at.x, at.x, at.y);  // R⁶ again
  ring.mul(at.x, at.x, at.y);  // R¹⁰
  for (uint8_t i = 0; i < 10; ++i) ring.leave(at.x, at.x);
  TINYLIMB_TRY(memory.watch.outcome());
  return verdict(reveal(one_mask<port>(at.x, n)));
}

// Ports choose a kernel by the length, so this tries the short ones of every shape, then Longest and its
// half.
template <size_t Longest, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status check_arithmetic(workspace<Preset, Limbs>& scratch) {
  static_assert(Limbs >= residue_slots<Preset>::needs(Longest),
                "the workspace is too small: use the key's own");
  arena_of<Preset> memory(scratch);
  for (size_t n = 1; n <= larger(Longest, 32); ++n) {
    const bool is_chosen = n <= 9 || (n <= 32 && n % 4 == 0) || n == Longest / 2 || n == Longest;
    if (is_chosen && residue_slots<Preset>::needs(n) <= Limbs)
      TINYLIMB_TRY(check_residues<Preset>(n, memory));
  }
  return status::ok;
}

// y = x³/R³, for the m and x of `at`.
template <class Ring, class Preset>
void cube_and_leave(limb_of<Preset>* y, const residue_slots<Preset>& at, size_t n, arena_of<Preset>& memory) {
  const typename arena_of<Preset>::frame frame(memory);
  const Ring ring(at.m, n, memory);
  Preset::port::copy(y, at.x, n);
  ring.square(y);
  ring.multiply(y, at.x);
  ring.leave(y, y);
}

// A port's montgomery_kernel agrees with the arithmetic above, if there is room to use it at all.
template <size_t KernelLimbs, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status check_montgomery_kernel(workspace<Preset, Limbs>& scratch) {
  using by_kernel = modulus<Preset, kernel_reduction<Preset, KernelLimbs>>;
  constexpr size_t n = KernelLimbs;
  constexpr size_t needs = residue_slots<Preset>::limbs(n) + n +
                           larger(by_kernel::arena_limbs(n), modulus<Preset>::arena_limbs(n));
  if (n == 0 || needs > Limbs) return status::ok;
  arena_of<Preset> memory(scratch);
  const residue_slots<Preset> at(memory, n);
  limb_of<Preset>* const expected = number_slot<Preset>(memory, n).x;
  scramble(at.m, n * sizeof *at.m, 1);
  scramble(at.x, n * sizeof *at.x, 2);
  set_bit(at.m, 0);
  set_bit(at.m, n * Preset::port::limb_bits - 1);
  at.x[n - 1] /= 2;
  cube_and_leave<modulus<Preset>>(expected, at, n, memory);
  cube_and_leave<by_kernel>(at.y, at, n, memory);
  TINYLIMB_TRY(memory.watch.outcome());
  return verdict(reveal(equal_mask<typename Preset::port>(at.y, expected, n)));
}

// ---- A curve.

// The addition of a table's entry, which a port may have a kernel for: 2·G + G is on the curve.
template <class Curve, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status check_affine_sum(workspace<Preset, Limbs>& scratch) {
  ec_call<Curve, Preset, point_sum_slots> call(scratch);
  const auto& group = call.group;
  const point_sum_slots<Preset> at(group, group.size());
  group.load_generator(at.q);
  group.assign(at.p, at.q, coordinates::affine);
  group.twice(at.p);
  group.add(at.p, at.q, coordinates::affine, operands::distinct);
  return group.make_affine(at.p);
}

// By way of a key and its compressed point, for which every scheme's workspace has room.
template <class Curve, class Workspace>
TINYLIMB_MUST_CHECK status multiple_of_generator(ec::point<Curve>& product, const uint8_t* k,
                                                 Workspace& scratch) {
  ec::private_key<Curve> key;
  uint8_t sent[ec::private_key<Curve>::compressed_size];
  TINYLIMB_TRY(ec::load(key, k, curve_facts<Curve>::order_bytes, scratch));
  TINYLIMB_TRY(ec::save_point(sent, sizeof sent, key));
  return ec::load(product, sent, sizeof sent, scratch);
}

// k·G plus (n + 1 − k)·G is G.
template <class Curve, class Workspace>
TINYLIMB_MUST_CHECK status check_curve(Workspace& scratch) {
  using facts = curve_facts<Curve>;
  uint8_t k[facts::order_bytes] = {};
  scramble(k + 1, sizeof k - 1, 1);
  ec::point<Curve> first, second;
  TINYLIMB_TRY(multiple_of_generator(first, k, scratch));

  const byte_source order = facts::locate() + curve_header::of(facts::locate()).offset_of(curve_header::n);
  unsigned column = 2;  // adds n, the complement of k, and this
  for (size_t i = 0; i < sizeof k; ++i, column >>= 8) {
    uint8_t& byte = k[sizeof k - 1 - i];
    column += read_byte(order + i) + (byte ^ 0xffU);
    byte = static_cast<uint8_t>(column);
  }
  TINYLIMB_TRY(multiple_of_generator(second, k, scratch));
  TINYLIMB_TRY(ec::add(first, first, second, scratch));
  second.set_generator();
  return verdict(first == second);
}

// ---- What a type of key needs.

template <class Key>
struct for_key {
  static_assert(sizeof(Key*) == 0,
                "self_test takes the type of a key, such as a generated header's NAME_type");
};

template <template <size_t> class Key, size_t Bits>
struct for_key<Key<Bits>> {
  template <class Workspace>
  static TINYLIMB_MUST_CHECK status check(Workspace& scratch) {
    return check_arithmetic<stored_limbs<typename Workspace::preset::port>(Bits)>(scratch);
  }
};

template <size_t Bits>
struct for_key<rsa::private_key<Bits>> {
  template <class Workspace>
  static TINYLIMB_MUST_CHECK status check(Workspace& scratch) {
    TINYLIMB_TRY(for_key<rsa::public_key<Bits>>::check(scratch));
    return check_montgomery_kernel<rsa_kernel_limbs<typename Workspace::preset, Bits>()>(scratch);
  }
};

template <class Curve>
struct for_curve {
  template <class Workspace>
  static TINYLIMB_MUST_CHECK status check(Workspace& scratch) {
    constexpr size_t order_bits = curve_facts<Curve>::order_bits;
    TINYLIMB_TRY(check_arithmetic<limbs_for_bits<typename Workspace::preset::port>(order_bits)>(scratch));
    TINYLIMB_TRY(check_affine_sum<Curve>(scratch));
    return check_curve<Curve>(scratch);
  }
};

template <template <class> class Key, class Curve>
struct for_key<Key<Curve>> : for_curve<Curve> {};
template <template <class, size_t> class Key, class Curve, size_t Fields>
struct for_key<Key<Curve, Fields>> : for_curve<Curve> {};

}  // namespace known_answers
}  // namespace detail
}  // namespace tinylimb
