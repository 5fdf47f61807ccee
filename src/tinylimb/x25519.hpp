#include "../../include/tinylimb/x25519.hpp"
