// Bundles: one that opens is never read past its end, whatever it holds.
#include <tinylimb/bundle.hpp>
#include <tinylimb/host/files.hpp>

#include "fuzz.hpp"

namespace {

namespace tl = tinylimb;
using curve = tl::legacy::secp112r1;

struct counting_random {
  bool fill(uint8_t* out, size_t size) {
    for (size_t i = 0; i < size; ++i) out[i] = ++next;
    return true;
  }
  uint8_t next = 0;
};

tl::shared_workspace<tl::paillier::full_workspace<256>, tl::elgamal::workspace<curve>,
                     tl::rsa::workspace<512>>
    scratch;

// Any status will do: the sanitizers judge.
template <class Key, size_t MessageBytes>
int open_and_encrypt(const std::vector<uint8_t>& file) {
  tl::opened<Key> key;
  tl::opened<tl::metering::layout<1>> layout;
  tl::metering::message<MessageBytes> message;
  const auto size = static_cast<uint32_t>(file.size());
  if (tl::open_bundle<decltype(message)>(key, layout, tl::bytes_at(file.data()), size, scratch) !=
      tl::status::ok)
    return 0;
  counting_random random;
  const int readings[] = {1};
  return tl::metering::encrypt(message, key, layout, readings, 1, random, scratch) == tl::status::ok ? 1 : 0;
}

template <class Key>
int open_rsa(const std::vector<uint8_t>& file) {
  tl::opened<Key> key;
  if (tl::open_bundle(key, tl::bytes_at(file.data()), static_cast<uint32_t>(file.size()), scratch) !=
      tl::status::ok)
    return 0;
  const uint8_t signature[64] = {0, 1};
  FUZZ_REQUIRE(tl::rsa::verify_pkcs1(key, "", 0, signature, sizeof signature, scratch) != tl::status::ok);
  return 1;
}

// How many types of key it serves as. The checksum is put right, which the fuzzer could not do.
int use(std::string_view input) {
  std::vector<uint8_t> file(input.begin(), input.end());
  if (file.size() >= 4) {
    const uint32_t checksum = tl::detail::crc32(file.data(), file.size() - 4);
    for (size_t i = 0; i < 4; ++i) file[file.size() - 4 + i] = static_cast<uint8_t>(checksum >> 8 * i);
  }
  return open_and_encrypt<tl::paillier::fast_key<256>, 104>(file) +
         open_and_encrypt<tl::paillier::subgroup_key<256>, 104>(file) +
         open_and_encrypt<tl::paillier::public_key<256>, 104>(file) +
         open_and_encrypt<tl::paillier::private_key<256>, 104>(file) +
         open_and_encrypt<tl::ec::public_key<curve>, 70>(file) +
         open_and_encrypt<tl::ec::private_key<curve>, 70>(file) +
         open_and_encrypt<tl::elgamal::multi_key<curve, 2>, 70>(file) +
         open_and_encrypt<tl::elgamal::private_multi_key<curve, 2>, 70>(file) +
         open_rsa<tl::rsa::public_key<512>>(file) + open_rsa<tl::rsa::private_key<512>>(file);
}

fuzz::seeds valid_bundles() {
  tl::host::system_random random;
  tl::host::paillier_key paillier;
  tl::host::ec_key on_curve;
  tl::host::rsa_key rsa;
  tl::host::elgamal_multi_key multi;
  FUZZ_REQUIRE(paillier.generate(256, true, random) == tl::status::ok);
  FUZZ_REQUIRE(on_curve.generate(*tl::host::ec_curve::named("secp112r1"), random) == tl::status::ok);
  FUZZ_REQUIRE(rsa.generate(512, tl::rsa::default_exponent, random) == tl::status::ok);
  FUZZ_REQUIRE(multi.generate(*on_curve.curve(), 2, random) == tl::status::ok);
  fuzz::seeds files;
  for (const tl::host::any_key& key : std::vector<tl::host::any_key>{paillier, on_curve, multi, rsa}) {
    for (const bool with_private : {false, true}) {
      tl::host::header_options options;
      options.table_bytes = 256;
      options.with_private = with_private;
      if (key.id()) options.layout = tl::host::layout({{"day", 0, 0, 9}}, 4);
      files.push_back(tl::host::write_bundle(key, options));
      FUZZ_REQUIRE(use(files.back()) != 0);
    }
  }
  // A subgroup record differs only in its kind, at a size that the fuzzer can afford.
  files.push_back(files.front());
  files.back()[tl::detail::bundle_frame::header_bytes + 1] = char(tl::detail::record_kind::paillier_subgroup);
  FUZZ_REQUIRE(use(files.back()) == 1);
  return files;
}

const fuzz::target bundles(
    "bundles",
    [](std::string_view input) {
      use(input);
      if (tl::host::recognize(input) == tl::host::file_kind::bundle)
        fuzz::accepts([&] { tl::host::describe_file(input); });
    },
    valid_bundles);

}  // namespace
