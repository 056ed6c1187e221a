import json
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from rejoinder.agents.providers.anthropic.stream import AnthropicReader
from rejoinder.agents.providers.base import Model
from rejoinder.agents.providers.openai.chat_stream import OpenAIReader
from rejoinder.agents.providers.sse import EventDecoder
from rejoinder.text import clean
from tests.providers.helpers import chunk, message_events, text_block

APIS = [
    (OpenAIReader, lambda chunks: [*(chunk(content=one) for one in chunks), chunk("stop")]),
    (AnthropicReader, lambda chunks: message_events(text_block(*chunks))),
]
PIECES = st.lists(
    st.lists(st.sampled_from([*"a é世😀\n\r\x00\x85\u2028\ufeff", "\ud83d", "\ude00"])).map("".join)
)


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(
    api=st.sampled_from(APIS),
    chunks=PIECES,
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
    field=st.sampled_from(["data: ", "data:"]),
    indent=st.sampled_from([None, 1]),
    opening=st.sampled_from(["", "\ufeff", ": keep-alive\n\n", "retry: 5\nid: 1\nevent: x\n"]),
    data=st.data(),
)
def test_the_text_does_not_depend_on_framing_or_splits(
    api, chunks, newline, field, indent, opening, data
):
    reader_class, events = api
    stream = opening
    for event in events(chunks):
        lines = json.dumps(event, ensure_ascii=False, indent=indent).split("\n")
        stream += "".join(f"{field}{line}\n" for line in lines) + "\n"
    wire = stream.replace("\n", newline).encode(errors="backslashreplace")
    every_byte = st.just(range(len(wire)))
    cuts = data.draw(every_byte | st.lists(st.integers(0, len(wire))).map(sorted))

    deltas = []
    reader = reader_class(Model("any", "m"), deltas.append)
    for start, end in pairwise([0, *cuts, len(wire)]):
        reader.feed(wire[start:end])

    assert reader.finish().message.text == "".join(deltas) == clean("".join(chunks))
    assert all(deltas)


def test_two_usual_events_can_be_cut_at_any_byte():
    wire = b'data: {"a": 1}\n\ndata: {"b": 2}\n\n'
    for cut in range(len(wire)):
        decoder = EventDecoder()
        assert decoder.feed(wire[:cut]) + decoder.feed(wire[cut:]) == ['{"a": 1}', '{"b": 2}']
