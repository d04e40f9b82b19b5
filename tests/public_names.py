"""`python -m tests.public_names` lists the names and arguments lost since the release, and fails on any."""

import ast
import sys
import tempfile
from contextlib import suppress

import griffe
from griffe import BreakageKind, ParameterKind

from tests import released

PACKAGES = ("mus_site", "accounts", "games", "rooms", "stats")
CHANGED_VALUES = (BreakageKind.ATTRIBUTE_CHANGED_VALUE, BreakageKind.PARAMETER_CHANGED_DEFAULT)
#: Their subclasses' fields are the constructor's arguments.
RECORD_BASES = {"msgspec.Struct", "typing.NamedTuple"}


class UnpackedNames(griffe.Extension):
    """griffe sees the names in `a = b = ...`, but not those in `a, b = ...`."""

    def on_module_instance(self, *, node, **_):
        for statement in ast.walk(node):
            if isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Tuple):
                statement.targets = statement.targets[0].elts


class ReExports(griffe.Extension):
    """Unlike other imports, `from elsewhere import name as name` is public."""

    def on_alias_instance(self, *, node, alias, **_):
        if any(name.name == name.asname == alias.name for name in getattr(node, "names", ())):
            alias.public = True


def losses(old_folder, new_folder, packages=PACKAGES):
    """One line for each."""
    old, new = _load(old_folder, packages), _load(new_folder, packages)
    for package in new.values():
        _follow_imports(package)
    return sorted(
        {
            _in_words(breakage)
            for package in packages
            for breakage in griffe.find_breaking_changes(old[package], new[package])
            if breakage.kind not in CHANGED_VALUES
        }
    )


def _in_words(breakage):
    values = (breakage.old_value, breakage.new_value)
    argument = next((f"({value.name})" for value in values if isinstance(value, griffe.Parameter)), "")
    return f"{breakage.obj.path}{argument}: {breakage.kind.value}"


def _load(folder, packages):
    extensions = griffe.load_extensions(UnpackedNames(), ReExports())
    loader = griffe.GriffeLoader(search_paths=[folder], extensions=extensions, allow_inspection=False)
    loaded = {package: loader.load(package, try_relative_path=False) for package in packages}
    # Only now, since a base class or a target may be in another package.
    for member in [member for package in loaded.values() for member in _defined_in(package)]:
        # griffe would take whatever `__all__` leaves out as private.
        member.public = not member.is_private
        if member.is_class and _is_record(member):
            member.set_member("__init__", _constructor(member))
        elif member.is_attribute and (target := _renamed_to(member, loaded)):
            member.parent.set_member(member.name, target)
    return loaded


def _defined_in(parent):
    for member in parent.members.values():
        if not member.is_alias:
            yield member
            yield from _defined_in(member)


def _renamed_to(attribute, packages):
    """`old_name = new_name` keeps a function or class, arguments and all."""
    if not attribute.parent.is_module or not isinstance(
        attribute.value, griffe.ExprName | griffe.ExprAttribute
    ):
        return None
    path = attribute.value.canonical_path
    if path.partition(".")[0] not in packages:
        return None
    alias = griffe.Alias(attribute.name, path, lineno=attribute.lineno)
    alias.public = attribute.public
    return alias


def _follow_imports(package):
    """Or griffe would see that a moved name is still there, and never compare its arguments."""
    for module in [member for member in (package, *_defined_in(package)) if member.is_module]:
        for name, member in module.members.items():
            # What comes from a library has no target here.
            with suppress(griffe.AliasResolutionError):
                if member.is_alias and not member.final_target.is_module:
                    module.members[name] = member.final_target


def _is_record(cls):
    return any(base.canonical_path in RECORD_BASES for one in (cls, *cls.mro()) for base in one.bases)


def _constructor(cls):
    """As msgspec builds it: the bases' fields first, and those of a `kw_only` class after all others."""
    fields = {}
    for owner in (*reversed(cls.mro()), cls):
        by_name = owner.keywords.get("kw_only") == "True"
        kind = ParameterKind.keyword_only if by_name else ParameterKind.positional_or_keyword
        for name, member in owner.members.items():
            # griffe gives this label to neither a `ClassVar` nor a property.
            if "instance-attribute" in member.labels and member.annotation is not None:
                fields[name] = griffe.Parameter(name, kind=kind, default=member.value)
    ordered = sorted(fields.values(), key=lambda field: field.kind is ParameterKind.keyword_only)
    return griffe.Function("__init__", parameters=griffe.Parameters(*ordered), parent=cls)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        lost = losses(released.unpack(folder), released.CHECKOUT)
    print(*lost, f"Lost since {released.COMMIT[:7]}: {len(lost)}", sep="\n")
    sys.exit(bool(lost))
