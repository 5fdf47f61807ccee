// What the typed calls of paillier.hpp share: compile-time checks, opening the key, and marking the output.
#pragma once

#include "../core/call.hpp"
#include "types.hpp"

namespace tinylimb {
namespace detail {
namespace paillier {

template <class Key>
struct key_traits {
  static constexpr size_t bits = 0;
  using blinding = plain_blinding;
};
template <size_t Bits, class Blinding>
struct key_of {
  static constexpr size_t bits = Bits;
  using blinding = Blinding;
};
template <size_t Bits>
struct key_traits<tinylimb::paillier::public_key<Bits>> : key_of<Bits, plain_blinding> {};
template <size_t Bits>
struct key_traits<tinylimb::paillier::private_key<Bits>> : key_of<Bits, plain_blinding> {};
template <size_t Bits>
struct key_traits<tinylimb::paillier::fast_key<Bits>> : key_of<Bits, fast_blinding> {};
template <size_t Bits>
struct key_traits<tinylimb::paillier::subgroup_key<Bits>> : key_of<Bits, fast_blinding> {};

template <class Key>
using blinding_of = typename key_traits<key_type_of<Key>>::blinding;

// What a call does, as far as its room goes.
enum class task : uint8_t { check, seal, encrypt, encrypt_fast, add, finish_sum, decrypt, any };

template <class Key>
constexpr task encrypt_task() {
  return is_same<blinding_of<Key>, fast_blinding>::value ? task::encrypt_fast : task::encrypt;
}

// Sizes, in limbs, of the workspaces for keys of Bits bits.
template <size_t Bits, class Preset>
struct room {
  static_assert(Bits >= 64 && Bits <= 16384, "a Paillier modulus has from 64 to 16384 bits");
  static constexpr size_t k = stored_limbs<typename Preset::port>(Bits);
  static constexpr size_t to_encrypt = encrypt_limbs<Preset, fast_blinding>(k);
  static constexpr size_t to_add = running_sum<Preset>::arena_limbs(k);
  static constexpr size_t for_all = all_limbs<Preset>(k) + k;  // k for an integer<>
  static constexpr size_t ample = ample_limbs<Preset>(stored_bytes(Bits)) + k;
  static constexpr size_t full = workspace_limbs<Preset>(for_all, ample);
  static constexpr size_t budget = Preset::port::workspace_budget_bytes / sizeof(limb_of<Preset>);
  static constexpr size_t least = to_add <= budget ? larger(to_encrypt, to_add) : to_encrypt;
  static constexpr size_t usual = for_all <= budget ? full : workspace_limbs<Preset>(least, ample);

  static constexpr size_t to(task what) {
    return what == task::check          ? larger(check_limbs<Preset>(k), load_public_limbs<Preset>(k))
           : what == task::seal         ? encrypt_limbs<Preset, no_blinding>(k)
           : what == task::encrypt      ? encrypt_limbs<Preset, plain_blinding>(k)
           : what == task::encrypt_fast ? to_encrypt
           : what == task::add          ? to_add
           : what == task::finish_sum   ? finish_sum_limbs<Preset>(k)
           : what == task::decrypt      ? decrypt_limbs<Preset>(k) + k
                                        : for_all;
  }
};

struct room_check {
  template <bool Enough>
  static TINYLIMB_INLINE void require_room() {
    static_assert(Enough,
                  "the workspace is too small for this call: use paillier::full_workspace of the key's size");
  }
};

template <size_t Needed, class Workspace>
void require_room(const Workspace&) {
  room_check::require_room<(Workspace::limbs >= Needed)>();
}

// Keeps a long value in the ciphertext that it is about to become.
template <size_t Bits, class Value>
plain_value<Value> hold_in(tinylimb::paillier::ciphertext<Bits>& out, const Value& value) {
  static_assert(plain_value<Value>::buffer_bytes <= stored_bytes(Bits), "the integer is wider than the key");
  return plain_value<Value>(value, access::inside(out).bytes);
}

// Paillier with keys of Bits bits, as a scheme of core/call.hpp.
template <size_t Bits, class Preset>
struct scheme : call_base<Preset>, room_check {
  using ciphertext = tinylimb::paillier::ciphertext<Bits>;
  using call_base<Preset>::call_base;
  using call_base<Preset>::input;
  using call_base<Preset>::seal;

  template <size_t Limbs, class Key>
  scheme(workspace<Preset, Limbs>& scratch, const Key& any_key) : call_base<Preset>(scratch) {
    static_assert(key_traits<key_type_of<Key>>::bits == Bits,
                  "this is not a Paillier key, or its size is not that of the other arguments");
    this->outcome = key.open(access::record(any_key), stored_bytes(Bits));
  }

  TINYLIMB_MUST_CHECK status owns(const ciphertext& c) const {
    const key_tag& tag = access::inside(c).tag;
    return !is_set(tag) ? status::invalid_ciphertext : tag != key.tag() ? status::wrong_key : status::ok;
  }

  // The bytes that an opened key uses: the last ones.
  const uint8_t* input(const ciphertext& c) const { return access::inside(c).bytes + padding(); }
  uint8_t* output(ciphertext& c) const { return access::inside(c).bytes + padding(); }

  void seal(ciphertext& c) const {
    wipe(access::inside(c).bytes, padding());
    access::inside(c).tag = key.tag();
  }

  // Keeps a long value in the arena.
  template <class Value>
  plain_value<Value> hold(const Value& value) {
    constexpr size_t bytes = plain_value<Value>::buffer_bytes;
    static_assert(bytes <= stored_bytes(Bits), "the integer is wider than the key");
    return {value,
            reinterpret_cast<uint8_t*>(this->memory.take(stored_limbs<typename Preset::port>(8 * bytes)))};
  }

  public_view key;

 private:
  size_t padding() const { return 2 * stored_bytes(Bits) - key.ciphertext_bytes(); }
};

template <size_t Bits, class Preset, task What = task::any>
using call = detail::call<scheme<Bits, Preset>, room<Bits, Preset>::to(What)>;

}  // namespace paillier
}  // namespace detail
}  // namespace tinylimb
