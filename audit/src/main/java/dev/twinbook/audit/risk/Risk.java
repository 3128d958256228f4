package dev.twinbook.audit.risk;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.UnavailableException;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.watch.Loop;
import dev.twinbook.ledger.watch.Trouble;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.replication.kafka.KafkaSettings;
import dev.twinbook.replication.projection.EventStream;
import dev.twinbook.schemas.Spelling;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the risk rules over a city's events, and freezes accounts for their alerts. */
public final class Risk implements AutoCloseable {
    /** The ledger, as the rules reach it. */
    public record Reach(SetDirectory sets, ControlWriter control, CommandSender sender, Caller system) {}

    /** @param stream the state of Kafka Streams */
    public record Report(int rules, String stream, @Nullable String problem) {}

    private static final Logger LOG = LoggerFactory.getLogger(Risk.class);
    private static final Duration LOOK_EVERY = Duration.ofSeconds(1);

    private final Map<String, Duration> windows = new HashMap<>();
    private final Reach ledger;
    private final Alerts alerts;
    private final Trouble trouble = new Trouble("freezing for risk alerts");
    private final Loop freezer;
    private final EventStream stream;

    /** @param folder where Kafka Streams keeps its state */
    public Risk(
            List<Rule> rules,
            Reach ledger,
            Alerts alerts,
            KafkaSettings kafka,
            String node,
            Path folder,
            MeterRegistry meters) {
        this.ledger = ledger;
        this.alerts = alerts;
        rules.forEach(rule -> windows.put(rule.name(), rule.window()));
        Instant started = Instant.ofEpochMilli(System.currentTimeMillis());
        freezer = new Loop("risk-freezer", this::freeze, () -> {});
        freezer.start();
        stream = new EventStream(
                "twinbook-risk",
                kafka,
                ledger.sets(),
                node,
                folder,
                () -> RiskTopology.of(Rulebook.adopt(rules, started, ledger.control(), ledger.system()), this::raise),
                Counter.builder("twinbook.risk.starts")
                        .description("Starts of the risk rules' stream")
                        .register(meters));
    }

    /** For a node without rules, so that one which comes back later starts afresh. */
    public static void forgetRules(Reach ledger) {
        try {
            Rulebook.adopt(List.of(), Instant.EPOCH, ledger.control(), ledger.system());
        } catch (UnavailableException e) {
            LOG.warn("the removal of the risk rules is left for the next start: {}", e.getMessage());
        }
    }

    private void raise(Alert alert) {
        alerts.add(alert, requireNonNull(windows.get(alert.rule())));
        freezer.wake();
    }

    private Duration freeze() {
        try {
            List<Alert> waiting = alerts.awaitingFreeze();
            List<Reply> replies = ledger.sender()
                    .send(
                            ledger.system(),
                            waiting.stream().map(Alert::freezeCommand).toList())
                    .join();
            boolean progress = false;
            for (int i = 0; i < replies.size(); i++) {
                Reply reply = replies.get(i);
                if (reply.status() != Status.RETRY) {
                    alerts.noteFreeze(waiting.get(i), reply.reason() == null ? "done" : Spelling.of(reply.reason()));
                    progress = true;
                }
            }
            trouble.clear();
            return progress ? Duration.ZERO : LOOK_EVERY;
        } catch (RuntimeException e) {
            trouble.report(e);
            return LOOK_EVERY;
        }
    }

    public Report status() {
        return new Report(
                windows.size(), stream.state(), stream.problem() != null ? stream.problem() : trouble.problem());
    }

    @Override
    public void close() {
        stream.close();
        freezer.close();
    }
}
