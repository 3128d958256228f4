-- Commands whose pending reply is on this city's replies topic, and whose final one is not yet.
create table intake.owed_replies (
    number bigint generated always as identity primary key,
    set_name text not null,
    command text not null,
    since timestamptz not null default now(),
    look_at timestamptz not null default now()
);
create index on intake.owed_replies (look_at);
