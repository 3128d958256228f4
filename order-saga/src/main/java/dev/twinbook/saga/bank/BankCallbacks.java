package dev.twinbook.saga.bank;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.twinbook.ledger.command.KnownSets;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Books the answers that banks send later, to any node. A repeated one changes nothing. */
public final class BankCallbacks {
    private static final Logger LOG = LoggerFactory.getLogger(BankCallbacks.class);

    /** What to tell the bank, in HTTP's terms. */
    public record Result(int status, String detail) {
        private static final Result BOOKED = new Result(200, "booked");
    }

    private final Map<String, BankSigner> signers;
    private final KnownSets sets;
    private final CommandSender sender;
    private final Caller system;

    public BankCallbacks(List<ChannelSpec> channels, KnownSets sets, CommandSender sender, String city) {
        this.signers =
                channels.stream().collect(Collectors.toMap(ChannelSpec::name, spec -> new BankSigner(spec.secret())));
        this.sets = sets;
        this.sender = sender;
        this.system = Caller.system(city);
    }

    public CompletableFuture<Result> take(String channel, @Nullable String signature, byte[] body) {
        BankSigner signer = signers.get(channel);
        if (signer == null || !signer.verifies("callback", body, signature)) {
            return completedFuture(new Result(401, "the signature is missing, wrong or stale"));
        }
        BankAnswer answer;
        try {
            answer = BankAnswer.parse(channel, body);
        } catch (BankProtocolException e) {
            return completedFuture(new Result(400, String.valueOf(e.getMessage())));
        }
        if (answer.outcome() == null || !sets.has(answer.set())) {
            return completedFuture(new Result(400, "a callback needs the request's set, and a final status"));
        }
        return sender.send(system, List.of(answer.outcome().command(answer.set())))
                .thenApply(replies -> result(channel, replies.get(0)));
    }

    private static Result result(String channel, Reply reply) {
        if (reply.seq() != null || reply.reason() == Reason.ILLEGAL_TRANSITION) {
            return Result.BOOKED;
        }
        String why = String.valueOf(reply.message());
        if (reply.reason() == Reason.UNKNOWN_STEP || reply.reason() == Reason.INVALID) {
            LOG.warn("a signed callback of the channel {} fits no step: {}", channel, why);
            return new Result(reply.reason() == Reason.INVALID ? 400 : 404, why);
        }
        return new Result(503, why);
    }
}
