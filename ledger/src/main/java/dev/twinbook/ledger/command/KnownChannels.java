package dev.twinbook.ledger.command;

import java.util.Set;

/**
 * The names of the configured bank channels.
 *
 * @param byFile those that pay by payment files, and so make only SEPA payouts
 */
public record KnownChannels(Set<String> all, Set<String> byFile) {
    public KnownChannels {
        all = Set.copyOf(all);
        byFile = Set.copyOf(byFile);
    }

    public static KnownChannels withLines(Set<String> names) {
        return new KnownChannels(names, Set.of());
    }
}
