package dev.twinbook.chaos;

import static dev.twinbook.chaos.TwoCitySetup.PAIR;

import dev.twinbook.chaos.checker.CampaignHistory.Sent;
import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** Clients of both Sets in both cities, over HTTP and Kafka, with readers beside them. */
final class MixedLoad implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofMillis(60);
    private static final int THREADS = 12;
    private static final int MAX_TO_REPEAT = 8;

    final Recorder recorder = new Recorder();

    private final TwoCitySetup trial;
    private final List<HttpCaller> http = new ArrayList<>();
    private final List<KafkaCaller> kafka = new ArrayList<>();
    private final AtomicReference<RuntimeException> firstFailure = new AtomicReference<>();
    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(THREADS);
    private volatile boolean beginning;

    MixedLoad(TwoCitySetup trial) {
        this.trial = trial;
    }

    void start(Random seeds) {
        for (String set : PAIR) {
            Queue<Sent> toRepeat = new ArrayBlockingQueue<>(MAX_TO_REPEAT);
            for (String city : PAIR) {
                CommandSequences sequences = new CommandSequences(set, "http-" + city, seeds.nextLong());
                CommandSequences accounts = new CommandSequences(set, "read", seeds.nextLong());
                HttpCaller caller = new HttpCaller(recorder, sequences, trial.product(), city, toRepeat);
                if (city.equals(set)) {
                    caller.begin(sequences.opening());
                }
                http.add(caller);
                repeat(() -> {
                    beginIfWanted(caller::begin);
                    caller.send();
                });
                repeat(() -> {
                    if (beginning) {
                        caller.read(accounts.account());
                    }
                });
            }
        }
        for (String city : PAIR) {
            KafkaCaller caller = new KafkaCaller(recorder, trial.product().kafka(city));
            List<CommandSequences> each = PAIR.stream()
                    .map(set -> new CommandSequences(set, "kafka-" + city, seeds.nextLong()))
                    .toList();
            kafka.add(caller);
            repeat(() -> beginIfWanted(() -> each.forEach(caller::publish)));
            repeat(caller::collect);
        }
        finish();
        beginning = true;
    }

    /** Returns once each HTTP client has had a new final answer, and gives the time that it took. */
    Duration awaitAnswers() {
        MonotonicTime started = MonotonicTime.now();
        List<Long> before = http.stream().map(caller -> caller.finished.get()).toList();
        for (int i = 0; i < http.size(); i++) {
            HttpCaller caller = http.get(i);
            long had = before.get(i);
            trial.await(
                    () -> "one of " + caller.unanswered() + " is answered",
                    () -> isWorking() && caller.finished.get() > had);
        }
        return started.age();
    }

    /** Begins no more sequences, and returns once every command has its final answer. */
    void finish() {
        synchronized (this) {
            beginning = false;
        }
        trial.await(
                () -> "these get their final answers: " + unanswered().limit(20).toList(),
                () -> isWorking() && unanswered().findAny().isEmpty());
    }

    private Stream<String> unanswered() {
        return Stream.concat(
                        http.stream().map(HttpCaller::unanswered),
                        kafka.stream().map(KafkaCaller::unanswered))
                .flatMap(List::stream);
    }

    private boolean isWorking() {
        RuntimeException failure = firstFailure.get();
        if (failure != null) {
            throw failure;
        }
        return true;
    }

    /** Under the lock, so that no sequence begins after {@link #finish} has looked. */
    private synchronized void beginIfWanted(Runnable work) {
        if (beginning) {
            work.run();
        }
    }

    private void repeat(Runnable work) {
        Runnable watched = () -> {
            try {
                work.run();
            } catch (RuntimeException e) {
                firstFailure.compareAndSet(null, e);
            }
        };
        var unused = threads.scheduleWithFixedDelay(watched, 0, PAUSE.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() throws InterruptedException {
        threads.shutdown();
        threads.awaitTermination(10, TimeUnit.SECONDS);
        threads.shutdownNow();
        kafka.forEach(KafkaCaller::close);
    }
}
