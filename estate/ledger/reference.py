"""What each view holds, as the comment above it says."""

import re
from pathlib import Path

VIEWS = Path(__file__).with_name("views")

_DOCUMENTED = re.compile(r"((?:^-- .*\n)+)CREATE OR REPLACE TEMP VIEW (\w+)", re.MULTILINE)


def view_definitions() -> dict[str, str]:
    return {
        name: " ".join(line.removeprefix("-- ") for line in comment.splitlines())
        for file in sorted(VIEWS.glob("*.sql"))
        for comment, name in _DOCUMENTED.findall(file.read_text(encoding="utf-8"))
    }
