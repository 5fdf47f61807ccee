// The named curves and a program's own, chosen at run time.
#pragma once

#include <algorithm>
#include <cctype>
#include <forward_list>
#include <string>
#include <string_view>
#include <vector>

#include "../curves.hpp"
#include "../detail/host/binary_kernel.hpp"

namespace tinylimb::host {

class ec_curve {
 public:
  std::string_view name;       // as OpenSSL prints it
  std::string_view type_name;  // the C++ type, for generated headers
  std::vector<std::string_view> aliases;
  std::vector<uint8_t> oid;  // the contents of its DER OBJECT IDENTIFIER
  size_t field_bits, order_bits;

  size_t field_bytes() const { return (field_bits + 7) / 8; }
  size_t order_bytes() const { return (order_bits + 7) / 8; }
  uint8_t id() const { return detail::curve_header::of(inside_).id; }
  bool is_binary() const { return id() >= legacy::sect113r1::id && id() <= legacy::sect571r1::id; }
  bool is_legacy() const { return field_bits < 224 || is_binary(); }

  // The named prime curves, in the order of their ids. These objects last, so curves can be compared by
  // address.
  static const std::vector<ec_curve>& all() {
    static const std::vector<ec_curve> curves = [] {
      const auto secg = [](uint8_t arc) { return std::vector<uint8_t>{0x2b, 0x81, 0x04, 0x00, arc}; };
      const auto x962 = [](uint8_t arc) {
        return std::vector<uint8_t>{0x2a, 0x86, 0x48, 0xce, 0x3d, 0x03, 0x01, arc};
      };
      const auto wtls = [](uint8_t arc) { return std::vector<uint8_t>{0x67, 0x2b, 0x01, 0x04, arc}; };
      const auto brainpool = [](uint8_t arc) {
        return std::vector<uint8_t>{0x2b, 0x24, 0x03, 0x03, 0x02, 0x08, 0x01, 0x01, arc};
      };
#define TINYLIMB_CURVE(type, ...) ec_curve(type(), "tinylimb::" #type, __VA_ARGS__)
      return std::vector<ec_curve>{
          TINYLIMB_CURVE(legacy::secp112r1, secg(6), "secp112r1", {"wtls6", "wap-wsg-idm-ecid-wtls6"}),
          TINYLIMB_CURVE(legacy::secp112r2, secg(7), "secp112r2"),
          TINYLIMB_CURVE(legacy::secp128r1, secg(28), "secp128r1"),
          TINYLIMB_CURVE(legacy::secp128r2, secg(29), "secp128r2"),
          TINYLIMB_CURVE(legacy::secp160k1, secg(9), "secp160k1"),
          TINYLIMB_CURVE(legacy::secp160r1, secg(8), "secp160r1"),
          TINYLIMB_CURVE(legacy::secp160r2, secg(30), "secp160r2", {"wap-wsg-idm-ecid-wtls7"}),
          TINYLIMB_CURVE(legacy::secp192k1, secg(31), "secp192k1"),
          TINYLIMB_CURVE(legacy::secp192r1, x962(1), "prime192v1", {"secp192r1", "P-192", "p192"}),
          TINYLIMB_CURVE(secp224k1, secg(32), "secp224k1"),
          TINYLIMB_CURVE(secp224r1, secg(33), "secp224r1",
                         {"P-224", "p224", "wtls12", "wap-wsg-idm-ecid-wtls12"}),
          TINYLIMB_CURVE(secp256k1, secg(10), "secp256k1"),
          TINYLIMB_CURVE(secp256r1, x962(7), "prime256v1", {"secp256r1", "P-256", "p256"}),
          TINYLIMB_CURVE(secp384r1, secg(34), "secp384r1", {"P-384", "p384"}),
          TINYLIMB_CURVE(secp521r1, secg(35), "secp521r1", {"P-521", "p521"}),
          TINYLIMB_CURVE(legacy::prime192v2, x962(2), "prime192v2"),
          TINYLIMB_CURVE(legacy::prime192v3, x962(3), "prime192v3"),
          TINYLIMB_CURVE(prime239v1, x962(4), "prime239v1"),
          TINYLIMB_CURVE(prime239v2, x962(5), "prime239v2"),
          TINYLIMB_CURVE(prime239v3, x962(6), "prime239v3"),
          TINYLIMB_CURVE(legacy::wtls8, wtls(8), "wap-wsg-idm-ecid-wtls8", {"wtls8"}),
          TINYLIMB_CURVE(legacy::wtls9, wtls(9), "wap-wsg-idm-ecid-wtls9", {"wtls9"}),
          TINYLIMB_CURVE(brainpoolP256r1, brainpool(7), "brainpoolP256r1"),
          TINYLIMB_CURVE(brainpoolP384r1, brainpool(11), "brainpoolP384r1"),
          TINYLIMB_CURVE(brainpoolP512r1, brainpool(13), "brainpoolP512r1"),
      };
#undef TINYLIMB_CURVE
    }();
    return curves;
  }

