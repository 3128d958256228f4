-- Built while rows are written. An interrupted build leaves an invalid index, so each is dropped first.
drop index ${concurrently} if exists orders_by_payees;
create index ${concurrently} orders_by_payees on orders using gin (payees jsonb_path_ops) where payees is not null;

drop index ${concurrently} if exists orders_by_payers;
create index ${concurrently} orders_by_payers on orders using gin (payers jsonb_path_ops) where payers is not null;
