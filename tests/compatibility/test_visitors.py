"""Visitors' tokens from 0.1.0 still work. Its own code signed these, to last for centuries."""

import json
from pathlib import Path

from tests.compatibility.site import RELEASES, Site
from tests.support.client import Client
from tests.support.deployment import ORIGIN

TOKENS = json.loads(Path(__file__).with_name("tokens-0.1.0.json").read_text("utf-8"))
OWN = "{ conversations { nodes { messages { nodes { text } } } } }"
VISITOR = "query ($id: ID!) { conversation(id: $id) { visitor { externalId name } } }"


async def test_a_guest_and_a_known_visitor_are_who_they_were(tmp_path, model, redis, http):
    with Site(tmp_path, model, redis) as site:
        await site.restore((RELEASES / "0.1.0" / "sqlite.sql").read_text("utf-8"))
        url = site.api.start().url

        body = {"widgetKey": "pk_site", "refreshToken": TOKENS["refresh"]}
        async with http.post(f"{url}/widget/session", json=body, headers={"Origin": ORIGIN}) as r:
            renewed = (await r.json())["token"]
        for token in (TOKENS["guest"], renewed):
            (own,) = (await Client(http, url, token).ask(OWN))["nodes"]
            assert own["messages"]["nodes"][0] == {"text": "I need a person"}

        turn = await Client(http, url, TOKENS["known"]).send(agentId="stored")
        admin = await site.user(http, admin=True)
        found = await admin.ask(VISITOR, id=turn["conversation"]["id"])
        assert found["visitor"] == {"externalId": "c1", "name": "Kim"}
