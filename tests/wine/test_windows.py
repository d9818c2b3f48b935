"""gioco.exe under Wine, against the command of this system. `.ci/windows` builds it, and runs this."""

import fcntl
import html
import json
import os
import pty
import re
import select
import shutil
import struct
import subprocess
import tempfile
import termios
import time
import unittest
import urllib.parse
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NATIVE = os.environ.get("GIOCO", str(ROOT / "target/debug/gioco"))
TOOLS = Path(os.environ["GIOCO_WINDOWS_TOOLS"])
WINDOWS = ["wine", os.environ["GIOCO_EXE"]]
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "SHLVL"} | {
    "WINEDEBUG": "-all",
    "WINEPATH": f"Z:{TOOLS};Z:{TOOLS}/Library/bin;Z:{TOOLS}/Library/mingw-w64/bin".replace("/", "\\"),
    "LC_ALL": "C.UTF-8",
    "TERM": "xterm",
}
# Only so that a hang fails one test instead of the whole run.
PATIENCE = 900

DOUBLE = """compito "Verifica", su: 10
esercizio doppio "Il doppio"
    testo "Stampa il doppio."
    tempo 30
    caso "2"
    caso "3"
    caso "50"
    soluzione stampa(2 * leggi_intero()) fine
fine
"""
RIGHT = "stampa(2 * leggi_intero())"
CLASS = {"v.gioco": DOUBLE, "c/Niccolò Uno/doppio.gioco": RIGHT, "c/Bea Due/doppio.gioco": "stampa(2"}
IN_C = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{ int n; {} return 0; }}\n"


def setUpModule():
    # The first start makes the prefix. Started apart, its services hold none of a test's pipes.
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "env": ENVIRONMENT}
    subprocess.run(["wineboot", "--init"], check=True, **quiet)
    subprocess.run(["wine", "winecfg", "-v", "win10"], check=True, **quiet)
    subprocess.run(["wineserver", "--wait"], check=True, **quiet)
    subprocess.run(["wineserver", "--persistent"], check=True, **quiet)
    unittest.addModuleCleanup(subprocess.run, ["wineserver", "--kill"], **quiet)
    subprocess.run(["wine", "cmd", "/c", "exit"], check=True, **quiet)


class InAFolder(unittest.TestCase):
    def folder(self, files=None):
        folder = Path(tempfile.mkdtemp(prefix="perché sì "))
        self.addCleanup(shutil.rmtree, folder)
        for name, contents in (files or {}).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return folder

    def gioco(self, folder, *words, typed=b"", program=WINDOWS, status=0):
        options = {"cwd": folder, "env": ENVIRONMENT, "input": typed, "timeout": PATIENCE}
        run = subprocess.run([*program, *words], check=False, capture_output=True, **options)
        printed = (run.stdout + run.stderr).decode()
        self.assertEqual(run.returncode, status, printed)
        return printed

    def assert_same(self, files, *words, typed=b""):
        """In what is printed, and in every file that is written."""
        folders = [self.folder(files), self.folder(files)]
        windows = self.gioco(folders[0], *words, typed=typed)
        self.assertEqual(
            windows.replace("\\", "/"), self.gioco(folders[1], *words, typed=typed, program=[NATIVE])
        )
        self.assertEqual(contents(folders[0]), contents(folders[1]))


def contents(folder):
    # `risultati.json` knows which build has graded.
    files = (path for path in folder.rglob("[!.]*") if path.is_file() and path.name != "risultati.json")
    return {path.relative_to(folder): path.read_bytes() for path in files}


class Terminal:
    """A console window, as far as Wine has one."""

    def __init__(self, test, folder, *words, **settings):
        self.window, inside = pty.openpty()
        fcntl.ioctl(inside, termios.TIOCSWINSZ, struct.pack("HHHH", 30, 100, 0, 0))
        self.process = subprocess.Popen(
            ["setsid", "--ctty", "--wait", *WINDOWS, *words],
            cwd=folder,
            env=ENVIRONMENT | settings,
            stdin=inside,
            stdout=inside,
            stderr=inside,
        )
        os.close(inside)
        self.unread = b""
        test.addCleanup(os.close, self.window)
        test.addCleanup(self.process.wait)
        test.addCleanup(self.process.kill)

    def sees(self, text):
        """Wine moves the cursor over blanks, so they are not compared."""
        deadline = time.monotonic() + PATIENCE / 10
        while True:
            shown = re.sub(r"\x1b\[[?\d;]*[a-zA-Z]|\s", "", self.unread.decode(errors="replace"))
            if text.replace(" ", "") in shown:
                self.unread = b""
                return
            assert time.monotonic() < deadline, f"no «{text}» in «{shown}»"
            if select.select([self.window], [], [], 1)[0]:
                self.unread += os.read(self.window, 1 << 16)

    def types(self, keys):
        # Wine takes the terminal over at the first read, and a key that comes sooner is changed on its way.
        deadline = time.monotonic() + PATIENCE / 10
        while termios.tcgetattr(self.window)[3] & termios.ICANON and time.monotonic() < deadline:
            time.sleep(0.05)
        os.write(self.window, keys.encode())

    def status(self):
        return self.process.wait(PATIENCE / 10)


