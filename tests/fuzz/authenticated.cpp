// Rosters, device records, and authenticated messages at the root and at a relay.
#include <tinylimb/host/roster.hpp>

#include "../support/random.hpp"
#include "fuzz.hpp"

namespace {

namespace tl = tinylimb;
namespace host = tl::host;
namespace detail = tl::detail;
using tl::status;
using tl::metering::authentication;
using bytes = std::vector<uint8_t>;

template <class Bytes>
std::string text_of(const Bytes& data) {
  return {data.begin(), data.end()};
}

host::roster roster_from(bytes file) {
  if (file.size() >= 64) {
    detail::put_big_endian(&file[detail::roster_format::at_size], static_cast<uint32_t>(file.size()));
    tl::hash(&file[file.size() - 32], file.data(), file.size() - 32);
  }
  return host::roster(host::message_source::memory(file.data(), file.size()));
}

const fuzz::target rosters(
    "rosters",
    [](std::string_view input) {
      const bytes file(input.begin(), input.end());
      fuzz::accepts([&] { FUZZ_REQUIRE(host::device(file.data(), file.size()).number() < 1U << 24); });
      std::optional<host::roster> roster;
      if (!fuzz::accepts([&] { roster = roster_from(file); })) return;
      std::vector<uint32_t> meters(roster->size() + 1);
      for (uint32_t number = 1; number <= roster->size(); ++number) {
        const host::roster::entry device = roster->at(number);
        FUZZ_REQUIRE(roster->find(device.name) == number);
        meters.at(device.relay) += std::max(device.meters, 1U);
      }
      for (uint32_t number = 1; number <= roster->size(); ++number)
        FUZZ_REQUIRE(roster->at(number).meters == meters[number]);
    },
    [] {
      fuzz::seeds made;
      for (const authentication kind : {authentication::tag, authentication::signature}) {
        const auto street =
            host::enrol(host::roster(kind), {{"a", "north", "b"}, {"b", "", "c"}, {"c"}, {"d"}});
        made.insert(made.end(), {text_of(street.roster.file()), text_of(street.devices[0].record())});
      }
      return made;
    });

using curve = tl::legacy::secp112r1;
constexpr uint32_t this_round = 5;
constexpr uint8_t senders = 3;
const host::layout one_field({{"day", 0, 0, 9}}, 2);

struct layout_record {
  static tl::flash_bytes locate() { return tl::flash_bytes::ram(detail::access::inside(one_field).data()); }
};

// Three meters, as a roster and as a relay's children. Meter i has a key of bytes that are all i.
struct street {
  street() {
    test::seeded_random random;
    FUZZ_REQUIRE(key.generate(*host::ec_curve::named("secp112r1"), random) == status::ok);
    bytes file = {0x9d, 'R', 1, 1};
    file.resize(detail::roster_format::header_bytes);
    file.back() = senders;
    for (uint8_t i = 1; i <= senders; ++i) {
      file.insert(file.end(), {0, 0, 0, 0, 0, 1, 0, 0});
      file.resize(file.size() + 17, i);
      children.insert(children.end(), {i, 0, 0, 0, 0, 0, 0, 0});
      children.resize(children.size() + 16, i);
    }
    file.resize(file.size() + 32);
    roster = roster_from(file);
    const bytes plain = host::message_codec(key, one_field).encrypt({4}, this_round);
    model = detail::parse_message(plain.data(), plain.size());
    body.assign(detail::body_of(plain.data()), &plain[plain.size() - 4]);
  }

  host::roster_sum new_sum() const { return {key, one_field, roster, this_round}; }
  host::roster_sums new_sums() const {
    return {key, one_field, roster, this_round, host::roster_sums::each::group};
  }

