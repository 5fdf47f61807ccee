#include "multiplier.hpp"

#include <algorithm>

namespace sim {
namespace {

// Offsets from the base. The 16×16 multiplier ends after SUMEXT.
enum offset : uint8_t {
  mpy = 0x00,
  mac = 0x04,
  op2 = 0x08,
  reslo = 0x0a,
  reshi = 0x0c,
  sumext = 0x0e,
  mpy32l = 0x10,
  mpy32h = 0x12,
  mac32l = 0x18,
  mac32h = 0x1a,
  op2l = 0x20,
  op2h = 0x22,
  res0 = 0x24,
  res1 = 0x26,
  res2 = 0x28,
  res3 = 0x2a,
  ctl0 = 0x2c
};

constexpr uint16_t fraction_or_saturate = 0x00c, delay_writes = 0x100;
constexpr size_t carry_part = 4;
constexpr unsigned upper_words = 0b1100;

size_t result_word(unsigned at) { return (at - (at >= res0 ? res0 : reslo)) / 2; }
bool is_result(unsigned at) { return at == reslo || at == reshi || (at >= res0 && at <= res3); }

}  // namespace

multiplier::multiplier(multiplier_kind kind, uint32_t base, uint32_t sumext_delay)
    : kind_(kind),
      base_(base),
      size_(kind == multiplier_kind::mpy32 ? ctl0 + 2 : sumext + 2),
      sumext_delay_(sumext_delay) {
  if (kind == multiplier_kind::none) size_ = 0;
}

void multiplier::require_ready(size_t part, uint64_t now) const {
  if (awaits_high_ && part != 0) throw fault("multiplier result read before OP2H is written");
  if (now < ready_[part]) {
    throw fault("multiplier result read " + std::to_string(ready_[part] - now) + " cycle(s) early");
  }
}

uint16_t multiplier::read(uint32_t address, uint64_t now) const {
  const unsigned at = address - base_;
  if (is_result(at)) {
    const size_t word = result_word(at);
    require_ready(word, now);
    if (undefined_words_ >> word & 1) throw fault("RES2 or RES3 read after a 16×16 product");
    return static_cast<uint16_t>(result_ >> (16 * word));
  }
  if (at != sumext && at != ctl0) throw fault("reading the multiplier's operands is not simulated");
  require_ready(carry_part, at == sumext ? now - sumext_delay_ : now);
  if (at == ctl0) {
    return static_cast<uint16_t>(delay_control_ | wide_second_ << 7 | wide_first_ << 6 | accumulate_ << 5 |
                                 carry_);
  }
  if (carry_stale_) throw fault("SUMEXT read after the next first operand is written");
  return carry_;
}

uint32_t multiplier::write(uint32_t address, uint16_t value, uint64_t now) {
  const unsigned at = address - base_;
  if (at == op2h) {
    finish_second(value, now);
    return 0;
  }
  if (awaits_high_) throw fault("multiplier written between OP2L and OP2H");
  const auto stall = static_cast<uint32_t>(std::max(ready_[carry_part], now) - now);
  if (stall != 0 && (delay_control_ & delay_writes) == 0) {
    throw fault("multiplier written " + std::to_string(stall) + " cycle(s) early, without MPYDLYWRTEN");
  }
  now += stall;

  switch (at) {
    case mpy:
    case mac:
    case mpy32l:
    case mac32l:
      set_first(value, false, at == mac || at == mac32l);
      break;
    case mpy32h:
    case mac32h:
      set_first((first_ & 0xffff) | uint32_t{value} << 16, true, at == mac32h);
      break;
    case op2:
      addend_ = result_;
      multiply(value, false);
      start(wide_first_ ? delays{3, 5, 6, 7, 7} : delays{3, 3, 4, 4, 3}, now);
      break;
    case op2l:
      addend_ = result_;
      second_low_ = value;
      awaits_high_ = true;
      multiply(value, true);
      start(wide_first_ ? delays{3, 8, 10, 11, 11} : delays{3, 5, 6, 7, 7}, now);
      break;
    case ctl0:
      if (value & fraction_or_saturate) throw fault("fractional and saturating modes are not simulated");
      delay_control_ = value & 0x300;
      carry_ = value & 1;
      break;
    default:
      if (!is_result(at)) throw fault("writing the multiplier at " + hex(address) + " is not simulated");
      set_result(result_word(at), value);
  }
  return stall;
}

void multiplier::set_first(uint32_t operand, bool wide, bool accumulate) {
  first_ = operand;
  wide_first_ = wide;
  accumulate_ = accumulate;
  carry_stale_ = true;
}

void multiplier::set_result(size_t word, uint16_t value) {
  if (kind_ == multiplier_kind::mpy16_f1xx) throw fault("RESLO or RESHI written on an F1xx (erratum MPY2)");
  result_ = (result_ & ~(uint64_t{0xffff} << (16 * word))) | uint64_t{value} << (16 * word);
  undefined_words_ &= ~(1u << word);
}

void multiplier::multiply(uint32_t second, bool wide_second) {
  const uint64_t product = uint64_t{first_} * second;
  const uint64_t addend = accumulate_ ? addend_ : 0;
  wide_second_ = wide_second;
  carry_stale_ = false;
  if (wide_first_ || wide_second) {
    if (accumulate_ && undefined_words_ != 0) throw fault("a wide product is added to a 16×16 result");
    result_ = addend + product;
    carry_ = result_ < product;
    undefined_words_ = 0;
  } else {
    result_ = (addend & 0xffffffff) + product;
    carry_ = result_ >> 32 != 0;
    undefined_words_ = upper_words;
  }
}

void multiplier::start(const delays& after, uint64_t now) {
  for (size_t part = 0; part < ready_.size(); ++part)
    ready_[part] = std::max(ready_[part], now + after[part]);
}

void multiplier::finish_second(uint16_t high, uint64_t now) {
  if (!awaits_high_) throw fault("OP2H written without OP2L");
  awaits_high_ = false;
  multiply(second_low_ | uint32_t{high} << 16, true);
  start(wide_first_ ? delays{0, 3, 5, 6, 6} : delays{0, 3, 4, 4, 4}, now);
}

}  // namespace sim
