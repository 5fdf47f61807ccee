"""EC-ElGamal keys with a point for each field, against python-ecdsa and docs/formats/ec.md."""

import base64
import zlib

import pytest
from command import BAD_USAGE, RANGE, Message, Site, attempt, refused, run, write
from ecdsa import NIST256p, SECP112r2, VerifyingKey, der

G, ORDER = NIST256p.generator, NIST256p.order
ROWS = "a,b,c,d\n-2,0,0.001,2000\n1.5,-2,7,2000\n"


@pytest.fixture(scope="module")
def four(tmp_path_factory):
    site = Site.make(tmp_path_factory.mktemp("four"), "elgamal", "--fields", 4)
    return site.with_layout(site.layout, ROWS, *RANGE, "--max-count", 9)


def encoded(point, form="uncompressed", curve=NIST256p):
    return VerifyingKey.from_public_point(point, curve).to_string(form)


def key_file(points, version=1, curve=NIST256p):
    keys = der.encode_sequence(*(der.encode_octet_string(encoded(each, curve=curve)) for each in points))
    whole = der.encode_sequence(
        der.encode_integer(version), der.encode_constructed(0, curve.encoded_oid), keys
    )
    return der.topem(whole, "TINYLIMB ELGAMAL PUBLIC KEY")


def secrets_of(site):
    whole, _ = der.remove_sequence(base64.b64decode("".join(site.key.read_text().splitlines()[1:-1])))
    keys, _ = der.remove_sequence(der.remove_constructed(der.remove_integer(whole)[1])[2])
    secrets = []
    while keys:
        key, keys = der.remove_sequence(keys)
        secrets.append(int.from_bytes(der.remove_octet_string(der.remove_integer(key)[1])[0], "big"))
    return secrets


def test_a_message_is_one_nonce_and_a_point_for_each_field(four):
    secrets = secrets_of(four)
    assert len(set(secrets)) == 4
    assert der.unpem(four.public.read_bytes()) == der.unpem(key_file(G * d for d in secrets))
    first, second = Message.split(four.encrypt(ROWS))
    assert len(first.body) == 165
    assert first.body[:33] != second.body[:33]
    assert first.key == zlib.crc32(b"\x0d" + b"".join(encoded(G * d, "raw") for d in secrets))
    nonce = VerifyingKey.from_string(first.body[:33], NIST256p).pubkey.point
    expected = [nonce * d + G * m for d, m in zip(secrets, (0, 2000, 2001, 2002000), strict=True)]
    assert first.body[33:] == b"".join(encoded(each, "compressed") for each in expected)


def test_sums_open_and_a_bad_last_point_changes_nothing(four):
    totals = "count,a,b,c,d\n2,-0.500,-2.000,7.001,4000.000\n"
    assert four.totals(ROWS) == totals
    (bad, _) = Message.split(four.encrypt(ROWS))
    messages = four.encrypt(ROWS) + bad.packed(body=bad.body[:-33] + b"\2" + b"\xff" * 32)
    assert "message 3" in refused("add", four.public, "-", stdin=messages)
    assert four.decrypt(attempt("add", four.public, "--skip-bad", "-", stdin=messages).stdout) == totals


def test_a_layout_may_have_fewer_fields_than_the_key_but_no_more(four, tmp_path):
    fewer = four.with_layout(tmp_path / "two.json", "a,b\n", *RANGE, "--max-count", 9)
    assert len(fewer.encrypt("a,b\n1,2\n")) == 40 + 99
    assert fewer.totals("a,b\n1,2\n3,4\n") == "count,a,b\n2,4.000,6.000\n"
    more = four.with_layout(tmp_path / "five.json", "a,b,c,d,e\n", *RANGE, "--max-count", 9)
    for command in (["encrypt", "-"], ["header", "--name", "key"]):
        complaint = refused(command[0], four.public, "--layout", more.layout, *command[1:])
        assert "5 fields, and the key only 4" in complaint
    (message, _) = Message.split(four.encrypt(ROWS))
    assert "damaged" in refused("add", four.public, "-", stdin=message.packed(body=message.body + bytes(33)))


def test_a_chip_with_a_cache_gets_smaller_blocks(four):
    def teeth(*options):
        record = run("header", four.public, "--format", "binary", "--table-bytes", 40960, *options, "-o", "-")
        directory = record.index(b"\1\x0a\x20\0\x0d") + 8 + 4 * 64
        return record[directory + 3]

    assert teeth("--cache") < teeth()


def test_the_longest_key_serves(tmp_path):
    names, ones = ",".join(f"f{i}" for i in range(255)), ",".join(str(i % 7) for i in range(255))
    site = Site.make(tmp_path, "elgamal", "--fields", 255, "--curve", "secp112r1")
    site = site.with_layout(site.layout, names + "\n", "--min", 0, "--max", 6, "--max-count", 2)
    assert site.totals(f"{names}\n{ones}\n") == f"count,{names}\n1,{ones}\n"


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (key_file([G * 5, G * 6, G * 5]), "same point"),
        (key_file([G * 5, G * (ORDER - 5)]), "opposite"),
        (key_file([]), "no fields"),
        (key_file([G * 5] * 256), "limit of 255"),
        (key_file([G * 5], version=2), "version 2"),
        (key_file([SECP112r2.generator], curve=SECP112r2), "cofactor"),
        (key_file([G * 5]) + key_file([G * 6]), "more than one key"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_unsafe_and_damaged_keys_are_refused(tmp_path, contents, cause):
    assert cause in refused("pubkey", write(tmp_path / "key", contents))


def test_the_key_is_described_and_survives_utf_16(four, tmp_path):
    assert b"private key: EC-ElGamal on prime256v1, 4 fields" in run("inspect", four.key)
    wide = write(tmp_path / "wide", four.key.read_text().replace("\n", "\r\n").encode("utf-16"))
    assert run("pubkey", wide) == four.public.read_bytes()


@pytest.mark.parametrize(
    "options",
    ["ec --fields 2", "elgamal --fields 0", "elgamal --fields 256", "elgamal --fields 2 --curve secp112r2"],
)
def test_keygen_refuses(tmp_path, options):
    assert "--fields" in refused(
        "keygen", *options.split(), "--allow-weak", "-o", tmp_path / "k", code=BAD_USAGE
    )
