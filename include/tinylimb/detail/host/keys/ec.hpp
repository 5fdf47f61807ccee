// ECParameters, ECPoint and ECPrivateKey, of SEC 1.
#pragma once

#include "../../../host/ec_key.hpp"
#include "der.hpp"

namespace tinylimb::detail::sec1 {

// An object identifier as people write it, cut off if it is long.
inline std::string dotted(const der::reader& oid) {
  std::string text;
  uint64_t arc = 0;
  for (size_t i = 0; i < smaller(oid.size(), 24); ++i) {
    arc = arc << 7 | (oid.data()[i] & 0x7fU);
    if (oid.data()[i] >= 0x80) continue;
    const uint64_t root = std::min<uint64_t>(arc / 40, 2);
    text += text.empty() ? std::to_string(root) + "." + std::to_string(arc - 40 * root)
                         : "." + std::to_string(arc);
    arc = 0;
  }
  return text;
}

// `from` holds the parameters and nothing else.
inline const host::ec_curve& read_curve(der::reader from) {
  if (from.next_is(der::sequence)) {
    refuse_key(
        "the key has explicit curve parameters; name its curve with `openssl ec -in KEY -param_enc "
        "named_curve`, adding -pubin for a public key");
  }
  const der::reader oid = from.take_last(der::oid, "the curve");
  const host::ec_curve* const curve = host::ec_curve::with_oid({oid.data(), oid.data() + oid.size()});
  if (curve == nullptr) {
    refuse_key("the curve " + dotted(oid) +
               " is not supported; those of SEC 2 are, the prime curves of X9.62 and WTLS, and "
               "brainpoolP256r1, P384r1 and P512r1");
  }
  return *curve;
}

inline host::ec_key read_public(const host::ec_curve& curve, const der::reader& point) {
  host::ec_key key;
  if (key.load_public(curve, {point.data(), point.data() + point.size()}) != status::ok) {
    der::damaged("its public key is not a valid point of " + std::string(curve.name));
  }
  return key;
}

// From the contents of the SEQUENCE. `curve` is the one that a PKCS#8 wrapper names, or null.
inline host::ec_key read_private(der::reader from, const host::ec_curve* curve) {
  if (from.take_version() != 1) der::damaged("its SEC 1 version is unknown");
  const der::reader scalar = from.take(der::octet_string, "the private scalar");
  if (from.next_is(der::field_0)) {
    const host::ec_curve* const named = &read_curve(from.take_any());
    if (curve != nullptr && curve != named) der::damaged("it names two curves");
    curve = named;
  }
  if (curve == nullptr) der::damaged("the curve is missing");
  host::ec_key key;
  std::vector<uint8_t> secret(scalar.data(), scalar.data() + scalar.size());
  const status loaded = key.load_private(*curve, secret);
  wipe(secret.data(), secret.size());
  if (loaded != status::ok) {
    der::damaged("the private scalar is zero, or not below the order of " + std::string(curve->name));
  }
  if (from.next_is(der::field_1) &&
      read_public(*curve, from.take_any().take_last_bits("the public point")).point() != key.point()) {
    der::damaged("the public point does not belong to the private scalar");
  }
  from.require_end("the EC key");
  return key;
}

inline der::bytes write_curve(const host::ec_key& key) {
  return der::element(der::oid, {der::copy_of(key.curve()->oid)});
}

inline der::bytes write_private(const host::ec_key& key, bool with_curve) {
  auto secret = key.scalar();
  const der::bytes scalar = der::copy_of(secret);
  wipe(secret.data(), secret.size());
  return der::element(der::sequence,
                      {der::number({1}), der::element(der::octet_string, {scalar}),
                       with_curve ? der::element(der::field_0, {write_curve(key)}) : der::bytes(),
                       der::element(der::field_1, {der::bits(der::copy_of(key.point()))})});
}

}  // namespace tinylimb::detail::sec1
