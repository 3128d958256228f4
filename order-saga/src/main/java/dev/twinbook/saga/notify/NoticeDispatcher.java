package dev.twinbook.saga.notify;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.Notice;
import dev.twinbook.ledger.rules.NoticeQueues;
import dev.twinbook.ledger.rules.Notices;
import dev.twinbook.ledger.rules.NotifiedPrefixes;
import dev.twinbook.ledger.writer.SessionObserver;
import dev.twinbook.ledger.writer.SetWriter;
import dev.twinbook.runtime.time.LedgerClock;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.saga.AxonRuntime;
import dev.twinbook.saga.StepGates;
import dev.twinbook.saga.StepSaga;
import dev.twinbook.saga.calls.CallLimiter;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.NotificationChange;
import dev.twinbook.schemas.reply.Status;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends one Set's notices for one epoch of its writer, on one thread. It holds nothing that the writer's state lacks. */
final class NoticeDispatcher implements SessionObserver.Listener {
    /** What the dispatchers of a node share. */
    record Shared(
            Caller system,
            Webhooks webhooks,
            StepGates gates,
            Map<String, CallLimiter> limiters,
            WebhookSender sender,
            Consumer<WebhookSender.Outcome> count,
            Counter givenUp) {}

    private static final Logger LOG = LoggerFactory.getLogger(NoticeDispatcher.class);
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration POLL_FOR_A_CALL = Duration.ofMillis(20);
    private static final Duration POLL_WHILE_PAUSED = Duration.ofSeconds(1);

    private final SetWriter writer;
    private final String set;
    private final Shared shared;
    private final ScheduledThreadPoolExecutor thread;
    private final Map<String, Map<String, EndpointQueue>> lanesByPayee = new HashMap<>();
    private final Set<String> unsubscribed = new HashSet<>();
    private final Set<String> stirred = ConcurrentHashMap.newKeySet();
    private final Set<String> prefixes = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean endpointsChanged = new AtomicBoolean();
    private volatile Instant logTime = Instant.EPOCH;
    private @Nullable AxonRuntime axon;

    NoticeDispatcher(SetWriter writer, Shared shared) {
        this.writer = writer;
        this.set = writer.status().set();
        this.shared = shared;
        thread = new ScheduledThreadPoolExecutor(
                1, task -> Notifier.daemon(task, "notify-" + set), new ThreadPoolExecutor.DiscardPolicy());
        thread.setRemoveOnCancelPolicy(true);
    }

    /** An endpoint of a prefix can be older than the Set, and is owed even the Set's first payment. */
    @Override
    public List<Command> firstCommands() {
        return shared.webhooks().known().stream()
                .filter(webhook -> webhook.live() && webhook.prefix() != null && webhook.reaches(set))
                .map(webhook -> subscription(new EndpointInSet(webhook, set), true))
                .toList();
    }

    private static Command subscription(EndpointInSet endpoint, boolean wanted) {
        return Notices.command(
                endpoint.payee(), endpoint.id(), new Notices.Subscribe(endpoint.payee(), endpoint.id(), wanted));
    }

    @Override
    public void committed(List<Event> events) {
        for (Event event : events) {
            logTime = event.time();
            if (event.type() == EventType.NOTIFICATION_FAILED) {
                reportGivenUp(requireNonNull(event.notifying()));
            }
            NoticeQueues.payeesOf(event).forEach(this::pollSoon);
            for (String prefix : prefixes) {
                if (NoticeQueues.concerns(event, prefix)) {
                    pollSoon(NotifiedPrefixes.payee(prefix, set));
                }
            }
        }
    }

    private void pollSoon(String payee) {
        if (stirred.add(payee)) {
            soon(() -> {
                stirred.remove(payee);
                lanesByPayee.getOrDefault(payee, Map.of()).values().forEach(this::poll);
            });
        }
    }

    private void reportGivenUp(NotificationChange notification) {
        shared.givenUp().increment();
        soon(() -> LOG.warn(
                "a notification of {} to {} is given up: {}",
                notification.payee(),
                notification.endpoint(),
                notification.result()));
    }

    void endpointsChanged() {
        if (!endpointsChanged.getAndSet(true)) {
            soon(() -> {
                endpointsChanged.set(false);
                shared.webhooks().known().stream()
                        .filter(webhook -> webhook.reaches(set))
                        .forEach(this::follow);
            });
        }
    }

    private void follow(Webhook webhook) {
        EndpointInSet endpoint = new EndpointInSet(webhook, set);
        Map<String, EndpointQueue> queues = lanesByPayee.computeIfAbsent(endpoint.payee(), payee -> new HashMap<>());
        if (webhook.live() && !queues.containsKey(endpoint.id())) {
            CallLimiter limiter =
                    shared.limiters().computeIfAbsent(webhook.id(), id -> EndpointQueue.limiterFor(webhook));
            EndpointQueue queue = new EndpointQueue(endpoint, limiter);
            queues.put(endpoint.id(), queue);
            Optional.ofNullable(webhook.prefix()).ifPresent(prefixes::add);
            subscribe(endpoint, () -> poll(queue));
        } else if (!webhook.live() && unsubscribed.add(endpoint.id())) {
            queues.remove(endpoint.id());
            shared.limiters().remove(webhook.id());
            if (queues.isEmpty()) {
                Optional.ofNullable(webhook.prefix()).ifPresent(prefixes::remove);
            }
            subscribe(endpoint, () -> {});
        }
    }

    private void subscribe(EndpointInSet endpoint, Runnable then) {
        book(subscription(endpoint, !unsubscribed.contains(endpoint.id())), () -> subscribe(endpoint, then), then);
    }

