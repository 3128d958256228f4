package dev.twinbook.replication.cities;

import org.jspecify.annotations.Nullable;

/**
 * How a Set is doing across the cities, as one node sees it.
 *
 * @param home where it is written when all is well
 * @param pendingMove the city that an operator has moved it to, while another city still has it
 * @param writer null while no node is known to write it
 * @param mode {@code paired}, {@code solo}, {@code forced}, {@code async}, {@code single} or {@code waiting}
 * @param waiting why nobody writes it, and what to do
 */
public record SetStatus(
        String set,
        String home,
        @Nullable String pendingMove,
        @Nullable WriterNode writer,
        String mode,
        long epoch,
        long generation,
        long seq,
        @Nullable String waiting) {}
