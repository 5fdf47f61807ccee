// GMP's numbers as ours.
#pragma once

#include "contest.hpp"
#include "tinylimb/integer.hpp"

namespace bench {

template <size_t Bits, class Preset = tinylimb::fast>
tinylimb::integer<Bits, Preset> to_ours(const mpz_class& value) {
  const test::bytes bytes = test::to_big_endian(value);
  tinylimb::integer<Bits, Preset> number;
  expect_ok(from_bytes(number, bytes.data(), bytes.size()));
  return number;
}

}  // namespace bench
