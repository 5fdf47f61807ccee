// Agrees a session key by ECDH on P-256. One board plays both sides here, and passes between them only what
// a radio would carry. A real link must also authenticate those public keys, and never prints the session
// key.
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
tl::ecdh::workspace<curve> scratch;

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

struct party {
  tl::ecdh::private_key<curve> key;
  uint8_t greeting[tl::ecdh::public_key<curve>::compressed_size];

  void begin() {
    check(tl::ecdh::generate_key(key, rng, scratch));
    check(tl::ecdh::save_point(greeting, sizeof greeting, key));
    print_hex(F("public key: "), greeting, sizeof greeting);
  }

  void answer(const uint8_t* received, size_t size) {
    tl::ecdh::public_key<curve> peer;
    tl::ecdh::shared_secret<curve> secret;
    check(tl::ecdh::load(peer, received, size, scratch));
    check(tl::ecdh::derive(secret, key, peer, scratch));

    uint8_t session_key[16];
    check(tl::hkdf<tl::sha256>(session_key, sizeof session_key, secret.data(), secret.size(), nullptr, 0,
                               nullptr, 0));
    print_hex(F("session key: "), session_key, sizeof session_key);
  }
};

void setup() {
  Serial.begin(9600);
  check(rng.start());

  party sensor, gateway;
  sensor.begin();
  gateway.begin();
  sensor.answer(gateway.greeting, sizeof gateway.greeting);
  gateway.answer(sensor.greeting, sizeof sensor.greeting);
  stop(0);
}

void loop() {}
