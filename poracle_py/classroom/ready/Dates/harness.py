"""The year 2000 has no leap day, although every fourth century begins with a leap year.

Complementary cases: only the years that 400 divides are affected, so every other date keeps its number or its refusal.
The affected years must be like any other leap year.
"""

from poracle_py import Java, attempt, expect, harness, ints, one_of, preserve_if, threw

MONTHS, DAYS = one_of(ints(1, 3), ints(-1, 14)), one_of(ints(27, 32), ints(-1, 33))


@harness(century=ints(0, 99), year=one_of(0, ints(0, 99)), month=MONTHS, day=DAYS, examples=[(19, 0, 3, 1)])
def other_years_are_preserved(java: Java, century: int, year: int, month: int, day: int) -> None:
    full = 100 * century + year
    preserve_if(full % 400 != 0, attempt(java["lesson.Dates"].dayOfYear, full, month, day))


@harness(cycle=ints(1, 24), month=MONTHS, day=DAYS, examples=[(5, 3, 1)])
def a_fourth_century_is_like_any_leap_year(java: Java, cycle: int, month: int, day: int) -> None:
    found, wanted = (attempt(java["lesson.Dates"].dayOfYear, year, month, day) for year in (400 * cycle, 2024))
    expect(threw(found) if threw(wanted) else found == wanted, "the date has the number that it has in 2024")
