// SHA-256, HMAC, HKDF, AES and CTR_DRBG against the published vectors.
#include <tinylimb/hash.hpp>
#include <tinylimb/random.hpp>
#include <utility>

#include "support/catch.hpp"
#include "support/gmp.hpp"
#include "support/vectors.hpp"

namespace tl = tinylimb;
using ::test::bytes;
using record = ::test::vector_record;
using ::test::vector_file;
using tl::status;

namespace {

// Checks every record that has the field `result`.
template <class Check>
void each_record(const vector_file& file, const std::string& result, Check check) {
  record unfinished;  // the HKDF file has blank lines inside its records
  check_vectors(file, [&](record one) {
    one.fields.merge(unfinished.fields);
    if (!one.has(result)) {
      unfinished = one;
      return false;
    }
    const bytes expected = one.hex(result);
    REQUIRE(check(one, expected.size()) == expected);
    return true;
  });
}

bytes digest_of(const bytes& message, size_t size) {
  bytes digest(32);
  tl::hash(digest.data(), message.data(), size);
  return digest;
}

bytes tag_of(const record& one, size_t size) {
  const bytes key = one.hex("Key"), message = one.hex("Msg");
  bytes tag(32);
  tl::hmac<> mac(key.data(), key.size());
  mac.update(message.data(), message.size());
  mac.finish(tag.data());
  tag.resize(size);
  return tag;
}

template <class Aes>
bytes encrypted(const record& one, size_t) {
  bytes block = one.hex("PLAINTEXT");
  Aes::encrypt(block.data(), one.hex("KEY").data());
  return block;
}

struct with_derivation {
  void start(const bytes& entropy, const bytes& extra) {
    REQUIRE(drbg.start(entropy.data(), entropy.size(), extra.data(), extra.size()) == status::ok);
  }
  void reseed(const bytes& entropy, const bytes& extra) {
    REQUIRE(drbg.reseed(entropy.data(), entropy.size(), extra.data(), extra.size()) == status::ok);
  }
  void generate(bytes& out, const bytes& extra) {
    REQUIRE(drbg.generate(out.data(), out.size(), extra.data(), extra.size()) == status::ok);
  }
  tl::ctr_drbg drbg;
};

// The mechanism as device_random uses it.
struct without_derivation {
  static bytes mixed(bytes entropy, const bytes& extra) {
    for (size_t i = 0; i < extra.size(); ++i) entropy.at(i) ^= extra[i];
    return entropy;
  }
  void start(const bytes& entropy, const bytes& extra) { state.instantiate(mixed(entropy, extra).data()); }
  void reseed(const bytes& entropy, const bytes& extra) { state.reseed(mixed(entropy, extra).data()); }
  void generate(bytes& out, const bytes& extra) {
    REQUIRE(state.generate(out.data(), out.size(), extra.empty() ? nullptr : extra.data()) == status::ok);
  }
  tl::detail::drbg_state state;
};

template <class Generator>
bytes second_output(const record& one, size_t size) {
  Generator generator;
  bytes extra = one.hex("Nonce"), out(size);
  for (const uint8_t byte : one.hex("PersonalizationString")) extra.push_back(byte);
  generator.start(one.hex("EntropyInput"), extra);
  if (one.has("EntropyInputReseed"))
    generator.reseed(one.hex("EntropyInputReseed"), one.hex("AdditionalInputReseed"));
  for (size_t call = 0; call < 2; ++call) {
    extra = one.hex("AdditionalInput", call);
    if (one.has("EntropyInputPR"))
      generator.reseed(one.hex("EntropyInputPR", call), std::exchange(extra, {}));
    generator.generate(out, extra);
  }
  return out;
}

}  // namespace

TEST_CASE("SHA-256", "[may_skip]") {
  for (const vector_file& file :
       {vector_file{"sha256/SHA256ShortMsg.rsp", 47}, {"sha256/SHA256LongMsg.rsp", 45}}) {
    each_record(file, "MD", [](const record& one, size_t) {
      return digest_of(one.hex("Msg"), std::stoul(one.text("Len")) / 8);
    });
  }
}

TEST_CASE("SHA-256, Monte Carlo", "[may_skip]") {
  bytes seed;
  size_t link = 0;
  each_record({"sha256/SHA256Monte.rsp", 70}, "MD", [&](const record& one, size_t) {
    if (link == 0) seed = one.hex("Seed");
    for (; link <= std::stoul(one.text("COUNT")); ++link) {
      bytes last_three;
      for (int i = 0; i < 1003; ++i) {
        if (i >= 3) seed = digest_of(last_three, 96);
        last_three.insert(last_three.end(), seed.begin(), seed.end());
        if (i >= 3) last_three.erase(last_three.begin(), last_three.begin() + 32);
      }
    }
    return seed;
  });
}

TEST_CASE("HMAC", "[may_skip]") {
  each_record({"hmac/HMAC.rsp", 158}, "Mac", tag_of);
  each_record({"hmac/rfc-4231-sha256.txt", 4}, "MD", tag_of);
}

TEST_CASE("HKDF", "[may_skip]") {
  each_record({"hmac/rfc-5869-HKDF-SHA256.txt", 2}, "OKM", [](const record& one, size_t size) {
    const bytes secret = one.hex("IKM"), salt = one.hex("salt"), info = one.hex("info");
    bytes out(size);
    REQUIRE(tl::hkdf(out.data(), size, secret.data(), secret.size(), salt.data(), salt.size(), info.data(),
                     info.size()) == status::ok);
    return out;
  });
}

TEST_CASE("AES-128, with each S-box", "[may_skip]") {
  for (const vector_file& file : {vector_file{"aes/ECBGFSbox128.rsp", 5},
                                  {"aes/ECBKeySbox128.rsp", 15},
                                  {"aes/ECBVarKey128.rsp", 90},
                                  {"aes/ECBVarTxt128.rsp", 90}}) {
    each_record(file, "CIPHERTEXT", encrypted<tl::detail::bytewise_aes128>);
    each_record(file, "CIPHERTEXT", encrypted<tl::detail::bitsliced_aes128>);
  }
}

TEST_CASE("CTR_DRBG", "[may_skip]") {
  for (const std::string folder : {"no_reseed", "pr_false", "pr_true"}) {
    each_record({"drbg/" + folder + "/CTR_DRBG.rsp", 336}, "ReturnedBits",
                [](const record& one, size_t size) {
                  const bool derives = one.section.find("use df") != std::string::npos;
                  return derives ? second_output<with_derivation>(one, size)
                                 : second_output<without_derivation>(one, size);
                });
  }
}
