-- Built while rows are written. An interrupted build leaves an invalid index, so each is dropped first.
-- The indexes by time leave out the name, which would be most of their size. Orders of one moment are sorted when read.
drop index ${concurrently} if exists orders_by_time;
create index ${concurrently} orders_by_time on orders (created_at);

drop index ${concurrently} if exists orders_by_payer;
create index ${concurrently} orders_by_payer on orders (payer) where payer is not null;

drop index ${concurrently} if exists holds_by_from_account;
create index ${concurrently} holds_by_from_account on holds (from_account);

drop index ${concurrently} if exists holds_by_to_account;
create index ${concurrently} holds_by_to_account on holds (to_account);

drop index ${concurrently} if exists orders_by_state;
create index ${concurrently} orders_by_state on orders (state, created_at);

drop index ${concurrently} if exists holds_by_state;
create index ${concurrently} holds_by_state on holds (state, hold);
