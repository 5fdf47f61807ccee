#include "../../include/tinylimb/paillier.hpp"
