package dev.twinbook.ledger.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.ledger.rules.PutDocument;
import dev.twinbook.schemas.command.CommandLimits;
import dev.twinbook.schemas.event.Document;
import java.util.regex.Pattern;

/** The fields of {@code put_document}. */
final class DocumentFields {
    private static final String DEFAULT_TYPE = "text/plain; charset=utf-8";
    private static final String WORD = "[\\w!#$&^.+-]+";

    /** It becomes a header, so nothing else may pass. */
    private static final Pattern MEDIA_TYPE =
            Pattern.compile("%1$s/%1$s( ?; ?%1$s=(%1$s|\"[ !#-\\[\\]-~]*\"))*".formatted(WORD));

    private static final Pattern OTHER_CHARSET = Pattern.compile("(?i); ?charset=(?!\"?utf-?8\"?( ?;|$))");

    private DocumentFields() {}

    static PutDocument read(CommandFields in) throws InvalidException {
        String name = in.clientName("document");
        String content = in.required("content", in.raw("content")).toString();
        byte[] bytes = content.getBytes(UTF_8);
        if (bytes.length > CommandLimits.DOCUMENT_BYTES) {
            throw in.invalid(
                    "content",
                    "must be at most " + CommandLimits.DOCUMENT_BYTES + " bytes in UTF-8, and is " + bytes.length);
        }
        TextChecks.requireStorable("content", content, CommandLimits.DOCUMENT_BYTES);
        String sha256 = in.meant("content", Document.hash(bytes));
        return new PutDocument(name, content, bytes.length, sha256, contentType(in), in.optionalNumber("if_version"));
    }

    private static String contentType(CommandFields in) throws InvalidException {
        Object given = in.raw("content_type");
        if (given == null || given.toString().equals(DEFAULT_TYPE)) {
            return DEFAULT_TYPE;
        }
        String type = in.text("content_type", CommandLimits.ID);
        if (!MEDIA_TYPE.matcher(type).matches()) {
            throw in.invalid("content_type", "must be a media type, such as text/html or application/json");
        }
        if (OTHER_CHARSET.matcher(type).find()) {
            throw in.invalid("content_type", "may name no charset but utf-8, as content is stored and served in that");
        }
        return type;
    }
}
