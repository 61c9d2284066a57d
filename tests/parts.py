"""For tests that need a part which a user's machine may lack."""

import functools
import os
from contextlib import closing

import pytest

from engine.sandbox import SandboxUnavailableError


def require(available: bool, what: str) -> None:
    """Skips the test without `what`, except in CI, where a skip would hide lost coverage."""
    if available:
        return
    if os.environ.get("CI"):
        pytest.fail(f"CI must provide {what}", pytrace=False)
    pytest.skip(f"needs {what}")


def require_sandbox() -> None:
    problem = _sandbox_problem()
    require(not problem, f"the sandbox. {problem}")


@functools.cache
def _sandbox_problem() -> str:
    from engine.sandbox.template_pool import Sandbox

    try:
        with closing(Sandbox()) as sandbox:
            sandbox.layers()
    except SandboxUnavailableError as error:
        return str(error)
    return ""