  // The 18 that serve for ECDH only, likewise.
  static const std::vector<ec_curve>& all_binary() {
#define TINYLIMB_CURVE(type, arc, ...) \
  ec_curve(legacy::type(), "tinylimb::legacy::" #type, {0x2b, 0x81, 0x04, 0x00, arc}, #type, __VA_ARGS__)
    static const std::vector<ec_curve> curves = {
        TINYLIMB_CURVE(sect113r1, 4, {"wtls4", "wap-wsg-idm-ecid-wtls4"}),
        TINYLIMB_CURVE(sect113r2, 5, {}),
        TINYLIMB_CURVE(sect131r1, 22, {}),
        TINYLIMB_CURVE(sect131r2, 23, {}),
        TINYLIMB_CURVE(sect163k1, 1, {"K-163", "wtls3", "wap-wsg-idm-ecid-wtls3"}),
        TINYLIMB_CURVE(sect163r1, 2, {}),
        TINYLIMB_CURVE(sect163r2, 15, {"B-163"}),
        TINYLIMB_CURVE(sect193r1, 24, {}),
        TINYLIMB_CURVE(sect193r2, 25, {}),
        TINYLIMB_CURVE(sect233k1, 26, {"K-233", "wtls10", "wap-wsg-idm-ecid-wtls10"}),
        TINYLIMB_CURVE(sect233r1, 27, {"B-233", "wtls11", "wap-wsg-idm-ecid-wtls11"}),
        TINYLIMB_CURVE(sect239k1, 3, {}),
        TINYLIMB_CURVE(sect283k1, 16, {"K-283"}),
        TINYLIMB_CURVE(sect283r1, 17, {"B-283"}),
        TINYLIMB_CURVE(sect409k1, 36, {"K-409"}),
        TINYLIMB_CURVE(sect409r1, 37, {"B-409"}),
        TINYLIMB_CURVE(sect571k1, 38, {"K-571"}),
        TINYLIMB_CURVE(sect571r1, 39, {"B-571"}),
    };
#undef TINYLIMB_CURVE
    return curves;
  }

  // Checks your own curve, and lets the calls below find it. Call it before other threads use curves. The
  // two texts must last, and its name, identifier and id must be new.
  template <class Curve>
  [[nodiscard]] static status add(const char* its_name, const char* type, std::vector<uint8_t> identifier) {
    static_assert(detail::is_own_curve<Curve>::value, "this curve is already named");
    ec::workspace<Curve> scratch;
    TINYLIMB_TRY(ec::check_curve<Curve>(scratch));
    if (identifier.empty() || named(its_name) || with_oid(identifier) || with_id(Curve::id))
      return status::invalid_argument;
    added().push_front(ec_curve(Curve(), type, std::move(identifier), its_name));
    return status::ok;
  }

  // Each of these gives nullptr for a curve that is neither named nor added.

  // By name or alias, in either case.
  static const ec_curve* named(std::string_view wanted) {
    const auto matches = [&](std::string_view text) {
      return std::equal(text.begin(), text.end(), wanted.begin(), wanted.end(),
                        [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); });
    };
    return find([&](const ec_curve& curve) {
      return matches(curve.name) || std::any_of(curve.aliases.begin(), curve.aliases.end(), matches);
    });
  }

