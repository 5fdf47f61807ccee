// What the host's metering needs of a scheme, behind virtual calls: a server learns the scheme from a file.
#pragma once

#include <memory>
#include <vector>

#include "../../../host/random.hpp"
#include "../../metering/operations.hpp"
#include "frame.hpp"

namespace tinylimb::host {

/// How a decryption may use the machine.
struct decryption_plan {
  /// Paillier: with two or more, the halves of the work run side by side.
  unsigned threads = 1;
  /// EC-ElGamal: the search table is built once for so many messages, in at most so many bytes.
  uint64_t messages = 1;
  size_t table_bytes = size_t{256} << 20;
};

}  // namespace tinylimb::host

namespace tinylimb::detail {

/// A running sum of ciphertexts, in whatever form adds fastest.
class ciphertext_sum {
 public:
  virtual ~ciphertext_sum() = default;
  [[nodiscard]] virtual status add(const uint8_t* term) = 0;
  /// Needs at least one term.
  [[nodiscard]] virtual status write(uint8_t* slot) = 0;
};

template <class Accumulator>
class sum_by : public ciphertext_sum {
 public:
  template <class Key>
  explicit sum_by(const Key& key) : total_(key) {}
  status add(const uint8_t* term) override { return total_.add(term); }
  status write(uint8_t* slot) override { return total_.finish(slot); }

 private:
  Accumulator total_;
};

/// Several threads may use one at once. seal and open are those of metering/operations.hpp.
class host_cipher {
 public:
  virtual ~host_cipher() = default;
  [[nodiscard]] virtual status seal(uint8_t* slot, uint8_t field_bits, host::system_random& random) const = 0;
  [[nodiscard]] virtual status check(const uint8_t* slot) const = 0;
  [[nodiscard]] virtual status open(uint8_t* plaintext_end, const uint8_t* slot, uint64_t most,
                                    unsigned threads) const = 0;
  virtual std::unique_ptr<ciphertext_sum> new_sum() const = 0;

  /// Comes before a message's calls of open: their number, and the greatest `most`.
  virtual void prepare_to_open(uint64_t /*calls*/, uint64_t /*most*/,
                               const host::decryption_plan& /*plan*/) const {}

  cipher_facts facts{};
};

using cipher_pointer = std::shared_ptr<const host_cipher>;

/// Each scheme specialises this for its keys, with a static `make(key)`.
template <class Key>
struct cipher_for;

template <>
struct cipher_for<cipher_pointer> {
  static cipher_pointer make(const cipher_pointer& cipher) { return cipher; }
};

/// The ciphertexts of many messages of one size, added place by place.
class message_body_sum {
 public:
  explicit message_body_sum(cipher_pointer cipher) : cipher_(std::move(cipher)) {}

  bool empty() const { return sums_.empty(); }

  /// Refuses what add would, without harm to the sum.
  void check(const uint8_t* message, size_t size) const {
    for (size_t at = first; at + message_format::checksum_bytes < size; at += step())
      require(cipher_->check(message + at));
  }

  void add(const uint8_t* message, size_t size) {
    while (message_format::overhead + sums_.size() * step() < size) sums_.push_back(cipher_->new_sum());
    for (size_t i = 0; i < sums_.size(); ++i) require(sums_[i]->add(message + first + i * step()));
  }

  /// The sum as a message with this header.
  std::vector<uint8_t> message(const metering::summary& header) {
    std::vector<uint8_t> out(header.size);
    for (size_t i = 0; i < sums_.size(); ++i) require(sums_[i]->write(out.data() + first + i * step()));
    close_message(out.data(), header);
    return out;
  }

 private:
  static constexpr size_t first = message_format::header_bytes;
  size_t step() const { return cipher_->facts.ciphertext_bytes; }

  cipher_pointer cipher_;
  std::vector<std::unique_ptr<ciphertext_sum>> sums_;
};

}  // namespace tinylimb::detail
