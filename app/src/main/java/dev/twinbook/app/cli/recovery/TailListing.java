package dev.twinbook.app.cli.recovery;

import dev.twinbook.app.cli.common.PlainText;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.rules.LostSteps;
import dev.twinbook.replication.failover.LostCommands;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.json.Json;
import java.io.PrintWriter;
import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Prints set-aside events as they are read, and then the money that they moved. */
final class TailListing {
    record Line(
            long generation,
            long seq,
            Instant time,
            String type,
            String command,
            boolean resubmittable,
            List<Entry> entries) {}

    record Totals(long events, long resubmittable, Map<String, BigInteger> moved) {}

    private final PrintWriter out;
    private final boolean json;
    private final Currencies currencies;
    private final LostCommands lost;
    private final Map<String, BigInteger> moved = new TreeMap<>();
    private long events;
    private long resubmittable;

    TailListing(PrintWriter out, boolean json, Currencies currencies, LostCommands lost) {
        this.out = out;
        this.json = json;
        this.currencies = currencies;
        this.lost = lost;
    }

    void add(Event event) {
        boolean again = lost.of(event).isPresent() || LostSteps.partOf(event) != null;
        events++;
        resubmittable += again ? 1 : 0;
        event.entries().stream()
                .filter(entry -> entry.amount() > 0)
                .forEach(entry -> moved.merge(entry.currency(), BigInteger.valueOf(entry.amount()), BigInteger::add));
        Line line = new Line(
                event.generation(),
                event.seq(),
                event.time(),
                EnumNames.of(event.type()),
                event.command(),
                again,
                event.entries());
        out.print((json ? Json.write(line) : text(line)) + "\n");
    }

    private String text(Line line) {
        String money = line.entries().stream()
                .map(entry -> entry.account() + " " + amount(BigInteger.valueOf(entry.amount()), entry.currency()))
                .collect(Collectors.joining(", "));
        return PlainText.printable(
                String.join("  ", "" + line.seq(), line.time().toString(), line.type(), line.command(), money)
                        .strip());
    }

    private String amount(BigInteger minorUnits, String currency) {
        return currencies.major(minorUnits, currency).toPlainString() + " " + currency;
    }

    void finish() {
        String money = moved.entrySet().stream()
                .map(sum -> amount(sum.getValue(), sum.getKey()))
                .collect(Collectors.joining(", "));
        out.println(
                json
                        ? Json.write(new Totals(events, resubmittable, moved))
                        : "%d events set aside, which moved %s; %d can be resubmitted."
                                .formatted(events, moved.isEmpty() ? "no money" : money, resubmittable));
    }
}
