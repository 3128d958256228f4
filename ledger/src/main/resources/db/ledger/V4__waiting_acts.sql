-- Administrative acts that leave no event of their own, until a node has put them in the control Set.
create table waiting_acts (
  id  bigint generated always as identity primary key,
  act text not null
);
