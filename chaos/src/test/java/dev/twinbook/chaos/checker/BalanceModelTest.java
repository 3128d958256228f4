package dev.twinbook.chaos.checker;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.chaos.checker.CampaignHistory.Sent;
import dev.twinbook.schemas.json.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a campaign accepts too seldom for the history of {@link CheckerTest} to have it. */
class BalanceModelTest {
    @Test
    void aReturnedRefundGoesBackToThePayeeLessTheBanksFee() {
        List<Sent> accepted = Json.read("""
                [{"id": "c", "type": "create_order", "order": "o@a", "payee": "shop@a", "amount": 100, "currency": "USD"},
                 {"id": "p", "type": "pay_order", "order": "o@a", "channel": "sandbox"},
                 {"id": "r", "type": "refund_order", "order": "o@a", "amount": 30},
                 {"id": "b", "type": "return_refund", "refund": "r", "fee": 2}]""", JsonNode.class)
                .valueStream()
                .map(command -> new Sent(command.path("id").asText(), "a", "ann", command, "", 0))
                .toList();
        Outcomes none = new Outcomes(new CampaignHistory(
                accepted, List.of(), List.of(), Map.of(), List.of(), List.of(), List.of(), List.of()));

        assertThat(BalanceModel.balancesAfter(accepted, none))
                .containsEntry("shop@a", 98L)
                .containsEntry("sys.channel.sandbox.USD@a", -98L)
                .containsEntry("sys.escrow.USD@a", 0L);
    }
}
