-- The last event of each Set that Kafka has acknowledged. The relay goes on from here when retention has emptied a partition.
create table relay_checkpoints (
  set_name     text collate "C" primary key,
  -- A topic that is deleted and made again has another id, and the row then counts for nothing.
  topic_id     text not null,
  kafka_offset bigint not null,
  generation   bigint not null,
  seq          bigint not null,
  time         timestamptz not null
);
