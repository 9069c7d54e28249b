"""Detects failures caused by Python 2 code. LeetCode lists Python 2 as just "Python"."""

from __future__ import annotations

import ast
import re

# Regular expressions for Python 2 syntax, matched against a line that Python 3 cannot parse.
OLD_SYNTAX = (
    r"\b(print|exec)\s+[\w'\"\[>]",
    r"\bexcept\s+[\w.]+\s*,",
    r"\braise\s+\w+\s*,",
    r"\blambda\s*\(",
    r"\bdef\s+\w+\(([\w\s,]*,)?\s*\(",
    r"\b\d+L\b",
    r"\bur['\"]",
    r"<>",
)

OLD_NAMES = (
    "xrange raw_input unicode unichr basestring long cmp maxint has_key iteritems iterkeys "
    "itervalues viewitems viewkeys izip izip_longest imap ifilter Queue StringIO cStringIO sets"
)

# Types that Python 3 returns in places where Python 2 returns a list or an integer.
NEW_TYPES = r"\b(map|filter|zip|range|dict_keys|dict_values|dict_items|float)\b"


def explains(error: Exception, source: str) -> bool:
    if isinstance(error, SyntaxError):
        code = (error.text or "").partition("#")[0]
        is_old = any(re.search(pattern, code) for pattern in OLD_SYNTAX)
        return is_old or isinstance(error, TabError)
    if isinstance(error, (NameError, AttributeError, ImportError)):
        quoted = re.findall(r"'(\w+)'", str(error))
        return any(name in OLD_NAMES.split() for name in quoted)
    # Such a TypeError could also be an ordinary Python 3 bug, so blame Python 2 only if the source
    # uses LeetCode's Python 2 template.
    has_old_template = "(object):" in source or ":rtype:" in source
    is_new_type = isinstance(error, TypeError) and re.search(NEW_TYPES, str(error))
    return has_old_template and bool(is_new_type)


def find_true_division(answer: str, tree: ast.Module) -> int | None:
    """Returns the line number of a `/` operator if the JSON board `answer` contains a fraction."""
    if not re.search(r"\.\d*[1-9]", answer):
        return None
    for node in ast.walk(tree):
        if isinstance(node, (ast.BinOp, ast.AugAssign)) and isinstance(node.op, ast.Div):
            return node.lineno
    return None
