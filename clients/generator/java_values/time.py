"""The logical time interfaces, and the two standard time types."""

from .source import Edition, template

# Each type's name, its primitive, the primitive's class, and its epsilon.
TYPES = (("float64", "double", "Double", "Double.MIN_VALUE"), ("integer64", "long", "Long", "1"))


def write(edition: Edition) -> None:
    for name in ("LogicalTime", "LogicalTimeInterval", "LogicalTimeFactory", "LogicalTimeFactoryFactory"):
        edition.write("${$api|$api.time}", template(f"api/{name}"))
    for name, primitive, boxed, epsilon in TYPES:
        parameters = {"HLA": f"HLA{name}", "Own": name.title(), "primitive": primitive, "Boxed": boxed}
        for part in ("Time", "Interval", "TimeFactory"):
            edition.write("$api.time", template(f"api/Standard{part}"), **parameters)
            edition.write("$wshla.time", template(f"time/{part}"), epsilon=epsilon, **parameters)
        edition.write("$wshla.time", template("time/Value"), **parameters)
