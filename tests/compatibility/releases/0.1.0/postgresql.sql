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
    created_at timestamp with time zone NOT NULL,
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
    cache_read_tokens bigint NOT NULL,
    cache_write_tokens bigint NOT NULL,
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


INSERT INTO public.api_keys (id, user_id, kind, name, hint, digest, scopes, created_at, expires_at) VALUES ('d252ed2b-465e-4f63-9603-5961c72a641e', 'd989fc6d-a7bd-41e8-9275-0fe22a26a9ef', 'key', NULL, 'rk_…3_fU', 'eb0b5e04f2117e3cf2f0239f01e1782e383ac94bdfd590932a67e7bbc95e6783', '["admin","agent:execute","conversation:manage","conversation:read","conversation:write"]', '2026-12-25 18:11:24.953255+00', NULL);
INSERT INTO public.api_keys (id, user_id, kind, name, hint, digest, scopes, created_at, expires_at) VALUES ('16e8b804-eba8-4b7e-b19f-b22e01abd7bd', '8a80177a-1b5c-42a0-b53d-323fe033f0df', 'key', NULL, 'rk_…a_60', 'e11aa293662bd923d0edef74e786a94de930488a001c0c9d17f6deb4911dc11f', '["agent:execute","conversation:manage","conversation:read","conversation:write"]', '2026-12-25 18:11:24.971751+00', NULL);
INSERT INTO public.api_keys (id, user_id, kind, name, hint, digest, scopes, created_at, expires_at) VALUES ('181d37b1-b7ce-4d9d-b357-d84231979203', 'b2787dc9-6e32-4816-9391-787134c41d65', 'session', NULL, 'rk_…53xY', 'ca6ffe90aa4c37be0af742dc0a49076223febc94794a8f1d7b1a023b5b8c22bf', '[]', '2026-12-25 18:11:25.010315+00', '2027-01-01 18:11:25.010234+00');


INSERT INTO public.artifact_versions (id, conversation_id, artifact_id, number, run_id, name, created_at, content) VALUES ('f12b4a1b-d778-4443-92f0-76b592646c93', 'd12c02b5-b6ab-42df-8e4c-d714dac93cb0', '71bc6eea-c700-4839-8a99-c8c96594ffc2', 1, '1bf68740-e9c6-4996-985f-4981c86af10f', 'Report', '2026-12-25 18:11:25.542776+00', '{"title":"Report"}');


INSERT INTO public.attachments (id, conversation_id, owner_key, name, media_type, size, created_at, content) VALUES ('dad88808-4602-4f57-9d60-0e33bfc75463', 'c11b66ad-1d15-420e-856a-51fe365f24b9', '8a80177a-1b5c-42a0-b53d-323fe033f0df', 'notes.txt', 'text/plain', 7, '2026-12-25 18:11:25.163202+00', '\x4772c3bcc39f65');


INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('d2ac460b-4475-4f22-84c2-9ae04873c90c', '2026-12-25 18:11:24.991911+00', 'd989fc6d-a7bd-41e8-9275-0fe22a26a9ef', 'invitation.create', '2e691683-47cb-45c7-9604-535c105c58d7');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('17193db0-2665-4d44-bb56-9a3b0d03a757', '2026-12-25 18:11:25.008233+00', 'b2787dc9-6e32-4816-9391-787134c41d65', 'invitation.accept', '2e691683-47cb-45c7-9604-535c105c58d7');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('a564caee-8e90-43a5-84be-73e641a75ea0', '2026-12-25 18:11:25.084163+00', 'b2787dc9-6e32-4816-9391-787134c41d65', 'user.change_password', 'b2787dc9-6e32-4816-9391-787134c41d65');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('4cadf37c-d574-4a3d-a9cc-d98af7a90325', '2026-12-25 18:11:25.100183+00', 'd989fc6d-a7bd-41e8-9275-0fe22a26a9ef', 'invitation.create', '9f26104d-c339-4fc3-aacf-40a08d17121d');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('f647a469-e8c2-4e69-aeae-2abb673be29c', '2026-12-25 18:11:25.118314+00', 'd989fc6d-a7bd-41e8-9275-0fe22a26a9ef', 'model.save', 'stored');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('83680f43-a1f4-4a79-9169-d80ce93fe62a', '2026-12-25 18:11:25.131561+00', 'd989fc6d-a7bd-41e8-9275-0fe22a26a9ef', 'agent.save', 'stored');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('8ab55662-edd6-4b07-b88e-7a28e2da9e01', '2026-12-25 18:11:25.143803+00', 'd989fc6d-a7bd-41e8-9275-0fe22a26a9ef', 'widget.save', 'stored');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('97ad7a1d-7013-48b0-a187-c7c5922accf9', '2026-12-25 18:11:25.155417+00', 'd989fc6d-a7bd-41e8-9275-0fe22a26a9ef', 'widget.set_secret', 'stored');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('d5be808f-f380-4908-bd1f-1fe04f21d41f', '2026-12-25 18:11:25.73522+00', 'd989fc6d-a7bd-41e8-9275-0fe22a26a9ef', 'conversation.take_over', '5a36a900-0a46-4ded-a1b0-d38ef44a7847');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('6725cec9-55ab-5d40-ada4-8a57f8aab1d9', '2026-12-25 18:11:25.737192+00', 'd989fc6d-a7bd-41e8-9275-0fe22a26a9ef', 'conversation.read', '5a36a900-0a46-4ded-a1b0-d38ef44a7847');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('c33164cf-2371-4bef-aed5-fab6a8d2c0fe', '2026-12-25 18:11:25.759347+00', 'd989fc6d-a7bd-41e8-9275-0fe22a26a9ef', 'conversation.write', '5a36a900-0a46-4ded-a1b0-d38ef44a7847');


