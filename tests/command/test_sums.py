"""Encrypting, adding and decrypting: the right total, or none."""

import base64
import json
import random
import resource
import struct
import zlib

import phe
import pytest
from command import BAD_USAGE, RANGE, READINGS, TOTALS, Message, Site, attempt, refused, run, write


def rows(count):
    return "meter,kWh,Ångström\n" + "".join(f"{i},{i}.001,-1\n" for i in range(count))


def test_sums_form_a_tree(site):
    first, second, third = (message.packed() for message in Message.split(site.encrypt()))
    assert site.decrypt(site.add(site.add(first + second) + site.add(third))) == TOTALS


@pytest.mark.parametrize("threads", [1, 5])
def test_rows_keep_their_order(fast, threads):
    messages = fast.encrypt(rows(1000), "--threads", threads)
    lines = fast.decrypt(messages, "--threads", threads).splitlines()[1:]
    assert lines == [f"1,{i}.001,-1.000" for i in range(1000)]
    total = fast.add(messages, "--threads", threads)
    assert fast.decrypt(total, "--threads", threads).endswith("\n1000,499501.000,-1000.000\n")


def test_a_message_is_what_the_formats_say(paillier):
    p, q = paillier.primes()
    message = Message.split(paillier.encrypt(READINGS, "--round", 7, "--sender", "meter"))[0]
    meaning = struct.pack(">Q", 1000)
    for name in [b"kWh", "Ångström".encode()]:
        meaning += struct.pack(">Q", len(name)) + name + struct.pack(">qqq", 3, -2000, 2000000)
    key_id = zlib.crc32((p * q).to_bytes(64, "big"))
    assert message == Message(1, 1, 1, key_id, zlib.crc32(meaning), 7, 11, 1, 1000, message.body)
    key = phe.PaillierPrivateKey(phe.PaillierPublicKey(p * q), p, q)
    bits = (2002000 * 1000).bit_length()
    assert key.raw_decrypt(int.from_bytes(message.body, "big")) == (482 + 2000) | (-1500 + 2000) << bits


def test_an_elgamal_message_names_its_curve_and_point(elgamal):
    point = base64.b64decode("".join(elgamal.public.read_text().splitlines()[1:-1]))[-40:]
    message = Message.split(elgamal.encrypt())[0]
    assert (message.scheme, message.key, len(message.body)) == (2, zlib.crc32(b"\6" + point), 2 * 42)


def test_extreme_readings_fill_several_ciphertexts(paillier, tmp_path):
    reach = (2**63 - 1) // 4
    header = ",".join(f"f{i}" for i in range(20)) + "\n"
    site = paillier.with_layout(
        tmp_path / "layout", header, "--min", -reach, "--max", reach, "--max-count", 4
    )
    generator = random.Random(1)
    values = [generator.choice([-reach, reach, reach, generator.randint(-reach, reach)]) for _ in range(20)]
    messages = site.encrypt(header + (",".join(map(str, values)) + "\n") * 4)
    assert len(Message.split(messages)[0].body) == 3 * 128  # seven fields of 64 bits in 511
    assert site.decrypt(site.add(messages)).split()[1] == ",".join(str(4 * value) for value in [1, *values])


def bad_terms(site, other_site, tmp_path):
    """Each is wrong beside the messages of READINGS in round 0, with their senders."""
    row = "meter,kWh,Ångström\n99,1,1\n"
    good = site.encrypt(row, "--sender", "meter")
    message = Message.split(good)[0]
    other_layout = site.with_layout(tmp_path / "other", row, "--skip", "meter", *RANGE, "--max-count", 999)
    return [
        ("truncated", good[:-7]),
        ("checksum", good[:50] + bytes([good[50] ^ 1]) + good[51:]),
        ("truncated", good[:6] + bytes([good[6] ^ 0x40]) + good[7:]),
        ("not a message", b"rubbish"),
        ("version 2", message.packed(version=2)),
        ("impossible", message.packed(count=0)),
        ("another key", other_site.encrypt(row)),
        ("another layout", other_layout.encrypt(row)),
        ("another round", site.encrypt(row, "--round", 1)),
        ("out of range", message.packed(body=b"\xff" * len(message.body))),
        ("ciphertexts", message.packed(body=message.body[1:])),
    ]


