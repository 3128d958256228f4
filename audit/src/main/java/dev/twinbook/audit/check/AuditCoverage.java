package dev.twinbook.audit.check;

import dev.twinbook.audit.check.AuditSummary.CopyPosition;
import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.findings.OpenFindings;
import dev.twinbook.ledger.rules.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What one run of an audit has compared, and what it could not. Threads may share it. */
final class AuditCoverage {
    private final String ownLog;
    private final Map<String, CopyPosition> positions = new TreeMap<>();
    private final Set<String> unreachable = new TreeSet<>();
    private final Set<String> failedCopies = new HashSet<>();

    AuditCoverage(String city) {
        ownLog = LogCheck.nameOf(city);
    }

    synchronized void couldNotReach(String copy, String why) {
        unreachable.add(copy + ": " + why);
        failedCopies.add(copy);
    }

    /** Nothing is compared with a log past its damage. */
    synchronized void found(Finding finding) {
        if (finding.copy().equals(ownLog) && finding.kind() != Finding.Kind.UNBALANCED) {
            failedCopies.add(ownLog);
        }
    }

    /** A note is kept, whatever other checks say of the same copy. */
    synchronized void stood(CopyPosition position) {
        positions.merge(
                position.set() + ' ' + position.copy(),
                position,
                (earlier, later) -> earlier.note() != null ? earlier : later);
    }

    /**
     * Whether an audit that has run to its end would have made this finding again.
     *
     * @param full false if it checked only the node's own state
     */
    synchronized boolean covers(OpenFindings.Open finding, boolean full) {
        if (failedCopies.contains(ownLog)) {
            return false;
        }
        if (finding.copy().equals(ownLog)) {
            return CheckpointCheck.copyAhead(finding.subject())
                    .map(copy -> isWhollyCompared(finding.set(), copy))
                    .orElse(full);
        }
        if (finding.store() == Finding.Store.TOPIC && finding.set().equals(Names.CONTROL_SET)) {
            // A topic's setting belongs to no Set.
            return full && !failedCopies.contains(TopicCheck.COPY);
        }
        return isWhollyCompared(finding.set(), finding.copy());
    }

    private boolean isWhollyCompared(String set, String copy) {
        CopyPosition position = positions.get(set + ' ' + copy);
        return position != null && position.note() == null && !failedCopies.contains(copy);
    }

    synchronized List<CopyPosition> positions() {
        return List.copyOf(positions.values());
    }

    synchronized List<String> unreachable() {
        return List.copyOf(unreachable);
    }

    /** Each copy that was not wholly compared, with the reason. */
    synchronized List<String> notChecked() {
        List<String> lines = new ArrayList<>(unreachable);
        positions.values().stream()
                .filter(position -> position.note() != null)
                .collect(Collectors.groupingBy(
                        position -> position.copy() + ": " + position.note(),
                        TreeMap::new,
                        Collectors.mapping(CopyPosition::set, Collectors.joining(", "))))
                .forEach((reason, sets) -> lines.add(reason + " (Set " + sets + ")"));
        return lines;
    }
}
