package dev.twinbook.finance.statement.read;

import com.fasterxml.aalto.UncheckedStreamException;
import com.fasterxml.aalto.stax.InputFactoryImpl;
import dev.twinbook.finance.statement.Section;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementFormat;
import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.CurrencyNames;
import dev.twinbook.finance.table.DateAndTime;
import dev.twinbook.finance.table.MinorUnits;
import dev.twinbook.finance.table.SourceText;
import java.io.IOException;
import java.io.InputStreamReader;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads ISO 20022 camt.052, camt.053 and camt.054 one entry at a time. Versions differ only in details, so namespaces are ignored. */
final class CamtReader {
    private static final Pattern TELLTALE = Pattern.compile("\\s*+<(\\?xml|!--|!DOCTYPE|([\\w.-]+:)?Document)");
    private static final Map<String, StatementFormat> FORMATS = Map.of(
            "Rpt", StatementFormat.CAMT_052, "Stmt", StatementFormat.CAMT_053, "Ntfctn", StatementFormat.CAMT_054);
    private static final Set<String> NOT_BOOKED = Set.of("PDNG", "INFO", "FUTR");

    private final SourceText text;
    private final CurrencyNames currencies;
    private final StatementDraft statement;
    private final CamtEntries entries;
    private StatementFormat format = StatementFormat.CAMT_053;
    private String messageId = "";

    CamtReader(SourceText text, CurrencyNames currencies) {
        this.text = text;
        this.currencies = currencies;
        this.statement = new StatementDraft(StatementFormat.CAMT_053, currencies);
        this.entries = new CamtEntries(currencies);
    }

    static boolean recognises(String head) {
        return TELLTALE.matcher(head).lookingAt()
                || (head.stripLeading().startsWith("<") && head.contains("BkToCstmr"));
    }

    Statement read() throws IOException {
        XMLInputFactory factory = new InputFactoryImpl();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        try (EntryBound bytes = new EntryBound(text.bytes())) {
            readDocument(
                    text.named() && !text.charset().equals(StandardCharsets.UTF_8)
                            ? factory.createXMLStreamReader(
                                    new InputStreamReader(bytes, text.charset().newDecoder()))
                            : factory.createXMLStreamReader(bytes),
                    bytes);
        } catch (XMLStreamException e) {
            throw malformed(e);
        } catch (UncheckedStreamException e) {
            throw malformed((XMLStreamException) Objects.requireNonNull(e.getCause()));
        }
        if (statement.sections().isEmpty()) {
            throw new BadFileException(
                    1, "it is XML, but has no camt.052, camt.053 or camt.054 statement (Rpt, Stmt or Ntfctn)");
        }
        return statement.build();
    }

    private static BadFileException malformed(XMLStreamException e) {
        String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
        return new BadFileException(
                e.getLocation() == null ? 0 : e.getLocation().getLineNumber(),
                "the XML is malformed: " + cause + (cause.contains("UTF-8") ? "; see --encoding" : ""));
    }

    private void readDocument(XMLStreamReader xml, EntryBound bound) throws XMLStreamException {
        while (xml.hasNext()) {
            if (xml.next() == XMLStreamConstants.DTD) {
                throw new BadFileException(
                        xml.getLocation().getLineNumber(), "a DOCTYPE and XML entities are not allowed");
            }
            String name = xml.isStartElement() ? xml.getLocalName() : "";
            StatementFormat found = FORMATS.get(name);
            if (found != null) {
                format = found;
                statement.format(found);
                readStatement(xml, bound);
            } else if (name.equals("GrpHdr")) {
                messageId = XmlElement.read(xml, bound).at("MsgId").text();
            }
        }
    }

    private void readStatement(XMLStreamReader xml, EntryBound bound) throws XMLStreamException {
        XmlElement header =
                new XmlElement(xml.getLocalName(), xml.getLocation().getLineNumber(), "", "", new ArrayList<>());
        Map<String, SectionDraft> sections = new LinkedHashMap<>();
        XmlElement leftOut = XmlElement.MISSING;
        while (xml.next() != XMLStreamConstants.END_ELEMENT) {
            if (!xml.isStartElement()) {
                continue;
            }
            XmlElement part = XmlElement.read(xml, bound);
            String status = part.at("Sts").value().toUpperCase(Locale.ROOT);
            if (!part.name().equals("Ntry")) {
                header.children().add(part);
                bound.headerPartEnded();
                continue;
            }
            bound.entryEnded();
            if (NOT_BOOKED.contains(status)) {
                statement.note(part.line(), "an entry with the status " + status + " is not booked, and is left out");
                leftOut = part;
            } else {
                String currency = currency(part.at("Amt"), header);
                statement.add(section(sections, header, currency), entry(part, currency));
            }
        }
        bound.statementEnded();
        finish(header, sections, leftOut);
    }

    private EntryDraft entry(XmlElement ntry, String currency) {
        EntryDraft entry = entries.read(ntry, currency);
        if (format == StatementFormat.CAMT_054) {
            entry.batchId(messageId);
            entry.batchId(ntry.at("NtryDtls", "TxDtls", "Refs", "PmtInfId").text());
        }
        return entry;
    }

