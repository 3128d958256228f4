package dev.twinbook.saga.notify;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.rules.Notice;
import dev.twinbook.ledger.rules.NoticeQueues;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.rules.StateView;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Finds an endpoint's notices that were never tried, behind any number of retries that fell due before them. It keeps
 * its place, so it passes each retry once. Only the writer's thread uses it.
 */
final class FirstTries {
    private static final int MAX_READ = 256;

    private final String endpoint;
    private Instant searchedUntil = Instant.EPOCH;
    private boolean haveTurn;

    FirstTries(String endpoint) {
        this.endpoint = endpoint;
    }

    /**
     * Those that should go ahead of the oldest due notices. Retries keep every other turn, so they do not starve either.
     *
     * @param underWay the numbers of the notices that are being tried
     * @param logTime a first try is due at its event's time, so none can appear before this
     */
    List<Notice> aheadOf(List<Notice> oldest, StateView state, Set<Long> underWay, Instant logTime) {
        if (oldest.stream().allMatch(FirstTries::isUntried)) {
            return List.of();
        }
        haveTurn = !haveTurn;
        Instant earliest = dueAt(oldest.get(0));
        Instant from = earliest.isAfter(searchedUntil) ? earliest : searchedUntil;
        if (!haveTurn || from.isAfter(logTime)) {
            return List.of();
        }
        List<Notice> found = new ArrayList<>();
        String to = Notice.dueKeyAt(endpoint, logTime.plusMillis(1));
        for (Notice.QueueLink link :
                state.scan(StateTable.DUE_NOTICES, Notice.dueKeyAt(endpoint, from), to, MAX_READ)) {
            Notice notice = NoticeQueues.find(state, endpoint, link.number());
            if (found.isEmpty()) {
                searchedUntil = dueAt(notice);
            }
            if (isUntried(notice) && !underWay.contains(link.number())) {
                found.add(notice);
            }
        }
        return found;
    }

    private static boolean isUntried(Notice notice) {
        return notice.progress().tries() == 0;
    }

    private static Instant dueAt(Notice notice) {
        return requireNonNull(notice.progress().nextTry());
    }
}
