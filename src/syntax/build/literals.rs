//! Numbers, and texts with their escapes, interpolations and indentation.

use super::{Builder, Pair, Parts};
use crate::diagnostic::limits::{Limit, MAX_INTEGER_DIGITS};
use crate::diagnostic::{Diagnostic, Result, error};
use crate::source::Span;
use crate::syntax::ast::{Align, Expr, ExprKind, Format, Literal, Piece};
use crate::syntax::{Rule, code};

/// What the indentation of a long text is made of.
const BLANKS: [char; 3] = [' ', '\t', '\u{A0}'];

/// A stretch of a text literal. Only what was typed as it stands can lose its indentation.
enum Fragment {
    Typed(String),
    Escaped(char),
    Interpolated(Piece),
}

impl Builder<'_> {
    pub(super) fn number(&self, pair: &Pair) -> Result<Literal> {
        if let Ok(small) = pair.as_str().parse() {
            return Ok(Literal::Int(small));
        }
        let digits = pair.as_str().replace('_', "").replace(['−', '–', '—'], "-");
        if digits.contains(['.', 'e', 'E']) {
            return match digits.parse::<f64>() {
                Ok(real) if real.is_finite() => Ok(Literal::Real(real)),
                _ => Err(error!("questo numero è troppo grande per un reale")
                    .code(code::BAD_NUMBER)
                    .at(self.span(pair))
                    .help("i reali arrivano a circa `1.8e308`; gli interi, come `10^999`, vanno ben oltre")),
            };
        }
        if digits.trim_start_matches('0').len() > MAX_INTEGER_DIGITS {
            return Err(Diagnostic::from(Limit::IntegerDigits).at(self.span(pair)));
        }
        let big = || Literal::Big(Box::new(digits.parse().expect("the grammar allows only digits")));
        Ok(digits.parse().map_or_else(|_| big(), Literal::Int))
    }

    pub(super) fn text(&mut self, pair: Pair) -> Result<Expr> {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        let mut is_long = parts.0.peek().is_some_and(|part| part.as_rule() == Rule::raw_lines);
        if let Some(long) = parts.optional(Rule::long_text) {
            (parts, is_long) = (Parts::of(long), true);
        }
        let mut fragments = parts.map(|part| self.fragment(part)).collect::<Result<Vec<_>>>()?;
        if is_long {
            dedent(&mut fragments);
        }
        Ok(Expr { kind: join(fragments, span), span })
    }

    fn fragment(&mut self, pair: Pair) -> Result<Fragment> {
        let span = self.span(&pair);
        match pair.as_rule() {
            Rule::escape => escape(pair.as_str())
                .map(Fragment::Escaped)
                .map_err(|problem| problem.code(code::BAD_TEXT).at(span)),
            Rule::interpolation if pair.as_str().contains('\n') => {
                Err(error!("un calcolo tra `{{` e `}}` deve stare su una sola riga")
                    .code(code::BAD_TEXT)
                    .at(span)
                    .help("fai il calcolo prima, con `sia`, e metti nel testo il nome della variabile"))
            }
            Rule::interpolation => {
                let mut parts = Parts::of(pair);
                let value = self.nested(span, |builder| builder.expr(parts.first()))?;
                let format = parts.next().map(|format| self.format(&format)).transpose()?;
                Ok(Fragment::Interpolated(Piece { value, format }))
            }
            _ => Ok(Fragment::Typed(pair.as_str().into())),
        }
    }

    fn format(&self, pair: &Pair) -> Result<Format> {
        let written = &pair.as_str()[1..];
        parse_format(written).ok_or_else(|| {
            let without_letter = written.trim_end_matches(['f', 'd', 's', 'i']);
            let help = match parse_format(without_letter) {
                Some(_) => format!("la lettera finale non serve: scrivi `:{without_letter}`"),
                None => "esempi: `{x:.2}` due decimali, `{n:5}` cinque caratteri, `{n:03}` con gli zeri, \
                         `{nome:<10}` a sinistra"
                    .into(),
            };
            error!("`{}` non è un formato valido", pair.as_str())
                .code(code::BAD_TEXT)
                .at(self.span(pair))
                .help(help)
        })
    }
}

