"""What a federate asks of the file system, so that its part of a save survives a power loss."""

import re
import shutil
import subprocess
import sys

import pytest

PYTHON = """
import wshla
with wshla.join("road", name="alice", modules=["road.xml"], saves="new/saves") as federate:
    federate.save("noon")
    next(event for event in federate.events() if isinstance(event, wshla.callbacks.FederationSaved))
"""
JAVASCRIPT = """
import { join } from "wshla";
const federate = await join("road", { name: "alice", modules: ["road.xml"], saves: "new/saves" });
await federate.save("noon");
for await (const event of federate.events()) if (event.callback === "federationSaved") break;
await federate.close();
"""


@pytest.mark.skipif(not shutil.which("strace"), reason="strace is not installed")
@pytest.mark.parametrize(
    "program",
    [(sys.executable, "-c", PYTHON), ("node", "--input-type=module", "--eval", JAVASCRIPT)],
    ids=["python", "javascript"],
)
def test_the_file_and_every_new_name_on_its_path_are_synced(url, folder, program):
    trace = "strace", "--follow-forks", "--decode-fds", "--trace=fsync,/^rename", "--output=trace"
    subprocess.run([*trace, *program], cwd=folder, check=True)
    calls = re.findall(r"fsync\(\d+<(.*?)>|rename\w*\(", (folder / "trace").read_text())
    synced = [path.replace(str(folder), ".") or "rename" for path in calls]
    assert synced == ["./new/saves/road.noon.alice.draft", "./new/saves", "./new", ".", "rename", "./new/saves"]
