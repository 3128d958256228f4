--
-- PostgreSQL database dump
--


-- Dumped from database version 15.20 (Debian 15.20-0+deb12u1)
-- Dumped by pg_dump version 15.20 (Debian 15.20-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: audit; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA audit;


--
-- Name: books; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA books;


--
-- Name: health; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA health;


--
-- Name: intake; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA intake;


--
-- Name: ledger; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA ledger;


--
-- Name: risk; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA risk;


--
-- Name: age_of(timestamp with time zone); Type: FUNCTION; Schema: ledger; Owner: -
--

CREATE FUNCTION ledger.age_of(sign timestamp with time zone) RETURNS interval
    LANGUAGE sql
    RETURN GREATEST((clock_timestamp() - sign), (sign - clock_timestamp()));


--
-- Name: incarnation(); Type: FUNCTION; Schema: ledger; Owner: -
--

CREATE FUNCTION ledger.incarnation() RETURNS text
    LANGUAGE plpgsql STABLE
    AS $$
begin
  return (pg_control_system()).system_identifier
    || '/' || left(pg_walfile_name(pg_current_wal_lsn()), 8)
    || '/' || (select oid from pg_database where datname = current_database())
    || '/' || to_regclass('ledger.heads')::oid;
end $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: heads; Type: TABLE; Schema: ledger; Owner: -
--

CREATE TABLE ledger.heads (
    set_name text NOT NULL COLLATE pg_catalog."C",
    epoch bigint NOT NULL,
    generation bigint DEFAULT 1 NOT NULL,
    seq bigint DEFAULT 0 NOT NULL,
    hash bytea DEFAULT decode(repeat('00'::text, 32), 'hex'::text) NOT NULL,
    trusted_in text DEFAULT ledger.incarnation() NOT NULL,
    alone boolean DEFAULT true NOT NULL,
    staged_hash bytea,
    claimed_by text,
    mode text,
    heard_at timestamp with time zone,
    ready_at timestamp with time zone,
    objected_at timestamp with time zone,
    moved_to text,
    moved_turn bigint DEFAULT 0 NOT NULL
)
WITH (fillfactor='10');


--
-- Name: commit_staged(text, bigint); Type: FUNCTION; Schema: ledger; Owner: -
--

CREATE FUNCTION ledger.commit_staged(name text, mine bigint) RETURNS SETOF ledger.heads
    LANGUAGE plpgsql
    AS $$
declare
  pending bytea;
begin
  select staged_hash into pending from ledger.heads
  where set_name = name and epoch = mine and trusted_in = ledger.incarnation() for update;
  if found then
    perform ledger.promote(name, pending);
    return query select * from ledger.heads where set_name = name;
  end if;
end $$;


--
-- Name: leases; Type: TABLE; Schema: ledger; Owner: -
--

CREATE TABLE ledger.leases (
    job text NOT NULL COLLATE pg_catalog."C",
    holder text NOT NULL,
    until timestamp with time zone NOT NULL,
    since timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL
)
WITH (fillfactor='10');


--
-- Name: is_held(ledger.leases); Type: FUNCTION; Schema: ledger; Owner: -
--

CREATE FUNCTION ledger.is_held(lease ledger.leases) RETURNS boolean
    LANGUAGE sql
    RETURN ((clock_timestamp() >= (lease).since) AND (clock_timestamp() <= (lease).until));


--
-- Name: promote(text, bytea); Type: FUNCTION; Schema: ledger; Owner: -
--

CREATE FUNCTION ledger.promote(name text, wanted bytea) RETURNS void
    LANGUAGE plpgsql
    AS $$
begin
  perform from ledger.heads
  where set_name = name and staged_hash = wanted and trusted_in = ledger.incarnation() for update;
  if found then
    with batch as (insert into ledger.log select * from ledger.staged where set_name = name returning last_seq, hash)
    update ledger.heads set seq = batch.last_seq, hash = batch.hash, staged_hash = null from batch where set_name = name;
  end if;
end $$;


--
-- Name: staged; Type: TABLE; Schema: ledger; Owner: -
--

CREATE TABLE ledger.staged (
    set_name text NOT NULL COLLATE pg_catalog."C",
    format integer NOT NULL,
    generation bigint NOT NULL,
    first_seq bigint NOT NULL,
    last_seq bigint NOT NULL,
    epoch bigint NOT NULL,
    "time" timestamp with time zone NOT NULL,
    previous_hash bytea NOT NULL,
    hash bytea NOT NULL,
    payload bytea NOT NULL
);
ALTER TABLE ONLY ledger.staged ALTER COLUMN payload SET STORAGE EXTERNAL;


--
-- Name: stage(ledger.staged); Type: FUNCTION; Schema: ledger; Owner: -
--

CREATE FUNCTION ledger.stage(batch ledger.staged) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
begin
  perform from ledger.heads
  where set_name = batch.set_name and epoch = batch.epoch and trusted_in = ledger.incarnation() for update;
  if not found then
    return false;
  end if;
  perform ledger.promote(batch.set_name, batch.previous_hash);
  update ledger.heads set staged_hash = batch.hash where set_name = batch.set_name and hash = batch.previous_hash;
  if not found then
    return false;
  end if;
  delete from ledger.staged where set_name = batch.set_name;
  insert into ledger.staged select (batch).*;
  return true;
end $$;


--
-- Name: findings; Type: TABLE; Schema: audit; Owner: -
--

CREATE TABLE audit.findings (
    id bigint NOT NULL,
    first_seen timestamp with time zone DEFAULT now() NOT NULL,
    last_seen timestamp with time zone DEFAULT now() NOT NULL,
    store text NOT NULL,
    copy text NOT NULL,
    set_name text NOT NULL,
    kind text NOT NULL,
    subject text NOT NULL,
    before text,
    after text,
    mended boolean DEFAULT false NOT NULL
);


--
-- Name: findings_id_seq; Type: SEQUENCE; Schema: audit; Owner: -
--

ALTER TABLE audit.findings ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME audit.findings_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: flyway_schema_history; Type: TABLE; Schema: audit; Owner: -
--

CREATE TABLE audit.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);


--
-- Name: replaced_batches; Type: TABLE; Schema: audit; Owner: -
--

CREATE TABLE audit.replaced_batches (
    replaced_at timestamp with time zone DEFAULT now() NOT NULL,
    from_city text NOT NULL,
    batch jsonb NOT NULL
);


--
-- Name: accounts; Type: TABLE; Schema: books; Owner: -
--

CREATE TABLE books.accounts (
    account text NOT NULL COLLATE pg_catalog."C",
    set_name text NOT NULL COLLATE pg_catalog."C",
    currency text NOT NULL,
    balance bigint NOT NULL,
    held bigint NOT NULL,
    status text NOT NULL,
    version bigint NOT NULL,
    allow_negative boolean NOT NULL,
    per_payment bigint,
    per_day bigint
)
WITH (fillfactor='45');


--
-- Name: document_versions; Type: TABLE; Schema: books; Owner: -
--

CREATE TABLE books.document_versions (
    document text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    set_name text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL,
    "time" timestamp with time zone NOT NULL,
    content_type text NOT NULL,
    size bigint NOT NULL,
    sha256 text NOT NULL,
    command text NOT NULL,
    reference text,
    metadata jsonb,
    content text NOT NULL
);


--
-- Name: documents; Type: VIEW; Schema: books; Owner: -
--

CREATE VIEW books.documents AS
 SELECT this.document,
    this.version,
    this.set_name,
    this.seq,
    this."time",
    this.content_type,
    this.size,
    this.sha256,
    this.command,
    this.reference,
    this.metadata,
    this.content
   FROM books.document_versions this
  WHERE (NOT (EXISTS ( SELECT
           FROM books.document_versions later
          WHERE ((later.document = this.document) AND (later.version > this.version)))));


--
-- Name: entries; Type: TABLE; Schema: books; Owner: -
--

CREATE TABLE books.entries (
    seq bigint NOT NULL,
    "time" timestamp with time zone NOT NULL,
    amount bigint NOT NULL,
    balance bigint NOT NULL,
    version bigint NOT NULL,
    account text NOT NULL COLLATE pg_catalog."C",
    set_name text NOT NULL COLLATE pg_catalog."C",
    currency text NOT NULL,
    type text NOT NULL,
    command text NOT NULL,
    order_name text COLLATE pg_catalog."C",
    reference text,
    metadata jsonb,
    step text
);


--
-- Name: flyway_schema_history; Type: TABLE; Schema: books; Owner: -
--

CREATE TABLE books.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);


--
-- Name: holds; Type: TABLE; Schema: books; Owner: -
--

CREATE TABLE books.holds (
    hold text NOT NULL COLLATE pg_catalog."C",
    set_name text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL,
    from_account text NOT NULL COLLATE pg_catalog."C",
    to_account text NOT NULL COLLATE pg_catalog."C",
    amount bigint NOT NULL,
    currency text NOT NULL,
    deadline timestamp with time zone
)
WITH (fillfactor='70');


--
-- Name: order_events; Type: TABLE; Schema: books; Owner: -
--

CREATE TABLE books.order_events (
    order_name text NOT NULL COLLATE pg_catalog."C",
    set_name text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL,
    "time" timestamp with time zone NOT NULL,
    type text NOT NULL,
    state text NOT NULL,
    version bigint NOT NULL,
    command text NOT NULL,
    refunded bigint NOT NULL,
    payer text COLLATE pg_catalog."C",
    reference text,
    metadata jsonb
);


--
-- Name: orders; Type: TABLE; Schema: books; Owner: -
--

CREATE TABLE books.orders (
    order_name text NOT NULL COLLATE pg_catalog."C",
    set_name text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL,
    version bigint NOT NULL,
    payee text NOT NULL COLLATE pg_catalog."C",
    payer text COLLATE pg_catalog."C",
    amount bigint NOT NULL,
    currency text NOT NULL,
    fee bigint NOT NULL,
    refunded bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    deadline timestamp with time zone,
    reference text,
    metadata jsonb,
    channel text,
    charge text,
    charged_back bigint NOT NULL,
    refunding bigint NOT NULL
)
WITH (fillfactor='70');


--
-- Name: other_events; Type: TABLE; Schema: books; Owner: -
--

CREATE TABLE books.other_events (
    set_name text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL,
    "time" timestamp with time zone NOT NULL,
    type text NOT NULL,
    command text NOT NULL,
    reason text,
    reference text,
    metadata jsonb
);


--
-- Name: positions; Type: TABLE; Schema: books; Owner: -
--

CREATE TABLE books.positions (
    set_name text NOT NULL COLLATE pg_catalog."C",
    generation bigint NOT NULL,
    seq bigint NOT NULL,
    "time" timestamp with time zone NOT NULL
)
WITH (fillfactor='10');


--
-- Name: relay_heartbeat; Type: TABLE; Schema: books; Owner: -
--

CREATE TABLE books.relay_heartbeat (
    id integer NOT NULL,
    "time" timestamp with time zone NOT NULL,
    slot_drops bigint DEFAULT 0 NOT NULL
);


--
-- Name: decisions; Type: TABLE; Schema: health; Owner: -
--

CREATE TABLE health.decisions (
    id bigint NOT NULL,
    route text NOT NULL,
    decision json NOT NULL
);


--
-- Name: decisions_id_seq; Type: SEQUENCE; Schema: health; Owner: -
--

ALTER TABLE health.decisions ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME health.decisions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: flyway_schema_history; Type: TABLE; Schema: health; Owner: -
--

CREATE TABLE health.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);


--
-- Name: notices; Type: TABLE; Schema: health; Owner: -
--

CREATE UNLOGGED TABLE health.notices (
    node text NOT NULL,
    notice json NOT NULL,
    at timestamp with time zone NOT NULL
)
WITH (fillfactor='10');


--
-- Name: rulings; Type: TABLE; Schema: health; Owner: -
--

CREATE TABLE health.rulings (
    version bigint NOT NULL,
    rulings json NOT NULL
);


--
-- Name: flyway_schema_history; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);


--
-- Name: owed_replies; Type: TABLE; Schema: intake; Owner: -
--

CREATE TABLE intake.owed_replies (
    number bigint NOT NULL,
    set_name text NOT NULL,
    command text NOT NULL,
    since timestamp with time zone DEFAULT now() NOT NULL,
    look_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: owed_replies_number_seq; Type: SEQUENCE; Schema: intake; Owner: -
--

ALTER TABLE intake.owed_replies ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME intake.owed_replies_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: flyway_schema_history; Type: TABLE; Schema: ledger; Owner: -
--

CREATE TABLE ledger.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);


--
-- Name: log; Type: TABLE; Schema: ledger; Owner: -
--

CREATE TABLE ledger.log (
    set_name text NOT NULL COLLATE pg_catalog."C",
    format integer NOT NULL,
    generation bigint NOT NULL,
    first_seq bigint NOT NULL,
    last_seq bigint NOT NULL,
    epoch bigint NOT NULL,
    "time" timestamp with time zone NOT NULL,
    previous_hash bytea NOT NULL,
    hash bytea NOT NULL,
    payload bytea NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY ledger.log ALTER COLUMN payload SET STORAGE EXTERNAL;


--
-- Name: nodes; Type: TABLE; Schema: ledger; Owner: -
--

CREATE TABLE ledger.nodes (
    name text NOT NULL,
    notice text NOT NULL,
    seen_at timestamp with time zone NOT NULL
);


--
-- Name: schemas; Type: TABLE; Schema: ledger; Owner: -
--

CREATE TABLE ledger.schemas (
    fingerprint bigint NOT NULL,
    schema text NOT NULL
);


--
-- Name: set_aside; Type: TABLE; Schema: ledger; Owner: -
--

CREATE TABLE ledger.set_aside (
    set_name text NOT NULL COLLATE pg_catalog."C",
    format integer NOT NULL,
    generation bigint NOT NULL,
    first_seq bigint NOT NULL,
    last_seq bigint NOT NULL,
    epoch bigint NOT NULL,
    "time" timestamp with time zone NOT NULL,
    previous_hash bytea NOT NULL,
    hash bytea NOT NULL,
    payload bytea NOT NULL
);
ALTER TABLE ONLY ledger.set_aside ALTER COLUMN payload SET STORAGE EXTERNAL;


--
-- Name: alerts; Type: TABLE; Schema: risk; Owner: -
--

CREATE TABLE risk.alerts (
    number bigint NOT NULL,
    id text NOT NULL,
    "time" timestamp with time zone NOT NULL,
    rule text NOT NULL,
    kind text NOT NULL,
    account text NOT NULL,
    currency text NOT NULL,
    money_in bigint NOT NULL,
    money_out bigint NOT NULL,
    freezing text NOT NULL,
    seqs bigint[] NOT NULL
);


--
-- Name: alerts_number_seq; Type: SEQUENCE; Schema: risk; Owner: -
--

ALTER TABLE risk.alerts ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME risk.alerts_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: flyway_schema_history; Type: TABLE; Schema: risk; Owner: -
--

CREATE TABLE risk.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);


--
-- Data for Name: findings; Type: TABLE DATA; Schema: audit; Owner: -
--

COPY audit.findings (id, first_seen, last_seen, store, copy, set_name, kind, subject, before, after, mended) FROM stdin;
\.


--
-- Data for Name: flyway_schema_history; Type: TABLE DATA; Schema: audit; Owner: -
--

COPY audit.flyway_schema_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) FROM stdin;
0	\N	<< Flyway Schema Creation >>	SCHEMA	"audit"	\N	twinbook	2025-03-03 02:00:14.21962	0	t
1	1	findings	SQL	V1__findings.sql	-488751472	twinbook	2025-03-03 02:00:14.256889	23	t
\.


--
-- Data for Name: replaced_batches; Type: TABLE DATA; Schema: audit; Owner: -
--

COPY audit.replaced_batches (replaced_at, from_city, batch) FROM stdin;
\.


--
-- Data for Name: accounts; Type: TABLE DATA; Schema: books; Owner: -
--

COPY books.accounts (account, set_name, currency, balance, held, status, version, allow_negative, per_payment, per_day) FROM stdin;
issuer@local	local	POINTS	-500	0	open	2	t	\N	\N
points@local	local	POINTS	500	0	open	2	f	\N	\N
kiosk.main@local	local	USD	0	0	open	2	f	\N	\N
bank@local	local	USD	-122529	0	open	7	t	\N	\N
buyer@local	local	CHF	-100	0	open	2	t	\N	\N
full@local	local	CHF	9223372036854775800	0	open	3	f	\N	\N
gone@local	local	USD	0	0	closed	4	f	\N	\N
mint@local	local	CHF	-9223372036854775800	0	open	2	t	\N	\N
bank-fees@local	local	USD	500	0	open	2	f	\N	\N
sys.escrow.CHF@local	local	CHF	100	0	open	1	f	\N	\N
sys.escrow.USD@local	local	USD	2000	0	open	3	f	\N	\N
sys.fees.USD@local	local	USD	201	0	open	2	f	\N	\N
sys.channel.sandbox.USD@local	local	USD	7432	0	open	7	t	\N	\N
shop@local	local	USD	0	0	open	38	f	\N	\N
sys.suspense.USD@local	local	USD	-45	0	open	2	t	\N	\N
alice@local	local	USD	85242	600	open	30	f	50000	90000
sys.in-flight.USD@local	local	USD	800	0	open	21	f	\N	\N
bob@local-2	local-2	USD	4400	0	open	4	f	\N	\N
sys.clearing.local.USD@local-2	local-2	USD	-4400	0	open	3	t	\N	\N
till@local	local	USD	21999	0	open	8	f	\N	\N
sys.clearing.local-2.USD@local	local	USD	4400	0	open	3	t	\N	\N
\.


--
-- Data for Name: document_versions; Type: TABLE DATA; Schema: books; Owner: -
--

COPY books.document_versions (document, version, set_name, seq, "time", content_type, size, sha256, command, reference, metadata, content) FROM stdin;
terms@local	1	local	45	2025-03-03 02:00:41.796+00	text/plain; charset=utf-8	19	f250ceb116126e49a4f1fc6bf66fa78730cf9428e88d8d2b71447f568651af5d	terms	\N	\N	Pay within 30 days.
\.


--
-- Data for Name: entries; Type: TABLE DATA; Schema: books; Owner: -
--

