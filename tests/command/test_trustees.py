"""split, approve and combine, against an independent checker, and each way of cheating them."""

import dataclasses
import fcntl
import hashlib
import itertools
import json
import shutil
import stat
import struct
import subprocess
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from authenticated import Device, Sealed, context_of
from command import BAD_USAGE, SYSTEM, TINYLIMB, Message, Site, attempt, refused, run, to_base64, write
from trustee_checker import Committee, Part, decoded, number, pieces

ROUND = 7
ROWS = "meter,kWh,Ångström\n" + "".join(f"m{i},{2**i},-0.00{i}\n" for i in range(7))
TOTALS = b"count,kWh,\xc3\x85ngstr\xc3\xb6m\n7,127.000,-0.021\n"
STORED = [127_000 + 7 * 2000, -21 + 7 * 2000]  # the totals, less 7 times the layout's least
KEYS = {
    "paillier": ["paillier", "--bits", 512],
    "fast": ["paillier", "--bits", 521, "--fast"],
    "subgroup": ["paillier", "--subgroup"],
    "pairs": ["elgamal", "--curve", "secp160r1"],
    "multi": ["elgamal", "--fields", 3],
    "widest": ["elgamal", "--curve", "P-521"],
}


@dataclasses.dataclass
class Town:
    """Seven meters, of which the last is under a relay, and their trustees."""

    site: Site
    folder: Path

    @classmethod
    def make(cls, site, folder, trustees=5, quorum=3, groups="       "):
        rows = "".join(f"m{i},{group.strip()},{'pole' * (i == 6)}\n" for i, group in enumerate(groups))
        options = ["--sender", "meter", "--group", "group", "--relay", "relay", "--auth", "signature"]
        csv = f"meter,group,relay\n{rows}pole,,\n".encode()
        run("enrol", "-", *options, "--devices", folder / "devices", "-o", folder / "roster", stdin=csv)
        run("split", site.key, "--trustees", trustees, "--quorum", quorum, "--min-count", 3, "-o", folder)
        return cls(dataclasses.replace(site, public=folder / "committee.json"), folder)

    def encrypt(self, in_round=ROUND, devices="devices", csv=ROWS):
        options = ["--sender", "meter", "--devices", self.folder / devices, "--round", in_round]
        return [data for _, data in Sealed.split(self.site.encrypt(csv, *options))]

    def approving(self, trustee, *options, in_round=ROUND, journal=None, roster="roster"):
        known = ["--layout", self.site.layout, "--roster", self.folder / roster, "--round", in_round]
        journal = self.folder / f"{journal or trustee}.journal"
        return ["approve", self.folder / f"{trustee}.share", *known, "--journal", journal, *options, "-"]

    def approve(self, trustee, messages, **options):
        return run(*self.approving(trustee, **options), stdin=b"".join(messages))

    def refusal(self, trustee, messages, *options, **more):
        before = self.journal(trustee)
        complaint = refused(*self.approving(trustee, *options, **more), stdin=b"".join(messages))
        assert self.journal(trustee) == before
        return complaint

    def journal(self, trustee):
        return (self.folder / f"{trustee}.journal").read_bytes()

    def combine(self, parts, *options):
        files = [write(self.folder / f"part{i}", part) for i, part in enumerate(parts)]
        return attempt("combine", self.site.public, "--layout", self.site.layout, *options, *files)

    def checker(self):
        return Committee(self.site.public.read_text())

    def context(self):
        return context_of(Message.split(self.site.encrypt())[0])

    def device(self, name):
        return Device.read((self.folder / "devices" / f"{name}.device").read_bytes())


@pytest.fixture(params=["paillier", "elgamal"])
def town(request, tmp_path):
    return Town.make(request.getfixturevalue(request.param), tmp_path)


@pytest.fixture
def curve_town(elgamal, tmp_path):
    return Town.make(elgamal, tmp_path)


def assert_opens_independently(town, parts):
    checker, parts = town.checker(), [Part(each) for each in parts]
    assert all(map(checker.is_right, parts))
    if checker.n:
        assert checker.combine(parts) == [STORED[0] + (STORED[1] << (2_002_000 * 1000).bit_length())]
    else:
        assert checker.combine(parts) == [checker.key.g * each for each in STORED]


