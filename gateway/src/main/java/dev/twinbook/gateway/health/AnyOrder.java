package dev.twinbook.gateway.health;

import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.schemas.command.CommandMessage;
import java.util.List;
import java.util.Objects;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;

/**
 * A {@code create_order} for {@code @any}, before its Set is chosen.
 *
 * @param name the order's, without a Set
 * @param merchants its payees, in the order of its parts
 * @param proposedSet where this node would put it, if it is new
 */
public record AnyOrder(CommandMessage message, String name, List<AnySet.Merchant> merchants, String proposedSet) {
    /** The records that have a payee: the command's parts, or else the command. */
    static List<GenericRecord> partsOf(GenericRecord command) {
        return command.get("parts") instanceof List<?> parts && !parts.isEmpty()
                ? parts.stream().map(GenericRecord.class::cast).toList()
                : List.of(command);
    }

    /** The command that creates the order in that Set. */
    public Command commandIn(String set, CommandReader reader) throws InvalidException {
        GenericRecord fields = GenericData.get().deepCopy(message.fields().getSchema(), message.fields());
        place(fields, "order", set);
        for (GenericRecord part : partsOf(fields)) {
            place(part, "payee", set);
            if (part.get("fees") instanceof List<?> fees) {
                fees.forEach(fee -> place((GenericRecord) fee, "to", set));
            }
        }
        return reader.read(new CommandMessage(fields, null));
    }

    private static void place(GenericRecord record, String field, String set) {
        String account = Objects.toString(record.get(field), "");
        if (account.endsWith(AnySet.ANY)) {
            record.put(field, AnySet.bare(account) + "@" + set);
        }
    }
}
