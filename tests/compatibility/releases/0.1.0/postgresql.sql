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


INSERT INTO public.api_keys (id, user_id, kind, name, hint, digest, scopes, created_at, expires_at) VALUES ('9448897e-6ae3-4e7c-ac53-44f84b24738b', '643aaba7-e2b3-407d-97d4-5ab758cb751b', 'key', NULL, 'rk_…wNvo', '26394596227ac4bbab01258a789ca92ca338372608bf231255d5b8a80ddd1226', '["admin","agent:execute","conversation:manage","conversation:read","conversation:write"]', '2026-12-25 17:30:13.892434+00', NULL);
INSERT INTO public.api_keys (id, user_id, kind, name, hint, digest, scopes, created_at, expires_at) VALUES ('0ebaeb28-3b67-4072-8006-c0a1d38893e3', '936b5ffb-86be-46f2-a2f7-debffe49b144', 'key', NULL, 'rk_…KfwA', 'b912d8d51475ef229fd4641f934d9a26a9306c5505cc36a66e649739f59dbbb6', '["agent:execute","conversation:manage","conversation:read","conversation:write"]', '2026-12-25 17:30:13.911727+00', NULL);
INSERT INTO public.api_keys (id, user_id, kind, name, hint, digest, scopes, created_at, expires_at) VALUES ('5a0b51e0-11bb-4f52-b011-f5ed678bd3d1', 'f476ab86-7d6f-45a5-bd6b-993ab21f2c4a', 'session', NULL, 'rk_…OTnk', '9fe91dbd16032d01f70431c6f4605f094e1658b211b80aecdca3202c68ffb544', '[]', '2026-12-25 17:30:13.998653+00', '2027-01-01 17:30:13.998563+00');


INSERT INTO public.artifact_versions (id, conversation_id, artifact_id, number, run_id, name, created_at, content) VALUES ('13a1e69a-1455-48f2-bff9-e800b86bb022', '706317d9-f25c-4cd1-b06e-53571363c3f9', 'e21cb7e6-cc24-4536-98f4-11d31a3fdd27', 1, 'e5242ee5-c931-41b7-b269-9dfabe3e77c7', 'Report', '2026-12-25 17:30:15.390009+00', '{"title":"Report"}');


INSERT INTO public.attachments (id, conversation_id, owner_key, name, media_type, size, created_at, content) VALUES ('8821ad47-b1b6-41be-979d-cd49333b56b8', '6c7b83dd-88bf-49a3-818f-204303f533bc', '936b5ffb-86be-46f2-a2f7-debffe49b144', 'notes.txt', 'text/plain', 7, '2026-12-25 17:30:14.377728+00', '\x4772c3bcc39f65');


INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('05636c88-7c8e-48af-bce7-f8d358b1a854', '2026-12-25 17:30:13.9464+00', '643aaba7-e2b3-407d-97d4-5ab758cb751b', 'invitation.create', 'd9665df1-bd6b-4e75-b612-a700cf6d4d70');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('5f859d64-a502-4cbf-a574-6357ffb07a8d', '2026-12-25 17:30:13.989694+00', 'f476ab86-7d6f-45a5-bd6b-993ab21f2c4a', 'invitation.accept', 'd9665df1-bd6b-4e75-b612-a700cf6d4d70');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('7a4d61b7-b9bb-4d27-8eaa-8ab04135a06f', '2026-12-25 17:30:14.186624+00', 'f476ab86-7d6f-45a5-bd6b-993ab21f2c4a', 'user.change_password', 'f476ab86-7d6f-45a5-bd6b-993ab21f2c4a');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('58a0e9ed-e175-4615-a82e-0399516ba8cd', '2026-12-25 17:30:14.224779+00', '643aaba7-e2b3-407d-97d4-5ab758cb751b', 'invitation.create', '9afe204b-020a-4385-a5bc-88d1d1857e6a');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('218f2bc1-12d8-4a08-bcfd-f2b944990b2b', '2026-12-25 17:30:14.263046+00', '643aaba7-e2b3-407d-97d4-5ab758cb751b', 'model.save', 'stored');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('ca7f22fc-afd1-432f-bd3b-b7664c1535d2', '2026-12-25 17:30:14.293883+00', '643aaba7-e2b3-407d-97d4-5ab758cb751b', 'agent.save', 'stored');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('38049311-58cb-4fba-bca7-225c5edb82a3', '2026-12-25 17:30:14.330396+00', '643aaba7-e2b3-407d-97d4-5ab758cb751b', 'widget.save', 'stored');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('845bda3a-ba9d-4c9a-8e86-a085dce3e5a3', '2026-12-25 17:30:14.3579+00', '643aaba7-e2b3-407d-97d4-5ab758cb751b', 'widget.set_secret', 'stored');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('ed3d5b10-ba18-447c-b0bc-68d1e415cf30', '2026-12-25 17:30:15.901644+00', '643aaba7-e2b3-407d-97d4-5ab758cb751b', 'conversation.take_over', 'a9c8bb76-510b-43ac-a468-b781f82c8417');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('14ef29de-e157-579a-bee8-28beaddedd95', '2026-12-25 17:30:15.9298+00', '643aaba7-e2b3-407d-97d4-5ab758cb751b', 'conversation.read', 'a9c8bb76-510b-43ac-a468-b781f82c8417');
INSERT INTO public.audit_log (id, created_at, actor_id, action, subject) VALUES ('9cd60001-7b0b-4d6d-a842-f03f12cf52d3', '2026-12-25 17:30:16.029907+00', '643aaba7-e2b3-407d-97d4-5ab758cb751b', 'conversation.write', 'a9c8bb76-510b-43ac-a468-b781f82c8417');


