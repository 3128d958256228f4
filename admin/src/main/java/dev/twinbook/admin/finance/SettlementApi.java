package dev.twinbook.admin.finance;

import dev.twinbook.admin.jobs.JobStream;
import dev.twinbook.finance.settlement.Destination;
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
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The admin port's calls that register merchants and pay them. */
public record SettlementApi(LedgerAccess books, Destinations destinations, Settlement settlement, ZoneId zone)
        implements Api {
    @Override
    public void addTo(HttpRoutes routes) {
        routes.post("/v1/jobs/settle", Scope.ADMIN, this::settle);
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

    private CompletableFuture<Answer> payoutTo(Call call) {
        call.allowOnly(List.of("account", "channel", "destination", "remove"));
        FinanceQuery parameters = new FinanceQuery(call, books, zone);
        String account = parameters.account();
        String channel = call.query("channel");
        String destination = call.query("destination");
        boolean remove = Parameters.flag(call, "remove");
        return JobStream.answer(call, progress -> {
            if (account != null && channel != null && destination != null && !remove) {
                destinations.register(parameters.caller(), new Destination(account, channel, destination));
            } else if (channel != null || destination != null || (remove && account == null)) {
                throw new IllegalArgumentException(
                        "give an account, with both a channel and a destination or else with remove");
            } else if (account != null && remove) {
                destinations.remove(parameters.caller(), account);
            }
            return Map.of("merchants", registered(account));
        });
    }

    private List<Destination> registered(@Nullable String account) {
        return destinations.all().stream()
                .filter(merchant -> account == null || merchant.account().equals(account))
                .toList();
    }
}
