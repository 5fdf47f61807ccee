// The curves' field kernels against portable C++, under a timer whose handler wrecks the multiplier.
#include "interrupts.hpp"
#include "support/random.hpp"

#include <tinylimb/mod/modulus.hpp>

namespace {

namespace detail = tinylimb::detail;
using limb = uint16_t;
using reference = detail::portable<limb>;

test::seeded_random random(160);

template <class Prime, size_t n>
class field_test {
 public:
  explicit field_test(const limb* p) : p_(p), inverse_(reference::negated_inverse(p[0])) {}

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
  using field = detail::field_kernels<detail::native_port, Prime>;
  static constexpr unsigned edges = 8;
  static constexpr limb guard = 0xa5a5;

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

  void divide_by_r(limb* t) {
    reference::subtract_once(t, t + n, reference::reduce(t, p_, n, &inverse_, nullptr), p_, n);
  }

  // A plain field's result is compared after dividing both sides by R.
  void expect_reduced(unsigned line) {
    limb actual[2 * n] = {};
    reference::copy(actual, r_, n);
    if (!field::is_montgomery) divide_by_r(actual);
    divide_by_r(wide_);
    expect(actual, line);
  }

  void expect(const limb* actual, unsigned line) {
    const bool right =
        detail::equal_mask<reference>(actual, wide_, n) && detail::less_mask<reference>(r_, p_, n);
    if (!right || r_[n] != guard || scratch_[field::scratch_limbs] != guard)
      test::fail("line, limbs:", line, n);
  }

  const limb* p_;
  limb inverse_;
  limb a_[n], b_[n], r_[n + 1], wide_[2 * n], scratch_[field::scratch_limbs + 1];
};

const limb secp160r1[] = {0xffff, 0x7fff, 0xffff, 0xffff, 0xffff, 0xffff, 0xffff, 0xffff, 0xffff, 0xffff};
const limb p256[] = {0xffff, 0xffff, 0xffff, 0xffff, 0xffff, 0xffff, 0, 0, 0, 0, 0, 0, 1, 0, 0xffff, 0xffff};

}  // namespace

int main() {
  test::start_interrupts();
  field_test<detail::prime_secp160r1, 10>(secp160r1).run();
  field_test<detail::prime_p256, 16>(p256).run();
  return 0;
}
