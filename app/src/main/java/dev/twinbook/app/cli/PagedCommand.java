package dev.twinbook.app.cli;

import dev.twinbook.app.client.QueryString;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that shows one page of a list, newest first. */
abstract class PagedCommand extends ShowCommand {
    @Option(names = "--limit", paramLabel = "N", description = "How many to show (default: 100; at most 1000).")
    private @Nullable String limit;

    @Option(names = "--cursor", paramLabel = "NEXT", description = "The next of the page before.")
    private @Nullable String cursor;

    final QueryString paging() {
        return new QueryString().with("limit", limit).with("cursor", cursor);
    }
}
