// Readings into messages, under a key whose tables stay in flash: a fast Paillier key, or an EC-ElGamal one.
#include "probe.hpp"
// The probe's hooks come first.
#include <fixture.hpp>

enum class op : uint8_t { prepare, encrypt, encrypt_prepared };

namespace {

#ifdef PROBE_MULTI
namespace scheme = tl::elgamal;
#define PROBE_SIZE fixture_type::multi_curve
#elif PROBE_BITS > 256
namespace scheme = tl::paillier;
#define PROBE_SIZE PROBE_BITS
#else
namespace scheme = tl::elgamal;
#define PROBE_SIZE decltype(fixture)::key_type::curve
#endif

scheme::workspace<PROBE_SIZE, tl::PROBE_PRESET> scratch;
fixture_blinder blinders[fixture_ciphertexts];
fixture_message message;
int32_t readings[fixture_fields];

tl::status perform(op operation) {
  const tl::metering::stamp origin(7);
  if (operation == op::prepare) {
    for (auto& blinder : blinders) TINYLIMB_TRY(prepare(blinder, fixture, probe::rng, scratch));
    return tl::status::ok;
  }
  if (operation == op::encrypt)
    return encrypt(message, fixture, fixture_layout, readings, origin, probe::rng, scratch);
  return encrypt(message, fixture, fixture_layout, readings, origin, blinders, scratch);
}

}  // namespace

void probe::serve(uint8_t code) {
  const op operation = static_cast<op>(code);
  for (int32_t& reading : readings) reading = secret_number();
  call(scratch, [=] { return perform(operation); });
  result(message.data(), operation == op::prepare ? 0 : message.size());
}
