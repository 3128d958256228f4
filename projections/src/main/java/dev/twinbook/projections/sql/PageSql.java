package dev.twinbook.projections.sql;

import dev.twinbook.schemas.event.TextLength;

/** The query for a page that ends at its limit, or earlier if its rows have much text. */
public final class PageSql {
    /** The column that tells whether another row follows, on this page or the next. */
    public static final String FOLLOWED = "followed";

    private static final String PAGE = """
            select * from (
              select *, lead(true, 1, false) over run as followed, sum(octet_length(%5$s)) over run as earlier
              from (%1$s %2$s limit %3$s + 1) page
              window run as (%2$s rows between unbounded preceding and 1 preceding)) page
            where coalesce(earlier, 0) < %4$s %2$s limit %3$s""";

    private PageSql() {}

    /** @param order the {@code order by} clause */
    public static String of(String select, String order, int limit) {
        return of(select, order, limit, "metadata::text");
    }

    /** @param text an expression for the text of a row that counts towards the page's size */
    static String of(String select, String order, int limit, String text) {
        return PAGE.formatted(select, order, limit, TextLength.OF_A_PAGE, text);
    }
}