    private void book(Command command, Runnable again, Runnable then) {
        writer.send(shared.system(), List.of(command)).thenAccept(replies -> {
            if (replies.get(0).status() == Status.RETRY) {
                after(POLL, again);
            } else {
                soon(then);
            }
        });
    }

    private void poll(EndpointQueue queue) {
        queue.lookAgain = queue.looking;
        if (queue.looking || queue.room() <= 0 || unsubscribed.contains(queue.endpoint.id())) {
            return;
        }
        if (shared.gates().outwardPaused().getAsBoolean()) {
            pollAfter(queue, POLL_WHILE_PAUSED);
        } else if (!queue.restsUntil.hasPassed()) {
            pollAfter(queue, queue.restsUntil.remaining());
        } else {
            queue.looking = true;
            writer.query(queue.question(() -> logTime))
                    .whenComplete((sighting, failure) -> soon(() -> saw(queue, sighting)));
        }
    }

    private void saw(EndpointQueue queue, EndpointQueue.@Nullable QueuedNotice sighting) {
        queue.looking = false;
        if (sighting == null) {
            pollAfter(queue, POLL);
            return;
        }
        Optional<WebhookSigner> signer = sighting.due().isEmpty()
                ? Optional.empty()
                : shared.webhooks().signer(queue.endpoint.webhook().id(), LedgerClock.now());
        if (signer.isEmpty() && !sighting.due().isEmpty()) {
            // Its key is missing. Waiting uses up none of the notifications' tries.
            pollAfter(queue, POLL_WHILE_PAUSED);
            return;
        }
        queue.floor = sighting.floor();
        Instant next = sighting.next();
        long safeSeq = shared.gates().safeSeq().applyAsLong(set);
        for (Notice notice : sighting.due()) {
            if (notice.seq() > safeSeq) {
                next = LedgerClock.now().plus(POLL);
            } else if (!queue.limiter.tryAcquire(queue, false, System.nanoTime())) {
                next = LedgerClock.now().plus(POLL_FOR_A_CALL);
                break;
            } else {
                queue.underWay.add(notice.number());
                handle(new StepSaga.Released(WebhookBody.id(notice), new Try(queue, signer.orElseThrow(), notice)));
            }
        }
        queue.pauseAfterLook();
        if (queue.lookAgain) {
            poll(queue);
        } else if (next != null) {
            pollAfter(queue, Duration.between(LedgerClock.now(), next));
        }
    }

    private void pollAfter(EndpointQueue queue, Duration pause) {
        if (queue.alarm != null) {
            queue.alarm.cancel(false);
        }
        queue.alarm = after(pause, () -> poll(queue));
    }

    /** Sends what is due at once, and gives the time of each endpoint's next try. A try under way counts until it is booked. */
    CompletableFuture<List<Instant>> sendDue() {
        if (shared.gates().outwardPaused().getAsBoolean()) {
            return CompletableFuture.completedFuture(List.of());
        }
        return CompletableFuture.supplyAsync(this::pollAll, thread)
                .thenCompose(endpoints -> writer.query(state -> endpoints.stream()
                        .flatMap(id -> EndpointQueue.nextTry(state, id).stream())
                        .toList()));
    }

    /** @return the ids of the endpoints */
    private List<String> pollAll() {
        List<String> endpoints = new ArrayList<>();
        lanesByPayee.values().stream()
                .flatMap(queues -> queues.values().stream())
                .forEach(queue -> {
                    queue.restsUntil = MonotonicTime.longAgo();
                    poll(queue);
                    endpoints.add(queue.endpoint.id());
                });
        return endpoints;
    }

    private void handle(Object sagaEvent) {
        if (axon == null) {
            axon = new AxonRuntime();
        }
        axon.handle(sagaEvent);
    }

    private void soon(Runnable work) {
        after(Duration.ZERO, work);
    }

    private ScheduledFuture<?> after(Duration pause, Runnable work) {
        return thread.schedule(
                () -> {
                    try {
                        work.run();
                    } catch (RuntimeException e) {
                        LOG.error("the notifications of the Set {} met a fault, and go on", set, e);
                    }
                },
                pause.toNanos(),
                TimeUnit.NANOSECONDS);
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }

    /** One saga: call the endpoint, book the outcome, and free the lane. */
    private final class Try implements StepSaga.StepCalls {
        private final EndpointQueue queue;
        private final WebhookSigner signer;
        private final Notice notice;
        private volatile boolean delivered;

        Try(EndpointQueue queue, WebhookSigner signer, Notice notice) {
            this.queue = queue;
            this.signer = signer;
            this.notice = notice;
        }

        @Override
        public CompletableFuture<List<Command>> ask() {
            EndpointInSet endpoint = queue.endpoint;
            return queue.limiter
                    .measure(
                            () -> shared.sender().deliver(endpoint.webhook(), signer, notice),
                            WebhookSender.Outcome::delivered)
                    .whenComplete((outcome, fault) -> queue.limiter.release(false))
                    .thenApply(outcome -> {
                        shared.count().accept(outcome);
                        delivered = outcome.delivered();
                        var tried = new Notices.Tried(
                                endpoint.payee(), endpoint.id(), notice.number(), delivered, outcome.result());
                        return List.of(Notices.command(endpoint.payee(), endpoint.id(), tried));
                    });
        }

        /** It insists, or a busy writer would make the merchant hear twice. */
        @Override
        public CompletableFuture<?> book(List<Command> outcomes) {
            CompletableFuture<Boolean> booked = new CompletableFuture<>();
            Runnable done = () -> booked.complete(true);
            NoticeDispatcher.this.book(outcomes.get(0), () -> book(outcomes).thenRun(done), done);
            return booked;
        }

        @Override
        public void end() {
            queue.ended(notice.number(), delivered);
            poll(queue);
        }

        @Override
        public void publish(Object event) {
            soon(() -> handle(event));
        }
    }
}
