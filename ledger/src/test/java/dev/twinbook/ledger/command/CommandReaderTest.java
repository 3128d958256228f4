package dev.twinbook.ledger.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.ledger.Commands;
import dev.twinbook.ledger.rules.Accounts;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.schemas.event.Digest;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandReaderTest {
    private static final String PAY = "'id':'K','type':'transfer','from':'a','to':'b','currency':'USD'";
    private static final String ORDER =
            "'id':'K','type':'create_order','order':'o','payee':'b','amount':5,'currency':'USD'";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0",
                "-1",
                "-0",
                "1.0",
                "1e3",
                "9223372036854775808",
                "'1.5'",
                "' 1'",
                "'+1'",
                "''",
                "'١'",
                "true",
                "[1]",
                "null"
            })
    void anAmountIsAWholeNumberAboveZero(String amount) {
        assertInvalid("amount", "{" + PAY + ",'amount':" + amount + "}");
    }

    @Test
    void theFaultyFieldIsNamed() {
        assertInvalid("command", "7");
        assertInvalid("id", "{'type':'transfer'}");
        assertInvalid("id", "{'id':'sys.1','type':'transfer'}");
        assertInvalid("id", "{'id':'" + "x".repeat(257) + "','type':'transfer'}");
        assertInvalid("type", "{'id':'K','type':'mint'}");
        assertInvalid("colour", "{" + PAY + ",'amount':1,'colour':{'a':[1]}}");
        assertInvalid("amount", "{" + PAY + ",'amount':1,'amount':1}");
        assertInvalid("fee", "{" + PAY + ",'amount':1,'fee':1}");
        assertInvalid("to", "{" + PAY.replace("'b'", "'a@local'") + ",'amount':1}");
        assertInvalid("currency", "{" + PAY.replace("USD", "usd") + ",'amount':1}");
        assertInvalid("legs[0].to", "{'id':'K','type':'transfer','legs':[{'from':'a','amount':1,'currency':'USD'}]}");
        assertInvalid("legs", "{'id':'K','type':'transfer','legs':[]}");
        String leg = "{'from':'a','to':'b','amount':1,'currency':'USD'}";
        assertInvalid("legs", "{'id':'K','type':'transfer','legs':" + Collections.nCopies(1001, leg) + "}");
        assertInvalid("legs[0].from", "{'id':'K','type':'transfer','legs':[" + "{},".repeat(5000) + "{}]}");
        assertInvalid("metadata", "{" + ORDER + ",'metadata':{'" + "k".repeat(60_000) + "':''}}");
        assertInvalid("reference", "{" + ORDER + ",'reference':'" + "r".repeat(21 << 20) + "'}");
        assertInvalid("metadata.k", "{" + ORDER + ",'metadata':{'k':1}}");
        assertInvalid("metadata.k", "{" + ORDER + ",'metadata':{'k':'1','k':'2'}}");
        assertInvalid("metadata", "{" + ORDER + ",'metadata':{'k':'" + "x".repeat(16_384) + "'}}");
        assertInvalid("metadata", "{" + ORDER + ",'metadata':{'k':'\\u0000'}}");
        assertInvalid("reference", "{" + ORDER + ",'reference':'\\ud800'}");
        assertInvalid("fee", "{" + ORDER + ",'fee':6}");
        assertInvalid("pay_within", "{" + ORDER + ",'pay_within':'P1M'}");
        assertInvalid("pay_within", "{" + ORDER + ",'pay_within':'PT0S'}");
        assertInvalid("confirm_within", "{" + ORDER + ",'confirm_within':'P999999999D'}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a b", "a/b", "a@", "@local", "a@nowhere", "a@sys", "a@local@local", "sys.x", "😀"})
    void badNamesAreRefused(String name) {
        assertInvalid("account", "{'id':'K','type':'open_account','currency':'USD','account':'" + name + "'}");
    }

    @Test
    void namesMayBeInAnyScript() throws InvalidException {
        for (String name : List.of("商户:一号", "खाता", "a_b-c.d", "𠀀".repeat(128))) {
            Command command =
                    Commands.read("{'id':'K','type':'open_account','currency':'POINTS','account':'" + name + "'}");
            assertThat(command.action()).isEqualTo(new Accounts.OpenAccount(name + "@local", "POINTS", false));
        }
        assertInvalid("account", "{'id':'K','type':'close_account','account':'" + "a".repeat(129) + "'}");
    }

    @Test
    void aCommandGoesToTheSetOfItsFirstName() {
        assertThat(Commands.of("K", Commands.transfer("a@far", "b", 1)).set()).isEqualTo("far");
        assertThat(Commands.of("K", Commands.legs("a@far>b@far:1")).set()).isEqualTo("far");
        assertThat(Commands.of("K", "pay_order payer=a order=o@far").set()).isEqualTo("far");
        assertThat(Commands.of("K", "reverse transfer=T set=far").set()).isEqualTo("far");
        assertThat(Commands.of("K", "reverse transfer=T").set()).isEqualTo("local");
    }

    @Test
    void theDigestIsOfTheMeaning() throws InvalidException {
        assertThat(digest("{" + PAY + ",'amount':5,'metadata':{'x':'1','y':'2'}}"))
                .isEqualTo(digest("{'metadata':{'y':'2','x':'1'},'type':'transfer','id':'K','reference':null,"
                        + "'legs':[{'currency':'USD','amount':'005','to':'b@local','from':'a'}]}"))
                .isNotEqualTo(digest("{" + PAY + ",'amount':5,'metadata':{'x':'1y2'}}"))
                .isNotEqualTo(digest("{" + PAY + ",'amount':5}"));
        assertThat(digest("{" + ORDER + ",'confirm_within':'P1W'}"))
                .isEqualTo(digest(
                        "{" + ORDER + ",'confirm_within':'PT168H','fee':0,'pay_within':'PT1800S','metadata':{}}"))
                .isNotEqualTo(digest("{" + ORDER + ",'pay_within':'P1W'}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PT0.5H                | PT30M
            P0Y0M1DT0H0M0S        | PT24H
            P0DT0H15M0.000000S    | PT15M
            PT1,5S                | PT1.500S
            P2W                   | P14D
            """)
    void aDurationIsReadAsOtherLanguagesWriteIt(String theirs, String defaultValue) throws InvalidException {
        assertThat(digest("{" + ORDER + ",'pay_within':'" + theirs + "'}"))
                .isEqualTo(digest("{" + ORDER + ",'pay_within':'" + defaultValue + "'}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"P", "PT", "P1DT", "P1Y", "P1DT-1H", "-PT-1S", "PT1.0001S", "P36526D", "15m", ""})
    void badDurationsAreRefused(String duration) {
        assertInvalid("pay_within", "{" + ORDER + ",'pay_within':'" + duration + "'}");
    }

    @Test
    void eachLimitAdmitsItsLastValueAndNoMore() throws InvalidException {
        assertLimit("id", 256, n -> "{'id':'" + "😀".repeat(n) + "','type':'close_account','account':'a'}");
        assertLimit("reference", 512, n -> "{" + ORDER + ",'reference':'" + "😀".repeat(n) + "'}");
        assertLimit(
                "reason",
                512,
                n -> "{'id':'K','type':'resolve_step','step':'" + "0".repeat(32) + "','reason':'" + "r".repeat(n)
                        + "'}");
        assertLimit(
                "content_type",
                256,
                n -> "{'id':'K','type':'put_document','document':'d','content':'','content_type':'a/b; c="
                        + "d".repeat(n - 7) + "'}");
        assertLimit("pay_within", 36_525, n -> "{" + ORDER + ",'pay_within':'P" + n + "D'}");
        assertLimit(
                "metadata",
                128,
                n -> IntStream.range(0, n)
                        .mapToObj(i -> "'" + i + "':''")
                        .collect(Collectors.joining(",", "{" + ORDER + ",'metadata':{", "}}")));
        assertLimit("metadata", 16_384, n -> "{" + ORDER + notes(n) + "}");
        assertLimit("parts", 100, n -> basket(n, 1));
        assertLimit("parts[0].fees", 10, n -> basket(1, n));
        assertLimit(
                "sources",
                20,
                n -> IntStream.range(0, n)
                        .mapToObj(i -> "{'account':'a" + i + "','amount':1}")
                        .collect(
                                Collectors.joining(",", "{'id':'K','type':'pay_order','order':'o','sources':[", "]}")));
        assertLimit(
                "destination",
                512,
                n ->
                        "{'id':'K','type':'payout','account':'a','channel':'card','amount':1,'currency':'USD','destination':'"
                                + "d".repeat(n) + "'}");
        assertLimit("legs", 1_000, n -> "{" + legs(n) + "}");
        assertLimit("metadata", 1_000, n -> "{" + legs(1_000) + notes(n) + "}");
        assertLimit("metadata", 16_384, n -> "{" + legs(61) + notes(n) + "}");
        assertLimit("metadata", 1_000, n -> "{'id':'K','type':'reverse','transfer':'T'" + notes(n) + "}");
    }

    private static String basket(int parts, int fees) {
        return Commands.json("K", Commands.basket("o", parts, fees));
    }

    private static String legs(int count) {
        return "'id':'K','type':'transfer','legs':"
                + Collections.nCopies(count, "{'from':'a','to':'b','amount':1,'currency':'USD'}");
    }

    private static String notes(int length) {
        return ",'metadata':{'k':'" + "😀".repeat(length - 1) + "'}";
    }

    private static void assertLimit(String field, int max, IntFunction<String> command) throws InvalidException {
        Commands.read(command.apply(max));
        assertInvalid(field, command.apply(max + 1));
        assertInvalid(field, command.apply(max * 100));
    }

    private static Digest digest(String json) throws InvalidException {
        return Commands.read(json).digest();
    }

    private static void assertInvalid(String field, String json) {
        assertThatThrownBy(() -> Commands.read(json))
                .isInstanceOf(InvalidException.class)
                .hasMessageStartingWith(field + " ");
    }
}
