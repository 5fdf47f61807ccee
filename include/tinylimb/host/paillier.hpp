// Paillier for servers: keys whose size is known only at run time, fast and subgroup keys, a general g, and
// the calls of paillier.hpp without a workspace. See docs/api/paillier.md.
#pragma once

#include <utility>

#include "../detail/host/big_endian.hpp"
#include "../detail/host/lanes/paillier.hpp"
#include "../detail/host/lanes/paillier_sum.hpp"
#include "../detail/host/own_workspace.hpp"
#include "../paillier.hpp"

namespace tinylimb::host {

// A plaintext of any length: a residue below n, or a signed number of size at most n/3 − 1.
struct paillier_plaintext {
  std::vector<uint8_t> magnitude;  // big-endian
  bool is_signed = false;
  bool negative = false;  // only if is_signed
};

// A public or private key. Copies are cheap, and any number of threads may use one. Numbers are big-endian.
// A ciphertext is ciphertext_size() bytes; an output may be an input, and is all zeros after a failure.
class paillier_key {
 public:
  using bytes = std::vector<uint8_t>;

  // `hs` makes it a fast key; `g` stands in for n + 1. A key cannot have both. After a failure it is empty.
  // Both refuse a key that a quick test shows to hide nothing.
  [[nodiscard]] status load_public(const bytes& n, const bytes& hs = {}, const bytes& g = {}) {
    TINYLIMB_TRY(make_public(n, hs, g));
    return refuse_if_flawed();
  }

  [[nodiscard]] status load_private(const bytes& p, const bytes& q, const bytes& hs = {},
                                    const bytes& g = {}) {
    TINYLIMB_TRY(make(8 * (p.size() + q.size()), hs, g, [&](uint8_t* record, size_t width, arena& memory) {
      return detail::paillier::load_private<fast>(record, width, p.data(), p.size(), q.data(), q.size(),
                                                  memory);
    }));
    return refuse_if_flawed();
  }

  // From 64 to 16384 bits.
  template <class Random>
  [[nodiscard]] status generate(size_t modulus_bits, bool with_hs, Random& random) {
    inside_.reset();
    if (modulus_bits < 64 || modulus_bits > contents::max_bits) return status::invalid_argument;
    const auto source = detail::random_source::of(random);
    TINYLIMB_TRY(make(modulus_bits, {}, {}, [&](uint8_t* record, size_t, arena& memory) {
      return detail::paillier::generate<fast>(record, modulus_bits, source, memory);
    }));
    if (!with_hs) return status::ok;
    const auto made = std::move(inside_);
    bytes new_hs(made->key.ciphertext_bytes());
    TINYLIMB_TRY(detail::paillier::make_hs(new_hs.data(), made->key, source));
    TINYLIMB_TRY(made->open(new_hs, {}));
    inside_ = made;
    return status::ok;
  }

  // ---- Subgroup keys, of 2048 or 3072 bits. hs has the order 2·a mod p and 2·b mod q. Only the private key
  // can check that, so never give load_subgroup_public the hs of a fast key.

  [[nodiscard]] status load_subgroup_public(const bytes& n, const bytes& hs) {
    TINYLIMB_TRY(make_public(n, {}, {}));
    TINYLIMB_TRY(become_subgroup(hs));
    return refuse_if_flawed();
  }

  [[nodiscard]] status load_subgroup_private(const bytes& p, const bytes& q, const bytes& hs, const bytes& a,
                                             const bytes& b) {
    TINYLIMB_TRY(load_private(p, q));
    inside_->orders[0].assign(a.begin(), a.end());
    inside_->orders[1].assign(b.begin(), b.end());
    return become_subgroup(hs);
  }

  template <class Random>
  [[nodiscard]] status generate_subgroup(size_t modulus_bits, Random& random) {
    inside_.reset();
    const size_t width = modulus_bits / 8;
    if (modulus_bits % 8 != 0 || detail::paillier::subgroup_exponent_bits(width) == 0)
      return status::invalid_argument;
    const auto source = detail::random_source::of(random);
    detail::paillier::subgroup_prime first(width), second(width);
    TINYLIMB_TRY(first.generate(source));
    TINYLIMB_TRY(second.generate(source));
    TINYLIMB_TRY(make(modulus_bits, {}, {}, [&](uint8_t* record, size_t, arena& memory) {
      return detail::paillier::save_private_record<fast>(record, width, first.p.data(), second.p.data(),
                                                         first.h, memory);
    }));
    inside_->orders[0] = first.a_bytes();
    inside_->orders[1] = second.a_bytes();
    bytes new_hs(ciphertext_size());
    const status drawn =
        detail::paillier::make_hs(new_hs.data(), inside_->key, source, {first.u.data(), second.u.data()});
    if (drawn == status::ok) return become_subgroup(new_hs);
    inside_.reset();
    return drawn;
  }

