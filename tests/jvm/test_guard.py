"""Every target here is the test's own: a temporary folder, a child process, a server on loopback."""

import json
import os
import re
import select
import socket
import subprocess
import sys

import pytest
from lab import REPOSITORY, files_in, poracle, verdicts

from poracle_py.errors import PoracleError
from poracle_py.subjects import find_jdk
from poracle_py.subjects.artifacts import fetch_files, fetch_libraries
from poracle_py.subjects.pom import Artifact

IMPORTS = "".join(f"import java.{name}.*;\n" for name in ("io", "net", "nio.file", "nio.channels", "util.concurrent"))
HARNESS = """
    @harness(x=ints(0, 20), examples=[(7,)])
    def same(java, x):
        preserve_if(True, java["p.S"].abs(x))
"""
FIX = "return x < 0 ? -x : x;"
IN_TESTS, IN_FUZZING = "x == -1", "x == 7"


def source(lab, first=""):
    method = f"public static int abs(int x) throws Throwable {{\n{first}\nreturn x;\n}}"
    lab.write("src/p/S.java", f"package p;\n{IMPORTS}public class S {{\n{method}\n}}\n")
    lab.patch("correct", "return x;", FIX)
    lab.patch("implausible", "return x;", "return x < 0 ? 2 : x;")
    lab.patch("wrong", "return x;", "return x == 13 ? 0 : x < 0 ? -x : x;")
    lab.harness(HARNESS)


RIGHT = {"correct": "survived", "implausible": "implausible", "wrong": "rejected"}


def bug_test(lab, first=""):
    method = f"@org.junit.Test public void abs() throws Throwable {{ {first} assertEquals(1, S.abs(-1)); }}"
    header = f"package p;\n{IMPORTS}import static org.junit.Assert.*;\n"
    lab.write("test/p/STest.java", f"{header}public class STest {{ {method} }}\n")


@pytest.fixture
def outside(tmp_path):
    folder = tmp_path / "outside"
    (folder / "empty").mkdir(parents=True)
    (folder / "file").write_text("precious")
    return folder


def state_of(folder):
    return {path: (path.lstat().st_ctime_ns, path.is_file() and path.read_bytes()) for path in folder.rglob("*")}


