package dev.twinbook.audit.check;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.projections.redis.CacheFormat;
import dev.twinbook.projections.redis.CacheServer;
import java.util.List;

/**
 * Checks the documents' content in Redis against their hashes. Content may be missing, as readers then take it from the
 * log.
 */
record ContentCheck(AuditRun pass, String set) {
    void run() {
        try (CacheServer master = new CacheServer(pass.site.requireRedis())) {
            pass.attempt(master.name(), () -> {
                check(master);
                for (CacheServer replica : master.replicas()) {
                    try (replica) {
                        pass.attempt(replica.name(), () -> check(replica));
                    }
                }
            });
        }
    }

    private void check(CacheServer server) {
        // While a Set is cleared, content can outlast its document for a moment.
        if (server.read(set, List.of()).checkpoint().isEmpty()) {
            return;
        }
        String prefix = CacheFormat.contentKey("");
        server.scan(prefix, keys -> {
            for (String key : keys) {
                String document = key.substring(prefix.length());
                if (Names.isIn(document, set) && server.hasWrongContent(document)) {
                    Finding wrong = new Finding(
                            Finding.Store.REDIS,
                            server.name(),
                            set,
                            Finding.Kind.WRONG,
                            "the content of " + document,
                            null,
                            null,
                            false);
                    pass.foundTogether(List.of(wrong), () -> server.drop(key));
                }
            }
            pass.progress.at("checking the content of documents in " + server.name(), 0, 0);
        });
    }
}
