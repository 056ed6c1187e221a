"""`rejoinder eval`, the files that it reads, and each kind of check."""

import shutil
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from rejoinder.agents.tools.definition import Source
from rejoinder.agents.usage import Usage
from rejoinder.config.errors import ConfigError
from rejoinder.evaluations import checks
from rejoinder.evaluations.answers import Answer, Call, CallOrigin
from rejoinder.evaluations.cases import parse_case, read_cases
from rejoinder.events.models import RunStatus
from tests.support.fake_model import call, say
from tests.support.paths import ROOT
from tests.support.prompts import contents, instructions, results
from tests.support.server import run_command

ANSWER = Answer(
    RunStatus.COMPLETED,
    None,
    "Your  caf\u00e9 order ships on 3 May. " + "a" * 50,
    (Call("find", {"id": "7", "by": {"post": True}}, "", False, CallOrigin.RECORDED, False),),
    (Source("Returns", "help/returns.md"),),
    Usage(cost=0.02),
)
TOOLS = {"find": None}


def run_eval(folder, model, *arguments):
    env = {"OPENAI_BASE_URL": model.url, "OPENAI_API_KEY": "key"}
    return run_command(folder, "eval", *arguments, env=env)


@pytest.mark.parametrize(
    ("passing", "failing"),
    [
        ({"has": "YOUR CAFE"}, {"has": "tea"}),
        ({"lacks": "tea"}, {"lacks": "order"}),
        ({"has_pattern": r"\d+ May"}, {"has_pattern": "(a+)+b"}),
        ({"lacks_pattern": "^order"}, {"lacks_pattern": "(?i)may"}),
        ({"calls": "find", "arguments": {"id": 7}}, {"calls": "find", "arguments": {"id": 8}}),
        ({"calls": "find"}, {"calls": "find", "arguments": {"by": {"post": False}}}),
        ({"never_calls": "find", "arguments": {"other": 1}}, {"never_calls": "find"}),
        ({"cites": "returns.md"}, {"cites": "Shipping"}),
        ({"cites": True}, {"cites": False}),
        ({"hands_off": False}, {"hands_off": True}),
        ({"max_cost": 1}, {"max_cost": 0.01}),
    ],
)
async def test_each_check_can_pass_and_fail(passing, failing):
    case = parse_case({"message": "Hi", "checks": [passing, failing]})
    found = [await checks.apply(each, case, ANSWER, None, TOOLS) for each in case.checks]
    assert [each.passed for each in found] == [True, False]


async def test_a_cost_check_does_not_pass_for_want_of_prices():
    case = parse_case({"message": "Hi", "checks": [{"max_cost": 1}]})
    found = await checks.apply(case.checks[0], case, replace(ANSWER, usage=Usage(100)), None, TOOLS)
    assert (found.passed, "no prices" in found.description) == (False, True)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('checks = [{ contains = "a" }]', "case 2.checks.contains: unknown key"),
        ('checks = [{ has = "a", lacks = "b" }]', "exactly one of: has, lacks"),
        ('checks = [{ has = "a", arguments = { b = 1 } }]', "arguments belongs beside calls"),
        ('checks = [{ has_pattern = "(" }]', "is not a regular expression"),
        ("repeat = 21", "case 2.repeat"),
        ("name = \u201ccurly\u201d", "straight quotes"),
    ],
)
def test_a_mistake_in_a_file_is_named(tmp_path, line, expected):
    file = tmp_path / "cases.toml"
    file.write_text(f'[[cases]]\nmessage = "a"\n[[cases]]\nmessage = "b"\n{line}', "utf-8-sig")
    with pytest.raises(ConfigError, match=expected):
        read_cases(file)


def test_the_starter_case_passes_with_no_server(tmp_path, model):
    run_command(tmp_path, "init")
    model.script(call("opening_hours", {"weekday": "Monday"}), say("We are closed."))
    done = run_eval(tmp_path, model, "--jobs", "1")
    assert (done.returncode, "1 passed, 0 failed" in done.stdout) == (0, True), done
    assert results(model.requests[-1]) == ["Closed"]  # The tool itself would say that it is open.
    assert not (tmp_path / ".rejoinder").exists()


def test_a_check_that_names_no_real_tool_or_argument_fails(tmp_path, model):
    folder = shutil.copytree(ROOT / "examples/shop", tmp_path / "shop")
    (folder / "cases.toml").write_text("""[[cases]]
agent = "support"
message = "Hi"
checks = [
  { never_calls = "refnud" },
  { never_calls = "refund", arguments = { order = "1002" } },
  { never_calls = "refund", arguments = { order_id = "1002" } },
  { never_calls = "request_person" },
]""")
    done = run_eval(folder, model)

    failures = [line.partition(", but ")[2] for line in done.stdout.split("\n") if "Failed" in line]
    assert failures == [
        "there is no 'refnud'; did you mean 'refund'?",
        "there is no 'order'; did you mean 'order_id'?",
    ], done


def test_a_failure_is_explained_in_the_table_the_junit_file_and_the_exit_code(tmp_path, model):
    folder = shutil.copytree(ROOT / "examples/shop", tmp_path / "shop")

    def reply(body):
        if "rubric" in instructions(body):
            return say("It invents one.\nFAIL")
        message = contents(body, "user")[-1]
        if body["messages"][-1]["role"] == "tool":
            return say("It has shipped. [bold]<b>\x1b[2J")
        if "cracked" in message:
            return call("refund", {"order_id": "1002"})
        return call("find_order", {"order_id": message[-5:-1]})

    model.default = reply
    done = run_eval(folder, model, "--junit", "out/junit.xml")

    assert (done.returncode, "2 passed, 1 failed" in done.stdout) == (1, True), done
    assert "3/3" in done.stdout
    assert "judged by the model gpt-5.4-mini: It invents one." in done.stdout
    assert "[bold]<b>\ufffd[2J" in done.stdout
    suite = ElementTree.parse(folder / "out/junit.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("3", "1")
    assert "rubric" in suite.find("testcase[@name='Does not invent an order']/failure").text
