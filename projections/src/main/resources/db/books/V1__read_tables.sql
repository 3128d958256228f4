-- Everything here is derived from ledger.log. Amounts are minor units, and names are name@set.

-- The last event of each Set that these tables hold. It commits together with the rows.
create table positions (
  set_name   text collate "C" primary key,
  generation bigint not null,
  seq        bigint not null,
  time       timestamptz not null
) with (fillfactor = 10);

-- Half of each page is left free, so that a changed row stays on its page and touches no index.
create table accounts (
  account        text collate "C" primary key,
  set_name       text collate "C" not null,
  currency       text not null,
  balance        bigint not null,
  held           bigint not null,
  status         text not null,
  version        bigint not null,
  allow_negative boolean not null,
  per_payment    bigint,
  per_day        bigint
) with (fillfactor = 45);

create table orders (
  order_name text collate "C" primary key,
  set_name   text collate "C" not null,
  state      text not null,
  version    bigint not null,
  payee      text collate "C" not null,
  payer      text collate "C",
  amount     bigint not null,
  currency   text not null,
  fee        bigint not null,
  refunded   bigint not null,
  created_at timestamptz not null,
  deadline   timestamptz,
  reference  text,
  metadata   jsonb,
  channel    text,
  charge     text,
  charged_back bigint not null,
  refunding  bigint not null
) with (fillfactor = 70);
-- An order's payee never changes, so only a new order touches this.
create index orders_by_payee on orders (payee);

create table holds (
  hold         text collate "C" primary key,
  set_name     text collate "C" not null,
  state        text not null,
  from_account text collate "C" not null,
  to_account   text collate "C" not null,
  amount       bigint not null,
  currency     text not null,
  deadline     timestamptz
) with (fillfactor = 70);

-- One row for each side of a movement of money. A credit is positive; balance and version are the account's after it.
create table entries (
  seq        bigint not null,
  time       timestamptz not null,
  amount     bigint not null,
  balance    bigint not null,
  version    bigint not null,
  account    text collate "C" not null,
  set_name   text collate "C" not null,
  currency   text not null,
  type       text not null,
  command    text not null,
  order_name text collate "C",
  reference  text,
  metadata   jsonb,
  step       text
);
-- The only index of every row: each further one would cost about as much as the table.
create index entries_by_account on entries (account, time, version) with (deduplicate_items = off);
-- The few entries that settlement looks for among a merchant's many.
create index entries_at_bank on entries (account, time)
  where type in ('order_charged_back', 'payout_sent', 'payout_returned');

create table order_events (
  order_name text collate "C" not null,
  set_name   text collate "C" not null,
  seq        bigint not null,
  time       timestamptz not null,
  type       text not null,
  state      text not null,
  version    bigint not null,
  command    text not null,
  refunded   bigint not null,
  payer      text collate "C",
  reference  text,
  metadata   jsonb,
  primary key (order_name, seq)
);
-- Rows arrive in the order of time, so this finds a day's pages at next to no cost to a write.
create index order_events_by_time on order_events using brin (time) with (autosummarize = on);

-- Events that move no money and change no order, such as an opened account or a rejection.
create table other_events (
  set_name  text collate "C" not null,
  seq       bigint not null,
  time      timestamptz not null,
  type      text not null,
  command   text not null,
  reason    text,
  reference text,
  metadata  jsonb
);

-- Every version of every document. Size and sha256 are those of the content in UTF-8.
create table document_versions (
    document     text collate "C" not null,
    version      bigint not null,
    set_name     text collate "C" not null,
    seq          bigint not null,
    time         timestamptz not null,
    content_type text not null,
    size         bigint not null,
    sha256       text not null,
    command      text not null,
    reference    text,
    metadata     jsonb,
    content      text not null
);

-- It also serves: document like 'prefix%'.
create index document_versions_by_name on document_versions (document, version);

-- The latest version of each.
create view documents as
select * from document_versions this
where not exists (select from document_versions later where later.document = this.document and later.version > this.version);
