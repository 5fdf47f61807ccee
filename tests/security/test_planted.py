"""Each check finds the flaw that planted.cpp has for it, and passes the same program without it."""

import checks
import pytest
from probe import Call, Program

PLANTED = [each for each in Program.all() if each.scheme == "planted"]
SECRET = bytes(range(1, 17))
on_chips = pytest.mark.parametrize(
    "program", [each for each in PLANTED if each.is_chip], ids=lambda p: p.name
)
traced = pytest.mark.parametrize(
    "program", [each for each in PLANTED if each.is_chip or each.is_emulated], ids=lambda p: p.name
)
on_host = pytest.mark.parametrize(
    "program", [each for each in PLANTED if each.machine.startswith("valgrind")], ids=lambda p: p.name
)


def run(program, operation, secret=SECRET, interrupts=False):
    calls = [Call(operation, secret, secrets=[secret])]
    return calls, *program.run(calls, interrupts)


@traced
def test_a_branch_of_even_timing_is_found(program):
    for operation, leaks in (("clean", False), ("branch", True)):
        calls, _, odd = run(program, operation)
        _, _, even = run(program, operation, bytes(16))
        assert odd.regions[0].cycles == even.regions[0].cycles
        assert bool(checks.timing_leaks(calls, odd, even)) == leaks


@traced
@pytest.mark.parametrize(
    ("operation", "leaks"), [("lookup", False), ("direct_lookup", True), ("index", True)]
)
def test_a_secret_address_is_found_where_there_is_a_cache(program, operation, leaks):
    calls, _, one = run(program, operation)
    _, _, other = run(program, operation, bytes(16))
    assert one.regions[0].trace == other.regions[0].trace
    has_cache = program.machine.startswith(("cortex", "msp430fr", "qemu")) or "cached" in program.name
    assert bool(checks.timing_leaks(calls, one, other)) == (leaks and has_cache)


@on_chips
@pytest.mark.parametrize(
    ("operation", "check"),
    [
        ("residue", lambda calls, _, report: checks.secrets_on_the_stack(calls, report)),
        ("unwiped", lambda calls, responses, _: checks.wrong_answers(calls, responses)),
        ("slow", lambda calls, _, report: checks.starved_watchdog(calls, report)),
        ("masking", lambda _, __, report: checks.long_masking(report)),
    ],
)
def test_flaw_is_found(program, operation, check):
    assert check(*run(program, operation))
    assert not check(*run(program, "clean"))


@traced
def test_helpers_and_tables_are_found(program):
    assert checks.forbidden_symbols(program.image) + checks.uneven_instructions(program)
    assert checks.constants_in_ram(program.image)


def test_misuse_of_the_esp8266s_memory_is_found():
    (program,) = (each for each in PLANTED if "esp8266" in each.name)
    assert checks.tables_in_ram(program)
    with pytest.raises(AssertionError, match="narrow read of flash"):
        run(program, "narrow_read")


def test_an_unguarded_multiplier_is_found():
    (program,) = (each for each in PLANTED if each.machine == "msp430f1611")
    assert not checks.wrong_answers(*run(program, "multiplier")[:2])
    assert checks.wrong_answers(*run(program, "multiplier", interrupts=True)[:2])


@on_host
@pytest.mark.parametrize(
    ("operation", "message"), [("branch", "Conditional jump"), ("index", "Use of uninit")]
)
def test_valgrind_finds_the_leak(program, operation, message):
    run(program, "clean")
    with pytest.raises(AssertionError, match=message):
        run(program, operation)


@on_host
def test_a_division_is_found(program):
    assert checks.host_divisions(program.image)
