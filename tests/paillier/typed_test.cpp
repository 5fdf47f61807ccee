// paillier.hpp against textbook Paillier on GMP, at every limb width.
#include <algorithm>

#include "reference.hpp"
#include "support/catch.hpp"
#include "tinylimb/host/paillier.hpp"
#include "tinylimb/integer.hpp"

namespace tl = tinylimb;
namespace paillier = tl::paillier;
using namespace test;
using tl::status;
using tl::detail::access;

namespace {

constexpr size_t bits = 320;
using ciphertext = paillier::ciphertext<bits>;

// With no budget for windows, so that each workspace is as small as it may be and the arena's check bites.
template <class Limb>
struct small_chip : tl::detail::portable<Limb, small_chip<Limb>> {
  static constexpr bool has_cache = false;
  static constexpr size_t workspace_budget_bytes = 0;
  static constexpr size_t mul_cutoff_bits = 64, sqr_cutoff_bits = 64;
};
using bytes_fast = tl::detail::fast_on<small_chip<uint8_t>>;
using halfwords_fast = tl::detail::fast_on<small_chip<uint16_t>>;
using words_compact = tl::detail::compact_on<tl::detail::portable<uint32_t>>;

template <class Preset, tl::detail::paillier::task What>
using exact_workspace = tl::detail::workspace<Preset, tl::detail::paillier::room<bits, Preset>::to(What)>;

struct test_record {
  static inline bytes contents;
  static tl::flash_bytes locate() { return tl::flash_bytes::ram(contents.data()); }
};

template <class Preset>
struct fixture {
  explicit fixture(size_t p_bits = 160, size_t q_bits = 160, uint32_t seed = 1)
      : random(seed), gmp(random, p_bits, q_bits) {
    const bytes p = to_big_endian(gmp.p), q = to_big_endian(gmp.q), n = to_big_endian(gmp.n, 100);
    REQUIRE(paillier::load(secret, p.data(), p.size(), q.data(), q.size(), scratch) == status::ok);
    REQUIRE(paillier::load(key, n.data(), n.size(), scratch) == status::ok);
  }

  status load(ciphertext& c, const mpz_class& value) {
    const bytes wire = to_big_endian(value);
    return paillier::load(c, key, wire.data(), wire.size(), scratch);
  }

  ciphertext sealed(const mpz_class& m) {
    ciphertext c;
    REQUIRE(load(c, gmp.encrypt(m, random)) == status::ok);
    return c;
  }

  void expect(const ciphertext& c, const mpz_class& m) {
    REQUIRE(number(c) < gmp.n_squared);
    REQUIRE(gmp.decrypt(number(c)) == mod(m, gmp.n));
    const auto& memory = access::inside(scratch).memory;
    REQUIRE(std::all_of(std::begin(memory), std::end(memory), [](auto limb) { return limb == 0; }));
  }

  static mpz_class number(const ciphertext& c) { return from_big_endian(c.data(), c.size()); }

  seeded_random random;
  reference_paillier gmp;
  paillier::full_workspace<bits, Preset> scratch;
  paillier::private_key<bits> secret;
  paillier::public_key<bits> key;
};

}  // namespace

#define EVERY_PRESET bytes_fast, halfwords_fast, words_compact, tl::fast

