package dev.twinbook.finance.report;

import dev.twinbook.projections.past.Timeline;
import java.time.Instant;

/** Refuses work that would read a dropped month of the SQL tables. Balances need only the entries that follow them. */
record NeededMonths(Timeline timeline, ReportSource reading) {
    void fromStart() {
        reading.kept().require(reading.days().start().orElse(Instant.EPOCH));
        reading.stretches().forEach(stretch -> after(stretch, stretch.start()));
    }

    void fromEnd() {
        reading.days().end().ifPresent(reading.kept()::require);
        reading.stretches().forEach(stretch -> after(stretch, stretch.end()));
    }

    /** A cut lies before its day's start while money is on its way between Sets. */
    private void after(SeqRange stretch, SeqRange.Edge edge) {
        if (!reading.kept().has(edge.time()) && edge.seq() < stretch.latestSeq()) {
            reading.kept().require(timeline.timeOf(stretch.set(), edge.seq() + 1));
        }
    }
}
