// The commands, and all that the command line can tell them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tinylimb::cli {

/// What the user says of a CSV file. Each is 0 if it is to be worked out from the start of the file.
struct table_options {
  char separator = 0;
  char decimal_mark = 0;
  uint64_t header_row = 0;
  std::optional<std::string> encoding;
  bool row_names = false;
};

struct options {
  std::string key;
  std::string layout;
  std::string file;
  std::vector<std::string> files;
  std::string output;
  unsigned threads = 1;
  table_options table;

  // keygen
  std::string scheme;
  std::optional<unsigned> bits;
  std::optional<std::string> curve;
  std::optional<unsigned> fields;
  bool fast = false;
  bool subgroup = false;
  bool allow_weak = false;

  // layout
  std::vector<std::string> skip, take;
  unsigned decimals = 0;
  std::string min, max;
  uint32_t max_count = 0;

  // header
  std::string name;
  std::optional<size_t> table_bytes;  // also decrypt
  bool with_private = false;
  bool has_cache = false;

  // encrypt and add
  std::optional<uint32_t> round;
  std::optional<std::string> sender;
  std::vector<std::string> where;
  std::optional<std::string> time, time_format;
  uint32_t period = 0;  // in minutes
  bool skip_missing = false;
  bool no_totals_row = false;
  bool allow_rounding = false;
  std::string format = "message";
  std::optional<std::string> value;
  std::optional<int> exponent;
  bool across_rounds = false;
  std::vector<std::string> each;
  std::string weights;
  bool skip_bad = false;  // also decrypt
  bool origin = false;

  // enrol, and authenticated messages
  std::string auth, roster, devices, missing;
  std::optional<std::string> group, relay, public_key;  // columns
  std::vector<std::string> sums;

  // split and approve
  unsigned trustees = 0, quorum = 0;
  uint32_t min_count = 0;
  std::string journal;
};

/// An option's number, in units of its last decimal; a usage_error if it is none.
int64_t parse_option(const std::string& name, const std::string& written, unsigned decimals);

void run_keygen(const options& given);
void run_pubkey(const options& given);
void run_layout(const options& given);
void run_header(const options& given);
void run_seed(const options& given);
void run_enrol(const options& given);
void run_encrypt(const options& given);
void run_add(const options& given);
void run_decrypt(const options& given);
void run_split(const options& given);
void run_approve(const options& given);
void run_combine(const options& given);
void run_inspect(const options& given);

}  // namespace tinylimb::cli
