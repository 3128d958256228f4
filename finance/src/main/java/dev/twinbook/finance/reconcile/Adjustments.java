package dev.twinbook.finance.reconcile;

import static java.util.Objects.requireNonNull;

import dev.twinbook.finance.reconcile.match.Break;
import dev.twinbook.finance.reconcile.source.Subject;
import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.IdempotencyRecord;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.rules.SystemAccounts;
import dev.twinbook.ledger.rules.Transfers;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.ledger.writer.FreshReader;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.schemas.event.Digest;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;

/**
 * Books a break's difference, and reverses it. A command's id names the break, so a break has at most one adjusting entry
 * in force in a Set, however often and by whomever it is asked for.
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
     * @param counter the account that takes the other side
     * @return the command's id
     */
    String book(Caller caller, Subject subject, boolean mirror, Break open, String counter, String note) {
        if (open.difference().size() > 1) {
            throw new IllegalArgumentException(
                    "break " + open.id() + " is in two currencies; book its transfers yourself");
        }
        String currency = open.difference().keySet().iterator().next();
        BigInteger difference = requireNonNull(open.difference().get(currency));
        String own = subject.channel() != null
                ? SystemAccounts.channel(subject.channel(), currency, Names.setOf(counter))
                : requireNonNull(subject.account());
        if (!Names.isIn(own, Names.setOf(counter))) {
            throw new IllegalArgumentException(counter + " must be in the Set of " + own);
        }
        boolean credit = (difference.signum() > 0) != mirror;
        Command transfer = commands.readFields(Map.of(
                "id",
                "adjustment",
                "type",
                "transfer",
                "from",
                credit ? counter : own,
                "to",
                credit ? own : counter,
                "amount",
                difference.abs(),
                "currency",
                currency));
        String set = transfer.set();
        String ofBreak = Names.OWN + "adjust." + subject.title().replace(' ', '.') + "." + open.id();
        // Version 0.1.0 also named the account, and its undo left the entry in force.
        String former = currentId(set, ofBreak + "." + counter);
        String id = receipt(set, former).isPresent() ? former : currentId(set, ofBreak + "@" + set);
        Reply reply = send(
                caller,
                new Command(id, set, transfer.digest(), "break " + open.id(), Map.of("note", note), transfer.action()));
        if (reply.reason() == Reason.ID_CONFLICT) {
            throw new IllegalArgumentException("another resolution of break " + open.id() + " has already booked " + id
                    + ", with another account or amount; resolve it with that account, or reverse that transfer");
        }
        if (reply.status() != Status.ACCEPTED) {
            throw new IllegalArgumentException(
                    "the adjusting entry of break " + open.id() + " was refused: " + reply.message());
        }
        return id;
    }

    /**
     * It is safe to repeat.
     *
     * @param adjustment an id that {@link #book} gave
     * @return the reversal's id; empty if someone else has reversed the entry, or a failover has lost it
     * @throws IllegalArgumentException if the Set refuses, as when the money has left the account
     */
    Optional<String> reverse(Caller caller, String adjustment) {
        String set = Names.setOf(adjustment.substring(0, adjustment.lastIndexOf('.')));
        String id = currentId(set, adjustment + ".undo");
        Reply reply =
                send(caller, new Command(id, set, Digest.OF_ID, null, null, new Transfers.Reverse(adjustment, null)));
        if (reply.status() == Status.ACCEPTED) {
            return Optional.of(id);
        }
        if (reply.reason() == Reason.ALREADY_REVERSED || reply.reason() == Reason.UNKNOWN_TRANSFER) {
            return Optional.empty();
        }
        throw new IllegalArgumentException(
                "the adjusting entry " + adjustment + " cannot be reversed: " + reply.message());
    }

    /** The first numbered id whose command was neither refused nor reversed. */
    private String currentId(String set, String prefix) {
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
        try {
            return reader.read(set, StateTable.IDEMPOTENCY_RECORDS, id).join();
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
