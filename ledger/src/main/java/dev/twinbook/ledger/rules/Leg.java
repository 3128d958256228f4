package dev.twinbook.ledger.rules;

/** One movement of money between two accounts. */
public record Leg(String from, String to, long amount, String currency) {
    Leg reversed() {
        return new Leg(to, from, amount, currency);
    }
}
