-- One narrow row for an event, in a table with a partition for each month. The tables entries, order_events and
-- other_events become views of it. Their rows stay where they are, under a new name, so nothing is rewritten.

-- The rows of the events before "since" have been dropped, and the first of those events was at "dropped_from".
-- Whoever depends on "since" holds a lock on this table, and whoever changes it takes an exclusive one.
create table kept_months (
  dropped_from timestamptz not null,
  since        timestamptz not null
);
insert into kept_months values ('epoch', 'epoch');

-- A row has up to three entries, a, b and c, of one currency. An event with more has further rows, without a state.
create table packed_events (
  seq         bigint not null,
  time        timestamptz not null,
  a_amount    bigint,
  a_balance   bigint,
  a_version   bigint,
  b_amount    bigint,
  b_balance   bigint,
  b_version   bigint,
  c_amount    bigint,
  c_balance   bigint,
  c_version   bigint,
  version     bigint,
  -- Null stands for 0.
  refunded    bigint,
  set_name    text collate "C" not null,
  a_account   text collate "C",
  b_account   text collate "C",
  c_account   text collate "C",
  state       text,
  currency    text,
  type        text not null,
  command     text not null,
  -- The event's own command, where that is not the client's.
  own_command text,
  order_name  text collate "C",
  payer       text collate "C",
  reason      text,
  step        text,
  reference   text,
  metadata    jsonb
) partition by range (time);

-- No key holds a version or a seq, so that a busy account's entries of one moment share one index entry.
create index packed_events_by_a on packed_events (a_account, time) where a_account is not null;
create index packed_events_by_b on packed_events (b_account, time) where b_account is not null;
create index packed_events_by_c on packed_events (c_account, time) where c_account is not null;
create index packed_events_by_order on packed_events (order_name) where state is not null;
create index packed_events_of_orders on packed_events (time) where state is not null;
create index packed_events_of_others on packed_events (time) where a_account is null and state is null;
create index packed_events_by_time on packed_events using brin (time) with (autosummarize = on);

-- Attaching a table stops no reader or writer, as creating it as a partition would. A block of more than half
-- a page is stored apart, in pieces, or the rest of its page would stay empty. Events are analysed often, since the
-- planner cannot tell the two indexes of orders apart while its statistics show no order.
create function add_partition(parent text, partition text, first timestamptz, next timestamptz) returns void
language plpgsql as $$
begin
  if to_regclass(partition) is null then
    execute format('lock table only %s in share update exclusive mode', parent);
    execute format('create table if not exists %s (like %s including all) %s', partition, parent, case parent
      when 'books.transaction_blocks' then 'with (toast_tuple_target = 4080)'
      when 'books.packed_events' then 'with (autovacuum_analyze_scale_factor = 0.02)' end);
    if not exists (select from pg_inherits where inhrelid = to_regclass(partition)) then
      execute format('alter table %s attach partition %s for values from (%L) to (%L)', parent, partition, first, next);
    end if;
  end if;
end $$;

-- A long query must not make every later one wait behind this lock.
do $$
begin
  loop
    begin
      set local lock_timeout = '2s';
      lock table positions in exclusive mode;
      lock table entries, order_events, other_events in access exclusive mode;
      exit;
    exception when lock_not_available or deadlock_detected then
      perform pg_sleep(2);
    end;
  end loop;
  set local lock_timeout = 0;
end $$;

-- A user's view would follow its table to the new name and miss every later row, so it is defined anew below.
create temporary table users_views on commit drop as
select distinct dependent.oid, dependent.relkind, dependent.relowner, dependent.reloptions, pg_get_viewdef(dependent.oid) as query
from pg_depend join pg_rewrite on pg_rewrite.oid = objid join pg_class dependent on dependent.oid = ev_class
where classid = 'pg_rewrite'::regclass and refobjid in ('entries'::regclass, 'order_events'::regclass, 'other_events'::regclass);

do $$
declare
  tables constant oid[] := array['entries'::regclass, 'order_events'::regclass, 'other_events'::regclass];
  obstacles text;
begin
  select string_agg(distinct name, ', ') into obstacles from (
    select pg_describe_object('pg_class'::regclass, oid, 0) from users_views
    where relkind <> 'v' or not pg_has_role(relowner, 'usage')
    union all
    select pg_describe_object(classid, objid, 0) from pg_depend
    where refobjid = any(tables)
      and classid in ('pg_policy'::regclass, 'pg_proc'::regclass, 'pg_trigger'::regclass, 'pg_publication_rel'::regclass)) found (name);
  if obstacles is not null then
    raise 'books.entries, books.order_events and books.other_events become views, and these cannot be carried over: %. Drop them, start this node again, and create them anew. Another role''s plain view is carried over if you grant that role to %',
      obstacles, current_user;
  end if;
end $$;

-- They also take the rare events that need indexes of their own: those with an effective date, and some at a bank.
alter table entries rename to unpacked_entries;
alter table order_events rename to unpacked_order_events;
alter table other_events rename to unpacked_other_events;

