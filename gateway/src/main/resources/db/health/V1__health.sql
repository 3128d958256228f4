-- What this city's nodes think of each route. No payment waits for any of it.

-- Each node's latest reports, replaced four times a second.
create unlogged table notices (
    node   text primary key,
    notice json not null,
    at     timestamptz not null
) with (fillfactor = 10);

-- One row: the state of every route.
create table rulings (
    version bigint primary key,
    rulings json not null
);
insert into rulings values (0, '[]');

-- Each change of a route's state, with its evidence.
create table decisions (
    id       bigint generated always as identity primary key,
    route    text not null,
    decision json not null
);
