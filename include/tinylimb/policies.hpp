// The methods of multiplying, reducing and raising to a power, for those who want to choose. None of them
// changes a result. Without a choice, `fast` and `compact` use what measured best on each port.
#pragma once

#include "detail/mod/comb.hpp"
#include "detail/mod/whole_products.hpp"
#include "detail/mp/additive.hpp"
#include "detail/mp/blocked.hpp"
#include "detail/mp/custom.hpp"
#include "modular.hpp"

namespace tinylimb {
namespace policy {

// ---- Multiplication.

using detail::operand_scanning;
using detail::product_scanning;
// A width of 0 is what the port's registers hold.
template <size_t BlockBits = 0>
using hybrid = detail::hybrid<BlockBits>;
template <size_t CacheBits = 0>
using operand_caching = detail::operand_caching<CacheBits>;

// What `fast` uses: the port's assembly blocks, under Karatsuba where that pays.
struct tuned : fast::multiplication {
  // So that a user's Karatsuba over this splits as deep as it is told to, not only into whole blocks.
  template <class Port>
  static constexpr size_t step() {
    return 1;
  }
};

// Halves operands until they have at most CutoffBits, and gives those to Base.
using detail::additive;
using detail::subtractive;
template <class Base, size_t CutoffBits, class Form = subtractive>
using karatsuba = detail::karatsuba<Base, CutoffBits, Form>;

// A method of your own. docs/api/policies.md has the contract.
using detail::custom;

// ---- Montgomery reduction.

using detail::separated;       // the whole product, then the port's reduction
using detail::whole_products;  // the whole product, then two more by the same multiplication
using detail::word_by_word;    // interleaved with the product's rows: the least RAM

// ---- Powers, as in power<policy::ladder>(x, e). A Width of 0 is the best one for which there is room.

template <unsigned Width = 0>
using fixed_window = detail::fixed_window<Width>;  // k-ary
using detail::ladder;

// These reveal the exponent, but not the base.
using detail::binary_vartime;
template <unsigned Width = 0>
using sliding_window_vartime = detail::sliding_window_vartime<Width>;

}  // namespace policy

namespace detail {

template <>
struct is_ports_choice<policy::tuned> : flag<true> {};

template <class Port, class Multiplication, class Reduction,
          size_t BudgetBytes = Port::workspace_budget_bytes>
struct preset_on : fast_on<Port> {
  using multiplication = Multiplication;
  using reduction = Reduction;
  static constexpr size_t workspace_budget_bytes = BudgetBytes;
};

}  // namespace detail

// Serves wherever `fast` and `compact` do. Workspaces grow up to the budget for the sake of wider windows.
template <class Multiplication, class Reduction = policy::separated,
          size_t BudgetBytes = fast::workspace_budget_bytes>
struct preset : detail::preset_on<detail::native_port, Multiplication, Reduction, BudgetBytes> {};

// Lim and Lee's comb: Blocks·2^Teeth stored powers of one base, with which an exponent of up to ExponentBits
// takes ExponentBits/Teeth products and ExponentBits/(Teeth·Blocks) squares, in constant time.
template <class Modular, size_t ExponentBits, unsigned Teeth = 4, unsigned Blocks = 1>
class fixed_base;

template <class Binding, size_t ExponentBits, unsigned Teeth, unsigned Blocks>
class fixed_base<basic_modular<Binding>, ExponentBits, Teeth, Blocks> {
  static_assert(Teeth >= 1 && Teeth <= 12 && Blocks >= 1 && Blocks <= 255,
                "tinylimb: a comb has 1 to 12 teeth and 1 to 255 blocks");
  static_assert(ExponentBits >= 1 && ExponentBits <= 32768,
                "tinylimb: a comb takes exponents of 1 to 32768 bits");
  using value_type = basic_modular<Binding>;
  using own_preset = typename Binding::preset;
  using port = typename own_preset::port;
  using limb = typename port::limb;
  using ring = detail::modulus<own_preset>;
  using exponent = integer<ExponentBits, own_preset>;
  static constexpr size_t limbs = detail::limbs_in<own_preset>(Binding::bits);
  static constexpr size_t needed_limbs = detail::power_residue_limbs<own_preset>(limbs, limbs);
  static_assert((uint64_t(Blocks) * limbs << Teeth) <= ~size_t(0) / 2,
                "tinylimb: the comb is too large for this machine");

