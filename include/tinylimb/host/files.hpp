// Every file that the command reads and writes, to and from memory. See docs/api/files.md.
#pragma once

#include "../detail/host/keys/any_key.hpp"
#include "metering.hpp"
