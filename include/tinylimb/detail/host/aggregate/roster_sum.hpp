// The root of a tree of devices: it takes each enrolled sender's authenticated message once in a round.
#pragma once

#include "device.hpp"
#include "roster.hpp"
#include "sum.hpp"

namespace tinylimb::detail {

/// Tells whether a message is from whom it says, for one key and layout. It knows nothing of rounds or
/// routes.
class seal_checker {
 public:
  /// `model` is the header of a plain message of that key and layout.
  seal_checker(const host::roster& roster, const metering::summary& model)
      : roster_(access::inside(roster)), body_bytes_(model.size - message_format::overhead) {
    context_.set(model.scheme, model.key_id, model.layout_id);
  }

  /// What the header alone shows.
  void screen(const frame_header& header) const {
    if (header.form == host::message_form::plain)
      throw host::refusal(status::forged_message, "not authenticated: it has neither a tag nor a signature");
    if (!header.is_sealed()) require_plain(header);
    if (header.sealed.body_bytes != body_bytes_)
      throw host::refusal(status::wrong_layout,
                          "altered, or made for another key or layout: its length is wrong");
  }

  void check(const message_frame& message) const {
    const envelope& header = message.header.sealed;
    if (header.sender == 0 || header.sender > roster_->size()) {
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
  const size_t body_bytes_;
  message_context context_{};
};

/// The root's rules, and who is in its sum.
class roll_call : public gatekeeper {
 public:
  roll_call(const host::roster& of, const metering::summary& plain)
      : roster(of), model(plain), present((size_t{of.size()} + 7) / 8), seals_(of, plain) {}

  void screen(const frame_header& header) const override { seals_.screen(header); }
  void check_seal(const message_frame& message) const override { seals_.check(message); }

  metering::summary identify(const message_frame& message) const override {
    seals_.check(message);
    const envelope& header = message.header.sealed;
    const host::roster::entry sender = roster.at(header.sender);
    if (header.round != model.stamp.round) {
      throw host::refusal(status::wrong_round,
                          (header.round < model.stamp.round ? "replayed or late: " : "early: ") +
                              cite(sender.name) + " made it in round " + std::to_string(header.round) +
                              ", not " + std::to_string(model.stamp.round));
    }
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

  const host::roster roster;
  const metering::summary model;
  std::vector<uint8_t> present;

 private:
  const seal_checker seals_;
};

}  // namespace tinylimb::detail

namespace tinylimb::host {

/// Adds one round's authenticated messages, with the public key alone. Each call that throws a refusal leaves
/// the sum as message_sum's would. For one caller at a time.
class roster_sum {
 public:
  template <class Key>
  roster_sum(const Key& key, const layout& shape, const roster& senders, uint32_t round) : sum_(key) {
    const detail::key_facts& facts = sum_.adapter_->facts;
    const size_t size = message_codec(key, shape).message_size();
    roll_ = std::make_shared<detail::roll_call>(
        senders,
        metering::summary{size, facts.scheme, facts.key_id, shape.id(), round, false, 1, shape.max_count()});
    sum_.ledger_.gate = roll_;
  }

  /// Refuses a message that is forged, altered, of another round, repeated or misrouted.
  void add(const uint8_t* message, size_t size) {
    metering::summary claimed{};
    const detail::message_frame whole = detail::parse_frame(claimed, message, size);
    roll_->screen(whole.header);
    sum_.add_parsed(roll_->identify(whole), whole);
  }

  uint64_t add_all(message_reader& reader, const adding_plan& plan = {}) {
    return sum_.add_all(reader, plan);
  }

  /// Adds what an earlier message() gave. Nothing authenticates that, so it must be the operator's own.
  /// Refuses a sum of another roster, key, layout or round, and one that shares a sender with this.
  void add_sum(const uint8_t* bytes, size_t size) {
    using format = detail::roll_header;
    metering::summary header{};
    const detail::message_frame whole = detail::parse_frame(header, bytes, size);
    if (whole.header.form != message_form::roster_sum)
      throw refusal(status::invalid_argument, "a message, and not a sum that was made with a roster");
    if (!std::equal(roster_id(), roster_id() + sizeof(detail::roster_id), bytes + format::at_roster))
      throw refusal(status::wrong_key, "a sum of another roster");
    sum_.adapter_->require_key(header);
    detail::require_alike(roll_->model, header, metering::rounds::same);
    std::vector<uint32_t> senders;
    for (uint32_t sender = 1; sender <= whole.header.roll.devices; ++sender) {
      if (!detail::roll_call::has(bytes + format::at_bits, sender)) continue;
      if (sender > roll_->roster.size())
        throw refusal(status::unknown_sender,
                      "it has a sender that was enrolled after this roster was written");
      roll_->require_absent(senders.emplace_back(sender));
    }
    sum_.add_parsed(header, whole);
    for (const uint32_t sender : senders) roll_->mark_present(sender);
  }

  /// The numbers of the senders that are not in the sum yet. A relay stands for its meters.
  std::vector<uint32_t> missing() const {
    std::vector<uint32_t> absent;
    for (uint32_t sender = 1; sender <= roll_->roster.size(); ++sender) {
      if (!detail::roll_call::has(roll_->present.data(), sender) && roll_->roster.at(sender).relay == 0)
        absent.push_back(sender);
    }
    return absent;
  }

  /// The sum so far, with its senders. A message_codec decrypts it.
  std::vector<uint8_t> message() {
    using format = detail::roll_header;
    const std::vector<uint8_t> plain = sum_.message();
    std::vector<uint8_t> out(format::at_bits + roll_->present.size() + plain.size() +
                             detail::message_format::checksum_bytes);
    out[0] = detail::message_format::magic_0;
    out[1] = format::magic_1;
    out[format::at_version] = format::version;
    detail::put_big_endian(&out[format::at_size], static_cast<uint32_t>(out.size()));
    std::copy_n(roster_id(), sizeof(detail::roster_id), &out[format::at_roster]);
    detail::put_big_endian(&out[format::at_devices], roll_->roster.size());
    uint8_t* const end =
        std::copy(plain.begin(), plain.end(),
                  std::copy(roll_->present.begin(), roll_->present.end(), &out[format::at_bits]));
    detail::put_big_endian(end, detail::crc32_vartime(out.data(), static_cast<size_t>(end - out.data())));
    return out;
  }

 private:
  const uint8_t* roster_id() const { return detail::access::inside(roll_->roster)->id(); }

  message_sum sum_;
  std::shared_ptr<detail::roll_call> roll_;
};

}  // namespace tinylimb::host
