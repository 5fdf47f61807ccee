// Rows of points, which is what EC-ElGamal's ciphertexts and messages are. As bytes each is compressed, with
// the identity as zeros. As limbs each is Jacobian, so a row of zeros is an empty sum.
#pragma once

#include "../ec/sec1.hpp"

namespace tinylimb {
namespace detail {

inline bool is_identity_encoding(const curve_header& curve, const uint8_t* point) {
  uint8_t any = 0;
  for (size_t i = 0; i < curve.compressed_bytes(); ++i) any |= point[i];
  return any == 0;
}

// For any point but the identity.
template <class Group, class Limb>
TINYLIMB_MUST_CHECK status decode_term(const Group& group, Limb* p, const uint8_t* point) {
  const status outcome = decode_point(group, p, point, group.curve.compressed_bytes());
  return outcome == status::invalid_point ? status::invalid_ciphertext : outcome;
}

// p += ± one point, which it validates. A null p only validates.
template <class Group, class Limb>
TINYLIMB_MUST_CHECK TINYLIMB_ONE_COPY status add_term(const Group& group, Limb* p, const uint8_t* point,
                                                      bool minus) {
  if (is_identity_encoding(group.curve, point)) return group.memory.watch.outcome();
  const typename Group::frame frame(group.memory);
  Limb* const term = decoding_slots<typename Group::preset>(group, group.size()).point;
  TINYLIMB_TRY(decode_term(group, term, point));
  if (minus) group.negate(term);
  if (p != nullptr) group.add(p, term, coordinates::affine, operands::any);
  return group.memory.watch.outcome();
}

template <class Group>
TINYLIMB_MUST_CHECK status check_row(const Group& group, const uint8_t* bytes, size_t count) {
  for (; count != 0; --count, bytes = past(bytes, group.curve.compressed_bytes()))
    TINYLIMB_TRY(add_term(group, static_cast<typename Group::limb*>(nullptr), bytes, false));
  return status::ok;
}

// row += ± bytes. At a point that is invalid it takes back those before it; a cancellation spoils the row.
template <class Group, class Limb>
TINYLIMB_MUST_CHECK status add_to_row(const Group& group, Limb* row, const uint8_t* bytes, size_t count,
                                      bool minus = false) {
  const length stride = 3 * group.size(), step = length(group.curve.compressed_bytes());
  for (size_t i = 0; i < count; ++i) {
    const status outcome = add_term(group, row + i * stride, bytes + i * step, minus);
    if (outcome == status::ok) continue;
    while (i-- != 0) TINYLIMB_TRY(add_term(group, row + i * stride, bytes + i * step, !minus));
    return outcome;
  }
  return status::ok;
}

template <class Preset>
struct shared_inverse_slots {
  // For each point the product of the Zs before it, and then the product of them all.
  TINYLIMB_SLOTS(shared_inverse_slots, limb_of<Preset>, (n, count), (products, (count + 1) * length(n)));
};

// Turns each point's X and Y into its plain x and y, with one inversion in all (Montgomery's trick). Which
// points are the identity becomes public; their Z stays 0.
template <class Group, class Limb>
TINYLIMB_MUST_CHECK TINYLIMB_ONE_COPY status make_plain_affine(const Group& group, Limb* p, size_t count) {
  const typename Group::frame frame(group.memory);
  const auto& field = group.field;
  const size_t n = group.size(), stride = 3 * group.size();
  Limb* before = shared_inverse_slots<typename Group::preset>(group, n, count).products;
  field.set_one(before);
  for (size_t i = 0; i < count; ++i, p = past(p, stride), before = past(before, n)) {
    field.watch.tick();
    reveal(group.identity_mask(p)) ? field.copy(before + n, before)
                                   : field.mul(before + n, before, p + 2 * n);
  }
  Limb* const inverse = before;  // of the product of the Zs so far
  field.invert(inverse);
  for (; count != 0; --count) {
    p = opaque(p - stride);
    before = opaque(before - n);
    if (reveal(group.identity_mask(p))) continue;
    field.mul(before, before, inverse);  // 1/Z
    field.mul(inverse, inverse, p + 2 * n);
    field.copy(p + 2 * n, before);
    TINYLIMB_TRY(group.scale_to_affine(p));
    TINYLIMB_TRY(group.leave(p, 2));
  }
  return field.watch.outcome();
}

// Writes what make_plain_affine has left, and moves `out` past it.
template <class Group, class Limb>
TINYLIMB_ONE_COPY void write_compressed(const Group& group, uint8_t*& out, Limb* p, size_t count) {
  const size_t size = group.curve.compressed_bytes();
  for (; count != 0; --count, p = past(p, 3 * group.size()), out = past(out, size)) {
    reveal(group.identity_mask(p)) ? wipe(out, size) : encode_compressed(group, out, p);
    TINYLIMB_DECLASSIFY(out, size);
  }
}

// Writes a row of any length as its points are made. As many as the arena has room for share an inversion.
template <class Group>
class row_writer {
 public:
  using limb = typename Group::limb;
  // Writes plain affine points, as write_compressed does.
  using format = void (*)(const Group&, uint8_t*&, limb*, size_t);

