//! Statements that start well and then lack a part, or have a wrong one.

use super::indentation::has_ended_by_indentation;
use super::scene::Scene;
use super::spoken::missing_subject_advice;
use crate::diagnostic::text::shortened;
use crate::diagnostic::{Diagnostic, error};
use crate::syntax::tokens::{Kind, Token, tokens, written};
use crate::syntax::{Rule, code, foreign, keywords};

/// Words that follow a number on a blackboard.
const UNITS: [&str; 14] = [
    "km", "grammi", "cm", "mm", "kg", "metri", "euro", "anni", "ore", "minuti", "secondi", "gradi", "litri",
    "punti",
];

pub fn bad_number(scene: &Scene) -> Option<Diagnostic> {
    let found = scene.found;
    let touching_before = scene.previous.filter(|previous| previous.end() == found.start);
    let number_after =
        scene.after.first().filter(|next| next.kind == Kind::Number && next.start == found.end());
    let digits =
        found.text.len() - found.text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.').len();
    Some(match (found.text, touching_before, number_after, &scene.before[..]) {
        (",", Some(whole), Some(decimals), _) if whole.kind == Kind::Number => {
            foreign::decimal_comma(whole.text, decimals.text, scene.span(&whole).to(scene.span(decimals)))
        }
        (".", _, Some(decimals), _) => error!("prima del punto decimale serve una cifra")
            .at(scene.span(&found).to(scene.span(decimals)))
            .help(format!("scrivi `0.{}`", decimals.text))
            .fix(scene.span(&found), "0."),
        (.., [.., whole, dot]) if dot.is(".") && whole.kind == Kind::Number => {
            let (problem, help) = match found.kind {
                Kind::Number => (
                    "un numero ha al più un punto, quello dei decimali",
                    "le migliaia si separano con `_`: `1_000_000`".into(),
                ),
                _ => ("dopo il punto decimale serve una cifra", format!("scrivi `{}.0`", whole.text)),
            };
            Diagnostic::error(problem).at(scene.span(whole).to(scene.span(dot))).help(help)
        }
        _ if found.kind == Kind::Number
            && digits < found.text.len()
            && found.text.replace('_', "").parse::<f64>().is_err() =>
        {
            number_with_letters(scene, digits)
        }
        _ if found.kind == Kind::Number
            && (found.text.ends_with('_') || found.text.contains("__") || found.text.contains("_.")) =>
        {
            error!("in un numero `_` può stare solo tra due cifre")
                .at(scene.span(&found))
                .help("per esempio `1_000_000`")
        }
        _ => return None,
    })
}

/// `2x`, whose first `digits` bytes are the number.
fn number_with_letters(scene: &Scene, digits: usize) -> Diagnostic {
    let (number, letters) = scene.found.text.split_at(digits);
    let is_a_value = scene.expects_value() || scene.before.is_empty();
    // The `ac` of `4ac` is two factors, unless it is a name itself.
    let is_known = |name: &str| scene.has_earlier(&[name], &scene.found);
    let factors: Vec<String> = letters.chars().take(4).map(String::from).collect();
    let is_a_product = is_a_value
        && factors.len() < 4
        && !is_known(letters)
        && factors.iter().all(|factor| is_known(factor));
    let letters = if is_a_product { &factors.join(" * ") } else { letters };
    let help = if !is_a_value {
        format!("un nome non può cominciare con una cifra: scrivi `{letters}{number}`")
    } else if scene.previous.is_some_and(|sign| sign.is_any(&["/", "^", "div", "mod"])) {
        // Without brackets, `b / 2 * a` would multiply by `a`.
        format!("per moltiplicare scrivi `({number} * {letters})`, con le parentesi")
    } else {
        format!("per moltiplicare scrivi `{number} * {letters}`")
    };
    error!("`{}` non è né un numero né un nome", shortened(scene.found.text, 30))
        .at(scene.span(&scene.found))
        .help(shortened(&help, 120))
}

