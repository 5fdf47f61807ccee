// A meter's proof that it knows the nonce k of each R = k·G in its EC-ElGamal message, without which it could
// sign a scaled copy of a neighbour's. It is Schnorr's (Crypto 1989), made non-interactive, with one
// challenge for all the nonces: docs/formats/authenticated.md.
#pragma once

#include "../ecdsa/signing.hpp"
#include "elgamal_body.hpp"
#include "envelope.hpp"

namespace tinylimb {
namespace detail {

// The challenge, and then a response for each nonce.
constexpr size_t nonce_proof_bytes(size_t nonces, size_t order_bytes) {
  return sha256::digest_size + nonces * order_bytes;
}

// A source of randomness that can be heard again, so that no nonce or mask has to be kept: SHA-256 of a fresh
// seed, the voice and a counter. An encryption draws its nonces from it in order, by random_scalar.
class replayable_random {
 public:
  enum voice : uint8_t { nonces, masks };
  struct seed {
    ~seed() { wipe(bytes, sizeof bytes); }
    uint8_t bytes[32];
  };

  replayable_random(const seed& from, voice which) : seed_(from), place_{which} {}

  TINYLIMB_NOINLINE bool fill(uint8_t* out, size_t size) {
    uint8_t block[sha256::digest_size];
    for (size_t done = 0; done < size; done += sizeof block) {
      put_big_endian(place_ + 1, uint32_t(get_big_endian<uint32_t>(place_ + 1) + 1));
      sha256 hasher;
      hasher.update(seed_.bytes, sizeof seed_.bytes);
      hasher.update(place_, sizeof place_);
      hasher.finish(block);
      copy_bytes(out + done, block, smaller(size - done, sizeof block));
    }
    wipe(block, sizeof block);
    return true;
  }

 private:
  const seed& seed_;
  uint8_t place_[5];
};

// Starts the challenge. `text` is all that the signature covers, up to the proof. The commitments follow.
inline void start_nonce_challenge(sha256& hasher, const curve_header& curve, ec_numbers key,
                                  const sealed_text& text, progress& watch) {
  uint8_t label[8];
  put_big_endian(label, UINT32_C(0x746c6e6f));      // "tlno"
  put_big_endian(label + 4, UINT32_C(0x6e636500));  // "nce"
  label[7] = curve.id;
  hasher.update(label, sizeof label);
  for (size_t coordinate = 0; coordinate < size_t(2) * key.fields(); ++coordinate) {
    watch.tick();
    key.select(coordinate / 2);
    const byte_source stored = key.point() + (coordinate % 2 == 0 ? 0 : curve.record_width());
    for (size_t i = curve.field_bytes; i-- != 0;) {
      const uint8_t byte = read_byte(stored + i);
      hasher.update(&byte, 1);
    }
  }
  text.feed(hasher, watch);
}

template <class Preset>
struct nonce_proof_slots {
  TINYLIMB_SLOTS(nonce_proof_slots, limb_of<Preset>, (m), (w, m),  // the mask, then the response
                 (k, m),                                           // the nonce
                 (e, m));                                          // the challenge, in Montgomery form

  static constexpr size_t needs(ec_sizes s) {
    return limbs(s.m) + larger(point_slots<Preset>::limbs(s.n) + base_slots<Preset>::needs(s),
                               scalar_slots<Preset>::limbs(s.m));
  }
};

// Writes the challenge, whose room first holds each commitment: a proof is longer than a point.
template <class Group, class Record, class Limb>
TINYLIMB_MUST_CHECK TINYLIMB_NOINLINE status commit_to_masks(const Group& group, const Record& key,
                                                             uint8_t* proof, const sealed_text& text,
                                                             size_t nonces, replayable_random masks,
                                                             Limb* w) {
  const typename Group::frame frame(group.memory);
  Limb* const point = point_slots<typename Group::preset>(group, group.size()).point;
  sha256 hasher;
  start_nonce_challenge(hasher, group.curve, key, text, group.memory.watch);
  for (; nonces != 0; --nonces) {
    TINYLIMB_TRY(random_scalar(group, w, random_source::of(masks)));
    multiply_generator(group, point, odd_scalar<Limb>(group, w), key);  // W = w·G
    TINYLIMB_TRY(group.make_affine(point));
    TINYLIMB_TRY(group.leave(point, 2));
    encode_compressed(group, proof, point);
    TINYLIMB_DECLASSIFY(proof, group.curve.compressed_bytes());
    hasher.update(proof, group.curve.compressed_bytes());
  }
  hasher.finish(proof);
  return status::ok;
}

// For a message whose nonces came from the `nonces` voice of this seed. The proof follows the text.
template <class Group, class Record>
TINYLIMB_MUST_CHECK status prove_nonces(const Group& group, const Record& key, uint8_t* proof,
                                        const sealed_text& text, size_t nonces,
                                        const replayable_random::seed& seed) {
  const size_t m = group.scalar_size(), bytes = group.curve.order_bytes;
  const typename Group::frame frame(group.memory);
  const nonce_proof_slots<typename Group::preset> at(group, m);
  replayable_random ks(seed, replayable_random::nonces), ws(seed, replayable_random::masks);
  TINYLIMB_TRY(commit_to_masks(group, key, proof, text, nonces, ws, at.w));

  const scalar_field<Group> scalars(group);
  digest_to_scalar(group, at.e, proof, sha256::digest_size);
  for (size_t bit = m * Group::port::limb_bits; bit != 0; --bit) scalars.add(at.e, at.e, at.e);
  for (proof += sha256::digest_size; nonces != 0; --nonces, proof = past(proof, bytes)) {
    TINYLIMB_TRY(random_scalar(group, at.k, random_source::of(ks)));
    TINYLIMB_TRY(random_scalar(group, at.w, random_source::of(ws)));
    scalars.mul(at.k, at.k, at.e);
    scalars.add(at.w, at.w, at.k);  // z = w + e·k
    save_big_endian(proof, bytes, at.w, m);
    TINYLIMB_DECLASSIFY(proof, bytes);
  }
  return group.memory.watch.outcome();
}

}  // namespace detail
}  // namespace tinylimb
