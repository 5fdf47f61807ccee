// Products and powers, through integer<> and modular<>.
#include "integers.hpp"
#include "openssl.hpp"
#include "tinylimb/host/powers.hpp"

namespace bench {
namespace {

namespace tl = tinylimb;

template <size_t Bits, bool Square>
void product(const race& start) {
  constexpr size_t n = Bits / GMP_LIMB_BITS;
  test::seeded_random random;
  const mpz_class a = test::random_number(random, Bits), b = Square ? a : test::random_number(random, Bits);
  const tl::integer<Bits> our_a = to_ours<Bits>(a), our_b = to_ours<Bits>(b);
  const auto their_a = test::to_limbs<mp_limb_t>(a, n), their_b = test::to_limbs<mp_limb_t>(b, n);
  tl::integer<2 * Bits> ours;
  std::vector<mp_limb_t> theirs(2 * n);
  start({{"tinylimb", [&] { Square ? tl::square(ours, our_a) : tl::multiply(ours, our_a, our_b); }},
         {"gmp", [r = theirs.data(), x = their_a.data(), y = their_b.data()] {
            Square ? mpn_sqr(r, x, n) : mpn_mul_n(r, x, y, n);
          }}});
  expect(ours == to_ours<2 * Bits>(a * b) && test::from_limbs(theirs) == a * b, "the products agree");
}

// From an ordinary number to an ordinary number, with an exponent as long as the modulus.
template <size_t Bits>
void power(const race& start) {
  test::seeded_random random;
  const mpz_class top = test::power_of_two(Bits - 1);
  const mpz_class m = test::random_number(random, Bits) | top | 1,
                  e = test::random_number(random, Bits) | top;
  const mpz_class x = test::random_number(random, Bits) % m;

  const tl::odd_modulus<Bits> our_m(to_ours<Bits>(m));
  const tl::integer<Bits> our_x = to_ours<Bits>(x), our_e = to_ours<Bits>(e);
  tl::modular_workspace<Bits> scratch;
  tl::integer<Bits> ours;
  const auto our_power = [&] {
    tl::modular<Bits> value(our_x, our_m);
    expect_ok(tl::power(value, value, our_e, scratch));
    ours = value.value();
  };

  const auto ssl_m = to_openssl(m), ssl_x = to_openssl(x), ssl_e = to_openssl(e), by_openssl = to_openssl(0);
  const auto context = own(BN_CTX_new(), BN_CTX_free);
  const auto montgomery = own(BN_MONT_CTX_new(), BN_MONT_CTX_free);
  expect(BN_MONT_CTX_set(montgomery.get(), ssl_m.get(), context.get()) == 1, "BN_MONT_CTX_set");
  const auto openssl_power = [&] {
    BN_mod_exp_mont_consttime(by_openssl.get(), ssl_x.get(), ssl_e.get(), ssl_m.get(), context.get(),
                              montgomery.get());
  };

  mpz_class by_gmp;
  start({{"tinylimb", our_power},
         {"gmp", [&] { mpz_powm_sec(by_gmp.get_mpz_t(), x.get_mpz_t(), e.get_mpz_t(), m.get_mpz_t()); }},
         {"openssl", openssl_power}});
  expect(ours == to_ours<Bits>(by_gmp) && test::from_big_endian(bytes_of(by_openssl.get())) == by_gmp,
         "the powers agree");
}

// The same for a batch with one modulus.
template <size_t Bits>
void powers(const race& start) {
  test::seeded_random random;
  const mpz_class top = test::power_of_two(Bits - 1), m = test::random_number(random, Bits) | top | 1;
  const tl::odd_modulus<Bits> our_m(to_ours<Bits>(m));
  std::vector<mpz_class> x, e, theirs(batch_items);
  std::vector<tl::integer<Bits>> our_x, our_e, ours(batch_items);
  for (size_t i = 0; i < batch_items; ++i) {
    our_x.push_back(to_ours<Bits>(x.emplace_back(test::random_number(random, Bits) % m)));
    our_e.push_back(to_ours<Bits>(e.emplace_back(test::random_number(random, Bits) | top)));
  }
  const auto our_powers = [&] {
    std::vector<tl::modular<Bits>> values;
    values.reserve(batch_items);
    for (const auto& each : our_x) values.emplace_back(each, our_m);
    expect_ok(tl::power_batch(nullptr, values.data(), values.data(), our_e.data(), batch_items));
    for (size_t i = 0; i < batch_items; ++i) ours[i] = values[i].value();
  };
  const auto their_powers = [&] {
    for (size_t i = 0; i < batch_items; ++i)
      mpz_powm_sec(theirs[i].get_mpz_t(), x[i].get_mpz_t(), e[i].get_mpz_t(), m.get_mpz_t());
  };
  start({{"tinylimb", our_powers}, {"gmp", their_powers}}, batch_items);
  for (size_t i = 0; i < batch_items; ++i) expect(ours[i] == to_ours<Bits>(theirs[i]), "the powers agree");
}

}  // namespace

std::vector<contest> arithmetic_contests() {
  return {{"mul_256", product<256, false>},   {"mul_1024", product<1024, false>},
          {"mul_2048", product<2048, false>}, {"mul_4096", product<4096, false>},
          {"sqr_2048", product<2048, true>},  {"modexp_2048", power<2048>},
          {"modexp_2048_batch", powers<2048>}};
}

}  // namespace bench
