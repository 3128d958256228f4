package dev.twinbook.gateway.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.gateway.registry.BuiltInRegistry.Version;
import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.command.CommandLimits;
import dev.twinbook.schemas.registry.Compatibility;
import dev.twinbook.schemas.registry.SchemaRegistry;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.avro.Schema;

/** What clients may register. */
final class SchemaPolicy {
    static final String COMMANDS = SchemaRegistry.subjectOf(Topics.COMMANDS);
    static final Map<String, Schema> OWN = new TreeMap<>(Map.of(
            COMMANDS,
            Schemas.COMMAND,
            SchemaRegistry.subjectOf(Topics.EVENTS),
            Schemas.EVENT,
            SchemaRegistry.subjectOf(Topics.REPLIES),
            Schemas.REPLY));

    private static final int MAX_VERSIONS = 500;
    private static final int MAX_SCHEMA_LENGTH = 65_536;

    private SchemaPolicy() {}

    static Schema parse(String text) {
        if (text.length() > MAX_SCHEMA_LENGTH) {
            throw new RegistryError(
                    RegistryError.BAD_SCHEMA, "a schema may be at most " + MAX_SCHEMA_LENGTH + " characters");
        }
        try {
            Schema schema = new Schema.Parser().parse(text);
            // What is stored is its own spelling, after a trip through UTF-8.
            return new Schema.Parser().parse(new String(schema.toString().getBytes(UTF_8), UTF_8));
        } catch (RuntimeException e) {
            throw new RegistryError(RegistryError.BAD_SCHEMA, "not an Avro schema: " + e.getMessage());
        }
    }

    static void check(Catalog catalog, String subject, List<Version> versions, Schema schema) {
        if (!TextChecks.isName(subject)) {
            throw new RegistryError(
                    RegistryError.BAD_SUBJECT,
                    "a subject is 1 to " + CommandLimits.NAME + " letters, digits or _ - . :");
        }
        if (OWN.containsKey(subject) && !subject.equals(COMMANDS)) {
            throw new RegistryError(RegistryError.OWN_SUBJECT, "only Twinbook itself may change " + subject);
        }
        if (catalog.versionCount() >= MAX_VERSIONS) {
            throw new RegistryError(
                    RegistryError.NOT_PERMITTED, "the built-in registry holds at most " + MAX_VERSIONS + " versions");
        }
        if (!versions.isEmpty()) {
            incompatibility(latest(versions), schema).ifPresent(why -> {
                throw new RegistryError(
                        RegistryError.INCOMPATIBLE, "the schema is incompatible with " + subject + " at " + why);
            });
        }
    }

    /** The ledger must be able to read a command. Elsewhere a new version must be able to read the old. */
    static Optional<String> incompatibility(Version old, Schema schema) {
        return old.subject().equals(COMMANDS)
                ? Compatibility.faultAsCommand(schema).map(why -> why + adviceOn(schema))
                : Compatibility.fault(schema, old.schema());
    }

    /** Confluent's JavaScript serializer guesses a schema from each message, with floats for large amounts. */
    private static String adviceOn(Schema schema) {
        return schema.getName().equals(Schemas.COMMAND.getName())
                ? ""
                : "; a command is a record named " + Schemas.COMMAND.getFullName() + ", so serialize with the"
                        + " subject's latest schema (useLatestVersion) or one made from it, not a guessed one";
    }

    /**
     * One producer's narrow command schema is never the latest: others that serialize with the latest would lose
     * fields, such as a fee, without a word.
     */
    static Version latest(List<Version> versions) {
        return versions.stream()
                .filter(version -> !version.subject().equals(COMMANDS) || carriesEveryCommand(version.schema()))
                .reduce((older, newer) -> newer)
                .orElse(versions.get(versions.size() - 1));
    }

    static boolean carriesEveryCommand(Schema schema) {
        return schema.getType() == Schema.Type.RECORD
                && Schemas.COMMAND.getFields().stream().allMatch(field -> hasAlike(schema, field))
                && Compatibility.fault(schema, Schemas.COMMAND).isEmpty();
    }

    /** Another default would fill in, say, a fee for every producer that leaves it out. */
    private static boolean hasAlike(Schema schema, Schema.Field own) {
        Schema.Field field = schema.getField(own.name());
        return field != null && Objects.equals(field.defaultVal(), own.defaultVal());
    }
}
