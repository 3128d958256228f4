package dev.twinbook.app.cli;

import dev.twinbook.app.client.HttpCalls;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "order", description = "Show an order's state.", footer = "  twinbook order order-17 --json")
final class OrderCommand extends ShowCommand {
    @Parameters(paramLabel = "ID", description = "The order, as name or name@set.")
    private String id = "";

    @Mixin
    private final ReadOptions read = new ReadOptions();

    @Override
    String path() {
        return "/v1/orders/" + HttpCalls.segment(id) + read.query();
    }
}
