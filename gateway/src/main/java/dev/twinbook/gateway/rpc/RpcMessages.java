package dev.twinbook.gateway.rpc;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.rules.Action;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.CommandBatch;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.schemas.avro.RecordCodec;
import dev.twinbook.schemas.avro.Shape;
import dev.twinbook.schemas.event.Digest;
import dev.twinbook.schemas.reply.Reply;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of what nodes ask and answer. Each record goes with its fingerprint, so that during an upgrade a node
 * refuses what it would misread.
 */
final class RpcMessages {
    /** The part of a command that every kind has. */
    record Heading(
            String id,
            @Nullable Digest digest,
            @Nullable String reference,
            @Nullable Map<String, String> metadata) {}

    /** Stands for a batch, whose members follow it. */
    record Members(List<String> sets) {}

    /** The first number of a message. */
    static final long COMMANDS = 1;

    static final long READ = 2;
    static final long ANSWER = 3;
    static final long REFUSAL = 4;

    private static final Shape<Caller> CALLER = Shape.of(Caller.class);
    private static final Shape<Heading> HEADING = Shape.of(Heading.class);
    private static final Shape<Members> MEMBERS = Shape.of(Members.class);
    private static final Map<Class<?>, Shape<?>> SHAPES = new ConcurrentHashMap<>();

    private RpcMessages() {}

    static byte[] commands(String set, Caller caller, List<Command> commands) {
        Packer out = new Packer().number(COMMANDS).text(set).number(HEADING.fingerprint());
        out.number(CALLER.fingerprint()).part(CALLER.encode(caller));
        addRuns(out, commands);
        return out.bytes();
    }

    /** Commands go in runs of one kind, whose id is sent once. */
    private static void addRuns(Packer out, List<Command> commands) {
        for (int start = 0, end; start < commands.size(); start = end) {
            Class<?> kind = commands.get(start).action().getClass();
            end = start + 1;
            while (end < commands.size() && commands.get(end).action().getClass() == kind) {
                end++;
            }
            Shape<?> shape = shapeOfAction(kind);
            out.text(requireNonNull(ActionIds.IDS.get(kind), "the command has no id in ActionIds"))
                    .number(shape.fingerprint())
                    .number(end - start);
            for (Command command : commands.subList(start, end)) {
                out.part(HEADING.encode(
                        new Heading(command.id(), command.digest(), command.reference(), command.metadata())));
                if (command.action() instanceof CommandBatch batch) {
                    addMembers(out, batch.members());
                } else {
                    out.part(shape.encode(command.action()));
                }
            }
        }
    }

    /** Each goes as a run of its own, after its Set, which may wrongly differ from the batch's. */
    private static void addMembers(Packer out, List<Command> members) {
        out.part(MEMBERS.encode(new Members(members.stream().map(Command::set).toList())));
        members.forEach(member -> addRuns(out, List.of(member)));
    }

    static Caller callerIn(ByteBuffer in) {
        check(in, HEADING, "all commands");
        return Packer.record(in, check(in, CALLER, "the caller's rights"));
    }

    static List<Command> commandsIn(ByteBuffer in, String set) {
        List<Command> commands = new ArrayList<>();
        while (in.hasRemaining()) {
            readRun(in, set, commands);
        }
        return commands;
    }

    private static void readRun(ByteBuffer in, String set, List<Command> into) {
        RecordCodec<?> codec = actionCodecIn(in);
        for (long left = in.getLong(); left > 0; left--) {
            Heading heading = Packer.record(in, HEADING.codec());
            Object fields = Packer.record(in, codec);
            Action action = fields instanceof Members members ? batchIn(in, members) : (Action) fields;
            into.add(new Command(heading.id(), set, heading.digest(), heading.reference(), heading.metadata(), action));
        }
    }

    private static CommandBatch batchIn(ByteBuffer in, Members members) {
        List<Command> commands = new ArrayList<>(members.sets().size());
        members.sets().forEach(set -> readRun(in, set, commands));
        return new CommandBatch(commands);
    }

    static byte[] replies(List<Reply> replies) {
        Shape<?> shape = shapeOf(Reply.class);
        Packer out = new Packer().number(ANSWER).number(shape.fingerprint());
        replies.forEach(reply -> out.part(shape.encode(reply)));
        return out.bytes();
    }

    static byte[] read(String set, StateTable<?> table, String key) {
        return new Packer()
                .number(READ)
                .text(set)
                .number(table.letter())
                .text(key)
                .bytes();
    }

    static StateTable<?> tableIn(ByteBuffer in) {
        long letter = in.getLong();
        return StateTable.all().stream()
                .filter(table -> table.letter() == letter)
                .findFirst()
                .orElseThrow(() -> otherVersion("a table"));
    }

    static byte[] found(StateTable<?> table, Optional<?> value) {
        Shape<?> shape = shapeOf(table.type());
        Packer out = new Packer().number(ANSWER).number(shape.fingerprint());
        value.ifPresent(present -> out.part(shape.encode(present)));
        return out.bytes();
    }

    static byte[] refusal(String why) {
        return new Packer().number(REFUSAL).text(why).bytes();
    }

    /** The replies, or what a read found. A refusal is thrown. */
    static <T> List<T> answerIn(ByteBuffer in, Class<T> type) {
        if (in.getLong() == REFUSAL) {
            throw new UnavailableException(Packer.text(in));
        }
        RecordCodec<?> codec = check(in, shapeOf(type), "this answer");
        List<T> values = new ArrayList<>();
        while (in.hasRemaining()) {
            values.add(type.cast(Packer.record(in, codec)));
        }
        return values;
    }

    private static Shape<?> shapeOf(Class<?> type) {
        return SHAPES.computeIfAbsent(type, Shape::of);
    }

    private static Shape<?> shapeOfAction(Class<?> kind) {
        return kind == CommandBatch.class ? MEMBERS : shapeOf(kind);
    }

    private static RecordCodec<?> actionCodecIn(ByteBuffer in) {
        String id = Packer.text(in);
        Class<?> kind = ActionIds.TYPES.get(id);
        if (kind == null) {
            throw otherVersion("the command " + id);
        }
        return check(in, shapeOfAction(kind), "the command " + id);
    }

    private static <T> RecordCodec<T> check(ByteBuffer in, Shape<T> shape, String what) {
        if (in.getLong() != shape.fingerprint()) {
            throw otherVersion(what);
        }
        return shape.codec();
    }

    private static UnavailableException otherVersion(String what) {
        return new UnavailableException("the nodes run versions that differ in " + what + "; finish the upgrade");
    }
}