pub fn reserved_word_as_name(scene: &Scene) -> Option<Diagnostic> {
    let is_reserved = |token: &&Token| token.kind == Kind::Word && !token.is_name();
    let assigned = scene.before.last().filter(|_| scene.found.is_any(&["=", "+=", "-="]));
    let introduced = scene.before.last().is_some_and(|last| {
        last.is_any(&["sia", "costante", "parametro", "funzione", "struttura", "ogni", "."])
            || (last.is(",") && scene.expects(Rule::name) && !scene.expects_value())
            || (last.is("per") && scene.next_is(&["in", "da"]))
    });
    let used = scene.next_is(&["=", ":", ",", ")", "]"]);
    let word = assigned
        .filter(is_reserved)
        .or(Some(&scene.found).filter(is_reserved).filter(|_| introduced || used))?;
    if word.is_any(&["sia", "costante"]) && word.start < scene.found.start {
        return Some(
            error!("dopo `{}` manca il nome", word.text).at(scene.gap()).help("per esempio `sia x = 0`"),
        );
    }
    let other = match word.text.to_lowercase().as_str() {
        "fine" => "termine".into(),
        "continua" => "ancora".into(),
        other => format!("{other}_"),
    };
    Some(
        error!("`{}` è una parola del linguaggio e non può fare da nome", word.text)
            .at(scene.span(word))
            .help(format!("scegli un altro nome, per esempio `{other}`")),
    )
}

pub fn loop_header(scene: &Scene) -> Option<Diagnostic> {
    let line = scene.file.text[scene.file.line_range(scene.found.start)].trim_start();
    let in_header = scene.in_header_of(&["per"]) || line.starts_with("per (") || line.starts_with("per(");
    let is_bad_name = scene.found.kind == Kind::Word
        && !scene.found.is_name()
        && scene.statement().len() <= 2
        && scene.next_is(&["in", "da"]);
    let is_another_mistake = is_bad_name
        || scene.statement().iter().any(|token| token.is("in"))
        || (scene.expects(Rule::infix) && scene.found.kind == Kind::Symbol)
        || scene.expects(Rule::FAI)
        || scene.expects_value();
    if !in_header || is_another_mistake {
        return None;
    }
    let first_name = scene.statement().iter().skip(1).find(|token| token.is_name() && !token.is("ogni"));
    let counter = first_name.map_or("i", |name| name.text);
    let problem = if scene.expects(Rule::A) {
        "dopo il primo valore serve `a`, seguito dall'ultimo"
    } else {
        "un ciclo `per` non si scrive così"
    };
    let help = if scene.rest_of_line().any(|token| token.is("volte")) {
        "se non ti serve un contatore scrivi `ripeti 3 volte`".into()
    } else if let Some(header) = counting_as_in_c(line) {
        format!("scrivi `{}`", shortened(&header, 100))
    } else {
        format!(
            "per contare scrivi `per {counter} da 1 a 10`; per visitare una lista `per ogni {counter} in lista`"
        )
    };
    Some(Diagnostic::error(problem).at(scene.gap()).help(help))
}

/// gioco's header for `per (i = 1; i <= n; i++)`.
fn counting_as_in_c(line: &str) -> Option<String> {
    let line_tokens: Vec<Token> = tokens(line, 0).filter(Token::is_code).collect();
    let parts: Vec<&[Token]> = line_tokens.split(|token| token.is(";")).collect();
    let [start, [tested, sign, bound @ ..], step] = parts[..] else { return None };
    let equals = start.iter().position(|token| token.is("="))?;
    let (counter, first) = (start[..equals].last()?.text, written(line, &start[equals + 1..])?);
    let is_the_step = |pair: &[Token]| {
        pair.iter().any(|token| token.is("++")) && pair.iter().any(|token| token.text == counter)
    };
    let has_more_conditions = bound.iter().any(|token| token.is_any(&["&&", "||", "e", "o"]));
    if tested.text != counter || has_more_conditions || !step.windows(2).any(is_the_step) {
        return None;
    }
    let last = match sign.text {
        "<" => foreign::last_before(written(line, bound)?, true),
        "<=" => written(line, bound)?.into(),
        _ => return None,
    };
    Some(format!("per {counter} da {first} a {last}"))
}

