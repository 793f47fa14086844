"""Runs the files in clients/scenarios, whose README has the format."""

import asyncio
import json
import os
import subprocess
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

import wshla
from wshla import aio

ROOT = Path(__file__).parents[3]
FOLDER = ROOT / "clients/scenarios"
BINARY = Path(os.environ["WSHLA_INSTALLS"]) / "bin" if "WSHLA_INSTALLS" in os.environ else ROOT / "target/debug"
SCENARIOS = [
    [json.loads(line) for line in text.splitlines()]
    for file in sorted(FOLDER.glob("*.jsonl"))
    for text in file.read_text().strip().split("\n\n")
]


def told(event):
    match event:
        case wshla.Discovered(car):
            return f"discovered {car.name}"
        case wshla.Updated(car, values):
            return " ".join([car.name, *sorted(f"{name}={value}" for name, value in values.items())])
        case wshla.Removed(car):
            return f"removed {car.name}"
        case wshla.Interaction():
            return "horn"
        case wshla.Scope(car, in_scope):
            return f"{car.name} {'enters' if in_scope else 'leaves'}"
        case wshla.Ownership(change, car, attributes):
            return " ".join([change, car.name, *sorted(attributes)])


def region(given):
    return None if given is None else {"X": tuple(given) if isinstance(given, list) else given}


async def hide_settings(port):
    """Starts a relay through which the RTI cannot recognize wshla's settings."""

    async def carry(reader, writer):
        while data := await reader.read(1 << 16):
            writer.write(data.replace(b"wshla.", b"other."))
        writer.close()

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer), return_exceptions=True)

    return await asyncio.start_server(relay, "127.0.0.1", 0)


class Actor:
    """One federate, with a method for each action."""

    def __init__(self, name, urls, folder, stack):
        self.name, self.urls, self.folder, self.stack = name, urls, folder, stack
        self.events, self.retractions, self.advancing = [], {}, None

    async def join(self, settings):
        url = self.urls[settings.get("standard", False)]
        timing = {key: value for key, value in settings.items() if key != "standard"}
        joining = aio.join("road", url, name=self.name, modules=[FOLDER / "cars.xml"], saves=self.folder, **timing)
        self.federate = await self.stack.enter_async_context(joining)

    async def settle(self):
        """The RTI has handled every earlier call once it answers this one."""
        await self.federate.rti.get_order_type("Receive")

    def car(self, name):
        return self.federate.objects.get(name)

    async def subscribe(self, given=None):
        await self.federate.subscribe_objects("Car", region=region(given))

    async def unsubscribe(self):
        await self.federate.rti.unsubscribe_object_class_attributes(await self.federate.object_class("Car"))

    async def listen(self, given=None):
        await self.federate.subscribe_interactions("Horn", region=region(given))

    async def honk(self, given):
        await self.federate.send("Horn", region=region(given))

    async def register(self, name, given=None):
        await self.federate.register("Car", name, region=region(given))

    async def place(self, name, given):
        await self.federate.place(self.car(name), region(given))

    async def delete(self, name):
        await self.federate.delete(self.car(name))

    async def update(self, name, values, options=None):
        time, label, rti = (options or {}).get("time"), (options or {}).get("as"), self.federate.rti
        if label:
            sent = await rti.update_attribute_values(self.car(name), values, time=time)
            self.retractions[label] = await rti.wait(sent)
        else:
            await self.federate.update(self.car(name), values, time=time)

    async def order(self, attributes, order, name=None):
        rti = self.federate.rti
        if name:
            await rti.change_attribute_order_type(self.car(name), attributes, order)
        else:
            await rti.change_default_attribute_order_type(await self.federate.object_class("Car"), attributes, order)

    async def retract(self, label):
        await self.federate.rti.retract(self.retractions[label])

    async def acquire(self, name, attributes=()):
        await self.federate.acquire(self.car(name), attributes)

    async def release(self, name, attributes=()):
        await self.federate.release(self.car(name), attributes)

    async def deny(self, name, attributes):
        await self.federate.rti.attribute_ownership_release_denied(self.car(name), attributes)

    async def request(self, name, attributes):
        await self.federate.rti.request_instance_attribute_value_update(self.car(name), attributes)

    async def begin(self, time):
        self.advancing = asyncio.create_task(self.federate.advance(time))
        await asyncio.sleep(0)

    async def advance(self, time):
        self.events += (await (self.advancing or self.federate.advance(time))).events
        self.advancing = None

    async def synchronize(self, label):
        await self.federate.synchronize(label, len(self.together))

    async def save(self, label):
        if self.together[0] == self.name:
            await self.federate.save(label)
        await self.advance(self.federate.time + 1)

    async def restore(self, label):
        await self.federate.restore(label, len(self.together))

    async def close(self):
        await self.federate.close()

    async def take(self):
        await self.settle()
        self.events += [event async for event in self.federate.events(0)]

    async def has(self, name, expected):
        await self.take()
        car = self.car(name)
        assert (None if car is None else car.values if car.in_scope else "outside") == expected, self.name

    async def got(self, expected=None):
        await self.take()
        events, self.events = [text for text in map(told, self.events) if text], []
        assert expected is None or events == expected, self.name


async def run(lines, port, folder):
    async with await hide_settings(port) as relay, AsyncExitStack() as stack, asyncio.timeout(60):
        urls = {False: f"tcp://127.0.0.1:{port}", True: f"tcp://127.0.0.1:{relay.sockets[0].getsockname()[1]}"}
        actors = {}

        async def act(name, together, action, arguments):
            actor = actors.setdefault(name, Actor(name, urls, folder, stack))
            actor.together = together
            await getattr(actor, action)(*arguments)
            if action != "close":
                await actor.settle()

        for who, action, *arguments in lines:
            print(who, action, *arguments)
            await asyncio.gather(*(act(name, who.split(), action, arguments) for name in who.split()))


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario[0])
def test_scenario(scenario, tmp_path):
    limits = [line[2] for line in scenario[1:] if line[1] == "limit"]
    (tmp_path / "wshla.toml").write_text("\n".join(["[limits]", *limits]))
    command = BINARY / "wshla", "serve", "--listen", "127.0.0.1:0", "--data-dir", "data", "--config", "wshla.toml"
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(server.stdout.readline().rsplit(":", 1)[1])
            asyncio.run(run(scenario[1 + len(limits) :], port, tmp_path / "federates"))
        finally:
            server.kill()