COPY books.entries (seq, "time", amount, balance, version, account, set_name, currency, type, command, order_name, reference, metadata, step) FROM stdin;
17	2025-03-03 02:00:41.796+00	100000	100000	2	alice@local	local	USD	transferred	top-up	\N	充值	\N	\N
17	2025-03-03 02:00:41.796+00	-100000	-100000	2	bank@local	local	USD	transferred	top-up	\N	充值	\N	\N
18	2025-03-03 02:00:41.796+00	-500	-500	2	issuer@local	local	POINTS	transferred	earn	\N	\N	\N	\N
18	2025-03-03 02:00:41.796+00	500	500	2	points@local	local	POINTS	transferred	earn	\N	\N	\N	\N
20	2025-03-03 02:00:41.796+00	-70	99930	3	alice@local	local	USD	transferred	legs	\N	\N	\N	\N
21	2025-03-03 02:00:41.796+00	-11	99919	4	alice@local	local	USD	transferred	mistake	\N	\N	\N	\N
22	2025-03-03 02:00:41.796+00	11	99930	5	alice@local	local	USD	transfer_reversed	undo-mistake	\N	\N	\N	\N
28	2025-03-03 02:00:41.796+00	-200	99730	8	alice@local	local	USD	hold_captured	capture	\N	\N	\N	\N
34	2025-03-03 02:00:41.796+00	-10000	89730	13	alice@local	local	USD	order_paid	pay-sold	sold@local	\N	\N	\N
36	2025-03-03 02:00:41.796+00	3333	93063	15	alice@local	local	USD	order_refunded	refund-sold	sold@local	\N	\N	\N
38	2025-03-03 02:00:41.796+00	-2000	91063	16	alice@local	local	USD	order_paid	pay-escrow	escrow@local	\N	\N	\N
46	2025-03-03 02:00:41.796+00	-5000	86063	17	alice@local	local	USD	transfer_sent	to-bob	\N	\N	\N	e2e651174f0369a5869f4268340a2b42
47	2025-03-03 02:00:41.796+00	-12	86051	18	alice@local	local	USD	transfer_sent	to-nobody	\N	\N	\N	995e62dc8afb45e74e12ca9202d11961
20	2025-03-03 02:00:41.796+00	-30	-100030	3	bank@local	local	USD	transferred	legs	\N	\N	\N	\N
48	2025-03-03 02:00:41.796+00	-12000	-112030	4	bank@local	local	USD	transferred	sale-1	\N	INV-1001	\N	\N
49	2025-03-03 02:00:41.796+00	-8050	-120080	5	bank@local	local	USD	transferred	sale-2	\N	INV-1002	\N	\N
50	2025-03-03 02:00:41.796+00	-450	-120530	6	bank@local	local	USD	transferred	sale-3	\N	COFFEE	\N	\N
51	2025-03-03 02:00:41.796+00	-1999	-122529	7	bank@local	local	USD	transferred	sale-4	\N	INV-1004	\N	\N
44	2025-03-03 02:00:41.796+00	-100	-100	2	buyer@local	local	CHF	order_paid	pay-overflow	overflow@local	\N	\N	\N
42	2025-03-03 02:00:41.796+00	9223372036854775800	9223372036854775800	2	full@local	local	CHF	transferred	fill	\N	\N	\N	\N
42	2025-03-03 02:00:41.796+00	-9223372036854775800	-9223372036854775800	2	mint@local	local	CHF	transferred	fill	\N	\N	\N	\N
20	2025-03-03 02:00:41.796+00	70	70	2	shop@local	local	USD	transferred	legs	\N	\N	\N	\N
20	2025-03-03 02:00:41.796+00	30	100	3	shop@local	local	USD	transferred	legs	\N	\N	\N	\N
21	2025-03-03 02:00:41.796+00	11	111	4	shop@local	local	USD	transferred	mistake	\N	\N	\N	\N
22	2025-03-03 02:00:41.796+00	-11	100	5	shop@local	local	USD	transfer_reversed	undo-mistake	\N	\N	\N	\N
28	2025-03-03 02:00:41.796+00	200	300	7	shop@local	local	USD	hold_captured	capture	\N	\N	\N	\N
35	2025-03-03 02:00:41.796+00	9700	10000	13	shop@local	local	USD	order_confirmed	confirm-sold	sold@local	\N	\N	\N
36	2025-03-03 02:00:41.796+00	-3234	6766	14	shop@local	local	USD	order_refunded	refund-sold	sold@local	\N	\N	\N
44	2025-03-03 02:00:41.796+00	100	100	1	sys.escrow.CHF@local	local	CHF	order_paid	pay-overflow	overflow@local	\N	\N	\N
34	2025-03-03 02:00:41.796+00	10000	10000	1	sys.escrow.USD@local	local	USD	order_paid	pay-sold	sold@local	\N	\N	\N
35	2025-03-03 02:00:41.796+00	-10000	0	2	sys.escrow.USD@local	local	USD	order_confirmed	confirm-sold	sold@local	\N	\N	\N
38	2025-03-03 02:00:41.796+00	2000	2000	3	sys.escrow.USD@local	local	USD	order_paid	pay-escrow	escrow@local	\N	\N	\N
35	2025-03-03 02:00:41.796+00	300	300	1	sys.fees.USD@local	local	USD	order_confirmed	confirm-sold	sold@local	\N	\N	\N
36	2025-03-03 02:00:41.796+00	-99	201	2	sys.fees.USD@local	local	USD	order_refunded	refund-sold	sold@local	\N	\N	\N
46	2025-03-03 02:00:41.796+00	5000	5000	1	sys.in-flight.USD@local	local	USD	transfer_sent	to-bob	\N	\N	\N	e2e651174f0369a5869f4268340a2b42
47	2025-03-03 02:00:41.796+00	12	5012	2	sys.in-flight.USD@local	local	USD	transfer_sent	to-nobody	\N	\N	\N	995e62dc8afb45e74e12ca9202d11961
48	2025-03-03 02:00:41.796+00	12000	12000	2	till@local	local	USD	transferred	sale-1	\N	INV-1001	\N	\N
49	2025-03-03 02:00:41.796+00	8050	20050	3	till@local	local	USD	transferred	sale-2	\N	INV-1002	\N	\N
50	2025-03-03 02:00:41.796+00	450	20500	4	till@local	local	USD	transferred	sale-3	\N	COFFEE	\N	\N
51	2025-03-03 02:00:41.796+00	1999	22499	5	till@local	local	USD	transferred	sale-4	\N	INV-1004	\N	\N
2	2025-03-03 02:00:42.284+00	5000	5000	2	bob@local-2	local-2	USD	money_received	to-bob	\N	\N	{"from": "alice@local"}	\N
2	2025-03-03 02:00:42.284+00	-5000	-5000	1	sys.clearing.local.USD@local-2	local-2	USD	money_received	to-bob	\N	\N	{"from": "alice@local"}	\N
56	2025-03-03 02:00:42.352+00	12	86063	21	alice@local	local	USD	transfer_returned	to-nobody	\N	\N	\N	995e62dc8afb45e74e12ca9202d11961
55	2025-03-03 02:00:42.352+00	5000	5000	1	sys.clearing.local-2.USD@local	local	USD	transfer_arrived	to-bob	\N	\N	\N	e2e651174f0369a5869f4268340a2b42
55	2025-03-03 02:00:42.352+00	-5000	12	3	sys.in-flight.USD@local	local	USD	transfer_arrived	to-bob	\N	\N	\N	e2e651174f0369a5869f4268340a2b42
56	2025-03-03 02:00:42.352+00	-12	0	4	sys.in-flight.USD@local	local	USD	transfer_returned	to-nobody	\N	\N	\N	995e62dc8afb45e74e12ca9202d11961
4	2025-03-03 02:00:44.709+00	-700	4300	3	bob@local-2	local-2	USD	money_collected	pay-far	\N	\N	\N	\N
4	2025-03-03 02:00:44.709+00	700	-4300	2	sys.clearing.local.USD@local-2	local-2	USD	money_collected	pay-far	\N	\N	\N	\N
69	2025-03-03 02:00:44.731+00	700	7466	23	shop@local	local	USD	order_paid	pay-far	far@local	\N	\N	c4d85c063153aa7360e99a468e0e33a2
69	2025-03-03 02:00:44.731+00	-700	4300	2	sys.clearing.local-2.USD@local	local	USD	order_paid	pay-far	far@local	\N	\N	c4d85c063153aa7360e99a468e0e33a2
5	2025-03-03 02:00:44.906+00	100	4400	4	bob@local-2	local-2	USD	money_received	refund-far	\N	\N	\N	\N
5	2025-03-03 02:00:44.906+00	-100	-4400	3	sys.clearing.local.USD@local-2	local-2	USD	money_received	refund-far	\N	\N	\N	\N
70	2025-03-03 02:00:44.819+00	-100	7366	24	shop@local	local	USD	order_refunding	refund-far	far@local	\N	\N	4fa65d91c121e3533aaf90f2d3274499
76	2025-03-03 02:00:45.104+00	4200	11566	28	shop@local	local	USD	order_paid	pay-card	card@local	\N	\N	43215cb87657629e2f11ef19faab5404
76	2025-03-03 02:00:45.104+00	-4200	-4200	1	sys.channel.sandbox.USD@local	local	USD	order_paid	pay-card	card@local	\N	\N	43215cb87657629e2f11ef19faab5404
75	2025-03-03 02:00:45.104+00	100	4400	3	sys.clearing.local-2.USD@local	local	USD	order_refunded	refund-far	far@local	\N	\N	4fa65d91c121e3533aaf90f2d3274499
70	2025-03-03 02:00:44.819+00	100	100	5	sys.in-flight.USD@local	local	USD	order_refunding	refund-far	far@local	\N	\N	4fa65d91c121e3533aaf90f2d3274499
75	2025-03-03 02:00:45.104+00	-100	0	6	sys.in-flight.USD@local	local	USD	order_refunded	refund-far	far@local	\N	\N	4fa65d91c121e3533aaf90f2d3274499
78	2025-03-03 02:00:45.279+00	-200	11366	29	shop@local	local	USD	order_refunding	refund-card	card@local	\N	\N	0512a6ab75b36fb3b324720db4da29d0
78	2025-03-03 02:00:45.279+00	200	200	7	sys.in-flight.USD@local	local	USD	order_refunding	refund-card	card@local	\N	\N	0512a6ab75b36fb3b324720db4da29d0
81	2025-03-03 02:00:45.461+00	200	-4000	2	sys.channel.sandbox.USD@local	local	USD	order_refunded	refund-card	card@local	\N	\N	0512a6ab75b36fb3b324720db4da29d0
81	2025-03-03 02:00:45.461+00	-200	0	8	sys.in-flight.USD@local	local	USD	order_refunded	refund-card	card@local	\N	\N	0512a6ab75b36fb3b324720db4da29d0
84	2025-03-03 02:00:45.655+00	-1000	10366	31	shop@local	local	USD	order_charged_back	chargeback-card	card@local	\N	\N	\N
84	2025-03-03 02:00:45.655+00	1000	-3000	3	sys.channel.sandbox.USD@local	local	USD	order_charged_back	chargeback-card	card@local	\N	\N	\N
92	2025-03-03 02:00:47.698+00	-5	10361	34	shop@local	local	USD	order_refunding	refund-declined	card@local	\N	\N	41bac134548ab5f87b15bc5a1762813e
92	2025-03-03 02:00:47.698+00	5	5	9	sys.in-flight.USD@local	local	USD	order_refunding	refund-declined	card@local	\N	\N	41bac134548ab5f87b15bc5a1762813e
93	2025-03-03 02:00:47.816+00	5	10366	35	shop@local	local	USD	order_refund_declined	refund-declined	card@local	\N	\N	41bac134548ab5f87b15bc5a1762813e
93	2025-03-03 02:00:47.816+00	-5	0	10	sys.in-flight.USD@local	local	USD	order_refund_declined	refund-declined	card@local	\N	\N	41bac134548ab5f87b15bc5a1762813e
97	2025-03-03 02:00:47.977+00	-13	86050	22	alice@local	local	USD	payout_sent	payout-declined	\N	\N	\N	2dae8bb8a0be10a59741a7036c5d3d6e
97	2025-03-03 02:00:47.977+00	13	13	11	sys.in-flight.USD@local	local	USD	payout_sent	payout-declined	\N	\N	\N	2dae8bb8a0be10a59741a7036c5d3d6e
100	2025-03-03 02:00:48.162+00	13	86063	23	alice@local	local	USD	payout_returned	payout-declined	\N	\N	\N	2dae8bb8a0be10a59741a7036c5d3d6e
100	2025-03-03 02:00:48.162+00	-13	0	12	sys.in-flight.USD@local	local	USD	payout_returned	payout-declined	\N	\N	\N	2dae8bb8a0be10a59741a7036c5d3d6e
106	2025-03-03 02:00:59.235+00	500	500	2	bank-fees@local	local	USD	transferred	sys.adjust.account.till@local.2.bank-fees@local.1	\N	break 2	{"note": "monthly fee"}	\N
106	2025-03-03 02:00:59.235+00	-500	21999	6	till@local	local	USD	transferred	sys.adjust.account.till@local.2.bank-fees@local.1	\N	break 2	{"note": "monthly fee"}	\N
109	2025-03-05 02:00:21.466+00	-10366	0	37	shop@local	local	USD	payout_sent	sys.settle.2025-03-03.shop@local.1	\N	settlement 2025-03-03	\N	b9305e057c2f2abbd5ae64f95fccfc2f
110	2025-03-05 02:00:21.539+00	10366	7366	4	sys.channel.sandbox.USD@local	local	USD	payout_paid	sys.settle.2025-03-03.shop@local.1	\N	settlement 2025-03-03	\N	b9305e057c2f2abbd5ae64f95fccfc2f
109	2025-03-05 02:00:21.466+00	10366	10366	13	sys.in-flight.USD@local	local	USD	payout_sent	sys.settle.2025-03-03.shop@local.1	\N	settlement 2025-03-03	\N	b9305e057c2f2abbd5ae64f95fccfc2f
110	2025-03-05 02:00:21.539+00	-10366	0	14	sys.in-flight.USD@local	local	USD	payout_paid	sys.settle.2025-03-03.shop@local.1	\N	settlement 2025-03-03	\N	b9305e057c2f2abbd5ae64f95fccfc2f
112	2025-03-05 02:00:24.377+00	-21	86042	24	alice@local	local	USD	payout_sent	payout-confirmed	\N	\N	\N	e98d9e240009c2a0f3e59aee5fdbda8d
113	2025-03-05 02:00:24.377+00	-22	86020	25	alice@local	local	USD	payout_sent	payout-resolved	\N	\N	\N	109f0784d1e6555be42b3f365d4a7e3e
114	2025-03-05 02:00:24.377+00	-23	85997	26	alice@local	local	USD	payout_sent	payout-disputed	\N	\N	\N	c68088f408dbe3833705aa2c531586ca
112	2025-03-05 02:00:24.377+00	21	21	15	sys.in-flight.USD@local	local	USD	payout_sent	payout-confirmed	\N	\N	\N	e98d9e240009c2a0f3e59aee5fdbda8d
113	2025-03-05 02:00:24.377+00	22	43	16	sys.in-flight.USD@local	local	USD	payout_sent	payout-resolved	\N	\N	\N	109f0784d1e6555be42b3f365d4a7e3e
114	2025-03-05 02:00:24.377+00	23	66	17	sys.in-flight.USD@local	local	USD	payout_sent	payout-disputed	\N	\N	\N	c68088f408dbe3833705aa2c531586ca
116	2025-03-05 02:00:24.966+00	21	7387	5	sys.channel.sandbox.USD@local	local	USD	payout_paid	payout-confirmed	\N	\N	\N	e98d9e240009c2a0f3e59aee5fdbda8d
116	2025-03-05 02:00:24.966+00	-21	45	18	sys.in-flight.USD@local	local	USD	payout_paid	payout-confirmed	\N	\N	\N	e98d9e240009c2a0f3e59aee5fdbda8d
118	2025-03-05 02:00:25.418+00	22	86019	28	alice@local	local	USD	payout_returned	payout-resolved	\N	\N	\N	109f0784d1e6555be42b3f365d4a7e3e
118	2025-03-05 02:00:25.418+00	-22	23	19	sys.in-flight.USD@local	local	USD	payout_returned	payout-resolved	\N	\N	\N	109f0784d1e6555be42b3f365d4a7e3e
120	2025-03-05 02:00:25.785+00	23	86042	29	alice@local	local	USD	payout_returned	payout-disputed	\N	\N	\N	c68088f408dbe3833705aa2c531586ca
120	2025-03-05 02:00:25.785+00	-23	0	20	sys.in-flight.USD@local	local	USD	payout_returned	payout-disputed	\N	\N	\N	c68088f408dbe3833705aa2c531586ca
122	2025-03-05 02:01:24.546+00	23	7410	6	sys.channel.sandbox.USD@local	local	USD	step_disputed	sys.step.c68088f408dbe3833705aa2c531586ca	\N	\N	\N	c68088f408dbe3833705aa2c531586ca
123	2025-03-05 02:01:24.546+00	22	7432	7	sys.channel.sandbox.USD@local	local	USD	step_disputed	sys.step.109f0784d1e6555be42b3f365d4a7e3e	\N	\N	\N	109f0784d1e6555be42b3f365d4a7e3e
122	2025-03-05 02:01:24.546+00	-23	-23	1	sys.suspense.USD@local	local	USD	step_disputed	sys.step.c68088f408dbe3833705aa2c531586ca	\N	\N	\N	c68088f408dbe3833705aa2c531586ca
123	2025-03-05 02:01:24.546+00	-22	-45	2	sys.suspense.USD@local	local	USD	step_disputed	sys.step.109f0784d1e6555be42b3f365d4a7e3e	\N	\N	\N	109f0784d1e6555be42b3f365d4a7e3e
127	2025-03-05 02:01:28.11+00	-800	85242	30	alice@local	local	USD	payout_sent	payout-waiting	\N	\N	\N	e241efe27cf4a1265424556f96fdb23e
127	2025-03-05 02:01:28.11+00	800	800	21	sys.in-flight.USD@local	local	USD	payout_sent	payout-waiting	\N	\N	\N	e241efe27cf4a1265424556f96fdb23e
\.


--
-- Data for Name: flyway_schema_history; Type: TABLE DATA; Schema: books; Owner: -
--

COPY books.flyway_schema_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) FROM stdin;
0	\N	<< Flyway Schema Creation >>	SCHEMA	"books"	\N	twinbook	2025-03-03 02:00:12.963439	0	t
1	1	read tables	SQL	V1__read_tables.sql	-1162774785	twinbook	2025-03-03 02:00:13.012507	89	t
2	2	publication	SQL	V2__publication.sql	-1724251085	twinbook	2025-03-03 02:00:13.123431	17	t
\.


--
-- Data for Name: holds; Type: TABLE DATA; Schema: books; Owner: -
--

COPY books.holds (hold, set_name, state, from_account, to_account, amount, currency, deadline) FROM stdin;
captured@local	local	captured	alice@local	shop@local	300	USD	\N
open@local	local	held	alice@local	shop@local	600	USD	2123-09-26 02:00:41.796+00
released@local	local	released	alice@local	shop@local	400	USD	\N
expired@local	local	expired	alice@local	shop@local	500	USD	\N
\.


--
-- Data for Name: order_events; Type: TABLE DATA; Schema: books; Owner: -
--

COPY books.order_events (order_name, set_name, seq, "time", type, state, version, command, refunded, payer, reference, metadata) FROM stdin;
sold@local	local	33	2025-03-03 02:00:41.796+00	order_created	created	1	create-sold	0	\N	\N	\N
sold@local	local	34	2025-03-03 02:00:41.796+00	order_paid	paid	2	pay-sold	0	alice@local	\N	\N
sold@local	local	35	2025-03-03 02:00:41.796+00	order_confirmed	closed	3	confirm-sold	0	alice@local	\N	\N
sold@local	local	36	2025-03-03 02:00:41.796+00	order_refunded	closed	4	refund-sold	3333	alice@local	\N	\N
escrow@local	local	37	2025-03-03 02:00:41.796+00	order_created	created	1	create-escrow	0	\N	\N	\N
escrow@local	local	38	2025-03-03 02:00:41.796+00	order_paid	paid	2	pay-escrow	0	alice@local	\N	\N
cancelled@local	local	39	2025-03-03 02:00:41.796+00	order_created	created	1	create-cancelled	0	\N	\N	\N
cancelled@local	local	40	2025-03-03 02:00:41.796+00	order_cancelled	cancelled	2	cancel	0	\N	\N	\N
expired@local	local	41	2025-03-03 02:00:41.796+00	order_created	created	1	create-expired	0	\N	\N	\N
overflow@local	local	43	2025-03-03 02:00:41.796+00	order_created	created	1	create-overflow	0	\N	\N	\N
overflow@local	local	44	2025-03-03 02:00:41.796+00	order_paid	paid	2	pay-overflow	0	buyer@local	\N	\N
expired@local	local	53	2025-03-03 02:00:42.012+00	order_expired	cancelled	2	sys.deadline.expired@local	0	\N	\N	\N
overflow@local	local	54	2025-03-03 02:00:42.012+00	order_confirm_failed	paid	3	sys.deadline.overflow@local	0	buyer@local	\N	\N
far@local	local	67	2025-03-03 02:00:44.692+00	order_created	created	1	create-far	0	\N	\N	\N
far@local	local	68	2025-03-03 02:00:44.692+00	order_paying	paying	2	pay-far	0	\N	\N	\N
far@local	local	69	2025-03-03 02:00:44.731+00	order_paid	closed	3	pay-far	0	bob@local-2	\N	\N
far@local	local	70	2025-03-03 02:00:44.819+00	order_refunding	closed	4	refund-far	0	bob@local-2	\N	\N
card@local	local	71	2025-03-03 02:00:44.819+00	order_created	created	1	create-card	0	\N	\N	\N
card@local	local	72	2025-03-03 02:00:44.819+00	order_paying	paying	2	pay-card	0	\N	\N	\N
far@local	local	75	2025-03-03 02:00:45.104+00	order_refunded	closed	5	refund-far	100	bob@local-2	\N	\N
card@local	local	76	2025-03-03 02:00:45.104+00	order_paid	closed	3	pay-card	0	\N	\N	\N
card@local	local	78	2025-03-03 02:00:45.279+00	order_refunding	closed	4	refund-card	0	\N	\N	\N
card@local	local	81	2025-03-03 02:00:45.461+00	order_refunded	closed	5	refund-card	200	\N	\N	\N
card@local	local	84	2025-03-03 02:00:45.655+00	order_charged_back	closed	6	chargeback-card	200	\N	\N	\N
declined@local	local	85	2025-03-03 02:00:45.655+00	order_created	created	1	create-declined	0	\N	\N	\N
declined@local	local	91	2025-03-03 02:00:47.698+00	order_paying	paying	2	pay-declined	0	\N	\N	\N
card@local	local	92	2025-03-03 02:00:47.698+00	order_refunding	closed	7	refund-declined	200	\N	\N	\N
card@local	local	93	2025-03-03 02:00:47.816+00	order_refund_declined	closed	8	refund-declined	200	\N	\N	\N
declined@local	local	94	2025-03-03 02:00:47.879+00	order_payment_declined	created	3	pay-declined	0	\N	\N	\N
1001@local	local	101	2025-03-03 02:00:48.616+00	order_created	created	1	1001	0	\N	\N	\N
waiting@local	local	125	2025-03-05 02:01:28.11+00	order_created	created	1	create-waiting	0	\N	\N	\N
waiting@local	local	126	2025-03-05 02:01:28.11+00	order_paying	paying	2	pay-waiting	0	\N	\N	\N
\.


--
-- Data for Name: orders; Type: TABLE DATA; Schema: books; Owner: -
--

COPY books.orders (order_name, set_name, state, version, payee, payer, amount, currency, fee, refunded, created_at, deadline, reference, metadata, channel, charge, charged_back, refunding) FROM stdin;
cancelled@local	local	cancelled	2	shop@local	\N	1	USD	0	0	2025-03-03 02:00:41.796+00	\N	\N	\N	\N	\N	0	0
escrow@local	local	paid	2	shop@local	alice@local	2000	USD	50	0	2025-03-03 02:00:41.796+00	2123-09-26 02:00:41.796+00	\N	\N	\N	\N	0	0
sold@local	local	closed	4	shop@local	alice@local	10000	USD	300	3333	2025-03-03 02:00:41.796+00	\N	\N	\N	\N	\N	0	0
expired@local	local	cancelled	2	shop@local	\N	2	USD	0	0	2025-03-03 02:00:41.796+00	\N	\N	\N	\N	\N	0	0
overflow@local	local	paid	3	full@local	buyer@local	100	CHF	0	0	2025-03-03 02:00:41.796+00	\N	\N	\N	\N	\N	0	0
far@local	local	closed	5	shop@local	bob@local-2	700	USD	0	100	2025-03-03 02:00:44.692+00	\N	\N	\N	\N	\N	0	0
card@local	local	closed	8	shop@local	\N	4200	USD	0	200	2025-03-03 02:00:44.819+00	\N	\N	\N	sandbox	43215cb87657629e2f11ef19faab5404	1000	0
declined@local	local	created	3	shop@local	\N	900	USD	0	0	2025-03-03 02:00:45.655+00	2123-09-26 02:00:45.655+00	\N	\N	\N	\N	0	0
1001@local	local	created	1	kiosk.main@local	\N	250	USD	0	0	2025-03-03 02:00:48.616+00	2123-09-26 02:00:48.616+00	\N	\N	\N	\N	0	0
waiting@local	local	paying	2	till@local	\N	3100	USD	0	0	2025-03-05 02:01:28.11+00	2025-03-05 02:31:28.11+00	\N	\N	\N	\N	0	0
\.


--
-- Data for Name: other_events; Type: TABLE DATA; Schema: books; Owner: -
--

COPY books.other_events (set_name, seq, "time", type, command, reason, reference, metadata) FROM stdin;
local-2	1	2025-03-03 02:00:22.146+00	account_opened	open-bob	\N	\N	\N
local	1	2025-03-03 02:00:22.147+00	account_opened	open-bank	\N	\N	\N
local	2	2025-03-03 02:00:22.147+00	account_opened	open-alice	\N	\N	{"name": "爱丽丝"}
local	3	2025-03-03 02:00:22.147+00	account_opened	open-shop	\N	\N	\N
local	4	2025-03-03 02:00:22.147+00	account_opened	open-kiosk	\N	\N	\N
local	5	2025-03-03 02:00:22.147+00	account_opened	open-till	\N	\N	\N
local	6	2025-03-03 02:00:22.147+00	account_opened	open-bank-fees	\N	\N	\N
local	7	2025-03-03 02:00:22.147+00	account_opened	open-gone	\N	\N	\N
local	8	2025-03-03 02:00:22.147+00	account_opened	open-issuer	\N	\N	\N
local	9	2025-03-03 02:00:22.147+00	account_opened	open-points	\N	\N	\N
local	10	2025-03-03 02:00:22.147+00	account_opened	open-mint	\N	\N	\N
local	11	2025-03-03 02:00:22.147+00	account_opened	open-buyer	\N	\N	\N
local	12	2025-03-03 02:00:22.147+00	account_opened	open-full	\N	\N	\N
local	13	2025-03-03 02:00:24.118+00	endpoint_added	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	14	2025-03-03 02:00:26.498+00	endpoint_added	sys.notify.ep_5f8b9ecb2486f2bf	\N	\N	\N
local	15	2025-03-03 02:00:28.897+00	endpoint_added	sys.notify.ep_f3de9e9f51242323	\N	\N	\N
local	16	2025-03-03 02:00:31.488+00	endpoint_removed	sys.notify.ep_f3de9e9f51242323	\N	\N	\N
local	19	2025-03-03 02:00:41.796+00	rejected	too-much	insufficient_funds	\N	\N
local	23	2025-03-03 02:00:41.796+00	account_frozen	freeze	\N	\N	\N
local	24	2025-03-03 02:00:41.796+00	account_unfrozen	unfreeze	\N	\N	\N
local	25	2025-03-03 02:00:41.796+00	account_closed	close	\N	\N	\N
local	26	2025-03-03 02:00:41.796+00	limits_set	limits	\N	\N	\N
local	27	2025-03-03 02:00:41.796+00	hold_placed	hold-1	\N	\N	\N
local	29	2025-03-03 02:00:41.796+00	hold_placed	hold-2	\N	\N	\N
local	30	2025-03-03 02:00:41.796+00	hold_released	release	\N	\N	\N
local	31	2025-03-03 02:00:41.796+00	hold_placed	hold-3	\N	\N	\N
local	32	2025-03-03 02:00:41.796+00	hold_placed	hold-4	\N	\N	\N
local	45	2025-03-03 02:00:41.796+00	document_stored	terms	\N	\N	\N
local	52	2025-03-03 02:00:42.012+00	hold_expired	sys.deadline.expired@local	\N	\N	\N
local-2	3	2025-03-03 02:00:42.284+00	rejected	sys.step.995e62dc8afb45e74e12ca9202d11961	unknown_account	\N	{"from": "alice@local"}
local	57	2025-03-03 02:00:43.852+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	58	2025-03-03 02:00:43.898+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	59	2025-03-03 02:00:43.94+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	60	2025-03-03 02:00:43.993+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	61	2025-03-03 02:00:44.06+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	62	2025-03-03 02:00:44.17+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	63	2025-03-03 02:00:44.17+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	64	2025-03-03 02:00:44.207+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	65	2025-03-03 02:00:44.31+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	66	2025-03-03 02:00:44.412+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	73	2025-03-03 02:00:44.819+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	74	2025-03-03 02:00:44.982+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	77	2025-03-03 02:00:45.15+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	79	2025-03-03 02:00:45.314+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	80	2025-03-03 02:00:45.431+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	82	2025-03-03 02:00:45.522+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	83	2025-03-03 02:00:45.581+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	86	2025-03-03 02:00:45.8+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	87	2025-03-03 02:00:45.8+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	88	2025-03-03 02:00:45.846+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	89	2025-03-03 02:00:46.046+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	90	2025-03-03 02:00:46.196+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	95	2025-03-03 02:00:47.879+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	96	2025-03-03 02:00:47.879+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	98	2025-03-03 02:00:48.034+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	99	2025-03-03 02:00:48.125+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	102	2025-03-03 02:00:48.691+00	notification_deferred	sys.notify.ep_5f8b9ecb2486f2bf	\N	\N	\N
local	103	2025-03-03 02:00:49.74+00	notification_deferred	sys.notify.ep_5f8b9ecb2486f2bf	\N	\N	\N
local	104	2025-03-03 02:00:51.837+00	notification_deferred	sys.notify.ep_5f8b9ecb2486f2bf	\N	\N	\N
local	105	2025-03-03 02:00:55.884+00	notification_deferred	sys.notify.ep_5f8b9ecb2486f2bf	\N	\N	\N
local	107	2025-03-03 02:01:03.926+00	notification_deferred	sys.notify.ep_5f8b9ecb2486f2bf	\N	\N	\N
local	108	2025-03-05 02:00:18.138+00	notification_failed	sys.notify.ep_5f8b9ecb2486f2bf	\N	\N	\N
local	111	2025-03-05 02:00:21.602+00	notification_delivered	sys.notify.ep_50c232b4c5ad89ac	\N	\N	\N
local	115	2025-03-05 02:00:24.966+00	step_settled	settle-payout-confirmed	\N	\N	\N
local	117	2025-03-05 02:00:25.418+00	step_settled	settle-payout-resolved	\N	\N	\N
local	119	2025-03-05 02:00:25.785+00	step_settled	settle-payout-disputed	\N	\N	\N
local	121	2025-03-05 02:01:24.546+00	step_confirmed	sys.step.e98d9e240009c2a0f3e59aee5fdbda8d	\N	\N	\N
local	124	2025-03-05 02:01:27.704+00	step_resolved	step-8a872d64-8816-4295-b2c7-8faad8c865a0	\N	\N	\N
local	128	2025-03-05 02:01:30.23+00	notification_resent	sys.notify.ep_5f8b9ecb2486f2bf	\N	\N	\N
local	129	2025-03-05 02:01:30.256+00	notification_deferred	sys.notify.ep_5f8b9ecb2486f2bf	\N	\N	\N
local	130	2025-03-05 02:01:31.284+00	notification_deferred	sys.notify.ep_5f8b9ecb2486f2bf	\N	\N	\N
local	131	2025-03-05 02:01:33.309+00	notification_deferred	sys.notify.ep_5f8b9ecb2486f2bf	\N	\N	\N
local	132	2025-03-05 02:01:37.358+00	notification_deferred	sys.notify.ep_5f8b9ecb2486f2bf	\N	\N	\N
local	133	2025-03-05 02:01:45.432+00	notification_deferred	sys.notify.ep_5f8b9ecb2486f2bf	\N	\N	\N
local	134	2025-03-05 02:02:01.468+00	notification_deferred	sys.notify.ep_5f8b9ecb2486f2bf	\N	\N	\N
local	135	2025-03-05 02:02:33.495+00	notification_deferred	sys.notify.ep_5f8b9ecb2486f2bf	\N	\N	\N
\.