/// The function whose arguments are being written, if the innermost bracket is a call's.
fn open_call<'a>(scene: &Scene<'a>) -> Option<&'a str> {
    let bracket = scene.bracket("(")?;
    let before = scene.file.text[..bracket.start].trim_end();
    let name = &before[before.trim_end_matches(unicode_ident::is_xid_continue).len()..];
    Some(name).filter(|name| keywords::is_name(name) && keywords::find(name).is_none())
}

pub fn misplaced_equals(scene: &Scene) -> Option<Diagnostic> {
    let problem = match (scene.found.text, scene.statement()) {
        ("==", [keyword, _]) if keyword.is_any(&["sia", "costante"]) => {
            error!("`==` confronta, ma qui bisogna assegnare")
                .help("scrivi un solo `=`")
                .fix(scene.span(&scene.found), "=")
        }
        ("=", [.., name]) if name.is_any(&["end", "sep"]) && open_call(scene) == Some("stampa") => {
            error!("`stampa` non ha un parametro `{}`", name.text)
                .help("usa `scrivi`, che non va a capo e non mette spazi: quelli che vuoi li aggiungi tu, come in `scrivi(x, \" \")`")
        }
        ("=", statement @ [.., before, name])
            if name.is_name()
                && before.is_any(&["(", ","])
                && open_call(scene).is_some_and(|callee| callee != "verifica" || before.is(","))
                && !statement[0].is("funzione") =>
        {
            error!("un argomento con il nome si scrive con i due punti")
                .help(format!("scrivi `{}: …`; per un confronto usa `==`", name.text))
        }
        ("=", _) if scene.bracket("{").is_some() => {
            error!("in un dizionario tra la chiave e il valore vanno i due punti")
                .help("per esempio `{\"nome\": \"Ada\"}`")
                .fix(scene.span(&scene.found), ":")
        }
        ("=", statement @ [first, .., last])
            if last.ends_value()
                && statement.iter().any(|token| token.is("="))
                && !scene.in_brackets()
                && !first.is("se") =>
        {
            error!("in un'istruzione c'è posto per un solo `=`")
                .help("per due variabili scrivi `a, b = 0, 0`; per un confronto usa `==`")
        }
        ("=", [.., last]) if last.ends_value() && scene.expects(Rule::infix) => {
            foreign::equals_in_condition(scene.span(&scene.found))
        }
        _ => return None,
    };
    Some(problem.at(scene.span(&scene.found)))
}

pub fn missing_value(scene: &Scene) -> Option<Diagnostic> {
    let is_operator = |token: &Token| {
        token.is_any(&[
            "+", "-", "*", "/", "^", "==", "!=", "<", "<=", ">", ">=", "e", "o", "div", "mod", "in",
        ])
    };
    let needs_left_side =
        (scene.found.kind == Kind::Symbol && is_operator(&scene.found)) || scene.found.is(".");
    if needs_left_side && scene.before.is_empty() && !scene.outline.is_continued() {
        return Some(
            error!("un'istruzione non può cominciare con `{}`", scene.found.text).at(scene.gap()).help(
                "per continuare un calcolo sulla riga dopo, lascia l'operatore in fondo a quella prima",
            ),
        );
    }
    let is_same_statement = !scene.before.is_empty() || scene.outline.is_continued() || scene.in_brackets();
    let previous = scene.previous.filter(|_| scene.expects_value() && is_same_statement)?;
    let wants_value = scene.outline.is_continued()
        || previous.is_any(&["(", "[", "{", ":", "non", "se", "mentre", "da", "a", "passo", "quando"])
        || (previous.is_any(&["allora", "altrimenti"]) && !scene.expects(Rule::FINE));
    if !wants_value {
        return None;
    }
    let problem = if scene.found.is("se") {
        error!("dentro un calcolo, `se … allora … altrimenti …` va tra parentesi")
            .at(scene.gap())
            .help("scrivi `(se … allora … altrimenti …)`")
    } else if previous.is_any(&["e", "o"]) && is_operator(&scene.found) {
        error!("dopo `{}` serve un confronto completo", previous.text)
            .at(scene.gap())
            .help(missing_subject_advice(scene, &previous))
    } else if previous.is("se") && scene.before.first().is_some_and(|first| first.is("altrimenti")) {
        let help = if is_operator(&scene.found) {
            format!("ripeti la variabile che confronti: `altrimenti se x {} …`", scene.found.text)
        } else {
            "per tutti i casi che restano basta `altrimenti`, senza `se`".into()
        };
        error!("dopo `altrimenti se` serve una condizione completa").at(scene.gap()).help(help)
    } else if previous.is_any(&["se", "mentre", "quando"]) {
        error!("dopo `{}` manca la condizione", previous.text)
            .at(scene.gap())
            .help(format!("per esempio `{} x > 0`", previous.text))
    } else {
        error!("dopo `{}` manca un valore", previous.text)
            .at(scene.span(&previous))
            .help("completa con un numero, un testo o il nome di una variabile")
    };
    Some(problem)
}

