// The real templates on curves small enough to try every point and scalar, against the textbook formulas.
#include <tinylimb/detail/host/point_tables.hpp>
#include <tinylimb/hazmat/ec_nonces.hpp>

#include <vector>

#include "support/catch.hpp"
#include "support/random.hpp"

namespace {

namespace tl = tinylimb;
namespace detail = tinylimb::detail;
using detail::coordinates;
using tl::status;
using bytes = std::vector<uint8_t>;

#define TOY_CURVE(name, cofactor, p_, a_, b_, gx_, gy_, n_)            \
  struct name : detail::curve_with<127, detail::any_prime, cofactor> { \
    static constexpr const char* p() { return p_; }                    \
    static constexpr const char* a() { return a_; }                    \
    static constexpr const char* b() { return b_; }                    \
    static constexpr const char* gx() { return gx_; }                  \
    static constexpr const char* gy() { return gy_; }                  \
    static constexpr const char* n() { return n_; }                    \
  }
TOY_CURVE(order_223, 1, "fb", "-3", "1a", "2", "54", "df");
TOY_CURVE(order_251, 1, "fb", "-3", "26", "0", "11", "fb");
TOY_CURVE(order_274, 2, "fb", "-3", "5", "2", "2a", "89");
TOY_CURVE(order_211, 1, "c1", "7", "1", "0", "1", "d3");  // 64 divides p − 1, and n > p
TOY_CURVE(order_212, 4, "c1", "7", "7", "d", "41", "35");

struct port : detail::portable<uint8_t, port> {
  static constexpr bool has_cache = false;
};
struct preset : detail::fast_on<port> {};
using group_type = detail::own_group<preset, detail::any_prime>;

struct point {
  int x, y;
  bool operator==(const point& other) const { return x == other.x && y == other.y; }
};
constexpr point identity = {-1, -1};

class toy {
 public:
  template <class Curve>
  explicit toy(Curve)
      : p(number(Curve::p())),
        a(number(Curve::a())),
        b(number(Curve::b())),
        n(number(Curve::n())),
        generator{number(Curve::gx()), number(Curve::gy())},
        memory_(limbs_, sizeof limbs_),
        group(detail::curve_facts<Curve>::locate(), memory_) {
    for (int i = 0; i < p * p; ++i) {
      const int x = i / p, y = i % p;
      if (mod(x * x * x + a * x + b - y * y) == 0) points.push_back({x, y});
    }
    for (point multiple = identity; int(multiples.size()) < n; multiple = sum(multiple, generator))
      multiples.push_back(multiple);
    REQUIRE(int(points.size()) + 1 == n * Curve::cofactor);
  }

  point sum(point left, point right) const {
    if (left == identity || right == identity) return left == identity ? right : left;
    if (left.x == right.x && mod(left.y + right.y) == 0) return identity;
    const int slope = left == right ? divide(3 * left.x * left.x + a, 2 * left.y)
                                    : divide(right.y - left.y, right.x - left.x);
    const int x = mod(slope * slope - left.x - right.x);
    return {x, mod(slope * (left.x - x) - left.y)};
  }

  point times_generator(int k) const { return multiples[size_t((k % n + n) % n)]; }

  // With the given Z, or Z = 0 for the identity.
  bytes jacobian(point from, int z = 1) const {
    bytes limbs = {uint8_t(mod(from.x * z * z)), uint8_t(mod(from.y * mod(z * z * z))),
                   uint8_t(from == identity ? 0 : z)};
    for (uint8_t& coordinate : limbs) group.field.enter(&coordinate);
    return limbs;
  }

  point affine(bytes limbs) const {
    for (uint8_t& coordinate : limbs) group.field.leave(&coordinate);
    const int z = limbs[2];
    return z == 0 ? identity : point{divide(limbs[0], z * z), divide(limbs[1], z * z * z)};
  }

  const int p, a, b, n;
  const point generator;
  std::vector<point> points, multiples;

 private:
  static int number(const char* hex) { return std::stoi(hex, nullptr, 16); }
  int mod(int value) const { return (value % p + p) % p; }
  int divide(int above, int below) const {
    int quotient = mod(above);
    for (int exponent = p - 2, base = mod(below); exponent != 0; exponent /= 2, base = mod(base * base)) {
      if (exponent % 2 != 0) quotient = mod(quotient * base);
    }
    return quotient;
  }

  uint8_t limbs_[200] = {};
  detail::arena_of<preset> memory_;

 public:
  const group_type group;
};

void for_each_toy(void (*check)(const toy&)) {
  check(toy(order_223()));
  check(toy(order_251()));
  check(toy(order_274()));
  check(toy(order_211()));
  check(toy(order_212()));
}

template <class Policy>
point product_by(const toy& on, const bytes& base, uint8_t k) {
  bytes product(3);
  Policy::multiply(on.group, product.data(), base.data(), &k);
  return on.affine(product);
}

}  // namespace

