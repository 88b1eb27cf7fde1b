package poracle.runtime;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.lang.reflect.Field;
import java.lang.reflect.Method;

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

        // Encoding text for nobody would keep an endless loop from running out of fuel in time.
        @Override
        public void print(String text) {}

        @Override
        public void println(String text) {}
    };
    private static final FileDescriptor[] STANDARD = {FileDescriptor.in, FileDescriptor.out, FileDescriptor.err};

    private static boolean redirected;

    private Streams() {}

    public static InputStream realInput() {
        return new FileInputStream(numbered(new FileDescriptor(), 0));
    }

    public static OutputStream realOutput() {
        return new FileOutputStream(numbered(new FileDescriptor(), 1));
    }

    public static OutputStream realError() {
        return new FileOutputStream(numbered(new FileDescriptor(), 2));
    }

    /** Undoes any replacing or closing. */
    static void silence() {
        if (System.out != SILENCE || System.err != SILENCE || System.in != NO_INPUT) {
            System.setOut(SILENCE);
            System.setErr(SILENCE);
            System.setIn(NO_INPUT);
        }
        for (FileDescriptor standard : STANDARD) {
            if (!redirected || !standard.valid()) {
                redirect(standard);
            }
        }
        redirected = true;
    }

    private static void redirect(FileDescriptor standard) {
        try {
            FileDescriptor nowhere = new RandomAccessFile("/dev/null", "rw").getFD();
            // Otherwise a collection would close the number.
            Method disown = FileDescriptor.class.getDeclaredMethod("unregisterCleanup");
            disown.setAccessible(true);
            disown.invoke(nowhere);
            numbered(standard, field("fd").getInt(nowhere));
            field("closed").setBoolean(standard, false);
        } catch (IOException | ReflectiveOperationException e) {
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
