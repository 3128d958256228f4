package dev.twinbook.saga.bank;

import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.runtime.time.ExponentialBackoff;
import dev.twinbook.saga.StepGates;
import dev.twinbook.saga.StepPeer;
import dev.twinbook.saga.calls.CallLimiter;
import dev.twinbook.schemas.event.Step;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A bank, as a peer. A step that it may have heard of is asked about, and sent again only if it is not found. */
record Channel(List<BankLine> lines, CallLimiter limiter, StepGates gates) implements StepPeer {
    private static final CallLimits PACE = new CallLimits(
            1, 2 * CallLimiter.MAX, 10_000, new ExponentialBackoff(Duration.ofMillis(250), Duration.ofSeconds(30)));

    private record Request(
            String id,
            String channel,
            String set,
            long amount,
            String currency,
            @Nullable String order,
            @Nullable String reference,
            @Nullable String charge,
            @Nullable String destination,
            @Nullable String name,
            @Nullable Map<String, String> metadata) {
        static Request of(Step step) {
            return new Request(
                    step.id(),
                    step.peer(),
                    Names.setOf(step.account()),
                    step.amount(),
                    step.currency(),
                    step.order(),
                    step.opening().reference(),
                    step.kind() == Step.Kind.BANK_REFUND ? step.counterparty() : null,
                    step.kind() == Step.Kind.PAYOUT ? step.counterparty() : null,
                    step.details().name(),
                    step.details().metadata());
        }
    }

    @Override
    public CallLimits pace() {
        return PACE;
    }

    @Override
    public boolean isReachable() {
        return !gates.outwardPaused().getAsBoolean() && lines.stream().anyMatch(BankLine::isHealthy);
    }

    @Override
    public CompletableFuture<List<Command>> ask(List<Step> steps, int tries) {
        Step step = steps.get(0);
        List<BankLine> healthy = lines.stream().filter(BankLine::isHealthy).toList();
        if (healthy.isEmpty()) {
            return CompletableFuture.completedFuture(List.of());
        }
        List<BankLine> allowed =
                healthy.stream().filter(line -> line.hasRoomFor(step)).toList();
        List<BankLine> usable = allowed.isEmpty() ? healthy : allowed;
        // Each try takes the next line, so a step need not wait for a breaker to notice.
        BankLine line = usable.get(tries % usable.size());
        CompletableFuture<BankAnswer> answer = tries == 0 && maySend(step)
                ? call(line, operation(step), step)
                : call(line, "query", step)
                        .thenCompose(known -> known.status().equals(BankAnswer.NOT_FOUND) && maySend(step)
                                ? call(line, operation(step), step)
                                : CompletableFuture.completedFuture(known));
        return answer.handle((said, fault) -> said == null || said.outcome() == null
                ? List.of()
                : List.of(said.outcome().command(Names.setOf(step.account()))));
    }

    /** Once an operator has given a step an outcome, or if it goes in a payment file, sending it could move the money a second time. */
    private boolean maySend(Step step) {
        return step.outcome() == null
                && !step.details().byFile()
                && !gates.outwardPaused().getAsBoolean();
    }

    private CompletableFuture<BankAnswer> call(BankLine line, String operation, Step step) {
        return limiter.measure(
                () -> line.call(operation, Request.of(step), answer -> answer.about(step)), answer -> true);
    }

    private static String operation(Step step) {
        return switch (step.kind()) {
            case CHARGE -> "charge";
            case BANK_REFUND -> "refund";
            case PAYOUT -> "payout";
            default -> throw new IllegalArgumentException("no bank does a " + step.kind());
        };
    }
}
