package dev.twinbook.finance.statement.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.finance.statement.Section;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementEntry;
import dev.twinbook.finance.table.DateOrder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BankTableTest extends ReadingTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Title\n\nDATE,AMOUNT\r\n20260102,\"1,234.00\"\r\n\r\n20260113,(5.50)\r\nTotal,1228.50",
                "Date;Debit;Credit\n02.01.2026;;1.234\n13.01.2026;5,50;\nTotal;5,50;1.234,00",
                "Date\tAmount\tDr/Cr\n1/2/2026\t$1,234.00\tCR\n1/13/2026\t$5.50\tDR",
                "交易日期,借贷标志,交易金额(元),余额\n2026年1月2日,贷,1234,1234\n2026年1月13日,借,5.5,1228.5",
                "Date, Amount, Type\n2 Jan 2026, \"1,234.00\" , credit\n13-Jan-26, 5.50, debit",
            })
    void spellingsGiveTheSameResult(String table) throws IOException {
        Statement statement = read(table);
        assertThat(amounts(statement)).containsExactly(123400L, -550L);
        assertThat(statement.entries())
                .map(entry -> entry.date().toString())
                .containsExactly("2026-01-02", "2026-01-13");
        assertThat(statement.discrepancies()).isEmpty();
    }

    @Test
    void whatIsAmbiguousOrUnreadableIsRefused() {
        assertRefused("Date,Amount\n01/02/2026,5", "file, line 2", "--date-order");
        assertRefused("Date,Amount\n2026-01-02,1.234", "line 2", "--decimal-mark");
        assertRefused("Date,Amount\n2026-01-02,5\n2026-01-02,12x", "line 3", "'12x'");
        assertRefused("Date,Amount\n2026-01-02,", "line 2", "no amount");
        assertRefused("Date,Amount\n2026-01-02,1,234.00", "line 2", "3 cells");
        assertRefused("Date,Amount\n2026-01-02,5\n2026-02-31,5", "line 3", "2026-02-31");
        assertRefused("Date,Amount\nsoon,much", "line 2", "no row is understood");
        assertRefused("Date,Amount,Memo\n2026-01-02,5,\"open\n2026-01-03,5,x\n", "line 2", "quote");
        assertRefused("When,Much\n2026-01-02,5", "line 1", "--profile");
    }

    @Test
    void runningBalancesShowAMissingRowInEitherOrder() throws IOException {
        Random random = new Random(6);
        for (int round = 0; round < 20; round++) {
            List<String> rows = new ArrayList<>();
            long balance = 1000;
            for (int day = 10; day < 20; day++) {
                long amount = (1 + random.nextInt(999_999)) * (random.nextBoolean() ? 1L : -1L);
                balance += amount;
                rows.add(String.format(
                        Locale.GERMANY,
                        "2026-01-%d;%,.2f;%,.2f",
                        day,
                        BigDecimal.valueOf(amount, 2),
                        BigDecimal.valueOf(balance, 2)));
            }
            if (random.nextBoolean()) {
                Collections.reverse(rows);
            }
            Statement whole = read("Date;Amount;Balance\n" + String.join("\n", rows));
            assertThat(whole.discrepancies()).isEmpty();
            assertThat(whole.sections().get(0))
                    .extracting(Section::opening, Section::closing)
                    .containsExactly(1000L, balance);
            rows.remove(1 + random.nextInt(8));
            assertThat(read("Date;Amount;Balance\n" + String.join("\n", rows)).discrepancies())
                    .isNotEmpty();
        }
    }

    @Test
    void aProfileMapsOtherHeadingsAndTwinsStayTwo() throws IOException {
        StatementProfile profile = new StatementProfile(
                "EUR", "windows-1252", DateOrder.DMY, null, null, null, null, Map.of("date", "Tag", "amount", "Höhe"));
        Statement statement =
                read("Tag;Höhe\n01.02.26;5,00\n01.02.26;5,00".getBytes(StandardCharsets.ISO_8859_1), profile);
        assertThat(amounts(statement)).containsExactly(500L, 500L);
        assertThat(statement.entries().get(0).date()).isEqualTo("2026-02-01");
    }

    @Test
    void aWorkbookHasNumbersForDatesAndAmounts() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(bytes, "test", "1.0")) {
            workbook.newWorksheet("Cover").value(0, 0, "Statement");
            Worksheet sheet = workbook.newWorksheet("Rows");
            sheet.value(1, 1, "Date");
            sheet.value(1, 2, "Amount");
            sheet.value(2, 1, LocalDate.of(2026, 1, 2));
            sheet.value(2, 2, 0.1 + 0.2);
        }
        StatementEntry entry = read(bytes.toByteArray(), USD).entries().get(0);
        assertThat(entry)
                .extracting(StatementEntry::line, StatementEntry::date, StatementEntry::amount)
                .containsExactly(3, LocalDate.of(2026, 1, 2), 30L);
    }

    @Test
    void anArchiveIsHeldToItsChecksumAndToTheSizeLimit() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(packed)) {
            zip.putNextEntry(new ZipEntry("a.csv"));
            zip.write("Date,Amount\n2026-01-02,5".getBytes(StandardCharsets.UTF_8));
        }
        int directory = packed.toString(StandardCharsets.ISO_8859_1).indexOf("PK\1\2");
        Map.of(16, "checksum", 27, "1024 MiB").forEach((field, cause) -> {
            byte[] bytes = packed.toByteArray();
            bytes[directory + field] ^= 0x70;
            assertThatThrownBy(() -> read(bytes, USD)).hasMessageContaining(cause);
        });
    }
}
