package dev.twinbook.ledger.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.ledger.Commands;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.schemas.command.CommandLimits;
import dev.twinbook.schemas.event.Document;
import java.util.List;
import org.junit.jupiter.api.Test;

class DocumentRulesTest {
    private final TestBooks books = new TestBooks();

    private static Command put(String fields) throws InvalidException {
        return Commands.read("{'id':'k','type':'put_document','document':'d'," + fields + "}");
    }

    @Test
    void versionsCountUpAndCanBeRequired() {
        books.rejects("version_conflict", "put_document document=d content=one if_version=1")
                .accepts("put_document document=d content=one if_version=0")
                .rejects("version_conflict", "put_document document=d content=two if_version=0")
                .accepts("put_document document=d@local content=two if_version=1")
                .accepts("put_document document=d content=");
        Document stored = books.last().document();
        assertThat(stored.version()).isEqualTo(3);
        assertThat(stored.has(new byte[0])).isTrue();
        assertThat(books.state.get(StateTable.DOCUMENTS, "d@local")).isEqualTo(stored.withoutContent());
    }

    @Test
    void aTokenWritesOnlyUnderItsPrefixes() {
        books.as("shop:")
                .accepts("put_document document=shop:terms content=x")
                .rejects("forbidden", "put_document document=terms content=x");
    }

    @Test
    void everyFieldIsPartOfTheMeaning() throws InvalidException {
        assertThat(put("'content':'a','content_type':'text/plain; charset=utf-8'")
                        .digest())
                .isEqualTo(put("'content':'\\u0061'").digest());
        assertThat(List.of(
                        put("'content':'a'"),
                        put("'content':'b'"),
                        put("'content':'a','if_version':0"),
                        put("'content':'a','content_type':'text/html'")))
                .extracting(Command::digest)
                .doesNotHaveDuplicates();
    }

    @Test
    void whatCannotBeStoredOrServedIsInvalid() {
        String tooLarge = "'content':'" + "é".repeat(CommandLimits.DOCUMENT_BYTES / 2) + "x'";
        for (String fields : List.of(
                tooLarge,
                "'content':null",
                "'content':'\\u0000'",
                "'content':'\\ud800'",
                "'content':'a','if_version':-1",
                "'content':'a','content_type':'html'",
                "'content':'a','content_type':'text/html\\r\\nx: y'",
                "'content':'a','content_type':'text/html; charset=gbk'")) {
            assertThatThrownBy(() -> put(fields))
                    .isInstanceOf(InvalidException.class)
                    .hasMessageMatching("(content|content_type|if_version) .*");
        }
    }
}