  bool is_subgroup() const { return inside_ && inside_->key.is_subgroup; }
  bool is_private() const { return inside_ && inside_->is_private; }
  size_t ciphertext_size() const { return inside_ ? inside_->key.ciphertext_bytes() : 0; }
  size_t bits() const { return detail::trimmed_bits(n()); }

  paillier_key public_half() const {
    paillier_key half;
    if (half.make_public(n(), is_subgroup() ? bytes() : hs(), g()) != status::ok) return {};
    return !is_subgroup() || half.become_subgroup(hs()) == status::ok ? half : paillier_key();
  }

  // Without leading zeros, and empty where the key has none.
  bytes n() const {
    return inside_ ? detail::trimmed_stored(inside_->key.ring, inside_->key.width) : bytes();
  }
  bytes p() const { return prime(0); }
  bytes q() const { return prime(1); }
  bytes a() const { return order(0); }
  bytes b() const { return order(1); }
  bytes hs() const { return inside_ ? detail::trimmed(inside_->hs) : bytes(); }
  bytes g() const { return inside_ ? detail::trimmed(inside_->g) : bytes(); }

  // A Value is a built-in integer or a paillier_plaintext.
  template <class Value = paillier_plaintext, class Random>
  [[nodiscard]] status encrypt(uint8_t* out, const Value& value, Random& random) const {
    const auto source = detail::random_source::of(random);
    return run(out, [&](const view& key, arena& memory) {
      if (!inside_->hs.empty()) return encrypt_from_table(out, plain(value).input(), source, memory);
      if (inside_->g.empty())
        return detail::paillier::encrypt<fast, plain_blinding>(out, key, plain(value).input(), source,
                                                               memory);
      TINYLIMB_TRY(multiply_plain(out, inside_->g.data(), value));
      return rerandomize(out, out, random);
    });
  }

  // Reads value.is_signed, and gives a magnitude half as long as a ciphertext. `two_threads` runs the two
  // halves of the work side by side.
  [[nodiscard]] status decrypt(paillier_plaintext& value, const uint8_t* c, bool two_threads = false) const {
    return decrypt<paillier_plaintext>(value, c, two_threads);
  }

  // Into a built-in integer: status::out_of_range if it cannot hold the result. After a failure it is zero.
  template <class Value>
  [[nodiscard]] status decrypt(Value& value, const uint8_t* c, bool two_threads = false) const {
    return receive(value, [&](const auto& out) { return decrypt_into(out, c, two_threads); });
  }

  // From bytes of any length, which must lie in (0, n²).
  [[nodiscard]] status load(uint8_t* out, const uint8_t* data, size_t size) const {
    return run(out, [&](const view& key, arena& memory) {
      return detail::paillier::check_ciphertext<fast>(key, data, size, memory, out);
    });
  }

  [[nodiscard]] status add(uint8_t* out, const uint8_t* a, const uint8_t* b) const {
    if (!inside_) return status::invalid_key;
    return written(out, inside_->add(out, a, b));
  }

  [[nodiscard]] status subtract(uint8_t* out, const uint8_t* a, const uint8_t* b) const {
    return run(out, [&](const view& key, arena& memory) {
      return detail::paillier::subtract<fast>(out, key, a, b, memory);
    });
  }

  [[nodiscard]] status negate(uint8_t* out, const uint8_t* c) const {
    return run(out, [&](const view& key, arena& memory) {
      return detail::paillier::negate<fast>(out, key, c, memory);
    });
  }

  template <class Value = paillier_plaintext>
  [[nodiscard]] status add_plain(uint8_t* out, const uint8_t* c, const Value& value) const {
    return run(out, [&](const view& key, arena& memory) {
      if (inside_->g.empty())
        return detail::paillier::add_plain<fast>(out, key, c, plain(value).input(), memory);
      uint8_t* const term = detail::paillier::take_ciphertext<fast>(key, memory);
      TINYLIMB_TRY(multiply_plain(term, inside_->g.data(), value));
      return add(out, c, term);
    });
  }

  // The time depends on the length of the factor's magnitude.
  template <class Value = paillier_plaintext>
  [[nodiscard]] status multiply_plain(uint8_t* out, const uint8_t* c, const Value& factor) const {
    return run(out, [&](const view& key, arena& memory) {
      return detail::paillier::multiply_plain<fast>(out, key, c, plain(factor).input(), memory);
    });
  }

  template <class Random>
  [[nodiscard]] status rerandomize(uint8_t* out, const uint8_t* c, Random& random) const {
    const auto source = detail::random_source::of(random);
    return run(out, [&](const view& key, arena& memory) {
      return inside_->hs.empty()
                 ? detail::paillier::rerandomize<fast, plain_blinding>(out, key, c, source, memory)
                 : detail::paillier::rerandomize<fast, fast_blinding>(out, key, c, source, memory);
    });
  }

