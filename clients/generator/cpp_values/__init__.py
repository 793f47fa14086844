"""Writes both C++ editions' headers for values: VariableLengthData, logical time, encoders and credentials.

Programs built on other vendors' headers must run on our library. So the order of virtual methods, the parameter
types and the data members in these tables cannot change.
"""
