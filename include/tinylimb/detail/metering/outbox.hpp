// An enrolled meter's message while it is being made.
#pragma once

#include "elgamal_adapter.hpp"
#include "identity.hpp"
#include "nonce_proof.hpp"
#include "operations.hpp"

namespace tinylimb {
namespace detail {

// Room for an authenticated message.
template <size_t BodyBytes, metering::authentication Kind>
class sealed_bytes {
 public:
  static constexpr size_t prefix_size() { return envelope::prefix_bytes; }
  static constexpr size_t capacity() {
    return envelope::longest_header + BodyBytes + envelope::seal_bytes(Kind);
  }

  constexpr sealed_bytes() : bytes_() {}

  uint8_t* data() { return bytes_; }
  const uint8_t* data() const { return bytes_; }

  // As its first prefix_size() bytes say. 0 if they start no message that fits.
  size_t size() const {
    envelope header;
    return header.read_prefix(bytes_) == status::ok && header.size() <= capacity() ? size_t(header.size())
                                                                                   : 0;
  }

 private:
  uint8_t bytes_[capacity()];
};

// Writes the ciphertexts after the header, and sets the context.
template <class Outgoing, class Key, class Reading, size_t Fields, class Source, class Workspace>
TINYLIMB_MUST_CHECK TINYLIMB_INLINE status fill_body(uint8_t* out, size_t bytes, Outgoing& sent,
                                                     const Key& key, byte_source layout,
                                                     const Reading (&readings)[Fields], Source& source,
                                                     Workspace& scratch) {
  adapter_of<Key, Workspace> adapter(key, scratch);
  field_walk walk(adapter.facts, adapter.watch());
  status outcome = adapter.outcome;
  if (outcome == status::ok) outcome = open_layout(walk, layout, Fields, bytes, adapter);
  if (outcome == status::ok) {
    sent.context.set(adapter.facts.scheme, adapter.facts.key_id, walk.layout_id());
    outcome = encrypt_body(out + sent.header.header_bytes(), bytes, adapter, walk, readings, source);
  }
  return outcome == status::ok ? adapter.watch().outcome() : outcome;
}

template <class KeyType>
constexpr size_t nonces_among(size_t points, const typename KeyType::curve*) {
  return points / 2;
}
template <class KeyType>
constexpr size_t nonces_among(size_t, const typename KeyType::multi_curve*) {
  return 1;
}

// EC-ElGamal's ciphertexts, and then the proof of their nonces.
template <class KeyType, class Plain>
struct proven_body {
  using curve = elgamal_curve<KeyType>;
  static constexpr size_t ciphertext_bytes = Plain::size() - message_format::overhead;
  static constexpr size_t nonces =
      nonces_among<KeyType>(ciphertext_bytes / (1 + curve_facts<curve>::field_bytes), nullptr);
  static constexpr size_t bytes =
      ciphertext_bytes + nonce_proof_bytes(nonces, curve_facts<curve>::order_bytes);

  template <class Outgoing, class Key, class Readings, class Workspace>
  TINYLIMB_MUST_CHECK TINYLIMB_NOINLINE static status fill(uint8_t* out, Outgoing& sent, const Key& key,
                                                           byte_source layout, const Readings& readings,
                                                           random_source random, Workspace& scratch) {
    reserve_stack<stack_for_proving>();
    sent.header.flags |= envelope::has_proofs;
    sent.header.write(out);
    replayable_random::seed seed;
    TINYLIMB_TRY(random.fill(seed.bytes, sizeof seed.bytes));
    TINYLIMB_TRY(encrypt(out, sent, key, layout, readings, seed, scratch));
    const size_t proved = sent.header.header_bytes() + ciphertext_bytes;
    return prove(out + proved, {sent.context, {out, proved}}, key, seed, scratch);
  }

 private:
  // Apart, so that the two do not hold their stack at once.
  template <class Outgoing, class Key, class Readings, class Workspace>
  TINYLIMB_MUST_CHECK TINYLIMB_NOINLINE static status encrypt(uint8_t* out, Outgoing& sent, const Key& key,
                                                              byte_source layout, const Readings& readings,
                                                              const replayable_random::seed& seed,
                                                              Workspace& scratch) {
    replayable_random source(seed, replayable_random::nonces);
    return fill_body(out, ciphertext_bytes, sent, key, layout, readings, source, scratch);
  }

  template <class Key, class Workspace>
  TINYLIMB_MUST_CHECK TINYLIMB_NOINLINE static status prove(uint8_t* proof, const sealed_text& text,
                                                            const Key& key,
                                                            const replayable_random::seed& seed,
                                                            Workspace& scratch) {
    ec_call<curve, typename Workspace::preset, nonce_proof_slots> call(scratch);
    view_of<Key> view;
    TINYLIMB_TRY(view.open_either(call.group.curve, access::record(key)));
    return prove_nonces(call.group, view, proof, text, nonces, seed);
  }
};

}  // namespace detail
}  // namespace tinylimb
