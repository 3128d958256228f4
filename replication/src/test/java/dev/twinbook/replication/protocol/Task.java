package dev.twinbook.replication.protocol;

import dev.twinbook.runtime.UnavailableException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Runs blocking code one call at a time, without a thread. Each step runs it again from the start, with the answers that
 * it has had so far, and stops it just before its second new call. That works because the protocol is pure.
 */
final class Task {
    enum Outcome {
        GOES_ON,
        ENDED,
        FAILED
    }

    private static final int MAX_STEPS = 1_000;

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

    Outcome tryStep() {
        next = 0;
        called = false;
        try {
            code.accept(this);
            return Outcome.ENDED;
        } catch (Suspended more) {
            return Outcome.GOES_ON;
        } catch (UnavailableException e) {
            return Outcome.FAILED;
        }
    }

    Outcome runToEnd() {
        Outcome outcome = Outcome.GOES_ON;
        for (int steps = 0; steps < MAX_STEPS && outcome == Outcome.GOES_ON; steps++) {
            outcome = tryStep();
        }
        return outcome;
    }

    /** For when there are no faults. */
    void finish() {
        Promises.require(runToEnd() == Outcome.ENDED, "no progress without faults");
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
