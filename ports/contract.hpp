// All that a port sees of the library. The only header that knows the way there; installing rewrites it.
#pragma once

#include "../include/tinylimb/detail/core/portable.hpp"
#include "../include/tinylimb/detail/core/primes.hpp"
