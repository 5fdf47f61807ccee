#include "../../include/tinylimb/number_theory.hpp"
