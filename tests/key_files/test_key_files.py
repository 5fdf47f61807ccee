"""The PEM and DER reader and writer against the openssl command, both ways."""

import functools
import math
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

CONVERT = Path(os.environ["TINYLIMB_BUILD"]) / "bin/key_file_convert"
WTLS = "wap-wsg-idm-ecid-wtls"
CURVES = [
    *(
        f"secp{name}"
        for name in "112r1 112r2 128r1 128r2 160k1 160r1 160r2 192k1 224k1 224r1 256k1 384r1 521r1".split()
    ),
    *(f"prime{name}" for name in "192v1 192v2 192v3 239v1 239v2 239v3 256v1".split()),
    *(f"brainpoolP{bits}r1" for bits in (256, 384, 512)),
    f"{WTLS}8",
    f"{WTLS}9",
    *(f"sect{name}" for name in "113r1 113r2 131r1 131r2 163k1 163r1 163r2 193r1 193r2 239k1".split()),
    *(f"sect{bits}{kind}1" for bits in (233, 283, 409, 571) for kind in "kr"),
]


def run(command, data):
    return subprocess.run(command, input=data, capture_output=True, check=False)


def succeed(command, data):
    done = run(command, data)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def openssl(words, data=b""):
    return succeed(["openssl", *shlex.split(words)], data)


def ours(words, data=b""):
    return succeed([CONVERT, *words.split()], data)


def refusal(data, words="public pem standard"):
    done = run([CONVERT, *words.split()], data)
    assert (done.returncode, done.stdout) == (1, b"")
    return done.stderr.decode()


@functools.cache
def rsa_key(bits=1024, more=""):
    return openssl(f"genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:{bits} {more}")


@functools.cache
def ec_key(curve="prime256v1"):
    return openssl(f"genpkey -algorithm EC -pkeyopt ec_paramgen_curve:{curve}")


def element(tag, contents):
    size = len(contents)
    return bytes([tag, size] if size < 128 else [tag, 0x83, *size.to_bytes(3, "big")]) + contents


