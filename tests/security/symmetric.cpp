// Hashing with a secret key, and the random generators' state.
#include "probe.hpp"
// The probe's hooks come first.
#include <tinylimb/hash.hpp>
#include <tinylimb/random.hpp>

enum class op : uint8_t {
  sha256,
  hmac,
  hmac_verify,
  hkdf,
  cmac,
  drbg_start,
  drbg_fill,
  make_seed,
  device_start,
  device_fill
};

namespace {

struct ram_storage {
  uint8_t record[tl::seed_record_size];

  uint8_t* at(uint8_t slot) { return slot == 0 ? record : record + tl::seed_slot_size; }
  bool read(uint8_t slot, uint8_t* to, size_t size) {
    return tl::detail::copy_bytes(to, at(slot), size), true;
  }
  bool write(uint8_t slot, const uint8_t* from, size_t size) {
    return tl::detail::copy_bytes(at(slot), from, size), true;
  }
} storage;

tl::ctr_drbg drbg;
tl::device_random<ram_storage>* device;
uint8_t secret[32], message[32], out[32];

tl::status hash_secret() {
  tl::sha256 hasher;
  hasher.update(secret, sizeof secret);
  hasher.finish(out);
  return tl::status::ok;
}

tl::status authenticate(bool verify) {
  tl::hmac<> mac(secret, sizeof secret);
  mac.update(message, 16);
  if (verify) return mac.verify(message + 16, 16);
  mac.finish(out);
  return tl::status::ok;
}

tl::status cmac_of_secret() {
  tl::aes_cmac mac(secret);
  mac.update(message, sizeof message - 1);
  mac.finish(out);
  mac.update(message, sizeof message);
  mac.finish(out + mac.tag_size);
  return tl::status::ok;
}

tl::status filled(bool succeeded) { return succeeded ? tl::status::ok : tl::status::random_failed; }

tl::status perform(op operation) {
  if (operation == op::sha256) return hash_secret();
  if (operation == op::hmac || operation == op::hmac_verify)
    return authenticate(operation == op::hmac_verify);
  if (operation == op::hkdf)
    return tl::hkdf(out, sizeof out, secret, sizeof secret, message, 16, message + 16, 16);
  if (operation == op::cmac) return cmac_of_secret();
  if (operation == op::drbg_start) return drbg.start(secret, sizeof secret);
  if (operation == op::drbg_fill) return filled(drbg.fill(out, sizeof out));
  if (operation == op::make_seed) return tl::make_seed_record(storage.record, probe::rng);
  if (operation == op::device_start) return device->start();
  return filled(device->fill(out, sizeof out));
}

}  // namespace

void probe::serve(uint8_t code) {
  const op operation = static_cast<op>(code);
  tl::device_random<ram_storage> after_reset(storage);
  device = &after_reset;
  read_secret(secret, sizeof secret);
  read_secret(message, sizeof message);
  tl::detail::wipe(out, sizeof out);
  call([=] { return perform(operation); });
  device = nullptr;
  result(out, sizeof out);
}
