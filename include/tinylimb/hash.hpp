// Hashing: sha256, hash, hmac and hkdf.
#pragma once

#include "detail/sym/hmac.hpp"
#include "detail/sym/sha256.hpp"
