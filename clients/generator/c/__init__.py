"""Writes the C header, `crates/ffi/include/wshla.h`."""
