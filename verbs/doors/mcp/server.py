"""The MCP server, on standard input and output."""

import asyncio
from contextlib import closing

from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from ....engine.refusal import Refusal, file_error
from ....projections.render import render
from .host import Host
from .tools import Manual, Show, schema


def server(host: Host) -> Server[object]:
    tools = [
        types.Tool(
            name=name,
            description=form.summary(),
            input_schema=schema(form, host.pinned),
            annotations=types.ToolAnnotations(read_only_hint=True) if form in (Show, Manual) else None,
        )
        for name, form in host.forms.items()
    ]

    async def list_tools(context: object, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=tools)

    async def call_tool(context: object, params: types.CallToolRequestParams) -> types.CallToolResult:
        try:
            reply, text = await asyncio.to_thread(host.call, params.name, dict(params.arguments or {}))
        except (Refusal, OSError) as error:
            refusal = error if isinstance(error, Refusal) else file_error(error)
            reply, text = refusal.as_json(), refusal.as_text()
        reply = {"ok": True} | reply
        content = types.TextContent(type="text", text=text)
        return types.CallToolResult(content=[content], structured_content=reply, is_error=not reply["ok"])

    instructions = render("skill/instructions.md.j2", seat=host.pinned)
    return Server[object]("moot", instructions=instructions, on_list_tools=list_tools, on_call_tool=call_tool)


async def serve(host: Host) -> None:
    with closing(host):
        moot = server(host)
        async with stdio_server() as (read, write):
            await moot.run(read, write, moot.create_initialization_options())
