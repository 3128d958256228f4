package dev.twinbook.admin.jobs;

import dev.twinbook.audit.backup.LogSource;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.control.Pause;
import dev.twinbook.ledger.log.Hash;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.runtime.time.LedgerClock;
import dev.twinbook.schemas.event.Origin;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** The admin port's calls that give out the logs for a backup, and that end the pause after a restore. */
public final class BackupApi implements Api {
    private static final int MAX_REASON = 1_000;

    private final LogSource logs;
    private final ControlView view;
    private final ControlWriter control;
    private final String city;

    public BackupApi(LogSource logs, ControlView view, ControlWriter control, String city) {
        this.logs = logs;
        this.view = view;
        this.control = control;
        this.city = city;
    }

    @Override
    public void addTo(HttpRoutes routes) {
        // A drill replays the logs, so an operator may read them.
        routes.post("/v1/jobs/backup/snapshot", Scope.OPERATE, call -> JobStream.answer(call, logs::snapshot));
        routes.post("/v1/jobs/backup/holds", Scope.OPERATE, this::holds);
        routes.post("/v1/jobs/backup/batches", Scope.OPERATE, this::batches);
        routes.post("/v1/jobs/resume", Scope.ADMIN, this::resume);
    }

    private CompletableFuture<Answer> holds(Call call) {
        return JobStream.answer(call, stream -> logs.holds(call.required("set"), position(call)));
    }

    private CompletableFuture<Answer> batches(Call call) {
        String set = call.required("set");
        Position after = position(call);
        long untilSeq = call.number("until", Long.MAX_VALUE);
        return JobStream.answer(call, stream -> {
            logs.read(set, after, untilSeq, batch -> stream.send("batch", batch));
            return Map.of();
        });
    }

    private static Position position(Call call) {
        return new Position(call.number("seq", 0), new Hash(call.required("hash")));
    }

    private CompletableFuture<Answer> resume(Call call) {
        call.allowOnly(List.of("reason"));
        String reason = Objects.requireNonNullElse(call.query("reason"), "resumed");
        if (reason.length() > MAX_REASON) {
            throw new Problem(400, "reason must be at most " + MAX_REASON + " characters");
        }
        Caller caller = call.identity().caller(city, Origin.Via.HTTP);
        return JobStream.answer(call, stream -> {
            Pause.resume(control, caller, LedgerClock.nowInMillis(), reason);
            return Pause.in(view);
        });
    }
}
