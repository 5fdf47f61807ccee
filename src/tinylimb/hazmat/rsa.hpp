#include "../../../include/tinylimb/hazmat/rsa.hpp"