-- No branch has a condition of its own: only then does the planner merge the branches' indexes in order.
create view stored_entries as
select * from (
  select seq, time, amount, balance, version, account, set_name, currency, type, command, order_name, reference, metadata, step,
    effective_on, imported, false as packed, ctid from unpacked_entries
  union all
  select seq, time, a_amount, a_balance, a_version, a_account, set_name, currency, type, command, order_name, reference, metadata, step,
    null::date, null::boolean, true, ctid from packed_events
  union all
  select seq, time, b_amount, b_balance, b_version, b_account, set_name, currency, type, command, order_name, reference, metadata, step,
    null::date, null::boolean, true, ctid from packed_events
  union all
  select seq, time, c_amount, c_balance, c_version, c_account, set_name, currency, type, command, order_name, reference, metadata, step,
    null::date, null::boolean, true, ctid from packed_events) every_place
where account is not null;

create view stored_order_events as
select * from (
  select order_name, set_name, seq, time, type, state, version, command, refunded, payer, reference, metadata,
    effective_on, false as packed, ctid from unpacked_order_events
  union all
  select order_name, set_name, seq, time, type, state, version, coalesce(own_command, command), coalesce(refunded, 0), payer, reference, metadata,
    null::date, true, ctid from packed_events) every_event
where state is not null;

create view stored_other_events as
select set_name, seq, time, type, command, reason, reference, metadata, false as packed, ctid from unpacked_other_events
union all
select set_name, seq, time, type, coalesce(own_command, command), reason, reference, metadata, true, ctid from packed_events
where a_account is null and state is null;

create view entries as
select seq, time, amount, balance, version, account, set_name, currency, type, command, order_name, reference, metadata, step,
  effective_on, imported from stored_entries;

create view order_events as
select order_name, set_name, seq, time, type, state, version, command, refunded, payer, reference, metadata, effective_on
from stored_order_events;

create view other_events as
select set_name, seq, time, type, command, reason, reference, metadata from stored_other_events;

-- Moves some events' rows to the unpacked tables, where each can be changed alone. The views show the same afterwards.
create function unpack(of_set text, seqs bigint[], first timestamptz, last timestamptz) returns void
language plpgsql set plan_cache_mode = force_custom_plan as $$
begin
  insert into books.unpacked_entries
  select seq, time, amount, balance, version, account, set_name, currency, type, command, order_name, reference, metadata, step
  from books.stored_entries where packed and set_name = of_set and seq = any(seqs) and time between first and last;
  insert into books.unpacked_order_events
  select order_name, set_name, seq, time, type, state, version, command, refunded, payer, reference, metadata
  from books.stored_order_events where packed and set_name = of_set and seq = any(seqs) and time between first and last;
  insert into books.unpacked_other_events
  select set_name, seq, time, type, command, reason, reference, metadata
  from books.stored_other_events where packed and set_name = of_set and seq = any(seqs) and time between first and last;
  delete from books.packed_events where set_name = of_set and seq = any(seqs) and time between first and last;
end $$;

-- During an upgrade, a node of 0.1.0 still writes to the views as if they were tables.
create function write_unpacked() returns trigger language plpgsql as $$
begin
  if tg_op <> 'INSERT' then
    perform books.unpack(old.set_name, array[old.seq], old.time, old.time);
    execute format('delete from books.%1$I where ctid = (select ctid from books.%1$I stored
      where time = $1.time and seq = $1.seq and to_jsonb(stored) = to_jsonb($1) limit 1)', 'unpacked_' || tg_table_name) using old;
  end if;
  if tg_op = 'DELETE' then
    return old;
  elsif tg_table_name = 'entries' then
    insert into books.unpacked_entries select (new).*;
  elsif tg_table_name = 'order_events' then
    insert into books.unpacked_order_events select (new).*;
  else
    insert into books.unpacked_other_events select (new).*;
  end if;
  return new;
end $$;

do $$
declare
  view_name text;
  statement text;
begin
  foreach view_name in array array['entries', 'order_events', 'other_events'] loop
    execute format('create trigger write_unpacked instead of insert or update or delete on %I for each row execute function write_unpacked()', view_name);
    for statement in
      select format('grant %s %s on %I to %s %s', privilege_type, columns, view_name,
        case grantee when 0 then 'public' else grantee::regrole::text end, case when is_grantable then 'with grant option' end)
      from (select '', relacl from pg_class where oid = ('unpacked_' || view_name)::regclass
            union all
            select format('(%I)', attname), attacl from pg_attribute
            where attrelid = ('unpacked_' || view_name)::regclass and attnum > 0 and not attisdropped) granted (columns, acl),
        aclexplode(acl)
    loop
      execute statement;
    end loop;
  end loop;
  for statement in
    select format('create or replace view %s %s as %s', oid::regclass, 'with (' || array_to_string(reloptions, ', ') || ')', query)
    from users_views
  loop
    execute statement;
  end loop;
end $$;

-- A change of state touches an index, so free room on the order's page would spare nothing.
alter table orders set (fillfactor = 100);
