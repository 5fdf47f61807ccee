// Trustees for metering: host::approval opens only sums that it has added itself, host::journal allows one
// for each round and group, and host::combiner gives the totals. See docs/api/threshold.md.
#pragma once

#include "../detail/host/trustees/approval.hpp"
#include "../detail/host/trustees/combiner.hpp"
#include "roster.hpp"
#include "threshold.hpp"
