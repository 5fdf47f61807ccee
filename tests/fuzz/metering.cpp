// Layouts, CSV files, their numbers, and messages.
#include <gmpxx.h>

#include <cli/readings.hpp>
#include <cli/weights.hpp>
#include <tinylimb/host/files.hpp>

#include "../support/random.hpp"
#include "fuzz.hpp"

namespace {

namespace cli = tinylimb::cli;
namespace host = tinylimb::host;
namespace metering = tinylimb::metering;
using format = tinylimb::detail::message_format;

const host::layout two_fields({{"day", 3, -5000, 90000}, {"night", 0, 0, 7}}, 4);

host::elgamal_multi_key toy_multi_key() {
  test::seeded_random random;
  host::elgamal_multi_key key;
  FUZZ_REQUIRE(key.generate(*host::ec_curve::named("secp112r1"), 2, random) == tinylimb::status::ok);
  return key;
}

// Toy keys, one of each kind that can add.
const std::vector<host::any_key>& keys() {
  static const std::vector<host::any_key> all = {
      host::read_key(
          R"({"kty":"DAJ","key_ops":["decrypt"],"p":"5Vpj8OsdW4P0TaXb1kSF4w","q":"57y0X5WsDhvHHQapRYYU2w",
          "pub":{"kty":"DAJ","alg":"PAI-GN1","key_ops":["encrypt"],"n":"z52gKPn8ZGVdsEGUfIcTTprvfisX2x8-z0tknOrmRTE"}})"),
      host::read_key(std::string("\x30\x1c\x02\x01\x01\x04\x0e") + "a toy's secret" +
                     std::string("\xa0\x07\x06\x05\x2b\x81\x04\x00\x06", 9)),
      toy_multi_key()};
  return all;
}

const fuzz::target layouts(
    "layouts",
    [](std::string_view input) {
      std::optional<host::layout> layout;
      if (!fuzz::accepts([&] { layout = host::read_layout(input); })) return;
      FUZZ_REQUIRE(host::read_layout(host::write_layout(*layout)).id() == layout->id());

      // The extremes of every field go through packing and come back.
      std::optional<host::message_codec> codec;
      if (!fuzz::accepts([&] { codec.emplace(keys()[0], *layout); })) return;
      std::vector<int64_t> readings;
      for (const host::field& field : layout->fields())
        readings.push_back((input.size() + readings.size()) % 3 == 0 ? field.min : field.max);
      const auto message = codec->encrypt(readings, metering::stamp());
      FUZZ_REQUIRE(codec->decrypt(message.data(), message.size()) == readings);
    },
    [] {
      return fuzz::seeds{host::write_layout(two_fields),
                         host::write_layout({{{"wide", 18, -INT64_MAX, INT64_MAX}}, 1})};
    });

const fuzz::target csv(
    "csv",
    [](std::string_view input) {
      const uint8_t choices = fuzz::take_byte(input);
      cli::options given;
      given.allow_rounding = (choices & 1) != 0;
      if ((choices & 2) != 0) given.sender = "meter";
      given.skip_missing = (choices & 4) != 0;
      if ((choices & 8) != 0) given.time = "time", given.period = 30;
      if ((choices & 16) != 0) given.where = {"meter=1"};
      if ((choices & 32) != 0) given.time_format = "%d/%m/%y %H:%M:%S.%f%z";
      if ((choices & 64) != 0) given.table.encoding = "windows-1251";
      given.table.row_names = (choices & 128) != 0;
      cli::input in = cli::input::from_memory("readings", std::string(input));
      cli::input tariff = cli::input::from_memory("weights", std::string(input));
      fuzz::accepts([&] {
        for (const auto& each : cli::read_weights(tariff)) FUZZ_REQUIRE(each.second != 0);
      });
      fuzz::accepts([&] {
        cli::reading_source rows(in, two_fields, given);
        for (cli::row_of_readings row; rows.next(row);) {
          FUZZ_REQUIRE(row.readings.size() == 2 && row.stamp.has_sender == given.sender.has_value());
          for (size_t i = 0; i < 2; ++i)
            FUZZ_REQUIRE(two_fields.fields()[i].min <= row.readings[i] &&
                         row.readings[i] <= two_fields.fields()[i].max);
        }
      });
    },
    [] {
      std::string utf16 = "0\xff\xfe";
      for (const char c : std::string("day\tnight\r\n1.5\t2\r\n")) utf16 += {c, '\0'};
      return fuzz::seeds{
          "\x1emeter,time,day,night\n=\"1\",2026-02-20T23:30:00.5+01:00,1,NA\n1,20260220T2400,1,2\n",
          "0day,night\n1.25,3\n-0.48200000000000004,+5\n",
          "1A title\n\n\"Night\";day\n1;2,5\n2;1e1\n",
          "2\xef\xbb\xbfmeter,day,night\n17, 3 ,\"0\"\n",
          "0round;weight\n7;2\n8;1,0\n",
          utf16};
    });

