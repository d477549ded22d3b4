"""What in JSON is meant for a program: a tool's whole file, or one member among messages."""

import re
from collections.abc import Mapping
from typing import Any

_TOOL_FILES = re.compile(
    r"(?:[jt]sconfig(?:\..+)?|.+[.-]lock|npm-shrinkwrap|.+\.config|appsettings(?:\..+)?|\..+rc"
    r"|\.?devcontainer|angular|biome|deno|lerna|nx|renovate|turbo|vercel|wrangler)\.jsonc?"
)
# These names may as well be a namespace of messages, so the members decide.
_MANIFESTS = ("package.json", "composer.json", "bower.json")
_MANIFEST_KEYS = ("scripts", "dependencies", "require", "private", "workspaces")
_TOOL_KEYS = (
    "compilerOptions", "devDependencies", "lockfileVersion", "manifest_version", "require-dev",
)  # fmt: skip
_VERSION = re.compile(r"\d+\.\d+\.\d+\S*")

_NAME_KEYS = re.compile(r"(?i:id|key|slug|icon|href|src|url|path|class|locale|lang)")
_SETTINGS = (
    "type|kind|align|alignment|justify|position|placement|direction|orientation|layout|display"
    "|variant|size|colou?r|theme|style|mode|format|role|target|method|action|component|widget"
)
_SETTING_KEYS = re.compile(rf"(?:.*[_-])?(?:{_SETTINGS})|.*[a-z](?=[A-Z])(?i:{_SETTINGS})")
_NAME = re.compile(r"[a-z0-9_./-]+|GET|POST|PUT|PATCH")
_KEYWORDS = re.compile(
    "button|submit|reset|checkbox|radio|select|textarea|input|text|email|password|tel|url|link"
    "|string|number|integer|boolean|object|array|module|left|right|center|top|bottom|middle|start"
    "|end|justify|ltr|rtl|horizontal|vertical|row|column|grid|flex|block|inline|auto|primary"
    "|secondary|outlined?|danger|warning|info|success|error|xs|sm|md|lg|xl|_blank|_self|[A-Z]+"
)


def is_tool_file(name: str, root: Mapping[str, Any]) -> bool:
    if _TOOL_FILES.fullmatch(name.lower()):
        return True
    is_manifest = name.lower() in _MANIFESTS
    if is_manifest and _VERSION.fullmatch(str(root.get("version"))):
        return True
    keys = (*_TOOL_KEYS, *_MANIFEST_KEYS) if is_manifest else _TOOL_KEYS
    return any(not isinstance(root.get(key, ""), str) for key in keys)


def is_setting(key: str, value: Any, in_record: bool) -> bool:
    """`"type": "button"` is one, and the messages `"type": "Type"` and `"size": "size"` are not.

    In a record, which is an object in a list, any lower-case name will do for a value.
    """
    if not isinstance(value, str) or not _NAME.fullmatch(value):
        return False
    if _NAME_KEYS.fullmatch(key.rpartition(".")[2]):
        return True
    is_keyword = value != key and (in_record or _KEYWORDS.fullmatch(value))
    return bool(is_keyword and _SETTING_KEYS.fullmatch(key))
