// The public classes of host/metering.hpp, which adds the schemes.
#pragma once

#include "../memory.hpp"
#include "cipher.hpp"
#include "layout.hpp"
#include "ledger.hpp"

namespace tinylimb::host {

/// Makes and opens the messages of one key and layout. Several threads may use one at once.
class message_codec {
 public:
  /// Throws a refusal if this key could not decrypt every total that the layout allows.
  template <class Key>
  message_codec(const Key& key, host::layout shape)
      : cipher_(detail::cipher_for<Key>::make(key)), layout_(std::move(shape)), size_(measure()) {}

  const host::layout& layout() const { return layout_; }
  size_t message_size() const { return size_; }

  /// One reading for each field, in units of its last decimal.
  std::vector<uint8_t> encrypt(const std::vector<int64_t>& readings, const metering::stamp& stamp) const {
    if (readings.size() != fields())
      throw refusal("the layout takes " + std::to_string(fields()) + " readings");
    std::vector<uint8_t> message(size_);
    system_random random;
    detail::progress unwatched;
    const status outcome = detail::encrypt_message(message.data(), size_, *cipher_, record(), readings.data(),
                                                   fields(), stamp, random, unwatched);
    if (outcome == status::out_of_range) throw refusal("a reading is out of the layout's range");
    detail::require(outcome);
    return message;
  }

  /// One total for each field. Needs a private key.
  std::vector<int64_t> decrypt(const uint8_t* message, size_t size, const decryption_plan& plan = {}) const {
    const metering::summary header = detail::parse_message(message, size);
    detail::require_key(header, cipher_->facts);
    if (header.layout_id != layout_.id() || header.max_count != layout_.max_count() || size != size_) {
      detail::refuse_layout(header.layout_id, layout_.id());
    }
    uint64_t widest = 0;
    for (const field& each : layout_.fields()) widest = std::max(widest, detail::span_of(each));
    cipher_->prepare_to_open(fields(), widest * header.count, plan);
    opener open(*cipher_, plan.threads);
    std::vector<int64_t> totals(fields());
    detail::progress unwatched;
    const status outcome =
        detail::decrypt_message(totals.data(), fields(), message, size, open, record(), unwatched);
    if (outcome == status::out_of_range) {
      throw refusal("the total is out of range: " + std::to_string(header.count) +
                    " readings of this layout cannot add up to it, so one of its terms was corrupt");
    }
    detail::require(outcome);
    return totals;
  }

 private:
  class opener {
   public:
    opener(const detail::host_cipher& cipher, unsigned threads)
        : facts(cipher.facts), cipher_(cipher), threads_(threads), plaintext_(facts.ciphertext_bytes) {}

    uint8_t* plaintext_end() { return plaintext_.data() + plaintext_.size(); }
    status open(const uint8_t* slot, uint64_t most) {
      return cipher_.open(plaintext_end(), slot, most, threads_);
    }

    const detail::cipher_facts& facts;

   private:
    const detail::host_cipher& cipher_;
    unsigned threads_;
    detail::secret_vector<uint8_t> plaintext_;
  };

  size_t fields() const { return layout_.fields().size(); }
  detail::byte_source record() const {
    return detail::byte_source::ram(detail::access::inside(layout_).data());
  }

  size_t measure() const {
    constexpr size_t limit = detail::message_format::max_size;
    detail::field_walk walk;
    detail::require(walk.start(record(), fields(), cipher_->facts));
    for (const field& each : layout_.fields()) {
      const status outcome = walk.next(limit);
      if (outcome == status::invalid_layout) {
        throw refusal("field " + detail::cite(each.name) + ": its sums take " +
                      std::to_string(walk.field.bits) + " bits, and this key can decrypt only " +
                      std::to_string(cipher_->facts.plaintext_bits) +
                      "; narrow the range, lower the decimals or max_count, or use a Paillier key");
      }
      if (outcome != status::ok)
        throw refusal("a message would pass the limit of " + std::to_string(limit) + " bytes");
    }
    return walk.end + detail::message_format::checksum_bytes;
  }

  detail::cipher_pointer cipher_;
  host::layout layout_;
  size_t size_;
};

/// Adds any number of messages, with the public key alone.
class message_sum {
 public:
  template <class Key>
  explicit message_sum(const Key& key, metering::rounds allowed = metering::rounds::same)
      : cipher_(detail::cipher_for<Key>::make(key)), ledger_(allowed), body_(cipher_) {}

  /// Throws a refusal, and leaves the sum as it was, for a message that is damaged, repeated, one too many,
  /// or for another key, layout or round.
  void add(const uint8_t* message, size_t size) {
    const metering::summary header = detail::parse_message(message, size);
    detail::require_key(header, cipher_->facts);
    body_.check(message, size);
    ledger_.admit(header, message);
    body_.add(message, size);
  }

  /// The sum so far, itself a message.
  std::vector<uint8_t> message() { return body_.message(ledger_.total()); }

 private:
  detail::cipher_pointer cipher_;
  detail::ledger ledger_;
  detail::message_body_sum body_;
};

}  // namespace tinylimb::host
