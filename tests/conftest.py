from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "course",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("course")


@pytest.fixture(scope="session")
def shared():
    """Reference files that belong to other people, and so are not in the repository."""
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "cases.json").exists():
        pytest.skip("needs the reference data in ../shared")
    return folder
