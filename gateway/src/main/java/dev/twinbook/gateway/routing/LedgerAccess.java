package dev.twinbook.gateway.routing;

import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.command.KnownChannels;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.log.LogReader;

/**
 * The ledger, as one node's gateway reaches it.
 *
 * @param log this city's copy
 */
public record LedgerAccess(
        String city, Router router, SetDirectory sets, Currencies currencies, LogReader log, KnownChannels channels) {
    public CommandReader commandReader() {
        return new CommandReader(sets, currencies, channels);
    }
}
