package dev.twinbook.finance.reconcile.source;

import java.util.List;
import java.util.Optional;

/** @param omitted the dropped months that may hold more of them */
public record BankMovements(List<BankMovement> movements, Optional<String> omitted) {}
