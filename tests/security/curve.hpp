// The curve of PROBE_BITS bits.
#pragma once

#include <tinylimb/curves.hpp>

#if PROBE_BITS == 160
using curve = tinylimb::legacy::secp160r1;
#elif PROBE_BITS == 192
using curve = tinylimb::legacy::secp192r1;
#elif PROBE_BITS == 256
using curve = tinylimb::p256;
#elif PROBE_BITS == 384
using curve = tinylimb::p384;
#else
using curve = tinylimb::p521;
#endif
