// Threshold Paillier, after Shoup ("Practical threshold signatures", Eurocrypt 2000) and Damgård and Jurik
// (PKC 2001). The exponent is shared over the integers, so the primes need not be safe.
#pragma once

#include "../../mp/divide.hpp"
#include "sharing.hpp"

namespace tinylimb::detail {

class paillier_sharing : public sharing {
 public:
  paillier_sharing(const host::paillier_key& key, host::committee_rules rules)
      : rules_(rules),
        delta_(factorial(rules.trustees)),
        width_(key.ciphertext_size()),
        mod_n_(natural_from(key.n())),
        mod_n2_(multiply_add(mod_n_.value(), mod_n_.value())) {
    bound_ = multiply_add(mod_n2_.value(), natural_of(rules.quorum * delta_ * delta_));
    bound_.insert(bound_.begin(), 128 / native_port::limb_bits, 0);  // 2^128·T·Δ²·n²
    natural above_any_share = bound_;
    for (unsigned j = 0; j < rules.quorum; ++j)
      above_any_share = multiply_add(above_any_share, natural_of(rules.trustees));
    share_bits_ = bits_in(above_any_share);
  }

  dealt deal(const host::any_key& key, random_source random) override {
    std::vector<natural> coefficients = {
        multiply_add(exponent(*key.as<host::paillier_key>()), natural_of(delta_))};
    while (coefficients.size() < rules_.quorum) coefficients.push_back(random_below(bound_, random));
    const natural root = random_below(mod_n2_.value(), random), v = mod_n2_.mul(root, root);
    dealt made;
    append_public(made.base, v);
    for (unsigned i = 1; i <= rules_.trustees; ++i) {
      natural s;  // f(i), by Horner's rule
      for (auto a = coefficients.rbegin(); a != coefficients.rend(); ++a)
        s = s.empty() ? *a : multiply_add(s, natural_of(i), *a);
      append_number(made.secrets.emplace_back(), s, secret_bytes());
      append_public(made.verifiers.emplace_back(), mod_n2_.power(v, s, share_bits_));
    }
    return made;
  }

  size_t secret_bytes() const override { return (share_bits_ + 7) / 8; }
  size_t plaintexts(size_t row_bytes) const override {
    return row_bytes % width_ == 0 ? row_bytes / width_ : 0;
  }
  size_t values_bytes(size_t count) const override { return count * width_; }
  size_t responses_bytes(size_t) const override { return (mask_bits() + 1 + 7) / 8; }

  void prove(bytes& part, const committee_contents& of, const uint8_t* secret, const bytes& row,
             transcript text, random_source random) override {
    const natural s = natural_from(secret, secret_bytes()), r = random_natural(mask_bits(), random);
    bytes values, commitments;
    append_public(commitments, mod_n2_.power(unit_at(of.base.data()), r, mask_bits()));
    for (size_t at = 0; at < row.size(); at += width_) {
      const natural c2 = squared(unit_at(&row[at]));
      append_public(values, mod_n2_.power(c2, s, share_bits_));                // c_i = c^(2·s)
      append_public(commitments, mod_n2_.power(squared(c2), r, mask_bits()));  // c^(4·r)
    }
    const transcript::digest e = text.item(values).item(commitments).finish();
    part.insert(part.end(), values.begin(), values.end());
    part.insert(part.end(), e.begin(), e.end());
    append_number(part, multiply_add(s, natural_from(e), r), responses_bytes(0));  // z = r + e·s
  }

  void recommit(transcript& text, const committee_contents& of, part_view part, const bytes& row) override {
    const uint8_t* const challenge = part.values() + row.size();
    const natural e = natural_from(challenge, sha256::digest_size);
    const natural z = natural_from(challenge + sha256::digest_size, responses_bytes(0));
    bytes commitments;
    const auto imply = [&](const natural& base, const natural& raised) {  // base^z / raised^e
      append_public(commitments,
                    mod_n2_.mul(mod_n2_.power(base, z, 8 * responses_bytes(0)),
                                mod_n2_.power(mod_n2_.inverse(raised), e, 8 * sha256::digest_size)));
    };
    imply(unit_at(of.base.data()), unit_at(of.verifiers[part.trustee() - 1].data()));
    for (size_t at = 0; at < row.size(); at += width_)
      imply(squared(squared(unit_at(&row[at]))), squared(unit_at(part.values() + at)));
    text.item(commitments);
  }

  std::vector<bytes> combine(const committee_contents&, const std::vector<part_view>& quorum,
                             const bytes& row) override {
    const natural scale = mod_n_.inverse(natural_of(4 * delta_ * delta_));
    std::vector<bytes> opened;
    for (size_t at = 0; at < row.size(); at += width_) {
      natural product = natural_of(1);  // ∏ c_i^(2·μ_i) = 1 + 4Δ²·m·n
      for (const part_view& part : quorum) {
        const int64_t mu = scaled_lagrange(rules_.trustees, quorum, part.trustee());
        const natural c_i = unit_at(part.values() + at);
        const natural twice_mu = natural_of(2 * static_cast<uint64_t>(std::abs(mu)));
        product = mod_n2_.mul(product, mod_n2_.power(mu < 0 ? mod_n2_.inverse(c_i) : c_i, twice_mu, 48));
      }
      natural rest(mod_n_.limbs());
      heap_arena memory(divide_limbs(product.size(), rest.size()));
      divide<native_port>(product.data(), rest.data(), product.data(), product.size(), mod_n_.value().data(),
                          rest.size(), memory);
      if (scale.empty() || !reveal(one_mask<native_port>(rest.data(), rest.size()))) return {};
      append_number(opened.emplace_back(), mod_n_.mul(product, scale), width_ / 2);
    }
    return opened;
  }

 private:
  size_t mask_bits() const { return share_bits_ + 384; }
  natural squared(const natural& x) const { return mod_n2_.mul(x, x); }

  /// d = φ·(1/φ mod n), which is 0 mod λ and 1 mod n.
  natural exponent(const host::paillier_key& key) {
    const paillier::private_view& secret = access::inside(key)->secret;
    natural less_one[2];
    for (uint8_t which = 0; which < 2; ++which) {
      natural& prime = less_one[which];
      prime.resize(secret.prime_width / sizeof(native_port::limb));
      load_stored(prime.data(), prime.size(), secret.prime(which));
      prime[0] ^= 1;
    }
    const natural phi = resized(multiply_add(less_one[0], less_one[1]), mod_n_.limbs());
    const natural inverse = mod_n_.inverse(phi);
    if (inverse.empty()) refuse_key("one prime of the key divides the other less 1");
    return multiply_add(phi, inverse);
  }

  /// Refuses a number that is not below n², or that shares a factor with n.
  natural unit_at(const uint8_t* in) const {
    const natural x = natural_from(in, width_);
    natural copy = resized(x, mod_n2_.limbs()), n = resized(mod_n_.value(), mod_n2_.limbs());
    if (!mod_n2_.holds(x) || !coprime_vartime(copy.data(), n.data(), n.size()))
      refuse_with(status::invalid_ciphertext);
    return x;
  }

  void append_public(bytes& out, const natural& residue) const {
    append_number(out, residue, width_);
    TINYLIMB_DECLASSIFY(&out[out.size() - width_], width_);
  }

  const host::committee_rules rules_;
  const uint64_t delta_;
  const size_t width_;  // of a residue mod n²
  residues mod_n_, mod_n2_;
  natural bound_;  // on a coefficient
  size_t share_bits_;
};

}  // namespace tinylimb::detail
