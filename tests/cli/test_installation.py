import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from lab import REPOSITORY, poracle

from poracle_py.pipeline.doctor import diagnose
from poracle_py.subjects import find_jdk

# Each loads the script that `--show-completion` prints, and asks for what follows `poracle validate --bug Math9`.
SHELLS = {
    "bash": """eval "$(poracle --show-completion)"
        COMP_WORDS=(poracle validate --bug Math9) COMP_CWORD=3; _poracle_completion poracle; echo "${COMPREPLY[@]}" """,
    "zsh": """compdef() {}; _arguments() { echo "$@" }; eval "$(poracle --show-completion)"
        words=(poracle validate --bug Math9) CURRENT=4; _poracle_completion""",
    "fish": "poracle --show-completion | source; complete --do-complete 'poracle validate --bug Math9'",
}


@pytest.mark.parametrize("shell", SHELLS)
def test_the_shell_completes_bug_names(shell, tmp_path):
    if shutil.which(shell) is None:
        pytest.skip(f"{shell} is not installed")
    places = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", "HOME": str(tmp_path)}
    done = subprocess.run([shell, "-c", SHELLS[shell]], capture_output=True, text=True, env=os.environ | places)
    assert "Math95" in done.stdout and "Math99" in done.stdout and "Math105" not in done.stdout


@pytest.mark.parametrize("missing", ["JDK", "Maven"])
def test_a_missing_jdk_or_maven_is_one_sentence(missing, tmp_path):
    places = {"PATH": str(tmp_path), "HOME": str(tmp_path), "PORACLE_CACHE_DIR": str(tmp_path)}
    places |= {"JAVA_HOME": str(find_jdk().home)} if missing == "Maven" else {}
    done = poracle(
        "validate", "--bug", "Math95", "--patches", REPOSITORY / "patches/Math95", env=places, cwd=REPOSITORY
    )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert missing in done.stderr and "install" in done.stderr and ". " not in done.stderr


def test_doctor_names_the_command_that_adds_an_extra(cache, monkeypatch):
    monkeypatch.setitem(sys.modules, "tokenizers", None)
    (neural,) = (part for part in diagnose() if part.name == "Extra neural")
    assert (neural.ok, neural.required) == (False, False)
    assert 'pip install ".[neural]"' in neural.detail
