package dev.twinbook.audit.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Hash;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BatchPipeTest {
    @Test
    void theReaderGetsEveryBatchInOrder() {
        Random random = new Random(7);
        List<Long> read = new ArrayList<>();
        try (BatchPipe pipe = new BatchPipe((batch, events) -> read.add(batch.firstSeq()))) {
            for (long seq = 1; seq <= 500; seq++) {
                pipe.accept(batch(seq, random.nextInt(100_000)), List.of());
            }
            pipe.drain();
        }
        assertThat(read).isEqualTo(LongStream.rangeClosed(1, 500).boxed().toList());
    }

    @Test
    void theReadersFailureReachesTheCaller() {
        IllegalStateException failure = new IllegalStateException();
        try (BatchPipe pipe = new BatchPipe((batch, events) -> {
            throw failure;
        })) {
            pipe.accept(batch(1, 0), List.of());
            assertThatThrownBy(pipe::drain).isSameAs(failure);
        }
    }

    private static Batch batch(long seq, int bytes) {
        return new Batch("a", Batch.FORMAT, 1, seq, seq, 1, Instant.EPOCH, Hash.NONE, Hash.NONE, new byte[bytes]);
    }
}
