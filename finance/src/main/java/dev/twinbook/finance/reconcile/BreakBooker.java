package dev.twinbook.finance.reconcile;

import static java.util.Objects.requireNonNull;

import dev.twinbook.finance.reconcile.match.Break;
import dev.twinbook.finance.reconcile.source.ReconciliationSources;
import dev.twinbook.finance.reconcile.source.Subject;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Books one subject's fees and suggested commands on a node, and closes their breaks. */
record BreakBooker(
        ReconciliationSources sources, Adjustments adjustments, InstantSource clock, Subject subject, Caller caller)
        implements ImportBooker {
    /** What starts the note of a break that its suggested command has closed. */
    static final String BOOKED_BY = "booked by ";

    private static final int MAX_TRIES = 5;
    private static final int MAX_NOTES = 20;

    /** @param change null if nothing was booked */
    record Outcome(@Nullable Long change, List<ClosedBreak> closed, List<String> notes) {}

    @Override
    public FeeAccounts prepare(Preparation request) {
        Map<String, String> byCurrency = new HashMap<>();
        for (String name : request.feeAccounts()) {
            Account account = adjustments
                    .read(Names.setOf(name), StateTable.ACCOUNTS, name)
                    .orElseThrow(() -> new IllegalArgumentException("there is no account " + name + " for the fees"));
            if (subject.has(name) || !subject.accounts().stream().allMatch(own -> Names.isIn(own, Names.setOf(name)))) {
                throw new IllegalArgumentException(
                        "the fees' account " + name + " must be another account in the Set of the " + subject.title());
            }
            if (subject.channel() == null && !open().opened().currencies().contains(account.currency())) {
                throw new IllegalArgumentException("the fees' account " + name + " is in " + account.currency()
                        + ", but the " + subject.title() + " is not");
            }
            if (byCurrency.put(account.currency(), name) != null) {
                throw new IllegalArgumentException("give one account for the fees in " + account.currency());
            }
        }
        if (!request.dryRun()) {
            bookFeesDue();
        }
        return new FeeAccounts(byCurrency);
    }

    @Override
    public Suggested suggest(List<UnbookedLine> lines) {
        return new Suggestions(sources, adjustments).of(subject, lines);
    }

    @Override
    public Finished finish(FollowUp request) {
        List<String> notes = new ArrayList<>(bookFeesDue());
        Long change = request.change();
        if (request.bookSuggested()) {
            Outcome outcome = bookSuggested(unused -> true, change);
            notes.addAll(outcome.notes());
            change = change != null ? change : outcome.change();
        }
        StoredReconciliation stored = open();
        return new Finished(
                change,
                stored.state().open().stream().map(Break::id).toList(),
                stored.findings().suggestions(),
                notes.stream().limit(MAX_NOTES).toList());
    }

    private StoredReconciliation open() {
        return StoredReconciliation.open(sources.of(subject, caller));
    }

    /** Whoever comes next finishes what an import has stored, with the same command ids. */
    List<String> bookFeesDue() {
        return retried(() -> {
            StoredReconciliation stored = open();
            List<FeeTransfer> due = stored.booked().feesDue();
            if (due.isEmpty()) {
                return List.of();
            }
            boolean mirror = requireNonNull(stored.state().coverage()).mirror();
            Map<Long, Break> open = stored.state().openById();
            List<ClosedBreak> closed = new ArrayList<>();
            List<String> ids = new ArrayList<>();
            Set<String> notes = new LinkedHashSet<>();
            Set<Long> awaited = sources.awaited(AwaitedChange.class).stream()
                    .filter(change -> change.subject().equals(subject))
                    .flatMap(change -> change.differences().keySet().stream())
                    .collect(Collectors.toSet());
            String awaitedNote = "fees await an approval, and their breaks close with it; see 'twinbook approvals'";
            for (FeeTransfer fee : due) {
                if (awaited.contains(fee.breakId())) {
                    notes.add(awaitedNote);
                    continue;
                }
                Reply reply = adjustments.bookFee(caller, subject, mirror, stored.latestChangeId(), fee);
                if (reply.status() == Status.ACCEPTED) {
                    ids.add(requireNonNull(reply.id()));
                    closed.add(closed(
                            stored,
                            requireNonNull(open.get(fee.breakId())),
                            "booked to " + fee.feeAccount(),
                            reply.id()));
                } else if (reply.status() == Status.PENDING) {
                    AwaitedChange.resolution(
                                    subject,
                                    caller,
                                    requireNonNull(reply.id()),
                                    List.of(requireNonNull(open.get(fee.breakId()))),
                                    "booked to " + fee.feeAccount())
                            .store(sources, caller);
                    notes.add(awaitedNote);
                } else {
                    notes.add("fees could not be booked to " + fee.feeAccount() + ": " + reply.message());
                }
            }
            stored.amendChange(
                    stored.state().resolving(closed, ids), stored.booked().withFees(ids), stored.findings());
            if (!ids.isEmpty()) {
                notes.add("breaks whose fees were booked: " + ids.size());
            }
            return List.copyOf(notes);
        });
    }

    /** @param ofImport the change that this becomes a part of, if that is still the latest */
    Outcome bookSuggested(Predicate<Long> chosen, @Nullable Long ofImport) {
        StoredReconciliation stored = open();
        stored.requireNoUndoUnderWay();
        Predicate<Suggestion> wanted = each -> each.breaks().stream().anyMatch(chosen);
        // These were booked by hand, or by a request that died before it closed their breaks.
        List<Suggestion> booked = new ArrayList<>(stored.findings().suggestions().stream()
                .filter(wanted.and(each -> adjustments.isAccepted(each.command())))
                .toList());
        List<UnbookedLine> lines =
                new ArrayList<>(Suggestions.linesOf(stored.state().open()));
        List<String> notes = new ArrayList<>();
        Set<List<Long>> tried = new HashSet<>();
        while (true) {
            Set<Long> done = new HashSet<>();
            booked.forEach(each -> done.addAll(each.breaks()));
            lines.removeIf(line -> done.contains(line.breaks().get(0)));
            // The books may have changed since the import, and a reversal shows only once its chargeback is booked.
            List<Suggestion> current = suggest(lines).suggestions();
            List<Suggestion> due = current.stream()
                    .filter(wanted.and(each -> !tried.contains(each.breaks())))
                    .toList();
            if (due.isEmpty()) {
                return retried(() -> close(booked, current, ofImport, notes));
            }
            for (Suggestion each : due) {
                tried.add(each.breaks());
                Reply reply = adjustments.send(caller, each.command());
                if (reply.status() == Status.ACCEPTED) {
                    booked.add(each);
                } else if (reply.status() == Status.PENDING) {
                    notes.add("the command " + reply.id() + " of break "
                            + each.breaks().get(0) + " awaits an approval; book the break again once it is approved");
                } else {
                    notes.add("the command of break " + each.breaks().get(0) + " was refused: " + reply.message());
                }
            }
        }
    }

    private Outcome close(
            List<Suggestion> booked, List<Suggestion> left, @Nullable Long ofImport, List<String> refusals) {
        StoredReconciliation stored = open();
        Map<Long, Break> open = stored.state().openById();
        List<ClosedBreak> closed = new ArrayList<>();
        List<String> ids = new ArrayList<>();
        for (Suggestion each : booked) {
            if (open.keySet().containsAll(each.breaks())) {
                String id = each.command().path("id").asText();
                String note = BOOKED_BY + each.command().path("type").asText() + " " + id;
                each.breaks()
                        .forEach(number -> closed.add(closed(stored, requireNonNull(open.get(number)), note, null)));
                ids.add(id);
            }
        }
        if (ids.isEmpty()) {
            return new Outcome(null, List.of(), refusals);
        }
        List<String> notes = new ArrayList<>(refusals);
        notes.add("suggested commands that were booked: " + ids.size());
        ReconciliationState next = stored.state().resolving(closed, ids);
        Findings findings = new Findings(left, stored.findings().interim(), stored.files());
        if (ofImport != null && ofImport == stored.latestChangeId()) {
            stored.amendChange(next, stored.booked().withSuggested(ids), findings);
            return new Outcome(ofImport, closed, notes);
        }
        String change = ids.size() == 1
                ? "the booking of break " + closed.get(0).was().id()
                : "the booking of " + closed.size() + " breaks";
        long id = stored.commitChange(
                next.asChange(change, stored.attachment()), Booked.NOTHING.withSuggested(ids), findings, List.of());
        return new Outcome(id, closed, notes);
    }

    private ClosedBreak closed(StoredReconciliation stored, Break was, String note, @Nullable String adjustment) {
        return new ClosedBreak(
                was, ClosedBreak.How.RESOLVED, clock.instant(), stored.opened().caller(), note, adjustment);
    }

    private static <T> T retried(Supplier<T> change) {
        for (int tries = 1; ; tries++) {
            try {
                return change.get();
            } catch (StoredReconciliation.ConflictException e) {
                if (tries == MAX_TRIES) {
                    throw e;
                }
            }
        }
    }
}
