// Frozen with release 1.1: do not edit. A meter and a relay, from the records and headers that the release
// made.
#include <tinylimb/authenticated.hpp>
#include <tinylimb/hash.hpp>

#include "../check.hpp"
#include "stored/tag/pole.hpp"
#include "stored/utility.hpp"
namespace with_signatures {
#include "stored/signature/pole.hpp"
}

namespace {

namespace metering = tl::metering;
using metering::authentication;

struct storage {
  explicit storage(const char* name) : record() { CHECK(read_stored(name, record, sizeof record) == 120); }
  bool read(uint8_t slot, uint8_t* out, size_t size) {
    return memcpy(out, record + slot * size, size) != nullptr;
  }
  bool write(uint8_t slot, const uint8_t* in, size_t size) {
    return memcpy(record + slot * size, in, size) != nullptr;
  }

  uint8_t record[metering::device_record_size];
};

tl::shared_workspace<utility_workspace, tl::ecdsa::workspace<tl::p256>> scratch;

// The message of meter a is stored, and that of b is made anew.
template <authentication Kind, class Children>
void relay_a_round(const Children& senders, const char* sent_by_a, const char* record_of_b,
                   const char* record_of_pole) {
  storage of_b(record_of_b), of_pole(record_of_pole);
  metering::device<storage> b(of_b), pole(of_pole);
  metering::authenticated<utility_message, Kind> message;
  metering::relay<utility_type, utility_message, children_count> sum;
  metering::relay_workspace<utility_type, utility_message> least;
  metering::relay_workspace<utility_type, utility_message, tl::compact> smaller;
  OK(metering::start(sum, utility, utility_layout, 7, least));
  OK(metering::start(sum, utility, utility_layout, 7, smaller));
  CHECK(read_stored(sent_by_a, message.data(), message.capacity()) == message.size());
  OK(metering::add(sum, senders, message.data(), message.size(), scratch));
  CHECK(message.prefix_size() == 6 && sum.count() == 1 && !sum.has_all());
  CHECK(metering::add(sum, senders, message.data(), message.size(), scratch) == tl::status::repeated_message);

  const int16_t readings[] = {40, 241};
  OK(b.start());
  OK(metering::encrypt(message, utility, utility_layout, readings, 7, b, scratch));
  OK(metering::encrypt(message, utility, utility_layout, readings, 7, b, random_source(), scratch));
  OK(metering::add(sum, senders, message.data(), message.size(), scratch));
  message.data()[20] ^= 1;
  CHECK(metering::add(sum, senders, message.data(), message.size(), scratch) == tl::status::forged_message);
  OK(metering::finish(message, sum, pole, scratch));
  CHECK(sum.count() == 2 && sum.has_all() && message.size() != 0);
  CHECK(metering::add(sum, senders, message.data(), message.size(), scratch) == tl::status::unknown_sender);
}

void with_blinders_and_an_own_key() {
  storage of_b("tag/b.device"), of_own("signature/own.device");
  metering::device<storage> b(of_b), own(of_own);
  const int16_t readings[] = {40, 241};
  utility_blinder blinder;
  metering::authenticated<utility_message> tagged;
  OK(tl::elgamal::prepare(blinder, utility, b, scratch));
  OK(metering::encrypt(tagged, utility, utility_layout, readings, 7, b, blinder, scratch));
  CHECK(tagged.size() == 119);

  const uint8_t scalar[32] = {1};
  tl::ec::private_key<tl::p256> key;
  OK(tl::ec::load(key, scalar, sizeof scalar, scratch));
  own.sign_with(key);
  metering::authenticated<utility_message, authentication::signature> with_signature;
  OK(metering::encrypt(with_signature, utility, utility_layout, readings, 7, own, scratch));
}

void cmac() {
  const uint8_t key[tl::aes_cmac::key_size] = {};
  uint8_t tag[tl::aes_cmac::tag_size];
  tl::aes_cmac mac(key);
  mac.update("reading", 7);
  mac.finish(tag);
  mac.update("reading", 7);
  OK(mac.verify(tag, 8));
}

}  // namespace

int main() {
  relay_a_round<authentication::tag>(children, "tag/a.message", "tag/b.device", "tag/pole.device");
  relay_a_round<authentication::signature>(with_signatures::children, "signature/a.message",
                                           "signature/b.device", "signature/pole.device");
  with_blinders_and_an_own_key();
  cmac();
}
