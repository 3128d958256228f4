package dev.twinbook.finance.reconcile;

import dev.twinbook.finance.reconcile.match.Booking;
import dev.twinbook.finance.reconcile.match.Break;
import dev.twinbook.finance.statement.StatementEntry;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A bank may issue a day again with a line put right. The wrong line then gives way, and does not stay as a second payment. */
final class Restatements {
    private record Line(String reference, LocalDate date, long amount, String currency) {
        static Line of(StatementEntry line) {
            return new Line(line.reference(), line.date(), line.amount(), line.currency());
        }
    }

    private Restatements() {}

    /** The breaks of one line against one entry whose line this file lacks, while it has a new one that agrees with ours. */
    static Set<Long> among(List<Break> open, List<StatementEntry> all, List<StatementEntry> fresh) {
        Map<Line, Break> byRightLine = new HashMap<>();
        for (Break each : open) {
            if (each.ours().size() == 1
                    && each.theirs().size() == 1
                    && each.type() != Break.Type.FEE
                    && each.theirs().get(0).fee() == 0) {
                StatementEntry wrong = each.theirs().get(0);
                Booking ours = each.ours().get(0);
                byRightLine.put(new Line(wrong.reference(), wrong.date(), ours.amount(), ours.currency()), each);
            }
        }
        Map<Line, Long> byWrongLine = new HashMap<>();
        fresh.stream()
                .flatMap(line -> Stream.ofNullable(byRightLine.get(Line.of(line))))
                .forEach(each -> byWrongLine.put(Line.of(each.theirs().get(0)), each.id()));
        all.forEach(line -> byWrongLine.remove(Line.of(line)));
        return Set.copyOf(byWrongLine.values());
    }
}
