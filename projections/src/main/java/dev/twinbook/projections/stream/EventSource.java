package dev.twinbook.projections.stream;

import org.jspecify.annotations.Nullable;

/** Gives this node its Sets to project, and tells the projectors of new events. */
interface EventSource extends AutoCloseable {
    String state();

    @Nullable
    String problem();

    @Override
    void close();
}
