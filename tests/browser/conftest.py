"""Real Chromium at phone size, over plain HTTP, on a host name that is not localhost."""

import os

import pytest

from tests.browser.harness import NO_CHROMIUM, Handset, chromium, find_chromium, serving


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
    with chromium() as browser:
        yield browser


@pytest.fixture
def site(app):
    with serving(app) as address:
        yield address


@pytest.fixture
def handset(browser, site):
    """Makes phones. A script error or a breach of the content policy on any fails the test."""
    made = []

    def make(token=None, **options):
        made.append(Handset(browser, site, token, **options))
        return made[-1]

    yield make
    for each in made:
        each.context.close()
    assert [fault for each in made for fault in each.faults] == []
