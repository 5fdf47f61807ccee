// Keys and the unpadded operations against GMP at every limb width; refusals, faults and cancellation.
#include "keys.hpp"

using namespace rsa_test;
using tl::detail::access;
using tl::detail::compact_on;
using tl::detail::fast_on;
using tl::detail::portable;
using tl::hazmat::rsa_private;
using tl::hazmat::rsa_public;

namespace {

struct uncached : portable<uint16_t, uncached> {
  static constexpr bool has_cache = false;
};

rsa::workspace<1024> scratch;

template <size_t Bits>
bytes record_of(const rsa::private_key<Bits>& key) {
  return {std::begin(access::inside(key)), std::end(access::inside(key))};
}

}  // namespace

TEMPLATE_TEST_CASE("the unpadded operations match GMP", "", tl::fast, compact_on<portable<uint8_t>>,
                   fast_on<uncached>, compact_on<portable<uint32_t>>) {
  static rsa::workspace<768, TestType> own;
  static rsa::public_workspace<768, TestType> small;
  seeded_random random;
  const struct {
    size_t p_bits, q_bits;
    uint32_t e;
  } shapes[] = {{256, 256, 3},  {257, 256, 65537},      {287, 288, 0xffffffff},
                {448, 320, 17}, {320, 448, 0x80000001}, {193, 320, 0xeef211}};
  rsa::private_key<768> key;  // used again, so that what is left of a longer key would show
  for (const auto& shape : shapes) {
    CAPTURE(shape.p_bits, shape.q_bits);
    const numbers made = make_numbers(random, shape.p_bits, shape.q_bits, shape.e);
    rsa::private_key<768> on_host;
    REQUIRE(load(key, made, own) == status::ok);
    REQUIRE(load(on_host, made, scratch) == status::ok);
    REQUIRE(record_of(key) == record_of(on_host));

    const size_t size = rsa::modulus_size(key);
    bytes n(size);
    REQUIRE(rsa::save_modulus(n.data(), size, key) == status::ok);
    REQUIRE(n == to_big_endian(made.n()));
    rsa::public_key<768> half;
    REQUIRE(rsa::load(half, n.data(), size, rsa::exponent(key), small) == status::ok);

    const mpz_class awkward = ::test::awkward_number(random, 8 * size) % made.n();
    for (const mpz_class& x : std::vector<mpz_class>{0, made.p, made.q, made.n() - 1, awkward}) {
      const bytes in = to_big_endian(x, size);
      bytes root(size), hidden = in;
      REQUIRE(rsa_private(root.data(), key, in.data(), size, own) == status::ok);
      REQUIRE(from_big_endian(root) == ::test::power_mod(x, made.d(), made.n()));
      REQUIRE(rsa_private(hidden.data(), rsa::blinded(key, random), hidden.data(), size, own) == status::ok);
      REQUIRE(hidden == root);
      REQUIRE(rsa_public(root.data(), half, root.data(), size, small) == status::ok);
      REQUIRE(root == in);
    }
  }
  rsa::private_key<768> generated;
  REQUIRE(rsa::generate_key(generated, 513, 3, random, own) == status::ok);
  CHECK(rsa::modulus_size(generated) == 65);
  CHECK(is_wiped(own));
  CHECK(is_wiped(small));
}

TEST_CASE("generated keys have the length asked for, and prime factors") {
  seeded_random random;
  for (const size_t bits : {512U, 767U, 1023U, 1024U}) {
    rsa::private_key<1024> key;
    const uint32_t e = bits == 512 ? 3 * 5 * 7 * 11 * 13 : 65537;
    REQUIRE(rsa::generate_key(key, bits, e, random, scratch) == status::ok);
    bytes first(64), second(64);
    REQUIRE(rsa::save_primes(first.data(), second.data(), 31, key) == status::invalid_length);
    REQUIRE(rsa::save_primes(first.data(), second.data(), 64, key) == status::ok);
    const mpz_class p = from_big_endian(first), q = from_big_endian(second);
    CHECK(::test::bits_in(p * q) == bits);
    CHECK(mpz_probab_prime_p(p.get_mpz_t(), 20) != 0);
    CHECK(mpz_probab_prime_p(q.get_mpz_t(), 20) != 0);
    CHECK(rsa::exponent(key) == e);
  }
}