// text·10^decimals, if it is a number with a modest exponent. The C library decides what is one.
std::optional<mpq_class> exact_value(const std::string& text, unsigned decimals) {
  char* end = nullptr;
  (void)std::strtod(text.c_str(), &end);
  if (text.empty() || text.find_first_not_of("0123456789+-.eE") != text.npos || *end != '\0') return {};
  const size_t e = std::min(text.find_first_of("eE"), text.size()), point = std::min(text.find('.'), e);
  const long written = e == text.size() ? 0 : std::strtol(text.c_str() + e + 1, nullptr, 10);
  const long exponent =
      std::clamp(written, -20000L, 20000L) + long(decimals) - long(point < e ? e - point - 1 : 0);
  std::string digits;
  std::copy_if(text.begin(), text.begin() + long(e), std::back_inserter(digits),
               [](char c) { return c != '+' && c != '.'; });
  mpz_class scale;
  mpz_ui_pow_ui(scale.get_mpz_t(), 10, static_cast<unsigned long>(std::labs(exponent)));
  const mpq_class mantissa(mpz_class(digits, 10));
  return exponent < 0 ? mpq_class(mantissa / scale) : mpq_class(mantissa * scale);
}

const fuzz::target csv_numbers(
    "csv_numbers",
    [](std::string_view input) {
      const unsigned decimals = fuzz::take_byte(input) % 19U;
      const auto exact = exact_value(std::string(input), decimals);
      int64_t rounded = 0, strict = 0;
      const bool rounds =
          fuzz::accepts([&] { rounded = host::parse_fixed(input, decimals, host::rounding::nearest); });
      const bool passes = fuzz::accepts([&] { strict = host::parse_fixed(input, decimals); });
      if (!exact) return FUZZ_REQUIRE(!rounds && !passes);

      const mpz_class nearest = sgn(*exact) * mpz_class(abs(*exact) + mpq_class(1, 2));
      FUZZ_REQUIRE(rounds == (abs(nearest) <= INT64_MAX) && (!rounds || nearest == rounded));
      FUZZ_REQUIRE(passes || !rounds || *exact != nearest);
      if (!passes) return;
      FUZZ_REQUIRE(rounds && strict == rounded &&
                   abs(*exact - nearest) <= mpq_class(1, 1000));  // only noise is forgiven
      FUZZ_REQUIRE(host::parse_fixed(host::format_fixed(strict, decimals), decimals) == strict);
    },
    [] {
      return fuzz::seeds{"\3-1.25", "\3+.5e1", std::string("\3") + "0.48200000000000004",
                         "\1"
                         "922337203685477580.7"};
    });

// Gives each framed message a right checksum, so that the fuzzer gets past it.
void repair_checksums(std::string& file) {
  auto* at = reinterpret_cast<uint8_t*>(file.data());
  for (size_t left = file.size(); left > format::overhead;) {
    const size_t size = tinylimb::detail::get_big_endian<uint32_t>(at + format::at_size, 3);
    if (size <= format::overhead || size > left) return;
    const size_t covered = size - format::checksum_bytes;
    tinylimb::detail::put_big_endian(at + covered, tinylimb::detail::crc32(at, covered));
    at += size;
    left -= size;
  }
}

