// Dealing, and making, checking and combining parts, for either scheme.
#pragma once

#include <bitset>

#include "elgamal_sharing.hpp"
#include "paillier_sharing.hpp"

namespace tinylimb::detail {

inline std::unique_ptr<sharing> sharing_for(const host::any_key& key, host::committee_rules rules) {
  if (const auto* paillier = key.as<host::paillier_key>())
    return std::make_unique<paillier_sharing>(*paillier, rules);
  return std::make_unique<elgamal_sharing>(key, rules);
}

inline std::vector<host::key_share> deal_shares(const host::any_key& key, host::committee_rules rules,
                                                random_source random) {
  rules.check();
  const host::any_key open = shareable_half(key);
  require_private(key);
  sharing::dealt made = sharing_for(open, rules)->deal(key, random);
  const host::committee all({open, rules, made.base, made.verifiers});
  std::vector<host::key_share> shares;
  for (unsigned i = 1; i <= rules.trustees; ++i) shares.push_back({all, {i, std::move(made.secrets[i - 1])}});
  return shares;
}

/// The decryption of one row of ciphertexts in one context, by one committee. For one thread.
class joint_decryption {
 public:
  using bytes = std::vector<uint8_t>;

  joint_decryption(const host::committee& all, bytes row, bytes context)
      : of_(access::inside(all)),
        scheme_(sharing_for(of_->key, of_->rules)),
        row_(std::move(row)),
        context_(std::move(context)),
        count_(scheme_->plaintexts(row_.size())) {
    if (count_ == 0) throw host::refusal(status::invalid_length, "no whole number of this key's ciphertexts");
  }

  /// It is checked before it is released.
  bytes make_part(const share_contents& share, random_source random) {
    bytes part = {static_cast<uint8_t>(share.number)};
    if (share.secret.size() == scheme_->secret_bytes())
      scheme_->prove(part, *of_, share.secret.data(), row_, statement(share.number), random);
    TINYLIMB_DECLASSIFY(part.data(), part.size());
    if (!is_right(part)) refuse_key("the share is damaged: it is not the one that its committee names");
    return part;
  }

  bool is_right(const bytes& part) {
    const size_t at_challenge = part_view::at_values + scheme_->values_bytes(count_);
    if (part.size() != at_challenge + sha256::digest_size + scheme_->responses_bytes(count_)) return false;
    const part_view view{part};
    if (view.trustee() == 0 || view.trustee() > of_->rules.trustees) return false;
    transcript text = statement(view.trustee());
    text.item(bytes(view.values(), &part[at_challenge]));
    try {
      scheme_->recommit(text, *of_, view, row_);
    } catch (const host::refusal&) {  // a number or a point is not valid
      return false;
    }
    const transcript::digest challenge = text.finish();
    return std::equal(challenge.begin(), challenge.end(), &part[at_challenge]);
  }

  /// As sharing::combine, from parts that are known to be right. Under primes that are not safe a false part
  /// may pass as right, and then spoils each quorum that it is in, so all are tried.
  std::vector<bytes> combine(const std::vector<bytes>& right_parts) {
    std::map<unsigned, part_view> by_trustee;
    for (const bytes& part : right_parts) by_trustee.emplace(part[0], part_view{part});
    if (by_trustee.size() < of_->rules.quorum) {
      throw host::refusal(status::no_quorum,
                          "no quorum: right parts of " + std::to_string(of_->rules.quorum) +
                              " trustees are needed, and there are " + std::to_string(by_trustee.size()));
    }
    for (unsigned chosen = 0; chosen < 1U << of_->rules.trustees; ++chosen) {
      if (std::bitset<host::committee_rules::max_trustees>(chosen).count() != of_->rules.quorum) continue;
      std::vector<part_view> quorum;
      for (const auto& [trustee, part] : by_trustee) {
        if ((chosen >> (trustee - 1) & 1) != 0) quorum.push_back(part);
      }
      if (quorum.size() != of_->rules.quorum) continue;
      if (std::vector<bytes> opened = scheme_->combine(*of_, quorum, row_); !opened.empty()) return opened;
    }
    throw host::refusal(status::wrong_part,
                        "the parts do not fit together: one is false, or the committee is");
  }

  /// Leaves out the parts that are wrong.
  std::vector<bytes> check_and_combine(std::vector<bytes> parts) {
    parts.erase(
        std::remove_if(parts.begin(), parts.end(), [&](const bytes& part) { return !is_right(part); }),
        parts.end());
    return combine(parts);
  }

 private:
  transcript statement(unsigned trustee) const {
    return transcript("tinylimb part 1").item(of_->id).number(trustee).item(context_).item(row_);
  }

  const std::shared_ptr<const committee_contents> of_;
  const std::unique_ptr<sharing> scheme_;
  const bytes row_, context_;
  const size_t count_;
};

/// The m from `low` to `high` whose m·G is `point`. With the identity for R, that is a ciphertext of m under
/// any key.
inline status find_multiple(int64_t& m, const host::ec_curve& curve, const std::vector<uint8_t>& point,
                            int64_t low, int64_t high, const host::elgamal_table& table) {
  host::elgamal_key any;
  TINYLIMB_TRY(any.load_private(curve, {1}));
  std::vector<uint8_t> pair(point.size());
  pair.insert(pair.end(), point.begin(), point.end());
  return any.decrypt(m, pair.data(), low, high, table);
}

}  // namespace tinylimb::detail
