#include "../../include/tinylimb/integer.hpp"
