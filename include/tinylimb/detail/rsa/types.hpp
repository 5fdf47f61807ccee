// RSA's keys, workspaces and results, and what every public call does with them.
#pragma once

#include "../core/call.hpp"
#include "keys.hpp"

namespace tinylimb {
namespace detail {

// A key in RAM. It starts blank, and every call refuses a blank key.
template <size_t Bits, size_t Bytes>
class rsa_key_storage {
  static_assert(Bits >= rsa_min_bits && Bits <= rsa_max_bits, "an RSA key type has 512 to 16384 bits");

 public:
  static constexpr size_t max_bits = Bits;

  constexpr rsa_key_storage() : inside_() {}

 protected:
  void forget() { wipe(inside_, Bytes); }

 private:
  friend struct access;
  byte_source record() const { return byte_source::ram(inside_); }

  alignas(8) uint8_t inside_[Bytes];
};

// Up to Bits of bytes. Empty at first, and after a call that failed to write it.
template <size_t Bits>
class rsa_bytes {
 public:
  constexpr rsa_bytes() : inside_() {}

  const uint8_t* data() const { return inside_.bytes; }
  size_t size() const { return inside_.size; }

 protected:
  void forget() { wipe(&inside_, sizeof inside_); }

 private:
  friend struct access;
  struct contents {
    size_t size;
    uint8_t bytes[(Bits + 7) / 8];
  } inside_;
};

// Sizes, in limbs, of the workspaces for keys of Bits bits.
template <size_t Bits, class Preset>
struct rsa_room {
  static constexpr size_t n = stored_limbs<typename Preset::port>(Bits), even_h = (n + 1) / 2;
  static constexpr size_t h = stored_limbs<typename Preset::port>(rsa_longest_prime(Bits));

  // The result, and then the operation or the encoded message; or the modulus, and storing it.
  static constexpr size_t for_public =
      number_slot<Preset>::limbs(n) +
      larger(rsa_public_limbs<Preset>(n), number_slot<Preset>::limbs(n), rsa_store_public_limbs<Preset>(n));

  static constexpr size_t kernel = rsa_kernel_limbs<Preset, Bits>();
  static constexpr size_t half = rsa_half<Preset>::arena_limbs(h);
  static constexpr size_t needed =
      larger(rsa_private_limbs<Preset>(n, h, half + power_table<Preset>::arena_limbs(h)),
             rsa_key_slots<Preset>::arena_limbs(n, h));

  // With the widest window, and with the port's own products or power for primes of equal length.
  static constexpr size_t wanted = rsa_private_limbs<Preset>(
      n, h,
      larger(half + power_table<Preset>::wanted_limbs(h, Bits / 2),
             kernel != 0 ? rsa_half<Preset, kernel_reduction<Preset, kernel>>::arena_limbs(even_h) +
                               power_table<Preset>::wanted_limbs(even_h, Bits / 2)
                         : 0,
             rsa_half<Preset>::arena_limbs(even_h) + port_power<Preset>::arena_limbs(even_h, 2)));
};

template <class Key, class Random>
class rsa_blinded_key {
 public:
  using key_type = typename Key::key_type;

  rsa_blinded_key(const Key& key, Random& random) : key_(key), inside_(random) {}

 private:
  friend struct access;
  byte_source record() const { return access::record(key_); }

  const Key& key_;
  Random& inside_;
};

template <class Key>
no_blinding blinding_of(const Key&) {
  return no_blinding();
}

template <class Key, class Random>
random_source blinding_of(const rsa_blinded_key<Key, Random>& key) {
  return random_source::of(access::inside(key));
}

}  // namespace detail

namespace rsa {

// Bits is a capacity: a key holds any modulus from 512 bits up to it.
template <size_t Bits>
class public_key : public detail::rsa_key_storage<Bits, detail::rsa_record::public_bytes(Bits)> {
 public:
  using key_type = public_key;
};

// It serves wherever a public key does.
template <size_t Bits>
class private_key : public detail::rsa_key_storage<Bits, detail::rsa_record::private_bytes(Bits)> {
 public:
  using key_type = private_key;

