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
INSERT INTO "api_keys" VALUES('a1da4f8a8b3a471b899426fc71837121','6ac8591ffb7d4abdb01316510093b021','key',NULL,'rk_…wKeE','755282396d07c39d109d037dc7d5e6db251358fee4b31a38308de9de09b3a0e3','["admin","agent:execute","conversation:manage","conversation:read","conversation:write"]','2026-12-25 15:47:34.266524',NULL);
INSERT INTO "api_keys" VALUES('f57e0d353c924ccf90b410663f2b4a2c','bf2b91b8a85840a19800173c25096d22','key',NULL,'rk_…3bG4','ebb394c10808e6a64e27a8138796a8b4334e54e1886648f63da69a257aff8334','["agent:execute","conversation:manage","conversation:read","conversation:write"]','2026-12-25 15:47:34.278014',NULL);
INSERT INTO "api_keys" VALUES('7fdb357b464143d4a666f33d1963a604','35a81ae0cc2142908208a7dc09f5c553','session',NULL,'rk_…VLQ4','fbc3cf2e142a62eb8ae7c09f0ca6d9ba7a715bcf030e6c638c99ccd0381c84ca','[]','2026-12-25 15:47:34.317530','2027-01-01 15:47:34.317467');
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
INSERT INTO "artifact_versions" VALUES('35d928958ee640fcb45f3f2654ab9141','0e4e650c5105410aad9aa378a80db5ca','f5da0e44711940b6b311d179ef3d0110',1,'9e05aeadffe64d1bb16f94f399c82b59','Report','2026-12-25 15:47:35.105802','{"title":"Report"}');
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
INSERT INTO "attachments" VALUES('2064f25668bc4e39bd26ee4dc616b604','2b8f7ae151de4146b593039509aa2afe','bf2b91b8-a858-40a1-9800-173c25096d22','notes.txt','text/plain',7,'2026-12-25 15:47:34.507017',X'4772C3BCC39F65');
CREATE TABLE audit_log (
	id CHAR(32) NOT NULL, 
	at DATETIME NOT NULL, 
	actor_id CHAR(32) NOT NULL, 
	action TEXT NOT NULL, 
	subject TEXT, 
	CONSTRAINT pk_audit_log PRIMARY KEY (id)
);
INSERT INTO "audit_log" VALUES('bb5d66cf16c84fb7b32e285f530418b2','2026-12-25 15:47:34.301837','6ac8591ffb7d4abdb01316510093b021','invitation.create','1437a2e2-e275-47eb-94fd-789cee12ba6b');
INSERT INTO "audit_log" VALUES('7307b791730143c2be3387bf273dd449','2026-12-25 15:47:34.316161','35a81ae0cc2142908208a7dc09f5c553','invitation.accept','1437a2e2-e275-47eb-94fd-789cee12ba6b');
INSERT INTO "audit_log" VALUES('a6b35fa22d9e4b5e8f125c7c3adf9ad3','2026-12-25 15:47:34.407872','35a81ae0cc2142908208a7dc09f5c553','user.change_password','35a81ae0-cc21-4290-8208-a7dc09f5c553');
INSERT INTO "audit_log" VALUES('a385b52bd8454e10b1b75335e3184345','2026-12-25 15:47:34.424016','6ac8591ffb7d4abdb01316510093b021','invitation.create','7f6e504c-a361-4d69-a654-0bc33eefb6d3');
INSERT INTO "audit_log" VALUES('10980df78a8e4152956b823cd45810c4','2026-12-25 15:47:34.438013','6ac8591ffb7d4abdb01316510093b021','model.save','stored');
INSERT INTO "audit_log" VALUES('d1aa0fa495b543aa9750615334fc4a3e','2026-12-25 15:47:34.459670','6ac8591ffb7d4abdb01316510093b021','agent.save','stored');
INSERT INTO "audit_log" VALUES('5890561b435546728b2bf253242f2744','2026-12-25 15:47:34.476762','6ac8591ffb7d4abdb01316510093b021','widget.save','stored');
INSERT INTO "audit_log" VALUES('6f1b8dc344244649acdb619bc803c50a','2026-12-25 15:47:34.493132','6ac8591ffb7d4abdb01316510093b021','widget.set_secret','stored');
INSERT INTO "audit_log" VALUES('e9b13e2615004bc8bc9d2e2b72d0175d','2026-12-25 15:47:35.378737','6ac8591ffb7d4abdb01316510093b021','conversation.take_over','c4db36e4-1053-4d3d-8b8c-cc206728ba4c');
INSERT INTO "audit_log" VALUES('c6a9b67917e45289aea1b8eb15b7a0a7','2026-12-25 15:47:35.381902','6ac8591ffb7d4abdb01316510093b021','conversation.read','c4db36e4-1053-4d3d-8b8c-cc206728ba4c');
INSERT INTO "audit_log" VALUES('09403be52f0d4fa385af2d82828c64d6','2026-12-25 15:47:35.405459','6ac8591ffb7d4abdb01316510093b021','conversation.write','c4db36e4-1053-4d3d-8b8c-cc206728ba4c');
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
INSERT INTO "branches" VALUES('c2aeb366f99342fd889080d9686c1596','2b8f7ae151de4146b593039509aa2afe',NULL,3,NULL,'2026-12-25 15:47:34.974136');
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
INSERT INTO "conversations" VALUES('2b8f7ae151de4146b593039509aa2afe','bf2b91b8a85840a19800173c25096d22','bf2b91b8-a858-40a1-9800-173c25096d22',NULL,NULL,NULL,'Order 7',0,NULL,NULL,NULL,NULL,5,9,'2026-12-25 15:47:34.526861','2026-12-25 15:47:35.064618');
INSERT INTO "conversations" VALUES('0e4e650c5105410aad9aa378a80db5ca','bf2b91b8a85840a19800173c25096d22','bf2b91b8-a858-40a1-9800-173c25096d22',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,2,2,'2026-12-25 15:47:35.083083','2026-12-25 15:47:35.102874');
INSERT INTO "conversations" VALUES('e0987740588942b292d91fd969908449','bf2b91b8a85840a19800173c25096d22','bf2b91b8-a858-40a1-9800-173c25096d22',NULL,NULL,'t',NULL,0,NULL,NULL,NULL,NULL,2,2,'2026-12-25 15:47:35.265855','2026-12-25 15:47:35.286617');
INSERT INTO "conversations" VALUES('c4db36e410534d3d8b8ccc206728ba4c','00000000000040008000000000000001','00000000-0000-4000-8000-000000000001|c4697741-aa67-4a22-90fc-c5e5abe80be9','site',NULL,NULL,NULL,0,'TAKEN_OVER','2026-12-25 15:47:35.374849','A broken teapot','6ac8591ffb7d4abdb01316510093b021',3,5,'2026-12-25 15:47:35.307635','2026-12-25 15:47:35.399769');
INSERT INTO "conversations" VALUES('7bbf849a22da48e5ac08af502ea0f712','00000000000040008000000000000001','00000000-0000-4000-8000-000000000001|3002fe53-0164-4c10-aaff-bc300817196e','site',NULL,NULL,NULL,0,'WAITING','2026-12-25 15:47:35.458589','A broken teapot',NULL,2,3,'2026-12-25 15:47:35.415126','2026-12-25 15:47:35.458589');
INSERT INTO "conversations" VALUES('9b1e53f8da3a4d4490a4882523e7500b','bf2b91b8a85840a19800173c25096d22','bf2b91b8-a858-40a1-9800-173c25096d22',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,2,2,'2026-12-25 15:47:35.479527','2026-12-25 15:47:35.506872');
INSERT INTO "conversations" VALUES('ff5efd5f42874272b585e3a00b1e1609','bf2b91b8a85840a19800173c25096d22','bf2b91b8-a858-40a1-9800-173c25096d22',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,2,1,'2026-12-25 15:47:37.700091','2026-12-25 15:47:37.700168');
INSERT INTO "conversations" VALUES('97d9561006bc4272bdcc328320107126','bf2b91b8a85840a19800173c25096d22','bf2b91b8-a858-40a1-9800-173c25096d22',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,2,1,'2026-12-25 15:47:38.002341','2026-12-25 15:47:38.002393');
CREATE TABLE daily_usage (
	day DATE NOT NULL, 
	agent_id TEXT NOT NULL, 
	widget_id TEXT NOT NULL, 
	runs BIGINT NOT NULL, 
	failed_runs BIGINT NOT NULL, 
	input_tokens BIGINT NOT NULL, 
	output_tokens BIGINT NOT NULL, 
	cost DOUBLE NOT NULL, 
	first_texts BIGINT NOT NULL, 
	first_text_seconds DOUBLE NOT NULL, 
	CONSTRAINT pk_daily_usage PRIMARY KEY (day, agent_id, widget_id)
);
INSERT INTO "daily_usage" VALUES('2026-12-25','support','',6,1,60,30,1.20000000000000016592e-04,4,0.394881);
INSERT INTO "daily_usage" VALUES('2026-12-25','support','site',2,0,20,10,4.0e-05,2,0.045165);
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
INSERT INTO "decisions" VALUES('57632a1bbcea46b68af55b9cdc95f89d','e7f0084ffe9f4728b09007ccfb7ad79b','9b1e53f8da3a4d4490a4882523e7500b','approval','csCG26Fxb','refund','{"order": "7"}','owner',NULL,NULL,NULL,NULL,'2026-12-25 15:47:35.511244',NULL);
CREATE TABLE definitions (
	kind TEXT NOT NULL, 
	id TEXT NOT NULL, 
	body JSON NOT NULL, 
	sealed_secret TEXT, 
	CONSTRAINT pk_definitions PRIMARY KEY (kind, id)
);
INSERT INTO "definitions" VALUES('model','stored','{"provider":"openai","name":"stored-model","base_url":"http://model.invalid/v1","enabled":true}','gAAAAABrLpAW06dcQ3mH7bh4Shj_Ocf4XboRFLFAQCNERukuNz_26r9FgXdP4Neq72lIP01EX2wwZ0y8qE2BQJeaind_QU9hm4k_JsqF16rh04NRTCNmTsk=');
INSERT INTO "definitions" VALUES('agent','stored','{"model":"stored","name":"Stored"}',NULL);
INSERT INTO "definitions" VALUES('widget','stored','{"key":"pk_0965073d40429c696559841b","agent":"stored","allowed_origins":["https://shop.example"],"title":"Help"}','gAAAAABrLpAWuSY8s_SKZ-zS9-NtAE7JH1ef9xRYtrQyw9gqAzj7JzFSjs-nDg4b8mJrSG4Xn7nQfbMdigWBOUFHUdn6NkmlF1_QHY13kYmdVmb7oiJhMguRg0Z0kdEnyArC5QaVbao0');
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
INSERT INTO "grants" VALUES('2b8f7ae151de4146b593039509aa2afe','6ac8591ffb7d4abdb01316510093b021',1);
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
INSERT INTO "invitations" VALUES('b00dc34955254b2f9f211678f2ea07fe','5a7394ab2922215e4c24fccc7871648d30e920b92f0029a9474d2531e15d72ea','admin@localhost','admin',NULL,1,'2026-12-25 15:47:32.656031','2999-01-01 00:00:00.000000');
INSERT INTO "invitations" VALUES('7f6e504ca3614d69a6540bc33eefb6d3','19f732594cf0cb5b1666422e34fff372574710ef0e4f821efdee711cb1d5d51c','new@example.com','operator','6ac8591ffb7d4abdb01316510093b021',0,'2026-12-25 15:47:34.422819','2999-01-01 00:00:00.000000');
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
INSERT INTO "messages" VALUES('6aa4bdab11ad402eaf478e5d6edeb966','2b8f7ae151de4146b593039509aa2afe',NULL,1,1,'USER','COMPLETE','Où est l''ordre 7?',NULL,'[{"id":"2064f256-68bc-4e39-bd26-ee4dc616b604","name":"notes.txt","media_type":"text/plain","size":7}]','bf2b91b8a85840a19800173c25096d22',NULL,NULL,NULL,NULL,NULL,NULL,'bf2b91b8-a858-40a1-9800-173c25096d22|a7937b64b8caa58f03721bb6bacf5c78cb235febe0e70b1b84cd99541461a08e','2026-12-25 15:47:34.526911');
INSERT INTO "messages" VALUES('6af9b8e8f66440519c63467095891ee4','2b8f7ae151de4146b593039509aa2afe',NULL,2,1,'AGENT','COMPLETE','Looking. 

It shipped 📦',NULL,NULL,'bf2b91b8a85840a19800173c25096d22','support','6aa4bdab11ad402eaf478e5d6edeb966','b9223217a8e545ae94ad7dc73db112e5',NULL,'UP','Quick',NULL,'2026-12-25 15:47:34.526911');
INSERT INTO "messages" VALUES('0e9c4bfca8834113b1b8d4129e65b4b0','2b8f7ae151de4146b593039509aa2afe',NULL,3,3,'USER','COMPLETE','And order 9?',NULL,NULL,'bf2b91b8a85840a19800173c25096d22',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 15:47:34.882023');
INSERT INTO "messages" VALUES('fe725613b24d4d62bd33e96c5ac3f32b','2b8f7ae151de4146b593039509aa2afe',NULL,4,3,'AGENT','ERROR','','The model server refused the request (HTTP 400).',NULL,'bf2b91b8a85840a19800173c25096d22','support','0e9c4bfca8834113b1b8d4129e65b4b0','bfcc9996014340c3a5834aa728afa4ca',NULL,NULL,NULL,NULL,'2026-12-25 15:47:34.882023');
INSERT INTO "messages" VALUES('0d9429f6bf0e48acafa138cdd57482b0','2b8f7ae151de4146b593039509aa2afe','c2aeb366f99342fd889080d9686c1596',5,3,'AGENT','COMPLETE','ok',NULL,NULL,'bf2b91b8a85840a19800173c25096d22','support','0e9c4bfca8834113b1b8d4129e65b4b0','a98e4e63f0ae478c81c57c8c008754d1',NULL,NULL,NULL,NULL,'2026-12-25 15:47:34.974136');
INSERT INTO "messages" VALUES('d162ac831f2f413a8b239ccbf4a76337','0e4e650c5105410aad9aa378a80db5ca',NULL,1,1,'USER','COMPLETE','Make a report',NULL,NULL,'bf2b91b8a85840a19800173c25096d22',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 15:47:35.083141');
INSERT INTO "messages" VALUES('d9849e84e0dc40658112d59123454bce','0e4e650c5105410aad9aa378a80db5ca',NULL,2,1,'AGENT','COMPLETE','ok',NULL,NULL,'bf2b91b8a85840a19800173c25096d22','support','d162ac831f2f413a8b239ccbf4a76337','9e05aeadffe64d1bb16f94f399c82b59',NULL,NULL,NULL,NULL,'2026-12-25 15:47:35.083141');
INSERT INTO "messages" VALUES('31d4350db2494870bab0e6c8e948a9fb','e0987740588942b292d91fd969908449',NULL,1,1,'USER','COMPLETE','Hi',NULL,NULL,'bf2b91b8a85840a19800173c25096d22',NULL,NULL,NULL,'m',NULL,NULL,NULL,'2026-12-25 15:47:35.265935');
INSERT INTO "messages" VALUES('cba0326e647f4271a3558343685392d9','e0987740588942b292d91fd969908449',NULL,2,1,'AGENT','COMPLETE','ok',NULL,NULL,'bf2b91b8a85840a19800173c25096d22','support','31d4350db2494870bab0e6c8e948a9fb','1281a5a525d944a8b60525f13e4fd589',NULL,NULL,NULL,NULL,'2026-12-25 15:47:35.265935');
INSERT INTO "messages" VALUES('4a7567c7b55d4ff3b01eb7653e4383fc','c4db36e410534d3d8b8ccc206728ba4c',NULL,1,1,'USER','COMPLETE','I need a person',NULL,NULL,'00000000000040008000000000000001',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 15:47:35.307688');
INSERT INTO "messages" VALUES('31becad0960e44ab8870a0906da2bdd4','c4db36e410534d3d8b8ccc206728ba4c',NULL,2,1,'AGENT','COMPLETE','ok',NULL,NULL,'00000000000040008000000000000001','support','4a7567c7b55d4ff3b01eb7653e4383fc','b2d3a5a51ee14191873776d90f75f0e5',NULL,NULL,NULL,NULL,'2026-12-25 15:47:35.307688');
INSERT INTO "messages" VALUES('fe8f062c326845b28f3a63f8fb8f1483','c4db36e410534d3d8b8ccc206728ba4c',NULL,3,3,'OPERATOR','COMPLETE','How can I help?',NULL,NULL,'6ac8591ffb7d4abdb01316510093b021',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 15:47:35.399769');
INSERT INTO "messages" VALUES('6cbf5211b6db43acaa7ab31fdc28cd31','7bbf849a22da48e5ac08af502ea0f712',NULL,1,1,'USER','COMPLETE','I need a person',NULL,NULL,'00000000000040008000000000000001',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 15:47:35.415212');
INSERT INTO "messages" VALUES('374bbe9e49a849139160d0b86eae0ff6','7bbf849a22da48e5ac08af502ea0f712',NULL,2,1,'AGENT','COMPLETE','ok',NULL,NULL,'00000000000040008000000000000001','support','6cbf5211b6db43acaa7ab31fdc28cd31','f728255216f140c28da0ac904f9dbd5b',NULL,NULL,NULL,NULL,'2026-12-25 15:47:35.415212');
INSERT INTO "messages" VALUES('41b34b3348ca4d4cbcfb4a21cd71d9a8','9b1e53f8da3a4d4490a4882523e7500b',NULL,1,1,'USER','COMPLETE','Refund order 7',NULL,NULL,'bf2b91b8a85840a19800173c25096d22',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 15:47:35.479575');
INSERT INTO "messages" VALUES('2f19bfffe233456388db1668ec37de89','9b1e53f8da3a4d4490a4882523e7500b',NULL,2,1,'AGENT','COMPLETE','',NULL,NULL,'bf2b91b8a85840a19800173c25096d22','support','41b34b3348ca4d4cbcfb4a21cd71d9a8','e7f0084ffe9f4728b09007ccfb7ad79b',NULL,NULL,NULL,NULL,'2026-12-25 15:47:35.479575');
INSERT INTO "messages" VALUES('4c134a4e6b4e4be99164649c3631a989','ff5efd5f42874272b585e3a00b1e1609',NULL,1,1,'USER','COMPLETE','Where is order 8?',NULL,NULL,'bf2b91b8a85840a19800173c25096d22',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 15:47:37.700168');
INSERT INTO "messages" VALUES('dcfd7af027644a8db80558f61b1ccb64','ff5efd5f42874272b585e3a00b1e1609',NULL,2,1,'AGENT','IN_PROGRESS','Looking. ',NULL,NULL,'bf2b91b8a85840a19800173c25096d22','support','4c134a4e6b4e4be99164649c3631a989','d520989de7bf49fbb810daa5e3228cf8',NULL,NULL,NULL,NULL,'2026-12-25 15:47:37.700168');
INSERT INTO "messages" VALUES('cef2d69f90f541b5bc44a3a42bbb07f4','97d9561006bc4272bdcc328320107126',NULL,1,1,'USER','COMPLETE','Is anybody there?',NULL,NULL,'bf2b91b8a85840a19800173c25096d22',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 15:47:38.002393');
INSERT INTO "messages" VALUES('cecbccf0477b461694b57be36318e849','97d9561006bc4272bdcc328320107126',NULL,2,1,'AGENT','IN_PROGRESS','',NULL,NULL,'bf2b91b8a85840a19800173c25096d22','support','cef2d69f90f541b5bc44a3a42bbb07f4','bfd8100745094425b0d2f4038a5344bc',NULL,NULL,NULL,NULL,'2026-12-25 15:47:38.002393');
CREATE TABLE run_marks (
	run_id CHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	mark JSON NOT NULL, 
	CONSTRAINT pk_run_marks PRIMARY KEY (run_id, number), 
	CONSTRAINT fk_run_marks_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "run_marks" VALUES('b9223217a8e545ae94ad7dc73db112e5',1,'{"offset":9,"event":{"call_id":"THAwoCzK4","name":"find_order","delegates":false,"arguments":null,"kind":"started"}}');
INSERT INTO "run_marks" VALUES('b9223217a8e545ae94ad7dc73db112e5',2,'{"offset":9,"event":{"call_id":"THAwoCzK4","summary":"Order 7 has shipped","guest_summary":"Succeeded","is_error":false,"sources":[],"kind":"finished"}}');
INSERT INTO "run_marks" VALUES('d520989de7bf49fbb810daa5e3228cf8',1,'{"offset":9,"event":{"call_id":"C3GCWOyVW","name":"find_order","delegates":false,"arguments":null,"kind":"started"}}');
INSERT INTO "run_marks" VALUES('d520989de7bf49fbb810daa5e3228cf8',2,'{"offset":9,"event":{"call_id":"C3GCWOyVW","summary":"Order 8 has shipped","guest_summary":"Succeeded","is_error":false,"sources":[],"kind":"finished"}}');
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
INSERT INTO "run_steps" VALUES('b9223217a8e545ae94ad7dc73db112e5',1,1,NULL,'model','{"at":"2026-12-25T15:47:34.798276Z","started_at":"2026-12-25T15:47:34.576908Z","model":"main-model","message":{"text":"Looking. ","calls":[{"id":"THAwoCzK4","name":"find_order","arguments":"{\"order\": \"7\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('b9223217a8e545ae94ad7dc73db112e5',2,1,NULL,'call_started','{"at":"2026-12-25T15:47:34.799031Z","call_id":"THAwoCzK4","name":"find_order","repeatable":true,"delegates":false,"public_arguments":null,"kind":"call_started"}','{"order":"7"}');
INSERT INTO "run_steps" VALUES('b9223217a8e545ae94ad7dc73db112e5',3,1,NULL,'call_finished','{"at":"2026-12-25T15:47:34.809320Z","name":"find_order","result":{"call_id":"THAwoCzK4","text":"Order 7 has shipped","is_error":false,"kind":"tool"},"summary":"Order 7 has shipped","guest_summary":"Succeeded","outcome":"succeeded","changes":[],"sources":[],"kind":"call_finished"}','"Order 7 has shipped"');
INSERT INTO "run_steps" VALUES('b9223217a8e545ae94ad7dc73db112e5',4,1,NULL,'model','{"at":"2026-12-25T15:47:34.816889Z","started_at":"2026-12-25T15:47:34.814370Z","model":"main-model","message":{"text":"It shipped 📦","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('bfcc9996014340c3a5834aa728afa4ca',1,1,NULL,'model','{"at":"2026-12-25T15:47:34.943574Z","started_at":"2026-12-25T15:47:34.940503Z","model":"main-model","message":null,"usage":{"input_tokens":0,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":0,"cost":0.0,"estimated":false},"error":"The model server refused the request (HTTP 400).","rejected":"invalid","withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}','"{\"error\": {\"message\": \"The script says to fail.\", \"type\": \"invalid_request_error\", \"code\": null}}"');
INSERT INTO "run_steps" VALUES('a98e4e63f0ae478c81c57c8c008754d1',1,1,NULL,'model','{"at":"2026-12-25T15:47:35.062304Z","started_at":"2026-12-25T15:47:35.059304Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('9e05aeadffe64d1bb16f94f399c82b59',1,1,NULL,'model','{"at":"2026-12-25T15:47:35.101967Z","started_at":"2026-12-25T15:47:35.099848Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('1281a5a525d944a8b60525f13e4fd589',1,1,NULL,'model','{"at":"2026-12-25T15:47:35.284791Z","started_at":"2026-12-25T15:47:35.282910Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('b2d3a5a51ee14191873776d90f75f0e5',1,1,NULL,'model','{"at":"2026-12-25T15:47:35.331819Z","started_at":"2026-12-25T15:47:35.324103Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('f728255216f140c28da0ac904f9dbd5b',1,1,NULL,'model','{"at":"2026-12-25T15:47:35.437517Z","started_at":"2026-12-25T15:47:35.430308Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('e7f0084ffe9f4728b09007ccfb7ad79b',1,1,NULL,'model','{"at":"2026-12-25T15:47:35.505860Z","started_at":"2026-12-25T15:47:35.504132Z","model":"main-model","message":{"text":"","calls":[{"id":"csCG26Fxb","name":"refund","arguments":"{\"order\": \"7\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('e7f0084ffe9f4728b09007ccfb7ad79b',2,1,NULL,'approval_requested','{"at":"2026-12-25T15:47:35.506085Z","call_id":"csCG26Fxb","name":"refund","kind":"approval_requested"}','{"order":"7"}');
INSERT INTO "run_steps" VALUES('d520989de7bf49fbb810daa5e3228cf8',1,1,NULL,'model','{"at":"2026-12-25T15:47:37.949094Z","started_at":"2026-12-25T15:47:37.725233Z","model":"main-model","message":{"text":"Looking. ","calls":[{"id":"C3GCWOyVW","name":"find_order","arguments":"{\"order\": \"8\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('d520989de7bf49fbb810daa5e3228cf8',2,1,NULL,'call_started','{"at":"2026-12-25T15:47:37.949371Z","call_id":"C3GCWOyVW","name":"find_order","repeatable":true,"delegates":false,"public_arguments":null,"kind":"call_started"}','{"order":"8"}');
INSERT INTO "run_steps" VALUES('d520989de7bf49fbb810daa5e3228cf8',3,1,NULL,'call_finished','{"at":"2026-12-25T15:47:37.958735Z","name":"find_order","result":{"call_id":"C3GCWOyVW","text":"Order 8 has shipped","is_error":false,"kind":"tool"},"summary":"Order 8 has shipped","guest_summary":"Succeeded","outcome":"succeeded","changes":[],"sources":[],"kind":"call_finished"}','"Order 8 has shipped"');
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
INSERT INTO "runs" VALUES('b9223217a8e545ae94ad7dc73db112e5','2b8f7ae151de4146b593039509aa2afe',1,'6aa4bdab11ad402eaf478e5d6edeb966','6af9b8e8f66440519c63467095891ee4',NULL,NULL,'support','Support','bf2b91b8-a858-40a1-9800-173c25096d22','bf2b91b8a85840a19800173c25096d22',NULL,NULL,'6af9b8e8f66440519c63467095891ee4','COMPLETED',NULL,NULL,0,'2026-12-25 15:47:40.561681',1,0,0,2,4,9,NULL,'{"input_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":10,"cost":0.00004,"estimated":false}',NULL,'2026-12-25 15:47:34.526911','2026-12-25 15:47:34.561897','2026-12-25 15:47:34.796889','2026-12-25 15:47:34.822074','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"bf2b91b8-a858-40a1-9800-173c25096d22","scopes":["agent:execute","conversation:write","conversation:read","conversation:manage"],"email":"ada@example.com","key_id":"f57e0d35-3c92-4ccf-90b4-10663f2b4a2c","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('bfcc9996014340c3a5834aa728afa4ca','2b8f7ae151de4146b593039509aa2afe',6,'0e9c4bfca8834113b1b8d4129e65b4b0','fe725613b24d4d62bd33e96c5ac3f32b',NULL,NULL,'support','Support','bf2b91b8-a858-40a1-9800-173c25096d22','bf2b91b8a85840a19800173c25096d22',NULL,NULL,'fe725613b24d4d62bd33e96c5ac3f32b','FAILED','The model server refused the request (HTTP 400).',NULL,0,'2026-12-25 15:47:40.897279',1,0,0,0,1,0,NULL,'{"input_tokens":0,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":0,"cost":0.0,"estimated":false}',NULL,'2026-12-25 15:47:34.882023','2026-12-25 15:47:34.897341',NULL,'2026-12-25 15:47:34.946095','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"bf2b91b8-a858-40a1-9800-173c25096d22","scopes":["agent:execute","conversation:write","conversation:read","conversation:manage"],"email":"ada@example.com","key_id":"f57e0d35-3c92-4ccf-90b4-10663f2b4a2c","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('a98e4e63f0ae478c81c57c8c008754d1','2b8f7ae151de4146b593039509aa2afe',8,'0e9c4bfca8834113b1b8d4129e65b4b0','0d9429f6bf0e48acafa138cdd57482b0','c2aeb366f99342fd889080d9686c1596',NULL,'support','Support','bf2b91b8-a858-40a1-9800-173c25096d22','bf2b91b8a85840a19800173c25096d22',NULL,NULL,'0d9429f6bf0e48acafa138cdd57482b0','COMPLETED',NULL,NULL,0,'2026-12-25 15:47:41.002695',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 15:47:34.974136','2026-12-25 15:47:35.002745','2026-12-25 15:47:35.061953','2026-12-25 15:47:35.065936','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"bf2b91b8-a858-40a1-9800-173c25096d22","scopes":["agent:execute","conversation:write","conversation:read","conversation:manage"],"email":"ada@example.com","key_id":"f57e0d35-3c92-4ccf-90b4-10663f2b4a2c","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('9e05aeadffe64d1bb16f94f399c82b59','0e4e650c5105410aad9aa378a80db5ca',1,'d162ac831f2f413a8b239ccbf4a76337','d9849e84e0dc40658112d59123454bce',NULL,NULL,'support','Support','bf2b91b8-a858-40a1-9800-173c25096d22','bf2b91b8a85840a19800173c25096d22',NULL,'s','d9849e84e0dc40658112d59123454bce','COMPLETED',NULL,NULL,0,'2026-12-25 15:47:41.095340',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}','35d928958ee640fcb45f3f2654ab9141','2026-12-25 15:47:35.083141','2026-12-25 15:47:35.095412','2026-12-25 15:47:35.101621','2026-12-25 15:47:35.104303','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"bf2b91b8-a858-40a1-9800-173c25096d22","scopes":["agent:execute","conversation:write","conversation:read","conversation:manage"],"email":"ada@example.com","key_id":"f57e0d35-3c92-4ccf-90b4-10663f2b4a2c","guest":null,"expires_at":null,"external_id":null},"data":{},"history":[{"text":"Make a report","images":[],"kind":"user"}],"max_history":null,"history_from":null,"plan_mode":false,"keeping":{"artifact_id":null,"notify":false},"resolution":null,"front_end":null,"needs_title":false}',NULL,'{"title":"Report"}',NULL);
INSERT INTO "runs" VALUES('1281a5a525d944a8b60525f13e4fd589','e0987740588942b292d91fd969908449',1,'31d4350db2494870bab0e6c8e948a9fb','cba0326e647f4271a3558343685392d9',NULL,NULL,'support','Support','bf2b91b8-a858-40a1-9800-173c25096d22','bf2b91b8a85840a19800173c25096d22',NULL,NULL,'cba0326e647f4271a3558343685392d9','COMPLETED',NULL,NULL,0,'2026-12-25 15:47:41.278371',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 15:47:35.265935','2026-12-25 15:47:35.278436','2026-12-25 15:47:35.284541','2026-12-25 15:47:35.288643','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"bf2b91b8-a858-40a1-9800-173c25096d22","scopes":["agent:execute","conversation:write","conversation:read","conversation:manage"],"email":"ada@example.com","key_id":"f57e0d35-3c92-4ccf-90b4-10663f2b4a2c","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":{"thread_id":"t","run_id":"r","tools":[],"context":[],"forwarded_props":null,"guidance":[]},"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('b2d3a5a51ee14191873776d90f75f0e5','c4db36e410534d3d8b8ccc206728ba4c',1,'4a7567c7b55d4ff3b01eb7653e4383fc','31becad0960e44ab8870a0906da2bdd4',NULL,NULL,'support','Support','00000000-0000-4000-8000-000000000001|c4697741-aa67-4a22-90fc-c5e5abe80be9','00000000000040008000000000000002','site',NULL,'31becad0960e44ab8870a0906da2bdd4','COMPLETED',NULL,NULL,0,'2026-12-25 15:47:41.320253',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 15:47:35.307688','2026-12-25 15:47:35.320290','2026-12-25 15:47:35.331490','2026-12-25 15:47:35.341241','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"00000000-0000-4000-8000-000000000001","scopes":["agent:execute"],"email":null,"key_id":null,"guest":{"visitor_id":"c4697741-aa67-4a22-90fc-c5e5abe80be9","widget_id":"site","agent_id":"support","known":null},"expires_at":"2026-12-25T16:02:35Z","external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('f728255216f140c28da0ac904f9dbd5b','7bbf849a22da48e5ac08af502ea0f712',1,'6cbf5211b6db43acaa7ab31fdc28cd31','374bbe9e49a849139160d0b86eae0ff6',NULL,NULL,'support','Support','00000000-0000-4000-8000-000000000001|3002fe53-0164-4c10-aaff-bc300817196e','00000000000040008000000000000002','site',NULL,'374bbe9e49a849139160d0b86eae0ff6','COMPLETED',NULL,NULL,0,'2026-12-25 15:47:41.425697',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 15:47:35.415212','2026-12-25 15:47:35.425733','2026-12-25 15:47:35.436575','2026-12-25 15:47:35.442990','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"00000000-0000-4000-8000-000000000001","scopes":["agent:execute"],"email":null,"key_id":null,"guest":{"visitor_id":"3002fe53-0164-4c10-aaff-bc300817196e","widget_id":"site","agent_id":"support","known":null},"expires_at":"2026-12-25T16:02:35Z","external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('e7f0084ffe9f4728b09007ccfb7ad79b','9b1e53f8da3a4d4490a4882523e7500b',1,'41b34b3348ca4d4cbcfb4a21cd71d9a8','2f19bfffe233456388db1668ec37de89',NULL,NULL,'support','Support','bf2b91b8-a858-40a1-9800-173c25096d22','bf2b91b8a85840a19800173c25096d22',NULL,NULL,'2f19bfffe233456388db1668ec37de89','WAITING_FOR_USER',NULL,NULL,0,'2026-12-25 15:47:41.498971',1,0,0,0,2,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 15:47:35.479575','2026-12-25 15:47:35.499013',NULL,'2026-12-25 15:47:35.508091','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"bf2b91b8-a858-40a1-9800-173c25096d22","scopes":["agent:execute","conversation:write","conversation:read","conversation:manage"],"email":"ada@example.com","key_id":"f57e0d35-3c92-4ccf-90b4-10663f2b4a2c","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('d520989de7bf49fbb810daa5e3228cf8','ff5efd5f42874272b585e3a00b1e1609',1,'4c134a4e6b4e4be99164649c3631a989','dcfd7af027644a8db80558f61b1ccb64',NULL,NULL,'support','Support','bf2b91b8-a858-40a1-9800-173c25096d22','bf2b91b8a85840a19800173c25096d22',NULL,NULL,'dcfd7af027644a8db80558f61b1ccb64','RUNNING',NULL,NULL,0,'2026-12-25 15:47:43.717603',1,0,0,2,3,9,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 15:47:37.700168','2026-12-25 15:47:37.717661','2026-12-25 15:47:37.948061',NULL,'{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"bf2b91b8-a858-40a1-9800-173c25096d22","scopes":["agent:execute","conversation:write","conversation:read","conversation:manage"],"email":"ada@example.com","key_id":"f57e0d35-3c92-4ccf-90b4-10663f2b4a2c","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('bfd8100745094425b0d2f4038a5344bc','97d9561006bc4272bdcc328320107126',1,'cef2d69f90f541b5bc44a3a42bbb07f4','cecbccf0477b461694b57be36318e849',NULL,NULL,'support','Support','bf2b91b8-a858-40a1-9800-173c25096d22','bf2b91b8a85840a19800173c25096d22',NULL,NULL,'cecbccf0477b461694b57be36318e849','QUEUED',NULL,NULL,0,NULL,0,0,0,0,0,0,NULL,NULL,NULL,'2026-12-25 15:47:38.002393',NULL,NULL,NULL,'{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"bf2b91b8-a858-40a1-9800-173c25096d22","scopes":["agent:execute","conversation:write","conversation:read","conversation:manage"],"email":"ada@example.com","key_id":"f57e0d35-3c92-4ccf-90b4-10663f2b4a2c","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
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
INSERT INTO "users" VALUES('00000000000040008000000000000001',NULL,NULL,'guest',0,NULL,NULL,NULL,NULL,'2026-12-25 15:47:32.584128');
INSERT INTO "users" VALUES('00000000000040008000000000000002',NULL,NULL,'system',0,NULL,NULL,NULL,NULL,'2026-12-25 15:47:32.584128');
INSERT INTO "users" VALUES('6ac8591ffb7d4abdb01316510093b021','admin@example.com',NULL,'admin',0,NULL,NULL,NULL,NULL,'2026-12-25 15:47:34.258264');
INSERT INTO "users" VALUES('bf2b91b8a85840a19800173c25096d22','ada@example.com',NULL,'user',0,NULL,NULL,NULL,NULL,'2026-12-25 15:47:34.274327');
INSERT INTO "users" VALUES('35a81ae0cc2142908208a7dc09f5c553','olu@example.com','Olú','operator',0,'$argon2id$v=19$m=19456,t=3,p=1$S4xy6lzWB8vBv+lbRhn+0A$pzLpiesrNWrv3mlew49nUbT994UxwbTccnUTIyJSowY',NULL,NULL,NULL,'2026-12-25 15:47:34.312278');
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
INSERT INTO "webhooks" VALUES('8178d2db965647799761a24dd058a9e8','7bbf849a22da48e5ac08af502ea0f712','2026-12-25 15:47:35.458644',1,'2026-12-25 15:47:35.473654','2026-12-25 15:47:40.714198');
CREATE INDEX ix_audit_log_actor_id_at_id ON audit_log (actor_id, at, id);
CREATE INDEX ix_audit_log_at_id ON audit_log (at, id);
CREATE INDEX ix_audit_log_subject_at_id ON audit_log (subject, at, id);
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
