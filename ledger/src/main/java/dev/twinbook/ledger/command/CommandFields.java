package dev.twinbook.ledger.command;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.rules.Action;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.Leg;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.schemas.command.CommandLimits;
import dev.twinbook.schemas.event.Digest;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** Reads a command's fields one by one: checks each, adds it to the meaning, and notes that it was used. */
final class CommandFields {

    private final GenericRecord record;
    private final String path;
    private final KnownSets sets;
    private final Currencies currencies;
    private final CommandDigest commandDigest;
    private long used;
    private int metadataLength;
    private @Nullable String set;
    private @Nullable String batchSet;

    CommandFields(
            GenericRecord record, String path, KnownSets sets, Currencies currencies, CommandDigest commandDigest) {
        this.record = record;
        this.path = path;
        this.sets = sets;
        this.currencies = currencies;
        this.commandDigest = commandDigest;
    }

    /** The Set of the first name that was read. */
    String set() {
        return requireNonNull(set);
    }

    String id() throws InvalidException {
        String id = commandId("id", CommandLimits.ID);
        if (Names.isOwn(id)) {
            throw invalid("id", "must not start with " + Names.OWN);
        }
        return id;
    }

    String idOfAnother(String field) throws InvalidException {
        return meant(field, commandId(field, CommandLimits.MEMBER_ID));
    }

    private String commandId(String field, int maxLength) throws InvalidException {
        String id = required(field, raw(field)).toString();
        if (TextChecks.requireStorable(field, id, maxLength) == 0) {
            throw invalid(field, "must not be empty");
        }
        return id;
    }

    String text(String field, int maxLength) throws InvalidException {
        return required(field, optionalText(field, maxLength));
    }

    /** A text that must say something. */
    String filledText(String field) throws InvalidException {
        String text = text(field, CommandLimits.REFERENCE);
        if (text.isBlank()) {
            throw invalid(field, "must not be empty");
        }
        return text;
    }

    boolean has(String field) {
        return record.get(field) != null;
    }

    @Nullable
    String optionalText(String field, int maxLength) throws InvalidException {
        Object value = raw(field);
        if (value == null) {
            return null;
        }
        String text = value.toString();
        TextChecks.requireStorable(place(field), text, maxLength);
        return meant(field, text);
    }

    /** A name that a client gives to something of its own. */
    String clientName(String field) throws InvalidException {
        String name = name(field);
        if (Names.isOwn(name)) {
            throw invalid(field, "must not start with " + Names.OWN);
        }
        return name;
    }

    String name(String field) throws InvalidException {
        return required(field, optionalName(field));
    }

    @Nullable
    String optionalName(String field) throws InvalidException {
        Object value = raw(field);
        if (value == null) {
            return null;
        }
        String name = TextChecks.name(place(field), value.toString(), sets);
        if (set == null) {
            set = Names.isIn(name, sets.first()) ? sets.first() : Names.setOf(name);
        }
        return meant(field, name);
    }

    /** For a command that names its Set outright. */
    void routeBy(String field) throws InvalidException {
        Object value = raw(field);
        set = value != null
                ? TextChecks.set(field, value.toString(), sets)
                : batchSet != null ? batchSet : sets.first();
    }

    /** The same for the only commands that a client may send to the control Set. */
    void routeByOrToControl(String field) throws InvalidException {
        if (Objects.toString(raw(field), "").equals(Names.CONTROL_SET)) {
            set = Names.CONTROL_SET;
        } else {
            routeBy(field);
        }
    }

    /** The fields of a batch's member. They have a digest of their own. */
    CommandFields member(GenericRecord fields, CommandDigest memberDigest) {
        CommandFields member = new CommandFields(fields, "", sets, currencies, memberDigest);
        member.batchSet = set;
        return member;
    }

    /** Adds a member to the batch's meaning. The first gives the batch its Set. */
    void addMember(Command member) {
        Digest digest = requireNonNull(member.digest());
        commandDigest.add("commands", member.set());
        commandDigest.add("high", digest.high());
        commandDigest.add("low", digest.low());
        if (set == null) {
            set = member.set();
        }
    }

    /** Reads all fields but the id. */
    Command command(String id, KnownChannels channels) throws InvalidException {
        String type = text("type", CommandLimits.NAME);
        String reference = optionalText("reference", CommandLimits.REFERENCE);
        Map<String, String> metadata = metadata();
        Action action = CommandTypes.read(type, this, channels);
        requireAllUsed(type);
        return new Command(id, set(), commandDigest.digest(), reference, metadata, action);
    }

    String currency() throws InvalidException {
        String currency = required("currency", raw("currency")).toString();
        if (!currencies.knows(currency)) {
            throw invalid("currency", "must be an ISO 4217 code in capitals, such as USD, or a configured asset");
        }
        return meant("currency", currency);
    }

    long amount(String field) throws InvalidException {
        return required(field, optionalAmount(field));
    }

    @Nullable
    Long optionalAmount(String field) throws InvalidException {
        Long amount = (Long) raw(field);
        if (amount != null) {
            if (amount <= 0) {
                throw invalid(field, "must be above zero");
            }
            commandDigest.add(field, amount);
        }
        return amount;
    }

    /** Here 0 differs from leaving the field out. */
    @Nullable
    Long optionalNumber(String field) throws InvalidException {
        Long number = (Long) raw(field);
        if (number != null) {
            if (number < 0) {
                throw invalid(field, "must not be negative");
            }
            commandDigest.add(field, number);
        }
        return number;
    }

