// Frozen with release 1.1: do not edit. Enrolling, and the root's sum, on the host.
#include <fstream>

#include <tinylimb/host/key_files.hpp>
#include <tinylimb/host/roster.hpp>

#include "../check.hpp"

namespace {

namespace host = tl::host;
using bytes = std::vector<uint8_t>;

bytes stored(const char* name) {
  std::ifstream file(name, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace

int main() {
  const bytes pem = stored("own.key"), record = stored("signature/own.device");
  const auto key = std::get<host::ec_key>(host::read_key_file(std::string(pem.begin(), pem.end())));
  const host::layout layout({{"Wh", 0, 0, 50}}, 10);
  const host::message_codec codec(key, layout);
  const host::roster old(host::message_source::file("signature/roster"));
  const host::roster::entry a = old.at(old.find("a").value_or(0));
  CHECK(a.name == "a" && a.group == "north" && old.at(a.relay).meters == 2);
  CHECK(old.kind() == tl::metering::authentication::signature && old.file() == stored("signature/roster"));

  const host::enrolment more = host::enrol(old, {{"e"}, {"f", "south", "pole", std::nullopt}});
  CHECK(more.roster.size() == old.size() + 2 && more.relay_headers.count(a.relay) == 1);
  CHECK(more.devices[0].number() == old.size() + 1 && more.devices[0].record().size() == 120);
  CHECK(host::roster(tl::metering::authentication::tag).size() == 0);

  host::device own(record.data(), record.size());
  own.sign_with(key);
  own.require_meter();
  host::roster_sum first(key, layout, old, 7), second(key, layout, more.roster, 7);
  const bytes message = own.encrypt(codec, {20}, 7);
  first.add(message.data(), message.size());
  const bytes so_far = first.message();
  second.add_sum(so_far.data(), so_far.size());

  bytes inbox;
  size_t next = 0;
  host::encrypt_all(
      codec,
      [&]() -> std::optional<host::report> {
        if (next == 2) return std::nullopt;
        return host::report{more.devices[next++], {3}, 7};
      },
      [&](const bytes& one) { inbox.insert(inbox.end(), one.begin(), one.end()); }, 2);
  const auto source = host::message_source::memory(inbox.data(), inbox.size());
  host::message_reader reader(source);
  CHECK(host::message_reader(source).next().value_or(host::received_message{}).form ==
        host::message_form::with_signature);
  host::adding_plan plan;
  plan.on_refusal = [](const host::refusal& cause) { CHECK(cause.code() == tl::status::misrouted_message); };
  CHECK(second.add_all(reader, plan) == 1 && second.missing().size() == 2);
  const bytes total = second.message();
  CHECK(codec.decrypt(total.data(), total.size()).at(0) == 23);
}
