package dev.twinbook.replication.protocol;

import dev.twinbook.runtime.UnavailableException;

/** It was the writer's own database that failed a write, not the other city's. */
public final class CommitFailure extends UnavailableException {
    CommitFailure(UnavailableException cause) {
        super(cause.getMessage(), cause);
    }
}
