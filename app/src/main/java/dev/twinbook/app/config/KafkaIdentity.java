package dev.twinbook.app.config;

import dev.twinbook.gateway.access.Identity;
import dev.twinbook.gateway.access.Scope;
import java.util.List;
import java.util.Set;

/** Whom commands from Kafka act as. */
public record KafkaIdentity(
        @Default("kafka") String name,
        @Default("[read, write]") Set<Scope> scopes,
        List<String> prefixes,
        @Default("false") boolean sharedNames) {
    public KafkaIdentity {
        TokenConfig.checkPrefixes(prefixes, sharedNames);
    }

    boolean isDefault() {
        return equals(new KafkaIdentity("kafka", Set.of(Scope.READ, Scope.WRITE), List.of(), false));
    }

    public Identity identity() {
        return new Identity(name, scopes, prefixes, sharedNames);
    }
}
