package dev.twinbook.finance.payfile;

import org.jspecify.annotations.Nullable;

/** The bank account that a channel's payment files pay from. */
public record Debtor(String name, String iban, @Nullable String bic) {}