@pytest.mark.parametrize("scheme", ["fast", "elgamal"])
def test_a_bad_message_is_refused_or_skipped(request, scheme, paillier, tmp_path):
    site = request.getfixturevalue(scheme)
    good = site.encrypt(READINGS, "--sender", "meter")
    total = tmp_path / "total"
    for complaint, bad in bad_terms(site, paillier, tmp_path):
        text = refused("add", site.public, write(tmp_path / "in", good + bad), "-o", total)
        assert f"{tmp_path / 'in'}: message 4, at byte {len(good)}: " in text
        assert complaint in text
        assert not total.exists()
        for stream in [bad + good, good[: len(good) // 3] + bad + good[len(good) // 3 :]]:
            done = attempt("add", site.public, "--skip-bad", "-", stdin=stream)
            assert done.stderr.decode().endswith("added 3, skipped 1\n")
            assert (done.returncode, site.decrypt(done.stdout)) == (0, TOTALS)


def test_every_damaged_byte_is_noticed_without_the_key(paillier):
    message = Message.split(paillier.encrypt())[0].packed()
    for i in range(len(message)):
        refused("inspect", "-", stdin=message[:i] + bytes([message[i] ^ 0x10]) + message[i + 1 :])


def test_repeats_are_refused(site, tmp_path):
    anonymous = write(tmp_path / "anonymous", site.encrypt())
    assert "the same message" in refused("add", site.public, anonymous, anonymous)
    again = site.encrypt(READINGS, "--sender", "meter") + site.encrypt(READINGS, "--sender", "meter")
    assert "sender 11 is there twice in round 0" in refused("add", site.public, "-", stdin=again)
    assert site.decrypt(attempt("add", site.public, "--skip-bad", "-", stdin=again).stdout) == TOTALS


def test_a_repeat_is_found_among_many(fast):
    model = Message.split(fast.encrypt())[0]
    many = b"".join(model.packed(flags=1, sender=i << 20, max_count=99999) for i in [*range(30000), 12345])
    assert "message 30001," in refused("add", fast.public, "-", stdin=many)


def test_one_addition_too_many(fast):
    full = fast.add(fast.encrypt(rows(1000)))
    assert "message 2" in (text := refused("add", fast.public, "-", stdin=full + fast.encrypt(rows(1))))
    assert "one addition too many" in text


def test_a_bill_adds_across_rounds(site):
    rounds = b"".join(site.encrypt(rows(1), "--round", number, "--sender", "meter") for number in [6, 5, 7])
    bill = site.add(rounds, "--across-rounds")
    assert site.decrypt(bill).endswith("\n3,0.003,-3.000\n")
    assert run("inspect", "-", stdin=bill).endswith(b",5+,0,3,1000\n")
    assert "several rounds" in refused(
        "add", site.public, "-", stdin=site.encrypt(rows(1), "--round", 5) + bill
    )
    assert "another round: 6, not 5" in refused("add", site.public, "--round", 5, "-", stdin=rounds)


def test_an_empty_file_is_no_sum(paillier):
    assert "empty" in refused("add", paillier.public, "-")
    assert "no message" in refused("add", paillier.public, "--skip-bad", "-")


def test_decryption_refuses_what_no_readings_add_up_to(site):
    total = Message.split(site.add(site.encrypt("kWh,Ångström\n2000,0\n2000,0\n")))[0]
    assert "out of range" in refused(
        "decrypt", site.key, "--layout", site.layout, "-", stdin=total.packed(count=1)
    )


def test_decryption_refuses_forged_ciphertexts(paillier):
    p, q = paillier.primes()
    n = p * q
    message = Message.split(paillier.encrypt())[0]
    for forged in [0, p, n, n * n, 1 + (1 << 400) * n]:
        data = message.packed(body=forged.to_bytes(128, "big"))
        assert "out of range" in refused(
            "decrypt", paillier.key, "--layout", paillier.layout, "-", stdin=data
        )


def test_decryption_needs_the_right_key_and_layout(paillier, fast, tmp_path):
    data = paillier.encrypt()
    other = paillier.with_layout(tmp_path / "layout", READINGS, *RANGE, "--max-count", 1000)
    assert "another key" in refused("decrypt", fast.key, "--layout", paillier.layout, "-", stdin=data)
    assert "another layout" in refused("decrypt", paillier.key, "--layout", other.layout, "-", stdin=data)
    assert "private key" in refused("decrypt", paillier.public, "--layout", paillier.layout, "-", stdin=data)
    assert "--layout" in refused("decrypt", paillier.key, "-", stdin=data, code=BAD_USAGE)


def test_identifiers_cover_meaning_and_not_spelling(fast, tmp_path):
    layout = json.loads(fast.layout.read_text())
    layout["fields"][0].update(min="-2e0", note="edited")
    respelled = write(
        tmp_path / "layout", json.dumps(layout, sort_keys=True, ensure_ascii=False).encode("utf-16")
    )
    public = json.loads(fast.public.read_text())
    del public["hs"]
    bare = Site(fast.key, write(tmp_path / "public", json.dumps(public)), respelled)
    assert fast.decrypt(fast.add(bare.encrypt())) == TOTALS


def test_sums_that_elgamal_could_not_decrypt_are_refused_beforehand(elgamal, tmp_path):
    site = elgamal.with_layout(tmp_path / "layout", "kWh\n", "--min", 0, "--max", 2**38, "--max-count", 1024)
    assert "49 bits" in refused("encrypt", site.public, "--layout", site.layout, "-", stdin=b"kWh\n1\n")
    assert "49 bits" in refused("header", site.public, "--name", "key", "--layout", site.layout)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_ciphertext_that_shares_a_factor_with_n_displaces_nothing(paillier, threads):
    p, q = paillier.primes()
    good = paillier.encrypt(rows(900), "--sender", "meter")
    messages = Message.split(good)
    numbers = [p * q, p, 12345 * q, p * q * (p * q - 1), p * p]
    bad = [messages[200 * i].packed(body=c.to_bytes(128, "big")) for i, c in enumerate(numbers)]
    for forged in bad:
        text = refused("add", paillier.public, "--threads", threads, "-", stdin=good[168:] + forged)
        assert "message 900, " in text
        assert "out of range" in text
    stream = b"".join(bad) + good + good + bad[1]
    done = attempt("add", paillier.public, "--skip-bad", "--threads", threads, "-", stdin=stream)
    assert done.stderr.endswith(b"added 900, skipped 906\n")
    assert done.stdout == paillier.add(good)
    assert paillier.decrypt(done.stdout).endswith("\n900,404550.900,-900.000\n")


def test_a_python_paillier_ciphertext_that_shares_a_factor_is_refused(paillier):
    forged = json.dumps({"v": str(paillier.primes()[0]), "e": 0}).encode()
    assert "out of range" in refused("add", paillier.public, "-", stdin=forged)


def test_a_bad_last_ciphertext_leaves_no_trace_of_the_first(elgamal):
    good = elgamal.encrypt()
    message = Message.split(elgamal.encrypt())[0]
    bad = message.packed(body=message.body[:42] + b"\xff" * 42)
    assert attempt("add", elgamal.public, "--skip-bad", "-", stdin=bad + good).stdout == elgamal.add(good)


@pytest.mark.parametrize("count", [2, 998, 1000])
def test_a_sender_counts_once_in_a_round(site, count):
    boast = Message.split(site.encrypt(rows(1), "--sender", "meter"))[0].packed(count=count)
    assert "impossible" in refused("add", site.public, "-", stdin=boast)
    done = attempt("add", site.public, "--skip-bad", "-", stdin=boast + site.encrypt())
    assert site.decrypt(done.stdout) == TOTALS


def test_senders_chosen_against_a_fixed_hash_are_as_quick_as_others(fast):
    """These all fall in one place of a table that multiplies by the golden ratio three times."""
    inverse = pow(0x9E3779B97F4A7C15, -1, 2**64)

    def unscatter(x):
        for _ in range(3):
            x = (x - 1) * inverse % 2**64
            x ^= x >> 31 ^ x >> 62
        return x

    def scatter(x):
        for _ in range(3):
            x = ((x ^ x >> 31) * 0x9E3779B97F4A7C15 + 1) % 2**64
        return x

    def seconds(senders):
        stream = b"".join(model.packed(flags=1, sender=each, max_count=99999) for each in senders)
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        assert Message.split(fast.add(stream))[0].count == len(senders)
        return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before

    model = Message.split(fast.encrypt())[0]
    chosen = [unscatter(i) ^ scatter(0) for i in range(1, 40001)]
    assert seconds(chosen) < 3 * seconds(range(40000)) + 0.2


@pytest.mark.parametrize("stray", [b"{}", b'{"v": "5", "e": 0}', b"{ half a file", b""])
def test_a_stray_file_does_not_decide_what_is_added(paillier, tmp_path, stray):
    files = [write(tmp_path / "stray", stray), write(tmp_path / "messages", paillier.encrypt())]
    assert paillier.decrypt(attempt("add", paillier.public, "--skip-bad", *files).stdout) == TOTALS
    refused("add", paillier.public, *files)


@pytest.mark.parametrize("stray", [b"{}", b"junk", b"\x9dM"])
def test_nor_among_python_paillier_ciphertexts(paillier, tmp_path, stray):
    files = [write(tmp_path / "stray", stray)]
    for value in ["3", "4"]:
        files.append(
            write(tmp_path / value, run("encrypt", paillier.public, "--format=phe", "--value", value))
        )
    total = attempt("add", paillier.public, "--skip-bad", *files).stdout
    assert run("decrypt", paillier.key, "-", stdin=total) == b"7\n"