    private String currency(XmlElement amount, XmlElement header) {
        String name = amount.currency().isEmpty() ? header.at("Acct", "Ccy").text() : amount.currency();
        return currencies.codeOrGiven(name, amount.or(header).line());
    }

    private SectionDraft section(Map<String, SectionDraft> sections, XmlElement header, String currency) {
        return sections.computeIfAbsent(currency, code -> {
            SectionDraft section = statement.newSection(header.at("Acct", "Id").value(), code);
            section.interim = format != StatementFormat.CAMT_053;
            section.number = SectionDraft.numberIn(
                    header.at("ElctrncSeqNb").or(header.at("LglSeqNb")).text());
            return section;
        });
    }

    /** @param leftOut an entry that is not booked, if there is one */
    private void finish(XmlElement header, Map<String, SectionDraft> sections, XmlElement leftOut) {
        XmlElement opening = balance(header, "OPBD").or(balance(header, "PRCD"));
        XmlElement closing = balance(header, "CLBD");
        // The pages of a long statement open and close with interim balances.
        List<XmlElement> interim = balances(header, "ITBD");
        if (!opening.exists() && interim.size() > (closing.exists() ? 0 : 1)) {
            opening = interim.get(0);
        }
        if (!closing.exists() && !interim.isEmpty()) {
            closing = interim.get(interim.size() - 1);
        }
        boolean named = opening.or(closing).exists() || sections.isEmpty();
        String currency = named
                ? currency(opening.or(closing).or(leftOut).at("Amt"), header)
                : sections.keySet().iterator().next();
        SectionDraft main = section(sections, header, currency);
        if (opening.exists()) {
            main.opening = entries.signed(opening, currency);
        }
        if (closing.exists() && !currency(closing.at("Amt"), header).equals(currency)) {
            statement.discrepancy(closing.line(), "it opens in " + currency + " but closes in another currency");
        } else if (closing.exists()) {
            main.closing = entries.signed(closing, currency);
            main.closingLine = closing.line();
        }
        setPeriod(main, header.at("FrToDt"), closing.at("Dt"));
        if (!leftOut.exists() && sections.size() == 1) {
            checkSummary(header.at("TxsSummry"), main.build());
        }
    }

    private void setPeriod(SectionDraft section, XmlElement period, XmlElement closingDate) {
        if (period.at("FrDtTm").exists()) {
            section.from = entries.moment(period.at("FrDtTm")).date();
        }
        if (closingDate.exists()) {
            section.to = entries.moment(closingDate).date();
        }
        if (period.at("ToDtTm").exists()) {
            DateAndTime end = entries.moment(period.at("ToDtTm"));
            section.to = end.date().equals(section.to) ? end.date() : end.lastDay(section.from);
        }
    }

    private static XmlElement balance(XmlElement header, String code) {
        return balances(header, code).stream().findFirst().orElse(XmlElement.MISSING);
    }

    private static List<XmlElement> balances(XmlElement header, String code) {
        return header.all("Bal").stream()
                .filter(balance -> balance.at("Tp").value().equalsIgnoreCase(code))
                .toList();
    }

    private void checkSummary(XmlElement summary, Section section) {
        if (!summary.exists()) {
            return;
        }
        long credits =
                section.entries().stream().filter(entry -> entry.amount() > 0).count();
        long debits =
                section.entries().stream().filter(entry -> entry.amount() < 0).count();
        long zeros = section.entries().size() - credits - debits;
        XmlElement all = summary.at("TtlNtries");
        checkCount(all, section.entries().size(), 0);
        checkCount(summary.at("TtlCdtNtries"), credits, zeros);
        checkCount(summary.at("TtlDbtNtries"), debits, zeros);
        checkSum(summary.at("TtlCdtNtries", "Sum"), "the sum of credits", section.moneyIn(), section);
        checkSum(summary.at("TtlDbtNtries", "Sum"), "the sum of debits", section.moneyOut(), section);
        checkSum(all.at("Sum"), "the sum of all entries", section.moneyIn().add(section.moneyOut()), section);
        XmlElement net = all.at("TtlNetNtryAmt").or(all.at("TtlNetNtry", "Amt"));
        checkSum(net, "the net amount", section.movement().abs(), section);
    }

    /** @param zeros entries of no amount, which a bank may count on either side */
    private void checkCount(XmlElement total, long found, long zeros) {
        XmlElement count = total.at("NbOfNtries");
        if (count.exists()) {
            long stated = MinorUnits.of(count.text(), 0, count.text(), count.line());
            if (stated < found || stated > found + zeros) {
                statement.checkCount(count.line(), total.name() + "/NbOfNtries", stated, found);
            }
        }
    }

    private void checkSum(XmlElement sum, String what, BigInteger found, Section section) {
        if (sum.exists()) {
            long stated = MinorUnits.of(
                    sum.text().replaceFirst("^[-+]", ""), currencies.scale(section.currency()), sum.text(), sum.line());
            statement.checkSum(sum.line(), what, stated, found, section.currency());
        }
    }
}