--
-- Data for Name: positions; Type: TABLE DATA; Schema: books; Owner: -
--

COPY books.positions (set_name, generation, seq, "time") FROM stdin;
local-2	1	5	2025-03-03 02:00:44.906+00
local	1	135	2025-03-05 02:02:33.495+00
\.


--
-- Data for Name: relay_heartbeat; Type: TABLE DATA; Schema: books; Owner: -
--

COPY books.relay_heartbeat (id, "time", slot_drops) FROM stdin;
1	2025-03-05 02:02:55.355266+00	6
\.


--
-- Data for Name: decisions; Type: TABLE DATA; Schema: health; Owner: -
--

COPY health.decisions (id, route, decision) FROM stdin;
1	line:sandbox:1	{"time":"2025-03-05T02:01:29.336290Z","route":"line:sandbox:1","state":"sick","percent":100,"reason":"most nodes find it failing or slow, but no healthy route can stand in","evidence":[{"route":{"kind":"line","name":"sandbox:1"},"node":"node-1","samples":4,"bad_samples":3,"calls":5,"success_rate":0.2,"latency_millis":41.6}]}
2	line:sandbox:2	{"time":"2025-03-05T02:01:29.336290Z","route":"line:sandbox:2","state":"sick","percent":100,"reason":"most nodes find it failing or slow, but no healthy route can stand in","evidence":[{"route":{"kind":"line","name":"sandbox:2"},"node":"node-1","samples":4,"bad_samples":3,"calls":5,"success_rate":0.2,"latency_millis":31.9}]}
\.


--
-- Data for Name: flyway_schema_history; Type: TABLE DATA; Schema: health; Owner: -
--

COPY health.flyway_schema_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) FROM stdin;
0	\N	<< Flyway Schema Creation >>	SCHEMA	"health"	\N	twinbook	2025-03-03 02:00:16.131162	0	t
1	1	health	SQL	V1__health.sql	63467629	twinbook	2025-03-03 02:00:16.218295	78	t
\.


--
-- Data for Name: notices; Type: TABLE DATA; Schema: health; Owner: -
--

COPY health.notices (node, notice, at) FROM stdin;
node-1	{"routes":[{"kind":"cache","name":"local"},{"kind":"gateway","name":"node-1"},{"kind":"line","name":"sandbox:1"},{"kind":"line","name":"sandbox:2"},{"kind":"set","name":"local"},{"kind":"set","name":"local-2"}],"reports":[{"route":{"kind":"line","name":"sandbox:1"},"node":"node-1","samples":4,"bad_samples":4,"calls":4,"success_rate":0.0,"latency_millis":11.7},{"route":{"kind":"line","name":"sandbox:2"},"node":"node-1","samples":4,"bad_samples":4,"calls":4,"success_rate":0.0,"latency_millis":9.7},{"route":{"kind":"set","name":"local"},"node":"node-1","samples":4,"bad_samples":0,"calls":4,"success_rate":1.0,"latency_millis":11.5},{"route":{"kind":"set","name":"local-2"},"node":"node-1","samples":4,"bad_samples":0,"calls":4,"success_rate":1.0,"latency_millis":11.2},{"route":{"kind":"cache","name":"local"},"node":"node-1","samples":4,"bad_samples":0,"calls":4,"success_rate":1.0,"latency_millis":0.0}]}	2025-03-05 02:02:54.856963+00
\.


--
-- Data for Name: rulings; Type: TABLE DATA; Schema: health; Owner: -
--

COPY health.rulings (version, rulings) FROM stdin;
2	[{"route":{"kind":"cache","name":"local"},"state":"healthy","percent":100,"since":"2025-03-03T02:00:16.517797Z","relapses":0,"by_hand":false},{"route":{"kind":"gateway","name":"node-1"},"state":"healthy","percent":100,"since":"2025-03-03T02:00:16.517797Z","relapses":0,"by_hand":false},{"route":{"kind":"line","name":"sandbox:1"},"state":"sick","percent":100,"since":"2025-03-05T02:01:29.336290Z","relapses":0,"by_hand":false},{"route":{"kind":"line","name":"sandbox:2"},"state":"sick","percent":100,"since":"2025-03-05T02:01:29.336290Z","relapses":0,"by_hand":false},{"route":{"kind":"set","name":"local"},"state":"healthy","percent":100,"since":"2025-03-03T02:00:16.517797Z","relapses":0,"by_hand":false},{"route":{"kind":"set","name":"local-2"},"state":"healthy","percent":100,"since":"2025-03-03T02:00:16.517797Z","relapses":0,"by_hand":false}]
\.


--
-- Data for Name: flyway_schema_history; Type: TABLE DATA; Schema: intake; Owner: -
--

COPY intake.flyway_schema_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) FROM stdin;
0	\N	<< Flyway Schema Creation >>	SCHEMA	"intake"	\N	twinbook	2025-03-03 02:00:14.818894	0	t
1	1	owed replies	SQL	V1__owed_replies.sql	-647806271	twinbook	2025-03-03 02:00:14.921182	49	t
\.


--
-- Data for Name: owed_replies; Type: TABLE DATA; Schema: intake; Owner: -
--

COPY intake.owed_replies (number, set_name, command, since, look_at) FROM stdin;
\.


--
-- Data for Name: flyway_schema_history; Type: TABLE DATA; Schema: ledger; Owner: -
--

COPY ledger.flyway_schema_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) FROM stdin;
0	\N	<< Flyway Schema Creation >>	SCHEMA	"ledger"	\N	twinbook	2025-03-03 02:00:10.033517	0	t
1	1	log	SQL	V1__log.sql	1168454065	twinbook	2025-03-03 02:00:10.120076	100	t
2	2	nodes	SQL	V2__nodes.sql	-925185222	twinbook	2025-03-03 02:00:10.338511	8	t
\.


--
-- Data for Name: heads; Type: TABLE DATA; Schema: ledger; Owner: -
--

COPY ledger.heads (set_name, epoch, generation, seq, hash, trusted_in, alone, staged_hash, claimed_by, mode, heard_at, ready_at, objected_at, moved_to, moved_turn) FROM stdin;
local	5905569251	1	135	\\x831a5fe89e7dea588d0b206da8e7fabe41fc82df94deca37de7c77812a07c4a1	7477397196386788785/00000001/16384/16396	t	\N	local	SINGLE	2025-03-05 02:00:13.972939+00	\N	\N	\N	0
sys	4888110231	1	27	\\xd8beeb829f9563dba3c67f4f0275ec438a36d9ab1666ff3adbb803c020c04867	7477397196386788785/00000001/16384/16396	t	\N	local	SINGLE	2025-03-05 02:00:13.939909+00	\N	\N	\N	0
local-2	5708928292	1	5	\\xadedd5a95d7a290ec1a86893d769135814ec07029215bd89014a9d30db64828e	7477397196386788785/00000001/16384/16396	t	\N	local	SINGLE	2025-03-05 02:00:14.041236+00	\N	\N	\N	0
\.


--
-- Data for Name: leases; Type: TABLE DATA; Schema: ledger; Owner: -
--

COPY ledger.leases (job, holder, until, since) FROM stdin;
\.


--
-- Data for Name: log; Type: TABLE DATA; Schema: ledger; Owner: -
--

