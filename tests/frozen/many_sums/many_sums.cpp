// Frozen with release 1.1: do not edit. Many sums in one pass, and weighted ones.
#include <fstream>

#include <tinylimb/host/key_files.hpp>
#include <tinylimb/host/roster.hpp>

#include "../check.hpp"

namespace {

namespace host = tl::host;
using bytes = std::vector<uint8_t>;
using host::message_source;

std::string stored(const char* name) {
  std::ifstream file(name, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

// "group sender total;" for each sum.
template <class Sums>
std::string opened(Sums& sums, const host::message_codec& codec) {
  bytes file = {'x'};
  sums.for_each([&](const bytes& message) { file.insert(file.end(), message.begin(), message.end()); });
  host::message_reader reader(message_source::memory(file.data(), file.size()));
  host::decryption_plan plan;
  int refused = 0;
  plan.on_refusal = [&](const host::refusal&) { ++refused; };
  std::string text;
  const auto take = [&](const host::received_message& sum, const std::vector<int64_t>& totals) {
    text += std::string(sum.group) + ' ' + std::string(sum.sender) + ' ' + std::to_string(totals[0]) + ';';
  };
  codec.decrypt_each(reader, take, plan);
  CHECK(refused == 1);
  return text;
}

}  // namespace

int main() {
  const auto key = std::get<host::ec_key>(host::read_key_file(stored("../../stored/curve.key")));
  const host::layout layout({{"Wh", 0, 0, 99}}, 50);
  const host::message_codec codec(key, layout);

  host::summing_rules rules;
  rules.each_round = false;
  rules.each_sender = true;
  rules.allowed = tl::metering::rounds::any;
  rules.weights = {{7, 3}, {8, 10}};
  host::message_sums bills(key, rules);
  const bytes first = codec.encrypt({5}, {7, 1}), second = codec.encrypt({2}, {8, 1});
  bills.add(first.data(), first.size());
  host::message_reader rest(message_source::memory(second.data(), second.size()));
  CHECK(bills.add_all(rest) == 1 && opened(bills, codec) == "  35;");

  const host::roster roster(message_source::file("roster"));
  host::roster_sums groups(key, layout, roster, 7, host::roster_sums::each::group);
  const std::string earlier = stored("groups.sum"), late = stored("c.message");
  groups.add_sum(reinterpret_cast<const uint8_t*>(earlier.data()), earlier.size());
  CHECK(groups.missing() == std::vector<uint32_t>{3});
  groups.add(reinterpret_cast<const uint8_t*>(late.data()), late.size());
  CHECK(opened(groups, codec) == "north  5;south  2;");

  host::roster_sums senders(key, layout, roster, 7, host::roster_sums::each::sender);
  host::message_reader inbox(message_source::file("c.message"));
  CHECK(senders.add_all(inbox) == 1 && opened(senders, codec) == " c 4;");
}
