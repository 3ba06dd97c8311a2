"""The rules, on the standard library alone."""

import domain.old_names  # noqa: F401
