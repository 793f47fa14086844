"""The names of the clients on the standard APIs: LIBRARY-EDITION-MODEL for wshla's, and pitch-EDITION-PROTOCOL."""

EDITIONS = 2010, 2025
EVOKED = [f"{library}-{edition}-evoked" for library in ("cpp", "java") for edition in EDITIONS]
IMMEDIATE = [client.replace("evoked", "immediate") for client in EVOKED]
WSHLA = EVOKED + IMMEDIATE
#: Each API once, and each language with each callback model once.
EACH_API = ["cpp-2010-evoked", "cpp-2025-immediate", "java-2010-immediate", "java-2025-evoked"]
PITCH = [f"pitch-{edition}-{protocol}" for edition in EDITIONS for protocol in ("websocket", "tcp")]


def of_edition(edition: int, clients: list[str]) -> list[str]:
    return [client for client in clients if f"-{edition}-" in client]
