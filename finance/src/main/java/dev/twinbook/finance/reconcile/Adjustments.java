package dev.twinbook.finance.reconcile;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.finance.reconcile.match.Break;
import dev.twinbook.finance.reconcile.source.Subject;
import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.rules.Action;
import dev.twinbook.ledger.rules.ApprovalTypes;
import dev.twinbook.ledger.rules.Approvals;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.IdempotencyRecord;
import dev.twinbook.ledger.rules.Leg;
import dev.twinbook.ledger.rules.LockBooks;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.rules.SystemAccounts;
import dev.twinbook.ledger.rules.Transfers;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.ledger.writer.FreshReader;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.time.LedgerClock;
import dev.twinbook.schemas.Sha256;
import dev.twinbook.schemas.event.Digest;
import dev.twinbook.schemas.event.Setting;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Books breaks' differences, and reverses them. A command's id names its first break, so it is booked once in a Set,
 * however often and by whomever it is asked for.
 */
public final class Adjustments {
    private static final int MAX_TRIES = 1_000;

    private final CommandSender sender;
    private final FreshReader reader;
    private final CommandReader commands;

    public Adjustments(CommandSender sender, FreshReader reader, CommandReader commands) {
        this.sender = sender;
        this.reader = reader;
        this.commands = commands;
    }

    /**
     * Books them all or none, as one transfer with a leg for each.
     *
     * @param breaks in the order of their ids
     * @param counter the account that takes the other side
     * @return its reply, which is accepted, or pending while it awaits an approval
     */
    Reply book(Caller caller, Subject subject, boolean mirror, List<Break> breaks, String counter, String note) {
        if (subject.has(counter)) {
            throw new IllegalArgumentException(
                    counter + " is a part of the " + subject.title() + "; name another account");
        }
        List<Leg> legs = new ArrayList<>();
        for (Break each : breaks) {
            if (each.difference().size() > 1) {
                throw new IllegalArgumentException(
                        "break " + each.id() + " is in two currencies; book its transfers yourself");
            }
            String currency = each.difference().keySet().iterator().next();
            BigInteger difference = requireNonNull(each.difference().get(currency));
            if (difference.abs().bitLength() >= Long.SIZE) {
                throw new IllegalArgumentException("break " + each.id() + " is too large for one transfer");
            }
            String seenIn = !each.ours().isEmpty()
                    ? each.ours().get(0).account()
                    : each.atOpening() ? "" : each.theirs().get(0).account();
            String own = ownAccount(subject, seenIn, currency, counter);
            if (!Names.isIn(own, Names.setOf(counter))) {
                throw new IllegalArgumentException(counter + " must be in the Set of " + own);
            }
            legs.add(leg(subject, mirror, own, counter, difference.longValue(), currency));
        }
        Leg first = legs.get(0);
        // One leg is spelt as version 0.1.0 spelt it, so that a retry has the same digest.
        Command transfer = commands.readFields(
                legs.size() == 1
                        ? Map.of(
                                "id",
                                "adjustment",
                                "type",
                                "transfer",
                                "from",
                                first.from(),
                                "to",
                                first.to(),
                                "amount",
                                first.amount(),
                                "currency",
                                first.currency())
                        : Map.of("id", "adjustment", "type", "transfer", "legs", legs));
        Break open = breaks.get(0);
        String set = transfer.set();
        String ofBreak = ApprovalTypes.ADJUSTMENT_ID + nameOf(subject) + "." + open.id();
        // Version 0.1.0 also named the account, and its undo left the entry in force.
        String former = currentId(set, ofBreak + "." + counter);
        String id = receipt(set, former).isPresent() ? former : currentId(set, ofBreak + "@" + set);
        Reply reply = send(
                caller,
                new Command(id, set, transfer.digest(), "break " + open.id(), Map.of("note", note), transfer.action()));
        if (reply.reason() == Reason.ID_CONFLICT) {
            throw new IllegalArgumentException(
                    "another resolution of break " + open.id() + " has already booked " + id
                            + ", with another account, amount or further breaks; resolve it in the same way, or reverse that transfer");
        }
        if (reply.status() == Status.REJECTED) {
            throw new IllegalArgumentException(
                    "the adjusting entry of break " + open.id() + " was refused: " + reply.message());
        }
        return reply;
    }

    /** It is safe to repeat, also after the transfer was reversed: the ids name the change, and are never skipped. */
    Reply bookFee(Caller caller, Subject subject, boolean mirror, long change, FeeTransfer fee) {
        String own = ownAccount(subject, fee.matchedIn(), fee.currency(), fee.feeAccount());
        List<Leg> legs = fee.amounts().stream()
                .map(amount -> leg(subject, mirror, own, fee.feeAccount(), amount, fee.currency()))
                .toList();
        String set = Names.setOf(own);
        return sendDated(
                caller,
                ApprovalTypes.FEES_ID + nameOf(subject) + "." + change + "." + fee.breakId() + "@" + set,
                set,
                "fees " + fee.day(),
                fee.day(),
                day -> new Transfers.Transfer(legs, day));
    }

    /** A day that is in a closed month, or has not begun here, gives way to today. */
    private Reply sendDated(
            Caller caller,
            String prefix,
            String set,
            String reference,
            LocalDate day,
            Function<@Nullable LocalDate, Action> action) {
        Reply dated = send(caller, new Command(prefix + ".1", set, Digest.OF_ID, reference, null, action.apply(day)));
        return dated.reason() == Reason.PERIOD_CLOSED || dated.reason() == Reason.INVALID
                ? send(caller, new Command(prefix + ".2", set, Digest.OF_ID, reference, null, action.apply(null)))
                : dated;
    }

