package dev.twinbook.finance.settlement;

import static java.util.Objects.requireNonNullElse;

import dev.twinbook.finance.report.MerchantDues;
import dev.twinbook.ledger.command.Durations;
import dev.twinbook.ledger.command.InvalidException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How much of what a merchant is owed stays in its account. A period of zero keeps nothing back. */
record SettlementTerms(BigDecimal reservePercent, Duration reservePeriod, Duration delay, long minimum) {
    private static final Pattern RESERVE = Pattern.compile("(\\d{1,3}(?:[.,]\\d{1,6})?) *% *: *(.+)");
    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

    /** @throws IllegalArgumentException if a term cannot be read */
    static SettlementTerms of(Destination merchant) {
        BigDecimal percent = BigDecimal.ZERO;
        Duration period = Duration.ZERO;
        if (merchant.reserve() != null) {
            Matcher parts = RESERVE.matcher(merchant.reserve());
            if (!parts.matches()) {
                throw new IllegalArgumentException("reserve must be a share and a period, such as 10%:P30D");
            }
            percent = new BigDecimal(parts.group(1).replace(',', '.'));
            if (percent.compareTo(HUNDRED) > 0) {
                throw new IllegalArgumentException("reserve must be at most 100%");
            }
            period = duration("the reserve's period", parts.group(2));
        }
        return new SettlementTerms(
                percent,
                period,
                merchant.delay() == null ? Duration.ZERO : duration("delay", merchant.delay()),
                requireNonNullElse(merchant.minimum(), 0L));
    }

    private static Duration duration(String noun, String text) {
        try {
            return Durations.parse(noun, text);
        } catch (InvalidException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    MerchantDues.Periods periodsBefore(Instant end, String account) {
        return new MerchantDues.Periods(
                account,
                reservePeriod.isZero() ? null : end.minus(reservePeriod),
                delay.isZero() ? null : end.minus(delay));
    }

    BigInteger reserved(MerchantDues dues) {
        return share(dues.sales());
    }

    /** What the delay keeps back beyond the reserve, so that a recent sale is not kept back twice. */
    BigInteger delayed(MerchantDues dues) {
        BigInteger reservedOfRecent = reserved(dues).subtract(share(dues.sales().subtract(dues.recentSales())));
        return dues.recent().subtract(reservedOfRecent).max(BigInteger.ZERO);
    }

    private BigInteger share(BigInteger sales) {
        return new BigDecimal(sales)
                .multiply(reservePercent)
                .divide(HUNDRED, 0, RoundingMode.CEILING)
                .toBigIntegerExact();
    }
}
