package dev.twinbook.risk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.schemas.json.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RuleSetTest {
    private static final Instant START = Instant.parse("2026-03-01T12:00:00Z");

    private final List<Alert> alerts = new ArrayList<>();
    private RuleSet book;
    private AccountWindows watch = AccountWindows.NEW;
    private long seq;

    private static Rule rule(String fields) {
        return Json.read(
                ("{'name':'r','window':'PT1M','accounts':[],'except':[],'currency':'USD'," + fields + "}")
                        .replace('\'', '"'),
                Rule.class);
    }

    private void given(String fields) {
        book = new RuleSet(List.of(new RuleSet.InForce(rule(fields), "r", START)));
    }

    /** Each payment comes twice, as after a crash. */
    private void pay(double second, long amount, String payer) {
        Movement movement =
                new Movement("a@local", "USD", 1, ++seq, 0, START.plusMillis((long) (second * 1000)), amount, payer);
        for (int i = 0; i < 2; i++) {
            watch = AccountWindows.CODEC.decode(AccountWindows.CODEC.encode(book.apply(watch, movement, alerts::add)));
        }
    }

    private void pay(double second, long... amounts) {
        LongStream.of(amounts).forEach(amount -> pay(second, amount, "b"));
    }

    private List<List<Long>> fired() {
        return alerts.stream().map(Alert::seqs).toList();
    }

    @Test
    void velocitySlidesFiresAtOnceAndThenRestsForAWindow() {
        given("'kind':'velocity','count':3");
        pay(-1, -1, -1, -1);
        pay(0, -1, 5);
        pay(59, -1);
        pay(60, -1);
        assertThat(alerts).isEmpty();
        pay(61, -1);
        assertThat(fired()).containsExactly(List.of(6L, 7L, 8L));
        pay(120, -1, -1, -1);
        pay(121, -1, -1, -1);
        assertThat(fired()).containsExactly(List.of(6L, 7L, 8L), List.of(12L, 13L, 14L));
    }

    @Test
    void sumsDoNotOverflow() {
        given("'kind':'velocity','amount':" + Long.MAX_VALUE);
        pay(0, -(Long.MAX_VALUE - 1), -(Long.MAX_VALUE - 1));
        assertThat(fired()).containsExactly(List.of(1L, 2L));
    }

    @Test
    void justUnderTakesTheBandBelowTheThreshold() {
        given("'kind':'just_under','count':3,'amount':1000");
        pay(0, 899, 1000, 900, -999, 1001, 950);
        assertThat(fired()).containsExactly(List.of(3L, 4L, 6L));
    }

    @Test
    void aPayerCountsOnceByItsLatestPayment() {
        given("'kind':'many_payers','count':3");
        pay(0, 1, "x");
        pay(1, 1, "y");
        pay(50, 1, "x");
        pay(62, 1, "z");
        assertThat(alerts).isEmpty();
        pay(63, 1, "y");
        assertThat(fired()).containsExactly(List.of(3L, 4L, 5L));
    }

    @Test
    void moneyMustLeaveAfterItCameAndWithinTheWindow() {
        given("'kind':'in_and_out','amount':500");
        pay(0, -1000, 1000);
        pay(61, -1000);
        pay(200, 1000, -899);
        assertThat(alerts).isEmpty();
        pay(201, -1);
        assertThat(fired()).containsExactly(List.of(4L, 5L, 6L));
    }

    @Test
    void aHotAccountKeepsLittleStateAndItsSumStaysClose() {
        given("'kind':'velocity','amount':1000000000");
        Random random = new Random(7);
        long lastMinute = 0;
        for (int i = 0; i < 6_000; i++) {
            long amount = 1L + random.nextInt(100);
            pay(i * 0.03, -amount);
            lastMinute += i >= 4_000 ? amount : 0;
            assertThat(watch.window("r").marks()).hasSizeLessThanOrEqualTo(200);
        }
        assertThat(watch.window("r").moneyOut()).isBetween(lastMinute * 98 / 100, lastMinute);
    }

    @Test
    void aSettingThatWouldBeIgnoredIsRefused() {
        assertThatThrownBy(() -> rule("'kind':'many_payers','count':3,'amount':5"))
                .hasMessageContaining("amount has no meaning");
        assertThatThrownBy(() -> rule("'kind':'velocity'")).hasMessageContaining("count or amount is needed");
    }
}
