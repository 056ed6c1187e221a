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


INSERT INTO public.api_keys (id, user_id, kind, name, hint, digest, scopes, created_at, expires_at) VALUES ('502d807f-d1d0-4e3f-b486-1faddde1a2de', '300f3066-9f95-468d-acca-f1cd140025cc', 'key', NULL, 'rk_…mpqU', 'bdfa9160149ba5a4c18fd7ccef4c8003969716a507bc685551e50d88244dd2f2', '["admin","agent:execute","conversation:manage","conversation:read","conversation:write"]', '2026-12-25 15:38:44.076466+00', NULL);
INSERT INTO public.api_keys (id, user_id, kind, name, hint, digest, scopes, created_at, expires_at) VALUES ('5a60611f-ae94-4485-959e-fcbdecf45f88', '7670b8a7-701b-4dba-b527-5d61b8b19053', 'key', NULL, 'rk_…DObE', 'ea83645a37a39d8d17b989c48c06a5d6a611f075631af9dd023a02dc40505c21', '["agent:execute","conversation:manage","conversation:read","conversation:write"]', '2026-12-25 15:38:44.10467+00', NULL);
INSERT INTO public.api_keys (id, user_id, kind, name, hint, digest, scopes, created_at, expires_at) VALUES ('e1b058c7-21fc-4441-9242-6b9579e787fb', '1277f484-a63f-4ccd-8b0c-cde7187e47ba', 'session', NULL, 'rk_…7Xm8', 'cd14d070ab3db38a1cdadcfe7238fea63fe33c4dff11185976144b06b0ab0afe', '[]', '2026-12-25 15:38:44.224516+00', '2027-01-01 15:38:44.224423+00');


INSERT INTO public.artifact_versions (id, conversation_id, artifact_id, number, run_id, name, created_at, content) VALUES ('c8753568-1583-4b30-b55e-3a49cbcc0224', '1c17788f-264d-437b-a201-1475b508aeda', '683c3dbc-1aa0-43a7-83f6-3f6bfd17157e', 1, '80ed132b-ca6f-4293-bd0d-a5ecc80a8a9e', 'Report', '2026-12-25 15:38:45.837165+00', '{"title":"Report"}');


INSERT INTO public.attachments (id, conversation_id, owner_key, name, media_type, size, created_at, content) VALUES ('7a4f8260-9c8c-47a0-8468-03598ede4ff4', 'a92211b7-9700-4855-89cb-a2047ac598f7', '7670b8a7-701b-4dba-b527-5d61b8b19053', 'notes.txt', 'text/plain', 7, '2026-12-25 15:38:44.716867+00', '\x4772c3bcc39f65');


INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('0c12576e-3e34-4e8f-9467-58d387b0f65a', '2026-12-25 15:38:44.16876+00', '300f3066-9f95-468d-acca-f1cd140025cc', 'invitation.create', 'c6e543d9-89a9-4038-bfec-237d7bd0620c');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('40446ae1-4a67-4f13-88af-2df65495ec9e', '2026-12-25 15:38:44.218889+00', '1277f484-a63f-4ccd-8b0c-cde7187e47ba', 'invitation.accept', 'c6e543d9-89a9-4038-bfec-237d7bd0620c');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('201eee34-1301-4685-9e71-9fdcd70c98a9', '2026-12-25 15:38:44.467882+00', '1277f484-a63f-4ccd-8b0c-cde7187e47ba', 'user.change_password', '1277f484-a63f-4ccd-8b0c-cde7187e47ba');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('48c316e0-dcf6-41b3-8e50-dff686fca2a2', '2026-12-25 15:38:44.498381+00', '300f3066-9f95-468d-acca-f1cd140025cc', 'invitation.create', '1f5fb48e-cc15-4d10-adf3-b7059ad7bf43');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('a8026128-70cf-45b0-82b9-3c1b35641ca3', '2026-12-25 15:38:44.552766+00', '300f3066-9f95-468d-acca-f1cd140025cc', 'model.save', 'stored');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('55e90437-dfd4-4279-a7b6-a791d1a71b86', '2026-12-25 15:38:44.595503+00', '300f3066-9f95-468d-acca-f1cd140025cc', 'agent.save', 'stored');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('2d106c9b-728a-4d8d-b90b-7420f87eb3b6', '2026-12-25 15:38:44.637963+00', '300f3066-9f95-468d-acca-f1cd140025cc', 'widget.save', 'stored');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('bbc25315-922a-440b-9202-e24be34252e0', '2026-12-25 15:38:44.691802+00', '300f3066-9f95-468d-acca-f1cd140025cc', 'widget.set_secret', 'stored');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('0b2c8bbb-0505-4935-954f-0f2acd04ddcb', '2026-12-25 15:38:46.532624+00', '300f3066-9f95-468d-acca-f1cd140025cc', 'conversation.take_over', 'dcb9ac93-3485-426b-8ac9-1b0c53990f27');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('1cc8ded3-7c92-5785-9680-c279a099dc1f', '2026-12-25 15:38:46.538648+00', '300f3066-9f95-468d-acca-f1cd140025cc', 'conversation.read', 'dcb9ac93-3485-426b-8ac9-1b0c53990f27');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('c0ca6c1c-e147-4cad-9429-b06fbcf08195', '2026-12-25 15:38:46.610538+00', '300f3066-9f95-468d-acca-f1cd140025cc', 'conversation.write', 'dcb9ac93-3485-426b-8ac9-1b0c53990f27');


