package dev.twinbook.gateway.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.access.TokenStore;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.rules.ApprovalPage;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.schemas.event.Approval;
import dev.twinbook.schemas.event.TextLength;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** {@code GET /v1/approvals}: what waits for a second identity, Set by Set, and oldest first in each. */
public record ApprovalApi(LedgerAccess books, TokenStore tokens) implements Api {
    @Override
    public void addTo(HttpRoutes routes) {
        routes.byName().get("/v1/approvals", Scope.READ_OR_FINANCE, this::list);
    }

    private CompletableFuture<Answer> list(Call call) throws InvalidException {
        call.allowOnly(List.of("set", "limit", "cursor"));
        ReadAuthorizer reader = ReadAuthorizer.of(call, books);
        List<String> sets = sets(call.query("set"), reader);
        String cursor = call.query("cursor");
        int from = cursor == null ? 0 : sets.indexOf(Names.setOf(cursor));
        if (from < 0 || (cursor != null && !cursor.matches("[0-9]{19}@[^@]+"))) {
            throw new Problem(400, "cursor must be the next of an earlier page");
        }
        String after = cursor == null ? "" : cursor.substring(0, cursor.indexOf('@'));
        return new Listing(call, reader.caller(), Paging.limit(call)).fill(sets.subList(from, sets.size()), after);
    }

    private List<String> sets(@Nullable String only, ReadAuthorizer reader) throws InvalidException {
        if (only != null) {
            return List.of(reader.set(only, books.sets()));
        }
        List<String> sets =
                new ArrayList<>(books.sets().all().stream().map(SetSpec::name).toList());
        if (reader.seesControlSet()) {
            sets.add(Names.CONTROL_SET);
        }
        return sets;
    }

    /** A token with prefixes sees its own requests, and those that take money only from its accounts. */
    private static boolean isVisible(Approval approval, Caller reader) {
        if (reader.prefixes().isEmpty()
                || approval.maker().equals(reader.origin().token())) {
            return true;
        }
        List<String> debited = approval.entries().stream()
                .filter(entry -> entry.amount() < 0)
                .map(Approval.PlannedEntry::account)
                .toList();
        return debited.isEmpty()
                ? reader.covers(approval.command())
                : debited.stream().allMatch(reader::covers);
    }

    /** One page of the answer, filled from one Set after another. */
    private final class Listing {
        private final Call call;
        private final Caller reader;
        private final int limit;
        private final List<ApprovalView> found = new ArrayList<>();
        private String lastPlace = "";
        private long length;

        Listing(Call call, Caller reader, int limit) {
            this.call = call;
            this.reader = reader;
            this.limit = limit;
        }

        CompletableFuture<Answer> fill(List<String> sets, String after) {
            return sets.isEmpty()
                    ? completedFuture(Paging.page("approvals", found, null))
                    : books.router()
                            .read(sets.get(0), StateTable.APPROVAL_PAGES, after)
                            .thenComposeAsync(page -> add(page.orElseThrow(), sets), call.loop());
        }

        private CompletableFuture<Answer> add(ApprovalPage page, List<String> sets) {
            String set = sets.get(0);
            for (Approval approval : page.approvals()) {
                if (isVisible(approval, reader)) {
                    if (found.size() == limit || length >= TextLength.OF_A_PAGE) {
                        return completedFuture(Paging.page("approvals", found, lastPlace));
                    }
                    found.add(ApprovalView.of(approval, set, reader, books.currencies(), tokens));
                    length += TextLength.of(approval);
                    lastPlace = ApprovalPage.keyOf(approval.seq()) + "@" + set;
                }
            }
            return page.more() ? fill(sets, page.lastKey()) : fill(sets.subList(1, sets.size()), "");
        }
    }
}
