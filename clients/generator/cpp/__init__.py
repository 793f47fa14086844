"""Writes the headers of the C++ APIs, and the code that connects them to the C library."""
