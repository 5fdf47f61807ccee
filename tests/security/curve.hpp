// The curve of PROBE_BITS bits.
#pragma once

#include <tinylimb/curves.hpp>

#if PROBE_BITS == 160
using curve = tinylimb::legacy::secp160r1;
#elif PROBE_BITS == 192
using curve = tinylimb::legacy::secp192r1;
#elif PROBE_BITS == 224
// A user's own: brainpoolP224r1, whose a is neither 0 nor −3.
struct parameters {
  static constexpr const char* p() { return "D7C134AA264366862A18302575D1D787B09F075797DA89F57EC8C0FF"; }
  static constexpr const char* a() { return "68A5E62CA9CE6C1C299803A6C1530B514E182AD8B0042A59CAD29F43"; }
  static constexpr const char* b() { return "2580F63CCFE44138870713B1A92369E33E2135D266DBB372386C400B"; }
  static constexpr const char* gx() { return "D9029AD2C7E5CF4340823B2A87DC68C9E4CE3174C1E6EFDEE12C07D"; }
  static constexpr const char* gy() { return "58AA56F772C0726F24C6B89E4ECDAC24354B9E99CAA3F6D3761402CD"; }
  static constexpr const char* n() { return "D7C134AA264366862A18302575D0FB98D116BC4B6DDEBCA3A5A7939F"; }
};
using curve = tinylimb::prime_curve<parameters>;
#elif PROBE_BITS == 256
using curve = tinylimb::p256;
#elif PROBE_BITS == 384
using curve = tinylimb::p384;
#elif PROBE_BITS == 512
using curve = tinylimb::brainpoolP512r1;
#else
using curve = tinylimb::p521;
#endif
