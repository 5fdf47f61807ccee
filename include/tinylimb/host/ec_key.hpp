// A key on a curve that is chosen at run time. Calls on it need no workspace, and threads may share it.
#pragma once

#include <cstring>
#include <iterator>
#include <vector>

#include "../detail/host/keys/ec_tables.hpp"
#include "../detail/host/keys/key_record.hpp"
#include "curves.hpp"

namespace tinylimb::host {

// Public or private. Calls refuse it until it is loaded or generated. Copies are cheap.
class ec_key {
 public:
  // nullptr if the key has no value.
  const ec_curve* curve() const { return ec_curve::with_id(header().extra[detail::ec_record::curve_id]); }
  bool is_private() const { return header().kind == detail::record_kind::ec_private; }

  // The public point in SEC 1 form. Empty if the key has no value.
  std::vector<uint8_t> point(bool compressed = false) const {
    if (curve() == nullptr) return {};
    std::vector<uint8_t> bytes(1 + curve()->field_bytes() * (compressed ? 1 : 2));
    const status written =
        detail::encode_stored_point(bytes.data(), bytes.size(), at(0), detail::header_of(*curve()));
    if (compressed && curve()->is_binary()) {
      const auto field = detail::chosen_binary_kernel::with_bits(curve()->field_bits);
      std::vector<detail::native_port::limb> scratch(4 * field.limbs);
      bytes[0] =
          detail::prefix_compressed | detail::slope_bit_vartime(at(0), detail::header_of(*curve()),
                                                                field.modulus(), scratch.data(), field.limbs);
    }
    return written == status::ok ? bytes : std::vector<uint8_t>();
  }

  // The same with no prefix: x, then y.
  std::vector<uint8_t> raw_point() const {
    std::vector<uint8_t> bytes = point();
    if (!bytes.empty()) bytes.erase(bytes.begin());
    return bytes;
  }

  // The scalar, big-endian and as long as the order. Empty unless the key is private. The caller wipes it.
  std::vector<uint8_t> scalar() const {
    if (!is_private()) return {};
    const uint8_t* const stored = at(2).address();
    return {std::make_reverse_iterator(stored + curve()->order_bytes()), std::make_reverse_iterator(stored)};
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
        curve() == nullptr ? status::invalid_key : made.add_tables(bytes, static_cast<uint8_t>(which));
    result = std::move(made);
    return outcome;
  }

  // From a SEC 1 point, which is validated.
  [[nodiscard]] status load_public(const ec_curve& on, const std::vector<uint8_t>& bytes) {
    return make(on, false, [&](const auto& group, uint8_t* out) {
      return detail::ec_load_public(group, out, bytes.data(), bytes.size());
    });
  }

  // From x and y with no prefix, likewise.
  [[nodiscard]] status load_raw_point(const ec_curve& on, std::vector<uint8_t> bytes) {
    if (bytes.size() != 2 * on.field_bytes()) return load_public(on, {});
    bytes.insert(bytes.begin(), detail::prefix_uncompressed);
    return load_public(on, bytes);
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

  detail::record_header header() const {
    detail::record_header stored;
    std::memcpy(&stored, inside_.data(), sizeof stored);
    return stored;
  }

  detail::byte_source at(size_t number) const {
    return inside_.source() + (detail::record_header::bytes + number * header().width());
  }

  template <class Fill>
  status make(const ec_curve& on, bool with_secret, const Fill& fill) {
    return inside_.make(
        detail::ec_record::bytes(detail::header_of(on).record_width(), with_secret), [&](uint8_t* out) {
          return detail::with_any_group(on, [&](const auto& group) { return fill(group, out); });
        });
  }

  status generate_from(const ec_curve& on, detail::random_source random) {
    return make(on, true,
                [&](const auto& group, uint8_t* out) { return detail::ec_generate(group, out, random); });
  }

  ec_key trimmed(bool with_secret) const {
    ec_key made;
    if (curve() == nullptr) return made;
    made.inside_ = inside_.cut(detail::ec_record::bytes(header().width(), with_secret), [&](uint8_t* start) {
      detail::ec_record::header_for(detail::header_of(*curve()), with_secret).store(start);
    });
    return made;
  }

  // To a key that has none.
  status add_tables(size_t bytes, uint8_t count) {
    detail::secret_vector<uint8_t> record(inside_.begin(), inside_.end());
    const status outcome = detail::append_tables(*curve(), record, {bytes, count == 2});
    return inside_.make(record.size(), [&](uint8_t* out) {
      std::copy(record.begin(), record.end(), out);
      return outcome;
    });
  }

  detail::key_record inside_;
};

}  // namespace tinylimb::host

namespace tinylimb::detail {

// Returns work(group, record).
template <class Work>
status with_key(const host::ec_key& key, const Work& work) {
  if (key.curve() == nullptr) return status::invalid_key;
  return with_group(*key.curve(),
                    [&](const auto& group) { return work(group, access::inside(key).source()); });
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
