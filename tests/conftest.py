import os

import pytest

from rulewright.queries.loading import cache
from rulewright.queries.loading.serialize import FormatError, dumps

pytest.register_assert_rewrite("tests.consulting")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["RULEWRIGHT_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    os.environ["RULEWRIGHT_DRAFTS"] = str(tmp_path_factory.mktemp("drafts"))


@pytest.fixture(scope="session", autouse=True)
def everything_cached_is_plain_data():
    """The cache passes over a value that it cannot store, which would show only as slowness."""

    def strictly(value):
        try:
            return dumps(value)
        except FormatError as error:
            pytest.fail(f"the cache cannot store this: {error}")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cache, "dumps", strictly)
        yield
