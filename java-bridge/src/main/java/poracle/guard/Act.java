package poracle.guard;

import java.util.List;
import java.util.Locale;

/** What a hooked method of the JDK is about to do. */
public enum Act {
    WRITE(Kind.FILES),
    OPEN(Kind.FILES),
    OPEN_AT(Kind.FILES),
    OPEN_RANDOM(Kind.FILES),
    CREATE(Kind.FILES),
    CREATE_IN(Kind.FILES),
    DELETE(Kind.FILES),
    DELETE_AT(Kind.FILES),
    RENAME(Kind.FILES),
    RENAME_AT(Kind.FILES),
    START_PROCESS(Kind.PROCESSES),
    END_PROCESS(Kind.PROCESSES),
    CONNECT(Kind.SOCKETS),
    LISTEN(Kind.SOCKETS),
    OPEN_SOCKET(Kind.SOCKETS),
    OPEN_OTHER_SOCKET(Kind.SOCKETS),
    LOOK_UP(Kind.SOCKETS),
    LOAD_LIBRARY(Kind.NATIVE),
    CALL_NATIVE(Kind.NATIVE),
    SET_SECURITY_MANAGER(null),
    START_THREAD(null),
    EXIT(null);

    /** What the user can allow. */
    public enum Kind {
        FILES, PROCESSES, SOCKETS, NATIVE;

        final String word = name().toLowerCase(Locale.ROOT);
        private final boolean allowed = List.of(System.getProperty("poracle.allow", "").split(",")).contains(word);

        public boolean isAllowed() {
            return allowed;
        }
    }

    /** Null for what keeps versions apart, which cannot be lifted. */
    final Kind kind;

    Act(Kind kind) {
        this.kind = kind;
    }
}
