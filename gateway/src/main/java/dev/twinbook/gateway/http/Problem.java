package dev.twinbook.gateway.http;

import dev.twinbook.gateway.access.RefusedTokenException;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.UnconfirmedSetException;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.schemas.reply.Reason;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A refusal of a request as a whole. */
public final class Problem extends RuntimeException {
    private record ProblemJson(
            String type,
            String title,
            int status,
            String detail,
            @Nullable Reason reason) {}

    private static final Logger LOG = LoggerFactory.getLogger(Problem.class);
    private static final Map<Integer, Reason> REASONS =
            Map.of(400, Reason.INVALID, 403, Reason.FORBIDDEN, 429, Reason.OVERLOADED, 503, Reason.UNAVAILABLE);

    private final int status;
    private final String detail;

    public Problem(int status, String detail) {
        super(detail, null, false, false);
        this.status = status;
        this.detail = detail;
    }

    static Problem of(Throwable failure) {
        if (failure instanceof CompletionException && failure.getCause() != null) {
            return of(failure.getCause());
        } else if (failure instanceof Problem problem) {
            return problem;
        } else if (failure instanceof RefusedTokenException refused) {
            return new Problem(401, String.valueOf(refused.getMessage()));
        } else if (failure instanceof UnconfirmedSetException unconfirmed) {
            return new Problem(503, unconfirmed.getMessage());
        } else if (failure instanceof InvalidException invalid) {
            return new Problem(400, invalid.getMessage());
        } else if (failure instanceof UnavailableException unavailable) {
            return new Problem(503, unavailable.getMessage());
        } else if (failure instanceof RejectedExecutionException) {
            return new Problem(429, "too many requests are waiting");
        }
        LOG.error("a request failed", failure);
        return new Problem(500, "the request failed; the node's log says why");
    }

    public int status() {
        return status;
    }

    @Override
    public String getMessage() {
        return detail;
    }

    /** As an RFC 9457 document. */
    public Answer document() {
        String title = HttpResponseStatus.valueOf(status).reasonPhrase();
        return Answer.json(
                status,
                "application/problem+json",
                new ProblemJson("about:blank", title, status, detail, REASONS.get(status)));
    }
}
