// Reads the "Name = value" files of NIST and OpenSSL from the folder that TINYLIMB_VECTORS names.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "catch.hpp"

namespace test {

inline std::vector<uint8_t> from_hex(std::string digits) {
  if (digits.size() % 2 != 0) digits.insert(0, "0");
  std::vector<uint8_t> data;
  for (size_t i = 0; i < digits.size(); i += 2) {
    data.push_back(static_cast<uint8_t>(std::stoul(digits.substr(i, 2), nullptr, 16)));
  }
  return data;
}

// The lines between two blank ones.
struct vector_record {
  std::string section;                             // the last run of [...] lines, joined
  std::multimap<std::string, std::string> fields;  // a name may repeat; the order is kept
  std::vector<std::string> other_lines;            // those with no "=", and PEM blocks

  bool has(const std::string& name) const { return fields.count(name) != 0; }

  const std::string& text(const std::string& name, size_t repeat = 0) const {
    if (fields.count(name) <= repeat) throw std::out_of_range("the record has no " + name);
    return std::next(fields.lower_bound(name), static_cast<std::ptrdiff_t>(repeat))->second;
  }

  std::vector<uint8_t> hex(const std::string& name, size_t repeat = 0) const {
    return from_hex(text(name, repeat));
  }
};

inline std::string trimmed(const std::string& text) {
  const size_t first = text.find_first_not_of(" \t\r");
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(" \t\r") + 1 - first);
}

// A file of vectors, and how many of its records must be tested.
struct vector_file {
  std::string path;
  size_t records;

  // If the folder is not set or the file is absent, the stream is not good and the case is skipped.
  std::ifstream open() const {
    const char* folder = std::getenv("TINYLIMB_VECTORS");
    std::ifstream file(folder != nullptr ? folder + ("/" + path) : "");
    if (!file) tinylimb::test::skip(path + " is absent");
    return file;
  }

  void require_tested(size_t tested) const {
    std::cout << path << ": " << tested << " records tested\n";
    INFO(path);
    CHECK(tested == records);
  }
};

inline std::vector<vector_record> read_records(std::istream& file) {
  std::vector<vector_record> records;
  std::string section;
  bool in_section = false, in_record = false, in_pem = false;
  for (std::string line; std::getline(file, line);) {
    line = trimmed(line);
    if (line.empty()) in_record = false;
    if (line.empty() || line[0] == '#') continue;
    if (line[0] == '[') {
      section = in_section ? section.append(line) : line;
      in_section = true;
      in_record = false;
      continue;
    }
    if (!in_record) records.push_back({section, {}, {}});
    in_section = false;
    in_record = true;
    if (line.rfind("-----", 0) == 0) in_pem = line.rfind("-----BEGIN", 0) == 0;
    const size_t equals = line.find('=');
    if (in_pem || equals == std::string::npos) {
      records.back().other_lines.push_back(line);
    } else {
      records.back().fields.emplace(trimmed(line.substr(0, equals)), trimmed(line.substr(equals + 1)));
    }
  }
  return records;
}

// `check` gets every record, and returns whether it tested that one.
template <class Check>
void check_vectors(const vector_file& vectors, Check check) {
  std::ifstream file = vectors.open();
  if (!file) return;
  size_t tested = 0;
  for (const vector_record& record : read_records(file)) {
    INFO(vectors.path << ' ' << record.section << ", after " << tested << " records");
    tested += check(record);
  }
  vectors.require_tested(tested);
}

}  // namespace test
