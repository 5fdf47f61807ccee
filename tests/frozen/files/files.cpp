// Frozen with release 1.1: do not edit. The files of releases 1.0 and 1.1, through the library alone.
#include <fstream>
#include <iterator>

#include <tinylimb/host/files.hpp>
#include <tinylimb/host/text.hpp>

#include "../check.hpp"

namespace {

namespace host = tl::host;
using tl::status;

std::string stored(const std::string& name) {
  std::ifstream file(name, std::ios::binary);
  CHECK(file.is_open());
  return {std::istreambuf_iterator<char>(file), {}};
}

bool has(const std::string& text, const char* part) { return text.find(part) != std::string::npos; }

template <class Step>
status outcome_of(const Step& step) {
  try {
    step();
    return status::ok;
  } catch (const host::refusal& cause) {
    return cause.code();
  }
}

void keys() {
  for (const std::string name : {"paillier", "curve", "rsa", "../files/stored/checked"}) {
    const host::any_key secret = host::read_key(stored(name + ".key")),
                        open = host::read_key(stored(name + ".pub"));
    CHECK(secret.is_private() && !open.is_private() && secret.is_weak() == open.is_weak());
    CHECK(secret.id() == open.id() && open.id().has_value() == (name != "rsa"));
    CHECK(host::write_public_key(host::read_key(host::write_private_key(secret))) ==
          host::write_public_key(open));
    CHECK(outcome_of([&] { host::write_private_key(open); }) == status::invalid_key);
    CHECK(host::holds_secret(stored(name + ".key")) && !host::holds_secret(stored(name + ".pub")));
    CHECK(has(host::describe_file(stored(name + ".pub")), open.description().c_str()));
  }
  CHECK(host::read_key(stored("curve.pub")).as<host::ec_key>() != nullptr);
  CHECK(host::read_key(stored("rsa.pub")).as<host::rsa_key>() != nullptr);
  CHECK(host::read_key(stored("rsa.pub")).as<host::paillier_key>() == nullptr);

  std::string damaged = stored("../files/stored/checked.pub");
  damaged[damaged.find("\"hs\"") + 20] = '0';
  CHECK(outcome_of([&] { host::read_key(damaged); }) == status::invalid_key);

  host::paillier_key made;
  OK(made.generate(host::min_paillier_file_bits, false, random_source()));
  CHECK(host::any_key(made).is_weak() && host::max_paillier_file_bits >= 8192);
  CHECK(host::read_key(host::write_private_key(made)).as<host::paillier_key>()->p() == made.p());
  CHECK(outcome_of([] { return host::any_key(host::rsa_key()); }) == status::invalid_key);
}

void layouts_and_headers() {
  const host::layout layout = host::read_layout(stored("layout.json"));
  CHECK(host::read_layout(host::write_layout(layout)).id() == layout.id());
  CHECK(outcome_of([] { host::read_layout("{}"); }) == status::invalid_layout);
  CHECK(outcome_of([] { host::read_layout(std::string(host::max_json_file_size + 1, ' ')); }) != status::ok);

  for (const std::string name : {"paillier", "curve"}) {
    const host::any_key key = host::read_key(stored(name + ".key"));
    const std::string sum = stored(name + ".sum");
    const auto totals =
        host::message_codec(key, layout).decrypt(reinterpret_cast<const uint8_t*>(sum.data()), sum.size());
    CHECK(totals == std::vector<int64_t>{25, 471});

    host::header_options wanted("utility");
    wanted.layout = layout;
    wanted.table_bytes = 1024;
    CHECK(has(host::write_header(key, wanted), "utility_message") &&
          !host::holds_secret(host::write_header(key, wanted)));
    wanted.with_private = true;
    CHECK(host::holds_secret(host::write_header(key, wanted)));
    CHECK(outcome_of([] { return host::header_options("class"); }) == status::invalid_text);
  }
}

void python_paillier() {
  const host::any_key any = host::read_key(stored("paillier.key"));
  const host::paillier_key& key = *any.as<host::paillier_key>();
  host::phe::sum total(key);
  total.add(stored("number.json"), "number.json");
  total.add(host::phe::encrypt(key, "7"));
  total.add(host::phe::encrypt(key, "0.25", -1));
  CHECK(outcome_of([&] { total.add(R"({"v": "0", "e": 0})"); }) == status::invalid_ciphertext);
  CHECK(host::phe::decrypt(key, total.file()) == "4.75" &&
        host::phe::decrypt(key, total.file(), true) == "4.75");
  CHECK(outcome_of([&] { host::phe::encrypt(key, "1", -host::phe::max_exponent); }) == status::out_of_range);
}

void recognition() {
  using kind = host::file_kind;
  for (const auto& [name, wanted] : {std::pair{"curve.sum", kind::messages},
                                     {"layout.json", kind::json},
                                     {"rsa.key", kind::pem},
                                     {"device.seed", kind::seed},
                                     {"readings.csv", kind::text}})
    CHECK(host::recognize(stored(name).substr(0, host::recognition_size)) == wanted);
  CHECK(host::recognize(host::write_public_key(host::read_key_file(stored("rsa.pub")),
                                               host::key_encoding::der)) == kind::der);
  CHECK(host::recognize("\1\2\3") == kind::unknown);
}

void text() {
  host::text_decoder decoder;
  std::string read;
  CHECK(decoder.decode(read, {"\xff\xfe\xe9\0\r\0\n", 7}) == 6 && decoder.decode(read, {"\n\0", 2}) == 2);
  CHECK(read == "\xc3\xa9\n" && host::to_utf8("\xe9\n") == read && host::to_utf8(read) == read);
  CHECK(host::is_decimal("-1e99") && !host::is_decimal("1,5") && host::cite("a\x1b") == "'a?'");
  try {
    host::located([] { return std::string("here"); },
                  [] { throw host::refusal(status::wrong_round, "late"); });
    CHECK(false);
  } catch (const host::refusal& cause) {
    CHECK(cause.code() == status::wrong_round && cause.what() == std::string("here: late"));
  }
  CHECK(host::refusal("words alone").code() == status::invalid_argument);
}

}  // namespace

int main() try {
  keys();
  layouts_and_headers();
  python_paillier();
  recognition();
  text();
} catch (const std::exception& error) {
  puts(error.what());
  return 1;
}