COPY ledger.log (set_name, format, generation, first_seq, last_seq, epoch, "time", previous_hash, hash, payload) FROM stdin;
sys	1	1	1	1	2521932753	2025-03-03 02:00:12.192+00	\\x0000000000000000000000000000000000000000000000000000000000000000	\\x3a34565f34a3a98f04b648c3d07da17d59381c31828eb5f93b0075adcebf2604	\\x4272aadba292b26b000000f3fa3d000000ef067379730202c0d2db9bab651e73657474696e675f6368616e676564507379732e35376436313662382d626230342d346234362d623539312d3162646535323234656531630200000200005600f5070a6c6f63616c0c73797374656d1061636365707465642800b002087365747302d0017b220900c1223a5b7b226e616d65223a22390059222c22686f0f00ea6173796e63223a66616c73657d2c2e002f2d3230000c705d7d0200000000
sys	1	1	2	2	2521932753	2025-03-03 02:00:15.118+00	\\x3a34565f34a3a98f04b648c3d07da17d59381c31828eb5f93b0075adcebf2604	\\x34685cf400107d060194fb747c4fb64872c4bf9db067855c213c4ebe63587658	\\x4272aadba292b26b00000527fa3d000005230673797302049c80dc9bab651e73657474696e675f6368616e676564507379732e61653536373530332d373335382d343833322d396239312d3836306262383065643236640200000200005600f5070a6c6f63616c0c73797374656d1061636365707465642800f26302a20172656769737472792f736368656d61732f32616336366439353130316364323838346463386165326432633033663437343836336261663166366265663237346463363737376661663066656562366438029c11227b5c22747970655c223a5c227265636f72645c222c5c226e616d1400555265706c79130042737061631800c16465762e7477696e626f6f6b1f0031646f634500f10954686520616e7377657220746f206120636f6d6d616e642e2500b76669656c64735c223a5b7b64002169641d00038800715b5c226e756c6c13009b737472696e675c225d61000355007027732069643b202f00f308207768656e206e6f6e6520636f756c64206265207265617800a064656661756c745c223a2c00287d2c7e00617374617475736f00038200067800077700049201fb102c2072656a65637465642c2070656e64696e67206f722072657472792e5c225c0028657459000fdb00117053657420746861050000cb00013d01822077656e7420746f45010fcd000a2f65717100052f6c6f4a0101a6706c616365206f662074b80122696e8200985365742773206c6f676301082800bf73206e6f742073746f72656901106f726561736f6e9f000504730108eb01a5576879206974207761737501006c012069735b0201e101307472698901cf666f722070726f6772616d7325010f7f6d6573736167658a001900d6024373616d656b005f656f706c6569000f896475706c696361746b00825c22626f6f6c65610a0104d602505768657468340331686973e10000fe0130757272f901074f03706e206561726c692900016f0200a102050f025a66616c736581028f67656e65726174697801070f170203063800041c022165768b005f7420736571fa0002805d7d220200000000
sys	1	1	3	3	2521932753	2025-03-03 02:00:15.17+00	\\x34685cf400107d060194fb747c4fb64872c4bf9db067855c213c4ebe63587658	\\xa046a35a1867309cfe14dd6a434363f288ff82db46353989cd3f60050e029d38	\\x4272aadba292b26b00000110fa3d0000010c0673797302068481dc9bab651e73657474696e675f6368616e676564507379732e63653163613965382d343862362d343832612d383836312d6334303138626434316166630200000200005600f5070a6c6f63616c0c73797374656d1061636365707465642800f084022072656769737472792f636174616c6f6702f2017b22686173686573223a5b2232616336366439353130316364323838346463386165326432633033663437343836336261663166366265663237346463363737376661663066656562366438225d2c227375626a65637473223a7b227477696e626f6f6b2e7265706c6965732d76616c7565223a5b315d7d7d0200000000
sys	1	1	4	4	2521932753	2025-03-03 02:00:17.382+00	\\xa046a35a1867309cfe14dd6a434363f288ff82db46353989cd3f60050e029d38	\\x10771569ed2c291aa677390039ac2df776a763f10371eaf5b2487908c6470c22	\\x4272aadba292b26b0000369cfa3d00003698067379730208cca3dc9bab651e73657474696e675f6368616e676564507379732e33613332656361632d346262612d346437632d396336622d3861353237313330666133300200000200005600f5070a6c6f63616c0c73797374656d1061636365707465642800f26402a20172656769737472792f736368656d61732f616663653839303530316466636165343131376135383434613832313265623331346230626666633464666131376164333333353136623362343164653339640284d701227b5c22747970655c223a5c227265636f72645c222c5c226e616d1400554576656e74130042737061631800c16465762e7477696e626f6f6b1f0031646f631900f01b57686174206f6e6520636f6d6d616e64206469642e20497420636172726965732074686520726573756c3d01f000207374617465206f6620616c6c20743c00f114697420746f75636865642c20736f206120726561646572206e6576657220616464732e7100b76669656c64735c223a5b7bb000227365ae0005d50061737472696e67320004a300f810546865205365742077686f7365206c6f6720686f6c64732069742e5c227d2c4f00a167656e65726174696f6e42000556002b6c6f5400d053746172747320617420312c20f700a167726f7773207768656ec300f00773746f7265206f722061206c6f737379206661696c6fd200a072657573657320736571d9000a7f003f73657178000cc149747320706c61636520696e5b01505365742773d500603a2066726f6d8f00be776974686f7574206761706300207469ea01152c0702157b0a0007e600a26c6f676963616c547970fe01003500c07374616d702d6d696c6c697337010660011057f500d269742077617320646563696465020202c201e1676f6573206261636b77617264739d00106924012e53657f01027001069d000fcf01020172026168617070656e3402f001756368206173207472616e73666572721500a06f726465725f7061696484018d72656a6563746564ef0103b4020a74010f73000040546865204b001166730103360002bf02606361757365644c021020260010654003021a00f20766696e697368657320612073746570207265706561741103a169642c206469676573743d02606f726967696e17030d6000116fe7000060000cbd0002400008fe02905b5c226e756c6c5c22d402024c01723a5c2266697865e30005e60311447b00013b003073697ae4014731367d5dd3016b4120686173689100c02773206d65616e696e673b20680002ee0200b200f1026964206973206e6f742072656d656d626585014161732066020382646561646c696e65c903a064656661756c745c223a45000a0103020901087c0308a0020fb10401114f3b01013200069002846f2073656e742061ab0102a303437768657284000f4d040342746f6b654b00053d010f0d0204004a01051e0181616c6c65722773203f000da70141636974799f000f54000d002900023a0241746f6f6b5801036a020db8023f76696153000eb0687474702c206b61666b610403026a06004a00275d7de90110571401086c00512063616d654b04002c00099d0100bc052f757379000e00070303b90070277320616e7377c80512732f012269732303243a20f406152c9f0300a700a370656e64696e672e2041170020696fe80470617420666f6c6c630503220000a10201b80033656e7468064061742062fd05011700516d6f6e657978040dc8004a72656173e105063903067204080f0334576879e104044c04112cdc027070726f6772616d67050055010fda0208786d6573736167653e010f76000d0049014373616d656b0043656f706cbf020f430309707265666572656eb8070649050f6b001106b401054300102c930182656c73652069747355051f27ec0012597461646174a40206820008d203316d617012015076616c7565dd0706f205099004000b0106a0000460000f50040f031d0208b40208510442617272619d03406974656d8000081e000f6f040142456e74723200046e04714f6e65207369640f047061206d6f76656d7c04226f66830202a4000f700403626163636f756e88050f1e040d032c00412c2061737e042f407340070030637572fb0102a1000f5200143427732037000d2a032e616da000052508040101f1064d696e6f7220756e6974733a20706f7369746976651e03e761206372656469742c206e65676117003f6465627d09004b62616c61b802079408046f00000b02030d0133277320340063206166746572600400a3010dcb004f76657273d7090f0a5d000334000f5d0002285d7d470500380002720400010220642c9e09018408652e20456163686201402073756d29065d207a65726fa40003d7000faf02381741620204410124416e4001004c0222616e910563206c65617665150b102c36080f6f0b0103a2000fb2020e00a70a0024070faf0234f200416e2049534f203432313720636f64980400de07bf6e666967757265642061731003010f5202131143a5026073206d696e75c20a4162697473c201166dda020dac014a68656c6407010d1903001502317061720c0400260904ac0201f70c00d80903880c60726573657276db050b0e0c0f700713004a00102cb207307a656eb0054f636c6f73ec0a000f0103130fd80c0530697468280232727920ff0e0dad0010619e07145fe80308e706825c22626f6f6c65615a0904860270576865746865725707706d6179206265201e0d4e6472617743094a6c696d6916030f4e06030fb10501164c3c00047b007343617073206f6eb10380676f696e67206f758e0c0ff8020611704e0c1079da0508fc0206870004a904083608000002416d6f73740d0406220f0212060fc30709006e001364990603c6050f6a001b20646101050e9208195d550700a50330636170ec024f6620616e3300030a92024c70656e749b000fa40504406c6173748900006a01537768696368700111771e074175742c20fd06206564bb02c06d20313937302d30312d30312f01002f0307de03217a6f3d0c0b1f03008d00088e010f890000012c0e047200008a00017c03021f010a4e00004603135f06080638090f530000b3486f77206d616e7920756ee20d1264c803002d0930646572f30a1164f20d807320696e766f6c763e090030030a330611454e03048a05019800025b030ebb03014a0608ea00060e020fb0080d104f9300013b0004fe02104125041264930b0ffd051b0d870006ad09006b020311120056020ffb050f00dc040b26040f6b0d005063726561744f0780706179696e672c20d20f132ce20400390c4266756e64390c10633b082f6c6c3e01000ff9044c4f7465726db207060f9204010193011554360004980102ab02816173206167726565ae0e00fa0c00451200ae01001a00030f010241040f530a034f7061796558010f009a04097a022169735b0100a6020916030f010a12004e005f707269636535070e0fa00a160045020434090d95001c66e2000f7a070e02c700026503005b04cf706c6174666f726d206b6565241300017a0430726d5ff60634696e5ff4120617040680030ff8050100220400930000dc0640737461790804c120657363726f77206f6e63656b0108431102de0202d7020682090f220609030a02295f61010508bd0c0514010fcc1327066f020a2b050f620e2700cf03106f2b1105620e02cc020feb000904ed0d0f4d0e3c058b00406e6f7465df0900c3040a87000b29111461d21402a7050034000a1801007c03026c050fb5070004de040c210809870310702d02216f7221021020380d012f02316b6e6f15090ea200097f00040e050f960a0c016804e1686173206265656e20676976656e2711007d173d6661726e0304bd130855040600030f730225088808044016266973c6054420286966810210291301039403031a000008063029206296114173656c667118207761a510547768696c657315216973680b0f65020f00d3013f6e656ce400030f14120300f6044162616e6b0f02326e656c5e0400990002ad150fae010c4f636861720f121f068516015316206279f0002263687c000489000f84001c20645f9e1708fb000ff60800013602003b0501f300003f023d74616b3a0209f4001f309f0201049c190322030f6a000000f91300d70702d40000c201116e7e1232776179c715006716357965745b0d04f8020ce6010b800000310108e50006c4020fe00107066f0103fd0b008a02027000039f0000f61800770220666f3a0309000101de160a720b003402014609023e0000b1011167b2080e3900093c0100b01a08d70306bc000880030f6d080123486fa70e0467081141ad0a102068080ffd091a0c83000ffc094e00610f102ca00c1074e10f00ed09306c65616b19816f7220657870697239010a820500021b0828010fa5000200850104760502131c02ba1115698a0f0e59002f746f57001a01ce0b1461bd00003d020e2e060f5b09120177032677619a000f630954015c0d0fe90d142064618604015b1d006c0f00f60801da0d00e81201f41b0dfb000f53065a053802062e060b29040fa9030400f20202ca010fa803161072b41e1073c9160f2c0a030f05080506680404c61c02790002d01401531c41756e646f74080f2b040c03a62001e3000365050f2e04171253e320013d00063104019d1704910010653403816c65206465706c6f1111c0207368617265732e204f6e6cc11a000b20516e74726f6c751f012b06306865730b14106e1b0703011a13734d092072652015104ba71a0298010fd80c032f6b65d5160f00350c007a0e0d700201c1000fc008030ffc0503004a004374657874a50b018609217265db1502a5000fb10a090f700e3f0e450603e6010295010f9f02160003070fab0e060f0c191f14535207042b0260536f6d6574684f13010105029109616f6e20616e6fec13001002216f721200014808011e160f87061b196908070fe00502e033322068657861646563696d616c671f01d015326d6164d81c01c708415365742c090003561a00830300a00200e308b16b696e642e2042616e6b737c0b00d2041062da021e69cb04002c000f92000e10573e1510617400153ae10300ff12416c6c6563120102f208232e202900006409103ad701417267652c0e00125f2200002c0032706179ad140afb060f51111300e612112c3e02106c5711022b16008b20307370758b13206f72040700b4120e04072a7065de0c0f7d0102005d0705ed0100121301520100a2023d6e656c99030f4f181500560004b307226f661705004d0201670200350d056a0000840d018b1b00c901016b090d7500019d062065729a1709991f0627050f150403088500037d2307ea0010617b00406f7574274218417374696e462405980002ef0b02b10002fd0203f5010053020fd3050c0d78130faa0011013500027000028803008b210f990c110f98081207f41b7f2c2061626f7665d21a030ff1113300b6020b390c08eb100ff80a01174f3300049f0400c10104ef03013a02005800003c1a014d0d025d0c00cc0b01710702e8050f8d06030345000ff8030e0771004e2773206953030fc3230906a62308331006992300aa00038f2302ac000f9406090e58230f3a2304206572ae160f05220805ba110f50071d0539000114030f55201f0f9b271600760101c3013627732035000d07040f6c270f0849003d73657142000f4b2740087300005f000dcb080b171a0f400f000043000c930b000d0502d8030f9b0b000fe7121d5a6f7574636f45280f91040d63737563636565aa17316661697d061061eb1401dd0c00552a1465121551756e74696c78070ff4121000bd130f89021930546865f60315728714000a24011b0501140700bb08050307000d000f3105040fca1901005d09085704102cf40500df0f0052000269070ca8032a5b5dc407014c280fcf00030fe80f0d10438728013b0004ee041441df0f006d2b0681090fd804090f4d2b11001b0b1f537b22000f9f03160041000f97032a0041000f8f03010f96051906710d32636c692b040f1a060100380300d8010087030a850b01990f626c656420746f8f08017204034a1d056d01020d2db14120637574206163726f733c0100b826706174206c61636b0b001265442a048121064e0000951e000c2802b3010fdf0509506e6f746966221b0102020ff70d1e194e3f0005410203c10200e30001de08c06565277320656e64706f696e2221206f721b0000da1e038f06018700216963fa081173941502032c004a0f707320612055524c35006161207365637244020f69220601c80908ce000f6e0a0604180a03cb117065726368616e74ce11028f000fca0a0004c400083c190f60000604f1000fc20703006c0109ef0f0899080e530d066600083e241046262b156e6a00024604206973fd2e00a60b00860201680000680101680203220001e60070746f6c64206f66a302094d04206e75882b088f180f2d060402270102b60132277320380000da2e006208049400016122616d20313b20302f0514611d02256f66240000cb0a0a950c02f82f0867010f2a060d01580301832a00b70430207472ff1b0f200b0c546e6578745f97270029010025300568000891010f151b190fa21804006d2a6f6420616761699f06030f270400009102106735001062962f05a202087801003b010fe6000c4f646f637580220708e6000f100b0118443e0004e20300bb2804e426016f010464000f25060904240008d60106d70200c5000f09201a0f2e112a10625e222165204312002f0900aa0f316973207d310ef70340636f6e74c02202230206a2130fbe0002002a08516d656469617b0308710301ad251164c9300d7503024e2f085b0005730204170100590032627974ce0300630303970001da155e5554462d3856005f686132353671010e005a0006b72f0091150168000159000712110d860f0f0a0b13307365712502008d04078404026b010228090afc030f1e0b422261747d00006e2f0f1f0b01034c01089c020f72040d00360100ec13422e20496e88140346020ae33000da01005c0200a626702036353533363bbc1400fb000214004048545450de06008418422053514c44030bb6070a1e04007b00047303026202277761be02004c030c3f0060220200000000
sys	1	1	5	5	2521932753	2025-03-03 02:00:17.441+00	\\x10771569ed2c291aa677390039ac2df776a763f10371eaf5b2487908c6470c22	\\xb392633793d4e3cb772cc2acf4c1059a2663eb6700edda2312ace324522e2beb	\\x4272aadba292b26b0000016ffa3d0000016b06737973020ac2a4dc9bab651e73657474696e675f6368616e676564507379732e33366531653134632d373233622d343661322d616464612d6230356333353438386138650200000200005600f5070a6c6f63616c0c73797374656d1061636365707465642800f6c0022072656769737472792f636174616c6f6702b0037b22686173686573223a5b2232616336366439353130316364323838346463386165326432633033663437343836336261663166366265663237346463363737376661663066656562366438222c2261666365383930353031646663616534313137613538343461383231326562333134623062666663346466613137616433333335313662336234316465333964225d2c227375626a65637473223a7b227477696e626f6f6b2e6576656e74732d76616c7565223a5b325d2c1c00667265706c69651d0090315d7d7d0400000000
sys	1	1	6	6	2521932753	2025-03-03 02:00:17.606+00	\\xb392633793d4e3cb772cc2acf4c1059a2663eb6700edda2312ace324522e2beb	\\x552e1949514ab34b79d296cb7d4ae1df4912cddfad3afd4511534fdcc7e4ca62	\\x4272aadba292b26b000000d2fa3d000000ce06737973020c8ca7dc9bab651e73657474696e675f6368616e676564507379732e62633730663037622d313964632d343930332d383561352d3836323663346164313837640200000200005600f5070a6c6f63616c0c73797374656d1061636365707465642800f04602147269736b2d72756c65730282017b2273696e6365223a7b22376262666266336231613461656164393337316463343634223a22323032352d30332d30335430323a30303a31352e3635335a227d7d0200000000
sys	1	1	7	7	2521932753	2025-03-03 02:00:17.972+00	\\x552e1949514ab34b79d296cb7d4ae1df4912cddfad3afd4511534fdcc7e4ca62	\\xba0a52fb58e5082385c187df556103e243afef4d9de3f9504f5cedb50638aea0	\\x4272aadba292b26b000012e2fa3d000012de06737973020ee8acdc9bab651e73657474696e675f6368616e676564507379732e36643562316130302d653731392d343763372d396562612d3537336363643735626362360200000200005600f5070a6c6f63616c0c73797374656d1061636365707465642800f26302a20172656769737472792f736368656d61732f31373561366433333838373637626438366430343961616132333764616136643163383333613335653835396532353131343438613062393430376366366436029248227b5c22747970655c223a5c227265636f72645c222c5c226e616d140066436f6d6d616e150042737061631a00c16465762e7477696e626f6f6b1f0031646f634700d241207265717565737420746f201c01502074686520290091732e204974206861731200916669656c6473206f660e00f0004a534f4e20666f726d3b2074686f733500f113617420697473207479706520646f6573206e6f742075736520617265206e756c6c2e7a00024800575c223a5b7bbb001269b60005df0061737472696e67310004ab00f113546865206964656d706f74656e6379206b65793a20756e697175652077697468696e8000f0045365742c20616e642072656d656d6265726564a900a820657665722e5c227d2c7700027000142c09000f7900031057db00c0746f20646f2c2073756368201201ff0372616e73666572206f72207061795f6f72645f0000707265666572656e8501066400305b5c220e0101dc00046e001b5de800d563616c6c65722773206f776e204600112cc90000fa01a26e63696c696174696f6e5501a064656661756c745c223a5b000ae400816d65746164617461710002f100078400085402316d617025005076616c7565a301060f011f7da2000ae26e6f7465732c206b65707420756e47021f649a000f716163636f756e7474000d9900067c000c1d01033700009301546f70656e2cb802028b019f206f75742066726f6d80000f01b5010f7e001d0135000f5c000f39686f6cd3020672010fd900070034000f36010f00dc000fb5001d05330100cb024f7061797367000f2f746f65002a6f697320706169cf00102f616d040209206c6f060408020260412077686f6c520400dd03009004506d696e6f720a041f74d700103063757292031f79dd0019f002416e2049534f203432313720636f64652c6b02906120636f6e6669677561045f617373657454010f4f6c6567737900030887034261727261a000406974656d8803081e0000ff0312725b02053e052a4c652b05c04f6e65206d6f76656d656e7422011561b00402a4000f8405030c590206fe030b9e040f4e02010b5805093d020f4900130632020a4c000e21020417020797000f16020d0a53000f0502010fa500020ffa0117397d5d7d24051053700625616c8701a2732c206d61646520696e4204502c20616c6c4802426e6f6e6596010fc50509ef616c6c6f775f6e656761746976654402039a5c22626f6f6c65616e3103d5576865746865722061206e6577bc01ff006d6179206265206f76657264726177480610af657870697265735f696e7f00050fce060140486f7720c503212061df0440206c61730c01426173206156038f3836303120647572ce061404c9020fb7051d206964090300db08040b030040061072a6011f738001102f7365a7061e2153657c030f730004014404034d0940737465708e0000a40a1f6c8d0010707065725f706179de030f9500050073010a0702003f09206d6fe90900040600ff01506c656176658701041402009c02426e652063470a0fbb050f0088001364ab040fc007000f8400293f6461798000103f6179650c03060f8d020100040104ed0001070113618e030f1407140071000f7a021e097100007c070576000fe2000f1f66e000070f5e010331706172760204630032277320400502f000008d0240706c6174ba0b70206b656570732cf6010f42071a00ef0a02700b0f0804230473012077612f0c1266b60900cc020f160428018b072f726d98002a01b008029d05602073746179731a016f657363726f779a00295268616e6e65ee0b0f2403000fa602054162616e6bd80a326e656cbb01093a02013e04516d616b6573b8003f796f757e08106164657374696e68050fba011955576865726567003020676feb0b00030d256865a200008a083f73206985001000ec040f7e001900b30306bc050f2a051d6f6f7574636f6d24041a02ee0d046c008063616d6520746f3af90d50636565646522025f206661696ce10c114f726561736d011d1179a50301e90023697313066f64206279206894051240646f63754d030f1906050f7102050438000188063f746f728706105f636f6e7465bf0d1b33497473bf0b30746578f103127494065038204d694270035f5554462d3818050f037b00125f52030f5c0f1b526d65646961a710b1746f20736572766520697443100f79000f8f69665f7665727369d601070f98050303350002cb03606974206d75735b11c57665206e6f773b203020696617000038114f657869734e0303805d7d220200000000
sys	1	1	8	8	2521932753	2025-03-03 02:00:18.033+00	\\xba0a52fb58e5082385c187df556103e243afef4d9de3f9504f5cedb50638aea0	\\x21fa2f5e8d6030c05e6ffd3ac649adc4ba9ae573755754375bba384533eb5656	\\x4272aadba292b26b000001d0fa3d000001cc067379730210e2addc9bab651e73657474696e675f6368616e676564507379732e35643631326163622d643438372d343335372d623433382d6136376563353265636239630200000200005600f5070a6c6f63616c0c73797374656d1061636365707465642800f6ff06022072656769737472792f636174616c6f6702f2047b22686173686573223a5b2232616336366439353130316364323838346463386165326432633033663437343836336261663166366265663237346463363737376661663066656562366438222c2261666365383930353031646663616534313137613538343461383231326562333134623062666663346466613137616433333335313662336234316465333964222c2231373561366433333838373637626438366430343961616132333764616136643163383333613335653835396532353131343438613062393430376366366436225d2c227375626a65637473223a7b227477696e626f6f6b2e636f6d6d616e64732d76616c7565223a5b335d2c1e00566576656e741c0018321c00667265706c69651d0090315d7d7d0600000000
local-2	1	1	1	1	2630189070	2025-03-03 02:00:22.146+00	\\x0000000000000000000000000000000000000000000000000000000000000000	\\x5de3b92df9d4823d37709c8800f20ea161297931a231ac8b6464f5a03d9c185c	\\x4272aadba292b26b00000085f015000000810e6c6f63616c2d32020284eedc9bab651c6163636f756e745f6f70656e6564100700f10f2d626f6202751636c4c0d47d2c0e1a7aa13b080fb00e73616e64626f780a4100f0000868747470106163636570746564000100610216626f62401e00902d32065553440000084e0010021d00a000000000000000000000
local	1	1	1	12	2231514148	2025-03-03 02:00:22.147+00	\\x0000000000000000000000000000000000000000000000000000000000000000	\\xa0700b140dd856fdc7a2f2c6d24de6dbd5737685c877398c35a9fef91658529a	\\x4272aadba292b26b00000658f0130000007f0a6c6f63616c020286eedc9bab651c6163636f756e745f6f70656e6564120700f20f2d62616e6b0231cbc02aa36c180675798d3d870924ed0e73616e64626f784000f0000868747470106163636570746564000100200214380011405f0070065553440000084e002002011d00080300129243002f020483000210143500ff082d616c6963650232049cbbd2535c07fc3df9606d3027a284000cf1060202086e616d6512e788b1e4b8bde4b89d000002164a000e96000891000101000419011f06960002021901ff0673686f7002812010dc6d9f683b6ee130489a2b52f395000c400000021438000f830010138619011f08830002021901ff076b696f736b027631e0104d6c866f2814699c66f920d584000f112039005f2e6d61696e8a0010040d011f0a8a0002020d01ff0674696c6c02061fc660f571b2413cbe26eae663555c89000f101438000f83001013890d011f0c830002111c2602007102ff072d6665657302b3f2f97d8a42d1099d4b1889802f17ef88000f151e3d000f8d00100410011f0e8d0002021001ff06676f6e65022cc6b0fcbfddbe2ba3e248c5fff52da088000f101438000fa00210041d021f1083000211161001ff0869737375657202320695974cf3c4e77dc7c12ca4eee6aa85000f12183a000287007f0c504f494e5453c00306048a001f128a0008ff08706f696e7473022265d252fbb25934247721db77c0c4598a0010023a000f8a00020fb403061f148a0002029701ff066d696e74024d6a332d87b04a1d4b4236c8d3ed846988000f101438000286004f064348460d01061381a7021f1683000202b403ff07627579657202f3791df1e907603d2fb98310c9176e7684000f111639000f850010049f021f18850002020801ff0666756c6c0213406b1e015f2f6213392544bd7a723c84000f101438000e8300058b01500000000000
sys	1	1	9	9	2521932753	2025-03-03 02:00:24.079+00	\\x21fa2f5e8d6030c05e6ffd3ac649adc4ba9ae573755754375bba384533eb5656	\\xb240a636ed4a6824ff8cc3a502773d86b5f59608a4d2fbfb31e46a9ddadb8f7c	\\x4272aadba292b26b0000015dfa3d000001590673797302129e8cdd9bab651e73657474696e675f6368616e676564507379732e38343662613463352d393038622d343264352d386264342d3431343838653037353761370200000200f50d0e73616e64626f780a6c6f63616c08687474701061636365707465642a00ff180236776562686f6f6b2f65705f3530633233326234633561643839616302f2027b226964223a221d0000f101222c227061796565223a2273686f7040660090222c2275726c223a226e00f0733a2f2f3132372e302e302e313a31373438312f6f6b222c22736563726574223a2277687365635f69744b4855684a6f37794c2b705239376c6e447077574537493432664c4f4a3258644b67477a58355470303d222c22637265617465645f6174223a22323032352d30332d30335430323a30303a32342e3035345a227d0200000000
local	1	1	13	13	2231514148	2025-03-03 02:00:24.118+00	\\xa0700b140dd856fdc7a2f2c6d24de6dbd5737685c877398c35a9fef91658529a	\\x8c070fa6e64605b74f31c84f1b23fcce28efb9d6dc8104c1ee1b8477e7658027	\\x4272aadba292b26b00000171f2360000016d0a6c6f63616c021aec8cdd9bab651c656e64706f696e745f61646465643c7379732e6e6f746966792e65705f3530633233326234633561643839616300067379734100f7020c73797374656d10616363657074656400010071021473686f704028001f26470000f2011c1a6f726465725f63726561746564140e0052706169641e0b0085636f6e6669726d65100083616e63656c6c6564390082657870697265641c2e0092726566756e646564280f00033d00825f6661696c656418150075706179696e672c0d00b56d656e745f6465636c696e660002480042696e672a270002100005260012241600f204636861726765645f6261636b167061796f7574bb00030c00d072657475726e65640000000000
sys	1	1	10	10	2521932753	2025-03-03 02:00:26.468+00	\\xb240a636ed4a6824ff8cc3a502773d86b5f59608a4d2fbfb31e46a9ddadb8f7c	\\x87603755837ec5ad64b4c2faa6941f9db513a57b1502670ac4d30ef7a9370cab	\\x4272aadba292b26b00000169fa3d00000165067379730214c8b1dd9bab651e73657474696e675f6368616e676564507379732e66376231336135352d623937612d343231612d393237652d6333663732623765356230650200000200f50d0e73616e64626f780a6c6f63616c08687474701061636365707465642a00ff180236776562686f6f6b2f65705f35663862396563623234383666326266028a037b226964223a221d0000f107222c227061796565223a226b696f736b2e6d61696e406c0090222c2275726c223a227400f0793a2f2f3132372e302e302e313a31373438312f7265667573696e67222c22736563726574223a2277687365635f344e3162655142727437482f73636361354671725a7643474b684b474f58475a4a72474e662f41734a43303d222c22637265617465645f6174223a22323032352d30332d30335430323a30303a32362e3433365a227d0200000000
local	1	1	14	14	2231514148	2025-03-03 02:00:26.498+00	\\x8c070fa6e64605b74f31c84f1b23fcce28efb9d6dc8104c1ee1b8477e7658027	\\xe9600cae74c48d7050a6990074514cdb16fbe3376fcf6f6290567b99fdd557a2	\\x4272aadba292b26b00000177f335000001730a6c6f63616c021c84b2dd9bab651c656e64706f696e745f61646465643c7379732e6e6f746966792e65705f35663862396563623234383666326266000673794100f7020c73797374656d106163636570746564000100d102206b696f736b2e6d61696e406f001f264d0000f2011c1a6f726465725f63726561746564140e0052706169641e0b0085636f6e6669726d65100083616e63656c6c6564390082657870697265641c2e0092726566756e646564280f00033d00825f6661696c656418150075706179696e672c0d00b56d656e745f6465636c696e660002480042696e672a270002100005260012241600f204636861726765645f6261636b167061796f7574bb00030c00d072657475726e65640000000000
sys	1	1	11	11	2521932753	2025-03-03 02:00:28.831+00	\\x87603755837ec5ad64b4c2faa6941f9db513a57b1502670ac4d30ef7a9370cab	\\x350bd50a9706d96c3a96c0cb2408cef048e3f1f695ca48c777b7873dfee8713c	\\x4272aadba292b26b00000162fa3d0000015e067379730216bed6dd9bab651e73657474696e675f6368616e676564507379732e38643266613031322d366134312d343830322d393337332d3139663963303631356636350200000200f50d0e73616e64626f780a6c6f63616c08687474701061636365707465642a00ff180236776562686f6f6b2f65705f6633646539653966353132343233323302fc027b226964223a221d0000f101222c227061796565223a2274696c6c40660090222c2275726c223a226e00f0553a2f2f3132372e302e302e313a31373438312f72656d6f766564222c22736563726574223a2277687365635f50644a57717350363736716b796d4a4e694e713567384172345a43756330496b6e674a2f2b5845734430303d222c22637265617465645f614200f010323032352d30332d30335430323a30303a32382e3832395a227d0200000000
local	1	1	15	15	2231514148	2025-03-03 02:00:28.897+00	\\xe9600cae74c48d7050a6990074514cdb16fbe3376fcf6f6290567b99fdd557a2	\\xba03495b1d4f4a3e5ff150e354697c773013417b0d5ff17f0ced362e8c6656fb	\\x4272aadba292b26b00000171f2360000016d0a6c6f63616c021ec2d7dd9bab651c656e64706f696e745f61646465643c7379732e6e6f746966792e65705f6633646539653966353132343233323300067379734100f7020c73797374656d10616363657074656400010071021474696c6c4028001f26470000f2011c1a6f726465725f63726561746564140e0052706169641e0b0085636f6e6669726d65100083616e63656c6c6564390082657870697265641c2e0092726566756e646564280f00033d00825f6661696c656418150075706179696e672c0d00b56d656e745f6465636c696e660002480042696e672a270002100005260012241600f204636861726765645f6261636b167061796f7574bb00030c00d072657475726e65640000000000
sys	1	1	12	12	2521932753	2025-03-03 02:00:31.428+00	\\x350bd50a9706d96c3a96c0cb2408cef048e3f1f695ca48c777b7873dfee8713c	\\x39fd8efe723bf1b6d5901c2a45353fa84fa43464d556f2acf749d573141a23f9	\\x4272aadba292b26b00000112fa3d0000010e06737973021888ffdd9bab651e73657474696e675f6368616e676564507379732e35353566356632322d653562302d343030382d393831612d6139623661616438626161640200000200f50d0e73616e64626f780a6c6f63616c08687474701061636365707465642a00ff180236776562686f6f6b2f65705f6633646539653966353132343233323302dc017b226964223a221d0000f101222c227061796565223a2274696c6c406600f203222c2275726c223a22222c227365637265740c0090637265617465645f611000f010323032352d30332d30335430323a30303a32382e3832395a227d0400000000
local	1	1	16	16	2231514148	2025-03-03 02:00:31.488+00	\\xba03495b1d4f4a3e5ff150e354697c773013417b0d5ff17f0ced362e8c6656fb	\\x7c1eab6c1c2d1e236505999a554710ecde1acb8cc34d0e1ded15c01a27606da4	\\x4272aadba292b26b0000008ef2380000008a0a6c6f63616c02208080de9bab6520656e64706f696e745f72656d6f7665643c7379732e6e6f746966792e65705f6633646539653966353132343233323300067379734300f7020c73797374656d10616363657074656400010071021474696c6c4028001f26470000500000000000
sys	1	1	13	13	2521932753	2025-03-03 02:00:34.036+00	\\x39fd8efe723bf1b6d5901c2a45353fa84fa43464d556f2acf749d573141a23f9	\\xc7297156dfd7265f7093fb41ee47583fcd37cf413ab1aa2d23a645e0bde39c80	\\x4272aadba292b26b00000172fa3d0000016e06737973021ae8a7de9bab651e73657474696e675f6368616e676564507379732e65626566333733322d383136342d343631332d623764382d3332383466373263653432330200000200f50d0e73616e64626f780a6c6f63616c08687474701061636365707465642a00f1140218746f6b656e732f6b696f736b02ba037b22656e747279223a7b226e616d65223a221a00f214222c2273636f706573223a5b2272656164222c227772697465225d2c227072656669781c00012e00102e160040737461744000f71f616374697665222c22637265617465645f6174223a22323032352d30332d30335430323a30303a33342e3030365a2800536279223a22c500f03c227d2c2268617368223a22314c782b37502f63596f346777522b68356b6a7a66485258706d466f4c6d7a7675394b786c515778432b673d222c22726573746f726573223a307d0200000000
sys	1	1	17	17	2521932753	2025-03-03 02:00:55.399+00	\\x69a69a6bd9c3024fbf594d792a03f8dba49089986d495bb4e222d9d692679ba0	\\x571a13add50d8b14c2ecc55a89d5904b77b9c2856b71841ae96f5b397aafa79e	\\x4272aadba292b26b000000befa3d000000ba067379730222cef5e09bab651e73657474696e675f6368616e676564507379732e31333930303339392d393562642d346163642d613831312d3564303238346262643963300200000200f50d0e73616e64626f780a6c6f63616c08687474701061636365707465642a00f03002146174746163686d656e74025856346d574e5a58456e7a674a466e33714247696862782f6b3641766d4b5a796a4b41462b4446685635706b3d0200000000
sys	1	1	14	14	2521932753	2025-03-03 02:00:35.952+00	\\xc7297156dfd7265f7093fb41ee47583fcd37cf413ab1aa2d23a645e0bde39c80	\\x5db2923bea9fac8de75c5c46801ccba3ec827533232539c0cb492a2e7bdfc56a	\\x4272aadba292b26b0000016efa3d0000016a06737973021ce0c5de9bab651e73657474696e675f6368616e676564507379732e36643265323435322d636664662d343836662d623161322d6539393264663532393762640200000200f50d0e73616e64626f780a6c6f63616c08687474701061636365707465642a00f0130216746f6b656e732f73686f7002b4037b22656e747279223a7b226e616d65223a221900f214222c2273636f706573223a5b2272656164222c227772697465225d2c227072656669781c00012d00705d2c22737461743d00f71f616374697665222c22637265617465645f6174223a22323032352d30332d30335430323a30303a33352e3933395a28002062797b0002c100f03c227d2c2268617368223a222f2f484c5a744d314f39326c583463716a7073616473316e707031635768514679486b522b3362776631673d222c22726573746f726573223a307d0200000000
sys	1	1	15	15	2521932753	2025-03-03 02:00:38.235+00	\\x5db2923bea9fac8de75c5c46801ccba3ec827533232539c0cb492a2e7bdfc56a	\\xfc0c4d788d71ce890629a647915d6302fa82495688a94222cba5d87ac124b035	\\x4272aadba292b26b00000166fa3d0000016206737973021eb6e9de9bab651e73657474696e675f6368616e676564507379732e31343837363731312d306264342d343465362d613633652d3032633239646263383038340200000200f50d0e73616e64626f780a6c6f63616c08687474701061636365707465642a00f316021c746f6b656e732f7265766f6b6564029e037b22656e747279223a7b226e616d65223a221c00f10c222c2273636f706573223a5b2272656164225d2c227072656669781400705d2c22737461743200f71f616374697665222c22637265617465645f6174223a22323032352d30332d30335430323a30303a33382e3232355a2800536279223a22b900f03c227d2c2268617368223a2259454b55484b5957787867744230766268622f614a593030756767696468756567726e78766d4a2f6a4c493d222c22726573746f726573223a307d0200000000
sys	1	1	16	16	2521932753	2025-03-03 02:00:40.038+00	\\xfc0c4d788d71ce890629a647915d6302fa82495688a94222cba5d87ac124b035	\\x69a69a6bd9c3024fbf594d792a03f8dba49089986d495bb4e222d9d692679ba0	\\x4272aadba292b26b00000170fa3d0000016c067379730220cc85df9bab651e73657474696e675f6368616e676564507379732e39353738353033322d613163662d343534662d393261392d3566333034343032636561640200000200f50d0e73616e64626f780a6c6f63616c08687474701061636365707465642a00f316021c746f6b656e732f7265766f6b656402b2037b22656e747279223a7b226e616d65223a221c00f10c222c2273636f706573223a5b2272656164225d2c2270726566697814007a5d2c22737461743200f716637265617465645f6174223a22323032352d30332d30335430323a30303a33382e3232355a2800536279223a22ba0024222c7b000f3f00046034302e3033373f00042800093f00107d4000f00073746f726573223a307d0400000000
local-2	1	1	2	3	2630189070	2025-03-03 02:00:42.284+00	\\x5de3b92df9d4823d37709c8800f20ea161297931a231ac8b6464f5a03d9c185c	\\xfbd70381f2ce2dbe015a0cdea3e17cae9e0a759cded6b1d24f57005d21eeddfc	\\x4272aadba292b26b0000020ef154000001320e6c6f63616c2d320204d8a8df9bab651c6d6f6e65795f7265636569766564527379732e737465702e653265363531313734663033363961353836396634323638333430613262343202a3f708b9cdad86296be9287b56e49113067379730a5e00f1120c73797374656d10616363657074656400000002020866726f6d16616c6963654084003000043c6d0091636c656172696e672e1500422e5553441f00f8002d32065553448f4e8f4e0216626f6215007e904e904e04000417008000086f70656e040001000f5d001202310020020131000201001202c30091025c0c746f2d626f62160015d4360112063601781072656a6563743001fe22393935653632646338616662343565373465313263613932303264313139363102f7417a5e295f7ddfbaa77c0c415a7ada3001045500f310021e756e6b6e6f776e5f6163636f756e7402447468657265206973206e6f20150074206e6f626f647919010f63010203010004d500d05e12746f2d6e6f626f64790000
local-2	1	1	4	4	2630189070	2025-03-03 02:00:44.709+00	\\xfbd70381f2ce2dbe015a0cdea3e17cae9e0a759cded6b1d24f57005d21eeddfc	\\x456a4183c2ca76235a68f6b4a56f63bdce1bda768085bf518db3fa5e101f6faa	\\x4272aadba292b26b00000129f155000001250e6c6f63616c2d320208cacedf9bab651e6d6f6e65795f636f6c6c6563746564527379732e737465702e63346438356330363331353361613733363065393961343638653065333361320263278dc8651c17e40cf20a094233961d067379730a5f00f10b0c73797374656d106163636570746564000000000416626f62401f00c02d3206555344f70a9843063c6f0091636c656172696e672e1e00482e55534428005ef80a9743043f00ff02984300086f70656e060000ecba02f80a004b001013973400200401920002010021020a7600d00288010e7061792d6661720000
local-2	1	1	5	5	2630189070	2025-03-03 02:00:44.906+00	\\x456a4183c2ca76235a68f6b4a56f63bdce1bda768085bf518db3fa5e101f6faa	\\xadedd5a95d7a290ec1a86893d769135814ec07029215bd89014a9d30db64828e	\\x4272aadba292b26b0000012bf154000001270e6c6f63616c2d32020ad4d1df9bab651c6d6f6e65795f7265636569766564527379732e737465702e346661363564393163313231653335333361616639306632643332373434393902915f073006d37a7a49415a637734c391067379730a5e00f0070c73797374656d10616363657074656400000000043c5a0091636c656172696e672e8600512e555344400a00f8002d3206555344c701df440616626f6215007cc801e0440800041700ff02e04400086f70656e080000ecba02f80a0060001013df340020060192000201001202b300f001028c0114726566756e642d6661720000
sys	1	1	24	24	2521932753	2025-03-03 02:01:06.066+00	\\xde0b0ed266c18a868af95220a4a6b38b7fb14b3ad1b056abfeb6d59fc600bab0	\\x499c70931fbc85a5b731bb1b27d0bd5154deabfcc2b72bca90760518c98cac12	\\x4272aadba292b26b000000f0fa3d000000ec067379730230a49ce29bab651e73657474696e675f6368616e676564507379732e66386337626566662d363636352d343834372d393833612d6163373261316461653966350200000200f50d0e73616e64626f780a6c6f63616c08687474701061636365707465642a00f10202287061796f75742d746f2f73686f70402d00f60002a6017b226163636f756e74223a22190030222c229800306e656c1700026000f30b222c2264657374696e6174696f6e223a224445303231323033300100d0323032303531227d0200000000
local	1	1	17	51	2231514148	2025-03-03 02:00:41.796+00	\\x7c1eab6c1c2d1e236505999a554710ecde1acb8cc34d0e1ded15c01a27606da4	\\x45723e62226f457a5999a71ddb83a6c81c33c72af9c72bc05369dab0333dffaf	\\x4272aadba292b26b00002049f22f000000d30a6c6f63616c022288a1df9bab65167472616e736665727265640c746f702d757002765bed9284d8a9a5009d9b6fd37b39d10e73616e64626f783a00f11108687474701061636365707465640000020ce58585e580bc00041462616e6b405f00f60206555344bf9a0cbf9a0c0416616c69636517007fc09a0cc09a0c042f0001ff0100086f70656e040100ecba02c09a0c003b00000323001c00010012d59d002e0224d700ff07086561726e02d86f1cf3a306c7e5b879c1f34cbf4a29d5000ba200000418697373756572b900f9040c504f494e5453e707e7070418706f696e747319005fe807e8070434000503b40001d7003fe807004000030325000dd9001393d9001226d900ff141072656a656374656410746f6f2d6d75636802188cb187abf76c02efb10c7f635b45feda0001043600f7070224696e73756666696369656e745f66756e64730248a201fa0a2068617320746f6f206c6974746c6520617661696c61626c65990023010e970012289700084702ff07086c656773028b892139f5953f6cd6c4da54b580b9a39600010645023c000008ed01b28b01b4990c061473686f706b010054024c8c018c0168023d3bfb9a28006c3cc801060006530023b49940029b060000ecba028c01005f0022c80187011106ee000bd00224fb9a3e0001ca0131fc9a0c260004040013c612011e2a1201ff0a0e6d697374616b650217cc5664a45ed83aab81d7cfe5dbf47215010d0d3d035b159e990c08b5004e16de01082a00149eec001108ec001da2ec0013deec001408c10005070013dbca00122cca0014222304f4005f726576657273656418756e646f2dd500ff00156ca504cf0559635dd725787be04dea010e1b04c0004c15c8010aaa015d16b4990c0a2a00049f01110ad3001d16200405e00102210020a201d30014027e0104c202137edf00122edf00601c6163636f750d03ff0e726f7a656e0c667265657a650255f21293354b4026e462b5d58e6afcbbab010d67000214676f6ee8043200000c52000ed40313808200123082001420820022756e320010100900018600ff01ad6b24fd891438b713b85a1e6775e1ea86002007d102080100137d84001232840005060171636c6f7365640a0700ff0202807aa81696a6a7d0e2d650a63c39c0577f0020110c4a001e6466021386810012348100c2146c696d6974735f7365740c0b00ff0202ffd26ec7e6d6ad9f61da4a99e72e03d77e000f0c4702051102b50c000202a08d0602a0fe0a1902050d0113dc8a0012368a00d016686f6c645f706c616365640c0c00ff042d3102499500b05c753bac3e4ccbcf8c449ffb8b000e0d900351b4990cd8048c01190e8c003bfa0502100304e602120ce602d2020000021c63617074757265640a05580868656c64ec0007420020d804280535ecba02df0023010de0001238e000101ad400145f5200130e0900ff0202478301f5989d03ff8356d0912b249bc2e3000d0de200678f03a4960c108b000089005e9003d8040e2c0023a4964c0519100d012cb204920522d804c102120e0d011e000d011310c1000f11011705f101123a11010ef101ff033202b5f3aa8555bf25d3692453a62cb7d3800e010d0fe3000221a006f1011912e4002cd20af10104e4001210e40001f1016f72656c656173f1011120a006680108f1012300e2f101123ce00002f101045200130e0900ff020244c0ffdf3ca7732fe1bbc28b8f5083e9e30022029e011914e2000fc601071212e20001c6010ae20014100f000fc601040fe6000013e1e600123ee6000ec601ff033302d2ae7d070977097b2d5ed748d90ffe6ce3002221e807c6011916e4002f9a0cc601051214e40000c6015f1a65787069b6031223e807c5013002d0a2970b04ac062300dfe5001f40e50005ff0334025a412b4dc95ada7b25998a1bd94196bde50022219811e5001918e5002cca15ac0704ab021216e5001004f70600b40b0f98040f24b009e2006688a1abc0b19aa00413c7e3001242e300f2001a6f726465725f63726561746564160800ff072d736f6c6402f827aa3aa7a9a3be985d9af40c8ee058ea000e0fa401051218bf0010062100236f6c5605120e6b001864350030a09c01b70082d804028090e4c004a200009d01520288feba9d0b00060100230137cb00124429001214cb00827061696410706179c500ff0197a214f9394a2d2d29b447b53ad02e86c5000d0d5904f2079f9c0184fa0a1a287379732e657363726f772e555344820100ad007ea09c01a09c010239003384fa0ae701191ae7014feab101064e000902e40303b1010832011008da000823020f2f01040998077c000288b1c3dcaf3b0113983b0112463b01121e3b01a3636f6e6669726d6564180a00024401ff01e7780b3da7baba0479407edf70371cf544010d0fdf00073e9f9c01670a10974101201a2461014a666565735f017fd804d80402000831010612002f0102f6090bce06054d01121a81021f0464000602450002740108130500e10106c8011c1cc8011904a001037c0908450d0fa2011205d1020201002301679c0112489c01121c9c012072653f0e326564160900029a01ff01df63caff2f3c70a02585b6513c4fd2349a010e079c0000dc005fc332dc691c1601045cc5019203040d016e8a348eae0b1eec0d338eae0bed021d1e250107b20200740022dc696e01111c95012fda32960105229203280002db010f6a0101089b0d0f6a0111228a34620106050013cc6b01124a6b010a0d05121aa204122df603ff0202c175e927c327f42b432e840740e6ea0e6c010d00b200094e0f04f900131ef90042060002185c00024e040f120502101f33019264028080cca486b501a70000c0000f1205031338d000124c290007120510141205026e00ff020297592e87b78155beb62bd2a0b22ee2f8ca000d0ddb046f9f1fee8e0b209403065ea01fa01f06360024ee8e2402192024022f8ad1110509121f06020224100b32010e12050f2f01030c12050b130702010013ca3c01124e3c010a0c0213200c02ff0b63616e63656c6c656402d714579b73a1bb33ce82b7039938f63545010d0f0f020613200f02450800021e5f000f24070710021102220000a5000f0a02062300bece001250290004e105046000120c0a00ff0202c5ca0f46b56cdb44d55ae1565f6f10d1c600261322c6001e06c60012126c00296c65bd060dc8000c010004e2111252c2000a9001131c900103f309ff0202dda17c44ad261a4185486ed02b710309c800261324c8001c08500a0f9e030101fd0d098c010b500a02010013f98c011254ca0009be13ff0666696c6c022bd18f3e03e08180911caa60ecc47af0be000d6204146d696e7424026306434846efff010016010a0066041466756c6c240013f0230026ff010a000017160f4a00051100a20a0247150632001f0056000603300002f20007050013d0fd001256fd000ac701131ec701ff0a6f766572666c6f770219ae77d4d28f66215ffece4d444e2c290a010d2f000291000c013804440200021c63000c6c05063f0020c8014c013f0002c867050e132ad4001258d4000767051018670505ce00ff01cf50e423d062127e89c1d057a128a549ce000d5404166275790517008d0058c701c70104680532434846c100001e0031c801c8790a0d3500038c01100177153fc80102410008022a0002f9080d2501035f050f22010918027d000fff020413e52e01125a2e01601e646f63756d1017ff0e73746f7265640a7465726d7302dbd276ad0dc499dc7e565dd5a9ff89a42c010d0562022102164100021701f34f0232746578742f706c61696e3b20636861727365743d7574662d3826800166323530636562313136313236653439613466316663366266363666613738373330636639343238653838643864326237313434376635363836353161663564c200f40902265061792077697468696e20333020646179732e000001e513125ce900151aca15ff0d73656e740c746f2d626f6202a3f708b9cdad86296be9287b56e49113e80000800e70656e64696e67e3000d4607708f4edec00a222e2e0b9a696e2d666c69676874330b4f904e904e900c0024dec0900c19227f074f9a9f02084f000b092502000100f4140240653265363531313734663033363961353836396634323638333430613262343210fc00014604110ea61a282d329d1a520216626f62b501502d3200904ed7060f24011814006601078b112301836a021f5e810101ff0c12746f2d6e6f626f647902f7417a5e295f7ddfbaa77c0c415a7ada84011d5f17c6c00a243401094e18a84e04bb0115c68201192482014fb29f020a4e000913a88201075d05ff1302403939356536326463386166623435653734653132636139323032643131393631820110121c0f01058501101884010f27011b14006c0107870105f51c1260870108f006ff090c73616c652d3102347bd77e32842bf8497fcd864ad59d2c82010008f51c9e10494e562d31303031c81c95bb01bbd60d08147469ed0681555344c0bb01c0bbdf060a551a32bbd60dcd0211081c054ebcd60d003a00022200076d0103010013d15e021f62d70005ff03320217abb76342ddee2a6842578aa740941bd700141d32d7006be37d9fd40e0a9c006de47da4b902062c00329fd40eb300110ad5003ca0d40ed50032a4b9022200010e0709010013cfd5001f64d50005ff0333024e42e0819a4360bc535784631748f58fd5000c7d0c434f46464545a7006b8307a3db0e0cd3006d8407a8c002082c0023a3dbd300110cd3002da4dbd30023a8c0d3000e511b04a8011f66d30005ff033402c57da04bd2e2f4352e68eee48fcb1198d3000c047f021d34a9006b9d1fc1fa0e0ed5006d9e1fc6df020a2c0023c1fad500110ed5002dc2fad50023c6dfd500150aa401500000000000
local	1	1	52	54	2231514148	2025-03-03 02:00:42.012+00	\\x45723e62226f457a5999a71ddb83a6c81c33c72af9c72bc05369dab0333dffaf	\\x9d7398197f3e4ddc2d6fa5ce3278d8b3cf9f14d2353e5ad24aa773145c28ec61	\\x4272aadba292b26b00000259f31e000000e30a6c6f63616c0268b8a4df9bab6518686f6c645f65787069726564347379732e646561646c696e652e1500114030005200067379733b00f0020c73797374656d106163636570746564000100720416616c6963652d00f61606555344c6c00ab009086f70656e26000202a08d0602a0fe0aecba02ca9702081473686f702b0033dc69002900b900ecba02da32060000021a7e00130e0e0008650007450020e807720030ecba028a0002010012bcac0022026ae7006f1a6f72646572e800301702770000750004bc001328bc001c04bb00b71263616e63656c6c6564043b0010043c0040000088a1840102b2000a050013aec000126cc0001228c000f900636f6e6669726d5f6661696c656436af01826f766572666c6f7758010fb0010d3a00021c3100b20870616964061466756c6c4200a4c801064348460002c801a60072021662757965721f0005af00500000000000
local	1	1	55	56	2231514148	2025-03-03 02:00:42.352+00	\\x9d7398197f3e4ddc2d6fa5ce3278d8b3cf9f14d2353e5ad24aa773145c28ec61	\\x02935e96d4ed155b9fa9149531c2a28a5151d01aeb5a7ec9700098f562fe8956	\\x4272aadba292b26b000003bdf234000001df0a6c6f63616c026ee0a9df9bab65207472616e736665725f617272697665640c746f2d626f6202a3f708b9cdad86296be9287b56e491130e73616e64626f783f00f117086874747010616363657074656400000000042e7379732e696e2d666c696768742e555344402b0090065553448f4e18063c200091636c656172696e672e1b002a2d322700d6904e904e02000616616c6963653e00ff0dc6c00ab009086f70656e28000202a08d0602a0fe0aecba02ca970206760009211800350010069f001f007f00120231002102013200000100f41402406532653635313137346630333639613538363966343236383334306132623432104101830c636c6f7365640eda0008c500520216626f62d000502d3200904e13010f6801185000025c88a1ad01c0ecba02021273756363656564760114026d002302044f0000b4002301d6e3011270e3011422a200ff155f72657475726e656412746f2d6e6f626f647902f7417a5e295f7ddfbaa77c0c415a7adae70101f31872656a6563746564021e756e6b6e6f776e5f6163636f756e7402447468657265206973206e6f20150012205a0005ef000f1a020b381700082a01001a017c18dec00a2a0004170015de0602192a06023fb297027c020a1200d50110081b01020100ff1302403939356536326463386166623435653734653132636139323032643131393631d501121b1ce9001018bd000f5b011b3600025eda015a0c6661696cd70113064f00506f64790000
local	1	1	57	57	2231514148	2025-03-03 02:00:43.852+00	\\x02935e96d4ed155b9fa9149531c2a28a5151d01aeb5a7ec9700098f562fe8956	\\xfe7ff3bf2c285a50e4eda8f1bd6d76cdc6f0f5d16623904140df50fe43c69b0f	\\x4272aadba292b26b0000009df11f000000990a6c6f63616c027298c1df9bab652c6e6f74696669636174696f6e5f64656c6976657265643c7379732e1b00f20b792e65705f3530633233326234633561643839616300067379734900f7020c73797374656d10616363657074656400010071021473686f704071001f26470001d002021048545450203230340000
local	1	1	58	58	2231514148	2025-03-03 02:00:43.898+00	\\xfe7ff3bf2c285a50e4eda8f1bd6d76cdc6f0f5d16623904140df50fe43c69b0f	\\x6c4c1a4798236b2110b20334ac9c4350712f5452ce51407e451511afd2a0eac8	\\x4272aadba292b26b0000009df11f000000990a6c6f63616c0274f4c1df9bab652c6e6f74696669636174696f6e5f64656c6976657265643c7379732e1b00f20b792e65705f3530633233326234633561643839616300067379734900f7020c73797374656d10616363657074656400010071021473686f704071001f26470001d00a021048545450203230340000
local	1	1	59	59	2231514148	2025-03-03 02:00:43.94+00	\\x6c4c1a4798236b2110b20334ac9c4350712f5452ce51407e451511afd2a0eac8	\\x640f73e611bbedcc273d326862b3371da4052da1fb3dbe288674aeeaf90a0698	\\x4272aadba292b26b0000009df11f000000990a6c6f63616c0276c8c2df9bab652c6e6f74696669636174696f6e5f64656c6976657265643c7379732e1b00f20b792e65705f3530633233326234633561643839616300067379734900f7020c73797374656d10616363657074656400010071021473686f704071001f26470001d00e021048545450203230340000
local	1	1	60	60	2231514148	2025-03-03 02:00:43.993+00	\\x640f73e611bbedcc273d326862b3371da4052da1fb3dbe288674aeeaf90a0698	\\x9433e093866125c3bbcad6e0ead9561461d21c5605992edd055e0f16c1de0bef	\\x4272aadba292b26b0000009df11f000000990a6c6f63616c0278b2c3df9bab652c6e6f74696669636174696f6e5f64656c6976657265643c7379732e1b00f20b792e65705f3530633233326234633561643839616300067379734900f7020c73797374656d10616363657074656400010071021473686f704071001f26470001d012021048545450203230340000
local	1	1	61	61	2231514148	2025-03-03 02:00:44.06+00	\\x9433e093866125c3bbcad6e0ead9561461d21c5605992edd055e0f16c1de0bef	\\xdc21ecd0fb13777192e8d5b9bbb916a2dfb51a040d6f85e02fbd626e6397b075	\\x4272aadba292b26b0000009df11f000000990a6c6f63616c027ab8c4df9bab652c6e6f74696669636174696f6e5f64656c6976657265643c7379732e1b00f20b792e65705f3530633233326234633561643839616300067379734900f7020c73797374656d10616363657074656400010071021473686f704071001f26470001d004021048545450203230340000
local	1	1	62	63	2231514148	2025-03-03 02:00:44.17+00	\\xdc21ecd0fb13777192e8d5b9bbb916a2dfb51a040d6f85e02fbd626e6397b075	\\x0c0e0869d6d3a81c4c6386c796a4328f87eb4096f3e72e93c980e6611f6f8fd3	\\x4272aadba292b26b0000013af11f000000990a6c6f63616c027c94c6df9bab652c6e6f74696669636174696f6e5f64656c6976657265643c7379732e1b00f20b792e65705f3530633233326234633561643839616300067379734900f7020c73797374656d10616363657074656400010071021473686f704071001f26470001b10c021048545450203230343700049d001f7e9d007113149d00503230340000
local	1	1	64	64	2231514148	2025-03-03 02:00:44.207+00	\\x0c0e0869d6d3a81c4c6386c796a4328f87eb4096f3e72e93c980e6611f6f8fd3	\\x52d7aaa4f55db61312652c0b4e46954eccb1f2c3012ecfb235220c141571fca3	\\x4272aadba292b26b0000009ef1200000009a0a6c6f63616c028001dec6df9bab652c6e6f74696669636174696f6e5f64656c6976657265643c7379732e1b00f20b792e65705f3530633233326234633561643839616300067379734a00f7020c73797374656d10616363657074656400010071021473686f704072001f26470001d010021048545450203230340000
local	1	1	65	65	2231514148	2025-03-03 02:00:44.31+00	\\x52d7aaa4f55db61312652c0b4e46954eccb1f2c3012ecfb235220c141571fca3	\\xbcd288a6fd1b770d64ebd5c0549a422e8311aa627c49f8bf29988680c7980d57	\\x4272aadba292b26b0000009ef1200000009a0a6c6f63616c028201acc8df9bab652c6e6f74696669636174696f6e5f64656c6976657265643c7379732e1b00f20b792e65705f3530633233326234633561643839616300067379734a00f7020c73797374656d10616363657074656400010071021473686f704072001f26470002c0021048545450203230340000
local	1	1	66	66	2231514148	2025-03-03 02:00:44.412+00	\\xbcd288a6fd1b770d64ebd5c0549a422e8311aa627c49f8bf29988680c7980d57	\\x4767952122f94882f42745169161e85eb8b4ed23fda53a6d9cba498ede4a902a	\\x4272aadba292b26b0000009ef1200000009a0a6c6f63616c028401f8c9df9bab652c6e6f74696669636174696f6e5f64656c6976657265643c7379732e1b00f20b792e65705f3530633233326234633561643839616300067379734a00f7020c73797374656d10616363657074656400010071021473686f704072001f26470001d008021048545450203230340000
local	1	1	67	68	2231514148	2025-03-03 02:00:44.692+00	\\x4767952122f94882f42745169161e85eb8b4ed23fda53a6d9cba498ede4a902a	\\x41c8a8a14616e6bb33a6e189c587dd1c4299ced98572f3dd5ca2df282a321299	\\x4272aadba292b26b0000023ef213000000c00a6c6f63616c028601a8cedf9bab651a6f726465725f63726561746564140800f20e2d66617202ddb1cf8227397543480c66f9dbf39a190e73616e64626f784100f000086874747010616363657074656400010071021473686f70406000f20c06555344dc6900086f70656e2a0000ecba02da32060002126661722100120e6a001864350020f80a37002200009a0001530042a8abbb9d0b000601002201768300230288c4001218c400a1706179696e670e706179c000ff0163278dc8651c17e40cf20a094233961dc00000810e70656e64696e675c000fbf0005132cbf001808bf00120c6d001704f3000fbe000aff1302406334643835633036333135336161373336306539396134363865306533336132250012810e636f6c6c6563745801110e6a01272d328400520216626f626101272d326e01029c000f1b011915005e0190ecba02000000000000
local	1	1	69	69	2231514148	2025-03-03 02:00:44.731+00	\\x41c8a8a14616e6bb33a6e189c587dd1c4299ced98572f3dd5ca2df282a321299	\\x56218d915d047fbef32e2a539616aa4c59fe5d2635ffe859272cbc8c996478f8	\\x4272aadba292b26b000001eaf230000001e60a6c6f63616c028a01f6cedf9bab65146f726465725f706169640e7061792d6661720263278dc8651c17e40cf20a094233961d0e73616e64626f783b00f112086874747010616363657074656400000000043c7379732e636c656172696e672e6100712d322e555344400c00e606555344f70a9843041473686f7014006cf80ad4742e001600ff01d47400086f70656e2e0000ecba02da325e001122984334002004019000620002126661726800870c636c6f736564067b0020f80a9100310000a801017200000216626f622e00212d324000010100f31b024063346438356330363331353361613733363065393961343638653065333361320e636f6c6c6563746400110eed00272d326b00095b000796000283000f7101194200028801b100c0ecba02021273756363656564800114027800c002080e7061792d6661720000
local	1	1	70	73	2231514148	2025-03-03 02:00:44.819+00	\\x56218d915d047fbef32e2a539616aa4c59fe5d2635ffe859272cbc8c996478f8	\\xede203cbcd27449dfabd7c9b3fa069a30ff304bbc55ce2fd4a7362504c65e1b3	\\x4272aadba292b26b000004bef215000001e50a6c6f63616c028c01a6d0df9bab651e6f726465725f726566756e64696e67140a00f20e2d66617202915f073006d37a7a49415a637734c3910e73616e64626f7843008108687474700e70653700b100000000041473686f70406000f60c06555344c7018c73302e7379732e696e2d666c696768742e55534421005dc801c8010a3700ff028c7300086f70656e300000ecba02a2340643000b022d00100a810072000002126661726100870c636c6f73656408950020f80a9700400000a8cefa007200000216626f622e00212d324100f015c8010240346661363564393163313231653335333361616639306632643332373434393967000f25000e120c470101c900110e1201272d328a00097a0007b50020c801a2000f84011c1500cd0131ecba02c70000010012c2a60123028ee901121ae9018263726561746564160800ff072d6361726402b029ff06fa8e8d6028b214d41a807850e80100901061636365707465645b00270002cb0000b10004b3011332b30140080002145a00025c01120e6c001864360020d041380022000085020055005202a6adbb9d0b0006010023016dc6001390c6001218c600a2706179696e6710706179c200ff013f39cfbf9220dc939f664ac626ef01c5c2000008aa020fc100061334c100190ac100120c6f0008e0020fc0000af2130240343332313563623837363537363239653266313165663139666161623534303444020f25000c720c6368617267654402037b0307790109a3000290000f11011a15005501083702139a710113927101f0092c6e6f74696669636174696f6e5f64656c6976657265643cd703011b00f20b792e65705f3530633233326234633561643839616300067379734a007a0c73797374656d41020301000887011f26470001d016021048545450203230340000
local	1	1	74	74	2231514148	2025-03-03 02:00:44.982+00	\\xede203cbcd27449dfabd7c9b3fa069a30ff304bbc55ce2fd4a7362504c65e1b3	\\x45f973b5ed12895bc1c33451d7d8c63996134be0b4a29583da9948f9ec3675c0	\\x4272aadba292b26b0000009ef1200000009a0a6c6f63616c029401ecd2df9bab652c6e6f74696669636174696f6e5f64656c6976657265643c7379732e1b00f20b792e65705f3530633233326234633561643839616300067379734a00f7020c73797374656d10616363657074656400010071021473686f704072001f26470001d018021048545450203230340000
local	1	1	75	76	2231514148	2025-03-03 02:00:45.104+00	\\x45f973b5ed12895bc1c33451d7d8c63996134be0b4a29583da9948f9ec3675c0	\\x7af80da32f2e5e8e41984093661c12459a475e250eb9f99e16b41437cc89f96e	\\x4272aadba292b26b00000418f214000002280a6c6f63616c029601e0d4df9bab651c6f726465725f726566756e646564140900f20e2d66617202915f073006d37a7a49415a637734c3910e73616e64626f784200f117086874747010616363657074656400000000042e7379732e696e2d666c696768742e555344406d009006555344c701000c3c200091636c656172696e672e1b002a2d322700c6c801e0440600061473686f703d00ff028c7300086f70656e360000ecba02a234086a000912002c00100c93001f0073001022e044310021060132005202126661727b00870c636c6f7365640a8e0020f80acd00400000a8ce3d017200000216626f622e00322d32c84200000100f214024034666136356439316331323165333533336161663930663264333237343439390c6a01036400130e0e01076b00095b0007960020c80183000fa9011c6000028c01a6d0b400c0ecba02021273756363656564b80114027b0027020a540000c4002201e8ea012302982c0212142c02ff0f70616964107061792d63617264023f39cfbf9220dc939f664ac626ef01c526020e113a06027368616e6e656c2e53020a050257cf41cf41020a0100f0008bd041dcb401380004170032dcb401be0113381b020f5f00120233001202af01200214c80002c401038e0108800220d0417f002200003e01001801240002e400f113024034333231356362383736353736323965326631316566313966616162353430343000000e020f28000c730c636861726765800004600007ed0009a7000294000f84011a3f000290010202500000000000
local	1	1	77	77	2231514148	2025-03-03 02:00:45.15+00	\\x7af80da32f2e5e8e41984093661c12459a475e250eb9f99e16b41437cc89f96e	\\xe14dcf0bdbe30fa023aad1455df3a622fb611436e3e6dffd37f6dfa736b0991e	\\x4272aadba292b26b0000009ef1200000009a0a6c6f63616c029a01bcd5df9bab652c6e6f74696669636174696f6e5f64656c6976657265643c7379732e1b00f20b792e65705f3530633233326234633561643839616300067379734a00f7020c73797374656d10616363657074656400010071021473686f704072001f26470001d01e021048545450203230340000
local	1	1	78	78	2231514148	2025-03-03 02:00:45.279+00	\\xe14dcf0bdbe30fa023aad1455df3a622fb611436e3e6dffd37f6dfa736b0991e	\\x110a15d05dd76bc7e4bc2695d746b9251b8556d25d62944cfaf3b280a2b2f46e	\\x4272aadba292b26b00000226f215000002220a6c6f63616c029c01bed7df9bab651e6f726465725f726566756e64696e67160a00f20f2d6361726402a83e2b47fff3278583bc22cffb0a80a40e73616e64626f7844008108687474700e70653800b100000000041473686f70406100f60d065553448f03ccb1013a2e7379732e696e2d666c696768742e55534422005d900390030e3800ff03ccb10100086f70656e3a0000ecba02b2370644000b022d00100e83004000000214bb00026300870c636c6f73656408980020d0419a00400000a6d0fe000133001402d700ff3b024034333231356362383736353736323965326631316566313966616162353430340090030240303531326136616237356233366662336233323437323064623464613239643000000025000f531662616e6b770101ec0004850007ac000f90000f08ed00209003da000fc0011d15000a0290ecba02000000000000
local	1	1	79	79	2231514148	2025-03-03 02:00:45.314+00	\\x110a15d05dd76bc7e4bc2695d746b9251b8556d25d62944cfaf3b280a2b2f46e	\\x8a8353691558428d22654df92885b73771bff0b4b4e1fed5178e391e62a2076d	\\x4272aadba292b26b0000009ef1200000009a0a6c6f63616c029e0184d8df9bab652c6e6f74696669636174696f6e5f64656c6976657265643c7379732e1b00f20b792e65705f3530633233326234633561643839616300067379734a00f7020c73797374656d10616363657074656400010071021473686f704072001f26470001d01a021048545450203230340000
local	1	1	80	80	2231514148	2025-03-03 02:00:45.431+00	\\x8a8353691558428d22654df92885b73771bff0b4b4e1fed5178e391e62a2076d	\\x7dee23c098e2ebb04d84149423a6ade10be44878f90fa5e8090f2e70d4ccd9a0	\\x4272aadba292b26b0000009ef1200000009a0a6c6f63616c02a001eed9df9bab652c6e6f74696669636174696f6e5f64656c6976657265643c7379732e1b00f20b792e65705f3530633233326234633561643839616300067379734a00f7020c73797374656d10616363657074656400010071021473686f704072001f26470001d020021048545450203230340000
local	1	1	81	81	2231514148	2025-03-03 02:00:45.461+00	\\x7dee23c098e2ebb04d84149423a6ade10be44878f90fa5e8090f2e70d4ccd9a0	\\xa469af405b26aaf33517fecb86a9f19bf0a15d391f83c2659b57cf533645a7da	\\x4272aadba292b26b00000251f2140000024d0a6c6f63616c02a201aadadf9bab651c6f726465725f726566756e646564160900f20f2d6361726402a83e2b47fff3278583bc22cffb0a80a40e73616e64626f784300f117086874747010616363657074656400000000042e7379732e696e2d666c696768742e555344406e0090065553448f0300103a2000836368616e6e656c2e4d000a2600c69003bf3e0400061473686f703c00ff02ccb10100086f70656e3c0000ecba02b2376a000a12002c00101093001f0073000f22bf3e30002104013100200214fc00027c00870c636c6f7365640a8f0020d041cd00400000a6d03e0174000000900300021901f113024034333231356362383736353736323965326631316566313966616162353430346300f31900024030353132613661623735623336666233623332343732306462346461323964301662616e6b9601038600046500078d000f70000f08ce00209003bb000fe2011d6000029c01bed7ed00f004ecba0202127375636365656465640000000000
local	1	1	82	82	2231514148	2025-03-03 02:00:45.522+00	\\xa469af405b26aaf33517fecb86a9f19bf0a15d391f83c2659b57cf533645a7da	\\xaa71cec491d64cc693cd82d6003d05f6cf50b25bb534473cd6b928a78ca03217	\\x4272aadba292b26b0000009ef1200000009a0a6c6f63616c02a401a4dbdf9bab652c6e6f74696669636174696f6e5f64656c6976657265643c7379732e1b00f20b792e65705f3530633233326234633561643839616300067379734a00f7020c73797374656d10616363657074656400010071021473686f704072001f26470001d01c021048545450203230340000
local	1	1	83	83	2231514148	2025-03-03 02:00:45.581+00	\\xaa71cec491d64cc693cd82d6003d05f6cf50b25bb534473cd6b928a78ca03217	\\x8cb9bee512372cf0e44207a067f71d896ce756621fe02a88b2513d4cefee54c4	\\x4272aadba292b26b0000009ef1200000009a0a6c6f63616c02a6019adcdf9bab652c6e6f74696669636174696f6e5f64656c6976657265643c7379732e1b00f20b792e65705f3530633233326234633561643839616300067379734a00f7020c73797374656d10616363657074656400010071021473686f704072001f26470001d024021048545450203230340000
local	1	1	84	85	2231514148	2025-03-03 02:00:45.655+00	\\x8cb9bee512372cf0e44207a067f71d896ce756621fe02a88b2513d4cefee54c4	\\x6b96aedb241e42c0837e4d6d9fc7240a7eb9cd1ee919e8092938f1e85d336bc4	\\x4272aadba292b26b00000231f2180000015d0a6c6f63616c02a801aedddf9bab65246f726465725f636861726765645f6261636b1e0d00000b00f20f2d6361726402b85831f9ef235d7a1294defff54e50d40e73616e64626f784b00f10a086874747010616363657074656400000000041473686f70406900f30806555344cf0ffca1013e3a7379732e6368616e6e656c2e4200462e55534428005dd00fef2e063e00ff03fca10100086f70656e3e0000ecba02b237044a000f22ef2e3300200601900030000214c800026900870c636c6f7365640ca40020d041a600400000a6d012017400000090030002e500f11502403433323135636238373635373632396532663131656631396661616235343034d00f650003010012cc16012302aa6101131a6101727265617465641e0800f40b2d6465636c696e6564021ced995a17fb1a05923bb0f4d0266eb077000f5c0105270002b90000b700051f0113401f01440600021c5f0002f300120e750018643b0020880e3d00220000060200bc008002aeddabc0b19a020c00800000000000000000
local	1	1	86	87	2231514148	2025-03-03 02:00:45.8+00	\\x6b96aedb241e42c0837e4d6d9fc7240a7eb9cd1ee919e8092938f1e85d336bc4	\\xb7039c8387250741a4c102d33aa4d2e8f21f63b537c2c6fbd92e9ff42c401cd1	\\x4272aadba292b26b0000013cf1200000009a0a6c6f63616c02ac01d0dfdf9bab652c6e6f74696669636174696f6e5f64656c6976657265643c7379732e1b00f20b792e65705f3530633233326234633561643839616300067379734a00f7020c73797374656d10616363657074656400010071021473686f704072001f26470001b122021048545450203230343700049e001fae9e007213269e00503230340000
local	1	1	88	88	2231514148	2025-03-03 02:00:45.846+00	\\xb7039c8387250741a4c102d33aa4d2e8f21f63b537c2c6fbd92e9ff42c401cd1	\\x707ce1e1eb831bc788e6c5e80c83ee133cba41557599d430db72636149efb426	\\x4272aadba292b26b0000009ef1200000009a0a6c6f63616c02b001ace0df9bab652c6e6f74696669636174696f6e5f64656c6976657265643c7379732e1b00f20b792e65705f3530633233326234633561643839616300067379734a00f7020c73797374656d10616363657074656400010071021473686f704072001f26470001d02c021048545450203230340000
local	1	1	89	89	2231514148	2025-03-03 02:00:46.046+00	\\x707ce1e1eb831bc788e6c5e80c83ee133cba41557599d430db72636149efb426	\\x2927d3f8c528048bf70155483904836997044862cee78608b238b86bfd88b47d	\\x4272aadba292b26b0000009ef1200000009a0a6c6f63616c02b201bce3df9bab652c6e6f74696669636174696f6e5f64656c6976657265643c7379732e1b00f20b792e65705f3530633233326234633561643839616300067379734a00f7020c73797374656d10616363657074656400010071021473686f704072001f26470001d028021048545450203230340000
local	1	1	90	90	2231514148	2025-03-03 02:00:46.196+00	\\x2927d3f8c528048bf70155483904836997044862cee78608b238b86bfd88b47d	\\x9285596f9304fd8c590343f14f9d4501249d5422f0aa7760d5a0cfeeadb7b3af	\\x4272aadba292b26b0000009ef1200000009a0a6c6f63616c02b401e8e5df9bab652c6e6f74696669636174696f6e5f64656c6976657265643c7379732e1b00f20b792e65705f3530633233326234633561643839616300067379734a00f7020c73797374656d10616363657074656400010071021473686f704072001f26470001d02a021048545450203230340000
local	1	1	91	92	2231514148	2025-03-03 02:00:47.698+00	\\x9285596f9304fd8c590343f14f9d4501249d5422f0aa7760d5a0cfeeadb7b3af	\\xb4affcd7457da7a26305e62c1dd7b0ce85cd303dc9fac3c5549eacf4281fa22d	\\x4272aadba292b26b000003adf2370000017f0a6c6f63616c02b601a4fddf9bab65186f726465725f706179696e67187061792d6465636c696e65640278199951f65e1b90637f97e685cea2490e73616e64626f784200e008687474700e70656e64696e6700010071021473686f70406000f40a06555344fca10100086f70656e420000ecba02b2370800021c5e00022700120c780017043a0020880e3c00400000aedd9f0001580071aeddabc0b19a020c00ff12403933613833386532393734656364396333633835393662303433643438646635250012710c6368617267659e0004d7000784000da8000295000f1f011e1500670121ecbabf0000010022022641012302b88301121e830141726566754d01121e0a00068901f401bb35ab1863dc46694b18c253aabff852b2000248000d8901084e01004c01f20809f2a101442e7379732e696e2d666c696768742e55534482010021003d0a0a12350014f2bd011144bd013fbc370a42000a02e9011012e0007400000214636172e20177636c6f7365640e5e0120d0417500430000a6d0e2014490030002d400f13802403433323135636238373635373632396532663131656631396661616235343034d00f0a0240343162616331333435343861623566383762313562633561313736323831336506020f25000d531662616e6b78010f0b02050f90000f08ee00100ada000fc0012115000e0290ecba02000000000000
local	1	1	93	93	2231514148	2025-03-03 02:00:47.816+00	\\xb4affcd7457da7a26305e62c1dd7b0ce85cd303dc9fac3c5549eacf4281fa22d	\\xd086dc0c505a7e95a681808943c3b9d16cc86780cf4c1c867b9e4c0baa1e936f	\\x4272aadba292b26b00000237f21b000002330a6c6f63616c02ba0190ffdf9bab652a6f726465725f726566756e645f6465636c696e65641e1000142d1000f20a02bb35ab1863dc46694b18c253aabff8520e73616e64626f784e00f50108687474701072656a656374656402103700a4287468652062616e6b201300f10a2069740000042e7379732e696e2d666c696768742e555344409700c6065553440900141473686f7012007b0afca1014600041600ff03fca10100086f70656e460000ecba02b2370856000912002c002114000100620214636172646200870c636c6f736564105f0020d0418900400000a6d023017400000090030002f300f21502403433323135636238373635373632396532663131656631396661616235343034d00f6500f013403431626163313334353438616235663837623135626335613137363238313365161b01037c01038700046600078e000f71000f08cf00100abb000fc00121600002b801a4fdf100f001ecba02020c6661696c65640000000000
local	1	1	94	96	2231514148	2025-03-03 02:00:47.879+00	\\xd086dc0c505a7e95a681808943c3b9d16cc86780cf4c1c867b9e4c0baa1e936f	\\x1b273a6d0de4ebf2197df62abe96107a914c924c9419f830807fb4f49e7a90f6	\\x4272aadba292b26b000002d1f420000001910a6c6f63616c02bc018e80e09bab652c6f726465725f7061796d656e745f6465636c696e6564187061792d0d00f20a0278199951f65e1b90637f97e685cea2490e73616e64626f784c00f50108687474701072656a656374656402103700a4287468652062616e6b201300d1206974000000021473686f70408900f40a06555344fca10100086f70656e480000ecba02b2370600021c3300022700970e63726561746564063b0020880e3d00900000aedddf9bab6500590070aeddabc0b19a020c00000100f421024039336138333865323937346563643963336338353936623034336434386466350c6368617267650c636c6f736564d8000765000d8a000276000f20011e600002b601a4fda900b0ecba02020c6661696c6564a400000100129a49012402be9501f10c6e6f74696669636174696f6e5f64656c6976657265643c7379732e1b00f20b792e65705f3530633233326234633561643839616300067379734a00e60c73797374656d106163636570746900000100087e011f26470001b030021048545450203230343000059e001fc09e0072132e9e00503230340000
local	1	1	97	97	2231514148	2025-03-03 02:00:47.977+00	\\x1b273a6d0de4ebf2197df62abe96107a914c924c9419f830807fb4f49e7a90f6	\\x8d0be47bba4a8bf196d544a78a2f3231e0cc585cd88016740b114170f766a1a7	\\x4272aadba292b26b00000185f211000001810a6c6f63616c02c201d281e09bab65167061796f75745f73656e741e0c00f2132d6465636c696e6564020c59df980c5052582a66996d81e938f70e73616e64626f784400f10a08687474700e70656e64696e67000000000416616c696365406200f60c0655534419c4c00a2c2e7379732e696e2d666c696768742e55534421003e1a1a163600ff0dc4c00ab009086f70656e2c000202a08d0602a0fe0aecba02cc9702064d000a1100350010168b00020100f214024032646165386262386130626531306135393734316137303336633564336436650cf30001390004de0008c60080020844453032001ace000f1f01211500690190ecba02000000000000
local	1	1	98	98	2231514148	2025-03-03 02:00:48.034+00	\\x8d0be47bba4a8bf196d544a78a2f3231e0cc585cd88016740b114170f766a1a7	\\xece43f3cc431cccdc486b14324cc4b3ea4e3d4ab6f01d0ae50cb5fecc7527cc2	\\x4272aadba292b26b0000009ef1200000009a0a6c6f63616c02c401c482e09bab652c6e6f74696669636174696f6e5f64656c6976657265643c7379732e1b00f20b792e65705f3530633233326234633561643839616300067379734a00f7020c73797374656d10616363657074656400010071021473686f704072001f26470001d034021048545450203230340000
local	1	1	99	99	2231514148	2025-03-03 02:00:48.125+00	\\xece43f3cc431cccdc486b14324cc4b3ea4e3d4ab6f01d0ae50cb5fecc7527cc2	\\x43e6f61ba24ddf0c0b3a1589641122428596a0691827d1d883d73462df22bb93	\\x4272aadba292b26b0000009ef1200000009a0a6c6f63616c02c601fa83e09bab652c6e6f74696669636174696f6e5f64656c6976657265643c7379732e1b00f20b792e65705f3530633233326234633561643839616300067379734a00f7020c73797374656d10616363657074656400010071021473686f704072001f26470001d032021048545450203230340000
local	1	1	100	100	2231514148	2025-03-03 02:00:48.162+00	\\x43e6f61ba24ddf0c0b3a1589641122428596a0691827d1d883d73462df22bb93	\\x315a9418dafdd4e47a277af4d5c14fd0b18fc27d67ea1b4cbf8538dca8c17101	\\x4272aadba292b26b000001b1f314000001ad0a6c6f63616c02c801c484e09bab651e7061796f75745f72657475726e65641000f2132d6465636c696e6564020c59df980c5052582a66996d81e938f70e73616e64626f784800f50108687474701072656a656374656402103700a4287468652062616e6b201300f10a2069740000042e7379732e696e2d666c696768742e555344409100d60655534419001816616c69636513007c1adec00a2e00041700ff0cdec00ab009086f70656e2e000202a08d0602a0fe0aecba02b2970262000a21000035002518000100f214024032646165386262386130626531306135393734316137303336633564336436650c2201740c636c6f736564ff0008920080020844453032001ac4000f400121600002c201d2818e01f001ecba02020c6661696c65640000000000
local	1	1	101	101	2231514148	2025-03-03 02:00:48.616+00	\\x315a9418dafdd4e47a277af4d5c14fd0b18fc27d67ea1b4cbf8538dca8c17101	\\x7465e124284095dae6f0e7ae641f022d9b7f1f981dc819f45c52dbbad6caf01e	\\x4272aadba292b26b000000c6f22e000000c20a6c6f63616c02ca01d08be09bab651a6f726465725f63726561746564083130303102f27f86f9a4907db1eb14f70cdff054db0a6b696f736b3900f00008687474701061636365707465640001002102202000612e6d61696e405e00c1065553440000086f70656e04220072000214313030311e00130e6d000e380022f4033a00029b00013a0070d08bacc0b19a020c00800000000000000000
local	1	1	102	102	2231514148	2025-03-03 02:00:48.691+00	\\x7465e124284095dae6f0e7ae641f022d9b7f1f981dc819f45c52dbbad6caf01e	\\x7cacfe4c542fd4c7abdb230c8680312da80c3fdfc82a6fb315949b4e5e980377	\\x4272aadba292b26b000000a9f11f000000a50a6c6f63616c02cc01e68ce09bab652a6e6f74696669636174696f6e5f64656665727265643c7379732e1a00f20b792e65705f3566386239656362323438366632626600067379734900f7020c73797374656d106163636570746564000100d102206b696f736b2e6d61696e4077001f264d0001f004020210485454502035303002b69ce09bab6500
local	1	1	103	103	2231514148	2025-03-03 02:00:49.74+00	\\x7cacfe4c542fd4c7abdb230c8680312da80c3fdfc82a6fb315949b4e5e980377	\\xec62e67706da629fd8e195892a0187f25ae07233eecab3be114a52fb8faf8d20	\\x4272aadba292b26b000000a9f11f000000a50a6c6f63616c02ce01989de09bab652a6e6f74696669636174696f6e5f64656665727265643c7379732e1a00f20b792e65705f3566386239656362323438366632626600067379734900f7020c73797374656d106163636570746564000100d102206b696f736b2e6d61696e4077001f264d0001f004020210485454502035303002b8bce09bab6500
local	1	1	104	104	2231514148	2025-03-03 02:00:51.837+00	\\xec62e67706da629fd8e195892a0187f25ae07233eecab3be114a52fb8faf8d20	\\x94354f85ce80918d40019a8a8783d99b8a2d1681e29bf49a46df41293e0729cb	\\x4272aadba292b26b000000a9f11f000000a50a6c6f63616c02d001fabde09bab652a6e6f74696669636174696f6e5f64656665727265643c7379732e1a00f20b792e65705f3566386239656362323438366632626600067379734900f7020c73797374656d106163636570746564000100d102206b696f736b2e6d61696e4077001f264d0001f004020210485454502035303002bafce09bab6500
local	1	1	105	105	2231514148	2025-03-03 02:00:55.884+00	\\x94354f85ce80918d40019a8a8783d99b8a2d1681e29bf49a46df41293e0729cb	\\x80a665a6ff32c245456d0798fe24f62bbc3c85d553d660d8a4a8a5b030126630	\\x4272aadba292b26b000000a9f11f000000a50a6c6f63616c02d20198fde09bab652a6e6f74696669636174696f6e5f64656665727265643c7379732e1a00f20b792e65705f3566386239656362323438366632626600067379734900f7020c73797374656d106163636570746564000100d102206b696f736b2e6d61696e4077001f264d0001f00402021048545450203530300298fae19bab6500
local	1	1	106	106	2231514148	2025-03-03 02:00:59.235+00	\\x80a665a6ff32c245456d0798fe24f62bbc3c85d553d660d8a4a8a5b030126630	\\x72326cee712c5dee94f32170435aef53ac18bb479b9811ba36ce2b4f548dd331	\\x4272aadba292b26b0000011af129000001160a6c6f63616c02d401c6b1e19bab65167472616e73666572726564627379732e61646a7573742e6163636f756e742e74696c6c403300c32e322e62616e6b2d666565731200f20b31026e2fe81e690c160a68e39d1b2768df200e73616e64626f786600f62008687474701061636365707465640000020e627265616b20320202086e6f7465166d6f6e74686c79206665650004146c00bb06555344e707ded7020c1e7400001a005de807e807043000ff03ded70200086f70656e0c0000ecba02e807003c00030225002404000100500000000000
local	1	1	107	107	2231514148	2025-03-03 02:01:03.926+00	\\x72326cee712c5dee94f32170435aef53ac18bb479b9811ba36ce2b4f548dd331	\\xcb84def833af7fcea004f9621bd4c7e8305cf35c8b46ce10dd8be062e5273dde	\\x4272aadba292b26b000000a9f11f000000a50a6c6f63616c02d601ecfae19bab652a6e6f74696669636174696f6e5f64656665727265643c7379732e1a00f20b792e65705f3566386239656362323438366632626600067379734900f7020c73797374656d106163636570746564000100d102206b696f736b2e6d61696e4077001f264d0001f004020210485454502035303002ecf4e39bab6500
sys	1	1	18	18	2521932753	2025-03-03 02:00:55.604+00	\\x571a13add50d8b14c2ecc55a89d5904b77b9c2856b71841ae96f5b397aafa79e	\\xb570af9ab62bee8549b7a90ba1c2ee5a5a7a74fdfe41e5f30011e584f7ee4bf0	\\x4272aadba292b26b0000040bfa3d00000407067379730224e8f8e09bab651e73657474696e675f6368616e676564507379732e38613362633831332d396362622d343665322d626636622d6365336264663336643032620200000200f50d0e73616e64626f780a6c6f63616c08687474701061636365707465642a00f30502146174746163686d656e7402f00d48347349410100f0ffffff652f365756793237624d424246663058673267366f4279564c71786274707074752b6c67304d417961476956734b4e4567366142476f482f76444f58476b564d585351706f49664578632b6663496658416c4c30484a322b414e512b7363375a6e446374344a70593878346374574c446e497a35494635344f5a6c2f54737545636e78383444554d37327a4762374c567a3172476d6b38624467686e704179554f327068337869707070713865356946345269474b394b7171537771446b723232413276454f43365933516576577a6750644c326d7953434e30654270387475586a33484e4c57694841326c644334463670544d48316e42534579432b4f50445733454d372b396a49734c453747505277672b4d555776633736774a47756b5a303270426d5a424f67687946634b582b50516c394739464c426f7267716372484b3034494c4b6e74376f425279614c663246333461505579463765516b49363357614d2b747a45534a433474534b74367173693237736b6f425a4c7171733770643556433335565a417136707957366b73565a57716967797956533271617157554c4541575a63374745634e52796246436a546a534256506f47655a6973726637495641373645484265555558634c515170455a7279494e6b69754354566e63644f4a714e4c78444448643161466949613743624b55716d5974586c71394a4e3279432b7a5044585055586d7a34674c74565874484b596b735a53532f4830577754352b2f4c31504f4d7878577475396c624730764453777a526e442b74424a4b497a4f69674a4e474b696d32314a7a4e4b542f483975746736726c6e4f7535307a475978683773734b7972596b4465736e6b62696873336a636c4b48536e6679674d666b4b417138636e6f58496a4c3259652b443763456c754953736572517037687a5834324c79506a74356277647a3242787266324d444444624266546347457078306838523243626d6364447234433630674f442f3177742f67693166417032687667342b5969326667697a6541667a397054556a454265623547664e592f4838544a316f4566414c344c2b5234526461764f582f694e65655067722f732f4258507a313878503339722b6c4c47657271304362747366324a664534656a442f537232577764794c734a36363063364b635862364c704969636b6333726a622f4e6d38544166427741410400000000
sys	1	1	19	19	2521932753	2025-03-03 02:00:55.72+00	\\xb570af9ab62bee8549b7a90ba1c2ee5a5a7a74fdfe41e5f30011e584f7ee4bf0	\\xaf768a8e38fec8715eed48a6c46553226d69ca81b1d6c7b6a81b50c72c0a6935	\\x4272aadba292b26b0000014dfa3d00000149067379730226d0fae09bab651e73657474696e675f6368616e676564507379732e38323739333234372d336431392d346334662d393230652d3732353638306538363766640200000200f50d0e73616e64626f780a6c6f63616c08687474701061636365707465642a00f10f02427265636f6e63696c696174696f6e2f6163636f756e742074696c6c403a00f30102c6027b227375626a656374223a7b22220036223a222400f006227d2c227265766973696f6e223a312c22626f6f6b2d00f0477061727473223a5b31385d2c22736861323536223a22336332383531616565343062363335653566376236303233336434653463613634313363313536633162363832353662643463613431333862636163616237376f00f0056f70656e5f627265616b73223a337d0200000000
sys	1	1	20	20	2521932753	2025-03-03 02:00:59.322+00	\\xaf768a8e38fec8715eed48a6c46553226d69ca81b1d6c7b6a81b50c72c0a6935	\\x74be51086d2ea476b104e3151dbafb83dec53ff7d7ee14404ef46453c58dae09	\\x4272aadba292b26b000004bffa3d000004bb067379730228f4b2e19bab651e73657474696e675f6368616e676564507379732e66343039376631322d303065332d346633312d393432332d3832663335313661643038320200000200f50d0e73616e64626f780a6c6f63616c08687474701061636365707465642a00f30502146174746163686d656e7402d81048347349410100f0ffffffff1a2f36565654572f624f4244394b774c50746b424a70443538326b563736615758646e746f595267554e59725a554b4a4230656b61686639375a79673374704f3661464a41423346497a727835373548387a725237414b2f75674b322b73393637676131597a6e4f353541562b624d47436578715a67764c684d70682f7a4d6f56352f6839786d6b597536736456354f4438643535747571566e574442724a6f4346513747326e2b733038724f6f774775552f4363556f6773725a71533069446b7962695272655478754742754879625477644e4558395930475a5331426961612f4f2f443237686d43385a6a494773614b5247763876624156707a514249672f48695a6e487744375745702b4d64366f73484537474d3134682b736f75786c327a67644d3967585a4d355a67497a304242686844717163487850706e704e377157597055464c49754d73456c6464346571495161753962396a304e7278726d336e5a70685a4e556146647171584a6134554a524b3830365858646d58565161677372724a6d3634756f4f6e4b566b4b6e71374b74644a3770536c6369683778755a46585657697342537051464f783478486255634f7a5449534c5a67476d5844576b774e626a3847636f515a4e547a74364159644851526c55423253495a6b7a54456c6e2b6834387a635966694f6c4f676932466a4272376d57576c646179367574543677684846625337502f6a6b68583956636f72783637366b6b4d55735653653948454f7a642b302f4c6a504d6377396f4e673472756e7053465a6336496e4a3975516d676b52675277786b67745256646463334f757a394742506379326534626a33735271446d7634323741696767317077356f35456a6473487063544f6b5336557763384b5364514d476c766469465378743773702b414738416b7549616b655a596f376a2b766a5974612b4f477676526e7659524646654b662f6f457478335a79456832684c584a7a4f5453572f43644d4d4a65474b626c3368427673514c6c507a5076434365653046636532464e49323364524863494176326d3469456c44764d6e484a37322f44574c4f4f6b5052434f78387a735338555937632f6772413873584748692b4831396a3447626d386471383468586d2f5866476d6843495a37356c572f634e317a7865364c2b35614a7330463358464779352f6464474f4c7049777544467337654655544856663865544545344e7244314d364239495466656e5a6c576d65746d7138582b4b2b3652544a6f6d584f4b516a7a4b354b733531643030337051392f4d523361715233764e347738624f3930515665534d755375694b32486c344d47352f2f5862556c3239486f664e615a677041384c59734a4d692b616b75654630556e5147685669717a516d53783131705931376d673744474b7362725853717130716644742b414a506a77725265434141410600000000
sys	1	1	21	21	2521932753	2025-03-03 02:00:59.347+00	\\x74be51086d2ea476b104e3151dbafb83dec53ff7d7ee14404ef46453c58dae09	\\xb9fc494ab7d04d6f66c3ee00a0c7a7cd1ace7601697059b0a3e702eb2869292f	\\x4272aadba292b26b0000014dfa3d0000014906737973022aa6b3e19bab651e73657474696e675f6368616e676564507379732e31316266396332312d323862652d346337312d613962652d3133383063363136313865390200000200f50d0e73616e64626f780a6c6f63616c08687474701061636365707465642a00f10f02427265636f6e63696c696174696f6e2f6163636f756e742074696c6c403a00f30102c6027b227375626a656374223a7b22220036223a222400f006227d2c227265766973696f6e223a322c22626f6f6b2d00f0477061727473223a5b32305d2c22736861323536223a22396436353839383366306636333362393733386230333135643466393233353863366536616334353138323463366136646238336535356363353832616161396f00f0056f70656e5f627265616b73223a327d0400000000
sys	1	1	22	22	2521932753	2025-03-03 02:01:02.905+00	\\xb9fc494ab7d04d6f66c3ee00a0c7a7cd1ace7601697059b0a3e702eb2869292f	\\x4965bb995d14a9f83d9dd40825a90dba77a2373dfe1fcbd2ea4f67f93052b833	\\x4272aadba292b26b000004e3fa3d000004df06737973022cf2eae19bab651e73657474696e675f6368616e676564507379732e64653065663837662d633734632d346535332d386166632d3239313866636535326562320200000200f50d0e73616e64626f780a6c6f63616c08687474701061636365707465642a00f30502146174746163686d656e7402a01148347349410100f0ffffffff3e2f365657793237624d4244384659466e5736416f55684a396174466565756d6c6a304f44774b416f4b6d596a69515a464a7a55432f3374334b64654f6b7a6849584541486936526d5a326432755834673274305a7232344d57547951317275654c41696a544d787044672b5a6b654365726f78422b6642346b5833506967576c3850794362544d304a312b6362506257652b664a6f6c58646147616b55325041774d46323359664f6164564e623730356861414d495869576c724a41474b4138576a655168646a745a735274776d67623878546f36686f33672b6f36613062632f504874637a797a4d7462445169616c454d42582b57354c4668545a42424e2f65444f3637733541486e50427866463971634c537263316768787334682b6932587a7366414f774b314c4d6430675a3567756e4e454649393367485874346c364c6d66425535364c4b733834465a683576635551616d6871397764654f7a744d7561335652434d72723847686c574b6967494f38554a6f32756d694b7469677a59315257535361624b6a65794b577068476c305764616c5a706b7464636d5a594a55565a566c6f726268517663724c624152796d48444f306f45672b4978707367316a4544643132365461674a595330677a5a506b7a716a53474f43736d415147567743333931304a7345384574636d6b7a644a61774f434e725a746a54635265572f664846795430584d2f7161363064707342362f475239343872354c7932783370532f595342344a4466786d4e515642706a6f7638484775544c31352f7a6a46494f79397231765972565071724f7a446c4273663556463154664e55726c5271776a494871766f6c476f5958625563422f3551674568574449686a4d6b6b31686e56754869505a766c374e4b756f6f472f546a4433586a4a31713968414c4f68493463735355596d6565616e4f4d5438486a316b79742b347a4872593352484d547735326c46426b7630687368704a583677504279506a7336677a625a77322b784a6d564637757735524d764a704d77625847352f4145625471594e4f2b466b442f6c6275486734664c355a7a4932594b79564e4b4d46694b72586d723677555531476e7344625a4b4d3932713942726a64374b5447324a4d2b335776383335304b6d33364c725972563946716a436b71504e666553796549644a6950615a53624c71566450446559584750787834706f676959753968517464706f78584a5a5655764f4a743734617736726237594b7235446455567177724f62736430576b6a33387158484c6b355a57717668646737666a6675564c4c62594551493558774279505533725a65324e7570334777456f4e2b4c3868336b49783877314b686255524479555a5546393763326664356d52474d6670345273456b4570577338706132525a3758737379726d75615a614867724759772b585269595968783667584664714b4b705958774a6f62576f6d464a4b776f7a3643334c4a52547a47434141410800000000
sys	1	1	23	23	2521932753	2025-03-03 02:01:02.952+00	\\x4965bb995d14a9f83d9dd40825a90dba77a2373dfe1fcbd2ea4f67f93052b833	\\xde0b0ed266c18a868af95220a4a6b38b7fb14b3ad1b056abfeb6d59fc600bab0	\\x4272aadba292b26b0000014dfa3d0000014906737973022ed0ebe19bab651e73657474696e675f6368616e676564507379732e38626138323562642d646365322d343761622d393263632d3032393835373537356462330200000200f50d0e73616e64626f780a6c6f63616c08687474701061636365707465642a00f10f02427265636f6e63696c696174696f6e2f6163636f756e742074696c6c403a00f30102c6027b227375626a656374223a7b22220036223a222400f006227d2c227265766973696f6e223a332c22626f6f6b2d00f0477061727473223a5b32325d2c22736861323536223a22323263356435613637643461343062636432643631383062303864373064383566646465663036653936326338343530666132633565626138333036626664306f00f0056f70656e5f627265616b73223a317d0600000000
local	1	1	108	108	5905569251	2025-03-05 02:00:18.138+00	\\xcb84def833af7fcea004f9621bd4c7e8305cf35c8b46ce10dd8be062e5273dde	\\x280966ad81b27aa0c5e28ac7834b9c6697c6342323d4a48a9f03cbf7c98929f0	\\x4272aadba292b26b000000a1f11d0000009d0a6c6f63616c02d801b48fc2c0ac65266e6f74696669636174696f6e5f6661696c65643c7379732e1800f20b792e65705f3566386239656362323438366632626600067379734700f7020c73797374656d106163636570746564000100d102206b696f736b2e6d61696e4075001f264d0001d002021048545450203530300000
sys	1	1	25	25	4888110231	2025-03-05 02:00:20.943+00	\\x499c70931fbc85a5b731bb1b27d0bd5154deabfcc2b72bca90760518c98cac12	\\xee8bbc605ad2cfb8af994d2d4bc42bea502d8d913ed6745afb0d7e0a9fe14e5f	\\x4272aadba292b26b000000e8fa3d000000e40673797302329ebbc2c0ac651e73657474696e675f6368616e676564507379732e34386337343431372d623236312d346130342d396539322d3663623166666139643533390200000200f50d0e73616e64626f780a6c6f63616c08687474701061636365707465642a002002107000f0546c696e6702ae017b2272756e223a2239333037663638342d323038302d343032662d623234322d623962616565356165643165222c22756e74696c223a22323032352d30332d30355430323a30313a30352e3932333133313632355a227d0200000000
local	1	1	109	109	5905569251	2025-03-05 02:00:21.466+00	\\x280966ad81b27aa0c5e28ac7834b9c6697c6342323d4a48a9f03cbf7c98929f0	\\x8d8b3f3b767ea6149984a8d05ecb3cc23c8e233c4287e5c9f74e59dd7f442a84	\\x4272aadba292b26b000001e3f12c000001df0a6c6f63616c02da01b4c3c2c0ac65167061796f75745f73656e74447379732e736574746c652e323032352d30332d30332e73686f704036004b2e3102000100820e73616e64626f785700f20208687474700e70656e64696e670000022a4e00566d656e74205200360004145400a006555344fba101004a2e7e00d2696e2d666c696768742e55534475000021007dfca101fca1011a3900ff020000086f70656e4a0000f0ba02fca1010845000c022f00161ac400f214024062393330356530353763326632616262643561653634663935666363666332660c210101680004ed0007bf00b3022c4445303231323033300100a032303230353100fca101ba000f5401340f4a010405c70190f0ba02000000000000
sys	1	1	26	26	4888110231	2025-03-05 02:00:21.534+00	\\xee8bbc605ad2cfb8af994d2d4bc42bea502d8d913ed6745afb0d7e0a9fe14e5f	\\xe32914f58f9c0849f938078b1c4326f140fd677ec3dc1a97db413bb0e8092a46	\\x4272aadba292b26b0000008ffa3d0000008b067379730234bcc4c2c0ac651e73657474696e675f6368616e676564507379732e38653730386564322d633766392d343330322d616231632d6134613961633738393539630200000200f50d0e73616e64626f780a6c6f63616c08687474701061636365707465642a002002107000a06c696e67000400000000
local	1	1	110	110	5905569251	2025-03-05 02:00:21.539+00	\\x8d8b3f3b767ea6149984a8d05ecb3cc23c8e233c4287e5c9f74e59dd7f442a84	\\xd204a4d7cd71388e6675a6b53e14b79e9d23eeaf30cf25cd8fe2e31094abd818	\\x4272aadba292b26b00000230f12c0000022c0a6c6f63616c02dc01c6c4c2c0ac65167061796f75745f70616964447379732e736574746c652e323032352d30332d30332e73686f704036004b2e3102000100820e73616e64626f785700f20308687474701061636365707465640000022a4f00566d656e742053003000042e6b00d2696e2d666c696768742e5553446200a006555344fba101001c3a2100836368616e6e656c2e64000a270096fca1018c7308000614a000003e00ff020000086f70656e4c0000f0ba02fca101066b0009032d00111cd5000f73000f228c735d002108013100000100f214024062393330356530353763326632616262643561653634663935666363666332660c6201740c636c6f736564300107b600b3022c44453032313230333001007032303230353100be003f5553449701340f8c01045002da01b4c30a02f004f0ba0202127375636365656465640000000000
local	1	1	111	111	5905569251	2025-03-05 02:00:21.602+00	\\xd204a4d7cd71388e6675a6b53e14b79e9d23eeaf30cf25cd8fe2e31094abd818	\\x1cbe1c365620cc63230ae65d68505535d8f170ae932fcd2f5477b43268f91314	\\x4272aadba292b26b0000009ef1200000009a0a6c6f63616c02de01c4c5c2c0ac652c6e6f74696669636174696f6e5f64656c6976657265643c7379732e1b00f20b792e65705f3530633233326234633561643839616300067379734a00f7020c73797374656d10616363657074656400010071021473686f704072001f26470001d036021048545450203230340000
sys	1	1	27	27	4888110231	2025-03-05 02:00:23.866+00	\\xe32914f58f9c0849f938078b1c4326f140fd677ec3dc1a97db413bb0e8092a46	\\xd8beeb829f9563dba3c67f4f0275ec438a36d9ab1666ff3adbb803c020c04867	\\x4272aadba292b26b000006b2fa3d000006ae067379730236f4e8c2c0ac651e73657474696e675f6368616e676564507379732e37313463623862362d663365642d346232382d626234362d3836353735663931313838610200000200f50d0e73616e64626f780a6c6f63616c08687474701061636365707465642a00f00a023c636c6f73652f323032352d30332d30332f417369612f537e00e66861690296187b22646179223a222300a9222c227a6f6e65223a222c0031222c224d0048645f61743000f00a355430323a30303a32332e3732393632383539355a222c2262560003a500f000222c227374617274223a5b7b227365400001b700001800ff006571223a302c2268617368223a223001002c39227d2c62002f2d326400415f5d2c226375ce000635313037d000ff3163623834646566383333616637666365613030346639363231626434633765383330356366333563386234366365313064643862653036326535323733646465d0000715356400f13161646564643561393564376132393065633161383638393364373639313335383134656330373032393231356264383930313461396433306462363438323865d00061746f74616c73a1017063757272656e63c001304348464001f10163616c65223a322c226f70656e696e67b20102c302010b00ff116465626974223a393232333337323033363835343737353930302c22637265641d00066262616c616e634500c0696e5f666c69676874223a30c60107870066504f494e54538a001f308a000d18357a00010d000f6a00143655534467000ff1000e66313239393239e4000410000f6d0006205d2cff0262746c656d656e400207e6000f6d01098067726f7373223a31d80071726566756e64737a01a26368617267656261636b1000326665650900106e6603012f00b3696e746f5f657363726f7741005e6f74686572af0110385d0060706169645f6fdd021030b5038f696c6c5f6f7765642e00020ba6010f3c010904c0001136140205c2004b33363333c500203130870002c80034323031ca004b32303636cc0011322a0003cd005f3836333633bf00094036343239800100c302505f62726561320134312c220b00805b7b226163636f7598011022f8001440a304406964223aa600206c618301a0226f6e6c795f6f75727329026174617465223a5500000f001169cd020a4d05816167655f64617973410340726566655d03003500f021494e562d31303034222c2264657461696c223a226e6f2073696e676c65206c696e65206f66207468656972732066697471002066698a03004e0511744402402e63737640002569665800117b8901733a2d313939397dbd031573170041327d2c22bd00523a5b5d2c225d00000c00807d5d7d0200000000
local	1	1	112	114	5905569251	2025-03-05 02:00:24.377+00	\\x1cbe1c365620cc63230ae65d68505535d8f170ae932fcd2f5477b43268f91314	\\x28632ca95006870b166f6798526b19660a5e3556daff134573ce94f251ff9975	\\x4272aadba292b26b0000048ef211000001810a6c6f63616c02e001f2f0c2c0ac65167061796f75745f73656e74200c00f2142d636f6e6669726d656402f4854be2e0fd732fd9f50de68cf1f9870e73616e64626f784500f10a08687474700e70656e64696e67000000000416616c696365406300f60c0655534429b4c00a302e7379732e696e2d666c696768742e55534421003e2a2a1e3600ff0bb4c00ab009086f70656e30000202a08d0602a0fe0af0ba022a064b000a11003300101e8900020100f214024065393864396532343030303963326130663365353961656535666462646138640cf20001390004dc0008c40080020844453032002acc000f1e01221500690132f0ba029600420000017f40012f02e2850100121e9300f40b2d7265736f6c76656402dcaec63c467d8bf81f86cdd9359ea662a8000f8401155f2b88c00a323901093e2c5620840115888401193284012f56084b0009125684011420ea00ff15000002403130396630373834643165363535356265343262336633363564346137653365840114102c84010f1d01211500670108830112823f012f02e4830108ff0a6469737075746564024acc00850ff82a1765d9ed2c50c8da5183011d5f2ddabf0a343801094e2e840122840124dabf0803193484013f84010a4d0009228401860118228601ff116336383038386634303864626533383333373035616132633533313538366361860114182e86010f20011915006a0190f0ba02000000000000
local	1	1	115	116	5905569251	2025-03-05 02:00:24.966+00	\\x28632ca95006870b166f6798526b19660a5e3556daff134573ce94f251ff9975	\\x405c95db1fe832522dced0576c989cc777cdd5d4275381ade81d419f6e4a7e7f	\\x4272aadba292b26b000002f6f212000001140a6c6f63616c02e6018cfac2c0ac6518737465705f736574746c65642e0800f21b2d7061796f75742d636f6e6669726d656402adb0b9f49f03ae1838cc9cf73418a23e0e73616e64626f784d00f5000868747470106163636570746564000100f214024065393864396532343030303963326130663365353961656535666462646138640c6a0054086f70656e54007216616c69636540a700c20844453032002a06555344202c00079600f401f4854be2e0fd732fd9f50de68cf1f9874200079600600002e001f2f0e900f209f0ba020212737563636565646564021062792070686f6e65ae002201da35002302e8180112166e005f5f706169647a0022091001f204042e7379732e696e2d666c696768742e555344e10000d90040295a243a1f00836368616e6e656c2e5c010a2500682ab6730a00061c01003b0051dabf0ab0093e01ff0236000202a08d0602a0fe0af0ba02840108720009215a0034001124fc000f7c000f22b6733000210a0131000001000fdb0116120e530214649c010fde015b506500000000
local	1	1	117	118	5905569251	2025-03-05 02:00:25.418+00	\\x405c95db1fe832522dced0576c989cc777cdd5d4275381ade81d419f6e4a7e7f	\\x0e51b3d9834199ef8f424067e06981c3fc455aba063f42d47bc7d1de479a69f5	\\x4272aadba292b26b000002d8f2120000010f0a6c6f63616c02ea019481c3c0ac6518737465705f736574746c65642c0800f21a2d7061796f75742d7265736f6c7665640239469731b74d6e7e31a132de736221780e73616e64626f784c00f5000868747470106163636570746564000100f214024031303966303738346431653635353562653432623366333635643461376533650c690054086f70656e54007216616c69636540a600c20844453032002c065553441e2c00069500f401dcaec63c467d8bf81f86cdd9359ea6624100079500f2100002e201f2f0c2c0ac65f0ba02020c6661696c6564021062792070686f6e65aa002201c132002302ec1301036a00935f72657475726e656410000f7a001a701072656a6563746e00f2076465636c696e65640240616e206f70657261746f72206a018264206974206173209a00f2060000042e7379732e696e2d666c696768742e5553440a01000201382b2e261d010013007c2c86c00a38000417005186c00ab0095601ff0138000202a08d0602a0fe0af0ba025806600009212e003300122617010001000fc20116130ecf000484010fc50157506500000000
local	1	1	119	120	5905569251	2025-03-05 02:00:25.785+00	\\x0e51b3d9834199ef8f424067e06981c3fc455aba063f42d47bc7d1de479a69f5	\\xa70a247dcdac49cf1b3491414126a9d914979d2e046e9e89f579ac802ca2b079	\\x4272aadba292b26b000002d8f2120000010f0a6c6f63616c02ee01f286c3c0ac6518737465705f736574746c65642c0800f21a2d7061796f75742d646973707574656402dd7b0507d1125b043cbf821498e74d600e73616e64626f784c00f5000868747470106163636570746564000100f214024063363830383866343038646265333833333730356161326335333135383663610c690054086f70656e54007216616c69636540a600c20844453032002e065553441e2c00069500f4014acc00850ff82a1765d9ed2c50c8da514100079500f2100002e401f2f0c2c0ac65f0ba02020c6661696c6564021062792070686f6e65aa002201c132002302f01301036a00935f72657475726e656410000f7a001a601072656a65633c01f208106465636c696e65640240616e206f70657261746f72206a018264206974206173209a00f2060000042e7379732e696e2d666c696768742e5553440a01000201382d00281d010013007c2eb4c00a3a0004170051b4c00ab0095601ff003a000202a08d0602a0fe0af0ba022a60000a2100003300122817010001000fc20116130ecf000484010fc50157506500000000
local	1	1	121	123	5905569251	2025-03-05 02:01:24.546+00	\\xa70a247dcdac49cf1b3491414126a9d914979d2e046e9e89f579ac802ca2b079	\\x3e14c4a5def119a5880036d3926fdec6b8537d48945e02b619b910bb5277597a	\\x4272aadba292b26b0000048af018000001180a6c6f63616c02f201849dcac0ac651c737465705f636f6e6669726d6564527379732e1300f2172e653938643965323430303039633261306633653539616565356664626461386400067379734d00f5020c73797374656d1061636365707465640001002f024047000df20e0c7061796f75740c636c6f7365640e73616e64626f7816616c69636540ab00c20844453032002a06555344202e00152db000f40202f4854be2e0fd732fd9f50de68cf1f9874200029a00f21808687474700002e001f2f0c2c0ac65f0ba020212737563636565646564021062792070686f6e65b0002201b335002302f41c01101a0901785f6469737075741b01ff1163363830383866343038646265333833333730356161326335333135383663611b010c20043a6501836368616e6e656c2ef200422e555344f00000e800502ee4730c2c26008a73757370656e73651f003f2d2d02460011a0e47300086f70656e0c01e1000f500009022800110228000101002f0240e5000d03b90114101f010fbb0108102ed300131ebb01043000f402024acc00850ff82a1765d9ed2c50c8da51410009ba0117e4ba015f0c6661696cb701081ff6b7010cff113130396630373834643165363535356265343262336633363564346137653365b7012f4f2c90740e6701083f2b5904b701112290748f01110e8f010fb7010812592800110428000101002f0240e5000d0fb70118182cb701ff0a7265736f6c76656402dcaec63c467d8bf81f86cdd9359ea662b701021fe2b70108506500000000
local	1	1	124	124	5905569251	2025-03-05 02:01:27.704+00	\\x3e14c4a5def119a5880036d3926fdec6b8537d48945e02b619b910bb5277597a	\\x9b6928180c313900870a8bcd886ca2f013c258cab972f8d124e411fcbd206146	\\x4272aadba292b26b0000012ff0130000012b0a6c6f63616c02f801b0cecac0ac651a737465705f7265736f6c766564520e00f22f2d38613837326436342d383831362d343239352d623263372d3866616164386338363561300251ed04c5d04c9603d825aae88d247d4d0e73616e64626f786000f5000868747470106163636570746564000100f41b024031303966303738346431653635353562653432623366333635643461376533650c7061796f75741093000458007216616c69636540be00c20844453032002c065553441e3000142d3000f40202dcaec63c467d8bf81f86cdd9359ea6624100079900f0180002e201f2f0c2c0ac65f0ba02020c6661696c6564021862696c6c656420616761696e00000000
local	1	1	125	127	5905569251	2025-03-05 02:01:28.11+00	\\x9b6928180c313900870a8bcd886ca2f013c258cab972f8d124e411fcbd206146	\\x00a10048306542a90e89fe1fcf8ca22687908ef48b3db63f2756bd657fb702b4	\\x4272aadba292b26b000003d2f213000000c90a6c6f63616c02fa01dcd4cac0ac651a6f726465725f637265617465641c0800f2122d77616974696e6702490ffc16e9231600e7b16977e39fd9280e73616e64626f784500f000086874747010616363657074656400010071021474696c6c406400f30a06555344ded70200086f70656e0e0000ecba02e8070200021a5e00022600120e730018643a0020b8303c00220000a30001580042dcb1a6c20b0006010022017a88002302fccd001218cd00a5706179696e6716706179c900ff01e3136412f964f817511c34d9fe07ef18c90000810e70656e64696e6760000fc800061310c8001c04c800120c7600170401010fc7000aff1302403737366130343838653932636130613832333161373636313833313362666637250012720c6368617267656401039e010783000c6e010293000f1b011d1500620131f0ba0220015300000001837e0113fe7e01005600926f75745f73656e741c0c00058001f401eeec1b6ec31c2edd93c4e474cfdf4ff5ab00074902088001720416616c6963652202000c02f609bf0cf4b30a3c2e7379732e696e2d666c696768742e55534422005ec00cc00c2a390051f4b30ab0091e01ff023c000202a08d0602a0fe0af0ba02ea0c064e000b02b702102aea00020100f013024065323431656665323763663461313236353432343535366639366664623233650302316f75746e0004e10008c9009002084445303200c00cd2000f22012015006b0190f0ba02000000000000
local	1	1	128	128	5905569251	2025-03-05 02:01:30.23+00	\\x00a10048306542a90e89fe1fcf8ca22687908ef48b3db63f2756bd657fb702b4	\\x71f4f50a4f863c38db0c3051e1d679c2e0eaeeb79eb2312938ca7a33c5771d73	\\x4272aadba292b26b0000009af11d000000960a6c6f63616c028002ecf5cac0ac65266e6f74696669636174696f6e5f726573656e743c7379732e1800f20f792e65705f35663862396563623234383666326266000e73616e64626f784b00f7000868747470106163636570746564000100d102206b696f736b2e6d61696e4077001f264f0000500002000000
local	1	1	129	129	5905569251	2025-03-05 02:01:30.256+00	\\x71f4f50a4f863c38db0c3051e1d679c2e0eaeeb79eb2312938ca7a33c5771d73	\\x54694f2436d6ccdd526a3ad9713ac8ba0d5b66c26cbaf681ad3cf0e993521ad0	\\x4272aadba292b26b000000a9f11f000000a50a6c6f63616c028202a0f6cac0ac652a6e6f74696669636174696f6e5f64656665727265643c7379732e1a00f20b792e65705f3566386239656362323438366632626600067379734900f7020c73797374656d106163636570746564000100d102206b696f736b2e6d61696e4077001f264d0001f004020210485454502035303002f085cbc0ac6500
local	1	1	130	130	5905569251	2025-03-05 02:01:31.284+00	\\x54694f2436d6ccdd526a3ad9713ac8ba0d5b66c26cbaf681ad3cf0e993521ad0	\\xbd3f60b3f6c1020f15c709fd08b13a6b4c7619d82971d2dd57e1f6d503db7f6d	\\x4272aadba292b26b000000a9f11f000000a50a6c6f63616c028402a886cbc0ac652a6e6f74696669636174696f6e5f64656665727265643c7379732e1a00f20b792e65705f3566386239656362323438366632626600067379734900f7020c73797374656d106163636570746564000100d102206b696f736b2e6d61696e4077001f264d0001f004020210485454502035303002c8a5cbc0ac6500
local	1	1	131	131	5905569251	2025-03-05 02:01:33.309+00	\\xbd3f60b3f6c1020f15c709fd08b13a6b4c7619d82971d2dd57e1f6d503db7f6d	\\x2bb2f1823be3e280b1099421e7b0de7eedc101b2651c1789328422ef0331f038	\\x4272aadba292b26b000000a9f11f000000a50a6c6f63616c028602faa5cbc0ac652a6e6f74696669636174696f6e5f64656665727265643c7379732e1a00f20b792e65705f3566386239656362323438366632626600067379734900f7020c73797374656d106163636570746564000100d102206b696f736b2e6d61696e4077001f264d0001f004020210485454502035303002bae4cbc0ac6500
local	1	1	132	132	5905569251	2025-03-05 02:01:37.358+00	\\x2bb2f1823be3e280b1099421e7b0de7eedc101b2651c1789328422ef0331f038	\\xc0a3619d62fc115f9b1573fc78cae0331ff76cdc97412d0110022f1922d15725	\\x4272aadba292b26b000000a9f11f000000a50a6c6f63616c0288029ce5cbc0ac652a6e6f74696669636174696f6e5f64656665727265643c7379732e1a00f20b792e65705f3566386239656362323438366632626600067379734900f7020c73797374656d106163636570746564000100d102206b696f736b2e6d61696e4077001f264d0001f0040202104854545020353030029ce2ccc0ac6500
local	1	1	133	133	5905569251	2025-03-05 02:01:45.432+00	\\xc0a3619d62fc115f9b1573fc78cae0331ff76cdc97412d0110022f1922d15725	\\x37a5dc6a927494c7a022b19f4b77d9a5047dcaeb8ba1e69824b1a595db294aaf	\\x4272aadba292b26b000000a9f11f000000a50a6c6f63616c028a02b0e3ccc0ac652a6e6f74696669636174696f6e5f64656665727265643c7379732e1a00f20b792e65705f3566386239656362323438366632626600067379734900f7020c73797374656d106163636570746564000100d102206b696f736b2e6d61696e4077001f264d0001f004020210485454502035303002b0ddcec0ac6500
local	1	1	134	134	5905569251	2025-03-05 02:02:01.468+00	\\x37a5dc6a927494c7a022b19f4b77d9a5047dcaeb8ba1e69824b1a595db294aaf	\\xdd87a43de437cb8c125b94cfa8cc58e162c0ed3df1f18c64172a1e0f0c706b35	\\x4272aadba292b26b000000a9f11f000000a50a6c6f63616c028c02f8ddcec0ac652a6e6f74696669636174696f6e5f64656665727265643c7379732e1a00f20b792e65705f3566386239656362323438366632626600067379734900f7020c73797374656d106163636570746564000100d102206b696f736b2e6d61696e4077001f264d0001f004020210485454502035303002f8d1d2c0ac6500
local	1	1	135	135	5905569251	2025-03-05 02:02:33.495+00	\\xdd87a43de437cb8c125b94cfa8cc58e162c0ed3df1f18c64172a1e0f0c706b35	\\x831a5fe89e7dea588d0b206da8e7fabe41fc82df94deca37de7c77812a07c4a1	\\x4272aadba292b26b000000a9f11f000000a50a6c6f63616c028e02aed2d2c0ac652a6e6f74696669636174696f6e5f64656665727265643c7379732e1a00f20b792e65705f3566386239656362323438366632626600067379734900f7020c73797374656d106163636570746564000100d102206b696f736b2e6d61696e4077001f264d0001f004020210485454502035303002aebadac0ac6500
\.


