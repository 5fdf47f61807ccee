// Runs the kernels that test_kernels.py asks for, each in a region of its own.
// A request is a kind, an operation, a length n, then a[n], b[n] and m[n]; the reply is the result.
#include <board.hpp>
#include <tinylimb/detail/mod/port_montgomery.hpp>
#include <tinylimb/detail/sym/aes.hpp>
#include <tinylimb/hash.hpp>

namespace {

using namespace tinylimb::detail;

constexpr size_t longest = 128;
constexpr uint8_t guard = 0xa5;
uint8_t r[longest + 1], b[longest], m[longest], memory[avr::montgomery_kernel<longest>::memory_limbs + 1];

// In place in r, with exactly the scratch that the field asks for before the guard.
template <class Field>
void run_field(uint8_t operation) {
  uint8_t* const scratch = memory + sizeof memory - 1 - Field::scratch_limbs;
  if (operation == 0) Field::mul(r, r, b, scratch);
  if (operation == 1) Field::sqr(r, r, scratch);
  if (operation == 2) Field::add(r, r, b);
  if (operation == 3) Field::sub(r, r, b);
}

template <class Preset>
TINYLIMB_NOINLINE void run_modulus(uint8_t operation, size_t n) {
  arena<avr> from(memory, sizeof memory - 1);
  const modulus<Preset> ring(m, n, from);
  if (operation == 0) ring.mul(r, r, b);
  if (operation == 1) ring.sqr(r, r);
  if (operation == 2) ring.add(r, r, b);
  if (operation == 3) ring.sub(r, r, b);
}

// Out of Montgomery form, since only that brings the product below m.
template <size_t Bytes>
TINYLIMB_NOINLINE void run_montgomery_kernel(uint8_t operation) {
  constexpr size_t n = Bytes;
  using ring_type = modulus<tinylimb::fast, by_montgomery_kernel<avr, n>>;
  arena<avr> from(memory + sizeof memory - 1 - ring_type::arena_limbs(n), ring_type::arena_limbs(n));
  const ring_type ring(m, n, from);
  operation == 0 ? ring.mul(r, r, b) : ring.sqr(r, r);
  ring.leave(r, r);
}

}  // namespace

int main() {
  memory[sizeof memory - 1] = guard;
  while (board::has_input()) {
    const uint8_t kind = board::get(), operation = board::get(), n = board::get();
    board::read(r, n);
    board::read(b, n);
    board::read(m, n);
    r[n] = guard;
    board::begin();
    if (kind == 0) run_field<avr::field_kernel<prime_secp160r1, false>>(operation);
    if (kind == 1) run_field<avr::field_kernel<prime_p256, false>>(operation);
    if (kind == 2) run_field<avr::field_kernel<prime_p256, true>>(operation);
    if (kind == 3) run_modulus<tinylimb::fast>(operation, n);
    if (kind == 4) run_modulus<tinylimb::compact>(operation, n);
    if (kind == 5) avr::inverse_kernel::invert(r, m, n, memory + sizeof memory - 1 - 6 * length(n));
    if (kind == 6) tinylimb::hash(r, b, n);
    if (kind == 7) aes128::encrypt(r, b);
    if (kind == 8) n == 64 ? run_montgomery_kernel<64>(operation) : run_montgomery_kernel<128>(operation);
    if (kind == 9) avr::field_kernel<prime_p256, false>::half(r, r);
    board::end();
    if (r[n] != guard || memory[sizeof memory - 1] != guard) return 1;
    board::write(r, n);
  }
  return 0;
}
