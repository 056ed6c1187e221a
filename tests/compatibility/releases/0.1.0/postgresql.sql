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

CREATE EXTENSION IF NOT EXISTS pg_trgm WITH SCHEMA public;


SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);


CREATE TABLE public.api_keys (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    kind text DEFAULT 'key'::text NOT NULL,
    name text,
    hint text DEFAULT ''::text NOT NULL,
    digest text NOT NULL,
    scopes json NOT NULL,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone
);


CREATE TABLE public.artifact_versions (
    id uuid NOT NULL,
    conversation_id uuid NOT NULL,
    artifact_id uuid NOT NULL,
    number integer NOT NULL,
    run_id uuid NOT NULL,
    name text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    content json NOT NULL
);


CREATE TABLE public.attachments (
    id uuid NOT NULL,
    conversation_id uuid,
    owner_key text NOT NULL,
    name text NOT NULL,
    media_type text NOT NULL,
    size integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    content bytea NOT NULL
);


CREATE TABLE public.audit_log (
    id uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    actor_id uuid NOT NULL,
    action text NOT NULL,
    subject text
);


CREATE TABLE public.branches (
    id uuid NOT NULL,
    conversation_id uuid NOT NULL,
    parent_id uuid,
    fork_sequence integer,
    name text,
    created_at timestamp with time zone NOT NULL
);


CREATE TABLE public.conversations (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    owner_key text NOT NULL,
    widget_id text,
    visitor json,
    thread_id text,
    title text,
    archived boolean DEFAULT false NOT NULL,
    handoff text,
    handoff_at timestamp with time zone,
    handoff_reason text,
    operator_id uuid,
    last_sequence integer DEFAULT 0 NOT NULL,
    revision integer DEFAULT 0 NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL
);


CREATE TABLE public.daily_usage (
    day date NOT NULL,
    agent_id text NOT NULL,
    widget_id text NOT NULL,
    runs bigint NOT NULL,
    failed_runs bigint NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    cost double precision NOT NULL,
    first_texts bigint NOT NULL,
    first_text_seconds double precision NOT NULL
);


CREATE TABLE public.decisions (
    id uuid NOT NULL,
    run_id uuid NOT NULL,
    conversation_id uuid NOT NULL,
    kind text NOT NULL,
    call_id text NOT NULL,
    tool text NOT NULL,
    arguments text NOT NULL,
    approver text NOT NULL,
    answer text,
    answered_by uuid,
    linked_run_id uuid,
    client_result json,
    created_at timestamp with time zone NOT NULL,
    answered_at timestamp with time zone
);


CREATE TABLE public.definitions (
    kind text NOT NULL,
    id text NOT NULL,
    body json NOT NULL,
    sealed_secret text
);


CREATE TABLE public.definitions_revision (
    id integer NOT NULL,
    number integer DEFAULT 0 NOT NULL
);


CREATE TABLE public.grants (
    conversation_id uuid NOT NULL,
    user_id uuid NOT NULL,
    level integer NOT NULL
);


CREATE TABLE public.invitations (
    id uuid NOT NULL,
    digest text NOT NULL,
    email text NOT NULL,
    role text NOT NULL,
    inviter_id uuid,
    for_first_admin boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL
);


CREATE TABLE public.messages (
    id uuid NOT NULL,
    conversation_id uuid NOT NULL,
    branch_id uuid,
    sequence integer NOT NULL,
    turn integer NOT NULL,
    role text NOT NULL,
    status text NOT NULL,
    text text NOT NULL,
    error text,
    attachments json,
    author_id uuid NOT NULL,
    agent_id text,
    parent_id uuid,
    run_id uuid,
    client_id text,
    rating text,
    rating_comment text,
    idempotency_key text,
    created_at timestamp with time zone NOT NULL,
    folded_text text GENERATED ALWAYS AS (
CASE
    WHEN (status <> 'IN_PROGRESS'::text) THEN replace(lower(text), 'ς'::text, 'σ'::text)
    ELSE NULL::text
END) STORED
);


CREATE TABLE public.run_marks (
    run_id uuid NOT NULL,
    number integer NOT NULL,
    mark json NOT NULL
);


CREATE TABLE public.run_steps (
    run_id uuid NOT NULL,
    number integer NOT NULL,
    attempt integer DEFAULT 0 NOT NULL,
    child text,
    kind text NOT NULL,
    entry json NOT NULL,
    detail json
);


CREATE TABLE public.runs (
    id uuid NOT NULL,
    conversation_id uuid NOT NULL,
    "position" integer NOT NULL,
    message_id uuid NOT NULL,
    reply_id uuid NOT NULL,
    branch_id uuid,
    previous_run_id uuid,
    agent_id text NOT NULL,
    agent_name text NOT NULL,
    owner_key text NOT NULL,
    executor_id uuid NOT NULL,
    widget_id text,
    session_id text,
    detail_id uuid NOT NULL,
    status text NOT NULL,
    error text,
    error_code text,
    cancel_requested boolean DEFAULT false NOT NULL,
    lease_expires_at timestamp with time zone,
    attempt integer DEFAULT 0 NOT NULL,
    crashes integer DEFAULT 0 NOT NULL,
    resets integer DEFAULT 0 NOT NULL,
    mark_count integer DEFAULT 0 NOT NULL,
    step_count integer DEFAULT 0 NOT NULL,
    settled_chars integer DEFAULT 0 NOT NULL,
    summary text,
    usage json,
    artifact_version_id uuid,
    created_at timestamp with time zone NOT NULL,
    started_at timestamp with time zone,
    first_text_at timestamp with time zone,
    ended_at timestamp with time zone,
    recipe json,
    request json NOT NULL,
    headers text,
    state json,
    superseded_text text,
    CONSTRAINT ck_runs_one_ending CHECK (((ended_at IS NULL) = (status = ANY (ARRAY['QUEUED'::text, 'RUNNING'::text]))))
);


CREATE TABLE public.spending (
    day date NOT NULL,
    account text NOT NULL,
    tokens bigint NOT NULL,
    cost double precision NOT NULL
);


CREATE TABLE public.users (
    id uuid NOT NULL,
    email text,
    name text,
    role text NOT NULL,
    disabled boolean DEFAULT false NOT NULL,
    password_hash text,
    issuer text,
    external_id text,
    external_email text,
    created_at timestamp with time zone NOT NULL
);


CREATE TABLE public.webhooks (
    id uuid NOT NULL,
    conversation_id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    first_tried_at timestamp with time zone,
    due_at timestamp with time zone
);


INSERT INTO public.alembic_version (version_num) VALUES ('0001');


