package poracle.guard;

import static poracle.guard.Act.*;

import java.util.List;

/**
 * A method of the JDK that asks the guard before it does anything. These are the last ones in Java before the system
 * is called, so it makes no difference whether code gets there directly, by reflection or through a library.
 */
final class Hook {
    private static final String UNIX = "sun/nio/fs/UnixNativeDispatcher";
    private static final String FILE = "java/io/File";

    static final List<Hook> ALL = List.of(
            new Hook(WRITE, "java/io/FileOutputStream", "open("),
            new Hook(OPEN_RANDOM, "java/io/RandomAccessFile", "open("),
            new Hook(WRITE, FILE, "setLastModified(", "setReadOnly(", "setWritable(ZZ", "setReadable(ZZ", "setExecutable(ZZ"),
            new Hook(CREATE, FILE, "createNewFile(", "mkdir("),
            new Hook(DELETE, FILE, "delete(", "deleteOnExit("),
            new Hook(RENAME, FILE, "renameTo("),
            new Hook(CREATE_IN, "java/io/File$TempDirectory", "generateFile("),
            new Hook(OPEN, UNIX, "open("),
            new Hook(OPEN_AT, UNIX, "openat("),
            new Hook(WRITE, UNIX, "link(", "chmod(", "chown(", "lchown("),
            new Hook(WRITE, UNIX, "fchmodat(").inSomeJdks(),
            new Hook(CREATE, UNIX, "mkdir(", "mknod(", "symlink("),
            new Hook(DELETE, UNIX, "unlink(", "rmdir("),
            new Hook(DELETE_AT, UNIX, "unlinkat("),
            new Hook(RENAME, UNIX, "rename("),
            new Hook(RENAME_AT, UNIX, "renameat("),
            new Hook(WRITE, "sun/nio/fs/UnixFileAttributeViews$Basic", "setTimes(").aboutItsFile(),
            new Hook(START_PROCESS, "java/lang/ProcessImpl", "start("),
            new Hook(END_PROCESS, "java/lang/ProcessHandleImpl", "destroyProcess("),
            new Hook(CONNECT, "sun/nio/ch/Net", "connect(Ljava/net/ProtocolFamily;Ljava/io/FileDescriptor;Ljava/net/InetAddress;"),
            new Hook(CONNECT, "java/net/AbstractPlainSocketImpl", "doConnect(").inSomeJdks(),
            new Hook(LISTEN, "java/net/ServerSocket", "bind(Ljava/net/SocketAddress;I"),
            new Hook(LISTEN, "sun/nio/ch/ServerSocketChannelImpl", "bind(Ljava/net/SocketAddress;I"),
            new Hook(LISTEN, "sun/nio/ch/AsynchronousServerSocketChannelImpl", "bind(Ljava/net/SocketAddress;I"),
            new Hook(OPEN_SOCKET, "sun/nio/ch/Net", "socket(Ljava/net/ProtocolFamily;Z"),
            new Hook(OPEN_OTHER_SOCKET, "java/net/AbstractPlainDatagramSocketImpl", "create(").inSomeJdks(),
            new Hook(OPEN_OTHER_SOCKET, "sun/nio/ch/UnixDomainSockets", "socket(").inSomeJdks(),
            new Hook(OPEN_OTHER_SOCKET, "java/net/InetAddress", "isReachable(Ljava/net/NetworkInterface;"),
            new Hook(LOOK_UP, "java/net/InetAddress", "getAddressesFromNameService("),
            new Hook(LOAD_LIBRARY, "java/lang/Runtime", "load0(", "loadLibrary0("),
            new Hook(CALL_NATIVE, "jdk/internal/reflect/Reflection", "ensureNativeAccess(").inSomeJdks(),
            new Hook(EXIT, "java/lang/Runtime", "exit(", "halt("),
            new Hook(SET_SECURITY_MANAGER, "java/lang/System", "setSecurityManager("),
            new Hook(START_THREAD, "java/lang/Thread", "start("));

    final Act act;
    final String owner;
    /** How each method's name and descriptor begin. */
    final List<String> methods;
    boolean optional;
    /** Whether the guard gets the object's {@code file} in place of the object. */
    boolean passesFile;

    private Hook(Act act, String owner, String... methods) {
        this.act = act;
        this.owner = owner;
        this.methods = List.of(methods);
    }

    private Hook inSomeJdks() {
        optional = true;
        return this;
    }

    private Hook aboutItsFile() {
        passesFile = true;
        return this;
    }
}
