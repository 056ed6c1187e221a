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
INSERT INTO "api_keys" VALUES('175b17b46e594c8eb3f0820c765a97de','75f234f5b38141ff805f4b6df3f325d9','key',NULL,'rk_…UlFI','e117d863e2fd75a6a96352cd81ce0281cbb0b8b750c9998d6c66cc3b05714bf4','["admin","agent:execute","conversation:manage","conversation:read","conversation:write"]','2026-12-25 15:21:40.662736',NULL);
INSERT INTO "api_keys" VALUES('827cc5e8ee58404eb028f2e7cb4f9cbf','6dc715a8944b4e4a9082b800fc2a9097','key',NULL,'rk_…iRd4','4446cb235d0c9dbce1bd14499c541fe2e4f5300723dee51ce4d18f854c77f3e7','["agent:execute","conversation:manage","conversation:read","conversation:write"]','2026-12-25 15:21:40.676496',NULL);
INSERT INTO "api_keys" VALUES('789a510514b342a594993063e3fc936a','9a9ae43b9f2240be95afe679d00405e9','session',NULL,'rk_…bd8c','347c168553a35e4f8e49511e2d38c906bbf295dccb25204731c3c538ef946bad','[]','2026-12-25 15:21:40.824109','2027-01-01 15:21:40.823975');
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
INSERT INTO "artifact_versions" VALUES('895d03cd0bc04c4993b774a08db93c18','6ab1e2aff08a4da0aa793a6b8ee8d255','d501f7c337e04a3b9a6da14c55108d37',1,'9194bdd00f4042feab387ac92fa1343b','Report','2026-12-25 15:21:42.363845','{"title":"Report"}');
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
INSERT INTO "attachments" VALUES('b784682577ba4b0a8ac41685950ab068','4f889753a34a49f5944ac7370f69818b','6dc715a8-944b-4e4a-9082-b800fc2a9097','notes.txt','text/plain',7,'2026-12-25 15:21:41.360469',X'4772C3BCC39F65');
CREATE TABLE audit_log (
	id CHAR(32) NOT NULL, 
	at DATETIME NOT NULL, 
	actor_id CHAR(32) NOT NULL, 
	action TEXT NOT NULL, 
	subject TEXT, 
	CONSTRAINT pk_audit_log PRIMARY KEY (id)
);
INSERT INTO "audit_log" VALUES('334dbe6265a8457da3362960030b8e1c','2026-12-25 15:21:40.762380','75f234f5b38141ff805f4b6df3f325d9','invitation.create','e3213796-b520-46b0-8812-f7128867f76b');
INSERT INTO "audit_log" VALUES('9343bf0c915e41129c8c4a877d2368a1','2026-12-25 15:21:40.820094','9a9ae43b9f2240be95afe679d00405e9','invitation.accept','e3213796-b520-46b0-8812-f7128867f76b');
INSERT INTO "audit_log" VALUES('ba4b08f77f3f4c5393873025ee06daf9','2026-12-25 15:21:41.038037','9a9ae43b9f2240be95afe679d00405e9','user.change_password','9a9ae43b-9f22-40be-95af-e679d00405e9');
INSERT INTO "audit_log" VALUES('f6124fa1ccc64896a8d9db97142b3731','2026-12-25 15:21:41.117747','75f234f5b38141ff805f4b6df3f325d9','invitation.create','7a5c6421-495e-4b32-94cc-e7478ed6b46c');
INSERT INTO "audit_log" VALUES('72af7a9aa51d46b9b19c0e58b77a1f9b','2026-12-25 15:21:41.186626','75f234f5b38141ff805f4b6df3f325d9','model.save','stored');
INSERT INTO "audit_log" VALUES('5177f6ef2374416d9f7eb9d44a9f5a26','2026-12-25 15:21:41.237223','75f234f5b38141ff805f4b6df3f325d9','agent.save','stored');
INSERT INTO "audit_log" VALUES('f082d2cdd8354349b34ca537385a6930','2026-12-25 15:21:41.288158','75f234f5b38141ff805f4b6df3f325d9','widget.save','stored');
INSERT INTO "audit_log" VALUES('9569580a552b416b8062c4efcf36e05b','2026-12-25 15:21:41.330740','75f234f5b38141ff805f4b6df3f325d9','widget.set_secret','stored');
INSERT INTO "audit_log" VALUES('a3e331cdd18f4111ac0fff9deb3448cc','2026-12-25 15:21:42.900785','75f234f5b38141ff805f4b6df3f325d9','conversation.take_over','6a7de9cc-3e19-47d4-be82-f480a1128c48');
INSERT INTO "audit_log" VALUES('e390a752a4ae5d8fa16b169710a85516','2026-12-25 15:21:42.922162','75f234f5b38141ff805f4b6df3f325d9','conversation.read','6a7de9cc-3e19-47d4-be82-f480a1128c48');
INSERT INTO "audit_log" VALUES('21df8ba4f144439bb4bb0d2570ec4a89','2026-12-25 15:21:43.026883','75f234f5b38141ff805f4b6df3f325d9','conversation.write','6a7de9cc-3e19-47d4-be82-f480a1128c48');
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
INSERT INTO "branches" VALUES('c61fbc7041964bc6abdd1d03a5f8bdb0','4f889753a34a49f5944ac7370f69818b',NULL,3,NULL,'2026-12-25 15:21:42.161925');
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
INSERT INTO "conversations" VALUES('4f889753a34a49f5944ac7370f69818b','6dc715a8944b4e4a9082b800fc2a9097','6dc715a8-944b-4e4a-9082-b800fc2a9097',NULL,NULL,NULL,'Order 7',0,NULL,NULL,NULL,NULL,5,9,'2026-12-25 15:21:41.393993','2026-12-25 15:21:42.273634');
INSERT INTO "conversations" VALUES('6ab1e2aff08a4da0aa793a6b8ee8d255','6dc715a8944b4e4a9082b800fc2a9097','6dc715a8-944b-4e4a-9082-b800fc2a9097',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,2,2,'2026-12-25 15:21:42.303937','2026-12-25 15:21:42.346201');
INSERT INTO "conversations" VALUES('347b439bf4f9478eac0db475b301b95c','6dc715a8944b4e4a9082b800fc2a9097','6dc715a8-944b-4e4a-9082-b800fc2a9097',NULL,NULL,'t',NULL,0,NULL,NULL,NULL,NULL,2,2,'2026-12-25 15:21:42.602876','2026-12-25 15:21:42.641185');
INSERT INTO "conversations" VALUES('6a7de9cc3e1947d4be82f480a1128c48','00000000000040008000000000000001','00000000-0000-4000-8000-000000000001|790d8eee-f81f-467e-9c33-2a405c4d03c5','site',NULL,NULL,NULL,0,'TAKEN_OVER','2026-12-25 15:21:42.883042','A broken teapot','75f234f5b38141ff805f4b6df3f325d9',3,5,'2026-12-25 15:21:42.692418','2026-12-25 15:21:43.009963');
INSERT INTO "conversations" VALUES('6072b4c0991e4fcab62ae2b6c442b348','00000000000040008000000000000001','00000000-0000-4000-8000-000000000001|169ce776-b516-4951-a203-bc42738c892c','site',NULL,NULL,NULL,0,'WAITING','2026-12-25 15:21:43.261857','A broken teapot',NULL,2,3,'2026-12-25 15:21:43.077894','2026-12-25 15:21:43.261857');
INSERT INTO "conversations" VALUES('adb89370b37b432eb0a03235f824c79b','6dc715a8944b4e4a9082b800fc2a9097','6dc715a8-944b-4e4a-9082-b800fc2a9097',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,2,2,'2026-12-25 15:21:43.285869','2026-12-25 15:21:43.357513');
INSERT INTO "conversations" VALUES('79b0e27caced4dd18a75171085a12661','6dc715a8944b4e4a9082b800fc2a9097','6dc715a8-944b-4e4a-9082-b800fc2a9097',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,2,1,'2026-12-25 15:21:47.741899','2026-12-25 15:21:47.741994');
INSERT INTO "conversations" VALUES('9f2fcaef872b4e19bb7ff7f5e8fa6bb2','6dc715a8944b4e4a9082b800fc2a9097','6dc715a8-944b-4e4a-9082-b800fc2a9097',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,2,1,'2026-12-25 15:21:48.368557','2026-12-25 15:21:48.368614');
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
INSERT INTO "daily_usage" VALUES('2026-12-25','support','',6,1,60,30,1.20000000000000016592e-04,4,5.57703000000000059799e-01);
INSERT INTO "daily_usage" VALUES('2026-12-25','support','site',2,0,20,10,4.0e-05,2,1.77806000000000019589e-01);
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
INSERT INTO "decisions" VALUES('dd8ae772e98045e68b074af6e8edec2f','38f96ecf519e44f49f5c51580e75e2d0','adb89370b37b432eb0a03235f824c79b','approval','UOLBsyRXp','refund','{"order": "7"}','owner',NULL,NULL,NULL,NULL,'2026-12-25 15:21:43.381982',NULL);
CREATE TABLE definitions (
	kind TEXT NOT NULL, 
	id TEXT NOT NULL, 
	body JSON NOT NULL, 
	sealed_secret TEXT, 
	CONSTRAINT pk_definitions PRIMARY KEY (kind, id)
);
INSERT INTO "definitions" VALUES('model','stored','{"provider":"openai","name":"stored-model","base_url":"http://model.invalid/v1","enabled":true}','gAAAAABrLooFw_vn2gFuob6c-ZYMEZm90arJaTEUQHmDdFVlKn3KMKx1fJBO_9HoxltG0PgjRUQGjXbV2nxOE-eVp2tuBGsmznzbAqgP4l5316CQ-coxVyk=');
INSERT INTO "definitions" VALUES('agent','stored','{"model":"stored","name":"Stored"}',NULL);
INSERT INTO "definitions" VALUES('widget','stored','{"key":"pk_4cc893a7b79b84376ee4ce9c","agent":"stored","allowed_origins":["https://shop.example"],"title":"Help"}','gAAAAABrLooFpqJwvATijn1ynKKq1-ls-SR7NJIZ7899FMGljka3KMREO_S52yd5XBpefpPwdrduY9HPDkkDkfwHptAfHvOjkTg7SyXtBgsLdeZwIIkuflfs4AZRkdHS2bG05plrWAVi');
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
INSERT INTO "grants" VALUES('4f889753a34a49f5944ac7370f69818b','75f234f5b38141ff805f4b6df3f325d9',1);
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
INSERT INTO "invitations" VALUES('3e0f5d020a864ef88d127edc3153581a','2444c39d305e9ed6027f242d0612c0c1489a073e98025c0e91a0e9bc9192ffd2','admin@localhost','admin',NULL,1,'2026-12-25 15:21:37.349645','2999-01-01 00:00:00.000000');
INSERT INTO "invitations" VALUES('7a5c6421495e4b3294cce7478ed6b46c','bc1823e7ce37a8aa33ad0a8035585a6cc2907b059565499e9f6165affaea16da','new@example.com','operator','75f234f5b38141ff805f4b6df3f325d9',0,'2026-12-25 15:21:41.115101','2999-01-01 00:00:00.000000');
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
INSERT INTO "messages" VALUES('7891c0d76a2e437b9e0b6e1065462fec','4f889753a34a49f5944ac7370f69818b',NULL,1,1,'USER','COMPLETE','Où est l''ordre 7?',NULL,'[{"id":"b7846825-77ba-4b0a-8ac4-1685950ab068","name":"notes.txt","media_type":"text/plain","size":7}]','6dc715a8944b4e4a9082b800fc2a9097',NULL,NULL,NULL,NULL,NULL,NULL,'6dc715a8-944b-4e4a-9082-b800fc2a9097|a7937b64b8caa58f03721bb6bacf5c78cb235febe0e70b1b84cd99541461a08e','2026-12-25 15:21:41.394059');
INSERT INTO "messages" VALUES('f7556eb6bee544128430d89dfc058354','4f889753a34a49f5944ac7370f69818b',NULL,2,1,'AGENT','COMPLETE','Looking. 

It shipped 📦',NULL,NULL,'6dc715a8944b4e4a9082b800fc2a9097','support','7891c0d76a2e437b9e0b6e1065462fec','f61ed8d5a2ad42e09b56970bab575cf2',NULL,'UP','Quick',NULL,'2026-12-25 15:21:41.394059');
INSERT INTO "messages" VALUES('89f16278137240e18ab46bebabaf81ca','4f889753a34a49f5944ac7370f69818b',NULL,3,3,'USER','COMPLETE','And order 9?',NULL,NULL,'6dc715a8944b4e4a9082b800fc2a9097',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 15:21:41.977913');
INSERT INTO "messages" VALUES('0bb8085cb0b04be19d6e99068e890af7','4f889753a34a49f5944ac7370f69818b',NULL,4,3,'AGENT','ERROR','','The model server refused the request (HTTP 400).',NULL,'6dc715a8944b4e4a9082b800fc2a9097','support','89f16278137240e18ab46bebabaf81ca','7aa8977557fa43a7ab4130f88b256e7b',NULL,NULL,NULL,NULL,'2026-12-25 15:21:41.977913');
INSERT INTO "messages" VALUES('f7e3d27ee4564a0baaa9b2d29f1369fb','4f889753a34a49f5944ac7370f69818b','c61fbc7041964bc6abdd1d03a5f8bdb0',5,3,'AGENT','COMPLETE','ok',NULL,NULL,'6dc715a8944b4e4a9082b800fc2a9097','support','89f16278137240e18ab46bebabaf81ca','6457ea1914f94512805531ea3cc0efec',NULL,NULL,NULL,NULL,'2026-12-25 15:21:42.161925');
INSERT INTO "messages" VALUES('f3a2a0f1a48c44a68f54f84bfabef98e','6ab1e2aff08a4da0aa793a6b8ee8d255',NULL,1,1,'USER','COMPLETE','Make a report',NULL,NULL,'6dc715a8944b4e4a9082b800fc2a9097',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 15:21:42.303982');
INSERT INTO "messages" VALUES('280ab57470f044ab996cedad86fa4830','6ab1e2aff08a4da0aa793a6b8ee8d255',NULL,2,1,'AGENT','COMPLETE','ok',NULL,NULL,'6dc715a8944b4e4a9082b800fc2a9097','support','f3a2a0f1a48c44a68f54f84bfabef98e','9194bdd00f4042feab387ac92fa1343b',NULL,NULL,NULL,NULL,'2026-12-25 15:21:42.303982');
INSERT INTO "messages" VALUES('4c90737359c042159d13f940cdca11c7','347b439bf4f9478eac0db475b301b95c',NULL,1,1,'USER','COMPLETE','Hi',NULL,NULL,'6dc715a8944b4e4a9082b800fc2a9097',NULL,NULL,NULL,'m',NULL,NULL,NULL,'2026-12-25 15:21:42.602938');
INSERT INTO "messages" VALUES('0b8ef070070048369a14fbb7380b6889','347b439bf4f9478eac0db475b301b95c',NULL,2,1,'AGENT','COMPLETE','ok',NULL,NULL,'6dc715a8944b4e4a9082b800fc2a9097','support','4c90737359c042159d13f940cdca11c7','96751761ff48470cbc8d9be1d4dca80d',NULL,NULL,NULL,NULL,'2026-12-25 15:21:42.602938');
INSERT INTO "messages" VALUES('67d1872822744fb886ccee7316f4f4c0','6a7de9cc3e1947d4be82f480a1128c48',NULL,1,1,'USER','COMPLETE','I need a person',NULL,NULL,'00000000000040008000000000000001',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 15:21:42.692465');
INSERT INTO "messages" VALUES('669d20df56c24963b937972610d0123a','6a7de9cc3e1947d4be82f480a1128c48',NULL,2,1,'AGENT','COMPLETE','ok',NULL,NULL,'00000000000040008000000000000001','support','67d1872822744fb886ccee7316f4f4c0','46246760d56040729bb4e5f711f6e79d',NULL,NULL,NULL,NULL,'2026-12-25 15:21:42.692465');
INSERT INTO "messages" VALUES('e6f528c8986a4532ba49cc773be0ef38','6a7de9cc3e1947d4be82f480a1128c48',NULL,3,3,'OPERATOR','COMPLETE','How can I help?',NULL,NULL,'75f234f5b38141ff805f4b6df3f325d9',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 15:21:43.009963');
INSERT INTO "messages" VALUES('ce247db342104b5a89a83123b322b0f2','6072b4c0991e4fcab62ae2b6c442b348',NULL,1,1,'USER','COMPLETE','I need a person',NULL,NULL,'00000000000040008000000000000001',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 15:21:43.077968');
INSERT INTO "messages" VALUES('e714ecda3cd940589a97ad75378e1eb2','6072b4c0991e4fcab62ae2b6c442b348',NULL,2,1,'AGENT','COMPLETE','ok',NULL,NULL,'00000000000040008000000000000001','support','ce247db342104b5a89a83123b322b0f2','cfdae17eadf84ee49477174757afa855',NULL,NULL,NULL,NULL,'2026-12-25 15:21:43.077968');
INSERT INTO "messages" VALUES('b6861238ccec442496c9b0c7eff3a9c1','adb89370b37b432eb0a03235f824c79b',NULL,1,1,'USER','COMPLETE','Refund order 7',NULL,NULL,'6dc715a8944b4e4a9082b800fc2a9097',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 15:21:43.285905');
INSERT INTO "messages" VALUES('40baf1a56ac74265b88df0974af45477','adb89370b37b432eb0a03235f824c79b',NULL,2,1,'AGENT','COMPLETE','',NULL,NULL,'6dc715a8944b4e4a9082b800fc2a9097','support','b6861238ccec442496c9b0c7eff3a9c1','38f96ecf519e44f49f5c51580e75e2d0',NULL,NULL,NULL,NULL,'2026-12-25 15:21:43.285905');
INSERT INTO "messages" VALUES('cc7b904db5194fa48f7ecc0b8a5f58ac','79b0e27caced4dd18a75171085a12661',NULL,1,1,'USER','COMPLETE','Where is order 8?',NULL,NULL,'6dc715a8944b4e4a9082b800fc2a9097',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 15:21:47.741994');
INSERT INTO "messages" VALUES('f3b30a8bf6ed4958ab56c5a62672e03c','79b0e27caced4dd18a75171085a12661',NULL,2,1,'AGENT','IN_PROGRESS','Looking. ',NULL,NULL,'6dc715a8944b4e4a9082b800fc2a9097','support','cc7b904db5194fa48f7ecc0b8a5f58ac','590bb744812047dc92420740a58b5227',NULL,NULL,NULL,NULL,'2026-12-25 15:21:47.741994');
INSERT INTO "messages" VALUES('2a21057d95014765a82822e7276af8e3','9f2fcaef872b4e19bb7ff7f5e8fa6bb2',NULL,1,1,'USER','COMPLETE','Is anybody there?',NULL,NULL,'6dc715a8944b4e4a9082b800fc2a9097',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 15:21:48.368614');
INSERT INTO "messages" VALUES('aaf0ea38927343058ab09d3bd0d2f351','9f2fcaef872b4e19bb7ff7f5e8fa6bb2',NULL,2,1,'AGENT','IN_PROGRESS','',NULL,NULL,'6dc715a8944b4e4a9082b800fc2a9097','support','2a21057d95014765a82822e7276af8e3','04492ec8bda349e39866cd1c22b501dd',NULL,NULL,NULL,NULL,'2026-12-25 15:21:48.368614');
CREATE TABLE run_marks (
	run_id CHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	mark JSON NOT NULL, 
	CONSTRAINT pk_run_marks PRIMARY KEY (run_id, number), 
	CONSTRAINT fk_run_marks_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "run_marks" VALUES('f61ed8d5a2ad42e09b56970bab575cf2',1,'{"offset":9,"event":{"call_id":"ktzgscTqk","name":"find_order","delegates":false,"arguments":null,"kind":"started"}}');
INSERT INTO "run_marks" VALUES('f61ed8d5a2ad42e09b56970bab575cf2',2,'{"offset":9,"event":{"call_id":"ktzgscTqk","summary":"Order 7 has shipped","guest_summary":"Succeeded","is_error":false,"sources":[],"kind":"finished"}}');
INSERT INTO "run_marks" VALUES('590bb744812047dc92420740a58b5227',1,'{"offset":9,"event":{"call_id":"ZBEFIqIUv","name":"find_order","delegates":false,"arguments":null,"kind":"started"}}');
INSERT INTO "run_marks" VALUES('590bb744812047dc92420740a58b5227',2,'{"offset":9,"event":{"call_id":"ZBEFIqIUv","summary":"Order 8 has shipped","guest_summary":"Succeeded","is_error":false,"sources":[],"kind":"finished"}}');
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
INSERT INTO "run_steps" VALUES('f61ed8d5a2ad42e09b56970bab575cf2',1,1,NULL,'model','{"at":"2026-12-25T15:21:41.778955Z","started_at":"2026-12-25T15:21:41.522874Z","model":"main-model","message":{"text":"Looking. ","calls":[{"id":"ktzgscTqk","name":"find_order","arguments":"{\"order\": \"7\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('f61ed8d5a2ad42e09b56970bab575cf2',2,1,NULL,'call_started','{"at":"2026-12-25T15:21:41.779203Z","call_id":"ktzgscTqk","name":"find_order","repeatable":true,"delegates":false,"public_arguments":null,"kind":"call_started"}','{"order":"7"}');
INSERT INTO "run_steps" VALUES('f61ed8d5a2ad42e09b56970bab575cf2',3,1,NULL,'call_finished','{"at":"2026-12-25T15:21:41.791025Z","name":"find_order","result":{"call_id":"ktzgscTqk","text":"Order 7 has shipped","is_error":false,"kind":"tool"},"summary":"Order 7 has shipped","guest_summary":"Succeeded","outcome":"succeeded","changes":[],"sources":[],"kind":"call_finished"}','"Order 7 has shipped"');
INSERT INTO "run_steps" VALUES('f61ed8d5a2ad42e09b56970bab575cf2',4,1,NULL,'model','{"at":"2026-12-25T15:21:41.811569Z","started_at":"2026-12-25T15:21:41.807708Z","model":"main-model","message":{"text":"It shipped 📦","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('7aa8977557fa43a7ab4130f88b256e7b',1,1,NULL,'model','{"at":"2026-12-25T15:21:42.114766Z","started_at":"2026-12-25T15:21:42.110654Z","model":"main-model","message":null,"usage":{"input_tokens":0,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":0,"cost":0.0,"estimated":false},"error":"The model server refused the request (HTTP 400).","rejected":"invalid","withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}','"{\"error\": {\"message\": \"The script says to fail.\", \"type\": \"invalid_request_error\", \"code\": null}}"');
INSERT INTO "run_steps" VALUES('6457ea1914f94512805531ea3cc0efec',1,1,NULL,'model','{"at":"2026-12-25T15:21:42.269341Z","started_at":"2026-12-25T15:21:42.263046Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('9194bdd00f4042feab387ac92fa1343b',1,1,NULL,'model','{"at":"2026-12-25T15:21:42.340755Z","started_at":"2026-12-25T15:21:42.336115Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('96751761ff48470cbc8d9be1d4dca80d',1,1,NULL,'model','{"at":"2026-12-25T15:21:42.636980Z","started_at":"2026-12-25T15:21:42.630803Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('46246760d56040729bb4e5f711f6e79d',1,1,NULL,'model','{"at":"2026-12-25T15:21:42.755771Z","started_at":"2026-12-25T15:21:42.736811Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('cfdae17eadf84ee49477174757afa855',1,1,NULL,'model','{"at":"2026-12-25T15:21:43.193136Z","started_at":"2026-12-25T15:21:43.159440Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('38f96ecf519e44f49f5c51580e75e2d0',1,1,NULL,'model','{"at":"2026-12-25T15:21:43.346861Z","started_at":"2026-12-25T15:21:43.334757Z","model":"main-model","message":{"text":"","calls":[{"id":"UOLBsyRXp","name":"refund","arguments":"{\"order\": \"7\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('38f96ecf519e44f49f5c51580e75e2d0',2,1,NULL,'approval_requested','{"at":"2026-12-25T15:21:43.347138Z","call_id":"UOLBsyRXp","name":"refund","kind":"approval_requested"}','{"order":"7"}');
INSERT INTO "run_steps" VALUES('590bb744812047dc92420740a58b5227',1,1,NULL,'model','{"at":"2026-12-25T15:21:48.233716Z","started_at":"2026-12-25T15:21:47.837107Z","model":"main-model","message":{"text":"Looking. ","calls":[{"id":"ZBEFIqIUv","name":"find_order","arguments":"{\"order\": \"8\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('590bb744812047dc92420740a58b5227',2,1,NULL,'call_started','{"at":"2026-12-25T15:21:48.234013Z","call_id":"ZBEFIqIUv","name":"find_order","repeatable":true,"delegates":false,"public_arguments":null,"kind":"call_started"}','{"order":"8"}');
INSERT INTO "run_steps" VALUES('590bb744812047dc92420740a58b5227',3,1,NULL,'call_finished','{"at":"2026-12-25T15:21:48.262282Z","name":"find_order","result":{"call_id":"ZBEFIqIUv","text":"Order 8 has shipped","is_error":false,"kind":"tool"},"summary":"Order 8 has shipped","guest_summary":"Succeeded","outcome":"succeeded","changes":[],"sources":[],"kind":"call_finished"}','"Order 8 has shipped"');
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
INSERT INTO "runs" VALUES('f61ed8d5a2ad42e09b56970bab575cf2','4f889753a34a49f5944ac7370f69818b',1,'7891c0d76a2e437b9e0b6e1065462fec','f7556eb6bee544128430d89dfc058354',NULL,NULL,'support','Support','6dc715a8-944b-4e4a-9082-b800fc2a9097','6dc715a8944b4e4a9082b800fc2a9097',NULL,NULL,'f7556eb6bee544128430d89dfc058354','COMPLETED',NULL,NULL,0,'2026-12-25 15:21:47.498275',1,0,0,2,4,9,NULL,'{"input_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":10,"cost":0.00004,"estimated":false}',NULL,'2026-12-25 15:21:41.394059','2026-12-25 15:21:41.498347','2026-12-25 15:21:41.776360','2026-12-25 15:21:41.821730','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"6dc715a8-944b-4e4a-9082-b800fc2a9097","scopes":["agent:execute","conversation:read","conversation:manage","conversation:write"],"email":"ada@example.com","key_id":"827cc5e8-ee58-404e-b028-f2e7cb4f9cbf","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('7aa8977557fa43a7ab4130f88b256e7b','4f889753a34a49f5944ac7370f69818b',6,'89f16278137240e18ab46bebabaf81ca','0bb8085cb0b04be19d6e99068e890af7',NULL,NULL,'support','Support','6dc715a8-944b-4e4a-9082-b800fc2a9097','6dc715a8944b4e4a9082b800fc2a9097',NULL,NULL,'0bb8085cb0b04be19d6e99068e890af7','FAILED','The model server refused the request (HTTP 400).',NULL,0,'2026-12-25 15:21:48.091214',1,0,0,0,1,0,NULL,'{"input_tokens":0,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":0,"cost":0.0,"estimated":false}',NULL,'2026-12-25 15:21:41.977913','2026-12-25 15:21:42.011480',NULL,'2026-12-25 15:21:42.118397','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"6dc715a8-944b-4e4a-9082-b800fc2a9097","scopes":["agent:execute","conversation:read","conversation:manage","conversation:write"],"email":"ada@example.com","key_id":"827cc5e8-ee58-404e-b028-f2e7cb4f9cbf","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('6457ea1914f94512805531ea3cc0efec','4f889753a34a49f5944ac7370f69818b',8,'89f16278137240e18ab46bebabaf81ca','f7e3d27ee4564a0baaa9b2d29f1369fb','c61fbc7041964bc6abdd1d03a5f8bdb0',NULL,'support','Support','6dc715a8-944b-4e4a-9082-b800fc2a9097','6dc715a8944b4e4a9082b800fc2a9097',NULL,NULL,'f7e3d27ee4564a0baaa9b2d29f1369fb','COMPLETED',NULL,NULL,0,'2026-12-25 15:21:48.195027',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 15:21:42.161925','2026-12-25 15:21:42.195060','2026-12-25 15:21:42.269108','2026-12-25 15:21:42.274616','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"6dc715a8-944b-4e4a-9082-b800fc2a9097","scopes":["agent:execute","conversation:read","conversation:manage","conversation:write"],"email":"ada@example.com","key_id":"827cc5e8-ee58-404e-b028-f2e7cb4f9cbf","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('9194bdd00f4042feab387ac92fa1343b','6ab1e2aff08a4da0aa793a6b8ee8d255',1,'f3a2a0f1a48c44a68f54f84bfabef98e','280ab57470f044ab996cedad86fa4830',NULL,NULL,'support','Support','6dc715a8-944b-4e4a-9082-b800fc2a9097','6dc715a8944b4e4a9082b800fc2a9097',NULL,'s','280ab57470f044ab996cedad86fa4830','COMPLETED',NULL,NULL,0,'2026-12-25 15:21:48.323552',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}','895d03cd0bc04c4993b774a08db93c18','2026-12-25 15:21:42.303982','2026-12-25 15:21:42.323614','2026-12-25 15:21:42.340496','2026-12-25 15:21:42.352909','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"6dc715a8-944b-4e4a-9082-b800fc2a9097","scopes":["agent:execute","conversation:read","conversation:manage","conversation:write"],"email":"ada@example.com","key_id":"827cc5e8-ee58-404e-b028-f2e7cb4f9cbf","guest":null,"expires_at":null,"external_id":null},"data":{},"history":[{"text":"Make a report","images":[],"kind":"user"}],"max_history":null,"history_from":null,"plan_mode":false,"keeping":{"artifact_id":null,"notify":false},"resolution":null,"front_end":null,"needs_title":false}',NULL,'{"title":"Report"}',NULL);
INSERT INTO "runs" VALUES('96751761ff48470cbc8d9be1d4dca80d','347b439bf4f9478eac0db475b301b95c',1,'4c90737359c042159d13f940cdca11c7','0b8ef070070048369a14fbb7380b6889',NULL,NULL,'support','Support','6dc715a8-944b-4e4a-9082-b800fc2a9097','6dc715a8944b4e4a9082b800fc2a9097',NULL,NULL,'0b8ef070070048369a14fbb7380b6889','COMPLETED',NULL,NULL,0,'2026-12-25 15:21:48.623721',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 15:21:42.602938','2026-12-25 15:21:42.623757','2026-12-25 15:21:42.634643','2026-12-25 15:21:42.642150','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"6dc715a8-944b-4e4a-9082-b800fc2a9097","scopes":["agent:execute","conversation:read","conversation:manage","conversation:write"],"email":"ada@example.com","key_id":"827cc5e8-ee58-404e-b028-f2e7cb4f9cbf","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":{"thread_id":"t","run_id":"r","tools":[],"context":[],"forwarded_props":null,"guidance":[]},"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('46246760d56040729bb4e5f711f6e79d','6a7de9cc3e1947d4be82f480a1128c48',1,'67d1872822744fb886ccee7316f4f4c0','669d20df56c24963b937972610d0123a',NULL,NULL,'support','Support','00000000-0000-4000-8000-000000000001|790d8eee-f81f-467e-9c33-2a405c4d03c5','00000000000040008000000000000002','site',NULL,'669d20df56c24963b937972610d0123a','COMPLETED',NULL,NULL,0,'2026-12-25 15:21:48.718451',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 15:21:42.692465','2026-12-25 15:21:42.718491','2026-12-25 15:21:42.755422','2026-12-25 15:21:42.782267','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"00000000-0000-4000-8000-000000000001","scopes":["agent:execute"],"email":null,"key_id":null,"guest":{"visitor_id":"790d8eee-f81f-467e-9c33-2a405c4d03c5","widget_id":"site","agent_id":"support","known":null},"expires_at":"2026-12-25T15:36:42Z","external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('cfdae17eadf84ee49477174757afa855','6072b4c0991e4fcab62ae2b6c442b348',1,'ce247db342104b5a89a83123b322b0f2','e714ecda3cd940589a97ad75378e1eb2',NULL,NULL,'support','Support','00000000-0000-4000-8000-000000000001|169ce776-b516-4951-a203-bc42738c892c','00000000000040008000000000000002','site',NULL,'e714ecda3cd940589a97ad75378e1eb2','COMPLETED',NULL,NULL,0,'2026-12-25 15:21:49.138456',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 15:21:43.077968','2026-12-25 15:21:43.138560','2026-12-25 15:21:43.192817','2026-12-25 15:21:43.222142','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"00000000-0000-4000-8000-000000000001","scopes":["agent:execute"],"email":null,"key_id":null,"guest":{"visitor_id":"169ce776-b516-4951-a203-bc42738c892c","widget_id":"site","agent_id":"support","known":null},"expires_at":"2026-12-25T15:36:43Z","external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('38f96ecf519e44f49f5c51580e75e2d0','adb89370b37b432eb0a03235f824c79b',1,'b6861238ccec442496c9b0c7eff3a9c1','40baf1a56ac74265b88df0974af45477',NULL,NULL,'support','Support','6dc715a8-944b-4e4a-9082-b800fc2a9097','6dc715a8944b4e4a9082b800fc2a9097',NULL,NULL,'40baf1a56ac74265b88df0974af45477','WAITING_FOR_USER',NULL,NULL,0,'2026-12-25 15:21:49.322642',1,0,0,0,2,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 15:21:43.285905','2026-12-25 15:21:43.322692',NULL,'2026-12-25 15:21:43.369889','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"6dc715a8-944b-4e4a-9082-b800fc2a9097","scopes":["agent:execute","conversation:read","conversation:manage","conversation:write"],"email":"ada@example.com","key_id":"827cc5e8-ee58-404e-b028-f2e7cb4f9cbf","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('590bb744812047dc92420740a58b5227','79b0e27caced4dd18a75171085a12661',1,'cc7b904db5194fa48f7ecc0b8a5f58ac','f3b30a8bf6ed4958ab56c5a62672e03c',NULL,NULL,'support','Support','6dc715a8-944b-4e4a-9082-b800fc2a9097','6dc715a8944b4e4a9082b800fc2a9097',NULL,NULL,'f3b30a8bf6ed4958ab56c5a62672e03c','RUNNING',NULL,NULL,0,'2026-12-25 15:21:53.819064',1,0,0,2,3,9,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 15:21:47.741994','2026-12-25 15:21:47.819122','2026-12-25 15:21:48.232943',NULL,'{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"6dc715a8-944b-4e4a-9082-b800fc2a9097","scopes":["agent:execute","conversation:read","conversation:manage","conversation:write"],"email":"ada@example.com","key_id":"827cc5e8-ee58-404e-b028-f2e7cb4f9cbf","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('04492ec8bda349e39866cd1c22b501dd','9f2fcaef872b4e19bb7ff7f5e8fa6bb2',1,'2a21057d95014765a82822e7276af8e3','aaf0ea38927343058ab09d3bd0d2f351',NULL,NULL,'support','Support','6dc715a8-944b-4e4a-9082-b800fc2a9097','6dc715a8944b4e4a9082b800fc2a9097',NULL,NULL,'aaf0ea38927343058ab09d3bd0d2f351','QUEUED',NULL,NULL,0,NULL,0,0,0,0,0,0,NULL,NULL,NULL,'2026-12-25 15:21:48.368614',NULL,NULL,NULL,'{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"6dc715a8-944b-4e4a-9082-b800fc2a9097","scopes":["agent:execute","conversation:read","conversation:manage","conversation:write"],"email":"ada@example.com","key_id":"827cc5e8-ee58-404e-b028-f2e7cb4f9cbf","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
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
INSERT INTO "users" VALUES('00000000000040008000000000000001',NULL,NULL,'guest',0,NULL,NULL,NULL,NULL,'2026-12-25 15:21:37.253650');
INSERT INTO "users" VALUES('00000000000040008000000000000002',NULL,NULL,'system',0,NULL,NULL,NULL,NULL,'2026-12-25 15:21:37.253650');
INSERT INTO "users" VALUES('75f234f5b38141ff805f4b6df3f325d9','admin@example.com',NULL,'admin',0,NULL,NULL,NULL,NULL,'2026-12-25 15:21:40.634905');
INSERT INTO "users" VALUES('6dc715a8944b4e4a9082b800fc2a9097','ada@example.com',NULL,'user',0,NULL,NULL,NULL,NULL,'2026-12-25 15:21:40.673347');
INSERT INTO "users" VALUES('9a9ae43b9f2240be95afe679d00405e9','olu@example.com','Olú','operator',0,'$argon2id$v=19$m=19456,t=3,p=1$wsSKd2EJ3so1n8dKXfFU7A$krbk6l4SEm+o7kTiYR2rJtWzIjEgeA4k6ZycOUbJHpk',NULL,NULL,NULL,'2026-12-25 15:21:40.798274');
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
INSERT INTO "webhooks" VALUES('d09654c807ba436086366283cb3e4db3','6072b4c0991e4fcab62ae2b6c442b348','2026-12-25 15:21:43.261913',1,'2026-12-25 15:21:43.572590','2026-12-25 15:21:48.595952');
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