def sequence_of(*numbers):
    return element(
        0x30, b"".join(element(2, n.to_bytes(n.bit_length() // 8 + 1, "big", signed=True)) for n in numbers)
    )


def pkcs1_numbers(key):
    listing = openssl("asn1parse", openssl("rsa -traditional", key)).decode()
    return [int(digits, 16) for digits in re.findall(r"INTEGER +:(\w+)", listing)]


@pytest.mark.parametrize("bits", [1023, 1025, 2047, 2048])
def test_rsa_keys_are_read_in_every_form(bits):
    key = rsa_key(bits, "-pkeyopt rsa_keygen_pubexp:4294967291" if bits == 1025 else "")
    private, public = ours("private pem standard", key), openssl("pkey -pubout", key)
    assert b"Key is valid" in openssl("pkey -check -noout", private)
    for form in ["pkey", "pkey -text", "pkey -outform DER", "rsa -traditional", "rsa -outform DER"]:
        assert ours("private pem standard", openssl(form, key)) == private, form
    for form in [
        "pkey",
        "pkey -pubout",
        "pkey -pubout -outform DER",
        "rsa -RSAPublicKey_out",
        "rsa -RSAPublicKey_out -outform DER",
    ]:
        assert ours("public pem standard", openssl(form, key)) == public, form


def test_the_longest_rsa_key_passes_through():
    p, q, e = 2**8192 - 2439, 2**8192 + 897, 65537
    d = pow(e, -1, math.lcm(p - 1, q - 1))
    key = sequence_of(0, p * q, e, d, p, q, d % (p - 1), d % (q - 1), pow(q, -1, p))
    assert ours("private der traditional", key) == openssl("rsa -traditional -outform DER", key)


def test_ec_keys_are_read_in_every_form():
    key = ec_key("secp160r1")
    public = openssl("pkey -pubout", key)
    for encoding in ["PEM", "DER"]:
        for form in ["ec", "ec -no_public", "ec -conv_form compressed", "ec -conv_form hybrid"]:
            sec1 = openssl(f"{form} -outform {encoding}", key)
            assert ours("private pem standard", sec1) == key, form
            wrapped = openssl(f"pkcs8 -topk8 -nocrypt -outform {encoding}", openssl(form, key))
            assert ours("private pem standard", wrapped) == key, form
        for form in ["uncompressed", "compressed", "hybrid"]:
            assert (
                ours("public pem standard", openssl(f"ec -pubout -conv_form {form} -outform {encoding}", key))
                == public
            )


@pytest.mark.parametrize("curve", CURVES)
def test_every_curve_passes_both_ways(curve):
    theirs = openssl(f"ecparam -genkey -name {curve}")
    assert theirs.startswith(b"-----BEGIN EC PARAMETERS")
    assert ours("private pem standard", theirs) == openssl("pkey", theirs)
    assert b"Key is valid" in openssl("pkey -check -noout", ours(f"private pem standard ec {curve}"))


@pytest.mark.parametrize("made", ["rsa 1023", "rsa 2048", "ec secp521r1"])
def test_we_write_the_bytes_that_openssl_does(made):
    key = ours(f"private pem standard {made}")
    assert b"Key is valid" in openssl("pkey -check -noout", key)
    forms = {
        "private {} standard": "pkcs8 -topk8 -nocrypt",
        "private {} traditional": "rsa -traditional" if made.startswith("rsa") else "ec",
        "public {} standard": "pkey -pubout",
        "public {} traditional": "rsa -RSAPublicKey_out" if made.startswith("rsa") else "ec -pubout",
    }
    for our_form, their_form in forms.items():
        for encoding in ["pem", "der"]:
            assert ours(our_form.format(encoding), key) == openssl(f"{their_form} -outform {encoding}", key)


def test_text_is_read_as_people_save_it(tmp_path):
    key = ec_key()
    (tmp_path / "key").write_bytes(key)
    certificate = openssl(f"req -x509 -new -key {tmp_path}/key -subj /CN=test")
    public = openssl("pkey -pubout", key)
    for variant in [
        key.replace(b"\n", b"\r\n"),
        b"\xef\xbb\xbf" + key,
        key.rstrip(),
        b"0 notes before\n" + key + b"notes after\n",
        b"  " + key.replace(b"\n", b" \n\t"),
        key.replace(b"\n", b""),
        key.decode().encode("utf-16"),
        certificate + key,
        public + key + public,
    ]:
        assert ours("private pem standard", variant) == key
    assert "openssl x509" in refusal(certificate)
    assert "openssl x509" in refusal(openssl("x509 -outform DER", certificate))
    assert "openssl pkcs12" in refusal(openssl("pkcs12 -export -nocerts -passout pass:secret", key))


@pytest.mark.parametrize(
    ("source", "form", "cause"),
    [
        (rsa_key, "pkey -aes128 -passout pass:secret", "encrypted"),
        (rsa_key, "rsa -traditional -aes128 -passout pass:secret", "encrypted"),
        (ec_key, "pkcs8 -topk8 -passout pass:secret -outform DER", "encrypted"),
        (ec_key, "ec -param_enc explicit", "explicit curve parameters"),
        (ec_key, "pkey -ec_param_enc explicit", "explicit curve parameters"),
        (lambda: rsa_key(1024, "-pkeyopt rsa_keygen_primes:3"), "pkey", "three or more primes"),
        (lambda: openssl("genpkey -algorithm RSA-PSS -pkeyopt rsa_keygen_bits:1024"), "pkey", "RSA-PSS"),
    ],
)
def test_a_refusal_gives_a_command_that_works(source, form, cause, tmp_path):
    key = source()
    (tmp_path / "key").write_bytes(openssl(form, key))
    message = refusal((tmp_path / "key").read_bytes())
    assert cause in message
    advice = (
        re.search(r"`openssl (.*?)`", message)[1]
        .replace("-in KEY", f"-in {tmp_path}/key")
        .replace("-out PLAIN", "")
    )
    converted = openssl(advice + " -passin pass:secret")
    if cause == "RSA-PSS":
        assert openssl("rsa -modulus -noout -pubin", ours("public pem standard", converted)) == openssl(
            "rsa -modulus -noout", key
        )
    else:
        assert ours("public pem standard", converted) == openssl("pkey -pubout", key)


def test_other_files_are_refused_by_name():
    modulus = pkcs1_numbers(rsa_key())[1]
    cases = [
        (openssl("genpkey -algorithm ed25519"), "Ed25519"),
        (ec_key("brainpoolP256t1"), "curve 1.3.36.3.3.2.8.1.1.8 is not supported"),
        (openssl("ecparam -name prime256v1"), "'EC PARAMETERS' and no key"),
        (sequence_of(0, 23, 11, 4, 8, 7), "DSA"),
        (b"ssh-rsa AAAA", "ssh-keygen"),
        (b"", "empty"),
        (b"hello", "not a key"),
        (ec_key() + rsa_key(), "more than one key"),
        (ec_key() * 5, "more than one key"),
        (ec_key()[:-20], "no END line"),
        (ec_key() + b" " * 2**20, "1 MiB"),
        (openssl("pkey -outform DER", ec_key()) + b"\0", "bytes after"),
        (functools.reduce(lambda inner, _: element(0x30, inner), range(5000), b""), "damaged"),
        (sequence_of(2**16384 + 1, 3), "16385 bits"),
        (sequence_of(2**510 + 1, 3), "511 bits"),
        (sequence_of(modulus + 1, 3), "even"),
        (sequence_of(-modulus, 3), "negative"),
        (sequence_of(modulus, 2**32 + 3), "exponent"),
        (sequence_of(modulus, 1), "exponent"),
    ]
    for data, cause in cases:
        assert cause in refusal(data)
    assert "not a private key" in refusal(sequence_of(modulus, 3), "private pem standard")


def test_the_numbers_of_an_rsa_key_must_agree():
    good = pkcs1_numbers(rsa_key())
    for index, name in [(1, "n"), (3, "d"), (6, "dp"), (7, "dq"), (8, "qInv")]:
        bad = [number + 2 * (at == index) for at, number in enumerate(good)]
        assert f": {name} does not agree" in refusal(sequence_of(*bad))
    _, n, e, d, p, q, dp, dq, _ = good
    swapped = ours("private pem standard", sequence_of(0, n, e, d, q, p, dq, dp, pow(p, -1, q)))
    assert b"Key is valid" in openssl("pkey -check -noout", swapped)


@pytest.mark.parametrize("form", ["pkcs8 -topk8 -nocrypt -outform DER", "pkey -traditional"])
@pytest.mark.parametrize("source", [lambda: rsa_key(512), ec_key])
def test_damage_never_gives_another_key(source, form):
    outcomes = ours("damage", openssl(form, source())).splitlines()
    assert b"DIFFERENT" not in outcomes
    assert outcomes.count(b"same") < 20 < len(outcomes)
