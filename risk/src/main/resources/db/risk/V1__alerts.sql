create table risk.alerts (
    number    bigint generated always as identity primary key,
    id        text not null unique,
    time      timestamptz not null,
    rule      text not null,
    kind      text not null,
    account   text not null,
    currency  text not null,
    money_in  bigint not null,
    money_out bigint not null,
    freezing  text not null,
    seqs      bigint[] not null
);

create index on risk.alerts (account, rule, time);
create index on risk.alerts (number) where freezing = 'pending';
