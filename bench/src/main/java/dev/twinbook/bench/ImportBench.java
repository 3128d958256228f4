package dev.twinbook.bench;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;

/** Imports a tenth as many transfers as --stored, with the check of the file, and then the same file again. */
final class ImportBench implements Bench.Scenario {
    private static final int ACCOUNTS = 1_000;

    @Override
    public void measure(BenchRun run) throws IOException, InterruptedException {
        LoadResult baseline = run.baseline().batched();
        long rows = run.stored / 10;
        Path accounts = run.folder.resolve("accounts.csv");
        Path transfers = run.folder.resolve("transfers.csv");
        try (Writer out = Files.newBufferedWriter(accounts)) {
            out.write("account,currency\nshop,USD\n");
            for (int n = 0; n < ACCOUNTS; n++) {
                out.write("wallet:" + n + ",USD\n");
            }
        }
        try (Writer out = Files.newBufferedWriter(transfers)) {
            out.write("id,date,from,to,amount,currency\n");
            for (long n = 0; n < rows; n++) {
                LocalDate day = LocalDate.of(2025, 1, 1).plusDays(n * 365 / rows);
                out.write("old-" + n + "," + day + ",wallet:" + n % ACCOUNTS + ",shop,1.25,USD\n");
            }
        }
        try (BenchSandbox product = run.up()) {
            product.twinbook("import", "accounts", accounts.toString(), "--on", "2024-12-31");
            for (String work : List.of("import, within a 1 GiB heap", "  the same file again")) {
                run.print(work, rows, product.twinbook("import", "transfers", transfers.toString()), baseline);
                BenchRun.require(product.balance("local", "shop") == 125 * rows, "each row was imported once");
            }
        }
    }
}
