package dev.twinbook.chaos;

import static dev.twinbook.chaos.TwoCitySetup.PAIR;
import static dev.twinbook.chaos.checker.CampaignHistory.APPROVAL_ABOVE;
import static dev.twinbook.chaos.checker.CampaignHistory.FILE_CHANNEL;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.chaos.checker.CampaignHistory.BankLine;
import dev.twinbook.chaos.checker.CampaignHistory.Close;
import dev.twinbook.chaos.checker.CampaignHistory.WrittenFile;
import dev.twinbook.sandbox.ServerFolder;
import dev.twinbook.schemas.json.Json;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** What a platform's staff do during a campaign: they decide approvals, close months and write payment files. */
final class BackOffice {
    private static final String APPROVER = "approver";
    private static final String APPROVER_SECRET = UUID.randomUUID().toString();
    private static final int EXIT_UNREACHABLE = 3;

    private record FiledPayout(String set, String step) {}

    private final TwoCitySetup trial;
    private final Recorder recorder;
    private final Map<String, HttpCaller> approvers = new HashMap<>();
    private final HttpCaller clerk;
    private final AtomicLong names = new AtomicLong();
    private final Set<List<String>> decided = ConcurrentHashMap.newKeySet();
    private final Set<String> filesRead = ConcurrentHashMap.newKeySet();
    private final Queue<FiledPayout> toSettle = new ConcurrentLinkedQueue<>();

    /** Early enough for a campaign of hours to find months that have ended. */
    private volatile YearMonth firstOpenMonth = YearMonth.of(1971, 1);

    private boolean stopped;

    BackOffice(TwoCitySetup trial, Recorder recorder) {
        this.trial = trial;
        this.recorder = recorder;
        for (String city : PAIR) {
            approvers.put(
                    city,
                    new HttpCaller(
                            recorder,
                            APPROVER,
                            APPROVER_SECRET,
                            trial.product().addresses().http(city)));
        }
        clerk = new HttpCaller(recorder, trial.product(), null);
    }

    /** Before the sandbox starts. Kafka's clients send chargebacks and returns too. */
    static void configure(Path sandbox) {
        new ServerFolder(sandbox)
                .write("settings.yaml", """
                tokens:
                  - {name: %s, secret: %s, scopes: [read, write, admin]}
                kafka_identity: {scopes: [read, write, finance]}
                approvals:
                  - {types: [transfer], above: {USD: %d}}
                channels:
                  %s:
                    file: {format: pain.001, name: Market GmbH, iban: DE89370400440532013000, bic: COBADEFFXXX}
                """.formatted(APPROVER, APPROVER_SECRET, APPROVAL_ABOVE, FILE_CHANNEL));
    }

    List<HttpCaller> callers() {
        return Stream.concat(approvers.values().stream(), Stream.of(clerk)).toList();
    }

    YearMonth firstOpenMonth() {
        return firstOpenMonth;
    }

    /** No command begins after this has returned. */
    synchronized void stop() {
        stopped = true;
    }

    /** Both cities decide whatever waits, so they race. The clerk has the token that made the commands sent by HTTP. */
    void decideApprovals(String city) {
        HttpCaller approver = Objects.requireNonNull(approvers.get(city));
        for (JsonNode waiting : approver.list("/v1/approvals").path("approvals")) {
            String set = waiting.path("set").asText();
            String id = waiting.path("command").asText();
            if (decided.add(List.of(city, id))) {
                if (ThreadLocalRandom.current().nextBoolean()) {
                    begin(clerk, set, command("approve").put("command", id));
                }
                String verdict = ThreadLocalRandom.current().nextInt(3) == 0 ? "decline" : "approve";
                begin(approver, set, command(verdict).put("command", id));
            }
        }
    }

