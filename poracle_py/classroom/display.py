"""Exercises, trials and grades in the terminal."""

from collections.abc import Iterable
from pathlib import Path

from rich.console import Console

from poracle_py.classroom.exercise import INSTRUCTOR, STUDENT, Key
from poracle_py.classroom.gradebook import FULL_MARKS, TABLE, Gradebook
from poracle_py.classroom.lessons import Lesson
from poracle_py.classroom.trying import Trial
from poracle_py.reports.terminal import describe_witness, plain, print_notes, table
from poracle_py.reports.wording import count


def print_lessons(lessons: Iterable[Lesson], out: Console) -> None:
    rows = table("Bug", "Pattern", "Subject", "What is wrong")
    for lesson in lessons:
        rows.add_row(*map(plain, (lesson.bug, lesson.pattern, lesson.subject.split(":", 1)[-1], lesson.summary)))
    out.print(rows)


def print_exercise(key: Key, folder: Path, out: Console) -> None:
    """Without the answer, since the screen may be on a projector."""
    print_notes(key.notes, out)
    out.print(plain(f"{key.title}: {len(key.answers)} patches, one of them correct. Seed {key.seed}.", "bold"))
    out.print(plain(f"Hand out {folder / STUDENT}. The key is in {folder / INSTRUCTOR}."), soft_wrap=True)


def print_trial(trial: Trial, out: Console) -> None:
    rows = table("Patch", "Verdict", " Inputs", "Why")
    rows.columns[0].no_wrap = rows.columns[1].no_wrap = True
    for patch in trial.patches:
        why = plain(patch.reason if trial.compared or patch.witness else "Nothing was compared.")
        if patch.witness:
            why += plain("\n" + describe_witness(patch.witness), "cyan")
        verdict = plain(patch.verdict, "green" if patch.verdict.is_left else "red")
        rows.add_row(plain(patch.id), verdict, f"{patch.inputs_compared:,}", why)
    out.print(rows)
    names = f": {', '.join(trial.left)}" if 0 < len(trial.left) < len(trial.patches) else ""
    out.print(plain(f"\n{len(trial.left)} of {count(len(trial.patches), 'patch')} left{names}.", "bold"))
    for hint in trial.hints:
        out.print(plain(f"Hint: {hint}", "yellow"))


def print_gradebook(book: Gradebook, folder: Path | None, out: Console) -> None:
    rows = table("Student", " Score", "Pick", " Caught", "Correct patch", "Notes")
    for grade in book.grades:
        pick = "none" if grade.pick is None else "right" if grade.pick_correct else "wrong"
        spared = {True: "spared", False: "rejected", None: "-"}[grade.correct_spared]
        cells = (grade.student, f"{grade.score:g}", pick, f"{grade.caught}/{grade.distractors}", spared)
        rows.add_row(*map(plain, (*cells, " ".join(grade.notes))))
    out.print(rows)
    print_notes(book.notes, out)
    mean = sum(grade.score for grade in book.grades) / len(book.grades)
    summary = f"{count(len(book.grades), 'submission')} in {book.seconds:g} s, mean {mean:.1f} of {FULL_MARKS}."
    out.print(plain(f"\n{summary}" + (f" See {folder / TABLE}." if folder else ""), "bold"), soft_wrap=True)
