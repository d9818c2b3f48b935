"""The template with which CodeRunner marks one case of a program, where comparing texts is not enough.

Moodle fills in the three texts below, and reads the mark from the JSON that this prints.
"""

import json
import os
import re
import subprocess
import sys
import unicodedata

ANSWER = """{{ STUDENT_ANSWER | e('py') }}\n"""
INPUT = """{{ TEST.stdin | e('py') }}"""
CASE = json.loads("""{{ TEST.extra | e('py') }}""")

C_DRAWS = (
    "int rand(void) { static const int all[] = { %s }; static unsigned next;"
    " return all[next++ %% (sizeof all / sizeof *all)]; }"
)
PYTHON_DRAWS = (
    "import itertools, random; all = itertools.cycle([%s]);"
    " random._inst._randbelow = lambda bound: next(all) %% bound;"
)
PYTHON_START = "import runpy; runpy.run_path('../consegna.py', run_name='__main__')"


def save(path: str, text: str) -> None:
    with open(path, "w", encoding="utf-8") as file:
        file.write(text)


def load(path: str) -> str:
    with open(path, encoding="utf-8", errors="replace") as file:
        return file.read()


def run(command: "list[str]", folder: str, text: str, seconds: float) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(
        command,
        cwd=folder,
        input=text,
        capture_output=True,
        timeout=seconds,
        encoding="utf-8",
        errors="replace",
        check=False,
    )


def built() -> "list[str]":
    """The command that starts the answer."""
    draws = ", ".join(map(str, CASE["casuali"]))
    if CASE["linguaggio"] == "python":
        save("consegna.py", ANSWER)
        return [sys.executable, "-Xutf8", "-c", (PYTHON_DRAWS % draws if draws else "") + PYTHON_START]
    save("consegna.c", ANSWER)
    save("casuali.c", C_DRAWS % draws if draws else "")
    compiled = run(
        ["gcc", "-std=gnu17", "-w", "consegna.c", "casuali.c", "-lm", "-o", "consegna"], ".", "", 10
    )
    if compiled.returncode:
        raise ValueError(compiled.stderr)
    return ["../consegna"]


def number(word: str) -> "float | None":
    is_number = re.fullmatch(r"[-+]?\d+([.,]\d+)?(e[-+]?\d+)?", word)
    return float(word.replace(",", ".")) if is_number else None


def is_same(expected: str, obtained: str) -> bool:
    wanted, found, margin = number(expected), number(obtained), CASE["tolleranza"]
    if expected == obtained or wanted is None or found is None:
        return expected == obtained
    decimals = len(expected.partition(".")[2])
    if CASE["confronto"] == "valori" and not decimals:
        return re.sub(r"^\+|[.,]0+$", "", obtained) == expected
    if CASE["confronto"] == "valori":
        margin = max(margin or 0, 0.5 / 10**decimals)
    has_decimals = any(sign in expected for sign in ".,e")
    return has_decimals and margin is not None and abs(wanted - found) <= margin + abs(wanted) * 1e-14


def are_same(expected: "list[str]", obtained: "list[str]") -> bool:
    return len(expected) == len(obtained) and all(map(is_same, expected, obtained))


def values(text: str, point: str = ".") -> "list[str]":
    plain = "".join(c for c in unicodedata.normalize("NFD", text.lower()) if not unicodedata.combining(c))
    return re.findall(r"(?:(?<!\w)-)?\d+(?:[" + point + r"]\d+)?(?:e[-+]?\d+)?|[^\W\d_]+", plain)


def has_values(expected: str, obtained: str) -> bool:
    """Words are free round an answer that is all numbers."""
    answers = [expected]
    for answer, others in CASE["sinonimi"]:
        answers += [re.sub(r"\b" + re.escape(answer) + r"\b", other, expected) for other in others]
    for wanted in map(values, answers):
        is_numeric = wanted and all(number(word) is not None for word in wanted)
        for found in (values(obtained), values(obtained, ".,")):
            if are_same(wanted, [word for word in found if not is_numeric or number(word) is not None]):
                return True
    return False


def accepts(expected: str, obtained: str) -> bool:
    if CASE["confronto"] == "valori":
        return has_values(expected, obtained)
    if CASE["confronto"] == "parole":
        return are_same(expected.split(), obtained.split())
    wanted, found = (
        [line.rstrip().split(" ") for line in text.rstrip().splitlines()] for text in (expected, obtained)
    )
    return len(wanted) == len(found) and all(map(are_same, wanted, found))


def has_crashed(ended: "subprocess.CompletedProcess[str]") -> bool:
    """A Python program may end on a last `input()` that finds nothing to read."""
    has_raised = "Traceback (most recent call last)" in ended.stderr and "EOFError" not in ended.stderr
    return ended.returncode < 0 or (ended.returncode > 0 and has_raised)


def mark() -> "tuple[bool, str]":
    command = built()
    os.mkdir("lavoro")
    for name, text in CASE["file"].items():
        save("lavoro/" + name, text)
    ended = run(command + CASE["argomenti"], "lavoro", INPUT, CASE["secondi"])
    is_right = not has_crashed(ended) and (CASE["schermo"] is None or accepts(CASE["schermo"], ended.stdout))
    shown = ended.stdout
    for name, text in CASE["scritti"].items():
        written = load("lavoro/" + name) if os.path.isfile("lavoro/" + name) else None
        is_right = is_right and written is not None and accepts(text, written)
        shown += "\n— file " + name + " —\n" + ("(non c'è)" if written is None else written)
    return is_right, shown if is_right else shown + ended.stderr


def main() -> None:
    try:
        is_right, shown = mark()
    except subprocess.TimeoutExpired:
        is_right, shown = False, "Il programma non finisce nel tempo concesso."
    except ValueError as refusal:
        is_right, shown = False, str(refusal)
    print(json.dumps({"fraction": float(is_right), "got": shown[:10_000]}))


main()