INSERT INTO public.branches (id, conversation_id, parent_id, fork_sequence, name, created_at) VALUES ('b6f4eda8-ed47-407b-9b73-a2ecf82f1f1e', 'c11b66ad-1d15-420e-856a-51fe365f24b9', NULL, 3, NULL, '2026-12-25 18:11:25.469226+00');


INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('c11b66ad-1d15-420e-856a-51fe365f24b9', '8a80177a-1b5c-42a0-b53d-323fe033f0df', '8a80177a-1b5c-42a0-b53d-323fe033f0df', NULL, NULL, NULL, 'Order 7', false, NULL, NULL, NULL, NULL, 5, 9, '2026-12-25 18:11:25.181591+00', '2026-12-25 18:11:25.515428+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('d12c02b5-b6ab-42df-8e4c-d714dac93cb0', '8a80177a-1b5c-42a0-b53d-323fe033f0df', '8a80177a-1b5c-42a0-b53d-323fe033f0df', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 2, 2, '2026-12-25 18:11:25.528098+00', '2026-12-25 18:11:25.540747+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('457b6ae6-421e-4023-9d6b-643181af436e', '8a80177a-1b5c-42a0-b53d-323fe033f0df', '8a80177a-1b5c-42a0-b53d-323fe033f0df', NULL, NULL, 't', NULL, false, NULL, NULL, NULL, NULL, 2, 2, '2026-12-25 18:11:25.646776+00', '2026-12-25 18:11:25.659723+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('5a36a900-0a46-4ded-a1b0-d38ef44a7847', '00000000-0000-4000-8000-000000000001', '00000000-0000-4000-8000-000000000001|29f73571-1859-48b6-851a-ec0401865e6d', 'site', NULL, NULL, NULL, false, 'TAKEN_OVER', '2026-12-25 18:11:25.724637+00', 'A broken teapot', 'd989fc6d-a7bd-41e8-9275-0fe22a26a9ef', 3, 5, '2026-12-25 18:11:25.677617+00', '2026-12-25 18:11:25.754459+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('b389a5ec-474a-4bf3-89db-8e2cd28f8d06', '00000000-0000-4000-8000-000000000001', '00000000-0000-4000-8000-000000000001|50f3e61a-3dbc-4a7b-bb14-9ff4a1b1106b', 'site', NULL, NULL, NULL, false, 'WAITING', '2026-12-25 18:11:25.826316+00', 'A broken teapot', NULL, 2, 3, '2026-12-25 18:11:25.781712+00', '2026-12-25 18:11:25.826316+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('f01486f2-3547-4fe3-8010-97fefd57ea5a', '8a80177a-1b5c-42a0-b53d-323fe033f0df', '8a80177a-1b5c-42a0-b53d-323fe033f0df', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 2, 2, '2026-12-25 18:11:25.831901+00', '2026-12-25 18:11:25.846331+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('bfef1aaf-c970-46af-acf1-9697e5b42a57', '8a80177a-1b5c-42a0-b53d-323fe033f0df', '8a80177a-1b5c-42a0-b53d-323fe033f0df', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 2, 1, '2026-12-25 18:11:27.277817+00', '2026-12-25 18:11:27.277862+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('12f3c3cf-ce0f-4528-99cc-3d783faea0fd', '8a80177a-1b5c-42a0-b53d-323fe033f0df', '8a80177a-1b5c-42a0-b53d-323fe033f0df', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 2, 1, '2026-12-25 18:11:27.515096+00', '2026-12-25 18:11:27.515124+00');


INSERT INTO public.daily_usage (day, agent_id, widget_id, runs, failed_runs, input_tokens, cache_read_tokens, cache_write_tokens, output_tokens, cost, first_texts, first_text_seconds) VALUES ('2026-12-25', 'support', '', 6, 1, 60, 0, 0, 30, 0.00012, 4, 0.239988);
INSERT INTO public.daily_usage (day, agent_id, widget_id, runs, failed_runs, input_tokens, cache_read_tokens, cache_write_tokens, output_tokens, cost, first_texts, first_text_seconds) VALUES ('2026-12-25', 'support', 'site', 2, 0, 20, 0, 0, 10, 4e-05, 2, 0.039969);


INSERT INTO public.decisions (id, run_id, conversation_id, kind, call_id, tool, arguments, approver, answer, answered_by, linked_run_id, client_result, created_at, answered_at) VALUES ('76cef403-d9ec-42e9-a888-6a2e76c42378', '308daff0-3725-4469-8cee-28438f10071d', 'f01486f2-3547-4fe3-8010-97fefd57ea5a', 'approval', 'HlDDBXOIo', 'refund', '{"order": "7"}', 'owner', NULL, NULL, NULL, NULL, '2026-12-25 18:11:25.848837+00', NULL);


INSERT INTO public.definitions (kind, id, body, sealed_secret) VALUES ('model', 'stored', '{"provider":"openai","name":"stored-model","base_url":"http://model.invalid/v1","enabled":true}', 'gAAAAABrLrHNs_JDaEs44Bo8F3n4067moInrue6alh0ZuZMET4xUjGY7CbPlzcGLTJF03ClBxTKZgUgGDnb7FyjCffZQBOh_AWaSbxJ-BuuJdkUQNCzXYA8=');
INSERT INTO public.definitions (kind, id, body, sealed_secret) VALUES ('agent', 'stored', '{"model":"stored","name":"Stored"}', NULL);
INSERT INTO public.definitions (kind, id, body, sealed_secret) VALUES ('widget', 'stored', '{"key":"pk_43e027c28df7f446d4ac0b90","agent":"stored","allowed_origins":["https://shop.example"],"title":"Help"}', 'gAAAAABrLrHNJtb7-9BHSjXSeSfscbeJK2H8vAl3qIhDIP-67jtTQv_ubEM_B4AHEiQS2AdQRJiubiU-B9XCV28FGdK9qg1mp_2-it35kYax3ouAnvVmVyt3fFxqVqVpusFcoqc55nCF');


INSERT INTO public.definitions_revision (id, number) VALUES (1, 4);


INSERT INTO public.grants (conversation_id, user_id, level) VALUES ('c11b66ad-1d15-420e-856a-51fe365f24b9', 'd989fc6d-a7bd-41e8-9275-0fe22a26a9ef', 1);


INSERT INTO public.invitations (id, digest, email, role, inviter_id, for_first_admin, created_at, expires_at) VALUES ('e8078745-752a-4bd1-8942-c65f14c7bee5', '6d0ee0063e3727cd9123dabd8ba183f5feaf18fb0044a4d15c76838d13b20925', 'admin@localhost', 'admin', NULL, true, '2026-12-25 18:11:23.626026+00', '2999-01-01 00:00:00+00');
INSERT INTO public.invitations (id, digest, email, role, inviter_id, for_first_admin, created_at, expires_at) VALUES ('9f26104d-c339-4fc3-aacf-40a08d17121d', 'ffaa742560d0f14b9d1e2b6cbbc8ac7134aa86e93d6f79df063b404e1b185ca2', 'new@example.com', 'operator', 'd989fc6d-a7bd-41e8-9275-0fe22a26a9ef', false, '2026-12-25 18:11:25.098427+00', '2999-01-01 00:00:00+00');


INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('c8abfd1d-7391-4344-b87f-b56b9bc77ed2', 'c11b66ad-1d15-420e-856a-51fe365f24b9', NULL, 1, 1, 'USER', 'COMPLETE', 'Où est l''ordre 7?', NULL, '[{"id":"dad88808-4602-4f57-9d60-0e33bfc75463","name":"notes.txt","media_type":"text/plain","size":7}]', '8a80177a-1b5c-42a0-b53d-323fe033f0df', NULL, NULL, NULL, NULL, NULL, NULL, '8a80177a-1b5c-42a0-b53d-323fe033f0df|a7937b64b8caa58f03721bb6bacf5c78cb235febe0e70b1b84cd99541461a08e', '2026-12-25 18:11:25.181633+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('7ecc2f2b-0d06-4db6-8781-a07d3e7c6793', 'c11b66ad-1d15-420e-856a-51fe365f24b9', NULL, 2, 1, 'AGENT', 'COMPLETE', 'Looking. 

It shipped 📦', NULL, NULL, '8a80177a-1b5c-42a0-b53d-323fe033f0df', 'support', 'c8abfd1d-7391-4344-b87f-b56b9bc77ed2', '30857104-c40d-4a49-819e-c947c50e9cec', NULL, 'UP', 'Quick', NULL, '2026-12-25 18:11:25.181633+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('bf208ca5-4f68-4a2e-9699-f7880316c0fa', 'c11b66ad-1d15-420e-856a-51fe365f24b9', NULL, 3, 3, 'USER', 'COMPLETE', 'And order 9?', NULL, NULL, '8a80177a-1b5c-42a0-b53d-323fe033f0df', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 18:11:25.41415+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('a7ca90f2-ba7d-4dbb-b339-b991c88b4d45', 'c11b66ad-1d15-420e-856a-51fe365f24b9', NULL, 4, 3, 'AGENT', 'ERROR', '', 'The model server refused the request (HTTP 400).', NULL, '8a80177a-1b5c-42a0-b53d-323fe033f0df', 'support', 'bf208ca5-4f68-4a2e-9699-f7880316c0fa', '0b60a62d-f670-417a-915b-a4fdba67ac01', NULL, NULL, NULL, NULL, '2026-12-25 18:11:25.41415+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('3430f4bd-c7e0-4f2b-a654-3d7ea52c6938', 'c11b66ad-1d15-420e-856a-51fe365f24b9', 'b6f4eda8-ed47-407b-9b73-a2ecf82f1f1e', 5, 3, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '8a80177a-1b5c-42a0-b53d-323fe033f0df', 'support', 'bf208ca5-4f68-4a2e-9699-f7880316c0fa', '6d9a293a-eb6c-4c4b-91ac-2fabd9aa3665', NULL, NULL, NULL, NULL, '2026-12-25 18:11:25.469226+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('512cc2f7-39c5-4569-8c19-772fcef24bb5', 'd12c02b5-b6ab-42df-8e4c-d714dac93cb0', NULL, 1, 1, 'USER', 'COMPLETE', 'Make a report', NULL, NULL, '8a80177a-1b5c-42a0-b53d-323fe033f0df', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 18:11:25.528127+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('16803523-9c18-4634-bee9-9424ac555a07', 'd12c02b5-b6ab-42df-8e4c-d714dac93cb0', NULL, 2, 1, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '8a80177a-1b5c-42a0-b53d-323fe033f0df', 'support', '512cc2f7-39c5-4569-8c19-772fcef24bb5', '1bf68740-e9c6-4996-985f-4981c86af10f', NULL, NULL, NULL, NULL, '2026-12-25 18:11:25.528127+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('fb520f43-3fbe-4077-b3fe-c795346f662f', '457b6ae6-421e-4023-9d6b-643181af436e', NULL, 1, 1, 'USER', 'COMPLETE', 'Hi', NULL, NULL, '8a80177a-1b5c-42a0-b53d-323fe033f0df', NULL, NULL, NULL, 'm', NULL, NULL, NULL, '2026-12-25 18:11:25.646806+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('8d168369-e08b-41ba-9229-12ceb2f5f059', '457b6ae6-421e-4023-9d6b-643181af436e', NULL, 2, 1, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '8a80177a-1b5c-42a0-b53d-323fe033f0df', 'support', 'fb520f43-3fbe-4077-b3fe-c795346f662f', '75310ad5-93e9-45e8-9ada-5a43df8f3037', NULL, NULL, NULL, NULL, '2026-12-25 18:11:25.646806+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('c87e3554-4c70-4365-bf68-8a006244765d', '5a36a900-0a46-4ded-a1b0-d38ef44a7847', NULL, 1, 1, 'USER', 'COMPLETE', 'I need a person', NULL, NULL, '00000000-0000-4000-8000-000000000001', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 18:11:25.677657+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('ba7f0317-d68c-4286-90d7-56cab02d0e93', '5a36a900-0a46-4ded-a1b0-d38ef44a7847', NULL, 2, 1, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '00000000-0000-4000-8000-000000000001', 'support', 'c87e3554-4c70-4365-bf68-8a006244765d', '56c71eba-b872-4948-8458-4f1669ce735e', NULL, NULL, NULL, NULL, '2026-12-25 18:11:25.677657+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('82e8bfd6-f5ab-4bed-b40d-80d9d2d757df', '5a36a900-0a46-4ded-a1b0-d38ef44a7847', NULL, 3, 3, 'OPERATOR', 'COMPLETE', 'How can I help?', NULL, NULL, 'd989fc6d-a7bd-41e8-9275-0fe22a26a9ef', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 18:11:25.754459+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('c38e8f91-ac42-4bd3-8997-ca75bfbe7acf', 'b389a5ec-474a-4bf3-89db-8e2cd28f8d06', NULL, 1, 1, 'USER', 'COMPLETE', 'I need a person', NULL, NULL, '00000000-0000-4000-8000-000000000001', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 18:11:25.781889+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('6afae7a3-b5aa-4f14-ae11-9624a8f5d740', 'b389a5ec-474a-4bf3-89db-8e2cd28f8d06', NULL, 2, 1, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '00000000-0000-4000-8000-000000000001', 'support', 'c38e8f91-ac42-4bd3-8997-ca75bfbe7acf', '518f29ad-7111-4b85-9849-4584bbefb087', NULL, NULL, NULL, NULL, '2026-12-25 18:11:25.781889+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('5ebc4555-9c6e-4b18-8cbc-c3e872d7ffd8', 'f01486f2-3547-4fe3-8010-97fefd57ea5a', NULL, 1, 1, 'USER', 'COMPLETE', 'Refund order 7', NULL, NULL, '8a80177a-1b5c-42a0-b53d-323fe033f0df', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 18:11:25.831926+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('510a1624-0171-4861-aec2-1437d293e622', 'f01486f2-3547-4fe3-8010-97fefd57ea5a', NULL, 2, 1, 'AGENT', 'COMPLETE', '', NULL, NULL, '8a80177a-1b5c-42a0-b53d-323fe033f0df', 'support', '5ebc4555-9c6e-4b18-8cbc-c3e872d7ffd8', '308daff0-3725-4469-8cee-28438f10071d', NULL, NULL, NULL, NULL, '2026-12-25 18:11:25.831926+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('5a79f03c-db3e-4f17-9f9a-7bce9ad60442', 'bfef1aaf-c970-46af-acf1-9697e5b42a57', NULL, 1, 1, 'USER', 'COMPLETE', 'Where is order 8?', NULL, NULL, '8a80177a-1b5c-42a0-b53d-323fe033f0df', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 18:11:27.277862+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('0d6db655-68b5-49ab-8791-cb38ede3f627', 'bfef1aaf-c970-46af-acf1-9697e5b42a57', NULL, 2, 1, 'AGENT', 'IN_PROGRESS', 'Looking. ', NULL, NULL, '8a80177a-1b5c-42a0-b53d-323fe033f0df', 'support', '5a79f03c-db3e-4f17-9f9a-7bce9ad60442', 'c6d53847-9d1e-4289-830b-d0e15dd98cff', NULL, NULL, NULL, NULL, '2026-12-25 18:11:27.277862+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('b3c11b84-9799-4380-af13-81a0d6f3885a', '12f3c3cf-ce0f-4528-99cc-3d783faea0fd', NULL, 1, 1, 'USER', 'COMPLETE', 'Is anybody there?', NULL, NULL, '8a80177a-1b5c-42a0-b53d-323fe033f0df', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 18:11:27.515124+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('05b3ddec-c8bc-4494-bd1a-993fe0e1a7fa', '12f3c3cf-ce0f-4528-99cc-3d783faea0fd', NULL, 2, 1, 'AGENT', 'IN_PROGRESS', '', NULL, NULL, '8a80177a-1b5c-42a0-b53d-323fe033f0df', 'support', 'b3c11b84-9799-4380-af13-81a0d6f3885a', 'd888b373-b938-44f4-98e3-949d6558386c', NULL, NULL, NULL, NULL, '2026-12-25 18:11:27.515124+00');


INSERT INTO public.run_marks (run_id, number, mark) VALUES ('30857104-c40d-4a49-819e-c947c50e9cec', 1, '{"offset":9,"event":{"call_id":"FhKM7ZuRR","name":"find_order","delegates":false,"arguments":null,"kind":"started"}}');
INSERT INTO public.run_marks (run_id, number, mark) VALUES ('30857104-c40d-4a49-819e-c947c50e9cec', 2, '{"offset":9,"event":{"call_id":"FhKM7ZuRR","summary":"Order 7 has shipped","guest_summary":"Succeeded","is_error":false,"sources":[],"kind":"finished"}}');
INSERT INTO public.run_marks (run_id, number, mark) VALUES ('c6d53847-9d1e-4289-830b-d0e15dd98cff', 1, '{"offset":9,"event":{"call_id":"XM1Ixeta7","name":"find_order","delegates":false,"arguments":null,"kind":"started"}}');
INSERT INTO public.run_marks (run_id, number, mark) VALUES ('c6d53847-9d1e-4289-830b-d0e15dd98cff', 2, '{"offset":9,"event":{"call_id":"XM1Ixeta7","summary":"Order 8 has shipped","guest_summary":"Succeeded","is_error":false,"sources":[],"kind":"finished"}}');


INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('30857104-c40d-4a49-819e-c947c50e9cec', 1, 1, NULL, 'model', '{"at":"2026-12-25T18:11:25.352504Z","started_at":"2026-12-25T18:11:25.226309Z","model":"main-model","message":{"text":"Looking. ","calls":[{"id":"FhKM7ZuRR","name":"find_order","arguments":"{\"order\": \"7\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('30857104-c40d-4a49-819e-c947c50e9cec', 2, 1, NULL, 'call_started', '{"at":"2026-12-25T18:11:25.352716Z","call_id":"FhKM7ZuRR","name":"find_order","repeatable":true,"delegates":false,"public_arguments":null,"kind":"call_started"}', '{"order":"7"}');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('30857104-c40d-4a49-819e-c947c50e9cec', 3, 1, NULL, 'call_finished', '{"at":"2026-12-25T18:11:25.361739Z","name":"find_order","result":{"call_id":"FhKM7ZuRR","text":"Order 7 has shipped","is_error":false,"kind":"tool"},"summary":"Order 7 has shipped","guest_summary":"Succeeded","outcome":"succeeded","changes":[],"sources":[],"kind":"call_finished"}', '"Order 7 has shipped"');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('30857104-c40d-4a49-819e-c947c50e9cec', 4, 1, NULL, 'model', '{"at":"2026-12-25T18:11:25.367544Z","started_at":"2026-12-25T18:11:25.365950Z","model":"main-model","message":{"text":"It shipped 📦","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('0b60a62d-f670-417a-915b-a4fdba67ac01', 1, 1, NULL, 'model', '{"at":"2026-12-25T18:11:25.453032Z","started_at":"2026-12-25T18:11:25.451745Z","model":"main-model","message":null,"usage":{"input_tokens":0,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":0,"cost":0.0,"estimated":false},"error":"The model server refused the request (HTTP 400).","rejected":"invalid","withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', '"{\"error\": {\"message\": \"The script says to fail.\", \"type\": \"invalid_request_error\", \"code\": null}}"');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('6d9a293a-eb6c-4c4b-91ac-2fabd9aa3665', 1, 1, NULL, 'model', '{"at":"2026-12-25T18:11:25.515066Z","started_at":"2026-12-25T18:11:25.513442Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('1bf68740-e9c6-4996-985f-4981c86af10f', 1, 1, NULL, 'model', '{"at":"2026-12-25T18:11:25.540455Z","started_at":"2026-12-25T18:11:25.539108Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('75310ad5-93e9-45e8-9ada-5a43df8f3037', 1, 1, NULL, 'model', '{"at":"2026-12-25T18:11:25.659423Z","started_at":"2026-12-25T18:11:25.658099Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('56c71eba-b872-4948-8458-4f1669ce735e', 1, 1, NULL, 'model', '{"at":"2026-12-25T18:11:25.694154Z","started_at":"2026-12-25T18:11:25.688868Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('518f29ad-7111-4b85-9849-4584bbefb087', 1, 1, NULL, 'model', '{"at":"2026-12-25T18:11:25.805734Z","started_at":"2026-12-25T18:11:25.799237Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('308daff0-3725-4469-8cee-28438f10071d', 1, 1, NULL, 'model', '{"at":"2026-12-25T18:11:25.845884Z","started_at":"2026-12-25T18:11:25.843837Z","model":"main-model","message":{"text":"","calls":[{"id":"HlDDBXOIo","name":"refund","arguments":"{\"order\": \"7\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('308daff0-3725-4469-8cee-28438f10071d', 2, 1, NULL, 'approval_requested', '{"at":"2026-12-25T18:11:25.846043Z","call_id":"HlDDBXOIo","name":"refund","kind":"approval_requested"}', '{"order":"7"}');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('c6d53847-9d1e-4289-830b-d0e15dd98cff', 1, 1, NULL, 'model', '{"at":"2026-12-25T18:11:27.463568Z","started_at":"2026-12-25T18:11:27.300739Z","model":"main-model","message":{"text":"Looking. ","calls":[{"id":"XM1Ixeta7","name":"find_order","arguments":"{\"order\": \"8\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('c6d53847-9d1e-4289-830b-d0e15dd98cff', 2, 1, NULL, 'call_started', '{"at":"2026-12-25T18:11:27.463788Z","call_id":"XM1Ixeta7","name":"find_order","repeatable":true,"delegates":false,"public_arguments":null,"kind":"call_started"}', '{"order":"8"}');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('c6d53847-9d1e-4289-830b-d0e15dd98cff', 3, 1, NULL, 'call_finished', '{"at":"2026-12-25T18:11:27.472285Z","name":"find_order","result":{"call_id":"XM1Ixeta7","text":"Order 8 has shipped","is_error":false,"kind":"tool"},"summary":"Order 8 has shipped","guest_summary":"Succeeded","outcome":"succeeded","changes":[],"sources":[],"kind":"call_finished"}', '"Order 8 has shipped"');


INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('30857104-c40d-4a49-819e-c947c50e9cec', 'c11b66ad-1d15-420e-856a-51fe365f24b9', 1, 'c8abfd1d-7391-4344-b87f-b56b9bc77ed2', '7ecc2f2b-0d06-4db6-8781-a07d3e7c6793', NULL, NULL, 'support', 'Support', '8a80177a-1b5c-42a0-b53d-323fe033f0df', '8a80177a-1b5c-42a0-b53d-323fe033f0df', NULL, NULL, '7ecc2f2b-0d06-4db6-8781-a07d3e7c6793', 'COMPLETED', NULL, NULL, false, '2026-12-25 18:11:31.218829+00', 1, 0, 0, 2, 4, 9, NULL, '{"input_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":10,"cost":0.00004,"estimated":false}', NULL, '2026-12-25 18:11:25.181633+00', '2026-12-25 18:11:25.218829+00', '2026-12-25 18:11:25.351647+00', '2026-12-25 18:11:25.372124+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"8a80177a-1b5c-42a0-b53d-323fe033f0df","scopes":["conversation:read","conversation:manage","conversation:write","agent:execute"],"email":"ada@example.com","key_id":"16e8b804-eba8-4b7e-b19f-b22e01abd7bd","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('0b60a62d-f670-417a-915b-a4fdba67ac01', 'c11b66ad-1d15-420e-856a-51fe365f24b9', 6, 'bf208ca5-4f68-4a2e-9699-f7880316c0fa', 'a7ca90f2-ba7d-4dbb-b339-b991c88b4d45', NULL, NULL, 'support', 'Support', '8a80177a-1b5c-42a0-b53d-323fe033f0df', '8a80177a-1b5c-42a0-b53d-323fe033f0df', NULL, NULL, 'a7ca90f2-ba7d-4dbb-b339-b991c88b4d45', 'FAILED', 'The model server refused the request (HTTP 400).', NULL, false, '2026-12-25 18:11:31.425343+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":0,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":0,"cost":0.0,"estimated":false}', NULL, '2026-12-25 18:11:25.41415+00', '2026-12-25 18:11:25.425343+00', NULL, '2026-12-25 18:11:25.45462+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"8a80177a-1b5c-42a0-b53d-323fe033f0df","scopes":["conversation:read","conversation:manage","conversation:write","agent:execute"],"email":"ada@example.com","key_id":"16e8b804-eba8-4b7e-b19f-b22e01abd7bd","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('6d9a293a-eb6c-4c4b-91ac-2fabd9aa3665', 'c11b66ad-1d15-420e-856a-51fe365f24b9', 8, 'bf208ca5-4f68-4a2e-9699-f7880316c0fa', '3430f4bd-c7e0-4f2b-a654-3d7ea52c6938', 'b6f4eda8-ed47-407b-9b73-a2ecf82f1f1e', NULL, 'support', 'Support', '8a80177a-1b5c-42a0-b53d-323fe033f0df', '8a80177a-1b5c-42a0-b53d-323fe033f0df', NULL, NULL, '3430f4bd-c7e0-4f2b-a654-3d7ea52c6938', 'COMPLETED', NULL, NULL, false, '2026-12-25 18:11:31.486957+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 18:11:25.469226+00', '2026-12-25 18:11:25.486957+00', '2026-12-25 18:11:25.514729+00', '2026-12-25 18:11:25.516685+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"8a80177a-1b5c-42a0-b53d-323fe033f0df","scopes":["conversation:read","conversation:manage","conversation:write","agent:execute"],"email":"ada@example.com","key_id":"16e8b804-eba8-4b7e-b19f-b22e01abd7bd","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('1bf68740-e9c6-4996-985f-4981c86af10f', 'd12c02b5-b6ab-42df-8e4c-d714dac93cb0', 1, '512cc2f7-39c5-4569-8c19-772fcef24bb5', '16803523-9c18-4634-bee9-9424ac555a07', NULL, NULL, 'support', 'Support', '8a80177a-1b5c-42a0-b53d-323fe033f0df', '8a80177a-1b5c-42a0-b53d-323fe033f0df', NULL, 's', '16803523-9c18-4634-bee9-9424ac555a07', 'COMPLETED', NULL, NULL, false, '2026-12-25 18:11:31.536864+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', 'f12b4a1b-d778-4443-92f0-76b592646c93', '2026-12-25 18:11:25.528127+00', '2026-12-25 18:11:25.536864+00', '2026-12-25 18:11:25.54022+00', '2026-12-25 18:11:25.541709+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"8a80177a-1b5c-42a0-b53d-323fe033f0df","scopes":["conversation:read","conversation:manage","conversation:write","agent:execute"],"email":"ada@example.com","key_id":"16e8b804-eba8-4b7e-b19f-b22e01abd7bd","guest":null,"expires_at":null,"external_id":null},"data":{},"history":[{"text":"Make a report","images":[],"kind":"user"}],"max_history":null,"history_from":null,"plan_mode":false,"keeping":{"artifact_id":null,"notify":false},"resolution":null,"front_end":null,"needs_title":false}', NULL, '{"title":"Report"}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('75310ad5-93e9-45e8-9ada-5a43df8f3037', '457b6ae6-421e-4023-9d6b-643181af436e', 1, 'fb520f43-3fbe-4077-b3fe-c795346f662f', '8d168369-e08b-41ba-9229-12ceb2f5f059', NULL, NULL, 'support', 'Support', '8a80177a-1b5c-42a0-b53d-323fe033f0df', '8a80177a-1b5c-42a0-b53d-323fe033f0df', NULL, NULL, '8d168369-e08b-41ba-9229-12ceb2f5f059', 'COMPLETED', NULL, NULL, false, '2026-12-25 18:11:31.65558+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 18:11:25.646806+00', '2026-12-25 18:11:25.65558+00', '2026-12-25 18:11:25.659184+00', '2026-12-25 18:11:25.660724+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"8a80177a-1b5c-42a0-b53d-323fe033f0df","scopes":["conversation:read","conversation:manage","conversation:write","agent:execute"],"email":"ada@example.com","key_id":"16e8b804-eba8-4b7e-b19f-b22e01abd7bd","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":{"thread_id":"t","run_id":"r","tools":[],"context":[],"forwarded_props":null,"guidance":[]},"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('56c71eba-b872-4948-8458-4f1669ce735e', '5a36a900-0a46-4ded-a1b0-d38ef44a7847', 1, 'c87e3554-4c70-4365-bf68-8a006244765d', 'ba7f0317-d68c-4286-90d7-56cab02d0e93', NULL, NULL, 'support', 'Support', '00000000-0000-4000-8000-000000000001|29f73571-1859-48b6-851a-ec0401865e6d', '00000000-0000-4000-8000-000000000002', 'site', NULL, 'ba7f0317-d68c-4286-90d7-56cab02d0e93', 'COMPLETED', NULL, NULL, false, '2026-12-25 18:11:31.686691+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 18:11:25.677657+00', '2026-12-25 18:11:25.686691+00', '2026-12-25 18:11:25.693968+00', '2026-12-25 18:11:25.698671+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"00000000-0000-4000-8000-000000000001","scopes":["agent:execute"],"email":null,"key_id":null,"guest":{"visitor_id":"29f73571-1859-48b6-851a-ec0401865e6d","widget_id":"site","agent_id":"support","known":null},"expires_at":"2026-12-25T18:26:25Z","external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('518f29ad-7111-4b85-9849-4584bbefb087', 'b389a5ec-474a-4bf3-89db-8e2cd28f8d06', 1, 'c38e8f91-ac42-4bd3-8997-ca75bfbe7acf', '6afae7a3-b5aa-4f14-ae11-9624a8f5d740', NULL, NULL, 'support', 'Support', '00000000-0000-4000-8000-000000000001|50f3e61a-3dbc-4a7b-bb14-9ff4a1b1106b', '00000000-0000-4000-8000-000000000002', 'site', NULL, '6afae7a3-b5aa-4f14-ae11-9624a8f5d740', 'COMPLETED', NULL, NULL, false, '2026-12-25 18:11:31.795847+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 18:11:25.781889+00', '2026-12-25 18:11:25.795847+00', '2026-12-25 18:11:25.805547+00', '2026-12-25 18:11:25.812253+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"00000000-0000-4000-8000-000000000001","scopes":["agent:execute"],"email":null,"key_id":null,"guest":{"visitor_id":"50f3e61a-3dbc-4a7b-bb14-9ff4a1b1106b","widget_id":"site","agent_id":"support","known":null},"expires_at":"2026-12-25T18:26:25Z","external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('308daff0-3725-4469-8cee-28438f10071d', 'f01486f2-3547-4fe3-8010-97fefd57ea5a', 1, '5ebc4555-9c6e-4b18-8cbc-c3e872d7ffd8', '510a1624-0171-4861-aec2-1437d293e622', NULL, NULL, 'support', 'Support', '8a80177a-1b5c-42a0-b53d-323fe033f0df', '8a80177a-1b5c-42a0-b53d-323fe033f0df', NULL, NULL, '510a1624-0171-4861-aec2-1437d293e622', 'WAITING_FOR_USER', NULL, NULL, false, '2026-12-25 18:11:31.841141+00', 1, 0, 0, 0, 2, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 18:11:25.831926+00', '2026-12-25 18:11:25.841141+00', NULL, '2026-12-25 18:11:25.847563+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"8a80177a-1b5c-42a0-b53d-323fe033f0df","scopes":["conversation:read","conversation:manage","conversation:write","agent:execute"],"email":"ada@example.com","key_id":"16e8b804-eba8-4b7e-b19f-b22e01abd7bd","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('c6d53847-9d1e-4289-830b-d0e15dd98cff', 'bfef1aaf-c970-46af-acf1-9697e5b42a57', 1, '5a79f03c-db3e-4f17-9f9a-7bce9ad60442', '0d6db655-68b5-49ab-8791-cb38ede3f627', NULL, NULL, 'support', 'Support', '8a80177a-1b5c-42a0-b53d-323fe033f0df', '8a80177a-1b5c-42a0-b53d-323fe033f0df', NULL, NULL, '0d6db655-68b5-49ab-8791-cb38ede3f627', 'RUNNING', NULL, NULL, false, '2026-12-25 18:11:33.294882+00', 1, 0, 0, 2, 3, 9, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 18:11:27.277862+00', '2026-12-25 18:11:27.294882+00', '2026-12-25 18:11:27.462438+00', NULL, '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"8a80177a-1b5c-42a0-b53d-323fe033f0df","scopes":["conversation:read","conversation:manage","conversation:write","agent:execute"],"email":"ada@example.com","key_id":"16e8b804-eba8-4b7e-b19f-b22e01abd7bd","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('d888b373-b938-44f4-98e3-949d6558386c', '12f3c3cf-ce0f-4528-99cc-3d783faea0fd', 1, 'b3c11b84-9799-4380-af13-81a0d6f3885a', '05b3ddec-c8bc-4494-bd1a-993fe0e1a7fa', NULL, NULL, 'support', 'Support', '8a80177a-1b5c-42a0-b53d-323fe033f0df', '8a80177a-1b5c-42a0-b53d-323fe033f0df', NULL, NULL, '05b3ddec-c8bc-4494-bd1a-993fe0e1a7fa', 'QUEUED', NULL, NULL, false, NULL, 0, 0, 0, 0, 0, 0, NULL, NULL, NULL, '2026-12-25 18:11:27.515124+00', NULL, NULL, NULL, '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"8a80177a-1b5c-42a0-b53d-323fe033f0df","scopes":["conversation:read","conversation:manage","conversation:write","agent:execute"],"email":"ada@example.com","key_id":"16e8b804-eba8-4b7e-b19f-b22e01abd7bd","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);


INSERT INTO public.spending (day, account, tokens, cost) VALUES ('2026-12-25', 'widget:site', 30, 3.9999999999999996e-05);


INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('00000000-0000-4000-8000-000000000001', NULL, NULL, 'guest', false, NULL, NULL, NULL, NULL, '2026-12-25 18:11:23.573626+00');
INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('00000000-0000-4000-8000-000000000002', NULL, NULL, 'system', false, NULL, NULL, NULL, NULL, '2026-12-25 18:11:23.573626+00');
INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('d989fc6d-a7bd-41e8-9275-0fe22a26a9ef', 'admin@example.com', NULL, 'admin', false, NULL, NULL, NULL, NULL, '2026-12-25 18:11:24.942135+00');
INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('8a80177a-1b5c-42a0-b53d-323fe033f0df', 'ada@example.com', NULL, 'user', false, NULL, NULL, NULL, NULL, '2026-12-25 18:11:24.967417+00');
INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('b2787dc9-6e32-4816-9391-787134c41d65', 'olu@example.com', 'Olú', 'operator', false, '$argon2id$v=19$m=19456,t=3,p=1$52KRg0giS+l6wXFnPHgZ2Q$1DgyAr/O4lX1h0YWaSZKC+H1Cc7xV2iRMDA0fEcC1eM', NULL, NULL, NULL, '2026-12-25 18:11:25.003167+00');


INSERT INTO public.webhooks (id, conversation_id, created_at, attempts, first_tried_at, due_at) VALUES ('bd9f0329-ccba-4f01-8fc7-7e2a36609a4b', 'b389a5ec-474a-4bf3-89db-8e2cd28f8d06', '2026-12-25 18:11:25.826365+00', 1, '2026-12-25 18:11:25.900982+00', '2026-12-25 18:11:30.905274+00');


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


CREATE INDEX ix_audit_log_actor_id_created_at_id ON public.audit_log USING btree (actor_id, created_at, id);


CREATE INDEX ix_audit_log_created_at_id ON public.audit_log USING btree (created_at, id);


CREATE INDEX ix_audit_log_subject_created_at_id ON public.audit_log USING btree (subject, created_at, id);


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


CREATE INDEX ix_runs_reply_id ON public.runs USING btree (reply_id);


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


