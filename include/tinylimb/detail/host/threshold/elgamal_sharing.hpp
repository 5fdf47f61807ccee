// Threshold EC-ElGamal (Desmedt and Frankel, Crypto 1989): Shamir's shares of each field's scalar, and Chaum
// and Pedersen's proof (Crypto 1992) that a part d_i·R has the scalar of D_i = d_i·G.
#pragma once

#include "points.hpp"
#include "sharing.hpp"

namespace tinylimb::detail {

class elgamal_sharing : public sharing {
 public:
  elgamal_sharing(const host::any_key& key, host::committee_rules rules)
      : rules_(rules),
        keys_(field_keys(key)),
        is_multi_(key.as<host::elgamal_multi_key>() != nullptr),
        on_(*keys_.at(0).curve()),
        point_(on_.point_bytes()),
        scalar_(on_.curve.order_bytes()) {}

  dealt deal(const host::any_key& key, random_source random) override {
    dealt made{{}, std::vector<bytes>(rules_.trustees), std::vector<secret_vector<uint8_t>>(rules_.trustees)};
    for (const host::ec_key& field : field_keys(key)) {
      bytes d = field.scalar();
      std::vector<natural> coefficients = {on_.scalar_at(d.data())};
      wipe(d.data(), d.size());
      while (coefficients.size() < rules_.quorum)
        coefficients.push_back(random_below(on_.scalars.value(), random));
      for (unsigned i = 1; i <= rules_.trustees; ++i) {
        natural d_i(on_.scalars.limbs());  // f(i), by Horner's rule
        for (auto a = coefficients.rbegin(); a != coefficients.rend(); ++a)
          d_i = on_.scalars.add(on_.scalars.mul(d_i, natural_of(i)), *a);
        append_number(made.secrets[i - 1], d_i, scalar_);
        append(made.verifiers[i - 1], on_.sum({{d_i, nullptr}}));
      }
    }
    return made;
  }

  size_t secret_bytes() const override { return keys_.size() * scalar_; }

  size_t plaintexts(size_t row_bytes) const override {
    const size_t points = row_bytes % point_ == 0 ? row_bytes / point_ : 0;
    if (!is_multi_) return points % 2 == 0 ? points / 2 : 0;
    return points != 0 && points - 1 <= keys_.size() ? points - 1 : 0;
  }

  size_t values_bytes(size_t count) const override { return count * point_; }
  size_t responses_bytes(size_t count) const override { return count * scalar_; }

  void prove(bytes& part, const committee_contents&, const uint8_t* secret, const bytes& row, transcript text,
             random_source random) override {
    const auto d_of = [&](size_t j) { return on_.scalar_at(secret + key_of(j) * scalar_); };
    std::vector<natural> masks;
    bytes values, commitments;
    for (size_t j = 0; j < plaintexts(row.size()); ++j) {
      const natural& w = masks.emplace_back(random_below(on_.scalars.value(), random));
      append(values, on_.sum({{d_of(j), r_of(row, j)}}));
      append(commitments, on_.sum({{w, nullptr}}));
      append(commitments, on_.sum({{w, r_of(row, j)}}));
    }
    const transcript::digest challenge = text.item(values).item(commitments).finish();
    append(part, values);
    part.insert(part.end(), challenge.begin(), challenge.end());
    const natural e = on_.challenge(challenge.data());
    for (size_t j = 0; j < masks.size(); ++j)
      append_number(part, on_.scalars.add(masks[j], on_.scalars.mul(e, d_of(j))), scalar_);  // z = w + e·d_i
  }

  void recommit(transcript& text, const committee_contents& of, part_view part, const bytes& row) override {
    const size_t count = plaintexts(row.size());
    const uint8_t* const challenge = part.values() + values_bytes(count);
    const natural minus_e = on_.negated(on_.challenge(challenge));
    bytes commitments;
    for (size_t j = 0; j < count; ++j) {
      const natural z = on_.scalar_at(challenge + sha256::digest_size + j * scalar_);
      append(commitments, on_.sum({{z, nullptr}, {minus_e, verifier_of(of, part, j)}}));
      append(commitments, on_.sum({{z, r_of(row, j)}, {minus_e, part.values() + j * point_}}));
    }
    text.item(commitments);
  }

  std::vector<bytes> combine(const committee_contents& of, const std::vector<part_view>& quorum,
                             const bytes& row) override {
    const natural over_delta = on_.scalars.inverse(natural_of(factorial(rules_.trustees)));
    std::vector<bytes> opened;
    for (size_t j = 0; j < plaintexts(row.size()); ++j) {
      const uint8_t* const s = &row[(is_multi_ ? j + 1 : 2 * j + 1) * point_];
      std::vector<curve_algebra::multiple> key, plaintext = {{on_.scalars.reduced(natural_of(1)), s}};
      for (const part_view& part : quorum) {
        const int64_t mu = scaled_lagrange(rules_.trustees, quorum, part.trustee());
        const natural size = on_.scalars.mul(over_delta, natural_of(static_cast<uint64_t>(std::abs(mu))));
        const natural lambda = mu < 0 ? on_.negated(size) : size;
        key.push_back({lambda, verifier_of(of, part, j)});
        plaintext.push_back({on_.negated(lambda), part.values() + j * point_});
      }
      // Q = Σ λ_i·D_i ties the verifiers, and so the parts, to the key.
      if (j == key_of(j) && on_.sum(key) != keys_[j].point(true)) return {};
      opened.push_back(on_.sum(plaintext));  // m·G = S − Σ λ_i·d_i·R
    }
    return opened;
  }

 private:
  static void append(bytes& out, const bytes& more) { out.insert(out.end(), more.begin(), more.end()); }
  size_t key_of(size_t plaintext) const { return is_multi_ ? plaintext : 0; }
  const uint8_t* r_of(const bytes& row, size_t plaintext) const {
    return &row[is_multi_ ? 0 : 2 * plaintext * point_];
  }
  const uint8_t* verifier_of(const committee_contents& of, part_view part, size_t plaintext) const {
    return &of.verifiers[part.trustee() - 1][key_of(plaintext) * point_];
  }

  const host::committee_rules rules_;
  const std::vector<host::ec_key> keys_;
  const bool is_multi_;
  curve_algebra on_;
  const size_t point_, scalar_;  // in bytes
};

}  // namespace tinylimb::detail
