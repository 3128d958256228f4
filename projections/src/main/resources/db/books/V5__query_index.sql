-- The query index: what the lists and lookups need beside the read tables. It is filled from the log, also for events
-- that the read tables already hold, so no existing table is rewritten.

-- The last event of each Set that the index holds. It commits together with the rows.
create table index_positions (
  set_name   text collate "C" primary key,
  generation bigint not null,
  seq        bigint not null,
  time       timestamptz not null,
  cleared_at timestamptz not null
) with (fillfactor = 10);

-- One row for a run of transactions, so that a plain transfer adds no row and no index entry of its own.
-- Time and seq are those of the first, and all are of one month. A migration that changes Transaction.avsc must empty index_positions.
create table transaction_blocks (
  set_name     text collate "C" not null,
  time         timestamptz not null,
  seq          bigint not null,
  last_seq     bigint not null,
  amounts      bytea not null,
  transactions bytea not null,
  -- A search by amount reads this index alone, which has a few bytes for each transaction.
  primary key (set_name, time, seq) include (amounts)
) partition by range (time);
-- Blocks are already compressed.
alter table transaction_blocks alter column transactions set storage external, alter column amounts set storage external;

-- The blocks in which a field has a value. Values are hashed, since a btree cannot hold a long text.
create table transaction_terms (
  hash     bigint not null,
  time     timestamptz not null,
  seq      bigint not null,
  set_name text collate "C" not null,
  field    text collate "C" not null
) partition by range (time);
create index transaction_terms_by_hash on transaction_terms (hash, set_name, time, seq) with (deduplicate_items = off);

-- The reference and metadata that an event gave to an account or a hold. The row with the highest seq counts.
create table labels (
  kind      text collate "C" not null,
  name      text collate "C" not null,
  set_name  text collate "C" not null,
  seq       bigint not null,
  reference text,
  metadata  jsonb,
  primary key (kind, name, seq)
);

-- The accounts, orders and holds that were given a reference or a metadata value.
create table label_terms (
  hash     bigint not null,
  seq      bigint not null,
  kind     text collate "C" not null,
  name     text collate "C" not null,
  set_name text collate "C" not null
);
create index label_terms_by_hash on label_terms (hash, kind, name);
