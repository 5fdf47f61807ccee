"""enrol, encrypt --devices and add --roster, against an independent reader and writer."""

import dataclasses
import stat
from pathlib import Path

import pytest
from authenticated import Device, Entry, Roster, Sealed, context_of, read_sum
from command import BAD_USAGE, RANGE, Message, Site, attempt, refused, run, write
from ecdsa import NIST256p, SigningKey

STREET = "meter,feeder,relay\n11,north,\n12,north,\n13,south,\npole,,\n../Müller,south,pole\n=b,south,pole\n"
ROWS = "meter,kWh,Ångström\n11,1,-1\n12,2,0\n13,4,0.5\n../Müller,8,0\n"
ROUND = 7


def enrol(folder, csv, auth, *options, name="roster"):
    command = ["enrol", "-", "--sender", "meter", "--auth", auth, "--devices", folder / "devices", *options]
    return attempt(*command, "-o", folder / name, stdin=csv.encode())


@dataclasses.dataclass
class Street:
    site: Site
    folder: Path

    @classmethod
    def make(cls, site, folder, auth="tag"):
        assert enrol(folder, STREET, auth, "--group", "feeder", "--relay", "relay").returncode == 0
        return cls(site, folder)

    def encrypt(self, csv=ROWS, in_round=ROUND):
        options = ["--sender", "meter", "--devices", self.folder / "devices", "--round", in_round]
        return [data for _, data in Sealed.split(self.site.encrypt(csv, *options))]

    def adding(self, *options, roster="roster", in_round=ROUND):
        known = ["--layout", self.site.layout, "--roster", self.folder / roster, "--round", in_round]
        return ["add", self.site.public, *known, *options]

    def totals(self, messages):
        """And the refusals."""
        done = attempt(*self.adding("--skip-bad", "-"), stdin=b"".join(messages))
        return self.site.decrypt(done.stdout).splitlines()[1], done.stderr.decode().splitlines()[:-1]

    def device(self, name):
        return Device.read((self.folder / "devices" / f"{name}.device").read_bytes())

    def resealed(self, data, name, **changes):
        ((message, _),) = Sealed.split(data)
        plain = Message.split(self.site.encrypt())[0]
        if changes:  # which no proof would survive
            changes = {"body": message.body[: len(plain.body)], "is_proven": False} | changes
        return message.packed(context_of(plain), self.device(name), **changes)


@pytest.fixture(params=["tag", "signature"])
def street(request, elgamal, tmp_path):
    return Street.make(elgamal, tmp_path, request.param)


@pytest.fixture
def tagged(elgamal, tmp_path):
    return Street.make(elgamal, tmp_path)


def test_the_files_are_as_described(street):
    roster = Roster.read((street.folder / "roster").read_bytes())
    assert [(each.name, each.group, each.relay) for each in roster.entries[2:5]] == [
        ("13", "south", 0),
        ("pole", "", 0),
        ("../Müller", "south", 4),
    ]
    for number, name in enumerate(["11", "12", "13", "pole", "%2E.%2FM%C3%BCller", "%3Db"], 1):
        device = street.device(name)
        assert (device.kind, device.number, device.is_relay) == (roster.kind, number, name == "pole")
        public = SigningKey.from_string(device.key, NIST256p).verifying_key.to_string
        assert roster.entries[number - 1].key == (device.key[:16] if roster.kind == 1 else public())
    secrets = [*(street.folder / "devices").iterdir(), *[street.folder / "roster"] * (roster.kind == 1)]
    assert {stat.S_IMODE(path.stat().st_mode) for path in secrets} == {0o600}
    assert b"\n6,'=b,south,pole,," in run("inspect", street.folder / "roster")

    first, _, third, _ = street.encrypt()
    assert street.resealed(first, "11") == first
    identifier, senders, plain = read_sum(run(*street.adding("-"), stdin=third + first))
    assert (identifier, senders) == (roster.identifier, [1, 3])
    assert street.site.decrypt(plain).endswith("\n2,5.000,-0.500\n")


def test_each_scheme_adds_up(site, tmp_path):
    street = Street.make(site, tmp_path)
    assert street.totals(street.encrypt()[:3]) == ("3,7.000,-0.500", [])


def test_four_readings_take_185_bytes(tmp_path):
    rows = "meter,a,b,c,d\n11,1,2,3,4\n"
    site = Site.make(tmp_path, "elgamal", "--fields", 4)
    street = Street.make(
        site.with_layout(site.layout, rows, "--skip", "meter", *RANGE, "--max-count", 9), tmp_path
    )
    (message,) = street.encrypt(rows)
    assert len(message) == 185
    assert street.totals([message])[0] == "1,1.000,2.000,3.000,4.000"


