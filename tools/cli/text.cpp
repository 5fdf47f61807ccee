#include "text.hpp"

#include <array>
#include <clocale>
#include <cstdio>
#include <cwctype>
#include <optional>

#include "errors.hpp"

namespace tinylimb::cli {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";
constexpr std::string_view starts_formula = "=+-@\t\r\n";

std::shared_ptr<void> open_converter(const char* to, const char* from) {
  iconv_t converter = iconv_open(to, from);
  if (reinterpret_cast<intptr_t>(converter) == -1) throw_system_error(from, "convert from this encoding");
  return {converter, iconv_close};
}

/// Appends as much as can be converted, and returns how many bytes of `from` that took.
size_t convert(void* converter, std::string_view from, std::string& to) {
  char* source = const_cast<char*>(from.data());
  size_t source_left = from.size(), room = 4 * from.size();
  to.resize(to.size() + room);
  char* target = to.data() + to.size() - room;
  iconv(static_cast<iconv_t>(converter), &source, &source_left, &target, &room);
  to.resize(to.size() - room);
  return from.size() - source_left;
}

std::optional<std::string> converted(const char* to, const char* from, std::string_view text) {
  std::string result;
  if (convert(open_converter(to, from).get(), text, result) != text.size()) return std::nullopt;
  return result;
}

/// Tells UTF-16 and UTF-32 by their byte-order mark, or by the zero bytes of a first ASCII character.
const char* wide_encoding(std::string_view start) {
  if (start.size() < 4) return start == "\xff\xfe" ? "UTF-16LE" : nullptr;
  if (start.substr(0, 2) == "\0\0"sv) return start == "\0\0\0\0"sv ? nullptr : "UTF-32BE";
  if (start.substr(2) == "\0\0"sv) return "UTF-32LE";
  if (start.substr(0, 2) == "\xff\xfe" || start[1] == 0) return "UTF-16LE";
  if (start.substr(0, 2) == "\xfe\xff" || start[0] == 0) return "UTF-16BE";
  return nullptr;
}

bool is_ascii(std::string_view text) {
  for (const char c : text) {
    if ((c & 0x80) != 0) return false;
  }
  return true;
}

/// Calls `visit` with each code point of valid UTF-8.
template <class Visit>
void for_each_character(std::string_view utf8, const Visit& visit) {
  for (size_t i = 0; i < utf8.size();) {
    const auto lead = static_cast<unsigned char>(utf8[i++]);
    uint32_t point = lead & (lead < 0x80 ? 0x7fU : lead < 0xe0 ? 0x1fU : lead < 0xf0 ? 0x0fU : 0x07U);
    for (; i < utf8.size() && (utf8[i] & 0xc0) == 0x80; ++i) point = point << 6 | (utf8[i] & 0x3f);
    visit(point);
  }
}

uint32_t lower_case(uint32_t point) {
  static const auto unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  return unicode != nullptr ? towlower_l(towupper_l(point, unicode), unicode) : towlower(point);
}

}  // namespace

text_reader::text_reader(input& in) : in_(in) {
  const std::string_view start = in.peek(4);
  if (start == "PK\3\4" || start == "\xd0\xcf\x11\xe0") {
    throw refusal("this is a workbook or an archive; save the sheet as CSV");
  }
  if (start.substr(0, 2) == "\x1f\x8b") throw refusal("this file is compressed; pipe it through zcat");
  if (const char* encoding = wide_encoding(start)) converter_ = open_converter("UTF-8", encoding);
}

bool text_reader::read(std::string& text) {
  const bool first = in_.offset() == 0;
  std::string_view chunk = in_.peek(16384);
  if (chunk.empty()) return false;
  std::string decoded;
  const size_t used = converter_ ? convert(converter_.get(), chunk, decoded) : chunk.size();
  if (converter_) chunk = decoded;
  if (used == 0 || chunk.find('\0') != std::string_view::npos) {
    throw refusal("not text, or text that is damaged, after byte " + std::to_string(in_.offset()));
  }
  if (first && chunk.substr(0, 3) == utf8_mark) chunk.remove_prefix(3);
  for (const char c : chunk) {
    if (c != '\n' || !after_carriage_return_) text += c == '\r' ? '\n' : c;
    after_carriage_return_ = c == '\r';
  }
  in_.skip(used);
  return true;
}

std::string read_text(input& in, size_t limit, const char* kind) {
  in.whole(limit, kind);
  std::string text;
  for (text_reader reader(in); reader.read(text);) {
  }
  return as_utf8(text);
}

std::string as_utf8(std::string_view text) {
  if (is_ascii(text) || converted("UTF-16LE", "UTF-8", text)) return std::string(text);
  if (auto western = converted("UTF-8", "WINDOWS-1252", text)) return *western;
  return converted("UTF-8", "ISO-8859-1", text).value_or("");
}

std::string_view trimmed(std::string_view text) {
  static constexpr std::array<std::string_view, 6> spaces = {" ",        "\t",           "\n",
                                                             "\xc2\xa0", "\xe2\x80\x8b", utf8_mark};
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
  for_each_character(name.substr(guarded ? 1 : 0), [&](uint32_t point) {
    const bool space = point <= ' ' || point == 0xa0;
    if (space && !out.empty() && out.back() == ' ') return;
    point = space ? ' ' : lower_case(point);
    out += point < 0x80 ? std::string(1, static_cast<char>(point)) : "\x80" + std::to_string(point) + "\x80";
  });
  return out;
}

std::string csv_cell(std::string_view text) {
  const std::string_view visible = trimmed(text);
  const auto risky = [](std::string_view s) { return !s.empty() && starts_formula.find(s[0]) != s.npos; };
  std::string cell = risky(text) || risky(visible) ? "'" : "";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  const bool bare = text.find_first_of(",;|\"\t\r\n") == std::string_view::npos && visible == text;
  return bare ? cell : '"' + cell + '"';
}

std::string json_string(std::string_view utf8) {
  std::string out = "\"";
  const auto escape = [&](uint32_t unit) {
    std::array<char, 12> text{};
    std::snprintf(text.data(), text.size(), "\\u%04x", static_cast<unsigned>(unit));
    out += text.data();
  };
  for_each_character(utf8, [&](uint32_t point) {
    if (point >= 0x10000) {
      escape(0xd7c0 + (point >> 10));
      escape(0xdc00 + (point & 0x3ff));
    } else if (point < ' ' || point > '~' || point == '"' || point == '\\' || point == '?' || point == '*') {
      escape(point);
    } else {
      out += static_cast<char>(point);
    }
  });
  return out + '"';
}

}  // namespace tinylimb::cli
