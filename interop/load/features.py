"""Each feature as a piece of work on some number of objects. They run in order, and share one federation."""

import random
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from .clients import Arguments, Client

THREADS = ThreadPoolExecutor(3)
POSE = {"class": "Crate", "attributes": ["Pose"]}
FEDERATES = {
    "class": "HLAmanager.HLAfederate",
    "attributes": ["HLAobjectInstancesThatCanBeDeleted", "HLAreflectionsReceived"],
}


def pose(name: str) -> Arguments:
    return {"object": name, "values": {"Pose": {"X": random.random(), "Y": random.gauss(), "Mark": name}}, "tag": ""}


@dataclass
class Workload:
    join: Callable[[str], Client]
    size: int
    crates: list[str] = field(default_factory=list)
    regions: list[Any] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.ann, self.bob, self.late = self.join("ann"), self.join("bob"), self.join("late")
        for client in self.ann, self.bob:
            client.one("publishObjectClassAttributes", POSE)
            client.one("subscribeObjectClassAttributes", POSE)

    def _call(self, caller: Client, service: str, calls: list[Arguments], receiver: Client, callback: str) -> list[Any]:
        """Each call causes one callback. The receiver reads on another thread, so it causes no back-pressure."""
        received = THREADS.submit(receiver.expect, callback, len(calls))
        results = caller.many(service, calls)
        received.result()
        return results

    def register(self) -> None:
        calls = [{"class": "Crate"}] * self.size
        self.crates = self._call(self.ann, "registerObjectInstance", calls, self.bob, "discoverObjectInstance")

    def update(self) -> None:
        self._call(self.ann, "updateAttributeValues", list(map(pose, self.crates)), self.bob, "reflectAttributeValues")

    def late_join(self) -> None:
        self.late.one("subscribeObjectClassAttributes", POSE)
        self.late.expect("discoverObjectInstance", self.size)

    def ownership(self) -> None:
        calls = [{"object": name, "attributes": ["Pose"]} for name in self.crates]
        tagged = [call | {"tag": ""} for call in calls]
        self._call(self.bob, "attributeOwnershipAcquisition", tagged, self.ann, "requestAttributeOwnershipRelease")
        service, callback = "attributeOwnershipDivestitureIfWanted", "attributeOwnershipAcquisitionNotification"
        self._call(self.ann, service, calls, self.bob, callback)

    def make_regions(self) -> None:
        self.regions = self.bob.many("createRegion", [{"dimensions": ["Aisle"]}] * self.size)
        self.move_regions()
        pairs = ([{"attributes": ["Pose"], "regions": [region]}] for region in self.regions)
        calls = [{"object": name, "regions": pair} for name, pair in zip(self.crates, pairs, strict=True)]
        self.bob.many("associateRegionsForUpdates", calls)

    def move_regions(self) -> None:
        lowers = (random.randrange(10**7) for _ in self.regions)
        bounds = ({"lower": lower, "upper": lower + 100} for lower in lowers)
        calls = [{"region": region, "dimension": "Aisle", "bounds": next(bounds)} for region in self.regions]
        self.bob.many("setRangeBounds", calls)
        self.bob.many("commitRegionModifications", [{"regions": self.regions}])

    def mom(self) -> None:
        self.late.one("subscribeObjectClassAttributes", FEDERATES)
        self.late.many("requestClassAttributeValueUpdate", [FEDERATES | {"tag": ""}] * (self.size // 3))
        self.late.expect("reflectAttributeValues", self.size // 3 * 3)

    def _save_or_restore(self, start: str, services: list[str], end: str) -> None:
        list(THREADS.map(lambda client: client.save_or_restore(start, services, end), (self.ann, self.bob, self.late)))

    def save(self) -> None:
        self.ann.one("requestFederationSave", {"label": "noon"})
        self._save_or_restore("initiateFederateSave", ["federateSaveBegun", "federateSaveComplete"], "federationSaved")

    def restore(self) -> None:
        self.ann.one("requestFederationRestore", {"label": "noon"})
        self._save_or_restore("initiateFederateRestore", ["federateRestoreComplete"], "federationRestored")

    def delete(self) -> None:
        calls = [{"object": name, "tag": ""} for name in self.crates]
        removed = THREADS.submit(self.late.expect, "removeObjectInstance", self.size)
        self._call(self.ann, "deleteObjectInstance", calls, self.bob, "removeObjectInstance")
        removed.result()

    def leave(self) -> None:
        for client in self.ann, self.bob, self.late:
            client.leave()


FEATURES = [
    Workload.register,
    Workload.update,
    Workload.late_join,
    Workload.ownership,
    Workload.make_regions,
    Workload.move_regions,
    Workload.mom,
    Workload.save,
    Workload.restore,
    Workload.delete,
]
