// What a dealer hands out: the public committee, and each trustee's share. See docs/formats/trustees.md.
#pragma once

#include "../keys/any_key.hpp"

namespace tinylimb::detail {

/// SHA-256 of a label and of items, each after its length, so that the text has one reading.
class transcript {
 public:
  explicit transcript(std::string_view label) { item(label); }

  template <class Bytes>
  transcript& item(const Bytes& bytes) {
    uint8_t size[sizeof(uint32_t)];
    put_big_endian(size, static_cast<uint32_t>(bytes.size()));
    hasher_.update(size, sizeof size);
    hasher_.update(bytes.data(), bytes.size());
    return *this;
  }

  transcript& number(uint32_t value) {
    std::array<uint8_t, sizeof value> bytes{};
    put_big_endian(bytes.data(), value);
    return item(bytes);
  }

  using digest = std::array<uint8_t, sha256::digest_size>;
  digest finish() {
    digest made{};
    hasher_.finish(made.data());
    return made;
  }

 private:
  sha256 hasher_;
};

/// The keys of an EC-ElGamal key's fields; none for another scheme.
inline std::vector<host::ec_key> field_keys(const host::any_key& key) {
  if (const auto* multi = key.as<host::elgamal_multi_key>()) return access::inside(*multi);
  if (const auto* single = key.as<host::ec_key>()) return {*single};
  return {};
}

/// The public half of a key that can be shared. Refuses any other.
inline host::any_key shareable_half(const host::any_key& key) {
  if (const auto* paillier = key.as<host::paillier_key>()) {
    if (!paillier->g().empty())
      refuse_key("trustees need a Paillier key with g = n + 1, and this has a general g");
    return paillier->public_half();
  }
  if (const auto* multi = key.as<host::elgamal_multi_key>()) return multi->public_half();
  const auto* const single = key.as<host::ec_key>();
  if (single == nullptr)
    refuse_key("trustees share a Paillier or elgamal key, and this is " + key.description());
  if (header_of(*single->curve()).cofactor != 1)
    refuse_key("trustees cannot share a key on " + std::string(single->curve()->name) +
               ", which has a cofactor");
  return single->public_half();
}

}  // namespace tinylimb::detail

namespace tinylimb::host {

/// Any `quorum` of the `trustees` can open a sum.
struct committee_rules {
  static constexpr unsigned max_trustees = 9;

  unsigned trustees;
  unsigned quorum;
  uint32_t min_count = 1;  ///< the fewest meters whose sum a trustee approves

  /// Refuses unless quorum ≥ 2, 2·quorum > trustees ≥ quorum, trustees ≤ 9 and min_count ≥ 1.
  void check() const {
    const auto demand = [](bool is_so, const char* words) {
      if (!is_so) throw refusal(status::invalid_argument, words);
    };
    demand(trustees <= max_trustees, "over the limit of 9 trustees");
    demand(quorum >= 2, "a quorum is at least 2, or one trustee could read a household");
    demand(quorum <= trustees, "the quorum is more than the number of trustees");
    demand(2 * quorum > trustees,
           "a quorum must be more than half of the trustees, or two could open different sums");
    demand(min_count >= 1, "the least count of meters is at least 1");
  }

  /// How many trustees may be corrupt, and still only one sum open for each round and group.
  unsigned tolerated() const { return 2 * quorum - trustees - 1; }
};

}  // namespace tinylimb::host

namespace tinylimb::detail {

struct committee_contents {
  using bytes = std::vector<uint8_t>;

  /// Refuses impossible rules, keys and lengths. The numbers and points are validated when they are used.
  committee_contents(const host::any_key& of, host::committee_rules with, bytes of_base,
                     std::vector<bytes> of_verifiers)
      : key(shareable_half(of)), rules(with), base(std::move(of_base)), verifiers(std::move(of_verifiers)) {
    rules.check();
    transcript text("tinylimb committee 1");
    text.number(rules.trustees).number(rules.quorum).number(rules.min_count);
    size_t base_bytes = 0, verifier_bytes = 0;
    if (const auto* paillier = key.as<host::paillier_key>()) {
      text.number(paillier->is_subgroup() ? 2 : 1).item(paillier->n()).item(paillier->hs());
      base_bytes = verifier_bytes = paillier->ciphertext_size();
    } else {
      bytes points;
      const std::vector<host::ec_key> fields = field_keys(key);
      for (const host::ec_key& field : fields) {
        const bytes point = field.point(true);
        points.insert(points.end(), point.begin(), point.end());
      }
      text.number(key.as<host::ec_key>() != nullptr ? 3 : 4).number(fields[0].curve()->id()).item(points);
      verifier_bytes = points.size();
    }
    bool fits = base.size() == base_bytes && verifiers.size() == rules.trustees;
    text.item(base);
    for (const bytes& verifier : verifiers) {
      fits = fits && verifier.size() == verifier_bytes;
      text.item(verifier);
    }
    if (!fits) refuse_key("a damaged committee: its verifiers do not suit its key and its trustees");
    id = text.finish();
  }

  host::any_key key;
  host::committee_rules rules;
  bytes base;                    // Paillier's v
  std::vector<bytes> verifiers;  // for each trustee, v_i or each field's D_i
  transcript::digest id{};
};

struct share_contents {
  unsigned number;
  secret_vector<uint8_t> secret;  // s_i, or each field's d_i
};

}  // namespace tinylimb::detail

namespace tinylimb::host {

/// All that is public about a key that has been split. Copies are cheap, and threads may share one.
class committee {
 public:
  /// For the library's own use: a committee comes from split or read_committee.
  explicit committee(detail::committee_contents contents)
      : inside_(std::make_shared<detail::committee_contents>(std::move(contents))) {}

  /// The public key, which is the one that was split.
  const any_key& key() const { return inside_->key; }
  const committee_rules& rules() const { return inside_->rules; }

  /// A hash of all of it. Each split has its own.
  const std::array<uint8_t, 32>& id() const { return inside_->id; }

 private:
  friend struct detail::access;
  std::shared_ptr<const detail::committee_contents> inside_;
};

/// One trustee's secret, which it wipes. Threads may share one.
class key_share {
 public:
  /// For the library's own use: a share comes from split or read_share.
  key_share(host::committee of, detail::share_contents contents)
      : committee_(std::move(of)), inside_(std::move(contents)) {}

  const host::committee& committee() const { return committee_; }

  /// The trustee's, from 1.
  unsigned number() const { return inside_.number; }

 private:
  friend struct detail::access;
  host::committee committee_;
  detail::share_contents inside_;
};

}  // namespace tinylimb::host
