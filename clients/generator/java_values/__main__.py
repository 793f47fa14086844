from . import encoding, time
from .source import EDITIONS

for edition in EDITIONS:
    time.write(edition)
    encoding.write(edition)
