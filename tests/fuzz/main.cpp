// Usage: tinylimb-fuzz TARGET CORPUS-FOLDER [LIBFUZZER-OPTION...]   adds the target's seeds, and fuzzes
//        tinylimb-fuzz TARGET FILE...                               repeats findings
#include <filesystem>
#include <fstream>

#include "fuzz.hpp"

namespace {

const fuzz::target* chosen;

void write_seeds(const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  int number = 0;
  for (const std::string& seed : chosen->make_seeds()) {
    std::ofstream(folder / ("seed-" + std::to_string(number++)), std::ios::binary) << seed;
  }
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  const auto& targets = fuzz::target::all();
  char**& words = *arguments;
  if (*count < 3 || targets.count(words[1]) == 0) {
    for (const auto& each : targets) std::puts(each.first.c_str());
    std::exit(*count == 1 ? 0 : 2);
  }
  chosen = targets.at(words[1]);
  if (!std::filesystem::is_regular_file(words[2])) write_seeds(words[2]);
  words[1] = words[0];
  ++words;
  --*count;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  chosen->run({reinterpret_cast<const char*>(data), size});
  return 0;
}
