// EC-ElGamal's adapters for a chip: operations.hpp has the contract.
#pragma once

#include "../../elgamal.hpp"
#include "ciphertext_row.hpp"
#include "elgamal_body.hpp"

namespace tinylimb {
namespace detail {

// The curve of either kind of key.
template <class KeyType>
typename KeyType::curve elgamal_curve_in(const KeyType*);
template <class KeyType>
typename KeyType::multi_curve elgamal_curve_in(const KeyType*);
template <class KeyType>
using elgamal_curve = decltype(elgamal_curve_in(static_cast<const KeyType*>(nullptr)));

// All but sealing, which is alike for both kinds of key.
template <class Curve, class KeyType, class Record, class Workspace>
class elgamal_chip_adapter {
 protected:
  using preset = typename Workspace::preset;
  static constexpr size_t point_bytes = 1 + curve_facts<Curve>::field_bytes;

 public:
  size_t body_bytes(size_t plaintexts) const {
    return elgamal_points(facts, plaintexts) * length(point_bytes);
  }

  TINYLIMB_MUST_CHECK status check(const uint8_t* body, size_t bytes) const {
    return check_row(call_.group, body, points_in(bytes));
  }

  TINYLIMB_MUST_CHECK status add(uint8_t* body, const uint8_t* term, size_t bytes, bool& changed) const {
    return add_encoded_rows(call_.group, body, term, points_in(bytes), changed);
  }

  // Counts up to each sum, so the time gives it away, and none may be able to reach 2^24.
  TINYLIMB_MUST_CHECK status open(int64_t* totals, const uint8_t* body, field_walk& walk, uint32_t count) {
    static_assert(KeyType::is_private, "decrypting takes a private key");
    uint8_t plaintext[elgamal_plaintext_bits / 8 + 1], pair[2 * point_bytes];
    const status opened =
        unpack_totals(totals, walk, count, plaintext + sizeof plaintext, [&](size_t index, uint64_t most) {
          uint32_t sum = 0;
          gather_pair(pair, call_.group.curve, facts, body, index);
          key_.select(key_.is_multi() ? index : 0);
          const status found = elgamal_operation<group_for<Curve, preset>, Record>(call_.group, key_)
                                   .decrypt_by_counting(sum, pair, small_factor(uint8_t(0)), most);
          put_big_endian(plaintext, sum, sizeof plaintext);
          return found;
        });
    wipe(plaintext, sizeof plaintext);
    return opened;
  }

  progress& watch() const { return call_.group.memory.watch; }

  status outcome;
  key_facts facts;

 protected:
  explicit elgamal_chip_adapter(Workspace& scratch) : call_(scratch) {}

  void settle(status opened) {
    outcome = opened;
    if (outcome == status::ok) facts = elgamal_facts(call_.group.curve, key_, watch());
  }

  const elgamal_call<Curve, preset> call_;
  Record key_;

 private:
  static size_t points_in(size_t bytes) {
    size_t count = 0;
    for (; bytes >= point_bytes; bytes = opaque(bytes - point_bytes)) ++count;
    return count;
  }
};

template <class KeyType, class Record, class Workspace>
class pairs_adapter : public elgamal_chip_adapter<typename KeyType::curve, KeyType, Record, Workspace> {
 public:
  template <class Key>
  pairs_adapter(const Key& key, Workspace& scratch) : pairs_adapter::elgamal_chip_adapter(scratch) {
    this->settle(this->key_.open(this->call_.group.curve, access::record(key)));
  }

  template <class Source>
  TINYLIMB_MUST_CHECK TINYLIMB_INLINE status seal(uint8_t* body, field_walk& walk, Source& source) const {
    reserve_stack<stack_for_elgamal_message>();
    return seal_pairs(this->call_.group, this->key_, body, walk, [&](size_t index) {
      return blinding_from<typename KeyType::curve>(source_for(source, index));
    });
  }
};

template <class KeyType, class Record, class Workspace>
class one_nonce_adapter
    : public elgamal_chip_adapter<typename KeyType::multi_curve, KeyType, Record, Workspace> {
 public:
  template <class Key>
  one_nonce_adapter(const Key& key, Workspace& scratch) : one_nonce_adapter::elgamal_chip_adapter(scratch) {
    this->settle(this->key_.open_multi(this->call_.group.curve, access::record(key)));
  }

  template <class Source>
  TINYLIMB_MUST_CHECK TINYLIMB_INLINE status seal(uint8_t* body, field_walk& walk, Source& source) const {
    reserve_stack<stack_for_elgamal_message>();
    return seal_with_one_nonce(this->call_.group, this->key_, body, walk,
                               multi_blinding_from<typename KeyType::multi_curve>(source_for(source, 0)));
  }
};

template <class Key, class Workspace>
struct chip_adapter_for<Key, Workspace,
                        typename enable_if<sizeof(typename Key::key_type::curve) != 0>::type> {
  using type = pairs_adapter<key_type_of<Key>, view_of<Key>, Workspace>;
};

template <class Key, class Workspace>
struct chip_adapter_for<Key, Workspace,
                        typename enable_if<sizeof(typename Key::key_type::multi_curve) != 0>::type> {
  using type = one_nonce_adapter<key_type_of<Key>, view_of<Key>, Workspace>;
};

}  // namespace detail
}  // namespace tinylimb
