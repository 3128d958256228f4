package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.Section;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementEntry;
import dev.twinbook.finance.statement.StatementFormat;
import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.CurrencyNames;
import dev.twinbook.finance.table.SourceText;
import java.io.IOException;
import java.io.Reader;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects a statement's sections and what its checks find. */
final class StatementDraft {
    private static final int MAX_ENTRIES = 5_000_000;
    private static final int MAX_FINDINGS = 100;
    private static final int MAX_SHARED_TEXTS = 10_000;

    private final CurrencyNames currencies;
    private final List<SectionDraft> sections = new ArrayList<>();
    private final Map<List<String>, SectionDraft> latest = new HashMap<>();
    private final Map<String, String> sharedTexts = new HashMap<>();
    private final List<String> discrepancies = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final HeapBudget memory = new HeapBudget(Runtime.getRuntime().maxMemory());
    private StatementFormat format;
    private @Nullable Charset charset;
    private int entries;

    StatementDraft(StatementFormat format, CurrencyNames currencies) {
        this.format = format;
        this.currencies = currencies;
    }

    /** For a reader of several formats, once it knows which this is. */
    void format(StatementFormat found) {
        format = found;
    }

    /** Opens a format that is ASCII by its standard, and that banks write in UTF-8 or in a code page. */
    Reader open(SourceText text, Charset codePage) throws IOException {
        SourceText decoded = text.utf8Or(codePage);
        charset = decoded.charset();
        if (!charset.equals(text.charset())) {
            note(0, "it is not UTF-8, and is read as " + charset + "; if letters look wrong, give its --encoding");
        }
        return decoded.open();
    }

    SectionDraft newSection(String account, String currency) {
        memory.addSection(account);
        SectionDraft section = new SectionDraft(account, currency);
        sections.add(section);
        latest.put(List.of(account, currency), section);
        return section;
    }

    /** The account's latest section in that currency, begun if there is none. */
    SectionDraft section(String account, String currency) {
        SectionDraft section = latest.get(List.of(account, currency));
        return section != null ? section : newSection(account, currency);
    }

    List<SectionDraft> sections() {
        return sections;
    }

    int entries() {
        return entries;
    }

    void add(SectionDraft section, EntryDraft entry) {
        if (++entries > MAX_ENTRIES) {
            throw new BadFileException(entry.line, "it has more than the limit of " + MAX_ENTRIES + " entries");
        }
        if (charset != null && entry.hasText(SourceText.UNDECODABLE)) {
            throw new BadFileException(
                    entry.line, "the text is not " + charset + "; give the file's --encoding, such as IBM850");
        }
        entry.description = shared(entry.description, entry.line);
        entry.payout = shared(entry.payout, entry.line);
        StatementEntry built = entry.build(section.account, section.currency);
        memory.addEntry(built);
        section.entries.add(built);
    }

    /** Descriptions repeat a great deal, and would otherwise be a quarter of a large statement's memory. */
    private String shared(String text, int line) {
        if (sharedTexts.size() >= MAX_SHARED_TEXTS) {
            sharedTexts.clear();
        }
        String known = sharedTexts.putIfAbsent(text, text);
        if (known != null) {
            return known;
        }
        memory.addText(line, text);
        return text;
    }

    void checkCount(int line, String what, long stated, long found) {
        if (stated != found) {
            discrepancy(line, what + " is given as " + stated + ", but the entries number " + found);
        }
    }

    void checkSum(int line, String what, long stated, BigInteger found, String currency) {
        if (!found.equals(BigInteger.valueOf(stated))) {
            discrepancy(
                    line,
                    what + " is given as " + currencies.show(BigInteger.valueOf(stated), currency)
                            + ", but the entries make it " + currencies.show(found, currency));
        }
    }

    void discrepancy(int line, String what) {
        record(discrepancies, line, what);
    }

    void note(int line, String what) {
        record(notes, line, what);
    }

    private static void record(List<String> findings, int line, String what) {
        if (findings.size() < MAX_FINDINGS) {
            findings.add(line > 0 ? "line " + line + ": " + what : what);
        } else if (findings.size() == MAX_FINDINGS) {
            findings.add("there are more, which are not listed");
        }
    }

    Statement build() {
        List<Section> built = new ArrayList<>();
        Map<List<String>, Long> closings = new HashMap<>();
        for (SectionDraft draft : sections) {
            Section section = draft.build();
            built.add(section);
            if (draft.opening != null && draft.closing != null) {
                BigInteger reached = section.movement().add(BigInteger.valueOf(draft.opening));
                checkSum(draft.closingLine, "the closing balance", draft.closing, reached, draft.currency);
                Long before = closings.put(List.of(draft.account, draft.currency), draft.closing);
                if (before != null && !before.equals(draft.opening)) {
                    note(draft.closingLine, "this statement does not open with the balance that closed the one before");
                }
            }
        }
        return new Statement(format, List.copyOf(built), List.copyOf(discrepancies), List.copyOf(notes));
    }
}
