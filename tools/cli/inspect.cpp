#include "layout_file.hpp"
#include "limits.hpp"
#include "message_stream.hpp"
#include "output.hpp"
#include "phe.hpp"
#include "recognize.hpp"
#include "table.hpp"

namespace tinylimb::cli {
namespace {

void list_messages(output& out, input in) {
  message_stream stream(std::move(in));
  message_batch batch;
  out.write("message,offset,bytes,version,scheme,key,layout,round,sender,count,max_count\n");
  for (bool more = true; more;) {
    more = stream.read(batch, 1024);
    for (const message_batch::entry& message : batch.entries) {
      stream.require_sound(message);
      const metering::summary& header = message.header;
      using std::to_string;
      out.write(to_string(message.number) + ',' + to_string(message.offset) + ',' + to_string(header.size) +
                ',' + to_string(detail::message_format::version) + ',' + detail::scheme_name(header.scheme) +
                ',' + detail::id_text(header.key_id) + ',' + detail::id_text(header.layout_id) + ',' +
                to_string(header.stamp.round) + (header.spans_rounds ? "+," : ",") +
                (header.stamp.has_sender ? to_string(header.stamp.sender) : "") + ',' +
                to_string(header.count) + ',' + to_string(header.max_count) + '\n');
    }
  }
}

std::string describe(const any_key& key) {
  const detail::cipher_pointer cipher = key.cipher();
  return (key.is_private() ? "private key: " : "public key: ") + key.description() +
         (cipher ? ", identifier " + detail::id_text(cipher->facts.key_id) : "");
}

std::string describe(const json& file) {
  if (file.find("fields") != nullptr) {
    const host::layout layout = parse_layout(file);
    return "layout: " + std::to_string(layout.fields().size()) + " fields, sums of up to " +
           std::to_string(layout.max_count()) + ", identifier " + detail::id_text(layout.id());
  }
  if (file.find("v") != nullptr) {
    return "python-paillier ciphertext: exponent " + std::to_string(parse_phe_ciphertext(file).exponent);
  }
  return describe(*parse_paillier_key(file));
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

void describe_file(output& out, input& in, file_kind kind, const table_options& hints) {
  if (kind == file_kind::text) return list_table(out, table(in, hints));
  if (kind == file_kind::seed) return out.write("seed record: secret, for one device\n");
  out.write(kind == file_kind::json ? describe(json::parse(read_text(in, limits::json_file_bytes, "JSON")))
                                    : describe(*parse_key(in)));
  out.write("\n");
}

}  // namespace

void run_inspect(const options& given) {
  input in = input::open(given.file);
  output out(given.output);
  const file_kind kind = recognize(in);
  if (kind == file_kind::messages || kind == file_kind::unknown) {
    list_messages(out, std::move(in));
  } else {
    within(in, [&] { describe_file(out, in, kind, given.table); });
  }
  out.commit();
}

}  // namespace tinylimb::cli
