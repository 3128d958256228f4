package dev.twinbook.app.demo;

import java.util.List;
import java.util.Map;

/** One checkout from three sellers, paid by a voucher and a card, with a dispute about one part that is won. It is in euros. */
final class DisputedBasket {
    static final long DISPUTED_CENTS = 2000;

    static final List<String> CHECKOUT = """
            {"id":"open-potter","type":"open_account","account":"potter","currency":"EUR"}
            {"id":"open-weaver","type":"open_account","account":"weaver","currency":"EUR"}
            {"id":"open-printer","type":"open_account","account":"printer","currency":"EUR"}
            {"id":"open-commission","type":"open_account","account":"commission","currency":"EUR"}
            {"id":"open-vouchers","type":"open_account","account":"vouchers","currency":"EUR","allow_negative":true}
            {"id":"create-basket","type":"create_order","order":"basket","currency":"EUR","confirm_within":"P7D","parts":[\
            {"part":"cups","payee":"potter","amount":5000,"fees":[{"to":"commission","amount":500}]},\
            {"part":"scarf","payee":"weaver","amount":3000,"fees":[{"to":"commission","amount":300}]},\
            {"part":"poster","payee":"printer","amount":2000,"fees":[{"to":"commission","amount":200}]}]}
            {"id":"pay-basket","type":"pay_order","order":"basket","sources":[{"account":"vouchers","amount":500},{"channel":"sandbox"}]}
            """.lines().toList();

    static final List<String> DISPUTE = """
            {"id":"dispute-poster","type":"chargeback_order","order":"basket","part":"poster","amount":%s}
            {"id":"confirm-basket","type":"confirm_order","order":"basket"}
            """.formatted(DISPUTED_CENTS).lines().toList();

    static final List<String> WIN =
            List.of("{\"id\":\"win-poster\",\"type\":\"reverse_chargeback\",\"chargeback\":\"dispute-poster\"}");

    static final Map<String, Long> AFTER_DISPUTE =
            Map.of("potter", 4500L, "weaver", 2700L, "printer", 0L, "commission", 800L, "sys.escrow.EUR", 0L);

    static final Map<String, Long> AFTER_WIN =
            Map.of("potter", 4500L, "weaver", 2700L, "printer", 1800L, "commission", 1000L, "sys.escrow.EUR", 0L);

    private DisputedBasket() {}
}