@pytest.mark.parametrize("kind", KEYS)
def test_each_kind_of_key_opens_here_and_in_the_checker(kind, tmp_path):
    town = Town.make(Site.make(tmp_path, *KEYS[kind]), tmp_path, 3, 2)
    assert run("pubkey", town.site.public) == (tmp_path / "public").read_bytes()
    messages = town.encrypt()
    parts = [town.approve(trustee, messages[::step]) for trustee, step in [(3, 1), (1, -1)]]
    done = town.combine(parts)
    assert (done.stdout, done.stderr) == (TOTALS, b"")
    assert_opens_independently(town, parts)
    if key := town.checker().key:
        assert key.proves_its_nonces(town.context(), messages[0], len(Part(parts[0]).body))


def test_every_quorum_of_five_opens_the_sum_and_no_fewer_do(town):
    messages = town.encrypt()
    parts = [town.approve(trustee, messages) for trustee in range(1, 6)]
    assert {town.combine(some).stdout for some in itertools.combinations(parts, 3)} == {TOTALS}
    assert town.combine([b"".join(parts)]).stdout == TOTALS
    for few in [parts[:2], [parts[0], parts[1], town.approve(2, messages)]]:
        done = town.combine(few)
        assert (done.returncode, done.stdout) == (1, b"")
        assert b"only trustee 1 and trustee 2" in done.stderr


@pytest.mark.parametrize("quorum", [5, 9])
def test_nine_trustees(quorum, site, tmp_path):
    town = Town.make(site, tmp_path, 9, quorum)
    messages = town.encrypt()
    assert town.combine([town.approve(9 - i, messages) for i in range(quorum)]).stdout == TOTALS


def test_a_part_with_any_byte_changed_is_named_and_stops_no_quorum(town):
    messages = town.encrypt()
    first, *others = (town.approve(trustee, messages) for trustee in range(1, 5))
    changed = [first[:at] + bytes([first[at] ^ 1 << at % 8]) + first[at + 1 :] for at in range(len(first))]
    bad = [*changed, first[:-1], first[:20], b""]
    done = town.combine([*bad, *others])
    assert (done.returncode, done.stdout) == (0, TOTALS)
    assert all(f"/part{i}: part 1: ".encode() in done.stderr for i in range(len(bad)))
    assert done.stderr.count(b"the part of trustee 1 is wrong") >= len(first) - 4
    assert town.combine([*bad, *others[1:]]).returncode == 1
    assert not town.checker().is_right(Part(changed[-1]))


def test_a_relabelled_part_is_wrong(town):
    messages = town.encrypt()
    parts = [town.approve(trustee, messages) for trustee in range(1, 4)]
    (total,) = Message.split(Part(parts[0]).sum)
    for field, value in [("sum", total.packed(count=8)), ("sum", total.packed(round=8)), ("group", b"north")]:
        relabelled = [Part(each) for each in parts]
        for part in relabelled:
            setattr(part, field, value)
        done = town.combine([part.packed() for part in relabelled])
        assert (done.returncode, done.stderr.count(b"its proof fails")) == (1, 3)


def test_one_household_is_refused_however_it_is_dressed_up(town):
    messages = town.encrypt()
    victim, context = Sealed.split(messages[0])[0][0], town.context()
    body = victim.body[: len(Message.split(town.site.encrypt())[0].body)]
    invented = "meter\n" + "".join(f"m{i}\n" for i in range(7))
    for auth in ["signature", "tag"]:
        folders = ["--devices", town.folder / auth, "-o", town.folder / f"{auth}.roster"]
        run("enrol", "-", "--sender", "meter", "--auth", auth, *folders, stdin=invented.encode())
    cases = [
        ("too few meters: the sum has 1", []),
        ("repeated", [messages[0], messages[0]]),
        ("repeated", [town.encrypt()[0], town.encrypt()[0]]),
        ("forged", town.encrypt(devices="signature")[1:]),
        ("forged", town.encrypt(devices="tag")[1:]),
        ("replayed", town.encrypt(ROUND - 1)[1:]),
        (
            "relayed",
            [victim.packed(context, town.device("pole"), sender=8, count=7, body=body, is_proven=False)],
        ),
        (
            "relayed",
            [victim.packed(context, town.device("m1"), sender=2, count=7, body=body, is_proven=False)],
        ),
        ("not authenticated", [Message.split(town.site.encrypt())[0].packed(count=7, round=ROUND)]),
    ]
    for words, padding in cases:
        assert words in town.refusal(1, [messages[0], *padding])
        assert "too few meters: the sum has 1" in town.refusal(1, [messages[0], *padding], "--skip-bad")
    assert "roster of signatures" in town.refusal(1, town.encrypt(devices="tag"), roster="tag.roster")


