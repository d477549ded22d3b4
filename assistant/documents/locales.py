"""What the formats need to know of a language: its direction, its region and its plural forms."""

from functools import cache

from styleprofile import languages
from styleprofile.errors import StyleError

_RIGHT_TO_LEFT = ("ar", "he", "fa", "ur", "ps", "yi", "dv", "ckb", "sd", "ug")
_OLDER_CODES = {"no": "nb", "iw": "he", "in": "id", "tl": "fil"}
_GETTEXT_SCRIPTS = {"latin": "Latn", "cyrillic": "Cyrl"}
EXAMPLE_COUNTS = (*range(1, 131), 1_000_000, 0)


def direction(tag: str) -> str:
    return "rtl" if languages.base(tag) in _RIGHT_TO_LEFT else "ltr"


@cache
def serves(declared: str, to: str) -> bool:
    """Whether a file's language will do for `to`: de_DE does for de, but pt_BR not for pt-PT."""
    locale, _, script = declared.partition("@")
    try:
        declared = languages.resolve(locale.partition(".")[0])
    except StyleError:
        declared = languages.base(locale)
    has, wanted = (_OLDER_CODES.get(code, code) for code in map(languages.base, (declared, to)))
    if has != wanted:
        return False
    same_script = _GETTEXT_SCRIPTS.get(script, _likely(declared)[0]) == _likely(to)[0]
    return same_script and len({_subtags(declared)[1], _subtags(to)[1]} - {""}) < 2


@cache
def with_region(tag: str) -> str:
    """`de-DE` for `de`, and `zh-TW` for `zh-Hant`."""
    script, region = _likely(tag)
    is_usual = script == _likely(f"{languages.base(tag)}-{region}")[0]
    return "-".join(filter(None, (languages.base(tag), "" if is_usual else script, region)))


@cache
def plural_categories(tag: str) -> dict[str, list[int]]:
    """Some of the counts that each of CLDR's categories, such as `few`, covers."""
    from babel import Locale, UnknownLocaleError

    try:
        category_of = Locale.parse(languages.base(tag)).plural_form
    except (UnknownLocaleError, ValueError):
        return {}
    categories: dict[str, list[int]] = {}
    for count in EXAMPLE_COUNTS:
        categories.setdefault(category_of(count), []).append(count)
    return categories


def gettext_plural_forms(tag: str) -> str:
    from babel import UnknownLocaleError
    from babel.messages.plurals import get_plural

    try:
        return get_plural(tag.replace("-", "_")).plural_forms
    except (UnknownLocaleError, ValueError):
        return get_plural("en").plural_forms


def _subtags(tag: str) -> tuple[str, str]:
    """The script and region that a tag names."""
    _, *subtags = tag.replace("_", "-").split("-")
    script = next((subtag for subtag in subtags if len(subtag) == 4), "")
    return script, next((subtag for subtag in subtags if len(subtag) < 4), "")


def _likely(tag: str) -> tuple[str, str]:
    """The script and region that a tag names or implies."""
    from babel.core import get_global

    known = get_global("likely_subtags")
    script, region = _subtags(tag)
    full = known.get(tag.replace("-", "_")) or known.get(languages.base(tag), "")
    return script or _subtags(full)[0], region or _subtags(full)[1]
