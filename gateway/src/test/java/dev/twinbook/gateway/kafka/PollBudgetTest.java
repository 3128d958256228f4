package dev.twinbook.gateway.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.Test;

class PollBudgetTest {
    private final PollBudget budget = new PollBudget();

    private boolean keeps(int bytes) {
        return !PollBudget.leftOut(budget.deserialize("topic", new RecordHeaders(), ByteBuffer.allocate(bytes)));
    }

    @Test
    void eachPollKeepsItsFirstValueAndNoneOnceItIsFull() {
        assertThat(keeps(0)).isTrue();
        assertThat(keeps(2 * PollBudget.BYTES)).isTrue();
        assertThat(keeps(1)).isFalse();
        budget.renew();
        assertThat(keeps(1)).isTrue();
    }
}
