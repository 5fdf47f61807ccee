// An enrolled device on the host: its record, and its authenticated messages.
#pragma once

#include "../../../authenticated.hpp"
#include "../../../host/ec_key.hpp"
#include "codec.hpp"

namespace tinylimb::detail {

inline const host::ec_curve& signing_curve() { return *host::ec_curve::with_id(p256::id); }

/// Returns work(group), on P-256 alone.
template <class Work>
status with_signing_group(const Work& work) {
  limb_of<fast> memory[ample_ec_limbs];
  arena_of<fast> scratch(memory, ample_ec_limbs);
  return work(own_group<fast, prime_p256>(curve_facts<p256>::locate(), scratch));
}

/// A meter's plain message, whose header is `plain`, as an authenticated one. `key` is a tag key, or the
/// record of a private key.
inline std::vector<uint8_t> authenticate(const metering::summary& plain, const uint8_t* body,
                                         metering::authentication kind, uint32_t sender, const uint8_t* key) {
  const envelope header =
      envelope::make(kind, plain.size - message_format::overhead, plain.stamp.round, sender, 0);
  std::vector<uint8_t> message(header.size());
  header.write(message.data());
  std::copy_n(body, header.body_bytes, &message[header.header_bytes()]);
  message_context context{};
  context.set(plain.scheme, plain.key_id, plain.layout_id);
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
    require_meter();
    return authenticate(codec.encrypt(readings, round));
  }

 private:
  friend void encrypt_all(const message_codec&, const std::function<std::optional<report>()>&,
                          const std::function<void(const std::vector<uint8_t>&)>&, unsigned);

  std::vector<uint8_t> authenticate(const std::vector<uint8_t>& plain) const {
    detail::identity_slot self;
    detail::signing_record enrolled;
    detail::signing_record::of_scalar(enrolled, identify(self).key());
    const uint8_t* key = self.kind() == metering::authentication::tag ? self.key() : enrolled.bytes;
    if (self.has_own_key() && own_key_) key = detail::access::inside(*own_key_).data();
    return detail::authenticate(detail::parse_message(plain.data(), plain.size()),
                                detail::body_of(plain.data()), self.kind(), self.number(), key);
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
    for (const report& each : reports) {
      each.meter.require_meter();
      rows.emplace_back(each.readings, each.round);
    }
    std::vector<std::vector<uint8_t>> messages = codec.encrypt_batch(rows);
    for (size_t i = 0; i < rows.size(); ++i) messages[i] = reports[i].meter.authenticate(messages[i]);
    return messages;
  };
  detail::encrypt_rows(next, encrypt, take, threads);
}

}  // namespace tinylimb::host
