// A key on a curve that is chosen at run time. Calls on it need no workspace, and threads may share it.
#pragma once

#include <iterator>
#include <vector>

#include "../detail/host/point_tables.hpp"
#include "curves.hpp"

namespace tinylimb::host {

// Public or private. Calls refuse it until it is loaded or generated.
class ec_key {
 public:
  ec_key() = default;
  ec_key(const ec_key&) = default;
  ec_key(ec_key&& other) noexcept { swap(other); }
  ec_key& operator=(ec_key other) noexcept {
    swap(other);
    return *this;
  }
  ~ec_key() { detail::wipe(inside_.data(), inside_.size()); }

  // nullptr if the key has no value.
  const ec_curve* curve() const { return curve_; }
  bool is_private() const {
    return curve_ != nullptr && detail::record_kind(inside_[1]) == detail::record_kind::ec_private;
  }

  // The public point in SEC 1 form. Empty if the key has no value.
  std::vector<uint8_t> point(bool compressed = false) const {
    if (curve_ == nullptr) return {};
    std::vector<uint8_t> bytes(1 + curve_->field_bytes() * (compressed ? 1 : 2));
    const status written =
        detail::encode_stored_point(bytes.data(), bytes.size(), at(0), detail::header_of(*curve_));
    return written == status::ok ? bytes : std::vector<uint8_t>();
  }

  // The scalar, big-endian and as long as the order. Empty unless the key is private. The caller wipes it.
  std::vector<uint8_t> scalar() const {
    if (!is_private()) return {};
    const uint8_t* const stored = at(2).address();
    return {std::make_reverse_iterator(stored + curve_->order_bytes()), std::make_reverse_iterator(stored)};
  }

  // The public key alone, with no tables.
  ec_key public_half() const { return trimmed(false); }

  // Which products tables are to speed up: k·G serves signing and key generation; k·Q also encryption and
  // verifying.
  enum class tables : uint8_t { generator = 1, both = 2 };

  // The same key with the best tables that fit in `bytes` in all; with none if that is too little.
  [[nodiscard]] status with_tables(ec_key& result, size_t bytes, tables which = tables::both) const {
    ec_key made = trimmed(is_private());
    const status outcome =
        curve_ == nullptr ? status::invalid_key : made.add_tables(bytes, static_cast<uint8_t>(which));
    result = outcome == status::ok ? std::move(made) : ec_key();
    return outcome;
  }

  // From a SEC 1 point, which is validated.
  [[nodiscard]] status load_public(const ec_curve& on, const std::vector<uint8_t>& bytes) {
    return make(on, false, [&](const auto& group, uint8_t* out) {
      return detail::ec_load_public(group, out, bytes.data(), bytes.size());
    });
  }

  // From a big-endian scalar d, with 0 < d < n.
  [[nodiscard]] status load_private(const ec_curve& on, const std::vector<uint8_t>& bytes) {
    return make(on, true, [&](const auto& group, uint8_t* out) {
      return detail::ec_load_private(group, out, bytes.data(), bytes.size());
    });
  }

  template <class Random>
  [[nodiscard]] status generate(const ec_curve& on, Random& random) {
    return generate_from(on, detail::random_source::of(random));
  }

 private:
  friend struct detail::access;

  void swap(ec_key& other) noexcept {
    std::swap(curve_, other.curve_);
    inside_.swap(other.inside_);
  }

  size_t width() const { return detail::header_of(*curve_).record_width(); }
  detail::byte_source at(size_t number) const {
    return detail::byte_source::ram(inside_.data()) + (detail::record_header::bytes + number * width());
  }

  template <class Fill>
  status make(const ec_curve& on, bool with_secret, const Fill& fill) {
    ec_key made;
    made.curve_ = ec_curve::with_id(on.id());  // `on` may be a copy that dies first
    made.inside_.resize(detail::ec_record::bytes(made.width(), with_secret));
    const status outcome =
        detail::with_group(on, [&](const auto& group) { return fill(group, made.inside_.data()); });
    *this = outcome == status::ok ? std::move(made) : ec_key();
    return outcome;
  }

  status generate_from(const ec_curve& on, detail::random_source random) {
    return make(on, true,
                [&](const auto& group, uint8_t* out) { return detail::ec_generate(group, out, random); });
  }

  ec_key trimmed(bool with_secret, size_t room = 0) const {
    ec_key made;
    if (curve_ == nullptr) return made;
    const size_t kept = detail::ec_record::bytes(width(), with_secret);
    made.curve_ = curve_;
    made.inside_.resize(kept + room);
    std::copy_n(inside_.data(), kept, made.inside_.data());
    detail::ec_record::header_for(detail::header_of(*curve_), with_secret).store(made.inside_.data());
    return made;
  }

  status add_tables(size_t bytes, uint8_t count) {
    const detail::curve_header header = detail::header_of(*curve_);
    const detail::comb_geometry comb = detail::best_point_comb(header, bytes / count);
    if (comb.blocks == 0) return status::ok;
    *this = trimmed(is_private(), count * detail::point_comb::bytes(header, comb));
    return detail::with_group(*curve_, [&](const auto& group) {
      return detail::append_tables(group, inside_.data(), comb, count);
    });
  }

  const ec_curve* curve_ = nullptr;
  std::vector<uint8_t> inside_;  // the record
};

}  // namespace tinylimb::host

namespace tinylimb::detail {

// Returns work(group, record).
template <class Work>
status with_key(const host::ec_key& key, const Work& work) {
  if (key.curve() == nullptr) return status::invalid_key;
  return with_group(*key.curve(), [&](const auto& group) {
    return work(group, byte_source::ram(access::inside(key).data()));
  });
}

// Returns work(group, record, bytes), and gives `out` those size(curve) bytes, or none if it fails.
template <class Size, class Work>
status fill_with_key(std::vector<uint8_t>& out, const host::ec_key& key, const Size& size, const Work& work) {
  std::vector<uint8_t> made(key.curve() == nullptr ? 0 : size(*key.curve()));
  const status outcome =
      with_key(key, [&](const auto& group, byte_source record) { return work(group, record, made.data()); });
  if (outcome != status::ok) made.clear();
  wipe(out.data(), out.size());
  out.swap(made);
  return outcome;
}

}  // namespace tinylimb::detail
