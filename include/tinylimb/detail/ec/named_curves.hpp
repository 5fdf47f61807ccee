// The curves of 224 bits and more, from SEC 2 and X9.62.
#pragma once

#include "curve.hpp"

namespace tinylimb {

struct secp224k1 : detail::curve_with<10, detail::prime_near_power> {
  static constexpr const char* p() { return "fffffffffffffffffffffffffffffffffffffffffffffffeffffe56d"; }
  static constexpr const char* a() { return "0"; }
  static constexpr const char* b() { return "5"; }
  static constexpr const char* gx() { return "a1455b334df099df30fc28a169a467e9e47075a90f7e650eb6b7a45c"; }
  static constexpr const char* gy() { return "7e089fed7fba344282cafbd6f7e319f7c0b0bd59e2ca4bdb556d61a5"; }
  static constexpr const char* n() { return "10000000000000000000000000001dce8d2ec6184caf0a971769fb1f7"; }
};

struct secp224r1 : detail::curve_with<11, detail::prime_near_power> {
  static constexpr const char* p() { return "ffffffffffffffffffffffffffffffff000000000000000000000001"; }
  static constexpr const char* a() { return "-3"; }
  static constexpr const char* b() { return "b4050a850c04b3abf54132565044b0b7d7bfd8ba270b39432355ffb4"; }
  static constexpr const char* gx() { return "b70e0cbd6bb4bf7f321390b94a03c1d356c21122343280d6115c1d21"; }
  static constexpr const char* gy() { return "bd376388b5f723fb4c22dfe6cd4375a05a07476444d5819985007e34"; }
  static constexpr const char* n() { return "ffffffffffffffffffffffffffff16a2e0b8f03e13dd29455c5c2a3d"; }
};

struct secp256k1 : detail::curve_with<12, detail::prime_near_power> {
  static constexpr const char* p() {
    return "fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f";
  }
  static constexpr const char* a() { return "0"; }
  static constexpr const char* b() { return "7"; }
  static constexpr const char* gx() {
    return "79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798";
  }
  static constexpr const char* gy() {
    return "483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8";
  }
  static constexpr const char* n() {
    return "fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141";
  }
};

struct secp256r1 : detail::curve_with<13, detail::prime_p256> {
  static constexpr const char* p() {
    return "ffffffff00000001000000000000000000000000ffffffffffffffffffffffff";
  }
  static constexpr const char* a() { return "-3"; }
  static constexpr const char* b() {
    return "5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b";
  }
  static constexpr const char* gx() {
    return "6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296";
  }
  static constexpr const char* gy() {
    return "4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5";
  }
  static constexpr const char* n() {
    return "ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551";
  }
};

struct secp384r1 : detail::curve_with<14, detail::prime_p384> {
  static constexpr const char* p() {
    return "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000ffffffff";
  }
  static constexpr const char* a() { return "-3"; }
  static constexpr const char* b() {
    return "b3312fa7e23ee7e4988e056be3f82d19181d9c6efe8141120314088f5013875ac656398d8a2ed19d2a85c8edd3ec2aef";
  }
  static constexpr const char* gx() {
    return "aa87ca22be8b05378eb1c71ef320ad746e1d3b628ba79b9859f741e082542a385502f25dbf55296c3a545e3872760ab7";
  }
  static constexpr const char* gy() {
    return "3617de4a96262c6f5d9e98bf9292dc29f8f41dbd289a147ce9da3113b5f0b8c00a60b1ce1d7e819d7a431d7c90ea0e5f";
  }
  static constexpr const char* n() {
    return "ffffffffffffffffffffffffffffffffffffffffffffffffc7634d81f4372ddf581a0db248b0a77aecec196accc52973";
  }
};

struct secp521r1 : detail::curve_with<15, detail::prime_p521> {
  static constexpr const char* p() {
    return "1ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
           "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff";
  }
  static constexpr const char* a() { return "-3"; }
  static constexpr const char* b() {
    return "51953eb9618e1c9a1f929a21a0b68540eea2da725b99b315f3b8b489918ef109e1"
           "56193951ec7e937b1652c0bd3bb1bf073573df883d2c34f1ef451fd46b503f00";
  }
  static constexpr const char* gx() {
    return "c6858e06b70404e9cd9e3ecb662395b4429c648139053fb521f828af606b4d3dba"
           "a14b5e77efe75928fe1dc127a2ffa8de3348b3c1856a429bf97e7e31c2e5bd66";
  }
  static constexpr const char* gy() {
    return "11839296a789a3bc0045c8a5fb42c7d1bd998f54449579b446817afbd17273e662c"
           "97ee72995ef42640c550b9013fad0761353c7086a272c24088be94769fd16650";
  }
  static constexpr const char* n() {
    return "1fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa"
           "51868783bf2f966b7fcc0148f709a5d03bb5c9b8899c47aebb6fb71e91386409";
  }
};

struct prime239v1 : detail::curve_with<18> {
  static constexpr const char* p() { return "7fffffffffffffffffffffff7fffffffffff8000000000007fffffffffff"; }
  static constexpr const char* a() { return "-3"; }
  static constexpr const char* b() { return "6b016c3bdcf18941d0d654921475ca71a9db2fb27d1d37796185c2942c0a"; }
  static constexpr const char* gx() { return "ffa963cdca8816ccc33b8642bedf905c3d358573d3f27fbbd3b3cb9aaaf"; }
  static constexpr const char* gy() { return "7debe8e4e90a5dae6e4054ca530ba04654b36818ce226b39fccb7b02f1ae"; }
  static constexpr const char* n() { return "7fffffffffffffffffffffff7fffff9e5e9a9f5d9071fbd1522688909d0b"; }
};

struct prime239v2 : detail::curve_with<19> {
  static constexpr const char* p() { return "7fffffffffffffffffffffff7fffffffffff8000000000007fffffffffff"; }
  static constexpr const char* a() { return "-3"; }
  static constexpr const char* b() { return "617fab6832576cbbfed50d99f0249c3fee58b94ba0038c7ae84c8c832f2c"; }
  static constexpr const char* gx() { return "38af09d98727705120c921bb5e9e26296a3cdcf2f35757a0eafd87b830e7"; }
  static constexpr const char* gy() { return "5b0125e4dbea0ec7206da0fc01d9b081329fb555de6ef460237dff8be4ba"; }
  static constexpr const char* n() { return "7fffffffffffffffffffffff800000cfa7e8594377d414c03821bc582063"; }
};

struct prime239v3 : detail::curve_with<20> {
  static constexpr const char* p() { return "7fffffffffffffffffffffff7fffffffffff8000000000007fffffffffff"; }
  static constexpr const char* a() { return "-3"; }
  static constexpr const char* b() { return "255705fa2a306654b1f4cb03d6a750a30c250102d4988717d9ba15ab6d3e"; }
  static constexpr const char* gx() { return "6768ae8e18bb92cfcf005c949aa2c6d94853d0e660bbf854b1c9505fe95a"; }
  static constexpr const char* gy() { return "1607e6898f390c06bc1d552bad226f3b6fcfe48b6e818499af18e3ed6cf3"; }
  static constexpr const char* n() { return "7fffffffffffffffffffffff7fffff975deb41b3a6057c3c432146526551"; }
};

using p224 = secp224r1;
using p256 = secp256r1;
using p384 = secp384r1;
using p521 = secp521r1;
using prime256v1 = secp256r1;
using wtls12 = secp224r1;

}  // namespace tinylimb