    long amountOrZero(String field) throws InvalidException {
        Object value = raw(field);
        return value == null || value.equals(0L) ? 0 : amount(field);
    }

    boolean flag(String field) {
        boolean on = Objects.equals(raw(field), true);
        if (on) {
            commandDigest.add(field, 1);
        }
        return on;
    }

    /** For a flag that is true unless it is given. */
    boolean switchedOff(String field) {
        boolean off = Objects.equals(raw(field), false);
        if (off) {
            commandDigest.add(field, 0);
        }
        return off;
    }

    Duration duration(String field, Duration defaultValue) throws InvalidException {
        Duration duration = parseDuration(field);
        return duration == null || duration.equals(defaultValue)
                ? defaultValue
                : requireNonNull(optionalDuration(field));
    }

    @Nullable
    Duration optionalDuration(String field) throws InvalidException {
        Duration duration = parseDuration(field);
        if (duration != null) {
            commandDigest.add(field, duration.toMillis());
        }
        return duration;
    }

    private @Nullable Duration parseDuration(String field) throws InvalidException {
        Object value = raw(field);
        return value == null ? null : Durations.parse(place(field), value.toString());
    }

    @Nullable
    LocalDate effectiveOn() throws InvalidException {
        Object value = raw("effective_on");
        return value == null ? null : TextChecks.date("effective_on", meant("effective_on", value.toString()));
    }

    Leg leg() throws InvalidException {
        return leg("amount");
    }

    Leg leg(String amountField) throws InvalidException {
        Leg leg = new Leg(name("from"), name("to"), amount(amountField), currency());
        if (leg.from().equals(leg.to())) {
            throw invalid("to", "must differ from the account that pays");
        }
        return leg;
    }

    /** The items of a list, each to be read in turn. A list that is left out is empty. */
    List<CommandFields> items(String field, int min, int max) throws InvalidException {
        List<?> given = Objects.requireNonNullElse((List<?>) raw(field), List.of());
        if (given.size() < min || given.size() > max) {
            throw invalid(field, "must hold " + min + " to " + max + " items");
        }
        if (!given.isEmpty()) {
            commandDigest.add(field, given.size());
        }
        List<CommandFields> items = new ArrayList<>(given.size());
        for (Object item : given) {
            items.add(new CommandFields(
                    (GenericRecord) item, place(field) + "[" + items.size() + "].", sets, currencies, commandDigest));
        }
        return items;
    }

    /** The list {@code legs}, or else the one leg that the command's own fields make. */
    List<Leg> legs() throws InvalidException {
        List<?> given = (List<?>) raw("legs");
        if (given == null) {
            return List.of(leg());
        }
        if (given.isEmpty() || given.size() > CommandLimits.LEGS) {
            throw invalid("legs", "must hold 1 to " + CommandLimits.LEGS + " legs");
        }
        requireMetadataFits(given.size());
        List<Leg> legs = new ArrayList<>(given.size());
        for (Object leg : given) {
            legs.add(new CommandFields(
                            (GenericRecord) leg, "legs[" + legs.size() + "].", sets, currencies, commandDigest)
                    .leg());
        }
        set = Names.setOf(legs.get(0).from());
        return legs;
    }

    @Nullable
    Map<String, String> metadata() throws InvalidException {
        Map<?, ?> given = (Map<?, ?>) raw("metadata");
        if (given == null || given.isEmpty()) {
            return null;
        }
        if (given.size() > CommandLimits.METADATA_KEYS) {
            throw invalid("metadata", "must have at most " + CommandLimits.METADATA_KEYS + " keys");
        }
        Map<String, String> sorted = new TreeMap<>();
        given.forEach((key, value) -> sorted.put(key.toString(), value.toString()));
        int length = 0;
        for (Map.Entry<String, String> note : sorted.entrySet()) {
            length += TextChecks.requireStorable(
                    "metadata", meant("metadata", note.getKey()), CommandLimits.METADATA_LENGTH);
            length +=
                    TextChecks.requireStorable("metadata", meant("=", note.getValue()), CommandLimits.METADATA_LENGTH);
        }
        if (length > CommandLimits.METADATA_LENGTH) {
            throw invalid("metadata", "must be at most " + CommandLimits.METADATA_LENGTH + " characters");
        }
        metadataLength = length;
        return sorted;
    }

    /** After {@link #metadata}. */
    void requireMetadataFits(int legs) throws InvalidException {
        int max = CommandLimits.METADATA_OVER_LEGS / legs;
        if (metadataLength > max) {
            throw invalid("metadata", "must be at most " + max + " characters here, as each leg repeats it");
        }
    }

    void requireAllUsed(String type) throws InvalidException {
        List<Schema.Field> all = record.getSchema().getFields();
        for (int i = 0; i < all.size(); i++) {
            if (record.get(i) != null && (used & (1L << i)) == 0) {
                throw invalid(all.get(i).name(), "does not belong in this " + type);
            }
        }
    }

    InvalidException invalid(String field, String problem) {
        return new InvalidException(place(field), problem);
    }

    /** Unchecked, and not yet part of the meaning. */
    @Nullable
    Object raw(String field) {
        int position = record.getSchema().getField(field).pos();
        used |= 1L << position;
        return record.get(position);
    }

    <T> T required(String field, @Nullable T value) throws InvalidException {
        if (value == null) {
            throw invalid(field, "is required");
        }
        return value;
    }

    String meant(String field, String value) {
        commandDigest.add(field, value);
        return value;
    }

    private String place(String field) {
        return path.isEmpty() ? field : path + field;
    }
}
