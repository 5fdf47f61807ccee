// An EC-ElGamal key with a point for each field, on a curve that is chosen at run time.
#pragma once

#include <set>

#include "../../../host/ec_key.hpp"

namespace tinylimb::host {

// Public or private. Calls refuse it until it is loaded or generated, and after either has failed.
class elgamal_multi_key {
 public:
  static constexpr unsigned max_fields = 255;

  // Whether such a key can be on this curve, which must have no cofactor.
  static bool serves(const ec_curve& on) { return detail::header_of(on).cofactor == 1; }

  // nullptr if the key has no value.
  const ec_curve* curve() const { return inside_.empty() ? nullptr : inside_[0].curve(); }
  bool is_private() const { return !inside_.empty() && inside_[0].is_private(); }
  size_t fields() const { return inside_.size(); }

  // One field's key. Use it for nothing else.
  const ec_key& field(size_t index) const { return inside_.at(index); }

  elgamal_multi_key public_half() const {
    elgamal_multi_key half;
    for (const ec_key& each : inside_) half.inside_.push_back(each.public_half());
    return half;
  }

  // From keys that were made independently: all public or all private, on one curve, and no two with one x.
  [[nodiscard]] status load(std::vector<ec_key> keys) {
    inside_.clear();
    if (keys.empty() || keys.size() > max_fields) return status::invalid_length;
    std::set<std::vector<uint8_t>> abscissas;
    for (const ec_key& each : keys) {
      const bool is_alike = each.curve() == keys[0].curve() && each.is_private() == keys[0].is_private();
      if (each.curve() == nullptr || !serves(*each.curve()) || !is_alike) return status::invalid_key;
      const std::vector<uint8_t> point = each.point(true);
      if (!abscissas.emplace(point.begin() + 1, point.end()).second) return status::invalid_key;
    }
    inside_ = std::move(keys);
    return status::ok;
  }

  template <class Random>
  [[nodiscard]] status generate(const ec_curve& on, size_t count, Random& random) {
    inside_.clear();
    if (count > max_fields) return status::invalid_length;
    std::vector<ec_key> keys(count);
    for (ec_key& each : keys) TINYLIMB_TRY(each.generate(on, random));
    return load(std::move(keys));
  }

 private:
  friend struct detail::access;
  std::vector<ec_key> inside_;
};

}  // namespace tinylimb::host

namespace tinylimb::detail {

// The key's record, without tables. Empty if the key is.
inline secret_vector<uint8_t> multi_record(const host::elgamal_multi_key& key, bool with_private) {
  if (key.curve() == nullptr) return {};
  record_header header = ec_record::header_for(header_of(*key.curve()), with_private);
  header.kind = with_private ? record_kind::ec_multi_private : record_kind::ec_multi_public;
  header.extra[ec_record::multi_fields] = static_cast<uint8_t>(key.fields());
  secret_vector<uint8_t> record(record_header::bytes);
  header.store(record.data());
  const auto append_each = [&](size_t first_number, size_t numbers) {
    for (const host::ec_key& each : access::inside(key)) {
      const uint8_t* const start =
          access::inside(each).data() + record_header::bytes + first_number * header.width();
      record.insert(record.end(), start, start + numbers * header.width());
    }
  };
  append_each(0, 2);
  if (with_private) append_each(2, 1);
  return record;
}

}  // namespace tinylimb::detail
