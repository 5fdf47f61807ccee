#include "../../include/tinylimb/authenticated.hpp"