class Scripts(InAFolder):
    def test_the_languages_programs_print_the_same(self):
        folder = ROOT / "tests/language"
        for program in sorted(folder.glob("*.gioco")):
            typed = "".join(
                line + "\r\n" for line in re.findall(r"(?m)^# ingresso: ?(.*)$", program.read_text())
            )
            stated = re.search(r"(?m)^# esce: (\d+)", program.read_text())
            run = {"typed": typed.encode(), "status": int(stated[1]) if stated else 0}
            with self.subTest(program.name):
                windows = self.gioco(folder, program.name, "--seme", "1", **run)
                native = self.gioco(folder, program.name, "--seme", "1", program=[NATIVE], **run)
                self.assertEqual(windows.replace("\\", "/"), native.replace("\\", "/"))

    def test_a_seeded_game_of_mercante_is_the_same(self):
        self.assert_same({}, "mercante", "NOMI=Niccolò", "--seme", "3", typed=b"5\r\np\r\n")

    def test_the_repl_reads_a_pipe(self):
        self.assert_same({}, typed='sia città = "Forlì"\r\nmaiuscolo(città)\r\n'.encode("cp1252"))

    def test_paths_may_have_accents_backslashes_and_wildcards(self):
        program = 'importa "..\\\\unità.gioco" come u\nscrivi_file("così.txt", u.x)\nstampa(argomenti())\n'
        folder = self.folder({"città/è.gioco": program, "unità.gioco": 'costante x = "però"\n'})
        self.assertEqual(self.gioco(folder, "città\\è.gioco", "--", "perché"), '["perché"]\n')
        self.assertEqual((folder / "così.txt").read_text(), "però")
        self.assertIn("1 file", self.gioco(folder, "controlla", "*.gioco"))

    def test_a_name_that_is_a_device_is_refused(self):
        folder = self.folder()
        self.assertIn("riservato", self.gioco(folder, "nuovo", "aux", status=2))
        self.assertIn(
            "riservato", self.gioco(folder, "-e", "leggi_file(argomenti()[0])", "--", "con.txt", status=1)
        )

    def test_the_course_checks_a_lesson_and_keeps_its_progress(self):
        self.assert_same(
            {"lezioni/01_ciao.gioco": 'stampa("Ciao, mondo!")\r\n'}, "impara", typed=b"l\r\ns\r\nq\r\n"
        )


class Console(InAFolder):
    def test_the_repl_takes_accents_and_survives_ctrl_c(self):
        terminal = Terminal(self, self.folder(), PROMPT="$P$G")
        terminal.sees("gioco>")
        terminal.types('maiuscolo("perché")\r')
        terminal.sees("PERCHÉ")
        terminal.types("stampa(6 * 7); mentre vero fai pausa(0.1) fine\r")
        terminal.sees("42")
        terminal.types("\x03")
        terminal.sees("interrott")
        terminal.types("esci\r")
        self.assertEqual(terminal.status(), 0)

    def test_a_script_gets_answers_and_keys(self):
        program = 'stampa(maiuscolo(leggi("Chi? ")))\nstampa("premuto", leggi_un_tasto())'
        terminal = Terminal(self, self.folder({"p.gioco": program}), "p.gioco", PROMPT="$P$G")
        terminal.sees("Chi?")
        terminal.types("Niccolò\r")
        terminal.sees("NICCOLÒ")
        terminal.types("\x1b[A")
        terminal.sees("premuto su")
        self.assertEqual(terminal.status(), 0)

    def test_a_window_of_its_own_stays_open(self):
        terminal = Terminal(self, self.folder({"p.gioco": "stampa(1 / 0)"}), "p.gioco")
        terminal.sees("Premi Invio per chiudere")
        self.assertIsNone(terminal.process.poll())
        terminal.types("\r")
        self.assertEqual(terminal.status(), 1)


