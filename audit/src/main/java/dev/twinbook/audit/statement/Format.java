package dev.twinbook.audit.statement;

public enum Format {
    WECHAT_PAY,
    ALIPAY,
    STRIPE,
    CAMT_053,
    MT940,
    BANK_TABLE
}
