package dev.twinbook.app.client;

import dev.twinbook.finance.imports.ImportTarget;
import dev.twinbook.schemas.json.Json;

/** The ledger as an import's check reads it, over the payments port. */
public record RemoteImportTarget(HttpCalls api) implements ImportTarget {
    @Override
    public Settings settings() {
        return Json.MAPPER.convertValue(api.get("/v1/imports/settings").orFail(), Settings.class);
    }

    @Override
    public Stored lookUp(Keys keys) {
        return Json.MAPPER.convertValue(api.postJson("/v1/imports/lookup", keys).orFail(), Stored.class);
    }
}
