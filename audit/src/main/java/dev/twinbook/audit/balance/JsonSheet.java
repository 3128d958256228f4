package dev.twinbook.audit.balance;

import dev.twinbook.audit.cut.Cut;
import dev.twinbook.schemas.json.Json;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** A trial balance as one JSON object, in minor units. */
public final class JsonSheet implements TrialBalance.Sheet {
    private final Writer out;
    private String separator = "";

    public JsonSheet(Writer out) {
        this.out = out;
    }

    @Override
    public void begin(Cut cut) throws IOException {
        out.write("{\"report\":\"trial-balance\",\"cut\":" + Json.write(cut.ofBooks()) + ",\"accounts\":[");
    }

    @Override
    public void line(TrialBalance.Line line) throws IOException {
        out.write(separator + Json.write(line));
        separator = ",";
    }

    @Override
    public void end(List<TrialBalance.Total> totals, boolean balanced) throws IOException {
        out.write("],\"totals\":" + Json.write(totals) + ",\"balanced\":" + balanced + "}\n");
    }
}
