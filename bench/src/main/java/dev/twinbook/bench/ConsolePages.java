package dev.twinbook.bench;

import java.io.IOException;
import java.nio.file.Path;

/** How long each page of the web console takes in Chromium, beside one account that has half of all entries. */
final class ConsolePages implements Bench.Scenario {
    private static final String CITY = "local";
    private static final Path SCRIPTS = Path.of(System.getProperty("twinbook.root", "."), "app/src/test/console");

    @Override
    public void measure(BenchRun run) throws IOException, InterruptedException {
        script(run.folder, "npm", "ci", "--silent", "--prefer-offline", "--ignore-scripts");
        try (BenchSandbox product = run.up()) {
            HttpLoad load = product.load(CITY);
            Shop shop = new Shop("", "");
            shop.open(load);
            load.exactly(run.stored / 2, 4, 1000, shop::transfer);
            product.awaitProjections(CITY, shop.payee);
            run.print("entries stored", "%,9d", 2 * (run.stored / 2 + Shop.PAYERS));
            script(product.folder, "node", "load-times.js", shop.payee, shop.randomPayer());
        }
    }

    private static void script(Path sandbox, String... command) throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(SCRIPTS.toFile()).inheritIO();
        builder.environment().put("SANDBOX", sandbox.toString());
        BenchRun.require(builder.start().waitFor() == 0, String.join(" ", command) + " succeeded");
    }
}
