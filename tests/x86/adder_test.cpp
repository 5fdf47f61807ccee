// The host adder, which checks signatures and adds rows of points in lanes.
#include "support/catch.hpp"
#include "support/random.hpp"
#include "tinylimb/host/roster.hpp"

namespace tl = tinylimb;
namespace host = tl::host;

TEST_CASE("among signed messages in lanes, only the forged one and the repeat are refused") {
  test::seeded_random random;
  host::ec_key key;
  REQUIRE(key.generate(*host::ec_curve::named("P-256"), random) == tl::status::ok);
  const host::layout layout({{"Wh", 0, 0, 50}, {"net", 0, -50, 0}}, 40);
  const host::message_codec codec(key, layout);
  std::vector<host::applicant> meters(35);
  for (size_t i = 0; i < meters.size(); ++i) meters[i].name = std::to_string(i);
  const host::enrolment street = host::enrol(host::roster(tl::metering::authentication::signature), meters);

  constexpr int64_t forged = 13, repeated = 20;
  std::vector<uint8_t> inbox;
  for (int64_t i = 0; i < 35; ++i) {
    std::vector<uint8_t> message = street.devices[static_cast<size_t>(i)].encrypt(codec, {i, -1}, 7);
    if (i == forged) message.back() ^= 1;
    for (int copies = i == repeated ? 2 : 1; copies > 0; --copies)
      inbox.insert(inbox.end(), message.begin(), message.end());
  }

  host::message_reader reader(host::message_source::memory(inbox.data(), inbox.size()));
  host::roster_sum sum(key, layout, street.roster, 7);
  std::vector<tl::status> refused;
  host::adding_plan plan;
  plan.on_refusal = [&](const host::refusal& cause) { refused.push_back(cause.code()); };
  sum.add_all(reader, plan);
  CHECK(refused == std::vector{tl::status::forged_message, tl::status::repeated_message});
  CHECK(sum.missing().size() == 1);
  const std::vector<uint8_t> total = sum.message();
  CHECK(codec.decrypt(total.data(), total.size()) == std::vector<int64_t>{34 * 35 / 2 - forged, -34});
}
