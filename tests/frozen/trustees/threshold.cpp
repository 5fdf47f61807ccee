// Frozen with release 1.1: do not edit. host/threshold.hpp, host/trustees.hpp and their files.
// Its argument is where it may write a journal.
#include <fstream>
#include <tinylimb/host/files.hpp>
#include <tinylimb/host/trustees.hpp>

#include "../check.hpp"

namespace {

namespace host = tl::host;
using bytes = std::vector<uint8_t>;

std::string stored(const std::string& name) {
  std::ifstream file(name, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

template <class Step>
bool refuses(tl::status code, const Step& step) {
  try {
    step();
  } catch (const host::refusal& cause) {
    return cause.code() == code;
  }
  return false;
}

// Two ciphertexts, of 5 and 42.
template <class Key, class... Range>
auto open_with_two_of_three(const Key& key, Range... range) {
  const host::committee_rules rules{3, 2};
  rules.check();
  const std::vector<host::key_share> shares = host::split(key, rules, random_source());
  const host::committee all = host::read_committee(host::write_committee(shares[0].committee()));
  CHECK(all.id() == shares[2].committee().id() && !all.key().is_private() && all.rules().tolerated() == 0);

  bytes c(2 * key.ciphertext_size());
  OK(key.encrypt(c.data(), 5, random_source()));
  OK(key.encrypt(c.data() + key.ciphertext_size(), 42, random_source()));
  const bytes context = {1, 2};
  const host::key_share third = host::read_share(host::write_share(shares[2]));
  const host::decryption_part first = host::make_part(shares[0], c, context, random_source());
  const host::decryption_part last = host::make_part(third, c, context, random_source());
  const host::decryption_part stray = host::make_part(shares[1], c, {}, random_source());
  CHECK(third.number() == 3 && last[0] == 3);
  CHECK(host::is_right(first, all, c, context) && !host::is_right(stray, all, c, context));
  CHECK(refuses(tl::status::no_quorum,
                [&] { host::combine({first, first, stray}, all, c, context, range...); }));
  return host::combine({stray, last, first}, all, c, context, range...);
}

void approve_and_combine(const char* journal_path) {
  const host::key_share share = host::read_share(stored("paillier/2.share"));
  const host::layout layout = host::read_layout(stored("layout.json"));
  const host::roster roster(host::message_source::file("roster"));
  const bytes empty = host::empty_journal(share);
  std::ofstream(journal_path, std::ios::binary) << std::string(empty.begin(), empty.end());

  host::approval all(share, layout, roster, 7, journal_path), one(share, layout, roster, 7, journal_path);
  host::message_reader inbox(host::message_source::file("paillier/messages"));
  host::message_reader again(host::message_source::file("paillier/messages"));
  const host::received_message first = again.next().value_or(host::received_message{});
  one.add(first.data, first.header.size);
  CHECK(refuses(tl::status::not_approved, [&] { one.approve(); }) && all.add_all(inbox) == 3);
  const bytes part = all.approve(host::adding_plan{2});

  size_t wrong = 0;
  host::combiner parts(share.committee(), layout, [&](const host::refusal&) { ++wrong; });
  parts.add_all(host::message_source::memory(part.data(), part.size()));
  parts.add_all(host::message_source::file("paillier/1.part"), 2);
  parts.add_all(host::message_source::file("multi/1.part"));
  const host::opened_sum sum = parts.open().at(0);
  CHECK(wrong == 1 && sum.round == 7 && sum.group == "north" && sum.count == 3 && sum.totals.at(1) == 690);
  CHECK(host::recognize(stored(journal_path)) == host::file_kind::journal);
  CHECK(host::recognize(stored("paillier/1.part")) == host::file_kind::parts);
}

}  // namespace

int main(int, char** argv) {
  host::paillier_key paillier;
  host::elgamal_key curve;
  OK(paillier.generate(256, false, random_source()));
  OK(curve.generate(*host::ec_curve::named("secp160r1"), random_source()));
  const std::vector<host::paillier_plaintext> plaintexts = open_with_two_of_three(paillier);
  CHECK(plaintexts.at(0).magnitude.back() == 5 && plaintexts.at(1).magnitude.back() == 42);
  CHECK(open_with_two_of_three(curve, -10, 50) == std::vector<int64_t>{5, 42});
  approve_and_combine(argv[1]);
}
