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


INSERT INTO public.api_keys (id, user_id, kind, name, hint, digest, scopes, created_at, expires_at) VALUES ('c1edce45-34f3-4682-958d-7773ab746d3d', 'e745ac2c-ff3e-4b65-bd29-7d5f7b3ceb4b', 'key', NULL, 'rk_…JPC0', '331e1ce4510136ab0d0c23a28558347b39d7d5007497fc26f39c57c866b3baf4', '["admin","agent:execute","conversation:manage","conversation:read","conversation:write"]', '2026-12-25 21:17:13.501755+00', NULL);
INSERT INTO public.api_keys (id, user_id, kind, name, hint, digest, scopes, created_at, expires_at) VALUES ('21509d9f-bc27-49ce-ad34-101c6c355e1f', 'd967c1a4-3406-44fe-830a-a51cae9baddc', 'key', NULL, 'rk_…acHw', '6e2b1ad9502bd9f5ff1eac9fc9a4c4d192e46d8f9b1aed14ed5fd10483ab2b8d', '["agent:execute","conversation:manage","conversation:read","conversation:write"]', '2026-12-25 21:17:13.519899+00', NULL);
INSERT INTO public.api_keys (id, user_id, kind, name, hint, digest, scopes, created_at, expires_at) VALUES ('288ea183-edd6-4cb1-b906-648ab3af5f94', '78b7495f-2e2b-4fdc-b84d-9b7cf640c30a', 'session', NULL, 'rk_…Fclk', '2d9d51c281aab874b6badd3b5f67ffdb01fb292e502652a05d7f884f9c216f84', '[]', '2026-12-25 21:17:13.557011+00', '2027-01-01 21:17:13.556966+00');


INSERT INTO public.artifact_versions (id, conversation_id, artifact_id, number, run_id, name, created_at, content) VALUES ('935d86c8-ffe6-41af-9412-ef14b5c2d774', 'd446fa16-495f-4a4e-9c35-e150d01e1e1c', '2d07d28a-20aa-436a-aad6-d1eeadc8cbfd', 1, 'ef3d26f2-9a37-4b63-a9ec-711260264966', 'Report', '2026-12-25 21:17:14.061187+00', '{"title":"Report"}');


INSERT INTO public.attachments (id, conversation_id, owner_key, name, media_type, size, created_at, content) VALUES ('964b8262-7a5b-4bf2-9fb5-2ad42701b640', '083ef134-f1e0-4818-aecf-f6f9c83721df', 'd967c1a4-3406-44fe-830a-a51cae9baddc', 'notes.txt', 'text/plain', 7, '2026-12-25 21:17:13.690481+00', '\x4772c3bcc39f65');


INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('dd4ac81c-b422-4892-a8f6-87edc05cef1e', '2026-12-25 21:17:13.540756+00', 'e745ac2c-ff3e-4b65-bd29-7d5f7b3ceb4b', 'invitation.create', '668e9730-b872-4c9f-9f45-0046c7ef7a48');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('418965bf-6caf-4421-8940-1758f072142b', '2026-12-25 21:17:13.554938+00', '78b7495f-2e2b-4fdc-b84d-9b7cf640c30a', 'invitation.accept', '668e9730-b872-4c9f-9f45-0046c7ef7a48');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('db7f13e6-c711-42e5-97d8-9aaa1fe480a5', '2026-12-25 21:17:13.625499+00', '78b7495f-2e2b-4fdc-b84d-9b7cf640c30a', 'user.change_password', '78b7495f-2e2b-4fdc-b84d-9b7cf640c30a');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('15b3ded4-06ba-4ee4-8fd0-3fdc49d088e5', '2026-12-25 21:17:13.636988+00', 'e745ac2c-ff3e-4b65-bd29-7d5f7b3ceb4b', 'invitation.create', '064e65e0-f58a-4d8d-8ce6-7e4567474d18');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('8cf41d2d-5fc7-4097-b062-c06638596ef4', '2026-12-25 21:17:13.650887+00', 'e745ac2c-ff3e-4b65-bd29-7d5f7b3ceb4b', 'model.save', 'stored');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('f4d75b0d-15d6-4d4c-b26d-16effc891c6e', '2026-12-25 21:17:13.662424+00', 'e745ac2c-ff3e-4b65-bd29-7d5f7b3ceb4b', 'agent.save', 'stored');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('6608db2c-6eff-4bbf-acca-c1902151c61b', '2026-12-25 21:17:13.672901+00', 'e745ac2c-ff3e-4b65-bd29-7d5f7b3ceb4b', 'widget.save', 'stored');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('c883c1bb-daaa-4a5a-96aa-d550f64615a1', '2026-12-25 21:17:13.683856+00', 'e745ac2c-ff3e-4b65-bd29-7d5f7b3ceb4b', 'widget.set_secret', 'stored');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('f0144491-0fec-4c24-b47c-eef385b6b2fc', '2026-12-25 21:17:14.262838+00', 'e745ac2c-ff3e-4b65-bd29-7d5f7b3ceb4b', 'conversation.take_over', '9d7095aa-b51b-47cc-9636-9dc740ab4312');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('66f4ea08-1434-569f-a4a1-1f471a42b22c', '2026-12-25 21:17:14.265438+00', 'e745ac2c-ff3e-4b65-bd29-7d5f7b3ceb4b', 'conversation.read', '9d7095aa-b51b-47cc-9636-9dc740ab4312');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('53b5ce46-ebab-4f81-a818-87601b399e4a', '2026-12-25 21:17:14.298402+00', 'e745ac2c-ff3e-4b65-bd29-7d5f7b3ceb4b', 'conversation.write', '9d7095aa-b51b-47cc-9636-9dc740ab4312');


