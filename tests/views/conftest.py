from tests.helpers import without_waits  # noqa: F401
