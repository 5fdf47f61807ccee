// Hashing against OpenSSL, and the generators' guards and behaviour under power cuts.
#include <openssl/evp.h>
#include <openssl/hmac.h>

#include <array>
#include <set>
#include <tinylimb/hash.hpp>
#include <tinylimb/host/random.hpp>
#include <tinylimb/random.hpp>

#include "support/catch.hpp"
#include "support/gmp.hpp"

namespace tl = tinylimb;
using ::test::bytes;
using tl::status;

namespace {

template <class Random>
bytes draw(Random& random, size_t size) {
  bytes data(size);
  REQUIRE(random.fill(data.data(), size));
  return data;
}

// What a power cut leaves in the byte that was being written.
enum class tear { old_value, erased, zero, new_value, half_programmed };

struct memory_storage {
  std::array<uint8_t, tl::seed_record_size> cells{};
  size_t bytes_until_cut = SIZE_MAX;
  tear torn = tear::old_value;
  bool erases_first = false, powered = true, drops_writes = false;
  size_t writes = 0;

  bool read(uint8_t slot, uint8_t* out, size_t size) {
    std::copy_n(&cells.at(slot * size), size, out);
    return powered;
  }

  bool write(uint8_t slot, const uint8_t* in, size_t size) {
    ++writes;
    if (!powered || drops_writes) return powered;
    uint8_t* const at = &cells.at(slot * size);
    if (erases_first) std::fill_n(at, size, 0xff);
    for (size_t i = 0; i < size && powered; ++i) {
      powered = bytes_until_cut-- != 0;
      const uint8_t left[] = {at[i], 0xff, 0, in[i], uint8_t(in[i] | 0x5a)};
      at[i] = powered ? in[i] : left[int(torn)];
    }
    return powered;
  }
};

using generator = tl::device_random<memory_storage>;

memory_storage provisioned() {
  memory_storage storage;
  ::test::seeded_random random;
  REQUIRE(tl::make_seed_record(storage.cells.data(), random) == status::ok);
  return storage;
}

// Boots once and notes the first output, which must be new. Returns whether there was any.
bool boot(memory_storage& storage, std::set<bytes>& seen, size_t cut = SIZE_MAX) {
  storage.powered = true;
  storage.bytes_until_cut = cut;
  bytes output(16);
  if (!generator(storage).fill(output.data(), output.size())) return false;
  REQUIRE(seen.insert(output).second);
  return true;
}

}  // namespace

TEST_CASE("SHA-256 and HMAC agree with OpenSSL at every length and split") {
  ::test::seeded_random random;
  tl::sha256 reused;
  for (size_t size = 0; size < 200; ++size) {
    const bytes message = draw(random, size), key = draw(random, 200 - size);
    bytes ours(32), theirs(32);
    reused.update(message.data(), size / 3);
    reused.update(message.data() + size / 3, size - size / 3);
    reused.finish(ours.data());
    EVP_Digest(message.data(), size, theirs.data(), nullptr, EVP_sha256(), nullptr);
    REQUIRE(ours == theirs);

    HMAC(EVP_sha256(), key.data(), int(key.size()), message.data(), size, theirs.data(), nullptr);
    tl::hmac<> mac(key.data(), key.size());
    const auto verify = [&](size_t tag_size) {
      mac.update(message.data(), size);
      return mac.verify(theirs.data(), tag_size);
    };
    REQUIRE(verify(32) == status::ok);
    REQUIRE(verify(8) == status::ok);
    REQUIRE(verify(0) == status::invalid_length);
    REQUIRE(verify(33) == status::invalid_length);
    theirs[size % 32] ^= 1;
    REQUIRE(verify(32) == status::invalid_signature);
  }
}

TEST_CASE("AES-CMAC agrees with OpenSSL at every length and split") {
  ::test::seeded_random random;
  for (size_t size = 0; size < 100; ++size) {
    const bytes message = draw(random, size), key = draw(random, 16);
    bytes ours(16), theirs(16);
    REQUIRE(EVP_Q_mac(nullptr, "CMAC", nullptr, "AES-128-CBC", nullptr, key.data(), key.size(),
                      message.data(), size, theirs.data(), theirs.size(), nullptr) != nullptr);
    tl::aes_cmac mac(key.data());
    for (size_t split = 0; split <= size; ++split) {
      mac.update(message.data(), split);
      mac.update(message.data() + split, size - split);
      mac.finish(ours.data());
      REQUIRE(ours == theirs);
    }
    const auto verify = [&](size_t tag_size) {
      mac.update(message.data(), size);
      return mac.verify(theirs.data(), tag_size);
    };
    REQUIRE(verify(8) == status::ok);
    REQUIRE(verify(7) == status::invalid_length);
    REQUIRE(verify(17) == status::invalid_length);
    theirs[size % 16] ^= 1;
    REQUIRE(verify(16) == status::invalid_signature);
  }
}

