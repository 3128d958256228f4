package dev.twinbook.app.demo;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.Failure;
import dev.twinbook.app.client.FileSubmission;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.config.CityConfig;
import dev.twinbook.app.config.ConfigFile;
import dev.twinbook.app.local.Sandbox;
import dev.twinbook.app.local.SandboxFile;
import dev.twinbook.app.local.SandboxLayout;
import dev.twinbook.app.local.SandboxRequest;
import dev.twinbook.projections.redis.CacheReader;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.MonotonicTime;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Plays a {@link MarketDay} on a running sandbox, kills a city midway, and checks the outcome in the other. */
public final class Demo {
    private static final String HOME = "shanghai";
    private static final String SURVIVOR = "tianjin";
    public static final SandboxLayout.Request LAYOUT =
            new SandboxLayout.Request(List.of(HOME, SURVIVOR), 1, 1, Duration.ofMillis(20));

    private static final String NOTIFIED = "seller-0";
    private static final Duration TIMEOUT = Duration.ofMinutes(2);
    private static final int COMMANDS_A_REQUEST = 50;

    /** Runs another subcommand, and returns its exit code. */
    public interface Commands {
        int run(PrintWriter out, PrintWriter err, String... arguments);
    }

    private final Sandbox sandbox;
    private final Path folder;
    private final PrintWriter out;
    private final PrintWriter progress;
    private final Commands commands;
    private final HttpCalls home;
    private final HttpCalls api;
    private final CityConfig city;
    private final MarketDay day = new MarketDay();
    private final List<String> checks = new ArrayList<>();
    private boolean passed = true;

    public Demo(Sandbox sandbox, Path folder, PrintWriter out, PrintWriter progress, Commands commands) {
        SandboxFile addresses = SandboxFile.read(folder);
        this.sandbox = sandbox;
        this.folder = folder;
        this.out = out;
        this.progress = progress;
        this.commands = commands;
        this.city = ConfigFile.read(Sandbox.configIn(folder)).city(SURVIVOR);
        this.home = new HttpCalls(addresses.http(HOME), addresses.token());
        this.api = new HttpCalls(addresses.http(SURVIVOR), addresses.token());
    }

    /** Whether every check passed. */
    public boolean run() throws IOException {
        progress.println("Opening the accounts of buyers and sellers ...");
        check(allAccepted(submit(day.opening)), "%d accounts opened and topped up", day.balances.size() - 1);
        try (Merchant merchant = new Merchant(api, NOTIFIED)) {
            trade();
            long confirmed = day.sales.stream()
                    .filter(sale -> sale.isConfirmedFor(NOTIFIED))
                    .count();
            check(
                    eventually(() -> merchant.confirmed() == confirmed),
                    "%s received a signed notification of each of its %d confirmed orders",
                    NOTIFIED,
                    confirmed);
        }
        payThroughBank();
        progress.println("Checking the books in " + SURVIVOR + " ...");
        checkBooks();
        bringBackHome();
        check(twinbook("audit") == 0, "the audit finds both cities' logs, SQL and Redis in agreement");
        out.println();
        checkTrialBalance();
        out.println();
        checks.forEach(out::println);
        out.println(passed ? "All checks passed." : "Some checks failed.");
        return passed;
    }

