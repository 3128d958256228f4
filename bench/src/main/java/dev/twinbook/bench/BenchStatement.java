package dev.twinbook.bench;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** A statement of one day's payments in each format, with the totals that the format has. */
enum BenchStatement {
    CSV("date,reference,description,amount,currency\n", "{iso},{ref},Customer payment,{amount},USD\n", ""),
    CAMT_052(camtStart("BkToCstmrAcctRpt", "Rpt"), camtEntry(), "</Rpt></BkToCstmrAcctRpt></Document>\n"),
    CAMT_053(camtStart("BkToCstmrStmt", "Stmt"), camtEntry(), "</Stmt></BkToCstmrStmt></Document>\n"),
    CAMT_054(
            camtStart("BkToCstmrDbtCdtNtfctn", "Ntfctn"),
            camtEntry(),
            "</Ntfctn></BkToCstmrDbtCdtNtfctn></Document>\n"),
    MT940(":20:S\n:25:A1\n:28C:1\n:60F:C{yymmdd}USD0,\n", swiftEntry(), ":62F:C{yymmdd}USD{comma}\n-\n"),
    MT942(":20:S\n:25:A1\n:28C:1\n:34F:USD0,\n", swiftEntry(), ":90C:{n}USD{comma}\n-\n"),
    BAI2(
            "01,BANK,US,{yymmdd},0600,1,,,2/\n02,US,BANK,1,{yymmdd},,USD,2/\n03,A1,USD/\n",
            "16,142,{cents},Z,B{n},{ref},Customer payment/\n",
            "49,{cents},{n+2}/\n98,{cents},1,{n+4}/\n99,{cents},1,{n+6}/\n"),
    OFX(
            "OFXHEADER:100\n\n<OFX><STMTRS><CURDEF>USD<BANKACCTFROM><ACCTID>A1</BANKACCTFROM><BANKTRANLIST>\n",
            "<STMTTRN><TRNTYPE>CREDIT<DTPOSTED>20{yymmdd}<TRNAMT>{amount}<FITID>B{n}<REFNUM>{ref}"
                    + "<NAME>Customer payment</STMTTRN>\n",
            "</BANKTRANLIST></STMTRS></OFX>\n"),
    ADYEN(
            "Merchant Account,Psp Reference,Merchant Reference,Creation Date,TimeZone,Type,Modification Reference,"
                    + "Gross Currency,Gross Debit (GC),Gross Credit (GC),Net Currency,Net Debit (NC),Net Credit (NC),"
                    + "Commission (NC),Batch Number\n",
            "A1,P{n},{ref},{iso} 12:00:00,UTC,Settled,M{n},USD,,{amount},USD,,{amount},,1\n",
            ""),
    PAYPAL(
            "SH,{iso} 00:00:00 +0000,{iso} 23:59:59 +0000,A1\nCH,Transaction ID,Invoice ID,Transaction Event Code,"
                    + "Transaction Completion Date,Transaction Debit or Credit,Gross Transaction Amount,"
                    + "Gross Transaction Currency\n",
            "SB,B{n},{ref},T0006,{iso} 12:00:00 +0000,CR,{cents},USD\n",
            "SF,USD,{cents},0,0,0\nSC,{n}\n");

    private static final Pattern FIELD = Pattern.compile("\\{([^}]+)}");

    /** In a line, the amounts and n are its own. At the start and the end, they are the sum and the count. */
    private final String start;

    private final String line;
    private final String end;

    BenchStatement(String start, String line, String end) {
        this.start = start;
        this.line = line;
        this.end = end;
    }

    private static String camtStart(String message, String statement) {
        return "<Document><" + message + "><" + statement + "><Acct><Id><IBAN>A1</IBAN></Id></Acct><TxsSummry>"
                + "<TtlNtries><NbOfNtries>{n}</NbOfNtries><Sum>{amount}</Sum></TtlNtries></TxsSummry>\n";
    }

    private static String camtEntry() {
        return "<Ntry><Amt Ccy=\"USD\">{amount}</Amt><CdtDbtInd>CRDT</CdtDbtInd><Sts>BOOK</Sts>"
                + "<BookgDt><Dt>{iso}</Dt></BookgDt><AcctSvcrRef>B{n}</AcctSvcrRef><NtryDtls><TxDtls>"
                + "<Refs><EndToEndId>{ref}</EndToEndId></Refs><RmtInf><Ustrd>Customer payment</Ustrd></RmtInf>"
                + "</TxDtls></NtryDtls></Ntry>\n";
    }

    private static String swiftEntry() {
        return ":61:{yymmdd}C{comma}NTRF{ref}//B{n}\n:86:Customer payment\n";
    }

    static long cents(long n) {
        return 100 + n * 7919 % 50_000;
    }

    static String reference(long n) {
        return "ORDER-" + (2_026_000_000_000L + n);
    }

    /** The last payment comes first. */
    void write(Path file, long lines, LocalDate day) throws IOException {
        Map<String, String> dates =
                Map.of("iso", day.toString(), "yymmdd", day.format(DateTimeFormatter.ofPattern("yyMMdd")));
        long sum = LongStream.range(0, lines).map(BenchStatement::cents).sum();
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(filled(start, dates, lines, sum));
            for (long n = lines - 1; n >= 0; n--) {
                out.write(filled(line, dates, n, cents(n)));
            }
            out.write(filled(end, dates, lines, sum));
        }
    }

    private static String filled(String template, Map<String, String> dates, long n, long cents) {
        Function<String, String> value = name -> switch (name) {
            case "ref" -> reference(n);
            case "cents" -> Long.toString(cents);
            case "amount" -> BigDecimal.valueOf(cents, 2).toString();
            case "comma" -> BigDecimal.valueOf(cents, 2).toString().replace('.', ',');
            case "n" -> Long.toString(n);
            case "n+2", "n+4", "n+6" -> Long.toString(n + Integer.parseInt(name.substring(2)));
            default -> Objects.requireNonNull(dates.get(name), name);
        };
        return FIELD.matcher(template).replaceAll(field -> value.apply(field.group(1)));
    }
}
