#include "layout_file.hpp"
#include "output.hpp"
#include "phe.hpp"
#include "progress.hpp"
#include "recognize.hpp"
#include "text.hpp"

namespace tinylimb::cli {
namespace {

void write_totals(output& out, const host::message_codec& codec, input in, const options& given) {
  std::string header = "count";
  for (const host::field& field : codec.layout().fields()) header += ',' + csv_cell(field.name);
  out.write(header + '\n');
  const uint64_t total_bytes = size_of(given.file);
  host::decryption_plan plan{given.threads, total_bytes / codec.message_size()};
  plan.table_bytes = given.table_bytes.value_or(plan.table_bytes);
  progress meter("decrypted", total_bytes);
  uint64_t done = 0;
  const auto write_row = [&](const metering::summary& message, const std::vector<int64_t>& totals) {
    std::string row = std::to_string(message.count);
    for (size_t i = 0; i < totals.size(); ++i)
      row += ',' + host::format_fixed(totals[i], codec.layout().fields()[i].decimals);
    out.write(row + '\n');
    ++done;
    meter.show(done, done * message.size);
  };
  host::message_reader reader(source_of(std::move(in)));
  codec.decrypt_all(reader, write_row, plan);
}

}  // namespace

void run_decrypt(const options& given) {
  const key_file key(given.key);
  key.require_private();
  input in = input::open(given.file);
  output out(given.output);
  const file_kind kind = recognize(in);
  if (kind == file_kind::json) return out.commit(phe_decrypt(key, in, given.threads) + '\n');
  if (given.layout.empty()) {
    if (kind == file_kind::messages) throw usage_error(in.name() + ": holds messages, which need --layout");
    throw refusal(in.name() + ": neither messages nor a python-paillier ciphertext");
  }
  write_totals(out, read_codec(given.layout, key.for_sums()), std::move(in), given);
  out.commit();
}

}  // namespace tinylimb::cli