pub fn declaration(scene: &Scene) -> Option<Diagnostic> {
    let statement = scene.statement();
    if !scene.starts_with(&["sia", "costante", "parametro"]) || statement.iter().any(|token| token.is("=")) {
        return None;
    }
    let (keyword, last) = (statement[0].text, statement.last()?);
    let problem = match scene.found.text {
        _ if !last.is_name() => {
            error!("dopo `{}` serve un nome", last.text).help(format!("per esempio `{keyword} x = 0`"))
        }
        "[" | "." | "+=" | "-=" | "*=" | "/=" => {
            error!("`{keyword}` crea una variabile nuova, e vuole solo il nome e `=`").help(format!(
                "per cambiare qualcosa che esiste già togli `{keyword}`; \
                 una lista si crea con `sia v = lista(10, 0)`"
            ))
        }
        "(" => error!("una funzione non si definisce con `{keyword}`")
            .help(format!("scrivi `funzione {}(…) … fine`", last.text)),
        _ if goes_on_with_the_name(scene) => name_in_pieces(scene, last),
        _ if scene.found.ends_value() || scene.found.is("-") => {
            error!("tra il nome e il valore manca `=`").help(format!("scrivi `{keyword} {} = …`", last.text))
        }
        _ if statement.len() > 2 => error!("a queste variabili manca il valore iniziale")
            .help(format!("scrivi un valore per ogni nome, per esempio `{keyword} a, b = 0, 0`")),
        _ => error!("a `{}` manca il valore iniziale", last.text)
            .help(format!("scrivi per esempio `{keyword} {} = 0`", last.text)),
    };
    Some(problem.at(scene.gap()))
}

/// Whether only more words stand between the failure and a declaration's `=`, as they do not in `sia m totale / n`.
fn goes_on_with_the_name(scene: &Scene) -> bool {
    let next = scene.rest_of_line().find(|token| token.kind != Kind::Word && !token.is("-"));
    // With nothing after it, a word that has come up before is more likely the value.
    let is_new = || !scene.has_earlier(&[scene.found.text], &scene.found);
    (scene.found.is_name() || scene.found.is("-"))
        && next.map_or_else(is_new, |next| next.is_any(&["=", ","]))
}

/// `first` is the word before the failure.
pub fn name_in_pieces(scene: &Scene, first: &Token) -> Diagnostic {
    let rest = scene.rest_of_line().take_while(|token| token.kind == Kind::Word || token.is("-"));
    let words: Vec<&Token> = [first].into_iter().chain(rest).filter(|token| !token.is("-")).collect();
    let joined = words.iter().map(|word| word.text).collect::<Vec<_>>().join("_");
    error!("un nome è una parola sola, senza spazi né trattini")
        .code(code::SPLIT_NAME)
        .help(format!("scrivi `{}`, qui e dovunque lo usi", shortened(&joined, 60)))
        .fix(scene.span(first).to(scene.span(words.last().unwrap_or(&first))), joined)
}

