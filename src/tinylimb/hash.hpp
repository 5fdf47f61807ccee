#include "../../include/tinylimb/hash.hpp"
