// Paillier's adapter on the host.
#pragma once

#include "../../../host/paillier.hpp"
#include "../../metering/paillier_adapter.hpp"
#include "../../mp/lehmer.hpp"
#include "adapter.hpp"

namespace tinylimb::detail {

/// Whether public a and b, of n limbs, have no common factor. Destroys a.
inline bool coprime_vartime(native_port::limb* a, const native_port::limb* b, size_t n) {
  using euclid = lehmer<native_port>;
  heap_arena memory(euclid::slots::limbs(n));
  euclid::gcd_vartime(a, nullptr, nullptr, a, b, n, {memory, n});
  return reveal(one_mask<native_port>(a, n));
}

/// No ciphertext shares a factor with n, and a term that did would destroy the sum. A gcd costs as much as
/// dozens of additions, but a product has such a factor only if a term has: so write() takes one for all.
/// screen() finds the multiples of n, the only such terms that can be made without the private key.
class paillier_sum : public row_sum<host::paillier_key, host::paillier_accumulator> {
 public:
  paillier_sum(const host::paillier_key& key, size_t places)
      : row_sum(key, places),
        places_(places),
        residue_(access::inside(key)->limbs()),
        memory_(paillier::loaded_ring<fast>::arena_limbs(residue_.size())),
        ring_(access::inside(key)->key, memory_) {}

  status screen(const uint8_t* body) override {
    return each_residue(body,
                        [](limb* c, const limb*, size_t k) { return !reveal(zero_mask<native_port>(c, k)); });
  }

  status write(uint8_t* body) override {
    TINYLIMB_TRY(row_sum::write(body));
    return check_coprime(body);
  }

  [[nodiscard]] status check_coprime(const uint8_t* body) {
    return each_residue(body, [](limb* c, const limb* n, size_t k) { return coprime_vartime(c, n, k); });
  }

 private:
  using limb = native_port::limb;

  /// Asks `sound` about c/R mod n, for each ciphertext c.
  template <class Test>
  status each_residue(const uint8_t* body, const Test& sound) {
    const auto& n = ring_.base;
    const size_t bytes = 2 * n.size * sizeof(limb);
    for (size_t i = 0; i < places_; ++i) {
      load_big_endian<native_port>(n.product(), 2 * n.size, body + i * bytes, bytes);
      n.reduce_into(residue_.data(), n.product());
      if (!sound(residue_.data(), n.value, n.size)) return status::invalid_ciphertext;
    }
    return status::ok;
  }

  const size_t places_;
  std::vector<limb> residue_;
  heap_arena memory_;
  const paillier::loaded_ring<fast> ring_;
};

class paillier_adapter : public host_adapter {
 public:
  explicit paillier_adapter(host::paillier_key key) : key_(std::move(key)) {
    const auto& inside = access::inside(key_);
    if (!inside) throw host::refusal(status::invalid_key, "the key is empty");
    facts = paillier_facts(inside->key);
    const std::vector<uint8_t> g = key_.g();
    facts.key_id = crc32(g.data(), g.size(), facts.key_id);
  }

  size_t body_bytes(size_t plaintexts) const override { return plaintexts * key_.ciphertext_size(); }

  status seal(uint8_t* body, field_walk& walk, host::system_random& random) const override {
    return seal_all({body}, walk, random);
  }

  status seal_all(const std::vector<uint8_t*>& bodies, field_walk& walk,
                  host::system_random& random) const override {
    std::vector<uint8_t*> slots;
    wiped_plaintexts plain;
    for (uint8_t* body : bodies) {
      for (size_t place = 0; place < walk.plaintexts(); ++place) {
        const uint8_t* const slot = slots.emplace_back(body + body_bytes(place));
        plain.values.push_back({{slot + width(), slot + 2 * width()}});
      }
    }
    return key_.encrypt_batch(nullptr, slots.data(), plain.values.data(), slots.size(), random);
  }

  std::unique_ptr<body_sum> new_sum(size_t plaintexts) const override {
    return std::make_unique<paillier_sum>(key_, plaintexts);
  }

  status open(int64_t* totals, const uint8_t* body, field_walk& walk, uint32_t count,
              const host::decryption_plan& plan) const override {
    secret_vector<uint8_t> plaintext(width());
    return unpack_totals(totals, walk, count, plaintext.data() + width(), [&](size_t index, uint64_t) {
      return access::inside(key_)->decrypt({plaintext.data(), width(), nullptr}, body + body_bytes(index),
                                           plan.threads > 1);
    });
  }

  void open_all(std::vector<opening>& bodies, field_walk& walk,
                const host::decryption_plan& plan) const override {
    if (plan.threads > 1) return host_adapter::open_all(bodies, walk, plan);
    std::vector<const uint8_t*> slots;
    for (const opening& each : bodies) {
      for (size_t place = 0; place < walk.plaintexts(); ++place)
        slots.push_back(each.body + body_bytes(place));
    }
    wiped_plaintexts plain{std::vector<host::paillier_plaintext>(slots.size())};
    std::vector<status> outcomes(slots.size());
    std::ignore = key_.decrypt_batch(outcomes.data(), plain.values.data(), slots.data(), slots.size());

    secret_vector<uint8_t> plaintext(width());
    size_t first = 0;
    for (opening& each : bodies) {
      const auto fetch = [&](size_t place, uint64_t) {
        std::copy_n(plain.values[first + place].magnitude.begin(), width(), plaintext.begin());
        return outcomes[first + place];
      };
      each.outcome = unpack_totals(each.totals, walk, each.count, plaintext.data() + width(), fetch);
      first += walk.plaintexts();
    }
  }

 private:
  struct wiped_plaintexts {
    ~wiped_plaintexts() {
      for (host::paillier_plaintext& each : values) wipe(each.magnitude.data(), each.magnitude.size());
    }
    std::vector<host::paillier_plaintext> values;
  };

  size_t width() const { return key_.ciphertext_size() / 2; }

  host::paillier_key key_;
};

template <>
struct adapter_for<host::paillier_key> {
  static adapter_pointer make(const host::paillier_key& key) {
    return std::make_shared<paillier_adapter>(key);
  }
};

}  // namespace tinylimb::detail
