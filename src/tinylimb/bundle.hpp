#include "../../include/tinylimb/bundle.hpp"
