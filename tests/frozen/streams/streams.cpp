// Frozen with release 1.1: do not edit. Streams of messages on the host, with the files that release 1.0
// made.
#include <fstream>
#include <sstream>

#include <tinylimb/host/key_files.hpp>
#include <tinylimb/host/metering.hpp>

#include "../check.hpp"

namespace {

namespace host = tl::host;
using host::message_source;
using numbers = std::vector<int64_t>;

std::string stored(const char* name) {
  std::ifstream file(name, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

void read_past_damage(const std::string& messages) {
  std::istringstream damaged("junk" + messages);
  host::message_reader reader(message_source::stream(damaged, "radio"));
  bool refused = false;
  try {
    reader.next();
  } catch (const host::refusal& cause) {
    refused = cause.code() == tl::status::damaged_message && strstr(cause.what(), "radio") != nullptr;
  }
  const host::received_message first = reader.next().value_or(host::received_message{});
  CHECK(refused && first.number == 2 && first.offset == 4 && first.version == 1);
  CHECK(first.header.stamp.round == 7 && memcmp(first.data, messages.data(), first.header.size) == 0);
  CHECK(reader.next() && !reader.next());
}

}  // namespace

int main() {
  const auto key = std::get<host::ec_key>(host::read_key_file(stored("curve.key")));
  const host::message_codec codec(key, {{{"power", 1, -50, 50}, {"volts", 0, 200, 260}}, 10});
  const std::string messages = stored("curve.messages");
  read_past_damage(messages);

  std::vector<uint8_t> fresh;
  uint64_t sender = 10;
  const auto next = [&](numbers& readings, tl::metering::stamp& stamp) {
    readings = {1, 200};
    stamp = {7, sender};
    return sender++ < 15;
  };
  codec.encrypt_all(
      next, [&](const std::vector<uint8_t>& one) { fresh.insert(fresh.end(), one.begin(), one.end()); }, 2);

  size_t sent = 0;
  const message_source trickle = {"again", [&](uint8_t* into, size_t) -> size_t {
                                    if (sent == messages.size()) return 0;
                                    *into = static_cast<uint8_t>(messages[sent++]);
                                    return 1;
                                  }};
  host::message_reader inbox({message_source::file("curve.messages"), trickle,
                              message_source::memory(fresh.data(), fresh.size(), "fresh")});
  uint64_t repeats = 0, added = 0, read = 0;
  host::adding_plan plan;
  plan.threads = 2;
  plan.round = 7;
  plan.on_refusal = [&](const host::refusal& cause) {
    repeats += cause.code() == tl::status::repeated_message;
  };
  plan.on_progress = [&](uint64_t so_far, uint64_t bytes) {
    added = so_far;
    read = bytes;
  };
  host::message_sum sum(key);
  CHECK(sum.add_all(inbox, plan) == 7 && sum.add_all(inbox) == 0);
  CHECK(repeats == 2 && added == 7 && read == 9 * codec.message_size());

  const std::vector<uint8_t> total = sum.message();
  host::message_reader sums(
      {message_source::memory(total.data(), total.size()), message_source::file("curve.sum")});
  numbers seen;
  codec.decrypt_all(sums, [&](const tl::metering::summary& header, const numbers& totals) {
    seen.insert(seen.end(), {header.count, totals[0], totals[1]});
  });
  CHECK(seen == numbers({7, 30, 1471, 2, 25, 471}));
}
