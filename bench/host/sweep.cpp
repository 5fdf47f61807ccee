// The policies of ../sweep.hpp, each as a peer of the default.
#include "../sweep.hpp"

#include <memory>

#include "integers.hpp"

namespace bench {
namespace {

namespace tl = tinylimb;

// Contenders on one set of operands, and the checks of what they write.
template <size_t Bits>
class field {
 public:
  template <class Preset, bool Square>
  void add_product(const char* name) {
    const auto x = to_ours<Bits, Preset>(a_), y = to_ours<Bits, Preset>(b_);
    enter<tl::integer<2 * Bits, Preset>>(name, a_ * (Square ? a_ : b_),
                                         [x, y](auto& r) { Square ? square(r, x) : multiply(r, x, y); });
  }

  // raise(x, e) is a power.
  template <class Preset, class Raise>
  void add_power(const char* name, Raise raise) {
    const auto m = std::make_shared<tl::odd_modulus<Bits, Preset>>(to_ours<Bits, Preset>(m_));
    const tl::modular<Bits, Preset> x(to_ours<Bits, Preset>(a_), *m);
    enter<tl::integer<Bits, Preset>>(
        name, test::power_mod(a_, b_, m_),
        [m, x, e = to_ours<Bits, Preset>(b_), raise](auto& r) mutable { r = raise(x, e).value(); });
  }

  void run(const race& start) const {
    start(contenders_);
    for (const auto& check : checks_) check();
  }

 private:
  template <class Result, class Write>
  void enter(const char* name, const mpz_class& wanted, Write write) {
    const auto state = std::make_shared<std::pair<Result, Write>>(Result(), std::move(write));
    contenders_.emplace_back(name, [state] { state->second(state->first); });
    checks_.emplace_back(
        [state, name, wanted] { expect(state->first == Result(to_ours<Result::bits>(wanted)), name); });
  }

  test::seeded_random random_;
  const mpz_class a_ = test::random_number(random_, Bits), b_ = test::random_number(random_, Bits),
                  m_ = test::random_number(random_, Bits) | 1;
  std::vector<contender> contenders_;
  std::vector<std::function<void()>> checks_;
};

template <size_t Bits, bool Square>
void products(const race& start) {
  field<Bits> all;
  all.template add_product<tl::fast, Square>("tinylimb");
#define ADD(name) all.template add_product<typename sweep::presets<Bits>::name, Square>(#name)
  ADD(operand_scanning);
  ADD(product_scanning);
  ADD(hybrid);
  ADD(operand_caching);
  ADD(additive2);
  ADD(subtractive2);
  if constexpr (Bits >= 2048) {
    ADD(additive3);
    ADD(subtractive3);
    ADD(subtractive5);
  }
#undef ADD
  all.run(start);
}

template <class Method>
constexpr auto by = [](const auto& x, const auto& e) { return tl::power<Method>(x, e); };

template <size_t Bits>
void powers(const race& start) {
  using presets = sweep::presets<Bits>;
  using usual = tl::policy::fixed_window<>;
  using comb = tl::fixed_base<tl::modular<Bits>, Bits>;
  field<Bits> all;
  all.template add_power<tl::fast>("tinylimb", by<usual>);
  all.template add_power<typename presets::word_by_word>("word_by_word", by<usual>);
  all.template add_power<typename presets::whole_products>("whole_products", by<usual>);
#define ADD(name) all.template add_power<tl::fast>(#name, by<sweep::powers::name>)
  ADD(binary_vartime);
  ADD(sliding_window_vartime);
  ADD(fixed_window);
  ADD(ladder);
#undef ADD
  all.template add_power<tl::fast>(
      "comb", [table = std::shared_ptr<comb>()](const auto& x, const auto& e) mutable {
        if (!table) table = std::make_shared<comb>(x);  // in the first call, which is not timed
        return power(*table, e);
      });
  all.run(start);
}

}  // namespace

std::vector<contest> sweep_contests() {
  return {{"mul_256", products<256, false>},   {"mul_1024", products<1024, false>},
          {"mul_2048", products<2048, false>}, {"mul_4096", products<4096, false>},
          {"sqr_2048", products<2048, true>},  {"modexp_256", powers<256>},
          {"modexp_2048", powers<2048>}};
}

}  // namespace bench
