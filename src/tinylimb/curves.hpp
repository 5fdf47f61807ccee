#include "../../include/tinylimb/curves.hpp"
