"""The logical time interfaces, and the two standard time types."""

from generator.java_values.source import template, write

# Each type's name, its primitive, the primitive's class, and its epsilon.
TYPES = (("float64", "double", "Double", "Double.MIN_VALUE"), ("integer64", "long", "Long", "1"))


def generate(edition: int) -> None:
    for name in ("LogicalTime", "LogicalTimeInterval", "LogicalTimeFactory", "LogicalTimeFactoryFactory"):
        write(edition, "${$api|$api.time}", template(f"api/{name}"))
    for name, primitive, boxed, epsilon in TYPES:
        parameters = {"HLA": f"HLA{name}", "Own": name.title(), "primitive": primitive, "Boxed": boxed}
        for part in ("Time", "Interval", "TimeFactory"):
            write(edition, "$api.time", template(f"api/Standard{part}"), **parameters)
            write(edition, "$wshla.time", template(f"time/{part}"), epsilon=epsilon, **parameters)
        write(edition, "$wshla.time", template("time/Value"), **parameters)
