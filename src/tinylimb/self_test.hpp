#include "../../include/tinylimb/self_test.hpp"
