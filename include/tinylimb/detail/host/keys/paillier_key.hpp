// What a host::paillier_key holds, and how it is checked when it is loaded.
#pragma once

#include <future>

#include "../barrett.hpp"
#include "key_record.hpp"
#include "paillier_flaws.hpp"
#include "paillier_subgroup.hpp"
#include "paillier_table.hpp"

namespace tinylimb::detail::paillier {

struct host_key {
  static constexpr size_t max_bits = 16384;
  static constexpr size_t table_bytes = 131072;

  // Takes over `record`, then checks and takes in hs and g, either of which may be empty.
  [[nodiscard]] status open(const std::vector<uint8_t>& hs_bytes, const std::vector<uint8_t>& g_bytes) {
    TINYLIMB_TRY(key.open(record.source(), max_bits / 8));
    is_private = secret.open(record.source(), max_bits / 8) == status::ok;
    n_squared = square_of_modulus();
    if (!g_bytes.empty()) TINYLIMB_TRY(take_g(g_bytes));
    return hs_bytes.empty() ? status::ok : take_hs(hs_bytes);
  }

  // After an open without hs, makes it a subgroup key. A private key needs its `orders` first.
  [[nodiscard]] status open_subgroup(const std::vector<uint8_t>& hs_bytes) {
    if (subgroup_exponent_bits(key.width) == 0 || read_byte(key.ring + (key.width - 1)) < 0x80 ||
        (is_private && 2 * secret.prime_width != key.width)) {
      return status::invalid_key;
    }
    key.is_subgroup = true;
    TINYLIMB_TRY(take_hs(hs_bytes));
    if (!is_private) return status::ok;
    for (uint8_t which = 0; which < 2; ++which)
      TINYLIMB_TRY(subgroup_prime(key.width).check(secret.prime(which), orders[which], hs.data()));
    // A factor common to p − 1 and q − 1 would show in n − 1.
    heap_arena memory(arena_limbs());
    const size_t h = limbs() / 2;
    const auto *const p = take_stored(memory, h, secret.prime(0)), *const q = take_stored(memory, h,
                                                                                          secret.prime(1));
    const bool are_blum = declassify(p[0] & q[0] & 3U) == 3;
    return are_blum && halves_are_coprime(p, q, h, memory) ? status::ok : status::invalid_key;
  }

  size_t limbs() const { return key.width / sizeof(native_port::limb); }
  size_t arena_limbs() const { return ample_limbs<fast>(key.width); }

  // As paillier::add, in a third of the time.
  [[nodiscard]] status add(uint8_t* out, const uint8_t* a, const uint8_t* b) const {
    const size_t n = 2 * limbs(), bytes = key.ciphertext_bytes();
    heap_arena memory(2 * n + barrett_modulus::arena_limbs(limbs()));
    auto *const x = memory.take(n), *const y = memory.take(n);
    for (const auto& [number, c] : {std::pair{x, a}, {y, b}}) {
      const heap_arena::frame frame(memory);
      load_big_endian<native_port>(number, n, c, bytes);
      if (!reveal(in_range_mask<native_port>(number, n_squared.value(), memory.take(n), n)))
        return status::invalid_ciphertext;
    }
    n_squared.multiply(x, y, memory);
    save_big_endian(out, bytes, x, n);
    return status::ok;
  }

  [[nodiscard]] status decrypt(const plaintext_output& out, const uint8_t* c, bool two_threads) const {
    if (!is_private) return status::invalid_key;
    heap_arena memory(arena_limbs());
    TINYLIMB_TRY(check_ciphertext<fast>(key, c, key.ciphertext_bytes(), memory));
    auto* const shares = memory.take(2 * limbs());
    TINYLIMB_TRY(two_threads ? shares_on_two_threads(shares, c, memory)
                             : decrypt_shares<fast>(shares, secret, c, memory));
    return join(out, shares, memory);
  }

  // The end of a decryption. Destroys the shares.
  [[nodiscard]] status join(const plaintext_output& out, native_port::limb* shares,
                            heap_arena& memory) const {
    const heap_arena::frame frame(memory);
    if (!mu.empty()) {
      const loaded_ring<fast> ring(key, memory);
      ring.base.multiply(shares, mu.data());
      ring.base.multiply(shares + limbs(), mu.data());
    }
    return join_shares<fast>(out, key, shares, memory);
  }

  key_record record;
  std::vector<uint8_t> fast_record;  // with the host's table; empty unless there is an hs
  public_view key;                   // of fast_record if there is one
  private_view secret;
  bool is_private;
  barrett_modulus n_squared;
  std::vector<uint8_t> hs, g;           // of the length of a ciphertext, or empty
  secret_vector<uint8_t> orders[2];     // a and b of a private subgroup key, big-endian
  secret_vector<native_port::limb> mu;  // with a general g: R / (what g decrypts to under n + 1) mod n

