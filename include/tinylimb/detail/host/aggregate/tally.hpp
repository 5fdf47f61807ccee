// One sum among many, whose terms may have weights.
#pragma once

#include "adapter.hpp"
#include "ledger.hpp"

namespace tinylimb::detail {

/// A term of weight w joins the plane of each bit that is set in w, and Horner's rule joins the planes at the
/// end. So a weight costs a few additions, in any scheme.
class tally {
 public:
  /// The header's count includes the weight. A refusal leaves the sum as it was.
  void add(const host_adapter& adapter, const metering::summary& header, const uint8_t* body,
           metering::rounds allowed, uint32_t weight = 1) {
    if (total_) require_alike(*total_, header, allowed);
    const metering::summary sum = joined_header(total_, header, allowed);
    bool is_checked = false;
    for (size_t bit = 0; weight != 0; ++bit, weight >>= 1) {
      if ((weight & 1) == 0) continue;
      std::unique_ptr<body_sum> fresh;
      if (bit >= planes_.size() || !planes_[bit])
        fresh = adapter.new_sum(plaintexts_in(header.size, adapter));
      body_sum& plane = fresh ? *fresh : *planes_[bit];
      if (!std::exchange(is_checked, true)) require(plane.screen(body));
      add_to(plane, body);
      if (!fresh) continue;
      planes_.resize(std::max(planes_.size(), bit + 1));
      planes_[bit] = std::move(fresh);
    }
    total_ = sum;
  }

  std::vector<uint8_t> message(const host_adapter& adapter) {
    if (!total_) throw host::refusal(status::invalid_length, "there is no message to add");
    const metering::summary header = *total_;
    std::vector<uint8_t> out(header.size), plane(header.size - message_format::overhead);
    uint8_t* const body = body_of(out.data());
    require(planes_.back()->write(body));
    for (size_t bit = planes_.size() - 1; bit-- != 0;) {
      const auto doubled = adapter.new_sum(plaintexts_in(header.size, adapter));
      add_to(*doubled, body);
      add_to(*doubled, body);
      if (planes_[bit]) {
        require(planes_[bit]->write(plane.data()));
        add_to(*doubled, plane.data());
      }
      require(doubled->write(body));
    }
    close_message(out.data(), header);
    return out;
  }

 private:
  static void add_to(body_sum& sum, const uint8_t* body) {
    term one{body}, *const terms = &one;
    sum.add(&terms, 1);
    require(one.outcome);
  }

  std::optional<metering::summary> total_;
  std::vector<std::unique_ptr<body_sum>> planes_;  // null where no weight has had that bit; never the last
};

/// Runs add(sum) on the sum for a key, and leaves no empty one behind if that refuses.
template <class Sums, class Add>
void add_at(Sums& sums, const typename Sums::key_type& key, const Add& add) {
  const auto [place, is_new] = sums.try_emplace(key);
  try {
    add(place->second);
  } catch (...) {
    if (is_new) sums.erase(place);
    throw;
  }
}

}  // namespace tinylimb::detail
