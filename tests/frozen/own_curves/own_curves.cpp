// Frozen with release 1.1: do not edit. A user's curve, the Brainpool curves, raw points and low s.
#include <tinylimb/host/ecdsa.hpp>

#include "../check.hpp"

struct my_parameters {
  static constexpr const char* p() { return "D7C134AA264366862A18302575D1D787B09F075797DA89F57EC8C0FF"; }
  static constexpr const char* a() { return "68A5E62CA9CE6C1C299803A6C1530B514E182AD8B0042A59CAD29F43"; }
  static constexpr const char* b() { return "2580F63CCFE44138870713B1A92369E33E2135D266DBB372386C400B"; }
  static constexpr const char* gx() { return "D9029AD2C7E5CF4340823B2A87DC68C9E4CE3174C1E6EFDEE12C07D"; }
  static constexpr const char* gy() { return "58AA56F772C0726F24C6B89E4ECDAC24354B9E99CAA3F6D3761402CD"; }
  static constexpr const char* n() { return "D7C134AA264366862A18302575D0FB98D116BC4B6DDEBCA3A5A7939F"; }
};
struct my_curve : tl::prime_curve<my_parameters> {};
using numbered_curve = tl::prime_curve<my_parameters, 128>;

template <class Curve>
void use_curve() {
  static tl::shared_workspace<tl::ec::workspace<Curve>, tl::ecdsa::workspace<Curve>> scratch;
  tl::ec::private_key<Curve> key;
  tl::ec::public_key<Curve> peer;
  tl::ec::point<Curve> point;
  tl::ecdsa::signature<Curve> signature;
  uint8_t raw[tl::ec::public_key<Curve>::raw_size];
  OK(tl::ec::check_curve<Curve>(scratch));
  OK(tl::ec::generate_key(key, random_source(), scratch));
  OK(tl::ecdsa::save_raw_point(raw, sizeof raw, key));
  OK(tl::ec::load_raw_point(point, raw, sizeof raw, scratch));
  OK(tl::ec::save_raw_point(raw, sizeof raw, point));
  OK(tl::ecdsa::load_raw_point(peer, raw, sizeof raw));
  OK(tl::ecdsa::sign(signature, key, "on", 2, scratch));
  OK(tl::ecdsa::make_low_s(signature));
  CHECK(tl::ecdsa::is_low_s(signature));
  OK(tl::ecdsa::verify(peer, "on", 2, signature.data(), signature.size(), scratch));
}

int main() {
  namespace host = tl::host;
  use_curve<my_curve>();
  use_curve<tl::brainpoolP256r1>();
  use_curve<tl::brainpoolP384r1>();
  use_curve<tl::brainpoolP512r1>();
  CHECK(host::ec_curve::named("brainpoolP256r1")->id() == 23 &&
        host::ec_curve::named("brainpoolP384r1")->id() == 24 &&
        host::ec_curve::named("brainpoolP512r1")->id() == 25);
  CHECK(strcmp(tl::status_name(tl::status::invalid_curve), "invalid_curve") == 0);

  OK(host::ec_curve::add<numbered_curve>("mine", "numbered_curve", {0x2b, 0x24, 3, 3, 2, 8, 1, 1, 5}));
  const host::ec_curve& curve = *host::ec_curve::with_id(128);
  host::ec_key key, peer;
  std::vector<uint8_t> signature;
  OK(key.generate(curve, random_source()));
  OK(peer.load_raw_point(curve, key.raw_point()));
  OK(host::ecdsa::sign(signature, key, "on", 2));
  OK(host::ecdsa::make_low_s(signature, curve));
  CHECK(host::ecdsa::is_low_s(signature, curve));
  OK(host::ecdsa::verify(peer, "on", 2, signature));
}
