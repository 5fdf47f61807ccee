// EC-ElGamal under a multi key, which has an independent point Q_i for each field. One nonce k serves them
// all: the ciphertext is k·G, then k·Q_i + m_i·G for each field. See Kurosawa, "Multi-recipient public-key
// encryption with shortened ciphertext" (PKC 2002), and Bellare, Boldyreva and Staddon (PKC 2003).
#pragma once

#include "../core/crc32.hpp"
#include "operations.hpp"

namespace tinylimb {
namespace detail {

// An encryption of zeros that is kept between calls, as a blinder. It starts as zeros.
template <size_t Width, size_t Fields>
struct kept_zeros {
  bool is_ready;
  uint32_t key_id;
  uint8_t points[(Fields + 1) * 2 * Width];  // x and y, as a record has them
};

// The same for sizes that are known only at run time.
struct kept_zeros_view {
  template <size_t Width, size_t Fields>
  kept_zeros_view(kept_zeros<Width, Fields>& kept)
      : is_ready(kept.is_ready),
        key_id(kept.key_id),
        points(kept.points),
        bytes(sizeof kept.points),
        fields(Fields) {}

  void clear() const {
    is_ready = false;
    wipe(points, bytes);
  }

  bool& is_ready;
  uint32_t& key_id;
  uint8_t* points;
  size_t bytes, fields;
};

// What messages call a key: a CRC-32 of the curve's id, then of each point's x and y, big-endian.
inline uint32_t elgamal_key_id(const curve_header& curve, ec_numbers key, progress& watch) {
  uint32_t id = crc32(&curve.id, 1);
  for (size_t coordinate = 0; coordinate < size_t(2) * key.fields(); ++coordinate) {
    watch.tick();
    key.select(coordinate / 2);
    const byte_source stored = key.point() + (coordinate % 2 == 0 ? 0 : curve.record_width());
    for (size_t i = curve.field_bytes; i-- != 0;) {
      const uint8_t byte = read_byte(stored + i);
      id = crc32(&byte, 1, id);
    }
  }
  return id;
}

// With the least room: one point at a time.
template <class Preset>
struct one_nonce_slots {
  static constexpr size_t needs(ec_sizes s) {
    return elgamal_nonce_slots<Preset>::limbs(s.m) + point_slots<Preset>::limbs(s.n) +
           larger(base_slots<Preset>::needs(s), plaintext_slots<Preset>::needs(s));
  }
};

// ---- Where an encryption of zeros comes from. Each is made from (group, its source), and has:
//   status start(key, fields)
//   status point(p, key, i)     the Jacobian point k·G for i = 0, else k·Q_(i − 1)

template <class Group, class Source>
class zeros_from;

template <class Group>
class zeros_from<Group, fresh_blinding> {
  using limb = typename Group::limb;

 public:
  zeros_from(const Group& group, fresh_blinding source)
      : group_(group),
        frame_(group.memory),
        k_(elgamal_nonce_slots<typename Group::preset>(group, group.scalar_size()).k),
        drawn_(random_scalar(group, k_, source.random)),
        nonce_(group, k_) {}

  TINYLIMB_MUST_CHECK status start(const ec_numbers&, size_t) const { return drawn_; }

  template <class Record>
  TINYLIMB_MUST_CHECK status point(limb* p, Record key, size_t i) const {
    if (i == 0) {
      multiply_generator(group_, p, nonce_, key);
      return status::ok;
    }
    key.select(i - 1);
    return multiply_key(group_, p, nonce_, key);
  }

 private:
  const Group& group_;
  const typename Group::frame frame_;
  limb* const k_;
  const status drawn_;
  const odd_scalar<limb> nonce_;
};

// Spends the blinder, unless it is for another key or for too few fields.
template <class Group>
class zeros_from<Group, kept_zeros_view> {
 public:
  zeros_from(const Group& group, const kept_zeros_view& blinder) : group_(group), blinder_(blinder) {}
  zeros_from(const zeros_from&) = delete;
  ~zeros_from() {
    if (!blinder_.is_ready) blinder_.clear();
  }

  TINYLIMB_MUST_CHECK status start(const ec_numbers& key, size_t fields) const {
    if (!blinder_.is_ready || blinder_.fields < fields) return status::blinder_not_ready;
    if (blinder_.key_id != elgamal_key_id(group_.curve, key, group_.memory.watch)) return status::wrong_key;
    blinder_.is_ready = false;
    return status::ok;
  }

  TINYLIMB_MUST_CHECK status point(typename Group::limb* p, const ec_numbers&, size_t i) const {
    const size_t width = group_.curve.record_width();
    const byte_source x = byte_source::ram(blinder_.points + i * length(2 * width));
    group_.field.load(p, x, group_.curve.field_bytes);
    group_.field.load(p + group_.size(), x + width, group_.curve.field_bytes);
    group_.assign(p, p, coordinates::affine);
    return status::ok;
  }

 private:
  const Group& group_;
  const kept_zeros_view& blinder_;
};

// What a row_writer must leave for making one point. Without tables that is all there is, for a window.
template <class Group, class Record>
size_t room_for_a_point(const Group& group, const Record& key, uint8_t value_bits) {
  using preset = typename Group::preset;
  if (!key.has_value_table()) return group.memory.remaining();
  const ec_sizes sizes = {group.size(), 0, 0, 0};
  return adds_in_place(key.value_table(), value_bits) ? value_comb_slots<preset>::needs(sizes)
                                                      : plaintext_slots<preset>::with_table(sizes);
}

// A format for row_writer: a blinder's points.
template <class Group, class Limb>
void write_kept(const Group& group, uint8_t*& out, Limb* p, size_t count) {
  const size_t width = group.curve.record_width();
  for (; count != 0; --count, p = past(p, 3 * group.size()), out = past(out, 2 * width)) {
    store_coordinate(group, out, p);
    store_coordinate(group, out + width, p + group.size());
  }
}

template <class Group, class Record>
TINYLIMB_MUST_CHECK status fill_zeros(const Group& group, kept_zeros_view blinder, const Record& key,
                                      random_source random) {
  if (blinder.fields > key.fields()) return status::invalid_key;
  const zeros_from<Group, fresh_blinding> zeros(group, {random});
  TINYLIMB_TRY(zeros.start(key, blinder.fields));
  row_writer<Group> writer(group, blinder.points, blinder.fields + 1, room_for_a_point(group, key, 1),
                           write_kept<Group, typename Group::limb>);
  for (size_t i = 0; i <= blinder.fields; ++i) {
    TINYLIMB_TRY(zeros.point(writer.point(), key, i));
    TINYLIMB_TRY(writer.push());
  }
  blinder.key_id = elgamal_key_id(group.curve, key, group.memory.watch);
  return group.memory.watch.outcome();
}

template <class Record, class Group>
TINYLIMB_MUST_CHECK status prepare_zeros(const Group& group, kept_zeros_view blinder, byte_source record,
                                         random_source random) {
  Record key;
  blinder.clear();
  TINYLIMB_TRY(key.open_multi(group.curve, record));
  const status outcome = fill_zeros(group, blinder, key, random);
  blinder.is_ready = outcome == status::ok;
  return keep_if_ok(outcome, blinder.points, blinder.bytes);
}

}  // namespace detail
}  // namespace tinylimb
