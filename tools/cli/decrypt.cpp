#include <tinylimb/detail/host/aggregate/pipeline.hpp>

#include "layout_file.hpp"
#include "message_stream.hpp"
#include "output.hpp"
#include "phe.hpp"
#include "progress.hpp"
#include "recognize.hpp"
#include "text.hpp"

namespace tinylimb::cli {
namespace {

struct decryption {
  const host::message_codec& codec;
  message_stream stream;
  output& out;
  progress meter;
  host::decryption_plan plan;
  uint64_t done = 0;
};

class decryptor {
 public:
  explicit decryptor(decryption& job) : job_(job) {}

  bool read() {
    const bool more = job_.stream.read(batch_, 1);
    alone_ = !more && batch_.entries[0].number == 1;
    return more;
  }

  void work() {
    const message_batch::entry& message = batch_.entries[0];
    job_.stream.require_sound(message);
    host::decryption_plan plan = job_.plan;
    if (!alone_) plan.threads = 1;
    const std::vector<int64_t> totals =
        located([&] { return job_.stream.place(message); },
                [&] { return job_.codec.decrypt(batch_.data(message), message.header.size, plan); });
    row_ = std::to_string(message.header.count);
    for (size_t i = 0; i < totals.size(); ++i) {
      row_ += ',' + host::format_fixed(totals[i], job_.codec.layout().fields()[i].decimals);
    }
    row_ += '\n';
  }

  void commit() {
    job_.out.write(row_);
    job_.meter.show(++job_.done, batch_.bytes_read);
  }

  void finish() {}

 private:
  decryption& job_;
  message_batch batch_;
  bool alone_ = false;  // the file's only message, which may have all the threads
  std::string row_;
};

void write_totals(output& out, const host::message_codec& codec, input in, const options& given) {
  std::string header = "count";
  for (const host::field& field : codec.layout().fields()) header += ',' + csv_cell(field.name);
  out.write(header + '\n');
  const uint64_t total_bytes = size_of(given.file);
  host::decryption_plan plan{given.threads, total_bytes / codec.message_size()};
  plan.table_bytes = given.table_bytes.value_or(plan.table_bytes);
  decryption job{codec, message_stream(std::move(in)), out, {"decrypted", total_bytes}, plan};
  std::vector<decryptor> workers(given.threads, decryptor(job));
  detail::pipeline<decryptor>::run(workers);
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