 private:
  barrett_modulus square_of_modulus() const {
    heap_arena memory(arena_limbs());
    const loaded_ring<fast> ring(key, memory);
    ring.base.full_sqr(ring.base.product(), ring.base.value);
    return {ring.base.product(), limbs()};
  }

  [[nodiscard]] status shares_on_two_threads(native_port::limb* shares, const uint8_t* c,
                                             heap_arena& memory) const {
    auto second = std::async(std::launch::async, [&] {
      heap_arena own(arena_limbs());
      return decrypt_share<fast>(shares + limbs(), secret, 1, c, own);
    });
    const status first = decrypt_share<fast>(shares, secret, 0, c, memory);
    TINYLIMB_TRY(second.get());
    return first;
  }

  [[nodiscard]] status as_ciphertext(std::vector<uint8_t>& out, const std::vector<uint8_t>& in,
                                     heap_arena& memory) const {
    out.resize(key.ciphertext_bytes());
    return check_ciphertext<fast>(key, in.data(), in.size(), memory, out.data()) == status::ok
               ? status::ok
               : status::invalid_key;
  }

  // m = what c decrypts to under g = n + 1.
  [[nodiscard]] status standard_plaintext(native_port::limb* m, const uint8_t* c, heap_arena& memory) const {
    secret_vector<uint8_t> bytes(key.width);
    const status outcome = paillier::decrypt<fast>({bytes.data(), bytes.size(), nullptr}, secret, c, memory);
    load_big_endian<native_port>(m, limbs(), bytes.data(), bytes.size());
    return outcome == status::ok ? outcome : status::invalid_key;
  }

  [[nodiscard]] status take_hs(const std::vector<uint8_t>& bytes) {
    if (!g.empty()) return status::invalid_key;
    heap_arena memory(arena_limbs());
    TINYLIMB_TRY(as_ciphertext(hs, bytes, memory));
    if (is_private) {
      auto* const m = memory.take(limbs());
      TINYLIMB_TRY(standard_plaintext(m, hs.data(), memory));
      if (!reveal(zero_mask<native_port>(m, limbs()))) return status::invalid_key;  // not an n-th power
    }
    TINYLIMB_TRY(make_fast_record(fast_record, key, hs.data(), best_comb(key, table_bytes, true)));
    return key.open(byte_source::ram(fast_record.data()), max_bits / 8);
  }

  [[nodiscard]] status take_g(const std::vector<uint8_t>& bytes) {
    heap_arena memory(arena_limbs());
    TINYLIMB_TRY(as_ciphertext(g, bytes, memory));
    std::vector<uint8_t> other(g.size());
    const uint8_t one = 1;
    no_blinding none;
    for (const size_t m_bytes : {size_t{0}, size_t{1}}) {  // 1 + m·n for m = 0, which is no base, and m = 1
      TINYLIMB_TRY((encrypt<fast, no_blinding>(other.data(), key, plaintext::residue(&one, m_bytes),
                                               random_source::of(none), memory)));
      if (other != g) continue;
      g.clear();
      return m_bytes == 0 ? status::invalid_key : status::ok;
    }
    if (negate<fast>(other.data(), key, g.data(), memory) != status::ok) return status::invalid_key;
    if (!is_private) return status::ok;

    mu.resize(limbs());
    TINYLIMB_TRY(standard_plaintext(mu.data(), g.data(), memory));
    const loaded_ring<fast> ring(key, memory);
    if (!reveal(invert<native_port>(mu.data(), mu.data(), ring.base.value, limbs(), memory)))
      return status::invalid_key;
    ring.scale_digit_by_r(mu.data(), 1);
    return status::ok;
  }
};

// The record for `tinylimb header`: the private one, or the public one with a table of at most `table_bytes`
// if the key is fast. status::invalid_key for a general g; status::invalid_argument if no table fits.
[[nodiscard]] inline status firmware_record(std::vector<uint8_t>& out, const host_key& from,
                                            size_t table_bytes, bool with_secret) {
  if (!from.g.empty() || (with_secret && !from.is_private)) return status::invalid_key;
  const size_t width = from.key.width;
  if (!with_secret && !from.hs.empty()) {
    return make_fast_record(out, from.key, from.hs.data(), best_comb(from.key, table_bytes, false));
  }
  const uint8_t* const start =
      from.record.data() + (from.is_private && !with_secret ? record_header::bytes : 0);
  out.assign(start, start + (with_secret ? private_record_bytes(width, from.secret.prime_width)
                                         : public_record_bytes(width)));
  return status::ok;
}

}  // namespace tinylimb::detail::paillier