TEST_CASE("every pair of points adds up, outside the subgroup too") {
  for_each_toy([](const toy& on) {
    std::vector<point> lefts = on.points;
    lefts.push_back(identity);
    int z = 0, wrong = 0;
    for (const point left : lefts) {
      bytes doubled = on.jacobian(left, 7);
      on.group.twice(doubled.data());
      wrong += !(on.affine(doubled) == on.sum(left, left));
      for (const point right : on.points) {
        z = z % (on.p - 1) + 1;
        bytes mixed = on.jacobian(left, z), full = mixed;
        on.group.add(mixed.data(), on.jacobian(right).data(), coordinates::affine, detail::operands::any);
        on.group.add(full.data(), on.jacobian(right, z / 2 + 1).data(), coordinates::jacobian,
                     detail::operands::any);
        const point expected = on.sum(left, right);
        wrong += !(on.affine(mixed) == expected && on.affine(full) == expected);

        bytes branching = on.jacobian(left, z), fused = branching;
        detail::add_vartime(on.group, branching.data(), on.jacobian(right).data(), coordinates::affine);
        wrong += !(on.affine(branching) == expected);
        if (left == identity || left.x == right.x || left.x == expected.x) continue;
        on.group.twice_and_add(fused.data(), on.jacobian(right).data());
        wrong += !(on.affine(fused) == on.sum(expected, left));
      }
    }
    CHECK(wrong == 0);
  });
}

TEST_CASE("exactly the points of order n decode") {
  for_each_toy([](const toy& on) {
    const auto decoded = [&](const bytes& encoding) {
      bytes limbs = on.jacobian(on.generator);
      const status outcome = detail::decode_point(on.group, limbs.data(), encoding.data(), encoding.size());
      return outcome == status::ok ? on.affine(limbs) : identity;
    };
    int accepted = 0, compressed = 0;
    for (int i = 0; i < 65536; ++i) accepted += !(decoded({4, uint8_t(i >> 8), uint8_t(i)}) == identity);
    for (int i = 0; i < 512; ++i) compressed += !(decoded({uint8_t(2 + i % 2), uint8_t(i / 2)}) == identity);
    CHECK(accepted == on.n - 1);
    CHECK(compressed == on.n - 1);
    for (int k = 1; k < on.n; ++k) {
      const point each = on.times_generator(k);
      REQUIRE(decoded({4, uint8_t(each.x), uint8_t(each.y)}) == each);
      REQUIRE(decoded({uint8_t(2 + each.y % 2), uint8_t(each.x)}) == each);
    }
  });
}

// Which additions are exceptional depends on the scalar alone, so two bases are as good as all.
TEST_CASE("every scalar multiplies, by every method") {
  for_each_toy([](const toy& on) {
    const size_t bits = on.group.curve.order_bits();
    for (int i = 0; i < 2 * on.n; ++i) {
      const int log = i < on.n ? 1 : 29;
      const auto k = uint8_t(i % on.n);
      const bytes base = on.jacobian(on.times_generator(log));
      const point expected = on.times_generator(log * k);
      CAPTURE(on.n, i);
      for (unsigned window = 1; window + 2 <= bits && window <= 5; ++window) {
        uint8_t destroyed = k;
        const detail::odd_scalar<uint8_t> odd(on.group, &destroyed);
        bytes product(3);
        detail::multiply_odd(on.group, product.data(), base.data(), odd.half, bits, window,
                             window + 2 < bits ? bits + 1 : bits);
        on.group.negate_masked(product.data(), odd.negated);
        REQUIRE(on.affine(product) == expected);
      }
      REQUIRE(product_by<detail::constant_time_product>(on, base, k) == expected);
      REQUIRE(product_by<tl::ec::binary_vartime>(on, base, k) == expected);
      REQUIRE(product_by<tl::ec::wnaf_vartime<2>>(on, base, k) == expected);
      REQUIRE(product_by<tl::ec::wnaf_vartime<4>>(on, base, k) == expected);
      REQUIRE(product_by<tl::ec::mof_vartime<2>>(on, base, k) == expected);
      REQUIRE(product_by<tl::ec::mof_vartime<5>>(on, base, k) == expected);
    }
    for (int value = -300; value <= 300; ++value) {
      bytes product(3);
      detail::multiply_small(on.group, product.data(), on.jacobian(on.generator).data(),
                             detail::small_factor(int16_t(value)));
      REQUIRE(on.affine(product) == on.times_generator(value));
    }
  });
}

