-- How far an account may be overdrawn. It is null without credit, so no existing row is rewritten.
alter table accounts add column credit_limit bigint;
