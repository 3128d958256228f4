package dev.twinbook.gateway.protection;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.core.JsonToken;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Endpoint;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.command.CommandMessage;
import dev.twinbook.schemas.json.CommandJson;
import dev.twinbook.schemas.json.Json;
import dev.twinbook.schemas.json.MalformedJsonException;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Refuses the HTTP calls and commands that are to be shed, over a rate limit, or switched off. Kafka's intake and the
 * sagas pace themselves.
 */
public final class Admission {
    /**
     * The commands of a request that was not let in whole.
     *
     * @param refusals one for each command; null for those that go on
     */
    public record Partly(List<Command> admitted, @Nullable Reply[] refusals, Duration retryAfter) {}

    /** Makes a command of what arrived. */
    public interface Reading {
        Command read(CommandMessage message) throws InvalidException;
    }

    /** Reading a longer array only to refuse it would take much of what deciding it takes. */
    private static final int ALWAYS_READ_BYTES = 8 << 10;

    private static final String OVERLOADED = "this node is overloaded; send it again";

    private final RateLimits limits;
    private final Overload overload;

    public Admission(RateLimits limits, Overload overload) {
        this.limits = limits;
        this.overload = overload;
    }

    /**
     * Refuses a long array unread, if its first command is to be shed. To be called on the request's loop.
     *
     * @return the first priority that the loop has no time for; null if it has time for all commands
     */
    public @Nullable Priority screen(Call call, Reading reader) {
        Priority late = !overload.loopRefuses(Priority.NEW, call.lag())
                ? null
                : overload.loopRefuses(Priority.FINISHING, call.lag()) ? Priority.FINISHING : Priority.NEW;
        if (call.body().length > ALWAYS_READ_BYTES && (late != null || overload.anySetIsSlow())) {
            Command first = firstOf(call.body(), reader);
            // A Set that stands still leaves time to read on, and to serve the array's other Sets.
            if (first != null && (late != null || overload.isMoving(first.set())) && sheds(first, late)) {
                throw refusal(Priority.of(first));
            }
        }
        return late;
    }

    private static @Nullable Command firstOf(byte[] body, Reading reader) {
        try (com.fasterxml.jackson.core.JsonParser json = Json.MAPPER.createParser(body, 0, ALWAYS_READ_BYTES)) {
            if (json.nextToken() != JsonToken.START_ARRAY || json.nextToken() != JsonToken.START_OBJECT) {
                return null;
            }
            int start = (int) json.currentTokenLocation().getByteOffset();
            int end = (int) json.skipChildren().currentLocation().getByteOffset();
            return start < 0
                    ? null
                    : reader.read(CommandJson.parse(Arrays.copyOfRange(body, start, end))
                            .commands()
                            .get(0));
        } catch (IOException | MalformedJsonException | InvalidException leftToTheFullReading) {
            return null;
        }
    }

    private boolean sheds(Command command, @Nullable Priority late) {
        Priority priority = Priority.of(command);
        return (late != null && priority.compareTo(late) >= 0) || overload.setRefuses(priority, command.set());
    }

    /**
     * Once a command is refused, so are its Set's later ones.
     *
     * @param late what {@link #screen} gave
     * @return null if all go on
     */
    public @Nullable Partly admit(Caller caller, List<Command> commands, @Nullable Priority late) {
        String token = caller.origin().token();
        Partly shed = late != null || overload.anySetIsSlow() ? shed(commands, late) : null;
        List<Command> left = shed == null ? commands : shed.admitted();
        RateLimits.Refusal limited = limits.take(token, Command.count(left));
        if (limited == null) {
            return shed;
        }
        // A batch or a dry run cannot be split, so it goes on whole, on debt. Otherwise one larger than the burst never
        // would.
        int granted = 0;
        int cost = 0;
        while (cost < limited.granted() || (caller.dryRun() && granted > 0 && granted < left.size())) {
            cost += left.get(granted++).count();
        }
        limits.overdraw(token, cost - limited.granted());
        if (granted == left.size()) {
            return shed;
        }
        @Nullable Reply[] refusals = shed == null ? new Reply[commands.size()] : shed.refusals();
        for (int i = 0, passed = 0; i < refusals.length; i++) {
            if (refusals[i] == null && passed++ >= granted) {
                refusals[i] = retry(commands.get(i), limited.why());
            }
        }
        return new Partly(left.subList(0, granted), refusals, limited.retryAfter());
    }

