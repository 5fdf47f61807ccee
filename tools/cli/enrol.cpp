#include <filesystem>

#include "devices.hpp"
#include "key.hpp"
#include "output.hpp"
#include "table.hpp"

namespace tinylimb::cli {
namespace {

/// A SEC 1 point in hex, as a device gives it; a PEM key; or the name of a key's file.
host::ec_key parse_public_key(const std::string& cell) {
  if (cell.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos) {
    std::vector<uint8_t> point;
    for (size_t at = 0; at < cell.size(); at += 2)
      point.push_back(static_cast<uint8_t>(std::stoul(cell.substr(at, 2), nullptr, 16)));
    host::ec_key key;
    if (cell.size() % 2 != 0 || key.load_public(*host::ec_curve::named("P-256"), point) != status::ok)
      throw refusal(cite(cell) + " is not a point of P-256");
    return key;
  }
  const bool is_pem = cell.rfind("-----BEGIN", 0) == 0;
  if (!is_pem && size_of(cell) == 0)
    throw refusal(cite(cell) + " is neither a point in hex nor a key's file");
  const key_file key(is_pem ? input::from_memory("the cell", cell) : input::open(cell));
  const auto* const on_curve = (*key).as<host::ec_key>();
  if (on_curve == nullptr) throw refusal(key.name() + ": not a key on P-256");
  return on_curve->public_half();
}

std::vector<host::applicant> read_applicants(input& in, const options& given) {
  std::vector<std::string> expected;
  for (const auto* name : {&given.sender, &given.group, &given.relay, &given.public_key}) {
    if (*name) expected.push_back(**name);
  }
  table csv(in, given.table, expected);
  const auto column = [&](const std::optional<std::string>& name) {
    return name ? std::optional(csv.column(*name)) : std::nullopt;
  };
  const size_t sender = csv.column(expected[0]);
  const auto group = column(given.group), relay = column(given.relay), public_key = column(given.public_key);
  std::vector<host::applicant> applicants;
  for (csv_row row; csv.next(row);) {
    if (row.cells[sender].empty()) throw refusal(csv.place(row, sender) + ": the cell is empty");
    host::applicant one{row.cells[sender], group ? row.cells[*group] : "", relay ? row.cells[*relay] : ""};
    if (public_key && !row.cells[*public_key].empty()) {
      const size_t at = *public_key;
      one.public_key =
          located([&] { return csv.place(row, at); }, [&] { return parse_public_key(row.cells[at]); });
    }
    applicants.push_back(std::move(one));
  }
  if (applicants.empty()) throw refusal("there is no row of devices below the header");
  return applicants;
}

}  // namespace

void run_enrol(const options& given) {
  const bool tags = given.auth == "tag";
  const auto kind = tags ? metering::authentication::tag : metering::authentication::signature;
  if (tags && given.public_key) throw usage_error("--public-key goes with --auth signature");
  const host::roster old =
      given.roster.empty() ? host::roster(kind) : host::roster(source_of(input::open(given.roster)));
  if (old.kind() != kind) throw usage_error(given.roster + ": its devices do not have --auth " + given.auth);
  if (!is_standard_output(given.output) && std::filesystem::is_regular_file(given.output))
    throw usage_error(given.output + ": exists already, and a roster is never written over a file");

  input in = input::open(given.file);
  const host::enrolment made = within(in, [&] { return host::enrol(old, read_applicants(in, given)); });
  new_device_files files(given.devices);
  output out(given.output, tags ? output::secret : output::open);
  out.expect_binary();
  files.write(made, old.size());
  out.commit(text_of(made.roster.file()));
  files.commit();
}

}  // namespace tinylimb::cli