/// `[<>^][0][width][.decimals]`, with a comma for the dot to ask for a decimal comma.
fn parse_format(written: &str) -> Option<Format> {
    let number =
        |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().ok())?;
    let align = match written.chars().next()? {
        '<' => Some(Align::Left),
        '>' => Some(Align::Right),
        '^' => Some(Align::Centre),
        _ => None,
    };
    let rest = &written[usize::from(align.is_some())..];
    let (width, decimals) = match rest.split_once(['.', ',']) {
        Some((width, decimals)) => (width, Some(number(decimals)?)),
        None => (rest, None),
    };
    let zeros = width.starts_with('0');
    let width = if width.is_empty() { 0 } else { number(width)? };
    Some(Format { align, zeros, width, decimals, decimal_comma: rest.contains(',') })
}

fn escape(written: &str) -> Result<char> {
    match &written[1..] {
        "n" => Ok('\n'),
        "t" => Ok('\t'),
        "\"" | "“" | "”" => Ok('"'),
        "\\" => Ok('\\'),
        "{" => Ok('{'),
        "}" => Ok('}'),
        "'" => Err(error!("l'apostrofo non ha bisogno della barra").help("scrivi solo `'`")),
        other if let Some(code) = other.strip_prefix('u') => character(code).ok_or_else(|| {
            error!("`{written}` non indica un carattere")
                .help("il codice va in esadecimale tra graffe: `\\u{2660}` è ♠")
        }),
        _ => Err(error!("in un testo `{written}` non ha significato").help(
            "per una barra scrivi `\\\\`, o metti `r` davanti al testo; `\\n` va a capo e `\\t` è una tabulazione",
        )),
    }
}

/// The character that a code such as `{2660}` stands for.
fn character(code: &str) -> Option<char> {
    char::from_u32(u32::from_str_radix(code.trim_matches(['{', '}']), 16).ok()?)
}

/// The least indentation, in characters, of the lines after the first that are not blank.
fn shared_indentation(fragments: &[Fragment]) -> usize {
    let mut shared = usize::MAX;
    for (place, fragment) in fragments.iter().enumerate() {
        let Fragment::Typed(text) = fragment else { continue };
        let mut lines = text.split('\n').skip(1).peekable();
        while let Some(line) = lines.next() {
            let content = line.trim_start_matches(BLANKS);
            let goes_on = lines.peek().is_none() && place + 1 < fragments.len();
            if goes_on || !content.is_empty() {
                shared = shared.min(line.chars().count() - content.chars().count());
            }
        }
    }
    shared
}

/// Drops a blank first and last line, and the indentation that the other lines share.
fn dedent(fragments: &mut [Fragment]) {
    let (count, shared) = (fragments.len(), shared_indentation(fragments));
    for (place, fragment) in fragments.iter_mut().enumerate() {
        let Fragment::Typed(text) = fragment else { continue };
        let mut lines: Vec<&str> = text.split('\n').collect();
        for line in &mut lines[1..] {
            let indent =
                line.chars().take(shared).take_while(|c| BLANKS.contains(c)).map(char::len_utf8).sum();
            *line = &line[indent..];
        }
        let is_blank = |line: &str| line.trim_start_matches(BLANKS).is_empty();
        let first = usize::from(place == 0 && lines.len() > 1 && is_blank(lines[0]));
        let last = usize::from(place + 1 == count && lines.len() > 1 && is_blank(lines[lines.len() - 1]));
        *text = lines[first..lines.len() - last].join("\n");
    }
}

fn join(fragments: Vec<Fragment>, span: Span) -> ExprKind {
    let literal = |text: &str| ExprKind::Literal(Literal::Text(text.into()));
    let plain_piece = |text: &str| {
        (!text.is_empty()).then(|| Piece { value: Expr { kind: literal(text), span }, format: None })
    };
    let (mut pieces, mut plain) = (Vec::new(), String::new());
    for fragment in fragments {
        match fragment {
            Fragment::Typed(text) => plain.push_str(&text),
            Fragment::Escaped(character) => plain.push(character),
            Fragment::Interpolated(piece) => {
                pieces.extend(plain_piece(&std::mem::take(&mut plain)));
                pieces.push(piece);
            }
        }
    }
    if pieces.is_empty() {
        return literal(&plain);
    }
    pieces.extend(plain_piece(&plain));
    ExprKind::Template(pieces)
}
