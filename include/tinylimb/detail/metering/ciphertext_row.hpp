// The part of an adapter that is alike wherever a body is one independent ciphertext for each plaintext.
#pragma once

#include "operations.hpp"

namespace tinylimb {
namespace detail {

// What blinds ciphertext `index`: one of an array of blinders, else the only blinder or the random source.
// Past the end of an array it is a blinder that has been spent.
template <class Source>
Source& source_for(Source& only, size_t) {
  return only;
}
template <class Blinder, size_t Count>
Blinder& source_for(Blinder (&blinders)[Count], size_t index) {
  return *reinterpret_cast<Blinder*>(reinterpret_cast<uint8_t*>(blinders) +
                                     sizeof(Blinder) * length(smaller(index, Count - 1)));
}

// Inlined, since a frame here would lie under the deepest stack of a meter.
template <class Adapter, class Source>
TINYLIMB_MUST_CHECK TINYLIMB_INLINE status seal_row(uint8_t* body, field_walk& walk, Source& source,
                                                    Adapter& adapter) {
  for (walk.rewind(); walk.next();) {
    if (walk.first_bit != 0) continue;
    TINYLIMB_TRY(adapter.seal_one(body + adapter.body_bytes(walk.plaintext), walk.field.bits,
                                  source_for(source, walk.plaintext)));
  }
  return status::ok;
}

// The Adapter has ciphertext_bytes(), and these for one ciphertext:
//   seal_one(slot, bits, source)   encrypts the plaintext that ends the slot; its first field has `bits` bits
//   check_one(slot)
//   add_one(slot, term)            checks both, and leaves the slot alone if it fails
template <class Adapter>
class ciphertext_row {
 public:
  size_t body_bytes(size_t plaintexts) const { return step() * length(plaintexts); }

  template <class Source>
  TINYLIMB_MUST_CHECK TINYLIMB_INLINE status seal(uint8_t* body, field_walk& walk, Source& source) {
    return seal_row(body, walk, source, self());
  }

  TINYLIMB_MUST_CHECK status check(const uint8_t* body, size_t bytes) {
    for (size_t at = 0; at < bytes; at += step()) TINYLIMB_TRY(self().check_one(body + at));
    return status::ok;
  }

  TINYLIMB_MUST_CHECK status add(uint8_t* body, const uint8_t* term, size_t bytes, bool& changed) {
    TINYLIMB_TRY(check(term + step(), bytes - step()));
    for (size_t at = 0; at < bytes; at += step(), changed = true)
      TINYLIMB_TRY(self().add_one(body + at, term + at));
    return status::ok;
  }

 private:
  Adapter& self() { return static_cast<Adapter&>(*this); }
  size_t step() const { return static_cast<const Adapter&>(*this).ciphertext_bytes(); }
};

}  // namespace detail
}  // namespace tinylimb
