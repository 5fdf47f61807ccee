#include "../../include/tinylimb/policies.hpp"
