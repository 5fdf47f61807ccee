#include "layout_file.hpp"

#include "output.hpp"
#include "table.hpp"

namespace tinylimb::cli {
namespace {

/// A field like `model` for each column that is not skipped.
std::vector<host::field> fields_of(const table& csv, const std::vector<std::string>& skip,
                                   host::field model) {
  std::vector<bool> skipped(csv.names().size());
  for (const std::string& name : skip) skipped[csv.column(name)] = true;
  std::vector<host::field> fields;
  for (size_t column = 0; column < skipped.size(); ++column) {
    if (skipped[column]) continue;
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
    return host::layout(fields_of(table(in, given.table), given.skip, model), given.max_count);
  });
  output(given.output).commit(host::write_layout(layout));
}

}  // namespace tinylimb::cli
