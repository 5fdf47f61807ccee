#include <array>
#include <cinttypes>

#include <tinylimb/host/roster.hpp>

#include "key.hpp"
#include "output.hpp"
#include "recognize.hpp"
#include "table.hpp"

namespace tinylimb::cli {
namespace {

std::string identifier(uint32_t id) {
  std::array<char, 9> text{};
  std::snprintf(text.data(), text.size(), "%08" PRIx32, id);
  return text.data();
}

void list_messages(output& out, input in) {
  host::message_reader reader(source_of(std::move(in)));
  out.write("message,offset,bytes,version,scheme,key,layout,round,sender,count,max_count\n");
  while (const auto message = reader.next()) {
    const metering::summary& header = message->header;
    using std::to_string;
    const bool sealed =
        message->form == host::message_form::with_tag || message->form == host::message_form::with_signature;
    const std::string made_for =
        sealed ? (message->form == host::message_form::with_tag ? "tagged,," : "signed,,")
               : (header.scheme == metering::scheme::paillier ? "paillier," : "elgamal,") +
                     identifier(header.key_id) + ',' + identifier(header.layout_id);
    out.write(to_string(message->number) + ',' + to_string(message->offset) + ',' + to_string(header.size) +
              ',' + to_string(message->version) + ',' + made_for + ',' + to_string(header.stamp.round) +
              (header.spans_rounds ? "+," : ",") +
              (header.stamp.has_sender ? to_string(header.stamp.sender) : "") + ',' +
              to_string(header.count) + ',' + (sealed ? "" : to_string(header.max_count)) + '\n');
  }
}

void list_roster(output& out, const host::roster& roster) {
  const std::string auth = roster.kind() == metering::authentication::tag ? "tag\n" : "signature\n";
  out.write("number,name,group,relay,meters,auth\n");
  for (uint32_t number = 1; number <= roster.size(); ++number) {
    const host::roster::entry device = roster.at(number);
    out.write(std::to_string(number) + ',' + csv_cell(device.name) + ',' + csv_cell(device.group) + ',' +
              (device.relay != 0 ? csv_cell(roster.at(device.relay).name) : "") + ',' +
              (device.meters != 0 ? std::to_string(device.meters) : "") + ',' + auth);
  }
}

/// Writes the table as it was understood: commas, decimal points, and nothing above the header.
void list_table(output& out, table csv) {
  std::vector<size_t> number_columns;
  std::vector<bool> is_text(csv.names().size());
  for (size_t column = 0; column < is_text.size(); ++column) {
    is_text[column] = csv.holds_text(column);
    if (!is_text[column]) number_columns.push_back(column);
    out.write(csv_cell(csv.names()[column]) + (column + 1 < is_text.size() ? ',' : '\n'));
  }
  if (number_columns.empty()) throw refusal("neither messages, a key, a layout nor a table of numbers");
  const notation style = csv.notation_of(number_columns);
  for (csv_row row; csv.next(row);) {
    for (size_t column = 0; column < is_text.size(); ++column) {
      const std::string& cell = row.cells[column];
      out.write(is_text[column] || !notation::is_number(cell)
                    ? csv_cell(cell)
                    : located([&] { return csv.place(row, column); }, [&] { return style.plain(cell); }));
      out.write(column + 1 < is_text.size() ? "," : "\n");
    }
  }
}

}  // namespace

void run_inspect(const options& given) {
  input in = input::open(given.file);
  output out(given.output);
  const file_kind kind = recognize(in);
  if (kind == file_kind::messages || kind == file_kind::unknown) {
    list_messages(out, std::move(in));
  } else if (kind == file_kind::roster) {
    list_roster(out, host::roster(source_of(std::move(in))));
  } else if (kind == file_kind::text) {
    within(in, [&] { list_table(out, table(in, given.table)); });
  } else {
    out.write(within(in, [&] { return describe(in); }) + '\n');
  }
  out.commit();
}

}  // namespace tinylimb::cli
