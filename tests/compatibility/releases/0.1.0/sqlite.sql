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
INSERT INTO "api_keys" VALUES('4709007997d44ec99846c8584331a241','8011b0fb23be4ce0b497a7ec7bccf9f1','key',NULL,'rk_…91sA','6b6df7dced15ddb013a640aa00458fa860a1f33dd921cb0cf71b90eaf4e3abd8','["admin","agent:execute","conversation:manage","conversation:read","conversation:write"]','2026-12-25 18:11:18.069535',NULL);
INSERT INTO "api_keys" VALUES('29415ef41f9b41c08d0f716dbe3a9fc8','9e26554a8c54413eb334a70b76ab1453','key',NULL,'rk_…2tyM','4bce7a7e2ecfaf2a49f5ec48618aab98f26a95d98fa01c3b5d8943f6a3d3b803','["agent:execute","conversation:manage","conversation:read","conversation:write"]','2026-12-25 18:11:18.080075',NULL);
INSERT INTO "api_keys" VALUES('aa9ffb7eeb9246a6bf54732ec2ec7f6b','2867f54f56004912b0974d7f4ab320c9','session',NULL,'rk_…G8NA','41d9548cce9cdbfc2317d5cbc649a4a0300d6cc0492f3355800fabddfd62a877','[]','2026-12-25 18:11:18.116515','2027-01-01 18:11:18.116416');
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
INSERT INTO "artifact_versions" VALUES('bbc4e1052d634e5d8d782152ddea22d7','d335b25f2ebc497b9067a45ae6f1c283','93ed3cd620f94896839dc8bcfa3af593',1,'fa96d134fec24551bfa178bb7fbc15e1','Report','2026-12-25 18:11:18.680259','{"title":"Report"}');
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
INSERT INTO "attachments" VALUES('cc1310c06c624d729fb048c83cc2c286','b6be79e9cae84bda856e5db53393f808','9e26554a-8c54-413e-b334-a70b76ab1453','notes.txt','text/plain',7,'2026-12-25 18:11:18.272995',X'4772C3BCC39F65');
CREATE TABLE audit_log (
	id CHAR(32) NOT NULL, 
	created_at DATETIME NOT NULL, 
	actor_id CHAR(32) NOT NULL, 
	action TEXT NOT NULL, 
	subject TEXT, 
	CONSTRAINT pk_audit_log PRIMARY KEY (id)
);
INSERT INTO "audit_log" VALUES('aa4558b42f1f411d8eb0e233e9bc21d0','2026-12-25 18:11:18.100200','8011b0fb23be4ce0b497a7ec7bccf9f1','invitation.create','4e4754a3-1ded-4176-89c0-2dfb239c20b1');
INSERT INTO "audit_log" VALUES('d3053d32246a4cabb75110f342144fbe','2026-12-25 18:11:18.115144','2867f54f56004912b0974d7f4ab320c9','invitation.accept','4e4754a3-1ded-4176-89c0-2dfb239c20b1');
INSERT INTO "audit_log" VALUES('6ca2237136bf49eb9ff8e206afb2d8a2','2026-12-25 18:11:18.189355','2867f54f56004912b0974d7f4ab320c9','user.change_password','2867f54f-5600-4912-b097-4d7f4ab320c9');
INSERT INTO "audit_log" VALUES('15b4864271114cdb95f55c2567e30eae','2026-12-25 18:11:18.202466','8011b0fb23be4ce0b497a7ec7bccf9f1','invitation.create','0d680ee0-c78e-4dc9-a34d-02888d7bde3e');
INSERT INTO "audit_log" VALUES('e3005f39f98245d7bd73e22025eb5fc4','2026-12-25 18:11:18.216716','8011b0fb23be4ce0b497a7ec7bccf9f1','model.save','stored');
INSERT INTO "audit_log" VALUES('7bb1fb24b467410aaa0556cf1dabf439','2026-12-25 18:11:18.232427','8011b0fb23be4ce0b497a7ec7bccf9f1','agent.save','stored');
INSERT INTO "audit_log" VALUES('4bbc529188a847fc979eb8e8cabe2859','2026-12-25 18:11:18.247329','8011b0fb23be4ce0b497a7ec7bccf9f1','widget.save','stored');
INSERT INTO "audit_log" VALUES('0ea6965fc685440b9d88dc18bafe6372','2026-12-25 18:11:18.262401','8011b0fb23be4ce0b497a7ec7bccf9f1','widget.set_secret','stored');
INSERT INTO "audit_log" VALUES('87468313d07d4661b5395cc53d61a057','2026-12-25 18:11:18.886087','8011b0fb23be4ce0b497a7ec7bccf9f1','conversation.take_over','34d0ca3f-ab6e-41cc-ad7f-764a427fc42e');
INSERT INTO "audit_log" VALUES('d7a419897d9c5931a4e0990ae4d7f979','2026-12-25 18:11:18.888821','8011b0fb23be4ce0b497a7ec7bccf9f1','conversation.read','34d0ca3f-ab6e-41cc-ad7f-764a427fc42e');
INSERT INTO "audit_log" VALUES('08c7705d7241437886e49b4ce99e83cc','2026-12-25 18:11:18.909996','8011b0fb23be4ce0b497a7ec7bccf9f1','conversation.write','34d0ca3f-ab6e-41cc-ad7f-764a427fc42e');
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
INSERT INTO "branches" VALUES('fa647f7b1e334d2aa7b52f5e1a1b5547','b6be79e9cae84bda856e5db53393f808',NULL,3,NULL,'2026-12-25 18:11:18.596390');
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
INSERT INTO "conversations" VALUES('b6be79e9cae84bda856e5db53393f808','9e26554a8c54413eb334a70b76ab1453','9e26554a-8c54-413e-b334-a70b76ab1453',NULL,NULL,NULL,'Order 7',0,NULL,NULL,NULL,NULL,5,9,'2026-12-25 18:11:18.287988','2026-12-25 18:11:18.650482');
INSERT INTO "conversations" VALUES('d335b25f2ebc497b9067a45ae6f1c283','9e26554a8c54413eb334a70b76ab1453','9e26554a-8c54-413e-b334-a70b76ab1453',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,2,2,'2026-12-25 18:11:18.663939','2026-12-25 18:11:18.677912');
INSERT INTO "conversations" VALUES('89cb066e550849359cac9e7052565dac','9e26554a8c54413eb334a70b76ab1453','9e26554a-8c54-413e-b334-a70b76ab1453',NULL,NULL,'t',NULL,0,NULL,NULL,NULL,NULL,2,2,'2026-12-25 18:11:18.790175','2026-12-25 18:11:18.803974');
INSERT INTO "conversations" VALUES('34d0ca3fab6e41ccad7f764a427fc42e','00000000000040008000000000000001','00000000-0000-4000-8000-000000000001|dde0519d-ace1-4525-81a3-50bda4f0ed9a','site',NULL,NULL,NULL,0,'TAKEN_OVER','2026-12-25 18:11:18.882360','A broken teapot','8011b0fb23be4ce0b497a7ec7bccf9f1',3,5,'2026-12-25 18:11:18.827233','2026-12-25 18:11:18.905293');
INSERT INTO "conversations" VALUES('48d686d17aec4f60a96bbdd914c2726e','00000000000040008000000000000001','00000000-0000-4000-8000-000000000001|9524db37-aa2a-4eba-8992-0dd657b0cf3f','site',NULL,NULL,NULL,0,'WAITING','2026-12-25 18:11:18.957177','A broken teapot',NULL,2,3,'2026-12-25 18:11:18.918366','2026-12-25 18:11:18.957177');
INSERT INTO "conversations" VALUES('ea31ecd1783e4a27afdefefd8d959deb','9e26554a8c54413eb334a70b76ab1453','9e26554a-8c54-413e-b334-a70b76ab1453',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,2,2,'2026-12-25 18:11:18.968959','2026-12-25 18:11:18.999886');
INSERT INTO "conversations" VALUES('2193a08f2a66450390c0875dd09635cc','9e26554a8c54413eb334a70b76ab1453','9e26554a-8c54-413e-b334-a70b76ab1453',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,2,1,'2026-12-25 18:11:20.587641','2026-12-25 18:11:20.587709');
INSERT INTO "conversations" VALUES('69d74a0bceab49cfa68a861727db2466','9e26554a8c54413eb334a70b76ab1453','9e26554a-8c54-413e-b334-a70b76ab1453',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,2,1,'2026-12-25 18:11:20.786947','2026-12-25 18:11:20.786980');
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
INSERT INTO "daily_usage" VALUES('2026-12-25','support','',6,1,60,0,0,30,0.00012,4,0.258483);
INSERT INTO "daily_usage" VALUES('2026-12-25','support','site',2,0,20,0,0,10,4.0e-05,2,4.2509000000000005115e-02);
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
INSERT INTO "decisions" VALUES('2cab5cf8ae08474094eee49c5bbc5f60','56cb2be23232411786510f82bc85eb4d','ea31ecd1783e4a27afdefefd8d959deb','approval','ZinZ4sKzB','refund','{"order": "7"}','owner',NULL,NULL,NULL,NULL,'2026-12-25 18:11:19.001668',NULL);
CREATE TABLE definitions (
	kind TEXT NOT NULL, 
	id TEXT NOT NULL, 
	body JSON NOT NULL, 
	sealed_secret TEXT, 
	CONSTRAINT pk_definitions PRIMARY KEY (kind, id)
);
INSERT INTO "definitions" VALUES('model','stored','{"provider":"openai","name":"stored-model","base_url":"http://model.invalid/v1","enabled":true}','gAAAAABrLrHGPPCflGeXVIn2xY_bzwGke1t17Vx_RkOSwMQZxKSE5yEDkixn-J-IZTKW7xJByxaAit1iq77z-dG_lwypEitIojna7kxnAVJ1ZgXmEZ4HMEY=');
INSERT INTO "definitions" VALUES('agent','stored','{"model":"stored","name":"Stored"}',NULL);
INSERT INTO "definitions" VALUES('widget','stored','{"key":"pk_8fe3619e7c34940a34b05186","agent":"stored","allowed_origins":["https://shop.example"],"title":"Help"}','gAAAAABrLrHGBfT6cUT-HWvvMZbhjNWidH0z5MSOJYL9mqhvHXUdli8hFGwccN_HeQ-CQDXNSALr2pupPZjHW9DQom3P68MqfH-x4C3UJ7VK8YGxqSIwQY7pAjg-BqqtaeZACf7g9kBw');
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
INSERT INTO "grants" VALUES('b6be79e9cae84bda856e5db53393f808','8011b0fb23be4ce0b497a7ec7bccf9f1',1);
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
INSERT INTO "invitations" VALUES('69673b2e7ff14744b7ef91a2eaa9e2a2','7c21c1d7c6226fa2aeb050a0fca3be52aa5e448892e14a4daf58f99f8b9fb3c3','admin@localhost','admin',NULL,1,'2026-12-25 18:11:16.752655','2999-01-01 00:00:00.000000');
INSERT INTO "invitations" VALUES('0d680ee0c78e4dc9a34d02888d7bde3e','d8eec734f901f503e26d8367034a98ba0a9ef8cb1748fd66ab600298a7625816','new@example.com','operator','8011b0fb23be4ce0b497a7ec7bccf9f1',0,'2026-12-25 18:11:18.201484','2999-01-01 00:00:00.000000');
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
INSERT INTO "messages" VALUES('a18e72db33ff4556b2a932bd67b00bd0','b6be79e9cae84bda856e5db53393f808',NULL,1,1,'USER','COMPLETE','Où est l''ordre 7?',NULL,'[{"id":"cc1310c0-6c62-4d72-9fb0-48c83cc2c286","name":"notes.txt","media_type":"text/plain","size":7}]','9e26554a8c54413eb334a70b76ab1453',NULL,NULL,NULL,NULL,NULL,NULL,'9e26554a-8c54-413e-b334-a70b76ab1453|a7937b64b8caa58f03721bb6bacf5c78cb235febe0e70b1b84cd99541461a08e','2026-12-25 18:11:18.288032');
INSERT INTO "messages" VALUES('11be9a73f6ee44058bcd2d8e0e00001c','b6be79e9cae84bda856e5db53393f808',NULL,2,1,'AGENT','COMPLETE','Looking. 

It shipped 📦',NULL,NULL,'9e26554a8c54413eb334a70b76ab1453','support','a18e72db33ff4556b2a932bd67b00bd0','b46fb791005e44718169a9d637efa23d',NULL,'UP','Quick',NULL,'2026-12-25 18:11:18.288032');
INSERT INTO "messages" VALUES('73aaf940a1ab47bab3fe6d55236fe869','b6be79e9cae84bda856e5db53393f808',NULL,3,3,'USER','COMPLETE','And order 9?',NULL,NULL,'9e26554a8c54413eb334a70b76ab1453',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 18:11:18.536711');
INSERT INTO "messages" VALUES('c291bc57bf724f3e9d26f82817fc7250','b6be79e9cae84bda856e5db53393f808',NULL,4,3,'AGENT','ERROR','','The model server refused the request (HTTP 400).',NULL,'9e26554a8c54413eb334a70b76ab1453','support','73aaf940a1ab47bab3fe6d55236fe869','930e38c4040f4a779951904f726af51a',NULL,NULL,NULL,NULL,'2026-12-25 18:11:18.536711');
INSERT INTO "messages" VALUES('3fe3f961f71f4472a55442dfe082e340','b6be79e9cae84bda856e5db53393f808','fa647f7b1e334d2aa7b52f5e1a1b5547',5,3,'AGENT','COMPLETE','ok',NULL,NULL,'9e26554a8c54413eb334a70b76ab1453','support','73aaf940a1ab47bab3fe6d55236fe869','9cdfbaf2c2cf45229b0ed3c435a750c7',NULL,NULL,NULL,NULL,'2026-12-25 18:11:18.596390');
INSERT INTO "messages" VALUES('99e0956d6d444616b815330fe2244ec0','d335b25f2ebc497b9067a45ae6f1c283',NULL,1,1,'USER','COMPLETE','Make a report',NULL,NULL,'9e26554a8c54413eb334a70b76ab1453',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 18:11:18.663975');
INSERT INTO "messages" VALUES('3fede347bac9413793b78179c9578541','d335b25f2ebc497b9067a45ae6f1c283',NULL,2,1,'AGENT','COMPLETE','ok',NULL,NULL,'9e26554a8c54413eb334a70b76ab1453','support','99e0956d6d444616b815330fe2244ec0','fa96d134fec24551bfa178bb7fbc15e1',NULL,NULL,NULL,NULL,'2026-12-25 18:11:18.663975');
INSERT INTO "messages" VALUES('6fbc707e9d1c4584bb5ec3e2567610ce','89cb066e550849359cac9e7052565dac',NULL,1,1,'USER','COMPLETE','Hi',NULL,NULL,'9e26554a8c54413eb334a70b76ab1453',NULL,NULL,NULL,'m',NULL,NULL,NULL,'2026-12-25 18:11:18.790211');
INSERT INTO "messages" VALUES('33d3b9e01b9946b9ba6ccd24eaf9a2a2','89cb066e550849359cac9e7052565dac',NULL,2,1,'AGENT','COMPLETE','ok',NULL,NULL,'9e26554a8c54413eb334a70b76ab1453','support','6fbc707e9d1c4584bb5ec3e2567610ce','c6c6545135ea4d69a88cccd39604021a',NULL,NULL,NULL,NULL,'2026-12-25 18:11:18.790211');
INSERT INTO "messages" VALUES('f9f086c8208d43b19b21acb4e7825a3f','34d0ca3fab6e41ccad7f764a427fc42e',NULL,1,1,'USER','COMPLETE','I need a person',NULL,NULL,'00000000000040008000000000000001',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 18:11:18.827321');
INSERT INTO "messages" VALUES('dfc5fc800787466aae44ef98dc2ab64a','34d0ca3fab6e41ccad7f764a427fc42e',NULL,2,1,'AGENT','COMPLETE','ok',NULL,NULL,'00000000000040008000000000000001','support','f9f086c8208d43b19b21acb4e7825a3f','7d7b27deb6d04adbb98a83c3f3161072',NULL,NULL,NULL,NULL,'2026-12-25 18:11:18.827321');
INSERT INTO "messages" VALUES('f2238c09c4154cbe98000b94f8e90f77','34d0ca3fab6e41ccad7f764a427fc42e',NULL,3,3,'OPERATOR','COMPLETE','How can I help?',NULL,NULL,'8011b0fb23be4ce0b497a7ec7bccf9f1',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 18:11:18.905293');
INSERT INTO "messages" VALUES('2fac8a4258e941bc88a32e0d7f617ca8','48d686d17aec4f60a96bbdd914c2726e',NULL,1,1,'USER','COMPLETE','I need a person',NULL,NULL,'00000000000040008000000000000001',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 18:11:18.918411');
INSERT INTO "messages" VALUES('c1c63bf6d13b4945aa0d5256eafbe7ce','48d686d17aec4f60a96bbdd914c2726e',NULL,2,1,'AGENT','COMPLETE','ok',NULL,NULL,'00000000000040008000000000000001','support','2fac8a4258e941bc88a32e0d7f617ca8','250f298fb39d4232b7e4bf9a523bd389',NULL,NULL,NULL,NULL,'2026-12-25 18:11:18.918411');
INSERT INTO "messages" VALUES('aa7ae3f15b114f05b8ec1df7e599bc0c','ea31ecd1783e4a27afdefefd8d959deb',NULL,1,1,'USER','COMPLETE','Refund order 7',NULL,NULL,'9e26554a8c54413eb334a70b76ab1453',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 18:11:18.969017');
INSERT INTO "messages" VALUES('3039fbcbea4b44c39cfa58b08d50e53c','ea31ecd1783e4a27afdefefd8d959deb',NULL,2,1,'AGENT','COMPLETE','',NULL,NULL,'9e26554a8c54413eb334a70b76ab1453','support','aa7ae3f15b114f05b8ec1df7e599bc0c','56cb2be23232411786510f82bc85eb4d',NULL,NULL,NULL,NULL,'2026-12-25 18:11:18.969017');
INSERT INTO "messages" VALUES('eda2fcd20dd447fb867c8590adfc681a','2193a08f2a66450390c0875dd09635cc',NULL,1,1,'USER','COMPLETE','Where is order 8?',NULL,NULL,'9e26554a8c54413eb334a70b76ab1453',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 18:11:20.587709');
INSERT INTO "messages" VALUES('dabebbc6e647497dbb250159a7bb097d','2193a08f2a66450390c0875dd09635cc',NULL,2,1,'AGENT','IN_PROGRESS','Looking. ',NULL,NULL,'9e26554a8c54413eb334a70b76ab1453','support','eda2fcd20dd447fb867c8590adfc681a','5e2229b8ac2d4f84aa2433df0aa7823b',NULL,NULL,NULL,NULL,'2026-12-25 18:11:20.587709');
INSERT INTO "messages" VALUES('a521aaa4fc3847ed864b72e0904b3864','69d74a0bceab49cfa68a861727db2466',NULL,1,1,'USER','COMPLETE','Is anybody there?',NULL,NULL,'9e26554a8c54413eb334a70b76ab1453',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 18:11:20.786980');
INSERT INTO "messages" VALUES('7c4e9434f4684916adc2bc9a9ef505b5','69d74a0bceab49cfa68a861727db2466',NULL,2,1,'AGENT','IN_PROGRESS','',NULL,NULL,'9e26554a8c54413eb334a70b76ab1453','support','a521aaa4fc3847ed864b72e0904b3864','19f19b3c833a4e7a936e46edfbfdefca',NULL,NULL,NULL,NULL,'2026-12-25 18:11:20.786980');
CREATE TABLE run_marks (
	run_id CHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	mark JSON NOT NULL, 
	CONSTRAINT pk_run_marks PRIMARY KEY (run_id, number), 
	CONSTRAINT fk_run_marks_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "run_marks" VALUES('b46fb791005e44718169a9d637efa23d',1,'{"offset":9,"event":{"call_id":"gbwAfCZwt","name":"find_order","delegates":false,"arguments":null,"kind":"started"}}');
INSERT INTO "run_marks" VALUES('b46fb791005e44718169a9d637efa23d',2,'{"offset":9,"event":{"call_id":"gbwAfCZwt","summary":"Order 7 has shipped","guest_summary":"Succeeded","is_error":false,"sources":[],"kind":"finished"}}');
INSERT INTO "run_marks" VALUES('5e2229b8ac2d4f84aa2433df0aa7823b',1,'{"offset":9,"event":{"call_id":"QnRznVeHx","name":"find_order","delegates":false,"arguments":null,"kind":"started"}}');
INSERT INTO "run_marks" VALUES('5e2229b8ac2d4f84aa2433df0aa7823b',2,'{"offset":9,"event":{"call_id":"QnRznVeHx","summary":"Order 8 has shipped","guest_summary":"Succeeded","is_error":false,"sources":[],"kind":"finished"}}');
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
INSERT INTO "run_steps" VALUES('b46fb791005e44718169a9d637efa23d',1,1,NULL,'model','{"at":"2026-12-25T18:11:18.469257Z","started_at":"2026-12-25T18:11:18.321097Z","model":"main-model","message":{"text":"Looking. ","calls":[{"id":"gbwAfCZwt","name":"find_order","arguments":"{\"order\": \"7\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('b46fb791005e44718169a9d637efa23d',2,1,NULL,'call_started','{"at":"2026-12-25T18:11:18.469541Z","call_id":"gbwAfCZwt","name":"find_order","repeatable":true,"delegates":false,"public_arguments":null,"kind":"call_started"}','{"order":"7"}');
INSERT INTO "run_steps" VALUES('b46fb791005e44718169a9d637efa23d',3,1,NULL,'call_finished','{"at":"2026-12-25T18:11:18.477775Z","name":"find_order","result":{"call_id":"gbwAfCZwt","text":"Order 7 has shipped","is_error":false,"kind":"tool"},"summary":"Order 7 has shipped","guest_summary":"Succeeded","outcome":"succeeded","changes":[],"sources":[],"kind":"call_finished"}','"Order 7 has shipped"');
INSERT INTO "run_steps" VALUES('b46fb791005e44718169a9d637efa23d',4,1,NULL,'model','{"at":"2026-12-25T18:11:18.483536Z","started_at":"2026-12-25T18:11:18.481157Z","model":"main-model","message":{"text":"It shipped 📦","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('930e38c4040f4a779951904f726af51a',1,1,NULL,'model','{"at":"2026-12-25T18:11:18.576939Z","started_at":"2026-12-25T18:11:18.575106Z","model":"main-model","message":null,"usage":{"input_tokens":0,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":0,"cost":0.0,"estimated":false},"error":"The model server refused the request (HTTP 400).","rejected":"invalid","withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}','"{\"error\": {\"message\": \"The script says to fail.\", \"type\": \"invalid_request_error\", \"code\": null}}"');
INSERT INTO "run_steps" VALUES('9cdfbaf2c2cf45229b0ed3c435a750c7',1,1,NULL,'model','{"at":"2026-12-25T18:11:18.648871Z","started_at":"2026-12-25T18:11:18.647039Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('fa96d134fec24551bfa178bb7fbc15e1',1,1,NULL,'model','{"at":"2026-12-25T18:11:18.677166Z","started_at":"2026-12-25T18:11:18.675621Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('c6c6545135ea4d69a88cccd39604021a',1,1,NULL,'model','{"at":"2026-12-25T18:11:18.803261Z","started_at":"2026-12-25T18:11:18.801720Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('7d7b27deb6d04adbb98a83c3f3161072',1,1,NULL,'model','{"at":"2026-12-25T18:11:18.849244Z","started_at":"2026-12-25T18:11:18.842363Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('250f298fb39d4232b7e4bf9a523bd389',1,1,NULL,'model','{"at":"2026-12-25T18:11:18.939508Z","started_at":"2026-12-25T18:11:18.934316Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('56cb2be23232411786510f82bc85eb4d',1,1,NULL,'model','{"at":"2026-12-25T18:11:18.998999Z","started_at":"2026-12-25T18:11:18.996757Z","model":"main-model","message":{"text":"","calls":[{"id":"ZinZ4sKzB","name":"refund","arguments":"{\"order\": \"7\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('56cb2be23232411786510f82bc85eb4d',2,1,NULL,'approval_requested','{"at":"2026-12-25T18:11:18.999187Z","call_id":"ZinZ4sKzB","name":"refund","kind":"approval_requested"}','{"order":"7"}');
INSERT INTO "run_steps" VALUES('5e2229b8ac2d4f84aa2433df0aa7823b',1,1,NULL,'model','{"at":"2026-12-25T18:11:20.753493Z","started_at":"2026-12-25T18:11:20.609853Z","model":"main-model","message":{"text":"Looking. ","calls":[{"id":"QnRznVeHx","name":"find_order","arguments":"{\"order\": \"8\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('5e2229b8ac2d4f84aa2433df0aa7823b',2,1,NULL,'call_started','{"at":"2026-12-25T18:11:20.753723Z","call_id":"QnRznVeHx","name":"find_order","repeatable":true,"delegates":false,"public_arguments":null,"kind":"call_started"}','{"order":"8"}');
INSERT INTO "run_steps" VALUES('5e2229b8ac2d4f84aa2433df0aa7823b',3,1,NULL,'call_finished','{"at":"2026-12-25T18:11:20.761087Z","name":"find_order","result":{"call_id":"QnRznVeHx","text":"Order 8 has shipped","is_error":false,"kind":"tool"},"summary":"Order 8 has shipped","guest_summary":"Succeeded","outcome":"succeeded","changes":[],"sources":[],"kind":"call_finished"}','"Order 8 has shipped"');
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
INSERT INTO "runs" VALUES('b46fb791005e44718169a9d637efa23d','b6be79e9cae84bda856e5db53393f808',1,'a18e72db33ff4556b2a932bd67b00bd0','11be9a73f6ee44058bcd2d8e0e00001c',NULL,NULL,'support','Support','9e26554a-8c54-413e-b334-a70b76ab1453','9e26554a8c54413eb334a70b76ab1453',NULL,NULL,'11be9a73f6ee44058bcd2d8e0e00001c','COMPLETED',NULL,NULL,0,'2026-12-25 18:11:24.313266',1,0,0,2,4,9,NULL,'{"input_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":10,"cost":0.00004,"estimated":false}',NULL,'2026-12-25 18:11:18.288032','2026-12-25 18:11:18.313333','2026-12-25 18:11:18.468332','2026-12-25 18:11:18.487928','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"9e26554a-8c54-413e-b334-a70b76ab1453","scopes":["conversation:write","conversation:manage","agent:execute","conversation:read"],"email":"ada@example.com","key_id":"29415ef4-1f9b-41c0-8d0f-716dbe3a9fc8","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('930e38c4040f4a779951904f726af51a','b6be79e9cae84bda856e5db53393f808',6,'73aaf940a1ab47bab3fe6d55236fe869','c291bc57bf724f3e9d26f82817fc7250',NULL,NULL,'support','Support','9e26554a-8c54-413e-b334-a70b76ab1453','9e26554a8c54413eb334a70b76ab1453',NULL,NULL,'c291bc57bf724f3e9d26f82817fc7250','FAILED','The model server refused the request (HTTP 400).',NULL,0,'2026-12-25 18:11:24.549121',1,0,0,0,1,0,NULL,'{"input_tokens":0,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":0,"cost":0.0,"estimated":false}',NULL,'2026-12-25 18:11:18.536711','2026-12-25 18:11:18.549158',NULL,'2026-12-25 18:11:18.578457','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"9e26554a-8c54-413e-b334-a70b76ab1453","scopes":["conversation:write","conversation:manage","agent:execute","conversation:read"],"email":"ada@example.com","key_id":"29415ef4-1f9b-41c0-8d0f-716dbe3a9fc8","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('9cdfbaf2c2cf45229b0ed3c435a750c7','b6be79e9cae84bda856e5db53393f808',8,'73aaf940a1ab47bab3fe6d55236fe869','3fe3f961f71f4472a55442dfe082e340','fa647f7b1e334d2aa7b52f5e1a1b5547',NULL,'support','Support','9e26554a-8c54-413e-b334-a70b76ab1453','9e26554a8c54413eb334a70b76ab1453',NULL,NULL,'3fe3f961f71f4472a55442dfe082e340','COMPLETED',NULL,NULL,0,'2026-12-25 18:11:24.613533',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 18:11:18.596390','2026-12-25 18:11:18.613566','2026-12-25 18:11:18.648683','2026-12-25 18:11:18.651702','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"9e26554a-8c54-413e-b334-a70b76ab1453","scopes":["conversation:write","conversation:manage","agent:execute","conversation:read"],"email":"ada@example.com","key_id":"29415ef4-1f9b-41c0-8d0f-716dbe3a9fc8","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('fa96d134fec24551bfa178bb7fbc15e1','d335b25f2ebc497b9067a45ae6f1c283',1,'99e0956d6d444616b815330fe2244ec0','3fede347bac9413793b78179c9578541',NULL,NULL,'support','Support','9e26554a-8c54-413e-b334-a70b76ab1453','9e26554a8c54413eb334a70b76ab1453',NULL,'s','3fede347bac9413793b78179c9578541','COMPLETED',NULL,NULL,0,'2026-12-25 18:11:24.671874',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}','bbc4e1052d634e5d8d782152ddea22d7','2026-12-25 18:11:18.663975','2026-12-25 18:11:18.671923','2026-12-25 18:11:18.676987','2026-12-25 18:11:18.678753','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"9e26554a-8c54-413e-b334-a70b76ab1453","scopes":["conversation:write","conversation:manage","agent:execute","conversation:read"],"email":"ada@example.com","key_id":"29415ef4-1f9b-41c0-8d0f-716dbe3a9fc8","guest":null,"expires_at":null,"external_id":null},"data":{},"history":[{"text":"Make a report","images":[],"kind":"user"}],"max_history":null,"history_from":null,"plan_mode":false,"keeping":{"artifact_id":null,"notify":false},"resolution":null,"front_end":null,"needs_title":false}',NULL,'{"title":"Report"}',NULL);
INSERT INTO "runs" VALUES('c6c6545135ea4d69a88cccd39604021a','89cb066e550849359cac9e7052565dac',1,'6fbc707e9d1c4584bb5ec3e2567610ce','33d3b9e01b9946b9ba6ccd24eaf9a2a2',NULL,NULL,'support','Support','9e26554a-8c54-413e-b334-a70b76ab1453','9e26554a8c54413eb334a70b76ab1453',NULL,NULL,'33d3b9e01b9946b9ba6ccd24eaf9a2a2','COMPLETED',NULL,NULL,0,'2026-12-25 18:11:24.798018',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 18:11:18.790211','2026-12-25 18:11:18.798069','2026-12-25 18:11:18.803089','2026-12-25 18:11:18.805194','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"9e26554a-8c54-413e-b334-a70b76ab1453","scopes":["conversation:write","conversation:manage","agent:execute","conversation:read"],"email":"ada@example.com","key_id":"29415ef4-1f9b-41c0-8d0f-716dbe3a9fc8","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":{"thread_id":"t","run_id":"r","tools":[],"context":[],"forwarded_props":null,"guidance":[]},"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('7d7b27deb6d04adbb98a83c3f3161072','34d0ca3fab6e41ccad7f764a427fc42e',1,'f9f086c8208d43b19b21acb4e7825a3f','dfc5fc800787466aae44ef98dc2ab64a',NULL,NULL,'support','Support','00000000-0000-4000-8000-000000000001|dde0519d-ace1-4525-81a3-50bda4f0ed9a','00000000000040008000000000000002','site',NULL,'dfc5fc800787466aae44ef98dc2ab64a','COMPLETED',NULL,NULL,0,'2026-12-25 18:11:24.838334',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 18:11:18.827321','2026-12-25 18:11:18.838368','2026-12-25 18:11:18.848983','2026-12-25 18:11:18.854178','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"00000000-0000-4000-8000-000000000001","scopes":["agent:execute"],"email":null,"key_id":null,"guest":{"visitor_id":"dde0519d-ace1-4525-81a3-50bda4f0ed9a","widget_id":"site","agent_id":"support","known":null},"expires_at":"2026-12-25T18:26:18Z","external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('250f298fb39d4232b7e4bf9a523bd389','48d686d17aec4f60a96bbdd914c2726e',1,'2fac8a4258e941bc88a32e0d7f617ca8','c1c63bf6d13b4945aa0d5256eafbe7ce',NULL,NULL,'support','Support','00000000-0000-4000-8000-000000000001|9524db37-aa2a-4eba-8992-0dd657b0cf3f','00000000000040008000000000000002','site',NULL,'c1c63bf6d13b4945aa0d5256eafbe7ce','COMPLETED',NULL,NULL,0,'2026-12-25 18:11:24.930535',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 18:11:18.918411','2026-12-25 18:11:18.930576','2026-12-25 18:11:18.939258','2026-12-25 18:11:18.944670','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"00000000-0000-4000-8000-000000000001","scopes":["agent:execute"],"email":null,"key_id":null,"guest":{"visitor_id":"9524db37-aa2a-4eba-8992-0dd657b0cf3f","widget_id":"site","agent_id":"support","known":null},"expires_at":"2026-12-25T18:26:18Z","external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('56cb2be23232411786510f82bc85eb4d','ea31ecd1783e4a27afdefefd8d959deb',1,'aa7ae3f15b114f05b8ec1df7e599bc0c','3039fbcbea4b44c39cfa58b08d50e53c',NULL,NULL,'support','Support','9e26554a-8c54-413e-b334-a70b76ab1453','9e26554a8c54413eb334a70b76ab1453',NULL,NULL,'3039fbcbea4b44c39cfa58b08d50e53c','WAITING_FOR_USER',NULL,NULL,0,'2026-12-25 18:11:24.991307',1,0,0,0,2,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 18:11:18.969017','2026-12-25 18:11:18.991357',NULL,'2026-12-25 18:11:19.000666','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"9e26554a-8c54-413e-b334-a70b76ab1453","scopes":["conversation:write","conversation:manage","agent:execute","conversation:read"],"email":"ada@example.com","key_id":"29415ef4-1f9b-41c0-8d0f-716dbe3a9fc8","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('5e2229b8ac2d4f84aa2433df0aa7823b','2193a08f2a66450390c0875dd09635cc',1,'eda2fcd20dd447fb867c8590adfc681a','dabebbc6e647497dbb250159a7bb097d',NULL,NULL,'support','Support','9e26554a-8c54-413e-b334-a70b76ab1453','9e26554a8c54413eb334a70b76ab1453',NULL,NULL,'dabebbc6e647497dbb250159a7bb097d','RUNNING',NULL,NULL,0,'2026-12-25 18:11:26.603475',1,0,0,2,3,9,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 18:11:20.587709','2026-12-25 18:11:20.603538','2026-12-25 18:11:20.752696',NULL,'{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"9e26554a-8c54-413e-b334-a70b76ab1453","scopes":["conversation:write","conversation:manage","agent:execute","conversation:read"],"email":"ada@example.com","key_id":"29415ef4-1f9b-41c0-8d0f-716dbe3a9fc8","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('19f19b3c833a4e7a936e46edfbfdefca','69d74a0bceab49cfa68a861727db2466',1,'a521aaa4fc3847ed864b72e0904b3864','7c4e9434f4684916adc2bc9a9ef505b5',NULL,NULL,'support','Support','9e26554a-8c54-413e-b334-a70b76ab1453','9e26554a8c54413eb334a70b76ab1453',NULL,NULL,'7c4e9434f4684916adc2bc9a9ef505b5','QUEUED',NULL,NULL,0,NULL,0,0,0,0,0,0,NULL,NULL,NULL,'2026-12-25 18:11:20.786980',NULL,NULL,NULL,'{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"9e26554a-8c54-413e-b334-a70b76ab1453","scopes":["conversation:write","conversation:manage","agent:execute","conversation:read"],"email":"ada@example.com","key_id":"29415ef4-1f9b-41c0-8d0f-716dbe3a9fc8","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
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
INSERT INTO "users" VALUES('00000000000040008000000000000001',NULL,NULL,'guest',0,NULL,NULL,NULL,NULL,'2026-12-25 18:11:16.692069');
INSERT INTO "users" VALUES('00000000000040008000000000000002',NULL,NULL,'system',0,NULL,NULL,NULL,NULL,'2026-12-25 18:11:16.692069');
INSERT INTO "users" VALUES('8011b0fb23be4ce0b497a7ec7bccf9f1','admin@example.com',NULL,'admin',0,NULL,NULL,NULL,NULL,'2026-12-25 18:11:18.061707');
INSERT INTO "users" VALUES('9e26554a8c54413eb334a70b76ab1453','ada@example.com',NULL,'user',0,NULL,NULL,NULL,NULL,'2026-12-25 18:11:18.076604');
INSERT INTO "users" VALUES('2867f54f56004912b0974d7f4ab320c9','olu@example.com','Olú','operator',0,'$argon2id$v=19$m=19456,t=3,p=1$pKwDo8iArXT8FS9LglnGcg$8skjjkGOaIuinnsa2YYlF1nUTKOb3mgD+swyd2pBkVQ',NULL,NULL,NULL,'2026-12-25 18:11:18.111223');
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
INSERT INTO "webhooks" VALUES('9abc7a089fed48eeaba9d39735573999','48d686d17aec4f60a96bbdd914c2726e','2026-12-25 18:11:18.957223',1,'2026-12-25 18:11:18.966088','2026-12-25 18:11:24.144410');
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
CREATE INDEX ix_runs_reply_id ON runs (reply_id);
CREATE INDEX ix_runs_session ON runs (owner_key, session_id, ended_at) WHERE session_id IS NOT NULL;
CREATE INDEX ix_runs_summaries ON runs (conversation_id) WHERE summary IS NOT NULL;
CREATE INDEX ix_webhooks_conversation_id ON webhooks (conversation_id);
CREATE INDEX ix_webhooks_due ON webhooks (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX ix_decisions_open ON decisions (conversation_id) WHERE answer IS NULL;
CREATE INDEX ix_messages_conversation_id_turn_sequence ON messages (conversation_id, turn, sequence);
CREATE UNIQUE INDEX ix_messages_idempotency_key ON messages (idempotency_key) WHERE idempotency_key IS NOT NULL;
COMMIT;
