package dev.twinbook.replication.cities.protocol;

import dev.twinbook.ledger.UnavailableException;

/** It was the writer's own database that failed a write, not the other city's. */
public final class CommitFailure extends UnavailableException {
    private static final long serialVersionUID = 1;

    CommitFailure(UnavailableException cause) {
        super(cause.getMessage(), cause);
    }
}
