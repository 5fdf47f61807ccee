// The metering probe, under an EC-ElGamal key with a point for each field.
#define PROBE_MULTI
#include "metering.cpp"  // NOLINT(bugprone-suspicious-include)
