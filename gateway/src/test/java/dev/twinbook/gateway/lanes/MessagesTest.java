package dev.twinbook.gateway.lanes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.twinbook.ledger.rules.Action;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.Table;
import dev.twinbook.schemas.event.Digest;
import dev.twinbook.schemas.reply.Reply;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Kinds of commands and tables are found by reflection, so that a new one that cannot travel fails here. */
class MessagesTest {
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

        ByteBuffer in = ByteBuffer.wrap(Messages.commands("set", caller, commands));

        assertThat(commands).hasSizeGreaterThan(500);
        assertThat(in.getLong()).isEqualTo(Messages.COMMANDS);
        assertThat(Packer.text(in)).isEqualTo("set");
        assertThat(Messages.callerIn(in)).isEqualTo(caller);
        assertThat(Messages.commandsIn(in, "set")).isEqualTo(commands);
    }

    @Test
    void everyTablesValuesArriveAsTheyWereRead() {
        for (Table<?> table : Table.all()) {
            Object value = any(table.type());
            ByteBuffer in = ByteBuffer.wrap(Messages.found(table, Optional.of(value)));
            assertThat(Messages.answerIn(in, table.type())).isEqualTo(List.of(value));
        }
    }

    @Test
    void refusesARecordOfAnotherShape() {
        ByteBuffer in = ByteBuffer.wrap(Messages.found(Table.HOLDS, Optional.empty()));
        assertThatThrownBy(() -> Messages.answerIn(in, Reply.class)).hasMessageContaining("finish the upgrade");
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
        if (plain.isEnum()) {
            return plain.getEnumConstants()[random.nextInt(plain.getEnumConstants().length)];
        }
        return switch (plain.getSimpleName()) {
            case "String" -> "名-" + random.nextInt();
            case "long", "Long" -> random.nextLong();
            case "boolean", "Boolean" -> random.nextBoolean();
            case "Instant" -> Instant.ofEpochMilli(random.nextInt());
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
