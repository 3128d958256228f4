package dev.twinbook.runtime.watchdog;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Something that goes round a loop at least once a second, with or without work, unless it is stuck in that work. */
public interface Worker {
    /** All that are running in this process. */
    Set<Worker> RUNNING = ConcurrentHashMap.newKeySet();

    String name();

    /** Whether payments wait for it. */
    boolean isVital();

    /** It changes with each round. */
    long rounds();

    List<Thread> threads();

    /** Gets its work going again, here or elsewhere. It must not block. */
    void restart();
}
