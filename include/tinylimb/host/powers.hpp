// Many modular powers in one call. See docs/api/batches.md.
#pragma once

#include "../detail/host/batch.hpp"
#include "../detail/host/memory.hpp"
#include "../modular.hpp"

namespace tinylimb {

/// r[i] = x[i]^e[i], as power gives it. Each item may have a modulus of its own.
template <class Binding, class Number>
[[nodiscard]] status power_batch(status* outcomes, basic_modular<Binding>* r, const basic_modular<Binding>* x,
                                 const Number* e, size_t count) {
  const auto scratch = std::make_unique<modular_workspace<Binding::bits, typename Binding::preset>>();
  return detail::for_each_item(outcomes, count, [&](size_t i) { return power(r[i], x[i], e[i], *scratch); });
}

}  // namespace tinylimb
