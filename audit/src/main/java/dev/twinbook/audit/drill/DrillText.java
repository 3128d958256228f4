package dev.twinbook.audit.drill;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A drill's report for people. */
public final class DrillText {
    private DrillText() {}

    /** Its lines, which hold users' text as it is. */
    public static List<String> lines(DrillReport report) {
        List<String> lines = new ArrayList<>();
        facts(report).forEach((name, value) -> lines.add("%-24s %s".formatted(name, value)));
        for (DrillReport.SetResult set : report.sets()) {
            lines.add("");
            lines.add("Set %s: %s events, %s accounts, %s orders, %s documents"
                    .formatted(
                            set.set(),
                            count(set.events()),
                            count(set.accounts()),
                            count(set.orders()),
                            count(set.documents())));
            lines.add("  source " + set.sourceHash());
            lines.add("  copy   " + set.copyHash());
        }
        for (DrillReport.Difference one : report.differences()) {
            lines.add("");
            lines.add("%s, in %s (Set %s)".formatted(one.subject(), one.store(), one.set()));
            lines.add("  expected " + shown(one.expected()));
            lines.add("  found    " + shown(one.found()));
        }
        lines.add("");
        lines.add(verdict(report));
        return lines;
    }

    static Map<String, String> facts(DrillReport report) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Source", report.source());
        facts.put("Source taken at", report.backupTakenAt().toString());
        facts.put("Drill started at", report.startedAt().toString());
        facts.put("Events replayed", count(report.eventsReplayed()));
        facts.put("Time to recover", String.format(Locale.ROOT, "%.1f s", report.secondsToRecover()));
        facts.put("Time with the comparison", String.format(Locale.ROOT, "%.1f s", report.secondsInAll()));
        Long age = report.newestEventAgeSeconds();
        if (age != null) {
            facts.put("Newest event", String.valueOf(report.newestEvent()));
            facts.put(
                    "Age of the newest event",
                    String.format(Locale.ROOT, "%d h %d min %d s", age / 3600, age / 60 % 60, age % 60));
        }
        facts.put("SHA-256 of the manifest", report.manifestSha256());
        return facts;
    }

    static String verdict(DrillReport report) {
        return report.passed()
                ? "Passed: every balance, order and document equals the source."
                : "Failed. Differences from the source: " + count(report.differenceCount()) + ".";
    }

    static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    static String shown(@Nullable String value) {
        return value == null ? "nothing" : value;
    }
}
