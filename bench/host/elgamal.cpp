// EC-ElGamal on P-256 from bytes to bytes, beside the same scheme on OpenSSL's points.
#include "tinylimb/host/elgamal.hpp"

#define OPENSSL_SUPPRESS_DEPRECATED  // nothing has replaced EC_GROUP_precompute_mult
#include <openssl/ec.h>
#include <openssl/obj_mac.h>

#include "openssl.hpp"

namespace bench {
namespace {

namespace tl = tinylimb;
constexpr size_t items = 1024, point_bytes = 33;

// A key on both sides, readings of 16 bits, and room for their ciphertexts.
struct setting {
  setting() : bytes(items * 2 * point_bytes) {
    tl::host::ec_key pair;
    expect_ok(pair.generate(*tl::host::ec_curve::with_id(tl::p256::id), random));
    expect_ok(pair.with_tables(pair, 131072));
    key = tl::host::elgamal_key(pair);
    expect_ok(table.build(*key.curve(), items << 16));
    for (size_t i = 0; i < items; ++i) {
      values.push_back(static_cast<uint16_t>(random.next()));
      c.push_back(&bytes[i * 2 * point_bytes]);
    }
  }

  int64_t decrypt(const uint8_t* ciphertext) const {
    int64_t value = 0;
    expect_ok(key.decrypt(value, ciphertext, 0, (items << 16) - 1, table));
    return value;
  }

  owned<EC_POINT> new_point() const { return own(EC_POINT_new(group.get()), EC_POINT_free); }
  void read(EC_POINT* point, const uint8_t* in) const {
    expect(EC_POINT_oct2point(group.get(), point, in, point_bytes, context.get()) == 1, "EC_POINT_oct2point");
  }
  void write(uint8_t* out, const EC_POINT* point) const {
    EC_POINT_point2oct(group.get(), point, POINT_CONVERSION_COMPRESSED, out, point_bytes, context.get());
  }
  void add(EC_POINT* sum, const EC_POINT* term) const {
    EC_POINT_add(group.get(), sum, sum, term, context.get());
  }

  test::seeded_random random;
  tl::host::elgamal_key key;
  tl::host::elgamal_table table;
  std::vector<uint16_t> values;
  test::bytes bytes;
  std::vector<uint8_t*> c;  // into bytes
  const owned<EC_GROUP> group = own(EC_GROUP_new_by_curve_name(NID_X9_62_prime256v1), EC_GROUP_free);
  const owned<BN_CTX> context = own(BN_CTX_new(), BN_CTX_free);
};

// One term of a long sum.
void add(const race& start) {
  setting with;
  expect_ok(with.key.encrypt_batch(nullptr, with.c.data(), with.values.data(), items, with.random));
  uint8_t ours[2 * point_bytes], theirs[2 * point_bytes];
  const auto our_turn = [&] {
    tl::host::elgamal_accumulator sum(with.key);
    expect_ok(sum.add_batch(nullptr, with.c.data(), items));
    expect_ok(sum.finish(ours));
  };
  const auto their_turn = [&] {
    for (const size_t at : {size_t{0}, point_bytes}) {
      const owned<EC_POINT> sum = with.new_point(), term = with.new_point();
      for (const uint8_t* c : with.c) {
        with.read(term.get(), c + at);
        with.add(sum.get(), term.get());
      }
      with.write(theirs + at, sum.get());
    }
  };
  start({{"tinylimb", our_turn}, {"openssl", their_turn}}, items);
  expect(std::equal(ours, std::end(ours), theirs), "the sums agree");
}

// OpenSSL has a table for each point too, as the generator of a group.
void encrypt_batch(const race& start) {
  setting with;
  const owned<EC_GROUP> of_key = own(EC_GROUP_dup(with.group.get()), EC_GROUP_free);
  const owned<EC_POINT> r = with.new_point(), s = with.new_point(), m = with.new_point();
  with.read(s.get(), with.key.point(true).data());
  expect(EC_GROUP_set_generator(of_key.get(), s.get(), EC_GROUP_get0_order(with.group.get()),
                                BN_value_one()) == 1 &&
             EC_GROUP_precompute_mult(of_key.get(), with.context.get()) == 1,
         "OpenSSL makes a table");
  const owned<BIGNUM> nonce = to_openssl(test::random_number(with.random, 255)), value = to_openssl(1);
  uint8_t theirs[2 * point_bytes];
  const auto their_turn = [&] {
    for (const uint16_t reading : with.values) {
      BN_set_word(value.get(), reading);
      EC_POINT_mul(with.group.get(), r.get(), nonce.get(), nullptr, nullptr, with.context.get());
      EC_POINT_mul(of_key.get(), s.get(), nonce.get(), nullptr, nullptr, with.context.get());
      EC_POINT_mul(with.group.get(), m.get(), value.get(), nullptr, nullptr, with.context.get());
      with.add(s.get(), m.get());
      with.write(theirs, r.get());
      with.write(theirs + point_bytes, s.get());
    }
  };
  buffered_random random;
  const auto our_turn = [&] {
    expect_ok(with.key.encrypt_batch(nullptr, with.c.data(), with.values.data(), items, random));
  };
  start({{"tinylimb", our_turn}, {"openssl", their_turn}}, items);
  expect(with.decrypt(with.c.back()) == with.values.back() && with.decrypt(theirs) == with.values.back(),
         "both ciphertexts decrypt");
}

}  // namespace

std::vector<contest> elgamal_contests() {
  return {{"elgamal_p256_add", add}, {"elgamal_p256_encrypt_batch", encrypt_batch}};
}

}  // namespace bench
