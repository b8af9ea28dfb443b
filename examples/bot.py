#!/usr/bin/env python3
"""A whole client of docs/protocol.md. It takes the first offer and the first legal picks.

python3 examples/bot.py sgs play --stdio --players 4
"""

import json
import subprocess
import sys
from typing import Any

Message = dict[str, Any]


def grow(question: int, selection: Message, step: Message) -> Message:
    """Answer if the selection is complete, and otherwise add a pick and ask what may follow it."""
    if step["complete"]:
        return {"type": "answer", "question": question, **selection}
    part = "targets" if step["targets"] else "cards"
    return {"type": "select", "question": question, **selection, part: selection[part] + step[part][:1]}


def begin(question: Message) -> Message:
    """Take an offer at every other chance, so that no turn goes on for ever."""
    if question["decline"] and (not question["offers"] or question["id"] % 2):
        return {"type": "decline", "question": question["id"]}
    offer = question["offers"][0]
    if offer["picking"] == "whole":
        return {"type": "hint", "question": question["id"]}
    if offer["options"] and not offer["start"]["option"]:
        return {"type": "select", "question": question["id"], **offer["start"], "option": offer["options"][0]["id"]}
    return grow(question["id"], offer["start"], offer["next"])


def reply_to(message: Message) -> Message | None:
    match message["type"]:
        case "question":
            return begin(message)
        case "next":
            return grow(message["question"], message["selection"], message)
        case "hint":
            kind = "answer" if message["selection"] else "decline"
            return {"type": kind, "question": message["question"], **(message["selection"] or {})}
        case "refused":
            sys.exit(f"refused: {message['message']['en']}")
        case "update" if message["view"]["result"]:
            print(message["view"]["result"]["line"]["en"])
    return None


def main(command: list[str]) -> int:
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as table:
        assert table.stdin and table.stdout
        for line in table.stdout:
            if reply := reply_to(json.loads(line)):
                print(json.dumps(reply), file=table.stdin, flush=True)
    return table.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ["sgs", "play", "--stdio"]))
