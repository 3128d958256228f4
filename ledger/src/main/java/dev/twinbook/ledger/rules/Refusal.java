package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.reply.Reason;

/** A failed check. It ends a rule early, and leaves this package as a value. */
final class Refusal extends Exception {
    private static final long serialVersionUID = 1L;

    final Reason reason;
    final String explanation;

    Refusal(Reason reason, String explanation) {
        super(explanation, null, false, false);
        this.reason = reason;
        this.explanation = explanation;
    }
}
