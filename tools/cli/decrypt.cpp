#include <unordered_map>

#include <tinylimb/host/roster.hpp>

#include "layout_file.hpp"
#include "output.hpp"
#include "phe.hpp"
#include "progress.hpp"
#include "recognize.hpp"
#include "rejects.hpp"
#include "text.hpp"
#include "totals.hpp"

namespace tinylimb::cli {
namespace {

/// The cells round, sender and group.
class origin_cells {
 public:
  explicit origin_cells(const std::string& roster_path) {
    if (roster_path.empty()) return;
    roster_.emplace(source_of(input::open(roster_path)));
    for (uint32_t device = 1; device <= roster_->size(); ++device) {
      const auto [place, is_new] = devices_.emplace(host::sender_number(roster_->at(device).name), device);
      if (!is_new) place->second = 0;  // "7" and "007"
    }
  }

  std::string operator()(const host::received_message& sum) const {
    const metering::stamp& stamp = sum.header.stamp;
    std::string sender = stamp.has_sender ? std::to_string(stamp.sender) : std::string(sum.sender);
    std::string_view group = sum.group;
    if (const uint32_t device = device_of(sum); roster_ && device != 0) {
      sender = roster_->at(device).name;
      group = roster_->at(device).group;
    }
    return (sum.header.spans_rounds ? "" : std::to_string(stamp.round)) + ',' + csv_cell(sender) + ',' +
           csv_cell(group) + ',';
  }

 private:
  uint32_t device_of(const host::received_message& sum) const {
    if (!sum.header.stamp.has_sender) return roster_ ? roster_->find(sum.sender).value_or(0) : 0;
    const auto found = devices_.find(sum.header.stamp.sender);
    return found != devices_.end() ? found->second : 0;
  }

  std::optional<host::roster> roster_;
  std::unordered_map<uint64_t, uint32_t> devices_;  // by a plain message's sender
};

void write_totals(output& out, const host::message_codec& codec, input in, const options& given) {
  const origin_cells origin(given.roster);
  out.write(totals_header(codec.layout(), given.origin));
  const uint64_t total_bytes = size_of(given.file);
  host::decryption_plan plan{given.threads, total_bytes / codec.message_size()};
  plan.table_bytes = given.table_bytes.value_or(plan.table_bytes);
  progress meter("decrypted", total_bytes);
  uint64_t done = 0;
  const auto write_row = [&](const host::received_message& sum, const std::vector<int64_t>& totals) {
    out.write((given.origin ? origin(sum) : "") + totals_row(codec.layout(), sum.header.count, totals));
    ++done;
    meter.show(done, sum.offset);
  };
  host::message_reader reader(source_of(std::move(in)));
  rejects bad(given.skip_bad, false);
  plan.on_refusal = [&](const refusal& cause) {
    meter.erase();
    if (given.skip_bad) return bad.take(cause);
    const bool has_company = done != 0 || total_bytes >= 2 * codec.message_size();
    throw refusal(cause.what() + std::string(has_company ? "; --skip-bad lets the others through" : ""));
  };
  codec.decrypt_each(reader, write_row, plan);
  meter.erase();
  bad.summarize(done, "decrypted");
  if (done == 0) throw refusal("no message could be decrypted");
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
