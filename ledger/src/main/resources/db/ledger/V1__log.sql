-- One row a Set. Every write to its log locks this row, and checks the epoch and the hash.
create table heads (
  set_name   text collate "C" primary key,
  epoch      bigint not null,
  generation bigint not null default 1,
  seq        bigint not null default 0,
  hash       bytea  not null default decode(repeat('00', 32), 'hex')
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
);

-- Payloads are already compressed.
alter table log alter column payload set storage external;

-- Every Avro schema that a batch names, so that the log needs no registry.
create table schemas (
  fingerprint bigint primary key,
  schema      text not null
);

create table leases (
  job    text collate "C" primary key,
  holder text not null,
  until  timestamptz not null
) with (fillfactor = 10);
