package dev.twinbook.chaos;

import static dev.twinbook.chaos.TwoCitySetup.HOME;
import static dev.twinbook.chaos.TwoCitySetup.PAIR;
import static java.util.stream.Collectors.toSet;

import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Clients of both Sets in both cities, over HTTP and Kafka, with readers beside them. */
final class MixedLoad implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofMillis(90);
    private static final Duration APPROVAL_PAUSE = Duration.ofMillis(500);
    private static final Duration FILE_PAUSE = Duration.ofSeconds(2);
    private static final Duration CLOSE_PAUSE = Duration.ofSeconds(4);

    private static final int PAYMENTS_WITHIN = 20;

    /** One for each repeated task, since any of them may wait on a paused server. */
    private static final int THREADS = 20;

    final Recorder recorder = new Recorder();

    private final TwoCitySetup trial;
    private final List<HttpCaller> http = new ArrayList<>();
    private final List<KafkaCaller> kafka = new ArrayList<>();
    private final AtomicReference<RuntimeException> firstFailure = new AtomicReference<>();
    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(THREADS);
    private final @Nullable BackOffice office;
    private final CommandSequences backlog = new CommandSequences(HOME, "backlog", 0);
    private volatile boolean beginning;

    private MixedLoad(TwoCitySetup trial, boolean withNewerCommands) {
        this.trial = trial;
        this.office = withNewerCommands ? new BackOffice(trial, recorder) : null;
    }

    /** The sandbox must have the settings of {@link BackOffice#configure}. */
    static MixedLoad ofAllCommands(TwoCitySetup trial) {
        return new MixedLoad(trial, true);
    }

    /** Only what version 0.1.0 knows, with default settings. */
    static MixedLoad ofReleasedCommands(TwoCitySetup trial) {
        return new MixedLoad(trial, false);
    }

    void start(Random seeds) {
        for (String set : PAIR) {
            HttpCaller atHome = new HttpCaller(recorder, trial.product(), set);
            HttpCaller abroad = new HttpCaller(recorder, trial.product(), TwoCitySetup.other(set));
            abroad.shareRepeatsWith(atHome);
            atHome.begin(set, sequences(set, "open", seeds).opening());
            startHttp(atHome, sequences(set, "http-home", seeds), sequences(set, "read", seeds));
            startHttp(abroad, sequences(set, "http-abroad", seeds), sequences(set, "read", seeds));
        }
        for (String city : PAIR) {
            KafkaCaller caller = new KafkaCaller(recorder, trial.product(), city);
            List<CommandSequences> each = PAIR.stream()
                    .map(set -> sequences(set, "kafka-" + city, seeds))
                    .toList();
            kafka.add(caller);
            repeat(PAUSE, () -> beginIfWanted(() -> each.forEach(caller::publish)));
            repeat(PAUSE, caller::collect);
        }
        awaitFinalAnswers();
        beginning = true;
        if (office != null) {
            startOffice(office);
        }
    }

    private CommandSequences sequences(String set, String prefix, Random seeds) {
        return office == null
                ? new CommandSequences(set, prefix, seeds.nextLong())
                : new NewerSequences(set, prefix, seeds.nextLong(), office::firstOpenMonth);
    }

    private void startHttp(HttpCaller caller, CommandSequences sequences, CommandSequences accounts) {
        http.add(caller);
        repeat(PAUSE, () -> {
            beginIfWanted(() -> caller.begin(sequences));
            caller.send();
        });
        repeat(PAUSE, () -> {
            if (beginning) {
                caller.read(accounts.account());
            }
        });
    }

    private void startOffice(BackOffice staff) {
        staff.callers().forEach(caller -> repeat(PAUSE, caller::send));
        for (String city : PAIR) {
            repeat(APPROVAL_PAUSE, () -> staff.decideApprovals(city));
            repeat(FILE_PAUSE, () -> staff.writePaymentFile(city));
        }
        repeat(CLOSE_PAUSE, () -> {
            if (beginning) {
                staff.closeMonth();
            }
        });
    }

    /**
     * Pays within one Set at any node of a city, and returns once that is acknowledged. The other clients may all be
     * waiting for steps between Sets.
     */
    void payWithin(String set, String city) {
        HttpCaller caller = new HttpCaller(recorder, trial.product(), city);
        CommandSequences payments = new CommandSequences(set, "within-" + UUID.randomUUID(), 0);
        for (int i = 0; i < PAYMENTS_WITHIN; i++) {
            caller.begin(set, payments.funding());
        }
        trial.await("payments go on in " + set, () -> {
            caller.send();
            return caller.unanswered().isEmpty();
        });
    }

    /** All at once, from both Sets, through a city's Kafka. */
    void publishPayouts(String city, int count) {
        for (int i = 0; i < count; i++) {
            String set = PAIR.get(i % PAIR.size());
            kafka.get(PAIR.indexOf(city)).publish(set, List.of(backlog.payout("mint@" + set)));
        }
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
        awaitFinalAnswers();
        if (office != null) {
            office.stop();
            awaitFinalAnswers();
            trial.await("every payment file is read", () -> office.writeMissedFiles(HOME));
        }
    }

    /** A backlog may take long on a busy machine, so the timeout runs only while no command ends. */
    private void awaitFinalAnswers() {
        while (isWorking() && unanswered().findAny().isPresent()) {
            List<String> open = unanswered().toList();
            trial.await(
                    () -> "these get their final answers: "
                            + open.stream().limit(20).toList(),
                    () -> isWorking()
                            && (open.isEmpty() || !unanswered().collect(toSet()).containsAll(open)));
        }
    }

    private Stream<String> unanswered() {
        List<HttpCaller> staff = office == null ? List.of() : office.callers();
        return Stream.concat(
                        Stream.concat(http.stream(), staff.stream()).map(HttpCaller::unanswered),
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

    private void repeat(Duration pause, Runnable work) {
        Runnable watched = () -> {
            try {
                work.run();
            } catch (RuntimeException e) {
                firstFailure.compareAndSet(null, e);
            }
        };
        var unused = threads.scheduleWithFixedDelay(watched, 0, pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() throws InterruptedException {
        threads.shutdown();
        threads.awaitTermination(10, TimeUnit.SECONDS);
        threads.shutdownNow();
        kafka.forEach(KafkaCaller::close);
    }
}