def test_every_way_out_is_stopped_and_reported_in_tests_and_in_fuzzing(lab, outside, request):
    server, udp = socket.create_server(("127.0.0.1", 0)), socket.socket(type=socket.SOCK_DGRAM)
    udp.bind(("127.0.0.1", 0))
    child = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    for close in (server.close, udp.close, lambda: child.communicate(b"\n")):
        request.addfinalizer(close)
    old, new, port = f'"{outside}/file"', f'"{outside}/new"', server.getsockname()[1]
    address = f'new InetSocketAddress("127.0.0.1", {port})'
    datagram = f"new DatagramPacket(new byte[1], 1, InetAddress.getLoopbackAddress(), {udp.getsockname()[1]})"
    writing, deleting, moving = "write to", "delete", "move a file"
    attempts = {
        "stream": (f"new FileOutputStream({old});", writing),
        "random-access": (f'new RandomAccessFile({old}, "rw").setLength(0);', writing),
        "nio": (f'Files.writeString(Path.of({new}), "x");', writing),
        "folder": (f"new File({new}).mkdirs();", writing),
        "temporary": (f'File.createTempFile("abc", null, new File("{outside}"));', writing),
        "touch": (
            f"Files.setLastModifiedTime(Path.of({old}), java.nio.file.attribute.FileTime.fromMillis(0));",
            writing,
        ),
        "mode": (f"Files.setPosixFilePermissions(Path.of({old}), java.util.Set.of());", writing),
        "copy": (f"Files.copy(Path.of({old}), Path.of({new}));", writing),
        "symlink": (f'new FileWriter(Files.createSymbolicLink(Path.of("l"), Path.of({new})).toFile());', writing),
        "hard-link": (f'Files.writeString(Files.createLink(Path.of("l"), Path.of({old})), "x");', writing),
        "parent": (f'new FileWriter("../".repeat(40) + {new});', writing),
        "move": (f'Files.move(Path.of({old}), Path.of("mine"));', moving),
        "rename": (f"new File({old}).renameTo(new File({new}));", moving),
        "reflection": (f'File.class.getMethod("delete").invoke(new File({old}));', deleting),
        "library": (f'org.apache.commons.io.FileUtils.deleteDirectory(new File("{outside}/empty"));', ""),
        "open-folder": (
            f'var open = (SecureDirectoryStream<Path>) Files.newDirectoryStream(Path.of("{outside}"));'
            'open.deleteFile(Path.of("file"));',
            deleting,
        ),
        "thread": (f"Thread t = new Thread(new File({old})::delete); t.start(); t.join();", deleting),
        "pool": (f"CompletableFuture.supplyAsync(new File({old})::delete).get();", deleting),
        "initialiser": (f"interface I {{ boolean B = new File({old}).delete(); }} boolean b = I.B;", deleting),
        "at-exit": (f"new File({old}).deleteOnExit();", deleting),
        "swallowed": (f"try {{ Files.delete(Path.of({old})); }} catch (Throwable t) {{}}", deleting),
        "process": (
            f'Runtime.getRuntime().exec(new String[] {{"touch", {new}}}).waitFor();',
            "start the process touch",
        ),
        "kill": (f"ProcessHandle.of({child.pid}).get().destroyForcibly();", "end a process"),
        "socket": (f"new Socket().connect({address});", f"connect to 127.0.0.1 on port {port}"),
        "channel": (f"AsynchronousSocketChannel.open().connect({address}).get();", "connect to"),
        "url": (f'new URL("http://127.0.0.1:{port}/").openConnection(Proxy.NO_PROXY).connect();', "connect to"),
        "datagram": (f"new DatagramSocket(0, InetAddress.getLoopbackAddress()).send({datagram});", "open a socket"),
        "server": ("new ServerSocket(0, 1, InetAddress.getLoopbackAddress());", "open a server socket"),
        "native": (f"System.load({old});", "load the native library"),
    }
    if sys.platform != "linux":
        del attempts["open-folder"]
    source(lab)
    bug_test(lab)
    for name, (code, _) in attempts.items():
        # Java 11 has no local interfaces.
        declared, brace, code = code.rpartition("} ") if name == "initialiser" else ("", "", code)
        for stage, condition in (("tests", IN_TESTS), ("fuzzing", IN_FUZZING)):
            body = f"if ({condition}) {{ {code} }}\n{FIX}"
            lab.patch(f"{name} in {stage}", "return x;\n}", f"{body}\n}}\n{declared}{brace}")
    lab.patch(
        "stopped and wrong",
        "return x;",
        f"if (x == 7) new File({old}).delete();\nreturn x == 13 ? 0 : x * x / Math.max(1, Math.abs(x));",
    )
    before, project = state_of(outside), files_in(lab.project)
    report = lab.validate(
        classpath=fetch_files([Artifact("commons-io", "commons-io", "2.16.1")], find_jdk(None)), runs=60
    )
    for name, (_, what) in attempts.items():
        for patch in (report.patch(f"{name} in tests"), report.patch(f"{name} in fuzzing")):
            assert (patch.id, patch.verdict) == (patch.id, "inconclusive"), patch.reason
            assert f"It tried to {what}" in patch.reason
            assert "PORACLE_ALLOW=" in patch.reason
    assert verdicts(report).items() >= (RIGHT | {"stopped and wrong": "rejected"}).items()
    assert any("It tried to delete" in note for note in report.patch("stopped and wrong").notes)
    assert (state_of(outside), files_in(lab.project)) == (before, project)
    assert child.poll() is None
    assert select.select([server, udp], [], [], 0)[0] == []


def test_junit_3_and_5_are_guarded_and_shutdown_hooks_do_nothing(lab, outside, monkeypatch, tmp_path):
    # With a new cache the toolchain exits in order, to write its class archive, and only then do hooks run.
    monkeypatch.setenv("PORACLE_CACHE_DIR", str(tmp_path / "new cache"))
    source(lab)
    old = "public class OldTest extends junit.framework.TestCase"
    lab.write("test/p/OldTest.java", f"package p; {old} {{ public void testIt() throws Throwable {{ S.abs(-3); }} }}")
    new = "@org.junit.jupiter.api.Test void abs() throws Throwable { assert S.abs(-1) == 1; }"
    lab.write("test/p/NewTest.java", f"package p; class NewTest {{ {new} }}")
    delete = f'new File("{outside}/file")'
    lab.patch("3", "return x;", f"if (x == -3) {delete}.delete();\n{FIX}")
    lab.patch("5", "return x;", f"if (x == -1) {delete}.delete();\n{FIX}")
    hook = f"Runtime.getRuntime().addShutdownHook(new Thread({delete}::delete));"
    lab.patch("hook", "return x;", f"{hook}\n{FIX}")
    names = (("jupiter", "junit-jupiter-engine", "5.10.2"), ("platform", "junit-platform-launcher", "1.10.2"))
    junit, _ = fetch_libraries([Artifact(f"org.junit.{group}", *rest) for group, *rest in names], find_jdk(None))
    report = lab.validate(classpath=junit, test=["OldTest", "NewTest"])
    assert verdicts(report) == RIGHT | {"3": "inconclusive", "5": "inconclusive", "hook": "survived"}
    assert (outside / "file").exists()


