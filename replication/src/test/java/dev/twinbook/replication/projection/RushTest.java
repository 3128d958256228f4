package dev.twinbook.replication.projection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.writer.WriterWork;
import org.junit.jupiter.api.Test;

class RushTest {
    private final Rush rush = new Rush();
    private boolean overloaded;
    private WriterWork total = WriterWork.NONE;
    private int eventsARequest = 1;
    private double decidingShare = 0.5;

    /** @return in how many of the ticks it was on */
    private int ticks(int count, long eventsABatch, double busy, double processorLoad) {
        int on = 0;
        for (int i = 0; i < count; i++) {
            total = new WriterWork(
                    total.events() + 10 * eventsABatch,
                    total.requests() + 10 * eventsABatch / eventsARequest,
                    total.batches() + 10,
                    total.busyNanos() + (long) (busy * Rush.TICK.toNanos()),
                    total.decidingNanos() + (long) (decidingShare * busy * Rush.TICK.toNanos()));
            rush.observe(total, processorLoad, overloaded);
            on += rush.getAsBoolean() ? 1 : 0;
        }
        return on;
    }

    @Test
    void onlyAFullMachineWithQueueingPaymentsIsARush() {
        assertThat(ticks(50, 1000, 0.9, 0.3)).as("processors to spare").isZero();
        assertThat(ticks(50, 1000, 0.1, 1)).as("busy with other work").isZero();
        assertThat(ticks(50, 2, 1, 1)).as("no queue").isZero();
        assertThat(ticks(2, 1000, 1, 1)).as("a moment's load").isZero();
        assertThat(ticks(10, 1000, 1, 1)).isEqualTo(10);
        assertThat(ticks(10, 0, 0, 1)).as("afterwards").isEqualTo(1);
    }

    @Test
    void refusingPaymentsDrawsOnAReserveFirst() {
        overloaded = true;
        assertThat(ticks(1000, 1000, 1, 1)).isEqualTo(600 + 150);
    }

    @Test
    void aWaitingReaderSuspendsIt() {
        assertThat(ticks(10, 1000, 1, 1)).isPositive();
        rush.readerWaits();
        assertThat(ticks(25, 1000, 1, 1)).isZero();
        assertThat(ticks(10, 1000, 1, 1)).isEqualTo(10);
    }

    @Test
    void smallArraysThatDoNotQueueAreNoRushButLargeOnesAre() {
        eventsARequest = 10;
        assertThat(ticks(50, 20, 1, 1)).isZero();
        eventsARequest = 1000;
        assertThat(ticks(50, 1000, 1, 1)).isPositive();
    }

    @Test
    void waitingForAnotherCityIsNoRush() {
        decidingShare = 0.02;
        assertThat(ticks(50, 40, 1, 1)).isZero();
    }

    @Test
    void lastingOverloadUsesUpTheAllowanceAndCalmRestoresIt() {
        assertThat(ticks(1000, 1000, 1, 1)).isEqualTo(150);
        ticks(41, 0, 0, 0);
        assertThat(ticks(1000, 1000, 1, 1)).isBetween(40, 43);
    }
}
