// Frozen with release 1.1: do not edit. A meter's message with its proof, and a relay that takes it. It runs
// in
// ../authenticated/stored, and writes the messages of meters a and b: with an argument, under a key with one
// point.
#include <tinylimb/authenticated.hpp>

#include "../authenticated/stored/signature/pole.hpp"
#include "../authenticated/stored/utility.hpp"
#include "../check.hpp"
#include "../stored/curve_public.hpp"

namespace {

namespace metering = tl::metering;

struct storage {
  explicit storage(const char* name) { CHECK(read_stored(name, record, sizeof record) == sizeof record); }
  bool read(uint8_t slot, uint8_t* out, size_t size) {
    return memcpy(out, record + slot * size, size) != nullptr;
  }
  bool write(uint8_t slot, const uint8_t* in, size_t size) {
    return memcpy(record + slot * size, in, size) != nullptr;
  }

  uint8_t record[metering::device_record_size];
};

tl::shared_workspace<utility_workspace, curve_public_workspace, tl::ecdsa::workspace<tl::p256>> scratch;

}  // namespace

int main(int arguments, char**) {
  storage of_a("signature/a.device"), of_b("signature/b.device");
  metering::device<storage> a(of_a), b(of_b);
  const int16_t readings[] = {40, 241};
  if (arguments > 1) {
    metering::proven<curve_public_type, curve_public_message> pairs;
    for (unsigned i = 0; i < 2; ++i) {
      OK(metering::encrypt(pairs, curve_public, curve_public_layout, readings, 7, i == 0 ? a : b, scratch));
      fwrite(pairs.data(), 1, pairs.size(), stdout);
    }
    return 0;
  }
  metering::proven<utility_type, utility_message> messages[2];
  OK(metering::encrypt(messages[0], utility, utility_layout, readings, 7, a, scratch));
  OK(metering::encrypt(messages[1], utility, utility_layout, readings, 7, b, random_source(), scratch));

  metering::relay<utility_type, utility_message, children_count> sum;
  OK(metering::start(sum, utility, utility_layout, 7, scratch));
  for (const auto& message : messages) {
    CHECK(message.size() == 239 && message.size() <= message.capacity() && message.prefix_size() == 6);
    OK(metering::add(sum, children, message.data(), message.size(), scratch));
    fwrite(message.data(), 1, message.size(), stdout);
  }
}
