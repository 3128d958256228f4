package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.EntryKind;
import java.util.Set;

/** Tells an entry's kind from ISO 20022's bank transaction code and return information. */
final class CamtKinds {
    private static final Set<String> FEES = Set.of("CHRG", "FEES", "COMM");

    /** The families of the transfers that we send, and of the direct debits, cards and cheques that we collect. */
    private static final Set<String> SENT = Set.of("ICDT", "IRCT");

    private static final Set<String> COLLECTED = Set.of("IDDT", "MCRD", "RCHQ");
    private static final Set<String> RETURNED = Set.of("RRTN", "ARET", "RPCR");
    private static final Set<String> UNPAID = Set.of("UPDD", "UPCT", "UPCQ");

    private CamtKinds() {}

    /** @param transaction the entry's only transaction, or the part that is asked about; else missing */
    static EntryKind of(XmlElement ntry, XmlElement transaction, long amount) {
        XmlElement entryCode = ntry.at("BkTxCd", "Domn", "Fmly");
        XmlElement code = transaction.at("BkTxCd", "Domn", "Fmly").or(entryCode);
        String family = code.at("Cd").text();
        String event = code.at("SubFmlyCd").text();
        if (FEES.contains(event) || FEES.contains(entryCode.at("SubFmlyCd").text())) {
            return EntryKind.FEE;
        }
        boolean returned = RETURNED.contains(event) || transaction.at("RtrInf").exists();
        boolean unpaid = UNPAID.contains(event);
        if (amount < 0) {
            boolean takenBack = unpaid || (returned && (family.isEmpty() || COLLECTED.contains(family)));
            return takenBack ? EntryKind.CHARGEBACK : EntryKind.OTHER;
        }
        if (unpaid) {
            return COLLECTED.contains(family) ? EntryKind.CHARGEBACK_REVERSAL : EntryKind.OTHER;
        }
        // Some banks file a returned transfer among the received ones.
        boolean transfer = family.isEmpty() || SENT.contains(family) || family.equals("RCDT");
        return returned && transfer ? EntryKind.RETURNED_TRANSFER : EntryKind.OTHER;
    }
}
