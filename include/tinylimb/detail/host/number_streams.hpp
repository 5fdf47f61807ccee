// Whole numbers on streams, by the rules that std::num_put and std::num_get have for the built-in ones.
#pragma once

#include <istream>
#include <locale>
#include <ostream>
#include <string_view>
#include <utility>
#include <vector>

#include "number_text.hpp"

namespace tinylimb::detail {

/// 0 if none is chosen.
inline unsigned base_of(const std::ios_base& stream) {
  const auto base = stream.flags() & std::ios_base::basefield;
  return base == std::ios_base::hex ? 16 : base == std::ios_base::oct ? 8 : base == 0 ? 0 : 10;
}

template <class Char, class Traits, class Integer>
std::basic_ostream<Char, Traits>& put_number(std::basic_ostream<Char, Traits>& out, const Integer& x) {
  using preset = typename whole<Integer>::preset;
  const auto has = [&](std::ios_base::fmtflags flag) { return (out.flags() & flag) != 0; };
  const auto widened = [&](const std::string& text) {
    std::basic_string<Char> wide;
    for (const char c : text) wide += out.widen(c);
    return wide;
  };
  const unsigned base = base_of(out) != 0 ? base_of(out) : 10;
  const bool upper_case = has(std::ios_base::uppercase), shows_base = has(std::ios_base::showbase) && x != 0;
  const auto& punctuation = std::use_facet<std::numpunct<Char>>(out.getloc());
  auto text =
      grouped(widened(digits_of(base == 10 ? magnitude_of<preset>(x) : bits_as<preset>(x), base, upper_case)),
              punctuation.grouping(), punctuation.thousands_sep());
  if (base == 8 && shows_base) text.insert(0, 1, out.widen('0'));

  std::string prefix;
  if (base == 16 && shows_base) prefix = upper_case ? "0X" : "0x";
  if (base == 10 && whole<Integer>::is_signed) prefix = x < 0 ? "-" : has(std::ios_base::showpos) ? "+" : "";
  const auto padding = out.width() - static_cast<std::streamsize>(prefix.size() + text.size());
  if ((out.flags() & std::ios_base::adjustfield) == std::ios_base::internal && padding > 0) {
    text.insert(0, static_cast<size_t>(padding), out.fill());
  }
  text.insert(0, widened(prefix));
  return out << std::basic_string_view<Char, Traits>(text.data(), text.size());
}

/// What a stream held where a number was wanted. It keeps no leading zeros, and no digits past `most_bits`.
class scanned_number {
 public:
  template <class Char, class Traits>
  scanned_number(std::basic_istream<Char, Traits>& in, size_t most_bits) : base_(base_of(in)) {
    const auto& punctuation = std::use_facet<std::numpunct<Char>>(in.getloc());
    const std::string grouping = punctuation.grouping();
    auto next = in.rdbuf()->sgetc();
    const auto is_end = [&] { return Traits::eq_int_type(next, Traits::eof()); };
    const auto peek = [&] { return is_end() ? '\0' : in.narrow(Traits::to_char_type(next), '\0'); };
    const auto take = [&](bool wanted) {
      if (wanted) next = in.rdbuf()->snextc();
      return wanted;
    };

    is_negative = peek() == '-';
    take(is_negative || peek() == '+');
    size_t run = 0;  // digits since the last separator
    if (base_ != 10 && take(peek() == '0')) {
      const bool is_prefix = base_ != 8 && take(peek() == 'x' || peek() == 'X');
      base_ = is_prefix ? 16 : base_ == 0 ? 8 : base_;
      has_digits = !is_prefix;
      run = has_digits && base_ == 16;  // in octal that zero is a prefix too
    }
    if (base_ == 0) base_ = 10;

    std::vector<size_t> runs;
    for (;;) {
      const size_t digit = std::string_view("0123456789abcdefABCDEF").find(peek());
      const size_t value = digit < 16 ? digit : digit - 6;
      if (take(value < base_)) {
        has_digits = true;
        ++run;
        if ((value != 0 || !digits_.empty()) && digits_.size() <= most_bits)
          digits_.push_back(uint8_t(value));
      } else if (run != 0 && runs.size() <= most_bits &&
                 take(group_size(grouping, 0) != 0 && !is_end() &&
                      Traits::to_char_type(next) == punctuation.thousands_sep())) {
        runs.push_back(std::exchange(run, 0));
      } else {
        break;
      }
    }
    runs.push_back(run);
    for (size_t index = 0; runs.size() > 1 && index < runs.size(); ++index) {
      const size_t found = runs[runs.size() - 1 - index], size = group_size(grouping, index);
      if (index + 1 < runs.size() ? found != size : size != 0 && found > size)
        state |= std::ios_base::failbit;
    }
    if (!has_digits) state |= std::ios_base::failbit;
    if (is_end()) state |= std::ios_base::eofbit;
  }

  /// False if it does not fit.
  template <size_t Bits, class Preset>
  bool get_magnitude(integer<Bits, Preset>& x) const {
    using port = typename Preset::port;
    constexpr size_t n = limbs_in<Preset>(Bits);
    x = {};
    for (const uint8_t digit : digits_) {
      using limb = typename port::limb;
      if (scale_and_add<port>(access::inside(x), n, limb(base_), limb(digit)) != 0) return false;
    }
    return accept(x, status::ok) == status::ok;
  }

  bool is_negative = false, has_digits = false;
  std::ios_base::iostate state = std::ios_base::goodbit;

 private:
  unsigned base_;
  std::vector<uint8_t> digits_;
};

/// No digits give zero, and a number that does not fit gives the nearest that does. Both set failbit.
template <class Char, class Traits, class Integer>
std::basic_istream<Char, Traits>& get_number(std::basic_istream<Char, Traits>& in, Integer& x) {
  if (!typename std::basic_istream<Char, Traits>::sentry(in)) return in;
  scanned_number found(in, Integer::bits);
  integer<Integer::bits, typename whole<Integer>::preset> size;
  const bool is_held = found.get_magnitude(size);
  x = Integer(found.is_negative ? -size : size);
  if (!is_held || (x != 0 && (x < 0) != found.is_negative)) {
    x = found.is_negative ? std::numeric_limits<Integer>::min() : std::numeric_limits<Integer>::max();
    found.state |= std::ios_base::failbit;
  }
  in.setstate(found.state);
  return in;
}

}  // namespace tinylimb::detail
