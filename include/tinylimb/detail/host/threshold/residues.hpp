// Arithmetic on numbers whose length is known only at run time. The time depends on the lengths alone.
#pragma once

#include "../../mod/inverse.hpp"
#include "../../mod/raise.hpp"
#include "../../mp/encoding.hpp"
#include "../big_endian.hpp"
#include "../memory.hpp"
#include "../refusal.hpp"

namespace tinylimb::detail {

/// A whole number, which is wiped when it ends.
using natural = secret_vector<native_port::limb>;

inline natural natural_from(const uint8_t* big_endian, size_t bytes) {
  natural number(limbs_for_bits<native_port>(8 * bytes));
  load_big_endian<native_port>(number.data(), number.size(), big_endian, bytes);
  return number;
}

template <class Bytes>
natural natural_from(const Bytes& big_endian) {
  return natural_from(big_endian.data(), big_endian.size());
}

inline natural natural_of(uint64_t value) {
  uint8_t bytes[sizeof value];
  put_big_endian(bytes, value);
  return natural_from(bytes, sizeof bytes);
}

/// Of a public number.
inline size_t bits_in(const natural& number) { return bit_length<native_port>(number.data(), number.size()); }

/// In so many limbs, which must hold it.
inline natural resized(natural number, size_t limbs) {
  number.resize(limbs);
  return number;
}

/// a·b + c, in a limb more than the longer term could need.
inline natural multiply_add(const natural& a, const natural& b, const natural& c = {}) {
  natural sum = resized(c, std::max(a.size() + b.size(), c.size()) + 1);
  for (size_t i = 0; i < b.size(); ++i) {
    const auto carry = native_port::mul_add_row(&sum[i], a.data(), a.size(), b[i]);
    native_port::add_limb(&sum[i + a.size()], sum.size() - i - a.size(), carry);
  }
  return sum;
}

template <class Bytes>
void append_number(Bytes& out, const natural& number, size_t bytes) {
  out.resize(out.size() + bytes);
  save_big_endian(&out[out.size() - bytes], bytes, number.data(), number.size());
}

inline natural random_natural(size_t bits, random_source random) {
  natural number(limbs_for_bits<native_port>(bits));
  require(random_bits<native_port>(number.data(), number.size(), bits, random));
  return number;
}

/// Uniform below a public bound, in as many limbs. Each try succeeds at least half of the time.
inline natural random_below(const natural& bound, random_source random) {
  for (int tries = 0; tries < 128; ++tries) {
    natural number = resized(random_natural(bits_in(bound), random), bound.size());
    if (reveal(less_mask<native_port>(number.data(), bound.data(), bound.size()))) return number;
  }
  refuse_with(status::random_failed);
}

/// The residues of a public odd modulus, as plain numbers of limbs() limbs. For one thread.
class residues {
 public:
  explicit residues(const natural& of)
      : m_(resized(of, limbs_for_bits<native_port>(bits_in(of)))),
        memory_(128 * m_.size() + 1024),
        ring_(m_.data(), m_.size(), memory_),
        r_squared_(m_.size()) {
    set_r_squared(ring_, r_squared_.data(), limbs(), bits_in(m_));
  }

  const natural& value() const { return m_; }
  size_t limbs() const { return m_.size(); }

  /// Whether a number of any length is below the modulus, made public.
  bool holds(const natural& x) const {
    const size_t size = std::max(x.size(), limbs());
    return reveal(less_mask<native_port>(resized(x, size).data(), resized(m_, size).data(), size));
  }

  /// Of any number that is no longer than the modulus.
  natural reduced(const natural& x) const { return leave(enter(x)); }

  natural add(natural a, const natural& b) const { return ring_.add(a.data(), a.data(), b.data()), a; }
  natural sub(natural a, const natural& b) const { return ring_.sub(a.data(), a.data(), b.data()), a; }

  natural mul(const natural& a, const natural& b) const {
    natural product = enter(a);
    ring_.mul(product.data(), product.data(), resized(b, limbs()).data());
    return product;
  }

  /// x^e, for e < 2^bits.
  natural power(const natural& x, const natural& e, size_t bits) {
    const heap_arena::frame frame(memory_);
    const power_table<fast> table(limbs(), bits, memory_);
    native_port::copy(table.one, enter(natural_of(1)).data(), limbs());
    natural raised = enter(x);
    table.raise(ring_, raised.data(), resized(e, limbs_for_bits<native_port>(bits)).data());
    return leave(raised);
  }

  /// Empty if there is none, which becomes public.
  natural inverse(const natural& x) {
    natural inverted = reduced(x);
    const auto exists = invert<native_port>(inverted.data(), inverted.data(), m_.data(), limbs(), memory_);
    return reveal(exists) ? inverted : natural();
  }

 private:
  natural enter(const natural& x) const {
    natural entered = resized(x, limbs());
    ring_.mul(entered.data(), entered.data(), r_squared_.data());
    return entered;
  }

  natural leave(natural x) const { return ring_.leave(x.data(), x.data()), x; }

  const natural m_;
  heap_arena memory_;
  const modulus<fast> ring_;
  natural r_squared_;
};

}  // namespace tinylimb::detail
