"""A long file goes through the batch calls, and each message still fares as it would alone."""

import pytest
from command import RANGE, Message, attempt, run, write

ROWS, FIELDS = 70, 40


@pytest.fixture
def wide(fast, tmp_path):
    """A site whose messages hold several ciphertexts, its rows, and their messages."""
    rows = [",".join(f"{row + field}.000" for field in range(FIELDS)) for row in range(ROWS)]
    csv = "\n".join([",".join(f"f{field}" for field in range(FIELDS)), *rows])
    site = fast.with_layout(tmp_path / "wide.json", csv, *RANGE, "--max-count", 10**9)
    return site, rows, Message.split(site.encrypt(csv))


def spoilt(site, message):
    """Its last ciphertext is zero."""
    p, q = site.primes()
    size = 16 * -(-(p * q).bit_length() // 64)
    assert len(message.body) > size
    return message.packed(body=message.body[:-size] + bytes(size))


@pytest.mark.parametrize("threads", [1, 2])
def test_decryption_keeps_the_order_and_names_the_first_bad_message(wide, tmp_path, threads):
    site, rows, messages = wide

    def decrypt(changes):
        data = b"".join(changes.get(i) or message.packed() for i, message in enumerate(messages))
        options = ["--layout", site.layout, "--threads", threads]
        return attempt("decrypt", site.key, *options, write(tmp_path / "day", data))

    assert decrypt({}).stdout.decode().splitlines()[1:] == [f"1,{row}" for row in rows]
    faults = [spoilt(site, messages[0]), messages[0].packed(layout=1), messages[0].packed()[:-1] + b"??"]
    for first, second in zip(faults, faults[1:] + faults[:1], strict=True):
        done = decrypt({10: first, 12: second})
        assert done.returncode == 1
        assert b"message 11," in done.stderr


def test_a_term_that_is_bad_in_its_last_place_adds_nothing(wide):
    site, _, messages = wide
    data = [message.packed() if i % 9 != 4 else spoilt(site, message) for i, message in enumerate(messages)]
    sound = b"".join(each for i, each in enumerate(data) if i % 9 != 4)
    skipping = attempt("add", site.public, "--skip-bad", "-", stdin=b"".join(data))
    assert skipping.stdout == run("add", site.public, "-", stdin=sound)
