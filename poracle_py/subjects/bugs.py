"""The names of Defects4J's bugs."""

import re

PROJECTS = {
    name.lower(): name
    for name in (
        "Chart",
        "Cli",
        "Closure",
        "Codec",
        "Collections",
        "Compress",
        "Csv",
        "Gson",
        "JacksonCore",
        "JacksonDatabind",
        "JacksonXml",
        "Jsoup",
        "JxPath",
        "Lang",
        "Math",
        "Mockito",
        "Time",
    )
}


def split_bug(name: str) -> tuple[str, int] | None:
    """The project and the number, if this names a Defects4J bug."""
    match = re.fullmatch(r"([a-z]+)[-_ ]?([0-9]{1,9})(?:b|[-_]buggy)?", name.strip().lower())
    return (PROJECTS[match[1]], int(match[2])) if match and match[1] in PROJECTS else None


def canonical_bug(name: str) -> str:
    """`Math95` for `Math-95`, `math_95` or `Math-95b`. A name that is not Defects4J's comes back unchanged."""
    parts = split_bug(name)
    return f"{parts[0]}{parts[1]}" if parts else name
