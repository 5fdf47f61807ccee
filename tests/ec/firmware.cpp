// The curve schemes on a chip, for test_chips.py. KEY_HEADER gives `curve`, and a public `key` with tables.
// It reads a letter and that call's inputs, again and again; for each it writes the status, then the output.
#include <board.hpp>
#include <tinylimb/ecdh.hpp>
#include <tinylimb/hazmat/ec_nonces.hpp>

#include KEY_HEADER

namespace tl = tinylimb;
using tl::status;

static tl::shared_workspace<tl::elgamal::workspace<curve, tl::PRESET>,
                            tl::ecdsa::workspace<curve, tl::PRESET>>
    scratch;
static tl::ec::private_key<curve> own;
static tl::ec::public_key<curve> peer;
static tl::ecdh::shared_secret<curve> secret;
static tl::ecdsa::signature<curve> signature;
static tl::elgamal::ciphertext<curve> sealed;
static tl::elgamal::blinder<curve> blinder;
static uint8_t digest[32], input[2 * own.scalar_size + 1];
static int16_t value;

template <class Call>
static void run(Call call) {
  static status outcome;
  board::measure(0, [&] { outcome = call(); });
  board::put(static_cast<uint8_t>(outcome));
}

template <class Key>
static void write_point(const Key& of) {
  if (tl::ec::save_point(input, own.uncompressed_size, of) == status::ok)
    board::write(input, own.uncompressed_size);
}

int main() {
  static board::input_random random;
  scratch.on_progress(board::kick_watchdog);
  write_point(key);
  while (board::has_input()) {
    switch (board::get()) {
      case 'k':
        board::read(input, own.scalar_size);
        run([] { return tl::ec::load(own, input, own.scalar_size, scratch); });
        write_point(own);
        break;
      case 'p':
        board::read(input, own.compressed_size);
        run([] { return tl::ec::load(peer, input, own.compressed_size, scratch); });
        break;
      case 'h':
        run([] { return tl::ecdh::derive(secret, own, peer, scratch); });
        board::write(secret.data(), secret.size());
        break;
      case 'm':
        board::read(digest, sizeof digest);
        break;
      case 'n':
        board::read(input, own.scalar_size);
        run([] {
          return tl::hazmat::sign_digest_with_nonce(signature, own, digest, sizeof digest, input,
                                                    own.scalar_size, scratch);
        });
        board::write(signature.data(), signature.size());
        break;
      case 's':
        run([] { return tl::ecdsa::sign_digest(signature, own, digest, sizeof digest, scratch); });
        break;
      case 'v':
        run([] {
          return tl::ecdsa::verify_digest(peer, digest, sizeof digest, signature.data(), signature.size(),
                                          scratch);
        });
        break;
      case 'b':
        run([] { return tl::elgamal::prepare(blinder, key, random, scratch); });
        break;
      case 'e':
        board::read(&value, sizeof value);
        run([] { return tl::elgamal::encrypt(sealed, key, value, blinder, scratch); });
        board::write(sealed.data(), sealed.size());
        break;
      case 'd':  // a value, doubled under the chip's own key
        board::read(&value, sizeof value);
        run([] { return tl::elgamal::encrypt(sealed, own, value, random, scratch); });
        run([] { return tl::elgamal::add(sealed, own, sealed, sealed, scratch); });
        run([] { return tl::elgamal::decrypt(value, own, sealed, -10, 10, scratch); });
        board::write(&value, sizeof value);
        break;
      default:
        return 1;
    }
  }
  return 0;
}
