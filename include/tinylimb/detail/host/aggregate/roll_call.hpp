// The rules at the root of a tree of devices: whose messages it takes, and who is in its sums.
#pragma once

#include "../lanes/ecdsa.hpp"
#include "device.hpp"
#include "roster.hpp"

namespace tinylimb::detail {

/// Tells whether a message is from whom it says, for one key and layout. It knows nothing of rounds or
/// routes.
class seal_checker {
 public:
  /// `model` is the header of a plain message of that key and layout.
  seal_checker(const host::roster& roster, const metering::summary& model)
      : roster_(access::inside(roster)),
        body_bytes_(static_cast<uint32_t>(model.size - message_format::overhead)),
        takes_proofs_(model.scheme == metering::scheme::elgamal) {
    context_.set(model.scheme, model.key_id, model.layout_id);
  }

  /// What the header alone shows.
  void screen(const frame_header& header) const {
    if (header.form == host::message_form::plain)
      throw host::refusal(status::forged_message, "not authenticated: it has neither a tag nor a signature");
    if (!header.is_sealed()) require_plain(header);
    if (!header.sealed.holds(body_bytes_) || (header.sealed.is_proven() && !takes_proofs_))
      throw host::refusal(status::wrong_layout,
                          "altered, or made for another key or layout: its length is wrong");
  }

  void vouch_for(const std::vector<message_frame*>& messages) const {
    for (const message_frame* message : messages) roster_->prefetch_place(sender_or_none(*message));
    for (const message_frame* message : messages) roster_->prefetch_entry(sender_or_none(*message));
    if (roster_->kind() != metering::authentication::signature || !has_signature_lanes(messages.size()))
      return;
    struct candidate {
      message_frame* message;
      signing_record key;
      uint8_t digest[sha256::digest_size];
    };
    std::vector<candidate> candidates(messages.size());
    std::vector<signed_digest> claims;
    progress unwatched;
    for (message_frame* message : messages) {
      const envelope& header = message->header.sealed;
      if (sender_or_none(*message) == 0 || header.kind() != roster_->kind()) continue;
      candidate& next = candidates[claims.size()];
      next.message = message;
      signing_record::of_point(next.key, roster_->key(header.sender));
      sealed_text{context_, {message->start, header.covered()}}.digest(next.digest, unwatched);
      claims.push_back(
          {next.key.source(), next.digest, sizeof next.digest, message->start + header.covered()});
    }
    confirm_in_lanes(claims);
    for (size_t i = 0; i < claims.size(); ++i) candidates[i].message->is_vouched = claims[i].is_right;
  }

  void check(const message_frame& message) const {
    if (message.is_vouched) return;
    const envelope& header = message.header.sealed;
    if (sender_or_none(message) == 0) {
      throw host::refusal(
          status::unknown_sender,
          "forged or altered: sender " + std::to_string(header.sender) + " is not in the roster");
    }
    const status outcome = header.kind() == roster_->kind() ? verify(message) : status::forged_message;
    if (outcome == status::ok) return;
    throw host::refusal(
        outcome, std::string("forged or altered: its ") +
                     (roster_->kind() == metering::authentication::tag ? "tag" : "signature") +
                     " is not that of " + cite(roster_->name(header.sender)) + " for this key and layout");
  }

 private:
  uint32_t sender_or_none(const message_frame& message) const {
    const uint32_t sender = message.header.sealed.sender;
    return sender <= roster_->size() ? sender : 0;
  }

  status verify(const message_frame& message) const {
    const envelope& header = message.header.sealed;
    const sealed_text text{context_, {message.start, header.covered()}};
    const uint8_t *const seal = message.start + header.covered(), *const key = roster_->key(header.sender);
    progress unwatched;
    if (header.kind() == metering::authentication::tag) return text.check_tag(seal, key, unwatched);
    signing_record point;
    signing_record::of_point(point, key);
    return with_signing_group(
        [&](const auto& group) { return check_signed_text(group, seal, text, point.source()); });
  }

  const std::shared_ptr<const roster_contents> roster_;
  const uint32_t body_bytes_;
  const bool takes_proofs_;
  message_context context_{};
};

/// The root's rules, and who is in its sum.
class roll_call : public gatekeeper {
 public:
  roll_call(const host::roster& of, const metering::summary& plain)
      : roster(of), model(plain), present((size_t{of.size()} + 7) / 8), seals_(of, plain) {}

  void screen(const frame_header& header) const override { seals_.screen(header); }
  void vouch_for(const std::vector<message_frame*>& messages) const override { seals_.vouch_for(messages); }
  void check_seal(const message_frame& message) const override { seals_.check(message); }

  /// Checks the seal and the round.
  host::roster::entry sender_in_round(const message_frame& message) const {
    seals_.check(message);
    const envelope& header = message.header.sealed;
    const host::roster::entry sender = roster.at(header.sender);
    if (header.round != model.stamp.round) {
      throw host::refusal(status::wrong_round,
                          (header.round < model.stamp.round ? "replayed or late: " : "early: ") +
                              cite(sender.name) + " made it in round " + std::to_string(header.round) +
                              ", not " + std::to_string(model.stamp.round));
    }
    return sender;
  }

