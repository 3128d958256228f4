package dev.twinbook.gateway.rpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.twinbook.ledger.rules.Action;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.Holds;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.rules.Transfers;
import dev.twinbook.schemas.avro.Shape;
import dev.twinbook.schemas.event.Digest;
import dev.twinbook.schemas.reply.Reply;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Kinds of commands and tables are found by reflection, so that a new one that cannot travel fails here. */
class RpcMessagesTest {
    public record Before(String payer, long amount) {}

    public record Renamed(String from, long sum) {}

    public record Grown(String payer, long amount, long fee) {}

    /** Each id with its fields. Two fields of one type could change places without changing the fingerprint. */
    private static final String FIELD_ORDER = """
            open_account account currency allowNegative
            set_limits account perPayment perDay creditLimit
            place_hold hold leg expiresIn
            capture_hold hold amount keepRest
            update_hold hold amount expiresIn
            create_order_of_parts order parts currency payer payWithin confirmWithin
            pay_order_from_sources order accounts channel
            refund_order order amount
            chargeback_order order amount
            payout account channel amount currency destination
            bank_answered step channel amount currency outcome message
            settle_step step outcome reason
            resolve_step step reason
            deliver kind account amount currency cause
            peer_answered step reason message cause
            refuse reason message cause
            redeliver account amount currency cause
            subscribe payee endpoint wanted
            tried payee endpoint number delivered result
            resend payee endpoint number
            deadline time of name
            placement_vote key proposedSet
            put_document document content size sha256 contentType ifVersion
            put_setting key value ifVersion""";

    private final Random random = new Random(4);

    @Test
    void everyKindOfCommandArrivesAsItWasSent() {
        List<Command> commands = new ArrayList<>();
        for (JavaClass kind : new ClassFileImporter().importPackagesOf(Action.class)) {
            // One that is not public is made only by the writer itself.
            if (kind.isRecord()
                    && kind.isAssignableTo(Action.class)
                    && Modifier.isPublic(kind.reflect().getModifiers())) {
                for (int i = 0; i < 20; i++) {
                    commands.add(new Command(
                            "id-" + i, "set", any(Digest.class), null, Map.of("k", "½"), (Action) any(kind.reflect())));
                }
            }
        }
        Collections.shuffle(commands, random);
        Caller caller = any(Caller.class);

        byte[] message = RpcMessages.commands("set", caller, commands);
        ByteBuffer in = ByteBuffer.wrap(message);

        assertThat(message).asString(StandardCharsets.ISO_8859_1).doesNotContain("twinbook", "OpenAccount");
        assertThat(commands).hasSizeGreaterThan(500);
        assertThat(in.getLong()).isEqualTo(RpcMessages.COMMANDS);
        assertThat(Packer.text(in)).isEqualTo("set");
        assertThat(RpcMessages.callerIn(in)).isEqualTo(caller);
        assertThat(RpcMessages.commandsIn(in, "set")).isEqualTo(commands);
    }

    @Test
    void everyTablesValuesArriveAsTheyWereRead() {
        for (StateTable<?> table : StateTable.all()) {
            Object value = any(table.type());
            ByteBuffer in = ByteBuffer.wrap(RpcMessages.found(table, Optional.of(value)));
            assertThat(RpcMessages.answerIn(in, table.type())).isEqualTo(List.of(value));
        }
    }

    @Test
    void theFingerprintFollowsTypesAndNotNames() {
        assertThat(Shape.of(Before.class).fingerprint())
                .isEqualTo(Shape.of(Renamed.class).fingerprint())
                .isNotEqualTo(Shape.of(Grown.class).fingerprint());
    }

    @Test
    void fieldsKeepTheirOrderUnderOneId() {
        FIELD_ORDER.lines().map(line -> List.of(line.split(" "))).forEach(words -> {
            List<String> known = words.subList(1, words.size());
            List<String> now = Stream.of(ActionIds.TYPES.get(words.get(0)).getRecordComponents())
                    .map(RecordComponent::getName)
                    .toList();
            assertThat(now.stream().filter(known::contains))
                    .as(words.get(0))
                    .containsExactlyElementsOf(
                            known.stream().filter(now::contains).toList());
        });
    }

    @Test
    void refusesAKindOfCommandThatItDoesNotKnow() {
        ByteBuffer in = ByteBuffer.wrap(new Packer().text("from_the_future").bytes());
        assertThatThrownBy(() -> RpcMessages.commandsIn(in, "set"))
                .hasMessageContainingAll("from_the_future", "finish the upgrade");
    }

    @Test
    void refusesARecordOfAnotherShape() {
        ByteBuffer in = ByteBuffer.wrap(RpcMessages.found(StateTable.HOLDS, Optional.empty()));
        assertThatThrownBy(() -> RpcMessages.answerIn(in, Reply.class)).hasMessageContaining("finish the upgrade");
    }

    private <T> T any(Class<T> type) {
        return type.cast(valueOf(type));
    }

    private Object valueOf(Type type) {
        if (type instanceof ParameterizedType generic) {
            Type item = generic.getActualTypeArguments()[0];
            return generic.getRawType() == Map.class
                    ? Map.of(valueOf(item), valueOf(item))
                    : List.of(valueOf(item), valueOf(item));
        }
        Class<?> plain = (Class<?>) type;
        if (plain == Action.class) {
            return recordOf(random.nextBoolean() ? Transfers.Transfer.class : Holds.UpdateHold.class);
        }
        if (plain.isEnum()) {
            return plain.getEnumConstants()[random.nextInt(plain.getEnumConstants().length)];
        }
        return switch (plain.getSimpleName()) {
            case "String" -> "名-" + random.nextInt();
            case "long", "Long" -> random.nextLong();
            case "int", "Integer" -> random.nextInt();
            case "boolean", "Boolean" -> random.nextBoolean();
            case "Instant" -> Instant.ofEpochMilli(random.nextInt());
            case "LocalDate" -> LocalDate.ofEpochDay(random.nextInt(50_000));
            case "Duration" -> Duration.ofMillis(random.nextInt(1 << 30));
            default -> recordOf(plain);
        };
    }

    private Object recordOf(Class<?> type) {
        RecordComponent[] fields = type.getRecordComponents();
        try {
            return type.getConstructor(
                            Stream.of(fields).map(RecordComponent::getType).toArray(Class<?>[]::new))
                    .newInstance(Stream.of(fields)
                            .map(field -> valueOf(field.getGenericType()))
                            .toArray());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
