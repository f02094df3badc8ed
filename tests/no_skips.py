"""With `-p tests.no_skips`, as in CI, a skipped test fails the run."""

import pytest


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nEvery test must run here, and some were skipped.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
