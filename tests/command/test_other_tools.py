"""Keys and ciphertexts to and from python-paillier, javallier and OpenSSL."""

import json
import math
import os
import subprocess

import phe
import pytest
from command import BAD_USAGE, TOTALS, Site, from_base64, refused, run, to_base64, write


def tool(*arguments):
    return subprocess.run(list(map(str, arguments)), capture_output=True, check=True).stdout


def phe_key(site):
    p, q = site.primes()
    return phe.PaillierPrivateKey(phe.PaillierPublicKey(p * q), p, q)


def phe_file(number):
    return json.dumps({"v": str(number.ciphertext()), "e": number.exponent}).encode()


def phe_number(key, text):
    members = json.loads(text)
    return phe.EncryptedNumber(key.public_key, int(members["v"]), members["e"])


def decrypted(site, text):
    return run("decrypt", site.key, "-", stdin=text).decode().removesuffix("\n")


def test_pheutil_takes_our_key_and_ciphertexts(fast, tmp_path):
    ours, theirs, total = (tmp_path / name for name in ["ours", "theirs", "total"])
    run("encrypt", fast.public, "--format", "phe", "--value=-2.25", "-o", ours)
    tool("pheutil", "encrypt", "--output", theirs, fast.public, "0.1")
    assert tool("pheutil", "decrypt", fast.key, ours).strip() == b"-2.25"
    assert run("decrypt", fast.key, theirs) == b"0.1\n"
    run("add", fast.public, ours, theirs, "-o", total)
    assert tool("pheutil", "decrypt", fast.key, total).strip() == b"-2.15"


def test_long_numbers_need_no_quotes(paillier):
    number = json.loads(run("encrypt", paillier.public, "--format", "phe", "--value=2.5"))
    unquoted = json.dumps({**number, "v": int(number["v"]), "note": 10**600})
    assert run("decrypt", paillier.key, "-", stdin=unquoted.encode()) == b"2.5\n"


def test_we_take_the_key_of_pheutil(paillier, tmp_path):
    site = Site(tmp_path / "key", tmp_path / "public", paillier.layout)
    tool("pheutil", "genpkey", "--keysize", 1024, site.key)
    tool("pheutil", "extract", site.key, site.public)
    assert site.decrypt(site.add(site.encrypt())) == TOTALS
    assert json.loads(run("pubkey", site.key))["n"] == json.loads(site.public.read_text())["n"]


@pytest.mark.parametrize(
    "text", ["0", "-7", "0.1", "-123456789.123456789012", "1" + "0" * 40 + "1", "0." + "0" * 40 + "3"]
)
def test_our_numbers(paillier, text):
    ciphertext = run("encrypt", paillier.public, "--format", "phe", f"--value={text}")
    key = phe_key(paillier)
    assert key.decrypt(phe_number(key, ciphertext)) == (float(text) if "." in text else int(text))
    assert decrypted(paillier, ciphertext) == text


@pytest.mark.parametrize("value", [0, -5, 2**200 + 1, 0.1, -1 / 3, 1e-30, 2.0**80, 123456789.123])
def test_their_numbers(paillier, value):
    text = decrypted(paillier, phe_file(phe_key(paillier).public_key.encrypt(value)))
    assert type(value)(text) == value


def test_any_exponent(paillier):
    public = phe_key(paillier).public_key
    for exponent, text in [(300, str(-3 * 16**300)), (1, "-48"), (-1, "-0.1875"), (-2, "-0.01171875")]:
        number = phe.EncryptedNumber(public, public.raw_encrypt(public.n - 3), exponent)
        assert decrypted(paillier, phe_file(number)) == text
    chosen = run("encrypt", paillier.public, "--format", "phe", "--value=5", "--exponent=-32")
    assert (json.loads(chosen)["e"], decrypted(paillier, chosen)) == (-32, "5")
    refused("encrypt", paillier.public, "--format", "phe", "--value=0.1", "--exponent=-1", code=BAD_USAGE)


def test_many_files_with_mixed_exponents(paillier, tmp_path):
    key = phe_key(paillier)
    values = [i * [1, -0.25, 2.0**-20, 2.0**10][i % 4] for i in range(200)]
    files = [
        write(tmp_path / str(i), phe_file(key.public_key.encrypt(value))) for i, value in enumerate(values)
    ]
    total = run("add", paillier.public, *files)
    assert key.decrypt(phe_number(key, total)) == float(decrypted(paillier, total)) == math.fsum(values)


def test_overflow_is_refused(paillier, tmp_path):
    public = phe_key(paillier).public_key
    for mantissa, text in [(public.max_int, public.max_int), (public.n - public.max_int, -public.max_int)]:
        assert decrypted(
            paillier, phe_file(phe.EncryptedNumber(public, public.raw_encrypt(mantissa)))
        ) == str(text)
    for mantissa in [public.max_int + 1, public.n - public.max_int - 1]:
        number = phe_file(phe.EncryptedNumber(public, public.raw_encrypt(mantissa)))
        assert "overflow" in refused("decrypt", paillier.key, "-", stdin=number)
    assert "too large" in refused(
        "encrypt", paillier.public, "--format", "phe", f"--value={public.max_int + 1}"
    )
    far_apart = [write(tmp_path / str(value), phe_file(public.encrypt(value))) for value in [5, 1e-140]]
    assert "exponent" in refused("add", paillier.public, *far_apart)
    for value in [0, public.nsquare]:
        bad = write(tmp_path / "bad", json.dumps({"v": str(value), "e": 0}))
        assert "bad: the ciphertext is out of range" in refused("add", paillier.public, far_apart[0], bad)


