#include "paillier_key.hpp"

#include <tinylimb/detail/host/aggregate/paillier_cipher.hpp>
#include <tinylimb/detail/host/base64.hpp>

#include "text.hpp"
#include "wide.hpp"

namespace tinylimb::cli {
namespace {

std::string encoded(const bytes& number) {
  std::string text = "\"";
  detail::base64_url.append_encoded(text, number.data(), number.size());
  return text + '"';
}

/// Without leading zeros.
bytes number_at(const json& object, const char* member, size_t most_bits) {
  const std::string_view text = object.text_at(member);
  bytes number;
  if (!detail::base64_url.append_decoded(number, text.substr(0, text.find_last_not_of('=') + 1)))
    number.clear();
  number.erase(number.begin(),
               std::find_if(number.begin(), number.end(), [](uint8_t byte) { return byte != 0; }));
  if (number.empty()) throw refusal("the member " + cite(member) + " is not a positive number in base64url");
  if (number.size() > most_bits / 8) {
    throw refusal("the member " + cite(member) + " is over the limit of " + std::to_string(most_bits) +
                  " bits");
  }
  return number;
}

wide square_root(wide rest) {
  wide root;
  for (wide bit = wide(1) << (rest.bit_length() / 2 * 2); bit; bit >>= 2) {
    const wide trial = root + bit;
    root >>= 1;
    if (rest < trial) continue;
    rest -= trial;
    root += bit;
  }
  return root;
}

/// p and q are the roots of x² − (n + 1 − φ)·x + n, and φ is the last multiple of lambda below n.
std::pair<bytes, bytes> primes_from_lambda(const wide& n, const wide& lambda) {
  const wide sum = n % lambda + 1;
  const wide gap = sum * sum < n << 2 ? wide() : square_root(sum * sum - (n << 2));
  const wide p = (sum + gap) >> 1, q = (sum - gap) >> 1;
  if (p * q != n) throw refusal("'lambda' does not belong to the public key");
  return {to_big_endian(p), to_big_endian(q)};
}

struct public_numbers {
  bytes n, hs, g;
};

public_numbers parse_public(const json& object) {
  const std::string& algorithm = object.text_at("alg");
  const bool general = algorithm == "PAI-G";
  if (!general && algorithm != "PAI-GN1")
    throw refusal("the algorithm " + cite(algorithm) + " is not PAI-GN1 or PAI-G");
  public_numbers numbers{number_at(object, "n", limits::paillier_bits), {}, {}};
  const wide n = to_integer(numbers.n);
  if (n.bit_length() + 1 < limits::least_paillier_bits) {
    throw refusal("the modulus is under the limit of " + std::to_string(limits::least_paillier_bits) +
                  " bits");
  }
  if (object.find("hs") != nullptr) numbers.hs = number_at(object, "hs", 2 * limits::paillier_bits);
  if (general || object.find("g") != nullptr) numbers.g = number_at(object, "g", 2 * limits::paillier_bits);
  if (!numbers.g.empty() && to_integer(numbers.g) != n + 1) {
    if (!general)
      throw refusal(R"(PAI-GN1 means g = n + 1, but the member 'g' is another; write "alg":"PAI-G")");
    if (!numbers.hs.empty()) throw refusal("a key with a general g cannot be a fast key; remove 'hs'");
  }
  return numbers;
}

}  // namespace

key_pointer parse_paillier_key(const json& file) {
  const json* type = file.find("kty");
  if (type == nullptr || type->text != "DAJ") throw refusal(R"(not a Paillier key, which has "kty":"DAJ")");
  const bool is_private = file.find("pub") != nullptr;
  const public_numbers open = parse_public(is_private ? file.at("pub") : file);
  const std::string extras = !open.hs.empty()  ? ", or 'hs' does not belong to it"
                             : !open.g.empty() ? ", or 'g' is no generator"
                                               : "";
  host::paillier_key key;
  if (!is_private) {
    if (key.load_public(open.n, open.hs, open.g) != status::ok)
      throw refusal("'n' is not a Paillier modulus" + extras);
    return std::make_unique<paillier_key>(key);
  }
  const auto secret = [&](const char* member) { return number_at(file, member, limits::paillier_bits); };
  const wide n = to_integer(open.n);
  const auto [p, q] = file.find("p") == nullptr && file.find("lambda") != nullptr
                          ? primes_from_lambda(n, to_integer(secret("lambda")))
                          : std::make_pair(secret("p"), secret("q"));
  if (to_integer(p) * to_integer(q) != n) throw refusal("'p' and 'q' do not belong to the public key");
  if (key.load_private(p, q, open.hs, open.g) != status::ok) {
    throw refusal("'n' is not the product of two different primes of about equal length" + extras);
  }
  return std::make_unique<paillier_key>(key);
}

key_pointer make_paillier_key(unsigned bits, bool fast) {
  host::paillier_key key;
  host::system_random random;
  detail::require(key.generate(bits, fast, random));
  return std::make_unique<paillier_key>(key);
}

std::string paillier_key::description() const {
  return "Paillier, " + std::to_string(key.bits()) + " bits" +
         (!key.hs().empty()  ? ", fast"
          : !key.g().empty() ? ", general g"
                             : "");
}

std::string paillier_key::identifier() const {
  return R"("kid": "tinylimb )" + detail::id_text(cipher()->facts.key_id) + '"';
}

std::string paillier_key::public_object() const {
  const bytes hs = key.hs(), g = key.g();
  return R"({"kty": "DAJ", "alg": )" + json_string(g.empty() ? "PAI-GN1" : "PAI-G") +
         R"(, "key_ops": ["encrypt"], "n": )" + encoded(key.n()) +
         (hs.empty() ? "" : R"(, "hs": )" + encoded(hs)) + (g.empty() ? "" : R"(, "g": )" + encoded(g)) +
         ", " + identifier() + "}";
}

std::string paillier_key::public_text() const { return public_object() + '\n'; }

std::string paillier_key::private_text() const {
  return R"({"kty": "DAJ", "key_ops": ["decrypt"], "p": )" + encoded(key.p()) + R"(, "q": )" +
         encoded(key.q()) + R"(, "pub": )" + public_object() + ", " + identifier() + "}\n";
}

flash_key paillier_key::for_flash(const flash_request& wanted) const {
  if (!key.g().empty())
    throw refusal("a key with a general g cannot serve in firmware, which relies on g = n + 1");
  bytes record;
  if (detail::paillier::firmware_record(record, *detail::access::inside(key), wanted.table_bytes,
                                        wanted.with_private) != status::ok) {
    throw usage_error("--table-bytes: no table for this fast key fits in " +
                      std::to_string(wanted.table_bytes) + " bytes");
  }
  const auto sized = [&](const std::string& name) {
    return "tinylimb::paillier::" + name + "<" + std::to_string(4 * key.ciphertext_size()) + ">";
  };
  return {{"paillier.hpp"},
          sized(wanted.with_private ? "private_key"
                : key.hs().empty()  ? "public_key"
                                    : "fast_key"),
          sized(wanted.with_private ? "full_workspace" : "workspace"),
          sized("blinder"),
          record};
}

detail::cipher_pointer paillier_key::cipher() const {
  return detail::cipher_for<host::paillier_key>::make(key);
}

}  // namespace tinylimb::cli
