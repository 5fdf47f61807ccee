import pytest

pytest.register_assert_rewrite("command")

from command import Site  # noqa: E402


@pytest.fixture(scope="session")
def paillier(tmp_path_factory):
    return Site.make(tmp_path_factory.mktemp("paillier"), "paillier", "--bits", 512)


@pytest.fixture(scope="session")
def fast(tmp_path_factory):
    return Site.make(tmp_path_factory.mktemp("fast"), "paillier", "--bits", 521, "--fast")


@pytest.fixture(scope="session")
def elgamal(tmp_path_factory):
    return Site.make(tmp_path_factory.mktemp("elgamal"), "elgamal", "--curve", "secp160r1")


@pytest.fixture(params=["paillier", "fast", "elgamal"])
def site(request):
    return request.getfixturevalue(request.param)
