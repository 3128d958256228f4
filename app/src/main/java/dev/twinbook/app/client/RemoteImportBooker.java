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
    public Suggested suggest(List<UnbookedLine> lines) {
        return lines.isEmpty() ? Suggested.NOTHING : node.call("suggest", lines, Suggested.class);
    }

    @Override
    public Finished finish(FollowUp request) {
        return node.call("finish", request, Finished.class);
    }
}
