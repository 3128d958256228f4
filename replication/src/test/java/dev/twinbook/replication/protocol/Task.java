package dev.twinbook.replication.protocol;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Runs blocking code one call at a time, without a thread. Each step runs it again from the start, with the answers that
 * it has had so far, and stops it just before its second new call. That works because the protocol is pure.
 */
final class Task {
    private static final class Suspended extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Suspended() {
            super(null, null, false, false);
        }
    }

    private final Consumer<Task> code;
    private final List<Object> answers = new ArrayList<>();
    private int next;
    private boolean called;

    Task(Consumer<Task> code) {
        this.code = code;
    }

    /** @return whether the code has ended */
    boolean step() {
        next = 0;
        called = false;
        try {
            code.accept(this);
            return true;
        } catch (Suspended more) {
            return false;
        }
    }

    /** Everything that the code learns from outside must pass through here. */
    Object call(Supplier<?> outside) {
        if (next == answers.size()) {
            if (called) {
                throw new Suspended();
            }
            called = true;
            answers.add(outside.get());
        }
        return answers.get(next++);
    }
}
