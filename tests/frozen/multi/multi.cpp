// Frozen with release 1.1: do not edit. EC-ElGamal keys with a point for each field, in firmware's calls and
// on the host. four.message holds the readings −2, 0, 7 and 100, from sender 1 in round 7.
#include <algorithm>
#include <type_traits>

#include <tinylimb/host/files.hpp>

#include "../check.hpp"
#include "stored/four.hpp"
#include "stored/four_private.hpp"
#include "stored/other.hpp"

namespace {

using tl::status;
using tl::metering::stamp;

static_assert(std::is_same_v<four_type, tl::elgamal::multi_key<tl::p256, 4>>);
static_assert(std::is_same_v<four_private_type, tl::elgamal::private_multi_key<tl::p256, 4>>);
static_assert(std::is_same_v<four_blinder, tl::elgamal::multi_blinder<tl::p256, 4>>);

const int readings[] = {-2, 0, 7, 100};
four_workspace scratch;
four_message total, term;

void check_total(int64_t count) {
  int64_t sums[4];
  OK(decrypt(sums, four_private, four_layout, total, scratch));
  for (size_t i = 0; i < 4; ++i) CHECK(sums[i] == count * readings[i]);
}

template <class Key, class Source, class Workspace>
void add_from(uint64_t sender, const Key& key, Source& source, Workspace& room) {
  OK(encrypt(term, key, four_layout, readings, stamp(7, sender), source, room));
  OK(add(total, four, term, room));
}

template <class Blinder>
status encrypt_with(Blinder& blinder, const int (&values)[4] = readings) {
  return encrypt(term, four, four_layout, values, stamp(7, 9), blinder, scratch);
}

void use_blinders() {
  four_blinder blinder;
  CHECK(encrypt_with(blinder) == status::blinder_not_ready);
  OK(prepare(blinder, four, random_source(), scratch));
  CHECK(encrypt_with(blinder, {0, 0, 0, 101}) == status::out_of_range && blinder.ready());
  add_from(5, four, blinder, scratch);
  CHECK(!blinder.ready() && encrypt_with(blinder) == status::blinder_not_ready);
  OK(prepare(blinder, other, random_source(), scratch));
  CHECK(encrypt_with(blinder) == status::wrong_key && blinder.ready());

  tl::elgamal::multi_blinder<tl::p256, 3> too_few;
  OK(prepare(too_few, four, random_source(), scratch));
  CHECK(encrypt_with(too_few) == status::blinder_not_ready);
  tl::elgamal::multi_blinder<tl::p256, 5> too_many;
  CHECK(prepare(too_many, four, random_source(), scratch) == status::invalid_key);
}

std::string stored(const char* name) {
  uint8_t bytes[2000];
  return {bytes, bytes + read_stored(name, bytes, sizeof bytes)};
}

void use_the_host() {
  namespace host = tl::host;
  const host::layout layout = host::read_layout(stored("layout.json"));
  const host::message_codec secret(host::read_key(stored("four.key")), layout);
  const host::message_codec open(host::read_key(stored("four.pub")), layout);
  const std::vector<uint8_t> made = open.encrypt({-2, 0, 7, 100}, stamp(7, 6));
  OK(load(term, four, made.data(), made.size(), scratch));
  OK(add(total, four, term, scratch));
  CHECK(secret.decrypt(total.data(), total.size()) == std::vector<int64_t>{-12, 0, 42, 600});

  host::elgamal_multi_key key, again;
  OK(key.generate(*host::ec_curve::named("P-256"), 2, random_source()));
  CHECK(key.is_private() && key.fields() == 2 && host::elgamal_multi_key::serves(*key.curve()));
  OK(again.load({key.field(1), key.field(0)}));
  CHECK(!again.public_half().is_private() && host::elgamal_multi_key::max_fields == 255);
  CHECK(again.load({key.field(0), key.field(0)}) == status::invalid_key);
}

}  // namespace

int main() {
  const size_t size = read_stored("four.message", term.data(), term.size());
  CHECK(load(total, other, term.data(), size, scratch) == status::wrong_key);
  OK(load(total, four, term.data(), size, scratch));
  check_total(1);

  static tl::elgamal::small_workspace<tl::p256> small;
  add_from(2, four, random_source(), scratch);
  add_from(3, four, random_source(), small);
  add_from(4, four_private, random_source(), scratch);  // which has no tables
  use_blinders();
  use_the_host();
  check_total(6);
}
