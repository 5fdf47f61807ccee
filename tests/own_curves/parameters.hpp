// Curves as a user would declare them, and ways of getting one wrong.
#pragma once

#include <tinylimb/curves.hpp>

// brainpoolP160t1 as RFC 5639 prints it, with a written out though it is −3.
struct twisted_160 {
  static constexpr const char* p() { return "E95E4A5F737059DC60DFC7AD95B3D8139515620F"; }
  static constexpr const char* a() { return "E95E4A5F737059DC60DFC7AD95B3D8139515620C"; }
  static constexpr const char* b() { return "7A556B6DAE535B7B51ED2C4D7DAA7A0B5C55F380"; }
  static constexpr const char* gx() { return "B199B13B9B34EFC1397E64BAEB05ACC265FF2378"; }
  static constexpr const char* gy() { return "ADD6718B7C7C1961F0991B842443772152C9E0AD"; }
  static constexpr const char* n() { return "E95E4A5F737059DC60DF5991D45029409E60FC09"; }
};

// Curve25519 in Weierstrass form: a prime near a power of two, and a cofactor of 8.
struct weierstrass_25519 {
  static constexpr const char* p() {
    return "7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed";
  }
  static constexpr const char* a() {
    return "2aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa984914a144";
  }
  static constexpr const char* b() {
    return "7b425ed097b425ed097b425ed097b425ed097b425ed097b4260b5e9c7710c864";
  }
  static constexpr const char* gx() {
    return "2aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaad245a";
  }
  static constexpr const char* gy() {
    return "20ae19a1b8a086b4e01edd2c7748d14c923d4d7e6d7c61b229e9c5a27eced3d9";
  }
  static constexpr const char* n() {
    return "1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed";
  }
};

// secp224k1, whose order is longer than its prime, with leading zeros.
struct koblitz_224 {
  static constexpr const char* p() { return "00fffffffffffffffffffffffffffffffffffffffffffffffeffffe56d"; }
  static constexpr const char* a() { return "0000000000000000000000000000000000000000000000000000000000"; }
  static constexpr const char* b() { return "0000000000000000000000000000000000000000000000000000000005"; }
  static constexpr const char* gx() { return "00a1455b334df099df30fc28a169a467e9e47075a90f7e650eb6b7a45c"; }
  static constexpr const char* gy() { return "007e089fed7fba344282cafbd6f7e319f7c0b0bd59e2ca4bdb556d61a5"; }
  static constexpr const char* n() { return "010000000000000000000000000001dce8d2ec6184caf0a971769fb1f7"; }
};

#define MISTAKE(name, parameter, text)                        \
  struct name : twisted_160 {                                 \
    static constexpr const char* parameter() { return text; } \
  }
MISTAKE(composite_p, p, "E95E4A5F737059DC60DFC7AD95B3D81395156211");
MISTAKE(other_prime_p, p, "E95E4A5F737059DC60DFC7AD95B3D81395156239");
MISTAKE(wrong_a, a, "0");
MISTAKE(wrong_b, b, "7A556B6DAE535B7B51ED2C4D7DAA7A0B5C55F390");
MISTAKE(wrong_gy, gy, "ADD6718B7C7C1961F0991B842443772152C9E0AC");
MISTAKE(composite_n, n, "E95E4A5F737059DC60DF5991D45029409E60FC0B");
MISTAKE(other_prime_n, n, "E95E4A5F737059DC60DF5991D45029409E60FC21");

// In each of these p and n are prime, and G has order n among p + 1 points.
struct supersingular {
  static constexpr const char* p() { return "c0000000000000000000000000009043"; }
  static constexpr const char* a() { return "1"; }
  static constexpr const char* b() { return "0"; }
  static constexpr const char* gx() { return "150eef421aa93465e4721359dc86d951"; }
  static constexpr const char* gy() { return "6f686b5196299690c068b58bad5aa56f"; }
  static constexpr const char* n() { return "30000000000000000000000000002411"; }
};

struct singular {
  static constexpr const char* p() { return "c0000000000000000000000000009043"; }
  static constexpr const char* a() { return "c0000000000000000000000000009040"; }
  static constexpr const char* b() { return "2"; }
  static constexpr const char* gx() { return "7ac14e5e0a72f05397829cbc14e63ce4"; }
  static constexpr const char* gy() { return "aecc9841ade69fb859900bf112a9307e"; }
  static constexpr const char* n() { return "30000000000000000000000000002411"; }
};
#undef MISTAKE