TEMPLATE_TEST_CASE("two-digit arithmetic matches GMP", "", EVERY_PRESET) {
  using limb = tl::detail::limb_of<TestType>;
  seeded_random random;
  for (size_t round = 0; round < 3000; ++round) {
    const size_t k = 1 + round % 17, size = 8 * sizeof(limb) * k;
    const mpz_class m = awkward_number(random, round % 5 == 0 ? 2 + round % (size - 1) : size) | 3;
    const mpz_class r_inverse = power_mod(power_of_two(size), -1, m * m);
    const auto draw = [&] {
      return mpz_class(awkward_number(random, size) % m + m * (awkward_number(random, size) % m));
    };
    const mpz_class a = round % 7 == 0 ? mpz_class(m * m - 1 - round % 3) : draw(),
                    b = round % 3 == 0 ? a : draw();
    const auto digits = [&](const mpz_class& x) { return to_limbs<limb>(x % m + (x / m << size), 2 * k); };
    const auto ms = to_limbs<limb>(m, k);
    std::vector<limb> storage(tl::detail::two_digit_ring<TestType>::arena_limbs(k));
    tl::detail::arena_of<TestType> memory(storage.data(), storage.size());
    const tl::detail::two_digit_ring<TestType> ring(ms.data(), k, memory);
    auto x = digits(a);
    REQUIRE(from_limbs(ring.join(x.data()), 2 * k) == a);
    ring.multiply(x.data(), digits(b).data());
    REQUIRE(x == digits(a * b * r_inverse % (m * m)));
    ring.square((x = digits(a)).data());
    REQUIRE(x == digits(a * a * r_inverse % (m * m)));
    ring.split((x = to_limbs<limb>(a, 2 * k)).data());
    REQUIRE(x == digits(a * r_inverse % (m * m)));
  }
}

TEMPLATE_TEST_CASE("every operation agrees with the textbook, for moduli that do not fill the type", "",
                   EVERY_PRESET) {
  for (const auto& [p_bits, q_bits] :
       {std::pair{160U, 160U}, {128U, 192U}, {129U, 128U}, {64U, 63U}, {40U, 33U}}) {
    fixture<TestType> f(p_bits, q_bits);
    for (const int64_t a : {int64_t{0}, int64_t{-1}, int64_t{4263}, INT64_MAX, INT64_MIN}) {
      const mpz_class big_a(std::to_string(a));
      ciphertext c, other = f.sealed(-77);
      REQUIRE(paillier::encrypt(c, f.key, a, f.random, f.scratch) == status::ok);
      f.expect(c, big_a);
      int64_t opened = 1;
      REQUIRE(paillier::decrypt(opened, f.secret, f.sealed(big_a), f.scratch) == status::ok);
      REQUIRE(opened == a);

      REQUIRE(paillier::add(c, f.key, c, other, f.scratch) == status::ok);
      f.expect(c, big_a - 77);
      REQUIRE(paillier::subtract(c, f.key, other, c, f.scratch) == status::ok);
      f.expect(c, -big_a);
      REQUIRE(paillier::negate(c, f.secret, c, f.scratch) == status::ok);
      f.expect(c, big_a);
      REQUIRE(paillier::add_plain(c, f.key, c, a, f.scratch) == status::ok);
      f.expect(c, 2 * big_a);
      REQUIRE(paillier::multiply_plain(c, f.key, other, a, f.scratch) == status::ok);
      f.expect(c, -77 * big_a);
      REQUIRE(paillier::rerandomize(c, f.key, other, f.random, f.scratch) == status::ok);
      f.expect(c, -77);
      REQUIRE(f.number(c) != f.number(other));
    }
  }
}

TEMPLATE_TEST_CASE("fast keys and blinders work in the smallest workspace", "", EVERY_PRESET) {
  fixture<TestType> f;
  paillier::workspace<bits, TestType> least;
  tl::host::paillier_key host_key;
  const mpz_class hs = f.gmp.encrypt(0, f.random);
  REQUIRE(host_key.load_public(to_big_endian(f.gmp.n), to_big_endian(hs)) == status::ok);
  const tl::in_flash<paillier::fast_key<bits>, test_record> fast_key;
  for (const size_t table_bytes : {160U, 1000U, 16384U}) {
    REQUIRE(tl::detail::paillier::firmware_record(test_record::contents, *access::inside(host_key),
                                                  table_bytes, false) == status::ok);
    REQUIRE(test_record::contents.size() <= 8 + 3 * bits / 8 + table_bytes);

    seeded_random twin = f.random;
    bytes alpha(bits / 16);
    twin.fill(alpha.data(), alpha.size());
    ciphertext c;
    REQUIRE(paillier::encrypt(c, fast_key, -5, f.random, least) == status::ok);
    REQUIRE(f.number(c) ==
            mod((1 - 5 * f.gmp.n) * power_mod(hs, from_limbs(alpha), f.gmp.n_squared), f.gmp.n_squared));

    paillier::blinder<bits> blinder;
    REQUIRE(paillier::prepare(blinder, fast_key, f.random, least) == status::ok);
    REQUIRE(paillier::encrypt(c, f.key, 9U, blinder, least) == status::ok);
    f.expect(c, 9);
    REQUIRE(paillier::prepare(blinder, f.key, f.random, least) == status::ok);
    REQUIRE(paillier::encrypt(c, fast_key, INT32_MIN, blinder, least) == status::ok);
    f.expect(c, INT32_MIN);
  }
}

