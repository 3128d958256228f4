package dev.twinbook.finance.payfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.ibm.icu.text.Transliterator;
import dev.twinbook.ledger.command.Sepa;
import dev.twinbook.schemas.event.Step;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes SEPA credit transfers as ISO 20022's pain.001.001.09. */
final class Pain001 {
    private static final String NAMESPACE = "urn:iso:std:iso:20022:tech:xsd:pain.001.001.09";
    private static final String UNKNOWN = "NOTPROVIDED";
    private static final int MAX_NAME = 70;
    private static final int MAX_REMITTANCE = 140;
    private static final Pattern NOT_SEPA = Pattern.compile("[^A-Za-z0-9/?:().,'+-]+");

    /** The second is far slower, and few names need it. */
    private static final List<String> TRANSLITERATIONS = List.of("Latin-ASCII", "Any-Latin; Latin-ASCII");

    private final Map<String, Transliterator> transliterators = new HashMap<>();
    private final XMLStreamWriter xml;
    private int depth;

    private Pain001(XMLStreamWriter xml) {
        this.xml = xml;
    }

    static byte[] write(PaymentFile file, ZoneId zone, Debtor debtor, List<Step> payouts) {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            new Pain001(xml).document(file, zone, debtor, payouts);
            xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return text.toString().getBytes(UTF_8);
    }

    private void document(PaymentFile file, ZoneId zone, Debtor debtor, List<Step> payouts) throws XMLStreamException {
        String count = Integer.toString(payouts.size());
        String sum = euros(payouts.stream().mapToLong(Step::amount).sum());
        xml.writeStartDocument("UTF-8", "1.0");
        open("Document");
        xml.writeDefaultNamespace(NAMESPACE);
        open("CstmrCdtTrfInitn");
        open("GrpHdr");
        leaf(file.id(), "MsgId");
        leaf(file.createdAt().truncatedTo(ChronoUnit.SECONDS).toString(), "CreDtTm");
        leaf(count, "NbOfTxs");
        leaf(sum, "CtrlSum");
        leaf(name(debtor.name()), "InitgPty", "Nm");
        close();
        open("PmtInf");
        leaf(file.id(), "PmtInfId");
        leaf("TRF", "PmtMtd");
        leaf(count, "NbOfTxs");
        leaf(sum, "CtrlSum");
        leaf("SEPA", "PmtTpInf", "SvcLvl", "Cd");
        leaf(LocalDate.ofInstant(file.createdAt(), zone).toString(), "ReqdExctnDt", "Dt");
        leaf(name(debtor.name()), "Dbtr", "Nm");
        leaf(Sepa.compact(debtor.iban()), "DbtrAcct", "Id", "IBAN");
        if (debtor.bic() == null) {
            leaf(UNKNOWN, "DbtrAgt", "FinInstnId", "Othr", "Id");
        } else {
            leaf(Sepa.compact(debtor.bic()), "DbtrAgt", "FinInstnId", "BICFI");
        }
        leaf("SLEV", "ChrgBr");
        for (Step payout : payouts) {
            transfer(payout);
        }
        while (depth > 0) {
            close();
        }
        xml.writeCharacters("\n");
    }

    private void transfer(Step payout) throws XMLStreamException {
        open("CdtTrfTxInf");
        leaf(payout.id(), "PmtId", "EndToEndId");
        open("Amt");
        xml.writeStartElement("InstdAmt");
        xml.writeAttribute("Ccy", payout.currency());
        xml.writeCharacters(euros(payout.amount()));
        xml.writeEndElement();
        close();
        String account = payout.account().substring(0, payout.account().lastIndexOf('@'));
        leaf(name(requireNonNullElse(payout.details().name(), account)), "Cdtr", "Nm");
        leaf(Sepa.compact(requireNonNull(payout.counterparty())), "CdtrAcct", "Id", "IBAN");
        String remittance = sepaText(requireNonNullElse(payout.opening().reference(), ""), MAX_REMITTANCE);
        if (!remittance.isEmpty()) {
            leaf(remittance, "RmtInf", "Ustrd");
        }
        close();
    }

    private String name(String given) {
        String name = sepaText(given, MAX_NAME);
        return name.isEmpty() ? UNKNOWN : name;
    }

    /** In SEPA's Latin characters: Müller & Söhne becomes Muller + Sohne. */
    private String sepaText(String text, int maxLength) {
        String latin = text;
        for (String rules : TRANSLITERATIONS) {
            if (latin.chars().anyMatch(letter -> letter > 0x7f)) {
                latin = transliterators
                        .computeIfAbsent(rules, Transliterator::getInstance)
                        .transliterate(latin);
            }
        }
        String allowed =
                NOT_SEPA.matcher(latin.replace('&', '+')).replaceAll(" ").strip();
        return allowed.substring(0, Math.min(allowed.length(), maxLength)).strip();
    }

    private static String euros(long cents) {
        return BigDecimal.valueOf(cents, 2).toPlainString();
    }

    private void open(String element) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
        depth++;
    }

    private void close() throws XMLStreamException {
        xml.writeEndElement();
        depth--;
    }

    /** A text within nested elements, the outermost first. */
    private void leaf(String text, String... path) throws XMLStreamException {
        for (String element : path) {
            xml.writeStartElement(element);
        }
        xml.writeCharacters(text);
        for (int i = 0; i < path.length; i++) {
            xml.writeEndElement();
        }
    }
}
