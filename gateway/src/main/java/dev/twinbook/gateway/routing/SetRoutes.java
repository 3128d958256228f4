package dev.twinbook.gateway.routing;

import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.ledger.writer.FreshReader;
import java.util.Optional;

/** Reaches each Set's current writer, with one try. A call holds the commands of one Set alone. */
public interface SetRoutes extends CommandSender, FreshReader {
    /** A value that changes when the Set's writer does; empty while no writer is known. */
    Optional<?> writerOf(String set);
}
