"""Show a function's source in a notebook, so that a lecture never holds a stale copy of it."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, repr=False)
class Source:
    code: str

    def __repr__(self) -> str:
        return self.code

    def _repr_markdown_(self) -> str:
        """A fenced block, which JupyterLab highlights in its own theme's colours."""
        fence = "```" + max(re.findall("`*", self.code))  # longer than any run in the code
        return f"{fence}python\n{self.code}\n{fence}"


def show_source(*functions: Callable) -> Source:
    """The highlighted source of one or more functions, shortened to fit a slide.

    A docstring loses its reference sections, and a long signature its types and defaults.

    Examples
    --------
    >>> print(str(show_source(cl.join_gain)).splitlines()[-1].strip())
    return (k_in - resolution * k / (2 * m) * D) / m
    """
    if not functions:
        raise TypeError("Give show_source a function, as in cl.show_source(cl.modularity).")
    return Source("\n\n\n".join(map(_source_of, functions)))


def _source_of(function: Callable) -> str:
    try:
        code = textwrap.dedent(inspect.getsource(getattr(function, "py_func", function)))
    except (TypeError, OSError):
        raise TypeError(
            f"{function!r} has no Python source to show. Pass a function itself, without "
            "calling it, as in cl.show_source(cl.modularity)."
        ) from None
    definition = ast.parse(code).body[0] if re.match("def |class |@", code) else None
    if isinstance(definition, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(definition):
        docstring = ast.get_source_segment(code, definition.body[0]) or ""
        # Cut from the first underlined heading, such as Parameters, to the closing quotes.
        short = re.sub(r'\n\n +\w+\n +-+\n.*(?=""")', "\n    ", docstring, flags=re.DOTALL)
        code = code.replace(docstring, re.sub(r'^(""".*)\n +"""$', r'\1"""', short), 1)
    if isinstance(definition, ast.FunctionDef):  # a signature of many lines becomes one
        arguments = ", ".join(a.arg for a in [*definition.args.args, *definition.args.kwonlyargs])
        code = re.sub(r"(?ms)^(def \w+)\(\n.*?^\)[^\n]*:$", rf"\1({arguments}):", code, count=1)
    return code.rstrip()