  metering::summary identify(const message_frame& message) const override {
    const envelope& header = message.header.sealed;
    const host::roster::entry sender = sender_in_round(message);
    if (sender.relay != 0) {
      throw host::refusal(status::misrouted_message, "misrouted: " + cite(sender.name) +
                                                         " is taken only by its relay, " +
                                                         cite(roster.at(sender.relay).name));
    }
    if (header.check_count(sender.meters) != status::ok || header.count > model.max_count) {
      throw host::refusal(
          status::too_many_additions,
          "overcounted: " + cite(sender.name) + " claims " +
              (header.is_relayed() ? "a sum of " + std::to_string(header.count) : "its own readings") +
              "; it has " + std::to_string(sender.meters) + " meters under it, and the layout allows " +
              std::to_string(model.max_count));
    }
    metering::summary plain = model;
    plain.stamp = {header.round, header.sender};
    plain.count = header.count;
    return plain;
  }

  void require_absent(uint64_t sender) const override {
    if (!has(present.data(), sender)) return;
    throw host::refusal(status::repeated_message, "repeated: " + cite(roster.at(uint32_t(sender)).name) +
                                                      " is in the sum of round " +
                                                      std::to_string(model.stamp.round) + " already");
  }

  void mark_present(uint64_t sender) override {
    present[(sender - 1) / 8] |= uint8_t(1U << (sender - 1) % 8);
  }

  static bool has(const uint8_t* bits, uint64_t sender) {
    return (bits[(sender - 1) / 8] >> (sender - 1) % 8 & 1) != 0;
  }

  /// The header that a plain message of one meter has.
  template <class Key>
  static metering::summary model_for(const Key& key, const key_facts& facts, const host::layout& shape,
                                     uint32_t round) {
    const size_t size = host::message_codec(key, shape).message_size();
    return {size, facts.scheme, facts.key_id, shape.id(), round, false, 1, shape.max_count()};
  }

  std::vector<uint32_t> missing() const {
    std::vector<uint32_t> absent;
    for (uint32_t sender = 1; sender <= roster.size(); ++sender) {
      if (!has(present.data(), sender) && roster.at(sender).relay == 0) absent.push_back(sender);
    }
    return absent;
  }

  /// Checks each of the earlier sums in `bytes`. Its senders are present once add(header, frame, senders) has
  /// taken it.
  template <class Add>
  void resume(const uint8_t* bytes, size_t size, const host_adapter& adapter, const Add& add) {
    do {
      const message_frame whole{parse_frame_header(bytes, size), bytes};
      const metering::summary header = check_whole(whole.header, bytes, size);
      if (whole.header.form != host::message_form::roster_sum)
        throw host::refusal(status::invalid_argument, "a message, and not a sum that was made with a roster");
      if (!std::equal(id(), id() + sizeof(roster_id), bytes + roll_header::at_roster))
        throw host::refusal(status::wrong_key, "a sum of another roster");
      adapter.require_key(header);
      require_alike(model, header, metering::rounds::same);
      const std::vector<uint32_t> senders = senders_in(whole);
      for (const uint32_t sender : senders) {
        if (sender > roster.size()) {
          throw host::refusal(status::unknown_sender,
                              "it has a sender that was enrolled after this roster was written");
        }
        require_absent(sender);
      }
      add(header, whole, senders);
      for (const uint32_t sender : senders) mark_present(sender);
      bytes += whole.header.size;
      size -= whole.header.size;
    } while (size != 0);
  }

  /// Frames the plain message of a sum. `senders` is all that stands between the header and that.
  std::vector<uint8_t> framed(roll_header::scope_mark scope, uint32_t devices,
                              const std::vector<uint8_t>& senders, const std::vector<uint8_t>& plain) const {
    using format = roll_header;
    std::vector<uint8_t> out(format::at_bits + senders.size() + plain.size() +
                             message_format::checksum_bytes);
    out[0] = message_format::magic_0;
    out[1] = scope;
    out[format::at_version] = format::version;
    put_big_endian(&out[format::at_size], static_cast<uint32_t>(out.size()));
    std::copy_n(id(), sizeof(roster_id), &out[format::at_roster]);
    put_big_endian(&out[format::at_devices], devices);
    uint8_t* const end = std::copy(plain.begin(), plain.end(),
                                   std::copy(senders.begin(), senders.end(), &out[format::at_bits]));
    put_big_endian(end, crc32_vartime(out.data(), static_cast<size_t>(end - out.data())));
    return out;
  }

  const host::roster roster;
  const metering::summary model;
  std::vector<uint8_t> present;

 private:
  const uint8_t* id() const { return access::inside(roster)->id(); }

  /// In ascending order, and at least one.
  static std::vector<uint32_t> senders_in(const message_frame& sum) {
    const roll_header& roll = sum.header.roll;
    std::vector<uint32_t> senders;
    for (uint32_t i = 0; i < roll.devices; ++i) {
      if (roll.scope != roll_header::of_all) {
        const uint8_t* const number = sum.start + roll.at_list() + size_t{i} * roll_header::number_bytes;
        senders.push_back(get_big_endian<uint32_t>(number, roll_header::number_bytes));
      } else if (has(sum.start + roll_header::at_bits, i + 1)) {
        senders.push_back(i + 1);
      }
    }
    if (senders.empty() || senders[0] == 0 ||
        std::adjacent_find(senders.begin(), senders.end(), std::greater_equal<>()) != senders.end())
      throw host::refusal(status::damaged_message, "damaged: its senders are impossible");
    return senders;
  }

  const seal_checker seals_;
};

}  // namespace tinylimb::detail
