package dev.twinbook.gateway.routing;

import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.ledger.writer.FreshReader;
import dev.twinbook.ledger.writer.LocalWriters;

/** Where each Set's writer is. */
public interface SetRoutes {
    /** It is given commands of that Set alone. */
    CommandSender senderOf(String set);

    FreshReader readerOf(String set);

    /** Every Set is written by this node. */
    static SetRoutes local(LocalWriters writers) {
        return new SetRoutes() {
            @Override
            public CommandSender senderOf(String set) {
                return writers.of(set);
            }

            @Override
            public FreshReader readerOf(String set) {
                return writers;
            }
        };
    }
}
