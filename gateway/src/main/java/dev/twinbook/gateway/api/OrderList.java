package dev.twinbook.gateway.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Shows the orders that the tables listed. A row holds only a part of its order, so each is read as a single one is. */
record OrderList(Lookup lookup, Call call) {
    private static final Set<String> ACCOUNT_FIELDS = Set.of("payee", "payer", "account", "to");

    /** An order that has left the state or the payer since the tables listed it is left out. */
    CompletableFuture<List<JsonNode>> show(List<String> names, @Nullable String state, @Nullable String payer) {
        List<CompletableFuture<Optional<Order>>> reads = names.stream()
                .map(name -> lookup.read(call, StateTable.ORDERS, name, 0))
                .toList();
        ReadAuthorizer reader = ReadAuthorizer.of(call, lookup.books());
        return CompletableFuture.allOf(reads.toArray(CompletableFuture<?>[]::new))
                .thenApplyAsync(
                        done -> reads.stream()
                                .flatMap(read -> read.join().stream())
                                .filter(reader::sees)
                                .map(reader::visible)
                                .filter(order -> state == null || state.equals(EnumNames.of(order.state())))
                                .filter(order -> payer == null || order.anyPayerMatches(payer::equals))
                                .map(order -> view(order, reader.caller()))
                                .toList(),
                        call.loop());
    }

    private JsonNode view(Order order, Caller reader) {
        JsonNode view =
                Json.MAPPER.valueToTree(OrderView.of(order, lookup.books().currencies()));
        removeOthersAccounts(view, reader);
        return view;
    }

    private static void removeOthersAccounts(JsonNode view, Caller reader) {
        if (view instanceof ObjectNode object) {
            ACCOUNT_FIELDS.stream()
                    .filter(field -> object.hasNonNull(field)
                            && !reader.covers(object.get(field).asText()))
                    .forEach(object::remove);
        }
        // Accounts are also named in lists of objects, and never in the metadata.
        view.valueStream()
                .filter(JsonNode::isArray)
                .flatMap(JsonNode::valueStream)
                .forEach(item -> removeOthersAccounts(item, reader));
    }
}
