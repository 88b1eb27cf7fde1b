"""The command line. Each command imports what it needs when it runs, so that the others start fast."""

from importlib import import_module

from poracle_py.cli.root import app, train

# In the order in which --help lists their commands.
_MODULES = (
    "validating",
    "replaying",
    "drafting",
    "checking",
    "ranking",
    "experiments",
    "seeding",
    "neural",
    "auditing",
    "installation",
    "classroom",
    "caching",
)

for _module in _MODULES:
    import_module(f"poracle_py.cli.{_module}")
app.add_typer(train, name="train")


def main() -> None:
    app(prog_name="poracle")
