package dev.twinbook.gateway.health;

import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.schemas.command.CommandMessage;
import java.util.List;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;

/**
 * A {@code create_order} for {@code @any}, before its Set is chosen.
 *
 * @param name the order's, without a Set
 * @param proposedSet where this node would put it, if it is new
 */
public record AnyOrder(CommandMessage message, String name, AnySet.Merchant merchant, String proposedSet) {
    private static GenericRecord feeIn(String set, GenericData.Record given) {
        GenericRecord fee = new GenericData.Record(given, false);
        String to = fee.get("to").toString();
        fee.put("to", to.endsWith("@any") ? to.substring(0, to.lastIndexOf('@') + 1) + set : to);
        return fee;
    }

    /** The command that creates the order in that Set. */
    public Command commandIn(String set, CommandReader reader) throws InvalidException {
        GenericRecord fields = new GenericData.Record((GenericData.Record) message.fields(), false);
        fields.put("order", name + "@" + set);
        fields.put("payee", merchant.name() + "@" + set);
        if (fields.get("fees") instanceof List<?> fees) {
            fields.put(
                    "fees",
                    fees.stream()
                            .map(fee -> feeIn(set, (GenericData.Record) fee))
                            .toList());
        }
        return reader.read(new CommandMessage(fields, null));
    }
}