    /** @param seenIn the account that the break is about, if it is one of the subject's */
    private String ownAccount(Subject subject, String seenIn, String currency, String counter) {
        String set = Names.setOf(counter);
        // The fee of a converted payment is in another currency than the payment's account.
        if (subject.accounts().contains(seenIn) && holds(seenIn, currency)) {
            return seenIn;
        }
        return subject.channelOf(seenIn)
                .or(() -> subject.channels().stream().findFirst())
                .map(channel -> SystemAccounts.channel(channel, currency, set))
                .or(() -> subject.accounts().stream()
                        .filter(account -> Names.isIn(account, set))
                        .filter(account -> holds(account, currency))
                        .findFirst())
                .orElseGet(() -> subject.accounts().get(0));
    }

    private boolean holds(String account, String currency) {
        return read(Names.setOf(account), StateTable.ACCOUNTS, account)
                .filter(found -> found.currency().equals(currency))
                .isPresent();
    }

    /** @param amount signed as on the statement */
    private static Leg leg(Subject subject, boolean mirror, String own, String counter, long amount, String currency) {
        boolean credit = (amount > 0) != (mirror || subject.channelOf(own).isPresent());
        return new Leg(credit ? counter : own, credit ? own : counter, Math.abs(amount), currency);
    }

    private static String nameOf(Subject subject) {
        return subject.hasSeveral()
                ? shortHash(subject.title())
                : subject.title().replace(' ', '.');
    }

    static String shortHash(String text) {
        return HexFormat.of().formatHex(Sha256.of(text), 0, 10);
    }

    /** @param command as a client would send it */
    Reply send(Caller caller, JsonNode command) {
        return send(caller, commands.readFields(command));
    }

    boolean isAccepted(JsonNode command) {
        Command read = commands.readFields(command);
        return receipt(read.set(), read.id())
                .filter(remembered -> remembered.status() == Status.ACCEPTED)
                .isPresent();
    }

    /** Whether the Set takes this day as an effective date. */
    boolean mayDate(String set, LocalDate day, ZoneId zone) {
        return !day.isAfter(LedgerClock.today(zone))
                && read(set, StateTable.SETTINGS, LockBooks.KEY)
                        .map(Setting::value)
                        .filter(through -> !day.isAfter(LocalDate.parse(through)))
                        .isEmpty();
    }

    /**
     * It is safe to repeat.
     *
     * @param adjustment an id that {@link #book} gave
     * @return the reversal's reply, which may await an approval; empty if someone else has reversed the entry, or a failover has lost it
     * @throws IllegalArgumentException if the Set refuses, as when the money has left the account
     */
    Optional<Reply> reverse(Caller caller, String adjustment, ZoneId zone) {
        String set = setOf(adjustment);
        String id = currentId(set, adjustment + ".undo");
        LocalDate day = receipt(set, adjustment)
                .map(IdempotencyRecord::effectiveOn)
                .filter(dated -> mayDate(set, dated, zone))
                .orElse(null);
        Reply reply =
                send(caller, new Command(id, set, Digest.OF_ID, null, null, new Transfers.Reverse(adjustment, day)));
        if (reply.status() != Status.REJECTED) {
            return Optional.of(reply);
        }
        if (reply.reason() == Reason.ALREADY_REVERSED || reply.reason() == Reason.UNKNOWN_TRANSFER) {
            return Optional.empty();
        }
        throw new IllegalArgumentException(
                "the adjusting entry " + adjustment + " cannot be reversed: " + reply.message());
    }

    /** Takes back an adjusting entry that awaits an approval. If that is decided already, nothing happens. */
    void decline(Caller caller, String adjustment, String why) {
        send(
                caller,
                Command.repeatable(adjustment + ".decline", setOf(adjustment), new Approvals.Decline(adjustment, why)));
    }

    /** @param id of an adjusting entry or its reversal, which has the Set after its last {@code @} */
    private static String setOf(String id) {
        String rest = Names.setOf(id);
        return rest.substring(0, rest.indexOf('.'));
    }

    Optional<IdempotencyRecord> receipt(String id) {
        return receipt(setOf(id), id);
    }

    /** The first numbered id whose command was neither refused nor reversed. */
    String currentId(String set, String prefix) {
        for (int number = 1; number <= MAX_TRIES; number++) {
            String id = prefix + "." + number;
            if (receipt(set, id)
                    .filter(remembered -> remembered.status() == Status.REJECTED || remembered.reversed())
                    .isEmpty()) {
                return id;
            }
        }
        throw new IllegalArgumentException(prefix + " was tried " + MAX_TRIES + " times; book it yourself");
    }

    private Optional<IdempotencyRecord> receipt(String set, String id) {
        return read(set, StateTable.IDEMPOTENCY_RECORDS, id);
    }

    <T> Optional<T> read(String set, StateTable<T> table, String key) {
        try {
            return reader.read(set, table, key).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof UnavailableException unavailable ? unavailable : e;
        }
    }

    private Reply send(Caller caller, Command command) {
        Reply reply = sender.send(caller, List.of(command)).join().get(0);
        if (reply.status() == Status.RETRY) {
            throw new UnavailableException(reply.message() + "; run this again");
        }
        return reply;
    }
}
