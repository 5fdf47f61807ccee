// In the large model, a number that was placed above 64 KB by hand must stop the program.
#include <tinylimb/detail/core/port.hpp>

__attribute__((section(".upper.rodata.number"))) extern const uint16_t number[4] = {1, 2, 3, 4};

int main() {
  uint16_t sum[4];
  return tinylimb::detail::native_port::add(sum, number, number, 4);
}
