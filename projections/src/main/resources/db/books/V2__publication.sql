-- The relay writes here, so that its replication slot moves on while the log is idle.
create table relay_heartbeat (
  id   integer primary key,
  time timestamptz not null,
  -- How often a relay has dropped that slot, so that another does not take it for a loss.
  slot_drops bigint not null default 0
);
insert into relay_heartbeat values (1, now());

create publication twinbook_log for table ledger.log, relay_heartbeat with (publish = 'insert, update');
