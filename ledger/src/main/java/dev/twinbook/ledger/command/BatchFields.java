package dev.twinbook.ledger.command;

import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.CommandBatch;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.schemas.command.CommandLimits;
import dev.twinbook.schemas.event.BatchPlace;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** Reads the members of a {@code batch}. */
final class BatchFields {
    private static final Pattern MEMBER = Pattern.compile("commands\\[([0-9]{1,4})]");

    private BatchFields() {}

    static CommandBatch read(CommandFields in, KnownChannels channels) throws InvalidException {
        List<?> given = in.required("commands", (List<?>) in.raw("commands"));
        if (given.isEmpty() || given.size() > CommandLimits.BATCH_COMMANDS) {
            throw in.invalid("commands", "must hold 1 to " + CommandLimits.BATCH_COMMANDS + " commands");
        }
        String id = in.id();
        CommandDigest digest = new CommandDigest();
        List<Command> members = new ArrayList<>(given.size());
        for (Object fields : given) {
            int index = members.size();
            try {
                Command member =
                        member(in.member((GenericRecord) fields, digest), BatchPlace.memberId(id, index), channels);
                in.addMember(member);
                members.add(member);
            } catch (UnconfirmedSetException e) {
                throw e;
            } catch (InvalidException e) {
                throw new InvalidException("commands[" + index + "]." + e.getMessage());
            }
        }
        return new CommandBatch(members);
    }

    private static Command member(CommandFields in, String id, KnownChannels channels) throws InvalidException {
        if (!Objects.toString(in.raw("id"), "").isEmpty()) {
            throw in.invalid("id", "must not be given: a member is named after its batch");
        }
        if (Objects.toString(in.raw("type"), "").equals("batch")) {
            throw in.invalid("type", "must not be batch: a batch cannot hold a batch");
        }
        Command member = in.command(id, channels);
        if (member.set().equals(Names.CONTROL_SET)) {
            throw in.invalid("set", "must not be " + Names.CONTROL_SET + " in a batch");
        }
        return member;
    }

    /** The index in a fault's message. Faults of JSON, of Avro and of meaning all begin with the field's path. */
    static @Nullable Integer memberNamedIn(String fault) {
        Matcher path = MEMBER.matcher(fault);
        return path.lookingAt() ? Integer.valueOf(path.group(1)) : null;
    }
}
