package dev.twinbook.ledger.control;

import org.jspecify.annotations.Nullable;

/**
 * A Set, as the deployment stores it.
 *
 * @param home the city that writes it when all is well
 * @param backup the city that takes over; null where there is only one
 * @param async whether replies go out before the backup has the batch
 */
public record SetSpec(String name, String home, @Nullable String backup, boolean async) {}
