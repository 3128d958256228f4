-- These are built while rows are written. A build that is interrupted leaves an invalid index, so each is dropped first.
drop index ${concurrently} if exists entries_dated;
create index ${concurrently} entries_dated on entries (account, effective_on) where effective_on is not null;

drop index ${concurrently} if exists order_events_dated;
create index ${concurrently} order_events_dated on order_events (effective_on) where effective_on is not null;

-- Finds the newest entries, which day_sums does not hold yet, at next to no cost to a write.
drop index ${concurrently} if exists entries_by_time;
create index ${concurrently} entries_by_time on entries using brin (time) with (autosummarize = on);
