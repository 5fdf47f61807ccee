// The curves under 224 bits, from SEC 2, X9.62 and WTLS: too weak for new designs.
#pragma once

#include "curve.hpp"

namespace tinylimb {
namespace legacy {

struct secp112r1 : detail::curve_with<1> {
  static constexpr const char* p() { return "db7c2abf62e35e668076bead208b"; }
  static constexpr const char* a() { return "-3"; }
  static constexpr const char* b() { return "659ef8ba043916eede8911702b22"; }
  static constexpr const char* gx() { return "9487239995a5ee76b55f9c2f098"; }
  static constexpr const char* gy() { return "a89ce5af8724c0a23e0e0ff77500"; }
  static constexpr const char* n() { return "db7c2abf62e35e7628dfac6561c5"; }
};

struct secp112r2 : detail::curve_with<2, detail::any_prime, 4> {
  static constexpr const char* p() { return "db7c2abf62e35e668076bead208b"; }
  static constexpr const char* a() { return "6127c24c05f38a0aaaf65c0ef02c"; }
  static constexpr const char* b() { return "51def1815db5ed74fcc34c85d709"; }
  static constexpr const char* gx() { return "4ba30ab5e892b4e1649dd0928643"; }
  static constexpr const char* gy() { return "adcd46f5882e3747def36e956e97"; }
  static constexpr const char* n() { return "36df0aafd8b8d7597ca10520d04b"; }
};

struct secp128r1 : detail::curve_with<3> {
  static constexpr const char* p() { return "fffffffdffffffffffffffffffffffff"; }
  static constexpr const char* a() { return "-3"; }
  static constexpr const char* b() { return "e87579c11079f43dd824993c2cee5ed3"; }
  static constexpr const char* gx() { return "161ff7528b899b2d0c28607ca52c5b86"; }
  static constexpr const char* gy() { return "cf5ac8395bafeb13c02da292dded7a83"; }
  static constexpr const char* n() { return "fffffffe0000000075a30d1b9038a115"; }
};

struct secp128r2 : detail::curve_with<4, detail::any_prime, 4> {
  static constexpr const char* p() { return "fffffffdffffffffffffffffffffffff"; }
  static constexpr const char* a() { return "d6031998d1b3bbfebf59cc9bbff9aee1"; }
  static constexpr const char* b() { return "5eeefca380d02919dc2c6558bb6d8a5d"; }
  static constexpr const char* gx() { return "7b6aa5d85e572983e6fb32a7cdebc140"; }
  static constexpr const char* gy() { return "27b6916a894d3aee7106fe805fc34b44"; }
  static constexpr const char* n() { return "3fffffff7fffffffbe0024720613b5a3"; }
};

struct secp160k1 : detail::curve_with<5, detail::prime_near_power> {
  static constexpr const char* p() { return "fffffffffffffffffffffffffffffffeffffac73"; }
  static constexpr const char* a() { return "0"; }
  static constexpr const char* b() { return "7"; }
  static constexpr const char* gx() { return "3b4c382ce37aa192a4019e763036f4f5dd4d7ebb"; }
  static constexpr const char* gy() { return "938cf935318fdced6bc28286531733c3f03c4fee"; }
  static constexpr const char* n() { return "100000000000000000001b8fa16dfab9aca16b6b3"; }
};

struct secp160r1 : detail::curve_with<6, detail::prime_secp160r1> {
  static constexpr const char* p() { return "ffffffffffffffffffffffffffffffff7fffffff"; }
  static constexpr const char* a() { return "-3"; }
  static constexpr const char* b() { return "1c97befc54bd7a8b65acf89f81d4d4adc565fa45"; }
  static constexpr const char* gx() { return "4a96b5688ef573284664698968c38bb913cbfc82"; }
  static constexpr const char* gy() { return "23a628553168947d59dcc912042351377ac5fb32"; }
  static constexpr const char* n() { return "100000000000000000001f4c8f927aed3ca752257"; }
};

struct secp160r2 : detail::curve_with<7, detail::prime_near_power> {
  static constexpr const char* p() { return "fffffffffffffffffffffffffffffffeffffac73"; }
  static constexpr const char* a() { return "-3"; }
  static constexpr const char* b() { return "b4e134d3fb59eb8bab57274904664d5af50388ba"; }
  static constexpr const char* gx() { return "52dcb034293a117e1f4ff11b30f7199d3144ce6d"; }
  static constexpr const char* gy() { return "feaffef2e331f296e071fa0df9982cfea7d43f2e"; }
  static constexpr const char* n() { return "100000000000000000000351ee786a818f3a1a16b"; }
};

struct secp192k1 : detail::curve_with<8, detail::prime_near_power> {
  static constexpr const char* p() { return "fffffffffffffffffffffffffffffffffffffffeffffee37"; }
  static constexpr const char* a() { return "0"; }
  static constexpr const char* b() { return "3"; }
  static constexpr const char* gx() { return "db4ff10ec057e9ae26b07d0280b7f4341da5d1b1eae06c7d"; }
  static constexpr const char* gy() { return "9b2f2f6d9c5628a7844163d015be86344082aa88d95e2f9d"; }
  static constexpr const char* n() { return "fffffffffffffffffffffffe26f2fc170f69466a74defd8d"; }
};

struct secp192r1 : detail::curve_with<9, detail::prime_near_power> {
  static constexpr const char* p() { return "fffffffffffffffffffffffffffffffeffffffffffffffff"; }
  static constexpr const char* a() { return "-3"; }
  static constexpr const char* b() { return "64210519e59c80e70fa7e9ab72243049feb8deecc146b9b1"; }
  static constexpr const char* gx() { return "188da80eb03090f67cbf20eb43a18800f4ff0afd82ff1012"; }
  static constexpr const char* gy() { return "7192b95ffc8da78631011ed6b24cdd573f977a11e794811"; }
  static constexpr const char* n() { return "ffffffffffffffffffffffff99def836146bc9b1b4d22831"; }
};

struct prime192v2 : detail::curve_with<16, detail::prime_near_power> {
  static constexpr const char* p() { return "fffffffffffffffffffffffffffffffeffffffffffffffff"; }
  static constexpr const char* a() { return "-3"; }
  static constexpr const char* b() { return "cc22d6dfb95c6b25e49c0d6364a4e5980c393aa21668d953"; }
  static constexpr const char* gx() { return "eea2bae7e1497842f2de7769cfe9c989c072ad696f48034a"; }
  static constexpr const char* gy() { return "6574d11d69b6ec7a672bb82a083df2f2b0847de970b2de15"; }
  static constexpr const char* n() { return "fffffffffffffffffffffffe5fb1a724dc80418648d8dd31"; }
};

struct prime192v3 : detail::curve_with<17, detail::prime_near_power> {
  static constexpr const char* p() { return "fffffffffffffffffffffffffffffffeffffffffffffffff"; }
  static constexpr const char* a() { return "-3"; }
  static constexpr const char* b() { return "22123dc2395a05caa7423daeccc94760a7d462256bd56916"; }
  static constexpr const char* gx() { return "7d29778100c65a1da1783716588dce2b8b4aee8e228f1896"; }
  static constexpr const char* gy() { return "38a90f22637337334b49dcb66a6dc8f9978aca7648a943b0"; }
  static constexpr const char* n() { return "ffffffffffffffffffffffff7a62d031c83f4294f640ec13"; }
};

struct wtls8 : detail::curve_with<21, detail::prime_near_power> {
  static constexpr const char* p() { return "fffffffffffffffffffffffffde7"; }
  static constexpr const char* a() { return "0"; }
  static constexpr const char* b() { return "3"; }
  static constexpr const char* gx() { return "1"; }
  static constexpr const char* gy() { return "2"; }
  static constexpr const char* n() { return "100000000000001ecea551ad837e9"; }
};

struct wtls9 : detail::curve_with<22, detail::prime_near_power> {
  static constexpr const char* p() { return "fffffffffffffffffffffffffffffffffffc808f"; }
  static constexpr const char* a() { return "0"; }
  static constexpr const char* b() { return "3"; }
  static constexpr const char* gx() { return "1"; }
  static constexpr const char* gy() { return "2"; }
  static constexpr const char* n() { return "100000000000000000001cdc98ae0e2de574abf33"; }
};

// There is no wtls7: the name means secp160r1 in WTLS and secp160r2 in OpenSSL.
using p192 = secp192r1;
using prime192v1 = secp192r1;
using wtls6 = secp112r1;

}  // namespace legacy
}  // namespace tinylimb
