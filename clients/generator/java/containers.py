"""The sets, maps and lists, and their factories."""

from dataclasses import dataclass

from generator.java.source import SERIAL, api, block, implementation, type_block, write


@dataclass(frozen=True)
class Container:
    name: str
    #: "Set", "Map" or "List".
    shape: str
    #: The type of an item, or of a map's key.
    item: str

    @property
    def has_factory(self) -> bool:
        return not self.item.endswith("Information")

    @property
    def generics(self) -> str:
        return f"<{self.item}, byte[]>" if self.shape == "Map" else f"<{self.item}>"

    @property
    def capacity(self) -> str:
        """The parameter of the factory's `create`."""
        return "" if self.shape == "Set" else "int capacity"


def containers(edition: int) -> list[Container]:
    items = ["AttributeHandle", "DimensionHandle", "FederateHandle", "RegionHandle", "FederationExecutionInformation"]
    if edition == 2025:
        items += ["InteractionClassHandle", "FederationExecutionMemberInformation"]
    return [
        *(Container(f"{item}Set", "Set", item) for item in items),
        *(Container(f"{key}ValueMap", "Map", key) for key in ("AttributeHandle", "ParameterHandle")),
        Container("AttributeSetRegionSetPairList", "List", "AttributeRegionAssociation"),
    ]


def _references(container: Container) -> list[str]:
    """The heads of a map's two methods that wrap a value."""
    head = f"ByteWrapper getValueReference({container.item} key"
    return [f"{head})", f"{head}, ByteWrapper reused)"] if container.shape == "Map" else []


def _interfaces(edition: int, container: Container) -> None:
    name = container.name
    comment = "/** Wraps the key's value without copying it. Gives null if there is none. */"
    methods = [f"{comment}\n{head};" for head in _references(container)]
    if edition == 2025 or name == "AttributeHandleSet":
        methods.append(f"{name} clone();")
    head = "/** wshla takes any implementation of this. */\n"
    head += f"public interface {name} extends {container.shape}{container.generics}, Cloneable, Serializable"
    write(api(edition), name, type_block(head, *methods))
    if container.has_factory:
        head = f"/** Makes an empty {{@link {name}}}. */\npublic interface {name}Factory extends Serializable"
        write(api(edition), f"{name}Factory", type_block(head, f"{name} create({container.capacity});"))


def _implementation(container: Container) -> str:
    name = f"{container.name}Impl"
    is_map = container.shape == "Map"
    base = {"Set": "LinkedHashSet", "Map": "ValueMap", "List": "ArrayList"}[container.shape]
    bodies = [
        ["return containsKey(key) ? getValueReference(key, new ByteWrapper()) : null;"],
        [
            "byte[] value = get(key);",
            block("if (value == null)", "return null;"),
            "reused.reassign(value, 0, value.length);",
            "return reused;",
        ],
    ]
    return type_block(
        f"public static final class {name} extends {base}<{container.item}> implements {container.name}",
        SERIAL,
        block(f"{name}({container.capacity})", *["super(capacity);"] * bool(container.capacity)),
        *[block(f"{name}(Object[] items)", "super(items);")] * is_map,
        block(
            f"@Override\npublic {name} clone()",
            f"return new {name}(copyOfItems());" if is_map else f"return ({name}) super.clone();",
        ),
        *(
            block(f"@Override\npublic {head}", *body)
            for head, body in zip(_references(container), bodies, strict=False)
        ),
    )


def generate(edition: int) -> None:
    for container in containers(edition):
        _interfaces(edition, container)
    head = "/** wshla's sets, maps and lists. They keep their items in the order of insertion. */\n"
    head += "public final class Containers"
    classes = map(_implementation, containers(edition))
    write(implementation(edition), "Containers", type_block(head, block("private Containers()"), *classes))
