import subprocess

import pytest

from poracle_py.errors import PoracleError
from poracle_py.subjects import find_jdk


def jdk_files(version):
    release = f'IMPLEMENTOR="Someone"\r\nJAVA_VERSION="{version}"\r\n'
    return {"release": release, "bin/java": "", "bin/javac": "", "lib/server/libjvm.so": ""}


def test_the_version_is_the_one_that_java_reports():
    jdk = find_jdk(None)
    assert f'"{jdk.version}"' in subprocess.run([jdk.java, "-version"], capture_output=True, text=True).stderr


def test_the_argument_comes_before_java_home_and_that_before_path(write, root, monkeypatch, no_processes):
    for name, version in {"argument": "25", "variable": "21.0.2", "path": "11.0.1"}.items():
        write(jdk_files(version), root / name)
    (root / "path/bin/javac").chmod(0o755)
    (root / "javac").symlink_to(root / "path/bin/javac")
    monkeypatch.setenv("PATH", str(root))
    monkeypatch.setenv("JAVA_HOME", str(root / "variable"))
    no_processes()
    assert find_jdk(root / "argument").feature == 25
    assert find_jdk(None).version == "21.0.2"
    monkeypatch.delenv("JAVA_HOME")
    assert find_jdk(None).libjvm == root / "path/lib/server/libjvm.so"


@pytest.mark.parametrize(
    ("version", "absent", "message"),
    [
        ("1.8.0_292", None, "Java 1.8.0_292, which is too old"),
        ("17", "bin/javac", "runtime without a compiler"),
        ("17", "release", "There is no JDK at"),
        ("17", "lib/server/libjvm.so", "has no lib/server/libjvm.so"),
    ],
)
def test_an_unusable_java_is_named_with_the_remedy(write, version, absent, message):
    home = write({name: text for name, text in jdk_files(version).items() if name != absent})
    with pytest.raises(PoracleError, match=f"{message}.*install a JDK"):
        find_jdk(home)


def test_no_java_at_all_is_explained(root, monkeypatch):
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv("PATH", str(root))
    with pytest.raises(PoracleError, match="No Java was found"):
        find_jdk(None)


def test_a_jdk_without_a_release_file_is_asked_for_its_version(write, root, program):
    write({"bin/javac": "", "lib/modules": "", "lib/server/libjvm.so": ""})
    program(root / "bin/java", "import sys; print('openjdk version \"11.0.9\" 2020', file=sys.stderr)")
    assert find_jdk(root).version == "11.0.9"
