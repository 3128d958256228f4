-- Every change to a log writes its Set's row in heads. Such a commit waits for the disk and for a synchronous standby,
-- whatever the session's setting is: behind a pooler, a node cannot choose that setting. Leases wait too, so that a
-- writer which cannot commit is seen to be gone.
create function commit_durably() returns trigger language plpgsql as $$
begin
  perform set_config('synchronous_commit', 'on', true);
  return null;
end $$;

create trigger commit_durably before insert or update or delete on heads
when (current_setting('synchronous_commit') not in ('on', 'remote_apply')) execute function commit_durably();

create trigger commit_durably before insert or update or delete on leases
when (current_setting('synchronous_commit') not in ('on', 'remote_apply')) execute function commit_durably();
