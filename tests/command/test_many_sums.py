"""add --each and --weights, and decrypt --origin, against totals worked out in the clear."""

import os
import random
import subprocess
from collections import Counter

import pytest
from command import BAD_USAGE, TINYLIMB, Message, attempt, refused, run, write
from test_roster import ROUND, Street, enrol

HEADER = "round,sender,group,count,kWh,Ångström\n"
WEIGHTS = {0: 1, 1: 6, 2: 37, 3: 64}


def rows(seed=1):
    """(round, sender, reading), shuffled, with some missing."""
    choose = random.Random(seed)
    every = [(at, sender, choose.randint(-2, 2000)) for at in WEIGHTS for sender in (9, 10, 2**63)]
    return choose.sample(every, len(every) - 2)


def encrypted(site, readings):
    table = "".join(f"{sender},{60 * at},{kwh},1\n" for at, sender, kwh in readings)
    times = ["--time", "at", "--period", 1, "--time-format", "%s"]
    return site.encrypt("meter,at,kWh,Ångström\n" + table, "--sender", "meter", *times)


def expected(readings, origin, weights=None):
    counts, totals = Counter(), Counter()
    for at, sender, kwh in readings:
        weight = weights[at] if weights else 1
        counts[origin(at, sender)] += weight
        totals[origin(at, sender)] += weight * kwh
    return HEADER + "".join(
        f"{at},{sender},,{count},{totals[at, sender]}.000,{count}.000\n"
        for (at, sender), count in sorted(counts.items())
    )


def tariff(folder, weights=WEIGHTS):
    return write(folder / "weights", "round,weight\n" + "".join(f"{at},{w}\n" for at, w in weights.items()))


@pytest.mark.parametrize(
    "options, origin",
    [
        (["--each", "round"], lambda at, _: (at, "")),
        (["--each", "sender", "--across-rounds"], lambda _, sender: ("", sender)),
        (["--each", "sender", "--each", "round"], lambda at, sender: (at, sender)),
    ],
)
def test_each(site, options, origin):
    sums = site.add(encrypted(site, rows()), *options)
    assert site.decrypt(sums, "--origin") == expected(rows(), origin)


def test_sums_go_on_in_place(paillier, tmp_path):
    total = write(tmp_path / "total", paillier.add(encrypted(paillier, rows()[:5]), "--each", "round"))
    late = encrypted(paillier, rows()[5:])
    run("add", paillier.public, "--each", "round", "-", total, "-o", total, stdin=late)
    assert paillier.decrypt(total.read_bytes(), "--origin") == expected(rows(), lambda at, _: (at, ""))


@pytest.mark.parametrize("each", [[], ["--each", "sender"]])
def test_weights(site, tmp_path, each):
    bills = site.add(encrypted(site, rows()), *each, "--across-rounds", "--weights", tariff(tmp_path))
    origin = (lambda _, sender: ("", sender)) if each else (lambda *_: ("", ""))
    assert site.decrypt(bills, "--origin") == expected(rows(), origin, WEIGHTS)
    assert {bill.flags & 2 for bill in Message.split(bills)} == {2}


def test_what_weights_refuse(paillier, tmp_path):
    def complaint(weights, messages, *options):
        adding = ["add", paillier.public, "--across-rounds", "--weights", tariff(tmp_path, weights)]
        return refused(*adding, *options, "-", stdin=messages)

    two = encrypted(paillier, [(0, 1, 1), (1, 1, 1)])
    assert "round 1 has no weight" in complaint({0: 1}, two, "--skip-bad")
    for weights in ({0: 500, 1: 501}, {0: 1001, 1: 1}, {0: 1, 1: 2**32 - 1}):
        assert "limit of 1000" in complaint(weights, two)
    assert "no one weight" in complaint({0: 1}, paillier.add(two, "--across-rounds"))
    for weight in (0, -1, 1.5, 2**32, "", "x"):
        assert "row 2, column 2" in complaint({0: weight}, two)
    assert "has a weight already" in complaint({0: 1, "0": 1}, two)
    assert "no weight below" in complaint({}, two)
    weights = tariff(tmp_path)
    adding = ["add", paillier.public, "--across-rounds", "--weights", weights, "-"]
    refused(*adding, "-o", weights, stdin=two, code=BAD_USAGE)


def test_a_bad_message_changes_no_sum(site):
    messages = encrypted(site, rows())
    first = Message.split(messages)[0]
    bad = {
        "another layout": first.packed(layout=1, round=9),
        "twice in round": first.packed(),
        "ciphertext": first.packed(body=b"\xff" * len(first.body), round=8),
        "several rounds": first.packed(flags=3, round=7),
    }
    for cause, message in bad.items():
        assert cause in refused("add", site.public, "--each", "round", "-", stdin=messages + message)
    stray, *others = bad.values()
    mixed = b"".join([stray, messages, *others])
    done = attempt("add", site.public, "--each", "round", "--skip-bad", "-", stdin=mixed)
    assert done.stderr.endswith(b"added 10, skipped 4\n")
    assert site.decrypt(done.stdout, "--origin") == expected(rows(), lambda at, _: (at, ""))


