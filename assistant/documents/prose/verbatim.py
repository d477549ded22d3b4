"""What is not prose although it stands in text. Bounded repeats keep every search linear."""

import re

CONTROLS = r"\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff"
_PRINTF = (
    r"%(?:\(\w{1,80}\)|\d{1,3}\$)?[-+#0']{0,5}(?:\d{1,3}|\*)?(?:\.(?:\d{1,3}|\*))?"
    r"(?:hh?|ll?|[Lqjzt])?[diouxXeEfFgGaAcspr@]"
)

_NAME = r"[A-Za-z][\w:.-]{0,80}+"
_ATTRIBUTES = r"""(?:\s+[\w:@.-]{1,80}+=(?:"[^"<>]{0,999}+"|'[^'<>]{0,999}+'|[^\s<>]{1,999}+))*+"""
_LAST = r"""(?<![.,;:!?)\]"'”’»*_])"""  # punctuation after an address belongs to the sentence
# Chinese and Japanese go on after an address without a space.
_GOES_ON = r"(?<=[A-Za-z0-9])[\u3040-\u9fff]"
_IN_ADDRESS = rf"""(?:(?!{_GOES_ON})[^\s<>"()\ufffc\u3000-\u303f\uff00-\uff0f])"""
_IN_NAME = r"[A-Za-zÀ-ÿ0-9_-]"
_BRACKETED = rf"\({_IN_ADDRESS}{{0,200}}+\)"

_ADDRESSES = rf"""
    (?<![A-Za-z0-9+.-])(?:[a-z][a-z0-9+.-]{{1,20}}://|www\.|mailto:|tel:)
        (?:{_IN_ADDRESS}|{_BRACKETED}){{0,4000}}(?:{_IN_ADDRESS}{_LAST}|{_BRACKETED})
  | (?<![A-Za-z0-9_.+-])[A-Za-z0-9_.+-]{{1,64}}+@[\w-]{{1,63}}+(?:\.[A-Za-z0-9-]{{1,63}}+)+
  | (?<![./])(?<!{_IN_NAME}){_IN_NAME}{{1,63}}+(?:[./]{_IN_NAME}{{1,63}}+){{0,9}}\.
        (?:com|org|net|edu|gov|io|dev|txt|md|html?|pdf|png|jpe?g|gif|svg|css|js|json|ya?ml|toml
          |xml|csv|py|sh|zip|exe|docx?|xlsx?|mp[34])(?!{_IN_NAME})
        (?:(?:/|\#(?=\w)){_IN_ADDRESS}{{0,999}}{_LAST})?
  | (?<![^\s("'])(?:~|\.\.?)?/[\w.-]{{1,99}}(?:/[\w.-]{{0,99}}){{0,30}}(?<!\.)
  | \b[A-Z]:\\[\w\\.-]{{0,260}}(?<!\.)
"""
_PLACEHOLDERS = r"""
    `[^`\n\ufffc]{1,300}+`
  | \{\{\{?[^{}\ufffc]{0,300}+\}\}\}? | (?P<ANCHOR>\{[%\#][^{}\ufffc]{0,300}[%\#]\})
  | [$%\#]?\{\ ?[\w.$\[\]-]{0,80}+(?:![rsa])?\ ?
        (?::[^{}\n]{0,80}+|,\ ?(?:number|date|time|spellout|ordinal|duration)[^{}]{0,80}+)?\}
  | \$t\([^()]{1,200}+\) | (?<!\w)\$[A-Za-z_]\w{0,80}+\$? | %[A-Z_]{2,80}+%
  | (?<![\w&])[@\#](?=\d{0,9}[^\W\d])\w[\w-]{0,80}+(?:/[\w-]{1,80}+){0,9}+
  | (?<![\w-])--[a-z][a-z0-9-]{1,80}+
  | (?<![A-Za-z0-9_.])[A-Za-z_][A-Za-z0-9_]{0,80}+(?:(?:\.|::)[A-Za-z0-9_]{1,80}+){0,9}+\(\)
  | (?<![A-Za-z0-9_])[a-z]{2,40}+(?:[A-Z][a-z0-9]{1,40}+){2,9}+(?![A-Za-z_(])
  | &\#?\w{1,32}+; | \[[A-Za-z_]{1,20}+\d{1,9}\] | ⟦[^⟦⟧]{0,40}+⟧ | @@
"""
_CONTROL = rf"(?P<CODE>\x1b\[[\d;]{{0,20}}m|[{CONTROLS}])"  # a terminal's colour, or one sign

PROSE = re.compile(
    rf"""
    </?{_NAME}{_ATTRIBUTES}\s*/?> | {_ADDRESSES} | {_PLACEHOLDERS} | (?<!\d){_PRINTF}(?!\w)
  | (?<!\w)(?:[a-z][a-z0-9]*+(?:_[a-z0-9]++)++|[A-Z][A-Z0-9]*+(?:_[A-Z0-9]++)++)(?!\w)
  | \\[A-Za-z]{{2,}} | {_CONTROL}
    """,
    re.VERBOSE,
)

# In a program's messages, tags are markup, and a placeholder may touch the letters around it.
MESSAGE = re.compile(
    rf"""
    (?P<BREAK><br\s*/?>) | </?g\d+> | <(?:{_NAME}|\d{{1,3}}){_ATTRIBUTES}\s*/>
  | <(?P<OPEN>{_NAME}|\d{{1,3}}){_ATTRIBUTES}\s*> | </(?P<CLOSE>{_NAME}|\d{{1,3}})>
  | @(?:\.\w+)?:[\w.]{{0,200}}\w | {_ADDRESSES} | {_PLACEHOLDERS}
  | %% | %\w{{2,80}}+% | (?<!\d){_PRINTF} | %L?[1-9](?!\d) | %L?n(?!\w) | \$[1-9](?![.,]?\d)
  | (?<![^\s(]):[a-z_]{{2,80}}+\b | (?<!\w)__\w{{1,80}}__ | (?<=\])\([^\s()]{{1,999}}+\)
  | {_CONTROL}
    """,
    re.VERBOSE,
)

# Line ends in a string: one before a small letter is wrapping, and any other is meant.
LINE_ENDS = re.compile(
    r"(?P<WALL>\t|(?:\A|\r?\n) {0,20}+(?:[-*•]|\d{1,2}[.)]) )"
    r"|(?<=[^\s.!?:])(?P<WRAP> *+\r?\n *+)(?=[a-zß-öø-ÿа-я])|(?P<BREAK>\r\n?|\n)"
)

_DATA = re.compile(
    r"""
    N/?A | n/a | NaN | NULL | null | TRUE | FALSE | true | false | nil | undefined
  | [a-z]{2}[-_][A-Z]{2}                                        # a locale
  | [a-z]++(?:[A-Z][a-z]++)++ | [a-z]\w++(?:\.\w\w++)++ | [^\W_]++(?:_[^\W_]{2,}+)++  # a key
  | (?=[\w:.+/-]*\d)[A-Z0-9:.+/_-]++ | (?=[a-f-]*\d)[0-9a-f-]{6,}      # a code or a date
  | [\d.]++(?:px|r?em|pt|vh|vw|ms) | (?:rgb|hsl)a?\([^()]*+\) | data:\S++
  | (?:(?:YY|yy|MM|DD|dd|HH|hh|mm|ss)[YyMDd]*+[ ,./:-]*+){2,}
    """,
    re.VERBOSE,
)


def is_data(value: str) -> bool:
    """Whether a whole cell or JSON value is meant for a program."""
    return _DATA.fullmatch(value.strip()) is not None
