// Frozen with release 1.1: do not edit. Senders' names, and text in a stated encoding.
#include <tinylimb/host/metering.hpp>
#include <tinylimb/host/text.hpp>

#include "../check.hpp"

int main() {
  CHECK(tl::host::sender_number("0042") == 42);
  CHECK(tl::host::sender_number("H-001") == 0x97b80c8ef16d8b03U);

  std::string text;
  CHECK(tl::host::text_decoder("windows-1251").decode(text, "\xc2\xf2\r\n") == 4);
  CHECK(text == "\xd0\x92\xd1\x82\n");
}