const host::layout small_fields({{"day", 1, -5, 9}, {"night", 0, 0, 7}}, 4);

const fuzz::target messages(
    "messages",
    [](std::string_view input) {
      static const host::message_codec codecs[] = {
          {keys()[0], small_fields}, {keys()[1], small_fields}, {keys()[2], small_fields}};
      const uint8_t choices = fuzz::take_byte(input);
      const size_t kind = choices / 8U % 3;
      std::string file(input);
      if ((choices & 2) == 0) repair_checksums(file);
      const metering::rounds allowed = (choices & 4) != 0 ? metering::rounds::any : metering::rounds::same;
      const auto source = host::message_source::memory(cli::bytes_of(file), file.size());
      host::message_sum sum(keys()[kind], allowed), at_once(keys()[kind], allowed);
      host::message_reader reader(source), again(source), skipping(source), sorted(source);
      int64_t count = 0;
      std::vector<uint8_t> before_refusal;
      bool refused = false;
      for (bool more = true; more;) {
        const bool taken = fuzz::accepts([&] {
          const auto message = reader.next();
          more = message.has_value();
          if (!more) return;
          sum.add(message->data, message->header.size);
          count += message->header.count;
        });
        if (!taken && !std::exchange(refused, true)) fuzz::accepts([&] { before_refusal = sum.message(); });
      }

      // Many at a time gives what one at a time does, unless only the first can see that a term is bad.
      const bool all_taken = fuzz::accepts([&] { at_once.add_all(again); });
      if (!refused) fuzz::accepts([&] { before_refusal = sum.message(); });
      if (!before_refusal.empty()) FUZZ_REQUIRE(all_taken != refused && at_once.message() == before_refusal);
      host::message_sum lenient(keys()[kind], allowed);
      uint64_t added = 0;
      fuzz::accepts(
          [&] { added = lenient.add_all(skipping, {1, std::nullopt, [](const host::refusal&) {}}); });
      if (added != 0) FUZZ_REQUIRE(!lenient.message().empty());  // nothing that it took has spoilt it

      // Sorted by round, they keep their counts.
      host::message_sums by_round(keys()[kind], {true});
      uint64_t counted = 0;
      if (fuzz::accepts([&] {
            added = by_round.add_all(sorted, {1, std::nullopt, [](const host::refusal&) {}});
            by_round.for_each([&](const std::vector<uint8_t>& each) {
              counted += tinylimb::detail::parse_message(each.data(), each.size()).count;
            });
          }))
        FUZZ_REQUIRE(added <= counted && counted <= 4 * added);
      if (count == 0) return;

      // A sum that took these terms has their count, and no total that so many readings cannot make.
      std::vector<uint8_t> total;
      if (!fuzz::accepts([&] { total = sum.message(); })) return;
      const metering::summary header = tinylimb::detail::parse_message(total.data(), total.size());
      FUZZ_REQUIRE(header.count == count && count <= header.max_count);
      fuzz::accepts([&] {
        const auto totals = codecs[kind].decrypt(total.data(), total.size());
        FUZZ_REQUIRE(count <= 4 && -5 * count <= totals[0] && totals[0] <= 9 * count && 0 <= totals[1] &&
                     totals[1] <= 7 * count);
      });
    },
    [] {
      fuzz::seeds made;
      for (const size_t scheme : {0U, 1U, 2U}) {
        const host::message_codec codec(keys()[scheme], small_fields);
        std::string file(1, char(8 * scheme));
        for (const uint64_t sender : {1U, 2U}) {
          file += cli::text_of(codec.encrypt({-3, 7}, {5, sender}));
          made.push_back(file);
        }
      }
      return made;
    });

}  // namespace
