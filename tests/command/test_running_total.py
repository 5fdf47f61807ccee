"""A total that `add` replaces, run after run, never loses a reading."""

import fcntl
import os
import resource
import subprocess
import time

import pytest
from command import BAD_DATA, BAD_USAGE, READINGS, SYSTEM, TINYLIMB, Message, attempt, refused, run, write


def one(site, sender, *options):
    return site.encrypt(f"meter,kWh,Ångström\n{sender},1,0\n", "--sender", "meter", *options)


def count(path):
    return sum(message.count for message in Message.split(path.read_bytes()))


def start(*arguments, **options):
    return subprocess.Popen([TINYLIMB, *map(str, arguments)], **options)


@pytest.fixture
def total(fast, tmp_path):
    return write(tmp_path / "total", fast.add(fast.encrypt()))


def test_runs_on_one_total_take_turns(fast, total, tmp_path):
    """Each names it another way. All wait for a lock that outlives the file it is on."""
    link = tmp_path / "link"
    link.symlink_to("total")
    terms = [write(tmp_path / f"term{i}", one(fast, i)) for i in range(8)]
    ways = [(total, total), (link, total), (total, link), ("-", total)]
    with total.open("r+b") as held, total.open("rb") as standard_input:
        fcntl.lockf(held, fcntl.LOCK_EX)
        runs = [
            start("add", fast.public, term, name, "-o", out, stdin=standard_input)
            for term, (name, out) in zip(terms, ways * 2, strict=True)
        ]
        time.sleep(0.3)
        assert [each.poll() for each in runs] == [None] * 8
    assert [each.wait() for each in runs] == [0] * 8
    assert fast.decrypt(total.read_bytes()).endswith("\n11,1244.982,998.500\n")
    assert link.is_symlink()


@pytest.mark.parametrize("name", ["-", "/dev/stdin"])
def test_standard_input_that_shows_an_older_total(fast, total, tmp_path, name):
    with total.open("rb") as older:
        run("add", fast.public, total, "-", "-o", total, stdin=one(fast, 1))
        term = write(tmp_path / "term", one(fast, 2))
        assert start("add", fast.public, name, term, "-o", total, stdin=older).wait() == 0
    assert count(total) == 5


def test_a_total_that_appears_during_a_run_is_kept(fast, tmp_path):
    total, pipe = tmp_path / "total", tmp_path / "pipe"
    os.mkfifo(pipe)
    slow = start("add", fast.public, pipe, "-o", total, stderr=subprocess.PIPE)
    with pipe.open("wb") as feed:
        run("add", fast.public, "-", "-o", total, stdin=fast.encrypt())
        feed.write(one(fast, 1))
    assert b"appeared during this run" in slow.communicate()[1]
    assert (slow.returncode, count(total)) == (SYSTEM, 3)


def test_a_missing_total_is_not_taken_for_zero(fast, tmp_path):
    total = tmp_path / "total"
    refused("add", fast.public, "--skip-bad", total, "-", "-o", total, stdin=one(fast, 1), code=SYSTEM)
    assert os.listdir(tmp_path) == []


def test_a_link_to_a_total_that_is_yet_to_be_is_followed(fast, tmp_path):
    (tmp_path / "link").symlink_to("total")
    run("add", fast.public, "-", "-o", tmp_path / "link", stdin=fast.encrypt())
    assert count(tmp_path / "total") == 3


@pytest.mark.parametrize("name", ["total", "symbolic", "hard"])
def test_the_total_decides_round_and_layout(fast, total, tmp_path, name):
    (tmp_path / "symbolic").symlink_to(total)
    os.link(total, tmp_path / "hard")
    late = one(fast, 1, "--round", 9) + one(fast, 2, "--round", 9) + one(fast, 3)
    done = attempt("add", fast.public, "--skip-bad", "-", tmp_path / name, "-o", total, stdin=late)
    assert (done.returncode, done.stderr.count(b"another round: 9, not 0"), count(total)) == (0, 2, 4)


def test_the_total_is_never_skipped(fast, paillier, total):
    sound = total.read_bytes()
    for contents, options in [(sound, ["--round", 9]), (sound[:-1], []), (b"", []), (paillier.encrypt(), [])]:
        write(total, contents)
        arguments = ["add", fast.public, "--skip-bad", *options, "-", total, "-o", total]
        assert f"{total}: message 1" in refused(*arguments, stdin=one(fast, 1, "--round", 9))
        assert total.read_bytes() == contents


def test_nor_is_a_python_paillier_total(paillier, tmp_path):
    total = write(tmp_path / "total", '{"v": "0", "e": 0}')
    term = run("encrypt", paillier.public, "--format=phe", "--value=1")
    refused("add", paillier.public, "--skip-bad", "-", total, "-o", total, stdin=term)
    assert total.read_text() == '{"v": "0", "e": 0}'


@pytest.mark.parametrize("closed", [[2], [1, 2], [0, 1, 2]])
def test_closed_descriptors_do_not_reach_the_total(fast, total, tmp_path, closed):
    term = write(tmp_path / "term", one(fast, 1) + b"junk")
    arguments = ["add", fast.public, "--skip-bad", term, total, "-o", total]
    assert start(*arguments, preexec_fn=lambda: [os.close(each) for each in closed]).wait() == 0
    assert count(total) == 4


def test_closed_descriptors_still_fail(fast, total):
    assert start("add", fast.public, total, preexec_fn=lambda: os.close(1)).wait() == SYSTEM
    assert start("add", fast.public, total, "-", "-o", total, preexec_fn=lambda: os.close(0)).wait() == SYSTEM
    assert start("add", fast.public, "/dev/null", preexec_fn=lambda: os.close(2)).wait() == BAD_DATA


def test_a_redirected_input_is_not_written_over(fast, total, tmp_path):
    readings = write(tmp_path / "readings", READINGS)
    with readings.open("rb") as redirected:
        arguments = ["encrypt", fast.public, "--layout", fast.layout, "-", "-o", readings]
        assert start(*arguments, stdin=redirected).wait() == BAD_USAGE
    with total.open("ab") as appended:
        assert start("add", fast.public, total, stdout=appended).wait() == BAD_USAGE
    assert (readings.read_text(), count(total)) == (READINGS, 3)


def test_many_threads_in_little_address_space(fast):
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (300 << 20, 300 << 20))

    if attempt("--version", preexec_fn=limit_memory).returncode != 0:
        pytest.skip("a sanitizer reserves more address space than this")
    model = Message.split(fast.encrypt())[0]
    many = b"".join(model.packed(flags=1, sender=i, max_count=99999) for i in range(9000))
    done = attempt("add", fast.public, "--threads", 100, "-", stdin=many, preexec_fn=limit_memory)
    assert (done.stderr, Message.split(done.stdout)[0].count) == (b"", 9000)
