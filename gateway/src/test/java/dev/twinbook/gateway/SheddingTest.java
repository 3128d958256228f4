package dev.twinbook.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.gateway.protection.Admission;
import dev.twinbook.gateway.protection.Overload;
import dev.twinbook.gateway.protection.RateLimit;
import dev.twinbook.gateway.protection.RateLimits;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.projections.redis.SharedBuckets;
import dev.twinbook.runtime.watchdog.CallCounter;
import dev.twinbook.schemas.json.CommandJson;
import dev.twinbook.schemas.json.MalformedJsonException;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SheddingTest {
    private final TestNode node = TestNode.shared();
    private final CallCounter local = new CallCounter();

    @Test
    void aLongQueueShedsNewPaymentsBeforeFinishingOnesAndSparesOtherSets() throws Exception {
        SimpleMeterRegistry meters = new SimpleMeterRegistry();
        RateLimits.Settings none = new RateLimits.Settings(new RateLimit(Integer.MAX_VALUE, null), null, Map.of());
        try (Overload overload = new Overload(
                        Duration.ofMillis(100),
                        node.books.sets(),
                        set -> set.equals("local") ? local : new CallCounter(),
                        set -> true,
                        meters);
                RateLimits limits = new RateLimits(
                        none, new SharedBuckets(new RedisSettings(List.of(), "twinbook", null)), () -> 1, meters)) {
            Admission admission = new Admission(limits, overload);
            List<Command> commands = List.of(
                    read("{\"id\":\"finishing\",\"type\":\"confirm_order\",\"order\":\"o\"}"),
                    read(TestNode.transfer("new", "a", "b", 1)),
                    read("{\"id\":\"behind\",\"type\":\"confirm_order\",\"order\":\"o\"}"),
                    read(TestNode.transfer("elsewhere", "a@far", "b@far", 1)));
            Supplier<List<String>> admitted = () -> {
                Admission.Partly partly = admission.admit(Caller.system("here"), commands, null);
                return (partly == null ? commands : partly.admitted())
                        .stream().map(Command::id).toList();
            };
            assertThat(admitted.get()).hasSize(4);
            local.begin(30_000);
            TestNode.eventually(() -> admitted.get().equals(List.of("finishing", "elsewhere")));
            local.begin(30_000);
            TestNode.eventually(() -> admitted.get().equals(List.of("elsewhere")));
            local.end(60_000, 0);
            assertThat(admitted.get()).hasSize(4);
        }
    }

    @Test
    void aRateLimitCountsTheMembersOfABatchAndNeverSplitsIt() throws Exception {
        SimpleMeterRegistry meters = new SimpleMeterRegistry();
        RateLimits.Settings slow = new RateLimits.Settings(new RateLimit(1, 3), null, Map.of());
        String member = "{\"type\":\"confirm_order\",\"order\":\"o\"}";
        Command batch = read("{\"id\":\"b\",\"type\":\"batch\",\"commands\":" + Collections.nCopies(500, member) + "}");
        try (Overload overload =
                        new Overload(Duration.ofMillis(100), node.books.sets(), set -> local, set -> true, meters);
                RateLimits limits = new RateLimits(
                        slow, new SharedBuckets(new RedisSettings(List.of(), "twinbook", null)), () -> 1, meters)) {
            Admission admission = new Admission(limits, overload);
            Caller caller = Caller.system("here");

            assertThat(admission.admit(caller, List.of(batch, batch), null).admitted())
                    .hasSize(1);
            Admission.Partly next = admission.admit(caller, List.of(read(TestNode.transfer("t", "a", "b", 1))), null);
            assertThat(next.admitted()).isEmpty();
            assertThat(next.retryAfter()).isGreaterThan(Duration.ofMinutes(5));
        }
    }

    private Command read(String json) throws MalformedJsonException, InvalidException {
        return node.books
                .commandReader()
                .read(CommandJson.parse(json.getBytes(UTF_8)).commands().get(0));
    }
}
