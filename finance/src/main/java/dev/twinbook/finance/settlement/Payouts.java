package dev.twinbook.finance.settlement;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.rules.Action;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.IdempotencyRecord;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.ledger.writer.FreshReader;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Digest;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Settlement's way to the Sets' writers. A payout's id names its day, account and try, so a writer takes it once. */
public final class Payouts {
    /** @param receipt null if it has not been made */
    record Try(String id, @Nullable IdempotencyRecord receipt) {}

    private static final int MAX_TRIES = 10_000;
    private static final Duration TIMEOUT = Duration.ofSeconds(15);
    private static final Duration PAUSE = Duration.ofMillis(200);

    private final CommandSender sender;
    private final FreshReader reader;
    private final CommandReader commands;

    public Payouts(CommandSender sender, FreshReader reader, CommandReader commands) {
        this.sender = sender;
        this.reader = reader;
        this.commands = commands;
    }

    Optional<Account> account(String name) {
        return read(name, StateTable.ACCOUNTS, name);
    }

    Optional<IdempotencyRecord> receipt(String account, String id) {
        return read(account, StateTable.IDEMPOTENCY_RECORDS, id);
    }

    private <T> Optional<T> read(String account, StateTable<T> table, String key) {
        try {
            return reader.read(Names.setOf(account), table, key).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof UnavailableException unavailable ? unavailable : e;
        }
    }

    /** The first try that has no recorded refusal. */
    Try currentTry(LocalDate day, String account) {
        for (int number = 1; number <= MAX_TRIES; number++) {
            String id = Names.OWN + "settle." + day + "." + account + "." + number;
            IdempotencyRecord remembered = receipt(account, id).orElse(null);
            if (remembered == null || remembered.status() != Status.REJECTED) {
                return new Try(id, remembered);
            }
        }
        throw new IllegalArgumentException(
                "its payout for " + day + " was refused " + MAX_TRIES + " times; settle a later day");
    }

    void check(Destination to, String currency) {
        action(to, 1, currency);
    }

    /** Read as a client's payout would be, so that the same channels and destinations are allowed. */
    private Action action(Destination to, long amount, String currency) {
        Map<String, Object> payout = Map.of(
                "id",
                "settlement",
                "type",
                "payout",
                "account",
                to.account(),
                "channel",
                to.channel(),
                "amount",
                amount,
                "currency",
                currency,
                "destination",
                to.destination());
        return commands.readFields(payout).action();
    }

    /** @throws UnavailableException if it is not known whether the Set has taken it */
    Reply send(Caller caller, String id, LocalDate day, Destination to, long amount, String currency) {
        List<Command> payout = List.of(new Command(
                id, Names.setOf(to.account()), Digest.OF_ID, "settlement " + day, null, action(to, amount, currency)));
        MonotonicTime started = MonotonicTime.now();
        while (true) {
            Reply reply = sender.send(caller, payout).join().get(0);
            if (reply.status() != Status.RETRY) {
                return reply;
            }
            if (started.isOlderThan(TIMEOUT)) {
                throw new UnavailableException(requireNonNull(reply.message()));
            }
            Waiting.sleep(PAUSE);
        }
    }
}
