package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.reply.Reason;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps a token's command ids, and the names of its new orders and holds, apart from those of other tokens. */
public final class OwnNames {
    /** Takes the place of a refused action. The command still goes to its Set, which knows if the token used the id before. */
    public record Forbidden(String why) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            throw new Refusal(Reason.FORBIDDEN, why);
        }
    }

    private final List<String> prefixes;

    /** @param tokenPrefixes empty for any name. No id or name goes on after {@code @}, so {@code shop@} gives {@code shop.} */
    public OwnNames(List<String> tokenPrefixes) {
        this.prefixes = tokenPrefixes.stream()
                .map(prefix -> prefix.contains("@") ? beforeSet(prefix) + "." : prefix)
                .distinct()
                .toList();
    }

    private static String beforeSet(String name) {
        return name.substring(0, name.indexOf('@'));
    }

    /** What a program puts before an id that it makes up. */
    public String idPrefix() {
        return prefixes.isEmpty() ? "" : prefixes.get(0);
    }

    public boolean includes(String name) {
        return prefixes.isEmpty() || prefixes.stream().anyMatch(name::startsWith);
    }

    public boolean allows(Command command) {
        return foreignField(command) == null;
    }

    /**
     * The same commands, with {@link Forbidden} in those that are not allowed. Later commands on an order that could not be
     * created are forbidden too: they would reach someone else's order of that name.
     */
    public List<Command> enforce(List<Command> commands) {
        return prefixes.isEmpty() ? commands : enforce(commands, new HashSet<>());
    }

    private List<Command> enforce(List<Command> commands, Set<String> refusedOrders) {
        List<Command> checked = new ArrayList<>(commands.size());
        for (Command command : commands) {
            String field = foreignField(command);
            if (field != null) {
                checked.add(forbid(
                        command, field + " must start with " + String.join(" or ", prefixes) + " for this token"));
                if (command.action() instanceof Orders.CreateOrder create && !includes(create.order())) {
                    refusedOrders.add(beforeSet(create.order()));
                }
            } else if (command.action() instanceof OrderAction action
                    && refusedOrders.contains(beforeSet(action.order()))) {
                checked.add(forbid(command, "this token was not allowed to create that order"));
            } else if (command.action() instanceof CommandBatch batch) {
                checked.add(new Command(
                        command.id(),
                        command.set(),
                        command.digest(),
                        command.reference(),
                        command.metadata(),
                        new CommandBatch(enforce(batch.members(), refusedOrders))));
            } else {
                checked.add(command);
            }
        }
        return checked;
    }

    private @Nullable String foreignField(Command command) {
        if (!includes(command.id())) {
            return "id";
        }
        if (command.action() instanceof Orders.CreateOrder create && !includes(create.order())) {
            return "order";
        }
        return command.action() instanceof Holds.PlaceHold place && !includes(place.hold()) ? "hold" : null;
    }

    private static Command forbid(Command command, String why) {
        return new Command(command.id(), command.set(), command.digest(), null, null, new Forbidden(why));
    }
}
