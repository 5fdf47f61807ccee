import metering_calls


def calls(bits, choose):
    return metering_calls.calls(bits, choose, metering_calls.KEYS / "multi", nonces=1)
