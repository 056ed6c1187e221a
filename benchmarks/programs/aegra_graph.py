"""Aegra's agents. They run in Aegra's own environment."""

from langchain_core.tools import tool
from langchain_openai import ChatOpenAI
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

model = ChatOpenAI(model="mock", use_responses_api=False)


@tool
async def find_order(order_id: str) -> dict[str, str]:
    """Look up an order."""
    return {"id": order_id, "state": "shipped"}


model_with_tools = model.bind_tools([find_order])


async def answer(state: MessagesState) -> MessagesState:
    return {"messages": [await model.ainvoke(state["messages"])]}


async def answer_with_tools(state: MessagesState) -> MessagesState:
    return {"messages": [await model_with_tools.ainvoke(state["messages"])]}


graph = StateGraph(MessagesState).add_node(answer).add_edge(START, "answer").compile()
website = (
    StateGraph(MessagesState)
    .add_node("answer", answer_with_tools)
    .add_node("tools", ToolNode([find_order]))
    .add_edge(START, "answer")
    .add_conditional_edges("answer", tools_condition)
    .add_edge("tools", "answer")
    .compile()
)
