// A meter and a relay with secret device keys. Signatures join in at 256 bits, where they share the curve.
#include "probe.hpp"
// The probe's hooks come first.
#include <fixture.hpp>
#include <tinylimb/authenticated.hpp>

enum class op : uint8_t { tag, relay, sign, prove };

namespace {

using tl::metering::authentication;

struct identity_storage {
  uint8_t slot[tl::seed_slot_size];

  bool read(uint8_t, uint8_t* to, size_t size) { return tl::detail::copy_bytes(to, slot, size), true; }
} storage;

using encrypting = tl::elgamal::workspace<fixture_type::multi_curve, tl::PROBE_PRESET>;
#if PROBE_BITS == 256
tl::shared_workspace<encrypting, tl::ecdsa::workspace<tl::p256, tl::PROBE_PRESET>> scratch;
#else
encrypting scratch;
#endif
tl::metering::device<identity_storage> device(storage);
constexpr uint32_t this_round = 7;

template <class Message>
void serve_meter() {
  static Message message;
  static int32_t readings[fixture_fields];
  for (int32_t& reading : readings) reading = probe::secret_number();
  probe::call(scratch, [] {
    return encrypt(message, fixture, fixture_layout, readings, this_round, device, probe::rng, scratch);
  });
  probe::result(message);
}

// The record of children is in RAM, so that each round can choose the child's key.
void serve_relay() {
  static tl::metering::relay<fixture_type, fixture_message, 1> sum;
  static tl::metering::authenticated<fixture_message> received, sent;
  static uint8_t children[16 + tl::aes_cmac::key_size];
  board::read(children, 16);
  probe::read_secret(children + 16, tl::aes_cmac::key_size);
  board::read(received.data(), received.prefix_size());
  board::read(received.data() + received.prefix_size(), received.size() - received.prefix_size());
  tl::detail::wipe(&sum, sizeof sum);
  tl::detail::wipe(sent.data(), sent.capacity());
  probe::call(scratch, [] {
    TINYLIMB_TRY(start(sum, fixture, fixture_layout, this_round, scratch));
    TINYLIMB_TRY(tl::detail::access::inside(sum).add<authentication::tag>(
        tl::detail::byte_source::ram(children), received.data(), received.size(), scratch));
    return finish(sent, sum, device, scratch);
  });
  probe::result(sent);
}

}  // namespace

void probe::serve(uint8_t code) {
  const op operation = static_cast<op>(code);
  read_secret(storage.slot, sizeof storage.slot);
  if (operation == op::tag) serve_meter<tl::metering::authenticated<fixture_message>>();
  if (operation == op::relay) serve_relay();
#if PROBE_BITS == 256
  if (operation == op::sign)
    serve_meter<tl::metering::authenticated<fixture_message, authentication::signature>>();
  if (operation == op::prove) serve_meter<tl::metering::proven<fixture_type, fixture_message>>();
#endif
}
