#include <tinylimb/host/files.hpp>

int main() {
  namespace host = tinylimb::host;
  const host::layout layout({{"kWh", 3, 0, 20000}}, 100);
  return host::read_layout(host::write_layout(layout)).id() == layout.id() ? 0 : 1;
}
