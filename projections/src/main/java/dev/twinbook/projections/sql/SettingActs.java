package dev.twinbook.projections.sql;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.ledger.control.Act;
import dev.twinbook.ledger.control.Act.Kind;
import dev.twinbook.ledger.control.ActRecorder;
import dev.twinbook.ledger.rules.ApprovalTypes;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.event.Setting;
import dev.twinbook.schemas.json.Json;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The acts among the control Set's changes. Only the fields that are named here are shown, so no secret is. */
final class SettingActs {
    /** @param key the setting's key, or its start */
    private record Rule(String key, Kind kind, Function<JsonNode, Map<String, ?>> values) {}

    private static final List<Rule> RULES = List.of(
            new Rule(
                    ApprovalTypes.TOKEN_KEY,
                    Kind.TOKEN,
                    token -> pick(token.path("entry"), "scopes", "prefixes", "state", "expires_at")),
            new Rule("webhook/", Kind.ENDPOINT, SettingActs::endpoint),
            rule(
                    ApprovalTypes.DESTINATION_KEY,
                    Kind.DESTINATION,
                    "channel",
                    "destination",
                    "name",
                    "reserve",
                    "delay",
                    "minimum"),
            new Rule("chart", Kind.CHART, chart -> byField(chart.path("rows"), "prefix")),
            new Rule("sets", Kind.SET, sets -> byField(sets.path("sets"), "name")),
            rule("units", Kind.OTHER, "zone", "assets"),
            rule("switch.", Kind.SWITCH, "mode", "reason"),
            rule("route.", Kind.ROUTE, "blocked", "reason"),
            rule("merchant.", Kind.MERCHANT, "sets"),
            rule("close/", Kind.CLOSE),
            rule("closed-month/", Kind.CLOSE),
            rule("reconciliation/", Kind.RECONCILIATION, "revision", "open_breaks"),
            new Rule("statement-profile/", Kind.RECONCILIATION, profile -> Map.of("profile", profile)),
            rule("payment-file/", Kind.PAYMENT_FILE, "stage"),
            rule("payment-files-confirmed/", Kind.PAYMENT_FILE, "generations"),
            new Rule("approvals", Kind.APPROVAL, rules -> fieldsOf(rules.path("by_node"))),
            new Rule("set-aside.", Kind.FAILOVER, count -> Map.of("set_aside_and_handled", count)),
            rule("pause", Kind.RESTORE, "paused", "reason"),
            rule("drills", Kind.DRILL));

    /** What is stored on the way to another act, or as a part of payments. */
    private static final List<String> NO_ACTS = List.of(
            "placement/",
            "attachment",
            "own-names/",
            "awaited-change/",
            "unvoted-orders/",
            "settling",
            "period-lock",
            "registry/");

    private SettingActs() {}

    static @Nullable ActRow of(Event event) {
        Setting setting = requireNonNull(event.setting());
        String key = setting.key();
        if (!event.set().equals(Names.CONTROL_SET) || NO_ACTS.stream().anyMatch(key::startsWith)) {
            return null;
        }
        if (key.startsWith(ActRecorder.KEY)) {
            return new ActRow(event, Json.read(requireNonNull(setting.value()), Act.class), null);
        }
        boolean bySystem = event.origin().via() == Origin.Via.SYSTEM;
        Rule rule = RULES.stream()
                .filter(each -> key.startsWith(each.key()))
                .findFirst()
                .orElse(null);
        if (rule == null) {
            return bySystem ? null : ActRow.of(event, Kind.OTHER, "changed", key, Map.of(), null);
        }
        // Nodes only encrypt an endpoint's secret anew.
        return bySystem && rule.kind() == Kind.ENDPOINT ? null : row(event, setting, rule);
    }

    private static ActRow row(Event event, Setting setting, Rule rule) {
        String key = setting.key();
        Map<String, ?> values =
                setting.value() == null ? Map.of() : rule.values().apply(Json.read(setting.value(), JsonNode.class));
        Act.Summary summary = Act.Summary.in(event.metadata());
        String subject = key.equals(rule.key()) ? key : key.substring(rule.key().length());
        String action = summary == null ? action(rule.kind(), setting, values) : summary.action();
        return ActRow.of(event, rule.kind(), action, subject, values, summary == null ? null : summary.note())
                .under(key, Map.of());
    }

    private static String action(Kind kind, Setting setting, Map<String, ?> values) {
        if (setting.value() == null) {
            return "removed";
        }
        boolean isNew = setting.version() == 1;
        return switch (kind) {
            case TOKEN ->
                isNew ? "created" : String.valueOf(values.get("state")).contains("revoked") ? "revoked" : "reinstated";
            case ENDPOINT -> isNew ? "added" : values.isEmpty() ? "removed" : "rotated";
            case CLOSE -> "closed";
            default -> isNew ? "set" : "changed";
        };
    }

    /** A URL's login, path and query may be secrets. A removed endpoint has no URL. */
    private static Map<String, ?> endpoint(JsonNode stored) {
        String url = stored.path("url").asText();
        if (url.isEmpty()) {
            return Map.of();
        }
        Map<String, Object> values = new TreeMap<>(pick(stored, "payee", "max_in_flight"));
        values.put("host", url.replaceFirst("(?s)^(\\w+://)(?:[^/?#]*@)?([^/?#]*).*", "$1$2"));
        return values;
    }

    private static Rule rule(String key, Kind kind, String... fields) {
        return new Rule(key, kind, value -> pick(value, fields));
    }

    private static Map<String, ?> pick(JsonNode value, String... fields) {
        Map<String, JsonNode> picked = new TreeMap<>();
        Stream.of(fields).filter(value::hasNonNull).forEach(field -> picked.put(field, value.get(field)));
        return picked;
    }

    static Map<String, ?> fieldsOf(JsonNode value) {
        return pick(value, value.propertyStream().map(Map.Entry::getKey).toArray(String[]::new));
    }

    /** A list as a map, so that a change shows only the items that differ. */
    private static Map<String, ?> byField(JsonNode items, String field) {
        Map<String, JsonNode> named = new TreeMap<>();
        items.forEach(item -> named.put(item.path(field).asText(), ((ObjectNode) item).without(field)));
        return named;
    }
}