--
-- Data for Name: nodes; Type: TABLE DATA; Schema: ledger; Owner: -
--

COPY ledger.nodes (name, notice, seen_at) FROM stdin;
node-1	{"node":"node-1","lanes":{"local":"127.0.0.1:29462"},"warm":["local-2","sys","local"]}	2025-03-05 02:02:56.323898+00
\.


--
-- Data for Name: schemas; Type: TABLE DATA; Schema: ledger; Owner: -
--

COPY ledger.schemas (fingerprint, schema) FROM stdin;
4788077214150341227	{"type":"record","name":"Event","namespace":"dev.twinbook","doc":"What one command did. It carries the resulting state of all that it touched, so a reader never adds.","fields":[{"name":"set","type":"string","doc":"The Set whose log holds it."},{"name":"generation","type":"long","doc":"Starts at 1, and grows when a restore or a lossy failover reuses seqs."},{"name":"seq","type":"long","doc":"Its place in the Set's log: from 1, without gaps."},{"name":"time","type":{"type":"long","logicalType":"timestamp-millis"},"doc":"When it was decided. It never goes backwards within a Set."},{"name":"type","type":"string","doc":"What happened, such as transferred, order_paid or rejected."},{"name":"command","type":"string","doc":"The id of the command that caused it. The event that finishes a step repeats the id, digest and origin of the command that opened it."},{"name":"digest","type":["null",{"type":"fixed","name":"Digest","size":16}],"doc":"A hash of the command's meaning; null when the id is not remembered, as for a deadline.","default":null},{"name":"origin","type":{"type":"record","name":"Origin","doc":"Who sent a command, and where.","fields":[{"name":"token","type":"string","doc":"The name of the caller's token."},{"name":"city","type":"string","doc":"The city that took the command."},{"name":"via","type":"string","doc":"http, kafka or system."}]},"doc":"Where the command came from."},{"name":"status","type":"string","doc":"The command's answer as of this event: accepted, rejected or pending. A rejection that follows pending has the entries that bring the money back."},{"name":"reason","type":["null","string"],"doc":"Why it was rejected, for programs.","default":null},{"name":"message","type":["null","string"],"doc":"The same, for people.","default":null},{"name":"reference","type":["null","string"],"doc":"The command's reference, or else its order's.","default":null},{"name":"metadata","type":["null",{"type":"map","values":"string"}],"doc":"The command's metadata.","default":null},{"name":"entries","type":{"type":"array","items":{"type":"record","name":"Entry","doc":"One side of a movement of money.","fields":[{"name":"account","type":"string","doc":"The account, as name@set."},{"name":"currency","type":"string","doc":"The account's currency."},{"name":"amount","type":"long","doc":"Minor units: positive for a credit, negative for a debit."},{"name":"balance","type":"long","doc":"The account's balance after this entry."},{"name":"version","type":"long","doc":"The account's version after this entry."}]}},"doc":"The money moved, in order. Each currency sums to zero."},{"name":"accounts","type":{"type":"array","items":{"type":"record","name":"Account","doc":"An account as an event leaves it.","fields":[{"name":"account","type":"string","doc":"Its name, as name@set."},{"name":"currency","type":"string","doc":"An ISO 4217 code, or a configured asset."},{"name":"balance","type":"long","doc":"Credits minus debits, in minor units."},{"name":"held","type":"long","doc":"The part of the balance that open holds reserve."},{"name":"status","type":"string","doc":"open, frozen or closed."},{"name":"version","type":"long","doc":"Starts at 1, and grows with every change."},{"name":"allow_negative","type":"boolean","doc":"Whether it may be overdrawn."},{"name":"limits","type":["null",{"type":"record","name":"Limits","doc":"Caps on money going out.","fields":[{"name":"per_payment","type":["null","long"],"doc":"The most in one command.","default":null},{"name":"per_day","type":["null","long"],"doc":"The most in one day.","default":null}]}],"doc":"Its caps, if any.","default":null},{"name":"spent_day","type":"long","doc":"The last day on which money went out, counted from 1970-01-01 in the configured zone."},{"name":"spent","type":"long","doc":"What went out on that day."},{"name":"open_items","type":"long","doc":"How many unfinished holds, orders and steps involve it."}]}},"doc":"Every account that changed."},{"name":"order","type":["null",{"type":"record","name":"Order","doc":"An order as an event leaves it.","fields":[{"name":"order","type":"string","doc":"Its name, as name@set."},{"name":"state","type":"string","doc":"created, paying, paid, closed, refunded or cancelled."},{"name":"version","type":"long","doc":"Starts at 1, and grows with every change."},{"name":"terms","type":{"type":"record","name":"OrderTerms","doc":"What was agreed when the order was created.","fields":[{"name":"payee","type":"string","doc":"The account that is paid."},{"name":"amount","type":"long","doc":"The price, in minor units."},{"name":"currency","type":"string","doc":"Its currency."},{"name":"fee","type":"long","doc":"The part of the amount that the platform keeps."},{"name":"confirm_within_millis","type":["null","long"],"doc":"How long it stays in escrow once paid; null when paying closes it.","default":null},{"name":"created_at","type":{"type":"long","logicalType":"timestamp-millis"},"doc":"When it was created."},{"name":"reference","type":["null","string"],"doc":"The creator's reference.","default":null},{"name":"metadata","type":["null",{"type":"map","values":"string"}],"doc":"The creator's notes.","default":null}]},"doc":"What never changes."},{"name":"payer","type":["null","string"],"doc":"The account that pays or paid it, once known.","default":null},{"name":"refunded","type":"long","doc":"What has been given back so far."},{"name":"deadline","type":["null",{"type":"long","logicalType":"timestamp-millis"}],"doc":"When it is cancelled (if created) or confirmed (if paid) by itself. It waits while a step is open.","default":null},{"name":"channel","type":["null","string"],"doc":"The bank channel that paid it.","default":null},{"name":"charge","type":["null","string"],"doc":"The id of the step by which that channel paid it.","default":null},{"name":"charged_back","type":"long","doc":"What the bank has taken back so far.","default":0},{"name":"refunding","type":"long","doc":"A refund that is on its way, and not yet part of refunded.","default":0},{"name":"step","type":["null","string"],"doc":"The id of the payment or refund that it waits for.","default":null}]}],"doc":"The order that changed.","default":null},{"name":"hold","type":["null",{"type":"record","name":"Hold","doc":"A hold as an event leaves it.","fields":[{"name":"hold","type":"string","doc":"Its name, as name@set."},{"name":"state","type":"string","doc":"held, captured, released or expired."},{"name":"from","type":"string","doc":"The account whose money is reserved."},{"name":"to","type":"string","doc":"The account that a capture pays."},{"name":"amount","type":"long","doc":"What was reserved, in minor units."},{"name":"currency","type":"string","doc":"Its currency."},{"name":"spent_day","type":"long","doc":"The day whose limit it counts towards."},{"name":"deadline","type":["null",{"type":"long","logicalType":"timestamp-millis"}],"doc":"When it is released by itself.","default":null}]}],"doc":"The hold that changed.","default":null},{"name":"reverses","type":["null","string"],"doc":"The id of the transfer that this event undoes.","default":null},{"name":"setting","type":["null",{"type":"record","name":"Setting","doc":"A value that the whole deployment shares. Only the control Set has these, and its events never reach Kafka.","fields":[{"name":"key","type":"string","doc":"Its name."},{"name":"value","type":["null","string"],"doc":"Its text; null once removed.","default":null},{"name":"version","type":"long","doc":"Starts at 1, and grows with every change."}]}],"doc":"The setting that changed.","default":null},{"name":"steps","type":{"type":"array","items":{"type":"record","name":"Step","doc":"Something that waits on another Set or on a bank, as an event leaves it.","fields":[{"name":"id","type":"string","doc":"32 hexadecimal digits, made from the Set, the command id and the kind. Banks know it by this."},{"name":"kind","type":"string","doc":"With a Set: transfer, collect or refund. With a bank: charge, bank_refund or payout."},{"name":"state","type":"string","doc":"open, settled, closed, disputed or resolved."},{"name":"peer","type":"string","doc":"The other Set, or the channel."},{"name":"account","type":"string","doc":"The account of this Set that pays, or the payee of the order."},{"name":"counterparty","type":["null","string"],"doc":"The account in the other Set, a payout's destination, or the charge that a bank refunds.","default":null},{"name":"order","type":["null","string"],"doc":"The order that waits for it.","default":null},{"name":"amount","type":"long","doc":"Minor units, above zero."},{"name":"currency","type":"string","doc":"Its currency."},{"name":"opening","type":{"type":"record","name":"Opening","doc":"The command that opened a step, and its event.","fields":[{"name":"command","type":"string","doc":"The command's id."},{"name":"digest","type":["null","Digest"],"doc":"A hash of its meaning.","default":null},{"name":"origin","type":"Origin","doc":"Where it came from."},{"name":"reference","type":["null","string"],"doc":"Its reference, or else its order's.","default":null},{"name":"generation","type":"long","doc":"The event's generation."},{"name":"seq","type":"long","doc":"The event's seq."},{"name":"time","type":{"type":"long","logicalType":"timestamp-millis"},"doc":"The event's time."},{"name":"day","type":"long","doc":"The day whose limit the amount counts towards."}]},"doc":"What never changes."},{"name":"outcome","type":["null","string"],"doc":"succeeded or failed, as it was booked; null until known.","default":null},{"name":"note","type":["null","string"],"doc":"The operator's reason for settling or resolving it.","default":null}]}},"doc":"Every step that opened, changed or closed.","default":[]},{"name":"cause","type":["null",{"type":"record","name":"Cause","doc":"An event of another Set.","fields":[{"name":"set","type":"string","doc":"Its Set."},{"name":"generation","type":"long","doc":"Its generation."},{"name":"seq","type":"long","doc":"Its seq."},{"name":"command","type":"string","doc":"The id of the client's command that opened the step."}]}],"doc":"What led to this event, if another Set did. A cut across Sets that lacks the cause leaves this event out too.","default":null},{"name":"notifying","type":["null",{"type":"record","name":"Notifying","doc":"A change to a payee's endpoints, or to one of its notifications. It never holds a URL or a secret.","fields":[{"name":"payee","type":"string","doc":"The account whose merchant is notified."},{"name":"endpoint","type":"string","doc":"The endpoint's id."},{"name":"types","type":{"type":"array","items":"string"},"doc":"For an endpoint that is added, the types of event that it is told of."},{"name":"number","type":"long","doc":"The notification's number at its endpoint, from 1; 0 for a change of endpoints."},{"name":"result","type":["null","string"],"doc":"What came of a try.","default":null},{"name":"next_try","type":["null",{"type":"long","logicalType":"timestamp-millis"}],"doc":"When it is tried again.","default":null}]}],"doc":"What changed about merchant notifications.","default":null},{"name":"document","type":["null",{"type":"record","name":"Document","doc":"One version of a document.","fields":[{"name":"document","type":"string","doc":"Its name, as name@set."},{"name":"version","type":"long","doc":"Starts at 1, and grows by one each time it is stored."},{"name":"content_type","type":"string","doc":"The media type that it is served with."},{"name":"size","type":"long","doc":"The bytes of its content, in UTF-8."},{"name":"sha256","type":"string","doc":"The hash of those bytes, in hexadecimal."},{"name":"seq","type":"long","doc":"The seq of the event that stored it."},{"name":"time","type":{"type":"long","logicalType":"timestamp-millis"},"doc":"That event's time."},{"name":"content","type":["null","string"],"doc":"The text. In Kafka it is null when the size is over 65536; read it over HTTP or from SQL.","default":null}]}],"doc":"The document that was stored.","default":null}]}
\.


