#include "devices.hpp"
#include "layout_file.hpp"
#include "output.hpp"
#include "phe.hpp"
#include "progress.hpp"
#include "readings.hpp"

namespace tinylimb::cli {
namespace {

void encrypt_number(const options& given) {
  if (!given.value) throw usage_error("--format phe needs --value");
  if (!given.file.empty() || !given.layout.empty() || given.round || given.sender || given.time ||
      !given.where.empty()) {
    throw usage_error(
        "--format phe takes one --value, and no CSV, --layout, --round, --sender, --time or --where");
  }
  const std::string text = phe_encrypt(key_file(given.key), *given.value, given.exponent);
  output(given.output).commit(text);
}

}  // namespace

void run_encrypt(const options& given) {
  if (given.format == "phe") return encrypt_number(given);
  if (given.value || given.exponent) throw usage_error("--value and --exponent go with --format phe");
  if (given.layout.empty() || given.file.empty()) throw usage_error("--layout and a CSV file are required");
  if (!given.devices.empty() && !given.round && !given.time)
    throw usage_error("--devices needs --round or --time");

  const key_file key(given.key);
  const host::message_codec codec = read_codec(given.layout, key.for_sums());
  key.warn_if_weak();
  input in = input::open(given.file);
  output out(given.output);
  out.expect_binary();
  within(in, [&] {
    reading_source source(in, codec.layout(), given);
    progress meter("encrypted", size_of(given.file));
    uint64_t rows = 0;
    const auto next = [&](row_of_readings& row) {
      if (!source.next(row)) return false;
      meter.show(++rows, in.offset());
      return true;
    };
    const auto write = [&](const std::vector<uint8_t>& message) { out.write(text_of(message)); };
    const auto next_plain = [&](std::vector<int64_t>& readings, metering::stamp& stamp) {
      row_of_readings row;
      if (!next(row)) return false;
      readings = std::move(row.readings);
      stamp = row.stamp;
      return true;
    };
    const auto next_report = [&]() -> std::optional<host::report> {
      row_of_readings row;
      if (!next(row)) return std::nullopt;
      return host::report{located([&] { return source.sender_place(); },
                                  [&] { return read_meter(given.devices, row.sender); }),
                          std::move(row.readings), row.stamp.round};
    };
    if (given.devices.empty()) {
      codec.encrypt_all(next_plain, write, given.threads);
    } else {
      host::encrypt_all(codec, next_report, write, given.threads);
    }
    meter.erase();
    if (source.missing() != 0) {
      std::fprintf(stderr, "tinylimb: encrypted %s, skipped %s with a missing reading\n",
                   std::to_string(rows).c_str(), std::to_string(source.missing()).c_str());
    }
  });
  out.commit();
}

}  // namespace tinylimb::cli
