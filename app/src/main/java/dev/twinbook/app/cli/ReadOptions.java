package dev.twinbook.app.cli;

import dev.twinbook.app.client.QueryString;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where, and as of when, an account or an order is read. */
final class ReadOptions {
    @Option(names = "--cached", description = "Read this city's cache, which may lag.")
    private boolean cached;

    @Option(names = "--at", paramLabel = "TIME", description = "As it stood at this RFC 3339 time.")
    private @Nullable String at;

    @Option(names = "--seq", paramLabel = "SEQ", description = "As it stood after this event of its Set.")
    private @Nullable Long seq;

    QueryString query() {
        return new QueryString()
                .with("read", cached ? "cached" : null)
                .with("at", at)
                .with("seq", seq);
    }
}