TEMPLATE_TEST_CASE("each call runs in exactly the room that it asks for", "", EVERY_PRESET) {
  using tl::detail::paillier::task;
  fixture<TestType> with(208, 112);  // one prime is as long as the type allows
  const bytes n = to_big_endian(with.gmp.n);
  exact_workspace<TestType, task::check> to_check;
  exact_workspace<TestType, task::encrypt> to_encrypt;
  exact_workspace<TestType, task::seal> to_seal;
  exact_workspace<TestType, task::add> to_add;
  exact_workspace<TestType, task::finish_sum> to_finish;
  exact_workspace<TestType, task::decrypt> to_decrypt;
  ciphertext a, b;
  paillier::blinder<bits> blinder;
  paillier::accumulator<bits> sum;
  tl::integer<bits> total;
  REQUIRE(paillier::load(with.key, n.data(), n.size(), to_check) == status::ok);
  REQUIRE(paillier::encrypt(a, with.key, 20, with.random, to_encrypt) == status::ok);
  REQUIRE(paillier::prepare(blinder, with.key, with.random, to_encrypt) == status::ok);
  REQUIRE(paillier::encrypt(b, with.key, 1, blinder, to_seal) == status::ok);
  REQUIRE(paillier::add(a, with.key, a, b, to_add) == status::ok);
  REQUIRE(paillier::load(b, with.key, a.data(), a.size(), to_check) == status::ok);
  REQUIRE(paillier::add(sum, with.key, a, to_add) == status::ok);
  REQUIRE(paillier::add(sum, with.key, b, to_add) == status::ok);
  REQUIRE(paillier::finish(a, with.key, sum, to_finish) == status::ok);
  REQUIRE(paillier::decrypt(total, with.secret, a, to_decrypt) == status::ok);
  REQUIRE((total == 42U));
}

TEMPLATE_TEST_CASE("generated keys are whole, and the same on every port", "", EVERY_PRESET) {
  seeded_random random;
  paillier::full_workspace<255, TestType> scratch;
  paillier::private_key<255> key, native;
  REQUIRE(paillier::generate_key(key, random, scratch) == status::ok);
  bytes p(16), q(16), n(32);
  REQUIRE(paillier::save_primes(p.data(), q.data(), 16, key) == status::ok);
  REQUIRE(paillier::save_modulus(n.data(), 32, key) == status::ok);
  const reference_paillier gmp(p, q);
  REQUIRE(from_big_endian(n) == gmp.n);
  REQUIRE(bits_in(gmp.n) == 255);
  REQUIRE(mpz_probab_prime_p(gmp.p.get_mpz_t(), 30) * mpz_probab_prime_p(gmp.q.get_mpz_t(), 30) != 0);
  REQUIRE(gcd(gmp.p - 1, gmp.q - 1) == 2);
  REQUIRE(paillier::load(native, p.data(), p.size(), q.data(), q.size()) == status::ok);
  REQUIRE(std::equal(std::begin(access::inside(key)), std::end(access::inside(key)), access::inside(native)));
  REQUIRE(paillier::save_modulus(n.data(), 31, key) == status::invalid_length);
}

