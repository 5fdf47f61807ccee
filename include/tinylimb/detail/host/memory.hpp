// Heap memory for secrets and for arenas whose size is known only at run time.
#pragma once

#include <memory>
#include <vector>

#include "../mod/presets.hpp"

namespace tinylimb::detail {

template <class Element>
struct wiping_allocator {
  using value_type = Element;

  wiping_allocator() = default;
  template <class Other>
  wiping_allocator(const wiping_allocator<Other>&) {}

  Element* allocate(size_t count) { return std::allocator<Element>().allocate(count); }
  void deallocate(Element* memory, size_t count) {
    wipe(memory, count * sizeof(Element));
    std::allocator<Element>().deallocate(memory, count);
  }

  friend bool operator==(wiping_allocator, wiping_allocator) { return true; }
  friend bool operator!=(wiping_allocator, wiping_allocator) { return false; }
};

template <class Element>
using secret_vector = std::vector<Element, wiping_allocator<Element>>;

struct heap_limbs {
  std::unique_ptr<native_port::limb[]> storage;
};

// The storage is a base so that it is made before the arena, and freed after the arena has wiped it.
class heap_arena : heap_limbs, public arena<native_port> {
 public:
  explicit heap_arena(size_t limbs)
      : heap_limbs{std::unique_ptr<limb[]>(new limb[limbs])}, arena(storage.get(), limbs) {}
};

}  // namespace tinylimb::detail
