package dev.twinbook.audit.findings;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FieldDifferenceTest {
    @Test
    void namesEachFieldThatDiffersAndNoOther() {
        String found = """
                {"balance":9007199254740993,"held":1,"parts":[{"state":"paid"}],"stray":null}""";
        String expected = """
                {"held":1,"balance":9007199254740992,"parts":[{"state":"closed"},{}]}""";

        assertThat(FieldDifference.between(found, expected))
                .containsExactly(
                        new FieldDifference("balance", "9007199254740993", "9007199254740992"),
                        new FieldDifference("parts[0].state", "\"paid\"", "\"closed\""),
                        new FieldDifference("parts[1]", null, "{}"),
                        new FieldDifference("stray", "null", null));
    }

    @Test
    void whatIsNotOneObjectHasNoFields() {
        for (String found : new String[] {null, "", "7", "{\"a\":", "{\"a\":2} {\"a\":1}", "[".repeat(8_000)}) {
            assertThat(FieldDifference.between(found, "{\"a\":1}")).isEmpty();
        }
    }
}
