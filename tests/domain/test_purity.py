import ast
import sys
from pathlib import Path

import domain

# No clock, file or global generator, so that an order always plays the same.
IMPURE = {"datetime", "io", "os", "pathlib", "random", "secrets", "sqlite3", "time"}
ONLY_FOR_THE_CHECKER = {"typing_extensions"}


def test_the_domain_needs_only_the_pure_part_of_the_standard_library():
    imported = set()
    for path in Path(domain.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [node.module] if hasattr(node, "module") else [n.name for n in node.names]
                imported |= {name.partition(".")[0] for name in names}
    assert imported - (sys.stdlib_module_names - IMPURE) == {"domain", *ONLY_FOR_THE_CHECKER}