class Teaching(InAFolder):
    def test_the_sheets_are_the_same_whatever_the_names(self):
        files = {
            "v.gioco": (ROOT / "templates/starters/programma.gioco").read_text(),
            "classe.csv": "matricola;nome\r\naux;Niccolò\r\na:b;Bea\r\n".encode("cp1252"),
        }
        self.assert_same(files, "varianti", "v.gioco", "--studenti", "classe.csv", "--cartella", "fogli")

    def test_gioco_submissions_get_the_same_marks_and_pages(self):
        self.assert_same(CLASS, "correggi", "v.gioco", "c", "--cartella", "voti")

    def test_a_file_that_a_spreadsheet_holds_loses_nothing(self):
        folder = self.folder(CLASS)
        self.gioco(folder, "correggi", "v.gioco", "c", "--cartella", "voti")
        before = contents(folder / "voti")
        (folder / "c/Bea Due/doppio.gioco").write_text(RIGHT)
        # As Excel does, it lets others only read.
        hold = "import _winapi; _winapi.CreateFile('voti/voti.csv', 3 << 30, 1, 0, 3, 0, 0); print(flush=True); input()"
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        pipes |= {"cwd": folder, "env": ENVIRONMENT}
        with subprocess.Popen(["wine", TOOLS / "python.exe", "-c", hold], **pipes) as spreadsheet:
            self.assertEqual(spreadsheet.stdout.readline().strip(), b"")
            refusal = self.gioco(folder, "correggi", "v.gioco", "c", "--cartella", "voti", status=2)
            spreadsheet.communicate(b"\n")
        self.assertIn("è aperto in un altro programma", refusal)
        self.assertEqual(contents(folder / "voti"), before)
        self.assertIn("Voti cambiati", self.gioco(folder, "correggi", "v.gioco", "c", "--cartella", "voti"))

    def test_the_review_page_saves_a_decision(self):
        folder = self.folder(CLASS)
        self.gioco(folder, "correggi", "v.gioco", "c", "--cartella", "voti")
        words = [*WINDOWS, "rivedi", "voti", "--senza-browser"]
        with subprocess.Popen(
            words, cwd=folder, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                address = next(
                    found[0] for line in server.stdout if (found := re.search(r"http://\S+", line))
                )
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                page = direct.open(address).read().decode()
                fields = re.findall(r'<input[^>]* name="(\w+)" value="([^"]+)"', page)
                form = [(name, html.unescape(value)) for name, value in fields if name != "punti"]
                form += [("punti", "0,5"), ("nota", "Però quasi."), ("azione", "salva")]
                origin = {"Origin": address[: address.index("/", len("http://"))]}
                body = urllib.parse.urlencode(form).encode()
                direct.open(urllib.request.Request(urllib.parse.urljoin(address, "decidi"), body, origin))
            finally:
                server.kill()
        self.assertIn("Però quasi.", (folder / "voti/correzioni.csv").read_text())


class OtherLanguages(InAFolder):
    def verdicts(self, sheet, submissions, program=WINDOWS):
        files = {"v.gioco": sheet} | {f"c/{name}": code for name, code in submissions.items()}
        words = ["correggi", "v.gioco", "c", "--senza-isolamento", "--json"]
        graded = json.JSONDecoder().raw_decode(self.gioco(self.folder(files), *words, program=program))[0]
        return {result["studente"]: result for result in graded["risultati"]}

    def assert_statuses(self, sheet, submissions):
        """A submission's name starts with the status that it must get, here and on Linux."""
        windows, linux = self.verdicts(sheet, submissions), self.verdicts(sheet, submissions, [NATIVE])
        self.assertEqual(len(windows), len(submissions))
        for name, verdict in windows.items():
            with self.subTest(name):
                self.assertEqual(verdict["esito"], name.split("-")[0], verdict)
                self.assertEqual(
                    (verdict["esito"], verdict["punti"]), (linux[name]["esito"], linux[name]["punti"])
                )

    def test_they_are_refused_without_the_flag(self):
        folder = self.folder({"v.gioco": DOUBLE, "doppio.py": "print(4)"})
        self.assertIn("--senza-isolamento", self.gioco(folder, "correggi", "v.gioco", "doppio.py", status=2))

    def test_prompts_are_set_aside(self):
        asking = 'printf("Dammi 1 numero: "); scanf("%d", &n); printf("%d\\n", 2 * n);'
        self.assert_statuses(
            DOUBLE,
            {
                "corretto-c.c": IN_C.format(asking),
                "corretto-pausa.c": "#include <conio.h>\n#include <windows.h>\n"
                + IN_C.format(f'system("cls"); {asking} Sleep(9000); system("pause"); getch();'),
                "corretto-senza-include.c": f"int main() {{ int n; {asking} }}",
                "corretto-visual.c": IN_C.format(asking.replace("scanf", "scanf_s")),
                "corretto-cpp.cpp": "#include <iostream>\nusing namespace std;\nint main() { int n; "
                'ios::sync_with_stdio(false); cout << "Dammi 1 numero: "; cin >> n; cout << 2 * n << endl; }',
                "corretto-python.py": 'print(2 * int(input("Dammi 1 numero, già: ")))',
                "corretto-itoa.c": IN_C.format(asking) + "void itoa(int n, char s[]) { s[0] = n; }",
                "sbagliato-c.c": IN_C.format(asking.replace("2 * n", "3 * n")),
            },
        )

    def test_time_memory_output_and_crashes_are_caught(self):
        # Wine counts no processor time, so both of these are stopped by the clock.
        endless = {
            "tempo-c.c": IN_C.format("for (;;) n = 0;"),
            "tempo-python.py": "import time\ntime.sleep(3600)",
        }
        self.assert_statuses(DOUBLE.replace("tempo 30", "tempo 0.5"), endless)
        self.assert_statuses(
            DOUBLE,
            {
                "memoria-python.py": "v = []\nwhile True: v.append(b'x' * 50_000_000)",
                "troppo_output-c.c": IN_C.format(
                    'for (;;) puts("ancora, ancora, ancora, ancora, ancora, ancora");'
                ),
                "errore-abort.c": IN_C.format(
                    'scanf("%d", &n); printf("%d", 2 * n); fflush(stdout); abort();'
                ),
                "errore-nullo.c": IN_C.format("*(volatile int *)0 = n;"),
            },
        )

    def test_functions_arguments_and_files_work(self):
        function = 'esercizio f "F"\n testo "."\n tempo 30\n prototipo "int doppi(int v[], int n)"\n caso [10, 26], 2\n'
        function += " soluzione(v, n)\n v[:] = mappa(v, x => 2 * x)\n restituisci somma(v)\n fine\nfine"
        doubling = "int doppi(int v[], int n) { int s = 0; while (n--) s += v[n] *= 2; return s; }"
        self.assert_statuses(function, {"corretto-c.c": doubling, "corretto-cpp.cpp": doubling})
        writing = 'esercizio f "F"\n testo "."\n tempo 30\n caso Avvio(argomenti: ["già *"])\n caso Avvio(argomenti: ["b"])\n'
        writing += ' soluzione scrivi_file("f.txt", argomenti()[0] + "\\n") fine\nfine'
        in_c = (
            '#include <stdio.h>\nint main(int c, char **v) { fprintf(fopen("f.txt", "w"), "%s\\n", v[1]); }'
        )
        in_python = 'import sys\nwith open("f.txt", "w") as f: print(sys.argv[1], file=f)'
        self.assert_statuses(writing, {"corretto-c.c": in_c, "corretto-python.py": in_python})

    def test_a_long_that_is_too_short_here_is_left_to_the_teacher(self):
        program = IN_C.format('long x; scanf("%ld", &x); printf("%ld", 2 * x);')
        verdict = self.verdicts(DOUBLE.replace('"50"', '"2000000000"'), {"lungo.c": program})["lungo"]
        self.assertIsNone(verdict["punti"])
        self.assertIn("32 bit", verdict["da_vedere"])

    def test_a_teachers_solution_with_a_long_is_refused(self):
        sheet = DOUBLE.replace(f"soluzione {RIGHT} fine", 'soluzione da "s.c"')
        folder = self.folder({"v.gioco": sheet, "s.c": IN_C.format('long x = 4; printf("%ld", x);')})
        self.assertIn("32 bit", self.gioco(folder, "prova", "v.gioco", "--senza-isolamento", status=1))
