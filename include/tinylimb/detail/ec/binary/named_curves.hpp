// The binary curves of SEC 2, versions 1 and 2. They are deprecated, and serve for ECDH only.
#pragma once

#include "curve.hpp"

namespace tinylimb {
namespace detail {
namespace sec2 {

using gf_113 = binary_field<113, 9>;
using gf_131 = binary_field<131, 2, 3, 8>;
using gf_163 = binary_field<163, 3, 6, 7>;
using gf_193 = binary_field<193, 15>;
using gf_233 = binary_field<233, 74>;
using gf_239 = binary_field<239, 158>;
using gf_283 = binary_field<283, 5, 7, 12>;
using gf_409 = binary_field<409, 87>;
using gf_571 = binary_field<571, 2, 5, 10>;

struct sect113r1 : binary_curve_with<64, gf_113, 2> {
  static constexpr const char* a() { return "3088250ca6e7c7fe649ce85820f7"; }
  static constexpr const char* b() { return "e8bee4d3e2260744188be0e9c723"; }
  static constexpr const char* gx() { return "9d73616f35f4ab1407d73562c10f"; }
  static constexpr const char* gy() { return "a52830277958ee84d1315ed31886"; }
  static constexpr const char* n() { return "100000000000000d9ccec8a39e56f"; }
};

struct sect113r2 : binary_curve_with<65, gf_113, 2> {
  static constexpr const char* a() { return "689918dbec7e5a0dd6dfc0aa55c7"; }
  static constexpr const char* b() { return "95e9a9ec9b297bd4bf36e059184f"; }
  static constexpr const char* gx() { return "1a57a6a7b26ca5ef52fcdb8164797"; }
  static constexpr const char* gy() { return "b3adc94ed1fe674c06e695baba1d"; }
  static constexpr const char* n() { return "10000000000000108789b2496af93"; }
};

struct sect131r1 : binary_curve_with<66, gf_131, 2> {
  static constexpr const char* a() { return "7a11b09a76b562144418ff3ff8c2570b8"; }
  static constexpr const char* b() { return "217c05610884b63b9c6c7291678f9d341"; }
  static constexpr const char* gx() { return "81baf91fdf9833c40f9c181343638399"; }
  static constexpr const char* gy() { return "78c6e7ea38c001f73c8134b1b4ef9e150"; }
  static constexpr const char* n() { return "400000000000000023123953a9464b54d"; }
};

struct sect131r2 : binary_curve_with<67, gf_131, 2> {
  static constexpr const char* a() { return "3e5a88919d7cafcbf415f07c2176573b2"; }
  static constexpr const char* b() { return "4b8266a46c55657ac734ce38f018f2192"; }
  static constexpr const char* gx() { return "356dcd8f2f95031ad652d23951bb366a8"; }
  static constexpr const char* gy() { return "648f06d867940a5366d9e265de9eb240f"; }
  static constexpr const char* n() { return "400000000000000016954a233049ba98f"; }
};

struct sect163k1 : binary_curve_with<68, gf_163, 2> {
  static constexpr const char* a() { return "1"; }
  static constexpr const char* b() { return "1"; }
  static constexpr const char* gx() { return "2fe13c0537bbc11acaa07d793de4e6d5e5c94eee8"; }
  static constexpr const char* gy() { return "289070fb05d38ff58321f2e800536d538ccdaa3d9"; }
  static constexpr const char* n() { return "4000000000000000000020108a2e0cc0d99f8a5ef"; }
};

struct sect163r1 : binary_curve_with<69, gf_163, 2> {
  static constexpr const char* a() { return "7b6882caaefa84f9554ff8428bd88e246d2782ae2"; }
  static constexpr const char* b() { return "713612dcddcb40aab946bda29ca91f73af958afd9"; }
  static constexpr const char* gx() { return "369979697ab43897789566789567f787a7876a654"; }
  static constexpr const char* gy() { return "435edb42efafb2989d51fefce3c80988f41ff883"; }
  static constexpr const char* n() { return "3ffffffffffffffffffff48aab689c29ca710279b"; }
};

struct sect163r2 : binary_curve_with<70, gf_163, 2> {
  static constexpr const char* a() { return "1"; }
  static constexpr const char* b() { return "20a601907b8c953ca1481eb10512f78744a3205fd"; }
  static constexpr const char* gx() { return "3f0eba16286a2d57ea0991168d4994637e8343e36"; }
  static constexpr const char* gy() { return "d51fbc6c71a0094fa2cdd545b11c5c0c797324f1"; }
  static constexpr const char* n() { return "40000000000000000000292fe77e70c12a4234c33"; }
};

struct sect193r1 : binary_curve_with<71, gf_193, 2> {
  static constexpr const char* a() { return "17858feb7a98975169e171f77b4087de098ac8a911df7b01"; }
  static constexpr const char* b() { return "fdfb49bfe6c3a89facadaa7a1e5bbc7cc1c2e5d831478814"; }
  static constexpr const char* gx() { return "1f481bc5f0ff84a74ad6cdf6fdef4bf6179625372d8c0c5e1"; }
  static constexpr const char* gy() { return "25e399f2903712ccf3ea9e3a1ad17fb0b3201b6af7ce1b05"; }
  static constexpr const char* n() { return "1000000000000000000000000c7f34a778f443acc920eba49"; }
};

struct sect193r2 : binary_curve_with<72, gf_193, 2> {
  static constexpr const char* a() { return "163f35a5137c2ce3ea6ed8667190b0bc43ecd69977702709b"; }
  static constexpr const char* b() { return "c9bb9e8927d4d64c377e2ab2856a5b16e3efb7f61d4316ae"; }
  static constexpr const char* gx() { return "d9b67d192e0367c803f39e1a7e82ca14a651350aae617e8f"; }
  static constexpr const char* gy() { return "1ce94335607c304ac29e7defbd9ca01f596f927224cdecf6c"; }
  static constexpr const char* n() { return "10000000000000000000000015aab561b005413ccd4ee99d5"; }
};

struct sect233k1 : binary_curve_with<73, gf_233, 4> {
  static constexpr const char* a() { return "0"; }
  static constexpr const char* b() { return "1"; }
  static constexpr const char* gx() { return "17232ba853a7e731af129f22ff4149563a419c26bf50a4c9d6eefad6126"; }
  static constexpr const char* gy() { return "1db537dece819b7f70f555a67c427a8cd9bf18aeb9b56e0c11056fae6a3"; }
  static constexpr const char* n() { return "8000000000000000000000000000069d5bb915bcd46efb1ad5f173abdf"; }
};

struct sect233r1 : binary_curve_with<74, gf_233, 2> {
  static constexpr const char* a() { return "1"; }
  static constexpr const char* b() { return "66647ede6c332c7f8c0923bb58213b333b20e9ce4281fe115f7d8f90ad"; }
  static constexpr const char* gx() { return "fac9dfcbac8313bb2139f1bb755fef65bc391f8b36f8f8eb7371fd558b"; }
  static constexpr const char* gy() { return "1006a08a41903350678e58528bebf8a0beff867a7ca36716f7e01f81052"; }
  static constexpr const char* n() { return "1000000000000000000000000000013e974e72f8a6922031d2603cfe0d7"; }
};

struct sect239k1 : binary_curve_with<75, gf_239, 4> {
  static constexpr const char* a() { return "0"; }
  static constexpr const char* b() { return "1"; }
  static constexpr const char* gx() { return "29a0b6a887a983e9730988a68727a8b2d126c44cc2cc7b2a6555193035dc"; }
  static constexpr const char* gy() { return "76310804f12e549bdb011c103089e73510acb275fc312a5dc6b76553f0ca"; }
  static constexpr const char* n() { return "2000000000000000000000000000005a79fec67cb6e91f1c1da800e478a5"; }
};

struct sect283k1 : binary_curve_with<76, gf_283, 4> {
  static constexpr const char* a() { return "0"; }
  static constexpr const char* b() { return "1"; }
  static constexpr const char* gx() {
    return "503213f78ca44883f1a3b8162f188e553cd265f23c1567a16876913b0c2ac2458492836";
  }
  static constexpr const char* gy() {
    return "1ccda380f1c9e318d90f95d07e5426fe87e45c0e8184698e45962364e34116177dd2259";
  }
  static constexpr const char* n() {
    return "1ffffffffffffffffffffffffffffffffffe9ae2ed07577265dff7f94451e061e163c61";
  }
};

struct sect283r1 : binary_curve_with<77, gf_283, 2> {
  static constexpr const char* a() { return "1"; }
  static constexpr const char* b() {
    return "27b680ac8b8596da5a4af8a19a0303fca97fd7645309fa2a581485af6263e313b79a2f5";
  }
  static constexpr const char* gx() {
    return "5f939258db7dd90e1934f8c70b0dfec2eed25b8557eac9c80e2e198f8cdbecd86b12053";
  }
  static constexpr const char* gy() {
    return "3676854fe24141cb98fe6d4b20d02b4516ff702350eddb0826779c813f0df45be8112f4";
  }
  static constexpr const char* n() {
    return "3ffffffffffffffffffffffffffffffffffef90399660fc938a90165b042a7cefadb307";
  }
};

struct sect409k1 : binary_curve_with<78, gf_409, 4> {
  static constexpr const char* a() { return "0"; }
  static constexpr const char* b() { return "1"; }
  static constexpr const char* gx() {
    return "60f05f658f49c1ad3ab1890f7184210efd0987e307c84c27accfb8f9f67cc2c460189eb5"
           "aaaa62ee222eb1b35540cfe9023746";
  }
  static constexpr const char* gy() {
    return "1e369050b7c4e42acba1dacbf04299c3460782f918ea427e6325165e9ea10e3da5f6c42e"
           "9c55215aa9ca27a5863ec48d8e0286b";
  }
  static constexpr const char* n() {
    return "7ffffffffffffffffffffffffffffffffffffffffffffffffffe5f83b2d4ea20400ec455"
           "7d5ed3e3e7ca5b4b5c83b8e01e5fcf";
  }
};

struct sect409r1 : binary_curve_with<79, gf_409, 2> {
  static constexpr const char* a() { return "1"; }
  static constexpr const char* b() {
    return "21a5c2c8ee9feb5c4b9a753b7b476b7fd6422ef1f3dd674761fa99d6ac27c8a9a197b272"
           "822f6cd57a55aa4f50ae317b13545f";
  }
  static constexpr const char* gx() {
    return "15d4860d088ddb3496b0c6064756260441cde4af1771d4db01ffe5b34e59703dc255a868"
           "a1180515603aeab60794e54bb7996a7";
  }
  static constexpr const char* gy() {
    return "61b1cfab6be5f32bbfa78324ed106a7636b9c5a7bd198d0158aa4f5488d08f38514f1fdf"
           "4b4f40d2181b3681c364ba0273c706";
  }
  static constexpr const char* n() {
    return "10000000000000000000000000000000000000000000000000001e2aad6a612f33307be5"
           "fa47c3c9e052f838164cd37d9a21173";
  }
};

struct sect571k1 : binary_curve_with<80, gf_571, 4> {
  static constexpr const char* a() { return "0"; }
  static constexpr const char* b() { return "1"; }
  static constexpr const char* gx() {
    return "26eb7a859923fbc82189631f8103fe4ac9ca2970012d5d46024804801841ca4437095849"
           "3b205e647da304db4ceb08cbbd1ba39494776fb988b47174dca88c7e2945283a01c8972";
  }
  static constexpr const char* gy() {
    return "349dc807f4fbf374f4aeade3bca95314dd58cec9f307a54ffc61efc006d8a2c9d4979c0a"
           "c44aea74fbebbb9f772aedcb620b01a7ba7af1b320430c8591984f601cd4c143ef1c7a3";
  }
  static constexpr const char* n() {
    return "200000000000000000000000000000000000000000000000000000000000000000000001"
           "31850e1f19a63e4b391a8db917f4138b630d84be5d639381e91deb45cfe778f637c1001";
  }
};

struct sect571r1 : binary_curve_with<81, gf_571, 2> {
  static constexpr const char* a() { return "1"; }
  static constexpr const char* b() {
    return "2f40e7e2221f295de297117b7f3d62f5c6a97ffcb8ceff1cd6ba8ce4a9a18ad84ffabbd8"
           "efa59332be7ad6756a66e294afd185a78ff12aa520e4de739baca0c7ffeff7f2955727a";
  }
  static constexpr const char* gx() {
    return "303001d34b856296c16c0d40d3cd7750a93d1d2955fa80aa5f40fc8db7b2abdbde53950f"
           "4c0d293cdd711a35b67fb1499ae60038614f1394abfa3b4c850d927e1e7769c8eec2d19";
  }
  static constexpr const char* gy() {
    return "37bf27342da639b6dccfffeb73d69d78c6c27a6009cbbca1980f8533921e8a684423e43b"
           "ab08a576291af8f461bb2a8b3531d2f0485c19b16e2f1516e23dd3c1a4827af1b8ac15b";
  }
  static constexpr const char* n() {
    return "3ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe"
           "661ce18ff55987308059b186823851ec7dd9ca1161de93d5174d66e8382e9bb2fe84e47";
  }
};

}  // namespace sec2
}  // namespace detail

namespace legacy {

using sect113r1 = detail::binary_curve<detail::sec2::sect113r1>;
using sect113r2 = detail::binary_curve<detail::sec2::sect113r2>;
using sect131r1 = detail::binary_curve<detail::sec2::sect131r1>;
using sect131r2 = detail::binary_curve<detail::sec2::sect131r2>;
using sect163k1 = detail::binary_curve<detail::sec2::sect163k1>;
using sect163r1 = detail::binary_curve<detail::sec2::sect163r1>;
using sect163r2 = detail::binary_curve<detail::sec2::sect163r2>;
using sect193r1 = detail::binary_curve<detail::sec2::sect193r1>;
using sect193r2 = detail::binary_curve<detail::sec2::sect193r2>;
using sect233k1 = detail::binary_curve<detail::sec2::sect233k1>;
using sect233r1 = detail::binary_curve<detail::sec2::sect233r1>;
using sect239k1 = detail::binary_curve<detail::sec2::sect239k1>;
using sect283k1 = detail::binary_curve<detail::sec2::sect283k1>;
using sect283r1 = detail::binary_curve<detail::sec2::sect283r1>;
using sect409k1 = detail::binary_curve<detail::sec2::sect409k1>;
using sect409r1 = detail::binary_curve<detail::sec2::sect409r1>;
using sect571k1 = detail::binary_curve<detail::sec2::sect571k1>;
using sect571r1 = detail::binary_curve<detail::sec2::sect571r1>;

}  // namespace legacy
}  // namespace tinylimb
