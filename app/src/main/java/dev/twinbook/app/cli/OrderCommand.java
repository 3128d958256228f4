package dev.twinbook.app.cli;

import dev.twinbook.app.client.Api;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "order", description = "Show an order's state.", footer = "  twinbook order order-17 --json")
final class OrderCommand extends LookCommand {
    @Parameters(paramLabel = "ID", description = "The order, as name or name@set.")
    private String id = "";

    @Option(names = "--cached", description = "Read this city's cache, which may lag.")
    private boolean cached;

    @Override
    String path() {
        return "/v1/orders/" + Api.segment(id) + (cached ? "?read=cached" : "");
    }
}
