package dev.twinbook.finance.reconcile;

import dev.twinbook.finance.reconcile.match.Break;
import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.reconcile.source.ReconciliationSources;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.IdempotencyRecord;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.schemas.reply.Status;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finishes each {@link AwaitedChange} once its approval is decided. Every step is safe to repeat, on any node. */
final class AwaitedChanges {
    private static final Logger LOG = LoggerFactory.getLogger(AwaitedChanges.class);

    private final ReconciliationSources sources;
    private final Adjustments adjustments;
    private final Breaks breaks;

    /** By key, the subject's revision at which a waiting resolution last fitted its breaks. */
    private final Map<String, Long> checked = new HashMap<>();

    AwaitedChanges(ReconciliationSources sources, Adjustments adjustments, Breaks breaks) {
        this.sources = sources;
        this.adjustments = adjustments;
        this.breaks = breaks;
    }

    synchronized void finishDecided(String city) {
        for (AwaitedChange change : sources.awaited(AwaitedChange.class)) {
            try {
                if (finish(change, city)) {
                    sources.storeAwaited(Caller.system(city), change.key(), AwaitedChange.class, null);
                    checked.remove(change.key());
                }
            } catch (IllegalArgumentException | UnavailableException e) {
                LOG.debug("{} cannot be finished yet", change.key(), e);
            }
        }
    }

    /** @return whether nothing is left to do */
    private boolean finish(AwaitedChange change, String city) {
        List<IdempotencyRecord> replies = change.commands().stream()
                .flatMap(command -> adjustments.receipt(command).stream())
                .toList();
        if (replies.size() < change.commands().size()) {
            // An accepted loss has set the command aside, and it may yet be resubmitted.
            return false;
        }
        Caller maker = change.maker(city);
        return change.undoes() == null
                ? finishResolution(change, replies.get(0), maker)
                : finishUndo(change, change.undoes(), replies, maker);
    }

    private boolean finishResolution(AwaitedChange change, IdempotencyRecord reply, Caller maker) {
        Caller system = Caller.system(maker.origin().city());
        if (reply.status() == Status.PENDING) {
            declineIfOutdated(change, system);
            return false;
        }
        if (reply.status() == Status.REJECTED || reply.reversed()) {
            return true;
        }
        StoredReconciliation stored = breaks.openForChange(change.subject(), maker);
        stored.requireNoUndoUnderWay();
        List<Break> open = change.breaksIn(stored.state());
        if (!open.isEmpty()) {
            breaks.close(stored, open, change.note(), change.key());
        } else if (stored.state().closed().stream()
                .noneMatch(each -> change.key().equals(each.adjustment()))) {
            // The breaks changed just before the approval, so the entry explains nothing.
            adjustments.reverse(system, change.key(), sources.zone());
        }
        return true;
    }

    private void declineIfOutdated(AwaitedChange change, Caller system) {
        Optional<Long> revision = sources.knownHeads().stream()
                .filter(head -> head.subject().equals(change.subject()))
                .map(ReconciliationSource.Head::revision)
                .findFirst();
        if (revision.isEmpty() || Objects.equals(checked.get(change.key()), revision.get())) {
            return;
        }
        if (change.breaksIn(StoredReconciliation.open(sources.of(change.subject(), system))
                        .state())
                .isEmpty()) {
            adjustments.decline(system, change.key(), "its break was closed or changed meanwhile");
        }
        checked.put(change.key(), revision.get());
    }

    private boolean finishUndo(AwaitedChange change, long undoes, List<IdempotencyRecord> replies, Caller maker) {
        if (replies.stream().anyMatch(reply -> reply.status() == Status.PENDING)) {
            return false;
        }
        if (replies.stream().allMatch(reply -> reply.status() == Status.ACCEPTED)) {
            breaks.undo(change.subject(), maker, undoes, false);
        } else {
            breaks.abandonUndo(change.subject(), maker, undoes);
        }
        return true;
    }
}
