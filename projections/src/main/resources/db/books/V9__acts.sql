-- The administrative acts of every Set, the control Set included. It is part of the query index, and holds no secret.
-- Acts with the same topic give successive values of one thing, so an act's old values are the one before's new values.
create table acts (
  set_name   text collate "C" not null,
  seq        bigint not null,
  time       timestamptz not null,
  actor      text collate "C" not null,
  kind       text collate "C" not null,
  action     text not null,
  subject    text not null,
  topic      bigint,
  old_values text not null,
  new_values text not null,
  note       text,
  primary key (time, set_name, seq)
);

create index acts_by_actor on acts (actor, time, set_name, seq);
create index acts_by_kind on acts (kind, time, set_name, seq);
create index acts_by_topic on acts (topic, set_name, seq) where topic is not null;

-- An index that was filled without this table is filled anew.
delete from index_positions;