def test_options_that_cannot_work(paillier):
    adding = ["add", paillier.public, "-", "--each"]
    assert "no sender" in refused(*adding, "sender", stdin=paillier.encrypt())
    assert "another round" in refused(*adding, "sender", stdin=encrypted(paillier, rows()))
    for wrong in (["round", "--across-rounds"], ["group"], ["day"], ["sender", "--weights", "w"]):
        refused(*adding, *wrong, code=BAD_USAGE)


def test_one_sum_that_will_not_decrypt(site):
    sums = Message.split(site.add(encrypted(site, [(at, 5, 2000) for at in range(3)]), "--each", "round"))
    tripled = Message.split(site.add(encrypted(site, [(1, each, 2000) for each in range(3)])))[0]
    spoilt = sums[0].packed() + sums[1].packed(body=tripled.body) + sums[2].packed()
    decrypting = ["decrypt", site.key, "--layout", site.layout, "--origin"]
    assert "(round 1, sender 5); --skip-bad" in refused(*decrypting, "-", stdin=spoilt)
    done = attempt(*decrypting, "--skip-bad", "-", stdin=b"junk" + spoilt)
    assert done.returncode == 0 and done.stderr.endswith(b"decrypted 2, skipped 2\n")
    assert [row[:4] for row in done.stdout.decode().splitlines()[1:]] == ["0,5,", "2,5,"]
    refused(*decrypting, "--skip-bad", "-", stdin=sums[1].packed(body=tripled.body))


def test_memory_grows_with_the_sums(paillier, tmp_path):
    model = Message.split(encrypted(paillier, [(0, 0, 0)]))[0]

    def peak_kilobytes(rounds):
        with open(tmp_path / "in", "wb") as file:
            for at in range(rounds):
                file.write(
                    b"".join(model.packed(round=at, sender=each, max_count=rounds) for each in range(10))
                )
        adding = [TINYLIMB, "add", paillier.public, "--threads", "1", "--each", "sender", "--across-rounds"]
        timed = ["/usr/bin/time", "-f", "%M", *adding, tmp_path / "in", "-o", os.devnull]
        return int(subprocess.run(timed, capture_output=True, check=True).stderr)

    assert peak_kilobytes(11000) - peak_kilobytes(1000) < 600  # 6 bytes a message


def test_each_group(elgamal, tmp_path):
    street = Street.make(elgamal, tmp_path)
    north_1, north_2, south, child = street.encrypt()
    relayed = street.resealed(child, "pole", sender=4, count=1)
    total = tmp_path / "total"
    run(*street.adding("--each", "group", "-", "-o", total), stdin=south + north_1)
    again = street.adding(
        "--each", "group", "--sum", total, "--missing", tmp_path / "missing", "-o", total, "-"
    )
    assert "repeated" in refused(*again, stdin=south)
    run(*again, stdin=relayed)
    assert (tmp_path / "missing").read_text() == "12\n"
    run(*again, stdin=north_2)
    groups = f"{ROUND},,north,2,3.000,-1.000\n{ROUND},,south,2,12.000,0.500\n"
    assert elgamal.decrypt(total.read_bytes(), "--origin") == HEADER + groups

    whole = run(*street.adding("--sum", total))
    assert elgamal.decrypt(whole, "--origin") == HEADER + f"{ROUND},,,4,15.000,-0.500\n"
    assert "taken apart" in refused(*street.adding("--each", "group", "--sum", "-"), stdin=whole)


def test_names(elgamal, tmp_path):
    street = Street.make(elgamal, tmp_path)
    naming = ["--origin", "--roster", tmp_path / "roster"]
    sums = run(*street.adding("--each", "sender", "-"), stdin=b"".join(street.encrypt()[2::-2]))
    assert elgamal.decrypt(sums, *naming) == HEADER + "7,11,north,1,1.000,-1.000\n7,13,south,1,4.000,0.500\n"
    plain = elgamal.encrypt("meter,kWh,Ångström\n=b,1,0\n99,1,0\n", "--sender", "meter")
    assert elgamal.decrypt(plain, *naming) == HEADER + "0,'=b,south,1,1.000,0.000\n0,99,,1,1.000,0.000\n"


def test_a_relay_that_mixes_groups(elgamal, tmp_path):
    devices = "meter,feeder,relay\nhub,,\npole,,hub\na,north,pole\nb,south,hub\n"
    enrol(tmp_path, devices, "tag", "--group", "feeder", "--relay", "relay")
    assert "'hub' adds meters of two groups" in refused(
        *Street(elgamal, tmp_path).adding("--each", "group", "-")
    )
