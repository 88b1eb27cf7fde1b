package poracle.guard;

import poracle.runtime.Realm;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;
import java.net.SocketAddress;
import java.nio.channels.NetworkChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** Permits no sockets but those of a subject that talks to itself: its own servers, and connections to them. */
public final class Network {
    private static final Map<Realm, List<Closeable>> SERVERS = new WeakHashMap<>();
    private static volatile boolean originalListens;

    private Network() {}

    public static boolean originalListens() {
        return originalListens;
    }

    public static void setOriginalListens(boolean listens) {
        originalListens = listens;
    }

    /** Frees the ports that a realm has left open. */
    public static synchronized void close(Realm realm) {
        for (Closeable server : SERVERS.getOrDefault(realm, List.of())) {
            try {
                server.close();
            } catch (IOException e) {
                // The port is free all the same.
            }
        }
        SERVERS.remove(realm);
    }

    /** What is being tried, or null if it is permitted. */
    static String attempt(Act act, Object[] call, Realm realm) {
        if (act == Act.LOOK_UP) {
            return "localhost".equalsIgnoreCase((String) call[1]) ? null : "look up the host " + call[1];
        }
        if (act == Act.LISTEN) {
            return listen((Closeable) call[0], realm) ? null : "open a server socket";
        }
        if (act == Act.CONNECT) {
            int at = call[1] instanceof InetAddress ? 1 : 3;
            InetAddress address = (InetAddress) call[at];
            int port = (int) call[at + 1];
            return isOwn(address, port, realm) ? null : "connect to " + address.getHostAddress() + " on port " + port;
        }
        // A stream socket does nothing until it connects or listens.
        return act == Act.OPEN_SOCKET && (int) call[2] != 0 ? null : "open a socket other than TCP";
    }

    private static synchronized boolean listen(Closeable server, Realm realm) {
        originalListens |= realm.isOriginal();
        if (!originalListens && realm.isInPatchedClass()) {
            return false;
        }
        List<Closeable> open = new ArrayList<>(List.of(server));
        for (Closeable earlier : SERVERS.getOrDefault(realm, List.of())) {
            if (earlier instanceof ServerSocket ? !((ServerSocket) earlier).isClosed() : ((NetworkChannel) earlier).isOpen()) {
                open.add(earlier);
            }
        }
        SERVERS.put(realm, open);
        return true;
    }

    private static synchronized List<Closeable> servers(Realm realm) {
        return SERVERS.getOrDefault(realm, List.of());
    }

    private static boolean isOwn(InetAddress address, int port, Realm realm) {
        for (Closeable server : servers(realm)) {
            try {
                SocketAddress bound = server instanceof ServerSocket
                        ? ((ServerSocket) server).getLocalSocketAddress()
                        : ((NetworkChannel) server).getLocalAddress();
                if (bound instanceof InetSocketAddress && ((InetSocketAddress) bound).getPort() == port) {
                    return address.isLoopbackAddress() || address.isAnyLocalAddress()
                            || NetworkInterface.getByInetAddress(address) != null;
                }
            } catch (IOException e) {
                // A channel that is closed has no address.
            }
        }
        return false;
    }
}
