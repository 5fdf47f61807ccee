// Hashing: sha256, hash, hmac, hkdf and aes_cmac.
#pragma once

#include "detail/sym/cmac.hpp"
#include "detail/sym/hmac.hpp"
#include "detail/sym/sha256.hpp"
