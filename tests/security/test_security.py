"""Runs every check on every program of one scheme, which PROBE_SCHEME names."""

import functools
import importlib
import os

import checks
import pytest
from probe import ROUNDS, Chooser, Program

SCHEME = os.environ["PROBE_SCHEME"]
IS_FULL = "PROBE_FULL" in os.environ
PROGRAMS = [each for each in Program.all() if each.scheme == SCHEME and each.is_full == IS_FULL]


@functools.cache
def calls_of(bits, kind):
    return importlib.import_module(f"{SCHEME}_calls").calls(bits, Chooser(kind))


def on_host(program):
    """Valgrind follows every secret whatever its value, so one round shows all."""
    calls = calls_of(program.bits, ROUNDS[0])
    responses, _ = program.run(calls)
    script = checks.with_faults(calls, responses) + calls_of(program.bits, "highest")
    found = checks.host_divisions(program.image) if program.machine.startswith("valgrind") else []
    found += checks.wrong_answers(calls, responses)
    return found + checks.wrong_answers(script, program.run(script)[0])


def in_constant_time(program, calls, responses, report):
    found = checks.forbidden_symbols(program.image) + checks.uneven_instructions(program)
    found += checks.wrong_answers(calls, responses)
    for kind in ROUNDS[1:] if IS_FULL else ROUNDS[1:3]:
        other_calls = calls_of(program.bits, kind)
        other_responses, other = program.run(other_calls)
        found += checks.wrong_answers(other_calls, other_responses) + checks.timing_leaks(
            calls, report, other
        )
    return found


def on_emulator(program):
    calls = calls_of(program.bits, ROUNDS[0])
    return in_constant_time(program, calls, *program.run(calls)) + checks.tables_in_ram(program)


def on_chip(program):
    calls = calls_of(program.bits, ROUNDS[0])
    responses, report = program.run(calls)
    found = in_constant_time(program, calls, responses, report)
    is_cortex = "cortex" in program.machine
    found += checks.constants_in_ram(program.image, 4 if is_cortex else 1)
    found += checks.secrets_on_the_stack(calls, report)
    found += checks.starved_watchdog(calls, report) + checks.long_masking(report)

    script = checks.with_faults(calls, responses, cancel_late=IS_FULL)
    interrupts = "unshared" not in program.name
    responses, troubled = program.run(script, interrupts)
    assert not interrupts or troubled.interrupts > troubled.cycles // 3000
    found += checks.wrong_answers(script, responses)
    found += checks.secrets_on_the_stack(script, troubled, 16 if is_cortex else 0)  # r0 to r3
    found += checks.long_masking(troubled)
    gap = max(region.watchdog_gap for region in report.regions)
    print(f"{program.name}: longest watchdog gap {gap}, longest masked {troubled.longest_masked} cycles")
    return found


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.name)
def test_program(program):
    found = (on_chip if program.is_chip else on_emulator if program.is_emulated else on_host)(program)
    assert not found, "\n".join(dict.fromkeys(found))
