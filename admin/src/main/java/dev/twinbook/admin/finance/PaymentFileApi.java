package dev.twinbook.admin.finance;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.twinbook.admin.jobs.JobStream;
import dev.twinbook.finance.payfile.PaymentFile;
import dev.twinbook.finance.payfile.PaymentFiles;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.api.Parameters;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.ledger.command.Sepa;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.schemas.event.Step;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The admin port's calls that make, list and repeat payment files. */
public record PaymentFileApi(String city, PaymentFiles files) implements Api {
    /** @param written whether a client has said that it stored the file */
    private record FileView(
            String id, Instant createdAt, String createdBy, long payouts, long sum, String currency, boolean written) {
        static FileView of(PaymentFile file) {
            PaymentFile.Content content = requireNonNull(file.content());
            return new FileView(
                    file.id(),
                    file.createdAt(),
                    file.createdBy(),
                    content.payouts(),
                    content.sum(),
                    Sepa.CURRENCY,
                    file.stage() == PaymentFile.Stage.WRITTEN);
        }
    }

    private record PayoutView(
            String step,
            String account,
            @Nullable String destination,
            @Nullable String name,
            long amount,
            String currency,
            int scale,
            String command) {
        static PayoutView of(Step step) {
            return new PayoutView(
                    step.id(),
                    step.account(),
                    step.counterparty(),
                    step.details().name(),
                    step.amount(),
                    step.currency(),
                    2,
                    step.opening().command());
        }
    }

    private record Made(@Nullable FileView file, int stillWaiting, List<String> unreachable) {}

    private record Backlog(List<PayoutView> waiting, List<String> unreachable) {}

    private enum Task {
        MAKE,
        WAITING,
        LIST,
        CONTENT,
        WRITTEN,
        CONFIRM
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.post("/v1/jobs/payment-file", Scope.FINANCE, this::serve);
    }

    private CompletableFuture<Answer> serve(Call call) {
        call.allowOnly(List.of("channel", "task", "id"));
        Task task = requireNonNullElse(Parameters.constant(call, "task", Task.class), Task.LIST);
        String channel = requireNonNullElse(call.query("channel"), "");
        String id = requireNonNullElse(call.query("id"), "");
        Caller caller = FinanceQuery.callerOf(call, city);
        return JobStream.answer(call, progress -> switch (task) {
            case MAKE -> {
                PaymentFiles.Made made = files.make(caller, channel, progress);
                yield new Made(
                        made.file() == null ? null : FileView.of(made.file()), made.stillWaiting(), made.unreachable());
            }
            case WAITING -> {
                PaymentFiles.Backlog backlog = files.waiting(channel);
                yield new Backlog(backlog.payouts().stream().map(PayoutView::of).toList(), backlog.unreachable());
            }
            case LIST ->
                Map.of("files", files.list(channel).stream().map(FileView::of).toList());
            case CONTENT -> Map.of("gzip", files.content(channel, id, progress));
            case WRITTEN -> {
                files.noteWritten(caller, channel, id);
                yield Map.of();
            }
            case CONFIRM -> {
                files.confirm(caller, channel);
                yield Map.of();
            }
        });
    }
}
