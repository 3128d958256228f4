package dev.twinbook.gateway.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.twinbook.gateway.access.Identity;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.access.TokenStore;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Endpoint;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.ledger.control.AwaitsApprovalException;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.reply.Status;
import io.vertx.core.http.HttpMethod;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Creates, lists, revokes and reinstates tokens, and tells what a token may call.
 *
 * @param kafkaName that of the identity of commands from Kafka
 */
public record TokenApi(TokenStore tokens, String city, String kafkaName) implements Api {
    private record Wanted(
            @Nullable String name,
            @Nullable List<@Nullable String> scopes,
            @Nullable List<@Nullable String> prefixes,
            @Nullable Boolean sharedNames,
            @Nullable String expires) {}

    /** Names the command to approve. */
    private record Pending(Status status, String command, String set) {
        static Pending of(String command) {
            return new Pending(Status.PENDING, command, Names.CONTROL_SET);
        }
    }

    private record Shown(
            String name,
            List<Scope> scopes,
            List<String> prefixes,
            @Nullable Boolean sharedNames,
            @Nullable Instant expiresAt,
            @Nullable String secret,
            @JsonUnwrapped @Nullable Pending pending) {
        static Answer of(Identity who, TokenStore.@Nullable Created created) {
            Pending pending = created == null || created.approval() == null ? null : Pending.of(created.approval());
            return Answer.json(
                            pending == null ? 200 : 202,
                            Answer.JSON,
                            new Shown(
                                    who.name(),
                                    who.scopes().stream().sorted().toList(),
                                    who.prefixes(),
                                    who.prefixes().isEmpty() ? null : who.sharedNames(),
                                    who.expiresAt(),
                                    created == null ? null : created.secret(),
                                    pending))
                    .with("cache-control", "no-store");
        }
    }

    private static final int MAX_TOKENS = 10_000;
    private static final int MAX_PREFIXES = 64;
    private static final Duration MAX_LIFETIME = Duration.ofDays(3650);

    @Override
    public void addTo(HttpRoutes routes) {
        routes.get(
                "/v1/tokens", Scope.ADMIN, Endpoint.blocking(call -> Answer.json(Map.of("tokens", tokens.entries()))));
        routes.post("/v1/tokens", Scope.ADMIN, Endpoint.blocking(this::create));
        routes.add(HttpMethod.DELETE, "/v1/tokens/{name}", Scope.ADMIN, Endpoint.blocking(this::revoke));
        routes.post("/v1/tokens/{name}/reinstate", Scope.ADMIN, Endpoint.blocking(this::reinstate));
        routes.byName()
                .addForAnyToken(HttpMethod.GET, "/v1/token", call -> completedFuture(Shown.of(call.identity(), null)));
        routes.get("/v1/calls", Scope.ADMIN, call -> completedFuture(Answer.json(Map.of("calls", routes.rights()))));
    }

    private Answer create(Call call) {
        Wanted wanted = call.json(
                Wanted.class, "name, a list of scopes, and perhaps a list of prefixes, shared_names and expires");
        Identity identity = new Identity(
                name(wanted.name()),
                scopes(wanted.scopes()),
                prefixes(wanted.prefixes()),
                Objects.equals(wanted.sharedNames(), true),
                wanted.expires() == null ? null : tokens.now().plus(lifetime(wanted.expires())));
        if (tokens.entries().size() >= MAX_TOKENS) {
            throw new Problem(409, "a deployment has at most " + MAX_TOKENS + " tokens, the revoked ones included");
        }
        TokenStore.Created created = tokens.create(call.identity().caller(city, Origin.Via.HTTP), identity)
                .orElseThrow(() ->
                        new Problem(409, "there is or was a token named " + identity.name() + "; choose another name"));
        return Shown.of(identity, created);
    }

    private Answer revoke(Call call) {
        String name = call.path("name");
        return Answer.json(tokens.revoke(call.identity().caller(city, Origin.Via.HTTP), name)
                .orElseThrow(() -> notMadeByCommand(name)));
    }

    private Answer reinstate(Call call) {
        String name = call.path("name");
        TokenStore.Entry entry;
        try {
            entry = tokens.reinstate(call.identity().caller(city, Origin.Via.HTTP), name)
                    .orElseThrow(() -> notMadeByCommand(name));
        } catch (AwaitsApprovalException pending) {
            return Answer.json(202, Answer.JSON, Pending.of(pending.command()));
        }
        if (entry.state() == TokenStore.State.REVOKED) {
            throw new Problem(409, "that token was revoked for good; create another");
        }
        if (entry.state() == TokenStore.State.EXPIRED) {
            throw new Problem(409, "that token has expired; create another");
        }
        return Answer.json(entry);
    }

    /** The name is not quoted, as someone may give the secret in its place. */
    private Problem notMadeByCommand(String name) {
        return tokens.isConfigured(name)
                ? new Problem(409, "that token is in the configuration; change it there, and restart the nodes")
                : new Problem(404, "no token has that name");
    }

    private String name(@Nullable String name) {
        if (name == null || !name.matches("[A-Za-z0-9][A-Za-z0-9_.:-]{0,63}")) {
            throw new Problem(
                    400, "name must be 1 to 64 ASCII letters, digits and _ - . :, with a letter or digit first");
        }
        if (name.equals(kafkaName) || Names.isOwn(name + ".")) {
            throw new Problem(400, "the name " + name + " is reserved");
        }
        return name;
    }

    private static Duration lifetime(String text) {
        try {
            Duration lifetime = Duration.parse(text);
            if (lifetime.toSeconds() >= 1 && lifetime.compareTo(MAX_LIFETIME) <= 0) {
                return lifetime;
            }
        } catch (DateTimeParseException expected) {
            // The message below covers it.
        }
        throw new Problem(
                400,
                "expires must be a duration in days or smaller units, such as P90D or PT12H, from 1 second to "
                        + MAX_LIFETIME.toDays() + " days");
    }

    private static Set<Scope> scopes(@Nullable List<@Nullable String> given) {
        List<@Nullable String> words = Objects.requireNonNullElse(given, List.of());
        Set<Scope> scopes = Stream.of(Scope.values())
                .filter(scope -> words.stream().anyMatch(EnumNames.of(scope)::equals))
                .collect(Collectors.toSet());
        if (scopes.isEmpty() || scopes.size() != words.stream().distinct().count()) {
            throw new Problem(400, "scopes must list some of " + Scope.NAMES);
        }
        return scopes;
    }

    private static List<String> prefixes(@Nullable List<@Nullable String> given) {
        List<String> prefixes = given == null
                ? List.of()
                : given.stream().map(prefix -> Objects.toString(prefix, "")).toList();
        if (prefixes.size() > MAX_PREFIXES || !prefixes.stream().allMatch(Identity::isPrefix)) {
            throw new Problem(
                    400, "prefixes must be at most " + MAX_PREFIXES + " beginnings of names, with no wildcard");
        }
        if (!prefixes.stream().allMatch(Identity::endsInSeparator)) {
            throw new Problem(400, "prefixes " + Identity.SEPARATOR_RULE);
        }
        return prefixes;
    }
}