  private_key() = default;
  private_key(const private_key&) = default;
  private_key& operator=(const private_key&) = default;
  ~private_key() { this->forget(); }
};

template <size_t Bits>
class signature : public detail::rsa_bytes<Bits> {};

template <size_t Bits>
class ciphertext : public detail::rsa_bytes<Bits> {};

template <size_t Bits>
class plaintext : public detail::rsa_bytes<Bits> {
 public:
  ~plaintext() { this->forget(); }
};

// For every call.
template <size_t Bits, class Preset = fast>
using workspace =
    detail::workspace<Preset, detail::workspace_limbs<Preset>(detail::rsa_room<Bits, Preset>::needed,
                                                              detail::rsa_room<Bits, Preset>::wanted)>;

// Smaller: for verifying, encrypting and loading a public key.
template <size_t Bits, class Preset = fast>
using public_workspace = detail::workspace<Preset, detail::rsa_room<Bits, Preset>::for_public>;

}  // namespace rsa

namespace detail {

// RSA as a scheme of core/call.hpp. `IsPrivate` says that the call uses the primes.
template <class KeyType, class Preset, bool IsPrivate>
struct rsa_scheme : call_base<Preset> {
  static constexpr size_t max_bits = KeyType::max_bits;
  static constexpr bool has_private_key = is_same<KeyType, rsa::private_key<max_bits>>::value;
  static_assert(has_private_key || is_same<KeyType, rsa::public_key<max_bits>>::value,
                "this is not an RSA key");
  static_assert(has_private_key || !IsPrivate, "this call needs an rsa::private_key");

  static constexpr size_t kernel_limbs = rsa_room<max_bits, Preset>::kernel;
  static constexpr size_t needed =
      IsPrivate ? rsa_room<max_bits, Preset>::needed : rsa_room<max_bits, Preset>::for_public;

  using call_base<Preset>::call_base;
  using call_base<Preset>::seal;

  template <size_t Limbs, class Key>
  rsa_scheme(workspace<Preset, Limbs>& scratch, const Key& from) : call_base<Preset>(scratch), key() {
    this->outcome = IsPrivate ? key.open_private(access::record(from), max_bits)
                              : key.open(access::record(from), max_bits);
  }

  template <bool Enough>
  static TINYLIMB_INLINE void require_room() {
    static_assert(
        Enough || IsPrivate,
        "the workspace is too small: use rsa::public_workspace or rsa::workspace with the key's Bits");
    static_assert(Enough || !IsPrivate, "the workspace is too small: use rsa::workspace with the key's Bits");
  }

  // A bare number, of which only the length can be wrong.
  TINYLIMB_MUST_CHECK status owns(size_t bytes) const {
    return bytes == key.wire_bytes() ? status::ok : status::invalid_length;
  }

  template <size_t Bits>
  static uint8_t* output(rsa_bytes<Bits>& out) {
    static_assert(Bits >= max_bits, "the output's Bits are fewer than the key's");
    return access::inside(out).bytes;
  }

  template <size_t Bits>
  void seal(rsa::signature<Bits>& out) const {
    access::inside(out).size = key.wire_bytes();
  }
  template <size_t Bits>
  void seal(rsa::ciphertext<Bits>& out) const {
    access::inside(out).size = key.wire_bytes();
  }

  rsa_record key;
};

template <class Scheme>
using rsa_call = call<Scheme, Scheme::needed>;
template <class Key, class Workspace>
using rsa_public_call = rsa_call<rsa_scheme<key_type_of<Key>, typename Workspace::preset, false>>;
template <class Key, class Workspace>
using rsa_private_call = rsa_call<rsa_scheme<key_type_of<Key>, typename Workspace::preset, true>>;

}  // namespace detail
}  // namespace tinylimb
