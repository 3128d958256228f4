package dev.twinbook.bench;

import static org.assertj.core.api.Assertions.assertThatCode;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A short part of {@code bench/run faults}, which throws at the first promise that is broken. */
class FaultsTest {
    @Test
    void twoCitiesKeepEveryAcknowledgedPayment(@TempDir Path folder) {
        Faults faults = new Faults(List.of(Fault.MOVE_AND_BACK, Fault.KILL_HOME));
        assertThatCode(() -> faults.measure(new Run(folder, Duration.ZERO, 0))).doesNotThrowAnyException();
    }
}
