package dev.twinbook.app;

import dev.twinbook.finance.table.BadFileException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;

/** An expected reason for a command to end. Its message is shown without a stack trace, so it must say enough. */
public final class Failure extends RuntimeException {
    /** The job found something: a rejection, a difference, a break. */
    public static final int FOUND = 1;
    /** Wrong usage or input. */
    public static final int USAGE = 2;
    /** The service cannot be reached. */
    public static final int UNREACHABLE = 3;

    private final int exitCode;

    private Failure(int exitCode, String message) {
        super(message, null, false, false);
        this.exitCode = exitCode;
    }

    public static Failure found(String message) {
        return new Failure(FOUND, message);
    }

    public static Failure usage(String message) {
        return new Failure(USAGE, message);
    }

    /** Ends the command as wrong usage, with a line for each problem. */
    public static void refuseIfAny(Collection<String> problems) {
        if (!problems.isEmpty()) {
            throw usage(String.join("\ntwinbook: ", problems));
        }
    }

    public static Failure unreachable(String message) {
        return new Failure(UNREACHABLE, message);
    }

    public static Failure unreadable(Path file, IOException e) {
        return usage("cannot read " + file + ": " + BadFileException.causeOf(e));
    }

    public int exitCode() {
        return exitCode;
    }
}
