package dev.twinbook.finance.settlement;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.KnownSets;
import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.rules.Action;
import dev.twinbook.ledger.rules.ApprovalTypes;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.PutSetting;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Digest;
import dev.twinbook.schemas.event.Setting;
import dev.twinbook.schemas.json.Json;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The merchants that settlement pays, in the control Set. */
public final class Destinations {
    /**
     * @param changed how many destinations are now new, different or removed
     * @param awaitingApproval the commands of those that change once they are approved
     */
    public record Changes(int changed, List<String> awaitingApproval) {}

    public static final int MAX_CHANGES = 100_000;

    private static final String KEY = ApprovalTypes.DESTINATION_KEY;
    private static final int MAX_LISTED_FAULTS = 20;

    private final ControlView view;
    private final ControlWriter control;
    private final Payouts payouts;
    private final KnownSets sets;
    private final Currencies currencies;

    public Destinations(
            ControlView view, ControlWriter control, Payouts payouts, KnownSets sets, Currencies currencies) {
        this.view = view;
        this.control = control;
        this.payouts = payouts;
        this.sets = sets;
        this.currencies = currencies;
    }

    /** By account. */
    public List<Destination> all() {
        view.refresh();
        return view.list(KEY, Destination.class);
    }

    /**
     * Checks every change, and only then stores them. It is safe to repeat.
     *
     * @throws IllegalArgumentException if no payout could be made to one of them; nothing is then stored
     */
    public Changes register(Caller caller, List<DestinationChange> changes, boolean dryRun) {
        if (changes.size() > MAX_CHANGES) {
            throw new IllegalArgumentException("give at most " + MAX_CHANGES + " destinations at a time");
        }
        List<PutSetting> puts = check(changes);
        return dryRun ? new Changes(puts.size(), List.of()) : store(caller, puts);
    }

    private Changes store(Caller caller, List<PutSetting> puts) {
        if (puts.isEmpty()) {
            return new Changes(0, List.of());
        }
        Map<Action, String> requested = new HashMap<>();
        payouts.sets
                .approvals(Names.CONTROL_SET)
                .forEach(approval -> requested.put(ApprovalTypes.actionOf(approval), approval.command()));
        List<String> awaiting = new ArrayList<>();
        List<Command> commands = new ArrayList<>();
        for (PutSetting put : puts) {
            if (requested.containsKey(put)) {
                awaiting.add(requested.get(put));
            } else {
                commands.add(
                        new Command(Names.OWN + UUID.randomUUID(), Names.CONTROL_SET, Digest.OF_ID, null, null, put));
            }
        }
        List<Reply> replies = payouts.sets.sendAll(caller, commands);
        if (!replies.isEmpty()) {
            control.awaitView(requireNonNull(replies.get(replies.size() - 1).seq()));
        }
        if (replies.stream().anyMatch(reply -> reply.status() == Status.REJECTED)) {
            throw new UnavailableException(
                    "someone else changed a destination meanwhile; it is safe to run this again");
        }
        replies.stream().filter(reply -> reply.status() == Status.PENDING).forEach(reply -> awaiting.add(reply.id()));
        return new Changes(puts.size() - awaiting.size(), awaiting);
    }

    private List<PutSetting> check(List<DestinationChange> changes) {
        List<String> faults = new ArrayList<>();
        Map<String, DestinationChange> byAccount = new LinkedHashMap<>();
        for (DestinationChange change : changes) {
            try {
                String name = TextChecks.name("account", requireNonNullElse(change.account(), ""), sets);
                if (byAccount.putIfAbsent(name, change) != null) {
                    faults.add(fault(change, name + " is listed twice"));
                }
            } catch (InvalidException e) {
                faults.add(fault(change, e.getMessage()));
            }
        }
        Map<String, Account> accounts = new HashMap<>();
        byAccount.keySet().stream()
                .collect(Collectors.groupingBy(Names::setOf))
                .forEach((set, names) -> accounts.putAll(payouts.sets.readAll(set, StateTable.ACCOUNTS, names)));
        view.refresh();
        List<PutSetting> puts = new ArrayList<>();
        byAccount.forEach((name, change) -> {
            try {
                put(name, accounts.get(name), change).ifPresent(puts::add);
            } catch (IllegalArgumentException e) {
                faults.add(fault(change, e.getMessage()));
            }
        });
        if (!faults.isEmpty()) {
            String listed = faults.stream().limit(MAX_LISTED_FAULTS).collect(Collectors.joining("; "));
            throw new IllegalArgumentException(
                    changes.size() == 1
                            ? listed
                            : "nothing was stored, because of " + faults.size() + " of the rows: " + listed);
        }
        return puts;
    }

    private Optional<PutSetting> put(String name, @Nullable Account account, DestinationChange change) {
        if (account == null) {
            throw new IllegalArgumentException("there is no account " + name);
        }
        if (Names.isOwn(name)) {
            throw new IllegalArgumentException(name + " is not a merchant's account");
        }
        Setting setting = view.setting(KEY + name);
        Destination stored = setting.value() == null ? null : Json.read(setting.value(), Destination.class);
        Destination next = change.applyTo(stored, name, currencies.scale(account.currency()));
        payouts.action(next, 1, account.currency());
        return next.equals(stored)
                ? Optional.empty()
                : Optional.of(new PutSetting(KEY + name, Json.write(next), setting.version()));
    }

    private static String fault(DestinationChange change, @Nullable String why) {
        return (change.line() == null ? "" : "line " + change.line() + ": ") + why;
    }

    public Changes remove(Caller caller, String account) {
        view.refresh();
        Setting stored = view.setting(KEY + account);
        return store(
                caller,
                stored.value() == null ? List.of() : List.of(new PutSetting(stored.key(), null, stored.version())));
    }
}