def test_a_second_sum_is_refused_whether_it_differs_by_one_or_is_disjoint(town):
    messages = town.encrypt()
    part = Part(town.approve(1, messages[:4]))
    for other in [messages[:3], messages[:5], messages[4:], town.encrypt()[:4]]:
        assert "approved already" in town.refusal(1, other)
    assert Part(town.approve(1, messages[3::-1])).sum == part.sum
    town.approve(1, town.encrypt(ROUND + 1), in_round=ROUND + 1)
    assert "approved already" in town.refusal(1, messages)
    entry = struct.pack(">I", ROUND) + hashlib.sha256().digest() + hashlib.sha256(part.body).digest()
    front = b"\x9dJ\1\1" + town.checker().id + struct.pack(">I", 2)
    assert town.journal(1)[:116] == b"".join(
        each + struct.pack(">I", zlib.crc32(each)) for each in (front, entry)
    )


def test_parts_would_multiply_across_disjoint_sums_so_nobody_gives_two(paillier, tmp_path):
    town = Town.make(paillier, tmp_path)
    messages, checker = town.encrypt(), town.checker()
    a, b, x = messages[:3], messages[3:6], messages[6:]
    asked = {1: (a, b), 2: (a, b + x), 4: (b, a + x)}
    firsts = {trustee: Part(town.approve(trustee, sums[0])) for trustee, sums in asked.items()}
    assert all("approved already" in town.refusal(trustee, sums[1]) for trustee, sums in asked.items())

    # What the journal prevents, had trustees 2 and 4 started new ones.
    products = []
    for trustee in (2, 4):
        front = town.journal(trustee)[:36] + bytes(4)
        write(tmp_path / "new.journal", front + struct.pack(">I", zlib.crc32(front)))
        one, two = firsts[trustee], Part(town.approve(trustee, asked[trustee][1], journal="new"))
        body, value = (number(one.body) * number(two.body), number(one.rest[:128]) * number(two.rest[:128]))
        one.body, value = ((each % checker.n**2).to_bytes(128, "big") for each in (body, value))
        one.sum, one.rest = Message.split(one.sum)[0].packed(count=7, body=one.body), value + one.rest[128:]
        products.append(one)
    whole = town.approve(3, messages)
    assert checker.combine([*products, Part(whole)])[0] % 2**31 == STORED[0]
    done = town.combine([*(each.packed() for each in products), whole])
    assert (done.returncode, done.stderr.count(b"its proof fails")) == (1, 2)


@pytest.mark.parametrize("kind", ["pairs", "multi"])
def test_a_scaled_copy_of_a_neighbours_ciphertext_is_refused(kind, tmp_path):
    town = Town.make(Site.make(tmp_path, *KEYS[kind]), tmp_path)
    messages, key, context, thief = town.encrypt(), town.checker().key, town.context(), town.device("m1")
    (victim, _), (own, _) = Sealed.split(messages[0] + messages[1])
    size = len(Message.split(town.site.encrypt())[0].body)
    scaled = b"".join(key.packed(key.point(each) * 1000) for each in pieces(victim.body[:size], key.size))
    proof = victim.body[size:]
    scaled_proof = proof[:32] + b"".join(
        (number(z) * 1000 % key.order).to_bytes(key.scalar_size, "big")
        for z in pieces(proof[32:], key.scalar_size)
    )
    bodies = [victim.body, scaled + proof, scaled + scaled_proof, scaled + own.body[size:], own.body[:-1]]
    for body in bodies:
        assert "the proof of 'm1' is wrong" in town.refusal(
            1, [own.packed(context, thief, body=body), *messages[2:]]
        )
    assert "sent no proof" in town.refusal(1, [own.packed(context, thief, body=scaled, is_proven=False)])

    # A meter that knows its nonces is taken, with a proof that was made from the page.
    nonces = [5] if key.is_multi else [5, 6]
    points = (
        [key.g * 5, *(q * 5 for q in key.points[:2])]
        if key.is_multi
        else [p * k for k in nonces for p in (key.g, *key.points)]
    )
    front = messages[1][:12] + b"".join(map(key.packed, points))
    challenge = key.nonce_challenge(context + front, [key.g * 9] * len(nonces))
    responses = [
        ((9 + key.scalar_of(challenge) * k) % key.order).to_bytes(key.scalar_size, "big") for k in nonces
    ]
    town.approve(
        1, [own.packed(context, thief, body=front[12:] + challenge + b"".join(responses)), *messages[2:]]
    )


