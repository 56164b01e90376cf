"""Safari's engine, as WebKitGTK on a virtual screen. Playwright drives only a build of its own."""

import asyncio
import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import asynccontextmanager, closing, suppress
from http.client import HTTPConnection

INSTALLED = all(map(shutil.which, ("WebKitWebDriver", "xvfb-run")))
PATIENCE = 60


class Page:
    """A WebDriver session. An element is waited for, so a selector can stand for a state of the page."""

    def __init__(self, port):
        self._port, self._path = port, "/session"

    async def start(self):
        async with asyncio.timeout(PATIENCE):
            while not await asyncio.to_thread(self._listens):
                await asyncio.sleep(0.05)
        session = await self._post("", capabilities={})
        self._path += f"/{session['sessionId']}"
        await self._post("/timeouts", implicit=PATIENCE * 1000)

    async def open(self, url):
        await self._post("/url", url=url)

    async def find(self, selector):
        (element,) = (await self._post("/element", using="css selector", value=selector)).values()
        return element

    async def click(self, selector):
        await self._post(f"/element/{await self.find(selector)}/click")

    async def type(self, selector, text):
        await self._post(f"/element/{await self.find(selector)}/value", text=text)

    async def evaluate(self, expression):
        return await self._post("/execute/sync", script=f"return {expression}", args=[])

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._port)) == 0

    async def _post(self, path, /, **body):
        def post():
            with closing(HTTPConnection("127.0.0.1", self._port, timeout=2 * PATIENCE)) as driver:
                driver.request("POST", self._path + path, json.dumps(body))
                answer = driver.getresponse()
                value = json.load(answer)["value"]
            assert answer.status == 200, (body, value)
            return value

        return await asyncio.to_thread(post)  # the table is served by this loop


@asynccontextmanager
async def webkit(home):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    driver = subprocess.Popen(
        ["xvfb-run", "--auto-servernum", "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"],
        env={
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "TMPDIR": str(home),
            "LANG": "C.UTF-8",
            "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
        },
        start_new_session=True,  # so that the screen, the driver and the browser end as one group
    )
    try:
        page = Page(port)
        await page.start()
        yield page
    finally:
        with suppress(ProcessLookupError):
            os.killpg(driver.pid, signal.SIGTERM)
        driver.wait()
