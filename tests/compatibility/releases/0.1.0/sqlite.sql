BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE api_keys (
	id CHAR(32) NOT NULL, 
	user_id CHAR(32) NOT NULL, 
	kind TEXT DEFAULT 'key' NOT NULL, 
	name TEXT, 
	hint TEXT DEFAULT '' NOT NULL, 
	digest TEXT NOT NULL, 
	scopes JSON NOT NULL, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME, 
	CONSTRAINT pk_api_keys PRIMARY KEY (id), 
	CONSTRAINT fk_api_keys_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, 
	CONSTRAINT uq_api_keys_digest UNIQUE (digest)
);
INSERT INTO "api_keys" VALUES('3c23207eaf30419abfb0c01b847b246b','73f1407647854a1587a08f46d6d0827a','key',NULL,'rk_…DXB8','4dea1646c62724d5accb329b128f890ba50ce47ce4d9927b72c089023bdf1e18','["admin","agent:execute","conversation:manage","conversation:read","conversation:write"]','2026-12-25 17:30:00.548370',NULL);
INSERT INTO "api_keys" VALUES('fb15ac35dbe14d4ca336d96b5aa07f5a','a8dbe9de98cd4a709b325b6c6d997071','key',NULL,'rk_…FlZs','439e1b8344861d4b7840f1e77c9631dd22f123e62dc0f6e0cab300f16ec7da3b','["agent:execute","conversation:manage","conversation:read","conversation:write"]','2026-12-25 17:30:00.558364',NULL);
INSERT INTO "api_keys" VALUES('329d96cf956a47d9b07333f8ba888b4f','141344bd3e1248b18ff7aefe9dda235b','session',NULL,'rk_…csOo','a6f2b313d61f568ebe9b6bd97b7941988ebad8a888917e49b5aacbcf88f1472b','[]','2026-12-25 17:30:00.594083','2027-01-01 17:30:00.594016');
CREATE TABLE artifact_versions (
	id CHAR(32) NOT NULL, 
	conversation_id CHAR(32) NOT NULL, 
	artifact_id CHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	run_id CHAR(32) NOT NULL, 
	name TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	content JSON NOT NULL, 
	CONSTRAINT pk_artifact_versions PRIMARY KEY (id), 
	CONSTRAINT fk_artifact_versions_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE, 
	CONSTRAINT uq_artifact_versions_artifact_id_number UNIQUE (artifact_id, number)
);
INSERT INTO "artifact_versions" VALUES('360489278be8451fb02d88501096e14b','95b67c4e2de04f88bac81e5fe0108123','ad5e4b9aec0d4987a6fd34d069cde6ad',1,'c2582ef6f8ee4f91992f6113ae8177ec','Report','2026-12-25 17:30:01.190645','{"title":"Report"}');
CREATE TABLE attachments (
	id CHAR(32) NOT NULL, 
	conversation_id CHAR(32), 
	owner_key TEXT NOT NULL, 
	name TEXT NOT NULL, 
	media_type TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	content BLOB NOT NULL, 
	CONSTRAINT pk_attachments PRIMARY KEY (id), 
	CONSTRAINT fk_attachments_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
INSERT INTO "attachments" VALUES('41d22db85d054812848c48b8716ead49','ff95933062ed43199a437c687f159c43','a8dbe9de-98cd-4a70-9b32-5b6c6d997071','notes.txt','text/plain',7,'2026-12-25 17:30:00.768054',X'4772C3BCC39F65');
CREATE TABLE audit_log (
	id CHAR(32) NOT NULL, 
	created_at DATETIME NOT NULL, 
	actor_id CHAR(32) NOT NULL, 
	action TEXT NOT NULL, 
	subject TEXT, 
	CONSTRAINT pk_audit_log PRIMARY KEY (id)
);
INSERT INTO "audit_log" VALUES('a3296ec590414d12a241b12a8ceb9c82','2026-12-25 17:30:00.576925','73f1407647854a1587a08f46d6d0827a','invitation.create','34ac31a9-8fd8-407b-ae1f-5b6ad90e3d89');
INSERT INTO "audit_log" VALUES('99df6b06f7274132826b10c9f0e0abdf','2026-12-25 17:30:00.592694','141344bd3e1248b18ff7aefe9dda235b','invitation.accept','34ac31a9-8fd8-407b-ae1f-5b6ad90e3d89');
INSERT INTO "audit_log" VALUES('280331b6f8944f22933a6341de53dde4','2026-12-25 17:30:00.681776','141344bd3e1248b18ff7aefe9dda235b','user.change_password','141344bd-3e12-48b1-8ff7-aefe9dda235b');
INSERT INTO "audit_log" VALUES('05c9bf1ee03241ef8687e6664f68ec15','2026-12-25 17:30:00.697385','73f1407647854a1587a08f46d6d0827a','invitation.create','4df83ed9-1084-4072-8188-7d050fd63e94');
INSERT INTO "audit_log" VALUES('478864ab1a9a4eb2a393fe518fc5f6c0','2026-12-25 17:30:00.709195','73f1407647854a1587a08f46d6d0827a','model.save','stored');
INSERT INTO "audit_log" VALUES('946eea6c85c840f9b3f601566ad0fe27','2026-12-25 17:30:00.724876','73f1407647854a1587a08f46d6d0827a','agent.save','stored');
INSERT INTO "audit_log" VALUES('5b9c9afdfbbe41fba1325688e91fdc17','2026-12-25 17:30:00.741686','73f1407647854a1587a08f46d6d0827a','widget.save','stored');
INSERT INTO "audit_log" VALUES('fdb741bb9b0e466aafcad2af13f2c1fd','2026-12-25 17:30:00.756744','73f1407647854a1587a08f46d6d0827a','widget.set_secret','stored');
INSERT INTO "audit_log" VALUES('beb5245fb5d848a48dea48147ffbfe1a','2026-12-25 17:30:01.406055','73f1407647854a1587a08f46d6d0827a','conversation.take_over','8728ecc2-be66-4012-971b-78e245dc3397');
INSERT INTO "audit_log" VALUES('6a2d508bd5435f21883ed2b3bc9c15c9','2026-12-25 17:30:01.418572','73f1407647854a1587a08f46d6d0827a','conversation.read','8728ecc2-be66-4012-971b-78e245dc3397');
INSERT INTO "audit_log" VALUES('9c178635b5a94368864a8851609ad3d7','2026-12-25 17:30:01.466455','73f1407647854a1587a08f46d6d0827a','conversation.write','8728ecc2-be66-4012-971b-78e245dc3397');
CREATE TABLE branches (
	id CHAR(32) NOT NULL, 
	conversation_id CHAR(32) NOT NULL, 
	parent_id CHAR(32), 
	fork_sequence INTEGER, 
	name TEXT, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_branches PRIMARY KEY (id), 
	CONSTRAINT fk_branches_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE, 
	CONSTRAINT uq_branches_conversation_id_id UNIQUE (conversation_id, id)
);
INSERT INTO "branches" VALUES('c9a6f7bc4b374c7ca66ff3bcf4658aab','ff95933062ed43199a437c687f159c43',NULL,3,NULL,'2026-12-25 17:30:01.103016');
CREATE TABLE conversations (
	id CHAR(32) NOT NULL, 
	user_id CHAR(32) NOT NULL, 
	owner_key TEXT NOT NULL, 
	widget_id TEXT, 
	visitor JSON, 
	thread_id TEXT, 
	title TEXT, 
	archived BOOLEAN DEFAULT 0 NOT NULL, 
	handoff TEXT, 
	handoff_at DATETIME, 
	handoff_reason TEXT, 
	operator_id CHAR(32), 
	last_sequence INTEGER DEFAULT '0' NOT NULL, 
	revision INTEGER DEFAULT '0' NOT NULL, 
	created_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT pk_conversations PRIMARY KEY (id), 
	CONSTRAINT fk_conversations_user_id FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "conversations" VALUES('ff95933062ed43199a437c687f159c43','a8dbe9de98cd4a709b325b6c6d997071','a8dbe9de-98cd-4a70-9b32-5b6c6d997071',NULL,NULL,NULL,'Order 7',0,NULL,NULL,NULL,NULL,5,9,'2026-12-25 17:30:00.783231','2026-12-25 17:30:01.161415');
INSERT INTO "conversations" VALUES('95b67c4e2de04f88bac81e5fe0108123','a8dbe9de98cd4a709b325b6c6d997071','a8dbe9de-98cd-4a70-9b32-5b6c6d997071',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,2,2,'2026-12-25 17:30:01.174117','2026-12-25 17:30:01.188398');
INSERT INTO "conversations" VALUES('41b5c443125146a4b4e6347f82423674','a8dbe9de98cd4a709b325b6c6d997071','a8dbe9de-98cd-4a70-9b32-5b6c6d997071',NULL,NULL,'t',NULL,0,NULL,NULL,NULL,NULL,2,2,'2026-12-25 17:30:01.298904','2026-12-25 17:30:01.312932');
INSERT INTO "conversations" VALUES('8728ecc2be664012971b78e245dc3397','00000000000040008000000000000001','00000000-0000-4000-8000-000000000001|4cc95625-cf5b-430d-9197-eb9ebd061313','site',NULL,NULL,NULL,0,'TAKEN_OVER','2026-12-25 17:30:01.398075','A broken teapot','73f1407647854a1587a08f46d6d0827a',3,5,'2026-12-25 17:30:01.334511','2026-12-25 17:30:01.459544');
INSERT INTO "conversations" VALUES('f47eb5baf9254913867e4935b58579c5','00000000000040008000000000000001','00000000-0000-4000-8000-000000000001|1ea77fe5-b0a0-40dd-9621-595137d3ed6f','site',NULL,NULL,NULL,0,'WAITING','2026-12-25 17:30:01.603405','A broken teapot',NULL,2,3,'2026-12-25 17:30:01.480393','2026-12-25 17:30:01.603405');
INSERT INTO "conversations" VALUES('e1fb9da974f04bfba4a1db6a0438a441','a8dbe9de98cd4a709b325b6c6d997071','a8dbe9de-98cd-4a70-9b32-5b6c6d997071',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,2,2,'2026-12-25 17:30:01.614050','2026-12-25 17:30:01.644584');
INSERT INTO "conversations" VALUES('0ee93f3a37ad4194bb084a38a9013dff','a8dbe9de98cd4a709b325b6c6d997071','a8dbe9de-98cd-4a70-9b32-5b6c6d997071',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,2,1,'2026-12-25 17:30:03.919918','2026-12-25 17:30:03.919959');
INSERT INTO "conversations" VALUES('ad1c4ff179204f34b9ab64aaca8face4','a8dbe9de98cd4a709b325b6c6d997071','a8dbe9de-98cd-4a70-9b32-5b6c6d997071',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,2,1,'2026-12-25 17:30:04.499335','2026-12-25 17:30:04.499371');
CREATE TABLE daily_usage (
	day DATE NOT NULL, 
	agent_id TEXT NOT NULL, 
	widget_id TEXT NOT NULL, 
	runs BIGINT NOT NULL, 
	failed_runs BIGINT NOT NULL, 
	input_tokens BIGINT NOT NULL, 
	cache_read_tokens BIGINT NOT NULL, 
	cache_write_tokens BIGINT NOT NULL, 
	output_tokens BIGINT NOT NULL, 
	cost DOUBLE NOT NULL, 
	first_texts BIGINT NOT NULL, 
	first_text_seconds DOUBLE NOT NULL, 
	CONSTRAINT pk_daily_usage PRIMARY KEY (day, agent_id, widget_id)
);
INSERT INTO "daily_usage" VALUES('2026-12-25','support','',6,1,60,0,0,30,0.00012,4,2.76598999999999928256e-01);
INSERT INTO "daily_usage" VALUES('2026-12-25','support','site',2,0,20,0,0,10,4.0e-05,2,0.108011);
CREATE TABLE decisions (
	id CHAR(32) NOT NULL, 
	run_id CHAR(32) NOT NULL, 
	conversation_id CHAR(32) NOT NULL, 
	kind TEXT NOT NULL, 
	call_id TEXT NOT NULL, 
	tool TEXT NOT NULL, 
	arguments TEXT NOT NULL, 
	approver TEXT NOT NULL, 
	answer TEXT, 
	answered_by CHAR(32), 
	linked_run_id CHAR(32), 
	client_result JSON, 
	created_at DATETIME NOT NULL, 
	answered_at DATETIME, 
	CONSTRAINT pk_decisions PRIMARY KEY (id), 
	CONSTRAINT fk_decisions_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE, 
	CONSTRAINT uq_decisions_run_id UNIQUE (run_id)
);
INSERT INTO "decisions" VALUES('6aa6922d376744b0bdc8b18c3d956136','6178fde5ac414ad5ac651cfd8e404ff0','e1fb9da974f04bfba4a1db6a0438a441','approval','wIxKf5Pt2','refund','{"order": "7"}','owner',NULL,NULL,NULL,NULL,'2026-12-25 17:30:01.654624',NULL);
CREATE TABLE definitions (
	kind TEXT NOT NULL, 
	id TEXT NOT NULL, 
	body JSON NOT NULL, 
	sealed_secret TEXT, 
	CONSTRAINT pk_definitions PRIMARY KEY (kind, id)
);
INSERT INTO "definitions" VALUES('model','stored','{"provider":"openai","name":"stored-model","base_url":"http://model.invalid/v1","enabled":true}','gAAAAABrLqgY4q33rW_1kUmHz6xifL8CAXALNfJcGLO2x97I62Tc1GIU5HmiT8F-uzE7AWdByshp22qyBWYt6bG5MarupMSavOy-b7QSooy8O9NfmgkFduM=');
INSERT INTO "definitions" VALUES('agent','stored','{"model":"stored","name":"Stored"}',NULL);
INSERT INTO "definitions" VALUES('widget','stored','{"key":"pk_f25d250ae8fb1addaaf9e88c","agent":"stored","allowed_origins":["https://shop.example"],"title":"Help"}','gAAAAABrLqgYwQ1doGp3jBIYfCHXQXq5G-Fd_bd7OpPlSmQQ8sDPAhh2LgrBq8Z73PsvJORIiNuzJH5Iiz5kMLPw0hj32oXcK8ceSGDcawKldm0bznzmgEaJ7gHeNhKTQXSr4T0VQTau');
CREATE TABLE definitions_revision (
	id INTEGER NOT NULL, 
	number INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_definitions_revision PRIMARY KEY (id)
);
INSERT INTO "definitions_revision" VALUES(1,4);
CREATE TABLE grants (
	conversation_id CHAR(32) NOT NULL, 
	user_id CHAR(32) NOT NULL, 
	level INTEGER NOT NULL, 
	CONSTRAINT pk_grants PRIMARY KEY (conversation_id, user_id), 
	CONSTRAINT fk_grants_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE, 
	CONSTRAINT fk_grants_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "grants" VALUES('ff95933062ed43199a437c687f159c43','73f1407647854a1587a08f46d6d0827a',1);
CREATE TABLE invitations (
	id CHAR(32) NOT NULL, 
	digest TEXT NOT NULL, 
	email TEXT NOT NULL, 
	role TEXT NOT NULL, 
	inviter_id CHAR(32), 
	for_first_admin BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_invitations PRIMARY KEY (id), 
	CONSTRAINT fk_invitations_inviter_id FOREIGN KEY(inviter_id) REFERENCES users (id) ON DELETE CASCADE, 
	CONSTRAINT uq_invitations_digest UNIQUE (digest)
);
INSERT INTO "invitations" VALUES('c2f0efb3de664267b9897aae3a1861b6','8b509ef0e214ccb914423e8c25877a353233bdb97d7a61daf2b25c61e0c670c3','admin@localhost','admin',NULL,1,'2026-12-25 17:29:59.046604','2999-01-01 00:00:00.000000');
INSERT INTO "invitations" VALUES('4df83ed91084407281887d050fd63e94','ff3201fe4f47cfd41fcf799cda01f183f331b38d7b76d4d909ce7d4e4d3f4c2c','new@example.com','operator','73f1407647854a1587a08f46d6d0827a',0,'2026-12-25 17:30:00.696515','2999-01-01 00:00:00.000000');
CREATE TABLE messages (
	id CHAR(32) NOT NULL, 
	conversation_id CHAR(32) NOT NULL, 
	branch_id CHAR(32), 
	sequence INTEGER NOT NULL, 
	turn INTEGER NOT NULL, 
	role TEXT NOT NULL, 
	status TEXT NOT NULL, 
	text TEXT NOT NULL, 
	error TEXT, 
	attachments JSON, 
	author_id CHAR(32) NOT NULL, 
	agent_id TEXT, 
	parent_id CHAR(32), 
	run_id CHAR(32), 
	client_id TEXT, 
	rating TEXT, 
	rating_comment TEXT, 
	idempotency_key TEXT, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_messages PRIMARY KEY (id), 
	CONSTRAINT fk_messages_conversation_id_branch_id FOREIGN KEY(conversation_id, branch_id) REFERENCES branches (conversation_id, id) ON DELETE CASCADE, 
	CONSTRAINT fk_messages_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE, 
	CONSTRAINT uq_messages_conversation_id_sequence UNIQUE (conversation_id, sequence)
);
INSERT INTO "messages" VALUES('6323c357e6124d738f705fceb0cee868','ff95933062ed43199a437c687f159c43',NULL,1,1,'USER','COMPLETE','Où est l''ordre 7?',NULL,'[{"id":"41d22db8-5d05-4812-848c-48b8716ead49","name":"notes.txt","media_type":"text/plain","size":7}]','a8dbe9de98cd4a709b325b6c6d997071',NULL,NULL,NULL,NULL,NULL,NULL,'a8dbe9de-98cd-4a70-9b32-5b6c6d997071|a7937b64b8caa58f03721bb6bacf5c78cb235febe0e70b1b84cd99541461a08e','2026-12-25 17:30:00.783299');
INSERT INTO "messages" VALUES('706adffaee0943798151ad1127ea8a6f','ff95933062ed43199a437c687f159c43',NULL,2,1,'AGENT','COMPLETE','Looking. 

It shipped 📦',NULL,NULL,'a8dbe9de98cd4a709b325b6c6d997071','support','6323c357e6124d738f705fceb0cee868','ef0ab6566af04ba1afdac2d8bda95c9d',NULL,'UP','Quick',NULL,'2026-12-25 17:30:00.783299');
INSERT INTO "messages" VALUES('23e61030e972438eab59292ac80ec980','ff95933062ed43199a437c687f159c43',NULL,3,3,'USER','COMPLETE','And order 9?',NULL,NULL,'a8dbe9de98cd4a709b325b6c6d997071',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 17:30:01.040498');
INSERT INTO "messages" VALUES('d2e93a80d1bc49d888949d80b2438a53','ff95933062ed43199a437c687f159c43',NULL,4,3,'AGENT','ERROR','','The model server refused the request (HTTP 400).',NULL,'a8dbe9de98cd4a709b325b6c6d997071','support','23e61030e972438eab59292ac80ec980','301f929ae197459ea6215a492f06428a',NULL,NULL,NULL,NULL,'2026-12-25 17:30:01.040498');
INSERT INTO "messages" VALUES('0ca6b873b3574100a482691aff9d6356','ff95933062ed43199a437c687f159c43','c9a6f7bc4b374c7ca66ff3bcf4658aab',5,3,'AGENT','COMPLETE','ok',NULL,NULL,'a8dbe9de98cd4a709b325b6c6d997071','support','23e61030e972438eab59292ac80ec980','90127cc4544f4b6da134ed35912662cd',NULL,NULL,NULL,NULL,'2026-12-25 17:30:01.103016');
INSERT INTO "messages" VALUES('f312afc5b9cf48e88e39d9e402a97960','95b67c4e2de04f88bac81e5fe0108123',NULL,1,1,'USER','COMPLETE','Make a report',NULL,NULL,'a8dbe9de98cd4a709b325b6c6d997071',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 17:30:01.174150');
INSERT INTO "messages" VALUES('f85aa9cd8d0045b09e954c42618b1c6d','95b67c4e2de04f88bac81e5fe0108123',NULL,2,1,'AGENT','COMPLETE','ok',NULL,NULL,'a8dbe9de98cd4a709b325b6c6d997071','support','f312afc5b9cf48e88e39d9e402a97960','c2582ef6f8ee4f91992f6113ae8177ec',NULL,NULL,NULL,NULL,'2026-12-25 17:30:01.174150');
INSERT INTO "messages" VALUES('75ecf9650af043d2a657cd7043d2055f','41b5c443125146a4b4e6347f82423674',NULL,1,1,'USER','COMPLETE','Hi',NULL,NULL,'a8dbe9de98cd4a709b325b6c6d997071',NULL,NULL,NULL,'m',NULL,NULL,NULL,'2026-12-25 17:30:01.298936');
INSERT INTO "messages" VALUES('62548c6226924ae88f6b9b2297eabf3a','41b5c443125146a4b4e6347f82423674',NULL,2,1,'AGENT','COMPLETE','ok',NULL,NULL,'a8dbe9de98cd4a709b325b6c6d997071','support','75ecf9650af043d2a657cd7043d2055f','219bcd8b80f14770b118e11ce9d332e6',NULL,NULL,NULL,NULL,'2026-12-25 17:30:01.298936');
INSERT INTO "messages" VALUES('b5382665a7164f3a85dd947a2eedb9c3','8728ecc2be664012971b78e245dc3397',NULL,1,1,'USER','COMPLETE','I need a person',NULL,NULL,'00000000000040008000000000000001',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 17:30:01.334554');
INSERT INTO "messages" VALUES('48b81a8e14b64afeb6118382d456127a','8728ecc2be664012971b78e245dc3397',NULL,2,1,'AGENT','COMPLETE','ok',NULL,NULL,'00000000000040008000000000000001','support','b5382665a7164f3a85dd947a2eedb9c3','e3d47fea28744fb3b465158abe618353',NULL,NULL,NULL,NULL,'2026-12-25 17:30:01.334554');
INSERT INTO "messages" VALUES('a4fb2a36fa5f4bbf8e7e52ece0cb2a67','8728ecc2be664012971b78e245dc3397',NULL,3,3,'OPERATOR','COMPLETE','How can I help?',NULL,NULL,'73f1407647854a1587a08f46d6d0827a',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 17:30:01.459544');
INSERT INTO "messages" VALUES('8399ca3f19ac47109cdafa8f35c51fa3','f47eb5baf9254913867e4935b58579c5',NULL,1,1,'USER','COMPLETE','I need a person',NULL,NULL,'00000000000040008000000000000001',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 17:30:01.480437');
INSERT INTO "messages" VALUES('13df0c1685214ad6a718c19c7a391f45','f47eb5baf9254913867e4935b58579c5',NULL,2,1,'AGENT','COMPLETE','ok',NULL,NULL,'00000000000040008000000000000001','support','8399ca3f19ac47109cdafa8f35c51fa3','fe2ceeeeb1f24a8283c49b58eb465efd',NULL,NULL,NULL,NULL,'2026-12-25 17:30:01.480437');
INSERT INTO "messages" VALUES('eac6fceee4ed417ba790deca1cc754d4','e1fb9da974f04bfba4a1db6a0438a441',NULL,1,1,'USER','COMPLETE','Refund order 7',NULL,NULL,'a8dbe9de98cd4a709b325b6c6d997071',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 17:30:01.614077');
INSERT INTO "messages" VALUES('b625a754f2144bb2851650c2663e7289','e1fb9da974f04bfba4a1db6a0438a441',NULL,2,1,'AGENT','COMPLETE','',NULL,NULL,'a8dbe9de98cd4a709b325b6c6d997071','support','eac6fceee4ed417ba790deca1cc754d4','6178fde5ac414ad5ac651cfd8e404ff0',NULL,NULL,NULL,NULL,'2026-12-25 17:30:01.614077');
INSERT INTO "messages" VALUES('93c5983807c547c48353059ea2d496e4','0ee93f3a37ad4194bb084a38a9013dff',NULL,1,1,'USER','COMPLETE','Where is order 8?',NULL,NULL,'a8dbe9de98cd4a709b325b6c6d997071',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 17:30:03.919959');
INSERT INTO "messages" VALUES('e03b1544089e4a5fbe15f6bc47e42db3','0ee93f3a37ad4194bb084a38a9013dff',NULL,2,1,'AGENT','IN_PROGRESS','Looking. ',NULL,NULL,'a8dbe9de98cd4a709b325b6c6d997071','support','93c5983807c547c48353059ea2d496e4','839b5c5e4b114b6cbd2dbdf228581214',NULL,NULL,NULL,NULL,'2026-12-25 17:30:03.919959');
INSERT INTO "messages" VALUES('cb9eeee8c0f54c7d9d39e1b1965678d9','ad1c4ff179204f34b9ab64aaca8face4',NULL,1,1,'USER','COMPLETE','Is anybody there?',NULL,NULL,'a8dbe9de98cd4a709b325b6c6d997071',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 17:30:04.499371');
INSERT INTO "messages" VALUES('d276a0f44775453d809ccaafb37a06c7','ad1c4ff179204f34b9ab64aaca8face4',NULL,2,1,'AGENT','IN_PROGRESS','',NULL,NULL,'a8dbe9de98cd4a709b325b6c6d997071','support','cb9eeee8c0f54c7d9d39e1b1965678d9','3c9b4237ba204ffea7c1d2f200877a70',NULL,NULL,NULL,NULL,'2026-12-25 17:30:04.499371');
CREATE TABLE run_marks (
	run_id CHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	mark JSON NOT NULL, 
	CONSTRAINT pk_run_marks PRIMARY KEY (run_id, number), 
	CONSTRAINT fk_run_marks_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "run_marks" VALUES('ef0ab6566af04ba1afdac2d8bda95c9d',1,'{"offset":9,"event":{"call_id":"StPDUS0Z8","name":"find_order","delegates":false,"arguments":null,"kind":"started"}}');
INSERT INTO "run_marks" VALUES('ef0ab6566af04ba1afdac2d8bda95c9d',2,'{"offset":9,"event":{"call_id":"StPDUS0Z8","summary":"Order 7 has shipped","guest_summary":"Succeeded","is_error":false,"sources":[],"kind":"finished"}}');
INSERT INTO "run_marks" VALUES('839b5c5e4b114b6cbd2dbdf228581214',1,'{"offset":9,"event":{"call_id":"oHYdFx9gH","name":"find_order","delegates":false,"arguments":null,"kind":"started"}}');
INSERT INTO "run_marks" VALUES('839b5c5e4b114b6cbd2dbdf228581214',2,'{"offset":9,"event":{"call_id":"oHYdFx9gH","summary":"Order 8 has shipped","guest_summary":"Succeeded","is_error":false,"sources":[],"kind":"finished"}}');
CREATE TABLE run_steps (
	run_id CHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	attempt INTEGER DEFAULT '0' NOT NULL, 
	child TEXT, 
	kind TEXT NOT NULL, 
	entry JSON NOT NULL, 
	detail JSON, 
	CONSTRAINT pk_run_steps PRIMARY KEY (run_id, number), 
	CONSTRAINT fk_run_steps_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "run_steps" VALUES('ef0ab6566af04ba1afdac2d8bda95c9d',1,1,NULL,'model','{"at":"2026-12-25T17:30:00.978555Z","started_at":"2026-12-25T17:30:00.830073Z","model":"main-model","message":{"text":"Looking. ","calls":[{"id":"StPDUS0Z8","name":"find_order","arguments":"{\"order\": \"7\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('ef0ab6566af04ba1afdac2d8bda95c9d',2,1,NULL,'call_started','{"at":"2026-12-25T17:30:00.978768Z","call_id":"StPDUS0Z8","name":"find_order","repeatable":true,"delegates":false,"public_arguments":null,"kind":"call_started"}','{"order":"7"}');
INSERT INTO "run_steps" VALUES('ef0ab6566af04ba1afdac2d8bda95c9d',3,1,NULL,'call_finished','{"at":"2026-12-25T17:30:00.987879Z","name":"find_order","result":{"call_id":"StPDUS0Z8","text":"Order 7 has shipped","is_error":false,"kind":"tool"},"summary":"Order 7 has shipped","guest_summary":"Succeeded","outcome":"succeeded","changes":[],"sources":[],"kind":"call_finished"}','"Order 7 has shipped"');
INSERT INTO "run_steps" VALUES('ef0ab6566af04ba1afdac2d8bda95c9d',4,1,NULL,'model','{"at":"2026-12-25T17:30:00.992570Z","started_at":"2026-12-25T17:30:00.990948Z","model":"main-model","message":{"text":"It shipped 📦","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('301f929ae197459ea6215a492f06428a',1,1,NULL,'model','{"at":"2026-12-25T17:30:01.083135Z","started_at":"2026-12-25T17:30:01.081386Z","model":"main-model","message":null,"usage":{"input_tokens":0,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":0,"cost":0.0,"estimated":false},"error":"The model server refused the request (HTTP 400).","rejected":"invalid","withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}','"{\"error\": {\"message\": \"The script says to fail.\", \"type\": \"invalid_request_error\", \"code\": null}}"');
INSERT INTO "run_steps" VALUES('90127cc4544f4b6da134ed35912662cd',1,1,NULL,'model','{"at":"2026-12-25T17:30:01.159704Z","started_at":"2026-12-25T17:30:01.157893Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('c2582ef6f8ee4f91992f6113ae8177ec',1,1,NULL,'model','{"at":"2026-12-25T17:30:01.187759Z","started_at":"2026-12-25T17:30:01.185713Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('219bcd8b80f14770b118e11ce9d332e6',1,1,NULL,'model','{"at":"2026-12-25T17:30:01.312355Z","started_at":"2026-12-25T17:30:01.310506Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('e3d47fea28744fb3b465158abe618353',1,1,NULL,'model','{"at":"2026-12-25T17:30:01.362587Z","started_at":"2026-12-25T17:30:01.355365Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('fe2ceeeeb1f24a8283c49b58eb465efd',1,1,NULL,'model','{"at":"2026-12-25T17:30:01.562129Z","started_at":"2026-12-25T17:30:01.523383Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('6178fde5ac414ad5ac651cfd8e404ff0',1,1,NULL,'model','{"at":"2026-12-25T17:30:01.641843Z","started_at":"2026-12-25T17:30:01.638593Z","model":"main-model","message":{"text":"","calls":[{"id":"wIxKf5Pt2","name":"refund","arguments":"{\"order\": \"7\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('6178fde5ac414ad5ac651cfd8e404ff0',2,1,NULL,'approval_requested','{"at":"2026-12-25T17:30:01.642021Z","call_id":"wIxKf5Pt2","name":"refund","kind":"approval_requested"}','{"order":"7"}');
INSERT INTO "run_steps" VALUES('839b5c5e4b114b6cbd2dbdf228581214',1,1,NULL,'model','{"at":"2026-12-25T17:30:04.412073Z","started_at":"2026-12-25T17:30:04.039986Z","model":"main-model","message":{"text":"Looking. ","calls":[{"id":"oHYdFx9gH","name":"find_order","arguments":"{\"order\": \"8\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('839b5c5e4b114b6cbd2dbdf228581214',2,1,NULL,'call_started','{"at":"2026-12-25T17:30:04.412403Z","call_id":"oHYdFx9gH","name":"find_order","repeatable":true,"delegates":false,"public_arguments":null,"kind":"call_started"}','{"order":"8"}');
INSERT INTO "run_steps" VALUES('839b5c5e4b114b6cbd2dbdf228581214',3,1,NULL,'call_finished','{"at":"2026-12-25T17:30:04.442009Z","name":"find_order","result":{"call_id":"oHYdFx9gH","text":"Order 8 has shipped","is_error":false,"kind":"tool"},"summary":"Order 8 has shipped","guest_summary":"Succeeded","outcome":"succeeded","changes":[],"sources":[],"kind":"call_finished"}','"Order 8 has shipped"');
CREATE TABLE runs (
	id CHAR(32) NOT NULL, 
	conversation_id CHAR(32) NOT NULL, 
	position INTEGER NOT NULL, 
	message_id CHAR(32) NOT NULL, 
	reply_id CHAR(32) NOT NULL, 
	branch_id CHAR(32), 
	previous_run_id CHAR(32), 
	agent_id TEXT NOT NULL, 
	agent_name TEXT NOT NULL, 
	owner_key TEXT NOT NULL, 
	executor_id CHAR(32) NOT NULL, 
	widget_id TEXT, 
	session_id TEXT, 
	detail_id CHAR(32) NOT NULL, 
	status TEXT NOT NULL, 
	error TEXT, 
	error_code TEXT, 
	cancel_requested BOOLEAN DEFAULT 0 NOT NULL, 
	lease_expires_at DATETIME, 
	attempt INTEGER DEFAULT '0' NOT NULL, 
	crashes INTEGER DEFAULT '0' NOT NULL, 
	resets INTEGER DEFAULT '0' NOT NULL, 
	mark_count INTEGER DEFAULT '0' NOT NULL, 
	step_count INTEGER DEFAULT '0' NOT NULL, 
	settled_chars INTEGER DEFAULT '0' NOT NULL, 
	summary TEXT, 
	usage JSON, 
	artifact_version_id CHAR(32), 
	created_at DATETIME NOT NULL, 
	started_at DATETIME, 
	first_text_at DATETIME, 
	ended_at DATETIME, 
	recipe JSON, 
	request JSON NOT NULL, 
	headers TEXT, 
	state JSON, 
	superseded_text TEXT, 
	CONSTRAINT pk_runs PRIMARY KEY (id), 
	CONSTRAINT ck_runs_one_ending CHECK ((ended_at IS NULL) = (status IN ('QUEUED', 'RUNNING'))), 
	CONSTRAINT fk_runs_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE, 
	CONSTRAINT uq_runs_conversation_id_position UNIQUE (conversation_id, position)
);
INSERT INTO "runs" VALUES('ef0ab6566af04ba1afdac2d8bda95c9d','ff95933062ed43199a437c687f159c43',1,'6323c357e6124d738f705fceb0cee868','706adffaee0943798151ad1127ea8a6f',NULL,NULL,'support','Support','a8dbe9de-98cd-4a70-9b32-5b6c6d997071','a8dbe9de98cd4a709b325b6c6d997071',NULL,NULL,'706adffaee0943798151ad1127ea8a6f','COMPLETED',NULL,NULL,0,'2026-12-25 17:30:06.817852',1,0,0,2,4,9,NULL,'{"input_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":10,"cost":0.00004,"estimated":false}',NULL,'2026-12-25 17:30:00.783299','2026-12-25 17:30:00.817901','2026-12-25 17:30:00.977566','2026-12-25 17:30:00.996788','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"a8dbe9de-98cd-4a70-9b32-5b6c6d997071","scopes":["agent:execute","conversation:manage","conversation:read","conversation:write"],"email":"ada@example.com","key_id":"fb15ac35-dbe1-4d4c-a336-d96b5aa07f5a","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('301f929ae197459ea6215a492f06428a','ff95933062ed43199a437c687f159c43',6,'23e61030e972438eab59292ac80ec980','d2e93a80d1bc49d888949d80b2438a53',NULL,NULL,'support','Support','a8dbe9de-98cd-4a70-9b32-5b6c6d997071','a8dbe9de98cd4a709b325b6c6d997071',NULL,NULL,'d2e93a80d1bc49d888949d80b2438a53','FAILED','The model server refused the request (HTTP 400).',NULL,0,'2026-12-25 17:30:07.053276',1,0,0,0,1,0,NULL,'{"input_tokens":0,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":0,"cost":0.0,"estimated":false}',NULL,'2026-12-25 17:30:01.040498','2026-12-25 17:30:01.053308',NULL,'2026-12-25 17:30:01.086357','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"a8dbe9de-98cd-4a70-9b32-5b6c6d997071","scopes":["agent:execute","conversation:manage","conversation:read","conversation:write"],"email":"ada@example.com","key_id":"fb15ac35-dbe1-4d4c-a336-d96b5aa07f5a","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('90127cc4544f4b6da134ed35912662cd','ff95933062ed43199a437c687f159c43',8,'23e61030e972438eab59292ac80ec980','0ca6b873b3574100a482691aff9d6356','c9a6f7bc4b374c7ca66ff3bcf4658aab',NULL,'support','Support','a8dbe9de-98cd-4a70-9b32-5b6c6d997071','a8dbe9de98cd4a709b325b6c6d997071',NULL,NULL,'0ca6b873b3574100a482691aff9d6356','COMPLETED',NULL,NULL,0,'2026-12-25 17:30:07.121207',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 17:30:01.103016','2026-12-25 17:30:01.121268','2026-12-25 17:30:01.159520','2026-12-25 17:30:01.162185','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"a8dbe9de-98cd-4a70-9b32-5b6c6d997071","scopes":["agent:execute","conversation:manage","conversation:read","conversation:write"],"email":"ada@example.com","key_id":"fb15ac35-dbe1-4d4c-a336-d96b5aa07f5a","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('c2582ef6f8ee4f91992f6113ae8177ec','95b67c4e2de04f88bac81e5fe0108123',1,'f312afc5b9cf48e88e39d9e402a97960','f85aa9cd8d0045b09e954c42618b1c6d',NULL,NULL,'support','Support','a8dbe9de-98cd-4a70-9b32-5b6c6d997071','a8dbe9de98cd4a709b325b6c6d997071',NULL,'s','f85aa9cd8d0045b09e954c42618b1c6d','COMPLETED',NULL,NULL,0,'2026-12-25 17:30:07.182132',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}','360489278be8451fb02d88501096e14b','2026-12-25 17:30:01.174150','2026-12-25 17:30:01.182163','2026-12-25 17:30:01.187122','2026-12-25 17:30:01.189119','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"a8dbe9de-98cd-4a70-9b32-5b6c6d997071","scopes":["agent:execute","conversation:manage","conversation:read","conversation:write"],"email":"ada@example.com","key_id":"fb15ac35-dbe1-4d4c-a336-d96b5aa07f5a","guest":null,"expires_at":null,"external_id":null},"data":{},"history":[{"text":"Make a report","images":[],"kind":"user"}],"max_history":null,"history_from":null,"plan_mode":false,"keeping":{"artifact_id":null,"notify":false},"resolution":null,"front_end":null,"needs_title":false}',NULL,'{"title":"Report"}',NULL);
INSERT INTO "runs" VALUES('219bcd8b80f14770b118e11ce9d332e6','41b5c443125146a4b4e6347f82423674',1,'75ecf9650af043d2a657cd7043d2055f','62548c6226924ae88f6b9b2297eabf3a',NULL,NULL,'support','Support','a8dbe9de-98cd-4a70-9b32-5b6c6d997071','a8dbe9de98cd4a709b325b6c6d997071',NULL,NULL,'62548c6226924ae88f6b9b2297eabf3a','COMPLETED',NULL,NULL,0,'2026-12-25 17:30:07.307034',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 17:30:01.298936','2026-12-25 17:30:01.307066','2026-12-25 17:30:01.311792','2026-12-25 17:30:01.314147','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"a8dbe9de-98cd-4a70-9b32-5b6c6d997071","scopes":["agent:execute","conversation:manage","conversation:read","conversation:write"],"email":"ada@example.com","key_id":"fb15ac35-dbe1-4d4c-a336-d96b5aa07f5a","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":{"thread_id":"t","run_id":"r","tools":[],"context":[],"forwarded_props":null,"guidance":[]},"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('e3d47fea28744fb3b465158abe618353','8728ecc2be664012971b78e245dc3397',1,'b5382665a7164f3a85dd947a2eedb9c3','48b81a8e14b64afeb6118382d456127a',NULL,NULL,'support','Support','00000000-0000-4000-8000-000000000001|4cc95625-cf5b-430d-9197-eb9ebd061313','00000000000040008000000000000002','site',NULL,'48b81a8e14b64afeb6118382d456127a','COMPLETED',NULL,NULL,0,'2026-12-25 17:30:07.349178',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 17:30:01.334554','2026-12-25 17:30:01.349211','2026-12-25 17:30:01.361108','2026-12-25 17:30:01.366841','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"00000000-0000-4000-8000-000000000001","scopes":["agent:execute"],"email":null,"key_id":null,"guest":{"visitor_id":"4cc95625-cf5b-430d-9197-eb9ebd061313","widget_id":"site","agent_id":"support","known":null},"expires_at":"2026-12-25T17:45:01Z","external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('fe2ceeeeb1f24a8283c49b58eb465efd','f47eb5baf9254913867e4935b58579c5',1,'8399ca3f19ac47109cdafa8f35c51fa3','13df0c1685214ad6a718c19c7a391f45',NULL,NULL,'support','Support','00000000-0000-4000-8000-000000000001|1ea77fe5-b0a0-40dd-9621-595137d3ed6f','00000000000040008000000000000002','site',NULL,'13df0c1685214ad6a718c19c7a391f45','COMPLETED',NULL,NULL,0,'2026-12-25 17:30:07.511142',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 17:30:01.480437','2026-12-25 17:30:01.511176','2026-12-25 17:30:01.561894','2026-12-25 17:30:01.578815','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"00000000-0000-4000-8000-000000000001","scopes":["agent:execute"],"email":null,"key_id":null,"guest":{"visitor_id":"1ea77fe5-b0a0-40dd-9621-595137d3ed6f","widget_id":"site","agent_id":"support","known":null},"expires_at":"2026-12-25T17:45:01Z","external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('6178fde5ac414ad5ac651cfd8e404ff0','e1fb9da974f04bfba4a1db6a0438a441',1,'eac6fceee4ed417ba790deca1cc754d4','b625a754f2144bb2851650c2663e7289',NULL,NULL,'support','Support','a8dbe9de-98cd-4a70-9b32-5b6c6d997071','a8dbe9de98cd4a709b325b6c6d997071',NULL,NULL,'b625a754f2144bb2851650c2663e7289','WAITING_FOR_USER',NULL,NULL,0,'2026-12-25 17:30:07.625798',1,0,0,0,2,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 17:30:01.614077','2026-12-25 17:30:01.625849',NULL,'2026-12-25 17:30:01.650123','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"a8dbe9de-98cd-4a70-9b32-5b6c6d997071","scopes":["agent:execute","conversation:manage","conversation:read","conversation:write"],"email":"ada@example.com","key_id":"fb15ac35-dbe1-4d4c-a336-d96b5aa07f5a","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('839b5c5e4b114b6cbd2dbdf228581214','0ee93f3a37ad4194bb084a38a9013dff',1,'93c5983807c547c48353059ea2d496e4','e03b1544089e4a5fbe15f6bc47e42db3',NULL,NULL,'support','Support','a8dbe9de-98cd-4a70-9b32-5b6c6d997071','a8dbe9de98cd4a709b325b6c6d997071',NULL,NULL,'e03b1544089e4a5fbe15f6bc47e42db3','RUNNING',NULL,NULL,0,'2026-12-25 17:30:09.999597',1,0,0,2,3,9,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 17:30:03.919959','2026-12-25 17:30:03.999672','2026-12-25 17:30:04.409294',NULL,'{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"a8dbe9de-98cd-4a70-9b32-5b6c6d997071","scopes":["agent:execute","conversation:manage","conversation:read","conversation:write"],"email":"ada@example.com","key_id":"fb15ac35-dbe1-4d4c-a336-d96b5aa07f5a","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('3c9b4237ba204ffea7c1d2f200877a70','ad1c4ff179204f34b9ab64aaca8face4',1,'cb9eeee8c0f54c7d9d39e1b1965678d9','d276a0f44775453d809ccaafb37a06c7',NULL,NULL,'support','Support','a8dbe9de-98cd-4a70-9b32-5b6c6d997071','a8dbe9de98cd4a709b325b6c6d997071',NULL,NULL,'d276a0f44775453d809ccaafb37a06c7','QUEUED',NULL,NULL,0,NULL,0,0,0,0,0,0,NULL,NULL,NULL,'2026-12-25 17:30:04.499371',NULL,NULL,NULL,'{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"a8dbe9de-98cd-4a70-9b32-5b6c6d997071","scopes":["agent:execute","conversation:manage","conversation:read","conversation:write"],"email":"ada@example.com","key_id":"fb15ac35-dbe1-4d4c-a336-d96b5aa07f5a","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
CREATE TABLE spending (
	day DATE NOT NULL, 
	account TEXT NOT NULL, 
	tokens BIGINT NOT NULL, 
	cost DOUBLE NOT NULL, 
	CONSTRAINT pk_spending PRIMARY KEY (day, account)
);
INSERT INTO "spending" VALUES('2026-12-25','widget:site',30,3.99999999999999964958e-05);
CREATE TABLE users (
	id CHAR(32) NOT NULL, 
	email TEXT, 
	name TEXT, 
	role TEXT NOT NULL, 
	disabled BOOLEAN DEFAULT 0 NOT NULL, 
	password_hash TEXT, 
	issuer TEXT, 
	external_id TEXT, 
	external_email TEXT, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_users PRIMARY KEY (id), 
	CONSTRAINT uq_users_email UNIQUE (email), 
	CONSTRAINT uq_users_issuer_external_id UNIQUE (issuer, external_id)
);
INSERT INTO "users" VALUES('00000000000040008000000000000001',NULL,NULL,'guest',0,NULL,NULL,NULL,NULL,'2026-12-25 17:29:58.989052');
INSERT INTO "users" VALUES('00000000000040008000000000000002',NULL,NULL,'system',0,NULL,NULL,NULL,NULL,'2026-12-25 17:29:58.989052');
INSERT INTO "users" VALUES('73f1407647854a1587a08f46d6d0827a','admin@example.com',NULL,'admin',0,NULL,NULL,NULL,NULL,'2026-12-25 17:30:00.540885');
INSERT INTO "users" VALUES('a8dbe9de98cd4a709b325b6c6d997071','ada@example.com',NULL,'user',0,NULL,NULL,NULL,NULL,'2026-12-25 17:30:00.555246');
INSERT INTO "users" VALUES('141344bd3e1248b18ff7aefe9dda235b','olu@example.com','Olú','operator',0,'$argon2id$v=19$m=19456,t=3,p=1$3/jHE9MKE30yPq7hxC0AIw$OvLXjsB4flUApPXmR2T+uQeIJAK6GTe3VLRfQD840Xc',NULL,NULL,NULL,'2026-12-25 17:30:00.587119');
CREATE TABLE webhooks (
	id CHAR(32) NOT NULL, 
	conversation_id CHAR(32) NOT NULL, 
	created_at DATETIME NOT NULL, 
	attempts INTEGER DEFAULT '0' NOT NULL, 
	first_tried_at DATETIME, 
	due_at DATETIME, 
	CONSTRAINT pk_webhooks PRIMARY KEY (id), 
	CONSTRAINT fk_webhooks_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
INSERT INTO "webhooks" VALUES('fe40a1798fe648cbb92d7741a6ce232f','f47eb5baf9254913867e4935b58579c5','2026-12-25 17:30:01.603445',1,'2026-12-25 17:30:01.676311','2026-12-25 17:30:06.688211');
CREATE INDEX ix_audit_log_actor_id_created_at_id ON audit_log (actor_id, created_at, id);
CREATE INDEX ix_audit_log_created_at_id ON audit_log (created_at, id);
CREATE INDEX ix_audit_log_subject_created_at_id ON audit_log (subject, created_at, id);
CREATE INDEX ix_users_created_at_id ON users (created_at, id);
CREATE INDEX ix_users_external_email ON users (external_email) WHERE external_email IS NOT NULL;
CREATE INDEX ix_api_keys_user_id ON api_keys (user_id);
CREATE INDEX ix_conversations_handoff ON conversations (updated_at, id) WHERE handoff IS NOT NULL;
CREATE INDEX ix_conversations_owner_key_updated_at_id ON conversations (owner_key, updated_at, id);
CREATE UNIQUE INDEX ix_conversations_thread ON conversations (owner_key, thread_id) WHERE thread_id IS NOT NULL;
CREATE INDEX ix_conversations_visitors ON conversations (updated_at, id) WHERE widget_id IS NOT NULL;
CREATE INDEX ix_conversations_widget ON conversations (widget_id, updated_at, id) WHERE widget_id IS NOT NULL;
CREATE INDEX ix_artifact_versions_conversation_id ON artifact_versions (conversation_id);
CREATE INDEX ix_attachments_conversation_id ON attachments (conversation_id);
CREATE INDEX ix_grants_user_id ON grants (user_id);
CREATE INDEX ix_runs_active ON runs (conversation_id, position) WHERE ended_at IS NULL;
CREATE INDEX ix_runs_created_at_id ON runs (created_at, id);
CREATE INDEX ix_runs_message_id ON runs (message_id);
CREATE UNIQUE INDEX ix_runs_one_running ON runs (conversation_id) WHERE status = 'RUNNING';
CREATE INDEX ix_runs_session ON runs (owner_key, session_id, ended_at) WHERE session_id IS NOT NULL;
CREATE INDEX ix_runs_summaries ON runs (conversation_id) WHERE summary IS NOT NULL;
CREATE INDEX ix_webhooks_conversation_id ON webhooks (conversation_id);
CREATE INDEX ix_webhooks_due ON webhooks (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX ix_decisions_open ON decisions (conversation_id) WHERE answer IS NULL;
CREATE INDEX ix_messages_conversation_id_turn_sequence ON messages (conversation_id, turn, sequence);
CREATE UNIQUE INDEX ix_messages_idempotency_key ON messages (idempotency_key) WHERE idempotency_key IS NOT NULL;
COMMIT;
