// With 32-bit limbs a typed curve may reduce in another way than the run-time group that builds its table.
#include <tinylimb/host/elgamal.hpp>
#include <tinylimb/host/random.hpp>

int main() {
  namespace elgamal = tinylimb::elgamal;
  using curve = tinylimb::legacy::secp160r1;
  using tinylimb::status;
  tinylimb::host::system_random random;
  elgamal::private_key<curve> key;
  elgamal::ciphertext<curve> sealed;
  int64_t value = 0;
  const bool ok = elgamal::generate_key(key, random) == status::ok &&
                  elgamal::encrypt(sealed, key, 1234, random) == status::ok &&
                  elgamal::decrypt(value, key, sealed, 0, 9999) == status::ok;
  return ok && value == 1234 ? 0 : 1;
}
