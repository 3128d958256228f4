package dev.twinbook.chaos.checker;

import static dev.twinbook.chaos.checker.Invariant.ALL_OR_NONE;
import static java.util.stream.Collectors.toSet;

import dev.twinbook.chaos.checker.CampaignHistory.Logged;
import dev.twinbook.chaos.checker.CampaignHistory.Read;
import dev.twinbook.chaos.checker.CampaignHistory.Sent;
import dev.twinbook.chaos.checker.CampaignHistory.Snapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Looks for each batch's members in the log, and for reads that saw only some of them. */
record BatchCheck(CampaignHistory history, Outcomes outcomes, Violations found) {
    void run() {
        Set<Snapshot> read = history.reads().stream().map(Read::seen).collect(toSet());
        history.sent().stream().filter(sent -> sent.is("batch")).forEach(batch -> check(batch, read));
    }

    private void check(Sent batch, Set<Snapshot> read) {
        int size = batch.command().path("commands").size();
        long first = outcomes.firstSeq(batch.set(), batch.id()) - size;
        boolean accepted = outcomes.wasAnswered(batch, "accepted");
        Map<String, Snapshot> latest = new HashMap<>();
        for (int index = 0; index < size; index++) {
            List<Logged> events = outcomes.events(batch.set(), batch.id() + "/" + index);
            List<Long> due = accepted ? List.of(first + index) : List.of();
            found.unless(events.stream().map(Logged::seq).toList().equals(due), ALL_OR_NONE, batch, "has", events);
            for (Snapshot after :
                    events.stream().flatMap(event -> event.snapshots().stream()).toList()) {
                Snapshot halfway = latest.put(after.account(), after);
                found.unless(
                        halfway == null || halfway.equals(after) || !read.contains(halfway),
                        ALL_OR_NONE,
                        "a read saw",
                        after.account(),
                        "in the middle of",
                        batch);
            }
        }
    }
}
