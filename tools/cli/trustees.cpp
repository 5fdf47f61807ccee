// split, approve and combine.
#include <sys/stat.h>
#include <unistd.h>

#include <tinylimb/host/trustees.hpp>

#include "key.hpp"
#include "layout_file.hpp"
#include "output.hpp"
#include "progress.hpp"
#include "recognize.hpp"
#include "rejects.hpp"
#include "totals.hpp"

namespace tinylimb::cli {
namespace {

/// Files that appear together or not at all, and never in place of others.
class new_files {
 public:
  void add(std::string path, std::string contents, output::secrecy kind) {
    if (struct stat there = {}; lstat(path.c_str(), &there) == 0)
      throw usage_error(path + ": exists already, and a committee's files are never written over");
    files_.push_back({std::move(path), std::move(contents), kind});
  }

  void commit() const {
    size_t done = 0;
    try {
      for (; done < files_.size(); ++done)
        output(files_[done].path, files_[done].kind).commit(files_[done].contents);
    } catch (...) {
      while (done != 0) unlink(files_[--done].path.c_str());
      throw;
    }
  }

 private:
  struct file {
    std::string path, contents;
    output::secrecy kind;
  };
  std::vector<file> files_;
};

std::string promise(const host::committee_rules& rules) {
  const unsigned corrupt = rules.tolerated();
  return "Any " + std::to_string(rules.quorum) + " of the " + std::to_string(rules.trustees) +
         " trustees can open a sum of " + std::to_string(rules.min_count) + " meters or more.\n" +
         "Only one sum opens for each round and group, while at most " + std::to_string(corrupt) +
         (corrupt == 1 ? " trustee is" : " trustees are") + " corrupt.\n" +
         "Give each trustee its share and its journal, and then destroy the private key.\n";
}

template <class Read>
auto read_json_file(const std::string& path, const std::string& what, const Read& read) {
  input in = input::open(path);
  return within(in, [&] {
    if (recognize(in) != file_kind::json) throw refusal("not " + what + ", which `tinylimb split` writes");
    return read(in.peek(host::max_json_file_size + 1));
  });
}

}  // namespace

void run_split(const options& given) {
  const host::committee_rules rules{given.trustees, given.quorum, given.min_count};
  blaming("--quorum", status::invalid_argument, [&] { rules.check(); });
  if (is_standard_output(given.output)) throw usage_error("-o names the folder for the committee's files");
  const key_file key(given.key);
  key.require_private();
  host::system_random random;
  const auto shares = located([&] { return key.name(); }, [&] { return host::split(*key, rules, random); });

  new_files files;
  for (const host::key_share& share : shares) {
    const std::string stem = given.output + "/" + std::to_string(share.number());
    files.add(stem + ".share", host::write_share(share), output::secret);
    files.add(stem + ".journal", std::string(text_of(host::empty_journal(share))), output::secret);
  }
  files.add(given.output + "/committee.json", host::write_committee(shares[0].committee()), output::open);
  if (mkdir(given.output.c_str(), 0777) != 0 && errno != EEXIST) throw_system_error(given.output, "create");
  files.commit();
  key.warn_if_weak();
  if (rules.min_count == 1) warn("with --min-count 1 the trustees will open a single household");
  output("-").commit(promise(rules));
}

void run_approve(const options& given) {
  const host::key_share share = read_json_file(given.key, "a trustee's share", host::read_share);
  const host::layout layout = read_codec(given.layout, share.committee().key()).layout();
  host::approval trustee(share, layout, host::roster(source_at(given.roster)), given.round.value_or(0),
                         given.journal);
  output out(given.output);
  out.expect_binary();

  uint64_t total_bytes = 0;
  std::vector<host::message_source> sources;
  for (const std::string& path : given.files) {
    total_bytes += size_of(path);
    sources.push_back(source_at(path));
  }
  progress meter("checked", total_bytes);
  rejects bad(given.skip_bad, false);
  host::adding_plan plan{given.threads};
  plan.on_progress = [&](uint64_t messages, uint64_t bytes) { meter.show(messages, bytes); };
  if (given.skip_bad) plan.on_refusal = [&](const refusal& cause) { meter.erase(), bad.take(cause); };
  host::message_reader reader(std::move(sources));
  const uint64_t added = trustee.add_all(reader, plan);
  meter.erase();
  bad.summarize(added);
  out.commit(text_of(trustee.approve(plan)));
}

void run_combine(const options& given) {
  const host::committee committee = read_json_file(given.key, "a committee", host::read_committee);
  const host::layout layout = read_codec(given.layout, committee.key()).layout();
  output out(given.output);
  host::combiner parts(committee, layout, [](const refusal& cause) { warn(cause.what()); });
  for (const std::string& path : given.files) parts.add_all(source_at(path), given.threads);

  rejects bad(given.skip_bad, false);
  host::decryption_plan plan;
  plan.table_bytes = given.table_bytes.value_or(plan.table_bytes);
  plan.on_refusal = [&](const refusal& cause) { bad.take(cause); };
  const std::vector<host::opened_sum> sums = parts.open(plan);
  bad.summarize(sums.size(), "opened");
  out.write(totals_header(layout, given.origin));
  for (const host::opened_sum& sum : sums) {
    const std::string origin = std::to_string(sum.round) + ",," + csv_cell(sum.group) + ',';
    out.write((given.origin ? origin : "") + totals_row(layout, sum.count, sum.totals));
  }
  out.commit();
}

}  // namespace tinylimb::cli
