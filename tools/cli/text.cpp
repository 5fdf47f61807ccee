#include "text.hpp"

#include <utf8proc.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>

namespace tinylimb::cli {
namespace {

constexpr std::string_view starts_formula = "=+-@\t\r\n";

/// Takes the first character off `text`.
int32_t take_character(std::string_view& text) {
  int32_t point = 0;
  const auto length = utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &point);
  text.remove_prefix(length > 0 ? static_cast<size_t>(length) : 1);
  return length > 0 ? point : 0xfffd;
}

void append_character(std::string& text, int32_t point) {
  std::array<uint8_t, 4> bytes{};
  text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(point, bytes.data()));
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  static constexpr std::array<std::string_view, 6> spaces = {" ",        "\t",           "\n",
                                                             "\xc2\xa0", "\xe2\x80\x8b", "\xef\xbb\xbf"};
  const auto plain = [](char c) { return c > ' ' && c < 0x7f; };
  for (size_t before = 0;
       before != text.size() && !text.empty() && !(plain(text[0]) && plain(text.back()));) {
    before = text.size();
    for (const std::string_view space : spaces) {
      if (text.substr(0, space.size()) == space) text.remove_prefix(space.size());
      if (text.size() >= space.size() && text.substr(text.size() - space.size()) == space) {
        text.remove_suffix(space.size());
      }
    }
  }
  return text;
}

std::string folded(std::string_view name) {
  name = trimmed(name);
  const bool guarded =
      name.size() > 1 && name[0] == '\'' && starts_formula.find(name[1]) != std::string::npos;
  std::string out;
  for (name.remove_prefix(guarded ? 1 : 0); !name.empty();) {
    const int32_t point = take_character(name);
    if (point > ' ' && point != 0xa0) {
      append_character(out, utf8proc_tolower(utf8proc_toupper(point)));
    } else if (out.empty() || out.back() != ' ') {
      out += ' ';
    }
  }
  return out;
}

std::string loosely(std::string_view value) {
  const std::string plain = folded(value);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> normal(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(plain.c_str())), std::free);
  if (!normal) throw std::bad_alloc();
  std::string out = reinterpret_cast<const char*>(normal.get());
  if (!out.empty() && out.back() == '.') out.pop_back();
  return out;
}

std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const int32_t point = take_character(text);
    if (utf8proc_category(point) != UTF8PROC_CATEGORY_CC || point == '\t' || point == '\n') {
      append_character(out, point);
    } else {
      std::array<char, 12> spelled{};
      std::snprintf(spelled.data(), spelled.size(), "\\u%04x", static_cast<unsigned>(point));
      out += spelled.data();
    }
  }
  return out;
}

std::string one_line(std::string_view text) {
  std::string line;
  for (const char c : printable(text)) line += c == '\n' ? "\\u000a" : std::string(1, c);
  return line;
}

std::string csv_cell(std::string_view text) {
  const std::string_view visible = trimmed(text);
  const auto risky = [](std::string_view s) { return !s.empty() && starts_formula.find(s[0]) != s.npos; };
  std::string cell = risky(text) || risky(visible) ? "'" : "";
  for (const char c : printable(text)) cell.append(c == '"' ? 2 : 1, c);
  const bool bare = text.find_first_of(",;|\"\t\r\n") == std::string_view::npos && visible == text;
  return bare ? cell : '"' + cell + '"';
}

}  // namespace tinylimb::cli
