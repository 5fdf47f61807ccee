// Committees, shares and journals, and parts.
#include <sys/mman.h>

#include <tinylimb/host/files.hpp>
#include <tinylimb/host/trustees.hpp>

#include "../support/random.hpp"
#include "fuzz.hpp"

namespace {

namespace tl = tinylimb;
namespace host = tl::host;
namespace detail = tl::detail;
using bytes = std::vector<uint8_t>;

const host::layout committee_layout({{"day", 0, 0, 9}}, 2);

// A file in memory that has a path.
class scratch_file {
 public:
  explicit scratch_file(const bytes& contents) {
    FUZZ_REQUIRE(contents.empty() ||
                 write(descriptor_, contents.data(), contents.size()) == ssize_t(contents.size()));
  }
  scratch_file(const scratch_file&) = delete;
  ~scratch_file() { close(descriptor_); }
  std::string path() const { return "/proc/self/fd/" + std::to_string(descriptor_); }

 private:
  const int descriptor_ = memfd_create("journal", 0);
};

// Two trustees, and the part of each for one meter's reading of 4.
struct town {
  explicit town(const host::any_key& key) {
    test::seeded_random random;
    shares = host::split(key, {2, 2}, random);
    const auto street = host::enrol(host::roster(tl::metering::authentication::signature), {{"a", "north"}});
    const bytes message = street.devices[0].encrypt({key, committee_layout}, {4}, 5);
    for (const host::key_share& share : shares) {
      const scratch_file journal(host::empty_journal(share));
      host::approval trustee(share, committee_layout, street.roster, 5, journal.path());
      trustee.add(message.data(), message.size());
      parts.push_back(trustee.approve());
    }
  }

  std::vector<host::key_share> shares;
  std::vector<bytes> parts;
};

const std::vector<town>& towns() {
  static const std::vector<town> made = [] {
    test::seeded_random random;
    host::paillier_key paillier;
    host::ec_key curve;
    detail::require(paillier.generate(256, false, random));
    detail::require(curve.generate(*host::ec_curve::named("secp112r1"), random));
    return std::vector<town>{town(paillier), town(curve)};
  }();
  return made;
}

const fuzz::target trustee_files(
    "trustee_files",
    [](std::string_view input) {
      fuzz::accepts([&] { host::describe_file(input); });
      fuzz::accepts([&] {
        const host::committee read = host::read_committee(input);
        FUZZ_REQUIRE(host::read_committee(host::write_committee(read)).id() == read.id());
      });
      fuzz::accepts([&] {
        const host::key_share read = host::read_share(input);
        FUZZ_REQUIRE(read.number() >= 1 && read.number() <= read.committee().rules().trustees);
      });
      // A journal that opens keeps what it had, and gains the entry.
      const scratch_file file(bytes(input.begin(), input.end()));
      const auto open = [&] { return detail::journal_file(file.path(), towns()[0].shares[0]); };
      detail::journal_file::sums had;
      if (!fuzz::accepts([&] { had = open().read_round(0); })) return;
      open().append(0, {{{1}, {2}}});
      had[{1}] = {2};
      FUZZ_REQUIRE(open().read_round(0) == had);
    },
    [] {
      const bytes journal = host::empty_journal(towns()[0].shares[0]);
      fuzz::seeds made = {{journal.begin(), journal.end()}};
      for (const town& each : towns())
        made.insert(made.end(),
                    {host::write_share(each.shares[0]), host::write_committee(each.shares[0].committee())});
      return made;
    });

// Whatever comes before a quorum, the right total opens, and no other.
const fuzz::target trustee_parts(
    "trustee_parts",
    [](std::string_view input) {
      const town& at = towns()[fuzz::take_byte(input) & 1];
      host::combiner parts(at.shares[0].committee(), committee_layout, [](const host::refusal&) {});
      parts.add_all(
          host::message_source::memory(reinterpret_cast<const uint8_t*>(input.data()), input.size()));
      for (const bytes& part : at.parts)
        parts.add_all(host::message_source::memory(part.data(), part.size()));
      const std::vector<host::opened_sum> sums = parts.open();
      FUZZ_REQUIRE(sums.size() == 1 && sums[0].totals[0] == 4);
    },
    [] {
      fuzz::seeds made;
      for (const town& each : towns())
        made.push_back(std::to_string(made.size()) + std::string(each.parts[0].begin(), each.parts[0].end()));
      return made;
    });

}  // namespace
