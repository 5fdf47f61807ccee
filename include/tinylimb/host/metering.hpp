// Private metering on a server: host::layout, host::message_codec and host::message_sum, with keys that are
// read at run time. See docs/api/metering.md.
#pragma once

#include "../detail/host/aggregate/elgamal_cipher.hpp"
#include "../detail/host/aggregate/messages.hpp"
#include "../detail/host/aggregate/paillier_cipher.hpp"
#include "../metering.hpp"
