package dev.twinbook.chaos.checker;

import static dev.twinbook.chaos.checker.BalanceModel.amount;
import static dev.twinbook.chaos.checker.BalanceModel.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One order of a {@link BalanceModel}: what each source has paid in the end, and what each payee and fee account gets. */
final class OrderModel {
    interface Books {
        void move(String from, String to, long amount);
    }

    private static final class Source {
        final String account;
        long paid;

        Source(String account, long paid) {
            this.account = account;
            this.paid = paid;
        }
    }

    private static final class Part {
        final JsonNode terms;

        /** Refunds, and chargebacks out of escrow. The fees shrink in proportion. */
        long givenBack;

        /** The other chargebacks, and the bank's fees. */
        long borneByPayee;

        Part(JsonNode terms) {
            this.terms = terms;
        }
    }

    private final String set;
    private final JsonNode created;
    private final Map<String, Part> parts = new HashMap<>();
    private final Deque<Source> lastFirst = new ArrayDeque<>();
    private final Map<String, Long> refundedToBank = new HashMap<>();
    private Source bank = new Source("", 0);
    private long bankFees;

    OrderModel(String set, JsonNode created) {
        this.set = set;
        this.created = created;
        for (JsonNode terms : listOrItself(created, "parts")) {
            parts.put(text(terms, "part"), new Part(terms));
        }
    }

    void pay(JsonNode payment) {
        long rest =
                parts.values().stream().mapToLong(part -> amount(part.terms)).sum();
        for (JsonNode source : listOrItself(payment, "sources")) {
            long share = source.path("amount").asLong(rest);
            rest -= share;
            if (source.has("channel")) {
                bank = new Source(BalanceModel.channel(source, created, set), share);
                lastFirst.push(bank);
            } else {
                lastFirst.push(new Source(text(source, source.has("payer") ? "payer" : "account"), share));
            }
        }
    }

    void refund(JsonNode refund) {
        part(refund).givenBack += amount(refund);
        long bankHadPaid = bank.paid;
        long rest = amount(refund);
        for (Source source : lastFirst) {
            long share = Math.max(0, Math.min(rest, source.paid));
            source.paid -= share;
            rest -= share;
        }
        refundedToBank.put(text(refund, "id"), bankHadPaid - bank.paid);
    }

    void returnRefund(JsonNode refund, long fee) {
        long share = refundedToBank.getOrDefault(text(refund, "id"), 0L);
        giveToBank(part(refund), -share, -share, fee);
    }

    void chargeBack(JsonNode chargeback, long fromEscrow, long fee) {
        giveToBank(part(chargeback), amount(chargeback), fromEscrow, fee);
    }

    void reverseChargeback(JsonNode chargeback, long fromEscrow, long feeGivenBack) {
        giveToBank(part(chargeback), -amount(chargeback), -fromEscrow, -feeGivenBack);
    }

    private void giveToBank(Part part, long amount, long lowersFees, long bankFee) {
        bank.paid -= amount;
        bankFees += bankFee;
        part.givenBack += lowersFees;
        part.borneByPayee += amount - lowersFees + bankFee;
    }

    void close(Books books) {
        if (lastFirst.isEmpty()) {
            return;
        }
        String escrow = "sys.escrow.USD@" + set;
        lastFirst.forEach(source -> books.move(source.account, escrow, source.paid - (source == bank ? bankFees : 0)));
        for (Part part : parts.values()) {
            String payee = text(part.terms, "payee");
            books.move(escrow, payee, amount(part.terms) - part.givenBack - part.borneByPayee);
            books.move(
                    payee,
                    "sys.fees.USD@" + set,
                    kept(part, part.terms.path("fee").asLong()));
            part.terms.path("fees").forEach(fee -> books.move(payee, text(fee, "to"), kept(part, amount(fee))));
        }
    }

    private static long kept(Part part, long fee) {
        return fee - fee * part.givenBack / Math.max(1, amount(part.terms));
    }

    private Part part(JsonNode command) {
        return parts.getOrDefault(text(command, "part"), new Part(MissingNode.getInstance()));
    }

    /** A command with one part or one source has that one's fields as its own. */
    private static Iterable<JsonNode> listOrItself(JsonNode command, String field) {
        return command.has(field) ? command.path(field) : List.of(command);
    }
}
