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
INSERT INTO "api_keys" VALUES('4824ba0501544a00b778c07562d917d5','128c7ada953b4b389b0d429b425e3bba','key',NULL,'rk_…gfTo','3508d5cbb9a9d251bd04052c64eeac1d99218d2b980ce08e1b955152f4576436','["admin","agent:execute","conversation:manage","conversation:read","conversation:write"]','2026-12-25 21:17:07.047362',NULL);
INSERT INTO "api_keys" VALUES('e7f15054cb194b4c83085778b8533cea','a85b1d98368146e2a773bdf8a88fbb50','key',NULL,'rk_…ZD5s','8d8776e79c88ed7c0fb8208654ff58dbfad7fed0082342b5845432c91d53c170','["agent:execute","conversation:manage","conversation:read","conversation:write"]','2026-12-25 21:17:07.056698',NULL);
INSERT INTO "api_keys" VALUES('fe9b90bf07134b759422dd7341fd0413','9068106593fa49da81d15c0b337e942c','session',NULL,'rk_…aagk','0c36d2e56308d2c1536fd6308b36ab2e2e5ca9a4347f21569f36fd29675acc95','[]','2026-12-25 21:17:07.088998','2027-01-01 21:17:07.088913');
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
INSERT INTO "artifact_versions" VALUES('df43d0b2edfa44de98da0746e5b29c14','aad4f9ec29fb4d448864c19684edd03e','c6b1690a31c348989d9613b7331064ba',1,'762a8e404e2a411591fe0966fca8ea44','Report','2026-12-25 21:17:07.579578','{"title":"Report"}');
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
INSERT INTO "attachments" VALUES('a445f3373ab543e88e11a90cf27a1667','14cf83824d754bdabf15a28dced0638b','a85b1d98-3681-46e2-a773-bdf8a88fbb50','notes.txt','text/plain',7,'2026-12-25 21:17:07.220651',X'4772C3BCC39F65');
CREATE TABLE audit_log (
	id CHAR(32) NOT NULL, 
	created_at DATETIME NOT NULL, 
	actor_id CHAR(32) NOT NULL, 
	action TEXT NOT NULL, 
	subject TEXT, 
	CONSTRAINT pk_audit_log PRIMARY KEY (id)
);
INSERT INTO "audit_log" VALUES('b6a3d5da25714edc9ca7821aa63030b4','2026-12-25 21:17:07.073474','128c7ada953b4b389b0d429b425e3bba','invitation.create','c400aec2-df62-40f9-9629-a87eecdf42e8');
INSERT INTO "audit_log" VALUES('fef1222cee864cfb80fd599131bef7c8','2026-12-25 21:17:07.087384','9068106593fa49da81d15c0b337e942c','invitation.accept','c400aec2-df62-40f9-9629-a87eecdf42e8');
INSERT INTO "audit_log" VALUES('14672a923d034611bd8485895d3987e2','2026-12-25 21:17:07.157026','9068106593fa49da81d15c0b337e942c','user.change_password','90681065-93fa-49da-81d1-5c0b337e942c');
INSERT INTO "audit_log" VALUES('d99075d6f09149ee9c202a3c2c1c087c','2026-12-25 21:17:07.167693','128c7ada953b4b389b0d429b425e3bba','invitation.create','48eb2985-c48c-43c3-807c-97ab98bee710');
INSERT INTO "audit_log" VALUES('6d0e414301c34468b7c6a9d57b72c4f2','2026-12-25 21:17:07.178372','128c7ada953b4b389b0d429b425e3bba','model.save','stored');
INSERT INTO "audit_log" VALUES('a3c1e3b3dfaa48409c29771ecaf740c2','2026-12-25 21:17:07.190945','128c7ada953b4b389b0d429b425e3bba','agent.save','stored');
INSERT INTO "audit_log" VALUES('1ffd813a1c37462fb067e817e0c9439b','2026-12-25 21:17:07.202948','128c7ada953b4b389b0d429b425e3bba','widget.save','stored');
INSERT INTO "audit_log" VALUES('a8253f5f80304c53a5ca4e868859a6c7','2026-12-25 21:17:07.212775','128c7ada953b4b389b0d429b425e3bba','widget.set_secret','stored');
INSERT INTO "audit_log" VALUES('920ee5fe923c4512a795e1c9fa3f3521','2026-12-25 21:17:07.788403','128c7ada953b4b389b0d429b425e3bba','conversation.take_over','ba630a80-48d1-40e6-bc48-bdbd65c3dceb');
INSERT INTO "audit_log" VALUES('7619c99d92165b238e760356407f053c','2026-12-25 21:17:07.812409','128c7ada953b4b389b0d429b425e3bba','conversation.read','ba630a80-48d1-40e6-bc48-bdbd65c3dceb');
INSERT INTO "audit_log" VALUES('c77eb790d6dc4681a2fd15554555eb16','2026-12-25 21:17:07.834067','128c7ada953b4b389b0d429b425e3bba','conversation.write','ba630a80-48d1-40e6-bc48-bdbd65c3dceb');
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
INSERT INTO "branches" VALUES('297d553f2d41406caca670cadc4ffc89','14cf83824d754bdabf15a28dced0638b',NULL,3,NULL,'2026-12-25 21:17:07.514350');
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
INSERT INTO "conversations" VALUES('14cf83824d754bdabf15a28dced0638b','a85b1d98368146e2a773bdf8a88fbb50','a85b1d98-3681-46e2-a773-bdf8a88fbb50',NULL,NULL,NULL,'Order 7',0,NULL,NULL,NULL,NULL,5,9,'2026-12-25 21:17:07.232846','2026-12-25 21:17:07.554908');
INSERT INTO "conversations" VALUES('aad4f9ec29fb4d448864c19684edd03e','a85b1d98368146e2a773bdf8a88fbb50','a85b1d98-3681-46e2-a773-bdf8a88fbb50',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,2,2,'2026-12-25 21:17:07.566230','2026-12-25 21:17:07.577779');
INSERT INTO "conversations" VALUES('150bc2c4780f4f2e95b3a8b9aa0e1dcd','a85b1d98368146e2a773bdf8a88fbb50','a85b1d98-3681-46e2-a773-bdf8a88fbb50',NULL,NULL,'t',NULL,0,NULL,NULL,NULL,NULL,2,2,'2026-12-25 21:17:07.681024','2026-12-25 21:17:07.692401');
INSERT INTO "conversations" VALUES('ba630a8048d140e6bc48bdbd65c3dceb','00000000000040008000000000000001','00000000-0000-4000-8000-000000000001|5d222e47-fd61-4da5-b41f-23f9d7b5776d','site',NULL,NULL,NULL,0,'TAKEN_OVER','2026-12-25 21:17:07.762857','A broken teapot','128c7ada953b4b389b0d429b425e3bba',3,5,'2026-12-25 21:17:07.710549','2026-12-25 21:17:07.829969');
INSERT INTO "conversations" VALUES('212c188247174e21a2cd43b2ceb228ce','00000000000040008000000000000001','00000000-0000-4000-8000-000000000001|b3a15506-81fd-4c62-9a39-52296d4a61b3','site',NULL,NULL,NULL,0,'WAITING','2026-12-25 21:17:07.880774','A broken teapot',NULL,2,3,'2026-12-25 21:17:07.841901','2026-12-25 21:17:07.880774');
INSERT INTO "conversations" VALUES('6622301990784f4f866aa05fb7c775d0','a85b1d98368146e2a773bdf8a88fbb50','a85b1d98-3681-46e2-a773-bdf8a88fbb50',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,2,2,'2026-12-25 21:17:07.886266','2026-12-25 21:17:07.900081');
INSERT INTO "conversations" VALUES('62dce3c2256e4dbbab1fd525bc1293b7','a85b1d98368146e2a773bdf8a88fbb50','a85b1d98-3681-46e2-a773-bdf8a88fbb50',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,2,1,'2026-12-25 21:17:09.230079','2026-12-25 21:17:09.230108');
INSERT INTO "conversations" VALUES('acdb2c0eb75c4aa69c685b73a9f10726','a85b1d98368146e2a773bdf8a88fbb50','a85b1d98-3681-46e2-a773-bdf8a88fbb50',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,2,1,'2026-12-25 21:17:09.408370','2026-12-25 21:17:09.408404');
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
INSERT INTO "daily_usage" VALUES('2026-12-25','support','',6,1,60,0,0,30,0.00012,4,0.244258);
INSERT INTO "daily_usage" VALUES('2026-12-25','support','site',2,0,20,0,0,10,4.0e-05,2,0.040132);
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
INSERT INTO "decisions" VALUES('2748392dc0284c7ebf8aaae8be56117d','62d920e753824c67b474f947edc76729','6622301990784f4f866aa05fb7c775d0','approval','3KkKpSCqa','refund','{"order": "7"}','owner',NULL,NULL,NULL,NULL,'2026-12-25 21:17:07.901842',NULL);
CREATE TABLE definitions (
	kind TEXT NOT NULL, 
	id TEXT NOT NULL, 
	body JSON NOT NULL, 
	sealed_secret TEXT, 
	CONSTRAINT pk_definitions PRIMARY KEY (kind, id)
);
INSERT INTO "definitions" VALUES('model','stored','{"provider":"openai","name":"stored-model","base_url":"http://model.invalid/v1","enabled":true}','gAAAAABrLt1TK0aMy9khd-EtmwGO59sENdBqoCrwvVv9qWF3IKn8aLLzlrQWKtMH3NZEy7pP152JVJiPJ8xECY2Tj-5SY9EBE5Ur3mf2AHwBIbD2tvdNs8g=');
INSERT INTO "definitions" VALUES('agent','stored','{"model":"stored","name":"Stored"}',NULL);
INSERT INTO "definitions" VALUES('widget','stored','{"key":"pk_a2ecf12d4079e221370a9429","agent":"stored","allowed_origins":["https://shop.example"],"title":"Help"}','gAAAAABrLt1TsmRbNozC0canJFUVqOM8_NUIKz7fm-VmFzMt0C3nX3MNZhPJp_L04mwPPr91q-nfiaCdMEGOLfpFHHvVXQ3IsWw75qLLTs82McXRr58yw6-BSzK35pPTrhGxMHo2eQTC');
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
INSERT INTO "grants" VALUES('14cf83824d754bdabf15a28dced0638b','128c7ada953b4b389b0d429b425e3bba',1);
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
INSERT INTO "invitations" VALUES('03cc0244ecd147ae8dd475edaa349f16','791a6b89995c2881d96a1b69d8652c29a4047a57d464d9cf4ddd3c329637b7c8','admin@localhost','admin',NULL,1,'2026-12-25 21:17:05.778326','2999-01-01 00:00:00.000000');
INSERT INTO "invitations" VALUES('48eb2985c48c43c3807c97ab98bee710','2ac5bdb5ca5d77dc0cd483fddc1e9cd6a1d9ddfcf8757554a1efa9f8a955abe8','new@example.com','operator','128c7ada953b4b389b0d429b425e3bba',0,'2026-12-25 21:17:07.166932','2999-01-01 00:00:00.000000');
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
INSERT INTO "messages" VALUES('77d83595358f4c878cd0c7e06af72835','14cf83824d754bdabf15a28dced0638b',NULL,1,1,'USER','COMPLETE','Où est l''ordre 7?',NULL,'[{"id":"a445f337-3ab5-43e8-8e11-a90cf27a1667","name":"notes.txt","media_type":"text/plain","size":7}]','a85b1d98368146e2a773bdf8a88fbb50',NULL,NULL,NULL,NULL,NULL,NULL,'a85b1d98-3681-46e2-a773-bdf8a88fbb50|a7937b64b8caa58f03721bb6bacf5c78cb235febe0e70b1b84cd99541461a08e','2026-12-25 21:17:07.232884');
INSERT INTO "messages" VALUES('07dd6ebc012044eaaa14d70eedb9a783','14cf83824d754bdabf15a28dced0638b',NULL,2,1,'AGENT','COMPLETE','Looking. 

It shipped 📦',NULL,NULL,'a85b1d98368146e2a773bdf8a88fbb50','support','77d83595358f4c878cd0c7e06af72835','153398e8bd354032947cafc986f4c9a5',NULL,'UP','Quick',NULL,'2026-12-25 21:17:07.232884');
INSERT INTO "messages" VALUES('e22ecca26ac54ea5b7d4444162debda1','14cf83824d754bdabf15a28dced0638b',NULL,3,3,'USER','COMPLETE','And order 9?',NULL,NULL,'a85b1d98368146e2a773bdf8a88fbb50',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 21:17:07.470230');
INSERT INTO "messages" VALUES('6d669073b86043f6b87cfd8bad1a203e','14cf83824d754bdabf15a28dced0638b',NULL,4,3,'AGENT','ERROR','','The model server refused the request (HTTP 400).',NULL,'a85b1d98368146e2a773bdf8a88fbb50','support','e22ecca26ac54ea5b7d4444162debda1','531dd79e288c42ce90f014b6ac7b7a2a',NULL,NULL,NULL,NULL,'2026-12-25 21:17:07.470230');
INSERT INTO "messages" VALUES('0e292bf230054d829cf5cf10a9c80246','14cf83824d754bdabf15a28dced0638b','297d553f2d41406caca670cadc4ffc89',5,3,'AGENT','COMPLETE','ok',NULL,NULL,'a85b1d98368146e2a773bdf8a88fbb50','support','e22ecca26ac54ea5b7d4444162debda1','23d0c2f0cc5641a6891fcc01edb4baaf',NULL,NULL,NULL,NULL,'2026-12-25 21:17:07.514350');
INSERT INTO "messages" VALUES('2212b415d201404298fe37b3bec120ad','aad4f9ec29fb4d448864c19684edd03e',NULL,1,1,'USER','COMPLETE','Make a report',NULL,NULL,'a85b1d98368146e2a773bdf8a88fbb50',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 21:17:07.566277');
INSERT INTO "messages" VALUES('3b0bd7ec77f14c258e19f1614b6bbb0b','aad4f9ec29fb4d448864c19684edd03e',NULL,2,1,'AGENT','COMPLETE','ok',NULL,NULL,'a85b1d98368146e2a773bdf8a88fbb50','support','2212b415d201404298fe37b3bec120ad','762a8e404e2a411591fe0966fca8ea44',NULL,NULL,NULL,NULL,'2026-12-25 21:17:07.566277');
INSERT INTO "messages" VALUES('1c9602ae6d8f4d55907894ad8da00c20','150bc2c4780f4f2e95b3a8b9aa0e1dcd',NULL,1,1,'USER','COMPLETE','Hi',NULL,NULL,'a85b1d98368146e2a773bdf8a88fbb50',NULL,NULL,NULL,'m',NULL,NULL,NULL,'2026-12-25 21:17:07.681061');
INSERT INTO "messages" VALUES('3dff2b3838a644cb9a6d0cd7c012bd41','150bc2c4780f4f2e95b3a8b9aa0e1dcd',NULL,2,1,'AGENT','COMPLETE','ok',NULL,NULL,'a85b1d98368146e2a773bdf8a88fbb50','support','1c9602ae6d8f4d55907894ad8da00c20','036c9c6345674575a10b160b240a1ca0',NULL,NULL,NULL,NULL,'2026-12-25 21:17:07.681061');
INSERT INTO "messages" VALUES('e050f91409f2407f833548eb7076188e','ba630a8048d140e6bc48bdbd65c3dceb',NULL,1,1,'USER','COMPLETE','I need a person',NULL,NULL,'00000000000040008000000000000001',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 21:17:07.710608');
INSERT INTO "messages" VALUES('51bbc69758de439585be054f4ec9a686','ba630a8048d140e6bc48bdbd65c3dceb',NULL,2,1,'AGENT','COMPLETE','ok',NULL,NULL,'00000000000040008000000000000001','support','e050f91409f2407f833548eb7076188e','6c8f2cab32314deb91cf67ce3610be2f',NULL,NULL,NULL,NULL,'2026-12-25 21:17:07.710608');
INSERT INTO "messages" VALUES('957095c6e7bd417d9cb995bce4695a22','ba630a8048d140e6bc48bdbd65c3dceb',NULL,3,3,'OPERATOR','COMPLETE','How can I help?',NULL,NULL,'128c7ada953b4b389b0d429b425e3bba',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 21:17:07.829969');
INSERT INTO "messages" VALUES('0f07d79738de46dd8c212a614fca6ad3','212c188247174e21a2cd43b2ceb228ce',NULL,1,1,'USER','COMPLETE','I need a person',NULL,NULL,'00000000000040008000000000000001',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 21:17:07.841944');
INSERT INTO "messages" VALUES('925704c4e1d144fd9798030d2f374b93','212c188247174e21a2cd43b2ceb228ce',NULL,2,1,'AGENT','COMPLETE','ok',NULL,NULL,'00000000000040008000000000000001','support','0f07d79738de46dd8c212a614fca6ad3','bfe4896f6e6746e6b7bcdbd6e9bf6dd9',NULL,NULL,NULL,NULL,'2026-12-25 21:17:07.841944');
INSERT INTO "messages" VALUES('f9c3276ca70f4c1fa5d1c7f5eb6d1051','6622301990784f4f866aa05fb7c775d0',NULL,1,1,'USER','COMPLETE','Refund order 7',NULL,NULL,'a85b1d98368146e2a773bdf8a88fbb50',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 21:17:07.886292');
INSERT INTO "messages" VALUES('58dc473f82ca4819bbf7c44f0c5eb55d','6622301990784f4f866aa05fb7c775d0',NULL,2,1,'AGENT','COMPLETE','',NULL,NULL,'a85b1d98368146e2a773bdf8a88fbb50','support','f9c3276ca70f4c1fa5d1c7f5eb6d1051','62d920e753824c67b474f947edc76729',NULL,NULL,NULL,NULL,'2026-12-25 21:17:07.886292');
INSERT INTO "messages" VALUES('9a9feca12b574d779a7a0efbc01704b2','62dce3c2256e4dbbab1fd525bc1293b7',NULL,1,1,'USER','COMPLETE','Where is order 8?',NULL,NULL,'a85b1d98368146e2a773bdf8a88fbb50',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 21:17:09.230108');
INSERT INTO "messages" VALUES('a6460622d15a4c69a2dc1d537e88e530','62dce3c2256e4dbbab1fd525bc1293b7',NULL,2,1,'AGENT','IN_PROGRESS','Looking. ',NULL,NULL,'a85b1d98368146e2a773bdf8a88fbb50','support','9a9feca12b574d779a7a0efbc01704b2','5bbf75b874664156b4dc367bd9d24671',NULL,NULL,NULL,NULL,'2026-12-25 21:17:09.230108');
INSERT INTO "messages" VALUES('be7c9efafe8a4da580bf2aa5804aca37','acdb2c0eb75c4aa69c685b73a9f10726',NULL,1,1,'USER','COMPLETE','Is anybody there?',NULL,NULL,'a85b1d98368146e2a773bdf8a88fbb50',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-25 21:17:09.408404');
INSERT INTO "messages" VALUES('7c2fbcbe7c2549afbf34bfe732ed1bc4','acdb2c0eb75c4aa69c685b73a9f10726',NULL,2,1,'AGENT','IN_PROGRESS','',NULL,NULL,'a85b1d98368146e2a773bdf8a88fbb50','support','be7c9efafe8a4da580bf2aa5804aca37','33ca9b7e3ea84962bc67e97954f0f281',NULL,NULL,NULL,NULL,'2026-12-25 21:17:09.408404');
CREATE TABLE run_marks (
	run_id CHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	mark JSON NOT NULL, 
	CONSTRAINT pk_run_marks PRIMARY KEY (run_id, number), 
	CONSTRAINT fk_run_marks_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "run_marks" VALUES('153398e8bd354032947cafc986f4c9a5',1,'{"offset":9,"event":{"call_id":"8RgW8mH2H","name":"find_order","delegates":false,"arguments":null,"kind":"started"}}');
INSERT INTO "run_marks" VALUES('153398e8bd354032947cafc986f4c9a5',2,'{"offset":9,"event":{"call_id":"8RgW8mH2H","summary":"Order 7 has shipped","guest_summary":"Succeeded","is_error":false,"sources":[],"kind":"finished"}}');
INSERT INTO "run_marks" VALUES('5bbf75b874664156b4dc367bd9d24671',1,'{"offset":9,"event":{"call_id":"jxkjioqFa","name":"find_order","delegates":false,"arguments":null,"kind":"started"}}');
INSERT INTO "run_marks" VALUES('5bbf75b874664156b4dc367bd9d24671',2,'{"offset":9,"event":{"call_id":"jxkjioqFa","summary":"Order 8 has shipped","guest_summary":"Succeeded","is_error":false,"sources":[],"kind":"finished"}}');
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
INSERT INTO "run_steps" VALUES('153398e8bd354032947cafc986f4c9a5',1,1,NULL,'model','{"at":"2026-12-25T21:17:07.417279Z","started_at":"2026-12-25T21:17:07.263826Z","model":"main-model","message":{"text":"Looking. ","calls":[{"id":"8RgW8mH2H","name":"find_order","arguments":"{\"order\": \"7\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('153398e8bd354032947cafc986f4c9a5',2,1,NULL,'call_started','{"at":"2026-12-25T21:17:07.417468Z","call_id":"8RgW8mH2H","name":"find_order","repeatable":true,"delegates":false,"public_arguments":null,"kind":"call_started"}','{"order":"7"}');
INSERT INTO "run_steps" VALUES('153398e8bd354032947cafc986f4c9a5',3,1,NULL,'call_finished','{"at":"2026-12-25T21:17:07.423468Z","name":"find_order","result":{"call_id":"8RgW8mH2H","text":"Order 7 has shipped","is_error":false,"kind":"tool"},"summary":"Order 7 has shipped","guest_summary":"Succeeded","outcome":"succeeded","changes":[],"sources":[],"kind":"call_finished"}','"Order 7 has shipped"');
INSERT INTO "run_steps" VALUES('153398e8bd354032947cafc986f4c9a5',4,1,NULL,'model','{"at":"2026-12-25T21:17:07.427398Z","started_at":"2026-12-25T21:17:07.426011Z","model":"main-model","message":{"text":"It shipped 📦","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('531dd79e288c42ce90f014b6ac7b7a2a',1,1,NULL,'model','{"at":"2026-12-25T21:17:07.498666Z","started_at":"2026-12-25T21:17:07.497205Z","model":"main-model","message":null,"usage":{"input_tokens":0,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":0,"cost":0.0,"estimated":false},"error":"The model server refused the request (HTTP 400).","rejected":"invalid","withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}','"{\"error\": {\"message\": \"The script says to fail.\", \"type\": \"invalid_request_error\", \"code\": null}}"');
INSERT INTO "run_steps" VALUES('23d0c2f0cc5641a6891fcc01edb4baaf',1,1,NULL,'model','{"at":"2026-12-25T21:17:07.553938Z","started_at":"2026-12-25T21:17:07.552197Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('762a8e404e2a411591fe0966fca8ea44',1,1,NULL,'model','{"at":"2026-12-25T21:17:07.577179Z","started_at":"2026-12-25T21:17:07.575750Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('036c9c6345674575a10b160b240a1ca0',1,1,NULL,'model','{"at":"2026-12-25T21:17:07.691772Z","started_at":"2026-12-25T21:17:07.690070Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('6c8f2cab32314deb91cf67ce3610be2f',1,1,NULL,'model','{"at":"2026-12-25T21:17:07.730096Z","started_at":"2026-12-25T21:17:07.722581Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('bfe4896f6e6746e6b7bcdbd6e9bf6dd9',1,1,NULL,'model','{"at":"2026-12-25T21:17:07.863001Z","started_at":"2026-12-25T21:17:07.856908Z","model":"main-model","message":{"text":"ok","calls":[],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('62d920e753824c67b474f947edc76729',1,1,NULL,'model','{"at":"2026-12-25T21:17:07.899283Z","started_at":"2026-12-25T21:17:07.897798Z","model":"main-model","message":{"text":"","calls":[{"id":"3KkKpSCqa","name":"refund","arguments":"{\"order\": \"7\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('62d920e753824c67b474f947edc76729',2,1,NULL,'approval_requested','{"at":"2026-12-25T21:17:07.899440Z","call_id":"3KkKpSCqa","name":"refund","kind":"approval_requested"}','{"order":"7"}');
INSERT INTO "run_steps" VALUES('5bbf75b874664156b4dc367bd9d24671',1,1,NULL,'model','{"at":"2026-12-25T21:17:09.378760Z","started_at":"2026-12-25T21:17:09.249650Z","model":"main-model","message":{"text":"Looking. ","calls":[{"id":"jxkjioqFa","name":"find_order","arguments":"{\"order\": \"8\"}","echo":{}}],"echo":{},"kind":"assistant"},"usage":{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false},"error":null,"rejected":null,"withheld":false,"reminded":0,"extends":false,"refused":false,"purpose":"step","kind":"model"}',NULL);
INSERT INTO "run_steps" VALUES('5bbf75b874664156b4dc367bd9d24671',2,1,NULL,'call_started','{"at":"2026-12-25T21:17:09.378966Z","call_id":"jxkjioqFa","name":"find_order","repeatable":true,"delegates":false,"public_arguments":null,"kind":"call_started"}','{"order":"8"}');
INSERT INTO "run_steps" VALUES('5bbf75b874664156b4dc367bd9d24671',3,1,NULL,'call_finished','{"at":"2026-12-25T21:17:09.385449Z","name":"find_order","result":{"call_id":"jxkjioqFa","text":"Order 8 has shipped","is_error":false,"kind":"tool"},"summary":"Order 8 has shipped","guest_summary":"Succeeded","outcome":"succeeded","changes":[],"sources":[],"kind":"call_finished"}','"Order 8 has shipped"');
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
INSERT INTO "runs" VALUES('153398e8bd354032947cafc986f4c9a5','14cf83824d754bdabf15a28dced0638b',1,'77d83595358f4c878cd0c7e06af72835','07dd6ebc012044eaaa14d70eedb9a783',NULL,NULL,'support','Support','a85b1d98-3681-46e2-a773-bdf8a88fbb50','a85b1d98368146e2a773bdf8a88fbb50',NULL,NULL,'07dd6ebc012044eaaa14d70eedb9a783','COMPLETED',NULL,NULL,0,'2026-12-25 21:17:13.257528',1,0,0,2,4,9,NULL,'{"input_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":10,"cost":0.00004,"estimated":false}',NULL,'2026-12-25 21:17:07.232884','2026-12-25 21:17:07.257570','2026-12-25 21:17:07.416494','2026-12-25 21:17:07.431218','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"a85b1d98-3681-46e2-a773-bdf8a88fbb50","scopes":["conversation:read","conversation:manage","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"e7f15054-cb19-4b4c-8308-5778b8533cea","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('531dd79e288c42ce90f014b6ac7b7a2a','14cf83824d754bdabf15a28dced0638b',6,'e22ecca26ac54ea5b7d4444162debda1','6d669073b86043f6b87cfd8bad1a203e',NULL,NULL,'support','Support','a85b1d98-3681-46e2-a773-bdf8a88fbb50','a85b1d98368146e2a773bdf8a88fbb50',NULL,NULL,'6d669073b86043f6b87cfd8bad1a203e','FAILED','The model server refused the request (HTTP 400).',NULL,0,'2026-12-25 21:17:13.478494',1,0,0,0,1,0,NULL,'{"input_tokens":0,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":0,"cost":0.0,"estimated":false}',NULL,'2026-12-25 21:17:07.470230','2026-12-25 21:17:07.478523',NULL,'2026-12-25 21:17:07.499984','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"a85b1d98-3681-46e2-a773-bdf8a88fbb50","scopes":["conversation:read","conversation:manage","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"e7f15054-cb19-4b4c-8308-5778b8533cea","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('23d0c2f0cc5641a6891fcc01edb4baaf','14cf83824d754bdabf15a28dced0638b',8,'e22ecca26ac54ea5b7d4444162debda1','0e292bf230054d829cf5cf10a9c80246','297d553f2d41406caca670cadc4ffc89',NULL,'support','Support','a85b1d98-3681-46e2-a773-bdf8a88fbb50','a85b1d98368146e2a773bdf8a88fbb50',NULL,NULL,'0e292bf230054d829cf5cf10a9c80246','COMPLETED',NULL,NULL,0,'2026-12-25 21:17:13.530033',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 21:17:07.514350','2026-12-25 21:17:07.530066','2026-12-25 21:17:07.553736','2026-12-25 21:17:07.555907','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"a85b1d98-3681-46e2-a773-bdf8a88fbb50","scopes":["conversation:read","conversation:manage","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"e7f15054-cb19-4b4c-8308-5778b8533cea","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('762a8e404e2a411591fe0966fca8ea44','aad4f9ec29fb4d448864c19684edd03e',1,'2212b415d201404298fe37b3bec120ad','3b0bd7ec77f14c258e19f1614b6bbb0b',NULL,NULL,'support','Support','a85b1d98-3681-46e2-a773-bdf8a88fbb50','a85b1d98368146e2a773bdf8a88fbb50',NULL,'s','3b0bd7ec77f14c258e19f1614b6bbb0b','COMPLETED',NULL,NULL,0,'2026-12-25 21:17:13.572831',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}','df43d0b2edfa44de98da0746e5b29c14','2026-12-25 21:17:07.566277','2026-12-25 21:17:07.572863','2026-12-25 21:17:07.576999','2026-12-25 21:17:07.578444','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"a85b1d98-3681-46e2-a773-bdf8a88fbb50","scopes":["conversation:read","conversation:manage","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"e7f15054-cb19-4b4c-8308-5778b8533cea","guest":null,"expires_at":null,"external_id":null},"data":{},"history":[{"text":"Make a report","images":[],"kind":"user"}],"max_history":null,"history_from":null,"plan_mode":false,"keeping":{"artifact_id":null,"notify":false},"resolution":null,"front_end":null,"needs_title":false}',NULL,'{"title":"Report"}',NULL);
INSERT INTO "runs" VALUES('036c9c6345674575a10b160b240a1ca0','150bc2c4780f4f2e95b3a8b9aa0e1dcd',1,'1c9602ae6d8f4d55907894ad8da00c20','3dff2b3838a644cb9a6d0cd7c012bd41',NULL,NULL,'support','Support','a85b1d98-3681-46e2-a773-bdf8a88fbb50','a85b1d98368146e2a773bdf8a88fbb50',NULL,NULL,'3dff2b3838a644cb9a6d0cd7c012bd41','COMPLETED',NULL,NULL,0,'2026-12-25 21:17:13.687963',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 21:17:07.681061','2026-12-25 21:17:07.687998','2026-12-25 21:17:07.691601','2026-12-25 21:17:07.693049','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"a85b1d98-3681-46e2-a773-bdf8a88fbb50","scopes":["conversation:read","conversation:manage","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"e7f15054-cb19-4b4c-8308-5778b8533cea","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":{"thread_id":"t","run_id":"r","tools":[],"context":[],"forwarded_props":null,"guidance":[]},"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('6c8f2cab32314deb91cf67ce3610be2f','ba630a8048d140e6bc48bdbd65c3dceb',1,'e050f91409f2407f833548eb7076188e','51bbc69758de439585be054f4ec9a686',NULL,NULL,'support','Support','00000000-0000-4000-8000-000000000001|5d222e47-fd61-4da5-b41f-23f9d7b5776d','00000000000040008000000000000002','site',NULL,'51bbc69758de439585be054f4ec9a686','COMPLETED',NULL,NULL,0,'2026-12-25 21:17:13.720450',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 21:17:07.710608','2026-12-25 21:17:07.720478','2026-12-25 21:17:07.729888','2026-12-25 21:17:07.734430','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"00000000-0000-4000-8000-000000000001","scopes":["agent:execute"],"email":null,"key_id":null,"guest":{"visitor_id":"5d222e47-fd61-4da5-b41f-23f9d7b5776d","widget_id":"site","agent_id":"support","known":null},"expires_at":"2026-12-25T21:32:07Z","external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('bfe4896f6e6746e6b7bcdbd6e9bf6dd9','212c188247174e21a2cd43b2ceb228ce',1,'0f07d79738de46dd8c212a614fca6ad3','925704c4e1d144fd9798030d2f374b93',NULL,NULL,'support','Support','00000000-0000-4000-8000-000000000001|b3a15506-81fd-4c62-9a39-52296d4a61b3','00000000000040008000000000000002','site',NULL,'925704c4e1d144fd9798030d2f374b93','COMPLETED',NULL,NULL,0,'2026-12-25 21:17:13.854402',1,0,0,0,1,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 21:17:07.841944','2026-12-25 21:17:07.854435','2026-12-25 21:17:07.862796','2026-12-25 21:17:07.867879','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"00000000-0000-4000-8000-000000000001","scopes":["agent:execute"],"email":null,"key_id":null,"guest":{"visitor_id":"b3a15506-81fd-4c62-9a39-52296d4a61b3","widget_id":"site","agent_id":"support","known":null},"expires_at":"2026-12-25T21:32:07Z","external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('62d920e753824c67b474f947edc76729','6622301990784f4f866aa05fb7c775d0',1,'f9c3276ca70f4c1fa5d1c7f5eb6d1051','58dc473f82ca4819bbf7c44f0c5eb55d',NULL,NULL,'support','Support','a85b1d98-3681-46e2-a773-bdf8a88fbb50','a85b1d98368146e2a773bdf8a88fbb50',NULL,NULL,'58dc473f82ca4819bbf7c44f0c5eb55d','WAITING_FOR_USER',NULL,NULL,0,'2026-12-25 21:17:13.894924',1,0,0,0,2,0,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 21:17:07.886292','2026-12-25 21:17:07.894957',NULL,'2026-12-25 21:17:07.900843','{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"a85b1d98-3681-46e2-a773-bdf8a88fbb50","scopes":["conversation:read","conversation:manage","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"e7f15054-cb19-4b4c-8308-5778b8533cea","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('5bbf75b874664156b4dc367bd9d24671','62dce3c2256e4dbbab1fd525bc1293b7',1,'9a9feca12b574d779a7a0efbc01704b2','a6460622d15a4c69a2dc1d537e88e530',NULL,NULL,'support','Support','a85b1d98-3681-46e2-a773-bdf8a88fbb50','a85b1d98368146e2a773bdf8a88fbb50',NULL,NULL,'a6460622d15a4c69a2dc1d537e88e530','RUNNING',NULL,NULL,0,'2026-12-25 21:17:15.247190',1,0,0,2,3,9,NULL,'{"input_tokens":10,"cache_read_tokens":0,"cache_write_tokens":0,"output_tokens":5,"cost":0.00002,"estimated":false}',NULL,'2026-12-25 21:17:09.230108','2026-12-25 21:17:09.247261','2026-12-25 21:17:09.377854',NULL,'{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"a85b1d98-3681-46e2-a773-bdf8a88fbb50","scopes":["conversation:read","conversation:manage","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"e7f15054-cb19-4b4c-8308-5778b8533cea","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
INSERT INTO "runs" VALUES('33ca9b7e3ea84962bc67e97954f0f281','acdb2c0eb75c4aa69c685b73a9f10726',1,'be7c9efafe8a4da580bf2aa5804aca37','7c2fbcbe7c2549afbf34bfe732ed1bc4',NULL,NULL,'support','Support','a85b1d98-3681-46e2-a773-bdf8a88fbb50','a85b1d98368146e2a773bdf8a88fbb50',NULL,NULL,'7c2fbcbe7c2549afbf34bfe732ed1bc4','QUEUED',NULL,NULL,0,NULL,0,0,0,0,0,0,NULL,NULL,NULL,'2026-12-25 21:17:09.408404',NULL,NULL,NULL,'{"settings_file":"/srv/shop/rejoinder.toml","backend":"inline","model":"main","workspace":null,"timeout_seconds":90.0,"log_preview_chars":null,"capabilities":["model:main","agent:support","tool:find_order","tool:refund"]}','{"caller":{"user_id":"a85b1d98-3681-46e2-a773-bdf8a88fbb50","scopes":["conversation:read","conversation:manage","agent:execute","conversation:write"],"email":"ada@example.com","key_id":"e7f15054-cb19-4b4c-8308-5778b8533cea","guest":null,"expires_at":null,"external_id":null},"data":{},"history":null,"max_history":null,"history_from":null,"plan_mode":false,"keeping":null,"resolution":null,"front_end":null,"needs_title":false}',NULL,'{}',NULL);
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
INSERT INTO "users" VALUES('00000000000040008000000000000001',NULL,NULL,'guest',0,NULL,NULL,NULL,NULL,'2026-12-25 21:17:05.739975');
INSERT INTO "users" VALUES('00000000000040008000000000000002',NULL,NULL,'system',0,NULL,NULL,NULL,NULL,'2026-12-25 21:17:05.739975');
INSERT INTO "users" VALUES('128c7ada953b4b389b0d429b425e3bba','admin@example.com',NULL,'admin',0,NULL,NULL,NULL,NULL,'2026-12-25 21:17:07.040121');
INSERT INTO "users" VALUES('a85b1d98368146e2a773bdf8a88fbb50','ada@example.com',NULL,'user',0,NULL,NULL,NULL,NULL,'2026-12-25 21:17:07.053549');
INSERT INTO "users" VALUES('9068106593fa49da81d15c0b337e942c','olu@example.com','Olú','operator',0,'$argon2id$v=19$m=19456,t=3,p=1$zTbpcIjDbCV9PxP8iShBzA$qZS/FFYZW/PkC6ddgaFn84VHrAIj6DXeCBNpXSkPZk8',NULL,NULL,NULL,'2026-12-25 21:17:07.082993');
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
INSERT INTO "webhooks" VALUES('be6fc21ce21c43f38c3153d81757d023','212c188247174e21a2cd43b2ceb228ce','2026-12-25 21:17:07.880814',1,'2026-12-25 21:17:07.925583','2026-12-25 21:17:12.935410');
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
CREATE INDEX ix_runs_superseded ON runs (conversation_id) WHERE superseded_text IS NOT NULL;
CREATE INDEX ix_webhooks_conversation_id ON webhooks (conversation_id);
CREATE INDEX ix_webhooks_due ON webhooks (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX ix_decisions_open ON decisions (conversation_id) WHERE answer IS NULL;
CREATE INDEX ix_messages_conversation_id_turn_sequence ON messages (conversation_id, turn, sequence);
CREATE UNIQUE INDEX ix_messages_idempotency_key ON messages (idempotency_key) WHERE idempotency_key IS NOT NULL;
COMMIT;
