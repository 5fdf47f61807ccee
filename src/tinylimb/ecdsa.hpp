#include "../../include/tinylimb/ecdsa.hpp"
