package dev.twinbook.ledger.control;

import dev.twinbook.ledger.rules.Names;
import org.jspecify.annotations.Nullable;

/**
 * A Set, as the deployment stores it.
 *
 * @param home the city that writes it when all is well
 * @param backup the city that takes over; null where there is only one
 * @param async whether replies go out before the backup has the batch
 */
public record SetSpec(String name, String home, @Nullable String backup, boolean async) {
    /** The control Set, placed like this one. */
    public SetSpec forControl() {
        return new SetSpec(Names.CONTROL_SET, home, backup, false);
    }

    /** A Set may be given its first backup. Any other change of its cities would let two of them write. */
    public SetSpec backedAs(SetSpec wanted) {
        return backup == null && wanted.backup != null && home.equals(wanted.home) ? wanted : this;
    }
}
