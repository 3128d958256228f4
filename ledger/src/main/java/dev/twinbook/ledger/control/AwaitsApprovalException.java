package dev.twinbook.ledger.control;

import static java.util.Objects.requireNonNull;

import dev.twinbook.schemas.reply.Reply;

/** A change of the control Set is stored, but takes effect only once someone else approves it. */
public final class AwaitsApprovalException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String command;

    AwaitsApprovalException(Reply pending) {
        super(pending.id() + " awaits an approval");
        command = requireNonNull(pending.id());
    }

    /** The id to approve. */
    public String command() {
        return command;
    }
}