TEST_CASE("every scalar multiplies by combs of many shapes") {
  for_each_toy([](const toy& on) {
    int shapes = 0;
    for (uint8_t i = 0; i < 36; ++i) {
      const detail::comb_shape shape(on.group.curve, uint8_t(1 + i / 9), 1U + i % 9);
      bytes table(8 * shape.entries()), product(3);
      bytes points = detail::comb_points(on.group, shape, on.jacobian(on.generator).data());
      uint8_t* out = table.data();
      // So small a curve may have the identity in a table, which is refused.
      if (detail::write_entries(on.group, out, points, false) != status::ok) continue;
      ++shapes;
      for (int k = 0; k < on.n; ++k) {
        auto destroyed = uint8_t(k);
        detail::multiply_comb(on.group, product.data(),
                              {{detail::byte_source::ram(table.data()), false}, shape},
                              detail::odd_scalar<uint8_t>(on.group, &destroyed));
        REQUIRE(on.affine(product) == on.times_generator(k));
      }
    }
    CHECK(shapes >= 30);
  });
}

TEST_CASE("every short value goes through value combs of many shapes") {
  for_each_toy([](const toy& on) {
    int shapes = 0;
    for (uint8_t i = 0; i < 12; ++i) {
      const detail::comb_geometry comb = {uint8_t(1 + i % 2), uint8_t(1 + i / 2 % 2), uint16_t(1 + i / 4)};
      bytes points = detail::value_comb_points(on.group, comb, on.jacobian(on.generator).data());
      bytes table(points.size() / 3 * 8);
      uint8_t* out = table.data();
      if (detail::write_entries(on.group, out, points, false) != status::ok) continue;
      ++shapes;
      for (int value = -128; value < 128; ++value) {
        bytes product(3);
        detail::walk_value_comb(on.group, product.data(),
                                {{detail::byte_source::ram(table.data()), false}, comb},
                                detail::small_factor(int8_t(value)), detail::operands::any);
        REQUIRE(on.affine(product) == on.times_generator(value));
      }
    }
    CHECK(shapes >= 10);
  });
}

// One has x far above n, and the other r above p.
TEMPLATE_TEST_CASE("ECDSA accepts exactly the signatures that some nonce gives", "", order_212, order_211) {
  using curve = TestType;
  tl::ecdsa::workspace<curve, preset> scratch;
  tl::ecdsa::private_key<curve> key;
  const uint8_t d = 19;
  REQUIRE(tl::ecdsa::load(key, &d, 1, scratch) == status::ok);
  const toy on{curve()};
  const size_t bits = on.group.curve.order_bits(), span = size_t(1) << bits;
  for (const uint8_t digest : bits < 8 ? bytes{0, 77, 255} : bytes{77}) {
    std::vector<bool> is_signature(span * span);
    for (uint8_t k = 1; k < uint8_t(on.n); ++k) {
      const int r = on.times_generator(k).x % on.n;
      int s = 0;
      while ((s * k - (digest >> (8 - bits)) - r * d) % on.n != 0) ++s;
      tl::ecdsa::signature<curve> made;
      const bool exists = r != 0 && s != 0;
      REQUIRE((tl::hazmat::sign_digest_with_nonce(made, key, &digest, 1, &k, 1, scratch) == status::ok) ==
              exists);
      if (exists) REQUIRE(bytes(made.data(), made.data() + 2) == bytes{uint8_t(r), uint8_t(s)});
      is_signature[span * size_t(r) + size_t(s)] = exists;
    }
    for (size_t i = 0; i < is_signature.size(); ++i) {
      if (bits == 8 && !is_signature[i] && i / span < size_t(on.p) && i % 16 != 0) continue;
      const uint8_t claimed[] = {uint8_t(i / span), uint8_t(i % span)};
      REQUIRE((tl::ecdsa::verify_digest(key, &digest, 1, claimed, 2, scratch) == status::ok) ==
              is_signature[i]);
    }
  }
}

TEST_CASE("EC-ElGamal decrypts every value under every nonce") {
  using curve = order_212;
  tl::elgamal::workspace<curve, preset> scratch;
  tl::elgamal::private_key<curve> key;
  test::seeded_random random;
  REQUIRE(tl::elgamal::generate_key(key, random, scratch) == status::ok);
  for (uint8_t nonce = 1; nonce < 53; ++nonce) {
    for (int value = -26; value <= 26; ++value) {
      tl::elgamal::ciphertext<curve> sealed;
      int opened = 99;
      REQUIRE(tl::hazmat::encrypt_with_nonce(sealed, key, int8_t(value), &nonce, 1, scratch) == status::ok);
      REQUIRE(tl::elgamal::decrypt(opened, key, sealed, -26, 26, scratch) == status::ok);
      REQUIRE(opened == value);
    }
  }
}
