package dev.twinbook.saga.bank;

import dev.twinbook.runtime.watchdog.CallCounter;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;

/** What the health platform sees of a bank's line, and how it steers it. */
public interface LineControl {
    /** The channel's name, a colon, and the line's place in its list, from 1. */
    String name();

    CircuitBreaker breaker();

    /** @param doubted whether to probe it often from now on */
    CallCounter.CallTotals totals(boolean doubted);

    /** Sets the share of steps that may take it while another line is up. */
    void allow(int percent);
}
