from tests.support.client import eventually

_TOOLS = [f"tests.support.toolbox:{name}" for name in ("echo", "pay", "refund", "subscribe")]
CONFIG = f"""
[models.main]
provider = "openai"
name = "main-model"
base_url = "{{url}}"
max_retries = 0
input_price = 2.0
output_price = 10.0

[models.other]
provider = "openai"
name = "other-model"
base_url = "{{url}}"
max_retries = 0

[agents.support]
model = "main"
tools = {_TOOLS}
knowledge = ["help/"]
children = ["clerk"]
workspace = "."

[agents.clerk]
model = "main"
instructions = "You are the clerk."
tools = ["tests.support.toolbox:pay"]
workspace = "."

[agents.far]
url = "http://127.0.0.1:1/agent"

[widgets.site]
key = "pk_site"
agent = "support"
allowed_origins = ["{{origin}}"]
handoff = true
daily_budget = {{{{ tokens = 100_000_000 }}}}
"""

_ANSWER = """{ status text handedOff tries passes sources { title } usage { cost }
  calls { name arguments result origin byChild } checks { description passed judgedBy } }"""
_EVALUATION = """{ id status finished errorMessage version baselineVersion tokens cost
  budget { tokens cost } progress { total done verdicts { verdict count } } }"""
_RESULTS = f"""query ($id: ID!, $first: Int!, $after: String) {{ evaluation(id: $id) {{
  results(first: $first, after: $after) {{ pageInfo {{ hasNextPage endCursor }} nodes {{
    name message runId verdict leftRecord text originalText
    old {_ANSWER} new {_ANSWER} }} }} }} }}"""


async def start(admin, **options):
    query = f"mutation ($x: EvaluationInput!) {{ startEvaluation(input: $x) {_EVALUATION} }}"
    return await admin.ask(query, x={"agentId": "support", **options})


async def read(admin, evaluation):
    query = f"query ($id: ID!) {{ evaluation(id: $id) {_EVALUATION} }}"
    return await admin.ask(query, id=evaluation["id"])


async def finished(admin, evaluation, seconds=30):
    async def if_finished():
        return (found := await read(admin, evaluation))["finished"] and found

    return await eventually(if_finished, seconds)


async def results_of(admin, evaluation, page_size=20):
    found, after = [], None
    while True:
        page = await admin.ask(_RESULTS, id=evaluation["id"], first=page_size, after=after)
        found += page["results"]["nodes"]
        if not page["results"]["pageInfo"]["hasNextPage"]:
            return found
        after = page["results"]["pageInfo"]["endCursor"]


async def evaluate(admin, **options):
    """Runs an evaluation to its end, and returns its results."""
    ended = await finished(admin, await start(admin, **options))
    assert ended["status"] == "COMPLETED", ended
    return await results_of(admin, ended)


async def replay(admin, turn, **options):
    [result] = await evaluate(admin, runIds=[turn["run"]["id"]], **options)
    return result


async def add_case(admin, test_set, **definition):
    query = """mutation ($set: ID!, $case: JSON!) {
      createTestCase(testSetId: $set, definition: $case) { id } }"""
    return await admin.ask(query, set=test_set, case=definition)


async def save_case(admin, turn, test_set):
    query = """mutation ($run: ID!, $set: ID) {
      createTestCaseFromRun(runId: $run, testSetId: $set) { id definition originalText } }"""
    return await admin.ask(query, run=turn["run"]["id"], set=test_set)


async def cases_in(admin, test_set):
    query = "query ($set: ID!) { testCases(testSetId: $set) { nodes { id name } } }"
    return (await admin.ask(query, set=test_set))["nodes"]
