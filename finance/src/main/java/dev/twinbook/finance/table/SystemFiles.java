package dev.twinbook.finance.table;

import java.util.regex.Pattern;

/** Files and folders that programs leave beside people's own: hidden ones, locks, and downloads under way. */
public final class SystemFiles {
    private static final Pattern NAMES = Pattern.compile(
            "\\..*|~\\$.*|__MACOSX|Thumbs\\.db|desktop\\.ini|Icon\\r|\\$RECYCLE\\.BIN|System Volume Information"
                    + "|lost\\+found|@eaDir|.*:Zone\\.Identifier|.*\\.(part|partial|filepart|crdownload)",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    private SystemFiles() {}

    /** @param name without its folder */
    public static boolean includes(String name) {
        return NAMES.matcher(name).matches();
    }
}
