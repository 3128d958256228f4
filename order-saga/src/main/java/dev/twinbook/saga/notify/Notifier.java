package dev.twinbook.saga.notify;

import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.writer.SessionObserver;
import dev.twinbook.ledger.writer.SetWriter;
import dev.twinbook.saga.StepGates;
import dev.twinbook.saga.calls.CallLimiter;
import dev.twinbook.schemas.event.Event;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** A node's merchant notifications. Given to each {@link SetWriter}, it sends those of the Sets that this node writes. */
public final class Notifier implements SessionObserver, AutoCloseable {
    private final Set<NoticeDispatcher> running = ConcurrentHashMap.newKeySet();
    private final NoticeDispatcher.Shared shared;

    public Notifier(String city, Webhooks webhooks, StepGates gates, MeterRegistry meters) {
        Counter delivered = tries("delivered", meters);
        Counter failed = tries("failed", meters);
        shared = new NoticeDispatcher.Shared(
                Caller.system(city),
                webhooks,
                gates,
                new ConcurrentHashMap<>(),
                new WebhookSender(webhooks.addresses()),
                outcome -> (outcome.delivered() ? delivered : failed).increment(),
                Counter.builder("twinbook.notifications.given.up")
                        .description("Notifications that failed for a day, and are no longer tried")
                        .register(meters));
        Gauge.builder(
                        "twinbook.notification.calls.in.flight",
                        () -> shared.limiters().values().stream()
                                .mapToInt(CallLimiter::inFlight)
                                .sum())
                .description("Calls of merchants' endpoints that are under way")
                .register(meters);
        webhooks.onChange(() -> running.forEach(NoticeDispatcher::endpointsChanged));
    }

    private static Counter tries(String outcome, MeterRegistry meters) {
        return Counter.builder("twinbook.notification.tries")
                .description("Calls of merchants' endpoints")
                .tag("outcome", outcome)
                .register(meters);
    }

    static Thread daemon(Runnable task, String name) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }

    /** For after a move of the clock: sends what is due now. Each future gives the next tries of one Set's endpoints. */
    public List<CompletableFuture<List<Instant>>> sendDue() {
        return running.stream().map(NoticeDispatcher::sendDue).toList();
    }

    @Override
    public Listener opened(SetWriter writer) {
        NoticeDispatcher dispatcher = new NoticeDispatcher(writer, shared);
        running.add(dispatcher);
        dispatcher.endpointsChanged();
        return new Listener() {
            @Override
            public List<Command> firstCommands() {
                return dispatcher.firstCommands();
            }

            @Override
            public void committed(List<Event> events) {
                dispatcher.committed(events);
            }

            @Override
            public void close() {
                running.remove(dispatcher);
                dispatcher.close();
            }
        };
    }

    @Override
    public void close() {
        shared.sender().close();
    }
}
