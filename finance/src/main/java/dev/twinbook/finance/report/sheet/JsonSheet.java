package dev.twinbook.finance.report.sheet;

import dev.twinbook.projections.cut.Cut;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.json.Json;
import java.io.OutputStream;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One JSON object. */
final class JsonSheet implements Sheet {
    private record Start(
            String report,
            @Nullable LocalDate from,
            @Nullable LocalDate to,
            String zone,
            String by,
            List<Cut.End> cut) {}

    private final TextOutput out;
    private final List<SheetRow> totals = new ArrayList<>();
    private final Map<String, Object> facts = new LinkedHashMap<>();
    private String separator = "";

    JsonSheet(SheetHeading heading, OutputStream stream) {
        out = new TextOutput(stream);
        String start = Json.write(new Start(
                heading.report(),
                heading.from(),
                heading.to(),
                heading.zone().getId(),
                EnumNames.of(heading.by()),
                heading.cut()));
        out.write(start.substring(0, start.length() - 1) + ",\"" + heading.rows() + "\":[");
        facts.put("totals", totals);
    }

    @Override
    public void row(SheetRow row) {
        out.write(separator + Json.write(row));
        separator = ",";
    }

    @Override
    public void total(SheetRow total) {
        totals.add(total.withoutAccount());
    }

    @Override
    public void aside(SheetRow row) {}

    @Override
    public void fact(String name, Object value) {
        facts.put(name, value);
    }

    @Override
    public void end() {
        out.write("]," + Json.write(facts).substring(1) + "\n");
        out.flush();
    }
}