def test_each_group_has_its_own_sum_and_its_own_count(elgamal, tmp_path):
    town = Town.make(elgamal, tmp_path, 3, 2, groups="bbbaaa=")
    messages = town.encrypt()
    assert "group '=': too few meters" in town.refusal(1, messages)
    south = town.approve(1, messages[:3])
    done = [attempt(*town.approving(each, "--skip-bad"), stdin=b"".join(messages)) for each in (1, 2)]
    assert all(b"skipped round 7, group '=': too few" in each.stderr for each in done)
    both = town.combine([each.stdout for each in done], "--origin")
    assert both.stdout.splitlines()[1:] == [b"7,,a,3,56.000,-0.012", b"7,,b,3,7.000,-0.003"]
    one = town.combine([south, done[1].stdout])
    assert one.stdout.splitlines()[1:] == [b"3,7.000,-0.003"]
    assert b"group 'a': the sum stays shut" in one.stderr


def test_a_trustee_with_another_sum_is_named_and_stops_no_quorum(curve_town):
    messages = curve_town.encrypt()
    done = curve_town.combine([curve_town.approve(i, messages[i == 1 :]) for i in range(1, 5)])
    assert done.stdout == TOTALS
    assert (
        b"differs from other trustees' stays shut: it has no quorum of 3, but only trustee 1" in done.stderr
    )


def test_a_journal_that_is_missing_damaged_or_another_shares_is_refused(curve_town):
    town, messages = curve_town, curve_town.encrypt()
    town.approve(1, messages)
    whole = town.journal(1)
    run("split", town.site.key, "--trustees", 5, "--quorum", 3, "--min-count", 3, "-o", town.folder / "again")
    assert "no such journal" in town.refusal(1, messages, journal="none")
    assert not (town.folder / "none.journal").exists()
    assert "another share: of trustee 2" in town.refusal(1, messages, journal=2)
    assert "another share: of trustee 1" in town.refusal(1, messages, journal="again/1")
    flipped = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in (0, 2, 39, 43, 47, 60, 115)]
    for damaged in [b"", whole[:20], whole[:44], whole[:-1], *flipped]:
        write(town.folder / "1.journal", damaged)
        assert "1.journal: " in town.refusal(1, messages[1:])


def test_a_power_cut_in_the_journal_loses_nothing_that_was_released(curve_town):
    town, today, tomorrow = curve_town, curve_town.encrypt(), curve_town.encrypt(ROUND + 1)
    town.approve(1, today)
    before = town.journal(1)
    town.approve(1, tomorrow, in_round=ROUND + 1)
    after = town.journal(1)
    for torn in [after[116:117], after[116:], bytes(72)]:
        write(town.folder / "1.journal", before + torn)
        assert "approved already" in town.refusal(1, today[1:])
        town.approve(1, tomorrow, in_round=ROUND + 1)
        assert town.journal(1) == after


def test_the_journal_has_the_sum_even_if_the_part_cannot_be_written(curve_town):
    messages = curve_town.encrypt()
    refused(*curve_town.approving(1, "-o", "/dev/full"), stdin=b"".join(messages), code=SYSTEM)
    assert "approved already" in curve_town.refusal(1, messages[1:])