TEMPLATE_TEST_CASE("an accumulator keeps its sum through a refused term", "", bytes_fast, tl::fast) {
  fixture<TestType> f, stranger(160, 160, 2);
  paillier::accumulator<bits> sum;
  ciphertext total;
  REQUIRE(paillier::finish(total, f.key, sum, f.scratch) == status::invalid_ciphertext);
  for (int term = 1; term <= 9; ++term) {
    REQUIRE(paillier::add(sum, f.key, f.sealed(term), f.scratch) == status::ok);
    REQUIRE(paillier::add(sum, f.key, stranger.sealed(1), f.scratch) == status::wrong_key);
    REQUIRE(paillier::add(sum, stranger.key, stranger.sealed(1), f.scratch) == status::wrong_key);
    REQUIRE(paillier::finish(total, f.key, sum, f.scratch) == status::ok);
    f.expect(total, term * (term + 1) / 2);
  }
  REQUIRE(sum.count() == 9);
}

TEMPLATE_TEST_CASE("an integer<> carries any residue", "", bytes_fast, tl::fast) {
  fixture<TestType> f;
  tl::integer<bits> value, opened;
  const bytes largest = to_big_endian(f.gmp.n - 1);
  REQUIRE(tl::from_bytes(value, largest.data(), largest.size()) == status::ok);
  ciphertext c;
  REQUIRE(paillier::encrypt(c, f.key, value, f.random, f.scratch) == status::ok);
  REQUIRE(paillier::decrypt(opened, f.secret, c, f.scratch) == status::ok);
  REQUIRE(opened == value);
  REQUIRE(paillier::multiply_plain(c, f.key, c, value, f.scratch) == status::ok);
  REQUIRE(paillier::add_plain(c, f.key, c, tl::integer<9>(511), f.scratch) == status::ok);
  f.expect(c, 512);
  tl::integer<9> too_narrow;
  REQUIRE(paillier::decrypt(too_narrow, f.secret, c, f.scratch) == status::out_of_range);
  REQUIRE(paillier::encrypt(c, f.key, ++value, f.random, f.scratch) == status::out_of_range);
}

TEST_CASE("bad ciphertexts, values and keys are refused") {
  fixture<tl::fast> f, toy(8, 9);
  ciphertext c;
  int8_t small = 1;
  REQUIRE(paillier::decrypt(small, f.secret, c) == status::invalid_ciphertext);
  for (const mpz_class& value :
       std::vector<mpz_class>{0, f.gmp.n_squared, f.gmp.n_squared + 1, power_of_two(2 * bits) + 5}) {
    REQUIRE(f.load(c, value) == status::invalid_ciphertext);
    REQUIRE(paillier::add(c, f.key, c, f.sealed(1)) == status::invalid_ciphertext);
  }
  for (const mpz_class& value : std::vector<mpz_class>{f.gmp.n, f.gmp.p, 3 * f.gmp.q}) {
    REQUIRE(f.load(c, value) == status::ok);
    REQUIRE(paillier::decrypt(small, f.secret, c) == status::invalid_ciphertext);
    REQUIRE(paillier::negate(c, f.key, c) == status::invalid_ciphertext);
  }
  for (const int value : {128, -129, 256, -256}) {
    REQUIRE(paillier::decrypt(small, f.secret, f.sealed(value)) == status::out_of_range);
    REQUIRE(small == 0);
  }
  uint64_t wide = 0;
  REQUIRE(paillier::decrypt(wide, f.secret, f.sealed(-1)) == status::out_of_range);

  const long most = toy.gmp.n.get_si() / 3 - 1;
  long opened = 0;
  for (const long sign : {1, -1}) {
    REQUIRE(paillier::encrypt(c, toy.key, sign * most, toy.random) == status::ok);
    REQUIRE(paillier::encrypt(c, toy.key, sign * (most + 1), toy.random) == status::out_of_range);
    REQUIRE(paillier::decrypt(opened, toy.secret, toy.sealed(sign * (most + 1))) == status::out_of_range);
  }
  REQUIRE(paillier::encrypt(c, toy.key, toy.gmp.n.get_ui(), toy.random) == status::out_of_range);

  for (const mpz_class& n : std::vector<mpz_class>{0, 1, f.gmp.n + 1, power_of_two(bits) + 1}) {
    const bytes wire = to_big_endian(n);
    REQUIRE(paillier::load(toy.key, wire.data(), wire.size()) == status::invalid_key);
    REQUIRE(paillier::encrypt(c, toy.key, 1, f.random) == status::invalid_key);
  }
  for (const mpz_class& other : std::vector<mpz_class>{
           0, 1, 2, f.gmp.p, f.gmp.q - 1, random_prime(f.random, 80) * random_prime(f.random, 80)}) {
    const bytes p = to_big_endian(f.gmp.p), q = to_big_endian(other);
    REQUIRE(paillier::load(toy.secret, p.data(), p.size(), q.data(), q.size()) == status::invalid_key);
  }
  access::inside(f.key)[0] = 2;
  REQUIRE(paillier::encrypt(c, f.key, 1, f.random) == status::unsupported_version);
}

