// What a message's numbers mean: docs/formats/layout.md.
#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "../../metering/packing.hpp"
#include "../decimal.hpp"

namespace tinylimb::host {

/// One reading of each message. `min` and `max` are in units of the last decimal, as readings are.
struct field {
  std::string name;
  unsigned decimals = 0;
  int64_t min = 0;
  int64_t max = 0;
};

}  // namespace tinylimb::host

namespace tinylimb::detail {
inline uint64_t span_of(const host::field& each) {
  return static_cast<uint64_t>(each.max) - static_cast<uint64_t>(each.min);
}
}  // namespace tinylimb::detail

namespace tinylimb::host {

class layout {
 public:
  static constexpr size_t max_fields = 4096;
  static constexpr size_t max_name_bytes = 1024;
  static constexpr unsigned max_decimals = 18;

  /// Up to `max_count` readings may be added. Throws a refusal unless every total then fits an int64_t.
  layout(std::vector<field> fields, uint32_t max_count) : fields_(std::move(fields)), max_count_(max_count) {
    if (max_count == 0) throw refusal(status::invalid_layout, "max_count must be at least 1");
    if (fields_.empty() || fields_.size() > max_fields) {
      throw refusal(status::invalid_layout, std::to_string(fields_.size()) + " fields: the limits are 1 to " +
                                                std::to_string(max_fields));
    }
    std::set<std::string_view> names;
    for (const field& each : fields_) {
      located([&] { return "field " + cite(each.name); }, [&] { check(each); });
      if (!names.insert(each.name).second)
        throw refusal(status::invalid_layout, "two fields are called " + cite(each.name));
    }
    id_ = identify();
    write_record();
  }

  const std::vector<field>& fields() const { return fields_; }
  uint32_t max_count() const { return max_count_; }
  uint32_t id() const { return id_; }

  /// The reading of field `index` that `text` spells. Refuses what parse_fixed does, and a value out of
  /// range.
  int64_t parse_reading(size_t index, std::string_view text, rounding extra = rounding::refuse) const {
    const field& each = fields_.at(index);
    const int64_t reading = parse_fixed(text, each.decimals, extra);
    if (reading < each.min || reading > each.max) {
      throw refusal(status::out_of_range, cite(text) + " is out of range: the layout allows " +
                                              format_fixed(each.min, each.decimals) + " to " +
                                              format_fixed(each.max, each.decimals));
    }
    return reading;
  }

 private:
  friend struct detail::access;

  void check(const field& each) const {
    if (each.name.empty() || each.name.size() > max_name_bytes || each.name.find('\0') != std::string::npos) {
      throw refusal(status::invalid_layout,
                    "a name is text within the limits of 1 to " + std::to_string(max_name_bytes) + " bytes");
    }
    if (each.decimals > max_decimals)
      throw refusal(status::invalid_layout,
                    "over the limit of " + std::to_string(max_decimals) + " decimals");
    if (each.min > each.max) throw refusal(status::invalid_layout, "min is above max");
    const int64_t reach = INT64_MAX / max_count_;
    if (each.max > reach || each.min < -reach) {
      throw refusal(
          status::invalid_layout,
          "a total could pass the limit of 2^63 units; narrow the range, or lower the decimals or max_count");
    }
  }

  uint32_t identify() const {
    uint32_t crc = 0;
    const auto absorb = [&crc](uint64_t number) {
      uint8_t bytes[8];
      detail::put_big_endian(bytes, number);
      crc = detail::crc32(bytes, sizeof bytes, crc);
    };
    absorb(max_count_);
    for (const field& each : fields_) {
      absorb(each.name.size());
      crc = detail::crc32(reinterpret_cast<const uint8_t*>(each.name.data()), each.name.size(), crc);
      for (const int64_t number : {int64_t{each.decimals}, each.min, each.max})
        absorb(static_cast<uint64_t>(number));
    }
    return crc;
  }

  void write_record() {
    const auto append = [this](uint64_t number, size_t bytes) {
      for (; bytes != 0; --bytes, number >>= 8) inside_.push_back(static_cast<uint8_t>(number));
    };
    inside_.resize(detail::record_header::bytes);
    detail::record_header::make(detail::record_kind::layout, 8).store(inside_.data());
    inside_.resize(offsetof(detail::record_header, extra));
    append(fields_.size(), 4);
    append(id_, 4);
    append(max_count_, 4);
    for (const field& each : fields_) {
      const uint64_t span = detail::span_of(each);
      unsigned bits = 1;
      while (bits < 64 && span * max_count_ >> bits != 0) ++bits;
      append(static_cast<uint64_t>(each.min), 8);
      append(span, 8);
      append(bits, 1);
    }
  }

  std::vector<field> fields_;
  uint32_t max_count_;
  uint32_t id_ = 0;
  std::vector<uint8_t> inside_;  // the record, as firmware has it in flash
};

}  // namespace tinylimb::host
