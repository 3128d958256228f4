package dev.twinbook.ledger.rules;

import static dev.twinbook.ledger.Commands.outcome;
import static dev.twinbook.ledger.Commands.transfer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.Commands;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.reply.Reply;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnNamesTest {
    private final TestBooks books = new TestBooks().fund("a", 100).fund("b", 100);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            accepted  | a.1 | transfer from=a to=b amount=1 currency=USD
            forbidden | 1   | transfer from=a to=b amount=1 currency=USD
            forbidden | ab  | transfer from=a to=b amount=1 currency=USD
            forbidden | a@1 | transfer from=a to=b amount=1 currency=USD
            accepted  | a.1 | create_order order=a.1001 payee=a amount=1 currency=USD
            forbidden | a.1 | create_order order=1001 payee=a amount=1 currency=USD
            forbidden | a.1 | create_order order=a payee=a amount=1 currency=USD
            accepted  | a.1 | hold hold=a.h from=a to=b amount=1 currency=USD
            forbidden | a.1 | hold hold=h from=a to=b amount=1 currency=USD
            accepted  | a.1 | pay_order order=b.1001 payer=a
            """)
    void idsAndNewNamesMustStartWithAPrefix(String expected, String id, String words) {
        books.accepts("create_order order=b.1001 payee=b amount=1 currency=USD");
        actAs("a", "a@");
        assertThat(outcome(sendWithOwnNames(id, words))).isEqualTo(expected);
    }

    @Test
    void anIdThatTheTokenUsedBeforeKeepsItsReply() {
        actAs("a", "a@");
        Reply first = books.send("1", transfer("a", "b", 1));

        Reply again = sendWithOwnNames("1", transfer("a", "b", 1));
        assertThat(again.duplicate()).isTrue();
        assertThat(again.seq()).isEqualTo(first.seq());
        assertThat(outcome(sendWithOwnNames("1", transfer("a", "b", 2)))).isEqualTo("id_conflict");

        actAs("a-2", "a@");
        assertThat(outcome(sendWithOwnNames("1", transfer("a", "b", 1)))).isEqualTo("forbidden");
        books.has("a", 99);
    }

    @Test
    void aStoredReplyGoesOnlyToThoseWhoMaySendItsCommand() {
        books.send("paid", transfer("a", "c", 1));
        books.send("refused", transfer("a", "c", 1000));
        books.send("frozen", "freeze_account account=b");
        int stored = books.events.size();

        actAs("b", "b@");
        for (Reply reply : List.of(
                books.send("paid", transfer("a", "c", 1)),
                books.send("paid", transfer("a", "c", 2)),
                books.send("refused", transfer("a", "c", 1000)),
                books.send("frozen", "freeze_account account=b"))) {
            assertThat(outcome(reply)).isEqualTo("forbidden");
            assertThat(reply.seq()).isNull();
        }
        assertThat(outcome(books.send("paid", transfer("b", "c", 1)))).isEqualTo("id_conflict");

        actAs("a", "a@");
        assertThat(books.send("paid", transfer("a", "c", 1)).duplicate()).isTrue();
        assertThat(books.events).hasSize(stored);
    }

    @Test
    void aRefusalDoesNotNameTheAccountsOfAnothersOrder() {
        books.accepts("open_account account=secret currency=USD")
                .accepts("create_order order=o payee=secret amount=1 currency=USD");
        actAs("a", "a@");
        assertThat(books.send("1", "cancel_order order=o").message())
                .contains("a@")
                .doesNotContain("secret");
    }

    private void actAs(String token, String prefix) {
        books.caller = new Caller(new Origin(token, "local", Origin.Via.HTTP), false, List.of(prefix));
    }

    private Reply sendWithOwnNames(String id, String words) {
        return books.decide(new OwnNames(books.caller.prefixes())
                .enforce(List.of(Commands.of(id, words)))
                .get(0));
    }
}
