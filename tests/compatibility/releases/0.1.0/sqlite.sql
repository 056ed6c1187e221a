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
INSERT INTO "api_keys" VALUES('7e7e8e73f91c4aa49e7a640c2b769376','92e93afbb7cf4e5a81103629026037d9','key',NULL,'rk_…wXPI','d750f9668715632a65233f760a81cfdf021e4ae95e1ecc06f8aed00684202c79','["admin","agent:execute","conversation:manage","conversation:read","conversation:write"]','2026-12-25 15:38:14.311635',NULL);
INSERT INTO "api_keys" VALUES('2123afb2f352402ab4cd7ba680481890','09dac98898e24eabb67aa2e977481ae6','key',NULL,'rk_…9kmQ','677f0d83edb578f36e54c5bbd9c99b13a69c20e160eeb3b3c148e75080779ed0','["agent:execute","conversation:manage","conversation:read","conversation:write"]','2026-12-25 15:38:14.377886',NULL);
INSERT INTO "api_keys" VALUES('4ec26794702e4144af57f6d98c5b6dc7','f4ba2fc2c741404eb98324ffb3657b27','session',NULL,'rk_…2nsI','a24b28b85eb107435876fd7e86a9e21b7bffebe092629684fa78d1451eb85ad0','[]','2026-12-25 15:38:14.628873','2027-01-01 15:38:14.628750');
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
INSERT INTO "artifact_versions" VALUES('28a4d2315b334c789926a767ddd9d71f','e465e4c5be5b44febe0d2e7c00acf7c1','21a64601139d4aa987c3432b92ccb66e',1,'e94a5d359c5646fa8d2b95e17a1f6945','Report','2026-12-25 15:38:18.221723','{"title":"Report"}');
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
INSERT INTO "attachments" VALUES('b391c72389fb4feb9a396c068994b085','6125cc76e0c041e8b372b5db49c2d38b','09dac988-98e2-4eab-b67a-a2e977481ae6','notes.txt','text/plain',7,'2026-12-25 15:38:15.497958',X'4772C3BCC39F65');
CREATE TABLE audit_log (
	id CHAR(32) NOT NULL, 
	at DATETIME NOT NULL, 
	actor_id CHAR(32) NOT NULL, 
	action TEXT NOT NULL, 
	subject TEXT, 
	CONSTRAINT pk_audit_log PRIMARY KEY (id)
);
INSERT INTO "audit_log" VALUES('727a2f60a5304d1fb35673e86234424e','2026-12-25 15:38:14.517136','92e93afbb7cf4e5a81103629026037d9','invitation.create','042c663e-54d7-476e-b00f-d00462d0bf20');
INSERT INTO "audit_log" VALUES('89b577dcc6624e5aa00d55bdd6747b11','2026-12-25 15:38:14.605320','f4ba2fc2c741404eb98324ffb3657b27','invitation.accept','042c663e-54d7-476e-b00f-d00462d0bf20');
INSERT INTO "audit_log" VALUES('70c1f438cb6b48918e1ff7a5ed99773e','2026-12-25 15:38:14.918222','f4ba2fc2c741404eb98324ffb3657b27','user.change_password','f4ba2fc2-c741-404e-b983-24ffb3657b27');
INSERT INTO "audit_log" VALUES('98b2cc2a2e3a42e68b4b41567cb25411','2026-12-25 15:38:14.971558','92e93afbb7cf4e5a81103629026037d9','invitation.create','67df6e20-e8f4-4b34-b739-5ff7e83a3ce9');
INSERT INTO "audit_log" VALUES('6a0fb4b57a734828b5b51d9666a2c9ad','2026-12-25 15:38:15.017532','92e93afbb7cf4e5a81103629026037d9','model.save','stored');
INSERT INTO "audit_log" VALUES('bab2ac5af75f48339dfe4f6fcd833546','2026-12-25 15:38:15.173331','92e93afbb7cf4e5a81103629026037d9','agent.save','stored');
INSERT INTO "audit_log" VALUES('bd8bf02cce8c48449b43e4b2b4c9c41b','2026-12-25 15:38:15.404205','92e93afbb7cf4e5a81103629026037d9','widget.save','stored');
INSERT INTO "audit_log" VALUES('8f35e35223b34e19a7ae3abb8d3f9443','2026-12-25 15:38:15.462122','92e93afbb7cf4e5a81103629026037d9','widget.set_secret','stored');
INSERT INTO "audit_log" VALUES('d5bfaadbab214c8eb89ce2ff88bb1a15','2026-12-25 15:38:19.429741','92e93afbb7cf4e5a81103629026037d9','conversation.take_over','511d3a41-b28b-4af6-b002-4f715647a38c');
INSERT INTO "audit_log" VALUES('fe72284ecca65b2899def33ecacdaad9','2026-12-25 15:38:19.438007','92e93afbb7cf4e5a81103629026037d9','conversation.read','511d3a41-b28b-4af6-b002-4f715647a38c');
INSERT INTO "audit_log" VALUES('8b42bd922d2c494499f20cc8e4b7195e','2026-12-25 15:38:19.674019','92e93afbb7cf4e5a81103629026037d9','conversation.write','511d3a41-b28b-4af6-b002-4f715647a38c');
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
INSERT INTO "branches" VALUES('bf0b94ee98254e6cb943834843981893','6125cc76e0c041e8b372b5db49c2d38b',NULL,3,NULL,'2026-12-25 15:38:17.762479');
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
INSERT INTO "conversations" VALUES('6125cc76e0c041e8b372b5db49c2d38b','09dac98898e24eabb67aa2e977481ae6','09dac988-98e2-4eab-b67a-a2e977481ae6',NULL,NULL,NULL,'Order 7',0,NULL,NULL,NULL,NULL,5,9,'2026-12-25 15:38:15.565880','2026-12-25 15:38:18.064289');
INSERT INTO "conversations" VALUES('e465e4c5be5b44febe0d2e7c00acf7c1','09dac98898e24eabb67aa2e977481ae6','09dac988-98e2-4eab-b67a-a2e977481ae6',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,2,2,'2026-12-25 15:38:18.131472','2026-12-25 15:38:18.205179');
INSERT INTO "conversations" VALUES('d8a7c12e10e243b7a7f1dd48b5f1c94a','09dac98898e24eabb67aa2e977481ae6','09dac988-98e2-4eab-b67a-a2e977481ae6',NULL,NULL,'t',NULL,0,NULL,NULL,NULL,NULL,2,2,'2026-12-25 15:38:18.926357','2026-12-25 15:38:18.999981');
INSERT INTO "conversations" VALUES('511d3a41b28b4af6b0024f715647a38c','00000000000040008000000000000001','00000000-0000-4000-8000-000000000001|5c5c411e-47b6-4582-a445-4721115f71c5','site',NULL,NULL,NULL,0,'TAKEN_OVER','2026-12-25 15:38:19.363127','A broken teapot','92e93afbb7cf4e5a81103629026037d9',3,5,'2026-12-25 15:38:19.075312','2026-12-25 15:38:19.645956');
INSERT INTO "conversations" VALUES('a2164ab2d8104c0c94511fbba7c15d73','00000000000040008000000000000001','00000000-0000-4000-8000-000000000001|d333f242-4204-4818-b3a9-461c47da5fea','site',NULL,NULL,NULL,0,'WAITING','2026-12-25 15:38:20.197794','A broken teapot',NULL,2,3,'2026-12-25 15:38:19.731888','2026-12-25 15:38:20.197794');
INSERT INTO "conversations" VALUES('89468e0ecdd44cf681380f198610d7f4','09dac98898e24eabb67aa2e977481ae6','09dac988-98e2-4eab-b67a-a2e977481ae6',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,2,2,'2026-12-25 15:38:20.400103','2026-12-25 15:38:20.623844');
INSERT INTO "conversations" VALUES('49ecb957d6724c4e9eb0aedc53ed4032','09dac98898e24eabb67aa2e977481ae6','09dac988-98e2-4eab-b67a-a2e977481ae6',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,2,1,'2026-12-25 15:38:26.909052','2026-12-25 15:38:26.909125');
INSERT INTO "conversations" VALUES('b925a8b51a454e189529c3a0fc4a191f','09dac98898e24eabb67aa2e977481ae6','09dac988-98e2-4eab-b67a-a2e977481ae6',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,2,1,'2026-12-25 15:38:27.634027','2026-12-25 15:38:27.634119');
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
INSERT INTO "daily_usage" VALUES('2026-12-25','support','',6,1,60,30,0.00012,4,1.76980700000000013005e+00);
INSERT INTO "daily_usage" VALUES('2026-12-25','support','site',2,0,20,10,4.0e-05,2,0.268026);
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
INSERT INTO "decisions" VALUES('06be35a314294756983ad6db1a9a9b9f','767498a69d404934939ad00621bf4a8c','89468e0ecdd44cf681380f198610d7f4','approval','NqMEx0dMF','refund','{"order": "7"}','owner',NULL,NULL,NULL,NULL,'2026-12-25 15:38:20.637757',NULL);
CREATE TABLE definitions (
	kind TEXT NOT NULL, 
	id TEXT NOT NULL, 
	body JSON NOT NULL, 
	sealed_secret TEXT, 
	CONSTRAINT pk_definitions PRIMARY KEY (kind, id)
);
INSERT INTO "definitions" VALUES('model','stored','{"provider":"openai","name":"stored-model","base_url":"http://model.invalid/v1","enabled":true}','gAAAAABrLo3mlfm4t5BHCT0CRiEVnS9UF9wvUhMgtVIiIy4yZLhM56oFlfWwQNoMiIEDDLZT2aGqTWoSiY3ZdcQzMv8qvHrnewHMmnuAuL1Y4tzYhJKf-uo=');
INSERT INTO "definitions" VALUES('agent','stored','{"model":"stored","name":"Stored"}',NULL);
INSERT INTO "definitions" VALUES('widget','stored','{"key":"pk_d0fe80e6c8dfb334a618cff6","agent":"stored","allowed_origins":["https://shop.example"],"title":"Help"}','gAAAAABrLo3nOw0Er6fas1ktstYYwPFTAh9gLpt31tLVvg-0jn9OydgIOugbEiqe4z2EM5XpQ2C1WCm3qQCrDiFgiLmgWci0blip440YKZIveK-J8bK-S-KYU5rJE819eL2bE61nnkT0');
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
INSERT INTO "grants" VALUES('6125cc76e0c041e8b372b5db49c2d38b','92e93afbb7cf4e5a81103629026037d9',1);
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
INSERT INTO "invitations" VALUES('81f583a5540640e793f9cecac33a3551','6cc37a26f3e29daf5aaf816bda7d36c292b9f6545f7dc3ce28cb012725059027','admin@localhost','admin',NULL,1,'2026-12-25 15:38:07.352774','2999-01-01 00:00:00.000000');
INSERT INTO "invitations" VALUES('67df6e20e8f44b34b7395ff7e83a3ce9','a512fee03ff23c91b87cbdb8c8613881ff6ac2787a556baa2f026cb957faf93f','new@example.com','operator','92e93afbb7cf4e5a81103629026037d9',0,'2026-12-25 15:38:14.965380','2999-01-01 00:00:00.000000');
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
INSERT INTO "messages" VALUES('392246b8c1654e4cab82dfb9f378e22c','6125cc76e0c041e8b372b5db49c2d38b',NULL,1,1,'USER','COMPLETE','Où est l''ordre 7?',NULL,'[{"id":"b391c723-89fb-4feb-9a39-6c068994b085","name":"notes.txt","media_type":"text/plain","size":7}]','09dac98898e24eabb67aa2e977481ae6',NULL,NULL,NULL,NULL,NULL,NULL,'09dac988-98e2-4eab-b67a-a2e977481ae6|a7937b64b8caa58f03721bb6bacf5c78cb235febe0e70b1b84cd99541461a08e','2026-12-25 15:38:15.566225');
INSERT INTO "messages" VALUES('2c901da8142a44c69f80827c714d628c','6125cc76e0c041e8b372b5db49c2d38b',NULL,2,1,'AGENT','COMPLETE','Looking. 

It shipped 📦',NULL,NULL,'09dac98898e24eabb67aa2e977481ae6','support','392246b8c1654e4cab82dfb9f378e22c','bded1a2e3b354db28323a3a32603fa61',NULL,'UP','Quick',NULL,'2026-12-25 15:38:15.566225');
INSERT INTO "messages" VALUES('b446eff1c3104008a9845f9d838765b7','6125cc76e0c041e8b372b5db49c2d38b',NULL,3,3,'USER','COMPLETE','And order 9?',NULL,NULL,'09dac98898e24eabb67aa2e977481ae6',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 15:38:17.305595');
INSERT INTO "messages" VALUES('8ae3bf6fe32843018912c0c79f3e7403','6125cc76e0c041e8b372b5db49c2d38b',NULL,4,3,'AGENT','ERROR','','The model server refused the request (HTTP 400).',NULL,'09dac98898e24eabb67aa2e977481ae6','support','b446eff1c3104008a9845f9d838765b7','fb0884eeabd24189981079d6750c428f',NULL,NULL,NULL,NULL,'2026-12-25 15:38:17.305595');
INSERT INTO "messages" VALUES('cf6aeb614e524e1bb2340c4f1cedf7b2','6125cc76e0c041e8b372b5db49c2d38b','bf0b94ee98254e6cb943834843981893',5,3,'AGENT','COMPLETE','ok',NULL,NULL,'09dac98898e24eabb67aa2e977481ae6','support','b446eff1c3104008a9845f9d838765b7','f02b15d09e8742ebb83f442ffe20dcbe',NULL,NULL,NULL,NULL,'2026-12-25 15:38:17.762479');
INSERT INTO "messages" VALUES('860cbb63e54e4202b8ba47151f2a983f','e465e4c5be5b44febe0d2e7c00acf7c1',NULL,1,1,'USER','COMPLETE','Make a report',NULL,NULL,'09dac98898e24eabb67aa2e977481ae6',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 15:38:18.131526');
INSERT INTO "messages" VALUES('709e25c2cab94e39a0cb0593a99adb2b','e465e4c5be5b44febe0d2e7c00acf7c1',NULL,2,1,'AGENT','COMPLETE','ok',NULL,NULL,'09dac98898e24eabb67aa2e977481ae6','support','860cbb63e54e4202b8ba47151f2a983f','e94a5d359c5646fa8d2b95e17a1f6945',NULL,NULL,NULL,NULL,'2026-12-25 15:38:18.131526');
INSERT INTO "messages" VALUES('d00c246cc23b4743bf3b55cc76af9cdd','d8a7c12e10e243b7a7f1dd48b5f1c94a',NULL,1,1,'USER','COMPLETE','Hi',NULL,NULL,'09dac98898e24eabb67aa2e977481ae6',NULL,NULL,NULL,'m',NULL,NULL,NULL,'2026-12-25 15:38:18.926406');
INSERT INTO "messages" VALUES('77ea559649f84903b5515fa5d6140097','d8a7c12e10e243b7a7f1dd48b5f1c94a',NULL,2,1,'AGENT','COMPLETE','ok',NULL,NULL,'09dac98898e24eabb67aa2e977481ae6','support','d00c246cc23b4743bf3b55cc76af9cdd','9f12302c5fea46b692a6d130e7a89a80',NULL,NULL,NULL,NULL,'2026-12-25 15:38:18.926406');
INSERT INTO "messages" VALUES('e90fbb4b83384a38b2d93867d46966a7','511d3a41b28b4af6b0024f715647a38c',NULL,1,1,'USER','COMPLETE','I need a person',NULL,NULL,'00000000000040008000000000000001',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 15:38:19.075379');
INSERT INTO "messages" VALUES('bf1c0238b30d407da590e7910f491c75','511d3a41b28b4af6b0024f715647a38c',NULL,2,1,'AGENT','COMPLETE','ok',NULL,NULL,'00000000000040008000000000000001','support','e90fbb4b83384a38b2d93867d46966a7','3ada2f852f1b439286806376e9f677fb',NULL,NULL,NULL,NULL,'2026-12-25 15:38:19.075379');
INSERT INTO "messages" VALUES('f50222c4314248d78022e665729fc8e2','511d3a41b28b4af6b0024f715647a38c',NULL,3,3,'OPERATOR','COMPLETE','How can I help?',NULL,NULL,'92e93afbb7cf4e5a81103629026037d9',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 15:38:19.645956');
INSERT INTO "messages" VALUES('fcb045d4d51c4e9ea1247bdcaef7b33d','a2164ab2d8104c0c94511fbba7c15d73',NULL,1,1,'USER','COMPLETE','I need a person',NULL,NULL,'00000000000040008000000000000001',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 15:38:19.731960');
INSERT INTO "messages" VALUES('a921642bbe5b4288ba6c4633534a3b1e','a2164ab2d8104c0c94511fbba7c15d73',NULL,2,1,'AGENT','COMPLETE','ok',NULL,NULL,'00000000000040008000000000000001','support','fcb045d4d51c4e9ea1247bdcaef7b33d','1b692e6cfe794a18a3983a1e467d3c89',NULL,NULL,NULL,NULL,'2026-12-25 15:38:19.731960');
INSERT INTO "messages" VALUES('c5225510e26c4be398c38e9ca39487d2','89468e0ecdd44cf681380f198610d7f4',NULL,1,1,'USER','COMPLETE','Refund order 7',NULL,NULL,'09dac98898e24eabb67aa2e977481ae6',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 15:38:20.400183');
INSERT INTO "messages" VALUES('1171417423d24f3ba00c4b305676df1e','89468e0ecdd44cf681380f198610d7f4',NULL,2,1,'AGENT','COMPLETE','',NULL,NULL,'09dac98898e24eabb67aa2e977481ae6','support','c5225510e26c4be398c38e9ca39487d2','767498a69d404934939ad00621bf4a8c',NULL,NULL,NULL,NULL,'2026-12-25 15:38:20.400183');
INSERT INTO "messages" VALUES('f3ddccb801c14174b7119c376b40c773','49ecb957d6724c4e9eb0aedc53ed4032',NULL,1,1,'USER','COMPLETE','Where is order 8?',NULL,NULL,'09dac98898e24eabb67aa2e977481ae6',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 15:38:26.909125');
INSERT INTO "messages" VALUES('33118829961445a796e80646dd05efd5','49ecb957d6724c4e9eb0aedc53ed4032',NULL,2,1,'AGENT','IN_PROGRESS','Looking. ',NULL,NULL,'09dac98898e24eabb67aa2e977481ae6','support','f3ddccb801c14174b7119c376b40c773','735c2312d49c4defa8abea0c244140b5',NULL,NULL,NULL,NULL,'2026-12-25 15:38:26.909125');
INSERT INTO "messages" VALUES('0f5c9d73391445b888626345643ea9ed','b925a8b51a454e189529c3a0fc4a191f',NULL,1,1,'USER','COMPLETE','Is anybody there?',NULL,NULL,'09dac98898e24eabb67aa2e977481ae6',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 15:38:27.634119');
INSERT INTO "messages" VALUES('cbdfac2ecd40422cbf76d0ff657cf90d','b925a8b51a454e189529c3a0fc4a191f',NULL,2,1,'AGENT','IN_PROGRESS','',NULL,NULL,'09dac98898e24eabb67aa2e977481ae6','support','0f5c9d73391445b888626345643ea9ed','78c64537ceac4c638e5d377b0c3ecf74',NULL,NULL,NULL,NULL,'2026-12-25 15:38:27.634119');
CREATE TABLE run_marks (
	run_id CHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	mark JSON NOT NULL, 
	CONSTRAINT pk_run_marks PRIMARY KEY (run_id, number), 
	CONSTRAINT fk_run_marks_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "run_marks" VALUES('bded1a2e3b354db28323a3a32603fa61',1,'{"offset":9,"event":{"call_id":"jweBl5Iwg","name":"find_order","delegates":false,"arguments":null,"kind":"started"}}');
INSERT INTO "run_marks" VALUES('bded1a2e3b354db28323a3a32603fa61',2,'{"offset":9,"event":{"call_id":"jweBl5Iwg","summary":"Order 7 has shipped","guest_summary":"Succeeded","is_error":false,"sources":[],"kind":"finished"}}');
INSERT INTO "run_marks" VALUES('735c2312d49c4defa8abea0c244140b5',1,'{"offset":9,"event":{"call_id":"lb37k36VF","name":"find_order","delegates":false,"arguments":null,"kind":"started"}}');
INSERT INTO "run_marks" VALUES('735c2312d49c4defa8abea0c244140b5',2,'{"offset":9,"event":{"call_id":"lb37k36VF","summary":"Order 8 has shipped","guest_summary":"Succeeded","is_error":false,"sources":[],"kind":"finished"}}');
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
INSERT INTO "run_steps" VALUES('bded1a2e3b354db28323a3a32603fa61',1,1,NULL,'model','{"at":"2026-12-25T15:38:16.922125Z","started_at":"2026-12-25T15:38:15.986563Z","model":"main-model","message":{"text":"Looking. ","calls":[{"id":"jweBl5Iwg","name":"find_order","arguments":"{\"order\": \"7\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('bded1a2e3b354db28323a3a32603fa61',2,1,NULL,'call_started','{"at":"2026-12-25T15:38:16.922396Z","call_id":"jweBl5Iwg","name":"find_order","repeatable":true,"delegates":false,"public_arguments":null,"kind":"call_started"}','{"order":"7"}');
INSERT INTO "run_steps" VALUES('bded1a2e3b354db28323a3a32603fa61',3,1,NULL,'call_finished','{"at":"2026-12-25T15:38:17.007199Z","name":"find_order","result":{"call_id":"jweBl5Iwg","text":"Order 7 has shipped","is_error":false,"kind":"tool"},"summary":"Order 7 has shipped","guest_summary":"Succeeded","outcome":"succeeded","changes":[],"sources":[],"kind":"call_finished"}','"Order 7 has shipped"');
INSERT INTO "run_steps" VALUES('bded1a2e3b354db28323a3a32603fa61',4,1,NULL,'model','{"at":"2026-12-25T15:38:17.024331Z","started_at":"2026-12-25T15:38:17.021154Z","model":"main-model","message":{"text":"It shipped 📦","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('fb0884eeabd24189981079d6750c428f',1,1,NULL,'model','{"at":"2026-12-25T15:38:17.630239Z","started_at":"2026-12-25T15:38:17.619577Z","model":"main-model","message":null,"usage":{"input_tokens":0,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":0,"cost":0.0,"estimated":false},"error":"The model server refused the request (HTTP 400).","rejected":"invalid","withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}','"{\"error\": {\"message\": \"The script says to fail.\", \"type\": \"invalid_request_error\", \"code\": null}}"');
INSERT INTO "run_steps" VALUES('f02b15d09e8742ebb83f442ffe20dcbe',1,1,NULL,'model','{"at":"2026-12-25T15:38:18.057842Z","started_at":"2026-12-25T15:38:18.047747Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('e94a5d359c5646fa8d2b95e17a1f6945',1,1,NULL,'model','{"at":"2026-12-25T15:38:18.189767Z","started_at":"2026-12-25T15:38:18.183418Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('9f12302c5fea46b692a6d130e7a89a80',1,1,NULL,'model','{"at":"2026-12-25T15:38:18.992756Z","started_at":"2026-12-25T15:38:18.984174Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('3ada2f852f1b439286806376e9f677fb',1,1,NULL,'model','{"at":"2026-12-25T15:38:19.203859Z","started_at":"2026-12-25T15:38:19.169086Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('1b692e6cfe794a18a3983a1e467d3c89',1,1,NULL,'model','{"at":"2026-12-25T15:38:19.872093Z","started_at":"2026-12-25T15:38:19.830808Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('767498a69d404934939ad00621bf4a8c',1,1,NULL,'model','{"at":"2026-12-25T15:38:20.594314Z","started_at":"2026-12-25T15:38:20.585310Z","model":"main-model","message":{"text":"","calls":[{"id":"NqMEx0dMF","name":"refund","arguments":"{\"order\": \"7\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('767498a69d404934939ad00621bf4a8c',2,1,NULL,'approval_requested','{"at":"2026-12-25T15:38:20.594504Z","call_id":"NqMEx0dMF","name":"refund","kind":"approval_requested"}','{"order":"7"}');
INSERT INTO "run_steps" VALUES('735c2312d49c4defa8abea0c244140b5',1,1,NULL,'model','{"at":"2026-12-25T15:38:27.502783Z","started_at":"2026-12-25T15:38:26.968428Z","model":"main-model","message":{"text":"Looking. ","calls":[{"id":"lb37k36VF","name":"find_order","arguments":"{\"order\": \"8\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('735c2312d49c4defa8abea0c244140b5',2,1,NULL,'call_started','{"at":"2026-12-25T15:38:27.503100Z","call_id":"lb37k36VF","name":"find_order","repeatable":true,"delegates":false,"public_arguments":null,"kind":"call_started"}','{"order":"8"}');
INSERT INTO "run_steps" VALUES('735c2312d49c4defa8abea0c244140b5',3,1,NULL,'call_finished','{"at":"2026-12-25T15:38:27.528796Z","name":"find_order","result":{"call_id":"lb37k36VF","text":"Order 8 has shipped","is_error":false,"kind":"tool"},"summary":"Order 8 has shipped","guest_summary":"Succeeded","outcome":"succeeded","changes":[],"sources":[],"kind":"call_finished"}','"Order 8 has shipped"');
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
INSERT INTO "runs" VALUES('bded1a2e3b354db28323a3a32603fa61','6125cc76e0c041e8b372b5db49c2d38b',1,'392246b8c1654e4cab82dfb9f378e22c','2c901da8142a44c69f80827c714d628c',NULL,NULL,'support','Support','09dac988-98e2-4eab-b67a-a2e977481ae6','09dac98898e24eabb67aa2e977481ae6',NULL,NULL,'2c901da8142a44c69f80827c714d628c','COMPLETED',NULL,NULL,0,'2026-12-25 15:38:21.893704',1,0,0,2,4,9,NULL,'{"input_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":10,"cost":0.00004,"estimated":false}',NULL,'2026-12-25 15:38:15.566225','2026-12-25 15:38:15.893788','2026-12-25 15:38:16.921383','2026-12-25 15:38:17.034969','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"09dac988-98e2-4eab-b67a-a2e977481ae6","scopes":["conversation:read","conversation:manage","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"2123afb2-f352-402a-b4cd-7ba680481890","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('fb0884eeabd24189981079d6750c428f','6125cc76e0c041e8b372b5db49c2d38b',6,'b446eff1c3104008a9845f9d838765b7','8ae3bf6fe32843018912c0c79f3e7403',NULL,NULL,'support','Support','09dac988-98e2-4eab-b67a-a2e977481ae6','09dac98898e24eabb67aa2e977481ae6',NULL,NULL,'8ae3bf6fe32843018912c0c79f3e7403','FAILED','The model server refused the request (HTTP 400).',NULL,0,'2026-12-25 15:38:23.390917',1,0,0,0,1,0,NULL,'{"input_tokens":0,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":0,"cost":0.0,"estimated":false}',NULL,'2026-12-25 15:38:17.305595','2026-12-25 15:38:17.390972',NULL,'2026-12-25 15:38:17.644620','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"09dac988-98e2-4eab-b67a-a2e977481ae6","scopes":["conversation:read","conversation:manage","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"2123afb2-f352-402a-b4cd-7ba680481890","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('f02b15d09e8742ebb83f442ffe20dcbe','6125cc76e0c041e8b372b5db49c2d38b',8,'b446eff1c3104008a9845f9d838765b7','cf6aeb614e524e1bb2340c4f1cedf7b2','bf0b94ee98254e6cb943834843981893',NULL,'support','Support','09dac988-98e2-4eab-b67a-a2e977481ae6','09dac98898e24eabb67aa2e977481ae6',NULL,NULL,'cf6aeb614e524e1bb2340c4f1cedf7b2','COMPLETED',NULL,NULL,0,'2026-12-25 15:38:23.877656',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 15:38:17.762479','2026-12-25 15:38:17.877699','2026-12-25 15:38:18.057450','2026-12-25 15:38:18.067036','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"09dac988-98e2-4eab-b67a-a2e977481ae6","scopes":["conversation:read","conversation:manage","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"2123afb2-f352-402a-b4cd-7ba680481890","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('e94a5d359c5646fa8d2b95e17a1f6945','e465e4c5be5b44febe0d2e7c00acf7c1',1,'860cbb63e54e4202b8ba47151f2a983f','709e25c2cab94e39a0cb0593a99adb2b',NULL,NULL,'support','Support','09dac988-98e2-4eab-b67a-a2e977481ae6','09dac98898e24eabb67aa2e977481ae6',NULL,'s','709e25c2cab94e39a0cb0593a99adb2b','COMPLETED',NULL,NULL,0,'2026-12-25 15:38:24.160545',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}','28a4d2315b334c789926a767ddd9d71f','2026-12-25 15:38:18.131526','2026-12-25 15:38:18.160591','2026-12-25 15:38:18.185339','2026-12-25 15:38:18.212992','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"09dac988-98e2-4eab-b67a-a2e977481ae6","scopes":["conversation:read","conversation:manage","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"2123afb2-f352-402a-b4cd-7ba680481890","guest":null,"expires_at":null,"external_id":null},"data":{},"history":[{"text":"Make a report","images":[],"kind":"user"}],"max_history":null,"history_from":null,"plan_mode":false,"keeping":{"artifact_id":null,"notify":false},"resolution":null,"front_end":null,"needs_title":false}',NULL,'{"title":"Report"}',NULL);
INSERT INTO "runs" VALUES('9f12302c5fea46b692a6d130e7a89a80','d8a7c12e10e243b7a7f1dd48b5f1c94a',1,'d00c246cc23b4743bf3b55cc76af9cdd','77ea559649f84903b5515fa5d6140097',NULL,NULL,'support','Support','09dac988-98e2-4eab-b67a-a2e977481ae6','09dac98898e24eabb67aa2e977481ae6',NULL,NULL,'77ea559649f84903b5515fa5d6140097','COMPLETED',NULL,NULL,0,'2026-12-25 15:38:24.958846',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 15:38:18.926406','2026-12-25 15:38:18.958885','2026-12-25 15:38:18.992271','2026-12-25 15:38:19.003846','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"09dac988-98e2-4eab-b67a-a2e977481ae6","scopes":["conversation:read","conversation:manage","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"2123afb2-f352-402a-b4cd-7ba680481890","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":{"thread_id":"t","run_id":"r","tools":[],"context":[],"forwarded_props":null,"guidance":[]},"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('3ada2f852f1b439286806376e9f677fb','511d3a41b28b4af6b0024f715647a38c',1,'e90fbb4b83384a38b2d93867d46966a7','bf1c0238b30d407da590e7910f491c75',NULL,NULL,'support','Support','00000000-0000-4000-8000-000000000001|5c5c411e-47b6-4582-a445-4721115f71c5','00000000000040008000000000000002','site',NULL,'bf1c0238b30d407da590e7910f491c75','COMPLETED',NULL,NULL,0,'2026-12-25 15:38:25.138663',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 15:38:19.075379','2026-12-25 15:38:19.138702','2026-12-25 15:38:19.203546','2026-12-25 15:38:19.221923','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"00000000-0000-4000-8000-000000000001","scopes":["agent:execute"],"email":null,"key_id":null,"guest":{"visitor_id":"5c5c411e-47b6-4582-a445-4721115f71c5","widget_id":"site","agent_id":"support","known":null},"expires_at":"2026-12-25T15:53:19Z","external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('1b692e6cfe794a18a3983a1e467d3c89','a2164ab2d8104c0c94511fbba7c15d73',1,'fcb045d4d51c4e9ea1247bdcaef7b33d','a921642bbe5b4288ba6c4633534a3b1e',NULL,NULL,'support','Support','00000000-0000-4000-8000-000000000001|d333f242-4204-4818-b3a9-461c47da5fea','00000000000040008000000000000002','site',NULL,'a921642bbe5b4288ba6c4633534a3b1e','COMPLETED',NULL,NULL,0,'2026-12-25 15:38:25.805514',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 15:38:19.731960','2026-12-25 15:38:19.805569','2026-12-25 15:38:19.871819','2026-12-25 15:38:19.952615','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"00000000-0000-4000-8000-000000000001","scopes":["agent:execute"],"email":null,"key_id":null,"guest":{"visitor_id":"d333f242-4204-4818-b3a9-461c47da5fea","widget_id":"site","agent_id":"support","known":null},"expires_at":"2026-12-25T15:53:19Z","external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('767498a69d404934939ad00621bf4a8c','89468e0ecdd44cf681380f198610d7f4',1,'c5225510e26c4be398c38e9ca39487d2','1171417423d24f3ba00c4b305676df1e',NULL,NULL,'support','Support','09dac988-98e2-4eab-b67a-a2e977481ae6','09dac98898e24eabb67aa2e977481ae6',NULL,NULL,'1171417423d24f3ba00c4b305676df1e','WAITING_FOR_USER',NULL,NULL,0,'2026-12-25 15:38:26.516896',1,0,0,0,2,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 15:38:20.400183','2026-12-25 15:38:20.517723',NULL,'2026-12-25 15:38:20.634833','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"09dac988-98e2-4eab-b67a-a2e977481ae6","scopes":["conversation:read","conversation:manage","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"2123afb2-f352-402a-b4cd-7ba680481890","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('735c2312d49c4defa8abea0c244140b5','49ecb957d6724c4e9eb0aedc53ed4032',1,'f3ddccb801c14174b7119c376b40c773','33118829961445a796e80646dd05efd5',NULL,NULL,'support','Support','09dac988-98e2-4eab-b67a-a2e977481ae6','09dac98898e24eabb67aa2e977481ae6',NULL,NULL,'33118829961445a796e80646dd05efd5','RUNNING',NULL,NULL,0,'2026-12-25 15:38:32.949962',1,0,0,2,3,9,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 15:38:26.909125','2026-12-25 15:38:26.950022','2026-12-25 15:38:27.502090',NULL,'{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"09dac988-98e2-4eab-b67a-a2e977481ae6","scopes":["conversation:read","conversation:manage","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"2123afb2-f352-402a-b4cd-7ba680481890","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('78c64537ceac4c638e5d377b0c3ecf74','b925a8b51a454e189529c3a0fc4a191f',1,'0f5c9d73391445b888626345643ea9ed','cbdfac2ecd40422cbf76d0ff657cf90d',NULL,NULL,'support','Support','09dac988-98e2-4eab-b67a-a2e977481ae6','09dac98898e24eabb67aa2e977481ae6',NULL,NULL,'cbdfac2ecd40422cbf76d0ff657cf90d','QUEUED',NULL,NULL,0,NULL,0,0,0,0,0,0,NULL,NULL,NULL,'2026-12-25 15:38:27.634119',NULL,NULL,NULL,'{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"09dac988-98e2-4eab-b67a-a2e977481ae6","scopes":["conversation:read","conversation:manage","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"2123afb2-f352-402a-b4cd-7ba680481890","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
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
INSERT INTO "users" VALUES('00000000000040008000000000000001',NULL,NULL,'guest',0,NULL,NULL,NULL,NULL,'2026-12-25 15:38:07.224481');
INSERT INTO "users" VALUES('00000000000040008000000000000002',NULL,NULL,'system',0,NULL,NULL,NULL,NULL,'2026-12-25 15:38:07.224481');
INSERT INTO "users" VALUES('92e93afbb7cf4e5a81103629026037d9','admin@example.com',NULL,'admin',0,NULL,NULL,NULL,NULL,'2026-12-25 15:38:14.269348');
INSERT INTO "users" VALUES('09dac98898e24eabb67aa2e977481ae6','ada@example.com',NULL,'user',0,NULL,NULL,NULL,NULL,'2026-12-25 15:38:14.357797');
INSERT INTO "users" VALUES('f4ba2fc2c741404eb98324ffb3657b27','olu@example.com','Olú','operator',0,'$argon2id$v=19$m=19456,t=3,p=1$osCBil/qIrqQvyGSBuIGuA$U1ZCAAeaTq0pQbOiwX5pYTHlxNbCfVNpFDwyhu+G5pY',NULL,NULL,NULL,'2026-12-25 15:38:14.573173');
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
INSERT INTO "webhooks" VALUES('404a7c1fa4844f2bbd7e522e4d78006c','a2164ab2d8104c0c94511fbba7c15d73','2026-12-25 15:38:20.197855',1,'2026-12-25 15:38:20.610532','2026-12-25 15:38:25.677667');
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
