// The rules of an enrolled meter and of a relay on a chip. Meters a and b are under `pole`, which is under
// `hub` beside c.
#include <cstring>
#include <fstream>
#include <tinylimb/authenticated.hpp>
#include <vector>

#include "frozen/authenticated/stored/utility.hpp"
#include "frozen/stored/paillier_fast.hpp"
#include "support/catch.hpp"
namespace tagged_pole {
#include "frozen/authenticated/stored/tag/pole.hpp"
}
namespace tagged_hub {
#include "frozen/authenticated/stored/tag/hub.hpp"
}
namespace signed_pole {
#include "frozen/authenticated/stored/signature/pole.hpp"
}

namespace {

namespace tl = tinylimb;
namespace metering = tl::metering;
using metering::authentication;
using tl::status;
using bytes = std::vector<uint8_t>;

constexpr uint32_t today = 7;
constexpr int16_t readings[] = {-15, 230};
tl::shared_workspace<utility_workspace, paillier_fast_workspace, tl::ecdsa::workspace<tl::p256>> scratch;

template <authentication Kind>
struct enrolled {
  explicit enrolled(const std::string& name) {
    std::ifstream file(STORED + std::string(Kind == authentication::tag ? "tag/" : "signature/") + name +
                       ".device");
    record.assign(std::istreambuf_iterator<char>(file), {});
  }

  bool read(uint8_t slot, uint8_t* out, size_t size) {
    return std::memcpy(out, &record.at(slot * size), size) != nullptr;
  }
  bool write(uint8_t slot, const uint8_t* in, size_t size) {
    return std::memcpy(&record.at(slot * size), in, size) != nullptr;
  }

  status encrypt(uint32_t in_round) {
    return metering::encrypt(message, utility, utility_layout, readings, in_round, device, scratch);
  }
  bytes report(uint32_t in_round = today) { return sent(encrypt(in_round), message); }

  template <class Message>
  static bytes sent(status outcome, const Message& made) {
    REQUIRE(outcome == status::ok);
    return {made.data(), made.data() + made.size()};
  }

  bytes record;
  metering::device<enrolled> device{*this};
  metering::authenticated<utility_message, Kind> message;
};
using tagger = enrolled<authentication::tag>;
using signer = enrolled<authentication::signature>;

template <class Children, class KeyType = utility_type, class Plain = utility_message>
struct station {
  station(const Children& of) : senders(of) {
    REQUIRE(start(sum, utility, utility_layout, today, scratch) == status::ok);
  }
  template <class Key, class Layout>
  station(const Children& of, const Key& key, const Layout& layout) : senders(of) {
    REQUIRE(start(sum, key, layout, today, scratch) == status::ok);
  }

  status add(const bytes& message) {
    return metering::add(sum, senders, message.data(), message.size(), room);
  }

  bytes forward() {
    metering::authenticated<Plain> out;
    tagger self("pole");
    return tagger::sent(finish(out, sum, self.device, room), out);
  }

  /// With a right tag, as a faulty child would send it.
  bytes retagged(bytes message, const char* name) const {
    tl::detail::progress unwatched;
    const tl::detail::sealed_text text{tl::detail::access::inside(sum).context,
                                       {message.data(), message.size() - 8}};
    REQUIRE(text.tag(&message[message.size() - 8], &tagger(name).record.at(84), unwatched) == status::ok);
    return message;
  }

  const Children& senders;
  metering::relay<KeyType, Plain, 2> sum;

 private:
  static constexpr bool has_signatures = std::is_same_v<const Children, decltype(signed_pole::children)>;
  static inline std::conditional_t<has_signatures, decltype(scratch),
                                   metering::relay_workspace<KeyType, Plain>>
      room;
};

template <class Station>
void refuses_every_change(Station relay, const bytes& message, unsigned flips) {
  const auto memory = [&] {
    const auto* const at = reinterpret_cast<const uint8_t*>(&relay.sum);
    return bytes(at, at + sizeof relay.sum);
  };
  const bytes before = memory();
  for (size_t at = 0; at < message.size(); ++at) {
    for (unsigned i = 0; i < flips; ++i) {
      bytes changed = message;
      changed[at] ^= uint8_t(1 + (at + i) % 255);
      REQUIRE(relay.add(changed) != status::ok);
    }
    REQUIRE(relay.add({message.data(), message.data() + at}) == status::invalid_length);
  }
  CHECK(memory() == before);
  CHECK(relay.add(message) == status::ok);
}

}  // namespace

