// The public types of paillier.hpp. They hold bytes only: no limb, preset or pointer.
#pragma once

#include "keygen.hpp"

namespace tinylimb {
namespace paillier {

// Any modulus of up to Bits bits, in RAM.
template <size_t Bits>
class public_key {
 public:
  using key_type = public_key;
  constexpr public_key() : inside_() {}

 private:
  friend struct detail::access;
  detail::byte_source record() const { return detail::byte_source::ram(inside_); }
  alignas(2) uint8_t inside_[detail::paillier::public_record_bytes(detail::stored_bytes(Bits))];
};

// A public key with a table that makes encryption many times faster, under a further assumption.
// It exists only as in_flash<fast_key<Bits>, ...>, from `tinylimb header`.
template <size_t Bits>
class fast_key;

// The same with shorter exponents, and so faster still, under another assumption. Bits is 2048 or 3072.
template <size_t Bits>
class subgroup_key;

// Serves as its public key too. It wipes itself.
template <size_t Bits>
class private_key {
 public:
  using key_type = private_key;
  constexpr private_key() : inside_() {}
  ~private_key() { detail::wipe(inside_, sizeof inside_); }

 private:
  friend struct detail::access;
  static constexpr size_t width = detail::stored_bytes(Bits);
  detail::byte_source record() const { return detail::byte_source::ram(inside_); }
  alignas(2) uint8_t
      inside_[detail::paillier::private_record_bytes(width, detail::paillier::max_prime_width(width))];
};

// Big-endian, and twice Bits rounded up to 64 long, whatever the modulus.
template <size_t Bits>
class ciphertext {
 public:
  constexpr ciphertext() : inside_() {}

  const uint8_t* data() const { return inside_.bytes; }
  static constexpr size_t size() { return 2 * detail::stored_bytes(Bits); }

 private:
  friend struct detail::access;
  detail::paillier::tagged<Bits> inside_;
};

// The slow half of one encryption, done ahead of time. As secret as the reading that it will hide.
template <size_t Bits>
class blinder {
 public:
  constexpr blinder() : inside_() {}
  blinder(const blinder&) = delete;  // using one twice would reveal the difference of the readings
  blinder& operator=(const blinder&) = delete;
  ~blinder() { detail::wipe(&inside_, sizeof inside_); }

  bool ready() const { return detail::paillier::is_set(inside_.tag); }

 private:
  friend struct detail::access;
  detail::paillier::tagged<Bits> inside_;
};

// A long sum, at a third of the cost for each term that add has.
template <size_t Bits>
class accumulator {
 public:
  constexpr accumulator() : inside_() {}

  uint32_t count() const { return inside_.terms; }

 private:
  friend struct detail::access;
  struct contents {
    detail::paillier::tagged<Bits> sum;
    uint32_t terms;
  } inside_;
};

}  // namespace paillier
}  // namespace tinylimb
