// Authenticated metering on a server: host::roster, host::enrol, host::device and host::roster_sum. See
// docs/api/authenticated.md.
#pragma once

#include "../detail/host/aggregate/enrolment.hpp"
#include "../detail/host/aggregate/roster_sum.hpp"
#include "../detail/host/aggregate/roster_sums.hpp"
#include "metering.hpp"