/// Whether `first` and the word after it were declared as one name, with `_` between them or with the same space.
fn is_a_name_in_pieces(scene: &Scene, first: &Token) -> bool {
    let (second, joined) = (scene.found.text, format!("{}_{}", first.text, scene.found.text));
    first.is_name()
        && scene.found.is_name()
        && (scene.has_earlier(&["sia", &joined], first)
            || scene.has_earlier(&["sia", first.text, second], first))
}

pub fn unfinished_header(scene: &Scene) -> Option<Diagnostic> {
    let found = scene.found;
    let first = scene.statement().first().map(|first| first.text.to_lowercase()).unwrap_or_default();
    let (problem, help) = match first.as_str() {
        _ if scene.expects(Rule::ALTRIMENTI) && scene.expects(Rule::infix) && !scene.expects(Rule::FINE) => (
            "un `se` che dà un valore deve avere anche `altrimenti`",
            "per esempio `se x > 0 allora 1 altrimenti 0`",
        ),
        "funzione" if scene.expects(Rule::parameters) => (
            "qui servono il nome della funzione e le parentesi",
            "per esempio `funzione saluta()`, anche se non ha parametri",
        ),
        "funzione" if scene.in_brackets() && !scene.expects(Rule::infix) => {
            ("i parametri sono nomi separati da virgole", "per esempio `funzione area(base, altezza)`")
        }
        "importa" if scene.statement().len() == 1 && found.is_name() && !scene.next_is(&["."]) => (
            "dopo `importa` il nome va tra virgolette",
            &*format!(
                "un modulo di gioco è `importa \"{0}\"`, un tuo file `importa \"{0}.gioco\"`",
                shortened(found.text, 30)
            ),
        ),
        "importa" => (
            "dopo `importa` va il file tra virgolette",
            "per esempio `importa \"carte.gioco\"`, o `importa \"carte.gioco\" come c`",
        ),
        "prova" | "compito" | "criterio" if scene.statement().len() == 1 && found.is_name() => {
            ("qui serve un titolo tra virgolette", "per esempio `prova \"la somma\"`")
        }
        "esercizio" if scene.statement().len() <= 2 => (
            "un esercizio vuole un nome e poi un titolo tra virgolette",
            "per esempio `esercizio somma \"La somma\"`",
        ),
        "struttura" if scene.statement().len() == 1 => {
            ("dopo `struttura` serve il suo nome", "per esempio `struttura Punto`, e sotto i campi")
        }
        "restituisci" if found.is(",") => (
            "una funzione restituisce un solo valore",
            "mettili in una lista, `restituisci [a, b]`, e separali con `sia x, y = f()`",
        ),
        "ripeti" if found.is_any(&["mentre", "fai"]) => (
            "`ripeti` vuole un numero di volte, oppure niente",
            "per ripetere con una condizione scrivi solo `mentre x > 0`",
        ),
        _ if found.is("volte") && scene.previous.is_some_and(|previous| previous.is("ripeti")) => {
            ("manca quante volte ripetere", "per esempio `ripeti 3 volte`")
        }
        _ if scene.expects(Rule::VOLTE) => {
            ("dopo il numero manca `volte`", "aggiungilo, come in `ripeti 3 volte`")
        }
        _ if scene.expects(Rule::ALLORA) && found.is_any(&["fai", "volte"]) => {
            ("dopo `se` e la condizione va `allora`", "`fai` si usa con `mentre` e `per`")
        }
        _ if scene.expects(Rule::FAI) && found.is("allora") => (
            "con `mentre` e `per` si usa `fai`, non `allora`",
            "scrivi `fai`, oppure vai semplicemente a capo",
        ),
        _ if found.is("allora") && scene.before.first().is_some_and(|first| first.is("altrimenti")) => (
            "`altrimenti` da solo non ha né condizione né `allora`",
            "per un'altra condizione scrivi `altrimenti se x > 0 allora`",
        ),
        _ if scene.expects(Rule::ALLORA) && found.kind == Kind::Word => (
            "dopo la condizione manca `allora`",
            "scrivi `se condizione allora … fine`, oppure vai a capo dopo la condizione",
        ),
        _ if scene.expects(Rule::FAI) && found.kind == Kind::Word => {
            ("prima delle istruzioni del ciclo manca `fai`", "scrivi `fai` qui, oppure vai a capo")
        }
        _ if scene.outline.is_right_inside("struttura")
            && !scene.at_line_end()
            && !has_ended_by_indentation(scene) =>
        {
            (
                "in una struttura vanno solo i nomi dei campi",
                "scrivine uno per riga, senza `sia` e senza tipo: `x`, oppure `y = 0`",
            )
        }
        _ => return None,
    };
    Some(Diagnostic::error(problem).at(scene.gap()).help(help))
}