TEST_CASE("key generation refuses bad arguments and bad randomness") {
  seeded_random random;
  rsa::private_key<1024> key;
  CHECK(rsa::generate_key(key, 511, 65537, random, scratch) == status::invalid_argument);
  CHECK(rsa::generate_key(key, 1025, 65537, random, scratch) == status::invalid_argument);
  CHECK(rsa::generate_key(key, 1024, 65536, random, scratch) == status::invalid_argument);
  ::test::failing_random failing;
  CHECK(rsa::generate_key(key, failing, scratch) == status::random_failed);

  struct {  // the same prime for ever, and bases below it
    bytes prime;
    bool fill(uint8_t* out, size_t size) {
      std::copy_n(prime.rbegin(), size, out);
      out[size - 1] &= 0x7f;
      return true;
    }
  } repeating;
  mpz_class prime;
  while (prime % 4 != 3) prime = ::test::random_prime(random, 256);
  repeating.prime = to_big_endian(prime);
  CHECK(rsa::generate_key(key, 512, 65537, repeating, scratch) == status::random_failed);
  CHECK(is_wiped(key));
}

TEST_CASE("loading refuses what is not a key, and leaves a blank one") {
  seeded_random random;
  const numbers good = make_numbers(random, 512, 512);
  mpz_class one_mod_three = good.p;
  while (one_mod_three % 3 != 1) mpz_nextprime(one_mod_three.get_mpz_t(), one_mod_three.get_mpz_t());
  const std::vector<numbers> bad = {{good.p, good.p, 65537},
                                    {good.p + 1, good.q, 65537},
                                    {0, good.q, 65537},
                                    {1, good.q, 65537},
                                    {make_numbers(random, 256, 256).n(), good.q, 65537},
                                    {one_mod_three, good.q, 3},
                                    {good.p, good.q, 1},
                                    {good.p, good.q, 65536},
                                    make_numbers(random, 513, 512),
                                    make_numbers(random, 577, 447),
                                    make_numbers(random, 235, 365),
                                    make_numbers(random, 256, 255)};
  for (const numbers& one : bad) {
    CAPTURE(&one - bad.data());
    rsa::private_key<1024> key;
    REQUIRE(load(key, good, scratch) == status::ok);
    CHECK(load(key, one, scratch) == status::invalid_key);
    CHECK(is_wiped(key));
    bytes data(128);
    CHECK(rsa_private(data.data(), key, data.data(), 128, scratch) == status::invalid_key);
  }

  rsa::public_key<1024> half;
  for (const mpz_class& n : std::vector<mpz_class>{0, good.n() + 1, 2 * good.n() + 1, good.p / 2 | 1}) {
    const bytes spelled = to_big_endian(n);
    CHECK(rsa::load(half, spelled.data(), spelled.size(), 65537, scratch) == status::invalid_key);
    CHECK(rsa::modulus_size(half) == 0);
  }
  const bytes padded = to_big_endian(good.n(), 140);
  CHECK(rsa::load(half, padded.data(), padded.size(), 65537, scratch) == status::ok);
  CHECK(rsa::modulus_size(half) == 128);
  access::inside(half)[0] = 2;
  bytes data(128);
  CHECK(rsa_public(data.data(), half, data.data(), 128, scratch) == status::unsupported_version);
}

