#include "../../include/tinylimb/ecdh.hpp"
