// Keys on a curve: the same for EC-ElGamal, ECDH and ECDSA, as their files are.
#pragma once

#include "binary/operations.hpp"
#include "call.hpp"

namespace tinylimb {
namespace detail {

template <class Curve, bool IsPrivate>
class ec_key {
 public:
  using curve = Curve;
  static constexpr bool is_private = IsPrivate;

  // The lengths that `save_point`, `save_raw_point` and `save_scalar` write.
  static constexpr size_t compressed_size = 1 + curve_facts<Curve>::field_bytes;
  static constexpr size_t uncompressed_size = 1 + 2 * curve_facts<Curve>::field_bytes;
  static constexpr size_t raw_size = 2 * curve_facts<Curve>::field_bytes;
  static constexpr size_t scalar_size = curve_facts<Curve>::order_bytes;

  constexpr ec_key() : inside_() {}

 protected:
  friend struct access;
  byte_source record() const { return byte_source::ram(inside_); }

  uint8_t inside_[ec_record::bytes(curve_facts<Curve>::record_width, IsPrivate)];
};

template <class Curve, bool IsPrivate>
constexpr size_t ec_key<Curve, IsPrivate>::compressed_size;
template <class Curve, bool IsPrivate>
constexpr size_t ec_key<Curve, IsPrivate>::uncompressed_size;
template <class Curve, bool IsPrivate>
constexpr size_t ec_key<Curve, IsPrivate>::raw_size;
template <class Curve, bool IsPrivate>
constexpr size_t ec_key<Curve, IsPrivate>::scalar_size;

// The key's record, zeroed.
template <class Key>
uint8_t* emptied(Key& key) {
  wipe(access::inside(key), sizeof access::inside(key));
  return access::inside(key);
}

}  // namespace detail

namespace ec {

template <class Curve>
class public_key : public detail::ec_key<Curve, false> {
 public:
  using key_type = public_key;
};

// Holds its public key too.
template <class Curve>
class private_key : public detail::ec_key<Curve, true> {
 public:
  using key_type = private_key;

  private_key() = default;
  private_key(const private_key&) = default;
  private_key& operator=(const private_key&) = default;
  ~private_key() { detail::wipe(this->inside_, sizeof this->inside_); }
};

// A key that multiplies the generator with the table of `lender`, which is any key in flash on the same
// curve. It serves wherever the key does. It refers to both, and holds no secret.
template <class Key>
class borrowing {
 public:
  using key_type = detail::key_type_of<Key>;

  template <class Lender>
  borrowing(const Key& key, const Lender& lender)
      : loan_(detail::access::record(key), detail::record_on<detail::curve_of<Key>>(lender)) {}
  template <class Lender>
  borrowing(const Key&&, const Lender&) = delete;  // it would outlive the key

 private:
  friend struct detail::access;
  detail::table_loan record() const { return loan_; }

  detail::table_loan loan_;
};

}  // namespace ec

namespace detail {
template <class Key>
struct record_type<ec::borrowing<Key>> {
  using type = table_loan;
};

// In RAM a key has no room for tables.
template <class Curve>
struct view_for<ec::public_key<Curve>> {
  using type = ec_view<known_tables::none>;
};
template <class Curve>
struct view_for<ec::private_key<Curve>> : view_for<ec::public_key<Curve>> {};

}  // namespace detail

namespace ec {

template <class Key, class Lender>
borrowing<Key> with_table(const Key& key, const Lender& lender) {
  return {key, lender};
}

template <class Curve, class Random, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status generate_key(private_key<Curve>& key, Random& random,
                                        detail::workspace<Preset, Limbs>& scratch) {
  detail::ec_call<Curve, Preset, detail::key_pair_slots> call(scratch);
  call.outcome = detail::ec_generate(call.group, detail::emptied(key), detail::random_source::of(random));
  return call.finish(key);
}

// Faster: uses the generator's table in `lender`, which is any key in flash on the same curve.
template <class Curve, class Lender, class Random, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status generate_key(private_key<Curve>& key, const Lender& lender, Random& random,
                                        detail::workspace<Preset, Limbs>& scratch) {
  detail::ec_call<Curve, Preset, detail::key_pair_slots> call(scratch);
  detail::view_of<Lender> tables;
  call.outcome = tables.open(call.group.curve, detail::record_on<Curve>(lender));
  if (call.ok())
    call.outcome =
        detail::ec_generate(call.group, detail::emptied(key), detail::random_source::of(random), tables);
  return call.finish(key);
}

// From a SEC 1 point: compressed, uncompressed or hybrid.
template <class Curve, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status load(public_key<Curve>& key, const uint8_t* bytes, size_t size,
                                detail::workspace<Preset, Limbs>& scratch) {
  detail::ec_call<Curve, Preset, detail::decoding_slots> call(scratch);
  call.outcome = detail::ec_load_public(call.group, detail::emptied(key), bytes, size);
  return call.finish(key);
}

// From a big-endian scalar d, with 0 < d < n.
template <class Curve, class Preset, size_t Limbs>
TINYLIMB_MUST_CHECK status load(private_key<Curve>& key, const uint8_t* bytes, size_t size,
                                detail::workspace<Preset, Limbs>& scratch) {
  detail::ec_call<Curve, Preset, detail::key_pair_slots> call(scratch);
  call.outcome = detail::ec_load_private(call.group, detail::emptied(key), bytes, size);
  return call.finish(key);
}

// Writes any key's public point. `size` is compressed_size or uncompressed_size.
template <class Key, class Curve = detail::curve_of<Key>>
TINYLIMB_MUST_CHECK status save_point(uint8_t* bytes, size_t size, const Key& key) {
  const detail::curve_header curve = detail::curve_header::of(detail::curve_facts<Curve>::locate());
  detail::view_of<Key> record;
  detail::wipe(bytes, size);
  TINYLIMB_TRY(record.open(curve, detail::record_on<Curve>(key)));
  TINYLIMB_TRY(detail::encode_stored_point(bytes, size, record.point(), curve));
  detail::finish_encoding(Curve(), bytes, record.point());
  return status::ok;
}

// Writes a private key's scalar. `size` is scalar_size.
template <class Key, class Curve = detail::curve_of<Key>>
TINYLIMB_MUST_CHECK status save_scalar(uint8_t* bytes, size_t size, const Key& key) {
  const detail::curve_header curve = detail::curve_header::of(detail::curve_facts<Curve>::locate());
  detail::view_of<Key> record;
  detail::wipe(bytes, size);
  TINYLIMB_TRY(record.open(curve, detail::private_record_on<Curve>(key)));
  if (!record.is_private()) return status::invalid_key;
  if (size != curve.order_bytes) return status::invalid_length;
  return detail::stored_to_big_endian(bytes, size, record.scalar(), size);
}

}  // namespace ec
}  // namespace tinylimb