TEST_CASE("the private operation releases nothing when it fails") {
  seeded_random random;
  const numbers made = make_numbers(random, 512, 511);
  rsa::private_key<1024> key;
  REQUIRE(load(key, made, scratch) == status::ok);
  const bytes in = to_big_endian(made.n() / 3, 128), zeros(128);
  bytes out(128, 0x55);

  SECTION("an input not below n, or of another length") {
    for (const mpz_class& x :
         std::vector<mpz_class>{made.n(), made.n() + 1, ::test::power_of_two(1024) - 1}) {
      CHECK(rsa_private(out.data(), key, to_big_endian(x).data(), 128, scratch) == status::out_of_range);
      CHECK(rsa_public(out.data(), key, to_big_endian(x).data(), 128, scratch) == status::out_of_range);
    }
    CHECK(rsa_private(out.data(), key, in.data(), 127, scratch) == status::invalid_length);
  }

  SECTION("damage to any byte of the record: dp, dq and qInv among them") {
    const tl::detail::rsa_record record = tl::detail::rsa_shape(key);
    for (size_t at = 0; at < record.size(); ++at) {
      if (at >= 12 && at < 16) continue;  // e's padding
      CAPTURE(at);
      access::inside(key)[at] ^= 4;
      out.assign(128, 0x55);
      const status outcome = rsa_private(out.data(), key, in.data(), 128, scratch);
      access::inside(key)[at] ^= 4;
      if (outcome == status::ok) {  // a longer "prime length" only adds leading zeros
        REQUIRE(at < 8);
        REQUIRE(from_big_endian(out) == ::test::power_mod(made.n() / 3, made.d(), made.n()));
      } else {
        REQUIRE((at < record.private_at(0) || outcome == status::fault_detected));
        REQUIRE(out == zeros);
      }
    }
  }

  SECTION("a bit of either half flipped in the middle of the work") {
    struct glitch {
      size_t tick, limb, ticks_seen;
    } plan = {SIZE_MAX, 0, 0};
    scratch.on_progress(
        [](void* context) {
          glitch& at = *static_cast<glitch*>(context);
          if (at.ticks_seen++ == at.tick) access::inside(scratch).memory[at.limb] ^= 16;
          return true;
        },
        &plan);
    REQUIRE(rsa_private(out.data(), key, in.data(), 128, scratch) == status::ok);
    const bytes right = out;
    const size_t ticks = plan.ticks_seen, half = 64 / sizeof(tl::detail::limb_of<tl::fast>);
    size_t caught[2] = {0, 0};
    for (size_t step = 0; step < 400; ++step) {
      plan = {step * ticks / 400, step % 2 * half, 0};
      const status outcome = rsa_private(out.data(), key, in.data(), 128, scratch);
      REQUIRE(out == (outcome == status::ok ? right : zeros));  // a value about to be replaced does no harm
      caught[step % 2] += outcome == status::fault_detected;
    }
    CHECK(caught[0] > 50);
    CHECK(caught[1] > 50);
    scratch.on_progress(nullptr);
    out = zeros;
  }

  SECTION("a blinding source that fails or is stuck") {
    ::test::failing_random failing;
    ::test::stuck_random stuck{0};
    CHECK(rsa_private(out.data(), rsa::blinded(key, failing), in.data(), 128, scratch) ==
          status::random_failed);
    CHECK(rsa_private(out.data(), rsa::blinded(key, stuck), in.data(), 128, scratch) ==
          status::random_failed);
  }

  SECTION("cancellation at any time") {
    size_t left = 0;
    scratch.on_progress([](void* context) { return (*static_cast<size_t*>(context))-- != 0; }, &left);
    const auto cancel_throughout = [&](const auto& call, const auto& left_nothing) {
      for (size_t allowed = 0;; allowed += 1 + allowed / 8) {
        left = allowed;
        const status outcome = call();
        REQUIRE(outcome == (left <= allowed ? status::ok : status::cancelled));
        if (outcome == status::ok) return;
        REQUIRE(left_nothing());
      }
    };
    rsa::private_key<1024> other;
    cancel_throughout([&] { return rsa_private(out.data(), key, in.data(), 128, scratch); },
                      [&] { return out == zeros; });
    cancel_throughout([&] { return rsa_public(out.data(), key, in.data(), 128, scratch); },
                      [&] { return out == zeros; });
    cancel_throughout([&] { return load(other, made, scratch); }, [&] { return is_wiped(other); });
    cancel_throughout([&] { return rsa::generate_key(other, 512, 3, random, scratch); },
                      [&] { return is_wiped(other); });
    scratch.on_progress(nullptr);
    out = zeros;
  }
  CHECK(out == zeros);
  CHECK(is_wiped(access::inside(scratch).memory));
}
