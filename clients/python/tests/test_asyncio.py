import asyncio
from contextlib import aclosing

import pytest

import wshla
from wshla import aio


def test_tasks_share_federates_and_the_loop_goes_on_while_they_wait(server, modules):
    async def hear(federate):
        return [event.values["Text"] async for event in federate.events() if isinstance(event, wshla.Interaction)]

    async def run(federate):
        await federate.synchronize("ready", 2)
        return [step.time async for step in federate.steps(until=1)]

    async def main():
        async with aio.join("road", server.url, modules=modules, step=0.25) as alice:
            bob = await aio.join("road", server.url, step=0.5)
            carol = await aio.join("road", server.url)
            await carol.subscribe_interactions("Radio")
            hearing = asyncio.create_task(hear(carol))
            for number in range(2000):
                await alice.send("Radio", {"Text": str(number)})
            await alice.rti.flush()
            _, *times = await asyncio.gather(carol.synchronize("ready", 3), run(alice), run(bob))
            assert times == [[0, 0.25, 0.5, 0.75], [0, 0.5]]
            await carol.close()
            assert await hearing == [str(number) for number in range(2000)]
            await bob.close()

    asyncio.run(main())


def test_a_cancelled_wait_loses_nothing(server, modules):
    async def main():
        async with aio.join("road", server.url, modules=modules) as alice, aio.join("road", server.url) as bob:
            await bob.subscribe_interactions("Radio")
            heard = []
            for number in range(200):
                waiting = asyncio.create_task(bob.next_event())
                await alice.send("Radio", {"Text": str(number)})
                await (alice.rti.flush() if number % 2 else asyncio.sleep(0))
                waiting.cancel()
                heard += await asyncio.gather(waiting, return_exceptions=True)
            assert any(isinstance(outcome, asyncio.CancelledError) for outcome in heard)
            heard = [event for event in heard if isinstance(event, wshla.Interaction)]
            while len(heard) < 200:
                heard.append(await bob.next_event())
            assert [event.values["Text"] for event in heard] == [str(number) for number in range(200)]

    asyncio.run(main())


def test_services_are_awaited_and_raise(server):
    async def main():
        async with aio.connect(server.url) as rti:
            assert await rti.next_callback(0.01) is None
            with pytest.raises(wshla.exceptions.FederationExecutionDoesNotExist):
                await rti.join_federation_execution("car", "absent")
            await rti.list_federation_executions()
            assert await rti.next_callback() == wshla.callbacks.ReportFederationExecutions([])

    asyncio.run(main())


async def queue_interactions(sender, receiver, count):
    await receiver.subscribe_interactions("Radio")
    for _ in range(count):
        await sender.send("Radio", {"Text": ""})
    await sender.rti.flush()
    # Its response comes behind the interactions, so they have all arrived.
    await receiver.rti.query_logical_time()


def test_a_task_that_always_finds_an_event_waiting_lets_the_others_run(server, modules):
    async def main():
        async with aio.join("road", server.url, modules=modules) as alice, aio.join("road", server.url) as bob:
            await queue_interactions(alice, bob, 600)
            other, events = asyncio.create_task(asyncio.sleep(0)), bob.events()
            for _ in range(600):
                await anext(events)
            assert other.done()

    asyncio.run(main())


def test_a_task_that_takes_one_event_from_each_new_loop_lets_the_others_run(server, modules):
    async def main():
        async with aio.join("road", server.url, modules=modules) as alice, aio.join("road", server.url) as bob:
            await queue_interactions(alice, bob, 600)
            other = asyncio.create_task(asyncio.sleep(0))
            for _ in range(600):
                async with aclosing(bob.events()) as events:
                    await anext(events)
            assert other.done()

    asyncio.run(main())
