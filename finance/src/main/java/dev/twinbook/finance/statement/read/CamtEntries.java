package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.EntryKind;
import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.CurrencyNames;
import dev.twinbook.finance.table.DateAndTime;
import dev.twinbook.finance.table.Dates;
import dev.twinbook.finance.table.MinorUnits;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes entries of camt {@code Ntry} elements. */
final class CamtEntries {
    private static final List<String> REFERENCES = List.of("InstrId", "TxId", "PmtInfId", "MsgId", "UETR", "ChqNb");

    private final CurrencyNames currencies;
    private final Dates dates = new Dates(null);

    CamtEntries(CurrencyNames currencies) {
        this.currencies = currencies;
    }

    EntryDraft read(XmlElement ntry, String currency) {
        XmlElement date = ntry.at("BookgDt").or(ntry.at("ValDt"));
        if (!date.exists()) {
            throw new BadFileException(ntry.line(), "the entry has no booking date and no value date");
        }
        DateAndTime booked = moment(date);
        EntryDraft entry = new EntryDraft(ntry.line(), booked);
        // A reversal's indicator already says which way the money went.
        entry.amount = signed(ntry, currency);
        entry.theirId(ntry.at("AcctSvcrRef").text());
        List<XmlElement> transactions = new ArrayList<>();
        ntry.all("NtryDtls").forEach(group -> transactions.addAll(group.all("TxDtls")));
        entry.kind =
                CamtKinds.of(ntry, transactions.size() == 1 ? transactions.get(0) : XmlElement.MISSING, entry.amount);
        if (transactions.size() == 1) {
            identify(transactions.get(0), entry);
        }
        for (XmlElement group : ntry.all("NtryDtls")) {
            entry.reference(group.at("Btch", "PmtInfId").text());
            entry.reference(group.at("Btch", "MsgId").text());
        }
        // Many banks only number a file's entries here, so it is no further id.
        if (!entry.hasTheirId()) {
            entry.theirId(ntry.at("NtryRef").text());
        }
        entry.settleReference();
        entry.reference(ntry.at("NtryRef").text());
        entry.describe(ntry.at("AddtlNtryInf").text());
        List<EntryDraft> details = details(ntry, transactions, entry, booked, currency);
        entry.details = details.size() > 1 ? details : List.of();
        nameBatch(ntry, entry);
        for (EntryDraft detail : entry.details) {
            detail.batchId(ntry.at("AcctSvcrRef").text());
        }
        return entry;
    }

    private static void nameBatch(XmlElement ntry, EntryDraft entry) {
        // A statement's entry names here the camt.054 message that details it.
        entry.batchId(ntry.at("AddtlInfInd", "MsgId").text());
        for (XmlElement group : ntry.all("NtryDtls")) {
            entry.batchId(group.at("Btch", "PmtInfId").text());
            entry.batchId(group.at("Btch", "MsgId").text());
        }
    }

    private static void identify(XmlElement transaction, EntryDraft entry) {
        XmlElement references = transaction.at("Refs");
        entry.reference(references.at("EndToEndId").text());
        for (XmlElement structured : transaction.at("RmtInf").all("Strd")) {
            entry.reference(structured.at("CdtrRefInf", "Ref").text());
            entry.reference(structured.at("RfrdDocInf", "Nb").text());
        }
        REFERENCES.forEach(name -> entry.reference(references.at(name).text()));
        entry.theirId(references.at("AcctSvcrRef").text());
        entry.describe(transaction.at("RmtInf").all("Ustrd").stream()
                .map(XmlElement::text)
                .collect(Collectors.joining(" ")));
        entry.describe(transaction.at("AddtlTxInf").text());
        XmlElement party = transaction.at("RltdPties", entry.amount < 0 ? "Cdtr" : "Dbtr");
        entry.describe(party.at("Nm").or(party.at("Pty", "Nm")).text());
    }

