// Every public header at once, for the linter.
#include "public_headers.hpp"