    private void trade() throws IOException {
        int third = day.sales.size() / 3;
        List<String> overHttp = day.sales.stream()
                .skip(third)
                .flatMap(sale -> sale.commands().stream())
                .toList();
        try (KafkaShop shop = new KafkaShop(requireNonNull(city.kafka()).clientProperties())) {
            progress.println("Trading in " + HOME + " over HTTP, and through " + SURVIVOR + "'s Kafka ...");
            shop.send(day.sales.subList(0, third / 2));
            List<JsonNode> acknowledged = new CopyOnWriteArrayList<>();
            var sending = CompletableFuture.runAsync(() -> sendUntilUnanswered(overHttp, acknowledged));
            eventually(() -> sending.isDone() || acknowledged.size() >= overHttp.size() / 3);

            progress.println("Killing all of " + HOME + " with -9 while requests are under way ...");
            shop.send(day.sales.subList(third / 2, third));
            MonotonicTime killedAt = MonotonicTime.now();
            sandbox.obey(new SandboxRequest(SandboxRequest.Action.KILL, HOME, null));
            sending.join();
            check(
                    eventually(() -> api.get("/v1/accounts/" + NOTIFIED).status() == 200),
                    "%s took over by itself, %.1f s after %s was killed",
                    SURVIVOR,
                    killedAt.age().toNanos() / 1e9,
                    HOME);

            progress.println("Sending every HTTP command to " + SURVIVOR + ", answered before or not ...");
            List<JsonNode> again = submit(overHttp);
            check(
                    !acknowledged.isEmpty() && areRepeated(acknowledged, again),
                    "all %d commands that %s acknowledged are in %s: sent again there, each got its first reply",
                    acknowledged.size(),
                    HOME,
                    SURVIVOR);
            check(
                    allAccepted(again),
                    "%d commands over HTTP accepted, %d of them after the kill",
                    overHttp.size(),
                    overHttp.size() - acknowledged.size());
            check(shop.awaitAccepted(TIMEOUT) == shop.sent(), "%d commands over Kafka accepted", shop.sent());
        }
    }

    private void sendUntilUnanswered(List<String> all, List<JsonNode> acknowledged) {
        for (int from = 0; from < all.size(); from += COMMANDS_A_REQUEST) {
            String array =
                    "[" + String.join(",", all.subList(from, Math.min(all.size(), from + COMMANDS_A_REQUEST))) + "]";
            try {
                home.post("/v1/commands", array.getBytes(StandardCharsets.UTF_8))
                        .orFail()
                        .valueStream()
                        .takeWhile(reply -> !reply.path("status").asText().equals("retry"))
                        .forEach(acknowledged::add);
            } catch (Failure killed) {
                return;
            }
            if (acknowledged.size() < from + COMMANDS_A_REQUEST) {
                return;
            }
        }
    }

    private void bringBackHome() {
        progress.println("Starting " + HOME + " again ...");
        sandbox.obey(new SandboxRequest(SandboxRequest.Action.START, HOME, null));
        check(
                eventually(() -> home.get("/v1/status")
                        .orFail()
                        .path("sets")
                        .valueStream()
                        .allMatch(set -> set.at("/writer/city").equals(set.path("home"))
                                && set.path("mode").asText().equals("paired"))),
                "%s came back, caught up, and writes its Set again",
                HOME);
    }

    private void payThroughBank() throws IOException {
        progress.println("Paying through a bank that loses its answer ...");
        LostAnswer bank = new LostAnswer(SandboxFile.read(folder));
        check(
                allAccepted(submit(LostAnswer.COMMANDS))
                        && bank.wasChargedOnceAndAskedAbout()
                        && balance("bookshop").equals("4200"),
                "a bank lost its answer to a charge; it was asked again, the order is paid, and it charged once");
        sellBasket();
        Path statement = folder.resolve("statement.csv");
        bank.saveStatement(statement);
        check(
                twinbook("reconcile", statement.toString(), "--channel=sandbox") == 0,
                "that bank's statement reconciles with the books, without a break");
        out.println();
    }

    private void sellBasket() throws IOException {
        progress.println("Selling a basket, and winning a dispute about it ...");
        check(
                allAccepted(submit(DisputedBasket.CHECKOUT))
                        && balance("sys.escrow.EUR").equals("10000"),
                "a basket from three sellers was paid by a voucher and a card, in two commands");
        SandboxFile addresses = SandboxFile.read(folder);
        HttpCalls bank = new HttpCalls(List.of(addresses.bank()), addresses.token());
        byte[] dispute = "{\"charge\":\"%s\",\"amount\":%s}"
                .formatted(read("/v1/orders/basket", "/charge"), DisputedBasket.DISPUTED_CENTS)
                .getBytes(StandardCharsets.UTF_8);
        bank.post("/chargeback", dispute).orFail();
        check(
                allAccepted(submit(DisputedBasket.DISPUTE))
                        && balancesMatch(DisputedBasket.AFTER_DISPUTE, this::balance),
                "one part was charged back from escrow; the other sellers were paid, and nobody was overdrawn");
        bank.post("/reverse-chargeback", dispute).orFail();
        check(
                allAccepted(submit(DisputedBasket.WIN)) && balancesMatch(DisputedBasket.AFTER_WIN, this::balance),
                "the dispute was won; its seller has the money, and the platform its fee");
    }

