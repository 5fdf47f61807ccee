// The named elliptic curves and your own, keys on them, and arithmetic on their points. See
// docs/api/curves.md.
#pragma once

#include "detail/ec/binary/named_curves.hpp"
#include "detail/ec/brainpool_curves.hpp"
#include "detail/ec/keys.hpp"
#include "detail/ec/legacy_curves.hpp"
#include "detail/ec/named_curves.hpp"
#include "detail/ec/point.hpp"
#include "detail/ec/raw_points.hpp"
