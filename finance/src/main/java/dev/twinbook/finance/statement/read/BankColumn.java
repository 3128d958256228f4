package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.HeadingKeys;
import dev.twinbook.finance.table.TableHeader;
import dev.twinbook.schemas.EnumNames;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a column of a bank's table can hold, with its usual headings as {@link HeadingKeys#key}s, best first. */
enum BankColumn {
    DATE("""
            bookingdate bookeddate dateofbooking postingdate postdate posteddate dateposted entrydate accountingdate
            completeddate datecompleted date transactiondate txndate trandate transdate datetime transactiondatetime
            bookingtime transactiontime timestamp processeddate effectivedate paymentdate valuedate valuedt
            记账日期 记账日 入账日期 入账日 账务日期 会计日期 交易日期 交易日 日期 記賬日期 記帳日期 入账时间 交易时间 记账时间
            发生时间 交易時間 时间 起息日"""),
    TIME("time bookingtime transactiontime 记账时间 入账时间 交易时间 时间"),
    AMOUNT("""
            amount bookingamount billingamount transactionamount txnamount signedamount gross grossamount amt
            netamount 记账金额 入账金额 交易金额 发生额 发生金额 金额 收支金额 金額 交易金額"""),
    MONEY_IN("""
            credit credits creditamount creditamt amountcredit amountcredited moneyin paidin in amountin inflow
            deposit deposits depositamount depositamt depositscredits received receipts income incoming cr cramount
            记账金额收入 贷方发生额 贷方发生额收入 贷方金额 贷方金额收入 贷方 收入金额 收入 存入金额 存入 转入金额 交易金额收入"""),
    MONEY_OUT("""
            debit debits debitamount debitamt amountdebit amountdebited moneyout paidout out amountout outflow
            withdrawal withdrawals withdrawalamount withdrawalamt withdrawalsdebits spent payments expense outgoing dr
            dramount 记账金额支出 借方发生额 借方发生额支取 借方发生额支出 借方金额 借方金额支出 借方 支出金额 支出 支取金额 支取
            转出金额 交易金额支出"""),
    MARK("""
            debitcredit creditdebit drcr crdr dc cd dcmark debitcreditmark creditdebitmark debitcreditindicator
            creditdebitindicator debitorcredit creditordebit drcrindicator dcindicator cdtdbtind indicator direction
            inout sign mark 借贷标志 借贷标识 借贷标记 借贷方向 借贷 借贷状态 收支 收支类型 收支标志 收支方向 收付标志 收入支出 方向"""),
    /** Some banks put "debit" and "credit" here, and others the kind of payment. */
    TYPE("type transactiontype entrytype 交易类型 类型"),
    FEE("fee fees 手续费"),
    CURRENCY("""
            currency currencycode ccy cur curr billingcurrency accountcurrency transactioncurrency
            记账币种 币种 币别 货币 货币种类 交易币种 交易货币 幣種 幣別"""),
    BALANCE("""
            balance runningbalance runningbal accountbalance closingbalance ledgerbalance bookbalance balanceafter
            balanceaftertransaction 余额 账户余额 联机余额 本次余额 交易后余额 当前余额 本笔余额 餘額 結餘"""),
    REFERENCE("""
            reference ref endtoendid endtoendreference paymentreference customerreference yourreference
            merchantreference referencenumber referenceno refno refnumber transactionreference orderid ordernumber
            orderno order chqrefno refnochequeno 商户订单号 商家订单号 商户单号 订单号 业务参考号 参考号 参考编号 客户参考号"""),
    THEIR_ID("""
            transactionid bankreference bankref transactionnumber transactionno txnid id
            交易流水号 银行流水号 账务流水号 流水号 交易单号 交易订单号 交易号 日志号 凭证号 凭证号码"""),
    DESCRIPTION("""
            description transactiondescription details transactiondetails narrative narration particulars memo remarks
            purpose remittanceinformation text notes payee counterparty counterpartyname name
            摘要 交易摘要 交易名称 交易描述 用途 附言 交易附言 备注 客户摘要 说明 对方户名 对方账户名 对方名称 对手信息 交易对方"""),
    ACCOUNT("accountnumber accountno accountid account accountiban 本方账号 账号 交易账号 本方账户"),
    STATUS("status state transactionstatus 交易状态 状态");

    private final String defaultValue;

    BankColumn(String defaultValue) {
        this.defaultValue = defaultValue;
    }

    /** The keys to look for: the profile's heading, or else the usual ones. */
    String keys(StatementProfile profile) {
        Map<String, String> named = profile.columns();
        boolean displaced = this == AMOUNT
                ? named.containsKey("money_in") || named.containsKey("money_out")
                : (this == MONEY_IN || this == MONEY_OUT) && named.containsKey("amount");
        String heading = named.get(EnumNames.of(this));
        return heading != null ? HeadingKeys.key(heading) : displaced ? "none" : defaultValue;
    }

    static boolean recognises(TableHeader header, StatementProfile profile) {
        Predicate<BankColumn> has = column -> !header.all(column.keys(profile)).isEmpty();
        return has.test(DATE) && (has.test(AMOUNT) || (has.test(MONEY_IN) && has.test(MONEY_OUT)));
    }

    /** The columns whose sum is a row's fee. A profile joins several with a plus. */
    static List<Integer> fees(TableHeader header, StatementProfile profile) {
        String named = profile.columns().getOrDefault("fee", "");
        boolean oneHeading = !NumberedColumns.areIn(profile) && header.has(HeadingKeys.key(named));
        if (!named.contains("+") || oneHeading) {
            FEE.requireIfNamed(header, profile);
            return List.of(header.find(FEE.keys(profile)));
        }
        return Stream.of(named.split("\\+"))
                .map(heading -> {
                    int column = header.find(HeadingKeys.key(heading));
                    if (column < 0) {
                        throw missing(header, heading.strip());
                    }
                    return column;
                })
                .distinct()
                .toList();
    }

    private static BadFileException missing(TableHeader header, String heading) {
        return new BadFileException(header.line(), "the profile's column '" + heading + "' is missing");
    }

    /** A heading that the profile names must be there. */
    void requireIfNamed(TableHeader header, StatementProfile profile) {
        String heading = profile.columns().get(EnumNames.of(this));
        if (heading != null
                && !heading.equals("none")
                && header.all(keys(profile)).isEmpty()) {
            throw missing(header, heading);
        }
    }
}
