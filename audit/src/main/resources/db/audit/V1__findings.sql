-- What the audit has found in this city. A difference that is seen again before it is mended stays one row.
create table findings (
  id         bigint generated always as identity primary key,
  first_seen timestamptz not null default now(),
  last_seen  timestamptz not null default now(),
  store      text not null,
  copy       text not null,
  set_name   text not null,
  kind       text not null,
  subject    text not null,
  before     text,
  after      text,
  mended     boolean not null default false
);

create unique index unmended on findings (copy, set_name, kind, md5(subject)) where not mended;

-- The rows that were in the log before they were replaced with another city's.
create table replaced_batches (
  replaced_at timestamptz not null default now(),
  from_city   text not null,
  batch       jsonb not null
);
