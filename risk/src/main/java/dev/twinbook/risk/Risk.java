package dev.twinbook.risk;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.projections.kafka.KafkaSettings;
import dev.twinbook.projections.stream.EventStream;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.watchdog.FailureLog;
import dev.twinbook.runtime.watchdog.Loop;
import dev.twinbook.schemas.EnumNames;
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
    public record Reach(SetDirectory sets, LogReader log, ControlWriter control, CommandSender sender, Caller system) {}

    /** @param stream the state of Kafka Streams */
    public record Report(int rules, String stream, @Nullable String problem) {}

    private static final Logger LOG = LoggerFactory.getLogger(Risk.class);
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(1);

    private final Map<String, Duration> windows = new HashMap<>();
    private final Reach ledger;
    private final Alerts alerts;
    private final FailureLog failures = new FailureLog("freezing for risk alerts");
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
                () -> RiskTopology.of(
                        RuleSet.adopt(rules, started, ledger.control(), ledger.system()), ledger.log(), this::raise),
                Counter.builder("twinbook.risk.starts")
                        .description("Starts of the risk rules' stream")
                        .register(meters));
    }

    /** For a node without rules, so that one which comes back later starts afresh. */
    public static void forgetRules(Reach ledger) {
        try {
            RuleSet.adopt(List.of(), Instant.EPOCH, ledger.control(), ledger.system());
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
                    alerts.noteFreeze(waiting.get(i), reply.reason() == null ? "done" : EnumNames.of(reply.reason()));
                    progress = true;
                }
            }
            failures.clear();
            return progress ? Duration.ZERO : POLL_INTERVAL;
        } catch (RuntimeException e) {
            failures.report(e);
            return POLL_INTERVAL;
        }
    }

    public Report status() {
        return new Report(
                windows.size(), stream.state(), stream.problem() != null ? stream.problem() : failures.problem());
    }

    @Override
    public void close() {
        stream.close();
        freezer.close();
    }
}
