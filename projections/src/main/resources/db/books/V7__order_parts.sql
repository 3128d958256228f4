-- The payee is null where there are several. Both lists are null for a simple order.
alter table orders alter column payee drop not null, add column payees jsonb, add column payers jsonb;

-- A simple order has rows only from its first chargeback or return, or its full refund from escrow to a bank.
create table order_part_events (
  order_name text collate "C" not null,
  set_name   text collate "C" not null,
  seq        bigint not null,
  time       timestamptz not null,
  effective_on date,
  order_version bigint not null,
  part       text collate "C" not null,
  payee      text collate "C" not null,
  state      text not null,
  amount bigint not null,
  refunded bigint not null,
  charged_back bigint not null,
  fees_kept bigint not null,
  paid bigint not null,
  refunded_change bigint not null,
  charged_back_change bigint not null,
  fees_kept_change bigint not null,
  in_escrow_change bigint not null,
  bank_fee bigint not null,
  primary key (order_name, seq, part)
);
create index order_part_events_by_time on order_part_events using brin (time) with (autosummarize = on);
create index order_part_events_dated on order_part_events (effective_on) where effective_on is not null;
create index order_part_events_by_payee on order_part_events (payee, seq);

-- Every part of every order. A simple order's row says all about its one part, unless its last event has a row above.
create view order_parts as
select o.order_name, o.set_name, o.currency, p.part, p.payee, p.state, p.amount, p.refunded, p.charged_back, p.fees_kept
from orders o, lateral (
  select distinct on (part) * from order_part_events e where e.order_name = o.order_name order by part, seq desc) p
where exists (select from order_part_events e where e.order_name = o.order_name and e.order_version = o.version)
union all
select order_name, set_name, currency, '1', payee, state, amount, refunded, charged_back,
  case when state in ('closed', 'refunded') then (fee - div(fee::numeric * refunded, amount))::bigint else 0 end
from orders o
where not exists (select from order_part_events e where e.order_name = o.order_name and e.order_version = o.version);