--
-- Data for Name: set_aside; Type: TABLE DATA; Schema: ledger; Owner: -
--

COPY ledger.set_aside (set_name, format, generation, first_seq, last_seq, epoch, "time", previous_hash, hash, payload) FROM stdin;
\.


--
-- Data for Name: staged; Type: TABLE DATA; Schema: ledger; Owner: -
--

COPY ledger.staged (set_name, format, generation, first_seq, last_seq, epoch, "time", previous_hash, hash, payload) FROM stdin;
\.


--
-- Data for Name: alerts; Type: TABLE DATA; Schema: risk; Owner: -
--

COPY risk.alerts (number, id, "time", rule, kind, account, currency, money_in, money_out, freezing, seqs) FROM stdin;
1	4e7d56ddcc81d27c1fda64e8	2025-03-03 02:00:41.796+00	crowd	many_payers	shop@local	USD	100	0	none	{20}
\.


--
-- Data for Name: flyway_schema_history; Type: TABLE DATA; Schema: risk; Owner: -
--

COPY risk.flyway_schema_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) FROM stdin;
0	\N	<< Flyway Schema Creation >>	SCHEMA	"risk"	\N	twinbook	2025-03-03 02:00:15.443989	0	t
1	1	alerts	SQL	V1__alerts.sql	1963748726	twinbook	2025-03-03 02:00:15.520323	60	t
\.


