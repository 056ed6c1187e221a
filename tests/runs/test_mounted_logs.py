"""What Docket logs in an application that mounts the server, whose logging is its own."""

from pydantic import SecretStr
from redis.asyncio import Redis

from tests.support.client import eventually
from tests.support.configs import SMALLEST_SITE
from tests.support.deployment import ORIGIN, Deployment
from tests.support.hosting import hosted


async def test_a_quiet_redis_is_not_reported_as_unavailable(
    tmp_path, model, postgres, redis_class, caplog
):
    with redis_class() as redis:
        config = SMALLEST_SITE.format(url=model.url, origin=ORIGIN)
        deployment = Deployment(tmp_path, config, postgres, redis)
        url = f"{redis.url}?socket_timeout=2"
        deployment.settings = deployment.settings.model_copy(update={"redis_url": SecretStr(url)})

        async with hosted(deployment), Redis.from_url(redis.url) as client:

            async def has_read_again():
                """Each of two Dockets reads its strike list twice, and once after each timeout."""
                reads = (await client.info("commandstats")).get("cmdstat_xread", {})
                return reads.get("calls", 0) > 4

            await eventually(has_read_again)

    assert "docket.strikelist" not in {record.name for record in caplog.records}
