package dev.twinbook.finance.statement;

public enum StatementFormat {
    WECHAT_PAY,
    ALIPAY,
    STRIPE,
    ADYEN,
    PAYPAL,
    CAMT_052,
    CAMT_053,
    CAMT_054,
    MT940,
    MT942,
    BAI2,
    OFX,
    BANK_TABLE
}
