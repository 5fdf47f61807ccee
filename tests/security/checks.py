"""The promises of docs/security.md. Each check returns what it finds wrong."""

import re
import subprocess
from dataclasses import replace

LONGEST_WATCHDOG_GAP = 1_000_000
LONGEST_MASKED = 500
SECRET_RUN = 8  # bytes


def wrong_answers(calls, responses):
    found = []
    for call, response in zip(calls, responses, strict=True):
        if response.status != call.status:
            found.append(f"{call.operation} gave {response.status}, not {call.status} ({call.cancel_at=})")
        elif not (call.result(response.result) if callable(call.result) else call.result == response.result):
            found.append(f"{call.operation} gave {call.status} with the wrong result {response.result.hex()}")
        if not response.wiped:
            found.append(f"{call.operation} left the workspace unwiped")
    return found


def timing_leaks(calls, report, other):
    """Compares two rounds."""
    found = [
        f"{call.operation} took another path: {a.cycles} and {b.cycles} cycles"
        for call, a, b in zip(calls, report.regions, other.regions, strict=True)
        if (a.cycles, a.trace) != (b.cycles, b.trace)
    ]
    found += [
        f"{call.operation} read or wrote other addresses"
        for call, a, b in zip(calls, report.regions, other.regions, strict=True)
        if a.trace == b.trace and a.data_trace != b.data_trace
    ]
    places = report.addresses.keys() | other.addresses.keys()
    uneven = sorted(at for at in places if report.addresses.get(at) != other.addresses.get(at))
    return found + [f"  the rounds spent unequal time at {' '.join(uneven[:40])}"] if found else []


def runs_of(secret):
    """In both byte orders, and in 32-bit words of the other order; without those too plain to recognise."""
    words = b"".join(secret[at : at + 4][::-1] for at in range(0, len(secret), 4))
    runs = (form[at : at + SECRET_RUN] for form in (secret, secret[::-1], words) for at in range(len(secret)))
    return {run for run in runs if len(set(run)) >= SECRET_RUN - 1 and len(run) == SECRET_RUN}


def secrets_on_the_stack(calls, report, stacked_by_cpu=0):
    """No call may leave its own secrets behind, or those of an earlier one.

    A CPU may itself put `stacked_by_cpu` bytes of registers there, in a row, when it takes an interrupt.
    """
    found, runs = [], set()
    for call, region in zip(calls, report.regions, strict=True):
        runs = runs.union(*map(runs_of, [*call.secrets, call.random]))
        stack = region.dead_stack
        places = [len(stack) - at for at in range(len(stack)) if stack[at : at + SECRET_RUN] in runs]
        further = max(stacked_by_cpu - SECRET_RUN + 1, 0)
        places = [at for at in places if at - further in places]
        if places:
            found.append(f"{call.operation} left a secret {places[-1]} to {places[0]} bytes down the stack")
    return found


def starved_watchdog(calls, report):
    return [
        f"{call.operation} ran {region.watchdog_gap} cycles without calling back"
        for call, region in zip(calls, report.regions, strict=True)
        if region.watchdog_gap > LONGEST_WATCHDOG_GAP
    ]


def long_masking(report):
    masked = report.longest_masked
    return [f"interrupts were masked for {masked} cycles"] if masked > LONGEST_MASKED else []


def with_faults(calls, responses, cancel_late=True):
    """Precedes each good call by the same without randomness, and cancelled at its first or last tick."""
    script = []
    for call, response in zip(calls, responses, strict=True):
        ticks = {1, response.ticks if cancel_late else 1} if response.ticks else set()
        faults = [{"cancel_at": tick, "status": "cancelled"} for tick in ticks]
        faults += [{"random": b"", "status": "random_failed"}] if call.random else []
        for fault in faults if call.status == "ok" else []:
            script.append(replace(call, result=call.refusal, **fault))
            script += [call.spends] if call.spends else []
        script.append(call)
    return script


def forbidden_symbols(image):
    """The linker has dropped all that cannot be reached, so a helper that is present can be."""
    names = subprocess.check_output(["llvm-nm-19", "--format=just-symbols", image], text=True).split()
    helper = (
        r"__mspabi_(mpy|div|rem)|__(aeabi_)?(u|us|su)?[il]?(mul|div|mod)|malloc$|free$|_Zn[wa]|__cxa_guard"
    )
    return [f"{name} is linked" for name in names if re.match(helper, name)]


def uneven_instructions(program):
    """Those whose time varies on silicon, but not in a trace: division, and the M3's long products."""
    if program.machine == "qemu-riscv32":
        code = subprocess.check_output(
            ["riscv64-unknown-elf-objdump", "--disassemble", program.image], text=True
        )
        return [f"the program has a {name}" for name in re.findall(r"\t(divu?|remu?)\t", code)]
    if not program.machine.startswith("cortex"):
        return []
    uneven = r"[us]div|[us]m(?:ul|la)l" if program.machine == "cortex-m3" else "[us]div"
    code = subprocess.check_output(["arm-none-eabi-objdump", "--disassemble", program.image], text=True)
    return [f"the program has a {name}" for name in re.findall(rf"\t({uneven})\w*\t", code)]


def host_divisions(image):
    """Valgrind does not mind a secret operand of `div`, so there must be none at all."""
    code = subprocess.check_output(["llvm-objdump-19", "--disassemble", image], text=True)
    return [f"the program has a {name}" for name in re.findall(r"\t(i?div[bwlq]?)\t", code)]


def constants_in_ram(image, alignment=1):
    """Only the probe's own variables may have a first value, and the empty objects that name flash.

    Each of those may be padded to `alignment`.
    """
    sections = subprocess.check_output(["llvm-size-19", "-A", image], text=True)
    symbols = subprocess.check_output(["llvm-nm-19", "--print-size", "--radix=d", image], text=True)
    total = sum(map(int, re.findall(r"^\.data\s+(\d+)", sections, re.MULTILINE)))
    sizes = map(int, re.findall(r"(\d+) d _Z(?:N12_GLOBAL__N_1|L\d+fixture)", symbols))
    own = sum(size + -size % alignment for size in sizes)
    return [f"{total - own} bytes of constants are copied to RAM"] if total - own > 1 else []  # 1 pads


def tables_in_ram(program):
    """The ESP8266 copies .rodata into RAM. Only a curve's parameters may be there."""
    sections = subprocess.check_output(["llvm-size-19", "-A", program.image], text=True)
    size = sum(map(int, re.findall(r"^\.rodata\s+(\d+)", sections, re.MULTILINE)))
    return [f"{size} bytes of constants are in RAM"] if "esp8266" in program.name and size > 512 else []
