// The stand-in for std::index_sequence.
#pragma once

#include "config.hpp"

namespace tinylimb {
namespace detail {

template <size_t... Index>
struct indices {};

template <class Half, size_t Odd>
struct doubled_indices;
template <size_t... Index>
struct doubled_indices<indices<Index...>, 0> {
  using type = indices<Index..., (sizeof...(Index) + Index)...>;
};
template <size_t... Index>
struct doubled_indices<indices<Index...>, 1> {
  using type = indices<Index..., (sizeof...(Index) + Index)..., 2 * sizeof...(Index)>;
};

// 0 to Count − 1. The recursion halves, to stay within the compilers' depth limits.
template <size_t Count>
struct indices_below : doubled_indices<typename indices_below<Count / 2>::type, Count % 2> {};
template <>
struct indices_below<0> {
  using type = indices<>;
};

}  // namespace detail
}  // namespace tinylimb
