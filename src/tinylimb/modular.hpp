#include "../../include/tinylimb/modular.hpp"
