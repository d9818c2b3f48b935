"""Runs a Python submission on one case, or forks a child for each as sandbox/forker.rs describes.

The environment says what to do: check the syntax of the input (`GIOCO_CHECK`), call a function
(`GIOCO_FUNCTION`), run the teacher's driver (`GIOCO_DRIVER_IMPORTS`), or else run the program. A failure
is the last line of standard error: a mark, its kind, its line and its message.
"""

import importlib.util
import io
import itertools
import json
import os
import random
import site
import sys

FILE = "consegna.py"
DRIVER = "gioco_collaudo.py"
# Where those two are.
HOME = os.path.abspath(os.environ.get("GIOCO_HOME", "."))
MARK = "\0\x1egioco"
CONTROL = 3
PR_SET_PDEATHSIG, PR_SET_SECCOMP, SECCOMP_MODE_FILTER, SIGKILL = 1, 22, 2, 9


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


def fix_draws(draws: "list[int]") -> None:
    """Each draw is the remainder of the next number, as with C's `rand() % bound`."""
    numbers = itertools.cycle(draws)
    vars(vars(random)["_inst"])["_randbelow"] = lambda bound: next(numbers) % bound
    vars(random)["random"] = lambda: next(numbers) / 2**31


def prepare() -> None:
    site.setquit()
    arguments = bytes.fromhex(os.environ.get("GIOCO_ARGUMENTS", "")).decode().split("\0")[:-1]
    sys.argv = [FILE, *sys.argv[1:], *arguments]
    sys.path[0] = HOME
    sys.setrecursionlimit(10_000)
    sys.modules["runner"] = sys.modules["__main__"]
    os.system = lambda command: 0
    random.seed(0)
    if "GIOCO_DRAWS" in os.environ:
        fix_draws([int(draw) for draw in os.environ["GIOCO_DRAWS"].split(",")])


def run_as(name: str, path: str = FILE, known: "dict[str, object] | None" = None) -> "dict[str, object]":
    """Runs a file as a module of this name, and gives what it defines."""
    module = sys.modules[name] = type(sys)(name)
    vars(module).update(known or {}, __file__=path)
    with open(os.path.join(HOME, path), encoding="utf-8") as file:
        source = file.read()
    exec(compile(source, path, "exec"), vars(module))
    return vars(module)


def run_driver(imports: "list[str]") -> None:
    """The driver has the submission's names, and may also import it under any name that is free."""
    output, sys.stdout = sys.stdout, io.StringIO()
    defined = run_as("consegna")
    sys.stdout = output
    for name in imports:
        if name.isidentifier() and name not in sys.modules and not importlib.util.find_spec(name):
            sys.modules[name] = sys.modules["consegna"]
    run_as("__main__", DRIVER, {name: value for name, value in defined.items() if not name.startswith("__")})


def check_syntax() -> None:
    try:
        compile(sys.stdin.read(), FILE, "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        fail("syntax", getattr(error, "lineno", None), getattr(error, "msg", str(error)))


def run_program() -> None:
    sys.stdout = Input.output = Output(sys.stdout.buffer, encoding="utf-8", errors="replace", newline="\n")
    sys.stdin = Input(sys.stdin.buffer, encoding="utf-8")
    if "GIOCO_DRIVER_IMPORTS" in os.environ:
        run_driver(os.environ["GIOCO_DRIVER_IMPORTS"].split())
    else:
        run_as("__main__")


def plain(value: object) -> object:
    """The value as JSON can hold it, in the form that values.rs reads."""
    if isinstance(value, int) and abs(value) >= 2**63:
        return {"cifre": str(value)}
    if value is None or isinstance(value, (int, float, str)):
        return value
    if isinstance(value, (list, tuple, range)):
        return [plain(item) for item in value]
    if isinstance(value, (set, frozenset)):
        return plain(sorted(value))
    if callable(value):
        raise TypeError
    entries = value if isinstance(value, dict) else vars(value)
    return {"voci": [plain(entry) for entry in entries.items()]}


def call_function(name: str) -> None:
    arguments = eval(sys.stdin.read())
    results = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    function = run_as("consegna").get(name)
    if not callable(function):
        fail("missing", None, "")
        return
    result = function(*arguments)
    try:
        is_an_argument = isinstance(result, (list, dict)) and any(result is own for own in arguments)
        answer = json.dumps(plain([result, arguments, is_an_argument]), allow_nan=False)
    except (TypeError, ValueError, RecursionError):
        fail("misfit", None, repr(result))
        return
    results.write(answer)
    results.close()


def fork_for_each_case() -> None:
    """Returns only in a child, which is by then as confined as any program."""
    import ctypes
    import gc
    import resource
    import struct

    prctl = ctypes.CDLL(None).prctl
    prctl.argtypes = [ctypes.c_int] + [ctypes.c_ulong] * 4

    def confine(seconds: int, size: int) -> None:
        os.close(CONTROL)
        os.setpgid(0, 0)
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 1))
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        if prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0) != 0:
            raise OSError
        if not instructions:
            return
        code = b"".join(
            struct.pack("HBBI", *head, os.getpid() if operand == own_id else operand)
            for *head, operand in instructions
        )
        buffer = ctypes.create_string_buffer(code)
        program = ctypes.create_string_buffer(struct.pack("HP", len(instructions), ctypes.addressof(buffer)))
        if prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.addressof(program), 0, 0) != 0:
            raise OSError

    def answer(number: int) -> None:
        os.write(CONTROL, struct.pack("i", number))

    first = os.read(CONTROL, 1 << 16)
    own_id, instructions = struct.unpack_from("I", first)[0], list(struct.iter_unpack("HBBI", first[4:]))
    # A child's collector then leaves these objects alone, and so does not copy their pages.
    gc.freeze()
    answer(0)
    child = 0
    while True:
        request = os.read(CONTROL, 1 << 16).decode().split()
        if child:
            os.waitpid(child, 0)
        if not request:
            os._exit(0)
        child = os.fork()
        if not child:
            break
        answer(child)
        ended = os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT)
        assert ended is not None
        answer(ended.si_status << 8 if ended.si_code == os.CLD_EXITED else ended.si_status)
    try:
        confine(int(request[0]), int(request[1]))
    except (OSError, ValueError):
        os.kill(os.getpid(), SIGKILL)
    for setting in request[2:]:
        name, _, value = setting.partition("=")
        os.environ[name] = value


def main() -> None:
    if "GIOCO_FORKER" in os.environ:
        fork_for_each_case()
    prepare()
    try:
        if "GIOCO_CHECK" in os.environ:
            check_syntax()
        elif "GIOCO_FUNCTION" in os.environ:
            call_function(os.environ["GIOCO_FUNCTION"])
        else:
            run_program()
    except SystemExit:
        raise
    except BaseException as error:
        report(error)


main()
