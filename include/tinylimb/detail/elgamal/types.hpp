// The public types of EC-ElGamal, and what its public calls share.
#pragma once

#include "../ec/call.hpp"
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
using workspace = typename detail::ec_workspace<Curve, Preset, detail::elgamal_pair_slots>::type;

// With no room for window tables, which encrypting with a key's own tables does not use.
template <class Curve, class Preset = fast>
using small_workspace =
    detail::workspace<Preset, detail::ec_limbs<Curve, Preset, detail::key_pair_slots,
                                               detail::elgamal_pair_slots>::with_window(1)>;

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

// The group, and the operation under a key. Each of its members reports a key that does not open.
template <class Curve, class Preset, class Record>
struct elgamal_scheme : ec_scheme<Curve, Preset> {
  using ciphertext = elgamal::ciphertext<Curve>;

  template <size_t Limbs, class Key>
  elgamal_scheme(workspace<Preset, Limbs>& scratch, const Key& key)
      : ec_scheme<Curve, Preset>(scratch), run(this->group, record_on<Curve>(key)) {}

  TINYLIMB_MUST_CHECK status owns(const ciphertext& in) const { return check_owner(run, in); }
  static uint8_t* output(ciphertext& out) { return access::inside(out).bytes; }
  void seal(ciphertext& out) const { access::inside(out).tag = run.tag(); }
  static void mark_void(ciphertext& out) { output(out)[0] = refused_ciphertext; }

  elgamal_operation<group_for<Curve, Preset>, Record> run;
};

template <class Curve, class Preset, class Key>
using elgamal_typed_call = call<elgamal_scheme<Curve, Preset, view_of<Key>>,
                                ec_limbs<Curve, Preset, elgamal_pair_slots>::with_window(1)>;

// With no key yet, for many operations in one call.
template <class Curve, class Preset>
using elgamal_call = ec_call<Curve, Preset, elgamal_pair_slots>;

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
