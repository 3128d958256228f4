package dev.twinbook.finance.statement;

public enum StatementFormat {
    WECHAT_PAY,
    ALIPAY,
    STRIPE,
    CAMT_053,
    MT940,
    BANK_TABLE
}
