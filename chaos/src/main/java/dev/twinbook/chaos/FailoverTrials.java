package dev.twinbook.chaos;

import static dev.twinbook.chaos.TwoCitySetup.BACKUP;
import static dev.twinbook.chaos.TwoCitySetup.HOME;
import static dev.twinbook.chaos.TwoCitySetup.PAIR;

import dev.twinbook.bench.Bench;
import dev.twinbook.bench.BenchRun;
import dev.twinbook.bench.Payers;
import dev.twinbook.schemas.EnumNames;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** Two cities under load, through failures. After each, every acknowledged payment must be in both, once. */
final class FailoverTrials implements Bench.Scenario {
    private final List<FailoverCase> faults;

    public FailoverTrials(List<FailoverCase> faults) {
        this.faults = faults;
    }

    @Override
    public void measure(BenchRun run) throws IOException, InterruptedException {
        try (TwoCitySetup trial = new TwoCitySetup(Files.createTempDirectory(run.folder, "sandbox"), 1)) {
            Payers home = trial.payers(HOME);
            Payers backup = trial.payers(BACKUP);
            trial.remitBetween(HOME, BACKUP);
            for (FailoverCase fault : faults) {
                trial.awaitCalm();
                home.takeLongestGap();
                backup.takeLongestGap();
                cause(fault, trial);
                trial.awaitCalm();
                double homePause = BenchRun.seconds(home.takeLongestGap());
                double backupPause = BenchRun.seconds(backup.takeLongestGap());
                trial.requireKept();
                BenchRun.require(home.staleReads.get() + backup.staleReads.get() == 0, "no fresh read is stale");
                run.print(
                        EnumNames.of(fault),
                        "longest pause: %s %5.2f s, %s %5.2f s; all %,d payments kept",
                        HOME,
                        homePause,
                        BACKUP,
                        backupPause,
                        home.acknowledged.size() + backup.acknowledged.size());
            }
        }
    }

    private static void cause(FailoverCase fault, TwoCitySetup trial) throws IOException, InterruptedException {
        switch (fault) {
            case MOVE_AND_BACK -> moveAndBack(trial, 1);
            case MOVE_AND_BACK_TEN_TIMES -> moveAndBack(trial, 10);
            case CUT_LINK -> cut(trial, HOME, BACKUP, false);
            case CUT_ONE_WAY -> {
                cut(trial, HOME, BACKUP, true);
                trial.awaitCalm();
                cut(trial, BACKUP, HOME, true);
            }
            case ISOLATE_HOME -> {
                trial.twinbook("sandbox", "cut", HOME);
                trial.awaitAllIn(BACKUP, "solo");
                trial.twinbook("sandbox", "heal", HOME);
            }
            case PAUSE_WRITER -> pauseHome(trial);
            case KILL_NODE -> {
                trial.twinbook("sandbox", "kill", HOME, "nodes");
                trial.awaitAllIn(BACKUP, "paired");
                trial.twinbook("sandbox", "start", HOME, "nodes");
            }
            case KILL_HOME -> kill(trial, HOME, BACKUP);
            case KILL_BACKUP -> kill(trial, BACKUP, HOME);
            case KILL_WITNESS -> {
                trial.twinbook("sandbox", "kill", "witness");
                moveAndBack(trial, 1);
                trial.twinbook("sandbox", "start", "witness");
            }
            case PROMOTE_STANDBY -> new DatabaseRollbacks(trial).promoteStandby();
            case RESTORE_OLD_DATABASE -> new DatabaseRollbacks(trial).restoreDatabase();
            case RESTORE_OLD_CITY -> new DatabaseRollbacks(trial).restoreCity();
            case EMPTY_CITY -> new DatabaseRollbacks(trial).emptyCity();
            case LOSE_ASYNC_HOME -> new AcceptedLoss(trial, "points").ofAsyncHome();
            case LOSE_SOLE_CITY -> new AcceptedLoss(trial, "orders").ofSoleCity();
            case LOSE_OPEN_STEPS -> new AcceptedLoss(trial, "market").ofOpenSteps();
            case ADD_THIRD_CITY -> trial.reopenWith("xian");
        }
    }

    private static void moveAndBack(TwoCitySetup trial, int times) {
        long repeatedBefore = trial.payers(HOME).repeated.get();
        for (int i = 0; i < times; i++) {
            for (String city : List.of(BACKUP, HOME)) {
                trial.twinbook("failover", "--set", HOME, "--to", city);
                trial.awaitWriter(HOME, city, "paired");
            }
        }
        BenchRun.require(trial.payers(HOME).repeated.get() == repeatedBefore, "no payment fails in a planned move");
    }

    private static void cut(TwoCitySetup trial, String from, String to, boolean oneWay) {
        trial.twinbook("sandbox", "cut", from, to, "--one-way=" + oneWay);
        for (String set : oneWay ? List.of(from) : PAIR) {
            // Either may win on a machine that is busy enough.
            trial.await("one city goes on", () -> PAIR.stream().anyMatch(city -> trial.writes(set, city, "solo")));
        }
        PAIR.forEach(set -> trial.payers(set).awaitPayments());
        trial.twinbook("sandbox", "heal", from, to);
    }

    private static void pauseHome(TwoCitySetup trial) throws IOException, InterruptedException {
        List<Long> writer = trial.pids(HOME, "nodes");
        TwoCitySetup.signal("STOP", writer);
        try {
            trial.awaitAllIn(BACKUP, "paired");
        } finally {
            TwoCitySetup.signal("CONT", writer);
        }
    }

    private static void kill(TwoCitySetup trial, String city, String survivor) {
        trial.twinbook("sandbox", "kill", city);
        trial.awaitAllIn(survivor, "solo");
        trial.twinbook("sandbox", "start", city);
    }
}
