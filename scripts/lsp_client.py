"""A small blocking LSP client, for the tests and the benchmark."""

import json
import queue
import subprocess
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import IO, Any

Message = dict[str, Any]

PATIENCE = 180


class ResponseError(Exception):
    pass


class Client:
    def __init__(
        self,
        command: Sequence[str],
        settings: Mapping[str, object] | None = None,
        capabilities: Mapping[str, object] | None = None,
        errors: IO[bytes] | None = None,
    ) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=errors)
        self.seen: list[Message] = []
        self.versions: dict[str, int] = {}
        self._inbox: queue.SimpleQueue[Message] = queue.SimpleQueue()
        self._last_id = 0
        threading.Thread(target=self._read, daemon=True).start()
        options = {"status": True, **(settings or {})}
        start = {"processId": None, "rootUri": None, "capabilities": capabilities or {}}
        self.initialized = self.request("initialize", start | {"initializationOptions": options})
        self.notify("initialized", {})

    def _read(self) -> None:
        assert self.process.stdout
        while header := self.process.stdout.readline():
            while self.process.stdout.readline().strip():
                pass
            self._inbox.put(json.loads(self.process.stdout.read(int(header.split(b":")[1]))))

    def _send(self, **message: object) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def notify(self, method: str, params: object) -> None:
        self._send(method=method, params=params)

    def request(self, method: str, params: object) -> Any:
        self._last_id += 1
        self._send(id=self._last_id, method=method, params=params)
        answer = self.until(lambda m: m.get("id") == self._last_id and "method" not in m)
        if "error" in answer:
            raise ResponseError(answer["error"]["message"])
        return answer.get("result")

    def until(self, is_wanted: Callable[[Message], object]) -> Message:
        while True:
            message = self._inbox.get(timeout=PATIENCE)
            self.seen.append(message)
            if "method" in message and "id" in message:
                self._send(id=message["id"], result=None)
            if is_wanted(message):
                return message

    def wait_for(self, method: str, **wanted: object) -> Any:
        """The parameters of the next such notification that has the wanted values."""
        return self.until(
            lambda m: m.get("method") == method and wanted.items() <= m["params"].items()
        )["params"]

    def received(self, method: str) -> list[Any]:
        return [message["params"] for message in self.seen if message.get("method") == method]

    def command(self, name: str, *arguments: object) -> Any:
        params = {"command": f"wordrung.{name}", "arguments": arguments}
        return self.request("workspace/executeCommand", params)

    def open(self, uri: str, text: str, language: str = "markdown") -> None:
        self.versions[uri] = 1
        item = {"uri": uri, "languageId": language, "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def edit(self, uri: str, start: tuple[int, int], end: tuple[int, int], text: str) -> None:
        self.versions[uri] += 1
        change = {"range": {"start": position(*start), "end": position(*end)}, "text": text}
        document = {"uri": uri, "version": self.versions[uri]}
        self.notify(
            "textDocument/didChange", {"textDocument": document, "contentChanges": [change]}
        )

    def close(self, uri: str) -> None:
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def diagnostics(self, uri: str) -> Any:
        """The next ones for the latest version."""
        wanted = {"uri": uri, "version": self.versions[uri]}
        return self.wait_for("textDocument/publishDiagnostics", **wanted)["diagnostics"]

    def settled(self, uri: str, **status: object) -> Any:
        """The diagnostics once all of the latest version has been analysed."""
        self.wait_for("wordrung/status", uri=uri, version=self.versions[uri], busy=False, **status)
        published = self.received("textDocument/publishDiagnostics")
        return [params for params in published if params["uri"] == uri][-1]["diagnostics"]

    def hover(self, uri: str, line: int, column: int) -> Any:
        params = {"textDocument": {"uri": uri}, "position": position(line, column)}
        return self.request("textDocument/hover", params)

    def actions(self, uri: str, line: int, column: int) -> Any:
        place = {"start": position(line, column), "end": position(line, column)}
        params = {"textDocument": {"uri": uri}, "range": place, "context": {"diagnostics": []}}
        return self.request("textDocument/codeAction", params)

    def in_lines(self, method: str, uri: str, first: int, last: int) -> Any:
        place = {"start": position(first, 0), "end": position(last, 0)}
        return self.request(
            f"textDocument/{method}", {"textDocument": {"uri": uri}, "range": place}
        )

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()


def position(line: int, column: int) -> dict[str, int]:
    return {"line": line, "character": column}
