#include "../../include/tinylimb/random.hpp"
