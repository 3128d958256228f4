package dev.twinbook.gateway.http;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.schemas.json.CommandJson;
import io.vertx.core.buffer.Buffer;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BodyTest {
    @Test
    void aBodyOfManyShortFieldsIsTakenAloneButNotBesideAnother() throws Exception {
        AtomicLong inFlight = new AtomicLong();
        String command = IntStream.range(0, 100)
                .mapToObj(key -> "\"" + key + "\":\"\"")
                .collect(joining(",", "{\"metadata\":{", "}}"));
        Buffer fields = Buffer.buffer(Collections.nCopies(9_000, command).toString());
        Body first = new Body(null, inFlight);
        Body second = new Body(null, inFlight);
        first.add(fields);
        second.add(fields);
        CommandJson.parse(first.whole(), first::chargeFields);
        assertThatThrownBy(() -> CommandJson.parse(second.whole(), second::chargeFields))
                .hasMessageContaining("send it again");
        second.release();

        Body payment = new Body(null, inFlight);
        payment.add(Buffer.buffer("{\"id\":\"p\"}"));
        payment.release();
        first.release();
        first.chargeFields(1);
        assertThat(inFlight).hasValue(0);
    }

    @Test
    void shortBodiesOfManyFieldsLeaveTheReserveToPayments() {
        AtomicLong inFlight = new AtomicLong();
        assertThatThrownBy(() -> {
                    while (inFlight.get() <= Body.MAX_BYTES_IN_FLIGHT) {
                        new Body(null, inFlight).chargeFields(3_000);
                    }
                })
                .hasMessageContaining("send it again");
        assertThat(Body.MAX_BYTES_IN_FLIGHT - inFlight.get()).isGreaterThan(15 << 20);
    }
}
