#include "../../include/tinylimb/rsa.hpp"
