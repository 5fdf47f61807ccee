// Shamir's secret sharing: any three of five shares give the secret back, and any two say nothing of it.
#include <iostream>
#include <tinylimb/host/integer.hpp>
#include <tinylimb/host/random.hpp>
#include <tinylimb/number_theory.hpp>
#include <vector>

namespace tl = tinylimb;
using namespace tl::literals;

// 2^255 − 19.
using field =
    tl::fixed_modular<decltype(0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed_big)>;

struct share {
  int x;
  field y;
};

// Points on a random polynomial whose value at 0 is the secret.
std::vector<share> split(const field& secret, size_t needed, int count) {
  tl::host::system_random random;
  std::vector<field> coefficients;
  for (field::integer_type drawn; coefficients.size() + 1 < needed; coefficients.emplace_back(drawn)) {
    if (random_below(drawn, secret.modulus(), random) != tl::status::ok)
      throw std::runtime_error("no randomness");
  }
  std::vector<share> shares;
  for (int x = 1; x <= count; ++x) {
    field y;
    for (const field& coefficient : coefficients) y = (y + coefficient) * x;
    shares.push_back({x, y + secret});
  }
  return shares;
}

// Lagrange's interpolation at 0.
field join(const std::vector<share>& shares) {
  field secret;
  for (const share& own : shares) {
    field term = own.y;
    for (const share& other : shares) {
      if (&other != &own) term = term * other.x / (other.x - own.x);
    }
    secret += term;
  }
  return secret;
}

int main() {
  const field secret = 31415926535897932384626433832795028841971_big;
  const std::vector<share> shares = split(secret, 3, 5);
  for (const share& each : shares) std::cout << "Share " << each.x << ": " << each.y << '\n';

  const field joined = join({shares[4], shares[0], shares[2]});
  std::cout << "From shares 5, 1 and 3: " << joined << '\n';
  return joined == secret && join({shares[0], shares[1]}) != secret ? 0 : 1;
}
