// Diffie-Hellman in the group ffdhe2048 of RFC 7919. Nothing here says who the other side is: sign the
// shares, and hash the secret before it serves as a key.
#include <iostream>
#include <tinylimb/host/integer.hpp>
#include <tinylimb/host/random.hpp>
#include <tinylimb/number_theory.hpp>

namespace tl = tinylimb;

// A safe prime, under which 2 generates the squares.
constexpr const char* ffdhe2048 =
    "ffffffffffffffffadf85458a2bb4a9aafdc5620273d3cf1d8b9c583ce2d3695a9e13641146433fbcc939dce249b3ef9"
    "7d2fe363630c75d8f681b202aec4617ad3df1ed5d5fd65612433f51f5f066ed0856365553ded1af3b557135e7f57c935"
    "984f0c70e0e68b77e2a689daf3efe8721df158a136ade73530acca4f483a797abc0ab182b324fb61d108a94bb2c8e3fb"
    "b96adab760d7f4681d4f42a3de394df4ae56ede76372bb190b07a7c8ee0a6d709e02fce1cdf7e2ecc03404cd28342f61"
    "9172fe9ce98583ff8e4f1232eef28183c3fe3b1b4c6fad733bb5fcbc2ec22005c58ef1837d1683b2c6f34a26c1b2effa"
    "886b423861285c97ffffffffffffffff";

using element = tl::modular<2048>;

class party {
 public:
  explicit party(const tl::odd_modulus<2048>& p) : p_(p) {
    tl::host::system_random random;
    if (random_below(secret_, ~exponent(), random) != tl::status::ok)
      throw std::runtime_error("no randomness");
  }
  ~party() { secret_.wipe(); }

  tl::integer<2048> share() const { return power(element(2, p_), secret_).value(); }

  // A share outside the subgroup would give away a bit of the secret.
  tl::integer<2048> agree(const tl::integer<2048>& theirs) const {
    if (theirs <= 1 || theirs >= p_.value() || jacobi_vartime(theirs, p_.value()) != 1) {
      throw std::runtime_error("not a share of this group");
    }
    return power(element(theirs, p_), secret_).value();
  }

 private:
  using exponent = tl::integer<256>;  // over twice the group's strength in bits
  const tl::odd_modulus<2048>& p_;
  exponent secret_;
};

int main() {
  tl::integer<2048> prime;
  if (from_hex(prime, ffdhe2048) != tl::status::ok) return 1;
  const tl::odd_modulus<2048> p(prime);

  const party first(p), second(p);
  const bool agree = first.agree(second.share()) == second.agree(first.share());
  std::cout << (agree ? "Both sides hold the same secret.\n" : "The secrets differ.\n");
  return agree ? 0 : 1;
}