--
-- Name: findings_id_seq; Type: SEQUENCE SET; Schema: audit; Owner: -
--

SELECT pg_catalog.setval('audit.findings_id_seq', 1, false);


--
-- Name: decisions_id_seq; Type: SEQUENCE SET; Schema: health; Owner: -
--

SELECT pg_catalog.setval('health.decisions_id_seq', 2, true);


--
-- Name: owed_replies_number_seq; Type: SEQUENCE SET; Schema: intake; Owner: -
--

SELECT pg_catalog.setval('intake.owed_replies_number_seq', 1, false);


--
-- Name: alerts_number_seq; Type: SEQUENCE SET; Schema: risk; Owner: -
--

SELECT pg_catalog.setval('risk.alerts_number_seq', 1, true);


--
-- Name: findings findings_pkey; Type: CONSTRAINT; Schema: audit; Owner: -
--

ALTER TABLE ONLY audit.findings
    ADD CONSTRAINT findings_pkey PRIMARY KEY (id);


--
-- Name: flyway_schema_history flyway_schema_history_pk; Type: CONSTRAINT; Schema: audit; Owner: -
--

ALTER TABLE ONLY audit.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);


--
-- Name: accounts accounts_pkey; Type: CONSTRAINT; Schema: books; Owner: -
--

