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


INSERT INTO public.api_keys (id, user_id, kind, name, hint, digest, scopes, created_at, expires_at) VALUES ('d55bec07-edef-4282-9699-1fc3ca60853a', '2c90ad36-47c9-4666-abf1-e9da88999574', 'key', NULL, 'rk_…NSI8', '79bc92330bba041e0ae7e1d5879903b8d1ae329f3bbba34f3340e5db20e5157d', '["admin","agent:execute","conversation:manage","conversation:read","conversation:write"]', '2026-12-25 15:22:01.576444+00', NULL);
INSERT INTO public.api_keys (id, user_id, kind, name, hint, digest, scopes, created_at, expires_at) VALUES ('6ec25946-5a32-4660-b1fb-e0bbc1e6e741', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', 'key', NULL, 'rk_…hcOo', '398c8bf37d08d8f6b2123f547138b0b1bb3105c948104b156318926ae40a613d', '["agent:execute","conversation:manage","conversation:read","conversation:write"]', '2026-12-25 15:22:01.639478+00', NULL);
INSERT INTO public.api_keys (id, user_id, kind, name, hint, digest, scopes, created_at, expires_at) VALUES ('4c950ebe-cda3-439c-99fe-6ef6b6ef40d1', '1fcc67f1-ff3f-4411-b470-e4ac8b568601', 'session', NULL, 'rk_…_MQE', 'e4791d37a2ed8f248c8c1baebf2f7c1e88426d113786c12703a6aaf019cf2f29', '[]', '2026-12-25 15:22:01.810171+00', '2027-01-01 15:22:01.810079+00');


INSERT INTO public.artifact_versions (id, conversation_id, artifact_id, number, run_id, name, created_at, content) VALUES ('db0d5470-d463-4632-92a5-ea8222324ee1', 'bdf708e9-61ce-4c8a-be56-f4a844569012', '5f456c12-c3c2-47b2-bdec-9ca30723cb30', 1, '7b4ea5f4-e516-4599-9771-b32aa93ff7ea', 'Report', '2026-12-25 15:22:03.301557+00', '{"title":"Report"}');


INSERT INTO public.attachments (id, conversation_id, owner_key, name, media_type, size, created_at, content) VALUES ('f6704961-b310-4d3e-bbd3-520eefd49f7f', '8e25b7c7-cff1-4d07-be55-384eda4e615d', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', 'notes.txt', 'text/plain', 7, '2026-12-25 15:22:02.24063+00', '\x4772c3bcc39f65');


INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('541cc15d-3246-4d45-b925-19479678d0cb', '2026-12-25 15:22:01.721651+00', '2c90ad36-47c9-4666-abf1-e9da88999574', 'invitation.create', 'f701b69a-ce48-49ec-a5c4-0a4477b4dc06');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('a42da3a6-58a1-4b97-ba6e-a14db20efb8e', '2026-12-25 15:22:01.800918+00', '1fcc67f1-ff3f-4411-b470-e4ac8b568601', 'invitation.accept', 'f701b69a-ce48-49ec-a5c4-0a4477b4dc06');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('68ff30f7-4752-4ade-abcb-3b9f8a0ec0d3', '2026-12-25 15:22:02.044274+00', '1fcc67f1-ff3f-4411-b470-e4ac8b568601', 'user.change_password', '1fcc67f1-ff3f-4411-b470-e4ac8b568601');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('1984162e-21a7-40a9-bf28-a466a3d0f3c5', '2026-12-25 15:22:02.06965+00', '2c90ad36-47c9-4666-abf1-e9da88999574', 'invitation.create', 'c177afd6-9bd3-4d3c-b5ba-c87dd2c1ed3a');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('3fb8adfa-59f1-4f82-98ed-30b7eab73fac', '2026-12-25 15:22:02.099162+00', '2c90ad36-47c9-4666-abf1-e9da88999574', 'model.save', 'stored');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('18ddb3f7-2b76-4367-b9c4-9af886c0fdac', '2026-12-25 15:22:02.130449+00', '2c90ad36-47c9-4666-abf1-e9da88999574', 'agent.save', 'stored');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('fce6c919-d145-4d08-a5a3-5052e807ccac', '2026-12-25 15:22:02.169914+00', '2c90ad36-47c9-4666-abf1-e9da88999574', 'widget.save', 'stored');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('337bbcf9-6e36-4fcb-a674-5883b4973326', '2026-12-25 15:22:02.2097+00', '2c90ad36-47c9-4666-abf1-e9da88999574', 'widget.set_secret', 'stored');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('24ea5f9b-414e-49cf-91a3-853982f72494', '2026-12-25 15:22:03.795801+00', '2c90ad36-47c9-4666-abf1-e9da88999574', 'conversation.take_over', 'a5cb6177-0471-4ab7-8549-717d1823b19e');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('19d96060-bbf0-516d-81eb-b0e8211f79ff', '2026-12-25 15:22:03.809643+00', '2c90ad36-47c9-4666-abf1-e9da88999574', 'conversation.read', 'a5cb6177-0471-4ab7-8549-717d1823b19e');
INSERT INTO public.audit_log (id, at, actor_id, action, subject) VALUES ('40acfde3-5285-4255-ae94-fd3052fd43e9', '2026-12-25 15:22:03.945492+00', '2c90ad36-47c9-4666-abf1-e9da88999574', 'conversation.write', 'a5cb6177-0471-4ab7-8549-717d1823b19e');


INSERT INTO public.branches (id, conversation_id, parent_id, fork_sequence, name, created_at) VALUES ('71930921-2ede-497b-8308-db7ffcc37c42', '8e25b7c7-cff1-4d07-be55-384eda4e615d', NULL, 3, NULL, '2026-12-25 15:22:03.118036+00');


INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('8e25b7c7-cff1-4d07-be55-384eda4e615d', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', NULL, NULL, NULL, 'Order 7', false, NULL, NULL, NULL, NULL, 5, 9, '2026-12-25 15:22:02.279664+00', '2026-12-25 15:22:03.240658+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('bdf708e9-61ce-4c8a-be56-f4a844569012', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 2, 2, '2026-12-25 15:22:03.267592+00', '2026-12-25 15:22:03.295073+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('6596a41a-3c2b-45c5-b9fd-ffe0c730017d', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', NULL, NULL, 't', NULL, false, NULL, NULL, NULL, NULL, 2, 2, '2026-12-25 15:22:03.566239+00', '2026-12-25 15:22:03.604127+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('a5cb6177-0471-4ab7-8549-717d1823b19e', '00000000-0000-4000-8000-000000000001', '00000000-0000-4000-8000-000000000001|9e8ed1f3-dead-41f9-b24b-c9dab010dca0', 'site', NULL, NULL, NULL, false, 'TAKEN_OVER', '2026-12-25 15:22:03.769762+00', 'A broken teapot', '2c90ad36-47c9-4666-abf1-e9da88999574', 3, 5, '2026-12-25 15:22:03.642209+00', '2026-12-25 15:22:03.923033+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('8a006da1-3068-44d3-9c44-4cca0ba87e41', '00000000-0000-4000-8000-000000000001', '00000000-0000-4000-8000-000000000001|fa13148b-d2d0-4b2a-a904-e4bce41c3851', 'site', NULL, NULL, NULL, false, 'WAITING', '2026-12-25 15:22:04.192267+00', 'A broken teapot', NULL, 2, 3, '2026-12-25 15:22:04.010039+00', '2026-12-25 15:22:04.192267+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('e55185b2-3721-4354-94e2-7cb36785a10a', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 2, 2, '2026-12-25 15:22:04.216109+00', '2026-12-25 15:22:04.279461+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('bf6ffe1b-beef-4e89-addf-9bc08a7f4adf', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 2, 1, '2026-12-25 15:22:08.163038+00', '2026-12-25 15:22:08.163072+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('aabf2289-080a-4262-8861-8b02e75a806b', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 2, 1, '2026-12-25 15:22:08.710525+00', '2026-12-25 15:22:08.71056+00');


INSERT INTO public.daily_usage (day, agent_id, widget_id, runs, failed_runs, input_tokens, output_tokens, cost, first_texts, first_text_seconds) VALUES ('2026-12-25', 'support', '', 6, 1, 60, 30, 0.00012000000000000002, 4, 0.7070789999999999);
INSERT INTO public.daily_usage (day, agent_id, widget_id, runs, failed_runs, input_tokens, output_tokens, cost, first_texts, first_text_seconds) VALUES ('2026-12-25', 'support', 'site', 2, 0, 20, 10, 4e-05, 2, 0.15604300000000002);


INSERT INTO public.decisions (id, run_id, conversation_id, kind, call_id, tool, arguments, approver, answer, answered_by, linked_run_id, client_result, created_at, answered_at) VALUES ('7c734b81-6f35-4316-9e63-0ccd02a5b561', '9dab28c7-d7c9-40f5-a40c-dec45d6f05b6', 'e55185b2-3721-4354-94e2-7cb36785a10a', 'approval', 'YPW9ZwjBD', 'refund', '{"order": "7"}', 'owner', NULL, NULL, NULL, NULL, '2026-12-25 15:22:04.297178+00', NULL);


INSERT INTO public.definitions (kind, id, body, sealed_secret) VALUES ('model', 'stored', '{"provider":"openai","name":"stored-model","base_url":"http://model.invalid/v1","enabled":true}', 'gAAAAABrLooa3b6JuK3YLjHxT0mSwMCI5ByGZWn-ETdEFbEFLs-20Ef1FSsXWt0c1taJbIge-aK21Jzh9xSfb6mvTP8C7_aKpfRXEb6dbOhnVDtt9X5Jjt8=');
INSERT INTO public.definitions (kind, id, body, sealed_secret) VALUES ('agent', 'stored', '{"model":"stored","name":"Stored"}', NULL);
INSERT INTO public.definitions (kind, id, body, sealed_secret) VALUES ('widget', 'stored', '{"key":"pk_b0e1b0ebbeeb57314ec98be7","agent":"stored","allowed_origins":["https://shop.example"],"title":"Help"}', 'gAAAAABrLooaOiHta9at3b6YPFMei94n6P1E6a788LF7BDhmAspQ7qyiPHaUQIYWs0_GSS15BAF7GW3q4tk89uBsiGabipHu2kxhEGlay5xwGatXuti2uiRo5MyxP9aVnnxiQGKzuCQI');


INSERT INTO public.definitions_revision (id, number) VALUES (1, 4);


INSERT INTO public.grants (conversation_id, user_id, level) VALUES ('8e25b7c7-cff1-4d07-be55-384eda4e615d', '2c90ad36-47c9-4666-abf1-e9da88999574', 1);


INSERT INTO public.invitations (id, digest, email, role, inviter_id, for_first_admin, created_at, expires_at) VALUES ('5406a510-b922-4541-8fb8-a85233517abc', '3a13bf62981fe5e3c17132d52f8eb5a22a6a14dd433190cb79bb61cc0e798117', 'admin@localhost', 'admin', NULL, true, '2026-12-25 15:21:57.213366+00', '2999-01-01 00:00:00+00');
INSERT INTO public.invitations (id, digest, email, role, inviter_id, for_first_admin, created_at, expires_at) VALUES ('c177afd6-9bd3-4d3c-b5ba-c87dd2c1ed3a', '7788e065aaddde1ffe7d3aa055e3392597646a867cf77700d1c83e6376f4dfa1', 'new@example.com', 'operator', '2c90ad36-47c9-4666-abf1-e9da88999574', false, '2026-12-25 15:22:02.067359+00', '2999-01-01 00:00:00+00');


INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('ede4fb36-7929-4bdc-8c2c-b2c06800ec4a', '8e25b7c7-cff1-4d07-be55-384eda4e615d', NULL, 1, 1, 'USER', 'COMPLETE', 'Où est l''ordre 7?', NULL, '[{"id":"f6704961-b310-4d3e-bbd3-520eefd49f7f","name":"notes.txt","media_type":"text/plain","size":7}]', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', NULL, NULL, NULL, NULL, NULL, NULL, '6a53bd1e-7115-4bf7-8aba-ad2938b7361a|a7937b64b8caa58f03721bb6bacf5c78cb235febe0e70b1b84cd99541461a08e', '2026-12-25 15:22:02.27971+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('536d4009-ec86-4640-af76-97b08020eb93', '8e25b7c7-cff1-4d07-be55-384eda4e615d', NULL, 2, 1, 'AGENT', 'COMPLETE', 'Looking. 

It shipped 📦', NULL, NULL, '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', 'support', 'ede4fb36-7929-4bdc-8c2c-b2c06800ec4a', 'e9cd0f95-fd48-45b5-9e01-b04c2ede6edd', NULL, 'UP', 'Quick', NULL, '2026-12-25 15:22:02.27971+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('fb59d7ac-b371-4fad-a909-39c2f75df51a', '8e25b7c7-cff1-4d07-be55-384eda4e615d', NULL, 3, 3, 'USER', 'COMPLETE', 'And order 9?', NULL, NULL, '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 15:22:02.965+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('e6516185-538e-494a-a332-9978a276c316', '8e25b7c7-cff1-4d07-be55-384eda4e615d', NULL, 4, 3, 'AGENT', 'ERROR', '', 'The model server refused the request (HTTP 400).', NULL, '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', 'support', 'fb59d7ac-b371-4fad-a909-39c2f75df51a', 'eb17636e-89bb-491a-8751-90fe46827d12', NULL, NULL, NULL, NULL, '2026-12-25 15:22:02.965+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('f5a0b4d6-da7a-4479-b802-b06fe7b077f2', '8e25b7c7-cff1-4d07-be55-384eda4e615d', '71930921-2ede-497b-8308-db7ffcc37c42', 5, 3, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', 'support', 'fb59d7ac-b371-4fad-a909-39c2f75df51a', '4458d2da-32a1-4aab-b9db-0f2c0a615749', NULL, NULL, NULL, NULL, '2026-12-25 15:22:03.118036+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('bd479885-05bd-4592-9445-384995e21ae9', 'bdf708e9-61ce-4c8a-be56-f4a844569012', NULL, 1, 1, 'USER', 'COMPLETE', 'Make a report', NULL, NULL, '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 15:22:03.267623+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('dac3ac23-4a7e-4c84-8480-d72be99950ec', 'bdf708e9-61ce-4c8a-be56-f4a844569012', NULL, 2, 1, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', 'support', 'bd479885-05bd-4592-9445-384995e21ae9', '7b4ea5f4-e516-4599-9771-b32aa93ff7ea', NULL, NULL, NULL, NULL, '2026-12-25 15:22:03.267623+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('187c97da-b81f-413c-96fc-ce3e1df6cdb9', '6596a41a-3c2b-45c5-b9fd-ffe0c730017d', NULL, 1, 1, 'USER', 'COMPLETE', 'Hi', NULL, NULL, '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', NULL, NULL, NULL, 'm', NULL, NULL, NULL, '2026-12-25 15:22:03.566275+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('cfa8da68-bade-46c2-a84b-6fb25f819b98', '6596a41a-3c2b-45c5-b9fd-ffe0c730017d', NULL, 2, 1, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', 'support', '187c97da-b81f-413c-96fc-ce3e1df6cdb9', '54027775-8181-4af6-859d-af7434541cf7', NULL, NULL, NULL, NULL, '2026-12-25 15:22:03.566275+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('43942de3-8450-48dc-9e82-da55539a8e54', 'a5cb6177-0471-4ab7-8549-717d1823b19e', NULL, 1, 1, 'USER', 'COMPLETE', 'I need a person', NULL, NULL, '00000000-0000-4000-8000-000000000001', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 15:22:03.642259+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('456fb53e-fa5e-47f8-9a60-ab40df214075', 'a5cb6177-0471-4ab7-8549-717d1823b19e', NULL, 2, 1, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '00000000-0000-4000-8000-000000000001', 'support', '43942de3-8450-48dc-9e82-da55539a8e54', 'ab9bde8f-dde8-442c-9dbe-b6f051359930', NULL, NULL, NULL, NULL, '2026-12-25 15:22:03.642259+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('0d06baec-3ed2-42a9-a766-c12dd75f61aa', 'a5cb6177-0471-4ab7-8549-717d1823b19e', NULL, 3, 3, 'OPERATOR', 'COMPLETE', 'How can I help?', NULL, NULL, '2c90ad36-47c9-4666-abf1-e9da88999574', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 15:22:03.923033+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('50f946c7-b1da-4a8f-b63a-7c023251556c', '8a006da1-3068-44d3-9c44-4cca0ba87e41', NULL, 1, 1, 'USER', 'COMPLETE', 'I need a person', NULL, NULL, '00000000-0000-4000-8000-000000000001', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 15:22:04.010116+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('53298695-a3b1-472b-b1e5-bc9a9ac8fa51', '8a006da1-3068-44d3-9c44-4cca0ba87e41', NULL, 2, 1, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '00000000-0000-4000-8000-000000000001', 'support', '50f946c7-b1da-4a8f-b63a-7c023251556c', '346e1532-2718-42a4-8554-f3722a14726c', NULL, NULL, NULL, NULL, '2026-12-25 15:22:04.010116+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('180624bc-d17a-48c1-95bb-d08094139e7b', 'e55185b2-3721-4354-94e2-7cb36785a10a', NULL, 1, 1, 'USER', 'COMPLETE', 'Refund order 7', NULL, NULL, '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 15:22:04.216141+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('6f41a5ad-3cde-4df7-a075-e5dad783766c', 'e55185b2-3721-4354-94e2-7cb36785a10a', NULL, 2, 1, 'AGENT', 'COMPLETE', '', NULL, NULL, '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', 'support', '180624bc-d17a-48c1-95bb-d08094139e7b', '9dab28c7-d7c9-40f5-a40c-dec45d6f05b6', NULL, NULL, NULL, NULL, '2026-12-25 15:22:04.216141+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('4667ff30-b9a7-4471-b515-21e2a3617ffb', 'bf6ffe1b-beef-4e89-addf-9bc08a7f4adf', NULL, 1, 1, 'USER', 'COMPLETE', 'Where is order 8?', NULL, NULL, '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 15:22:08.163072+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('fa3bc6be-febd-4815-9d88-4435e779fa7f', 'bf6ffe1b-beef-4e89-addf-9bc08a7f4adf', NULL, 2, 1, 'AGENT', 'IN_PROGRESS', 'Looking. ', NULL, NULL, '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', 'support', '4667ff30-b9a7-4471-b515-21e2a3617ffb', 'e0f35952-1ee1-4c85-b6c9-d8d82cf2f7c5', NULL, NULL, NULL, NULL, '2026-12-25 15:22:08.163072+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('f794f4a9-98a5-444c-a56b-c6de2fff792d', 'aabf2289-080a-4262-8861-8b02e75a806b', NULL, 1, 1, 'USER', 'COMPLETE', 'Is anybody there?', NULL, NULL, '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 15:22:08.71056+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('06919be5-5844-482f-af6c-dbd900f0215b', 'aabf2289-080a-4262-8861-8b02e75a806b', NULL, 2, 1, 'AGENT', 'IN_PROGRESS', '', NULL, NULL, '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', 'support', 'f794f4a9-98a5-444c-a56b-c6de2fff792d', '13f22d8a-b7bc-496d-ab99-6fabb777285e', NULL, NULL, NULL, NULL, '2026-12-25 15:22:08.71056+00');


INSERT INTO public.run_marks (run_id, number, mark) VALUES ('e9cd0f95-fd48-45b5-9e01-b04c2ede6edd', 1, '{"offset":9,"event":{"call_id":"q7zDHoHKy","name":"find_order","delegates":false,"arguments":null,"kind":"started"}}');
INSERT INTO public.run_marks (run_id, number, mark) VALUES ('e9cd0f95-fd48-45b5-9e01-b04c2ede6edd', 2, '{"offset":9,"event":{"call_id":"q7zDHoHKy","summary":"Order 7 has shipped","guest_summary":"Succeeded","is_error":false,"sources":[],"kind":"finished"}}');
INSERT INTO public.run_marks (run_id, number, mark) VALUES ('e0f35952-1ee1-4c85-b6c9-d8d82cf2f7c5', 1, '{"offset":9,"event":{"call_id":"UDIcPh9Oh","name":"find_order","delegates":false,"arguments":null,"kind":"started"}}');
INSERT INTO public.run_marks (run_id, number, mark) VALUES ('e0f35952-1ee1-4c85-b6c9-d8d82cf2f7c5', 2, '{"offset":9,"event":{"call_id":"UDIcPh9Oh","summary":"Order 8 has shipped","guest_summary":"Succeeded","is_error":false,"sources":[],"kind":"finished"}}');


INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('e9cd0f95-fd48-45b5-9e01-b04c2ede6edd', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:22:02.806358Z","started_at":"2026-12-25T15:22:02.390924Z","model":"main-model","message":{"text":"Looking. ","calls":[{"id":"q7zDHoHKy","name":"find_order","arguments":"{\"order\": \"7\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('e9cd0f95-fd48-45b5-9e01-b04c2ede6edd', 2, 1, NULL, 'call_started', '{"at":"2026-12-25T15:22:02.806604Z","call_id":"q7zDHoHKy","name":"find_order","repeatable":true,"delegates":false,"public_arguments":null,"kind":"call_started"}', '{"order":"7"}');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('e9cd0f95-fd48-45b5-9e01-b04c2ede6edd', 3, 1, NULL, 'call_finished', '{"at":"2026-12-25T15:22:02.829049Z","name":"find_order","result":{"call_id":"q7zDHoHKy","text":"Order 7 has shipped","is_error":false,"kind":"tool"},"summary":"Order 7 has shipped","guest_summary":"Succeeded","outcome":"succeeded","changes":[],"sources":[],"kind":"call_finished"}', '"Order 7 has shipped"');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('e9cd0f95-fd48-45b5-9e01-b04c2ede6edd', 4, 1, NULL, 'model', '{"at":"2026-12-25T15:22:02.846446Z","started_at":"2026-12-25T15:22:02.841208Z","model":"main-model","message":{"text":"It shipped 📦","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('eb17636e-89bb-491a-8751-90fe46827d12', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:22:03.076410Z","started_at":"2026-12-25T15:22:03.072423Z","model":"main-model","message":null,"usage":{"input_tokens":0,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":0,"cost":0.0,"estimated":false},"error":"The model server refused the request (HTTP 400).","rejected":"invalid","withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', '"{\"error\": {\"message\": \"The script says to fail.\", \"type\": \"invalid_request_error\", \"code\": null}}"');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('4458d2da-32a1-4aab-b9db-0f2c0a615749', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:22:03.240239Z","started_at":"2026-12-25T15:22:03.233751Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('7b4ea5f4-e516-4599-9771-b32aa93ff7ea', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:22:03.294762Z","started_at":"2026-12-25T15:22:03.290930Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('54027775-8181-4af6-859d-af7434541cf7', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:22:03.603767Z","started_at":"2026-12-25T15:22:03.599074Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('ab9bde8f-dde8-442c-9dbe-b6f051359930', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:22:03.698805Z","started_at":"2026-12-25T15:22:03.683902Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('346e1532-2718-42a4-8554-f3722a14726c', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:22:04.110889Z","started_at":"2026-12-25T15:22:04.073536Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('9dab28c7-d7c9-40f5-a40c-dec45d6f05b6', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:22:04.278852Z","started_at":"2026-12-25T15:22:04.264916Z","model":"main-model","message":{"text":"","calls":[{"id":"YPW9ZwjBD","name":"refund","arguments":"{\"order\": \"7\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('9dab28c7-d7c9-40f5-a40c-dec45d6f05b6', 2, 1, NULL, 'approval_requested', '{"at":"2026-12-25T15:22:04.279037Z","call_id":"YPW9ZwjBD","name":"refund","kind":"approval_requested"}', '{"order":"7"}');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('e0f35952-1ee1-4c85-b6c9-d8d82cf2f7c5', 1, 1, NULL, 'model', '{"at":"2026-12-25T15:22:08.606443Z","started_at":"2026-12-25T15:22:08.280251Z","model":"main-model","message":{"text":"Looking. ","calls":[{"id":"UDIcPh9Oh","name":"find_order","arguments":"{\"order\": \"8\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('e0f35952-1ee1-4c85-b6c9-d8d82cf2f7c5', 2, 1, NULL, 'call_started', '{"at":"2026-12-25T15:22:08.606700Z","call_id":"UDIcPh9Oh","name":"find_order","repeatable":true,"delegates":false,"public_arguments":null,"kind":"call_started"}', '{"order":"8"}');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('e0f35952-1ee1-4c85-b6c9-d8d82cf2f7c5', 3, 1, NULL, 'call_finished', '{"at":"2026-12-25T15:22:08.626515Z","name":"find_order","result":{"call_id":"UDIcPh9Oh","text":"Order 8 has shipped","is_error":false,"kind":"tool"},"summary":"Order 8 has shipped","guest_summary":"Succeeded","outcome":"succeeded","changes":[],"sources":[],"kind":"call_finished"}', '"Order 8 has shipped"');


INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('eb17636e-89bb-491a-8751-90fe46827d12', '8e25b7c7-cff1-4d07-be55-384eda4e615d', 6, 'fb59d7ac-b371-4fad-a909-39c2f75df51a', 'e6516185-538e-494a-a332-9978a276c316', NULL, NULL, 'support', 'Support', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', NULL, NULL, 'e6516185-538e-494a-a332-9978a276c316', 'FAILED', 'The model server refused the request (HTTP 400).', NULL, false, '2026-12-25 15:22:09.030888+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":0,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":0,"cost":0.0,"estimated":false}', NULL, '2026-12-25 15:22:02.965+00', '2026-12-25 15:22:02.98986+00', NULL, '2026-12-25 15:22:03.082928+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"6a53bd1e-7115-4bf7-8aba-ad2938b7361a","scopes":["conversation:manage","conversation:write","agent:execute","conversation:read"],"email":"ada@example.com","key_id":"6ec25946-5a32-4660-b1fb-e0bbc1e6e741","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('e9cd0f95-fd48-45b5-9e01-b04c2ede6edd', '8e25b7c7-cff1-4d07-be55-384eda4e615d', 1, 'ede4fb36-7929-4bdc-8c2c-b2c06800ec4a', '536d4009-ec86-4640-af76-97b08020eb93', NULL, NULL, 'support', 'Support', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', NULL, NULL, '536d4009-ec86-4640-af76-97b08020eb93', 'COMPLETED', NULL, NULL, false, '2026-12-25 15:22:08.349893+00', 1, 0, 0, 2, 4, 9, NULL, '{"input_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":10,"cost":0.00004,"estimated":false}', NULL, '2026-12-25 15:22:02.27971+00', '2026-12-25 15:22:02.349893+00', '2026-12-25 15:22:02.803055+00', '2026-12-25 15:22:02.860653+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"6a53bd1e-7115-4bf7-8aba-ad2938b7361a","scopes":["conversation:manage","conversation:write","agent:execute","conversation:read"],"email":"ada@example.com","key_id":"6ec25946-5a32-4660-b1fb-e0bbc1e6e741","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('4458d2da-32a1-4aab-b9db-0f2c0a615749', '8e25b7c7-cff1-4d07-be55-384eda4e615d', 8, 'fb59d7ac-b371-4fad-a909-39c2f75df51a', 'f5a0b4d6-da7a-4479-b802-b06fe7b077f2', '71930921-2ede-497b-8308-db7ffcc37c42', NULL, 'support', 'Support', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', NULL, NULL, 'f5a0b4d6-da7a-4479-b802-b06fe7b077f2', 'COMPLETED', NULL, NULL, false, '2026-12-25 15:22:09.167257+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 15:22:03.118036+00', '2026-12-25 15:22:03.167257+00', '2026-12-25 15:22:03.237525+00', '2026-12-25 15:22:03.242444+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"6a53bd1e-7115-4bf7-8aba-ad2938b7361a","scopes":["conversation:manage","conversation:write","agent:execute","conversation:read"],"email":"ada@example.com","key_id":"6ec25946-5a32-4660-b1fb-e0bbc1e6e741","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('7b4ea5f4-e516-4599-9771-b32aa93ff7ea', 'bdf708e9-61ce-4c8a-be56-f4a844569012', 1, 'bd479885-05bd-4592-9445-384995e21ae9', 'dac3ac23-4a7e-4c84-8480-d72be99950ec', NULL, NULL, 'support', 'Support', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', NULL, 's', 'dac3ac23-4a7e-4c84-8480-d72be99950ec', 'COMPLETED', NULL, NULL, false, '2026-12-25 15:22:09.285825+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', 'db0d5470-d463-4632-92a5-ea8222324ee1', '2026-12-25 15:22:03.267623+00', '2026-12-25 15:22:03.285825+00', '2026-12-25 15:22:03.294588+00', '2026-12-25 15:22:03.299174+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"6a53bd1e-7115-4bf7-8aba-ad2938b7361a","scopes":["conversation:manage","conversation:write","agent:execute","conversation:read"],"email":"ada@example.com","key_id":"6ec25946-5a32-4660-b1fb-e0bbc1e6e741","guest":null,"expires_at":null,"external_id":null},"data":{},"history":[{"text":"Make a report","images":[],"kind":"user"}],"max_history":null,"history_from":null,"plan_mode":false,"keeping":{"artifact_id":null,"notify":false},"resolution":null,"front_end":null,"needs_title":false}', NULL, '{"title":"Report"}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('54027775-8181-4af6-859d-af7434541cf7', '6596a41a-3c2b-45c5-b9fd-ffe0c730017d', 1, '187c97da-b81f-413c-96fc-ce3e1df6cdb9', 'cfa8da68-bade-46c2-a84b-6fb25f819b98', NULL, NULL, 'support', 'Support', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', NULL, NULL, 'cfa8da68-bade-46c2-a84b-6fb25f819b98', 'COMPLETED', NULL, NULL, false, '2026-12-25 15:22:09.589939+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 15:22:03.566275+00', '2026-12-25 15:22:03.589939+00', '2026-12-25 15:22:03.603555+00', '2026-12-25 15:22:03.605935+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"6a53bd1e-7115-4bf7-8aba-ad2938b7361a","scopes":["conversation:manage","conversation:write","agent:execute","conversation:read"],"email":"ada@example.com","key_id":"6ec25946-5a32-4660-b1fb-e0bbc1e6e741","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":{"thread_id":"t","run_id":"r","tools":[],"context":[],"forwarded_props":null,"guidance":[]},"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('ab9bde8f-dde8-442c-9dbe-b6f051359930', 'a5cb6177-0471-4ab7-8549-717d1823b19e', 1, '43942de3-8450-48dc-9e82-da55539a8e54', '456fb53e-fa5e-47f8-9a60-ab40df214075', NULL, NULL, 'support', 'Support', '00000000-0000-4000-8000-000000000001|9e8ed1f3-dead-41f9-b24b-c9dab010dca0', '00000000-0000-4000-8000-000000000002', 'site', NULL, '456fb53e-fa5e-47f8-9a60-ab40df214075', 'COMPLETED', NULL, NULL, false, '2026-12-25 15:22:09.672685+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 15:22:03.642259+00', '2026-12-25 15:22:03.672685+00', '2026-12-25 15:22:03.697858+00', '2026-12-25 15:22:03.708879+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"00000000-0000-4000-8000-000000000001","scopes":["agent:execute"],"email":null,"key_id":null,"guest":{"visitor_id":"9e8ed1f3-dead-41f9-b24b-c9dab010dca0","widget_id":"site","agent_id":"support","known":null},"expires_at":"2026-12-25T15:37:03Z","external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('13f22d8a-b7bc-496d-ab99-6fabb777285e', 'aabf2289-080a-4262-8861-8b02e75a806b', 1, 'f794f4a9-98a5-444c-a56b-c6de2fff792d', '06919be5-5844-482f-af6c-dbd900f0215b', NULL, NULL, 'support', 'Support', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', NULL, NULL, '06919be5-5844-482f-af6c-dbd900f0215b', 'QUEUED', NULL, NULL, false, NULL, 0, 0, 0, 0, 0, 0, NULL, NULL, NULL, '2026-12-25 15:22:08.71056+00', NULL, NULL, NULL, '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"6a53bd1e-7115-4bf7-8aba-ad2938b7361a","scopes":["conversation:manage","conversation:write","agent:execute","conversation:read"],"email":"ada@example.com","key_id":"6ec25946-5a32-4660-b1fb-e0bbc1e6e741","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('346e1532-2718-42a4-8554-f3722a14726c', '8a006da1-3068-44d3-9c44-4cca0ba87e41', 1, '50f946c7-b1da-4a8f-b63a-7c023251556c', '53298695-a3b1-472b-b1e5-bc9a9ac8fa51', NULL, NULL, 'support', 'Support', '00000000-0000-4000-8000-000000000001|fa13148b-d2d0-4b2a-a904-e4bce41c3851', '00000000-0000-4000-8000-000000000002', 'site', NULL, '53298695-a3b1-472b-b1e5-bc9a9ac8fa51', 'COMPLETED', NULL, NULL, false, '2026-12-25 15:22:10.059148+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 15:22:04.010116+00', '2026-12-25 15:22:04.059148+00', '2026-12-25 15:22:04.11056+00', '2026-12-25 15:22:04.141932+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"00000000-0000-4000-8000-000000000001","scopes":["agent:execute"],"email":null,"key_id":null,"guest":{"visitor_id":"fa13148b-d2d0-4b2a-a904-e4bce41c3851","widget_id":"site","agent_id":"support","known":null},"expires_at":"2026-12-25T15:37:03Z","external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('9dab28c7-d7c9-40f5-a40c-dec45d6f05b6', 'e55185b2-3721-4354-94e2-7cb36785a10a', 1, '180624bc-d17a-48c1-95bb-d08094139e7b', '6f41a5ad-3cde-4df7-a075-e5dad783766c', NULL, NULL, 'support', 'Support', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', NULL, NULL, '6f41a5ad-3cde-4df7-a075-e5dad783766c', 'WAITING_FOR_USER', NULL, NULL, false, '2026-12-25 15:22:10.25294+00', 1, 0, 0, 0, 2, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 15:22:04.216141+00', '2026-12-25 15:22:04.25294+00', NULL, '2026-12-25 15:22:04.286205+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"6a53bd1e-7115-4bf7-8aba-ad2938b7361a","scopes":["conversation:manage","conversation:write","agent:execute","conversation:read"],"email":"ada@example.com","key_id":"6ec25946-5a32-4660-b1fb-e0bbc1e6e741","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('e0f35952-1ee1-4c85-b6c9-d8d82cf2f7c5', 'bf6ffe1b-beef-4e89-addf-9bc08a7f4adf', 1, '4667ff30-b9a7-4471-b515-21e2a3617ffb', 'fa3bc6be-febd-4815-9d88-4435e779fa7f', NULL, NULL, 'support', 'Support', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', '6a53bd1e-7115-4bf7-8aba-ad2938b7361a', NULL, NULL, 'fa3bc6be-febd-4815-9d88-4435e779fa7f', 'RUNNING', NULL, NULL, false, '2026-12-25 15:22:14.254839+00', 1, 0, 0, 2, 3, 9, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 15:22:08.163072+00', '2026-12-25 15:22:08.254839+00', '2026-12-25 15:22:08.605769+00', NULL, '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"6a53bd1e-7115-4bf7-8aba-ad2938b7361a","scopes":["conversation:manage","conversation:write","agent:execute","conversation:read"],"email":"ada@example.com","key_id":"6ec25946-5a32-4660-b1fb-e0bbc1e6e741","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);


INSERT INTO public.spending (day, account, tokens, cost) VALUES ('2026-12-25', 'widget:site', 30, 3.9999999999999996e-05);


INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('00000000-0000-4000-8000-000000000001', NULL, NULL, 'guest', false, NULL, NULL, NULL, NULL, '2026-12-25 15:21:57.042765+00');
INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('00000000-0000-4000-8000-000000000002', NULL, NULL, 'system', false, NULL, NULL, NULL, NULL, '2026-12-25 15:21:57.042765+00');
INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('2c90ad36-47c9-4666-abf1-e9da88999574', 'admin@example.com', NULL, 'admin', false, NULL, NULL, NULL, NULL, '2026-12-25 15:22:01.559689+00');
INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('6a53bd1e-7115-4bf7-8aba-ad2938b7361a', 'ada@example.com', NULL, 'user', false, NULL, NULL, NULL, NULL, '2026-12-25 15:22:01.625725+00');
INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('1fcc67f1-ff3f-4411-b470-e4ac8b568601', 'olu@example.com', 'Olú', 'operator', false, '$argon2id$v=19$m=19456,t=3,p=1$gBv3wcZyStmL+lBRh/xWNw$AUu0B0myHhU8XF+LBAgqriZud+0DCDgmM0msBaMOb1E', NULL, NULL, NULL, '2026-12-25 15:22:01.773665+00');


INSERT INTO public.webhooks (id, conversation_id, created_at, attempts, first_tried_at, due_at) VALUES ('7c302089-1516-4b62-a949-a807f28bc53e', '8a006da1-3068-44d3-9c44-4cca0ba87e41', '2026-12-25 15:22:04.192328+00', 1, '2026-12-25 15:22:04.470215+00', '2026-12-25 15:22:09.486026+00');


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


