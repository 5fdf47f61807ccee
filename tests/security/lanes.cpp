// Under Valgrind: the branches and addresses of the IFMA code, in its plain form. Fails if a result is wrong.
#include "undefined.hpp"
// The hook comes first.
#include <tinylimb/host/elgamal.hpp>
#include <tinylimb/host/paillier.hpp>
#include <tinylimb/host/powers.hpp>

namespace tl = tinylimb;
using tl::detail::x86_cpu;

namespace {

secret_random secrets;

void require(bool holds) {
  if (!holds) std::exit(1);
}
void require(tl::status outcome) { require(outcome == tl::status::ok); }

template <size_t Count>
struct readings {
  explicit readings(size_t size) : bytes(Count * size) {
    for (size_t i = 0; i < Count; ++i) c[i] = &bytes[i * size], values[i] = static_cast<int16_t>(i - 3);
    VALGRIND_MAKE_MEM_UNDEFINED(values, sizeof values);
  }

  std::vector<uint8_t> bytes;
  uint8_t* c[Count] = {};
  int16_t values[Count] = {};
};

// At the least sizes that the lanes take: 384 bits to encrypt, and 768 to decrypt.
void paillier(size_t bits, bool is_fast) {
  tl::host::paillier_key key;
  x86_cpu::allow_only(~x86_cpu::ifma);
  require(key.generate(bits, is_fast, secrets));
  x86_cpu::allow_only(~0U);
  readings<8> with(key.ciphertext_size());
  require(key.encrypt_batch(nullptr, with.c, with.values, 8, secrets));
  require(key.encrypt(with.c[0], with.values[0], secrets));
  require(key.multiply_plain_batch(nullptr, with.c, with.c, with.values, 8));
  int squares[5];
  require(key.decrypt_batch(nullptr, squares, with.c, 5));
  for (int i = 0; i < 5; ++i) require(tl::detail::declassify(squares[i]) == (i - 3) * (i - 3));
}

void numbers() {
  tl::integer<2048> a;
  secrets.fill(reinterpret_cast<uint8_t*>(&a), sizeof a);
  const tl::odd_modulus<2048> m(tl::integer<2048>(1000003U));
  std::vector<tl::modular<2048>> x(8, {a, m}), r(8);
  uint8_t e[8] = {3, 3, 3, 3, 3, 3, 3, 3};
  VALGRIND_MAKE_MEM_UNDEFINED(e, sizeof e);
  require(tl::power_batch(nullptr, r.data(), x.data(), e, 8));
  require(tl::detail::declassify(r[7] == x[7] * x[7] * x[7]));  // by the long product
}

void elgamal() {
  const tl::host::ec_curve& curve = *tl::host::ec_curve::named("P-256");
  tl::host::elgamal_key key;
  tl::host::elgamal_table table;
  require(key.generate(curve, secrets));
  require(table.build(curve, 100));
  readings<16> with(key.ciphertext_size());
  int64_t values[16];
  require(key.encrypt_batch(nullptr, with.c, with.values, 16, secrets));
  require(key.decrypt_batch(nullptr, values, with.c, 16, -50, 49, table));
  for (int i = 0; i < 16; ++i) require(values[i] == i - 3);
}

}  // namespace

int main() {
  require(x86_cpu::has_ifma());
  paillier(384, false);
  paillier(768, true);
  numbers();
  elgamal();
}
