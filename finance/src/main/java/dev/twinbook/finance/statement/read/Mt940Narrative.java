package dev.twinbook.finance.statement.read;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds references in an entry's :86: text: free, in German ?20 subfields, or between Dutch /EREF/ codes. */
final class Mt940Narrative {
    private static final int WRAPS_AT = 61;
    private static final Pattern POINTER = Pattern.compile("(EREF|KREF|MREF|PREF|MARF)\\+?");
    private static final Pattern STRUCTURED = Pattern.compile("\\d{3}\\?\\d\\d|/[A-Z]{3,4}/");
    private static final Pattern PURPOSE_SUBFIELD = Pattern.compile("\\?(2\\d|6[0-3])");
    private static final Pattern SUBFIELD = Pattern.compile("\\?\\d\\d");
    private static final Pattern REFERENCE = Pattern.compile(
            "/(?:EREF|KREF|PREF)/(.{1,70}?)(?=/[A-Z]{3,4}/|/*$)"
                    + "|(?:EREF|KREF)\\+(.{1,70}?)(?=(?:[EKM]REF|CRED|DEBT|SVWZ|ABW[AE]|[CO]OAM|OAMT|IBAN|BIC|PURP)\\+|\\?\\d\\d| |$)");

    private Mt940Narrative() {}

    /** Whether a customer reference only says where in the text the real one is. */
    static boolean isPointer(String reference) {
        return reference.length() <= 5 && POINTER.matcher(reference).matches();
    }

    static void apply(List<String> lines, EntryDraft entry) {
        if (lines.isEmpty()) {
            return;
        }
        boolean structured = STRUCTURED.matcher(lines.get(0)).lookingAt();
        StringBuilder joined = new StringBuilder();
        for (String line : lines) {
            joined.append(structured || line.length() >= WRAPS_AT ? line : line.stripTrailing() + " ");
        }
        String text = joined.toString().strip();
        boolean subfields = structured && text.charAt(0) != '/';
        if (text.contains("REF")) {
            Matcher found =
                    REFERENCE.matcher(subfields ? PURPOSE_SUBFIELD.matcher(text).replaceAll("") : text);
            while (found.find()) {
                entry.reference(Objects.requireNonNullElse(found.group(1), found.group(2))
                        .strip());
            }
        }
        if (subfields) {
            text = PURPOSE_SUBFIELD
                    .matcher(text.substring(3).replace("?20", " "))
                    .replaceAll("");
            text = SUBFIELD.matcher(text).replaceAll(" ").strip();
        }
        String supplement = entry.description;
        entry.description = text;
        entry.describe(supplement);
    }
}
