package dev.twinbook.app.client;

import dev.twinbook.finance.reconcile.ImportBooker;
import java.util.List;

/** A node's {@link ImportBooker}, reached as its source is. */
public record RemoteImportBooker(RemoteReconciliationSource node) implements ImportBooker {
    @Override
    public FeeAccounts prepare(Preparation request) {
        return node.call("prepare", request, FeeAccounts.class);
    }

    @Override
    public List<Suggestion> suggest(List<UnbookedLine> lines) {
        return lines.isEmpty() ? List.of() : List.of(node.call("suggest", lines, Suggestion[].class));
    }

    @Override
    public Finished finish(FollowUp request) {
        return node.call("finish", request, Finished.class);
    }
}