TEST_CASE("a relay refuses a message with any byte changed or cut off, and stays as it was") {
  refuses_every_change(station(tagged_pole::children), tagger("a").report(), 255);
  refuses_every_change(station(signed_pole::children), signer("a").report(), 1);
  station pole(tagged_pole::children);
  REQUIRE(pole.add(tagger("a").report()) == status::ok);
  refuses_every_change(station(tagged_hub::children), pole.forward(), 8);
}

TEST_CASE("a relay takes each of its children once in its round") {
  station pole(tagged_pole::children);
  tagger a("a");
  tagger self("pole");
  const bytes yesterday = a.report(today - 1), first = a.report(), second = a.report();
  CHECK(pole.add(yesterday) == status::wrong_round);
  CHECK(pole.add(a.report(today + 1)) == status::wrong_round);
  CHECK(pole.add(tagger("c").report()) == status::unknown_sender);
  CHECK(pole.add(signer("a").report()) == status::forged_message);
  CHECK(pole.add(first) == status::ok);
  CHECK(start(pole.sum, utility, utility_layout, today, scratch) == status::ok);
  CHECK(start(pole.sum, utility, utility_layout, today - 1, scratch) == status::wrong_round);
  CHECK(pole.add(second) == status::repeated_message);

  CHECK(start(pole.sum, utility, utility_layout, today + 1, scratch) == status::ok);
  CHECK(finish(a.message, pole.sum, self.device, scratch) == status::invalid_ciphertext);
  CHECK(pole.add(first) == status::wrong_round);
  CHECK(pole.add(a.report(today + 1)) == status::ok);
  CHECK(finish(a.message, pole.sum, a.device, scratch) == status::invalid_key);
}

TEST_CASE("a relay counts as at most the meters under it") {
  station pole(tagged_pole::children);
  station hub(tagged_hub::children);
  REQUIRE(pole.add(tagger("a").report()) == status::ok);
  REQUIRE(pole.add(tagger("b").report()) == status::ok);
  bytes inflated = pole.forward(), from_a_meter = inflated;
  inflated.at(15) = 3;
  from_a_meter.at(11) = tagger("c").record.at(83);
  CHECK(hub.add(hub.retagged(inflated, "pole")) == status::too_many_additions);
  CHECK(hub.add(hub.retagged(from_a_meter, "c")) == status::too_many_additions);
  CHECK(hub.add(pole.forward()) == status::ok);
  CHECK(hub.add(tagger("c").report()) == status::ok);
  CHECK((hub.sum.has_all() && hub.sum.count() == 3));
}

TEST_CASE("a child's bad ciphertext spoils nothing, whether it comes first or later") {
  const auto check = [](auto troubled, const bytes& a, const bytes& b, size_t step) {
    auto calm = troubled;
    for (const auto& [message, name] : {std::pair(a, "a"), std::pair(b, "b")}) {
      for (size_t at = 12; at + 8 < message.size(); at += step) {
        bytes bad = message;
        std::fill_n(&bad[at], step, 0xff);
        CHECK(troubled.add(troubled.retagged(bad, name)) == status::invalid_ciphertext);
      }
      REQUIRE((troubled.add(message) == status::ok && calm.add(message) == status::ok));
      CHECK(troubled.forward() == calm.forward());
    }
  };
  check(station(tagged_pole::children), tagger("a").report(), tagger("b").report(), 33);

  const auto under_paillier = [](const char* name) {
    metering::authenticated<paillier_fast_message> out;
    tagger meter(name);
    return tagger::sent(
        encrypt(out, paillier_fast, paillier_fast_layout, readings, today, meter.device, scratch), out);
  };
  check(station<decltype(tagged_pole::children), paillier_fast_type, paillier_fast_message>(
            tagged_pole::children, paillier_fast, paillier_fast_layout),
        under_paillier("a"), under_paillier("b"), sizeof(paillier_fast_message) - 40);
}

TEST_CASE("a meter sends nothing for an earlier round, or from a record that is not its own kind") {
  tagger a("a");
  a.report();
  CHECK(a.encrypt(today - 1) == status::wrong_round);
  CHECK(a.message.size() == 0);
  for (size_t at = tl::seed_record_size; at < a.record.size(); ++at) {
    a.record[at] ^= 1;
    CHECK(a.encrypt(today) == status::not_enrolled);
    a.record[at] ^= 1;
  }
  a.record = signer("a").record;
  CHECK(a.encrypt(today) == status::invalid_key);
  CHECK(tagger("pole").encrypt(today) == status::invalid_key);
  CHECK(signer("own").encrypt(today) == status::invalid_key);
}