INSERT INTO public.api_keys (id, user_id, kind, name, hint, digest, scopes, created_at, expires_at) VALUES ('cf49b4ce-b528-49da-8060-386476566425', 'c23dc12a-d7a0-481a-9092-c440bd6b2370', 'key', NULL, 'rk_…KNUU', '87b3fa4702d88e6ff8bfc742aba80c89a0eeb3eb1b8933e5d3316526c753d7fa', '["admin","agent:execute","conversation:manage","conversation:read","conversation:write"]', '2026-12-25 15:47:43.098315+00', NULL);
INSERT INTO public.api_keys (id, user_id, kind, name, hint, digest, scopes, created_at, expires_at) VALUES ('3c81d1c3-9c5e-4bdd-bdf5-3d7e56019064', '73430ea0-c3af-43d3-9162-4254ef5481c5', 'key', NULL, 'rk_…Oizk', '58c6227d4612749415fdde4059701874368196b0fe4864205b99cb0c031510dc', '["agent:execute","conversation:manage","conversation:read","conversation:write"]', '2026-12-25 15:47:43.124923+00', NULL);
INSERT INTO public.api_keys (id, user_id, kind, name, hint, digest, scopes, created_at, expires_at) VALUES ('40fe001b-6602-46df-88b9-38ef49542d45', 'b9a694be-8a2d-4a2d-8131-f8b6428cffe9', 'session', NULL, 'rk_…bZng', '303dfddd82fcd924f236fb875cd401ee5aef78b8f7a5eb539ee87890b50e3eeb', '[]', '2026-12-25 15:47:43.171615+00', '2027-01-01 15:47:43.171546+00');


INSERT INTO public.artifact_versions (id, conversation_id, artifact_id, number, run_id, name, created_at, content) VALUES ('df95ba65-a78f-4953-8f9e-b2e809fe06f2', '74f6eae9-458f-4bb1-9a3e-54f6bb0e9e30', 'f408aac3-371a-4dfd-893f-317ce76b1b53', 1, '7068d46c-0007-4901-9e8d-3636064afc7a', 'Report', '2026-12-25 15:47:44.028379+00', '{"title":"Report"}');


INSERT INTO public.attachments (id, conversation_id, owner_key, name, media_type, size, created_at, content) VALUES ('7edc14bd-6c3d-45f5-822d-9e3640a8ad5c', '1f6aa967-81ae-42c7-ae61-a96c0fa23937', '73430ea0-c3af-43d3-9162-4254ef5481c5', 'notes.txt', 'text/plain', 7, '2026-12-25 15:47:43.375348+00', '\x4772c3bcc39f65');


INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('60b69fbf-6c96-49b3-b2cb-b05ca5f23d10', '2026-12-25 15:47:43.15239+00', 'c23dc12a-d7a0-481a-9092-c440bd6b2370', 'invitation.create', '09ef866c-9d5a-42e7-bed8-322213bc4eb2');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('25d8d3c3-5003-4a32-8a89-d9f9296f0658', '2026-12-25 15:47:43.169563+00', 'b9a694be-8a2d-4a2d-8131-f8b6428cffe9', 'invitation.accept', '09ef866c-9d5a-42e7-bed8-322213bc4eb2');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('4673dc06-d143-4911-85e0-041c088d83a0', '2026-12-25 15:47:43.267462+00', 'b9a694be-8a2d-4a2d-8131-f8b6428cffe9', 'user.change_password', 'b9a694be-8a2d-4a2d-8131-f8b6428cffe9');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('17ff7d30-40c1-4f9f-997b-1345f9160593', '2026-12-25 15:47:43.282282+00', 'c23dc12a-d7a0-481a-9092-c440bd6b2370', 'invitation.create', 'f85d9544-f545-4ded-bdf1-f2eac69c9945');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('d3bb645f-f68f-4937-b52a-439fd95f5c95', '2026-12-25 15:47:43.304905+00', 'c23dc12a-d7a0-481a-9092-c440bd6b2370', 'model.save', 'stored');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('85cda28b-1fe4-49b9-bad3-02064c8d699d', '2026-12-25 15:47:43.32507+00', 'c23dc12a-d7a0-481a-9092-c440bd6b2370', 'agent.save', 'stored');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('e953b808-791e-4f88-bcdc-bf106c6f0398', '2026-12-25 15:47:43.343183+00', 'c23dc12a-d7a0-481a-9092-c440bd6b2370', 'widget.save', 'stored');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('d103aa5b-bcc3-41d7-9c62-bdc8b77da564', '2026-12-25 15:47:43.361963+00', 'c23dc12a-d7a0-481a-9092-c440bd6b2370', 'widget.set_secret', 'stored');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('db35b468-fc51-428d-9216-360972b753c6', '2026-12-25 15:47:44.329675+00', 'c23dc12a-d7a0-481a-9092-c440bd6b2370', 'conversation.take_over', '366fd058-dd9e-4ce6-b510-16b3326a2519');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('f41fc21f-ae14-541e-93bf-1e670283befc', '2026-12-25 15:47:44.334187+00', 'c23dc12a-d7a0-481a-9092-c440bd6b2370', 'conversation.read', '366fd058-dd9e-4ce6-b510-16b3326a2519');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('d7123b71-fa34-4394-99c3-e955e220f3d5', '2026-12-25 15:47:44.367902+00', 'c23dc12a-d7a0-481a-9092-c440bd6b2370', 'conversation.write', '366fd058-dd9e-4ce6-b510-16b3326a2519');


INSERT INTO public.branches (id, conversation_id, parent_id, fork_sequence, name, created_at) VALUES ('a99bb4d4-4e14-4b32-a08e-8d5ba8764570', '1f6aa967-81ae-42c7-ae61-a96c0fa23937', NULL, 3, NULL, '2026-12-25 15:47:43.911534+00');


INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('1f6aa967-81ae-42c7-ae61-a96c0fa23937', '73430ea0-c3af-43d3-9162-4254ef5481c5', '73430ea0-c3af-43d3-9162-4254ef5481c5', NULL, NULL, NULL, 'Order 7', false, NULL, NULL, NULL, NULL, 5, 9, '2026-12-25 15:47:43.400427+00', '2026-12-25 15:47:43.985567+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('74f6eae9-458f-4bb1-9a3e-54f6bb0e9e30', '73430ea0-c3af-43d3-9162-4254ef5481c5', '73430ea0-c3af-43d3-9162-4254ef5481c5', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 2, 2, '2026-12-25 15:47:44.001754+00', '2026-12-25 15:47:44.02525+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('e464a72b-12df-4bc8-9ac0-ac805a50a61b', '73430ea0-c3af-43d3-9162-4254ef5481c5', '73430ea0-c3af-43d3-9162-4254ef5481c5', NULL, NULL, 't', NULL, false, NULL, NULL, NULL, NULL, 2, 2, '2026-12-25 15:47:44.201238+00', '2026-12-25 15:47:44.225325+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('366fd058-dd9e-4ce6-b510-16b3326a2519', '00000000-0000-4000-8000-000000000001', '00000000-0000-4000-8000-000000000001|e6678711-929c-4820-b181-ddc63aa3ea8d', 'site', NULL, NULL, NULL, false, 'TAKEN_OVER', '2026-12-25 15:47:44.323558+00', 'A broken teapot', 'c23dc12a-d7a0-481a-9092-c440bd6b2370', 3, 5, '2026-12-25 15:47:44.245817+00', '2026-12-25 15:47:44.357677+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('03cb895c-12e9-4faf-a116-2b60ad3ef2ed', '00000000-0000-4000-8000-000000000001', '00000000-0000-4000-8000-000000000001|9c659e08-8604-441c-ad85-b0989136537d', 'site', NULL, NULL, NULL, false, 'WAITING', '2026-12-25 15:47:44.433015+00', 'A broken teapot', NULL, 2, 3, '2026-12-25 15:47:44.381309+00', '2026-12-25 15:47:44.433015+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('668dfc1d-a995-41a7-9e37-ab52f79c8fc5', '73430ea0-c3af-43d3-9162-4254ef5481c5', '73430ea0-c3af-43d3-9162-4254ef5481c5', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 2, 2, '2026-12-25 15:47:44.446961+00', '2026-12-25 15:47:44.475211+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('5955e733-8aca-4d1e-8cff-0b66e1ea2af3', '73430ea0-c3af-43d3-9162-4254ef5481c5', '73430ea0-c3af-43d3-9162-4254ef5481c5', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 2, 1, '2026-12-25 15:47:46.277913+00', '2026-12-25 15:47:46.27796+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('d7201e59-3b48-464d-aab5-014257954cb5', '73430ea0-c3af-43d3-9162-4254ef5481c5', '73430ea0-c3af-43d3-9162-4254ef5481c5', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 2, 1, '2026-12-25 15:47:46.514343+00', '2026-12-25 15:47:46.514388+00');


INSERT INTO public.daily_usage (day, agent_id, widget_id, runs, failed_runs, input_tokens, output_tokens, cost, first_texts, first_text_seconds) VALUES ('2026-12-25', 'support', '', 6, 1, 60, 30, 0.00012000000000000002, 4, 0.40801899999999997);
INSERT INTO public.daily_usage (day, agent_id, widget_id, runs, failed_runs, input_tokens, output_tokens, cost, first_texts, first_text_seconds) VALUES ('2026-12-25', 'support', 'site', 2, 0, 20, 10, 4e-05, 2, 0.052019);


INSERT INTO public.decisions (id, run_id, conversation_id, kind, call_id, tool, arguments, approver, answer, answered_by, linked_run_id, client_result, created_at, answered_at) VALUES ('cda68d32-0976-488e-8f73-768ad231eb57', '1e275b5d-431f-44ba-bf77-c0d6735debe9', '668dfc1d-a995-41a7-9e37-ab52f79c8fc5', 'approval', 'UuM8Mrq0j', 'refund', '{"order": "7"}', 'owner', NULL, NULL, NULL, NULL, '2026-12-25 15:47:44.483289+00', NULL);


INSERT INTO public.definitions (kind, id, body, sealed_secret) VALUES ('model', 'stored', '{"provider":"openai","name":"stored-model","base_url":"http://model.invalid/v1","enabled":true}', 'gAAAAABrLpAfpaJwA5IZf82FdasfNVprULSgyODeVbvI116I4iNdn_d6HDlCRWPdYFE-VjSkse5Ip3Ty56UqgXbKbiSk6w4r-aEB0iDykhC_rFDCfkyEFCc=');
INSERT INTO public.definitions (kind, id, body, sealed_secret) VALUES ('agent', 'stored', '{"model":"stored","name":"Stored"}', NULL);
INSERT INTO public.definitions (kind, id, body, sealed_secret) VALUES ('widget', 'stored', '{"key":"pk_1198e3f88ff4c67868474930","agent":"stored","allowed_origins":["https://shop.example"],"title":"Help"}', 'gAAAAABrLpAflobQ1YENbLkNRA1h0HP9cw_F4HqGpWPhM84hg5pn3MItMa2VcND9gioCQQJ4ppwmXH0U4dMa67PrxPv9N2OdjlOrwFAO2I0SB7nNJR-zhCNSBbTUPlTNsGnNEBu96PHK');


INSERT INTO public.definitions_revision (id, number) VALUES (1, 4);


INSERT INTO public.grants (conversation_id, user_id, level) VALUES ('1f6aa967-81ae-42c7-ae61-a96c0fa23937', 'c23dc12a-d7a0-481a-9092-c440bd6b2370', 1);


INSERT INTO public.invitations (id, digest, email, role, inviter_id, for_first_admin, created_at, expires_at) VALUES ('71d34a6a-6b0f-4b5b-b6b7-8bf999fad3ec', 'bc6df043aa6eb8d92ca1c7edf8a7376fc1d17471ee0785ffc6656b55a897f4c8', 'admin@localhost', 'admin', NULL, true, '2026-12-25 15:47:41.400979+00', '2999-01-01 00:00:00+00');
INSERT INTO public.invitations (id, digest, email, role, inviter_id, for_first_admin, created_at, expires_at) VALUES ('f85d9544-f545-4ded-bdf1-f2eac69c9945', 'abf49b8d610f664cd19d8eb386a9128e95d6fb669133979a26531557fb67b543', 'new@example.com', 'operator', 'c23dc12a-d7a0-481a-9092-c440bd6b2370', false, '2026-12-25 15:47:43.280334+00', '2999-01-01 00:00:00+00');


INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('ba40df08-1812-41b8-9ad7-3d29422d1b05', '1f6aa967-81ae-42c7-ae61-a96c0fa23937', NULL, 1, 1, 'USER', 'COMPLETE', 'Où est l''ordre 7?', NULL, '[{"id":"7edc14bd-6c3d-45f5-822d-9e3640a8ad5c","name":"notes.txt","media_type":"text/plain","size":7}]', '73430ea0-c3af-43d3-9162-4254ef5481c5', NULL, NULL, NULL, NULL, NULL, NULL, '73430ea0-c3af-43d3-9162-4254ef5481c5|a7937b64b8caa58f03721bb6bacf5c78cb235febe0e70b1b84cd99541461a08e', '2026-12-25 15:47:43.400505+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('87b760da-07cd-42fe-a9af-081046d0af8c', '1f6aa967-81ae-42c7-ae61-a96c0fa23937', NULL, 2, 1, 'AGENT', 'COMPLETE', 'Looking. 

It shipped 📦', NULL, NULL, '73430ea0-c3af-43d3-9162-4254ef5481c5', 'support', 'ba40df08-1812-41b8-9ad7-3d29422d1b05', '31ad37c1-3bd0-4af4-900b-ee6f0af0c1fa', NULL, 'UP', 'Quick', NULL, '2026-12-25 15:47:43.400505+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('b67b52fd-98f0-4f81-a507-bf82ffbc1194', '1f6aa967-81ae-42c7-ae61-a96c0fa23937', NULL, 3, 3, 'USER', 'COMPLETE', 'And order 9?', NULL, NULL, '73430ea0-c3af-43d3-9162-4254ef5481c5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 15:47:43.818051+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('1592eb35-bb86-4af8-9fd5-cd798c958dab', '1f6aa967-81ae-42c7-ae61-a96c0fa23937', NULL, 4, 3, 'AGENT', 'ERROR', '', 'The model server refused the request (HTTP 400).', NULL, '73430ea0-c3af-43d3-9162-4254ef5481c5', 'support', 'b67b52fd-98f0-4f81-a507-bf82ffbc1194', 'fd341ac3-bcb3-45ee-b9b1-d4f132732cc0', NULL, NULL, NULL, NULL, '2026-12-25 15:47:43.818051+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('598640d0-0cf1-4bc0-8396-5fd46356660c', '1f6aa967-81ae-42c7-ae61-a96c0fa23937', 'a99bb4d4-4e14-4b32-a08e-8d5ba8764570', 5, 3, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '73430ea0-c3af-43d3-9162-4254ef5481c5', 'support', 'b67b52fd-98f0-4f81-a507-bf82ffbc1194', 'f99e38df-4d4b-49a4-a5a5-17f14c231e7b', NULL, NULL, NULL, NULL, '2026-12-25 15:47:43.911534+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('8b1dc961-e83d-4b1d-af70-53be57bdb650', '74f6eae9-458f-4bb1-9a3e-54f6bb0e9e30', NULL, 1, 1, 'USER', 'COMPLETE', 'Make a report', NULL, NULL, '73430ea0-c3af-43d3-9162-4254ef5481c5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 15:47:44.001796+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('b9860617-2254-4852-b031-87001c160cec', '74f6eae9-458f-4bb1-9a3e-54f6bb0e9e30', NULL, 2, 1, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '73430ea0-c3af-43d3-9162-4254ef5481c5', 'support', '8b1dc961-e83d-4b1d-af70-53be57bdb650', '7068d46c-0007-4901-9e8d-3636064afc7a', NULL, NULL, NULL, NULL, '2026-12-25 15:47:44.001796+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('9db16133-127c-42ce-a2fc-d82f68b2099e', 'e464a72b-12df-4bc8-9ac0-ac805a50a61b', NULL, 1, 1, 'USER', 'COMPLETE', 'Hi', NULL, NULL, '73430ea0-c3af-43d3-9162-4254ef5481c5', NULL, NULL, NULL, 'm', NULL, NULL, NULL, '2026-12-25 15:47:44.201284+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('e9231d33-1de9-4f73-8b5f-5617d6856ccc', 'e464a72b-12df-4bc8-9ac0-ac805a50a61b', NULL, 2, 1, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '73430ea0-c3af-43d3-9162-4254ef5481c5', 'support', '9db16133-127c-42ce-a2fc-d82f68b2099e', '8fe11f01-8023-4bd6-9cbc-9e44384f2dc8', NULL, NULL, NULL, NULL, '2026-12-25 15:47:44.201284+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('f068766f-b123-4d04-8292-647333826131', '366fd058-dd9e-4ce6-b510-16b3326a2519', NULL, 1, 1, 'USER', 'COMPLETE', 'I need a person', NULL, NULL, '00000000-0000-4000-8000-000000000001', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 15:47:44.245864+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('60805223-f119-4eb9-9316-f259c0e673e5', '366fd058-dd9e-4ce6-b510-16b3326a2519', NULL, 2, 1, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '00000000-0000-4000-8000-000000000001', 'support', 'f068766f-b123-4d04-8292-647333826131', '9d1478cc-183c-4a62-a921-bee3a0862a38', NULL, NULL, NULL, NULL, '2026-12-25 15:47:44.245864+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('e524c0e6-effc-4fd2-b541-9b6159c17c1f', '366fd058-dd9e-4ce6-b510-16b3326a2519', NULL, 3, 3, 'OPERATOR', 'COMPLETE', 'How can I help?', NULL, NULL, 'c23dc12a-d7a0-481a-9092-c440bd6b2370', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 15:47:44.357677+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('f09e983a-9888-4f98-a4a2-33010e11ac77', '03cb895c-12e9-4faf-a116-2b60ad3ef2ed', NULL, 1, 1, 'USER', 'COMPLETE', 'I need a person', NULL, NULL, '00000000-0000-4000-8000-000000000001', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 15:47:44.381374+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('d09faa2f-5b77-43cf-b29a-765eae3ee64c', '03cb895c-12e9-4faf-a116-2b60ad3ef2ed', NULL, 2, 1, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '00000000-0000-4000-8000-000000000001', 'support', 'f09e983a-9888-4f98-a4a2-33010e11ac77', 'c20c43e2-21e9-4721-b5cf-5ad1556ef615', NULL, NULL, NULL, NULL, '2026-12-25 15:47:44.381374+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('53a527c6-0dd1-4734-b024-a9061bce2afc', '668dfc1d-a995-41a7-9e37-ab52f79c8fc5', NULL, 1, 1, 'USER', 'COMPLETE', 'Refund order 7', NULL, NULL, '73430ea0-c3af-43d3-9162-4254ef5481c5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 15:47:44.446991+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('d1400360-1ae1-4582-85f8-aae5122e877b', '668dfc1d-a995-41a7-9e37-ab52f79c8fc5', NULL, 2, 1, 'AGENT', 'COMPLETE', '', NULL, NULL, '73430ea0-c3af-43d3-9162-4254ef5481c5', 'support', '53a527c6-0dd1-4734-b024-a9061bce2afc', '1e275b5d-431f-44ba-bf77-c0d6735debe9', NULL, NULL, NULL, NULL, '2026-12-25 15:47:44.446991+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('fd3aefd2-3402-466c-83af-73dd1a131e43', '5955e733-8aca-4d1e-8cff-0b66e1ea2af3', NULL, 1, 1, 'USER', 'COMPLETE', 'Where is order 8?', NULL, NULL, '73430ea0-c3af-43d3-9162-4254ef5481c5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 15:47:46.27796+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('954dfce7-2f3d-40d8-b013-18add87f0e4a', '5955e733-8aca-4d1e-8cff-0b66e1ea2af3', NULL, 2, 1, 'AGENT', 'IN_PROGRESS', 'Looking. ', NULL, NULL, '73430ea0-c3af-43d3-9162-4254ef5481c5', 'support', 'fd3aefd2-3402-466c-83af-73dd1a131e43', 'cf8b333f-4ed9-43d1-8320-b6fc79ce49cb', NULL, NULL, NULL, NULL, '2026-12-25 15:47:46.27796+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('2b6358a6-98d4-4635-9ff7-194c3ec6f224', 'd7201e59-3b48-464d-aab5-014257954cb5', NULL, 1, 1, 'USER', 'COMPLETE', 'Is anybody there?', NULL, NULL, '73430ea0-c3af-43d3-9162-4254ef5481c5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 15:47:46.514388+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('83f9896f-019a-4521-9d79-ae17d5e38f05', 'd7201e59-3b48-464d-aab5-014257954cb5', NULL, 2, 1, 'AGENT', 'IN_PROGRESS', '', NULL, NULL, '73430ea0-c3af-43d3-9162-4254ef5481c5', 'support', '2b6358a6-98d4-4635-9ff7-194c3ec6f224', '9f3bc8f5-a3d0-4ada-ab8e-ca84c1e45002', NULL, NULL, NULL, NULL, '2026-12-25 15:47:46.514388+00');


INSERT INTO public.run_marks (run_id, number, mark) VALUES ('31ad37c1-3bd0-4af4-900b-ee6f0af0c1fa', 1, '{"offset":9,"event":{"call_id":"LpDb3ozQ5","name":"find_order","delegates":false,"arguments":null,"kind":"started"}}');
INSERT INTO public.run_marks (run_id, number, mark) VALUES ('31ad37c1-3bd0-4af4-900b-ee6f0af0c1fa', 2, '{"offset":9,"event":{"call_id":"LpDb3ozQ5","summary":"Order 7 has shipped","guest_summary":"Succeeded","is_error":false,"sources":[],"kind":"finished"}}');
INSERT INTO public.run_marks (run_id, number, mark) VALUES ('cf8b333f-4ed9-43d1-8320-b6fc79ce49cb', 1, '{"offset":9,"event":{"call_id":"4Oo45724b","name":"find_order","delegates":false,"arguments":null,"kind":"started"}}');
INSERT INTO public.run_marks (run_id, number, mark) VALUES ('cf8b333f-4ed9-43d1-8320-b6fc79ce49cb', 2, '{"offset":9,"event":{"call_id":"4Oo45724b","summary":"Order 8 has shipped","guest_summary":"Succeeded","is_error":false,"sources":[],"kind":"finished"}}');


INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('31ad37c1-3bd0-4af4-900b-ee6f0af0c1fa', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:47:43.693364Z","started_at":"2026-12-25T15:47:43.468921Z","model":"main-model","message":{"text":"Looking. ","calls":[{"id":"LpDb3ozQ5","name":"find_order","arguments":"{\"order\": \"7\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('31ad37c1-3bd0-4af4-900b-ee6f0af0c1fa', 2, 1, NULL, 'call_started', '{"at":"2026-12-25T15:47:43.693739Z","call_id":"LpDb3ozQ5","name":"find_order","repeatable":true,"delegates":false,"public_arguments":null,"kind":"call_started"}', '{"order":"7"}');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('31ad37c1-3bd0-4af4-900b-ee6f0af0c1fa', 3, 1, NULL, 'call_finished', '{"at":"2026-12-25T15:47:43.712600Z","name":"find_order","result":{"call_id":"LpDb3ozQ5","text":"Order 7 has shipped","is_error":false,"kind":"tool"},"summary":"Order 7 has shipped","guest_summary":"Succeeded","outcome":"succeeded","changes":[],"sources":[],"kind":"call_finished"}', '"Order 7 has shipped"');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('31ad37c1-3bd0-4af4-900b-ee6f0af0c1fa', 4, 1, NULL, 'model', '{"at":"2026-12-25T15:47:43.723166Z","started_at":"2026-12-25T15:47:43.720614Z","model":"main-model","message":{"text":"It shipped 📦","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('fd341ac3-bcb3-45ee-b9b1-d4f132732cc0', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:47:43.888685Z","started_at":"2026-12-25T15:47:43.886716Z","model":"main-model","message":null,"usage":{"input_tokens":0,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":0,"cost":0.0,"estimated":false},"error":"The model server refused the request (HTTP 400).","rejected":"invalid","withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', '"{\"error\": {\"message\": \"The script says to fail.\", \"type\": \"invalid_request_error\", \"code\": null}}"');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('f99e38df-4d4b-49a4-a5a5-17f14c231e7b', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:47:43.984956Z","started_at":"2026-12-25T15:47:43.982597Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('7068d46c-0007-4901-9e8d-3636064afc7a', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:47:44.024735Z","started_at":"2026-12-25T15:47:44.022739Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('8fe11f01-8023-4bd6-9cbc-9e44384f2dc8', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:47:44.224918Z","started_at":"2026-12-25T15:47:44.223176Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('9d1478cc-183c-4a62-a921-bee3a0862a38', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:47:44.272698Z","started_at":"2026-12-25T15:47:44.263573Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('c20c43e2-21e9-4721-b5cf-5ad1556ef615', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:47:44.407114Z","started_at":"2026-12-25T15:47:44.401124Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('1e275b5d-431f-44ba-bf77-c0d6735debe9', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:47:44.474156Z","started_at":"2026-12-25T15:47:44.471574Z","model":"main-model","message":{"text":"","calls":[{"id":"UuM8Mrq0j","name":"refund","arguments":"{\"order\": \"7\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('1e275b5d-431f-44ba-bf77-c0d6735debe9', 2, 1, NULL, 'approval_requested', '{"at":"2026-12-25T15:47:44.474391Z","call_id":"UuM8Mrq0j","name":"refund","kind":"approval_requested"}', '{"order":"7"}');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('cf8b333f-4ed9-43d1-8320-b6fc79ce49cb', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:47:46.455631Z","started_at":"2026-12-25T15:47:46.312543Z","model":"main-model","message":{"text":"Looking. ","calls":[{"id":"4Oo45724b","name":"find_order","arguments":"{\"order\": \"8\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('cf8b333f-4ed9-43d1-8320-b6fc79ce49cb', 2, 1, NULL, 'call_started', '{"at":"2026-12-25T15:47:46.455894Z","call_id":"4Oo45724b","name":"find_order","repeatable":true,"delegates":false,"public_arguments":null,"kind":"call_started"}', '{"order":"8"}');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('cf8b333f-4ed9-43d1-8320-b6fc79ce49cb', 3, 1, NULL, 'call_finished', '{"at":"2026-12-25T15:47:46.467713Z","name":"find_order","result":{"call_id":"4Oo45724b","text":"Order 8 has shipped","is_error":false,"kind":"tool"},"summary":"Order 8 has shipped","guest_summary":"Succeeded","outcome":"succeeded","changes":[],"sources":[],"kind":"call_finished"}', '"Order 8 has shipped"');


INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('31ad37c1-3bd0-4af4-900b-ee6f0af0c1fa', '1f6aa967-81ae-42c7-ae61-a96c0fa23937', 1, 'ba40df08-1812-41b8-9ad7-3d29422d1b05', '87b760da-07cd-42fe-a9af-081046d0af8c', NULL, NULL, 'support', 'Support', '73430ea0-c3af-43d3-9162-4254ef5481c5', '73430ea0-c3af-43d3-9162-4254ef5481c5', NULL, NULL, '87b760da-07cd-42fe-a9af-081046d0af8c', 'COMPLETED', NULL, NULL, false, '2026-12-25 15:47:49.444185+00', 1, 0, 0, 2, 4, 9, NULL, '{"input_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":10,"cost":0.00004,"estimated":false}', NULL, '2026-12-25 15:47:43.400505+00', '2026-12-25 15:47:43.444185+00', '2026-12-25 15:47:43.689795+00', '2026-12-25 15:47:43.733942+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"73430ea0-c3af-43d3-9162-4254ef5481c5","scopes":["conversation:read","conversation:write","conversation:manage","agent:execute"],"email":"ada@example.com","key_id":"3c81d1c3-9c5e-4bdd-bdf5-3d7e56019064","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('fd341ac3-bcb3-45ee-b9b1-d4f132732cc0', '1f6aa967-81ae-42c7-ae61-a96c0fa23937', 6, 'b67b52fd-98f0-4f81-a507-bf82ffbc1194', '1592eb35-bb86-4af8-9fd5-cd798c958dab', NULL, NULL, 'support', 'Support', '73430ea0-c3af-43d3-9162-4254ef5481c5', '73430ea0-c3af-43d3-9162-4254ef5481c5', NULL, NULL, '1592eb35-bb86-4af8-9fd5-cd798c958dab', 'FAILED', 'The model server refused the request (HTTP 400).', NULL, false, '2026-12-25 15:47:49.839946+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":0,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":0,"cost":0.0,"estimated":false}', NULL, '2026-12-25 15:47:43.818051+00', '2026-12-25 15:47:43.839946+00', NULL, '2026-12-25 15:47:43.891207+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"73430ea0-c3af-43d3-9162-4254ef5481c5","scopes":["conversation:read","conversation:write","conversation:manage","agent:execute"],"email":"ada@example.com","key_id":"3c81d1c3-9c5e-4bdd-bdf5-3d7e56019064","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('f99e38df-4d4b-49a4-a5a5-17f14c231e7b', '1f6aa967-81ae-42c7-ae61-a96c0fa23937', 8, 'b67b52fd-98f0-4f81-a507-bf82ffbc1194', '598640d0-0cf1-4bc0-8396-5fd46356660c', 'a99bb4d4-4e14-4b32-a08e-8d5ba8764570', NULL, 'support', 'Support', '73430ea0-c3af-43d3-9162-4254ef5481c5', '73430ea0-c3af-43d3-9162-4254ef5481c5', NULL, NULL, '598640d0-0cf1-4bc0-8396-5fd46356660c', 'COMPLETED', NULL, NULL, false, '2026-12-25 15:47:49.935165+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 15:47:43.911534+00', '2026-12-25 15:47:43.935165+00', '2026-12-25 15:47:43.984371+00', '2026-12-25 15:47:43.987183+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"73430ea0-c3af-43d3-9162-4254ef5481c5","scopes":["conversation:read","conversation:write","conversation:manage","agent:execute"],"email":"ada@example.com","key_id":"3c81d1c3-9c5e-4bdd-bdf5-3d7e56019064","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('7068d46c-0007-4901-9e8d-3636064afc7a', '74f6eae9-458f-4bb1-9a3e-54f6bb0e9e30', 1, '8b1dc961-e83d-4b1d-af70-53be57bdb650', 'b9860617-2254-4852-b031-87001c160cec', NULL, NULL, 'support', 'Support', '73430ea0-c3af-43d3-9162-4254ef5481c5', '73430ea0-c3af-43d3-9162-4254ef5481c5', NULL, 's', 'b9860617-2254-4852-b031-87001c160cec', 'COMPLETED', NULL, NULL, false, '2026-12-25 15:47:50.018544+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', 'df95ba65-a78f-4953-8f9e-b2e809fe06f2', '2026-12-25 15:47:44.001796+00', '2026-12-25 15:47:44.018544+00', '2026-12-25 15:47:44.024367+00', '2026-12-25 15:47:44.026643+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"73430ea0-c3af-43d3-9162-4254ef5481c5","scopes":["conversation:read","conversation:write","conversation:manage","agent:execute"],"email":"ada@example.com","key_id":"3c81d1c3-9c5e-4bdd-bdf5-3d7e56019064","guest":null,"expires_at":null,"external_id":null},"data":{},"history":[{"text":"Make a report","images":[],"kind":"user"}],"max_history":null,"history_from":null,"plan_mode":false,"keeping":{"artifact_id":null,"notify":false},"resolution":null,"front_end":null,"needs_title":false}', NULL, '{"title":"Report"}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('8fe11f01-8023-4bd6-9cbc-9e44384f2dc8', 'e464a72b-12df-4bc8-9ac0-ac805a50a61b', 1, '9db16133-127c-42ce-a2fc-d82f68b2099e', 'e9231d33-1de9-4f73-8b5f-5617d6856ccc', NULL, NULL, 'support', 'Support', '73430ea0-c3af-43d3-9162-4254ef5481c5', '73430ea0-c3af-43d3-9162-4254ef5481c5', NULL, NULL, 'e9231d33-1de9-4f73-8b5f-5617d6856ccc', 'COMPLETED', NULL, NULL, false, '2026-12-25 15:47:50.219294+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 15:47:44.201284+00', '2026-12-25 15:47:44.219294+00', '2026-12-25 15:47:44.224605+00', '2026-12-25 15:47:44.227996+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"73430ea0-c3af-43d3-9162-4254ef5481c5","scopes":["conversation:read","conversation:write","conversation:manage","agent:execute"],"email":"ada@example.com","key_id":"3c81d1c3-9c5e-4bdd-bdf5-3d7e56019064","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":{"thread_id":"t","run_id":"r","tools":[],"context":[],"forwarded_props":null,"guidance":[]},"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('9d1478cc-183c-4a62-a921-bee3a0862a38', '366fd058-dd9e-4ce6-b510-16b3326a2519', 1, 'f068766f-b123-4d04-8292-647333826131', '60805223-f119-4eb9-9316-f259c0e673e5', NULL, NULL, 'support', 'Support', '00000000-0000-4000-8000-000000000001|e6678711-929c-4820-b181-ddc63aa3ea8d', '00000000-0000-4000-8000-000000000002', 'site', NULL, '60805223-f119-4eb9-9316-f259c0e673e5', 'COMPLETED', NULL, NULL, false, '2026-12-25 15:47:50.259021+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 15:47:44.245864+00', '2026-12-25 15:47:44.259021+00', '2026-12-25 15:47:44.272387+00', '2026-12-25 15:47:44.280328+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"00000000-0000-4000-8000-000000000001","scopes":["agent:execute"],"email":null,"key_id":null,"guest":{"visitor_id":"e6678711-929c-4820-b181-ddc63aa3ea8d","widget_id":"site","agent_id":"support","known":null},"expires_at":"2026-12-25T16:02:44Z","external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('9f3bc8f5-a3d0-4ada-ab8e-ca84c1e45002', 'd7201e59-3b48-464d-aab5-014257954cb5', 1, '2b6358a6-98d4-4635-9ff7-194c3ec6f224', '83f9896f-019a-4521-9d79-ae17d5e38f05', NULL, NULL, 'support', 'Support', '73430ea0-c3af-43d3-9162-4254ef5481c5', '73430ea0-c3af-43d3-9162-4254ef5481c5', NULL, NULL, '83f9896f-019a-4521-9d79-ae17d5e38f05', 'QUEUED', NULL, NULL, false, NULL, 0, 0, 0, 0, 0, 0, NULL, NULL, NULL, '2026-12-25 15:47:46.514388+00', NULL, NULL, NULL, '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"73430ea0-c3af-43d3-9162-4254ef5481c5","scopes":["conversation:read","conversation:write","conversation:manage","agent:execute"],"email":"ada@example.com","key_id":"3c81d1c3-9c5e-4bdd-bdf5-3d7e56019064","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('c20c43e2-21e9-4721-b5cf-5ad1556ef615', '03cb895c-12e9-4faf-a116-2b60ad3ef2ed', 1, 'f09e983a-9888-4f98-a4a2-33010e11ac77', 'd09faa2f-5b77-43cf-b29a-765eae3ee64c', NULL, NULL, 'support', 'Support', '00000000-0000-4000-8000-000000000001|9c659e08-8604-441c-ad85-b0989136537d', '00000000-0000-4000-8000-000000000002', 'site', NULL, 'd09faa2f-5b77-43cf-b29a-765eae3ee64c', 'COMPLETED', NULL, NULL, false, '2026-12-25 15:47:50.396295+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 15:47:44.381374+00', '2026-12-25 15:47:44.396295+00', '2026-12-25 15:47:44.40687+00', '2026-12-25 15:47:44.411393+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"00000000-0000-4000-8000-000000000001","scopes":["agent:execute"],"email":null,"key_id":null,"guest":{"visitor_id":"9c659e08-8604-441c-ad85-b0989136537d","widget_id":"site","agent_id":"support","known":null},"expires_at":"2026-12-25T16:02:44Z","external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('1e275b5d-431f-44ba-bf77-c0d6735debe9', '668dfc1d-a995-41a7-9e37-ab52f79c8fc5', 1, '53a527c6-0dd1-4734-b024-a9061bce2afc', 'd1400360-1ae1-4582-85f8-aae5122e877b', NULL, NULL, 'support', 'Support', '73430ea0-c3af-43d3-9162-4254ef5481c5', '73430ea0-c3af-43d3-9162-4254ef5481c5', NULL, NULL, 'd1400360-1ae1-4582-85f8-aae5122e877b', 'WAITING_FOR_USER', NULL, NULL, false, '2026-12-25 15:47:50.46795+00', 1, 0, 0, 0, 2, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 15:47:44.446991+00', '2026-12-25 15:47:44.46795+00', NULL, '2026-12-25 15:47:44.4784+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"73430ea0-c3af-43d3-9162-4254ef5481c5","scopes":["conversation:read","conversation:write","conversation:manage","agent:execute"],"email":"ada@example.com","key_id":"3c81d1c3-9c5e-4bdd-bdf5-3d7e56019064","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('cf8b333f-4ed9-43d1-8320-b6fc79ce49cb', '5955e733-8aca-4d1e-8cff-0b66e1ea2af3', 1, 'fd3aefd2-3402-466c-83af-73dd1a131e43', '954dfce7-2f3d-40d8-b013-18add87f0e4a', NULL, NULL, 'support', 'Support', '73430ea0-c3af-43d3-9162-4254ef5481c5', '73430ea0-c3af-43d3-9162-4254ef5481c5', NULL, NULL, '954dfce7-2f3d-40d8-b013-18add87f0e4a', 'RUNNING', NULL, NULL, false, '2026-12-25 15:47:52.30346+00', 1, 0, 0, 2, 3, 9, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 15:47:46.27796+00', '2026-12-25 15:47:46.30346+00', '2026-12-25 15:47:46.454361+00', NULL, '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"73430ea0-c3af-43d3-9162-4254ef5481c5","scopes":["conversation:read","conversation:write","conversation:manage","agent:execute"],"email":"ada@example.com","key_id":"3c81d1c3-9c5e-4bdd-bdf5-3d7e56019064","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);


INSERT INTO public.spending (day, account, tokens, cost) VALUES ('2026-12-25', 'widget:site', 30, 3.9999999999999996e-05);


INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('00000000-0000-4000-8000-000000000001', NULL, NULL, 'guest', false, NULL, NULL, NULL, NULL, '2026-12-25 15:47:41.322946+00');
INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('00000000-0000-4000-8000-000000000002', NULL, NULL, 'system', false, NULL, NULL, NULL, NULL, '2026-12-25 15:47:41.322946+00');
INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('c23dc12a-d7a0-481a-9092-c440bd6b2370', 'admin@example.com', NULL, 'admin', false, NULL, NULL, NULL, NULL, '2026-12-25 15:47:43.085231+00');
INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('73430ea0-c3af-43d3-9162-4254ef5481c5', 'ada@example.com', NULL, 'user', false, NULL, NULL, NULL, NULL, '2026-12-25 15:47:43.118404+00');
INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('b9a694be-8a2d-4a2d-8131-f8b6428cffe9', 'olu@example.com', 'Olú', 'operator', false, '$argon2id$v=19$m=19456,t=3,p=1$BCY612h4g4u186BMQ/o3Uw$dMlk+jYWONv7oYDZunisB7XL1lYq46+boHu+s7vZLiQ', NULL, NULL, NULL, '2026-12-25 15:47:43.164476+00');


INSERT INTO public.webhooks (id, conversation_id, created_at, attempts, first_tried_at, due_at) VALUES ('c725adbc-b8a3-41df-906e-e17ae0b698f8', '03cb895c-12e9-4faf-a116-2b60ad3ef2ed', '2026-12-25 15:47:44.433125+00', 1, '2026-12-25 15:47:44.651799+00', '2026-12-25 15:47:49.657582+00');


ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);


ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT pk_api_keys PRIMARY KEY (id);


ALTER TABLE ONLY public.artifact_versions
    ADD CONSTRAINT pk_artifact_versions PRIMARY KEY (id);


ALTER TABLE ONLY public.attachments
    ADD CONSTRAINT pk_attachments PRIMARY KEY (id);


ALTER TABLE ONLY public.audit_log
    ADD CONSTRAINT pk_audit_log PRIMARY KEY (id);


ALTER TABLE ONLY public.branches
    ADD CONSTRAINT pk_branches PRIMARY KEY (id);


ALTER TABLE ONLY public.conversations
    ADD CONSTRAINT pk_conversations PRIMARY KEY (id);


ALTER TABLE ONLY public.daily_usage
    ADD CONSTRAINT pk_daily_usage PRIMARY KEY (day, agent_id, widget_id);


ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT pk_decisions PRIMARY KEY (id);


ALTER TABLE ONLY public.definitions
    ADD CONSTRAINT pk_definitions PRIMARY KEY (kind, id);


ALTER TABLE ONLY public.definitions_revision
    ADD CONSTRAINT pk_definitions_revision PRIMARY KEY (id);


ALTER TABLE ONLY public.grants
    ADD CONSTRAINT pk_grants PRIMARY KEY (conversation_id, user_id);


ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT pk_invitations PRIMARY KEY (id);


ALTER TABLE ONLY public.messages
    ADD CONSTRAINT pk_messages PRIMARY KEY (id);


ALTER TABLE ONLY public.run_marks
    ADD CONSTRAINT pk_run_marks PRIMARY KEY (run_id, number);


ALTER TABLE ONLY public.run_steps
    ADD CONSTRAINT pk_run_steps PRIMARY KEY (run_id, number);


ALTER TABLE ONLY public.runs
    ADD CONSTRAINT pk_runs PRIMARY KEY (id);


ALTER TABLE ONLY public.spending
    ADD CONSTRAINT pk_spending PRIMARY KEY (day, account);


ALTER TABLE ONLY public.users
    ADD CONSTRAINT pk_users PRIMARY KEY (id);


ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT pk_webhooks PRIMARY KEY (id);


ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT uq_api_keys_digest UNIQUE (digest);


ALTER TABLE ONLY public.artifact_versions
    ADD CONSTRAINT uq_artifact_versions_artifact_id_number UNIQUE (artifact_id, number);


ALTER TABLE ONLY public.branches
    ADD CONSTRAINT uq_branches_conversation_id_id UNIQUE (conversation_id, id);


ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT uq_decisions_run_id UNIQUE (run_id);


ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT uq_invitations_digest UNIQUE (digest);


ALTER TABLE ONLY public.messages
    ADD CONSTRAINT uq_messages_conversation_id_sequence UNIQUE (conversation_id, sequence);


ALTER TABLE ONLY public.runs
    ADD CONSTRAINT uq_runs_conversation_id_position UNIQUE (conversation_id, "position");


ALTER TABLE ONLY public.users
    ADD CONSTRAINT uq_users_email UNIQUE (email);


ALTER TABLE ONLY public.users
    ADD CONSTRAINT uq_users_issuer_external_id UNIQUE (issuer, external_id);


CREATE INDEX ix_api_keys_user_id ON public.api_keys USING btree (user_id);


CREATE INDEX ix_artifact_versions_conversation_id ON public.artifact_versions USING btree (conversation_id);


CREATE INDEX ix_attachments_conversation_id ON public.attachments USING btree (conversation_id);


CREATE INDEX ix_audit_log_actor_id_at_id ON public.audit_log USING btree (actor_id, at, id);


CREATE INDEX ix_audit_log_at_id ON public.audit_log USING btree (at, id);


CREATE INDEX ix_audit_log_subject_at_id ON public.audit_log USING btree (subject, at, id);


CREATE INDEX ix_conversations_handoff ON public.conversations USING btree (updated_at, id) WHERE (handoff IS NOT NULL);


CREATE INDEX ix_conversations_owner_key_updated_at_id ON public.conversations USING btree (owner_key, updated_at, id);


CREATE INDEX ix_conversations_search ON public.conversations USING gin (replace(lower(title), 'ς'::text, 'σ'::text) public.gin_trgm_ops) WITH (gin_pending_list_limit='256') WHERE (replace(lower(title), 'ς'::text, 'σ'::text) IS NOT NULL);


CREATE UNIQUE INDEX ix_conversations_thread ON public.conversations USING btree (owner_key, thread_id) WHERE (thread_id IS NOT NULL);


CREATE INDEX ix_conversations_visitors ON public.conversations USING btree (updated_at, id) WHERE (widget_id IS NOT NULL);


CREATE INDEX ix_conversations_widget ON public.conversations USING btree (widget_id, updated_at, id) WHERE (widget_id IS NOT NULL);


CREATE INDEX ix_decisions_open ON public.decisions USING btree (conversation_id) WHERE (answer IS NULL);


CREATE INDEX ix_grants_user_id ON public.grants USING btree (user_id);


CREATE INDEX ix_messages_conversation_id_turn_sequence ON public.messages USING btree (conversation_id, turn, sequence);


CREATE UNIQUE INDEX ix_messages_idempotency_key ON public.messages USING btree (idempotency_key) WHERE (idempotency_key IS NOT NULL);


CREATE INDEX ix_messages_search ON public.messages USING gin (folded_text public.gin_trgm_ops) WITH (gin_pending_list_limit='256') WHERE (folded_text IS NOT NULL);


CREATE INDEX ix_runs_active ON public.runs USING btree (conversation_id, "position") WHERE (ended_at IS NULL);


CREATE INDEX ix_runs_created_at_id ON public.runs USING btree (created_at, id);


CREATE INDEX ix_runs_message_id ON public.runs USING btree (message_id);


CREATE UNIQUE INDEX ix_runs_one_running ON public.runs USING btree (conversation_id) WHERE (status = 'RUNNING'::text);


CREATE INDEX ix_runs_session ON public.runs USING btree (owner_key, session_id, ended_at) WHERE (session_id IS NOT NULL);


CREATE INDEX ix_runs_summaries ON public.runs USING btree (conversation_id) WHERE (summary IS NOT NULL);


CREATE INDEX ix_users_created_at_id ON public.users USING btree (created_at, id);


CREATE INDEX ix_users_external_email ON public.users USING btree (external_email) WHERE (external_email IS NOT NULL);


CREATE INDEX ix_webhooks_conversation_id ON public.webhooks USING btree (conversation_id);


CREATE INDEX ix_webhooks_due ON public.webhooks USING btree (due_at) WHERE (due_at IS NOT NULL);


ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT fk_api_keys_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.artifact_versions
    ADD CONSTRAINT fk_artifact_versions_conversation_id FOREIGN KEY (conversation_id) REFERENCES public.conversations(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.attachments
    ADD CONSTRAINT fk_attachments_conversation_id FOREIGN KEY (conversation_id) REFERENCES public.conversations(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.branches
    ADD CONSTRAINT fk_branches_conversation_id FOREIGN KEY (conversation_id) REFERENCES public.conversations(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.conversations
    ADD CONSTRAINT fk_conversations_user_id FOREIGN KEY (user_id) REFERENCES public.users(id);


ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT fk_decisions_run_id FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.grants
    ADD CONSTRAINT fk_grants_conversation_id FOREIGN KEY (conversation_id) REFERENCES public.conversations(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.grants
    ADD CONSTRAINT fk_grants_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT fk_invitations_inviter_id FOREIGN KEY (inviter_id) REFERENCES public.users(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.messages
    ADD CONSTRAINT fk_messages_conversation_id FOREIGN KEY (conversation_id) REFERENCES public.conversations(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.messages
    ADD CONSTRAINT fk_messages_conversation_id_branch_id FOREIGN KEY (conversation_id, branch_id) REFERENCES public.branches(conversation_id, id) ON DELETE CASCADE;


ALTER TABLE ONLY public.run_marks
    ADD CONSTRAINT fk_run_marks_run_id FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.run_steps
    ADD CONSTRAINT fk_run_steps_run_id FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.runs
    ADD CONSTRAINT fk_runs_conversation_id FOREIGN KEY (conversation_id) REFERENCES public.conversations(id) ON DELETE CASCADE;


ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT fk_webhooks_conversation_id FOREIGN KEY (conversation_id) REFERENCES public.conversations(id) ON DELETE CASCADE;


