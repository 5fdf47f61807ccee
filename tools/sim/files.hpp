// Whole files. The path "-" is standard input or output.
#pragma once

#include <fstream>
#include <iostream>
#include <iterator>
#include <stdexcept>
#include <string>

namespace sim {

inline std::string read_file(const std::string& path) {
  std::ifstream file;
  if (path != "-") file.open(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  return {std::istreambuf_iterator<char>(path == "-" ? std::cin : file), {}};
}

inline void write_file(const std::string& path, const std::string& bytes) {
  std::ofstream file;
  if (path != "-") file.open(path, std::ios::binary);
  if (!((path == "-" ? std::cout : file) << bytes << std::flush))
    throw std::runtime_error("cannot write " + path);
}

}  // namespace sim
