// A scheme's adapter on the host, behind virtual calls: a server learns the scheme from a file.
#pragma once

#include <functional>
#include <memory>
#include <tuple>
#include <vector>

#include "../../../host/random.hpp"
#include "../../metering/ciphertext_row.hpp"
#include "forms.hpp"

namespace tinylimb::host {

/// How a decryption may use the machine.
struct decryption_plan {
  /// With two or more, Paillier's halves run side by side, or else the messages of decrypt_all.
  unsigned threads = 1;
  /// EC-ElGamal: the search table is built once for so many messages, in at most so many bytes.
  uint64_t messages = 1;
  size_t table_bytes = size_t{256} << 20;
  /// If this is set, a stream's message that will not decrypt is passed here, and the rest are decrypted.
  std::function<void(const refusal&)> on_refusal = nullptr;
};

}  // namespace tinylimb::host

namespace tinylimb::detail {

/// A message's body on its way into a sum, and what the sum made of it.
struct term {
  const uint8_t* body = nullptr;
  status outcome = status::ok;
};

/// A message's body on its way to being totals, and what became of it.
struct opening : term {
  uint32_t count = 0;  // of the messages in it
  int64_t* totals = nullptr;
};

/// A running sum of bodies of one size, in whatever form adds fastest. For one thread.
class body_sum {
 public:
  virtual ~body_sum() = default;
  /// Checks and adds each term, and sets its outcome. One that is refused leaves the sum as it was.
  virtual void add(term* const* terms, size_t count) = 0;
  /// Undoes the addition of a body.
  virtual void take_back(const uint8_t* body) = 0;
  /// Needs at least one term. Fails if a term had a fault that costs too much to seek in each.
  [[nodiscard]] virtual status write(uint8_t* body) = 0;
  /// Finds the cheap cases of such a fault, for a term that comes alone.
  [[nodiscard]] virtual status screen(const uint8_t* /*body*/) { return status::ok; }
};

/// The sum of a ciphertext_row, place by place.
template <class Key, class Accumulator>
class row_sum : public body_sum {
 public:
  row_sum(const Key& key, size_t places) : key_(key), step_(key.ciphertext_size()), taken_back_(places) {
    while (added_.size() < places) added_.emplace_back(key);
  }

  void add(term* const* terms, size_t count) override {
    std::vector<const uint8_t*> ciphertexts;
    std::vector<status> outcomes(count);
    std::vector<term*> sound(terms, terms + count);
    for (size_t place = 0; place < added_.size(); ++place) {
      ciphertexts.clear();
      for (const term* each : sound) ciphertexts.push_back(each->body + place * step_);
      std::ignore = added_[place].add_batch(outcomes.data(), ciphertexts.data(), ciphertexts.size());
      sound.clear();
      for (size_t i = 0, next = 0; i < count; ++i) {
        if (place != 0 && terms[i]->outcome != status::ok) continue;
        terms[i]->outcome = outcomes[next++];
        if (terms[i]->outcome == status::ok) {
          sound.push_back(terms[i]);
        } else {
          take_back_first(terms[i]->body, place);
        }
      }
    }
  }

  void take_back(const uint8_t* body) override { take_back_first(body, added_.size()); }

  status write(uint8_t* body) override {
    std::vector<uint8_t> excess(step_);
    for (size_t i = 0; i < added_.size(); ++i, body += step_) {
      TINYLIMB_TRY(added_[i].finish(body));
      if (!taken_back_[i]) continue;
      TINYLIMB_TRY(taken_back_[i]->finish(excess.data()));
      if (key_.subtract(body, body, excess.data()) != status::ok) return status::invalid_ciphertext;
    }
    return status::ok;
  }

 private:
  void take_back_first(const uint8_t* body, size_t places) {
    for (size_t i = 0; i < places; ++i) {
      if (!taken_back_[i]) taken_back_[i] = std::make_unique<Accumulator>(key_);
      require(taken_back_[i]->add(body + i * step_));
    }
  }

  const Key key_;
  const size_t step_;
  std::vector<Accumulator> added_;
  std::vector<std::unique_ptr<Accumulator>> taken_back_;  // subtracted once, at the end
};

/// An Adapter of metering/operations.hpp, whose check and add are those of a body_sum. Several threads may
/// use one at once.
class host_adapter {
 public:
  virtual ~host_adapter() = default;
  virtual size_t body_bytes(size_t plaintexts) const = 0;
  [[nodiscard]] virtual status seal(uint8_t* body, field_walk& walk, host::system_random& random) const = 0;
  virtual std::unique_ptr<body_sum> new_sum(size_t plaintexts) const = 0;
  [[nodiscard]] virtual status open(int64_t* totals, const uint8_t* body, field_walk& walk, uint32_t count,
                                    const host::decryption_plan& plan) const = 0;

  /// The same for several bodies of one layout. A scheme that has batch calls overrides these.
  [[nodiscard]] virtual status seal_all(const std::vector<uint8_t*>& bodies, field_walk& walk,
                                        host::system_random& random) const {
    for (uint8_t* body : bodies) TINYLIMB_TRY(seal(body, walk, random));
    return status::ok;
  }
  virtual void open_all(std::vector<opening>& bodies, field_walk& walk,
                        const host::decryption_plan& plan) const {
    for (opening& each : bodies) each.outcome = open(each.totals, each.body, walk, each.count, plan);
  }

  void require_key(const metering::summary& header) const {
    const status outcome = check_key(header, *this);
    if (outcome == status::wrong_key) {
      throw host::refusal(outcome, std::string("made for another key: ") + scheme_name(header.scheme) + " " +
                                       id_text(header.key_id) + ", not " + scheme_name(facts.scheme) + " " +
                                       id_text(facts.key_id));
    }
    if (outcome != status::ok)
      throw host::refusal(outcome, "damaged: its length is no whole number of ciphertexts");
  }

  key_facts facts{};
};

/// An Adapter through which operations.hpp only checks and packs, and leaves the slow step to a batch.
struct deferring_adapter {
  explicit deferring_adapter(const host_adapter& real) : facts(real.facts), real_(real) {}

  size_t body_bytes(size_t plaintexts) const { return real_.body_bytes(plaintexts); }
  static status seal(uint8_t*, field_walk&, host::system_random&) { return status::ok; }
  static status open(int64_t*, const uint8_t*, field_walk&, uint32_t) { return status::ok; }

  const key_facts& facts;

 private:
  const host_adapter& real_;
};

using adapter_pointer = std::shared_ptr<const host_adapter>;

/// Each scheme specialises this for its keys, with a static `make(key)`.
template <class Key>
struct adapter_for;

}  // namespace tinylimb::detail