    private @Nullable Partly shed(List<Command> commands, @Nullable Priority late) {
        List<Command> admitted = new ArrayList<>(commands.size());
        @Nullable Reply[] refusals = new Reply[commands.size()];
        Set<String> shut = new HashSet<>();
        Command previous = null;
        for (int i = 0; i < refusals.length; i++) {
            Command command = commands.get(i);
            boolean likePrevious = previous != null
                    && previous.set().equals(command.set())
                    && Priority.of(previous) == Priority.of(command);
            if (!likePrevious && sheds(command, late) && shut.add(command.set())) {
                overload.refused(Priority.of(command));
            }
            if (shut.contains(command.set())) {
                refusals[i] = retry(command, OVERLOADED);
            } else {
                admitted.add(command);
            }
            previous = command;
        }
        return shut.isEmpty() ? null : new Partly(admitted, refusals, Duration.ZERO);
    }

    private static Reply retry(Command command, String why) {
        return Reply.retry(command.id(), command.set(), Reason.OVERLOADED, why);
    }

    /** Guards the calls that are no commands. To be the port's last API. */
    public Api forPayments(Switches switches) {
        return routes -> routes.wrap(
                (call, endpoint) -> switched(switches, featureOf(call), limited(priorityOf(call), endpoint)));
    }

    /** Operators must see and act at any load, so only reports are ever refused there. */
    public Api forAdmin(Switches switches) {
        return routes -> routes.wrap((call, endpoint) -> featureOf(call) == Switches.Feature.REPORTS
                ? switched(switches, Switches.Feature.REPORTS, endpoint)
                : endpoint);
    }

    private static Switches.@Nullable Feature featureOf(String call) {
        if (call.contains(" /v1/reports/") || call.endsWith("/trial-balance")) {
            return Switches.Feature.REPORTS;
        }
        return call.endsWith("/entries") || call.endsWith("/events") ? Switches.Feature.HISTORY : null;
    }

    /** Null for those that pass: commands go through {@link #admit}, and Kafka's clients cannot do without the registry. */
    private static @Nullable Priority priorityOf(String call) {
        if (call.startsWith("POST /v1/commands") || call.equals("GET /v1/status") || call.contains(" /registry")) {
            return null;
        }
        if (call.startsWith("GET /v1/commands/") || call.contains("/cashier")) {
            return Priority.FINISHING;
        }
        if (featureOf(call) != null) {
            return Priority.REPORT;
        }
        return call.startsWith("GET ") ? Priority.READ : Priority.NEW;
    }

    private Endpoint switched(Switches switches, Switches.@Nullable Feature feature, Endpoint endpoint) {
        return feature == null
                ? endpoint
                : call -> {
                    if (!switches.isOff(feature)) {
                        return endpoint.answer(call);
                    }
                    throw switches.modeOf(feature) == Switches.Mode.OFF
                            ? new Problem(503, "an operator has switched off " + EnumNames.of(feature))
                            : refusal(Priority.REPORT);
                };
    }

    private Endpoint limited(@Nullable Priority priority, Endpoint endpoint) {
        return priority == null
                ? endpoint
                : call -> {
                    if (overload.loopRefuses(priority, call.lag()) || overload.nodeRefuses(priority)) {
                        throw refusal(priority);
                    }
                    RateLimits.Refusal limited = limits.take(call.identity().name(), 1);
                    return limited == null
                            ? endpoint.answer(call)
                            : completedFuture(
                                    new Problem(429, limited.why()).document().retryAfter(limited.retryAfter()));
                };
    }

    private Problem refusal(Priority priority) {
        overload.refused(priority);
        return new Problem(429, OVERLOADED);
    }
}
