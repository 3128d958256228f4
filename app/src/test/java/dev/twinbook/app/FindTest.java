package dev.twinbook.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.client.Account;
import dev.twinbook.client.Command;
import dev.twinbook.client.Hold;
import dev.twinbook.client.Order;
import dev.twinbook.client.Page;
import dev.twinbook.client.Transaction;
import dev.twinbook.client.TwinbookClient;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Queries by {@code twinbook find} and the Java client, with text that a URL or SQL could misread. */
@Tag("slow")
class FindTest {
    private static final String TEXT = "Straße 5% a+b&c=d/'e'?#;";
    private static final String KEY = "a b&c+ü";

    private static TwinbookClient client() {
        return new TwinbookClient(
                List.copyOf(Twinbook.up().http(null)), Twinbook.up().token());
    }

    @BeforeAll
    static void book() {
        try (TwinbookClient client = client()) {
            Stream.of(
                            Command.openAccount("find-1", "find:bank", "USD").with("allow_negative", true),
                            Command.openAccount("find-2", "find:shop", "USD"),
                            Command.transfer("find-3", "find:bank", "find:shop", 1250, "USD"),
                            Command.createOrder("find-4", "find:order", "find:shop", 700, "USD"),
                            Command.of("find-5", "hold")
                                    .with("hold", "find:hold")
                                    .with("from", "find:shop")
                                    .with("to", "find:bank")
                                    .with("amount", 9)
                                    .with("currency", "USD"))
                    .forEach(command ->
                            client.send(command.with("reference", TEXT).withMetadata(Map.of(KEY, TEXT))));
        }
    }

    private static String find(String... arguments) {
        return Twinbook.onSandbox(
                        Stream.concat(Stream.of("find"), Stream.of(arguments)).toArray(String[]::new))
                .succeeded()
                .out();
    }

    @Test
    void findTakesEveryFilter() {
        String metadata = "--metadata=" + KEY + "=" + TEXT;
        String reference = "--reference=" + TEXT;
        assertThat(find("accounts", metadata, "--prefix=find:s", "--currency=USD", "--status=open"))
                .contains("find:shop@local", "12.50")
                .doesNotContain("find:bank");
        assertThat(find("orders", metadata, reference, "--state=created", "--payee=find:shop", "--from=2001-01-01"))
                .contains("find:order@local", "7.00");
        assertThat(find("holds", metadata, reference, "--account=find:bank", "--state=held"))
                .contains("find:hold@local", "0.09");
        assertThat(find(
                        "transactions",
                        metadata,
                        reference,
                        "--account=find:shop",
                        "--amount=1250",
                        "--type=transferred",
                        "--from=2001-01-01T00:00:00+08:00"))
                .contains("find-3", "-12.50");
        assertThat(find("transactions", reference, "--to=2001-01-01")).isEqualTo("Nothing matches.\n");
        assertThat(Twinbook.onSandbox("find", "transactions", "--amount=12.50").err())
                .contains("minor units");
    }

    @Test
    void theClientListsAndLooksUp() {
        Map<String, String> filter = Map.of("metadata." + KEY, TEXT);
        try (TwinbookClient client = client()) {
            Page<Account> first = client.accounts(Map.of("metadata." + KEY, TEXT, "limit", "1"));
            assertThat(first.items()).extracting(Account::account).containsExactly("find:bank@local");
            assertThat(client.accounts(Map.of("cursor", String.valueOf(first.next())))
                            .items())
                    .extracting(Account::account)
                    .containsExactly("find:shop@local");
            assertThat(client.orders(filter).items()).extracting(Order::order).containsExactly("find:order@local");
            List<Hold> holds = client.holds(filter).items();
            assertThat(holds).containsExactly(client.hold("find:hold").orElseThrow());
            List<Transaction> transactions = client.transactions(filter).items();
            assertThat(transactions)
                    .containsExactly(client.transaction("find-3", "local").orElseThrow());
            assertThat(client.transaction("find-1")).isEmpty();
            assertThat(client.balances(Map.of("prefix", "find:s"))
                            .items()
                            .get(0)
                            .balance())
                    .isEqualTo(1250);
            assertThatThrownBy(() -> client.orders(Map.of("stat", "paid")))
                    .hasMessageContaining("stat is not a filter");
        }
    }
}