ALTER TABLE ONLY books.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (account);


--
-- Name: flyway_schema_history flyway_schema_history_pk; Type: CONSTRAINT; Schema: books; Owner: -
--

ALTER TABLE ONLY books.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);


--
-- Name: holds holds_pkey; Type: CONSTRAINT; Schema: books; Owner: -
--

ALTER TABLE ONLY books.holds
    ADD CONSTRAINT holds_pkey PRIMARY KEY (hold);


--
-- Name: order_events order_events_pkey; Type: CONSTRAINT; Schema: books; Owner: -
--

ALTER TABLE ONLY books.order_events
    ADD CONSTRAINT order_events_pkey PRIMARY KEY (order_name, seq);


--
-- Name: orders orders_pkey; Type: CONSTRAINT; Schema: books; Owner: -
--

ALTER TABLE ONLY books.orders
    ADD CONSTRAINT orders_pkey PRIMARY KEY (order_name);


--
-- Name: positions positions_pkey; Type: CONSTRAINT; Schema: books; Owner: -
--

ALTER TABLE ONLY books.positions
    ADD CONSTRAINT positions_pkey PRIMARY KEY (set_name);


--
-- Name: relay_heartbeat relay_heartbeat_pkey; Type: CONSTRAINT; Schema: books; Owner: -
--

ALTER TABLE ONLY books.relay_heartbeat
    ADD CONSTRAINT relay_heartbeat_pkey PRIMARY KEY (id);


--
-- Name: decisions decisions_pkey; Type: CONSTRAINT; Schema: health; Owner: -
--

ALTER TABLE ONLY health.decisions
    ADD CONSTRAINT decisions_pkey PRIMARY KEY (id);


--
-- Name: flyway_schema_history flyway_schema_history_pk; Type: CONSTRAINT; Schema: health; Owner: -
--

ALTER TABLE ONLY health.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);


--
-- Name: notices notices_pkey; Type: CONSTRAINT; Schema: health; Owner: -
--

ALTER TABLE ONLY health.notices
    ADD CONSTRAINT notices_pkey PRIMARY KEY (node);


--
-- Name: rulings rulings_pkey; Type: CONSTRAINT; Schema: health; Owner: -
--

ALTER TABLE ONLY health.rulings
    ADD CONSTRAINT rulings_pkey PRIMARY KEY (version);


--
-- Name: flyway_schema_history flyway_schema_history_pk; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);


--
-- Name: owed_replies owed_replies_pkey; Type: CONSTRAINT; Schema: intake; Owner: -
--

ALTER TABLE ONLY intake.owed_replies
    ADD CONSTRAINT owed_replies_pkey PRIMARY KEY (number);


--
-- Name: flyway_schema_history flyway_schema_history_pk; Type: CONSTRAINT; Schema: ledger; Owner: -
--

ALTER TABLE ONLY ledger.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);


--
-- Name: heads heads_pkey; Type: CONSTRAINT; Schema: ledger; Owner: -
--

ALTER TABLE ONLY ledger.heads
    ADD CONSTRAINT heads_pkey PRIMARY KEY (set_name);


--
-- Name: leases leases_pkey; Type: CONSTRAINT; Schema: ledger; Owner: -
--

ALTER TABLE ONLY ledger.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (job);


--
-- Name: log log_pkey; Type: CONSTRAINT; Schema: ledger; Owner: -
--

ALTER TABLE ONLY ledger.log
    ADD CONSTRAINT log_pkey PRIMARY KEY (set_name, last_seq);


--
-- Name: nodes nodes_pkey; Type: CONSTRAINT; Schema: ledger; Owner: -
--

ALTER TABLE ONLY ledger.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (name);


--
-- Name: schemas schemas_pkey; Type: CONSTRAINT; Schema: ledger; Owner: -
--

ALTER TABLE ONLY ledger.schemas
    ADD CONSTRAINT schemas_pkey PRIMARY KEY (fingerprint);


--
-- Name: set_aside set_aside_pkey; Type: CONSTRAINT; Schema: ledger; Owner: -
--

ALTER TABLE ONLY ledger.set_aside
    ADD CONSTRAINT set_aside_pkey PRIMARY KEY (set_name, generation, last_seq, hash);


--
-- Name: staged staged_pkey; Type: CONSTRAINT; Schema: ledger; Owner: -
--

ALTER TABLE ONLY ledger.staged
    ADD CONSTRAINT staged_pkey PRIMARY KEY (set_name);


--
-- Name: alerts alerts_id_key; Type: CONSTRAINT; Schema: risk; Owner: -
--

ALTER TABLE ONLY risk.alerts
    ADD CONSTRAINT alerts_id_key UNIQUE (id);


--
-- Name: alerts alerts_pkey; Type: CONSTRAINT; Schema: risk; Owner: -
--

ALTER TABLE ONLY risk.alerts
    ADD CONSTRAINT alerts_pkey PRIMARY KEY (number);


--
-- Name: flyway_schema_history flyway_schema_history_pk; Type: CONSTRAINT; Schema: risk; Owner: -
--

ALTER TABLE ONLY risk.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);


--
-- Name: flyway_schema_history_s_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX flyway_schema_history_s_idx ON audit.flyway_schema_history USING btree (success);


--
-- Name: unmended; Type: INDEX; Schema: audit; Owner: -
--

CREATE UNIQUE INDEX unmended ON audit.findings USING btree (copy, set_name, kind, md5(subject)) WHERE (NOT mended);


--
-- Name: document_versions_by_name; Type: INDEX; Schema: books; Owner: -
--

CREATE INDEX document_versions_by_name ON books.document_versions USING btree (document, version);


--
-- Name: entries_at_bank; Type: INDEX; Schema: books; Owner: -
--

CREATE INDEX entries_at_bank ON books.entries USING btree (account, "time") WHERE (type = ANY (ARRAY['order_charged_back'::text, 'payout_sent'::text, 'payout_returned'::text]));


--
-- Name: entries_by_account; Type: INDEX; Schema: books; Owner: -
--

CREATE INDEX entries_by_account ON books.entries USING btree (account, "time", version) WITH (deduplicate_items=off);


--
-- Name: flyway_schema_history_s_idx; Type: INDEX; Schema: books; Owner: -
--

CREATE INDEX flyway_schema_history_s_idx ON books.flyway_schema_history USING btree (success);


--
-- Name: order_events_by_time; Type: INDEX; Schema: books; Owner: -
--

CREATE INDEX order_events_by_time ON books.order_events USING brin ("time") WITH (autosummarize='on');


--
-- Name: orders_by_payee; Type: INDEX; Schema: books; Owner: -
--

CREATE INDEX orders_by_payee ON books.orders USING btree (payee);


--
-- Name: flyway_schema_history_s_idx; Type: INDEX; Schema: health; Owner: -
--

CREATE INDEX flyway_schema_history_s_idx ON health.flyway_schema_history USING btree (success);


--
-- Name: flyway_schema_history_s_idx; Type: INDEX; Schema: intake; Owner: -
--

CREATE INDEX flyway_schema_history_s_idx ON intake.flyway_schema_history USING btree (success);


--
-- Name: owed_replies_look_at_idx; Type: INDEX; Schema: intake; Owner: -
--

CREATE INDEX owed_replies_look_at_idx ON intake.owed_replies USING btree (look_at);


--
-- Name: flyway_schema_history_s_idx; Type: INDEX; Schema: ledger; Owner: -
--

CREATE INDEX flyway_schema_history_s_idx ON ledger.flyway_schema_history USING btree (success);


--
-- Name: alerts_account_rule_time_idx; Type: INDEX; Schema: risk; Owner: -
--

CREATE INDEX alerts_account_rule_time_idx ON risk.alerts USING btree (account, rule, "time");


--
-- Name: alerts_number_idx; Type: INDEX; Schema: risk; Owner: -
--

CREATE INDEX alerts_number_idx ON risk.alerts USING btree (number) WHERE (freezing = 'pending'::text);


--
-- Name: flyway_schema_history_s_idx; Type: INDEX; Schema: risk; Owner: -
--

CREATE INDEX flyway_schema_history_s_idx ON risk.flyway_schema_history USING btree (success);


--
-- Name: twinbook_log; Type: PUBLICATION; Schema: -; Owner: -
--

CREATE PUBLICATION twinbook_log WITH (publish = 'insert, update');


--
-- Name: twinbook_log relay_heartbeat; Type: PUBLICATION TABLE; Schema: books; Owner: -
--

ALTER PUBLICATION twinbook_log ADD TABLE ONLY books.relay_heartbeat;


--
-- Name: twinbook_log log; Type: PUBLICATION TABLE; Schema: ledger; Owner: -
--

ALTER PUBLICATION twinbook_log ADD TABLE ONLY ledger.log;


--
-- PostgreSQL database dump complete
--


