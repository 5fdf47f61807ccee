// The public types of EC-ElGamal, and what its public calls share.
#pragma once

#include "operations.hpp"

namespace tinylimb {
namespace detail {

// No point starts with this byte. All zeros would not do: they are a ciphertext of 0.
constexpr uint8_t refused_ciphertext = 0xff;

template <class Curve>
using kept_pair_on = kept_pair<curve_facts<Curve>::record_width>;

}  // namespace detail

namespace elgamal {

template <class Curve, class Preset = fast>
using workspace = detail::workspace<Preset, detail::ec_limbs<Curve, Preset>::workspace(
                                                detail::elgamal_held_limbs<Curve, Preset>(),
                                                detail::ec_limbs<Curve, Preset>::product +
                                                    3 * detail::ec_limbs<Curve, Preset>::element)>;

// Two compressed points. Calls refuse it until it is given a value.
template <class Curve>
class ciphertext {
 public:
  constexpr ciphertext() : inside_{{detail::refused_ciphertext}, {}} {}

  const uint8_t* data() const { return inside_.bytes; }
  static constexpr size_t size() { return sizeof inside_.bytes; }

 private:
  friend struct detail::access;
  struct contents {
    uint8_t bytes[2 + 2 * detail::curve_facts<Curve>::field_bytes];
    detail::key_tag tag;
  } inside_;
};

// The slow half of one encryption, done ahead. It is as secret as the reading that it will hide.
template <class Curve>
class blinder {
 public:
  constexpr blinder() : inside_() {}
  blinder(const blinder&) = delete;  // using one twice would reveal the difference of the readings
  blinder& operator=(const blinder&) = delete;
  ~blinder() { detail::wipe(&inside_, sizeof inside_); }

  bool ready() const { return inside_.terms != 0; }

 private:
  friend struct detail::access;
  detail::kept_pair_on<Curve> inside_;
};

// A long sum, which pays for one inversion at the end in place of one for each term.
template <class Curve>
class accumulator {
 public:
  constexpr accumulator() : inside_() {}

  uint32_t count() const { return inside_.terms; }

 private:
  friend struct detail::access;
  detail::kept_pair_on<Curve> inside_;
};

}  // namespace elgamal

namespace detail {

// Whether c has a value, and is under the operation's key.
template <class Operation, class Curve>
TINYLIMB_MUST_CHECK status check_owner(const Operation& run, const elgamal::ciphertext<Curve>& c) {
  return c.data()[0] != refused_ciphertext ? run.owns(access::inside(c).tag) : status::invalid_ciphertext;
}

// One public call: the workspace, the group and the operation under a key.
template <class Curve, class Preset>
class elgamal_typed_call {
 public:
  using ciphertext = elgamal::ciphertext<Curve>;

  // Checks that the inputs are ciphertexts under the key. Run the operation only if ok().
  template <class Key, size_t Limbs, class... Inputs>
  elgamal_typed_call(const Key& key, workspace<Preset, Limbs>& scratch, const Inputs&... inputs)
      : call_(scratch), run(call_.group, record_on<Curve>(key)), outcome(check(inputs...)) {}

  bool ok() const { return outcome == status::ok; }
  static uint8_t* output(ciphertext& out) { return access::inside(out).bytes; }

  TINYLIMB_MUST_CHECK status finish(ciphertext& out) const {
    if (ok()) {
      access::inside(out).tag = run.tag();
    } else {
      wipe(&access::inside(out), sizeof out);
      output(out)[0] = refused_ciphertext;
    }
    return outcome;
  }

 private:
  static status check() { return status::ok; }

  template <class... Rest>
  status check(const ciphertext& first, const Rest&... rest) const {
    TINYLIMB_TRY(check_owner(run, first));
    return check(rest...);
  }

  const elgamal_call<Curve, Preset> call_;

 public:
  elgamal_operation<group_for<Preset, typename Curve::prime>> run;
  status outcome;
};

template <class Curve, class Random>
fresh_blinding blinding_from(Random& random) {
  return {random_source::of(random)};
}

template <class Curve, class BlinderCurve>
prepared_blinding blinding_from(elgamal::blinder<BlinderCurve>& blinder) {
  static_assert(is_same<Curve, BlinderCurve>::value, "the blinder is for another curve");
  return {access::inside(blinder)};
}

}  // namespace detail
}  // namespace tinylimb
