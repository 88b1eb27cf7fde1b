"""The bugs that are measured, each with a pair of harnesses."""

from pathlib import Path

HARNESSES = Path(__file__).parent / "harnesses"

BUGS = {
    "Math95": "numbers, costly",
    "Math105": "numbers, cheap",
    "Math73": "numbers, cheap",
    "Math88": "objects, costly",
    "Lang44": "strings, cheap",
    "Lang58": "strings, cheap",
    "Chart5": "objects, cheap",
    "Time4": "objects, costly",
}

FLOODS = {"Math80": "Math80", "Math81": "Math80"}
"""The pair of harnesses for each flood. Both bugs are in the same decomposition."""

OUT_OF_REACH = {
    "Math73": (
        "238_PFL_ACS_Patch_1_1",
        "325_NFL_ACS_Patch_1_1",
        "476_PFL_SimFix_Patch_4_4",
        "590_NFL_SimFix_Patch_4_4",
        "Patch54",
        "Patch201",
    ),
    "Lang44": ("298_NFL_Nopol_Patch_1_1",),
    "Lang58": ("29_PFL_AVATAR_Patch_5_5", "47_NFL_AVATAR_Patch_999_513", "280_NFL_Nopol_Patch_1_1"),
}
"""Incorrect patches that the bug's one condition does not reject, in Poracle or in the plain loop."""
