package dev.twinbook.finance.reconcile;

import java.util.List;

/**
 * What an import may book or accept, besides matching.
 *
 * @param feeAccounts where the statement's fees go; one for each currency
 * @param bookSuggested whether to book the commands that its breaks suggest
 * @param openingBalances their balance before the first statement, such as {@code 1200.00} or {@code EUR:1200.00}
 */
public record ImportOptions(List<String> feeAccounts, boolean bookSuggested, List<String> openingBalances) {}
