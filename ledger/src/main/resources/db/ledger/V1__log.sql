-- Differs in a database that was promoted, restored from a dump or made anew.
create function incarnation() returns text language plpgsql stable as $$
begin
  return (pg_control_system()).system_identifier
    || '/' || left(pg_walfile_name(pg_current_wal_lsn()), 8)
    || '/' || (select oid from pg_database where datname = current_database())
    || '/' || to_regclass('ledger.heads')::oid;
end $$;

-- One row a Set. Every write to its log locks this row, and checks the epoch and the hash.
create table heads (
  set_name    text collate "C" primary key,
  epoch       bigint not null,
  generation  bigint not null default 1,
  seq         bigint not null default 0,
  hash        bytea  not null default decode(repeat('00', 32), 'hex'),
  -- In any other incarnation this copy is suspect, and refuses everything.
  trusted_in  text not null default ledger.incarnation(),
  -- Whether this copy may be written without asking another city or the witness.
  alone       boolean not null default true,
  -- A row of the table staged counts only while this names it.
  staged_hash bytea,

  -- The rest only says who tries to write. Safety never depends on it.
  claimed_by  text,
  mode        text,
  heard_at    timestamptz,
  ready_at    timestamptz,
  objected_at timestamptz,
  moved_to    text,
  moved_turn  bigint not null default 0
) with (fillfactor = 10);

-- The only truth: one row a committed batch.
create table log (
  set_name      text collate "C" not null,
  format        integer not null,
  generation    bigint not null,
  first_seq     bigint not null,
  last_seq      bigint not null,
  epoch         bigint not null,
  time          timestamptz not null,
  previous_hash bytea not null,
  hash          bytea not null,
  payload       bytea not null,
  primary key (set_name, last_seq)
) with (toast_tuple_target = 8160);

-- Payloads are already compressed. One that fits a page stays in its row, which spares a commit two more inserts.
alter table log alter column payload set storage external;

-- The batch that the other city is about to commit.
create table staged (like log including storage, primary key (set_name));

-- Batches that a later generation took back.
create table set_aside (like log including storage, primary key (set_name, generation, last_seq, hash));

-- Every Avro schema that a batch names, so that the log needs no registry.
create table schemas (
  fingerprint bigint primary key,
  schema      text not null
);

create table leases (
  job    text collate "C" primary key,
  holder text not null,
  until  timestamptz not null,
  since  timestamptz not null default '-infinity'
) with (fillfactor = 10);

-- A clock that is set back leaves times in the future. Such a lease has ended, and such a sign of life is old:
-- otherwise a dead node would count as alive until the clock had caught up.
create function is_held(lease leases) returns boolean language sql
return clock_timestamp() between lease.since and lease.until;

create function age_of(sign timestamptz) returns interval language sql
return greatest(clock_timestamp() - sign, sign - clock_timestamp());

-- Moves the staged batch into the log if it has this hash. Never by seq: another batch may have taken its place.
create function promote(name text, wanted bytea) returns void language plpgsql as $$
begin
  perform from ledger.heads
  where set_name = name and staged_hash = wanted and trusted_in = ledger.incarnation() for update;
  if found then
    with batch as (insert into ledger.log select * from ledger.staged where set_name = name returning last_seq, hash)
    update ledger.heads set seq = batch.last_seq, hash = batch.hash, staged_hash = null from batch where set_name = name;
  end if;
end $$;

create function stage(batch staged) returns boolean language plpgsql as $$
begin
  perform from ledger.heads
  where set_name = batch.set_name and epoch = batch.epoch and trusted_in = ledger.incarnation() for update;
  if not found then
    return false;
  end if;
  perform ledger.promote(batch.set_name, batch.previous_hash);
  update ledger.heads set staged_hash = batch.hash where set_name = batch.set_name and hash = batch.previous_hash;
  if not found then
    return false;
  end if;
  delete from ledger.staged where set_name = batch.set_name;
  insert into ledger.staged select (batch).*;
  return true;
end $$;

-- Gives the head after it, or no row if the epoch is over.
create function commit_staged(name text, mine bigint) returns setof heads language plpgsql as $$
declare
  pending bytea;
begin
  select staged_hash into pending from ledger.heads
  where set_name = name and epoch = mine and trusted_in = ledger.incarnation() for update;
  if found then
    perform ledger.promote(name, pending);
    return query select * from ledger.heads where set_name = name;
  end if;
end $$;
