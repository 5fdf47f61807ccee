// The host's adder for one sum, at the accumulator's full rate.
#pragma once

#include "adding.hpp"
#include "ledger.hpp"

namespace tinylimb::host {

/// Adds any number of messages, with the public key alone. For one caller at a time.
class message_sum {
 public:
  template <class Key>
  explicit message_sum(const Key& key, metering::rounds allowed = metering::rounds::same)
      : adapter_(detail::adapter_for<Key>::make(key)), allowed_(allowed), ledger_(allowed) {}

  /// Throws a refusal, and leaves the sum as it was, for a message that is damaged, repeated, one too many,
  /// or for another key, layout or round.
  void add(const uint8_t* message, size_t size) {
    metering::summary header{};
    const detail::message_frame whole = detail::parse_frame(header, message, size);
    detail::require_plain(whole.header);
    add_parsed(header, whole);
  }

  /// Adds what is left in the reader, and returns how many messages that was. After an exception the sum is
  /// still a right one: of the messages before the one refused, or of some of those before another failure.
  uint64_t add_all(message_reader& reader, const adding_plan& plan = {}) {
    return detail::add_batches<batch>(
        reader, plan, ledger_.gate.get(), [&](batch& next) { add_up(next, plan.round); },
        [&](batch& next, const auto& refuse) { return settle(next, refuse, bool{plan.on_refusal}); });
  }

  /// The sum so far, itself a message.
  std::vector<uint8_t> message() {
    const std::optional<metering::summary>& header = ledger_.total();
    if (!header) throw refusal(status::invalid_length, "there is no message to add");
    std::vector<uint8_t> out(header->size);
    detail::require(body_->write(detail::body_of(out.data())));
    detail::close_message(out.data(), *header);
    return out;
  }

 private:
  friend class roster_sum;

  // Threads add up whole batches before the ledger, which must see the messages in order, has judged them.
  // What it then refuses is taken back. So each ciphertext is read once, and a bad one displaces nothing.
  using entry = detail::message_batch::entry;

  /// Messages that are alike, and bodies that together hold those whose ciphertexts are sound.
  struct pile {
    std::vector<detail::term*> terms;
    std::vector<std::vector<uint8_t>> sums;
  };
  using kind = detail::message_kind;

  struct batch : detail::message_batch {
    std::map<kind, pile> piles;
    std::optional<metering::summary> model;  // the sum's header when this thread last saw it
  };

  kind kind_of(const metering::summary& header) const { return detail::kind_of(header, allowed_); }

  std::unique_ptr<detail::body_sum> new_sum(const metering::summary& header) const {
    return adapter_->new_sum(detail::plaintexts_in(header.size, *adapter_));
  }

  void add_parsed(const metering::summary& header, const detail::message_frame& whole) {
    adapter_->require_key(header);
    detail::require_alike(ledger_.total().value_or(header), header, allowed_);
    if (!ledger_.total()) body_ = new_sum(header);
    ledger_.admit(header, whole.message(), [&] {
      detail::require(body_->screen(whole.body()));
      add_body(whole.body());
    });
  }

  void add_body(const uint8_t* body) {
    detail::term one{body}, *const terms = &one;
    body_->add(&terms, 1);
    detail::require(one.outcome);
  }

  void add_up(batch& next, std::optional<uint32_t> round) const {
    next.piles.clear();
    for (entry& message : next.entries) {
      message.examine([&] {
        if (ledger_.gate) {
          message.header = ledger_.gate->identify(message.whole);
        } else {
          detail::require_plain(message.whole.header);
        }
        adapter_->require_key(message.header);
        detail::require_round(message.header, round, allowed_);
        if (!next.model || kind_of(*next.model) == kind_of(message.header))
          next.piles[kind_of(message.header)].terms.push_back(&message);
      });
    }
    for (auto& [shared, each] : next.piles) fold(each.terms.data(), each.terms.size(), each.sums);
  }

  /// Halves a run whose sum turns out to be spoilt, until it has the terms that are to blame.
  void fold(detail::term** terms, size_t count, std::vector<std::vector<uint8_t>>& sums) const {
    const metering::summary& header = static_cast<entry*>(terms[0])->header;
    const auto sum = new_sum(header);
    sum->add(terms, count);
    if (std::all_of(terms, terms + count, [](auto* each) { return each->outcome != status::ok; })) return;
    std::vector<uint8_t> body(header.size - detail::message_format::overhead);
    const status outcome = sum->write(body.data());
    if (outcome == status::ok) {
      sums.push_back(std::move(body));
    } else if (count == 1) {
      terms[0]->outcome = outcome;
    } else {
      fold(terms, count / 2, sums);
      fold(terms + count / 2, count - count / 2, sums);
    }
  }

  /// Enters the batch in the ledger and the body, up to where `refuse` throws. Returns how many it took.
  template <class Refuse>
  uint64_t settle(batch& next, const Refuse& refuse, bool by_majority) {
    const bool is_first = !ledger_.total();
    next.model = is_first && by_majority ? detail::majority(next, allowed_) : ledger_.total();
    for (const entry& message : next.entries) {
      if (!message.fault) ledger_.prefetch(message.header, message.data);
    }
    uint64_t taken = 0;
    std::exception_ptr stop;
    auto unjudged = next.entries.begin();
    try {
      for (; unjudged != next.entries.end(); ++unjudged) {
        entry& message = *unjudged;
        message.examine([&] {
          detail::require_alike(next.model.value_or(message.header), message.header, allowed_);
          detail::require(message.outcome);
          ledger_.admit(message.header, message.data, [] {});
          if (!next.model) next.model = message.header;
          ++taken;
        });
        if (message.fault) refuse(message);
      }
    } catch (...) {
      stop = std::current_exception();
    }
    if (taken != 0) {
      if (is_first) body_ = new_sum(*next.model);
      const pile& alike = next.piles.at(kind_of(*next.model));
      for (const auto& body : alike.sums) add_body(body.data());
      for (const detail::term* each : alike.terms) {
        const auto* message = static_cast<const entry*>(each);
        const bool left_out = message->fault || (stop && message >= &*unjudged);
        if (left_out && each->outcome == status::ok) body_->take_back(each->body);
      }
    }
    if (stop) std::rethrow_exception(stop);
    return taken;
  }

  detail::adapter_pointer adapter_;
  metering::rounds allowed_;
  detail::ledger ledger_;
  std::unique_ptr<detail::body_sum> body_;
};

}  // namespace tinylimb::host
