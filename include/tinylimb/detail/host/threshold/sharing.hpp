// What the threshold form of a scheme has to offer.
#pragma once

#include "committee.hpp"
#include "residues.hpp"

namespace tinylimb::detail {

/// A trustee's contribution to one row of ciphertexts: its number, its values, the challenge, the responses.
struct part_view {
  static constexpr size_t at_values = 1;

  const std::vector<uint8_t>& bytes;
  unsigned trustee() const { return bytes[0]; }
  const uint8_t* values() const { return &bytes[at_values]; }
};

/// N!, which makes each of Lagrange's coefficients whole.
inline uint64_t factorial(unsigned n) { return n <= 1 ? 1 : n * factorial(n - 1); }

/// μ_i = Δ·∏ j/(j − i) over the other trustees j of a quorum. Its size is at most Δ².
inline int64_t scaled_lagrange(unsigned trustees, const std::vector<part_view>& quorum, unsigned i) {
  auto above = static_cast<int64_t>(factorial(trustees));
  int64_t below = 1;
  for (const part_view& other : quorum) {
    const int64_t j = other.trustee();
    if (j == i) continue;
    above *= j;
    below *= j - i;
  }
  return above / below;
}

/// For one thread. Each member refuses by throwing.
class sharing {
 public:
  using bytes = std::vector<uint8_t>;
  struct dealt {
    bytes base;
    std::vector<bytes> verifiers;
    std::vector<secret_vector<uint8_t>> secrets;
  };

  virtual ~sharing() = default;

  /// From the private key.
  virtual dealt deal(const host::any_key& key, random_source random) = 0;
  virtual size_t secret_bytes() const = 0;

  /// How many plaintexts a row of so many bytes has; 0 if it is no row.
  virtual size_t plaintexts(size_t row_bytes) const = 0;
  virtual size_t values_bytes(size_t plaintexts) const = 0;
  virtual size_t responses_bytes(size_t plaintexts) const = 0;

  /// Appends the values, the challenge and the responses. `text` lacks only the values and the commitments.
  virtual void prove(bytes& part, const committee_contents& of, const uint8_t* secret, const bytes& row,
                     transcript text, random_source random) = 0;

  /// Adds to `text` the commitments that a part of the right length implies.
  virtual void recommit(transcript& text, const committee_contents& of, part_view part, const bytes& row) = 0;

  /// Each plaintext, from right parts: for Paillier a number half as long as a ciphertext, else the point
  /// m·G. None if they do not fit together.
  virtual std::vector<bytes> combine(const committee_contents& of, const std::vector<part_view>& quorum,
                                     const bytes& row) = 0;
};

}  // namespace tinylimb::detail
