from langchain_core.messages import AIMessage, SystemMessage
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

MODEL = "gpt-6-luna"
INSTRUCTIONS = "You answer questions about orders. Look an order up before you say anything about it."
ORDERS = {"1077": "On its way. It should arrive on 3 March."}


@tool
def find_order(number: str) -> str:
    """Returns the status of an order."""
    return ORDERS.get(number, "There is no such order.")


model = ChatOpenAI(model=MODEL, reasoning_effort="none").bind_tools([find_order])


def think(state: MessagesState) -> dict:
    return {"messages": [model.invoke([SystemMessage(INSTRUCTIONS), *state["messages"]])]}


graph = (
    StateGraph(MessagesState)
    .add_node("think", think)
    .add_node("tools", ToolNode([find_order]))
    .add_edge(START, "think")
    .add_conditional_edges("think", tools_condition)
    .add_edge("tools", "think")
    .compile()
)


def reply(request: dict) -> dict:
    history = request["messages"]
    added = graph.invoke({"messages": history})["messages"][len(history) :]
    replies = [message for message in added if isinstance(message, AIMessage)]
    return {
        "answer": replies[-1].text,
        "toolCalls": [{"name": call["name"], "arguments": call["args"]} for one in replies for call in one.tool_calls],
        "usage": {
            "inputTokens": sum(one.usage_metadata["input_tokens"] for one in replies),
            "outputTokens": sum(one.usage_metadata["output_tokens"] for one in replies),
            "model": MODEL,
        },
    }
