// Users' text, in UTF-8: compared as people mean it, and written so that it stays text.
#pragma once

#include <string>
#include <string_view>

namespace tinylimb::cli {

/// Without the spaces at either end, no-break spaces and stray byte-order marks included.
std::string_view trimmed(std::string_view text);

/// The form in which column names are compared: lower case, with single spaces.
std::string folded(std::string_view name);

/// Equal for values that a person may have meant alike: folded, in Unicode's NFKC, with no final full stop.
std::string loosely(std::string_view value);

/// With each control character but the tab and the newline spelled out, as \u001b, so that no terminal obeys
/// it. A byte that is not UTF-8 becomes U+FFFD.
std::string printable(std::string_view text);

/// Printable, with its newlines spelled out too.
std::string one_line(std::string_view text);

/// A printable CSV cell that a spreadsheet shows as text: quoted as needed, and with a ' before a would-be
/// formula.
std::string csv_cell(std::string_view text);

}  // namespace tinylimb::cli
