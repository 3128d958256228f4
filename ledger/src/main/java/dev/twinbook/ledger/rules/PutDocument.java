package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.Document;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.reply.Reason;
import org.jspecify.annotations.Nullable;

/**
 * Stores the next version of a document. Its size and hash come ready, so that the writer need not work them out.
 *
 * @param ifVersion the version that it must have now, 0 for none; null for any
 */
public record PutDocument(
        String document,
        String content,
        long size,
        String sha256,
        String contentType,
        @Nullable Long ifVersion) implements Action {
    @Override
    public EventType decide(EventDraft draft) throws Refusal {
        draft.authorizer.actFor(document);
        Document current = draft.state.get(StateTable.DOCUMENTS, document);
        long version = current == null ? 0 : current.version();
        if (ifVersion != null && ifVersion != version) {
            throw new Refusal(Reason.VERSION_CONFLICT, document + " is at version " + version);
        }
        draft.document = new Document(
                document, version + 1, contentType, size, sha256, draft.context.seq(), draft.context.time(), content);
        return EventType.DOCUMENT_STORED;
    }
}
