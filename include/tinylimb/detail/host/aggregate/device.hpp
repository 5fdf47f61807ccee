// An enrolled device on the host: its record, and its authenticated messages.
#pragma once

#include "../../../authenticated.hpp"
#include "../../../host/ec_key.hpp"
#include "codec.hpp"
#include "elgamal_adapter.hpp"

namespace tinylimb::detail {

inline const host::ec_curve& signing_curve() { return *host::ec_curve::with_id(p256::id); }

/// Returns work(group), on P-256 alone.
template <class Work>
status with_signing_group(const Work& work) {
  limb_of<fast> memory[ample_ec_limbs];
  arena_of<fast> scratch(memory, ample_ec_limbs);
  return work(own_group<fast, prime_p256>(curve_facts<p256>::locate(), scratch));
}

/// What it takes to prove the nonces of an EC-ElGamal message.
struct nonce_witness {
  const elgamal_adapter* adapter = nullptr;  // null if there is to be no proof
  replayable_random::seed seed = {};
};

/// A meter's plain message, whose header is `plain`, as an authenticated one. `key` is a tag key, or the
/// record of a private key.
inline std::vector<uint8_t> authenticate(const metering::summary& plain, const uint8_t* body,
                                         metering::authentication kind, uint32_t sender, const uint8_t* key,
                                         const nonce_witness& witness = {}) {
  const elgamal_adapter* const prover = witness.adapter;
  const size_t body_bytes = plain.size - message_format::overhead;
  const size_t nonces = prover != nullptr ? prover->nonces(plaintexts_in(plain.size, *prover)) : 0;
  const size_t proof_bytes = prover != nullptr ? nonce_proof_bytes(nonces, prover->curve().order_bytes()) : 0;
  envelope header = envelope::make(kind, body_bytes + proof_bytes, plain.stamp.round, sender, 0);
  if (prover != nullptr) header.flags |= envelope::has_proofs;
  std::vector<uint8_t> message(header.size());
  header.write(message.data());
  std::copy_n(body, body_bytes, &message[header.header_bytes()]);
  message_context context{};
  context.set(plain.scheme, plain.key_id, plain.layout_id);
  if (prover != nullptr) {
    const size_t proved = header.covered() - proof_bytes;
    require(with_group(prover->curve(), [&](const auto& group) {
      return prove_nonces(group, prover->sealing_key(), &message[proved], {context, {message.data(), proved}},
                          nonces, witness.seed);
    }));
  }
  const sealed_text text{context, {message.data(), header.covered()}};
  uint8_t* const seal = &message[header.covered()];
  progress unwatched;
  require(kind == metering::authentication::tag
              ? text.tag(seal, key, unwatched)
              : with_signing_group(
                    [&](const auto& group) { return sign_text(group, seal, text, byte_source::ram(key)); }));
  return message;
}

}  // namespace tinylimb::detail

namespace tinylimb::host {

struct report;

/// A device's secret record, which it wipes. Several threads may use one at once.
class device {
 public:
  using record_bytes = std::array<uint8_t, metering::device_record_size>;

  /// More may follow the record, as in an image of a device's storage.
  device(const uint8_t* record, size_t size) {
    std::copy_n(record, size >= record_.size() ? record_.size() : 0, record_.begin());
    detail::identity_slot self;
    const status outcome = identify(self).check();
    if (outcome == status::not_enrolled) throw refusal(outcome, "not a device record, or a damaged one");
    detail::require(outcome);
  }
  device(const device&) = default;
  device& operator=(const device&) = default;
  ~device() { detail::wipe(record_.data(), record_.size()); }

  const record_bytes& record() const { return record_; }

  uint32_t number() const {
    detail::identity_slot self;
    return identify(self).number();
  }

  /// For a device that was enrolled by its public key.
  void sign_with(const ec_key& key) {
    if (!key.is_private() || key.curve() != &detail::signing_curve())
      detail::refuse_key("a device signs with a private key on P-256");
    own_key_ = key;
  }

