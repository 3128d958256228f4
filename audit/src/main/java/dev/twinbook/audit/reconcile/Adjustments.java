package dev.twinbook.audit.reconcile;

import static java.util.Objects.requireNonNull;

import dev.twinbook.audit.reconcile.desk.Subject;
import dev.twinbook.audit.reconcile.match.Break;
import dev.twinbook.ledger.UnavailableException;
import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.OwnAccounts;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;

/** Books a break's difference. The command's id names the break, so it is booked once however often it is asked for. */
public final class Adjustments {
    private static final int MOST_TRIES = 100;

    private final CommandSender sender;
    private final CommandReader commands;

    public Adjustments(CommandSender sender, CommandReader commands) {
        this.sender = sender;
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
                ? OwnAccounts.channel(subject.channel(), currency, Names.setOf(counter))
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
        for (int number = 1; number <= MOST_TRIES; number++) {
            String id = Names.OWN + "adjust." + subject.title().replace(' ', '.') + "." + open.id() + "." + counter
                    + "." + number;
            Command command = new Command(
                    id,
                    transfer.set(),
                    transfer.digest(),
                    "break " + open.id(),
                    Map.of("note", note),
                    transfer.action());
            Reply reply = sender.send(caller, List.of(command)).join().get(0);
            if (reply.status() == Status.ACCEPTED) {
                return id;
            }
            if (reply.status() == Status.RETRY) {
                throw new UnavailableException(reply.message() + "; run this again");
            }
            if (!reply.duplicate()) {
                throw new IllegalArgumentException(
                        "the adjusting entry of break " + open.id() + " was refused: " + reply.message());
            }
        }
        throw new IllegalArgumentException(
                "the adjusting entry of break " + open.id() + " was refused too often; book it yourself");
    }
}
