// Many modular powers in one call. See docs/api/batches.md.
#pragma once

#include "../detail/host/lanes/powers.hpp"
#include "../modular.hpp"

namespace tinylimb {

/// r[i] = x[i]^e[i], as power gives it. Each item may have a modulus of its own.
template <class Binding, class Number>
[[nodiscard]] status power_batch(status* outcomes, basic_modular<Binding>* r, const basic_modular<Binding>* x,
                                 const Number* e, size_t count) {
  using preset = typename Binding::preset;
  using port = typename preset::port;
  using kernel = typename port::batch_kernel;
  constexpr size_t n = detail::limbs_in<preset>(Binding::bits);
  constexpr size_t bits = detail::facts_of<Number>::bits;
  const auto scratch = std::make_unique<modular_workspace<Binding::bits, preset>>();
  const auto single = [&](size_t i) { return power(r[i], x[i], e[i], *scratch); };

  if constexpr (detail::port_power<preset, kernel>::arena_limbs(n, kernel::most_jobs) != 0 &&
                bits <= n * port::limb_bits) {
    if (detail::heap_jobs<kernel>::serves(n) && detail::fills_lanes(count, kernel::most_jobs)) {
      const detail::heap_jobs<kernel> powers(n);
      detail::heap_arena memory(n + 1);
      // What the lanes leave out is done singly.
      const auto start = [&](size_t i, size_t job) {
        if (!x[i].has_value() || reveal(detail::sign_of<preset>(e[i]))) return status::invalid_argument;
        const auto& inside = detail::access::inside(x[i]);
        port::copy(powers.x(job), inside.residue, n);
        port::copy(powers.modulus(job), detail::access::inside(inside.binding.value()), n);
        const auto& exponent = detail::magnitude_of<preset>(e[i]);
        port::copy(powers.exponent(job), detail::access::inside(exponent), detail::limbs_in<preset>(bits));
        detail::set_identity(powers.one(job), powers.modulus(job), n, memory);
        return status::ok;
      };
      const auto finish = [&](size_t i, size_t job, status started) {
        if (started != status::ok) return single(i);
        r[i] = x[i];
        port::copy(detail::access::inside(r[i]).residue, powers.x(job), n);
        return status::ok;
      };
      return detail::for_each_in_lanes<kernel::most_jobs>(
          outcomes, count, start, [&](size_t, size_t) { powers.template run<1>(bits); }, finish, single);
    }
  }
  return detail::for_each_item(outcomes, count, single);
}

}  // namespace tinylimb
