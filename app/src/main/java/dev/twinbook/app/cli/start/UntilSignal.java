package dev.twinbook.app.cli.start;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Keeps something running until Ctrl-C or SIGTERM. That is its normal end, so the process then exits with 0. */
final class UntilSignal implements AutoCloseable {
    private final Runnable stop;
    private final Thread hook;
    private final CountDownLatch stopped = new CountDownLatch(1);

    UntilSignal(Runnable stop) {
        this.stop = stop;
        this.hook = new Thread(
                () -> {
                    stop.run();
                    stopped.countDown();
                    Runtime.getRuntime().halt(0);
                },
                "shutdown");
        Runtime.getRuntime().addShutdownHook(hook);
    }

    void repeat(Duration interval, Runnable chore) throws InterruptedException {
        while (!stopped.await(interval.toMillis(), TimeUnit.MILLISECONDS)) {
            chore.run();
        }
    }

    /** For an end without a signal, which keeps its own exit code. */
    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException alreadyStopping) {
            return;
        }
        stop.run();
    }
}
