// The host's threads, for ThreadSanitizer: the adder's own, and a caller's that share a key and a codec.
#include <cstdio>
#include <future>

#include <tinylimb/host/metering.hpp>

namespace {

namespace tl = tinylimb;
namespace host = tinylimb::host;
using bytes = std::vector<uint8_t>;

constexpr unsigned threads = 4;

void check(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

host::message_reader reader_of(const bytes& file) {
  return host::message_reader(host::message_source::memory(file.data(), file.size()));
}

/// Each of `rows` meters reads 1.
bytes encrypt_rows(const host::message_codec& codec, uint64_t rows) {
  bytes file;
  uint64_t sender = 0;
  const auto next = [&](std::vector<int64_t>& readings, tl::metering::stamp& stamp) {
    readings = {1};
    stamp = {7, sender};
    return sender++ < rows;
  };
  codec.encrypt_all(
      next, [&](const bytes& one) { file.insert(file.end(), one.begin(), one.end()); }, threads);
  return file;
}

template <class Key>
void share(const Key& key) {
  const host::message_codec codec(key, {{{"Wh", 0, 0, 3}}, 10000});
  const auto use = [&] {
    const bytes file = encrypt_rows(codec, 9);
    auto reader = reader_of(file);
    int64_t seen = 0;
    codec.decrypt_all(reader, [&](const auto&, const auto& totals) { seen += totals[0]; }, {threads});
    host::message_sum sum(key);
    sum.add(file.data(), codec.message_size());
    const bytes total = sum.message();
    return seen + codec.decrypt(total.data(), total.size(), {2})[0];
  };
  std::future<int64_t> results[threads];
  for (auto& each : results) each = std::async(std::launch::async, use);
  for (auto& each : results) check(each.get() == 10, "threads that share a codec");
}

/// Several batches, with repeats and damage between them.
void add_in_batches(const host::paillier_key& key) {
  const host::message_codec codec(key, {{{"Wh", 0, 0, 3}}, 10000});
  bytes file = encrypt_rows(codec, 2500);
  const bytes again = file;
  file.push_back(0);
  file.insert(file.end(), again.begin(), again.end());
  for (const bool skipping : {true, false}) {
    uint64_t refused = 0, shown = 0;
    host::adding_plan plan{threads};
    plan.on_progress = [&](uint64_t messages, uint64_t) { shown = messages; };
    if (skipping) plan.on_refusal = [&](const host::refusal&) { ++refused; };
    auto reader = reader_of(skipping ? file : again);
    host::message_sum sum(key);
    if (!skipping) sum.add(&again[1500 * codec.message_size()], codec.message_size());
    try {
      check(sum.add_all(reader, plan) == 2500 && shown == 2500 && refused == 2501, "the adder's counts");
    } catch (const host::refusal& cause) {
      check(!skipping && cause.code() == tl::status::repeated_message, "the refusal");
    }
    const bytes total = sum.message();
    check(codec.decrypt(total.data(), total.size())[0] == (skipping ? 2500 : 1501), "the total");
  }
}

}  // namespace

int main() try {
  host::system_random random;
  host::paillier_key paillier;
  host::ec_key curve;
  check(paillier.generate(128, true, random) == tl::status::ok, "a Paillier key");
  check(curve.generate(*host::ec_curve::named("secp112r1"), random) == tl::status::ok, "a curve key");
  share(paillier);
  share(curve);
  add_in_batches(paillier);
} catch (const std::exception& cause) {
  std::fprintf(stderr, "wrong: %s\n", cause.what());
  return 1;
}