 public:
  // It holds nothing until it is set.
  constexpr fixed_base() : binding_(), table_() {}

  explicit fixed_base(const value_type& base) : binding_() {
    detail::stack_arena<port, needed_limbs> stack;
    detail::require_ok(build(base, stack.memory));
  }

  template <class Any, size_t Limbs>
  TINYLIMB_MUST_CHECK status set(const value_type& base, detail::workspace<Any, Limbs>& scratch) {
    static_assert(Limbs >= needed_limbs, "tinylimb: the workspace is too small for this modulus");
    detail::arena<port> memory(scratch);
    return build(base, memory);
  }

  friend value_type power(const fixed_base& base, const exponent& e) {
    detail::stack_arena<port, needed_limbs> stack;
    value_type r;
    detail::require_ok(base.raise(r, e, stack.memory));
    return r;
  }

  template <class Any, size_t Limbs>
  TINYLIMB_MUST_CHECK friend status power(value_type& r, const fixed_base& base, const exponent& e,
                                          detail::workspace<Any, Limbs>& scratch) {
    static_assert(Limbs >= needed_limbs, "tinylimb: the workspace is too small for this modulus");
    detail::arena<port> memory(scratch);
    return base.raise(r, e, memory);
  }

 private:
  // Member by member: avr-g++ would keep a braced constant in RAM.
  static detail::comb_geometry geometry() {
    detail::comb_geometry shape;
    shape.teeth = Teeth;
    shape.blocks = Blocks;
    shape.columns = (ExponentBits + Teeth * Blocks - 1) / (Teeth * Blocks);
    return shape;
  }

  struct walker {
    const ring& group;
    const limb* table;
    limb* x;
    limb* buffer;
    bool started;

    bool next_column() {
      group.square(x);
      return !group.watch.cancelled();
    }

    void absorb(size_t block, size_t index) {
      const limb* const entries = table + block * detail::length(limbs << Teeth);
      const limb* const entry = detail::select_entry<port>(buffer, entries, limbs, size_t(1) << Teeth, index);
      started ? group.multiply(x, entry) : port::copy(x, entry, limbs);
      started = true;
    }
  };

  TINYLIMB_MUST_CHECK status build(value_type base, detail::arena<port>& memory) {
    const status outcome = detail::transform(base, base, [&](limb* x, const limb* m, size_t n) {
      using identity = detail::power_table<own_preset, detail::ladder>;  // which holds nothing else
      const auto fill = [&](const ring& group, const identity& held) {
        detail::build_comb(group, table_, geometry(), x, held.one);
      };
      return detail::with_power_table<own_preset, detail::ladder>(m, n, ExponentBits, memory, fill);
    });
    binding_ = detail::access::inside(base).binding;
    base.wipe();
    return outcome;
  }

  TINYLIMB_MUST_CHECK status raise(value_type& r, const exponent& e, detail::arena<port>& memory) const {
    detail::access::inside(r).binding = binding_;
    return detail::transform(r, r, [&](limb* x, const limb* m, size_t n) {
      const ring group(m, n, memory);
      walker visitor = {group, table_, x, memory.take(n), false};
      detail::walk_comb(visitor, geometry(), detail::access::inside(e), ExponentBits);
      return memory.watch.outcome();
    });
  }

  Binding binding_;
  limb table_[Blocks * (limbs << Teeth)];
};

}  // namespace tinylimb
