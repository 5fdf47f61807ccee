// The kernel of a binary field that is chosen at run time, so that one engine serves all the curves.
#pragma once

#include "../ec/binary/field.hpp"
#include "../ec/binary/named_curves.hpp"

namespace tinylimb::detail {

// The members of a built_in_kernel, as data.
class chosen_binary_kernel {
 public:
  using limb = native_port::limb;

  // `bits` is that of one of the named curves' fields.
  static chosen_binary_kernel with_bits(size_t bits) {
    using namespace sec2;
    return among<gf_113, gf_131, gf_163, gf_193, gf_233, gf_239, gf_283, gf_409, gf_571>(bits);
  }

  size_t limbs, table_limbs, wide_limbs;
  binary_modulus (*modulus)();
  void (*prepare)(limb*, const limb*);
  void (*mul)(limb*, const limb*, const limb*, bool);
  void (*sqr)(limb*, const limb*);
  void (*reduce)(limb*, limb*);

  void add(limb* r, const limb* a, const limb* b) const {
    for (size_t i = 0; i < limbs; ++i) r[i] = a[i] ^ b[i];
  }

 private:
  template <class Field, class... Others>
  static chosen_binary_kernel among(size_t bits) {
    if constexpr (sizeof...(Others) != 0) {
      if (bits != Field::m) return among<Others...>(bits);
    }
    TINYLIMB_ASSERT(bits == Field::m);
    using own = built_in_kernel<native_port, Field>;
    return {own::limbs,   own::table_limbs, own::wide_limbs, own::modulus,
            own::prepare, own::mul,         own::sqr,        own::reduce};
  }
};

}  // namespace tinylimb::detail
