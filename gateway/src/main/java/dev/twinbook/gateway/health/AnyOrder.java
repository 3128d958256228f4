package dev.twinbook.gateway.health;

import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.schemas.command.CommandMessage;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;

/**
 * A {@code create_order} for {@code @any}, before its Set is chosen.
 *
 * @param name the order's, without a Set
 * @param proposedSet where this node would put it, if it is new
 */
public record AnyOrder(CommandMessage message, String name, AnySet.Merchant merchant, String proposedSet) {
    /** The command that creates the order in that Set. */
    public Command commandIn(String set, CommandReader reader) throws InvalidException {
        GenericRecord fields = new GenericData.Record((GenericData.Record) message.fields(), false);
        fields.put("order", name + "@" + set);
        fields.put("payee", merchant.name() + "@" + set);
        return reader.read(new CommandMessage(fields, null));
    }
}