  // Gives each framed message its sender's tag, and a roster's sum its checksum, so that the fuzzer gets past
  // them.
  void reseal(bytes& file) const {
    detail::frame_header header{};
    for (size_t at = 0; file.size() - at >= detail::message_format::header_bytes; at += header.size) {
      if (header.read(&file[at]) != status::ok || header.size > file.size() - at) return;
      if (!header.is_sealed()) {
        detail::put_big_endian(&file[at + header.size - 4], detail::crc32(&file[at], header.size - 4));
        continue;
      }
      detail::message_context context{};
      context.set(model.scheme, model.key_id, model.layout_id);
      detail::progress unwatched;
      const detail::sealed_text text{context, {&file[at], header.sealed.covered()}};
      detail::require(text.tag(&file[at + text.message.size], bytes(16, uint8_t(header.sealed.sender)).data(),
                               unwatched));
    }
  }

  host::ec_key key;
  host::roster roster{authentication::tag};
  bytes children = {1, 8, 16, 0, 0, 0, 0, 0}, body;
  tl::metering::summary model{};
};

const street& the_street() {
  static const street made;
  return made;
}

// A relay takes exactly what the root would take from the same senders.
const fuzz::target authenticated(
    "authenticated",
    [](std::string_view input) {
      const street& at = the_street();
      const bool reseals = (fuzz::take_byte(input) & 1) == 0;
      bytes file(input.begin(), input.end());
      if (reseals) at.reseal(file);

      tl::elgamal::workspace<curve> scratch;
      tl::ec::public_key<curve> key;
      const bytes point = at.key.point();
      detail::require(tl::ec::load(key, point.data(), point.size(), scratch));
      tl::metering::relay<decltype(key), tl::metering::message<70>, senders> relay;
      detail::require(
          start(relay, key, tl::in_flash<tl::metering::layout<1>, layout_record>(), this_round, scratch));
      host::roster_sum root = at.new_sum();
      const auto offer = [&](const bytes& message) {
        const status outcome = detail::access::inside(relay).add<authentication::tag>(
            detail::byte_source::ram(at.children.data()), message.data(), message.size(), scratch);
        FUZZ_REQUIRE(fuzz::accepts([&] { root.add(message.data(), message.size()); }) ==
                     (outcome == status::ok));
      };
      constexpr size_t message_bytes = 50;
      offer(file);
      for (size_t from = 0; from + message_bytes <= file.size(); from += message_bytes)
        offer(bytes(&file[from], &file[from] + message_bytes));
      FUZZ_REQUIRE(root.missing().size() == senders - relay.count());

      // A stream finds those, and may find others between them.
      host::roster_sum lenient = at.new_sum();
      host::message_reader reader(host::message_source::memory(file.data(), file.size()));
      uint64_t added = 0;
      if (fuzz::accepts(
              [&] { added = lenient.add_all(reader, {1, std::nullopt, [](const host::refusal&) {}}); }))
        FUZZ_REQUIRE(added >= relay.count() && added <= 2 && lenient.missing().size() == senders - added);

      // Earlier sums give one group what they give the root, and senders are present only in a sum.
      host::roster_sum resumed = at.new_sum();
      host::roster_sums groups = at.new_sums();
      FUZZ_REQUIRE(fuzz::accepts([&] { resumed.add_sum(file.data(), file.size()); }) ==
                   fuzz::accepts([&] { groups.add_sum(file.data(), file.size()); }));
      FUZZ_REQUIRE(resumed.missing() == groups.missing());
      FUZZ_REQUIRE(fuzz::accepts([&] { resumed.message(); }) == (resumed.missing().size() < senders));
    },
    [] {
      const street& at = the_street();
      host::roster_sum sum = at.new_sum();
      std::string file = "0";
      for (uint8_t i = 1; i <= senders; ++i) {
        const bytes message =
            detail::authenticate(at.model, at.body.data(), authentication::tag, i, bytes(16, i).data());
        file += text_of(message);
        if (i == 2) sum.add(message.data(), message.size());
      }
      const bytes total = sum.message();
      fuzz::seeds made{file, "0" + text_of(total)};
      host::roster_sums groups = at.new_sums();
      groups.add_sum(total.data(), total.size());
      groups.for_each([&](const bytes& group) { made.push_back("0" + text_of(group)); });
      return made;
    });

}  // namespace
