// The rows of a whole meter and a relay, on the files of metering_fixture.py.
#include <tinylimb/authenticated.hpp>

#include <utility.hpp>

#include "../../examples/seed_storage.hpp"
#include "harness.hpp"

namespace tl = tinylimb;
using tl::status;

#ifndef WORKSPACE
#define WORKSPACE workspace
#endif
#ifndef PRESET
#define PRESET fast
#endif

namespace {

constexpr uint32_t this_round = 7;

seed_storage storage;
tl::metering::device<seed_storage> this_device(storage);
tl::metering::authenticated<utility_message> message;

void require(status outcome) {
  if (outcome != status::ok) board::exit(static_cast<uint8_t>(outcome));
}

void program_device() {
  for (uint8_t at = 0; at < tl::metering::device_record_size; ++at) {
    const uint8_t byte = board::get();
    board::storage_write(at, &byte, 1);
  }
  require(this_device.start());
}

}  // namespace

#ifdef ROLE_meter

namespace {

#ifdef SCHEME_paillier
tl::paillier::workspace<2048, tl::PRESET> scratch;
#else
tl::elgamal::WORKSPACE<tl::p256, tl::PRESET> scratch;
#endif
uint16_t readings[utility_fields];
#ifdef PREPARED
utility_blinder source;
#else
tl::metering::device<seed_storage>& source = this_device;
#endif

}  // namespace

void bench::prepare() {
  program_device();
  board::read(readings, sizeof readings);
#ifdef PREPARED
  require(tl::elgamal::prepare(source, utility, this_device, scratch));
#endif
}

bool bench::run() {
  return encrypt(message, utility, utility_layout, readings, this_round, this_device, source, scratch) ==
         status::ok;
}

#else

#include <devices/relay.hpp>

namespace {

tl::metering::relay_workspace<utility_type, utility_message, tl::PRESET> scratch;
tl::metering::relay<utility_type, utility_message, children_count> sum;

status take_next() {
  uint16_t size = 0;
  board::read(&size, sizeof size);
  board::read(message.data(), size);
  return add(sum, children, message.data(), size, scratch);
}

}  // namespace

// The first term is only copied, so it is not among those measured.
void bench::prepare() {
  program_device();
  require(start(sum, utility, utility_layout, this_round, scratch));
  require(take_next());
}

bool bench::run() {
  while (board::has_input()) {
    if (take_next() != status::ok) return false;
  }
  return true;
}

#endif

bool bench::check() {
#ifdef ROLE_relay
  require(finish(message, sum, this_device, scratch));
#endif
  board::write(message.data(), message.size());
  return true;
}
