package dev.twinbook.gateway.health;

import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.json.Json;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a city's nodes put their reports and find the rulings: three small tables in its PostgreSQL. */
final class HealthTables {
    /** @param now on the database's clock */
    record Seen(long version, List<RouteState> rulings, List<NodeReports> notices, Instant now) {}

    /** @param routes all that the node knows, also those on which it has nothing to say */
    record NodeReports(List<Route> routes, List<RouteReport> reports) {}

    private static final int KEPT_DECISIONS = 10_000;

    private final Database database;

    HealthTables(Database database) {
        this.database = database;
    }

    void install() {
        database.migrate("health");
    }

    /** Stores this node's reports, and returns the other nodes' recent reports. */
    Seen exchange(String node, NodeReports notice) {
        return database.query(
                        """
                with posted as (
                  insert into health.notices values (?, ?::json, clock_timestamp())
                  on conflict (node) do update set notice = excluded.notice, at = excluded.at)
                select version, rulings, clock_timestamp(), (
                  select coalesce(json_agg(notice order by node), '[]') from health.notices
                  where node <> ? and ledger.age_of(at) < interval '750 ms')
                from health.rulings""",
                        row -> new Seen(
                                row.getLong(1),
                                List.of(Json.read(row.getString(2), RouteState[].class)),
                                List.of(Json.read(row.getString(4), NodeReports[].class)),
                                row.getObject(3, OffsetDateTime.class).toInstant()),
                        node,
                        Json.write(notice),
                        node)
                .get(0);
    }

    /** @return false if another node has ruled since that version was read */
    boolean rule(long version, HealthPolicy.Outcome outcome) {
        return database.queryOne(
                        """
                with ruled as (
                  update health.rulings set version = version + 1, rulings = ?::json where version = ? returning 1),
                recorded as (
                  insert into health.decisions (route, decision)
                  select decision ->> 'route', decision from ruled, json_array_elements(?::json) decision),
                pruned as (delete from health.decisions where id <= (select max(id) from health.decisions) - ?)
                select from ruled""",
                        row -> true,
                        Json.write(outcome.rulings()),
                        version,
                        Json.write(outcome.decisions()),
                        KEPT_DECISIONS)
                .isPresent();
    }

    /** Newest first. */
    RouteDecision.Page decisions(@Nullable String route, long before, int limit) {
        List<Map.Entry<Long, RouteDecision>> rows = database.query(
                "select id, decision from health.decisions where route = coalesce(?, route) and id < ? order by id desc limit ?",
                row -> Map.entry(row.getLong(1), Json.read(row.getString(2), RouteDecision.class)),
                route,
                before,
                limit + 1);
        return new RouteDecision.Page(
                rows.stream().limit(limit).map(Map.Entry::getValue).toList(),
                rows.size() > limit ? rows.get(limit - 1).getKey() : null);
    }
}
