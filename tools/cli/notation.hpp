#pragma once

#include <string>
#include <string_view>

namespace tinylimb::cli {

/// How one file spells its numbers: which of '.' and ',' is the decimal mark, and whether the other groups
/// thousands. "1,234" alone shows neither, so the rest of the file, or the user, has to.
class notation {
 public:
  /// `stated_mark` is 0 unless the user gave one.
  notation(char separator, char stated_mark);

  /// Takes a cell as evidence. The first that shows a decimal mark settles it.
  void learn(std::string_view cell);

  /// The cell with a decimal point and no grouping; a refusal if it is no number here, or could be two.
  std::string plain(std::string_view cell) const;

  /// Whether some notation reads the cell as a number.
  static bool is_number(std::string_view cell);

  /// Whether the cell is blank, or says that there is no reading.
  static bool is_missing(std::string_view cell);

 private:
  char mark_;
  bool mark_known_;
  bool groups_known_;
};

}  // namespace tinylimb::cli
