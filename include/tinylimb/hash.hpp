// Hashing: sha256, hash, hmac and hkdf.
#pragma once

#include "sym/hmac.hpp"
#include "sym/sha256.hpp"
