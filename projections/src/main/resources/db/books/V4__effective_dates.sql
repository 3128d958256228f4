-- Both are null in a plain transfer's rows, so those take no more room, and no stored row is rewritten.
alter table entries
  add column effective_on date,
  add column imported boolean;
alter table order_events add column effective_on date;

-- What each account was debited and credited on each effective day. It is summed from entries, behind the projection.
create table day_sums (
  set_name text collate "C" not null,
  day      date not null,
  account  text collate "C" not null,
  debit    numeric not null,
  credit   numeric not null,
  primary key (set_name, day, account)
) with (fillfactor = 70);

-- The last event of each Set that day_sums holds. It commits together with the sums.
create table day_sum_positions (
  set_name text collate "C" primary key,
  seq      bigint not null,
  zone     text not null
);
