#include "../../include/tinylimb/elgamal.hpp"
