#include "../../include/tinylimb/signed_integer.hpp"
