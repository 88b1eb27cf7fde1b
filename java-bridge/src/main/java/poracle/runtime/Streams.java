package poracle.runtime;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;

/** The standard streams and their descriptors, which in a run lead nowhere. */
public final class Streams {
    private static final InputStream NO_INPUT = new InputStream() {
        @Override
        public int read() {
            return -1;
        }
    };
    private static final PrintStream SILENCE = new PrintStream(OutputStream.nullOutputStream()) {
        @Override
        public void close() {}
    };
    private static final FileDescriptor[] STANDARD = {FileDescriptor.in, FileDescriptor.out, FileDescriptor.err};
    /** Kept so that their descriptors stay open. */
    private static final RandomAccessFile[] NOWHERE = new RandomAccessFile[STANDARD.length];

    private Streams() {}

    public static InputStream realInput() {
        return new FileInputStream(numbered(new FileDescriptor(), 0));
    }

    public static OutputStream realOutput() {
        return new FileOutputStream(numbered(new FileDescriptor(), 1));
    }

    /** Undoes any replacing or closing. */
    static void silence() {
        if (System.out != SILENCE || System.err != SILENCE || System.in != NO_INPUT) {
            System.setOut(SILENCE);
            System.setErr(SILENCE);
            System.setIn(NO_INPUT);
        }
        for (int i = 0; i < STANDARD.length; i++) {
            if (NOWHERE[i] == null || !STANDARD[i].valid()) {
                redirect(i);
            }
        }
    }

    private static void redirect(int index) {
        try {
            // The subject has closed this number, which may be another file's by now.
            if (NOWHERE[index] != null) {
                numbered(NOWHERE[index].getFD(), -1);
            }
            NOWHERE[index] = new RandomAccessFile("/dev/null", "rw");
            numbered(STANDARD[index], field("fd").getInt(NOWHERE[index].getFD()));
            field("closed").setBoolean(STANDARD[index], false);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static FileDescriptor numbered(FileDescriptor descriptor, int number) {
        try {
            field("fd").setInt(descriptor, number);
            return descriptor;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Field field(String name) throws NoSuchFieldException {
        Field field = FileDescriptor.class.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
