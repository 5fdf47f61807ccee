#include "layout_file.hpp"

#include "output.hpp"
#include "table.hpp"

namespace tinylimb::cli {
namespace {

/// The columns that are taken, in the order given, or else all that are not skipped.
std::vector<size_t> chosen_columns(const table& csv, const options& given) {
  std::vector<bool> skipped(csv.names().size(), !given.take.empty());
  skipped[0] = skipped[0] || given.table.row_names;
  for (const std::string& name : given.skip) {
    for (const size_t column : csv.columns(name)) skipped[column] = true;
  }
  std::vector<size_t> columns;
  columns.reserve(skipped.size());
  for (const std::string& name : given.take) columns.push_back(csv.column(name));
  for (size_t column = 0; column < skipped.size(); ++column) {
    if (!skipped[column]) columns.push_back(column);
  }
  return columns;
}

/// A field like `model` for each chosen column.
std::vector<host::field> fields_of(const table& csv, const options& given, host::field model) {
  const std::vector<size_t> columns = chosen_columns(csv, given);
  if (!columns.empty()) csv.require_real_header(columns);
  std::vector<host::field> fields;
  for (const size_t column : columns) {
    model.name = csv.names()[column];
    const std::string place = "column " + std::to_string(column + 1);
    if (model.name.empty()) throw refusal(place + " has no name in the header; name it, or give --skip ''");
    if (csv.holds_text(column)) {
      throw refusal(place + " (" + cite(model.name) + ") holds text, not readings; leave it out with --skip");
    }
    fields.push_back(model);
  }
  return fields;
}

}  // namespace

host::message_codec read_codec(const std::string& path, const host::any_key& key) {
  input in = input::open(path);
  return within(
      in, [&] { return host::message_codec(key, host::read_layout(in.peek(host::max_json_file_size + 1))); });
}

int64_t parse_option(const std::string& name, const std::string& written, unsigned decimals) {
  try {
    return host::parse_fixed(written, decimals);
  } catch (const refusal& cause) {
    throw usage_error(name + ": " + cause.what());
  }
}

void run_layout(const options& given) {
  const host::field model{"", given.decimals, parse_option("--min", given.min, given.decimals),
                          parse_option("--max", given.max, given.decimals)};
  if (model.min > model.max) throw usage_error("--min is above --max");
  input in = input::open(given.file);
  const host::layout layout = within(in, [&] {
    const table csv(in, given.table, given.take.empty() ? given.skip : given.take, table::shape_first);
    return host::layout(fields_of(csv, given, model), given.max_count);
  });
  output(given.output).commit(host::write_layout(layout));
}

}  // namespace tinylimb::cli