    /** The transactions, with the charges where those explain the rest; none unless they add up to the entry. */
    private List<EntryDraft> details(
            XmlElement ntry, List<XmlElement> transactions, EntryDraft whole, DateAndTime booked, String currency) {
        List<EntryDraft> details = new ArrayList<>();
        BigInteger rest = BigInteger.valueOf(whole.amount);
        BigInteger charges = BigInteger.ZERO;
        for (XmlElement transaction : transactions) {
            XmlElement amount = amountIn(transaction, currency);
            if (!amount.exists()) {
                return List.of();
            }
            EntryDraft detail = new EntryDraft(transaction.line(), booked);
            detail.amount = unsigned(amount, currency)
                    * sign(transaction.at("CdtDbtInd").or(ntry.at("CdtDbtInd")), ntry);
            detail.kind = CamtKinds.of(ntry, transaction, detail.amount);
            identify(transaction, detail);
            details.add(detail);
            rest = rest.subtract(BigInteger.valueOf(detail.amount));
            charges = charges.add(charges(transaction, currency));
        }
        if (rest.signum() == 0 || details.isEmpty()) {
            return details;
        }
        if (rest.bitLength() >= Long.SIZE
                || !(rest.negate().equals(charges) || rest.negate().equals(charges(ntry, currency)))) {
            return List.of();
        }
        EntryDraft charge = new EntryDraft(ntry.line(), booked);
        charge.amount = rest.longValueExact();
        charge.kind = EntryKind.FEE;
        details.add(charge);
        return details;
    }

    private static XmlElement amountIn(XmlElement transaction, String currency) {
        XmlElement more = transaction.at("AmtDtls");
        return Stream.of(transaction.at("Amt"), more.at("TxAmt", "Amt"), more.at("InstdAmt", "Amt"))
                .filter(amount -> amount.currency().equalsIgnoreCase(currency))
                .findFirst()
                .orElse(XmlElement.MISSING);
    }

    /** Version 02 repeats {@code Chrgs}; later ones list {@code Rcrd} inside it. */
    private BigInteger charges(XmlElement holder, String currency) {
        BigInteger sum = BigInteger.ZERO;
        for (XmlElement group : holder.all("Chrgs")) {
            for (XmlElement charge : group.at("Rcrd").exists() ? group.all("Rcrd") : List.of(group)) {
                XmlElement amount = charge.at("Amt").or(charge.at("TtlChrgsAndTaxAmt"));
                if (amount.currency().equalsIgnoreCase(currency)) {
                    sum = sum.add(BigInteger.valueOf(unsigned(amount, currency)));
                }
            }
        }
        return sum;
    }

    /** The amount of an entry or a balance. */
    long signed(XmlElement holder, String currency) {
        if (!holder.at("Amt").exists()) {
            throw new BadFileException(holder.line(), holder.name() + " has no amount");
        }
        return unsigned(holder.at("Amt"), currency) * sign(holder.at("CdtDbtInd"), holder);
    }

    private long unsigned(XmlElement amount, String currency) {
        String number = amount.text().startsWith("+") ? amount.text().substring(1) : amount.text();
        if (number.indexOf(',') >= 0) {
            throw MinorUnits.unreadable(number, amount.line());
        }
        return MinorUnits.of(number, currencies.scale(currency), amount.text(), amount.line());
    }

    private static int sign(XmlElement indicator, XmlElement holder) {
        return switch (indicator.text().toUpperCase(Locale.ROOT)) {
            case "CRDT" -> 1;
            case "DBIT" -> -1;
            default ->
                throw new BadFileException(
                        indicator.or(holder).line(),
                        "CdtDbtInd is " + BadFileException.quote(indicator.text()) + ", not CRDT or DBIT");
        };
    }

    DateAndTime moment(XmlElement date) {
        DateAndTime moment = dates.read(date.value(), date.line());
        dates.requireSettled();
        return moment;
    }
}