def test_no_changed_or_shortened_message_is_taken_or_hides_the_next(street):
    first, second, *_ = street.encrypt()
    changed = [
        first[:at] + bytes([first[at] ^ flip]) + first[at + 1 :]
        for at in range(len(first))
        for flip in ([1 << bit for bit in range(8)] if at < 12 else [1 << at % 8])
    ]
    bad = changed + [first[:size] for size in range(1, len(first))]
    total, refusals = street.totals(each + second for each in bad)
    assert total == "1,2.000,0.000"
    assert sum("repeated" in line for line in refusals) == len(bad) - 1
    assert street.totals([*changed, first])[0] == "1,1.000,-1.000"


def test_a_refusal_says_why_and_changes_nothing(street):
    first, second, _, child = street.encrypt()
    other = street.site.with_layout(
        street.folder / "other", ROWS, "--skip", "meter", *RANGE, "--max-count", 99
    )
    cases = {
        "forged or altered: its": street.resealed(second, "13", sender=1),
        "sender 7 is not in the roster": street.resealed(second, "12", sender=7),
        "sender 65537 is not in the roster": street.resealed(second, "11", sender=65537),
        "for this key and layout": Street(other, street.folder).encrypt()[0],
        "replayed": street.encrypt(in_round=ROUND - 1)[0],
        "early": street.encrypt(in_round=ROUND + 1)[0],
        "misrouted": child,
        "claims a sum of 1": street.resealed(first, "11", count=1),
        "claims a sum of 3": street.resealed(child, "pole", sender=4, count=3),
        "claims its own readings": street.resealed(child, "pole", sender=4),
        "ciphertext": street.resealed(first, "11", body=b"\x05" * 84),
        "not authenticated": street.site.encrypt("kWh,Ångström\n1,1\n", "--round", ROUND),
        "only as an earlier sum": run(*street.adding("-"), stdin=second),
    }
    for words, bad in cases.items():
        assert words in refused(*street.adding("-"), stdin=bad)
    total, refusals = street.totals([*cases.values(), first, street.encrypt()[0]])
    assert total == "1,1.000,-1.000"
    assert "repeated" in refusals[-1]
    assert street.totals([street.resealed(child, "pole", sender=4, count=1)]) == ("1,8.000,0.000", [])


def test_without_a_roster_they_are_not_added_or_opened(tagged):
    message = tagged.encrypt()[0]
    site = tagged.site
    assert "roster" in refused("add", site.public, "-", stdin=message)
    assert "roster" in refused("decrypt", site.key, "--layout", site.layout, "-", stdin=message)
    assert "roster" in refused("add", site.public, "-", stdin=run(*tagged.adding("-"), stdin=message))
    refused("add", site.public, "--layout", site.layout, "--roster", "any", "-", code=BAD_USAGE)
    refused(*tagged.adding("--across-rounds", "-"), code=BAD_USAGE)


def test_a_sum_goes_on_across_runs(tagged, tmp_path):
    first, second, third, _ = tagged.encrypt()
    total, missing = tmp_path / "total", tmp_path / "missing"
    run(*tagged.adding("-", "-o", total, "--missing", missing), stdin=first)
    assert missing.read_text() == "12\n13\npole\n"
    going_on = tagged.adding("--sum", total, "-o", total, "--missing", missing, "-")
    assert "repeated" in refused(*going_on, stdin=second + tagged.encrypt()[0])
    assert attempt(*going_on, "--skip-bad", stdin=first).returncode == 0
    run(*going_on, stdin=second)
    assert missing.read_text() == "13\npole\n"

    south = write(tmp_path / "south", run(*tagged.adding("-"), stdin=third))
    both = run(*tagged.adding("--sum", total, "--sum", south))
    assert tagged.site.decrypt(both).endswith("\n3,7.000,-0.500\n")
    assert "repeated" in refused(*tagged.adding("--sum", "-", "--sum", south, "--skip-bad"), stdin=both)
    assert "round" in refused(*tagged.adding("--sum", total, in_round=ROUND + 1))
    assert "not a sum" in refused(*tagged.adding("--sum", "-"), stdin=first)
    assert "checksum" in refused(*tagged.adding("--sum", "-"), stdin=both[:27] + b"\0" + both[28:])
    assert enrol(tmp_path, "meter\nx\n", "tag", name="other").returncode == 0
    assert "another roster" in refused(*tagged.adding("--sum", total, roster="other"))