INSERT INTO public.branches (id, conversation_id, parent_id, fork_sequence, name, created_at) VALUES ('d30ef776-4077-4188-b056-d6502801db88', 'a92211b7-9700-4855-89cb-a2047ac598f7', NULL, 3, NULL, '2026-12-25 15:38:45.575156+00');


INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('a92211b7-9700-4855-89cb-a2047ac598f7', '7670b8a7-701b-4dba-b527-5d61b8b19053', '7670b8a7-701b-4dba-b527-5d61b8b19053', NULL, NULL, NULL, 'Order 7', false, NULL, NULL, NULL, NULL, 5, 9, '2026-12-25 15:38:44.744893+00', '2026-12-25 15:38:45.759333+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('1c17788f-264d-437b-a201-1475b508aeda', '7670b8a7-701b-4dba-b527-5d61b8b19053', '7670b8a7-701b-4dba-b527-5d61b8b19053', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 2, 2, '2026-12-25 15:38:45.795385+00', '2026-12-25 15:38:45.832425+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('b0d123c4-7b90-48e3-87b3-d2a79ae9cc31', '7670b8a7-701b-4dba-b527-5d61b8b19053', '7670b8a7-701b-4dba-b527-5d61b8b19053', NULL, NULL, 't', NULL, false, NULL, NULL, NULL, NULL, 2, 2, '2026-12-25 15:38:46.266682+00', '2026-12-25 15:38:46.324624+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('dcb9ac93-3485-426b-8ac9-1b0c53990f27', '00000000-0000-4000-8000-000000000001', '00000000-0000-4000-8000-000000000001|ebe1e8a0-d204-4ac1-b0b2-162918ccfc23', 'site', NULL, NULL, NULL, false, 'TAKEN_OVER', '2026-12-25 15:38:46.518999+00', 'A broken teapot', '300f3066-9f95-468d-acca-f1cd140025cc', 3, 5, '2026-12-25 15:38:46.369633+00', '2026-12-25 15:38:46.598389+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('489241ba-282e-4caf-84cf-f91a777a72c5', '00000000-0000-4000-8000-000000000001', '00000000-0000-4000-8000-000000000001|6006137a-ab13-4024-884b-4a440146db69', 'site', NULL, NULL, NULL, false, 'WAITING', '2026-12-25 15:38:46.83021+00', 'A broken teapot', NULL, 2, 3, '2026-12-25 15:38:46.640308+00', '2026-12-25 15:38:46.83021+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('258307d1-608b-44dc-9f9b-212c3326488e', '7670b8a7-701b-4dba-b527-5d61b8b19053', '7670b8a7-701b-4dba-b527-5d61b8b19053', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 2, 2, '2026-12-25 15:38:46.848447+00', '2026-12-25 15:38:46.898121+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('0a2733cc-d29a-4fe4-86af-6dbc9802e0a5', '7670b8a7-701b-4dba-b527-5d61b8b19053', '7670b8a7-701b-4dba-b527-5d61b8b19053', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 2, 1, '2026-12-25 15:38:52.135113+00', '2026-12-25 15:38:52.135159+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('9475662d-da81-4d4b-a8dc-52ce4ac59b48', '7670b8a7-701b-4dba-b527-5d61b8b19053', '7670b8a7-701b-4dba-b527-5d61b8b19053', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 2, 1, '2026-12-25 15:38:53.315369+00', '2026-12-25 15:38:53.315409+00');


INSERT INTO public.daily_usage (day, agent_id, widget_id, runs, failed_runs, input_tokens, output_tokens, cost, first_texts, first_text_seconds) VALUES ('2026-12-25', 'support', 'site', 2, 0, 20, 10, 4e-05, 2, 0.166091);
INSERT INTO public.daily_usage (day, agent_id, widget_id, runs, failed_runs, input_tokens, output_tokens, cost, first_texts, first_text_seconds) VALUES ('2026-12-25', 'support', '', 6, 1, 70, 35, 0.00014000000000000001, 4, 0.7008660000000001);


INSERT INTO public.decisions (id, run_id, conversation_id, kind, call_id, tool, arguments, approver, answer, answered_by, linked_run_id, client_result, created_at, answered_at) VALUES ('d6e4afa8-cc3c-494e-8489-7acdbcbca030', 'caef1e30-1c95-46f0-b588-d7ebdbb29a7a', '258307d1-608b-44dc-9f9b-212c3326488e', 'approval', 'GjjRpOryH', 'refund', '{"order": "7"}', 'owner', NULL, NULL, NULL, NULL, '2026-12-25 15:38:46.923045+00', NULL);


INSERT INTO public.definitions (kind, id, body, sealed_secret) VALUES ('model', 'stored', '{"provider":"openai","name":"stored-model","base_url":"http://model.invalid/v1","enabled":true}', 'gAAAAABrLo4EoZuUTeemX3JSssSR1L_3L8GSdoC1rzte5Xk3pwHXvzZTYToFa7_Gbme2Lh7vEUgjTZYko9OnLMyNTl3XkIZvzZVOSND6wTVGvPUqJ3fHN_A=');
INSERT INTO public.definitions (kind, id, body, sealed_secret) VALUES ('agent', 'stored', '{"model":"stored","name":"Stored"}', NULL);
INSERT INTO public.definitions (kind, id, body, sealed_secret) VALUES ('widget', 'stored', '{"key":"pk_7e8630312fad884f48f16bc2","agent":"stored","allowed_origins":["https://shop.example"],"title":"Help"}', 'gAAAAABrLo4EIUfLSI7xe3CZc0u9Cr9-xRdUZTSRtu6L3oTNLFiH21WFGF_ax0A5IdVvT-M4fGqg9koyinPbiKlkeP0j4CHHtDlj2kPHTeNy2IKIo-0Kvv0FZP3dFR8gMsgsHOKGUfOY');


INSERT INTO public.definitions_revision (id, number) VALUES (1, 4);


INSERT INTO public.grants (conversation_id, user_id, level) VALUES ('a92211b7-9700-4855-89cb-a2047ac598f7', '300f3066-9f95-468d-acca-f1cd140025cc', 1);


INSERT INTO public.invitations (id, digest, email, role, inviter_id, for_first_admin, created_at, expires_at) VALUES ('16a9baf7-827f-4e5b-a526-f9f88b25ed53', '46974d648290d7c7d5eb5deca0583db1e41eccba4785c3b67a12751326a30bb0', 'admin@localhost', 'admin', NULL, true, '2026-12-25 15:38:40.09636+00', '2999-01-01 00:00:00+00');
INSERT INTO public.invitations (id, digest, email, role, inviter_id, for_first_admin, created_at, expires_at) VALUES ('1f5fb48e-cc15-4d10-adf3-b7059ad7bf43', 'c7a3850f591ba218b354d2754d0b043e001d734c55ca7ab9e9593e4f3e98efc5', 'new@example.com', 'operator', '300f3066-9f95-468d-acca-f1cd140025cc', false, '2026-12-25 15:38:44.492254+00', '2999-01-01 00:00:00+00');


INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('70aba916-20bc-46d3-b4ed-1a12d5735bc7', 'a92211b7-9700-4855-89cb-a2047ac598f7', NULL, 1, 1, 'USER', 'COMPLETE', 'Où est l''ordre 7?', NULL, '[{"id":"7a4f8260-9c8c-47a0-8468-03598ede4ff4","name":"notes.txt","media_type":"text/plain","size":7}]', '7670b8a7-701b-4dba-b527-5d61b8b19053', NULL, NULL, NULL, NULL, NULL, NULL, '7670b8a7-701b-4dba-b527-5d61b8b19053|a7937b64b8caa58f03721bb6bacf5c78cb235febe0e70b1b84cd99541461a08e', '2026-12-25 15:38:44.744989+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('e5c3f99f-e06f-4860-94bb-ec3a021c28fb', 'a92211b7-9700-4855-89cb-a2047ac598f7', NULL, 2, 1, 'AGENT', 'COMPLETE', 'Looking. 

It shipped 📦', NULL, NULL, '7670b8a7-701b-4dba-b527-5d61b8b19053', 'support', '70aba916-20bc-46d3-b4ed-1a12d5735bc7', '4e153b8e-ec0e-4d5e-a204-0b621198a7b0', NULL, 'UP', 'Quick', NULL, '2026-12-25 15:38:44.744989+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('50c96ba6-194c-45df-a18d-2bff8813d199', 'a92211b7-9700-4855-89cb-a2047ac598f7', NULL, 3, 3, 'USER', 'COMPLETE', 'And order 9?', NULL, NULL, '7670b8a7-701b-4dba-b527-5d61b8b19053', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 15:38:45.380749+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('bb37e91f-e4f2-4940-a55d-b47027b20a88', 'a92211b7-9700-4855-89cb-a2047ac598f7', NULL, 4, 3, 'AGENT', 'ERROR', '', 'The model server refused the request (HTTP 400).', NULL, '7670b8a7-701b-4dba-b527-5d61b8b19053', 'support', '50c96ba6-194c-45df-a18d-2bff8813d199', '190cb5a3-aaff-4c40-aa81-537fa94f4c11', NULL, NULL, NULL, NULL, '2026-12-25 15:38:45.380749+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('e8cf8a46-35c7-4db8-ac20-29805344be3c', 'a92211b7-9700-4855-89cb-a2047ac598f7', 'd30ef776-4077-4188-b056-d6502801db88', 5, 3, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '7670b8a7-701b-4dba-b527-5d61b8b19053', 'support', '50c96ba6-194c-45df-a18d-2bff8813d199', '1b868b92-f087-4806-991d-a10790f3701c', NULL, NULL, NULL, NULL, '2026-12-25 15:38:45.575156+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('c3a44ae4-dfc5-497d-b84b-d4d1b2f5de01', '1c17788f-264d-437b-a201-1475b508aeda', NULL, 1, 1, 'USER', 'COMPLETE', 'Make a report', NULL, NULL, '7670b8a7-701b-4dba-b527-5d61b8b19053', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 15:38:45.795433+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('7998f175-122f-488a-afea-9884fffb619d', '1c17788f-264d-437b-a201-1475b508aeda', NULL, 2, 1, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '7670b8a7-701b-4dba-b527-5d61b8b19053', 'support', 'c3a44ae4-dfc5-497d-b84b-d4d1b2f5de01', '80ed132b-ca6f-4293-bd0d-a5ecc80a8a9e', NULL, NULL, NULL, NULL, '2026-12-25 15:38:45.795433+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('496806e6-da45-43f6-b438-aaa612e3ee2a', 'b0d123c4-7b90-48e3-87b3-d2a79ae9cc31', NULL, 1, 1, 'USER', 'COMPLETE', 'Hi', NULL, NULL, '7670b8a7-701b-4dba-b527-5d61b8b19053', NULL, NULL, NULL, 'm', NULL, NULL, NULL, '2026-12-25 15:38:46.266728+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('72407281-8929-4ce0-abcb-421b06b50b8c', 'b0d123c4-7b90-48e3-87b3-d2a79ae9cc31', NULL, 2, 1, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '7670b8a7-701b-4dba-b527-5d61b8b19053', 'support', '496806e6-da45-43f6-b438-aaa612e3ee2a', '686e9a38-7b7e-40d3-8fc1-f6a6abfe1bc5', NULL, NULL, NULL, NULL, '2026-12-25 15:38:46.266728+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('17f1b36d-1b47-4319-a08c-117aaa642cdc', 'dcb9ac93-3485-426b-8ac9-1b0c53990f27', NULL, 1, 1, 'USER', 'COMPLETE', 'I need a person', NULL, NULL, '00000000-0000-4000-8000-000000000001', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 15:38:46.369691+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('39ae3c16-d138-4e92-8fcc-c589c1372752', 'dcb9ac93-3485-426b-8ac9-1b0c53990f27', NULL, 2, 1, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '00000000-0000-4000-8000-000000000001', 'support', '17f1b36d-1b47-4319-a08c-117aaa642cdc', '57c4bbb7-dc6d-4b30-bf3d-e1ba2c79fccd', NULL, NULL, NULL, NULL, '2026-12-25 15:38:46.369691+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('54f3392a-f722-4a98-a500-2a9f2e380ec5', 'dcb9ac93-3485-426b-8ac9-1b0c53990f27', NULL, 3, 3, 'OPERATOR', 'COMPLETE', 'How can I help?', NULL, NULL, '300f3066-9f95-468d-acca-f1cd140025cc', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 15:38:46.598389+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('c94798ea-a20c-455e-91ba-1aab5619c57d', '489241ba-282e-4caf-84cf-f91a777a72c5', NULL, 1, 1, 'USER', 'COMPLETE', 'I need a person', NULL, NULL, '00000000-0000-4000-8000-000000000001', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 15:38:46.640365+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('a0b485c8-b324-4350-896d-6314d046277b', '489241ba-282e-4caf-84cf-f91a777a72c5', NULL, 2, 1, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '00000000-0000-4000-8000-000000000001', 'support', 'c94798ea-a20c-455e-91ba-1aab5619c57d', '2c02b235-8e3a-48e4-82ae-a7bf5a8a3c99', NULL, NULL, NULL, NULL, '2026-12-25 15:38:46.640365+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('1f2a8dd3-3243-4c42-8c66-6382dbde75b1', '258307d1-608b-44dc-9f9b-212c3326488e', NULL, 1, 1, 'USER', 'COMPLETE', 'Refund order 7', NULL, NULL, '7670b8a7-701b-4dba-b527-5d61b8b19053', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 15:38:46.848479+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('ab32657a-ab60-4949-86a2-bda09f7a8e9f', '258307d1-608b-44dc-9f9b-212c3326488e', NULL, 2, 1, 'AGENT', 'COMPLETE', '', NULL, NULL, '7670b8a7-701b-4dba-b527-5d61b8b19053', 'support', '1f2a8dd3-3243-4c42-8c66-6382dbde75b1', 'caef1e30-1c95-46f0-b588-d7ebdbb29a7a', NULL, NULL, NULL, NULL, '2026-12-25 15:38:46.848479+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('41a50862-be55-4b72-bc81-8030ba37eef9', '0a2733cc-d29a-4fe4-86af-6dbc9802e0a5', NULL, 1, 1, 'USER', 'COMPLETE', 'Where is order 8?', NULL, NULL, '7670b8a7-701b-4dba-b527-5d61b8b19053', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 15:38:52.135159+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('697598b0-0eb8-44f7-a7ab-5b081befa802', '0a2733cc-d29a-4fe4-86af-6dbc9802e0a5', NULL, 2, 1, 'AGENT', 'IN_PROGRESS', 'Looking. ', NULL, NULL, '7670b8a7-701b-4dba-b527-5d61b8b19053', 'support', '41a50862-be55-4b72-bc81-8030ba37eef9', '332cc7c2-c6a3-4eb6-85e2-0e6703dcfbe4', NULL, NULL, NULL, NULL, '2026-12-25 15:38:52.135159+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('494e188a-c940-49da-98a1-0f30a2c4f1de', '9475662d-da81-4d4b-a8dc-52ce4ac59b48', NULL, 1, 1, 'USER', 'COMPLETE', 'Is anybody there?', NULL, NULL, '7670b8a7-701b-4dba-b527-5d61b8b19053', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 15:38:53.315409+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('0d98f9a4-c45c-4851-8ff3-b76adadfa640', '9475662d-da81-4d4b-a8dc-52ce4ac59b48', NULL, 2, 1, 'AGENT', 'IN_PROGRESS', '', NULL, NULL, '7670b8a7-701b-4dba-b527-5d61b8b19053', 'support', '494e188a-c940-49da-98a1-0f30a2c4f1de', 'c41ae9d1-51f7-420e-a14d-5dd3b20a2753', NULL, NULL, NULL, NULL, '2026-12-25 15:38:53.315409+00');


INSERT INTO public.run_marks (run_id, number, mark) VALUES ('4e153b8e-ec0e-4d5e-a204-0b621198a7b0', 1, '{"offset":9,"event":{"call_id":"NXpHzblm9","name":"find_order","delegates":false,"arguments":null,"kind":"started"}}');
INSERT INTO public.run_marks (run_id, number, mark) VALUES ('4e153b8e-ec0e-4d5e-a204-0b621198a7b0', 2, '{"offset":9,"event":{"call_id":"NXpHzblm9","summary":"Order 7 has shipped","guest_summary":"Succeeded","is_error":false,"sources":[],"kind":"finished"}}');
INSERT INTO public.run_marks (run_id, number, mark) VALUES ('332cc7c2-c6a3-4eb6-85e2-0e6703dcfbe4', 1, '{"offset":9,"event":{"call_id":"y9ih1XS1T","name":"find_order","delegates":false,"arguments":null,"kind":"started"}}');
INSERT INTO public.run_marks (run_id, number, mark) VALUES ('332cc7c2-c6a3-4eb6-85e2-0e6703dcfbe4', 2, '{"offset":9,"event":{"call_id":"y9ih1XS1T","summary":"Order 8 has shipped","guest_summary":"Succeeded","is_error":false,"sources":[],"kind":"finished"}}');


INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('4e153b8e-ec0e-4d5e-a204-0b621198a7b0', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:38:45.186404Z","started_at":"2026-12-25T15:38:44.864645Z","model":"main-model","message":{"text":"Looking. ","calls":[{"id":"NXpHzblm9","name":"find_order","arguments":"{\"order\": \"7\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('4e153b8e-ec0e-4d5e-a204-0b621198a7b0', 2, 1, NULL, 'call_started', '{"at":"2026-12-25T15:38:45.186632Z","call_id":"NXpHzblm9","name":"find_order","repeatable":true,"delegates":false,"public_arguments":null,"kind":"call_started"}', '{"order":"7"}');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('4e153b8e-ec0e-4d5e-a204-0b621198a7b0', 3, 1, NULL, 'call_finished', '{"at":"2026-12-25T15:38:45.217573Z","name":"find_order","result":{"call_id":"NXpHzblm9","text":"Order 7 has shipped","is_error":false,"kind":"tool"},"summary":"Order 7 has shipped","guest_summary":"Succeeded","outcome":"succeeded","changes":[],"sources":[],"kind":"call_finished"}', '"Order 7 has shipped"');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('4e153b8e-ec0e-4d5e-a204-0b621198a7b0', 4, 1, NULL, 'model', '{"at":"2026-12-25T15:38:45.231064Z","started_at":"2026-12-25T15:38:45.226334Z","model":"main-model","message":{"text":"It shipped 📦","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('190cb5a3-aaff-4c40-aa81-537fa94f4c11', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:38:45.515523Z","started_at":"2026-12-25T15:38:45.510136Z","model":"main-model","message":null,"usage":{"input_tokens":0,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":0,"cost":0.0,"estimated":false},"error":"The model server refused the request (HTTP 400).","rejected":"invalid","withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', '"{\"error\": {\"message\": \"The script says to fail.\", \"type\": \"invalid_request_error\", \"code\": null}}"');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('1b868b92-f087-4806-991d-a10790f3701c', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:38:45.747266Z","started_at":"2026-12-25T15:38:45.744129Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('80ed132b-ca6f-4293-bd0d-a5ecc80a8a9e', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:38:45.831977Z","started_at":"2026-12-25T15:38:45.827657Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('686e9a38-7b7e-40d3-8fc1-f6a6abfe1bc5', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:38:46.322330Z","started_at":"2026-12-25T15:38:46.313256Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('57c4bbb7-dc6d-4b30-bf3d-e1ba2c79fccd', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:38:46.424611Z","started_at":"2026-12-25T15:38:46.403038Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('2c02b235-8e3a-48e4-82ae-a7bf5a8a3c99', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:38:46.759018Z","started_at":"2026-12-25T15:38:46.733236Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('caef1e30-1c95-46f0-b588-d7ebdbb29a7a', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:38:46.897334Z","started_at":"2026-12-25T15:38:46.892579Z","model":"main-model","message":{"text":"","calls":[{"id":"GjjRpOryH","name":"refund","arguments":"{\"order\": \"7\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('caef1e30-1c95-46f0-b588-d7ebdbb29a7a', 2, 1, NULL, 'approval_requested', '{"at":"2026-12-25T15:38:46.897604Z","call_id":"GjjRpOryH","name":"refund","kind":"approval_requested"}', '{"order":"7"}');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('332cc7c2-c6a3-4eb6-85e2-0e6703dcfbe4', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:38:53.095458Z","started_at":"2026-12-25T15:38:52.284235Z","model":"main-model","message":{"text":"Looking. ","calls":[{"id":"y9ih1XS1T","name":"find_order","arguments":"{\"order\": \"8\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('332cc7c2-c6a3-4eb6-85e2-0e6703dcfbe4', 2, 1, NULL, 'call_started', '{"at":"2026-12-25T15:38:53.095702Z","call_id":"y9ih1XS1T","name":"find_order","repeatable":true,"delegates":false,"public_arguments":null,"kind":"call_started"}', '{"order":"8"}');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('332cc7c2-c6a3-4eb6-85e2-0e6703dcfbe4', 3, 1, NULL, 'call_finished', '{"at":"2026-12-25T15:38:53.183186Z","name":"find_order","result":{"call_id":"y9ih1XS1T","text":"Order 8 has shipped","is_error":false,"kind":"tool"},"summary":"Order 8 has shipped","guest_summary":"Succeeded","outcome":"succeeded","changes":[],"sources":[],"kind":"call_finished"}', '"Order 8 has shipped"');


INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('4e153b8e-ec0e-4d5e-a204-0b621198a7b0', 'a92211b7-9700-4855-89cb-a2047ac598f7', 1, '70aba916-20bc-46d3-b4ed-1a12d5735bc7', 'e5c3f99f-e06f-4860-94bb-ec3a021c28fb', NULL, NULL, 'support', 'Support', '7670b8a7-701b-4dba-b527-5d61b8b19053', '7670b8a7-701b-4dba-b527-5d61b8b19053', NULL, NULL, 'e5c3f99f-e06f-4860-94bb-ec3a021c28fb', 'COMPLETED', NULL, NULL, false, '2026-12-25 15:38:50.831484+00', 1, 0, 0, 2, 4, 9, NULL, '{"input_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":10,"cost":0.00004,"estimated":false}', NULL, '2026-12-25 15:38:44.744989+00', '2026-12-25 15:38:44.831484+00', '2026-12-25 15:38:45.185769+00', '2026-12-25 15:38:45.241607+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"7670b8a7-701b-4dba-b527-5d61b8b19053","scopes":["conversation:manage","conversation:read","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"5a60611f-ae94-4485-959e-fcbdecf45f88","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('190cb5a3-aaff-4c40-aa81-537fa94f4c11', 'a92211b7-9700-4855-89cb-a2047ac598f7', 6, '50c96ba6-194c-45df-a18d-2bff8813d199', 'bb37e91f-e4f2-4940-a55d-b47027b20a88', NULL, NULL, 'support', 'Support', '7670b8a7-701b-4dba-b527-5d61b8b19053', '7670b8a7-701b-4dba-b527-5d61b8b19053', NULL, NULL, 'bb37e91f-e4f2-4940-a55d-b47027b20a88', 'FAILED', 'The model server refused the request (HTTP 400).', NULL, false, '2026-12-25 15:38:51.680941+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":0,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":0,"cost":0.0,"estimated":false}', NULL, '2026-12-25 15:38:45.380749+00', '2026-12-25 15:38:45.414626+00', NULL, '2026-12-25 15:38:45.524683+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"7670b8a7-701b-4dba-b527-5d61b8b19053","scopes":["conversation:manage","conversation:read","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"5a60611f-ae94-4485-959e-fcbdecf45f88","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('1b868b92-f087-4806-991d-a10790f3701c', 'a92211b7-9700-4855-89cb-a2047ac598f7', 8, '50c96ba6-194c-45df-a18d-2bff8813d199', 'e8cf8a46-35c7-4db8-ac20-29805344be3c', 'd30ef776-4077-4188-b056-d6502801db88', NULL, 'support', 'Support', '7670b8a7-701b-4dba-b527-5d61b8b19053', '7670b8a7-701b-4dba-b527-5d61b8b19053', NULL, NULL, 'e8cf8a46-35c7-4db8-ac20-29805344be3c', 'COMPLETED', NULL, NULL, false, '2026-12-25 15:38:51.632959+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 15:38:45.575156+00', '2026-12-25 15:38:45.632959+00', '2026-12-25 15:38:45.746989+00', '2026-12-25 15:38:45.768579+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"7670b8a7-701b-4dba-b527-5d61b8b19053","scopes":["conversation:manage","conversation:read","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"5a60611f-ae94-4485-959e-fcbdecf45f88","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('80ed132b-ca6f-4293-bd0d-a5ecc80a8a9e', '1c17788f-264d-437b-a201-1475b508aeda', 1, 'c3a44ae4-dfc5-497d-b84b-d4d1b2f5de01', '7998f175-122f-488a-afea-9884fffb619d', NULL, NULL, 'support', 'Support', '7670b8a7-701b-4dba-b527-5d61b8b19053', '7670b8a7-701b-4dba-b527-5d61b8b19053', NULL, 's', '7998f175-122f-488a-afea-9884fffb619d', 'COMPLETED', NULL, NULL, false, '2026-12-25 15:38:51.819839+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', 'c8753568-1583-4b30-b55e-3a49cbcc0224', '2026-12-25 15:38:45.795433+00', '2026-12-25 15:38:45.819839+00', '2026-12-25 15:38:45.831715+00', '2026-12-25 15:38:45.834063+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"7670b8a7-701b-4dba-b527-5d61b8b19053","scopes":["conversation:manage","conversation:read","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"5a60611f-ae94-4485-959e-fcbdecf45f88","guest":null,"expires_at":null,"external_id":null},"data":{},"history":[{"text":"Make a report","images":[],"kind":"user"}],"max_history":null,"history_from":null,"plan_mode":false,"keeping":{"artifact_id":null,"notify":false},"resolution":null,"front_end":null,"needs_title":false}', NULL, '{"title":"Report"}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('686e9a38-7b7e-40d3-8fc1-f6a6abfe1bc5', 'b0d123c4-7b90-48e3-87b3-d2a79ae9cc31', 1, '496806e6-da45-43f6-b438-aaa612e3ee2a', '72407281-8929-4ce0-abcb-421b06b50b8c', NULL, NULL, 'support', 'Support', '7670b8a7-701b-4dba-b527-5d61b8b19053', '7670b8a7-701b-4dba-b527-5d61b8b19053', NULL, NULL, '72407281-8929-4ce0-abcb-421b06b50b8c', 'COMPLETED', NULL, NULL, false, '2026-12-25 15:38:52.299571+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 15:38:46.266728+00', '2026-12-25 15:38:46.299571+00', '2026-12-25 15:38:46.318699+00', '2026-12-25 15:38:46.330272+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"7670b8a7-701b-4dba-b527-5d61b8b19053","scopes":["conversation:manage","conversation:read","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"5a60611f-ae94-4485-959e-fcbdecf45f88","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":{"thread_id":"t","run_id":"r","tools":[],"context":[],"forwarded_props":null,"guidance":[]},"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('57c4bbb7-dc6d-4b30-bf3d-e1ba2c79fccd', 'dcb9ac93-3485-426b-8ac9-1b0c53990f27', 1, '17f1b36d-1b47-4319-a08c-117aaa642cdc', '39ae3c16-d138-4e92-8fcc-c589c1372752', NULL, NULL, 'support', 'Support', '00000000-0000-4000-8000-000000000001|ebe1e8a0-d204-4ac1-b0b2-162918ccfc23', '00000000-0000-4000-8000-000000000002', 'site', NULL, '39ae3c16-d138-4e92-8fcc-c589c1372752', 'COMPLETED', NULL, NULL, false, '2026-12-25 15:38:52.391648+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 15:38:46.369691+00', '2026-12-25 15:38:46.391648+00', '2026-12-25 15:38:46.424282+00', '2026-12-25 15:38:46.442552+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"00000000-0000-4000-8000-000000000001","scopes":["agent:execute"],"email":null,"key_id":null,"guest":{"visitor_id":"ebe1e8a0-d204-4ac1-b0b2-162918ccfc23","widget_id":"site","agent_id":"support","known":null},"expires_at":"2026-12-25T15:53:46Z","external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('c41ae9d1-51f7-420e-a14d-5dd3b20a2753', '9475662d-da81-4d4b-a8dc-52ce4ac59b48', 1, '494e188a-c940-49da-98a1-0f30a2c4f1de', '0d98f9a4-c45c-4851-8ff3-b76adadfa640', NULL, NULL, 'support', 'Support', '7670b8a7-701b-4dba-b527-5d61b8b19053', '7670b8a7-701b-4dba-b527-5d61b8b19053', NULL, NULL, '0d98f9a4-c45c-4851-8ff3-b76adadfa640', 'QUEUED', NULL, NULL, false, NULL, 0, 0, 0, 0, 0, 0, NULL, NULL, NULL, '2026-12-25 15:38:53.315409+00', NULL, NULL, NULL, '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"7670b8a7-701b-4dba-b527-5d61b8b19053","scopes":["conversation:manage","conversation:read","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"5a60611f-ae94-4485-959e-fcbdecf45f88","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('2c02b235-8e3a-48e4-82ae-a7bf5a8a3c99', '489241ba-282e-4caf-84cf-f91a777a72c5', 1, 'c94798ea-a20c-455e-91ba-1aab5619c57d', 'a0b485c8-b324-4350-896d-6314d046277b', NULL, NULL, 'support', 'Support', '00000000-0000-4000-8000-000000000001|6006137a-ab13-4024-884b-4a440146db69', '00000000-0000-4000-8000-000000000002', 'site', NULL, 'a0b485c8-b324-4350-896d-6314d046277b', 'COMPLETED', NULL, NULL, false, '2026-12-25 15:38:52.699472+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 15:38:46.640365+00', '2026-12-25 15:38:46.699472+00', '2026-12-25 15:38:46.751865+00', '2026-12-25 15:38:46.778148+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"00000000-0000-4000-8000-000000000001","scopes":["agent:execute"],"email":null,"key_id":null,"guest":{"visitor_id":"6006137a-ab13-4024-884b-4a440146db69","widget_id":"site","agent_id":"support","known":null},"expires_at":"2026-12-25T15:53:46Z","external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('caef1e30-1c95-46f0-b588-d7ebdbb29a7a', '258307d1-608b-44dc-9f9b-212c3326488e', 1, '1f2a8dd3-3243-4c42-8c66-6382dbde75b1', 'ab32657a-ab60-4949-86a2-bda09f7a8e9f', NULL, NULL, 'support', 'Support', '7670b8a7-701b-4dba-b527-5d61b8b19053', '7670b8a7-701b-4dba-b527-5d61b8b19053', NULL, NULL, 'ab32657a-ab60-4949-86a2-bda09f7a8e9f', 'WAITING_FOR_USER', NULL, NULL, false, '2026-12-25 15:38:52.879774+00', 1, 0, 0, 0, 2, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 15:38:46.848479+00', '2026-12-25 15:38:46.879774+00', NULL, '2026-12-25 15:38:46.910705+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"7670b8a7-701b-4dba-b527-5d61b8b19053","scopes":["conversation:manage","conversation:read","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"5a60611f-ae94-4485-959e-fcbdecf45f88","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('332cc7c2-c6a3-4eb6-85e2-0e6703dcfbe4', '0a2733cc-d29a-4fe4-86af-6dbc9802e0a5', 1, '41a50862-be55-4b72-bc81-8030ba37eef9', '697598b0-0eb8-44f7-a7ab-5b081befa802', NULL, NULL, 'support', 'Support', '7670b8a7-701b-4dba-b527-5d61b8b19053', '7670b8a7-701b-4dba-b527-5d61b8b19053', NULL, NULL, '697598b0-0eb8-44f7-a7ab-5b081befa802', 'RUNNING', NULL, NULL, false, '2026-12-25 15:38:58.250954+00', 1, 0, 0, 2, 3, 9, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 15:38:52.135159+00', '2026-12-25 15:38:52.250954+00', '2026-12-25 15:38:53.094762+00', NULL, '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"7670b8a7-701b-4dba-b527-5d61b8b19053","scopes":["conversation:manage","conversation:read","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"5a60611f-ae94-4485-959e-fcbdecf45f88","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);


INSERT INTO public.spending (day, account, tokens, cost) VALUES ('2026-12-25', 'widget:site', 30, 3.9999999999999996e-05);


INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('00000000-0000-4000-8000-000000000001', NULL, NULL, 'guest', false, NULL, NULL, NULL, NULL, '2026-12-25 15:38:39.969436+00');
INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('00000000-0000-4000-8000-000000000002', NULL, NULL, 'system', false, NULL, NULL, NULL, NULL, '2026-12-25 15:38:39.969436+00');
INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('300f3066-9f95-468d-acca-f1cd140025cc', 'admin@example.com', NULL, 'admin', false, NULL, NULL, NULL, NULL, '2026-12-25 15:38:44.057869+00');
INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('7670b8a7-701b-4dba-b527-5d61b8b19053', 'ada@example.com', NULL, 'user', false, NULL, NULL, NULL, NULL, '2026-12-25 15:38:44.097726+00');
INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('1277f484-a63f-4ccd-8b0c-cde7187e47ba', 'olu@example.com', 'Olú', 'operator', false, '$argon2id$v=19$m=19456,t=3,p=1$k+Rxu5gQPZpZYFDNDyE8IA$7QjyjMRRn7xteE08WQ4qQNMCcuqv4cV6LXzXRDqhJJY', NULL, NULL, NULL, '2026-12-25 15:38:44.201035+00');


INSERT INTO public.webhooks (id, conversation_id, created_at, attempts, first_tried_at, due_at) VALUES ('cf047b0e-02cf-4f5f-b07b-da523917a22b', '489241ba-282e-4caf-84cf-f91a777a72c5', '2026-12-25 15:38:46.830279+00', 1, '2026-12-25 15:38:47.350178+00', '2026-12-25 15:38:52.369834+00');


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


