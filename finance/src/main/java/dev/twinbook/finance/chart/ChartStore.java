package dev.twinbook.finance.chart;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.schemas.json.Json;
import java.util.List;
import java.util.Optional;

/** The current chart of accounts, in the control Set. */
public record ChartStore(ControlView view, ControlWriter control) {
    private static final String KEY = "chart";

    /** The chart is one event, and every node keeps a copy for each closed month in memory. */
    private static final int MAX_BYTES = 500_000;

    private record Stored(List<ChartRow> rows) {}

    /** Empty until a chart is set. */
    public Optional<Chart> find() {
        view.refresh();
        return view.get(KEY, Stored.class).map(stored -> Chart.withDefaults(stored.rows()));
    }

    /** @throws IllegalArgumentException if the chart is too large */
    public Chart set(Caller caller, List<ChartRow> rows) {
        if (Json.write(rows).getBytes(UTF_8).length > MAX_BYTES) {
            throw new IllegalArgumentException(
                    "a chart may take at most " + MAX_BYTES + " bytes as JSON; cover more accounts with each prefix");
        }
        control.update(caller, KEY, Stored.class, earlier -> Optional.of(new Stored(rows)));
        return Chart.withDefaults(rows);
    }
}
