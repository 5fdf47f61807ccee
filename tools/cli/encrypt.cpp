#include <tinylimb/detail/host/aggregate/pipeline.hpp>

#include "layout_file.hpp"
#include "output.hpp"
#include "phe.hpp"
#include "progress.hpp"
#include "readings.hpp"

namespace tinylimb::cli {
namespace {

struct encryption {
  const host::message_codec& codec;
  input& in;
  reading_source source;
  output& out;
  progress meter;
  uint64_t done = 0;
};

class encryptor {
 public:
  explicit encryptor(encryption& job) : job_(job) {}

  bool read() {
    constexpr size_t batch_rows = 4;
    rows_.clear();
    for (row_of_readings row; rows_.size() < batch_rows && job_.source.next(row);) rows_.push_back(row);
    bytes_read_ = job_.in.offset();
    return rows_.size() == batch_rows;
  }

  void work() {
    messages_.clear();
    for (const row_of_readings& row : rows_)
      messages_ += text_of(job_.codec.encrypt(row.readings, row.stamp));
  }

  void commit() {
    job_.out.write(messages_);
    job_.meter.show(job_.done += rows_.size(), bytes_read_);
  }

  void finish() {}

 private:
  encryption& job_;
  std::vector<row_of_readings> rows_;
  std::string messages_;
  uint64_t bytes_read_ = 0;
};

void encrypt_number(const options& given) {
  if (!given.value) throw usage_error("--format phe needs --value");
  if (!given.file.empty() || !given.layout.empty() || given.round || given.sender) {
    throw usage_error("--format phe takes one --value, and no CSV, --layout, --round or --sender");
  }
  const std::string text = phe_encrypt(key_file(given.key), *given.value, given.exponent);
  output(given.output).commit(text);
}

}  // namespace

void run_encrypt(const options& given) {
  if (given.format == "phe") return encrypt_number(given);
  if (given.value || given.exponent) throw usage_error("--value and --exponent go with --format phe");
  if (given.layout.empty() || given.file.empty()) throw usage_error("--layout and a CSV file are required");

  const key_file key(given.key);
  const host::message_codec codec = read_codec(given.layout, key.for_sums());
  key.warn_if_weak();
  input in = input::open(given.file);
  output out(given.output);
  out.expect_binary();
  within(in, [&] {
    encryption job{codec, in, {in, codec.layout(), given}, out, {"encrypted", size_of(given.file)}};
    std::vector<encryptor> workers(given.threads, encryptor(job));
    detail::pipeline<encryptor>::run(workers);
    if (job.done == 0) throw refusal("there is no row of readings below the header");
  });
  out.commit();
}

}  // namespace tinylimb::cli
