package dev.twinbook.finance.payfile;

import dev.twinbook.finance.settlement.SetBatches;
import dev.twinbook.ledger.rules.FiledPayouts;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.rules.StepPage;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.schemas.event.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * The Sets that payouts are in.
 *
 * @param names without the control Set
 * @param generation of a Set, in this city's copy of its log
 * @param safeSeq of a Set: the last event that no failover can take back
 */
public record FileSets(
        SetBatches batches,
        Supplier<List<String>> names,
        ToLongFunction<String> generation,
        ToLongFunction<String> safeSeq) {
    private static final Duration COPY_TIMEOUT = Duration.ofSeconds(30);

    /** With the control Set. */
    Map<String, Long> generations() {
        Map<String, Long> generations = new TreeMap<>();
        Stream.concat(names.get().stream(), Stream.of(Names.CONTROL_SET))
                .forEach(set -> generations.put(set, generation.applyAsLong(set)));
        return generations;
    }

    /** A channel's payouts in one Set that have no outcome yet, whether or not they are in a file. */
    List<Step> unpaid(String set, String channel) {
        List<Step> unpaid = new ArrayList<>();
        String after = "";
        do {
            StepPage page = batches.read(set, StateTable.STEP_PAGES, after).orElseThrow();
            page.steps().stream()
                    .filter(step -> step.peer().equals(channel) && FiledPayouts.isUnpaid(step))
                    .forEach(unpaid::add);
            after = page.next();
        } while (!after.isEmpty());
        return unpaid;
    }

    /** Returns once all that the Set has acknowledged is as durable as a step must be before it is sent to a bank. */
    void awaitDurable(String set, Progress progress) {
        long last = batches.read(set, StateTable.LAST_SEQ, "").orElseThrow().seq();
        if (!Waiting.untilReached(
                "the other city's copy", () -> safeSeq.applyAsLong(set), last, COPY_TIMEOUT, progress)) {
            throw new UnavailableException(
                    "the Set " + set + " is not yet stored in both its cities; see 'twinbook status'");
        }
    }
}