def test_a_key_of_javallier(paillier, tmp_path):
    p, q = paillier.primes()
    totient = (p - 1) * (q - 1)
    public = {"kty": "DAJ", "alg": "PAI-GN1", "n": to_base64(p * q, b"\0")}
    private = {
        "kty": "DAJ",
        "pub": public,
        "mu": to_base64(pow(totient, -1, p * q)),
        "lambda": to_base64(totient, b"\0"),
    }
    site = Site(write(tmp_path / "key", json.dumps(private)), paillier.public, paillier.layout)
    assert site.decrypt(site.add(site.encrypt())) == TOTALS
    wrong = private | {"lambda": to_base64(totient + 2)}
    assert "lambda" in refused("pubkey", "-", stdin=json.dumps(wrong).encode())


def test_a_general_generator(paillier, tmp_path):
    p, q = paillier.primes()
    n, order = p * q, math.lcm(p - 1, q - 1)
    g = pow(3, 1001, n * n)
    public = {"kty": "DAJ", "alg": "PAI-G", "n": to_base64(n), "g": to_base64(g)}
    private = {"kty": "DAJ", "pub": public, "p": to_base64(p), "q": to_base64(q)}
    site = Site(write(tmp_path / "key", json.dumps(private)), tmp_path / "public", paillier.layout)
    run("pubkey", site.key, "-o", site.public)
    assert public.items() <= json.loads(site.public.read_text()).items()

    ours = int(json.loads(run("encrypt", site.public, "--format", "phe", "--value=42"))["v"])
    assert (pow(ours, order, n * n) // n) * pow(pow(g, order, n * n) // n, -1, n) % n == 42
    assert (
        decrypted(
            site, json.dumps({"v": str(pow(g, 43, n * n) * pow(7, n, n * n) % (n * n)), "e": 0}).encode()
        )
        == "43"
    )
    assert site.decrypt(site.add(site.encrypt())) == TOTALS
    assert "another key" in refused("add", paillier.public, "-", stdin=site.encrypt())
    assert "general g" in refused("header", site.public, "--name", "key")
    assert "'g'" in refused("pubkey", "-", stdin=json.dumps(public | {"alg": "PAI-GN1"}).encode())


def test_broken_paillier_keys(fast):
    key = json.loads(fast.key.read_text())
    n = from_base64(key["pub"]["n"])
    for broken in [
        key | {"p": key["q"]},
        key | {"p": to_base64(1), "q": to_base64(n)},
        key | {"p": "not base64!"},
        key | {"kty": "RSA"},
        key | {"pub": key["pub"] | {"hs": to_base64(n + 2)}},
        key["pub"] | {"n": to_base64(n + 1)},
        key["pub"] | {"n": to_base64(15)},
        key["pub"] | {"hs": to_base64(1)},
        key["pub"] | {"alg": "PAI-X"},
    ]:
        assert key["q"] not in refused("pubkey", "-", stdin=json.dumps(broken).encode())


@pytest.mark.parametrize(
    "kind", ["rsa --bits 1025", "ec", "elgamal --curve secp160r1", "ec --curve secp521r1"]
)
def test_openssl_takes_our_keys(tmp_path, kind):
    key = tmp_path / "key"
    run("keygen", *kind.split(), "--allow-weak", "-o", key)
    assert b"Key is valid" in tool("openssl", "pkey", "-check", "-noout", "-in", key)
    assert run("pubkey", key) == tool("openssl", "pkey", "-pubout", "-in", key)


def test_we_take_the_keys_of_openssl(paillier, tmp_path):
    site = Site(tmp_path / "key", tmp_path / "public", paillier.layout)
    tool("openssl", "ecparam", "-genkey", "-name", "prime256v1", "-out", site.key)
    tool(
        "openssl",
        "ec",
        "-in",
        site.key,
        "-pubout",
        "-conv_form",
        "compressed",
        "-outform",
        "DER",
        "-out",
        site.public,
    )
    assert site.decrypt(site.add(site.encrypt())) == TOTALS
    locked = tool("openssl", "pkey", "-in", site.key, "-aes128", "-passout", "pass:example")
    assert "openssl" in refused("pubkey", "-", stdin=locked)
    rsa = tool(
        "openssl", "genpkey", "-algorithm", "RSA", "-pkeyopt", "rsa_keygen_bits:1024", "-outform", "DER"
    )
    assert run("inspect", "-", stdin=rsa) == b"private key: RSA, 1024 bits\n"
    assert "cannot add" in refused("add", "-", site.key, stdin=rsa)


def test_headers_compile_and_keep_secrets_out(fast, elgamal, tmp_path):
    rsa = tmp_path / "rsa.key"
    run("keygen", "rsa", "--bits", 1024, "--allow-weak", "-o", rsa)
    for name, key, layout in [
        ("fast", fast.key, fast.layout),
        ("curve", elgamal.key, elgamal.layout),
        ("rsa", rsa, None),
    ]:
        options = ["--table-bytes", 2048, *(["--layout", layout] if layout else [])]
        public = run("header", key, "--name", name, *options)
        assert public == run("header", "-", "--name", name, *options, stdin=run("pubkey", key))
        write(tmp_path / f"{name}.hpp", public + f"static {name}_workspace {name}_scratch;\n".encode())
        secret = tmp_path / f"{name}_secret.hpp"
        run("header", key, "--name", f"{name}_secret", "--private", *options, "-o", secret)
        assert secret.stat().st_mode & 0o777 == 0o600
    source = write(tmp_path / "all.cpp", "".join(f'#include "{path}"\n' for path in tmp_path.glob("*.hpp")))
    tool(
        "c++",
        "-std=c++11",
        "-fsyntax-only",
        "-I",
        os.environ["TINYLIMB_SOURCE"] + "/include",
        source,
    )
    assert "private key" in refused("header", fast.public, "--name", "key", "--private")
