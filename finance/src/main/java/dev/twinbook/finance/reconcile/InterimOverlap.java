package dev.twinbook.finance.reconcile;

import dev.twinbook.finance.reconcile.InterimFiles.FinalDays;
import dev.twinbook.finance.reconcile.InterimFiles.Waiting;
import dev.twinbook.finance.reconcile.source.Attachment;
import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.statement.Section;
import dev.twinbook.finance.statement.StatementEntry;
import dev.twinbook.finance.statement.StatementFormat;
import java.io.ByteArrayOutputStream;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Counts each booking once that both an interim file and another file of its day have, whichever comes first. */
final class InterimOverlap {
    /** A bank's own statements, which are complete for their days. An exported table may end at noon. */
    private static final Set<StatementFormat> FINAL_FORMATS =
            Set.of(StatementFormat.CAMT_053, StatementFormat.MT940, StatementFormat.BAI2);

    private final InterimFiles before;
    private final boolean interim;
    private final List<FinalDays> finalDays;
    private final List<Waiting> overlapped;
    private List<InterimLine> stillWaiting = List.of();
    private boolean anyListed;
    private int superseded;

    /** Takes the lines that earlier files had in another form out of the repeats' fresh ones. */
    InterimOverlap(
            ReconciliationSource source,
            InterimFiles before,
            StatementFormat format,
            StatementSide theirs,
            Repeats repeats) {
        this.before = before;
        interim = theirs.sections().stream().anyMatch(Section::interim);
        finalDays = interim || !FINAL_FORMATS.contains(format)
                ? List.of()
                : theirs.sections().stream()
                        .flatMap(section -> daysOf(section).stream())
                        .toList();
        overlapped = before.waiting().stream()
                .filter(each -> each.overlaps(theirs.from(), theirs.to()))
                .toList();
        if (!overlapped.isEmpty()) {
            pair(source, repeats);
        }
        if (interim) {
            BitSet ofFinalDays = new BitSet();
            List<StatementEntry> fresh = repeats.fresh();
            for (int i = 0; i < fresh.size(); i++) {
                ofFinalDays.set(
                        i, before.isFinal(fresh.get(i).currency(), fresh.get(i).date()));
            }
            superseded = ofFinalDays.cardinality();
            repeats.takeForRepeats(ofFinalDays, false);
        }
    }

    private static List<FinalDays> daysOf(Section section) {
        LocalDate from = section.from();
        LocalDate to = section.to();
        return from == null || to == null ? List.of() : List.of(new FinalDays(section.currency(), from, to));
    }

    private void pair(ReconciliationSource source, Repeats repeats) {
        List<InterimLine> earlier = overlapped.stream()
                .flatMap(each -> InterimLine.decode(each.lines().load(source)).stream())
                .toList();
        List<InterimLine> fresh = compact(repeats.fresh());
        InterimPairing.pair(earlier, compact(repeats.repeated()), fresh, !finalDays.isEmpty());
        BitSet paired = new BitSet();
        for (int i = 0; i < fresh.size(); i++) {
            paired.set(i, fresh.get(i).paired);
        }
        // An interim line is forgotten, so that its copy in the final statement is not taken for a repeat of it.
        repeats.takeForRepeats(paired, !interim);
        if (!interim) {
            stillWaiting = InterimPairing.unpaired(earlier);
            anyListed = stillWaiting.size() < earlier.size();
        }
    }

    private static List<InterimLine> compact(List<StatementEntry> lines) {
        return lines.stream().map(InterimLine::of).toList();
    }

    boolean isInterim() {
        return interim;
    }

    /** Whether this is the first final statement of days that interim files began, so that its balances replace theirs. */
    boolean completesInterim() {
        return !overlapped.isEmpty() && !before.withFinal(finalDays).equals(before);
    }

    /** Whether only interim files cover that day, so that our later entries cannot have lines yet. */
    boolean awaitsFinal(LocalDate day, StatementSide theirs) {
        return day.equals(theirs.to()) ? interim && !before.hasFinalOf(day) : before.awaitsFinal(day);
    }

    List<String> notes() {
        return superseded == 0
                ? List.of()
                : List.of("lines that were not added, since their days' final statement is imported: " + superseded);
    }

    /** @param added gets the attachment that this stores */
    InterimFiles store(ReconciliationSource source, List<StatementEntry> fresh, List<Attachment> added) {
        List<Waiting> waiting = new ArrayList<>(before.waiting());
        if (anyListed) {
            waiting.removeAll(overlapped);
        }
        // One line at a time, since the heap is at its fullest here.
        Stream<InterimLine> lines =
                interim ? fresh.stream().map(InterimLine::of) : anyListed ? stillWaiting.stream() : Stream.empty();
        IntSummaryStatistics days = new IntSummaryStatistics();
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        lines.forEach(line -> {
            days.accept(line.day);
            encoded.writeBytes(line.encode());
        });
        if (days.getCount() > 0) {
            Attachment stored = Attachment.store(encoded.toByteArray(), source);
            waiting.add(new Waiting(LocalDate.ofEpochDay(days.getMin()), LocalDate.ofEpochDay(days.getMax()), stored));
            added.add(stored);
        }
        return new InterimFiles(waiting, before.finalDays()).withFinal(finalDays);
    }
}
