// For Arduino, which finds a library by a header at the top of src/ and looks nowhere else. The files in
// src/tinylimb/ forward to include/, so that generated key headers and the manual's samples work unchanged.
#pragma once

#include "tinylimb/authenticated.hpp"
#include "tinylimb/bundle.hpp"
#include "tinylimb/curves.hpp"
#include "tinylimb/ecdh.hpp"
#include "tinylimb/ecdsa.hpp"
#include "tinylimb/elgamal.hpp"
#include "tinylimb/hash.hpp"
#include "tinylimb/integer.hpp"
#include "tinylimb/metering.hpp"
#include "tinylimb/modular.hpp"
#include "tinylimb/number_theory.hpp"
#include "tinylimb/paillier.hpp"
#include "tinylimb/policies.hpp"
#include "tinylimb/random.hpp"
#include "tinylimb/rsa.hpp"
#include "tinylimb/self_test.hpp"
#include "tinylimb/signed_integer.hpp"
#include "tinylimb/x25519.hpp"