  // WTLS has identifiers of its own for seven SEC curves.
  static const ec_curve* with_oid(const std::vector<uint8_t>& wanted) {
    if (const ec_curve* found = find([&](const ec_curve& curve) { return curve.oid == wanted; }))
      return found;
    const bool is_wtls =
        wanted.size() == 5 && std::equal(wanted.begin(), wanted.end() - 1, named("wtls8")->oid.begin());
    return is_wtls ? named("wap-wsg-idm-ecid-wtls" + std::to_string(wanted.back())) : nullptr;
  }

  static const ec_curve* with_id(uint8_t wanted) {
    if (wanted != 0 && wanted <= all().size()) return &all()[wanted - 1U];
    return find([&](const ec_curve& curve) { return curve.id() == wanted; });
  }

 private:
  friend struct detail::access;

  static std::forward_list<ec_curve>& added() {
    static std::forward_list<ec_curve> curves;
    return curves;
  }

  template <class Test>
  static const ec_curve* find(const Test& is_wanted) {
    for (const auto list : {all, all_binary}) {
      for (const ec_curve& curve : list()) {
        if (is_wanted(curve)) return &curve;
      }
    }
    const auto found = std::find_if(added().begin(), added().end(), is_wanted);
    return found != added().end() ? &*found : nullptr;
  }

  template <class Curve>
  ec_curve(Curve, std::string_view type, std::vector<uint8_t> identifier, std::string_view openssl_name,
           std::vector<std::string_view> other_names = {})
      : name(openssl_name),
        type_name(type),
        aliases(std::move(other_names)),
        oid(std::move(identifier)),
        field_bits(detail::curve_facts<Curve>::field_bits),
        order_bits(detail::curve_facts<Curve>::order_bits),
        inside_(detail::curve_facts<Curve>::locate()) {}

  detail::byte_source inside_;
};

}  // namespace tinylimb::host

namespace tinylimb::detail {

// Enough for any operation on any named curve, with the widest window.
constexpr size_t ample_ec_limbs = 8192 / sizeof(limb_of<fast>);

// Returns work(group), with the curve's group. Curves without kernels of their own share one type of group.
template <class Work>
status with_group(const host::ec_curve& curve, const Work& work) {
  if (curve.is_binary()) return status::invalid_key;
  limb_of<fast> memory[ample_ec_limbs];
  arena_of<fast> scratch(memory, ample_ec_limbs);
  if (curve.id() == p256::id) return work(own_group<fast, prime_p256>(access::inside(curve), scratch));
  if (curve.id() == p384::id) return work(own_group<fast, prime_p384>(access::inside(curve), scratch));
  if (curve.id() == p521::id) return work(own_group<fast, prime_p521>(access::inside(curve), scratch));
  return work(own_group<fast, any_prime>(access::inside(curve), scratch));
}

// The same for keys and ECDH, which binary curves have too.
template <class Work>
status with_any_group(const host::ec_curve& curve, const Work& work) {
  if (!curve.is_binary()) return with_group(curve, work);
  limb_of<fast> memory[ample_ec_limbs];
  arena_of<fast> scratch(memory, ample_ec_limbs);
  return work(binary_group<fast, chosen_binary_kernel>(
      access::inside(curve), chosen_binary_kernel::with_bits(curve.field_bits), scratch));
}

inline curve_header header_of(const host::ec_curve& curve) { return curve_header::of(access::inside(curve)); }

}  // namespace tinylimb::detail