  // Making a point may take `spare` limbs more. It has the rest of the arena, where only one point fits.
  TINYLIMB_ONE_COPY row_writer(const Group& group, uint8_t* out, size_t count, size_t spare,
                               format write = write_compressed<Group, limb>)
      : group_(group), frame_(group.memory), write_(write), out_(out), left_(count), held_(0), capacity_(1) {
    while (capacity_ < count && limbs(capacity_ + 1, spare) <= group.memory.remaining()) ++capacity_;
    points_ = group.take(capacity_ * (3 * group.size()));
  }

  size_t capacity() const { return capacity_; }

  // Where the next Jacobian point is to be made.
  limb* point() const { return points_ + held_ * (3 * group_.size()); }

  // Takes that point. It writes over no more than the places of the points so far.
  TINYLIMB_MUST_CHECK TINYLIMB_ONE_COPY status push() {
    ++held_;
    if (--left_ != 0 && held_ < capacity_) return status::ok;
    TINYLIMB_TRY(make_plain_affine(group_, points_, held_));
    write_(group_, out_, points_, held_);
    held_ = 0;
    return status::ok;
  }

 private:
  size_t limbs(size_t count, size_t spare) const {
    return count * (3 * group_.size()) + larger(spare, (count + 1) * group_.size());
  }

  const Group& group_;
  const typename Group::frame frame_;
  const format write_;
  uint8_t* out_;
  limb* points_;
  size_t left_, held_, capacity_;
};

template <class Group, class Limb>
TINYLIMB_MUST_CHECK status encode_row(const Group& group, uint8_t* out, const Limb* row, size_t count) {
  row_writer<Group> writer(group, out, count, 0);
  for (; count != 0; --count, row = past(row, 3 * group.size())) {
    group.assign(writer.point(), row, coordinates::jacobian);
    TINYLIMB_TRY(writer.push());
  }
  return status::ok;
}

// total += term, both as bytes. A bad term is refused before `total` changes, which sets `changed`.
template <class Group>
TINYLIMB_MUST_CHECK status add_encoded_rows(const Group& group, uint8_t* total, const uint8_t* term,
                                            size_t count, bool& changed) {
  const length step = length(group.curve.compressed_bytes());
  const size_t spare =
      decoding_slots<typename Group::preset>::needs({group.size(), group.scalar_size(), 0, 0});
  row_writer<Group> writer(group, total, count, spare);
  TINYLIMB_TRY(check_row(group, term + writer.capacity() * step, count - writer.capacity()));
  for (size_t i = 0; i < count; ++i) {
    group.set_identity(writer.point());
    TINYLIMB_TRY(add_term(group, writer.point(), total + i * step, false));
    TINYLIMB_TRY(add_term(group, writer.point(), term + i * step, false));
    TINYLIMB_TRY(writer.push());
    changed = i + 1 >= writer.capacity();
  }
  return status::ok;
}

}  // namespace detail
}  // namespace tinylimb
