package dev.twinbook.finance.reconcile;

import dev.twinbook.finance.reconcile.match.Break;
import dev.twinbook.finance.reconcile.match.FeeLines;
import dev.twinbook.finance.reconcile.match.FeeLines.FeeKey;
import dev.twinbook.finance.statement.StatementEntry;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The transfer that closes one break of unbooked fees. An import stores it before it is booked.
 *
 * @param day within the covered days
 * @param matchedIn our account in which the fees' lines were matched; any other text if that is not known
 * @param amounts one for each line, signed as on the statement
 */
record FeeTransfer(
        long breakId, LocalDate day, String currency, String matchedIn, String feeAccount, List<Long> amounts) {
    /** A fee whose own line is a break waits, since nothing shows yet whose fee it is. */
    static List<FeeTransfer> plan(List<Break> open, FeeLines fees, Map<String, String> feeAccounts, Coverage coverage) {
        if (feeAccounts.isEmpty()) {
            return List.of();
        }
        Set<FeeKey> waiting = open.stream()
                .flatMap(each -> each.theirs().stream())
                .filter(line -> line.fee() != 0)
                .map(FeeKey::ofPayment)
                .collect(Collectors.toSet());
        List<FeeTransfer> transfers = new ArrayList<>();
        for (Break each : open.stream().filter(Break::unbookedFee).toList()) {
            StatementEntry line = each.theirs().get(0);
            String account = feeAccounts.get(line.currency());
            if (account != null && !waiting.contains(FeeKey.ofFee(line))) {
                transfers.add(new FeeTransfer(
                        each.id(),
                        coverage.nearest(line.date()),
                        line.currency(),
                        line.account(),
                        account,
                        fees.partsOf(line)));
            }
        }
        return transfers;
    }
}
