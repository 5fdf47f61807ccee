// EC-ElGamal's adapter for a chip: operations.hpp has the contract.
#pragma once

#include "../../elgamal.hpp"
#include "ciphertext_row.hpp"

namespace tinylimb {
namespace detail {

// The widest sum that the host's search can decrypt.
constexpr size_t elgamal_plaintext_bits = 48;

inline key_facts elgamal_facts(const curve_header& curve, const ec_record& key) {
  const uint8_t curve_id = curve.id;
  uint32_t id = crc32(&curve_id, 1);
  for (uint8_t coordinate = 0; coordinate < 2; ++coordinate) {
    const byte_source stored = key.point() + (coordinate == 0 ? 0 : curve.record_width());
    for (size_t i = curve.field_bytes; i-- != 0;) {
      const uint8_t byte = read_byte(stored + i);
      id = crc32(&byte, 1, id);
    }
  }
  return {metering::scheme::elgamal, id, elgamal_plaintext_bits, false};
}

// Encrypts the number that ends the slot, which has at most `bits` bits.
template <class Operation, class Blinding>
TINYLIMB_MUST_CHECK status elgamal_seal(Operation& run, uint8_t* slot, size_t size, uint8_t bits,
                                        const Blinding& blinding) {
  small_factor value(uint8_t(0), bits);
  copy_bytes(value.magnitude, slot + size - sizeof value.magnitude, sizeof value.magnitude);
  return run.encrypt(slot, value, blinding);
}

template <class KeyType, class Workspace>
class chip_adapter<KeyType, Workspace, typename enable_if<sizeof(typename KeyType::curve) != 0>::type>
    : public ciphertext_row<chip_adapter<KeyType, Workspace>> {
  using curve = typename KeyType::curve;
  using preset = typename Workspace::preset;

 public:
  template <class Key>
  chip_adapter(const Key& key, Workspace& scratch) : call_(scratch), record_(access::record(key)) {
    ec_record opened;
    outcome = opened.open(call_.group.curve, record_);
    if (outcome == status::ok) facts = elgamal_facts(call_.group.curve, opened);
  }

  size_t ciphertext_bytes() const { return elgamal_ciphertext_bytes(call_.group.curve); }

  template <class Source>
  TINYLIMB_MUST_CHECK status seal_one(uint8_t* slot, uint8_t bits, Source& source) {
    operation once(*this);
    return elgamal_seal(once.run, slot, ciphertext_bytes(), bits, blinding_from<curve>(source));
  }

  TINYLIMB_MUST_CHECK status check_one(const uint8_t* slot) { return operation(*this).run.validate(slot); }

  TINYLIMB_MUST_CHECK status add_one(uint8_t* slot, const uint8_t* term) {
    return operation(*this).run.add(slot, slot, term);
  }

  // Counts up to each sum, so the time gives it away, and none may be able to reach 2^24.
  TINYLIMB_MUST_CHECK status open(int64_t* totals, const uint8_t* body, field_walk& walk, uint32_t count) {
    static_assert(KeyType::is_private, "decrypting takes a private key");
    uint8_t plaintext[elgamal_plaintext_bits / 8 + 1];
    const status opened =
        unpack_totals(totals, walk, count, plaintext + sizeof plaintext, [&](size_t index, uint64_t most) {
          uint32_t sum = 0;
          const status found = operation(*this).run.decrypt_by_counting(sum, body + this->body_bytes(index),
                                                                        small_factor(uint8_t(0)), most);
          put_big_endian(plaintext, sum, sizeof plaintext);
          return found;
        });
    wipe(plaintext, sizeof plaintext);
    return opened;
  }

  progress& watch() const { return call_.group.memory.watch; }

  status outcome;
  key_facts facts;

 private:
  using group = group_for<preset, typename curve::prime>;

  // Gives its memory back when it dies.
  struct operation {
    explicit operation(const chip_adapter& owner)
        : frame(owner.call_.group.memory), run(owner.call_.group, owner.record_) {}

    const typename group::frame frame;
    elgamal_operation<group> run;
  };

  const elgamal_call<curve, preset> call_;
  byte_source record_;
};

}  // namespace detail
}  // namespace tinylimb
