// The named elliptic curves, keys on them, and arithmetic on their points. See docs/api/curves.md.
#pragma once

#include "ec/keys.hpp"
#include "ec/legacy_curves.hpp"
#include "ec/named_curves.hpp"
#include "ec/point.hpp"
