package dev.twinbook.finance.table;

public enum DecimalMark {
    POINT,
    COMMA
}