INSERT INTO public.branches (id, conversation_id, parent_id, fork_sequence, name, created_at) VALUES ('d694d2ef-981b-4322-9c75-579df742103d', '083ef134-f1e0-4818-aecf-f6f9c83721df', NULL, 3, NULL, '2026-12-25 21:17:13.988979+00');


INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('083ef134-f1e0-4818-aecf-f6f9c83721df', 'd967c1a4-3406-44fe-830a-a51cae9baddc', 'd967c1a4-3406-44fe-830a-a51cae9baddc', NULL, NULL, NULL, 'Order 7', false, NULL, NULL, NULL, NULL, 5, 9, '2026-12-25 21:17:13.705149+00', '2026-12-25 21:17:14.032257+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('d446fa16-495f-4a4e-9c35-e150d01e1e1c', 'd967c1a4-3406-44fe-830a-a51cae9baddc', 'd967c1a4-3406-44fe-830a-a51cae9baddc', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 2, 2, '2026-12-25 21:17:14.044495+00', '2026-12-25 21:17:14.058396+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('2edf4325-f430-4cad-a321-12bcda14c01e', 'd967c1a4-3406-44fe-830a-a51cae9baddc', 'd967c1a4-3406-44fe-830a-a51cae9baddc', NULL, NULL, 't', NULL, false, NULL, NULL, NULL, NULL, 2, 2, '2026-12-25 21:17:14.172466+00', '2026-12-25 21:17:14.186043+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('9d7095aa-b51b-47cc-9636-9dc740ab4312', '00000000-0000-4000-8000-000000000001', '00000000-0000-4000-8000-000000000001|c2f82ddd-8699-4ddb-aba7-75607a67a1ab', 'site', NULL, NULL, NULL, false, 'TAKEN_OVER', '2026-12-25 21:17:14.256089+00', 'A broken teapot', 'e745ac2c-ff3e-4b65-bd29-7d5f7b3ceb4b', 3, 5, '2026-12-25 21:17:14.204486+00', '2026-12-25 21:17:14.285396+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('41f59e47-b81b-4e3f-acc5-11f213a50a22', '00000000-0000-4000-8000-000000000001', '00000000-0000-4000-8000-000000000001|fea03787-8da7-4d53-a140-f54877510e7c', 'site', NULL, NULL, NULL, false, 'WAITING', '2026-12-25 21:17:14.373176+00', 'A broken teapot', NULL, 2, 3, '2026-12-25 21:17:14.311738+00', '2026-12-25 21:17:14.373176+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('dfdd6a42-699b-48dd-9815-2224a14d1347', 'd967c1a4-3406-44fe-830a-a51cae9baddc', 'd967c1a4-3406-44fe-830a-a51cae9baddc', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 2, 2, '2026-12-25 21:17:14.380326+00', '2026-12-25 21:17:14.398255+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('4b8d6518-77d6-4a5d-807c-d074dc8978db', 'd967c1a4-3406-44fe-830a-a51cae9baddc', 'd967c1a4-3406-44fe-830a-a51cae9baddc', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 2, 1, '2026-12-25 21:17:15.791688+00', '2026-12-25 21:17:15.791715+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('2df95cb5-0f7e-40c3-a1cb-c2c6cd069362', 'd967c1a4-3406-44fe-830a-a51cae9baddc', 'd967c1a4-3406-44fe-830a-a51cae9baddc', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 2, 1, '2026-12-25 21:17:15.978593+00', '2026-12-25 21:17:15.978619+00');


INSERT INTO public.daily_usage (day, agent_id, widget_id, runs, failed_runs, input_tokens, cache_read_tokens, cache_write_tokens, output_tokens, cost, first_texts, first_text_seconds) VALUES ('2026-12-25', 'support', '', 6, 1, 60, 0, 0, 30, 0.00012, 4, 0.22943099999999997);
INSERT INTO public.daily_usage (day, agent_id, widget_id, runs, failed_runs, input_tokens, cache_read_tokens, cache_write_tokens, output_tokens, cost, first_texts, first_text_seconds) VALUES ('2026-12-25', 'support', 'site', 2, 0, 20, 0, 0, 10, 4e-05, 2, 0.04958);


INSERT INTO public.decisions (id, run_id, conversation_id, kind, call_id, tool, arguments, approver, answer, answered_by, linked_run_id, client_result, created_at, answered_at) VALUES ('c7d8c3a0-d3c5-4707-a606-f312b145ac2b', 'a4ea3a1d-1b5a-41ec-844c-fbc1dd6e4b0c', 'dfdd6a42-699b-48dd-9815-2224a14d1347', 'approval', 'lTNPrca5K', 'refund', '{"order": "7"}', 'owner', NULL, NULL, NULL, NULL, '2026-12-25 21:17:14.406549+00', NULL);


INSERT INTO public.definitions (kind, id, body, sealed_secret) VALUES ('model', 'stored', '{"provider":"openai","name":"stored-model","base_url":"http://model.invalid/v1","enabled":true}', 'gAAAAABrLt1ZnVp7RWtUz5AvCBHaMHxKNsqMwIe3q5KhkDDfEvFgqircmWT84LX6M_Ql8-wC-WbWcAJFH5fcCx2e9dTvNChyXq3CuoHbsoTPgSa2etNoC9I=');
INSERT INTO public.definitions (kind, id, body, sealed_secret) VALUES ('agent', 'stored', '{"model":"stored","name":"Stored"}', NULL);
INSERT INTO public.definitions (kind, id, body, sealed_secret) VALUES ('widget', 'stored', '{"key":"pk_e96401d6bb7d309dcea8ac36","agent":"stored","allowed_origins":["https://shop.example"],"title":"Help"}', 'gAAAAABrLt1ZnmfNy_dLBjiWzGluF9Rw7kG7zyNBmPG8JEmzcDYU7PM5XQFIV1EhtnvGLCjLI-OQdMOscwfT9yP123Orp-iGWr_V7Wd77IBZTeYvu6Fs3xcR4NjMuF2GNXCC-tNBPFN1');


INSERT INTO public.definitions_revision (id, number) VALUES (1, 4);


INSERT INTO public.grants (conversation_id, user_id, level) VALUES ('083ef134-f1e0-4818-aecf-f6f9c83721df', 'e745ac2c-ff3e-4b65-bd29-7d5f7b3ceb4b', 1);


INSERT INTO public.invitations (id, digest, email, role, inviter_id, for_first_admin, created_at, expires_at) VALUES ('5c8b5e00-9643-43ab-8755-3728c12fbc5f', '97f1bec123369283f7847a4429eba24a7354e3d8902db50aa8c5488ebdbddbdf', 'admin@localhost', 'admin', NULL, true, '2026-12-25 21:17:12.148812+00', '2999-01-01 00:00:00+00');
INSERT INTO public.invitations (id, digest, email, role, inviter_id, for_first_admin, created_at, expires_at) VALUES ('064e65e0-f58a-4d8d-8ce6-7e4567474d18', 'ccb48367f234f87558a300e96aafc46226fcad46693f581ca2b0ef9efb4dfaf1', 'new@example.com', 'operator', 'e745ac2c-ff3e-4b65-bd29-7d5f7b3ceb4b', false, '2026-12-25 21:17:13.635586+00', '2999-01-01 00:00:00+00');


INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('fa3c3f8a-dbaf-4f35-9123-cdc3069d69d7', '083ef134-f1e0-4818-aecf-f6f9c83721df', NULL, 1, 1, 'USER', 'COMPLETE', 'Où est l''ordre 7?', NULL, '[{"id":"964b8262-7a5b-4bf2-9fb5-2ad42701b640","name":"notes.txt","media_type":"text/plain","size":7}]', 'd967c1a4-3406-44fe-830a-a51cae9baddc', NULL, NULL, NULL, NULL, NULL, NULL, 'd967c1a4-3406-44fe-830a-a51cae9baddc|a7937b64b8caa58f03721bb6bacf5c78cb235febe0e70b1b84cd99541461a08e', '2026-12-25 21:17:13.70518+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('aad5ce63-1b92-4598-88a1-8954f7f8db47', '083ef134-f1e0-4818-aecf-f6f9c83721df', NULL, 2, 1, 'AGENT', 'COMPLETE', 'Looking. 

It shipped 📦', NULL, NULL, 'd967c1a4-3406-44fe-830a-a51cae9baddc', 'support', 'fa3c3f8a-dbaf-4f35-9123-cdc3069d69d7', '9a7a2ed6-c89d-4809-9ec4-d429c0a93ee3', NULL, 'UP', 'Quick', NULL, '2026-12-25 21:17:13.70518+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('d606e921-479e-4d9d-841c-4a0eb14b1ce0', '083ef134-f1e0-4818-aecf-f6f9c83721df', NULL, 3, 3, 'USER', 'COMPLETE', 'And order 9?', NULL, NULL, 'd967c1a4-3406-44fe-830a-a51cae9baddc', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 21:17:13.933885+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('0771a147-ccae-4b7a-a0fa-1b57bcc0a0d1', '083ef134-f1e0-4818-aecf-f6f9c83721df', NULL, 4, 3, 'AGENT', 'ERROR', '', 'The model server refused the request (HTTP 400).', NULL, 'd967c1a4-3406-44fe-830a-a51cae9baddc', 'support', 'd606e921-479e-4d9d-841c-4a0eb14b1ce0', '5b5531e3-42d8-4b78-83b4-f838f87cf9e4', NULL, NULL, NULL, NULL, '2026-12-25 21:17:13.933885+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('0eb64bde-381d-4b50-8940-9a3fc8c6e76f', '083ef134-f1e0-4818-aecf-f6f9c83721df', 'd694d2ef-981b-4322-9c75-579df742103d', 5, 3, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, 'd967c1a4-3406-44fe-830a-a51cae9baddc', 'support', 'd606e921-479e-4d9d-841c-4a0eb14b1ce0', 'fb83e12d-1599-4bfd-ba91-7459955f68c3', NULL, NULL, NULL, NULL, '2026-12-25 21:17:13.988979+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('b7f228c4-d0de-40bd-91d4-6a89448864b3', 'd446fa16-495f-4a4e-9c35-e150d01e1e1c', NULL, 1, 1, 'USER', 'COMPLETE', 'Make a report', NULL, NULL, 'd967c1a4-3406-44fe-830a-a51cae9baddc', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 21:17:14.044525+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('156e1387-c3dd-4a82-80c5-1708b5ae79c6', 'd446fa16-495f-4a4e-9c35-e150d01e1e1c', NULL, 2, 1, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, 'd967c1a4-3406-44fe-830a-a51cae9baddc', 'support', 'b7f228c4-d0de-40bd-91d4-6a89448864b3', 'ef3d26f2-9a37-4b63-a9ec-711260264966', NULL, NULL, NULL, NULL, '2026-12-25 21:17:14.044525+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('05c80b6e-74af-4524-8cae-6a22bf7cfbc9', '2edf4325-f430-4cad-a321-12bcda14c01e', NULL, 1, 1, 'USER', 'COMPLETE', 'Hi', NULL, NULL, 'd967c1a4-3406-44fe-830a-a51cae9baddc', NULL, NULL, NULL, 'm', NULL, NULL, NULL, '2026-12-25 21:17:14.1725+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('30c031bd-72b8-459c-adc6-ac578a59836c', '2edf4325-f430-4cad-a321-12bcda14c01e', NULL, 2, 1, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, 'd967c1a4-3406-44fe-830a-a51cae9baddc', 'support', '05c80b6e-74af-4524-8cae-6a22bf7cfbc9', '079485b3-a921-4c7f-9778-bd0707d39082', NULL, NULL, NULL, NULL, '2026-12-25 21:17:14.1725+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('02c5dfc4-1b28-4c55-9fd4-723d0bff5e8c', '9d7095aa-b51b-47cc-9636-9dc740ab4312', NULL, 1, 1, 'USER', 'COMPLETE', 'I need a person', NULL, NULL, '00000000-0000-4000-8000-000000000001', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 21:17:14.204533+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('55f91b9a-b677-4122-a64c-1f340460ef08', '9d7095aa-b51b-47cc-9636-9dc740ab4312', NULL, 2, 1, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '00000000-0000-4000-8000-000000000001', 'support', '02c5dfc4-1b28-4c55-9fd4-723d0bff5e8c', '79415fc9-642f-4051-8412-1de31662798b', NULL, NULL, NULL, NULL, '2026-12-25 21:17:14.204533+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('2b68e7e2-4411-45ac-8386-152ab2ae2619', '9d7095aa-b51b-47cc-9636-9dc740ab4312', NULL, 3, 3, 'OPERATOR', 'COMPLETE', 'How can I help?', NULL, NULL, 'e745ac2c-ff3e-4b65-bd29-7d5f7b3ceb4b', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 21:17:14.285396+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('de0bbf90-90f1-4591-bd7c-c28e64054c3d', '41f59e47-b81b-4e3f-acc5-11f213a50a22', NULL, 1, 1, 'USER', 'COMPLETE', 'I need a person', NULL, NULL, '00000000-0000-4000-8000-000000000001', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 21:17:14.311792+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('685d1813-6cd6-43a3-a45f-8f4f26a4aa32', '41f59e47-b81b-4e3f-acc5-11f213a50a22', NULL, 2, 1, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '00000000-0000-4000-8000-000000000001', 'support', 'de0bbf90-90f1-4591-bd7c-c28e64054c3d', '572f0ec4-e18e-4612-b376-b1f331bd78a1', NULL, NULL, NULL, NULL, '2026-12-25 21:17:14.311792+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('6cb4e79a-9d94-4a5e-985c-1d2be184ccae', 'dfdd6a42-699b-48dd-9815-2224a14d1347', NULL, 1, 1, 'USER', 'COMPLETE', 'Refund order 7', NULL, NULL, 'd967c1a4-3406-44fe-830a-a51cae9baddc', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 21:17:14.38036+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('9612dfb8-e96b-4009-a1c4-be9344b4c3e2', 'dfdd6a42-699b-48dd-9815-2224a14d1347', NULL, 2, 1, 'AGENT', 'COMPLETE', '', NULL, NULL, 'd967c1a4-3406-44fe-830a-a51cae9baddc', 'support', '6cb4e79a-9d94-4a5e-985c-1d2be184ccae', 'a4ea3a1d-1b5a-41ec-844c-fbc1dd6e4b0c', NULL, NULL, NULL, NULL, '2026-12-25 21:17:14.38036+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('58793e42-b303-42d6-8870-7a7c37bbc44c', '4b8d6518-77d6-4a5d-807c-d074dc8978db', NULL, 1, 1, 'USER', 'COMPLETE', 'Where is order 8?', NULL, NULL, 'd967c1a4-3406-44fe-830a-a51cae9baddc', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 21:17:15.791715+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('56b199e0-ee42-4dfd-a9b9-7118b6d78b5a', '4b8d6518-77d6-4a5d-807c-d074dc8978db', NULL, 2, 1, 'AGENT', 'IN_PROGRESS', 'Looking. ', NULL, NULL, 'd967c1a4-3406-44fe-830a-a51cae9baddc', 'support', '58793e42-b303-42d6-8870-7a7c37bbc44c', '5dcf3dac-d1b3-4143-838c-f370f9aa2287', NULL, NULL, NULL, NULL, '2026-12-25 21:17:15.791715+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('5ba22c55-51e7-474b-a95d-f54d82eef851', '2df95cb5-0f7e-40c3-a1cb-c2c6cd069362', NULL, 1, 1, 'USER', 'COMPLETE', 'Is anybody there?', NULL, NULL, 'd967c1a4-3406-44fe-830a-a51cae9baddc', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 21:17:15.978619+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('704e971d-5134-4516-89f2-514d20e52cf9', '2df95cb5-0f7e-40c3-a1cb-c2c6cd069362', NULL, 2, 1, 'AGENT', 'IN_PROGRESS', '', NULL, NULL, 'd967c1a4-3406-44fe-830a-a51cae9baddc', 'support', '5ba22c55-51e7-474b-a95d-f54d82eef851', '35fc163f-c730-44c1-aa68-95f6d5feebd4', NULL, NULL, NULL, NULL, '2026-12-25 21:17:15.978619+00');


INSERT INTO public.run_marks (run_id, number, mark) VALUES ('9a7a2ed6-c89d-4809-9ec4-d429c0a93ee3', 1, '{"offset":9,"event":{"call_id":"Ag8cgdUo7","name":"find_order","delegates":false,"arguments":null,"kind":"started"}}');
INSERT INTO public.run_marks (run_id, number, mark) VALUES ('9a7a2ed6-c89d-4809-9ec4-d429c0a93ee3', 2, '{"offset":9,"event":{"call_id":"Ag8cgdUo7","summary":"Order 7 has shipped","guest_summary":"Succeeded","is_error":false,"sources":[],"kind":"finished"}}');
INSERT INTO public.run_marks (run_id, number, mark) VALUES ('5dcf3dac-d1b3-4143-838c-f370f9aa2287', 1, '{"offset":9,"event":{"call_id":"whPGn0VKM","name":"find_order","delegates":false,"arguments":null,"kind":"started"}}');
INSERT INTO public.run_marks (run_id, number, mark) VALUES ('5dcf3dac-d1b3-4143-838c-f370f9aa2287', 2, '{"offset":9,"event":{"call_id":"whPGn0VKM","summary":"Order 8 has shipped","guest_summary":"Succeeded","is_error":false,"sources":[],"kind":"finished"}}');


INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('9a7a2ed6-c89d-4809-9ec4-d429c0a93ee3', 1, 1, NULL, 'model', '{"at":"2026-12-25T21:17:13.867302Z","started_at":"2026-12-25T21:17:13.741696Z","model":"main-model","message":{"text":"Looking. ","calls":[{"id":"Ag8cgdUo7","name":"find_order","arguments":"{\"order\": \"7\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('9a7a2ed6-c89d-4809-9ec4-d429c0a93ee3', 2, 1, NULL, 'call_started', '{"at":"2026-12-25T21:17:13.867531Z","call_id":"Ag8cgdUo7","name":"find_order","repeatable":true,"delegates":false,"public_arguments":null,"kind":"call_started"}', '{"order":"7"}');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('9a7a2ed6-c89d-4809-9ec4-d429c0a93ee3', 3, 1, NULL, 'call_finished', '{"at":"2026-12-25T21:17:13.877341Z","name":"find_order","result":{"call_id":"Ag8cgdUo7","text":"Order 7 has shipped","is_error":false,"kind":"tool"},"summary":"Order 7 has shipped","guest_summary":"Succeeded","outcome":"succeeded","changes":[],"sources":[],"kind":"call_finished"}', '"Order 7 has shipped"');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('9a7a2ed6-c89d-4809-9ec4-d429c0a93ee3', 4, 1, NULL, 'model', '{"at":"2026-12-25T21:17:13.882816Z","started_at":"2026-12-25T21:17:13.881463Z","model":"main-model","message":{"text":"It shipped 📦","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('5b5531e3-42d8-4b78-83b4-f838f87cf9e4', 1, 1, NULL, 'model', '{"at":"2026-12-25T21:17:13.972740Z","started_at":"2026-12-25T21:17:13.971326Z","model":"main-model","message":null,"usage":{"input_tokens":0,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":0,"cost":0.0,"estimated":false},"error":"The model server refused the request (HTTP 400).","rejected":"invalid","withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', '"{\"error\": {\"message\": \"The script says to fail.\", \"type\": \"invalid_request_error\", \"code\": null}}"');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('fb83e12d-1599-4bfd-ba91-7459955f68c3', 1, 1, NULL, 'model', '{"at":"2026-12-25T21:17:14.031643Z","started_at":"2026-12-25T21:17:14.029870Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('ef3d26f2-9a37-4b63-a9ec-711260264966', 1, 1, NULL, 'model', '{"at":"2026-12-25T21:17:14.058033Z","started_at":"2026-12-25T21:17:14.056691Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('079485b3-a921-4c7f-9778-bd0707d39082', 1, 1, NULL, 'model', '{"at":"2026-12-25T21:17:14.185409Z","started_at":"2026-12-25T21:17:14.183129Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('79415fc9-642f-4051-8412-1de31662798b', 1, 1, NULL, 'model', '{"at":"2026-12-25T21:17:14.224520Z","started_at":"2026-12-25T21:17:14.219451Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('572f0ec4-e18e-4612-b376-b1f331bd78a1', 1, 1, NULL, 'model', '{"at":"2026-12-25T21:17:14.341805Z","started_at":"2026-12-25T21:17:14.333373Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('a4ea3a1d-1b5a-41ec-844c-fbc1dd6e4b0c', 1, 1, NULL, 'model', '{"at":"2026-12-25T21:17:14.397485Z","started_at":"2026-12-25T21:17:14.392449Z","model":"main-model","message":{"text":"","calls":[{"id":"lTNPrca5K","name":"refund","arguments":"{\"order\": \"7\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('a4ea3a1d-1b5a-41ec-844c-fbc1dd6e4b0c', 2, 1, NULL, 'approval_requested', '{"at":"2026-12-25T21:17:14.397679Z","call_id":"lTNPrca5K","name":"refund","kind":"approval_requested"}', '{"order":"7"}');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('5dcf3dac-d1b3-4143-838c-f370f9aa2287', 1, 1, NULL, 'model', '{"at":"2026-12-25T21:17:15.947423Z","started_at":"2026-12-25T21:17:15.812544Z","model":"main-model","message":{"text":"Looking. ","calls":[{"id":"whPGn0VKM","name":"find_order","arguments":"{\"order\": \"8\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('5dcf3dac-d1b3-4143-838c-f370f9aa2287', 2, 1, NULL, 'call_started', '{"at":"2026-12-25T21:17:15.947616Z","call_id":"whPGn0VKM","name":"find_order","repeatable":true,"delegates":false,"public_arguments":null,"kind":"call_started"}', '{"order":"8"}');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('5dcf3dac-d1b3-4143-838c-f370f9aa2287', 3, 1, NULL, 'call_finished', '{"at":"2026-12-25T21:17:15.954867Z","name":"find_order","result":{"call_id":"whPGn0VKM","text":"Order 8 has shipped","is_error":false,"kind":"tool"},"summary":"Order 8 has shipped","guest_summary":"Succeeded","outcome":"succeeded","changes":[],"sources":[],"kind":"call_finished"}', '"Order 8 has shipped"');


INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('9a7a2ed6-c89d-4809-9ec4-d429c0a93ee3', '083ef134-f1e0-4818-aecf-f6f9c83721df', 1, 'fa3c3f8a-dbaf-4f35-9123-cdc3069d69d7', 'aad5ce63-1b92-4598-88a1-8954f7f8db47', NULL, NULL, 'support', 'Support', 'd967c1a4-3406-44fe-830a-a51cae9baddc', 'd967c1a4-3406-44fe-830a-a51cae9baddc', NULL, NULL, 'aad5ce63-1b92-4598-88a1-8954f7f8db47', 'COMPLETED', NULL, NULL, false, '2026-12-25 21:17:19.735132+00', 1, 0, 0, 2, 4, 9, NULL, '{"input_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":10,"cost":0.00004,"estimated":false}', NULL, '2026-12-25 21:17:13.70518+00', '2026-12-25 21:17:13.735132+00', '2026-12-25 21:17:13.866387+00', '2026-12-25 21:17:13.889123+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"d967c1a4-3406-44fe-830a-a51cae9baddc","scopes":["conversation:read","conversation:manage","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"21509d9f-bc27-49ce-ad34-101c6c355e1f","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('5b5531e3-42d8-4b78-83b4-f838f87cf9e4', '083ef134-f1e0-4818-aecf-f6f9c83721df', 6, 'd606e921-479e-4d9d-841c-4a0eb14b1ce0', '0771a147-ccae-4b7a-a0fa-1b57bcc0a0d1', NULL, NULL, 'support', 'Support', 'd967c1a4-3406-44fe-830a-a51cae9baddc', 'd967c1a4-3406-44fe-830a-a51cae9baddc', NULL, NULL, '0771a147-ccae-4b7a-a0fa-1b57bcc0a0d1', 'FAILED', 'The model server refused the request (HTTP 400).', NULL, false, '2026-12-25 21:17:19.945934+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":0,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":0,"cost":0.0,"estimated":false}', NULL, '2026-12-25 21:17:13.933885+00', '2026-12-25 21:17:13.945934+00', NULL, '2026-12-25 21:17:13.974514+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"d967c1a4-3406-44fe-830a-a51cae9baddc","scopes":["conversation:read","conversation:manage","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"21509d9f-bc27-49ce-ad34-101c6c355e1f","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('fb83e12d-1599-4bfd-ba91-7459955f68c3', '083ef134-f1e0-4818-aecf-f6f9c83721df', 8, 'd606e921-479e-4d9d-841c-4a0eb14b1ce0', '0eb64bde-381d-4b50-8940-9a3fc8c6e76f', 'd694d2ef-981b-4322-9c75-579df742103d', NULL, 'support', 'Support', 'd967c1a4-3406-44fe-830a-a51cae9baddc', 'd967c1a4-3406-44fe-830a-a51cae9baddc', NULL, NULL, '0eb64bde-381d-4b50-8940-9a3fc8c6e76f', 'COMPLETED', NULL, NULL, false, '2026-12-25 21:17:20.007445+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 21:17:13.988979+00', '2026-12-25 21:17:14.007445+00', '2026-12-25 21:17:14.031412+00', '2026-12-25 21:17:14.034173+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"d967c1a4-3406-44fe-830a-a51cae9baddc","scopes":["conversation:read","conversation:manage","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"21509d9f-bc27-49ce-ad34-101c6c355e1f","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('ef3d26f2-9a37-4b63-a9ec-711260264966', 'd446fa16-495f-4a4e-9c35-e150d01e1e1c', 1, 'b7f228c4-d0de-40bd-91d4-6a89448864b3', '156e1387-c3dd-4a82-80c5-1708b5ae79c6', NULL, NULL, 'support', 'Support', 'd967c1a4-3406-44fe-830a-a51cae9baddc', 'd967c1a4-3406-44fe-830a-a51cae9baddc', NULL, 's', '156e1387-c3dd-4a82-80c5-1708b5ae79c6', 'COMPLETED', NULL, NULL, false, '2026-12-25 21:17:20.054525+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', '935d86c8-ffe6-41af-9412-ef14b5c2d774', '2026-12-25 21:17:14.044525+00', '2026-12-25 21:17:14.054525+00', '2026-12-25 21:17:14.057867+00', '2026-12-25 21:17:14.059745+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"d967c1a4-3406-44fe-830a-a51cae9baddc","scopes":["conversation:read","conversation:manage","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"21509d9f-bc27-49ce-ad34-101c6c355e1f","guest":null,"expires_at":null,"external_id":null},"data":{},"history":[{"text":"Make a report","images":[],"kind":"user"}],"max_history":null,"history_from":null,"plan_mode":false,"keeping":{"artifact_id":null,"notify":false},"resolution":null,"front_end":null,"needs_title":false}', NULL, '{"title":"Report"}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('079485b3-a921-4c7f-9778-bd0707d39082', '2edf4325-f430-4cad-a321-12bcda14c01e', 1, '05c80b6e-74af-4524-8cae-6a22bf7cfbc9', '30c031bd-72b8-459c-adc6-ac578a59836c', NULL, NULL, 'support', 'Support', 'd967c1a4-3406-44fe-830a-a51cae9baddc', 'd967c1a4-3406-44fe-830a-a51cae9baddc', NULL, NULL, '30c031bd-72b8-459c-adc6-ac578a59836c', 'COMPLETED', NULL, NULL, false, '2026-12-25 21:17:20.18193+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 21:17:14.1725+00', '2026-12-25 21:17:14.18193+00', '2026-12-25 21:17:14.184949+00', '2026-12-25 21:17:14.188564+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"d967c1a4-3406-44fe-830a-a51cae9baddc","scopes":["conversation:read","conversation:manage","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"21509d9f-bc27-49ce-ad34-101c6c355e1f","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":{"thread_id":"t","run_id":"r","tools":[],"context":[],"forwarded_props":null,"guidance":[]},"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('79415fc9-642f-4051-8412-1de31662798b', '9d7095aa-b51b-47cc-9636-9dc740ab4312', 1, '02c5dfc4-1b28-4c55-9fd4-723d0bff5e8c', '55f91b9a-b677-4122-a64c-1f340460ef08', NULL, NULL, 'support', 'Support', '00000000-0000-4000-8000-000000000001|c2f82ddd-8699-4ddb-aba7-75607a67a1ab', '00000000-0000-4000-8000-000000000002', 'site', NULL, '55f91b9a-b677-4122-a64c-1f340460ef08', 'COMPLETED', NULL, NULL, false, '2026-12-25 21:17:20.216877+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 21:17:14.204533+00', '2026-12-25 21:17:14.216877+00', '2026-12-25 21:17:14.224312+00', '2026-12-25 21:17:14.229163+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"00000000-0000-4000-8000-000000000001","scopes":["agent:execute"],"email":null,"key_id":null,"guest":{"visitor_id":"c2f82ddd-8699-4ddb-aba7-75607a67a1ab","widget_id":"site","agent_id":"support","known":null},"expires_at":"2026-12-25T21:32:14Z","external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('572f0ec4-e18e-4612-b376-b1f331bd78a1', '41f59e47-b81b-4e3f-acc5-11f213a50a22', 1, 'de0bbf90-90f1-4591-bd7c-c28e64054c3d', '685d1813-6cd6-43a3-a45f-8f4f26a4aa32', NULL, NULL, 'support', 'Support', '00000000-0000-4000-8000-000000000001|fea03787-8da7-4d53-a140-f54877510e7c', '00000000-0000-4000-8000-000000000002', 'site', NULL, '685d1813-6cd6-43a3-a45f-8f4f26a4aa32', 'COMPLETED', NULL, NULL, false, '2026-12-25 21:17:20.331843+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 21:17:14.311792+00', '2026-12-25 21:17:14.331843+00', '2026-12-25 21:17:14.341593+00', '2026-12-25 21:17:14.34754+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"00000000-0000-4000-8000-000000000001","scopes":["agent:execute"],"email":null,"key_id":null,"guest":{"visitor_id":"fea03787-8da7-4d53-a140-f54877510e7c","widget_id":"site","agent_id":"support","known":null},"expires_at":"2026-12-25T21:32:14Z","external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('a4ea3a1d-1b5a-41ec-844c-fbc1dd6e4b0c', 'dfdd6a42-699b-48dd-9815-2224a14d1347', 1, '6cb4e79a-9d94-4a5e-985c-1d2be184ccae', '9612dfb8-e96b-4009-a1c4-be9344b4c3e2', NULL, NULL, 'support', 'Support', 'd967c1a4-3406-44fe-830a-a51cae9baddc', 'd967c1a4-3406-44fe-830a-a51cae9baddc', NULL, NULL, '9612dfb8-e96b-4009-a1c4-be9344b4c3e2', 'WAITING_FOR_USER', NULL, NULL, false, '2026-12-25 21:17:20.389736+00', 1, 0, 0, 0, 2, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 21:17:14.38036+00', '2026-12-25 21:17:14.389736+00', NULL, '2026-12-25 21:17:14.40276+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"d967c1a4-3406-44fe-830a-a51cae9baddc","scopes":["conversation:read","conversation:manage","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"21509d9f-bc27-49ce-ad34-101c6c355e1f","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('5dcf3dac-d1b3-4143-838c-f370f9aa2287', '4b8d6518-77d6-4a5d-807c-d074dc8978db', 1, '58793e42-b303-42d6-8870-7a7c37bbc44c', '56b199e0-ee42-4dfd-a9b9-7118b6d78b5a', NULL, NULL, 'support', 'Support', 'd967c1a4-3406-44fe-830a-a51cae9baddc', 'd967c1a4-3406-44fe-830a-a51cae9baddc', NULL, NULL, '56b199e0-ee42-4dfd-a9b9-7118b6d78b5a', 'RUNNING', NULL, NULL, false, '2026-12-25 21:17:21.81088+00', 1, 0, 0, 2, 3, 9, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 21:17:15.791715+00', '2026-12-25 21:17:15.81088+00', '2026-12-25 21:17:15.946905+00', NULL, '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"d967c1a4-3406-44fe-830a-a51cae9baddc","scopes":["conversation:read","conversation:manage","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"21509d9f-bc27-49ce-ad34-101c6c355e1f","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('35fc163f-c730-44c1-aa68-95f6d5feebd4', '2df95cb5-0f7e-40c3-a1cb-c2c6cd069362', 1, '5ba22c55-51e7-474b-a95d-f54d82eef851', '704e971d-5134-4516-89f2-514d20e52cf9', NULL, NULL, 'support', 'Support', 'd967c1a4-3406-44fe-830a-a51cae9baddc', 'd967c1a4-3406-44fe-830a-a51cae9baddc', NULL, NULL, '704e971d-5134-4516-89f2-514d20e52cf9', 'QUEUED', NULL, NULL, false, NULL, 0, 0, 0, 0, 0, 0, NULL, NULL, NULL, '2026-12-25 21:17:15.978619+00', NULL, NULL, NULL, '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"d967c1a4-3406-44fe-830a-a51cae9baddc","scopes":["conversation:read","conversation:manage","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"21509d9f-bc27-49ce-ad34-101c6c355e1f","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);


INSERT INTO public.spending (day, account, tokens, cost) VALUES ('2026-12-25', 'widget:site', 30, 3.9999999999999996e-05);


INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('00000000-0000-4000-8000-000000000001', NULL, NULL, 'guest', false, NULL, NULL, NULL, NULL, '2026-12-25 21:17:12.096982+00');
INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('00000000-0000-4000-8000-000000000002', NULL, NULL, 'system', false, NULL, NULL, NULL, NULL, '2026-12-25 21:17:12.096982+00');
INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('e745ac2c-ff3e-4b65-bd29-7d5f7b3ceb4b', 'admin@example.com', NULL, 'admin', false, NULL, NULL, NULL, NULL, '2026-12-25 21:17:13.493364+00');
INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('d967c1a4-3406-44fe-830a-a51cae9baddc', 'ada@example.com', NULL, 'user', false, NULL, NULL, NULL, NULL, '2026-12-25 21:17:13.515485+00');
INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('78b7495f-2e2b-4fdc-b84d-9b7cf640c30a', 'olu@example.com', 'Olú', 'operator', false, '$argon2id$v=19$m=19456,t=3,p=1$b4zLoEfKphBno/Zm5mG5EQ$hX9P/U88OJ2um1PXRv8r1aGfnstn/SVDVu7AnVloMsA', NULL, NULL, NULL, '2026-12-25 21:17:13.550049+00');


INSERT INTO public.webhooks (id, conversation_id, created_at, attempts, first_tried_at, due_at) VALUES ('b409c805-8a53-4edd-8c8e-701ce3cc35c0', '41f59e47-b81b-4e3f-acc5-11f213a50a22', '2026-12-25 21:17:14.373247+00', 1, '2026-12-25 21:17:14.467321+00', '2026-12-25 21:17:19.471946+00');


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


CREATE INDEX ix_runs_superseded ON public.runs USING btree (conversation_id) WHERE (superseded_text IS NOT NULL);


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


