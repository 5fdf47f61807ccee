// Decrypted totals as CSV.
#pragma once

#include <tinylimb/host/metering.hpp>

#include "text.hpp"

namespace tinylimb::cli {

inline std::string totals_header(const host::layout& layout, bool with_origin) {
  std::string header = with_origin ? "round,sender,group,count" : "count";
  for (const host::field& field : layout.fields()) header += ',' + csv_cell(field.name);
  return header + '\n';
}

/// From the count to the end of the line.
inline std::string totals_row(const host::layout& layout, uint32_t count,
                              const std::vector<int64_t>& totals) {
  std::string row = std::to_string(count);
  for (size_t i = 0; i < totals.size(); ++i)
    row += ',' + host::format_fixed(totals[i], layout.fields()[i].decimals);
  return row + '\n';
}

}  // namespace tinylimb::cli
