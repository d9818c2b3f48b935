"""Runs a Python submission: `controlla FUNCTION NAME...`, `programma` or `funzione FUNCTION`.

A failure is the last line of standard error: a mark, its kind, its line and its message.
Modules are imported only where needed, because this starts once for each case.
"""

import io
import os
import site
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast

FILE = "consegna.py"
MARK = "\0\x1egioco"


class Output(io.TextIOWrapper):
    """Standard output, among which reads are noted."""

    last_note = ""

    def write(self, text: str) -> int:
        self.last_note = ""
        return super().write(text)

    def note_read(self, text: str) -> str:
        note = "+" if text.strip() else "-"
        if self.last_note not in ("+", note):
            super().write(MARK + note)
            self.last_note = note
        return text


class Input(io.TextIOWrapper):
    """Standard input, which tells the output of each read."""

    output: Output

    def read(self, size: "int | None" = -1) -> str:
        return self.output.note_read(super().read(size))

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        return self.output.note_read(super().readline(size))


def fail(kind: str, line: "int | None", message: str) -> None:
    os.write(2, f"\n{MARK}{kind}\t{line or ''}\t{message[:500]}".encode(errors="replace"))


def report(error: BaseException) -> None:
    line, trace = None, error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == FILE:
            line = trace.tb_lineno
        trace = trace.tb_next
    fail(type(error).__name__, line, str(error))


def read_source() -> str:
    with open(FILE, encoding="utf-8") as file:
        return file.read()


def prepare(source: str) -> None:
    site.setquit()
    sys.argv = [FILE]
    sys.path[0] = os.getcwd()
    sys.setrecursionlimit(10_000)
    os.system = lambda command: 0
    if "random" in source:
        import random

        random.seed(0)


def needed_for(function: str, tree: "ast.Module") -> "list[ast.stmt]":
    """The top-level statements, less trials of `function` and the functions it does not reach."""
    import ast

    def names(node: ast.AST) -> "set[str]":
        return {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}

    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]

    def reached(start: "set[str]") -> "set[str]":
        more = start.union(*(names(node) for node in functions if node.name in start))
        return start if more == start else reached(more)

    def is_trial(node: ast.stmt) -> bool:
        stores = [inner for inner in ast.walk(node) if isinstance(getattr(inner, "ctx", None), ast.Store)]
        if any(isinstance(inner, ast.Name) and inner.id == function for inner in stores):
            return False
        signs = {function, "input", "__name__"} & reached(names(node)) or {"print"} & names(node)
        return bool(signs) and not isinstance(node, ast.ClassDef)

    others = [node for node in tree.body if node not in functions and not is_trial(node)]
    needed = reached({function}.union(*map(names, others)))
    return [
        node
        for node in tree.body
        if node in others or isinstance(node, ast.FunctionDef) and node.name in needed
    ]


def forbidden_use(statements: "list[ast.stmt]", forbidden: "list[str]") -> "tuple[int, str] | None":
    """The first use of a forbidden name. The student's own functions and variables are none."""
    import ast

    nodes = [node for statement in statements for node in ast.walk(statement)]
    defined = {node.name for node in nodes if isinstance(node, (ast.FunctionDef, ast.ClassDef))}
    bound = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    bound |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    keywords = {
        ast.For: "for",
        ast.While: "while",
        ast.Lambda: "lambda",
        ast.Break: "break",
        ast.Continue: "continue",
    }
    uses: list[tuple[int, str]] = []
    for node in nodes:
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            uses.append((node.lineno, node.func.id))
        elif isinstance(node, ast.Name) and node.id not in bound:
            uses.append((node.lineno, node.id))
        elif isinstance(node, ast.Attribute):
            uses.append((node.lineno, node.attr))
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            modules = [alias.name for alias in node.names] + [getattr(node, "module", None) or ""]
            uses += [(node.lineno, part) for module in modules for part in module.split(".")]
        elif isinstance(node, ast.comprehension):
            uses.append((node.target.lineno, "for"))
        elif isinstance(node, (ast.stmt, ast.expr)):
            uses += [(node.lineno, word) for kind, word in keywords.items() if isinstance(node, kind)]
    return min((use for use in uses if use[1] in forbidden and use[1] not in defined), default=None)


def check(function: str, forbidden: "list[str]") -> None:
    import ast

    try:
        tree = ast.parse(read_source(), FILE)
        compile(tree, FILE, "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        fail("syntax", getattr(error, "lineno", None), getattr(error, "msg", str(error)))
        return
    use = forbidden_use(needed_for(function, tree) if function else tree.body, forbidden)
    if use:
        fail("forbidden", *use)


def run_program() -> None:
    source = read_source()
    prepare(source)
    sys.stdout = Input.output = Output(sys.stdout.buffer, encoding="utf-8", errors="replace")
    sys.stdin = Input(sys.stdin.buffer, encoding="utf-8")
    module = type(sys)("__main__")
    module.__file__ = FILE
    sys.modules["runner"], sys.modules["__main__"] = sys.modules["__main__"], module
    exec(compile(source, FILE, "exec"), vars(module))


def call_function(function: str) -> None:
    import ast
    import json

    arguments, source = json.load(sys.stdin), read_source()
    results = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    prepare(source)
    module = sys.modules["consegna"] = type(sys)("consegna")
    for statement in needed_for(function, ast.parse(source, FILE)):
        try:
            exec(compile(ast.Module([statement], []), FILE, "exec"), vars(module))
        except (NameError, EOFError, SystemExit):
            continue  # The rest of a trial that was left out.
    if function not in vars(module):
        fail("missing", None, "")
        return
    result = vars(module)[function](*arguments)
    try:
        answer = json.dumps([result, arguments], allow_nan=False)
    except (TypeError, ValueError):
        fail("misfit", None, repr(result))
        return
    results.write(answer)
    results.close()


def main() -> None:
    try:
        if sys.argv[1] == "controlla":
            check(sys.argv[2], sys.argv[3:])
        elif sys.argv[1] == "programma":
            run_program()
        else:
            call_function(sys.argv[2])
    except SystemExit:
        raise
    except BaseException as error:
        report(error)


main()
