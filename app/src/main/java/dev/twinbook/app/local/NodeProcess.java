package dev.twinbook.app.local;

import dev.twinbook.sandbox.ChildProcess;
import dev.twinbook.sandbox.Server;
import java.util.List;

/** A full sandbox's node: {@code twinbook serve} as a child process. */
record NodeProcess(ChildProcess process, List<String> command) implements Server {
    @Override
    public synchronized void start() {
        if (!process.isRunning()) {
            process.start(command);
            process.awaitReady(() -> process.hasPrinted("ready"));
        }
    }

    @Override
    public void kill() {
        process.kill();
    }

    @Override
    public void stop() {
        process.stop("TERM");
    }

    @Override
    public List<Long> pids() {
        return process.pids();
    }
}
