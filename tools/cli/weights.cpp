#include "weights.hpp"

#include "limits.hpp"
#include "table.hpp"

namespace tinylimb::cli {

std::map<uint32_t, uint32_t> read_weights(input& in) {
  table csv(in, {}, {"round", "weight"});
  const size_t round_column = csv.column("round"), weight_column = csv.column("weight");
  const notation style = csv.notation_of({round_column, weight_column});
  std::map<uint32_t, uint32_t> weights;
  for (csv_row row; csv.next(row);) {
    const auto whole = [&](size_t column, int64_t least) {
      const auto parse = [&] {
        const std::string& cell = row.cells[column];
        const int64_t number = host::parse_fixed(style.plain(cell), 0);
        if (number >= least && number <= UINT32_MAX) return static_cast<uint32_t>(number);
        throw refusal(cite(cell) + " is not a whole number from " + std::to_string(least) + " to 4294967295");
      };
      return located([&] { return csv.place(row, column); }, parse);
    };
    if (!weights.emplace(whole(round_column, 0), whole(weight_column, 1)).second)
      throw refusal(csv.place(row, round_column) + ": this round has a weight already");
    if (weights.size() > limits::weights)
      throw refusal("over the limit of " + std::to_string(limits::weights) + " weights");
  }
  if (weights.empty()) throw refusal("there is no weight below the header");
  return weights;
}

}  // namespace tinylimb::cli