pub fn missing_separator(scene: &Scene) -> Option<Diagnostic> {
    let found = scene.found;
    // Inside brackets the token before may be on an earlier line.
    let previous = scene.previous.as_ref().filter(|_| scene.in_brackets()).or(scene.before.last())?;
    let starts_something = matches!(found.kind, Kind::Word | Kind::Number | Kind::Text);
    let bracket = scene.innermost_bracket().map(|bracket| bracket.word.as_str());
    let (problem, help) = match (bracket, found.text) {
        (Some("["), ",") => {
            ("tra le quadre va un solo indice", "in una matrice si scrive `m[riga][colonna]`")
        }
        (Some("{"), "," | "}") => (
            "in un dizionario ogni chiave vuole il suo valore",
            "per esempio `{\"a\": 1}`; una lista si scrive tra quadre, `[1, 2]`",
        ),
        (Some(_), ";") => (
            "tra parentesi i valori si separano con la virgola",
            "scrivi `,` al posto di `;`, o chiudi prima la parentesi",
        ),
        (None, ".") if previous.is("fine") => ("dopo `fine` non va il punto", "toglilo"),
        _ if previous.is(".") => (
            "dopo il punto va il nome di un campo",
            "per esempio `giocatore.nome`; un elemento di una lista è `v[0]`",
        ),
        _ if !starts_something || !previous.ends_value() => return None,
        (None, _)
            if scene.before.len() == 1
                && previous.is_name()
                && found.is_name()
                && scene.after.iter().all(|word| !word.is_any(&["=", "("])) =>
        {
            (
                "queste parole non formano un'istruzione",
                "per mostrarle scrivi `stampa(\"…\")`; se sono un commento, metti `#` davanti",
            )
        }
        _ if found.is("x") && previous.kind == Kind::Number => {
            ("la moltiplicazione si scrive `*`", "per esempio `2 * 3`, oppure `2 * x`")
        }
        _ if previous.kind == Kind::Number && found.is_any(&UNITS) => {
            ("un numero si scrive senza unità di misura", "toglila, oppure mettila in un commento dopo `#`")
        }
        _ if is_a_name_in_pieces(scene, previous) => {
            ("un nome è una parola sola, senza spazi", &*format!("scrivi `{}_{}`", previous.text, found.text))
        }
        (Some(_), _) if previous.is_name() && found.kind == Kind::Word => (
            "tra queste due parole manca qualcosa",
            "se sono una frase da stampare, mettila tutta tra virgolette; se sono variabili, serve una virgola o un operatore",
        ),
        (Some(_), _) => (
            "tra questi due valori manca una virgola o un operatore",
            "separali con una virgola; se sono parole da stampare, mettile tra virgolette",
        ),
        _ if keywords::is_reserved(found.text) || scene.next_is(&["=", "("]) => (
            "qui comincia una nuova istruzione, ma quella prima non è finita",
            "vai a capo, oppure separale con `;`",
        ),
        _ => (
            "tra questi due valori manca un operatore",
            "per esempio `+` o `*`; se sono parole di un testo, mettile tra virgolette",
        ),
    };
    Some(Diagnostic::error(problem).at(scene.gap()).help(help))
}
