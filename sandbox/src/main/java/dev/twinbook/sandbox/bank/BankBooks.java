package dev.twinbook.sandbox.bank;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.twinbook.runtime.time.LedgerClock;
import dev.twinbook.sandbox.SandboxException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Currency;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The simulated bank's own memory of every id, in a file of JSON lines. */
public final class BankBooks {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Set<String> MONEY_IN = Set.of("charge", "reversal", "return");
    private static final String RETURN_ID = "return-";
    private static final Map<String, Integer> SCALES = Currency.getAvailableCurrencies().stream()
            .collect(Collectors.toMap(Currency::getCurrencyCode, each -> Math.max(0, each.getDefaultFractionDigits())));

    /**
     * @param charge the charge that a refund, a chargeback or the undoing of either belongs to
     * @param dueMillis until when it is pending
     */
    public record Payment(
            String id,
            String operation,
            String set,
            long amount,
            String currency,
            @Nullable String charge,
            boolean succeeds,
            long dueMillis) {
        String status() {
            if (LedgerClock.now().toEpochMilli() < dueMillis) {
                return "pending";
            }
            return succeeds ? "succeeded" : "failed";
        }

        /** What it adds to our money at the bank. */
        public long moneyIn() {
            return MONEY_IN.contains(operation) ? amount : -amount;
        }

        /** A return has the reference of its payment, and a dispute that of its charge. */
        String reference() {
            return switch (operation) {
                case "chargeback", "reversal" -> requireNonNull(charge);
                case "return" -> id.substring(RETURN_ID.length());
                default -> id;
            };
        }

        Payment followedBy(String nextId, String nextOperation, long nextAmount) {
            String ofCharge = operation.equals("charge") ? id : charge;
            return new Payment(
                    nextId,
                    nextOperation,
                    set,
                    nextAmount,
                    currency,
                    ofCharge,
                    true,
                    LedgerClock.now().toEpochMilli());
        }

        LocalDate day() {
            return LocalDate.ofInstant(Instant.ofEpochMilli(dueMillis), ZoneOffset.UTC);
        }
    }

    private final Path file;
    private final Map<String, Payment> payments = new LinkedHashMap<>();
    private final Map<String, Long> refundable = new HashMap<>();
    private final Object syncLock = new Object();
    private long written;
    private long synced;

    BankBooks(Path file) {
        this.file = file;
        try {
            String text = Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
            // A line that a crash cut short was never answered.
            String whole = text.substring(0, text.lastIndexOf('\n') + 1);
            for (String line : whole.lines().toList()) {
                remember(JSON.readValue(line, Payment.class));
            }
            try (FileChannel out = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                out.truncate(whole.getBytes(UTF_8).length);
            }
        } catch (IOException e) {
            throw new SandboxException("cannot read the bank's books in " + file, e);
        }
    }

    synchronized void clear() throws IOException {
        Files.write(file, new byte[0]);
        payments.clear();
        refundable.clear();
    }

    /** When each payment that is still pending gets its outcome. */
    public synchronized List<Instant> pendingUntil() {
        return payments.values().stream()
                .filter(payment -> payment.status().equals("pending"))
                .map(payment -> Instant.ofEpochMilli(payment.dueMillis()))
                .toList();
    }

    synchronized @Nullable Payment find(String id) {
        return payments.get(id);
    }

    synchronized String status(Payment payment) {
        return payments.containsKey(RETURN_ID + payment.id()) ? "failed" : payment.status();
    }

    /** Sends back a payout or refund that was paid, once, and gives that payment. */
    synchronized Payment sendBack(String id) throws IOException {
        Payment paid = payments.get(id);
        if (paid == null
                || !Set.of("payout", "refund").contains(paid.operation())
                || !paid.status().equals("succeeded")) {
            throw new IllegalArgumentException("payment must be the id of a payout or refund that succeeded");
        }
        book(paid.followedBy(RETURN_ID + id, "return", paid.amount()));
        return paid;
    }

    synchronized void chargeBack(String id, long amount) throws IOException {
        Payment charge = payments.get(id);
        if (charge == null
                || !charge.operation().equals("charge")
                || !charge.succeeds()
                || amount <= 0
                || amount > charge.amount()) {
            throw new IllegalArgumentException(
                    "charge must be the id of a charge that succeeded, and amount a part of it");
        }
        book(charge.followedBy(UUID.randomUUID().toString(), "chargeback", amount));
    }

    synchronized void reverseChargeback(String id, long amount) throws IOException {
        long disputed = payments.values().stream()
                .filter(each -> id.equals(each.charge())
                        && Set.of("chargeback", "reversal").contains(each.operation()))
                .mapToLong(each -> -each.moneyIn())
                .sum();
        if (amount <= 0 || amount > disputed) {
            throw new IllegalArgumentException("amount must be a part of what was charged back of that charge");
        }
        book(requireNonNull(payments.get(id)).followedBy(UUID.randomUUID().toString(), "reversal", amount));
    }

    /** Books a payment, unless its id is known. A refund of more than its charge has left fails. */
    synchronized Payment book(Payment asked) throws IOException {
        Payment known = payments.get(asked.id());
        if (known != null) {
            return known;
        }
        boolean covered =
                !asked.operation().equals("refund") || refundable.getOrDefault(asked.charge(), 0L) >= asked.amount();
        Payment payment = new Payment(
                asked.id(),
                asked.operation(),
                asked.set(),
                asked.amount(),
                asked.currency(),
                asked.charge(),
                asked.succeeds() && covered,
                asked.dueMillis());
        Files.writeString(file, JSON.writeValueAsString(payment) + "\n", StandardOpenOption.APPEND);
        written++;
        remember(payment);
        return payment;
    }

    /** Makes all that is booked durable, which must precede any answer. One write to disk serves many payments. */
    void sync() throws IOException {
        long needed = written();
        synchronized (syncLock) {
            if (synced < needed) {
                long covered = written();
                try (FileChannel out = FileChannel.open(file, StandardOpenOption.WRITE)) {
                    out.force(false);
                }
                synced = covered;
            }
        }
    }

    private synchronized long written() {
        return written;
    }

    private void remember(Payment payment) {
        payments.put(payment.id(), payment);
        if (payment.succeeds()
                && (payment.charge() != null || payment.operation().equals("charge"))) {
            refundable.merge(payment.charge() == null ? payment.id() : payment.charge(), payment.moneyIn(), Long::sum);
        }
    }

    /** The payments whose money has moved. */
    public synchronized List<Payment> done() {
        return payments.values().stream()
                .filter(payment -> payment.status().equals("succeeded"))
                .toList();
    }

    /** CSV in major units, money in positive: of one day in UTC, or of all. */
    public String statement(@Nullable LocalDate day) {
        return done().stream()
                .filter(payment -> day == null || payment.day().equals(day))
                .map(payment -> String.join(
                        ",",
                        payment.day().toString(),
                        payment.reference(),
                        BigDecimal.valueOf(payment.moneyIn(), SCALES.getOrDefault(payment.currency(), 0))
                                .toPlainString(),
                        payment.currency() + "\n"))
                .collect(Collectors.joining("", "date,reference,amount,currency\n", ""));
    }
}
