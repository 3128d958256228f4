package dev.twinbook.chaos;

import static dev.twinbook.chaos.TwoCitySetup.BACKUP;
import static dev.twinbook.chaos.TwoCitySetup.HOME;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.bench.BenchRun;
import dev.twinbook.schemas.json.Json;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A new Set loses the only city with its newest payments. They come back through {@code set-aside} when that city does. */
record AcceptedLoss(TwoCitySetup trial, String set) {
    void ofAsyncHome() throws InterruptedException {
        trial.twinbook("add-set", set, "--home", HOME, "--backup", BACKUP, "--async");
        trial.awaitWriter(set, HOME, "async");
        trial.remitBetween(set, HOME);
        trial.payers(set).awaitPayments();
        long opened = trial.status(HOME, "writers", set).path("seq").asLong();
        trial.await(
                "the backup has the Set's accounts",
                () -> trial.status(BACKUP, "writers", set).path("seq").asLong() >= opened);
        trial.twinbook("sandbox", "cut", HOME, BACKUP);
        trial.payers(set).awaitPayments();
        trial.twinbook("sandbox", "kill", HOME);
        trial.twinbook("sandbox", "heal", HOME, BACKUP);
        accept("async");
        requireCents(bringHomeBack());
        resubmit("async");
    }

    void ofSoleCity() throws InterruptedException {
        loseSoleCity(() -> {});
        requireCents(bringHomeBack());
        resubmit("paired");
    }

    /** Of a sync Set, since an async one calls no bank until both its cities have the step. */
    void ofOpenSteps() throws IOException, InterruptedException {
        TailWithOpenSteps tail = new TailWithOpenSteps(trial, set);
        loseSoleCity(tail::send);
        trial.tellBank("behave", "normal", "");
        bringHomeBack();
        resubmit("paired");
        tail.requireBookedOnce();
    }

    private void loseSoleCity(Runnable whileSolo) {
        trial.twinbook("add-set", set, "--home", HOME, "--backup", BACKUP);
        trial.awaitWriter(set, HOME, "paired");
        trial.twinbook("sandbox", "kill", BACKUP);
        trial.awaitWriter(set, HOME, "solo");
        whileSolo.run();
        trial.twinbook("sandbox", "kill", HOME);
        trial.twinbook("sandbox", "start", BACKUP);
        accept("forced");
    }

    private void accept(String mode) {
        trial.await(
                "the Set waits, and says what to do",
                () -> trial.status(BACKUP, "sets", set).path("waiting").asText().contains("--accept-loss"));
        trial.twinbook(1, "failover", "--set", set, "--to", BACKUP);
        trial.twinbook("failover", "--set", set, "--to", BACKUP, "--accept-loss");
        trial.awaitWriter(set, BACKUP, mode);
    }

    /** Gives the totals of what it has set aside. */
    private JsonNode bringHomeBack() {
        Set<String> lost = new HashSet<>(trial.payers(set).acknowledged);
        lost.removeAll(new StoredCopies(trial.product(), BACKUP, set).logged().keySet());
        BenchRun.require(!lost.isEmpty(), "the lost city had payments of its own");
        trial.twinbook("sandbox", "start", HOME);
        trial.await("the old home sets its tail aside", () -> counted() > 0);
        return requireListed(lost);
    }

    private void resubmit(String mode) throws InterruptedException {
        for (int i = 0; i < 2; i++) {
            trial.twinbook("set-aside", "--set", set, "--resubmit");
        }
        trial.twinbook("failover", "--set", set, "--to", HOME);
        trial.awaitWriter(set, HOME, mode);
        trial.payers(set).close();
    }

    private long counted() {
        return trial.status(HOME, "set_aside", set).path("events").asLong();
    }

    private JsonNode requireListed(Set<String> lost) {
        List<JsonNode> lines = trial.twinbook("set-aside", "--set", set, "--json")
                .lines()
                .map(line -> Json.read(line, JsonNode.class))
                .toList();
        Set<String> listed = new HashSet<>();
        lines.forEach(line -> listed.add(line.path("command").asText()));
        BenchRun.require(listed.containsAll(lost), "every lost payment is listed");
        return lines.get(lines.size() - 1);
    }

    private void requireCents(JsonNode totals) {
        BenchRun.require(
                totals.at("/moved/USD").asLong() == counted(), "each event set aside moved one cent: " + totals);
    }
}