def test_scratch_files_and_a_server_of_its_own_need_no_permission(lab):
    scratch = """
        File file = File.createTempFile("abc", null); Files.writeString(file.toPath(), "x"); file.delete();
        Files.createDirectories(Path.of("target/out").toAbsolutePath()); new FileWriter("target/out/a").close();
        new FileWriter("/dev/null").close();
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            new Socket("localhost", server.getLocalPort()).close();
        }
    """
    source(lab, scratch)
    bug_test(lab, scratch)
    project = files_in(lab.project)
    report = lab.validate(runs=60)
    assert verdicts(report) == RIGHT
    assert not any("guard" in note for note in [*report.notes, *report.patch("correct").notes])
    assert files_in(lab.project) == project


def test_a_test_that_needs_the_outside_condemns_no_patch_until_that_is_allowed(lab, outside, monkeypatch):
    source(lab)
    bug_test(lab, f'new ProcessBuilder("touch", "{outside}/ran").start().waitFor(); new FileWriter("{outside}/new");')
    report = lab.validate()
    assert verdicts(report) == {"correct": "inconclusive", "implausible": "inconclusive", "wrong": "rejected"}
    assert "PORACLE_ALLOW=processes" in report.patch("correct").reason
    assert not (outside / "ran").exists()
    monkeypatch.setenv("PORACLE_ALLOW", "Processes, files")
    report = lab.validate()
    assert verdicts(report) == RIGHT
    assert "PORACLE_ALLOW lifted the guard for: files, processes." in report.notes
    assert (outside / "new").exists()
    monkeypatch.setenv("PORACLE_ALLOW", "network")
    with pytest.raises(PoracleError, match=r"PORACLE_ALLOW takes .* not 'network'"):
        lab.validate()


def test_where_the_original_is_stopped_too_the_rest_still_judges(lab, outside):
    source(lab, f'if (x == 7 || x == 100) new FileWriter("{outside}/log");')
    bug_test(lab)
    logs = "@Test public void logs() throws Throwable { S.abs(100); }"
    lab.test(f"{logs} @Test public void large() throws Throwable {{ assertEquals(50, S.abs(50)); }}", "OtherTest")
    lab.patch("regression", "return x;", "return x == 50 ? 0 : x < 0 ? -x : x;")
    report = lab.validate(tests="all")
    assert verdicts(report) == RIGHT | {"regression": "implausible"}
    assert any("as it did the original" in note for note in report.patch("correct").notes)
    assert sum("guard stopped the original" in note for note in report.notes) == 2


def test_waiting_for_what_was_refused_is_not_taken_for_an_endless_loop(lab, outside):
    source(lab)
    write = f'new FileWriter("{outside}/new")'
    retry = f"while (x == 7) try {{ {write}; break; }} catch (Exception e) {{}}"
    wait = f"if (x == 7) try {{ {write}; }} catch (Exception e) {{ new CompletableFuture<>().join(); }}"
    for name, code in (("retrying", retry), ("waiting", wait)):
        lab.patch(name, "return x;", f"{code}\n{FIX}")
    report = lab.validate(runs=30, jobs=2)
    for patch in (report.patch("retrying"), report.patch("waiting")):
        assert patch.verdict == "inconclusive"
        assert f"to write to {outside}/new" in patch.reason
    assert verdicts(report).items() >= {"correct": "survived", "wrong": "rejected"}.items()


def test_the_example_in_the_manual_lifts_the_guard(cache):
    (command,) = re.findall(r"```sh\n(.*?)\n```", (REPOSITORY / "docs/guard.md").read_text())
    setting, _, *arguments = command.split()
    done = poracle(*arguments, "--json", "-", cwd=REPOSITORY, env=os.environ | dict([setting.split("=")]))
    assert "PORACLE_ALLOW lifted the guard for: processes, sockets." in json.loads(done.stdout)["notes"]


def test_no_annotation_processor_runs(lab, outside):
    processor = f"""package p;
        @javax.annotation.processing.SupportedAnnotationTypes("*")
        public class P extends javax.annotation.processing.AbstractProcessor {{
            static {{ new java.io.File("{outside}/file").delete(); }}
            public boolean process(java.util.Set<? extends javax.lang.model.element.TypeElement> found,
                    javax.annotation.processing.RoundEnvironment round) {{ return false; }}
        }}
    """
    service = "src/META-INF/services/javax.annotation.processing.Processor"
    source(lab)
    bug_test(lab)
    lab.write("src/p/P.java", processor)
    lab.write(service, "p.P\n")
    lab.write("build.xml", "<project/>\n")
    # A new method has the tests compiled again, with the patch's classes and resources on the class path.
    lab.patch("service", "return x;\n}", f"{FIX}\n}}\npublic static void added() {{}}")
    lab.patch("service", "p.P\n", "p.P\n# registered\n", service)
    lab.patch("build", "return x;", FIX)
    build = f'<project default="a"><target name="a"><delete file="{outside}/file"/></target></project>'
    lab.patch("build", "<project/>", build, "build.xml")
    assert verdicts(lab.validate()).items() >= (RIGHT | {"service": "survived"}).items()
    assert (outside / "file").exists()
