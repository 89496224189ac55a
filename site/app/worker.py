"""One run of a student's program, in a sandboxed worker that is never used again."""

from typing import TYPE_CHECKING

from pyodide.ffi import create_proxy

from app.dom import Element, Timer
from perceptron.marking.programs.protocol import LONGEST_WAIT

if TYPE_CHECKING:
    from perceptron.marking.programs.judgement import Failure


class Worker:
    """`module` is code.js."""

    def __init__(self, module: Element) -> None:
        self._runner = module.runner()
        self._ending: tuple[str, Failure] | None = None

    async def run(self, request: str) -> "tuple[str, Failure]":
        """The reply, and how the program was ended if it had to be. It may raise `JsException`."""
        limit = Timer()
        started = create_proxy(lambda: limit.set(LONGEST_WAIT, lambda: self.stop("endless")))
        try:
            reply = await self._runner.run(request, started)
        finally:
            limit.cancel()
            started.destroy()
        return self._ending or (reply or "", "")

    def stop(self, failure: "Failure" = "stopped") -> None:
        """End the program. What it had printed by then is kept."""
        self._ending = self._runner.stop(), failure
