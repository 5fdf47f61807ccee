// Encrypts two readings with EC-ElGamal, adds the ciphertexts, and decrypts only the sum. One board plays
// sensor and server here. A real sensor holds only the server's public key, from `tinylimb header`.
//
// Give each board a secret seed of its own first:
//   tinylimb seed -o board.seed
//   avrdude -p atmega328p -c PROGRAMMER -U eeprom:w:board.seed:r
#include <tinylimb.h>
#include <tinylimb_eeprom.h>

namespace tl = tinylimb;
using curve = tl::p256;

tl::eeprom_storage<> storage;
tl::device_random<tl::eeprom_storage<>> rng(storage);
tl::elgamal::workspace<curve> scratch;

void stop(int code) {
  Serial.flush();
  exit(code);
}

void check(tl::status outcome) {
  if (outcome == tl::status::ok) return;
  Serial.print(outcome == tl::status::not_seeded ? F("no seed in the EEPROM: status ")
                                                 : F("failed: status "));
  Serial.println(static_cast<int>(outcome));
  stop(1);
}

void print_hex(const __FlashStringHelper* label, const uint8_t* bytes, size_t size) {
  Serial.print(label);
  for (size_t i = 0; i < size; ++i) {
    Serial.print(bytes[i] >> 4, HEX);
    Serial.print(bytes[i] & 15, HEX);
  }
  Serial.println();
}

void setup() {
  Serial.begin(9600);
  check(rng.start());

  tl::elgamal::private_key<curve> key;
  check(tl::elgamal::generate_key(key, rng, scratch));

  tl::elgamal::ciphertext<curve> total, term;
  check(tl::elgamal::encrypt(total, key, int16_t(215), rng, scratch));
  check(tl::elgamal::encrypt(term, key, int16_t(-173), rng, scratch));
  check(tl::elgamal::add(total, key, total, term, scratch));
  print_hex(F("encrypted sum: "), total.data(), total.size());

  int16_t sum;
  check(tl::elgamal::decrypt(sum, key, total, 0, 100, scratch));
  Serial.print(F("sum: "));
  Serial.println(sum);
  stop(0);
}

void loop() {}
