// Private metering on a server: host::layout, host::message_codec and host::message_sum, with keys that are
// read at run time. See docs/api/metering.md.
#pragma once

#include "../detail/host/aggregate/codec.hpp"
#include "../detail/host/aggregate/elgamal_adapter.hpp"
#include "../detail/host/aggregate/paillier_adapter.hpp"
#include "../detail/host/aggregate/sender.hpp"
#include "../detail/host/aggregate/sum.hpp"
#include "../detail/host/aggregate/sums.hpp"
#include "../metering.hpp"
