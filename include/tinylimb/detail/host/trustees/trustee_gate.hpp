// Whose messages a trustee takes: each meter's own, signed, whichever relay it has.
#pragma once

#include "../aggregate/roll_call.hpp"
#include "../threshold/points.hpp"

namespace tinylimb::detail {

/// Whether the proof of prove_nonces is right, in a message whose body has room for just that.
inline bool proves_its_nonces(const elgamal_adapter& adapter, const message_frame& message,
                              const metering::summary& model, size_t nonces) {
  const curve_algebra on(adapter.curve());
  const uint8_t* const proof = message.body() + (model.size - message_format::overhead);
  message_context context{};
  context.set(model.scheme, model.key_id, model.layout_id);
  progress unwatched;
  sha256 hasher;
  start_nonce_challenge(hasher, header_of(on.curve), adapter.public_key(),
                        {context, {message.start, static_cast<size_t>(proof - message.start)}}, unwatched);
  const natural minus_e = on.negated(on.challenge(proof));
  for (size_t j = 0; j < nonces; ++j) {
    const uint8_t* const r = message.body() + 2 * j * on.point_bytes();
    const natural z =
        natural_from(proof + nonce_proof_bytes(j, on.curve.order_bytes()), on.curve.order_bytes());
    if (!on.scalars.holds(z)) return false;
    const std::vector<uint8_t> commitment = on.sum({{z, nullptr}, {minus_e, r}});  // W = z·G − e·R
    hasher.update(commitment.data(), commitment.size());
  }
  uint8_t challenge[sha256::digest_size];
  hasher.finish(challenge);
  return std::equal(challenge, challenge + sizeof challenge, proof);
}

class trustee_gate : public roll_call {
 public:
  /// The adapter outlives it.
  trustee_gate(const host::roster& of, const metering::summary& plain, const host_adapter& adapter)
      : roll_call(of, plain), elgamal_(elgamal_adapter::of(adapter)) {
    if (of.kind() != metering::authentication::signature)
      refuse_key("a trustee needs a roster of signatures: whoever can check a tag can forge it");
  }

  metering::summary identify(const message_frame& message) const override {
    const envelope& header = message.header.sealed;
    const host::roster::entry sender = sender_in_round(message);
    if (sender.meters != 0 || header.is_relayed()) {
      throw host::refusal(
          status::misrouted_message,
          "relayed: " + cite(sender.name) + " sent a sum, and a trustee takes only meters' own messages");
    }
    if (elgamal_ != nullptr) require_proof(message, sender.name);
    return model;
  }

 private:
  void require_proof(const message_frame& message, std::string_view sender) const {
    const envelope& header = message.header.sealed;
    if (!header.is_proven()) {
      throw host::refusal(
          status::forged_message,
          "unproven: " + cite(sender) + " sent no proof that it knows its nonces, which a trustee needs");
    }
    const size_t nonces = elgamal_->nonces(plaintexts_in(model.size, *elgamal_));
    const size_t proof_bytes = nonce_proof_bytes(nonces, elgamal_->curve().order_bytes());
    if (header.body_bytes == model.size - message_format::overhead + proof_bytes &&
        proves_its_nonces(*elgamal_, message, model, nonces))
      return;
    throw host::refusal(status::forged_message, "unproven: the proof of " + cite(sender) +
                                                    " is wrong, so its ciphertexts may be another's");
  }

  const elgamal_adapter* const elgamal_;  // null for Paillier
};

}  // namespace tinylimb::detail
