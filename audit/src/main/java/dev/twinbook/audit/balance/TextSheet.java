package dev.twinbook.audit.balance;

import dev.twinbook.audit.cut.Cut;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Collectors;

/** A trial balance for people, in major units. */
public final class TextSheet implements TrialBalance.Sheet {
    private static final String ROW = "%-36s  %-8s  %22s  %22s";

    private final Writer out;

    public TextSheet(Writer out) {
        this.out = out;
    }

    @Override
    public void begin(Cut cut) throws IOException {
        out.write("Trial balance as of "
                + cut.ofBooks().stream()
                        .map(end -> "seq " + end.seq() + " of " + end.set())
                        .collect(Collectors.joining(", "))
                + "\n\n");
        row("account", "currency", "debit", "credit");
    }

    @Override
    public void line(TrialBalance.Line line) throws IOException {
        boolean debit = line.balance().signum() < 0;
        row(
                line.account(),
                line.currency(),
                debit ? major(line.debit(), line.scale()) : "",
                debit ? "" : major(line.credit(), line.scale()));
    }

    @Override
    public void end(List<TrialBalance.Total> totals, boolean balanced) throws IOException {
        out.write("\n");
        for (TrialBalance.Total total : totals) {
            row("total", total.currency(), major(total.debit(), total.scale()), major(total.credit(), total.scale()));
            if (total.inFlight().signum() != 0) {
                row("  of which in flight", total.currency(), "", major(total.inFlight(), total.scale()));
            }
        }
        out.write(
                balanced
                        ? "Debits equal credits in each currency.\n"
                        : "Debits and credits differ; run 'twinbook audit'.\n");
    }

    private void row(String account, String currency, String debit, String credit) throws IOException {
        out.write(ROW.formatted(account, currency, debit, credit).stripTrailing() + "\n");
    }

    private static String major(BigInteger minorUnits, int scale) {
        return new BigDecimal(minorUnits, scale).toPlainString();
    }
}
