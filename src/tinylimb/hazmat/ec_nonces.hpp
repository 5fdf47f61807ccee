#include "../../../include/tinylimb/hazmat/ec_nonces.hpp"