    private String balance(String account) {
        return read("/v1/accounts/" + account, "/balance");
    }

    private void checkBooks() {
        Map<String, Long> states = day.sales.stream()
                .collect(Collectors.groupingBy(MarketDay.Sale::state, TreeMap::new, Collectors.counting()));
        check(
                eventually(() -> day.sales.stream()
                        .allMatch(sale ->
                                read("/v1/orders/" + sale.order(), "/state").equals(sale.state()))),
                "%d orders ended as planned: %d confirmed (some partly refunded), %d expired, %d refunded",
                day.sales.size(),
                states.getOrDefault("closed", 0L),
                states.getOrDefault("cancelled", 0L),
                states.getOrDefault("refunded", 0L));
        check(
                balancesMatch(day.balances, this::balance),
                "%d balances, fees included, are right to the cent",
                day.balances.size());
        check(
                eventually(() -> balancesMatch(
                        day.balances,
                        account -> read(
                                "/v1/accounts/" + account + "/entries?sort=newest&limit=1", "/entries/0/balance"))),
                "each account's entries in SQL end at that balance");
        // A cached read over HTTP would prove nothing, since a miss is answered by the writer.
        try (CacheReader redis = new CacheReader(requireNonNull(city.redis()).settings(), new SimpleMeterRegistry())) {
            check(
                    eventually(() -> balancesMatch(
                            day.balances,
                            account -> redis.account(account + "@" + HOME)
                                    .thenApply(found -> found.map(cached -> Long.toString(cached.balance()))
                                            .orElse("a miss"))
                                    .exceptionally(Throwable::toString)
                                    .join())),
                    "Redis holds the same balances");
        }
    }

    private void checkTrialBalance() {
        JsonNode report = home.get("/v1/reports/trial-balance").orFail();
        out.println("Trial balance of " + report.path("accounts").size() + " accounts:");
        for (JsonNode total : report.path("totals")) {
            out.println("  " + total.path("currency").asText() + "  debits " + majorUnits(total, "debit") + "  credits "
                    + majorUnits(total, "credit"));
        }
        check(report.path("balanced").asBoolean(), "the trial balance's debits equal its credits");
    }

    private static String majorUnits(JsonNode total, String column) {
        return total.required(column)
                .decimalValue()
                .movePointLeft(total.required("scale").asInt())
                .toPlainString();
    }

    private static boolean balancesMatch(Map<String, Long> expected, UnaryOperator<String> balanceOf) {
        return expected.entrySet().stream()
                .allMatch(account -> balanceOf
                        .apply(account.getKey())
                        .equals(account.getValue().toString()));
    }

    private static boolean areRepeated(List<JsonNode> first, List<JsonNode> again) {
        for (int i = 0; i < first.size(); i++) {
            if (!again.get(i).path("duplicate").asBoolean()
                    || !again.get(i).path("seq").equals(first.get(i).path("seq"))) {
                return false;
            }
        }
        return true;
    }

    private static boolean allAccepted(List<JsonNode> replies) {
        return replies.stream().allMatch(reply -> reply.path("status").asText().equals("accepted"));
    }

    private static boolean eventually(BooleanSupplier condition) {
        return Waiting.until(TIMEOUT, condition);
    }

    private String read(String path, String pointer) {
        return api.get(path).body().at(pointer).asText();
    }

    private List<JsonNode> submit(List<String> lines) throws IOException {
        List<JsonNode> replies = new ArrayList<>();
        byte[] text = String.join("\n", lines).getBytes(StandardCharsets.UTF_8);
        new FileSubmission(api, TIMEOUT).run(new ByteArrayInputStream(text), replies::addAll);
        return replies;
    }

    private int twinbook(String... words) {
        List<String> arguments = new ArrayList<>(List.of(words));
        arguments.add("--dir=" + folder);
        return commands.run(out, progress, arguments.toArray(String[]::new));
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void check(boolean holds, String claim, Object... figures) {
        checks.add((holds ? "ok      " : "FAILED  ") + String.format(Locale.ROOT, claim, figures));
        passed &= holds;
    }
}
