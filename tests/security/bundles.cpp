// A private key that arrives in a bundle: opening it, hashing it, and signing with a borrowed table.
#include "probe.hpp"
// The probe's hooks come first.
#include <tinylimb/bundle.hpp>
#include <tinylimb/ecdsa.hpp>

#include "curve.hpp"

enum class op : uint8_t { open_lender, open_private, hash_private, sign_borrowing };

namespace {

tl::ecdsa::workspace<curve, tl::PROBE_PRESET> scratch;
alignas(8) uint8_t lender_file[768], private_file[128];
tl::opened<tl::ec::public_key<curve>> lender;
tl::opened<tl::ec::private_key<curve>> own;
tl::ecdsa::signature<curve> signature;
uint8_t digest[32];

tl::status perform(op operation, const uint8_t* message) {
  const tl::flash_bytes place = tl::bytes_at(private_file);
  if (operation == op::open_lender)
    return tl::open_bundle(lender, tl::bytes_at(lender_file), sizeof lender_file, scratch);
  if (operation == op::open_private) return tl::open_bundle(own, place, sizeof private_file, scratch);
  if (operation == op::hash_private) return tl::hash_bundle(digest, place, sizeof private_file, scratch);
  return sign(signature, tl::ec::with_table(own, lender), message, 4, scratch);
}

}  // namespace

// The arguments are some public bytes, and then the secret ones that follow them.
void probe::serve(uint8_t code) {
  const op operation = static_cast<op>(code);
  uint8_t message[4];
  uint8_t* const into = operation == op::open_lender    ? lender_file
                        : operation == op::open_private ? private_file
                                                        : message;
  const uint32_t size = get_number();
  board::read(into, size);
  read_secret(into + size, get_number());

  call(scratch, [&] { return perform(operation, message); });
  if (operation == op::sign_borrowing) return result(signature);
  result(digest, operation == op::hash_private ? sizeof digest : 0);
}
