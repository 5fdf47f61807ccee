// What a run measured, for people and for programs.
#pragma once

#include "machine.hpp"

namespace sim {

std::string summary(const machine& run);
std::string profile_table(const machine& run);
std::string json_report(const machine& run);

}  // namespace sim