INSERT INTO public.branches (id, conversation_id, parent_id, fork_sequence, name, created_at) VALUES ('e8efc0f6-d4ce-4632-8783-dc4315468731', '6c7b83dd-88bf-49a3-818f-204303f533bc', NULL, 3, NULL, '2026-12-25 17:30:15.213057+00');


INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('6c7b83dd-88bf-49a3-818f-204303f533bc', '936b5ffb-86be-46f2-a2f7-debffe49b144', '936b5ffb-86be-46f2-a2f7-debffe49b144', NULL, NULL, NULL, 'Order 7', false, NULL, NULL, NULL, NULL, 5, 9, '2026-12-25 17:30:14.415591+00', '2026-12-25 17:30:15.282673+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('706317d9-f25c-4cd1-b06e-53571363c3f9', '936b5ffb-86be-46f2-a2f7-debffe49b144', '936b5ffb-86be-46f2-a2f7-debffe49b144', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 2, 2, '2026-12-25 17:30:15.318017+00', '2026-12-25 17:30:15.366199+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('14c22680-97ef-41fb-ae70-f9d80e69f8f2', '936b5ffb-86be-46f2-a2f7-debffe49b144', '936b5ffb-86be-46f2-a2f7-debffe49b144', NULL, NULL, 't', NULL, false, NULL, NULL, NULL, NULL, 2, 2, '2026-12-25 17:30:15.655061+00', '2026-12-25 17:30:15.690645+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('a9c8bb76-510b-43ac-a468-b781f82c8417', '00000000-0000-4000-8000-000000000001', '00000000-0000-4000-8000-000000000001|3436e556-e632-4d97-9957-22afd83f37d0', 'site', NULL, NULL, NULL, false, 'TAKEN_OVER', '2026-12-25 17:30:15.879556+00', 'A broken teapot', '643aaba7-e2b3-407d-97d4-5ab758cb751b', 3, 5, '2026-12-25 17:30:15.722629+00', '2026-12-25 17:30:16.006495+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('6fbe8057-8786-4c4e-9f49-af67e5d7c7bd', '00000000-0000-4000-8000-000000000001', '00000000-0000-4000-8000-000000000001|64065f91-5f31-49e0-9bd9-b7edc55f1c0b', 'site', NULL, NULL, NULL, false, 'WAITING', '2026-12-25 17:30:16.293712+00', 'A broken teapot', NULL, 2, 3, '2026-12-25 17:30:16.071734+00', '2026-12-25 17:30:16.293712+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('e952f693-a72d-4692-a008-3a950dfe823e', '936b5ffb-86be-46f2-a2f7-debffe49b144', '936b5ffb-86be-46f2-a2f7-debffe49b144', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 2, 2, '2026-12-25 17:30:16.311954+00', '2026-12-25 17:30:16.383373+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('8b85b725-87ab-474e-9690-b134b7f7eb60', '936b5ffb-86be-46f2-a2f7-debffe49b144', '936b5ffb-86be-46f2-a2f7-debffe49b144', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 2, 1, '2026-12-25 17:30:20.057147+00', '2026-12-25 17:30:20.057177+00');
INSERT INTO public.conversations (id, user_id, owner_key, widget_id, visitor, thread_id, title, archived, handoff, handoff_at, handoff_reason, operator_id, last_sequence, revision, created_at, updated_at) VALUES ('acf27628-b9e6-4679-9e37-d714100b80f0', '936b5ffb-86be-46f2-a2f7-debffe49b144', '936b5ffb-86be-46f2-a2f7-debffe49b144', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 2, 1, '2026-12-25 17:30:20.582802+00', '2026-12-25 17:30:20.582831+00');


INSERT INTO public.daily_usage (day, agent_id, widget_id, runs, failed_runs, input_tokens, cache_read_tokens, cache_write_tokens, output_tokens, cost, first_texts, first_text_seconds) VALUES ('2026-12-25', 'support', '', 6, 1, 60, 0, 0, 30, 0.00012, 4, 0.609607);
INSERT INTO public.daily_usage (day, agent_id, widget_id, runs, failed_runs, input_tokens, cache_read_tokens, cache_write_tokens, output_tokens, cost, first_texts, first_text_seconds) VALUES ('2026-12-25', 'support', 'site', 2, 0, 20, 0, 0, 10, 4e-05, 2, 0.184083);


INSERT INTO public.decisions (id, run_id, conversation_id, kind, call_id, tool, arguments, approver, answer, answered_by, linked_run_id, client_result, created_at, answered_at) VALUES ('feba5da0-cd0f-4044-a086-751b42b501a8', 'eb55102f-7a38-4051-a274-679c6481284f', 'e952f693-a72d-4692-a008-3a950dfe823e', 'approval', '3D5Uzyuyp', 'refund', '{"order": "7"}', 'owner', NULL, NULL, NULL, NULL, '2026-12-25 17:30:16.397703+00', NULL);


INSERT INTO public.definitions (kind, id, body, sealed_secret) VALUES ('model', 'stored', '{"provider":"openai","name":"stored-model","base_url":"http://model.invalid/v1","enabled":true}', 'gAAAAABrLqgm29W58YQkicQnW6aR6bSQM-wufePqOM1WvBJAIy8Ifr_Pib5TvcHu_svuavar3KsrYNZvEbrJqbSb_uSA7nIVjq7MJ0DmVQL0E91NljZutL8=');
INSERT INTO public.definitions (kind, id, body, sealed_secret) VALUES ('agent', 'stored', '{"model":"stored","name":"Stored"}', NULL);
INSERT INTO public.definitions (kind, id, body, sealed_secret) VALUES ('widget', 'stored', '{"key":"pk_88dffd8f0b32e1db22ed03f4","agent":"stored","allowed_origins":["https://shop.example"],"title":"Help"}', 'gAAAAABrLqgmviHfznGtu_QwgCoHwCeYMZyZYFNlkEPWEk7cEWPQIaj28Tyl103dI99ZYMrasSDeZmVX8-J9wvHIV6vE6JlRVg5rUbWAH9n_dBzq3y3sH36wOY9Bu-4OZ3yxHdxDouXf');


INSERT INTO public.definitions_revision (id, number) VALUES (1, 4);


INSERT INTO public.grants (conversation_id, user_id, level) VALUES ('6c7b83dd-88bf-49a3-818f-204303f533bc', '643aaba7-e2b3-407d-97d4-5ab758cb751b', 1);


INSERT INTO public.invitations (id, digest, email, role, inviter_id, for_first_admin, created_at, expires_at) VALUES ('471ccfb4-773c-4cda-922e-3a983f959033', 'f71ef27c8652e851616057b5033ad814c86255de7c0dc752359641caee873623', 'admin@localhost', 'admin', NULL, true, '2026-12-25 17:30:10.801805+00', '2999-01-01 00:00:00+00');
INSERT INTO public.invitations (id, digest, email, role, inviter_id, for_first_admin, created_at, expires_at) VALUES ('9afe204b-020a-4385-a5bc-88d1d1857e6a', '37b75e02e31287e4892495d53fce1908d8233821269842178b91201fd40d24d7', 'new@example.com', 'operator', '643aaba7-e2b3-407d-97d4-5ab758cb751b', false, '2026-12-25 17:30:14.223184+00', '2999-01-01 00:00:00+00');


INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('56e008b6-13e0-4438-9c1b-46f21e569fc1', '6c7b83dd-88bf-49a3-818f-204303f533bc', NULL, 1, 1, 'USER', 'COMPLETE', 'Où est l''ordre 7?', NULL, '[{"id":"8821ad47-b1b6-41be-979d-cd49333b56b8","name":"notes.txt","media_type":"text/plain","size":7}]', '936b5ffb-86be-46f2-a2f7-debffe49b144', NULL, NULL, NULL, NULL, NULL, NULL, '936b5ffb-86be-46f2-a2f7-debffe49b144|a7937b64b8caa58f03721bb6bacf5c78cb235febe0e70b1b84cd99541461a08e', '2026-12-25 17:30:14.41564+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('e05c87bb-7278-41dc-a387-fe3905636f18', '6c7b83dd-88bf-49a3-818f-204303f533bc', NULL, 2, 1, 'AGENT', 'COMPLETE', 'Looking. 

It shipped 📦', NULL, NULL, '936b5ffb-86be-46f2-a2f7-debffe49b144', 'support', '56e008b6-13e0-4438-9c1b-46f21e569fc1', '39486731-0597-4843-8ec9-bfa53e5d7322', NULL, 'UP', 'Quick', NULL, '2026-12-25 17:30:14.41564+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('c5a33221-7ff7-49cd-896e-d3c809075c26', '6c7b83dd-88bf-49a3-818f-204303f533bc', NULL, 3, 3, 'USER', 'COMPLETE', 'And order 9?', NULL, NULL, '936b5ffb-86be-46f2-a2f7-debffe49b144', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 17:30:15.106181+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('8406e31a-2754-45ea-b75a-5e7763ec34e6', '6c7b83dd-88bf-49a3-818f-204303f533bc', NULL, 4, 3, 'AGENT', 'ERROR', '', 'The model server refused the request (HTTP 400).', NULL, '936b5ffb-86be-46f2-a2f7-debffe49b144', 'support', 'c5a33221-7ff7-49cd-896e-d3c809075c26', 'd07b1a8e-2114-464b-8242-061f3db0f495', NULL, NULL, NULL, NULL, '2026-12-25 17:30:15.106181+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('278a1b56-0dbb-45bf-8722-84ada9715b27', '6c7b83dd-88bf-49a3-818f-204303f533bc', 'e8efc0f6-d4ce-4632-8783-dc4315468731', 5, 3, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '936b5ffb-86be-46f2-a2f7-debffe49b144', 'support', 'c5a33221-7ff7-49cd-896e-d3c809075c26', '3b9ca5ec-1e7a-4ea6-81c9-46bbd96b6786', NULL, NULL, NULL, NULL, '2026-12-25 17:30:15.213057+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('426bb4dc-67d7-4457-a80e-2fc15254dfc2', '706317d9-f25c-4cd1-b06e-53571363c3f9', NULL, 1, 1, 'USER', 'COMPLETE', 'Make a report', NULL, NULL, '936b5ffb-86be-46f2-a2f7-debffe49b144', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 17:30:15.318054+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('869ed2ce-58ec-4e5b-992c-dddb77de47cc', '706317d9-f25c-4cd1-b06e-53571363c3f9', NULL, 2, 1, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '936b5ffb-86be-46f2-a2f7-debffe49b144', 'support', '426bb4dc-67d7-4457-a80e-2fc15254dfc2', 'e5242ee5-c931-41b7-b269-9dfabe3e77c7', NULL, NULL, NULL, NULL, '2026-12-25 17:30:15.318054+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('3b90205b-ec5a-4a6f-b0d9-b42c32f97c8f', '14c22680-97ef-41fb-ae70-f9d80e69f8f2', NULL, 1, 1, 'USER', 'COMPLETE', 'Hi', NULL, NULL, '936b5ffb-86be-46f2-a2f7-debffe49b144', NULL, NULL, NULL, 'm', NULL, NULL, NULL, '2026-12-25 17:30:15.655407+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('7e488901-d88b-4b1a-a17d-bf2448b6efdf', '14c22680-97ef-41fb-ae70-f9d80e69f8f2', NULL, 2, 1, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '936b5ffb-86be-46f2-a2f7-debffe49b144', 'support', '3b90205b-ec5a-4a6f-b0d9-b42c32f97c8f', 'cb92b7d4-0b21-42cf-aad5-89e14e5dfcc7', NULL, NULL, NULL, NULL, '2026-12-25 17:30:15.655407+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('83b4ec92-7db8-4d90-a44e-685ee2c1aaff', 'a9c8bb76-510b-43ac-a468-b781f82c8417', NULL, 1, 1, 'USER', 'COMPLETE', 'I need a person', NULL, NULL, '00000000-0000-4000-8000-000000000001', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 17:30:15.722691+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('fb4f3272-8c9c-4c64-b245-02fa7a6266fa', 'a9c8bb76-510b-43ac-a468-b781f82c8417', NULL, 2, 1, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '00000000-0000-4000-8000-000000000001', 'support', '83b4ec92-7db8-4d90-a44e-685ee2c1aaff', '04a7b660-2765-4fd5-89c8-35beda186a3c', NULL, NULL, NULL, NULL, '2026-12-25 17:30:15.722691+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('ad1b4bde-51bf-4ed2-ab05-0b70954a4d86', 'a9c8bb76-510b-43ac-a468-b781f82c8417', NULL, 3, 3, 'OPERATOR', 'COMPLETE', 'How can I help?', NULL, NULL, '643aaba7-e2b3-407d-97d4-5ab758cb751b', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 17:30:16.006495+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('07e6fae9-76e7-45c3-86cd-08b6b707fc87', '6fbe8057-8786-4c4e-9f49-af67e5d7c7bd', NULL, 1, 1, 'USER', 'COMPLETE', 'I need a person', NULL, NULL, '00000000-0000-4000-8000-000000000001', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 17:30:16.071795+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('2f93af55-883e-4777-a365-3abd76fa3388', '6fbe8057-8786-4c4e-9f49-af67e5d7c7bd', NULL, 2, 1, 'AGENT', 'COMPLETE', 'ok', NULL, NULL, '00000000-0000-4000-8000-000000000001', 'support', '07e6fae9-76e7-45c3-86cd-08b6b707fc87', '6484a2cf-cf30-480c-bd9b-f9edc4d31d32', NULL, NULL, NULL, NULL, '2026-12-25 17:30:16.071795+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('7aba59f2-d37f-428f-8d49-ea26114a7424', 'e952f693-a72d-4692-a008-3a950dfe823e', NULL, 1, 1, 'USER', 'COMPLETE', 'Refund order 7', NULL, NULL, '936b5ffb-86be-46f2-a2f7-debffe49b144', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 17:30:16.31198+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('b9d4c144-9be9-4976-9389-64cad36b34ba', 'e952f693-a72d-4692-a008-3a950dfe823e', NULL, 2, 1, 'AGENT', 'COMPLETE', '', NULL, NULL, '936b5ffb-86be-46f2-a2f7-debffe49b144', 'support', '7aba59f2-d37f-428f-8d49-ea26114a7424', 'eb55102f-7a38-4051-a274-679c6481284f', NULL, NULL, NULL, NULL, '2026-12-25 17:30:16.31198+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('0b507e6f-1e73-43e7-a3a0-d821d216b584', '8b85b725-87ab-474e-9690-b134b7f7eb60', NULL, 1, 1, 'USER', 'COMPLETE', 'Where is order 8?', NULL, NULL, '936b5ffb-86be-46f2-a2f7-debffe49b144', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 17:30:20.057177+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('047dbf23-6a17-4bec-853d-b0a53aa5e0dc', '8b85b725-87ab-474e-9690-b134b7f7eb60', NULL, 2, 1, 'AGENT', 'IN_PROGRESS', 'Looking. ', NULL, NULL, '936b5ffb-86be-46f2-a2f7-debffe49b144', 'support', '0b507e6f-1e73-43e7-a3a0-d821d216b584', 'f5381c44-ef7a-4894-b284-74aa13a53a64', NULL, NULL, NULL, NULL, '2026-12-25 17:30:20.057177+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('62a669ca-6c4d-4be9-8471-d70e4f3f66d8', 'acf27628-b9e6-4679-9e37-d714100b80f0', NULL, 1, 1, 'USER', 'COMPLETE', 'Is anybody there?', NULL, NULL, '936b5ffb-86be-46f2-a2f7-debffe49b144', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 17:30:20.582831+00');
INSERT INTO public.messages (id, conversation_id, branch_id, sequence, turn, role, status, text, error, attachments, author_id, agent_id, parent_id, run_id, client_id, rating, rating_comment, idempotency_key, created_at) VALUES ('f5bca763-348e-4807-a017-e42a621cef47', 'acf27628-b9e6-4679-9e37-d714100b80f0', NULL, 2, 1, 'AGENT', 'IN_PROGRESS', '', NULL, NULL, '936b5ffb-86be-46f2-a2f7-debffe49b144', 'support', '62a669ca-6c4d-4be9-8471-d70e4f3f66d8', '83f20a17-9c2b-4806-b104-5d7839eca4b0', NULL, NULL, NULL, NULL, '2026-12-25 17:30:20.582831+00');


INSERT INTO public.run_marks (run_id, number, mark) VALUES ('39486731-0597-4843-8ec9-bfa53e5d7322', 1, '{"offset":9,"event":{"call_id":"oTgFTSyNE","name":"find_order","delegates":false,"arguments":null,"kind":"started"}}');
INSERT INTO public.run_marks (run_id, number, mark) VALUES ('39486731-0597-4843-8ec9-bfa53e5d7322', 2, '{"offset":9,"event":{"call_id":"oTgFTSyNE","summary":"Order 7 has shipped","guest_summary":"Succeeded","is_error":false,"sources":[],"kind":"finished"}}');
INSERT INTO public.run_marks (run_id, number, mark) VALUES ('f5381c44-ef7a-4894-b284-74aa13a53a64', 1, '{"offset":9,"event":{"call_id":"jKELgEKtP","name":"find_order","delegates":false,"arguments":null,"kind":"started"}}');
INSERT INTO public.run_marks (run_id, number, mark) VALUES ('f5381c44-ef7a-4894-b284-74aa13a53a64', 2, '{"offset":9,"event":{"call_id":"jKELgEKtP","summary":"Order 8 has shipped","guest_summary":"Succeeded","is_error":false,"sources":[],"kind":"finished"}}');


INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('39486731-0597-4843-8ec9-bfa53e5d7322', 1, 1, NULL, 'model', '{"at":"2026-12-25T17:30:14.878286Z","started_at":"2026-12-25T17:30:14.535484Z","model":"main-model","message":{"text":"Looking. ","calls":[{"id":"oTgFTSyNE","name":"find_order","arguments":"{\"order\": \"7\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('39486731-0597-4843-8ec9-bfa53e5d7322', 2, 1, NULL, 'call_started', '{"at":"2026-12-25T17:30:14.878562Z","call_id":"oTgFTSyNE","name":"find_order","repeatable":true,"delegates":false,"public_arguments":null,"kind":"call_started"}', '{"order":"7"}');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('39486731-0597-4843-8ec9-bfa53e5d7322', 3, 1, NULL, 'call_finished', '{"at":"2026-12-25T17:30:14.914091Z","name":"find_order","result":{"call_id":"oTgFTSyNE","text":"Order 7 has shipped","is_error":false,"kind":"tool"},"summary":"Order 7 has shipped","guest_summary":"Succeeded","outcome":"succeeded","changes":[],"sources":[],"kind":"call_finished"}', '"Order 7 has shipped"');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('39486731-0597-4843-8ec9-bfa53e5d7322', 4, 1, NULL, 'model', '{"at":"2026-12-25T17:30:14.942415Z","started_at":"2026-12-25T17:30:14.935124Z","model":"main-model","message":{"text":"It shipped 📦","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('d07b1a8e-2114-464b-8242-061f3db0f495', 1, 1, NULL, 'model', '{"at":"2026-12-25T17:30:15.185786Z","started_at":"2026-12-25T17:30:15.181980Z","model":"main-model","message":null,"usage":{"input_tokens":0,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":0,"cost":0.0,"estimated":false},"error":"The model server refused the request (HTTP 400).","rejected":"invalid","withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', '"{\"error\": {\"message\": \"The script says to fail.\", \"type\": \"invalid_request_error\", \"code\": null}}"');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('3b9ca5ec-1e7a-4ea6-81c9-46bbd96b6786', 1, 1, NULL, 'model', '{"at":"2026-12-25T17:30:15.282161Z","started_at":"2026-12-25T17:30:15.275065Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('e5242ee5-c931-41b7-b269-9dfabe3e77c7', 1, 1, NULL, 'model', '{"at":"2026-12-25T17:30:15.365627Z","started_at":"2026-12-25T17:30:15.356315Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('cb92b7d4-0b21-42cf-aad5-89e14e5dfcc7', 1, 1, NULL, 'model', '{"at":"2026-12-25T17:30:15.690177Z","started_at":"2026-12-25T17:30:15.687543Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('04a7b660-2765-4fd5-89c8-35beda186a3c', 1, 1, NULL, 'model', '{"at":"2026-12-25T17:30:15.780890Z","started_at":"2026-12-25T17:30:15.761599Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('6484a2cf-cf30-480c-bd9b-f9edc4d31d32', 1, 1, NULL, 'model', '{"at":"2026-12-25T17:30:16.198219Z","started_at":"2026-12-25T17:30:16.166372Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('eb55102f-7a38-4051-a274-679c6481284f', 1, 1, NULL, 'model', '{"at":"2026-12-25T17:30:16.382831Z","started_at":"2026-12-25T17:30:16.373494Z","model":"main-model","message":{"text":"","calls":[{"id":"3D5Uzyuyp","name":"refund","arguments":"{\"order\": \"7\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('eb55102f-7a38-4051-a274-679c6481284f', 2, 1, NULL, 'approval_requested', '{"at":"2026-12-25T17:30:16.383008Z","call_id":"3D5Uzyuyp","name":"refund","kind":"approval_requested"}', '{"order":"7"}');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('f5381c44-ef7a-4894-b284-74aa13a53a64', 1, 1, NULL, 'model', '{"at":"2026-12-25T17:30:20.458321Z","started_at":"2026-12-25T17:30:20.160051Z","model":"main-model","message":{"text":"Looking. ","calls":[{"id":"jKELgEKtP","name":"find_order","arguments":"{\"order\": \"8\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}', NULL);
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('f5381c44-ef7a-4894-b284-74aa13a53a64', 2, 1, NULL, 'call_started', '{"at":"2026-12-25T17:30:20.458566Z","call_id":"jKELgEKtP","name":"find_order","repeatable":true,"delegates":false,"public_arguments":null,"kind":"call_started"}', '{"order":"8"}');
INSERT INTO public.run_steps (run_id, number, attempt, child, kind, entry, detail) VALUES ('f5381c44-ef7a-4894-b284-74aa13a53a64', 3, 1, NULL, 'call_finished', '{"at":"2026-12-25T17:30:20.481970Z","name":"find_order","result":{"call_id":"jKELgEKtP","text":"Order 8 has shipped","is_error":false,"kind":"tool"},"summary":"Order 8 has shipped","guest_summary":"Succeeded","outcome":"succeeded","changes":[],"sources":[],"kind":"call_finished"}', '"Order 8 has shipped"');


INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('39486731-0597-4843-8ec9-bfa53e5d7322', '6c7b83dd-88bf-49a3-818f-204303f533bc', 1, '56e008b6-13e0-4438-9c1b-46f21e569fc1', 'e05c87bb-7278-41dc-a387-fe3905636f18', NULL, NULL, 'support', 'Support', '936b5ffb-86be-46f2-a2f7-debffe49b144', '936b5ffb-86be-46f2-a2f7-debffe49b144', NULL, NULL, 'e05c87bb-7278-41dc-a387-fe3905636f18', 'COMPLETED', NULL, NULL, false, '2026-12-25 17:30:20.505918+00', 1, 0, 0, 2, 4, 9, NULL, '{"input_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":10,"cost":0.00004,"estimated":false}', NULL, '2026-12-25 17:30:14.41564+00', '2026-12-25 17:30:14.505918+00', '2026-12-25 17:30:14.877521+00', '2026-12-25 17:30:14.972105+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"936b5ffb-86be-46f2-a2f7-debffe49b144","scopes":["agent:execute","conversation:read","conversation:write","conversation:manage"],"email":"ada@example.com","key_id":"0ebaeb28-3b67-4072-8006-c0a1d38893e3","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('d07b1a8e-2114-464b-8242-061f3db0f495', '6c7b83dd-88bf-49a3-818f-204303f533bc', 6, 'c5a33221-7ff7-49cd-896e-d3c809075c26', '8406e31a-2754-45ea-b75a-5e7763ec34e6', NULL, NULL, 'support', 'Support', '936b5ffb-86be-46f2-a2f7-debffe49b144', '936b5ffb-86be-46f2-a2f7-debffe49b144', NULL, NULL, '8406e31a-2754-45ea-b75a-5e7763ec34e6', 'FAILED', 'The model server refused the request (HTTP 400).', NULL, false, '2026-12-25 17:30:21.140894+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":0,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":0,"cost":0.0,"estimated":false}', NULL, '2026-12-25 17:30:15.106181+00', '2026-12-25 17:30:15.140894+00', NULL, '2026-12-25 17:30:15.190534+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"936b5ffb-86be-46f2-a2f7-debffe49b144","scopes":["agent:execute","conversation:read","conversation:write","conversation:manage"],"email":"ada@example.com","key_id":"0ebaeb28-3b67-4072-8006-c0a1d38893e3","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('3b9ca5ec-1e7a-4ea6-81c9-46bbd96b6786', '6c7b83dd-88bf-49a3-818f-204303f533bc', 8, 'c5a33221-7ff7-49cd-896e-d3c809075c26', '278a1b56-0dbb-45bf-8722-84ada9715b27', 'e8efc0f6-d4ce-4632-8783-dc4315468731', NULL, 'support', 'Support', '936b5ffb-86be-46f2-a2f7-debffe49b144', '936b5ffb-86be-46f2-a2f7-debffe49b144', NULL, NULL, '278a1b56-0dbb-45bf-8722-84ada9715b27', 'COMPLETED', NULL, NULL, false, '2026-12-25 17:30:21.238915+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 17:30:15.213057+00', '2026-12-25 17:30:15.238915+00', '2026-12-25 17:30:15.281892+00', '2026-12-25 17:30:15.28509+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"936b5ffb-86be-46f2-a2f7-debffe49b144","scopes":["agent:execute","conversation:read","conversation:write","conversation:manage"],"email":"ada@example.com","key_id":"0ebaeb28-3b67-4072-8006-c0a1d38893e3","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('e5242ee5-c931-41b7-b269-9dfabe3e77c7', '706317d9-f25c-4cd1-b06e-53571363c3f9', 1, '426bb4dc-67d7-4457-a80e-2fc15254dfc2', '869ed2ce-58ec-4e5b-992c-dddb77de47cc', NULL, NULL, 'support', 'Support', '936b5ffb-86be-46f2-a2f7-debffe49b144', '936b5ffb-86be-46f2-a2f7-debffe49b144', NULL, 's', '869ed2ce-58ec-4e5b-992c-dddb77de47cc', 'COMPLETED', NULL, NULL, false, '2026-12-25 17:30:21.367912+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', '13a1e69a-1455-48f2-bff9-e800b86bb022', '2026-12-25 17:30:15.318054+00', '2026-12-25 17:30:15.342209+00', '2026-12-25 17:30:15.362402+00', '2026-12-25 17:30:15.380031+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"936b5ffb-86be-46f2-a2f7-debffe49b144","scopes":["agent:execute","conversation:read","conversation:write","conversation:manage"],"email":"ada@example.com","key_id":"0ebaeb28-3b67-4072-8006-c0a1d38893e3","guest":null,"expires_at":null,"external_id":null},"data":{},"history":[{"text":"Make a report","images":[],"kind":"user"}],"max_history":null,"history_from":null,"plan_mode":false,"keeping":{"artifact_id":null,"notify":false},"resolution":null,"front_end":null,"needs_title":false}', NULL, '{"title":"Report"}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('cb92b7d4-0b21-42cf-aad5-89e14e5dfcc7', '14c22680-97ef-41fb-ae70-f9d80e69f8f2', 1, '3b90205b-ec5a-4a6f-b0d9-b42c32f97c8f', '7e488901-d88b-4b1a-a17d-bf2448b6efdf', NULL, NULL, 'support', 'Support', '936b5ffb-86be-46f2-a2f7-debffe49b144', '936b5ffb-86be-46f2-a2f7-debffe49b144', NULL, NULL, '7e488901-d88b-4b1a-a17d-bf2448b6efdf', 'COMPLETED', NULL, NULL, false, '2026-12-25 17:30:21.680295+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 17:30:15.655407+00', '2026-12-25 17:30:15.680295+00', '2026-12-25 17:30:15.68995+00', '2026-12-25 17:30:15.695009+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"936b5ffb-86be-46f2-a2f7-debffe49b144","scopes":["agent:execute","conversation:read","conversation:write","conversation:manage"],"email":"ada@example.com","key_id":"0ebaeb28-3b67-4072-8006-c0a1d38893e3","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":{"thread_id":"t","run_id":"r","tools":[],"context":[],"forwarded_props":null,"guidance":[]},"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('04a7b660-2765-4fd5-89c8-35beda186a3c', 'a9c8bb76-510b-43ac-a468-b781f82c8417', 1, '83b4ec92-7db8-4d90-a44e-685ee2c1aaff', 'fb4f3272-8c9c-4c64-b245-02fa7a6266fa', NULL, NULL, 'support', 'Support', '00000000-0000-4000-8000-000000000001|3436e556-e632-4d97-9957-22afd83f37d0', '00000000-0000-4000-8000-000000000002', 'site', NULL, 'fb4f3272-8c9c-4c64-b245-02fa7a6266fa', 'COMPLETED', NULL, NULL, false, '2026-12-25 17:30:21.75135+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 17:30:15.722691+00', '2026-12-25 17:30:15.75135+00', '2026-12-25 17:30:15.780651+00', '2026-12-25 17:30:15.799743+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"00000000-0000-4000-8000-000000000001","scopes":["agent:execute"],"email":null,"key_id":null,"guest":{"visitor_id":"3436e556-e632-4d97-9957-22afd83f37d0","widget_id":"site","agent_id":"support","known":null},"expires_at":"2026-12-25T17:45:15Z","external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('6484a2cf-cf30-480c-bd9b-f9edc4d31d32', '6fbe8057-8786-4c4e-9f49-af67e5d7c7bd', 1, '07e6fae9-76e7-45c3-86cd-08b6b707fc87', '2f93af55-883e-4777-a365-3abd76fa3388', NULL, NULL, 'support', 'Support', '00000000-0000-4000-8000-000000000001|64065f91-5f31-49e0-9bd9-b7edc55f1c0b', '00000000-0000-4000-8000-000000000002', 'site', NULL, '2f93af55-883e-4777-a365-3abd76fa3388', 'COMPLETED', NULL, NULL, false, '2026-12-25 17:30:22.13385+00', 1, 0, 0, 0, 1, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 17:30:16.071795+00', '2026-12-25 17:30:16.13385+00', '2026-12-25 17:30:16.197918+00', '2026-12-25 17:30:16.227403+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"00000000-0000-4000-8000-000000000001","scopes":["agent:execute"],"email":null,"key_id":null,"guest":{"visitor_id":"64065f91-5f31-49e0-9bd9-b7edc55f1c0b","widget_id":"site","agent_id":"support","known":null},"expires_at":"2026-12-25T17:45:16Z","external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('eb55102f-7a38-4051-a274-679c6481284f', 'e952f693-a72d-4692-a008-3a950dfe823e', 1, '7aba59f2-d37f-428f-8d49-ea26114a7424', 'b9d4c144-9be9-4976-9389-64cad36b34ba', NULL, NULL, 'support', 'Support', '936b5ffb-86be-46f2-a2f7-debffe49b144', '936b5ffb-86be-46f2-a2f7-debffe49b144', NULL, NULL, 'b9d4c144-9be9-4976-9389-64cad36b34ba', 'WAITING_FOR_USER', NULL, NULL, false, '2026-12-25 17:30:22.352065+00', 1, 0, 0, 0, 2, 0, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 17:30:16.31198+00', '2026-12-25 17:30:16.352065+00', NULL, '2026-12-25 17:30:16.390283+00', '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"936b5ffb-86be-46f2-a2f7-debffe49b144","scopes":["agent:execute","conversation:read","conversation:write","conversation:manage"],"email":"ada@example.com","key_id":"0ebaeb28-3b67-4072-8006-c0a1d38893e3","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('f5381c44-ef7a-4894-b284-74aa13a53a64', '8b85b725-87ab-474e-9690-b134b7f7eb60', 1, '0b507e6f-1e73-43e7-a3a0-d821d216b584', '047dbf23-6a17-4bec-853d-b0a53aa5e0dc', NULL, NULL, 'support', 'Support', '936b5ffb-86be-46f2-a2f7-debffe49b144', '936b5ffb-86be-46f2-a2f7-debffe49b144', NULL, NULL, '047dbf23-6a17-4bec-853d-b0a53aa5e0dc', 'RUNNING', NULL, NULL, false, '2026-12-25 17:30:26.140718+00', 1, 0, 0, 2, 3, 9, NULL, '{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}', NULL, '2026-12-25 17:30:20.057177+00', '2026-12-25 17:30:20.140718+00', '2026-12-25 17:30:20.457567+00', NULL, '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"936b5ffb-86be-46f2-a2f7-debffe49b144","scopes":["agent:execute","conversation:read","conversation:write","conversation:manage"],"email":"ada@example.com","key_id":"0ebaeb28-3b67-4072-8006-c0a1d38893e3","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);
INSERT INTO public.runs (id, conversation_id, "position", message_id, reply_id, branch_id, previous_run_id, agent_id, agent_name, owner_key, executor_id, widget_id, session_id, detail_id, status, error, error_code, cancel_requested, lease_expires_at, attempt, crashes, resets, mark_count, step_count, settled_chars, summary, usage, artifact_version_id, created_at, started_at, first_text_at, ended_at, recipe, request, headers, state, superseded_text) VALUES ('83f20a17-9c2b-4806-b104-5d7839eca4b0', 'acf27628-b9e6-4679-9e37-d714100b80f0', 1, '62a669ca-6c4d-4be9-8471-d70e4f3f66d8', 'f5bca763-348e-4807-a017-e42a621cef47', NULL, NULL, 'support', 'Support', '936b5ffb-86be-46f2-a2f7-debffe49b144', '936b5ffb-86be-46f2-a2f7-debffe49b144', NULL, NULL, 'f5bca763-348e-4807-a017-e42a621cef47', 'QUEUED', NULL, NULL, false, NULL, 0, 0, 0, 0, 0, 0, NULL, NULL, NULL, '2026-12-25 17:30:20.582831+00', NULL, NULL, NULL, '{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}', '{"caller":{"user_id":"936b5ffb-86be-46f2-a2f7-debffe49b144","scopes":["agent:execute","conversation:read","conversation:write","conversation:manage"],"email":"ada@example.com","key_id":"0ebaeb28-3b67-4072-8006-c0a1d38893e3","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}', NULL, '{}', NULL);


INSERT INTO public.spending (day, account, tokens, cost) VALUES ('2026-12-25', 'widget:site', 30, 3.9999999999999996e-05);


INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('00000000-0000-4000-8000-000000000001', NULL, NULL, 'guest', false, NULL, NULL, NULL, NULL, '2026-12-25 17:30:10.635393+00');
INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('00000000-0000-4000-8000-000000000002', NULL, NULL, 'system', false, NULL, NULL, NULL, NULL, '2026-12-25 17:30:10.635393+00');
INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('643aaba7-e2b3-407d-97d4-5ab758cb751b', 'admin@example.com', NULL, 'admin', false, NULL, NULL, NULL, NULL, '2026-12-25 17:30:13.876618+00');
INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('936b5ffb-86be-46f2-a2f7-debffe49b144', 'ada@example.com', NULL, 'user', false, NULL, NULL, NULL, NULL, '2026-12-25 17:30:13.907187+00');
INSERT INTO public.users (id, email, name, role, disabled, password_hash, issuer, external_id, external_email, created_at) VALUES ('f476ab86-7d6f-45a5-bd6b-993ab21f2c4a', 'olu@example.com', 'Olú', 'operator', false, '$argon2id$v=19$m=19456,t=3,p=1$6sKUcsVYMvFlD+3OSZMyQA$oAvQLu9wVc6ugh5l3ebGXHbedjqC74f1XQRIK/CT0ks', NULL, NULL, NULL, '2026-12-25 17:30:13.969687+00');


INSERT INTO public.webhooks (id, conversation_id, created_at, attempts, first_tried_at, due_at) VALUES ('33a98ae2-f671-406d-a87d-e0826cb9f636', '6fbe8057-8786-4c4e-9f49-af67e5d7c7bd', '2026-12-25 17:30:16.293768+00', 1, '2026-12-25 17:30:16.416076+00', '2026-12-25 17:30:21.43828+00');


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


