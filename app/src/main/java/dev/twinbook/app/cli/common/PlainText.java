package dev.twinbook.app.cli.common;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lays an answer out for people: a line for each field, a table for each list of objects, money in major units. */
public final class PlainText {
    private static final Set<String> MONEY = Set.of(
            "balance",
            "held",
            "available",
            "amount",
            "fee",
            "fees_kept",
            "refunded",
            "refunding",
            "charged_back",
            "per_payment",
            "per_day",
            "credit_limit");

    private static final Set<String> SHARES = Set.of("parts", "fees", "sources");

    private PlainText() {}

    public static String of(JsonNode answer) {
        List<List<String>> fields = new ArrayList<>();
        List<String> blocks = new ArrayList<>();
        for (Map.Entry<String, JsonNode> field : answer.properties()) {
            if (field.getValue().path(0).isObject()) {
                blocks.add(table(field.getValue(), answer.path("scale").asInt()));
            } else {
                Map<String, String> cells = new LinkedHashMap<>();
                flatten(field.getKey(), field.getValue(), answer.path("scale").asInt(), cells);
                cells.forEach((name, value) -> fields.add(List.of(name, value)));
            }
        }
        if (!fields.isEmpty()) {
            blocks.add(0, aligned(fields));
        }
        return String.join("\n\n", blocks);
    }

    /** @param scale for the objects that have none of their own, as the parts of an order */
    private static String table(JsonNode objects, int scale) {
        List<Map<String, String>> rows = new ArrayList<>();
        for (JsonNode object : objects) {
            Map<String, String> cells = new LinkedHashMap<>();
            flatten("", object, object.path("scale").asInt(scale), cells);
            // The amounts beside it are already in major units.
            cells.remove("scale");
            rows.add(cells);
        }
        List<String> columns =
                rows.stream().flatMap(row -> row.keySet().stream()).distinct().toList();
        List<List<String>> lines = new ArrayList<>(List.of(columns));
        rows.forEach(row -> lines.add(
                columns.stream().map(column -> row.getOrDefault(column, "-")).toList()));
        return aligned(lines);
    }

    private static void flatten(String name, JsonNode value, int scale, Map<String, String> cells) {
        if (value.isObject()) {
            value.properties()
                    .forEach(field -> flatten(
                            name.isEmpty() ? field.getKey() : name + "." + field.getKey(),
                            field.getValue(),
                            scale,
                            cells));
        } else if (value.isIntegralNumber() && MONEY.contains(name.replaceFirst("^limits\\.", ""))) {
            cells.put(printable(name), new BigDecimal(value.bigIntegerValue(), scale).toPlainString());
        } else if (SHARES.contains(name) && value.isArray()) {
            if (!value.isEmpty()) {
                cells.put(name, printable(shares(value, scale)));
            }
        } else if (!value.isNull()) {
            cells.put(printable(name), printable(value.isArray() ? value.toString() : value.asText()));
        }
    }

    /** Whose each share of an order is, and how large: {@code shop@local 50.00, kiosk@local 30.00}. */
    private static String shares(JsonNode shares, int scale) {
        return shares.valueStream()
                .map(share -> Stream.of("payee", "to", "account", "channel")
                                .map(field -> share.path(field).asText(""))
                                .collect(Collectors.joining())
                        + " " + new BigDecimal(share.path("amount").bigIntegerValue(), scale).toPlainString())
                .collect(Collectors.joining(", "));
    }

    /** Users' text must not steer the terminal. */
    public static String printable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }

    private static String aligned(List<List<String>> rows) {
        int[] widths = new int[rows.get(0).size()];
        for (List<String> row : rows) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], row.get(i).length());
            }
        }
        return rows.stream()
                .map(row -> {
                    StringBuilder line = new StringBuilder();
                    for (int i = 0; i < widths.length; i++) {
                        line.append(row.get(i))
                                .append(" ".repeat(widths[i] - row.get(i).length() + 2));
                    }
                    return line.toString().stripTrailing();
                })
                .collect(Collectors.joining("\n"));
    }
}
