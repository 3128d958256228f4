package dev.twinbook.gateway.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vertx.core.buffer.Buffer;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class BodyTest {
    @Test
    void aBodyOfManyShortFieldsIsTakenAloneButNotBesideAnother() {
        AtomicLong inFlight = new AtomicLong();
        Buffer fields = Buffer.buffer("\"k\":\"\",".repeat(1_500_000));
        Body first = new Body(null, inFlight);
        Body second = new Body(null, inFlight);
        first.add(fields);
        assertThatThrownBy(() -> second.add(fields)).hasMessageContaining("send it again");
        second.release();

        Body payment = new Body(null, inFlight);
        payment.add(Buffer.buffer("{\"id\":\"p\"}"));
        payment.release();
        first.release();
        assertThat(inFlight).hasValue(0);
    }

    @Test
    void shortBodiesOfManyFieldsLeaveTheReserveToPayments() {
        AtomicLong inFlight = new AtomicLong();
        Buffer fields = Buffer.buffer(":".repeat(3_000));
        assertThatThrownBy(() -> {
                    while (inFlight.get() <= Body.MAX_BYTES_IN_FLIGHT) {
                        new Body(null, inFlight).add(fields);
                    }
                })
                .hasMessageContaining("send it again");
        assertThat(Body.MAX_BYTES_IN_FLIGHT - inFlight.get()).isGreaterThan(15 << 20);
    }
}
