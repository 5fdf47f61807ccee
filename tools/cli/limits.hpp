// What the command refuses to read. docs/command-line.md lists these with the library's own limits.
#pragma once

#include <cstddef>

namespace tinylimb::cli::limits {

constexpr unsigned rsa_bits = 8192;
constexpr unsigned least_rsa_bits = 1024;

constexpr size_t csv_row_bytes = size_t{1} << 20;
constexpr size_t csv_columns = 16384;
/// The start of a CSV file, from which its header, separator and decimal mark are worked out.
constexpr size_t csv_sample_bytes = size_t{256} << 10;
constexpr size_t csv_sample_rows = 1000;

constexpr size_t weights = size_t{1} << 20;
/// A file of earlier sums, which is read whole.
constexpr size_t roster_sum_bytes = size_t{64} << 20;

constexpr size_t table_bytes = size_t{16} << 20;
constexpr unsigned threads = 1024;

}  // namespace tinylimb::cli::limits
