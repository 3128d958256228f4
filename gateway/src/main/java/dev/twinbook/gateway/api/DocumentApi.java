package dev.twinbook.gateway.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.cache.CachedReads;
import dev.twinbook.gateway.cache.DocumentContents;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Endpoint;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.projections.sql.DocumentArchive;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.event.Document;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A document's content, and lists of documents. */
public final class DocumentApi implements Api {
    private static final List<String> PARAMETERS = List.of("version", "read", "min_seq");
    private static final List<String> LIST_PARAMETERS = List.of("prefix", "limit", "cursor");
    private static final Pattern GZIP = Pattern.compile("(?i)(^|,)\\s*gzip\\s*(,|$|;\\s*q=(1|0\\.0*[1-9]))");

    private final Lookup lookup;
    private final DocumentContents contents;
    private final DocumentArchive archive;
    private final TableWait tables;

    public DocumentApi(
            LedgerAccess books, CachedReads cache, DocumentContents contents, Database database, TableWait tables) {
        this.tables = tables;
        this.lookup = new Lookup(books, cache);
        this.contents = contents;
        this.archive = new DocumentArchive(database);
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.byName().get("/v1/documents/{document}", Scope.READ, this::content);
        routes.byName().get("/v1/documents", Scope.READ, Endpoint.blocking(this::list));
    }

    private CompletableFuture<Answer> content(Call call) throws InvalidException {
        call.allowOnly(PARAMETERS);
        String name = lookup.name(call, "document");
        ReadAuthorizer.of(call, lookup.books()).requireDocument(name);
        long version = Paging.number(call, "version", 0);
        return lookup.find(call, StateTable.DOCUMENTS, "document", name)
                .thenCompose(latest -> version == 0 || version == latest.version()
                        ? answer(call, latest)
                        : earlier(call, latest, version)
                                .thenComposeAsync(document -> answer(call, document), call.loop()));
    }

    private CompletableFuture<Document> earlier(Call call, Document latest, long version) {
        String name = latest.document();
        Problem missing = new Problem(404, "there is no version " + version + " of " + name);
        if (version > latest.version()) {
            throw missing;
        }
        return tables.once(
                call,
                () -> archive.version(name, version).isPresent(),
                () -> archive.version(name, version).orElseThrow(() -> missing));
    }

    private CompletableFuture<Answer> answer(Call call, Document document) {
        String required = call.header("if-match");
        if (required != null && !matches(required, document)) {
            throw new Problem(
                    412,
                    "If-Match does not name the ETag of version " + document.version() + " of " + document.document());
        }
        if (matches(call.header("if-none-match"), document)) {
            return completedFuture(
                    new Answer(304, document.contentType(), new byte[0], DocumentContents.headers(document), null));
        }
        String encodings = call.header("accept-encoding");
        return contents.answer(
                document, encodings != null && GZIP.matcher(encodings).find());
    }

    /** Proxies that compress make a tag weak, and people leave out its quotes. */
    private static boolean matches(@Nullable String tags, Document document) {
        return tags != null
                && Stream.of(tags.split(",", -1))
                        .map(tag -> tag.replace("W/", "").replace("\"", "").strip())
                        .anyMatch(tag -> tag.equals("*") || tag.equals(DocumentContents.tag(document)));
    }

    private Answer list(Call call) {
        call.allowOnly(LIST_PARAMETERS);
        String prefix = text(call, "prefix");
        ReadAuthorizer.of(call, lookup.books()).requirePrefix(prefix);
        int limit = Paging.limit(call);
        List<Document> found = archive.list(prefix, text(call, "cursor"), limit + 1);
        return found.size() > limit
                ? Paging.page(
                        "documents",
                        found.subList(0, limit),
                        found.get(limit - 1).document())
                : Paging.page("documents", found, null);
    }

    private static String text(Call call, String parameter) {
        String text = Objects.requireNonNullElse(call.query(parameter), "");
        if (text.indexOf('\0') >= 0) {
            throw new Problem(400, parameter + " must not hold NUL");
        }
        return text;
    }
}
