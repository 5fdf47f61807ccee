// Threshold decryption for Paillier and EC-ElGamal: a key is split among trustees, of whom only a quorum can
// decrypt. Bad input throws a host::refusal. See docs/api/threshold.md.
#pragma once

#include "../detail/host/threshold/parts.hpp"

namespace tinylimb::host {

/// A trustee's part of a decryption, with its proof. The first byte is the trustee's number.
using decryption_part = std::vector<uint8_t>;

/// Deals the shares of a private key, in the order of their numbers. Each names the committee.
template <class Random>
std::vector<key_share> split(const any_key& key, committee_rules rules, Random& random) {
  return detail::deal_shares(key, rules, detail::random_source::of(random));
}

/// For ciphertexts end to end. The proof holds only for them, and for this context. This opens whatever it is
/// handed: deciding what may be opened is the caller's job.
template <class Random>
decryption_part make_part(const key_share& share, const std::vector<uint8_t>& ciphertexts,
                          const std::vector<uint8_t>& context, Random& random) {
  return detail::joint_decryption(share.committee(), ciphertexts, context)
      .make_part(detail::access::inside(share), detail::random_source::of(random));
}

[[nodiscard]] inline bool is_right(const decryption_part& part, const committee& all,
                                   const std::vector<uint8_t>& ciphertexts,
                                   const std::vector<uint8_t>& context) {
  return detail::joint_decryption(all, ciphertexts, context).is_right(part);
}

/// Paillier: each plaintext, as a residue below n. Wrong parts are left out, and a quorum must remain.
inline std::vector<paillier_plaintext> combine(const std::vector<decryption_part>& parts,
                                               const committee& all, const std::vector<uint8_t>& ciphertexts,
                                               const std::vector<uint8_t>& context) {
  if (all.key().as<paillier_key>() == nullptr) detail::refuse_key("EC-ElGamal needs a range to search");
  std::vector<paillier_plaintext> plaintexts;
  for (auto& each : detail::joint_decryption(all, ciphertexts, context).check_and_combine(parts))
    plaintexts.push_back({std::move(each)});
  return plaintexts;
}

/// EC-ElGamal: the same, for plaintexts from `low` to `high`, which are at most 2^48 values.
inline std::vector<int64_t> combine(const std::vector<decryption_part>& parts, const committee& all,
                                    const std::vector<uint8_t>& ciphertexts,
                                    const std::vector<uint8_t>& context, int64_t low, int64_t high) {
  if (all.key().as<paillier_key>() != nullptr) detail::refuse_key("Paillier takes no range");
  const ec_curve& curve = *detail::field_keys(all.key())[0].curve();
  const auto points = detail::joint_decryption(all, ciphertexts, context).check_and_combine(parts);
  elgamal_table table;
  const uint64_t values = high < low ? 0 : static_cast<uint64_t>(high) - static_cast<uint64_t>(low) + 1;
  detail::require(table.build(curve, values, points.size()));
  std::vector<int64_t> plaintexts(points.size());
  for (size_t i = 0; i < points.size(); ++i)
    detail::require(detail::find_multiple(plaintexts[i], curve, points[i], low, high, table));
  return plaintexts;
}

}  // namespace tinylimb::host
