package dev.twinbook.saga.notify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.rules.Notice;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.rules.StateView;
import dev.twinbook.saga.calls.CallLimiter;
import dev.twinbook.schemas.event.EventType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class EndpointQueueTest {
    private final Map<String, Notice> notices = new HashMap<>();
    private final NavigableMap<String, Notice.QueueLink> due = new TreeMap<>();
    private final EndpointQueue queue = new EndpointQueue(
            new EndpointInSet(new Webhook("ep", "shop@local", "url", "secret", Instant.EPOCH, null, null), "local"),
            CallLimiter.fixed(2));
    private Instant logTime = Instant.EPOCH;

    private final StateView state = new StateView() {
        @Override
        public <T> T get(StateTable<T> table, String key) {
            return table.type().cast(notices.get(key));
        }

        @Override
        public <T> List<T> scan(StateTable<T> table, String from, String to, int limit) {
            List<T> found = new ArrayList<>();
            for (var links = due.subMap(from, to).values().iterator(); links.hasNext() && found.size() < limit; ) {
                found.add(table.type().cast(links.next()));
            }
            return found;
        }
    };

    @Test
    void firstTriesOvertakeAnyNumberOfRetriesWhichKeepEveryOtherTurn() {
        for (int i = 0; i < 10_000; i++) {
            owe(3);
        }
        long first = owe(0);
        assertThat(tryNotices(100)).contains(first).as("retries").contains(1L, 2L, 3L);

        for (int i = 0; i < 100; i++) {
            owe(0);
        }
        List<Long> tried = tryNotices(20);
        assertThat(tried.stream().filter(number -> number > first)).hasSameSizeAs(tried.subList(0, tried.size() / 2));
    }

    private long owe(long tries) {
        long number = notices.size() + 1L;
        logTime = logTime.plusMillis(1);
        Notice.DeliveryProgress progress =
                new Notice.DeliveryProgress(Notice.DeliveryStage.PENDING, Instant.EPOCH, tries, null, logTime);
        notices.put(
                Notice.key("ep", number),
                new Notice("ep", number, 1, number, logTime, EventType.ORDER_PAID, null, null, 0, null, progress, 0));
        due.put(Notice.dueKeyAt("ep", logTime) + "0", new Notice.QueueLink(number));
        return number;
    }

    /** Every try fails, and its notice is not due again soon. */
    private List<Long> tryNotices(int looks) {
        List<Long> tried = new ArrayList<>();
        for (int i = 0; i < looks; i++) {
            EndpointQueue.QueuedNotice sighting = queue.question(() -> logTime).apply(state);
            queue.floor = sighting.floor();
            for (Notice notice : sighting.due()) {
                tried.add(notice.number());
                due.remove(Notice.dueKeyAt("ep", notice.time()) + "0");
                queue.ended(notice.number(), false);
            }
        }
        return tried;
    }
}
