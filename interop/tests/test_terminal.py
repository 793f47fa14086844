"""A server that runs on a terminal."""

import os
import pty
import signal

from harness.server import BINARIES, HOST, TIMEOUT, running


def test_it_shows_the_admin_token_outlives_sighup_and_stops_when_the_terminal_closes(tmp_path):
    near, far = pty.openpty()
    command = BINARIES / "wshla", "serve", "--listen", f"{HOST}:0", "--data-dir", tmp_path, "--tokens"
    with running(*command, stdout=far, stderr=far) as server:
        os.close(far)
        with open(near) as screen:
            assert next(line for line in screen if "admin token" in line).split()[-1].startswith("wshla_")
            assert not (tmp_path / "admin-token").exists()
            server.send_signal(signal.SIGHUP)
            assert any("the certificate was reloaded" in line for line in screen)
        server.send_signal(signal.SIGHUP)
        assert server.wait(TIMEOUT) == 0