  // ---- Batches: for each i below `count`, the single call on element i of every array. outcomes[i] gets its
  // status, unless `outcomes` is null, and the first failure is returned. See docs/api/batches.md.

  template <class Value, class Random>
  [[nodiscard]] status encrypt_batch(status* outcomes, uint8_t* const* out, const Value* values, size_t count,
                                     Random& random) const {
    const auto source = detail::random_source::of(random);
    return detail::paillier::run_batch<detail::paillier::encryptions>(
        inside_.get(), outcomes, count,
        [&](auto& lanes, size_t i, size_t lane) {
          return lanes.start(lane, plain(values[i]).input(), source);
        },
        [&](auto& lanes, size_t i, size_t lane, status started) {
          return written(
              out[i], started == status::ok ? lanes.finish(out[i], lane, plain(values[i]).input()) : started);
        },
        [&](size_t i) { return encrypt(out[i], values[i], random); });
  }

  template <class Value>
  [[nodiscard]] status decrypt_batch(status* outcomes, Value* values, const uint8_t* const* c,
                                     size_t count) const {
    return detail::paillier::run_batch<detail::paillier::decryptions>(
        inside_.get(), outcomes, count,
        [&](auto& lanes, size_t i, size_t lane) { return lanes.start(lane, c[i]); },
        [&](auto& lanes, size_t i, size_t lane, status started) {
          return receive(values[i], [&](const auto& out) {
            return started == status::ok ? lanes.finish(out, lane) : started;
          });
        },
        [&](size_t i) { return decrypt(values[i], c[i]); });
  }

  [[nodiscard]] status add_batch(status* outcomes, uint8_t* const* out, const uint8_t* const* a,
                                 const uint8_t* const* b, size_t count) const {
    return detail::for_each_item(outcomes, count, [&](size_t i) { return add(out[i], a[i], b[i]); });
  }

  template <class Value>
  [[nodiscard]] status multiply_plain_batch(status* outcomes, uint8_t* const* out, const uint8_t* const* c,
                                            const Value* factors, size_t count) const {
    return detail::paillier::run_batch<detail::paillier::multiples>(
        inside_.get(), outcomes, count,
        [&](auto& lanes, size_t i, size_t lane) {
          return lanes.start(lane, c[i], plain(factors[i]).input());
        },
        [&](auto& lanes, size_t i, size_t lane, status started) {
          return written(out[i], started == status::ok ? lanes.finish(out[i], lane) : started);
        },
        [&](size_t i) { return multiply_plain(out[i], c[i], factors[i]); });
  }

 private:
  friend struct detail::access;
  using contents = detail::paillier::host_key;
  using arena = detail::heap_arena;
  using view = detail::paillier::public_view;
  using plain_blinding = detail::paillier::plain_blinding;
  using fast_blinding = detail::paillier::fast_blinding;

  template <class Fill>
  status make(size_t most_bits, const bytes& hs_bytes, const bytes& g_bytes, Fill fill) {
    inside_.reset();
    const size_t width = detail::stored_bytes(std::clamp<size_t>(most_bits, 64, contents::max_bits));
    auto made = std::make_shared<contents>();
    const size_t capacity =
        detail::paillier::private_record_bytes(width, detail::paillier::max_prime_width(width));
    detail::heap_arena memory(detail::paillier::ample_limbs<fast>(width));
    TINYLIMB_TRY(made->record.make(capacity, [&](uint8_t* out) { return fill(out, width, memory); }));
    TINYLIMB_TRY(made->open(hs_bytes, g_bytes));
    inside_ = std::move(made);
    return status::ok;
  }

  status make_public(const bytes& n, const bytes& hs, const bytes& g) {
    return make(8 * n.size(), hs, g, [&](uint8_t* record, size_t width, arena& memory) {
      return detail::paillier::load_public<fast>(record, width, n.data(), n.size(), memory);
    });
  }

  status become_subgroup(const bytes& hs_bytes) {
    if (inside_->open_subgroup(hs_bytes) != status::ok) inside_.reset();
    return inside_ ? status::ok : status::invalid_key;
  }

  status refuse_if_flawed() {
    if (detail::paillier::flaw_of(n(), hs()) != nullptr) inside_.reset();
    return inside_ ? status::ok : status::invalid_key;
  }

  template <class Operation>
  status run(uint8_t* out, Operation operation) const {
    if (!inside_) return status::invalid_key;
    detail::heap_arena memory(inside_->arena_limbs());
    return written(out, operation(inside_->key, memory));
  }

  status written(uint8_t* out, status outcome) const {
    return detail::paillier::wiped_unless_ok(outcome, out, inside_->key);
  }

