// The curves' field and inverse kernels against portable C++, under a timer whose handler wrecks the
// multiplier.
#include "interrupts.hpp"
#include "support/random.hpp"

#include <tinylimb/detail/mod/modulus.hpp>

namespace {

namespace detail = tinylimb::detail;
using limb = uint16_t;
using reference = detail::portable<limb>;

constexpr limb guard = 0xa5a5;
constexpr size_t most_limbs = 24;
test::seeded_random random(160);

void divide_by_r(limb* t, const limb* m, size_t n) {
  const limb inverse = reference::negated_inverse(m[0]);
  reference::subtract_once(t, t + n, reference::reduce(t, m, n, &inverse, nullptr), m, n);
}

template <class Prime, size_t n>
class field_test {
 public:
  explicit field_test(const limb* p) : p_(p) {}

  void run() {
    for (unsigned i = 0; i < edges; ++i) {
      for (unsigned j = 0; j < edges; ++j) {
        set_edge(a_, i);
        set_edge(b_, j);
        check_all();
      }
    }
    for (unsigned round = 0; round < 40; ++round) {
      set_awkward(a_);
      set_awkward(b_);
      check_all();
      for (unsigned i = 0; i < 4; ++i) check_reduction();
    }
  }

 private:
  using field = detail::native_port::field_kernel<Prime, false>;
  static constexpr unsigned edges = 8;

  // 0, 1, 2, (p − 1)/2, and their negatives.
  void set_edge(limb* x, unsigned which) {
    detail::set_limb<reference>(x, n, which / 2);
    if (which / 2 == 3) {
      reference::copy(x, p_, n);
      detail::halve(x, n, limb(0));
    }
    if (which % 2 != 0) reference::sub(x, p_, x, n);
    reference::subtract_once(x, x, 0, p_, n);
  }

  void set_awkward(limb* x) {
    random.fill_awkward(reinterpret_cast<uint8_t*>(x), n * sizeof(limb));
    reference::subtract_once(x, x, 0, p_, n);
  }

  void check_all() {
    scratch_[field::scratch_limbs] = guard;
    field::add(r(), r_, b_);
    detail::add_mod<reference>(wide_, a_, b_, p_, n);
    expect(r_, __LINE__);
    field::sub(r(), b_, r_);
    detail::sub_mod<reference>(wide_, b_, a_, p_, n);
    expect(r_, __LINE__);
    field::mul(r(), r_, b_, scratch_);
    reference::mul(wide_, a_, b_, n, nullptr);
    expect_reduced(__LINE__);
    field::sqr(r(), r_, scratch_);
    reference::mul(wide_, a_, a_, n, nullptr);
    expect_reduced(__LINE__);
  }

  // Products seldom have the long carries that a chosen input has.
  void check_reduction() {
    random.fill_awkward(reinterpret_cast<uint8_t*>(wide_), n * sizeof(limb));
    set_awkward(wide_ + n);
    reference::copy(scratch_, wide_, 2 * n);
    field::reduce(r(), scratch_);
    expect_reduced(__LINE__);
  }

  // The result starts as a, so that it is an input too.
  limb* r() {
    reference::copy(r_, a_, n);
    r_[n] = guard;
    return r_;
  }

  // A plain field's result is compared after dividing both sides by R.
  void expect_reduced(unsigned line) {
    limb actual[2 * n] = {};
    reference::copy(actual, r_, n);
    if (!field::is_montgomery) divide_by_r(actual, p_, n);
    divide_by_r(wide_, p_, n);
    expect(actual, line);
  }

  void expect(const limb* actual, unsigned line) {
    const bool right =
        detail::equal_mask<reference>(actual, wide_, n) && detail::less_mask<reference>(r_, p_, n);
    if (!right || r_[n] != guard || scratch_[field::scratch_limbs] != guard)
      test::fail("line, limbs:", line, n);
  }

  const limb* p_;
  limb a_[n], b_[n], r_[n + 1], wide_[2 * n], scratch_[field::scratch_limbs + 1];
};

// x·(1/x) and 1 must agree once both are divided by R.
void check_inverse(const limb* m, size_t n, limb* x) {
  using kernel = detail::native_port::inverse_kernel;
  if (!kernel::takes(n)) return;
  limb inverse[most_limbs], scratch[6 * most_limbs + 1], product[2 * most_limbs], one[2 * most_limbs] = {};
  reference::copy(inverse, x, n);
  scratch[6 * n] = guard;
  kernel::invert(inverse, m, n, scratch);
  const limb is_zero = detail::zero_mask<reference>(x, n);
  one[0] = is_zero ? 0 : 1;
  reference::mul(product, x, inverse, n, nullptr);
  divide_by_r(product, m, n);
  divide_by_r(one, m, n);
  const bool right =
      detail::equal_mask<reference>(product, one, n) && detail::less_mask<reference>(inverse, m, n);
  if (!right || is_zero != detail::zero_mask<reference>(inverse, n) || scratch[6 * n] != guard) {
    test::fail("inverse; limbs, first limb:", n, x[0]);
  }
}

// Modulo the prime 2^(16n) − c.
void check_inverses(size_t n, limb c, unsigned rounds) {
  limb m[most_limbs] = {}, x[most_limbs];
  reference::sub_limb(m, n, c);
  for (unsigned round = 0; round < rounds; ++round) {
    random.fill_awkward(reinterpret_cast<uint8_t*>(x), n * sizeof(limb));
    if (round < 2) detail::set_limb<reference>(x, n, round);
    if (round == 2) {
      reference::copy(x, m, n);
      x[0] ^= 1;
    }
    reference::subtract_once(x, x, 0, m, n);
    check_inverse(m, n, x);
  }
}

const limb secp160r1[] = {0xffff, 0x7fff, 0xffff, 0xffff, 0xffff, 0xffff, 0xffff, 0xffff, 0xffff, 0xffff};
const limb p256[] = {0xffff, 0xffff, 0xffff, 0xffff, 0xffff, 0xffff, 0, 0, 0, 0, 0, 0, 1, 0, 0xffff, 0xffff};

}  // namespace

int main() {
  test::start_interrupts();
  field_test<detail::prime_secp160r1, 10>(secp160r1).run();
  field_test<detail::prime_p256, 16>(p256).run();
  check_inverses(6, 17, 100);
  check_inverses(7, 75, 20);
  check_inverses(16, 189, 10);
  check_inverses(24, 317, 6);
  return 0;
}