  /// Refuses a relay, and a device whose own key it has not been given.
  void require_meter() const {
    detail::identity_slot self;
    if (identify(self).is_relay())
      detail::refuse_key("the device is a relay, which has no readings of its own");
    if (self.has_own_key() && !own_key_)
      detail::refuse_key("the device made its own key, so only it can sign");
  }

  /// As the codec's, from this meter. The randomness is the system's, never the record's seed.
  std::vector<uint8_t> encrypt(const message_codec& codec, const std::vector<int64_t>& readings,
                               uint32_t round) const {
    return std::move(encrypt_batch(codec, {this}, {{readings, round}})[0]);
  }

 private:
  friend void encrypt_all(const message_codec&, const std::function<std::optional<report>()>&,
                          const std::function<void(const std::vector<uint8_t>&)>&, unsigned);

  /// Row i is meter i's. A signed EC-ElGamal message gets a proof of its nonces.
  static std::vector<std::vector<uint8_t>> encrypt_batch(const message_codec& codec,
                                                         const std::vector<const device*>& meters,
                                                         const std::vector<detail::plain_row>& rows) {
    for (const device* meter : meters) meter->require_meter();
    const detail::elgamal_adapter* const elgamal = detail::elgamal_adapter::of(*codec.adapter_);
    std::vector<detail::nonce_witness> witnesses(rows.size());
    const auto seal_replayably = [&](const std::vector<uint8_t*>& bodies, detail::field_walk& walk) {
      for (size_t i = 0; i < rows.size(); ++i) {
        detail::replayable_random::seed& seed = witnesses[i].seed;
        if (!system_random().fill(seed.bytes, sizeof seed.bytes)) return status::random_failed;
        detail::replayable_random nonces(seed, detail::replayable_random::nonces);
        TINYLIMB_TRY(elgamal->seal_from(bodies[i], walk, detail::random_source::of(nonces)));
        detail::identity_slot self;
        if (meters[i]->identify(self).kind() == metering::authentication::signature)
          witnesses[i].adapter = elgamal;
      }
      return status::ok;
    };
    auto messages =
        elgamal != nullptr ? codec.encrypt_batch(rows, seal_replayably) : codec.encrypt_batch(rows);
    for (size_t i = 0; i < rows.size(); ++i) messages[i] = meters[i]->authenticate(messages[i], witnesses[i]);
    return messages;
  }

  std::vector<uint8_t> authenticate(const std::vector<uint8_t>& plain,
                                    const detail::nonce_witness& witness) const {
    detail::identity_slot self;
    detail::signing_record enrolled;
    detail::signing_record::of_scalar(enrolled, identify(self).key());
    const uint8_t* key = self.kind() == metering::authentication::tag ? self.key() : enrolled.bytes;
    if (self.has_own_key() && own_key_) key = detail::access::inside(*own_key_).data();
    return detail::authenticate(detail::parse_message(plain.data(), plain.size()),
                                detail::body_of(plain.data()), self.kind(), self.number(), key, witness);
  }

  const detail::identity_slot& identify(detail::identity_slot& self) const {
    std::copy_n(&record_[seed_record_size], sizeof self.bytes, self.bytes);
    return self;
  }

  record_bytes record_{};
  std::optional<ec_key> own_key_;
};

/// One meter's readings in one round.
struct report {
  device meter;
  std::vector<int64_t> readings;
  uint32_t round;
};

/// As the codec's encrypt_all, until `next` gives none.
inline void encrypt_all(const message_codec& codec, const std::function<std::optional<report>()>& next,
                        const std::function<void(const std::vector<uint8_t>& message)>& take,
                        unsigned threads = 1) {
  const auto encrypt = [&](const std::vector<report>& reports) {
    std::vector<detail::plain_row> rows;
    std::vector<const device*> meters;
    for (const report& each : reports) {
      meters.push_back(&each.meter);
      rows.emplace_back(each.readings, each.round);
    }
    return device::encrypt_batch(codec, meters, rows);
  };
  detail::encrypt_rows(next, encrypt, take, threads);
}

}  // namespace tinylimb::host
