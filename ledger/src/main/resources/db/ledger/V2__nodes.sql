-- This city's nodes, as each announces itself. Nothing here is needed to keep money safe.
create table nodes (
    name    text primary key,
    -- JSON: where its lane is, and the Sets that it could write at once.
    notice  text not null,
    seen_at timestamptz not null
);