TEST_CASE("a shorter key leaves nothing of the last one, and a failed save leaves zeros") {
  fixture<tl::fast> used, shorter(64, 128);
  bytes p = to_big_endian(shorter.gmp.p), q = to_big_endian(shorter.gmp.q);
  REQUIRE(paillier::load(used.secret, p.data(), p.size(), q.data(), q.size()) == status::ok);
  const auto& record = access::inside(used.secret);
  REQUIRE(std::equal(std::begin(record), std::end(record), access::inside(shorter.secret)));

  REQUIRE(paillier::save_primes(p.data(), q.data(), p.size(), used.secret) == status::invalid_length);
  REQUIRE(from_big_endian(p) == 0);
  REQUIRE(paillier::save_modulus(q.data(), q.size(), paillier::public_key<bits>()) == status::invalid_key);
  REQUIRE(from_big_endian(q) == 0);
}

TEST_CASE("a blinder works once, with its own key") {
  fixture<tl::fast> f, stranger(160, 160, 2);
  paillier::blinder<bits> blinder;
  ciphertext c;
  REQUIRE(paillier::encrypt(c, f.key, 1, blinder) == status::blinder_not_ready);
  REQUIRE(paillier::prepare(blinder, f.key, f.random) == status::ok);
  REQUIRE(paillier::encrypt(c, stranger.key, 1, blinder) == status::wrong_key);
  REQUIRE(paillier::encrypt(c, f.key, 1, blinder) == status::ok);
  REQUIRE(paillier::encrypt(c, f.key, 2, blinder) == status::blinder_not_ready);
  REQUIRE(f.number(c) == 0);

  failing_random failing;
  stuck_random stuck{0};
  REQUIRE(paillier::prepare(blinder, f.key, failing) == status::random_failed);
  REQUIRE_FALSE(blinder.ready());
  REQUIRE(paillier::encrypt(c, f.key, 1, stuck) == status::random_failed);
}

TEMPLATE_TEST_CASE("cancelling at any point gives an error and no output", "", bytes_fast, tl::fast) {
  fixture<TestType> f(32, 32);
  const ciphertext input = f.sealed(3);
  long ticks_left = 0;
  f.scratch.on_progress([](void* left) { return --*static_cast<long*>(left) != 0; }, &ticks_left);
  const auto cancel_everywhere = [&](auto operation) {
    ciphertext c;
    ticks_left = 0;
    REQUIRE(operation(c) == status::ok);
    const long ticks = -ticks_left;
    REQUIRE(ticks > 3);
    for (long at = ticks; at >= 1; at -= at > ticks - 20 ? 1 : 13) {
      ticks_left = at;
      REQUIRE(operation(c) == status::cancelled);
      REQUIRE(f.number(c) == 0);
    }
  };
  cancel_everywhere([&](ciphertext& c) { return paillier::encrypt(c, f.key, 1, f.random, f.scratch); });
  cancel_everywhere([&](ciphertext& c) { return paillier::subtract(c, f.key, input, input, f.scratch); });
  cancel_everywhere([&](ciphertext& c) {
    int value = 0;
    c = ciphertext();
    const status outcome = paillier::decrypt(value, f.secret, input, f.scratch);
    REQUIRE(value == (outcome == status::ok ? 3 : 0));
    return outcome;
  });
}
