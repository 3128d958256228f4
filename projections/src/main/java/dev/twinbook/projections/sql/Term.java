package dev.twinbook.projections.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import net.jpountz.xxhash.XXHash64;
import net.jpountz.xxhash.XXHashFactory;
import org.jspecify.annotations.Nullable;

/** A field and its value, as the query index finds them. A hash only narrows a search, so each hit is checked. */
public record Term(String field, String value) {
    public static final String REFERENCE = "reference";
    /** What the field of a metadata key starts with. */
    public static final String METADATA = "metadata.";
    /** Stands for the reference and every metadata key. It is never stored. */
    public static final String ANY_TEXT = "text";

    /** It is never stored, since the order's events lead to its blocks. */
    public static final String ORDER = "order";

    public static final String ACTOR = "actor";
    public static final String TYPE = "type";
    public static final String REVERSES = "reverses";
    /** Only for an id that the Set's writer does not remember. */
    public static final String ID = "id";

    private static final XXHash64 HASH = XXHashFactory.fastestJavaInstance().hash64();

    /** The terms of the text that a client gave. */
    public static List<Term> ofText(@Nullable String reference, @Nullable Map<String, String> metadata) {
        List<Term> terms = new ArrayList<>();
        if (reference != null) {
            terms.add(new Term(REFERENCE, reference));
        }
        if (metadata != null) {
            metadata.forEach((key, value) -> terms.add(new Term(METADATA + key, value)));
        }
        return terms;
    }

    /** A text has one hash in every field and letter case, so one index serves both the filters and the search. */
    public long hash() {
        boolean isText = field.equals(REFERENCE) || field.equals(ANY_TEXT) || field.startsWith(METADATA);
        byte[] bytes = (isText ? ":" + withoutCase(value) : field + ":" + value).getBytes(UTF_8);
        return HASH.hash(bytes, 0, bytes.length, 0);
    }

    /** Whether a reference or metadata holds this term. Only {@link #ANY_TEXT} ignores the letter case. */
    public boolean isIn(@Nullable String reference, @Nullable Map<String, String> metadata) {
        List<Term> terms = ofText(reference, metadata);
        if (!field.equals(ANY_TEXT)) {
            return terms.contains(this);
        }
        String wanted = withoutCase(value);
        return terms.stream().anyMatch(term -> withoutCase(term.value).equals(wanted));
    }

    /** Going by way of the upper case makes STRASSE equal Straße. PostgreSQL's lower() depends on its locale. */
    private static String withoutCase(String text) {
        return text.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    }
}