  template <class Kernel = detail::native_port::power_kernel>
  status encrypt_from_table(uint8_t* out, const detail::paillier::plaintext& value,
                            detail::random_source random, arena& memory) const {
    if constexpr (Kernel::present) {
      if (detail::paillier::encryptions<Kernel>::serve(*inside_, 1)) {
        detail::paillier::encryptions<Kernel> one(*inside_, 1);
        TINYLIMB_TRY(one.start(0, value, random));
        one.run();
        return one.finish(out, 0, value);
      }
    }
    return detail::paillier::encrypt<fast, fast_blinding>(out, inside_->key, value, random, memory);
  }

  // Has open(plaintext_output) decrypt into a value.
  template <class Open>
  status receive(paillier_plaintext& value, const Open& open) const {
    value.magnitude.assign(ciphertext_size() / 2, 0);
    value.negative = false;
    uint8_t negative = 0;
    TINYLIMB_TRY(open(detail::paillier::plaintext_output{value.magnitude.data(), value.magnitude.size(),
                                                         value.is_signed ? &negative : nullptr}));
    value.negative = negative != 0;
    return status::ok;
  }

  template <class Value, class Open>
  status receive(Value& value, const Open& open) const {
    value = 0;
    auto parts = plain(value);
    TINYLIMB_TRY(open(parts.output()));
    return parts.convert(value) ? status::ok : status::out_of_range;
  }

  status decrypt_into(const detail::paillier::plaintext_output& out, const uint8_t* c,
                      bool two_threads) const {
    return inside_ ? inside_->decrypt(out, c, two_threads) : status::invalid_key;
  }

  struct long_value {
    // A negative value is signed, whatever it says of itself.
    detail::paillier::plaintext input() const {
      return {value.magnitude.data(), value.magnitude.size(), value.is_signed || value.negative,
              value.negative};
    }
    const paillier_plaintext& value;
  };

  static long_value plain(const paillier_plaintext& value) { return {value}; }

  template <class Value>
  static detail::paillier::plain_value<Value> plain(const Value& value) {
    static_assert(detail::is_integral<Value>::value, "a value is a built-in integer or a paillier_plaintext");
    return {value, nullptr};
  }

  bytes prime(uint8_t which) const {
    return is_private() ? detail::trimmed_stored(inside_->secret.prime(which), inside_->secret.prime_width)
                        : bytes();
  }

  bytes order(uint8_t which) const {
    return inside_ ? detail::trimmed(bytes(inside_->orders[which].begin(), inside_->orders[which].end()))
                   : bytes();
  }

  std::shared_ptr<contents> inside_;
};

// A long sum of ciphertexts, at the library's best rate. For one thread.
class paillier_accumulator {
 public:
  explicit paillier_accumulator(const paillier_key& key) {
    if (const auto& contents = detail::access::inside(key)) sum_ = std::make_unique<long_sum>(contents);
  }

  // A refused term leaves the sum as it was.
  [[nodiscard]] status add(const uint8_t* c) { return sum_ ? sum_->add(c) : status::invalid_key; }

  // As the key's batches.
  [[nodiscard]] status add_batch(status* outcomes, const uint8_t* const* terms, size_t count) {
    if (sum_) return sum_->add_batch(outcomes, terms, count);
    return detail::for_each_item(outcomes, count, [](size_t) { return status::invalid_key; });
  }

  // The total so far, of at least one term. The accumulator can go on.
  [[nodiscard]] status finish(uint8_t* out) { return sum_ ? sum_->finish(out) : status::invalid_key; }

  uint32_t count() const { return sum_ ? sum_->count() : 0; }

 private:
  using long_sum = detail::paillier::long_sum<>;
  std::unique_ptr<long_sum> sum_;
};

}  // namespace tinylimb::host

namespace tinylimb::detail::paillier {
template <class Key>
using own_workspace = tinylimb::paillier::full_workspace<key_traits<Key>::bits>;
}

// Each call of paillier.hpp, less its last argument.
namespace tinylimb::paillier {
TINYLIMB_WITH_OWN_WORKSPACE(paillier, generate_key, detail::paillier::own_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(paillier, load, detail::paillier::own_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(paillier, encrypt, detail::paillier::own_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(paillier, prepare, detail::paillier::own_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(paillier, decrypt, detail::paillier::own_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(paillier, add, detail::paillier::own_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(paillier, subtract, detail::paillier::own_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(paillier, negate, detail::paillier::own_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(paillier, add_plain, detail::paillier::own_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(paillier, multiply_plain, detail::paillier::own_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(paillier, rerandomize, detail::paillier::own_workspace)
TINYLIMB_WITH_OWN_WORKSPACE(paillier, finish, detail::paillier::own_workspace)
}  // namespace tinylimb::paillier
