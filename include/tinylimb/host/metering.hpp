// Private metering on a server: host::layout, host::message_codec and host::message_sum, with keys that are
// read at run time. See docs/api/metering.md.
#pragma once

#include "../metering.hpp"
#include "metering/elgamal_cipher.hpp"
#include "metering/messages.hpp"
#include "metering/paillier_cipher.hpp"
