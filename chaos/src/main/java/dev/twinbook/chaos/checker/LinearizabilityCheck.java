package dev.twinbook.chaos.checker;

import static dev.twinbook.chaos.checker.Invariant.ONE_ORDER;

import dev.twinbook.chaos.checker.CampaignHistory.Answer;
import dev.twinbook.chaos.checker.CampaignHistory.Logged;
import dev.twinbook.chaos.checker.CampaignHistory.Read;
import dev.twinbook.chaos.checker.CampaignHistory.Sent;
import dev.twinbook.chaos.checker.CampaignHistory.Snapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Linearizability, given the order: whatever begins after a client has seen a seq must come after that seq. */
record LinearizabilityCheck(CampaignHistory history, Outcomes outcomes, Violations found) {
    /** The seqs during which an account looked one way; {@code until} is the first at which it did not. */
    private record Span(long from, long until) {}

    void run() {
        history.logs().forEach(this::check);
    }

    private void check(String set, List<Logged> log) {
        for (int i = 0; i < log.size(); i++) {
            found.unless(log.get(i).seq() == i + 1, ONE_ORDER, "event", i + 1, "of", set, "is", log.get(i));
        }
        Map<Snapshot, Span> spans = spans(log);
        List<Sent> commands =
                history.sent().stream().filter(sent -> sent.set().equals(set)).toList();
        List<Read> reads = history.reads().stream()
                .filter(read -> CampaignHistory.setOf(read.seen().account()).equals(set))
                .toList();
        NavigableMap<Long, Long> seen = furthestSeen(commands, reads, spans);

        for (Read read : reads) {
            Span span = spans.get(read.seen());
            long known = seen.lowerEntry(read.askedMicros()).getValue();
            found.unless(span != null, ONE_ORDER, read, "shows what never was");
            found.unless(span == null || span.until() > known, ONE_ORDER, read, "began after seq", known, "was seen");
        }
        for (Sent sent : commands) {
            long seq = outcomes.firstSeq(set, sent.id());
            long known = seen.lowerEntry(sent.firstMicros()).getValue();
            found.unless(seq == 0 || seq > known, ONE_ORDER, sent, "is at", seq, "though", known, "had been seen");
            found.unless(
                    seq == 0 || seq > outcomes.firstSeq(set, sent.after()), ONE_ORDER, sent, "overtook its key's last");
        }
    }

    private static Map<Snapshot, Span> spans(List<Logged> log) {
        Map<Snapshot, Span> spans = new HashMap<>();
        Map<String, Snapshot> latest = new HashMap<>();
        for (Logged event : log) {
            for (Snapshot snapshot : event.snapshots()) {
                Snapshot before = latest.put(snapshot.account(), snapshot);
                if (!snapshot.equals(before)) {
                    spans.computeIfPresent(before, (unused, span) -> new Span(span.from(), event.seq()));
                    spans.put(snapshot, new Span(event.seq(), Long.MAX_VALUE));
                }
            }
        }
        return spans;
    }

    /** By time, the highest seq that any client had seen. */
    private NavigableMap<Long, Long> furthestSeen(List<Sent> commands, List<Read> reads, Map<Snapshot, Span> spans) {
        NavigableMap<Long, Long> seen = new TreeMap<>(Map.of(Long.MIN_VALUE, 0L));
        for (Sent sent : commands) {
            for (Answer answer : outcomes.answers(sent)) {
                seen.merge(answer.answeredMicros(), answer.seq(), Math::max);
            }
        }
        for (Read read : reads) {
            Span span = spans.get(read.seen());
            if (span != null) {
                seen.merge(read.answeredMicros(), span.from(), Math::max);
            }
        }
        long furthest = 0;
        for (Map.Entry<Long, Long> moment : seen.entrySet()) {
            furthest = Math.max(furthest, moment.getValue());
            moment.setValue(furthest);
        }
        return seen;
    }
}
