#include "../../include/tinylimb/metering.hpp"
