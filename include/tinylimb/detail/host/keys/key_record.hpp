// How every host key holds its record.
#pragma once

#include "../memory.hpp"

namespace tinylimb::detail {

// The bytes that firmware would keep. They never change once made, so copies and threads share them, and the
// last copy wipes them. It is empty at first, after a move and after a failure.
class key_record {
 public:
  // fill(out) writes over `size` zeros, and may read the old record.
  template <class Fill>
  [[nodiscard]] status make(size_t size, const Fill& fill) {
    auto made = std::make_shared<storage>(size);
    const status outcome = fill(made->data());
    bytes_ = outcome == status::ok ? std::move(made) : nullptr;
    return outcome;
  }

  // A copy of the first `size` bytes, whose header mend(start) makes true again.
  template <class Mend>
  key_record cut(size_t size, const Mend& mend) const {
    auto start = std::make_shared<storage>(data(), data() + size);
    mend(start->data());
    key_record shorter;
    shorter.bytes_ = std::move(start);
    return shorter;
  }

  size_t size() const { return bytes_ ? bytes_->size() : 0; }

  // If it is empty, a header of zeros, which every call refuses.
  const uint8_t* data() const {
    static constexpr uint8_t blank[32] = {};
    return bytes_ ? bytes_->data() : blank;
  }

  byte_source source() const { return byte_source::ram(data()); }
  const uint8_t* begin() const { return data(); }
  const uint8_t* end() const { return data() + size(); }

 private:
  using storage = secret_vector<uint8_t>;
  std::shared_ptr<const storage> bytes_;
};

}  // namespace tinylimb::detail