    void closeMonth() {
        YearMonth month = firstOpenMonth;
        if (month.isAfter(YearMonth.now(ZoneOffset.UTC).minusMonths(3))) {
            return;
        }
        String city = PAIR.get(ThreadLocalRandom.current().nextInt(PAIR.size()));
        run(city, "close", "--month=" + month).ifPresent(closed -> {
            Map<String, Long> cut = new HashMap<>();
            closed.path("cut")
                    .forEach(end ->
                            cut.put(end.path("set").asText(), end.path("seq").asLong()));
            recorder.closes.add(new Close(month.toString(), cut, recorder.nowMicros()));
            firstOpenMonth = month.plusMonths(1);
        });
    }

    /** A payout is settled a turn after its file was read, and until then a fault could get it into another. */
    void writePaymentFile(String city) {
        for (FiledPayout paid = toSettle.poll(); paid != null; paid = toSettle.poll()) {
            ObjectNode settle = command("settle_step").put("step", paid.step()).put("outcome", "succeeded");
            begin(clerk, paid.set(), settle.put("reason", "it is in a file"));
        }
        write(city, List.of());
        writeMissedFiles(city);
    }

    /**
     * A command that was cut short may have made a file.
     *
     * @return whether every file has now been read
     */
    boolean writeMissedFiles(String city) {
        Optional<List<String>> listed = run(city, "payment-file", FILE_CHANNEL, "--list")
                .map(list -> list.path("files")
                        .valueStream()
                        .map(file -> file.path("id").asText())
                        .toList());
        for (String id : listed.orElse(List.of())) {
            if (!filesRead.contains(id)) {
                write(city, List.of("--again=" + id));
            }
        }
        return listed.filter(filesRead::containsAll).isPresent();
    }

    private void write(String city, List<String> options) {
        Path file = trial.product().folder.resolve("payouts-" + names.incrementAndGet() + ".xml");
        List<String> words = new ArrayList<>(List.of("payment-file", FILE_CHANNEL, "--out=" + file));
        words.addAll(options);
        // A run that fails may still have written its file.
        run(city, words.toArray(String[]::new));
        if (Files.exists(file)) {
            read(file);
        }
    }

    private void read(Path file) {
        Element document;
        try {
            document = DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(file.toFile())
                    .getDocumentElement();
        } catch (IOException | ParserConfigurationException | SAXException e) {
            throw new IllegalStateException("cannot read " + file, e);
        }
        String id = text(document, "MsgId");
        boolean isNew = filesRead.add(id);
        List<BankLine> payouts = new ArrayList<>();
        NodeList transfers = document.getElementsByTagName("CdtTrfTxInf");
        for (int i = 0; i < transfers.getLength(); i++) {
            Element payout = (Element) transfers.item(i);
            String step = text(payout, "EndToEndId");
            payouts.add(new BankLine(
                    step,
                    -new BigDecimal(text(payout, "InstdAmt")).movePointRight(2).longValueExact()));
            if (isNew) {
                toSettle.add(new FiledPayout(text(payout, "Ustrd"), step));
            }
        }
        recorder.files.add(new WrittenFile(id, payouts));
    }

    private static String text(Element parent, String tag) {
        return parent.getElementsByTagName(tag).item(0).getTextContent();
    }

    /** Empty if it failed. A fault explains only the exit code for what does not answer, so any other is printed. */
    private Optional<JsonNode> run(String city, String... words) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] all = Stream.concat(Stream.of(words), Stream.of("--json", "--city=" + city))
                .toArray(String[]::new);
        int exitCode = trial.attempt(out, err, all);
        if (exitCode != 0 && exitCode != EXIT_UNREACHABLE) {
            System.out.println("twinbook " + String.join(" ", all) + " ended with " + exitCode + ": " + err);
        }
        return exitCode == 0 ? Optional.of(Json.read(out.toString(), JsonNode.class)) : Optional.empty();
    }

    private ObjectNode command(String type) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("id", "office-" + names.incrementAndGet())
                .put("type", type);
    }

    private synchronized void begin(HttpCaller caller, String set, ObjectNode command) {
        if (!stopped) {
            caller.begin(set, List.of(command.put("set", set)));
        }
    }
}