TEST_CASE("HKDF gives at most 255 digests") {
  bytes out(255 * 32 + 1);
  CHECK(tl::hkdf(out.data(), out.size(), "k", 1, nullptr, 0, nullptr, 0) == status::invalid_length);
  CHECK(tl::hkdf(out.data(), out.size() - 1, "k", 1, nullptr, 0, nullptr, 0) == status::ok);
}

TEST_CASE("the stored and the computed S-box are the same") {
  bytes stored(256);
  for (size_t i = 0; i < 256; ++i) stored[i] = uint8_t(i);
  bytes computed = stored;
  tl::detail::stored_sbox::substitute(stored.data(), 256);
  for (uint8_t& byte : computed) {
    uint16_t planes[8];
    for (size_t i = 0; i < 8; ++i) planes[i] = byte >> i & 1;
    tl::detail::substitute_planes(planes, planes);
    byte = 0;
    for (size_t i = 0; i < 8; ++i) byte = uint8_t(byte | (planes[i] & 1) << i);
  }
  CHECK(stored == computed);
}

TEST_CASE("two power cuts in a row, at any bytes of the update, never repeat an output or lose the seed") {
  for (const bool erases_first : {false, true}) {
    for (const tear torn :
         {tear::old_value, tear::erased, tear::zero, tear::new_value, tear::half_programmed}) {
      memory_storage start = provisioned();
      start.erases_first = erases_first;
      start.torn = torn;
      std::set<bytes> seen;
      for (size_t first = 0; first < tl::seed_record_size; ++first) {
        for (size_t second = first % 7; second < tl::seed_record_size; second += 7) {
          REQUIRE_FALSE(boot(start, seen, first));
          REQUIRE_FALSE(boot(start, seen, second));
          REQUIRE(boot(start, seen));
        }
      }
    }
  }
}

TEST_CASE("damage to either slot between boots repeats nothing") {
  memory_storage storage = provisioned();
  std::set<bytes> seen;
  for (size_t bit = 0; bit < 8 * tl::seed_record_size; ++bit) {
    REQUIRE(boot(storage, seen));
    storage.cells[bit / 8] ^= uint8_t(1 << bit % 8);
  }
}

TEST_CASE("the device generator fails closed") {
  memory_storage storage = provisioned();
  status expected = status::storage_failed;
  SECTION("blank storage") {
    storage.cells.fill(GENERATE(uint8_t(0), uint8_t(0xff)));
    expected = status::not_seeded;
  }
  SECTION("a record made from a failing source") {
    ::test::failing_random failing;
    CHECK(tl::make_seed_record(storage.cells.data(), failing) == status::random_failed);
    expected = status::not_seeded;
  }
  SECTION("a later version") {
    storage.cells[3] = 2;
    tl::detail::put_big_endian(&storage.cells[36], tl::detail::crc32(storage.cells.data(), 36));
    expected = status::unsupported_version;
  }
  SECTION("unreadable storage") { storage.powered = false; }
  SECTION("writes that claim success and store nothing") { storage.drops_writes = true; }

  const auto before = storage.cells;
  generator random(storage);
  bytes out(16);
  CHECK(random.start() == expected);
  CHECK_FALSE(random.fill(out.data(), out.size()));
  CHECK(out == bytes(16));
  CHECK(storage.cells == before);
}

TEST_CASE("the device generator writes once each boot") {
  memory_storage storage = provisioned();
  generator random(storage);
  const bytes first = draw(random, 16);
  CHECK(random.start() == status::ok);
  CHECK(draw(random, 16) != first);
  CHECK(storage.writes == 2);
}

TEST_CASE("ctr_drbg refuses too little entropy, and gives nothing unseeded") {
  tl::ctr_drbg random;
  bytes data(70000);
  CHECK_FALSE(random.fill(data.data(), 1));
  CHECK(random.reseed(data.data(), 16) == status::not_seeded);
  CHECK(random.start(data.data(), 24) == status::ok);
  CHECK(random.reseed(data.data(), 15) == status::invalid_length);
  CHECK(random.generate(data.data(), 65536, nullptr, 0) == status::invalid_length);
  CHECK(random.fill(data.data(), data.size()));
  CHECK(bytes(data.end() - 16, data.end()) != bytes(16));
  CHECK(random.start(data.data(), 16) == status::invalid_length);
  CHECK_FALSE(random.fill(data.data(), 1));
}

TEST_CASE("the system's source fills requests of any length") {
  tl::host::system_random random;
  const bytes data = draw(random, 1008);
  std::set<bytes> blocks = {bytes(16)};
  for (auto at = data.begin(); at != data.end(); at += 16) CHECK(blocks.emplace(at, at + 16).second);
}
