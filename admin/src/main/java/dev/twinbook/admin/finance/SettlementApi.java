package dev.twinbook.admin.finance;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.twinbook.admin.jobs.JobStream;
import dev.twinbook.finance.settlement.Destination;
import dev.twinbook.finance.settlement.DestinationChange;
import dev.twinbook.finance.settlement.Destinations;
import dev.twinbook.finance.settlement.MerchantResult;
import dev.twinbook.finance.settlement.Settlement;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.api.Parameters;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.rules.Caller;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The admin port's calls that register merchants and pay them. */
public record SettlementApi(LedgerAccess books, Destinations destinations, Settlement settlement, ZoneId zone)
        implements Api {
    @Override
    public void addTo(HttpRoutes routes) {
        routes.post("/v1/jobs/settle", Scope.FINANCE, this::settle);
        routes.post("/v1/jobs/payout-to", Scope.ADMIN, this::payoutTo);
    }

    private CompletableFuture<Answer> settle(Call call) {
        call.allowOnly(List.of("day", "zone", "account", "dry_run"));
        FinanceQuery parameters = new FinanceQuery(call, books, zone);
        LocalDate day = parameters.day();
        ZoneId in = parameters.zone();
        String account = parameters.account();
        boolean dryRun = Parameters.flag(call, "dry_run");
        return JobStream.answer(call, progress -> {
            List<MerchantResult> merchants = dryRun
                    ? settlement.plan(toSettle(account), day, in, progress)
                    : settlement.settle(parameters.caller(), () -> toSettle(account), day, in, progress);
            return new Run(day, in, dryRun, merchants);
        });
    }

    private List<Destination> toSettle(@Nullable String account) {
        List<Destination> merchants = registered(account);
        if (account != null && merchants.isEmpty()) {
            throw new IllegalArgumentException(account + " has no destination; give it one with 'twinbook payout-to'");
        }
        return merchants;
    }

    private record Run(LocalDate day, ZoneId zone, boolean dryRun, List<MerchantResult> merchants) {}

    private record Upload(@Nullable List<DestinationChange> destinations) {}

    private record Stored(
            int rows,
            int changed,
            boolean dryRun,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> awaitingApproval) {}

    private record Registered(
            List<Destination> merchants,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> awaitingApproval) {}

    private CompletableFuture<Answer> payoutTo(Call call) {
        if (call.body().length > 0 && call.parametersAsSent().keySet().stream().allMatch("dry_run"::equals)) {
            return upload(call);
        }
        call.allowOnly(List.of("account", "channel", "destination", "name", "reserve", "delay", "minimum", "remove"));
        FinanceQuery parameters = new FinanceQuery(call, books, zone);
        String account = parameters.account();
        boolean remove = Parameters.flag(call, "remove");
        boolean changes = Stream.of("channel", "destination", "name", "reserve", "delay", "minimum")
                .anyMatch(parameter -> call.query(parameter) != null);
        return JobStream.answer(call, progress -> {
            if (account == null ? changes || remove : changes && remove) {
                throw new IllegalArgumentException(
                        "give an account, with its destination and terms or else with remove");
            }
            List<String> awaiting = List.of();
            if (account != null && changes) {
                DestinationChange change = new DestinationChange(
                        null,
                        account,
                        call.query("channel"),
                        call.query("destination"),
                        call.query("name"),
                        call.query("reserve"),
                        call.query("delay"),
                        call.query("minimum"));
                awaiting = destinations
                        .register(parameters.caller(), List.of(change), false)
                        .awaitingApproval();
            } else if (account != null && remove) {
                awaiting = destinations.remove(parameters.caller(), account).awaitingApproval();
            }
            return new Registered(registered(account), awaiting);
        });
    }

    private CompletableFuture<Answer> upload(Call call) {
        boolean dryRun = Parameters.flag(call, "dry_run");
        Caller caller = new FinanceQuery(call, books, zone).caller();
        return call.offLoop(() -> call.json(Upload.class, "destinations"))
                .thenCompose(upload -> JobStream.answer(call, progress -> {
                    List<DestinationChange> changes = requireNonNullElse(upload.destinations(), List.of());
                    if (changes.stream().anyMatch(Objects::isNull)) {
                        throw new IllegalArgumentException("destinations must be a list of objects");
                    }
                    Destinations.Changes made = destinations.register(caller, changes, dryRun);
                    return new Stored(changes.size(), made.changed(), dryRun, made.awaitingApproval());
                }));
    }

    private List<Destination> registered(@Nullable String account) {
        return destinations.all().stream()
                .filter(merchant -> account == null || merchant.account().equals(account))
                .toList();
    }
}