def test_enrolling_more_keeps_what_there_was(tagged, tmp_path):
    total = write(tmp_path / "total", run(*tagged.adding("-"), stdin=tagged.encrypt()[0]))
    more = ["--relay", "relay", "--roster", tmp_path / "roster"]
    assert enrol(tmp_path, "meter,relay\n14,\n15,pole\n", "tag", *more, name="new").returncode == 0
    old, new = (Roster.read((tmp_path / name).read_bytes()) for name in ("roster", "new"))
    assert (new.identifier, new.entries[:6]) == (old.identifier, old.entries)
    assert "children_count = 3" in (tmp_path / "devices/pole.hpp").read_text()
    (message,) = tagged.encrypt("meter,kWh,Ångström\n14,1,1\n")
    later = run(*tagged.adding("--sum", total, "-", roster="new"), stdin=message)
    assert read_sum(later)[1] == [1, 7]
    assert "enrolled after" in refused(*tagged.adding("--sum", "-"), stdin=later)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("a,\na,\n", "two devices are called"),
        ("11,\n", "two devices are called"),
        ("a,b\n", "not enrolled"),
        ("a,11\n", "enrolled as a meter"),
        ("a,b\nb,a\n", "lead back"),
        ("a,a\n", "lead back"),
        ("a,\n,a\n", "empty"),
        ("a" * 1025 + ",\n", "1024 bytes"),
    ],
    ids=range(8),
)
def test_a_refused_enrolment_leaves_nothing(tagged, tmp_path, rows, words):
    before = sorted(tmp_path.rglob("*"))
    more = ["--relay", "relay", "--roster", tmp_path / "roster"]
    done = enrol(tmp_path, "meter,relay\n" + rows, "tag", *more, name="new")
    assert words in done.stderr.decode()
    assert (done.returncode, sorted(tmp_path.rglob("*"))) == (1, before)


def test_no_roster_or_record_is_written_over(tagged, tmp_path):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    before = files()
    assert enrol(tmp_path, "meter\nx\n", "tag").returncode == BAD_USAGE
    assert enrol(tmp_path, "meter\nx\n11\n", "tag", name="new").returncode == BAD_USAGE
    for secret in ("roster", "devices/11.device", "devices/pole.hpp"):
        refused("pubkey", tagged.site.key, "-o", tmp_path / secret, code=BAD_USAGE)
    assert files() == before


def test_only_an_enrolled_meter_encrypts(tagged):
    site = tagged.site
    options = ["--layout", site.layout, "--sender", "meter", "--devices", tagged.folder / "devices"]
    for name, words in [("nobody", "not enrolled"), ("pole", "is a relay")]:
        csv = f"meter,kWh,Ångström\n{name},1,1\n".encode()
        assert words in refused("encrypt", site.public, *options, "--round", 1, "-", stdin=csv)
    refused("encrypt", site.public, *options, "-", stdin=ROWS.encode(), code=BAD_USAGE)
    assert tagged.encrypt()[0] != tagged.encrypt()[0]


def test_times_give_the_rounds_of_a_long_file(tagged):
    rows = "meter,at,kWh,Ångström\n../Müller,1970-01-01T03:00,8,0\n"
    rows += "11,1970-01-01 03:30,1,1\n11,1970-01-01 04:00,2,2\n"
    options = ["--sender", "meter", "--devices", tagged.folder / "devices", "--time", "at", "--period", 30]
    messages = Sealed.split(tagged.site.encrypt(rows, *options))
    assert [(message.sender, message.round) for message, _ in messages] == [(5, 6), (1, 7), (1, 8)]
    assert tagged.totals(data for _, data in messages)[0] == "1,1.000,1.000"


def test_a_device_may_make_its_own_key(elgamal, tmp_path):
    key = SigningKey.generate(NIST256p)
    point = key.verifying_key.to_string("compressed").hex()
    pem = write(tmp_path / "key.pem", key.verifying_key.to_pem())
    twice = enrol(tmp_path, f"meter,key\na,{point}\nb,{pem}\n", "signature", "--public-key", "key")
    assert b"the same key" in twice.stderr
    assert enrol(tmp_path, f"meter,key\na,{point}\n", "signature", "--public-key", "key").returncode == 0
    plain = Message.split(elgamal.encrypt())[0]
    message = Sealed(ROUND, 1, None, plain.body).packed(
        context_of(plain), Device(2, False, 1, key.to_string())
    )
    assert Street(elgamal, tmp_path).totals([message]) == ("1,0.482,-1.500", [])


def test_a_sender_over_65535(elgamal, tmp_path):
    entries = [Entry(str(i), "", 0, i.to_bytes(16, "big")) for i in range(1, 65537)]
    write(tmp_path / "roster", Roster(1, bytes(16), entries).packed())
    plain = Message.split(elgamal.encrypt())[0]
    messages = [
        Sealed(ROUND, i, None, plain.body).packed(context_of(plain), Device(1, False, i, entries[i - 1].key))
        for i in (65535, 65536)
    ]
    assert Street(elgamal, tmp_path).totals(messages) == ("2,0.964,-3.000", [])


def test_a_damaged_roster_is_refused(tagged, tmp_path):
    data = (tmp_path / "roster").read_bytes()
    roster = Roster.read(data)
    roster.entries[1].key = roster.entries[0].key
    for bad, words in [
        (data[:-1], "truncated"),
        (data[:40] + bytes([data[40] ^ 1]) + data[41:], "checksum"),
        (data[:2] + b"\2" + data[3:], "version 2"),
        (roster.packed(), "the same key"),
    ]:
        write(tmp_path / "bad", bad)
        assert words in refused(*tagged.adding("-", roster="bad"))
