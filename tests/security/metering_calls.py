import subprocess
from pathlib import Path

from curves_calls import CURVES
from probe import Call, encode
from simulator import build_folder

KEYS = Path(__file__).with_name("keys")


def calls(bits, choose, keys=KEYS, nonces=2):
    (key,) = keys.glob(f"*_{bits}.key")
    readings = [choose.number(-32768, 32767), choose.pick(choose.number(1, 32767), 0, -1, 1)]
    arguments = b"".join(map(encode, readings))

    def randomness():
        if key.name.startswith("paillier"):
            return choose.draw(bits // 16)
        curve = CURVES[bits]
        return b"".join(
            choose.number(1, curve.order - 1).to_bytes(curve.baselen, "little") for _ in range(nonces)
        )

    def holds_the_readings(message):
        command = [build_folder() / "bin/tinylimb", "decrypt", key, "--layout", KEYS / "layout.json", "-"]
        row = subprocess.check_output(command, input=message).decode().split()[1]
        return row == f"1,{readings[0]},{readings[1]}"

    prepare = Call("prepare", arguments, random=randomness())
    return [
        Call("encrypt", arguments, holds_the_readings, randomness()),
        prepare,
        Call("encrypt_prepared", arguments, holds_the_readings, spends=prepare),
        Call("encrypt_prepared", arguments, lambda output: not any(output), status="blinder_not_ready"),
    ]
