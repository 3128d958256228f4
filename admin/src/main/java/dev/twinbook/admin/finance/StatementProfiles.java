package dev.twinbook.admin.finance;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.twinbook.finance.statement.read.StatementProfile;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.schemas.json.Json;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the profile that a call carries. */
final class StatementProfiles {
    /** Every node keeps a saved profile in memory. */
    private static final int MAX_BYTES = 16 << 10;

    private static final String FIELDS = "the keys of a statement's profile";

    private StatementProfiles() {}

    static StatementProfile inBody(Call call) {
        if (call.body().length > MAX_BYTES) {
            throw new Problem(413, "a profile may be at most " + MAX_BYTES + " bytes");
        }
        return checked(call.json(StatementProfile.class, FIELDS));
    }

    /** Null if the call has no parameter {@code profile}. */
    static @Nullable StatementProfile inQuery(Call call) {
        String json = call.query("profile");
        try {
            return json == null ? null : checked(Json.MAPPER.readValue(json, StatementProfile.class));
        } catch (JsonProcessingException e) {
            throw new Problem(400, "profile must be a JSON object with " + FIELDS);
        }
    }

    private static StatementProfile checked(@Nullable StatementProfile profile) {
        if (profile == null || profile.columns().values().stream().anyMatch(Objects::isNull)) {
            throw new Problem(400, "a profile and its columns must not be null");
        }
        return profile;
    }
}
