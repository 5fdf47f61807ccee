"""A pytest plugin that lets ctest show a skip. See tinylimb_add_python_test in cmake/testing.cmake."""

import pytest

EXIT_SKIPPED = 77
skipped = []


def pytest_configure(config):
    config.addinivalue_line("markers", "may_skip: needs what a machine may lack, such as the vectors")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.get_closest_marker("may_skip"):
        skipped.append(item)
    elif report.skipped:
        report.outcome = "failed"
        report.longrepr = f"{report.longrepr[2]}, but the test is not marked may_skip"
    return report


def pytest_sessionfinish(session, exitstatus):
    if skipped and exitstatus == pytest.ExitCode.OK:
        session.exitstatus = EXIT_SKIPPED