def test_of_runs_at_once_only_one_sum_is_approved(town):
    messages = town.encrypt()
    sums = [b"".join(messages[:i] + messages[i + 1 :]) for i in range(6)]
    with ThreadPoolExecutor(6) as pool:
        runs = list(pool.map(lambda each: attempt(*town.approving(1), stdin=each), sums))
    assert sorted(each.returncode for each in runs) == [0, 1, 1, 1, 1, 1]
    with (town.folder / "2.journal").open("r+b") as held, pytest.raises(subprocess.TimeoutExpired):
        fcntl.lockf(held, fcntl.LOCK_EX)
        subprocess.run(
            [TINYLIMB, *map(str, town.approving(2))],
            input=sums[0],
            timeout=0.5,
            capture_output=True,
            check=False,
        )


def test_a_share_is_no_key_and_no_file_of_a_trustee_is_written_over(town):
    share, journal, messages = town.folder / "1.share", town.folder / "1.journal", town.encrypt()
    assert {stat.S_IMODE(path.stat().st_mode) for path in (share, journal)} == {0o600}
    decrypt = ["--layout", town.site.layout, "-"]
    assert "share, which is no key" in refused("decrypt", share, *decrypt, stdin=town.site.encrypt())
    assert "a public key" in refused("decrypt", town.site.public, *decrypt, stdin=town.site.encrypt())
    for target in (share, journal, town.folder / "2.share", town.folder / "2.journal"):
        assert "not written over" in refused(*town.approving(1, "-o", target), code=BAD_USAGE)
    again = ["split", town.site.key, "--trustees", 3, "--quorum", 2, "--min-count", 3, "-o", town.folder]
    assert "exists already" in refused(*again, code=BAD_USAGE)

    file = json.loads(share.read_text())
    assert file["secret"].encode() not in run("inspect", share)
    assert b"any 3 of 5 trustees" in run("inspect", town.site.public)
    assert run("inspect", journal).endswith(b": 0 approved\n")
    write(share, json.dumps(file | {"secret": json.loads((town.folder / "2.share").read_text())["secret"]}))
    assert "the share is damaged" in town.refusal(1, messages)
    write(share, json.dumps(file | {"committee": file["committee"] | {"min_count": 1}}))
    assert "damaged or edited" in town.refusal(1, messages)
    write(share, json.dumps(file | {"version": 2}))
    assert "format version '2'" in town.refusal(1, messages)


def test_paillier_shares_have_the_documented_size(paillier, tmp_path):
    n = Town.make(paillier, tmp_path).checker().n
    bound = 2**128 * 3 * 120**2 * n**2
    secret = decoded(json.loads((tmp_path / "1.share").read_text())["secret"])
    assert len(secret) == ((bound * 5**3).bit_length() + 7) // 8
    assert bound >> 40 < number(secret) < 3 * bound


def test_what_split_refuses_leaves_no_file(paillier, tmp_path):
    def split(key, trustees, quorum):
        return [
            "split",
            key,
            "--trustees",
            trustees,
            "--quorum",
            quorum,
            "--min-count",
            2,
            "-o",
            tmp_path / "out",
        ]

    for trustees, quorum in [(4, 2), (1, 1), (3, 1), (3, 4), (10, 6)]:
        refused(*split(paillier.key, trustees, quorum), code=BAD_USAGE)
    run("keygen", "elgamal", "--curve", "secp128r2", "--allow-weak", "-o", tmp_path / "cofactor")
    run("keygen", "rsa", "--bits", 1024, "--allow-weak", "-o", tmp_path / "rsa")
    key, (p, q) = json.loads(paillier.key.read_text()), paillier.primes()
    key["pub"] |= {"alg": "PAI-G", "g": to_base64(2 * p * q + 1)}
    write(tmp_path / "general", json.dumps(key))
    shutil.copy(paillier.public, tmp_path / "public")
    for name, words in [
        ("cofactor", "a cofactor"),
        ("rsa", "RSA"),
        ("general", "general g"),
        ("public", "public key"),
    ]:
        assert words in refused(*split(tmp_path / name, 3, 2))
    assert not (tmp_path / "out").exists()
    assert b"at most 2 trustees are corrupt" in run(*split(paillier.key, 5, 4))
