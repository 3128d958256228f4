package dev.twinbook.gateway.api;

import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.KnownSets;
import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.projections.past.Timeline;
import dev.twinbook.projections.sql.EntryQuery;
import dev.twinbook.schemas.EnumNames;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a call's parameters. One that is absent gives null, and a bad one a 400 that names it. */
public final class Parameters {
    private Parameters() {}

    /** For work that refuses wrong input with an IllegalArgumentException. */
    public static <T> T checked(Supplier<T> work) {
        try {
            return work.get();
        } catch (IllegalArgumentException e) {
            throw new Problem(400, String.valueOf(e.getMessage()));
        }
    }

    /** As {@code name@set}. */
    public static @Nullable String name(Call call, String parameter, KnownSets sets) throws InvalidException {
        String given = call.query(parameter);
        return given == null ? null : TextChecks.name(parameter, given, sets);
    }

    public static @Nullable Instant time(Call call, String parameter) {
        String given = call.query(parameter);
        return given == null ? null : checked(() -> Timeline.parse(parameter, given));
    }

    /** A day counts whole, so as {@code to} it stands for its end. */
    static @Nullable Instant dayOrTime(String parameter, @Nullable String given, ZoneId zone) {
        try {
            return given == null
                    ? null
                    : EntryQuery.requireSane(
                            isDay(given)
                                    ? LocalDate.parse(given)
                                            .plusDays(parameter.equals("to") ? 1 : 0)
                                            .atStartOfDay(zone)
                                            .toInstant()
                                    : Timeline.parse(parameter, given),
                            parameter);
        } catch (DateTimeException | IllegalArgumentException e) {
            throw new Problem(
                    400, parameter + " must be a day such as 2026-01-31, or a time such as 2026-01-31T09:00:00+08:00");
        }
    }

    static boolean isDay(String text) {
        return text.matches("[0-9-]{10}");
    }

    public static boolean flag(Call call, String parameter) {
        return word(call, parameter, "false", "true").equals("true");
    }

    /** The first word is the default. */
    public static String word(Call call, String parameter, String... words) {
        String given = call.query(parameter);
        return given == null ? words[0] : choice(parameter, given, List.of(words), word -> word);
    }

    public static <T extends Enum<T>> @Nullable T constant(Call call, String parameter, Class<T> type) {
        String given = call.query(parameter);
        return given == null ? null : constant(parameter, given, type);
    }

    public static <T extends Enum<T>> T constant(String what, @Nullable String given, Class<T> type) {
        return choice(what, given, List.of(type.getEnumConstants()), EnumNames::of);
    }

    public static <T> T choice(String what, @Nullable String given, List<T> choices, Function<T, String> spelling) {
        return choices.stream()
                .filter(choice -> spelling.apply(choice).equals(given))
                .findFirst()
                .orElseThrow(() -> new Problem(
                        400,
                        what + " must be one of "
                                + choices.stream().map(spelling).collect(Collectors.joining(", "))));
    }
}
