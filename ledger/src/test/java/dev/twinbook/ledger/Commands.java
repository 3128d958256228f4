package dev.twinbook.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.KnownSets;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.json.CommandJson;
import dev.twinbook.schemas.json.MalformedJsonException;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads commands from JSON written with single quotes. */
public final class Commands {
    public static final Caller ADMIN = new Caller(new Origin("test", "local", Origin.Via.HTTP), true, List.of());

    private static final CommandReader READER = new CommandReader(
            new KnownSets() {
                @Override
                public String first() {
                    return "local";
                }

                @Override
                public boolean has(String set) {
                    return set.equals("local") || set.equals("far");
                }
            },
            new Currencies(Map.of("POINTS", 0)),
            Set.of("card"));

    private Commands() {}

    public static Command read(String json) throws InvalidException {
        try {
            return READER.read(CommandJson.parse(json.replace('\'', '"').getBytes(UTF_8))
                    .commands()
                    .get(0));
        } catch (MalformedJsonException e) {
            throw new AssertionError(json, e);
        }
    }

    /** From words such as {@code transfer from=a to=b amount=5 currency=USD}. */
    public static Command of(String id, String words) {
        try {
            return read(json(id, words));
        } catch (InvalidException e) {
            throw new AssertionError(words, e);
        }
    }

    public static String json(String id, String words) {
        return "{'id':'" + id + "'," + fields(words) + "}";
    }

    /** The words of a batch, from those of its members. */
    public static String batch(String... members) {
        return Arrays.stream(members)
                .map(words -> "{" + fields(words) + "}")
                .collect(Collectors.joining(",", "batch commands=[", "]"));
    }

    private static String fields(String words) {
        String[] parts = words.split(" ", -1);
        StringBuilder json = new StringBuilder("'type':'" + parts[0] + "'");
        for (String part : Arrays.copyOfRange(parts, 1, parts.length)) {
            String[] pair = part.split("=", 2);
            boolean literal = pair[1].matches("true|false|[\\[{].*");
            json.append(",'").append(pair[0]).append("':").append(literal ? pair[1] : "'" + pair[1] + "'");
        }
        return json.toString();
    }

    public static String transfer(String from, String to, long amount) {
        return "transfer from=" + from + " to=" + to + " amount=" + amount + " currency=USD";
    }

    /** From words such as {@code a>b:5}. */
    public static String legs(String... legs) {
        return Arrays.stream(legs)
                .map(leg ->
                        "{'from':'%s','to':'%s','amount':%s,'currency':'USD'}".formatted((Object[]) leg.split("[>:]")))
                .collect(Collectors.joining(",", "transfer legs=[", "]"));
    }

    /** The words that create a basket from {@code bank} to {@code a}, whose parts are numbered from 0 and pay fees to {@code b}. */
    public static String basket(String order, int parts, int fees) {
        String feeList = String.join(",", Collections.nCopies(fees, "{'to':'b','amount':1}"));
        return IntStream.range(0, parts)
                .mapToObj(part -> "{'part':'%d','payee':'a','amount':5000,'fees':[%s]}".formatted(part, feeList))
                .collect(Collectors.joining(
                        ",", "create_order order=" + order + " payer=bank currency=USD parts=[", "]"));
    }

    /** The reason of a rejection, or else the status. */
    public static String outcome(Reply reply) {
        return EnumNames.of(reply.status() == Status.REJECTED ? reply.reason() : reply.status());
    }
}
